//! What every front end of Mazewright shares. It has no files, terminal, clock or randomness, and builds for wasm.
//!
//! It has two jobs, each in a folder. In `requests`, each command is a module with a `Request`, whose `Default` holds the
//! defaults. Running it gives a `Report`, which serialises to what `--json` prints and words its own summary. `generate`,
//! `convert` and `book` give something to write instead. In `screens`, `watch`, `play` and `patrol` have a `Session` too,
//! which a front end feeds with input and time.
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

pub mod options;
pub mod parse;

mod error;
mod expansions;
#[cfg(feature = "pictures")]
mod film;
mod json;
mod note;
mod requests;
mod screens;
mod search;
mod values;
mod wiring;
mod words;

pub use error::{Cause, Error, Input, Result};
pub use note::Note;
pub use requests::*;
pub use screens::*;
pub use search::Search;
pub use values::{BodyOptions, Endpoints, Movement, Position, Size, UnitOptions};
pub use wiring::{Link, Wiring};
pub use words::harmless;
