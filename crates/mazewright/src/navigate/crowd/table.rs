//! The distance to one goal from every slot, which is repaired after edits.
//!
//! The repair is Ramalingam and Reps's (1996): forget each distance that no move accounts for any more, and then spread
//! what is left. It gives just what a new flood would, so a crowd need not save its tables.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::cost::{Cost, Scale};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::navigate::field::Field;
use crate::navigate::pibt::agent_set::{FAR, OFF_ROUTE};
use crate::store::journal::Edit;
use crate::store::limits::grow;
use crate::store::revision::Revision;

/// A repair that touches more than one slot in so many gives way to a flood, which is that much faster a slot.
pub(super) const FLOOD_IS_FASTER: usize = 16;
/// Wide keys lose this many low bits to fit a table. A step is still dozens of units.
const COARSE: u32 = 24;

#[derive(Clone)]
pub(super) struct Table {
    pub(super) kind: u32,
    pub(super) goal: Point,
    pub(super) keys: Vec<u32>,
    scale: Scale,
    shift: u32,
    /// Whether each key is just the sum of its moves, which a repair counts on.
    is_exact: bool,
    revision: Revision,
}

impl Table {
    /// It takes over the memory of `keys`.
    pub(super) fn new(kind: u32, goal: Point, keys: Vec<u32>) -> Self {
        Self { kind, goal, keys, scale: Scale::WHOLE, shift: 0, is_exact: false, revision: Revision::default() }
    }

    #[inline]
    pub(super) fn toll(&self, cost: Cost) -> u64 {
        cost.key_on(self.scale) >> self.shift
    }

    /// `is_coarse` asks for the keys of the first release, whose ties recorded games depend on.
    pub(super) fn refresh(&mut self, grid: &Grid, moves: Moves, field: &mut Field, is_coarse: bool) -> Result<()> {
        let old = std::mem::take(&mut self.revision);
        let is_current = match grid.journal().since(old) {
            Some(edits) if edits.len() == 0 => true,
            Some(edits) if self.is_exact => {
                let graph = &Graph::of_grid(grid, moves);
                self.repair(graph, touched(grid, edits.filter(Edit::affects_walking)))
            }
            _ => false,
        };
        if !is_current {
            let has_roots = moves.has_long_diagonals();
            self.is_exact = !(has_roots && is_coarse) && self.flood(grid, field, Scale::narrow(moves), 0)?;
            if has_roots && !self.is_exact {
                self.flood(grid, field, Scale::WIDE, COARSE)?;
            }
        }
        self.revision = grid.revision();
        Ok(())
    }

    /// Returns whether every key is below the limit.
    fn flood(&mut self, grid: &Grid, field: &mut Field, scale: Scale, shift: u32) -> Result<bool> {
        self.scale = scale;
        self.shift = shift;
        grow(&mut self.keys, grid.layout().slots())?;
        self.keys.fill(FAR);
        if grid.is_open(self.goal) {
            let keys = &mut self.keys[..];
            let store = move |slot: usize, key: u64| keys[slot] = (key >> shift).min(u64::from(OFF_ROUTE - 1)) as u32;
            field.toward(grid, &[self.goal])?.for_each(scale, store);
        }
        let limit = self.limit() as u32;
        // Folding without an early exit is much the faster.
        Ok(!self.keys.iter().fold(false, |any, &key| any | (limit..FAR).contains(&key)))
    }

    fn limit(&self) -> u64 {
        self.scale.limit.min(u64::from(OFF_ROUTE - 1))
    }

    /// The least that the moves from a slot make its key.
    fn offer(&self, graph: &Graph<'_>, slot: usize) -> Option<u64> {
        if !graph.open().get(slot) {
            return None;
        }
        if slot == graph.layout().slot(self.goal) {
            return Some(0);
        }
        let onward = graph.moves_from(slot).filter(|&(next, _)| self.keys[next] != FAR);
        onward.map(|(next, cost)| u64::from(self.keys[next]) + self.toll(cost)).min()
    }

    /// `touched` has each slot whose moves may have changed. Returns false if it has given up.
    fn repair(&mut self, graph: &Graph<'_>, mut touched: Vec<usize>) -> bool {
        let mut allowance = graph.layout().slots() / FLOOD_IS_FASTER;
        let mut queue: BinaryHeap<_> =
            touched.iter().map(|&slot| Reverse((u64::from(self.keys[slot]), slot))).collect();
        while let Some(Reverse((key, slot))) = queue.pop() {
            if self.keys[slot] == FAR || self.offer(graph, slot).is_some_and(|offer| offer <= key) {
                continue;
            }
            self.keys[slot] = FAR;
            touched.push(slot);
            let dependants = graph.moves_into(slot).filter(|&(from, _)| u64::from(self.keys[from]) > key);
            queue.extend(dependants.map(|(from, _)| Reverse((self.keys[from].into(), from))));
            if touched.len() > allowance {
                return false;
            }
        }
        queue.extend(touched.into_iter().filter_map(|slot| Some(Reverse((self.offer(graph, slot)?, slot)))));
        while let Some(Reverse((key, slot))) = queue.pop() {
            if self.keys[slot] != FAR && u64::from(self.keys[slot]) <= key {
                continue;
            }
            if key >= self.limit() || allowance == 0 {
                return false;
            }
            allowance -= 1;
            self.keys[slot] = key as u32;
            for (from, cost) in graph.moves_into(slot) {
                let offer = key + self.toll(cost);
                if self.keys[from] == FAR || offer < self.keys[from].into() {
                    queue.push(Reverse((offer, from)));
                }
            }
        }
        true
    }
}

/// The edited slots, those round them, and those that links join to them.
fn touched(grid: &Grid, edits: impl Iterator<Item = Edit>) -> Vec<usize> {
    let mut slots: Vec<usize> = edits.flat_map(|edit| grid.touching(edit.slot as usize)).collect();
    slots.sort_unstable();
    slots.dedup();
    slots
}
