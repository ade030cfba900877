//! The search over mazes: swap one passage for another, and keep what is no worse, or at first only a little worse.

use super::aims::Aims;
use super::tree::{Tree, Web};
use crate::base::rng::Random;

const SWAPS_A_CELL: u64 = 60;
const FEWEST_SWAPS: u64 = 6000;

pub(super) fn improve(tree: &mut Tree, web: &Web, aims: &Aims, rng: &mut Random) {
    let cells = web.loose.len() as u64;
    let rounds = (SWAPS_A_CELL * cells).max(FEWEST_SWAPS);
    let mut shortfall = aims.shortfall(tree, web);
    let mut swaps = Vec::new();
    for left in (0..rounds).rev() {
        if shortfall <= cells / 100 {
            return;
        }
        let cell = rng.below(cells as u32) as usize;
        let Some(&other) = pick(&web.loose[cell], rng).filter(|&&other| !tree.joins(cell, other)) else { continue };
        tree.list_swaps(cell, other, &mut swaps);
        let Some(&swap) = pick(&swaps, rng).filter(|&&swap| tree.allows(swap, web)) else { continue };
        let undo = tree.swap(swap);
        let changed = aims.shortfall(tree, web);
        // Now and then a step back gets the search out of a rut.
        let allowance = if rng.below(32) == 0 { (8 + cells / 50) * left / rounds } else { 0 };
        if changed <= shortfall + allowance {
            shortfall = changed;
        } else {
            tree.swap(undo);
        }
    }
}

fn pick<'a, T>(items: &'a [T], rng: &mut Random) -> Option<&'a T> {
    items.get(rng.below(items.len() as u32) as usize)
}
