//! How hard a maze is for a person.

use std::borrow::Cow;

use super::challenge::Challenge;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::level::Level;
use crate::navigate::search::Route;
use crate::store::bits::Bits;

/// A level's solution from side to side, and the depth of each wrong turn off it.
pub(crate) struct Solved<'a> {
    level: Cow<'a, Level>,
    route: Route,
    depths: Vec<u64>,
}

impl<'a> Solved<'a> {
    /// `None` if the level has no solution.
    pub(crate) fn of(level: &'a Level) -> Result<Option<Self>> {
        // Tiles that draw a maze are scored as its cells, so that a maze scores the same in every format.
        let level = level.grid().and_then(|_| level.to_cells()).map_or(Cow::Borrowed(level), Cow::Owned);
        let Ok(query) = level.query() else { return Ok(None) };
        let moves = side_to_side(&level);
        let Some(route) = query.moves(moves).solve(&*level)?.into_route() else { return Ok(None) };
        let depths = wrong_turns(&Graph::new(level.map_ref(), moves), route.points())?;
        Ok(Some(Self { level, route, depths }))
    }

    /// See [`Stats::difficulty`](super::Stats::difficulty).
    pub(crate) fn difficulty(&self) -> u64 {
        self.depths.iter().map(|depth| u64::from(1 + depth.ilog2())).sum()
    }

    pub(super) fn challenge(&self) -> Result<Challenge> {
        let deepest = self.depths.iter().copied().fold(0, u64::max);
        Challenge::of(&Graph::new(self.level.map_ref(), side_to_side(&self.level)), self.route.points(), deepest)
    }
}

/// The moves that cross a side of a tile or a cell.
pub(super) fn side_to_side(level: &Level) -> Moves {
    level.moves().stagger().map_or(Moves::Four, Moves::Hex)
}

/// How many steps each wrong turn leads away from the solution.
fn wrong_turns(graph: &Graph<'_>, solution: &[Point]) -> Result<Vec<u64>> {
    let mut seen = Bits::new(graph.layout().slots())?;
    let slots = solution.iter().map(|&at| graph.layout().slot(at));
    slots.clone().for_each(|slot| seen.set(slot));

    // All wrong turns are explored together, a step at a time, so each position counts for the nearest one.
    let mut depths: Vec<u64> = Vec::new();
    let mut ring: Vec<(usize, Option<usize>)> = slots.take(solution.len() - 1).map(|slot| (slot, None)).collect();
    let mut next_ring = Vec::new();
    let mut depth = 0;
    while !ring.is_empty() {
        depth += 1;
        for (slot, wrong_turn) in ring.drain(..) {
            for next in graph.moves_from(slot).map(|(next, _)| next) {
                if !seen.get(next) {
                    seen.set(next);
                    let wrong_turn = wrong_turn.unwrap_or_else(|| {
                        depths.push(0);
                        depths.len() - 1
                    });
                    depths[wrong_turn] = depth;
                    next_ring.push((next, Some(wrong_turn)));
                }
            }
        }
        std::mem::swap(&mut ring, &mut next_ring);
    }
    Ok(depths)
}
