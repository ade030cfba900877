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
//! | give units their own rules | [`Unit`] with its [`Moves`] and [`Profile`], [`RangeQuery`], and for anything else [`World`] |
//! | answer in microseconds | [`Index`], [`Batch`] |
//! | move monsters | [`Field`], [`Crowd`], [`Planner`], [`Patrol`], [`Sight`] |
//! | make a maze or a puzzle | [`Generator`], [`Outline`] |
//! | read and write files | [`Reader`], [`Writer`], [`Style`], and with their features `Book` and `DataSet` |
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
//! | `pictures` | reading photographs, other pictures and SVG, and writing PNG |
//! | `serde` | saving a game: grids, routes, crowds, patrols and random numbers |
//! | `threads` | batches, data sets and the building of an index on several threads |
//! | `tiled` | Tiled maps |

mod analysis;
mod base;
mod draw;
mod formats;
mod generate;
#[cfg(doctest)]
mod manual;
mod map;
mod navigate;
mod publish;
mod store;

pub use analysis::{Challenge, Fault, Stats, Verdict};
pub use base::area::Area;
pub use base::cost::Cost;
pub use base::error::{Error, ErrorKind, Place, Result};
pub use base::event::Event;
pub use base::geometry::{Direction, Point};
pub use base::harmless::harmless;
pub use base::moves::{Corners, Diagonal, Moves};
pub use base::rng::Random;
pub use base::setting::Setting;
pub use base::stagger::Stagger;
pub use base::whole_cost::WholeCost;
pub use base::wording::Axes;
pub use draw::style::{Ink, Style};
pub use formats::{InputFormat, OutputFormat, Reader, Reading, Stroke, Trip, Trips, Writer};
pub use generate::{Algorithm, Ends, Generator, Outline, Room};
pub use map::grid::{Grid, Opacity};
pub use map::level::Level;
pub use map::maze::Maze;
pub use map::maze::topology::Shape;
pub use map::profile::Profile;
pub use map::surface::Wrap;
pub use map::unit::Unit;
pub use navigate::batch::{Batch, BatchMethod};
pub use navigate::crowd::{Agent, Crowd};
pub use navigate::field::{Distances, Escape, Field};
pub use navigate::index::{Index, IndexBudget, IndexMethod};
pub use navigate::patrol::Patrol;
pub use navigate::plan::{Plan, Planner};
pub use navigate::search::{
    Answer, Heuristic, Impasse, Map, Query, RangeQuery, Reach, Region, Route, Searcher, Solver, Status,
};
pub use navigate::sight::{Sight, View};
pub use navigate::world::{Chart, Explorer, World};
#[cfg(feature = "pdf")]
pub use publish::book::{Book, Edition, Front, Paper, Phrase, Printer, Section};
#[cfg(feature = "json")]
pub use publish::data_set::DataSet;
