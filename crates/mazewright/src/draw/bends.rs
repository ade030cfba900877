//! Rounding the corners where just two lines meet.

use std::collections::HashMap;

use super::path::Path;
use crate::map::maze::outline::{Side, Spot, heading};

/// In cells, how far from a corner its curve begins.
const REACH: f64 = 0.48;

/// The fraction of a side that the curve at one of its ends takes the place of.
fn cut(side: Side) -> f64 {
    (REACH / side.length()).min(0.5)
}

/// The spot that is `depth` of the way in from the first or the last end.
fn inside(side: Side, end: usize, depth: f64) -> Spot {
    side.at(if end == 0 { depth } else { 1.0 - depth })
}

/// The lines as one path, with their corners cut if it `is_rounded`.
pub(super) fn path_of(sides: impl Iterator<Item = Side>, is_rounded: bool) -> Path {
    if !is_rounded {
        return sides.collect();
    }
    let sides: Vec<Side> = sides.filter(|side| side.length() > 1e-6).collect();
    let key = |(x, y): Spot| [x, y].map(|number| (4096.0 * number).round() as i64);
    // For each place: how many ends are there, and the last two, each as twice its side's index plus 0 or 1.
    let mut meetings = HashMap::<[i64; 2], (u8, [usize; 2])>::new();
    for id in 0..2 * sides.len() {
        let (count, ends) = meetings.entry(key(inside(sides[id / 2], id % 2, 0.0))).or_default();
        *count = count.saturating_add(1);
        *ends = [ends[1], id];
    }
    let partner = |id: usize| {
        let corner = inside(sides[id / 2], id % 2, 0.0);
        let &(2, ends) = meetings.get(&key(corner))? else { return None };
        let [one, other] = ends.map(|id| heading(corner, inside(sides[id / 2], id % 2, 1e-3)));
        let is_straight = one.0 * other.0 + one.1 * other.1 < -0.99;
        (!is_straight).then_some(ends[0] + ends[1] - id)
    };

    let mut path = Path::default();
    for (index, &side) in sides.iter().enumerate() {
        let partners = [0, 1].map(|end| partner(2 * index + end));
        let [first, last] = partners.map(|partner| if partner.is_some() { cut(side) } else { 0.0 });
        if first + last < 1.0 - 1e-9 {
            path.add(side.part(first, 1.0 - last));
        }
        for end in [1, 0] {
            let Some(id) = partners[end].filter(|&id| id / 2 > index) else { continue };
            let other = sides[id / 2];
            path.add_bend(inside(side, end, cut(side)), inside(side, end, 0.0), inside(other, id % 2, cut(other)));
        }
    }
    path
}

/// Adds a closed outline. A corner is cut where the sides before and after it are both marked.
pub(super) fn add_outline(path: &mut Path, sides: &[(Side, bool)]) {
    let count = sides.len();
    for (index, &(side, is_marked)) in sides.iter().enumerate() {
        let (next, is_next_marked) = sides[(index + 1) % count];
        let is_cut = [sides[(index + count - 1) % count].1, is_next_marked].map(|other| is_marked && other);
        if is_cut == [false; 2] {
            path.add(side);
            continue;
        }
        let [first, last] = is_cut.map(|is_cut| if is_cut { cut(side) } else { 0.0 });
        path.add(side.part(first, 1.0 - last));
        if is_cut[1] {
            path.add_bend(side.at(1.0 - last), side.at(1.0), next.at(cut(next)));
        }
    }
    path.close();
}
