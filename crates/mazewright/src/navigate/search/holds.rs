//! Whether a route can still be walked after edits.

use super::route::Route;
use crate::base::area::Area;
use crate::base::geometry::Point;
use crate::map::grid::Grid;
use crate::store::journal::{Change, Edit};

/// Edits that follow each other within this many tiles are looked for together.
const NEAR: u32 = 4;

impl Route {
    /// Whether a unit that has taken `steps_taken` steps can still walk the rest, though it may no longer be cheapest.
    ///
    /// Ask on every frame: it checks only the steps beside tiles that were opened or closed since the route last held.
    /// It minds the unit's size and profile, and not the tiles that its query avoided.
    /// A route through cells is checked whole, [in tiles](Self::to_tiles); if they are not square, it holds on no grid.
    pub fn holds(&self, grid: &Grid, steps_taken: usize) -> bool {
        if self.cells.is_some() {
            return self.to_tiles().is_ok_and(|route| route.holds(grid, steps_taken.saturating_mul(2)));
        }
        let first = steps_taken.min(self.steps());
        let rest = &self.points[first..];
        let mut checked = self.checked.lock();
        let (held_on, held_from) = *checked;
        // Skipping along the route counts on steps that lead next door.
        let most_edits = if grid.is_regular() { 4 * rest.len() } else { 0 };
        let holds = match grid.journal().since(held_on).filter(|edits| held_from <= first && edits.len() <= most_edits)
        {
            Some(edits) => self.holds_beside(grid, rest, edits),
            None => (0..rest.len()).all(|index| self.holds_at(grid, rest, index)),
        };
        if holds && held_on != grid.revision() {
            *checked = (grid.revision(), first);
        }
        holds
    }

    fn holds_beside(&self, grid: &Grid, rest: &[Point], edits: impl Iterator<Item = Edit>) -> bool {
        let may_block = |edit: &Edit| !matches!(edit.change, Change::Cost | Change::Opacity);
        let mut flips = edits.filter(may_block).map(|edit| grid.layout().point(edit.slot as usize)).peekable();
        while let Some(first) = flips.next() {
            let mut edited = Area::at(first);
            while let Some(next) = flips.next_if(|&next| edited.moves_from(next) <= NEAR) {
                edited = edited.with(next);
            }
            let mut index = 0;
            while let Some(&at) = rest.get(index) {
                // A step gains at most one tile, so a route that is far from the edits can be skipped along.
                let clear_steps = edited.moves_from(at).saturating_sub(self.unit.size);
                if clear_steps == 0 && !self.holds_at(grid, rest, index) {
                    return false;
                }
                index += clear_steps.max(1) as usize;
            }
        }
        true
    }

    /// Whether the unit can stand on a position and take the next step.
    fn holds_at(&self, grid: &Grid, rest: &[Point], index: usize) -> bool {
        let can_stand = index > 0 || grid.check_can_leave(rest[0], &self.unit).is_ok();
        can_stand && rest.get(index + 1).is_none_or(|&next| grid.can_move(rest[index], next, &self.unit, self.moves))
    }
}
