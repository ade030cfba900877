//! The memory of an overlay query.

use super::raster::Raster;
use super::search::Search;

/// One for each width of key.
#[derive(Clone, Default)]
pub(crate) struct Scratches {
    pub(super) narrow: Scratch<u32>,
    pub(super) wide: Scratch<u64>,
}

#[derive(Clone, Default)]
pub(super) struct Scratch<K> {
    pub(super) start: Raster<K>,
    pub(super) goal: Raster<K>,
    pub(super) leg: Raster<K>,
    /// The costs from the start to its cell's border tiles, and from those of the goal's cell to the goal. A vector of
    /// padding follows each.
    pub(super) from_start: Vec<K>,
    pub(super) to_goal: Vec<K>,
    pub(super) search: Search<K>,
    /// From the last to the first.
    pub(super) legs: Vec<Leg<K>>,
}

/// A route's way across one cell, between two of its border tiles.
#[derive(Clone, Copy)]
pub(super) struct Leg<K> {
    pub(super) cell: usize,
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) cost: K,
}
