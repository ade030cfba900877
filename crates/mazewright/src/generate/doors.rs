//! Ends that are drawn by lot: a door anywhere in the outer wall, and another far from it or the centre.

use super::bearings::{Position, distance, faces_away, is_exposed, position};
use crate::base::geometry::Direction;
use crate::base::rng::Random;
use crate::map::level::Level;
use crate::map::maze::Maze;
use crate::map::maze::topology::Shape;

type Door = (usize, Direction);

/// Up to this level the goal is a door that is lower on the page than the start, as a small child expects.
const EASY: u8 = 2;

/// A picture in pieces has no centre: it is crossed from end to end.
pub(super) fn place(mut maze: Maze, difficulty: u8, is_in_pieces: bool, rng: &mut Random) -> Level {
    let chances_in_four = if maze.shape() == Shape::Circle { 3 } else { u32::from(difficulty > EASY && !is_in_pieces) };
    let leads_to_centre = rng.below(4) < chances_in_four;
    let topology = maze.topology();
    let mut doors: Vec<Door> = topology.outer_sides().collect();
    rng.shuffle(&mut doors);
    let centre = centre(&maze);
    let middle = position(topology, centre);
    let (start, end, doors) = if leads_to_centre {
        let door = choose(&maze, &doors, middle, middle, 5);
        (door.0, centre, vec![door])
    } else {
        let first = choose(&maze, &doors, middle, middle, if is_in_pieces { 8 } else { 5 });
        let mut pair = [first, choose(&maze, &doors, middle, position(topology, first.0), 7)];
        let height = |door: Door| (position(topology, door.0)[1], door.0);
        if difficulty <= EASY && height(pair[1]) < height(pair[0]) {
            pair.reverse();
        }
        (pair[0].0, pair[1].0, pair.to_vec())
    };
    let [start, end] = [start, end].map(|slot| maze.point(slot));
    maze.set_openings(doors.into_iter().map(|(slot, side)| (maze.point(slot), side)).collect());
    Level::from(maze).with_ends(Some(start), [end])
}

/// The first door that is at least so many tenths as far from a place as any. If it can, it faces away from the middle
/// and has open ground before it.
fn choose(maze: &Maze, doors: &[Door], middle: Position, from: Position, tenths: u64) -> Door {
    let topology = maze.topology();
    let distance = |door: &Door| distance(position(topology, door.0), from);
    let farthest = doors.iter().map(distance).fold(0, u64::max);
    let far = || doors.iter().copied().filter(|door| 10 * distance(door) >= tenths * farthest);
    let best = far().find(|&door| faces_away(topology, door, middle) && is_exposed(topology, door));
    best.or_else(|| far().find(|&door| is_exposed(topology, door))).or(far().next()).unwrap_or(doors[0])
}

/// The cell that is nearest to the mean of them all, and is no crossing.
fn centre(maze: &Maze) -> usize {
    let cells = || maze.open().ones().filter(|&slot| !maze.is_crossing(slot));
    let count = cells().count().max(1) as i64;
    let middle = [0, 1].map(|axis| cells().map(|slot| position(maze.topology(), slot)[axis]).sum::<i64>() / count);
    cells().min_by_key(|&slot| distance(position(maze.topology(), slot), middle)).unwrap_or(0)
}
