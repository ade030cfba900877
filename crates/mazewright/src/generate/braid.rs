//! Braiding: opening dead ends, which adds loops.

use super::carve::carver::pick;
use crate::base::event::{Event, Observer};
use crate::base::geometry::Directions;
use crate::base::rng::Random;
use crate::map::maze::Maze;

/// The share is turned into a whole number of these, so that no float decides anything.
const PARTS: u32 = 1 << 16;

pub(super) fn braid(maze: &mut Maze, share: f64, rng: &mut Random, observer: Observer<'_>) {
    let threshold = (share * f64::from(PARTS)).round() as u32;
    let is_dead_end = |maze: &Maze, slot| maze.exits(slot).count() == 1;
    for slot in maze.open().clone().ones() {
        if !is_dead_end(maze, slot) || rng.below(PARTS) >= threshold {
            continue;
        }
        let walls = Directions(maze.topology().neighbours(slot).0 & !maze.exits(slot).0);
        // One opening that ends two dead ends keeps the maze from turning into open ground.
        let to_dead_ends: Directions = walls.filter(|&side| is_dead_end(maze, maze.step(slot, side))).collect();
        if let Some(side) = pick(if to_dead_ends.is_empty() { walls } else { to_dead_ends }, rng) {
            maze.put_passage(slot, side, true);
            observer.note(|| Event::Carve(maze.point(slot), maze.point(maze.step(slot, side))));
        }
    }
}
