//! Where the start and the goal go.

use super::word;
use crate::base::error::Result;
use crate::base::geometry::Direction::*;
use crate::base::geometry::Point;
use crate::base::names::named_enum;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::map::maze::Maze;
use crate::map::maze::topology::Shape;
use crate::map::regions::farthest;

named_enum! {
    /// Where a generator puts the start and the goal.
    pub enum Ends: "placement of the ends" {
        /// In the first and the last cell. A circle goes from the top of its rim to its middle.
        Corners = "corners",
        /// The same, with gaps in the outer wall beside them.
        Border = "border",
        /// As many steps apart as possible. Where there are loops, nearly so.
        Farthest = "farthest",
    }
}

impl Ends {
    fn choose(self, graph: &Graph<'_>) -> Result<(Point, Point)> {
        let mut start = graph.open().ones().next().unwrap_or(0);
        let mut goal = graph.open().last_one().unwrap_or(0);
        if self == Ends::Farthest {
            // In a tree, the farthest place from anywhere is one end of a longest route.
            start = farthest(graph, goal)?.0;
            goal = farthest(graph, start)?.0;
        }
        Ok((graph.point(start), graph.point(goal)))
    }

    pub(super) fn place_on_maze(self, mut maze: Maze, is_word: bool) -> Result<Level> {
        let (mut start, mut goal) = self.choose(&Graph::of_maze(&maze))?;
        if is_word && self != Ends::Farthest {
            [start, goal] = word::ends(maze.topology());
        }
        if maze.shape() == Shape::Circle && self != Ends::Farthest {
            goal = start;
            start = Point::new(0, maze.height() - 1);
        }
        if self == Ends::Border {
            let topology = maze.topology();
            let ways_out = if is_word {
                [(start, [West, NorthWest, North, South]), (goal, [East, SouthEast, South, North])]
            } else {
                [(start, [North, NorthWest, West, South]), (goal, [South, SouthEast, East, North])]
            };
            let openings = ways_out.into_iter().filter_map(|(at, preferred)| {
                let slot = topology.layout.slot(at);
                let is_outer = |&side: &_| topology.sides(slot).has(side) && !topology.neighbours(slot).has(side);
                Some((at, preferred.into_iter().find(is_outer)?))
            });
            let openings = openings.collect();
            maze.set_openings(openings);
        }
        Ok(Level::from(maze).with_ends(Some(start), [goal]))
    }

    pub(super) fn place_on_grid(self, mut grid: Grid) -> Result<Level> {
        let (mut start, mut goal) = self.choose(&Graph::of_squares(&grid))?;
        if self == Ends::Border {
            let bottom = grid.height() - 1;
            (0..start.y).try_for_each(|y| grid.set_open((start.x, y), true))?;
            (goal.y..=bottom).try_for_each(|y| grid.set_open((goal.x, y), true))?;
            start.y = 0;
            goal.y = bottom;
        }
        Ok(Level::from(grid).with_ends(Some(start), [goal]))
    }
}
