//! Files: one place for each format, with its reader beside its writer. `docs/formats.md` gives the rules.

mod decode;
mod detect;
mod ends;
#[cfg(feature = "json")]
pub(crate) mod json;
mod lattice;
mod lines;
mod mask;
mod micromouse;
mod moving_ai;
mod output_format;
#[cfg(feature = "pictures")]
mod picture;
mod reader;
mod reading;
mod route_text;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "tiled")]
mod tiled;
mod tiles;
mod trips;
mod underscore;
mod writer;

pub use output_format::OutputFormat;
pub use reader::Reader;
pub use reading::{InputFormat, Reading};
pub use trips::{Trip, Trips};
pub use writer::Writer;
