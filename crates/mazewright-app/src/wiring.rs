//! Joined edges and links that a user adds to a map.

use mazewright::{Direction, Grid, Level, Moves, Point, Wrap};

use crate::error::{Cause, Input, Result, Within};
use crate::values::Position;

/// A one-way jump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// Where it leads from.
    pub from: Position,
    /// Where it leads to.
    pub to: Position,
    /// What it costs in all, in the units of the map's file.
    pub cost: f64,
}

/// What to add to a map's own wiring.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wiring {
    /// The edges to join, in place of those that the map joins.
    pub wrap: Option<Wrap>,
    /// The links. Of several between the same tiles, the cheapest counts.
    pub links: Vec<Link>,
}

impl Wiring {
    /// Whether it leaves a map as it is.
    pub fn is_empty(&self) -> bool {
        self.wrap.is_none() && self.links.is_empty()
    }

    /// The level with this wiring.
    ///
    /// # Errors
    /// If it is a maze of cells, or an end of a link is off the map or in a wall.
    pub fn apply(&self, level: Level) -> Result<Level> {
        if self.is_empty() { Ok(level) } else { level.change_each_reading(|level| self.wire(level)) }
    }

    fn wire(&self, mut level: Level) -> Result<Level> {
        let mut links = self.links.iter().map(|link| link.on(&level)).collect::<Result<Vec<_>>>()?;
        let grid = level.grid_mut().ok_or(Cause::WiringNeedsTiles.within(Input::Map))?;
        if let Some(wrap) = self.wrap {
            grid.set_wrap(wrap);
        }
        links.extend(grid.links().filter(|&(from, to, _)| grid.is_open(from) && grid.is_open(to)));
        links.sort_by_key(|&(.., cost)| std::cmp::Reverse(cost));
        for (from, to, cost) in links {
            grid.add_link(from, to, cost).within(Input::Map)?;
        }
        Ok(level)
    }
}

impl Link {
    /// Its ends and its cost as a level's grid has them.
    fn on(self, level: &Level) -> Result<(Point, Point, u32)> {
        let cost = self.cost * level.scale();
        if cost > u32::MAX.into() || level.scale() == 1.0 && cost.fract() != 0.0 {
            return Err(Cause::LinkCost.into());
        }
        Ok((self.from.on(level)?, self.to.on(level)?, (cost.round() as u32).max((cost > 0.0).into())))
    }
}

/// Whether a map has joined edges, floors, links, steps of its own or one-way tiles.
pub(crate) fn is_wired(grid: &Grid) -> bool {
    grid.steps().next().is_some() || has_more_than_fences(grid)
}

fn has_more_than_fences(grid: &Grid) -> bool {
    let is_fence = |(at, side, cost): (Point, Direction, u16)| {
        cost == 0 && Direction::STRAIGHT.contains(&side) && grid.step(at.step(side), side.opposite()) == Some(0)
    };
    grid.wrap() != Wrap::None
        || grid.floors() > 1
        || grid.links().next().is_some()
        || !grid.steps().all(is_fence)
        || grid.open_tiles().any(|at| grid.one_way(at).is_some())
}

/// Refuses a level that a screen of plain squares would misrepresent.
pub(crate) fn require_plain(level: &Level, moves: Moves) -> Result<()> {
    if level.grid().is_some_and(is_wired) {
        return Err(Cause::NeedsPlainSquares.within(Input::Map));
    }
    require_squares(level, moves)
}

/// The same, for a screen that can show fences.
pub(crate) fn require_squares(level: &Level, moves: Moves) -> Result<()> {
    if matches!(moves, Moves::Hex(_)) || level.grid().is_some_and(has_more_than_fences) {
        return Err(Cause::NeedsPlainSquares.within(Input::Map));
    }
    require_whole_costs(level)
}

/// Refuses a level whose costs would be shown, or added to ticks, in other units than its file's.
pub(crate) fn require_whole_costs(level: &Level) -> Result<()> {
    if level.scale() == 1.0 { Ok(()) } else { Err(Cause::NeedsWholeCosts.within(Input::Map)) }
}
