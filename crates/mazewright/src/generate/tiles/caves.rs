//! Caves: noise smoothed by a cellular automaton, with the shortest tunnels that join its caverns.

use std::collections::VecDeque;

use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::{Direction, Point};
use crate::base::rng::Random;
use crate::map::graph::Graph;
use crate::map::grid::{Grid, window};
use crate::map::regions::regions;
use crate::store::limits::zeroed;
use crate::store::sets::Sets;

const OPEN_PERCENT: u32 = 53;
const SMOOTHING_PASSES: usize = 4;

/// Both sides must be at least 3.
pub(crate) fn dig(width: u32, height: u32, rng: &mut Random, observer: Observer<'_>) -> Result<Grid> {
    let is_inner = |at: Point| (1..width - 1).contains(&at.x) && (1..height - 1).contains(&at.y);
    let mut grid = Grid::from_fn(width, height, |at| is_inner(at) && rng.below(100) < OPEN_PERCENT)?;
    if observer.listens() {
        grid.open_tiles().for_each(|at| observer.note(|| Event::Open(at)));
    }
    for _ in 0..SMOOTHING_PASSES {
        let layout = grid.layout();
        grid = Grid::from_fn(width, height, |at| {
            let open = is_inner(at) && window(grid.open_bits(), layout.stride(), layout.slot(at)).count_ones() >= 5;
            if observer.listens() && open != grid.is_open(at) {
                observer.note(|| if open { Event::Open(at) } else { Event::Fill(at) });
            }
            open
        })?;
    }
    // A small level can smooth away to nothing, so its first and last inner tiles are always open.
    for at in [Point::new(1, 1), Point::new(width - 2, height - 2)] {
        if grid.open_tiles().nth(1).is_none() {
            grid.set_open(at, true)?;
            observer.note(|| Event::Open(at));
        }
    }
    join_caverns(&mut grid, is_inner, observer)?;
    Ok(grid)
}

/// Grows all caverns through the rock at once. Where two that are not yet joined meet, both dig back to where they
/// began.
fn join_caverns(grid: &mut Grid, is_inner: impl Fn(Point) -> bool, observer: Observer<'_>) -> Result<()> {
    let layout = grid.layout();
    // Each slot's cavern counted from 1, and for rock the way back toward it.
    let (mut owners, mut ways_back): (Vec<u32>, Vec<u8>) = (zeroed(layout.slots())?, zeroed(layout.slots())?);
    let caverns = regions(&Graph::of_squares(grid), |slot, cavern| owners[slot] = cavern as u32 + 1)?;
    let mut joined = Sets::new(caverns.len() + 1)?;
    let mut queue: VecDeque<u32> = grid.open_bits().ones().map(|slot| slot as u32).collect();
    while let Some(slot) = queue.pop_front().map(|slot| slot as usize) {
        for side in Direction::STRAIGHT {
            let next = layout.step(slot, side);
            if owners[next] == 0 && is_inner(layout.point(next)) {
                owners[next] = owners[slot];
                ways_back[next] = side.opposite() as u8;
                queue.push_back(next as u32);
            } else if owners[next] != 0 && joined.join(owners[slot] as usize, owners[next] as usize) {
                for mut rock in [slot, next] {
                    while !grid.open_bits().get(rock) {
                        grid.set_open(layout.point(rock), true)?;
                        observer.note(|| Event::Open(layout.point(rock)));
                        rock = layout.step(rock, Direction::from_index(ways_back[rock]));
                    }
                }
            }
        }
    }
    Ok(())
}
