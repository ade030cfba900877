//! Pictures of a level: what is in the scene, its figures, and one file for each thing that paints them.

pub(crate) mod drawing;
pub(crate) mod palette;
pub(crate) mod path;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
#[cfg(feature = "pictures")]
pub(crate) mod png;
pub(crate) mod scene;
pub(crate) mod svg;
pub(crate) mod tile_rows;
mod tiles;
