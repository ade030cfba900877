//! The measurements that `inspect` prints.

use super::challenge::Challenge;
use super::difficulty::{Solved, side_to_side};
use crate::base::error::Result;
use crate::map::graph::Graph;
use crate::map::level::Level;
use crate::map::regions::flood;
use crate::store::bits::Bits;

/// The structure of a level, in its own units: tiles or cells. Tiles are joined side to side and by links, and a way
/// that is open in one direction counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of open positions.
    pub open: u64,
    /// The number of regions that are not joined to each other.
    pub components: u64,
    /// The number of passages that could be closed without splitting a region.
    pub loops: u64,
    /// The number of positions with one neighbour.
    pub dead_ends: u64,
    /// The number of positions with three or more neighbours.
    pub junctions: u64,
    /// The steps of a cheapest route between the level's ends, by its own moves, if there is one.
    pub solution_steps: Option<u64>,
    /// The most steps between any two positions. Exact where there are no loops, and otherwise a lower bound.
    pub longest_route: u64,
    /// How hard the maze is: each wrong turn off the solution scores `1 + floor(log2(depth))`, where `depth` is how
    /// many steps it leads away. Tiles that draw a maze of cells are scored as those cells.
    pub difficulty: Option<u64>,
    /// How the maze misleads, if there is a solution.
    pub challenge: Option<Challenge>,
}

impl Stats {
    /// Measures a level, in time that grows linearly with its size.
    ///
    /// # Errors
    /// If one of its ends is off the map or in a wall, or it has [doubts](Level::doubts).
    pub fn of(level: &Level) -> Result<Self> {
        level.check_settled()?;
        let moves = side_to_side(level);
        level.map_ref().check_moves(moves)?;
        let is_wired = level.grid().is_some_and(|grid| !grid.is_regular());
        let mut stats = Self::of_graph(&Graph::new(level.map_ref(), moves), is_wired)?;
        if let Ok(query) = level.query() {
            stats.solution_steps = query.solve(level)?.route().map(|route| route.steps() as u64);
        }
        if let Some(solved) = Solved::of(level)? {
            stats.difficulty = Some(solved.difficulty());
            stats.challenge = Some(solved.challenge()?);
        }
        Ok(stats)
    }

    /// Whether there is exactly one route between any two positions.
    pub fn is_perfect(&self) -> bool {
        self.components == 1 && self.loops == 0
    }

    fn of_graph(graph: &Graph<'_>, is_wired: bool) -> Result<Self> {
        let mut stats = Self::default();
        let mut passage_ends = 0;
        let mut seen = Bits::new(graph.layout().slots())?;
        let mut measured = Bits::new(graph.layout().slots())?;
        for slot in graph.open().ones() {
            let mut neighbours = graph.joins(slot).count() as u64;
            if is_wired {
                // Two tiles can be joined in several ways.
                let mut joined: Vec<usize> = graph.joined(slot).collect();
                joined.sort_unstable();
                joined.dedup();
                neighbours = joined.len() as u64;
            }
            stats.open += 1;
            stats.dead_ends += u64::from(neighbours == 1);
            stats.junctions += u64::from(neighbours >= 3);
            passage_ends += neighbours;
            if !seen.get(slot) {
                stats.components += 1;
                // In a tree, the farthest place from anywhere is one end of a longest route.
                let mut farthest = slot;
                flood(graph, slot, &mut seen, |slot, _| farthest = slot);
                flood(graph, farthest, &mut measured, |_, steps| {
                    stats.longest_route = stats.longest_route.max(steps.into())
                });
            }
        }
        stats.loops = passage_ends / 2 + stats.components - stats.open;
        Ok(stats)
    }
}
