//! The graph that an overlay search runs on: border tiles, joined across each cell and to their twins.

use super::cell::Cell;
use super::sheets::{LANDMARKS, Sheet, Sheets};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::store::key::Key;

#[derive(Clone)]
pub(super) struct Network<K> {
    pub(super) moves: Moves,
    pub(super) cells: Vec<Cell>,
    pub(super) sheets: Sheets<K>,
    /// Where each landmark is.
    pub(super) places: [Point; LANDMARKS],
}

impl<K: Key> Network<K> {
    #[inline(always)]
    pub(super) fn sheet(&self, cell: usize) -> Sheet<'_, K> {
        self.sheets.get(cell, self.cells[cell].borders.len())
    }

    /// A landmark's potentials in a cell.
    pub(super) fn potentials_mut(&mut self, cell: usize, landmark: usize) -> &mut [K] {
        let borders = self.cells[cell].borders.len();
        &mut self.sheets.get_mut(cell, borders)[landmark * borders..][..borders]
    }
}
