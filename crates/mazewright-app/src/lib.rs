//! What every front end of Mazewright shares. It has no files, terminal, clock or randomness, and builds for wasm.
//!
//! Each command is a module with a `Request`, whose `Default` holds the defaults. Running it gives a `Report`, which
//! serialises to what `--json` prints and words its own summary. `generate`, `convert` and `book` give something
//! to write instead. `watch`, `play` and `patrol` have a `Session` too, which a front end feeds with input and time.
//!
//! ```
//! use mazewright::{Axes, Level};
//! use mazewright_app::solve;
//!
//! let level: Level = "S.#G\n..#.".parse()?;
//! let report = solve::Request::default().run(&level)?;
//! assert_eq!(
//!     report.summary(Axes::RowColumn),
//!     "No way to exit: the start's region has 4 tiles, and comes closest to the goal (0,3) at (0,1)."
//! );
//! # Ok::<(), mazewright_app::Error>(())
//! ```
//!
//! A sentence that names a position takes the [`Axes`](mazewright::Axes) to name it in. A serialised report always has
//! `[x, y]`.
//!
//! The features are the library's, without `threads`. This crate serves Mazewright's own front ends; the API that is
//! kept stable is the `mazewright` crate's.

pub mod batch;
pub mod board;
#[cfg(feature = "pdf")]
pub mod book;
pub mod check;
pub mod convert;
pub mod crowd;
#[cfg(feature = "json")]
pub mod data_set;
pub mod doubt;
pub mod field;
pub mod generate;
pub mod inspect;
pub mod mask;
pub mod parse;
pub mod patrol;
pub mod plan;
pub mod play;
pub mod read;
pub mod replay;
pub mod scores;
pub mod sheet;
pub mod solve;
pub mod trace;
pub mod watch;
pub mod write;

mod error;
mod expansions;
#[cfg(feature = "pictures")]
mod film;
mod json;
mod metronome;
mod note;
mod readings;
mod search;
mod values;
mod wiring;
mod words;

pub use error::{Cause, Error, Input, Result, Setting};
pub use note::Note;
pub use search::Search;
pub use values::{Endpoints, Movement, Size};
pub use wiring::{Link, Wiring};
pub use words::harmless;
