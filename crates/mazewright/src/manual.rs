//! Runs the Rust code of the README and the manual as doc tests. Each page that has some is listed here.
//!
//! The crate's `docs` is a link to the manual, so these paths hold in the repository and in the package alike.

#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

#[doc = include_str!("../docs/crowds.md")]
struct Crowds;

#[cfg(feature = "tiled")]
#[doc = include_str!("../docs/editors.md")]
struct Editors;

#[cfg(feature = "tiled")]
#[doc = include_str!("../docs/formats.md")]
struct Formats;

#[doc = include_str!("../docs/games.md")]
struct Games;

#[doc = include_str!("../docs/movement.md")]
struct Movement;

#[doc = include_str!("../docs/tiles-and-cells.md")]
struct TilesAndCells;
