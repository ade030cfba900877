//! x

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
