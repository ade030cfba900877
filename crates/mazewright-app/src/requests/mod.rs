//! Jobs that are asked for once and answered: a request in, and a report or a file out.

pub mod batch;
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
pub mod plan;
pub mod read;
pub mod route;
pub mod sight;
pub mod solve;
pub mod spread;
pub mod tiles;
pub mod write;

mod readings;
