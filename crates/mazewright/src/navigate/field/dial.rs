//! Dijkstra's algorithm from many sources, backward along the steps, on a bucket queue (Dial, 1969).
//!
//! Invariant: a bucket is no wider than the cheapest step, so nothing in a bucket can improve anything else in it.

use crate::base::error::Result;
use crate::base::geometry::Direction;
use crate::map::graph::Graph;
use crate::store::buckets::Buckets;
use crate::store::limits::grow;

#[derive(Clone, Default)]
pub(crate) struct Dial {
    /// Each slot's key with every bit flipped, so that fresh zeroed memory means "not reached".
    flipped: Vec<u64>,
    reached: Vec<u32>,
    queue: Buckets,
}

impl Dial {
    /// Spreads out from slots that have starting keys, to every slot and key that `admits` takes.
    #[inline]
    pub(crate) fn spread<G: Graph>(
        &mut self,
        graph: &G,
        cheapest_step: u64,
        seeds: impl Iterator<Item = (usize, u64)>,
        entry_cost: impl Fn(usize, Direction) -> u64,
        admits: impl Fn(usize, u64) -> bool,
    ) -> Result<()> {
        self.reached.drain(..).for_each(|slot| self.flipped[slot as usize] = 0);
        grow(&mut self.flipped, graph.layout().slots())?;
        self.queue.reset(0);
        let shift = cheapest_step.ilog2();
        seeds.for_each(|(slot, key)| self.lower(slot, key, shift));
        while let Some(slot) = self.queue.pop() {
            let (slot, key) = (slot as usize, !self.flipped[slot as usize]);
            if key >> shift < self.queue.cursor() {
                continue;
            }
            for direction in graph.entries(slot) {
                let before = graph.step(slot, direction);
                let key = key + entry_cost(slot, direction);
                if key < !self.flipped[before] && admits(before, key) {
                    debug_assert!(key >> shift > self.queue.cursor(), "a step stays in its bucket");
                    self.lower(before, key, shift);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn lower(&mut self, slot: usize, key: u64, shift: u32) {
        let old = !std::mem::replace(&mut self.flipped[slot], !key);
        if old == u64::MAX {
            self.reached.push(slot as u32);
        }
        if old >> shift != key >> shift {
            self.queue.push(key >> shift, slot as u32);
        }
    }

    #[inline]
    pub(crate) fn key(&self, slot: usize) -> Option<u64> {
        Some(!self.flipped[slot]).filter(|&key| key != u64::MAX)
    }

    pub(crate) fn reached(&self) -> &[u32] {
        &self.reached
    }
}
