//! Designed puzzles: a `search` over perfect mazes, held as a `tree`, for one that meets the `aims` of its level.
//!
//! It is all in integers, because seeds depend on it.

mod aims;
mod search;
pub(super) mod size;
mod tree;

use self::aims::Aims;
use self::tree::{Tree, Web};
use super::bearings::{distance, position};
use crate::base::geometry::Point;
use crate::base::rng::Random;
use crate::map::maze::Maze;

/// Rearranges the passages of a perfect maze between two of its cells. Its crossings stay.
pub(super) fn design(maze: &mut Maze, ends: [Point; 2], difficulty: u8, rng: &mut Random) {
    let slots: Vec<usize> = maze.open().ones().collect();
    let index = |slot: usize| slots.partition_point(|&other| other < slot);
    let [start, goal] = ends.map(|at| index(maze.layout().slot(at)));
    let loose_sides = |maze: &Maze, slot: usize| {
        let is_loose = |next: usize| !maze.is_crossing(slot) && !maze.is_crossing(next);
        let sides = maze.topology().neighbours(slot).map(|side| (side, maze.topology().step(slot, side)));
        sides.filter(|&(_, next)| is_loose(next)).collect::<Vec<_>>()
    };

    let mut web = Web { loose: Vec::new(), all: Vec::new() };
    let mut passages = Vec::new();
    for &slot in &slots {
        let loose: Vec<usize> = loose_sides(maze, slot).into_iter().map(|(_, next)| index(next)).collect();
        let joined: Vec<usize> = maze.joined(slot).map(index).collect();
        web.all.push(loose.iter().chain(joined.iter().filter(|next| !loose.contains(next))).copied().collect());
        web.loose.push(loose);
        passages.push(joined);
    }
    let distances = [goal, start].map(|end| {
        let end = position(maze.topology(), slots[end]);
        slots.iter().map(|&slot| distance(position(maze.topology(), slot), end)).collect()
    });
    let mut tree = Tree::new(&passages, start);
    search::improve(&mut tree, &web, &Aims::new(difficulty, goal, distances), rng);

    for (cell, &slot) in slots.iter().enumerate() {
        for (side, next) in loose_sides(maze, slot) {
            maze.put_passage(slot, side, tree.joins(cell, index(next)));
        }
    }
}
