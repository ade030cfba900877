//! A game's map, which is an [`Index`] of a [`Level`]: its tiles, its edits and its tables.

use mazewright::{Direction, Grid, Index, IndexBudget, Level, Moves, Opacity, Point};

use crate::error::{Cause, Result};
use crate::options::options;
use crate::values::UnitOptions;

/// The tiles of a map that may be a maze of cells instead.
pub trait Tiles {
    /// The tiles.
    ///
    /// # Errors
    /// If it is a maze of cells.
    fn grid(&self) -> Result<&Grid>;

    /// Makes an edit.
    ///
    /// # Errors
    /// If it is a maze of cells, or what `edit` returns.
    fn edit<T>(&mut self, edit: impl FnOnce(&mut Grid) -> mazewright::Result<T>) -> Result<T>;
}

impl Tiles for Index<Level> {
    fn grid(&self) -> Result<&Grid> {
        Ok(self.level().grid().ok_or(Cause::NeedsTiles)?)
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut Grid) -> mazewright::Result<T>) -> Result<T> {
        Ok(edit(self.level_mut().grid_mut().ok_or(Cause::NeedsTiles)?)?)
    }
}

/// Puts up a fence or takes it down, and sets whether that side then stops sight.
///
/// # Errors
/// If the tile is off the map, or has no such side.
pub fn set_fence(
    grid: &mut Grid,
    at: Point,
    side: Direction,
    moves: Moves,
    fence: Option<Opacity>,
) -> mazewright::Result<()> {
    grid.set_fence(at, side, moves, fence.is_some())?;
    grid.set_edge_opaque(at, side, moves, fence == Some(Opacity::Opaque))
}

/// Each step of these moves in one direction, between walls too: the tile that it leaves, and the one that it enters.
pub fn steps_toward(grid: &Grid, direction: Direction, moves: Moves) -> impl Iterator<Item = [Point; 2]> + '_ {
    let tiles = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y)));
    tiles.filter_map(move |from| Some([from, grid.beyond(from, direction, moves)?]))
}

options! {
    /// Whose routes to make fast.
    pub struct IndexOptions {
        ..unit: UnitOptions,
        /// The most memory for the tables of all units together.
        max_bytes: Option<u64> = None,
    }
}

impl IndexOptions {
    /// A copy of the map with new tables for the unit, and why its routes will still come from plain search, if they
    /// will. The map itself can be asked meanwhile.
    ///
    /// # Errors
    /// If the map is not of tiles, or the unit does not suit it.
    pub fn build(&self, map: &Index<Level>, threads: usize) -> Result<(Index<Level>, Option<&'static str>)> {
        let unit = self.unit.on(map.level());
        let most_bytes = self.max_bytes.map(|bytes| bytes.try_into().unwrap_or(usize::MAX));
        // To ask again for a unit is to start afresh, as after edits or with more memory.
        let mut built = if map.units().contains(&unit) { map.level().clone().into() } else { map.clone() };
        built.set_budget(most_bytes.into_iter().fold(IndexBudget::default().threads(threads), IndexBudget::bytes));
        map.units().iter().chain([&unit]).try_for_each(|unit| built.add_unit(unit))?;
        let fallback = built.fallback_reason_for(&unit);
        Ok((built, fallback))
    }
}
