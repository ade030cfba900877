//! From the stored form to a level.

use super::{CROSSINGS, NO_CELL, Stored, TILES, damaged};
use crate::base::error::Result;
use crate::base::geometry::{Directions, Point};
use crate::base::wording::Wording;
use crate::formats::lines::excerpt;
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::map::maze::Maze;
use crate::map::maze::topology::{Shape, Topology};
use crate::store::limits::check_tiles;

impl<E> Stored<E> {
    /// The level, apart from its extras.
    pub(crate) fn level(&self) -> Result<Level> {
        check_tiles(self.width.into(), self.height.into())?;
        if self.rows.len() != self.height as usize {
            return Err(damaged(format!("\"height\" is {}, and \"rows\" has {}", self.height, self.rows.len())));
        }
        let mut level =
            if self.shape == TILES { Level::from(self.grid()?) } else { Level::from(self.maze(self.shape.parse()?)?) };
        level.moves =
            self.moves.parse().map_err(|_| damaged(format!("\"moves\" cannot be {}", excerpt(&self.moves))))?;
        level.origin = self.algorithm.clone().zip(self.seed);
        Ok(level.with_ends(self.start, self.goals.iter().copied()))
    }

    fn check_row_lengths(&self, bytes_each: usize) -> Result<()> {
        match self.rows.iter().position(|row| row.len() != self.width as usize * bytes_each || !row.is_ascii()) {
            Some(y) => Err(damaged(format!("row {y} does not have the {} places that \"width\" declares", self.width))),
            None => Ok(()),
        }
    }

    fn grid(&self) -> Result<Grid> {
        self.check_row_lengths(1)?;
        let symbol = |at: Point| self.rows[at.y as usize].as_bytes()[at.x as usize];
        let mut grid = Grid::from_fn(self.width, self.height, |at| symbol(at) == b'.')?;
        for at in Point::all(self.width, self.height) {
            match symbol(at) {
                b'.' | b'#' => {}
                b'~' => grid.set_water(at),
                other => {
                    let fault = format!("is {:?}, and not #, . or ~", char::from(other));
                    return Err(damaged(Wording::about("the tile", at, &fault)));
                }
            }
        }
        for &(x, y, cost) in &self.costs {
            grid.set_cost((x, y), cost.0)?;
        }
        Ok(grid)
    }

    fn maze(&self, shape: Shape) -> Result<Maze> {
        self.check_row_lengths(2)?;
        let mut topology = Topology::new(shape, self.width, self.height)?;
        let layout = topology.layout;
        if layout.width != self.width || !self.costs.is_empty() {
            return Err(damaged(format!(
                "this {shape} maze must have a \"width\" of {} and no \"costs\"",
                layout.width
            )));
        }
        let code = |at: Point| &self.rows[at.y as usize][2 * at.x as usize..][..2];
        let under = |at: Point| CROSSINGS.into_iter().find(|&(known, _)| known == code(at)).map(|(_, under)| under);
        let open_sides = |at: Point| match under(at) {
            Some(_) => Some(Directions::STRAIGHT),
            None => u8::from_str_radix(code(at), 16).ok().map(Directions),
        };
        for at in Point::all(self.width, self.height) {
            let slot = layout.slot(at);
            if code(at) == NO_CELL {
                topology.cells.put(slot, false);
            } else if !topology.cells.get(slot)
                || open_sides(at).is_none_or(|open| open.0 & !topology.sides(slot).0 != 0)
            {
                let fault = format!("cannot have the open sides {:?}", code(at));
                return Err(damaged(Wording::about("the cell", at, &fault)));
            }
        }
        let mut maze = Maze::from_walls(topology, |at, side| !open_sides(at).is_some_and(|open| open.has(side)))?;
        if let Some(at) = maze.cells().find(|&at| open_sides(at) != Some(maze.open_sides(at))) {
            return Err(damaged(Wording::about(
                "the cell",
                at,
                "and a neighbour disagree about the wall between them",
            )));
        }
        for (at, under) in Point::all(self.width, self.height).filter_map(|at| Some((at, under(at)?))) {
            if !maze.has_room_for_crossing(layout.slot(at)) {
                return Err(damaged(Wording::about(
                    "the crossing",
                    at,
                    "does not have an ordinary square cell on each side",
                )));
            }
            maze.put_crossing(layout.slot(at), under)?;
        }
        Ok(maze)
    }
}
