//! Make mazes, read the ones that people have, and find exact routes, fields, sight and crowd moves on grids.
//!
//! ```
//! use mazewright::Level;
//!
//! let level: Level = "S..#\n.#..\n...G".parse()?; // or Level::open("maze.png")?
//! let answer = level.query()?.solve(&level)?;
//! assert_eq!(answer.route().map(|route| route.steps()), Some(5));
//! # Ok::<(), mazewright::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | hold a map | [`Grid`] for tiles, [`Maze`] for walls between cells, [`Level`] for either with its ends |
//! | find a route | [`Query`], and a [`Searcher`] to ask many |
//! | answer in microseconds | [`Index`], [`Batch`] |
//! | move monsters | [`Field`], [`Crowd`], [`Patrol`], [`Sight`] |
//! | make a maze | [`Generator`] |
//! | read and write files | [`Reader`], [`Writer`], and with their features `Book` and `DataSet` |
//! | measure, judge and watch | [`Stats`], [`Query::check`], [`Event`] |
//!
//! Bad input is an [`Error`]. "There is no route" is an answer, with a [`Status`].
//!
//! # Features
//!
//! All are on by default. A game needs none of them.
//!
//! | feature | adds |
//! |---|---|
//! | `encodings` | text in CP949 and other legacy encodings |
//! | `json` | maze JSON, and data sets |
//! | `pdf` | PDF pages and booklets |
//! | `pictures` | reading PNG, JPEG, BMP and GIF, and writing PNG |
//! | `threads` | batches and data sets on several threads |
//! | `tiled` | Tiled maps |

mod analysis;
mod batch;
mod bits;
mod buckets;
mod cost;
mod crowd;
mod error;
mod event;
mod field;
mod generate;
mod geometry;
mod graph;
mod grid;
#[cfg(target_os = "linux")]
mod huge_pages;
mod index;
mod layout;
mod level;
mod limits;
mod map;
mod maze;
mod names;
mod parallel;
mod read;
mod regions;
mod rng;
mod search;
mod sight;
mod topology;
mod write;

pub use analysis::{Fault, Stats, Verdict};
pub use batch::{Batch, BatchMethod};
pub use cost::Cost;
pub use crowd::{Agent, Crowd, Patrol};
pub use error::{Error, ErrorKind, Place, Result};
pub use event::Event;
pub use field::{Distances, Escape, Field};
pub use generate::{Algorithm, Ends, Generator};
pub use geometry::{Corners, Direction, Moves, Point};
pub use grid::Grid;
pub use index::{Index, IndexBudget, IndexMethod};
pub use level::Level;
pub use map::Map;
pub use maze::Maze;
pub use read::{InputFormat, Reader, Reading, Trip, Trips};
pub use rng::Random;
pub use search::{Answer, Query, Route, Searcher, Solver, Status};
pub use sight::{Sight, View};
pub use topology::Shape;
#[cfg(feature = "json")]
pub use write::DataSet;
#[cfg(feature = "pdf")]
pub use write::{Book, Paper};
pub use write::{OutputFormat, Writer};

/// Runs the Rust code in the manual.
#[cfg(doctest)]
#[doc = concat!(include_str!("../../../README.md"), include_str!("../../../docs/games.md"))]
struct Manual;
