//! Pictures of a level: what is in the scene, its figures, and one file for each thing that paints them.

mod bends;
pub(crate) mod drawing;
pub(crate) mod ends;
mod figure;
mod letters;
pub(crate) mod palette;
pub(crate) mod path;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
mod pens;
mod plane;
#[cfg(feature = "pictures")]
pub(crate) mod png;
pub(crate) mod scene;
mod silhouette;
pub(crate) mod style;
pub(crate) mod svg;
pub(crate) mod tile_rows;
mod tiles;
mod tubes;
mod walls;
