//! Files: one place for each format, with its reader beside its writer. `docs/formats.md` gives the rules.

mod account;
mod beside;
mod border;
mod csv;
mod decode;
mod detect;
mod drawn_route;
#[cfg(feature = "tiled")]
mod editor;
mod ends;
mod foreign;
mod guess;
#[cfg(feature = "json")]
pub(crate) mod json;
mod lattice;
#[cfg(feature = "tiled")]
mod ldtk;
mod lines;
#[cfg(any(feature = "pictures", feature = "tiled"))]
mod linked;
mod mask;
#[cfg(feature = "pictures")]
mod mask_copy;
mod micromouse;
mod moving_ai;
mod output_format;
#[cfg(feature = "pictures")]
mod picture;
mod pyamaze;
mod reader;
mod reading;
mod records;
mod rivals;
mod route_lines;
mod route_text;
mod route_words;
mod rules;
mod scale;
mod signature;
mod source;
#[cfg(feature = "serde")]
mod stored;
mod stroke;
#[cfg(feature = "tiled")]
mod tiled;
mod tiles;
mod trips;
mod underscore;
mod unused;
mod wall_bits;
mod writer;

pub use output_format::OutputFormat;
pub use reader::Reader;
pub use reading::{InputFormat, Reading};
pub use stroke::Stroke;
pub use trips::{Trip, Trips};
pub use writer::Writer;
