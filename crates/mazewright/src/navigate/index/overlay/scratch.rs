//! The memory of an overlay query.

use super::search::Search;
use crate::navigate::raster::Raster;
use crate::navigate::retrace::Retrace;

/// One for each width of key.
#[derive(Clone, Default)]
pub(crate) struct Scratches {
    pub(super) narrow: Scratch<u32>,
    pub(super) wide: Scratch<u64>,
    pub(super) retrace: Retrace,
}

#[derive(Clone, Default)]
pub(super) struct Scratch<K> {
    /// The first spreads from the start, and the others are for the cells that the route crosses.
    pub(super) rasters: Vec<Raster<K>>,
    /// The costs from the start to its cell's border tiles, and from those of the goal's cell to the goal. A vector of
    /// padding follows each.
    pub(super) from_start: Vec<K>,
    pub(super) to_goal: Vec<K>,
    pub(super) search: Search<K>,
    pub(super) seeds: Vec<(u16, K)>,
    /// The cells that hold the tile that the walk back has come to, each with its raster if the route can be in it.
    pub(super) live: Vec<(usize, Option<usize>)>,
}
