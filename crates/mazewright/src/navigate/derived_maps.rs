//! The maps that are searched in place of the real one: what a unit sees of it, less the tiles that it avoids.
//!
//! A derived map is an ordinary map, so every method that suits it is as fast as ever, and none can overlook a rule.

use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::cell_tiles::tile_of;
use crate::map::grid::Grid;
use crate::map::maze::Maze;
use crate::map::unit::Body;
use crate::store::revision::Revision;

/// How many kinds of unit have their grids kept.
const KEPT: usize = 16;

/// The grids of the kinds of unit that have asked lately, the latest first.
#[derive(Clone, Default)]
pub(crate) struct DerivedGrids {
    order: Vec<usize>,
    kept: Vec<DerivedGrid>,
    /// Whether the last question avoided tiles.
    is_avoiding: bool,
    /// Whether it needed a derived map at all.
    is_in_use: bool,
}

#[derive(Clone, Default)]
struct DerivedGrid {
    unit: Body,
    /// For size 1: the map with the profile worked in, or a plain copy on which tiles can be shut.
    small: Derived,
    large: Derived,
    to_shut: Vec<Point>,
    /// The tiles under the start that the profile blocks, which are open so that the unit can walk out.
    opened: Vec<Point>,
}

/// A grid, and the state of the one that it was made from.
#[derive(Clone, Default)]
struct Derived {
    grid: Option<Grid>,
    made_from: Revision,
}

/// What a unit sees.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    /// Open where the unit can be.
    pub(crate) positions: &'a Grid,
    /// Open where any one of its tiles can be.
    pub(crate) tiles: &'a Grid,
}

impl Derived {
    fn refresh(&mut self, source: &Grid, unit: &Body, make: impl FnOnce() -> Result<Grid>) -> Result<&mut Grid> {
        if self.made_from != source.revision() {
            let made_from = std::mem::take(&mut self.made_from);
            let mut old = self.grid.take();
            if let Some(view) = &mut old {
                view.reopen();
                if source.repair_view(view, unit, made_from)? {
                    self.grid = old;
                }
            }
        }
        let grid = match &mut self.grid {
            Some(grid) => grid,
            absent => absent.insert(make()?),
        };
        self.made_from = source.revision();
        grid.reopen();
        Ok(grid)
    }
}

impl DerivedGrids {
    /// Gets ready for a question. A unit that is `at` a position does not avoid the tiles under it, and can leave any
    /// that its profile blocks.
    ///
    /// Without a position there is no search for a route, so nothing is worked out for one.
    #[inline]
    pub(crate) fn refresh(
        &mut self,
        grid: &Grid,
        unit: &Body,
        avoided: &[Point],
        at: Option<(Point, Moves)>,
    ) -> Result<()> {
        self.is_in_use = false;
        self.is_avoiding = !avoided.is_empty();
        if self.is_avoiding || !unit.is_plain() {
            self.bring_forward(unit).refresh(grid, avoided, at)?;
            self.is_in_use = true;
        }
        Ok(())
    }

    fn bring_forward(&mut self, unit: &Body) -> &mut DerivedGrid {
        let rank = self.order.iter().position(|&index| self.kept[index].unit == *unit).unwrap_or_else(|| {
            if self.kept.len() < KEPT {
                self.order.push(self.kept.len());
                self.kept.push(DerivedGrid::default());
            }
            let last = self.order.len() - 1;
            self.kept[self.order[last]] = DerivedGrid { unit: unit.clone(), ..DerivedGrid::default() };
            last
        });
        self.order[..=rank].rotate_right(1);
        &mut self.kept[self.order[0]]
    }

    /// What the unit of the last [`refresh`](Self::refresh) sees of that grid.
    #[inline]
    pub(crate) fn seen<'a>(&'a self, grid: &'a Grid) -> Seen<'a> {
        if !self.is_in_use {
            return Seen { positions: grid, tiles: grid };
        }
        let DerivedGrid { unit, small, large, .. } = &self.kept[self.order[0]];
        let tiles = small.grid.as_ref().filter(|_| self.is_avoiding || unit.profile.is_some()).unwrap_or(grid);
        Seen { positions: large.grid.as_ref().unwrap_or(tiles), tiles }
    }
}

impl DerivedGrid {
    fn refresh(&mut self, grid: &Grid, avoided: &[Point], at: Option<(Point, Moves)>) -> Result<()> {
        let Body { size, profile } = &self.unit;
        let to_open = at.and_then(|(start, _)| grid.forbidden_under(start, &self.unit)).unwrap_or_default();
        if let Some(small) = self.small.grid.as_mut().filter(|_| !self.opened.is_empty()) {
            small.reopen();
            if self.opened != to_open || self.small.made_from != grid.revision() {
                self.opened.iter().try_for_each(|&tile| small.set_open(tile, false))?;
            }
        }
        self.opened = to_open;
        let mut small = None;
        if profile.is_some() || !avoided.is_empty() {
            let make = || profile.as_ref().map_or_else(|| Ok(grid.clone()), |profile| grid.for_profile(profile));
            let view = self.small.refresh(grid, &Body { size: 1, profile: profile.clone() }, make)?;
            self.opened.iter().try_for_each(|&tile| view.set_open(tile, true))?;
            small = Some(view);
        }
        let mut large = None;
        if *size > 1 {
            let source = small.as_deref().filter(|_| profile.is_some()).unwrap_or(grid);
            let unit = Body { size: *size, profile: None };
            large = Some(self.large.refresh(source, &unit, || source.for_size(*size))?);
        }
        let Some(small) = small.filter(|_| !avoided.is_empty()) else { return Ok(()) };
        if let Some((_, moves)) = at {
            large.as_deref().unwrap_or(small).prepare_search(moves)?;
        }
        let start = at.map(|(start, _)| start);
        self.to_shut.clear();
        self.to_shut.extend_from_slice(avoided);
        let Some(large) = large else {
            self.to_shut.retain(|&tile| Some(tile) != start);
            small.shut(&self.to_shut);
            return Ok(());
        };
        self.to_shut.retain(|&tile| grid.positions_over(tile, *size).all(|corner| Some(corner) != start));
        small.shut(&self.to_shut);
        let tiles = self.to_shut.len();
        for index in 0..tiles {
            self.to_shut.extend(grid.positions_over(self.to_shut[index], *size));
        }
        large.shut(&self.to_shut[tiles..]);
        Ok(())
    }
}

/// The maps that are derived from a maze of cells.
#[derive(Clone, Default)]
pub(crate) struct DerivedMaze {
    /// The maze in tiles, for jump point search.
    tiles: Derived,
    to_shut: Vec<Point>,
    /// The maze with the cells to avoid walled in.
    cells: Option<Maze>,
    walled: Vec<(usize, Direction)>,
}

impl DerivedMaze {
    pub(crate) fn refresh_tiles(&mut self, maze: &Maze, avoided: &[Point], start: Point) -> Result<()> {
        if self.tiles.made_from != maze.revision() {
            self.tiles = Derived { grid: Some(maze.to_grid()?), made_from: maze.revision() };
        }
        if let Some(grid) = &mut self.tiles.grid {
            grid.reopen();
            grid.prepare_search(Moves::Four)?;
            self.to_shut.clear();
            self.to_shut.extend(avoided.iter().filter(|&&cell| cell != start).map(|&cell| tile_of(cell)));
            grid.shut(&self.to_shut);
        }
        Ok(())
    }

    pub(crate) fn refresh_cells(&mut self, maze: &Maze, avoided: &[Point], start: Point) {
        let cells = match &mut self.cells {
            Some(cells) if cells.revision() == maze.revision() => cells,
            stale => {
                self.walled.clear();
                stale.insert(maze.clone())
            }
        };
        self.walled.drain(..).for_each(|(slot, side)| cells.put_step(slot, side, true));
        for slot in avoided.iter().filter(|&&cell| cell != start).map(|&cell| maze.layout().slot(cell)) {
            if maze.open().get(slot) {
                for side in cells.exits(slot) {
                    cells.put_step(slot, side, false);
                    self.walled.push((slot, side));
                }
            }
        }
    }

    pub(crate) fn tiles(&self) -> Option<&Grid> {
        self.tiles.grid.as_ref()
    }

    pub(crate) fn cells(&self) -> Option<&Maze> {
        self.cells.as_ref()
    }
}
