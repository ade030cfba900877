//! Which parts of a map are joined to each other.

use std::collections::VecDeque;

use super::graph::Graph;
use crate::base::error::Result;
use crate::store::bits::Bits;

/// Calls `visit` with each slot that is joined to `from` and not yet `seen`, nearest first, and its number of steps.
pub(crate) fn flood(graph: &Graph<'_>, from: usize, seen: &mut Bits, mut visit: impl FnMut(usize, u32)) {
    let mut queue = VecDeque::from([(from as u32, 0)]);
    seen.set(from);
    while let Some((slot, steps)) = queue.pop_front() {
        visit(slot as usize, steps);
        graph.joined(slot as usize).for_each(|next| {
            if !seen.get(next) {
                seen.set(next);
                queue.push_back((next as u32, steps + 1));
            }
        });
    }
}

/// A set of slots that are joined to each other and to no others.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub(crate) first: usize,
    pub(crate) size: usize,
}

/// The regions in reading order. `label` is told each slot and the number of its region.
pub(crate) fn regions(graph: &Graph<'_>, mut label: impl FnMut(usize, usize)) -> Result<Vec<Region>> {
    let mut seen = Bits::new(graph.layout().slots())?;
    let mut found = Vec::new();
    for first in graph.open().ones() {
        if !seen.get(first) {
            let mut size = 0;
            flood(graph, first, &mut seen, |slot, _| {
                label(slot, found.len());
                size += 1;
            });
            found.push(Region { first, size });
        }
    }
    Ok(found)
}

/// The slot that is the most steps from `from`, and that number of steps.
pub(crate) fn farthest(graph: &Graph<'_>, from: usize) -> Result<(usize, u32)> {
    let mut last = (from, 0);
    flood(graph, from, &mut Bits::new(graph.layout().slots())?, |slot, steps| last = (slot, steps));
    Ok(last)
}
