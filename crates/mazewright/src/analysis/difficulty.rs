//! How hard a maze is for a person.

use super::challenge::Challenge;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::either::{Sealed, with_graph};
use crate::map::graph::Graph;
use crate::map::level::Level;
use crate::store::bits::Bits;

/// See [`Stats::difficulty`](super::Stats::difficulty). `None` if the level has no solution.
#[cfg(feature = "pdf")]
pub(crate) fn difficulty(level: &Level) -> Result<Option<u64>> {
    Ok(hardness(level)?.map(|(score, _)| score))
}

/// The difficulty and the challenge, if the level has a solution.
pub(super) fn hardness(level: &Level) -> Result<Option<(u64, Challenge)>> {
    // Tiles that draw a maze are scored as its cells, so that a maze scores the same in every format.
    let in_cells = level.grid().and_then(|_| level.to_cells());
    let level = in_cells.as_ref().unwrap_or(level);
    let Ok(query) = level.query() else { return Ok(None) };
    let moves = side_to_side(level);
    let answer = query.moves(moves).solve(level)?;
    let Some(route) = answer.route() else { return Ok(None) };
    with_graph!(level.map_ref(), moves, |graph| {
        let depths = wrong_turns(graph, route.points())?;
        let score = depths.iter().map(|depth| u64::from(1 + depth.ilog2())).sum();
        Ok(Some((score, Challenge::of(graph, route.points(), depths.into_iter().fold(0, u64::max))?)))
    })
}

/// The moves that cross a side of a tile or a cell.
pub(super) fn side_to_side(level: &Level) -> Moves {
    level.moves().stagger().map_or(Moves::Four, Moves::Hex)
}

/// How many steps each wrong turn leads away from the solution.
fn wrong_turns<G: Graph>(graph: &G, solution: &[Point]) -> Result<Vec<u64>> {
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
