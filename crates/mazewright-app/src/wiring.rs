//! Joined edges and links that a user adds to a map.

use mazewright::{Grid, Level, Moves, Point, Wrap};

use crate::error::{Cause, Input, Result, Within};

/// A one-way jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Where it leads from.
    pub from: Point,
    /// Where it leads to.
    pub to: Point,
    /// What it costs in all.
    pub cost: u32,
}

/// What to add to a map's own wiring.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
        let grid = level.grid_mut().ok_or(Cause::WiringNeedsTiles.within(Input::Map))?;
        if let Some(wrap) = self.wrap {
            grid.set_wrap(wrap);
        }
        let mut links = self.links.clone();
        links.extend(grid.links().filter(|&(from, to, _)| grid.is_open(from) && grid.is_open(to)).map(Link::from));
        links.sort_by_key(|link| std::cmp::Reverse(link.cost));
        for Link { from, to, cost } in links {
            grid.add_link(from, to, cost).within(Input::Map)?;
        }
        Ok(level)
    }
}

impl From<(Point, Point, u32)> for Link {
    fn from((from, to, cost): (Point, Point, u32)) -> Self {
        Self { from, to, cost }
    }
}

/// Whether a map has joined edges, links or one-way tiles.
pub(crate) fn is_wired(grid: &Grid) -> bool {
    grid.wrap() != Wrap::None || grid.links().next().is_some() || grid.open_tiles().any(|at| grid.one_way(at).is_some())
}

/// Refuses a level that a screen of plain squares would misrepresent.
pub(crate) fn require_plain(level: &Level, moves: Moves) -> Result<()> {
    if matches!(moves, Moves::Hex(_)) || level.grid().is_some_and(is_wired) {
        return Err(Cause::NeedsPlainSquares.within(Input::Map));
    }
    Ok(())
}
