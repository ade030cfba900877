//! Dijkstra's algorithm from many sources, along the moves or against them, on a bucket queue (Dial, 1969).
//!
//! Invariant: a bucket is no wider than the cheapest step, so only a free link can improve anything in the
//! bucket that is being worked on, and that is queued again.

use std::cell::RefCell;

use crate::base::cost::Scale;
use crate::base::error::Result;
use crate::store::buckets::Buckets;
use crate::store::layout::Layout;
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
    ///
    /// `onward` gives the slots that follow one, and what each adds.
    #[inline]
    pub(crate) fn spread<I: Iterator<Item = (usize, u64)>>(
        &mut self,
        layout: Layout,
        scale: Scale,
        seeds: impl Iterator<Item = (usize, u64)>,
        onward: impl Fn(usize) -> I,
        admits: impl Fn(usize, u64) -> bool,
    ) -> Result<()> {
        self.reached.drain(..).for_each(|slot| self.flipped[slot as usize] = 0);
        grow(&mut self.flipped, layout.slots())?;
        self.queue.reset(0);
        let shift = scale.straight.ilog2();
        for (slot, key) in seeds {
            if key < !self.flipped[slot] && admits(slot, key) {
                self.lower(slot, key, shift, false);
            }
        }
        while let Some(slot) = self.queue.pop() {
            let (slot, key) = (slot as usize, !self.flipped[slot as usize]);
            if key >> shift < self.queue.cursor() {
                continue;
            }
            onward(slot).for_each(|(next, step)| {
                let key = key + step;
                if key < !self.flipped[next] && admits(next, key) {
                    self.lower(next, key, shift, key >> shift == self.queue.cursor());
                }
            });
        }
        Ok(())
    }

    /// Spreads as far as a cost of `range`.
    #[inline]
    pub(crate) fn spread_within<I: Iterator<Item = (usize, u64)>>(
        &mut self,
        layout: Layout,
        scale: Scale,
        seeds: impl Iterator<Item = (usize, u64)>,
        onward: impl Fn(usize) -> I,
        range: u64,
    ) -> Result<()> {
        let greatest = range.saturating_mul(scale.straight);
        // A slot that is offered too great a key may get a lesser one later.
        let overflowed = RefCell::new(Vec::new());
        let is_in_range = |slot, key: u64| {
            if (scale.limit..=greatest).contains(&key) {
                overflowed.borrow_mut().push(slot);
            }
            key <= greatest && key < scale.limit
        };
        self.spread(layout, scale, seeds, onward, is_in_range)?;
        if overflowed.take().into_iter().all(|slot| self.key(slot).is_some()) { Ok(()) } else { Err(Scale::overflow()) }
    }

    #[inline]
    fn lower(&mut self, slot: usize, key: u64, shift: u32, may_be_done: bool) {
        let old = !std::mem::replace(&mut self.flipped[slot], !key);
        if old == u64::MAX {
            self.reached.push(slot as u32);
        }
        if old >> shift != key >> shift || may_be_done {
            self.queue.push(key >> shift, slot as u32);
        }
    }

    #[inline]
    pub(crate) fn key(&self, slot: usize) -> Option<u64> {
        Some(!self.flipped[slot]).filter(|&key| key != u64::MAX)
    }

    /// Every slot that has a key, once each.
    pub(crate) fn reached(&self) -> &[u32] {
        &self.reached
    }
}
