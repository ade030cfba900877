//! Weaving a maze: the crossings are laid first, and then as many of its passages as make no loop.

use crate::base::error::Result;
use crate::base::geometry::Direction::{self, East, North, South, West};
use crate::base::rng::Random;
use crate::map::maze::Maze;
use crate::store::sets::Sets;

/// The share is turned into a whole number of these, so that no float decides anything.
const PARTS: u64 = 1 << 16;
/// A full weave has a crossing in one of so many inner cells.
const CELLS_A_CROSSING: u64 = 5;

/// A perfect maze on the same square cells, which keeps most of the passages of `plain`.
pub(super) fn weave(plain: &Maze, share: f64, rng: &mut Random) -> Result<Maze> {
    let mut maze = Maze::walled(plain.topology().clone())?;
    let mut sets = Sets::new(plain.layout().slots())?;
    let mut sites: Vec<u32> =
        plain.open().ones().filter(|&slot| maze.has_room_for_crossing(slot)).map(|slot| slot as u32).collect();
    rng.shuffle(&mut sites);
    let mut wanted = (sites.len() as u64 * (share * PARTS as f64).ceil() as u64).div_ceil(PARTS * CELLS_A_CROSSING);
    for slot in sites.into_iter().map(|slot| slot as usize) {
        if wanted > 0 && maze.has_room_for_crossing(slot) && join_across(plain, slot, &mut sets) {
            let under = if rng.coin() { East } else { South };
            sets.join(slot, plain.step(slot, under.turned(2)));
            maze.put_crossing(slot, under)?;
            wanted -= 1;
        }
    }

    for keeps_passages in [true, false] {
        let mut walls: Vec<(u32, Direction)> = Vec::new();
        for slot in plain.open().ones().filter(|&slot| !maze.is_crossing(slot)) {
            for side in [East, South] {
                let next = plain.step(slot, side);
                if plain.open().get(next) && !maze.is_crossing(next) && plain.has_passage(slot, side) == keeps_passages
                {
                    walls.push((slot as u32, side));
                }
            }
        }
        rng.shuffle(&mut walls);
        for (slot, side) in walls.into_iter().map(|(slot, side)| (slot as usize, side)) {
            if sets.join(slot, plain.step(slot, side)) {
                maze.put_passage(slot, side, true);
            }
        }
    }
    Ok(maze)
}

/// Joins a cell's opposite neighbours in pairs, unless that would make a loop.
fn join_across(plain: &Maze, slot: usize, sets: &mut Sets) -> bool {
    let [north, south, east, west] = [North, South, East, West].map(|side| sets.root(plain.step(slot, side)));
    let makes_loop = north == south || east == west || [north, south] == [east, west] || [north, south] == [west, east];
    if !makes_loop {
        sets.join(north, south);
        sets.join(east, west);
    }
    !makes_loop
}
