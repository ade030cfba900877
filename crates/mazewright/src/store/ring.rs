//! A priority queue whose buckets are plain vectors, so that a search can take many items at once.
//!
//! Invariant: every item in the ring has a priority from the cursor to less than one turn past it. The rare item
//! beyond that waits in a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone)]
pub(crate) struct Ring<T> {
    buckets: Vec<Vec<T>>,
    /// 1 for each bucket that may have items. A byte is quicker to set than a bit, and eight are read at once.
    filled: Vec<u8>,
    /// The number of buckets in use, less one.
    mask: usize,
    cursor: u64,
    beyond: BinaryHeap<Reverse<(u64, T)>>,
}

impl<T> Default for Ring<T> {
    fn default() -> Self {
        Self { buckets: Vec::new(), filled: Vec::new(), mask: 0, cursor: 0, beyond: BinaryHeap::new() }
    }
}

impl<T: Ord> Ring<T> {
    /// Empties the queue, for priorities from `lowest` on, which are seldom more than `span` past the cursor.
    pub(crate) fn reset(&mut self, lowest: u64, span: usize) {
        for (bucket, filled) in self.buckets.iter_mut().zip(&mut self.filled).take(self.mask + 1) {
            if std::mem::take(filled) == 1 {
                bucket.clear();
            }
        }
        let size = (span + 1).next_power_of_two().max(8);
        if self.buckets.len() < size {
            self.buckets.resize_with(size, Vec::new);
            self.filled.resize(size, 0);
        }
        self.mask = size - 1;
        self.cursor = lowest;
        self.beyond.clear();
    }

    /// Makes room for a priority that the cursor may have passed, by dropping all that is queued if it has.
    pub(crate) fn rewind(&mut self, priority: u64) {
        if priority < self.cursor {
            self.reset(priority, self.mask);
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, priority: u64, item: T) {
        self.extend(std::iter::once((priority, item)));
    }

    #[inline(always)]
    pub(crate) fn extend(&mut self, items: impl Iterator<Item = (u64, T)>) {
        let (mask, cursor) = (self.mask, self.cursor);
        let (buckets, filled) = (&mut self.buckets[..=mask], &mut self.filled[..=mask]);
        for (priority, item) in items {
            debug_assert!(priority >= cursor, "a priority has fallen");
            if priority - cursor > mask as u64 {
                Self::put_beyond(&mut self.beyond, priority, item);
                continue;
            }
            filled[priority as usize & mask] = 1;
            buckets[priority as usize & mask].push(item);
        }
    }

    #[cold]
    #[inline(never)]
    fn put_beyond(beyond: &mut BinaryHeap<Reverse<(u64, T)>>, priority: u64, item: T) {
        beyond.push(Reverse((priority, item)));
    }

    /// Moves the cursor to the lowest priority, and takes in the items that the ring then has room for.
    #[inline(never)]
    fn take_in(&mut self) {
        let in_ring = self.next_filled().unwrap_or(u64::MAX);
        self.cursor = self.beyond.peek().map_or(in_ring, |first| first.0.0.min(in_ring));
        while self.beyond.peek().is_some_and(|first| first.0.0 - self.cursor <= self.mask as u64)
            && let Some(Reverse((priority, item))) = self.beyond.pop()
        {
            self.push(priority, item);
        }
    }

    /// The lowest priority that has items, and those items, the newest last.
    #[inline(always)]
    pub(crate) fn front(&mut self) -> Option<(u64, &mut Vec<T>)> {
        if !self.beyond.is_empty() {
            self.take_in();
        }
        self.cursor = self.next_filled()?;
        Some((self.cursor, &mut self.buckets[self.cursor as usize & self.mask]))
    }

    #[inline(always)]
    fn next_filled(&mut self) -> Option<u64> {
        let last = self.cursor + self.mask as u64;
        let mut priority = self.cursor;
        loop {
            let bucket = priority as usize & self.mask;
            if !self.buckets[bucket].is_empty() {
                return Some(priority);
            }
            self.filled[bucket] = 0;
            let ahead = u64::from_le_bytes(self.filled.as_chunks().0[bucket / 8]) >> (bucket % 8 * 8);
            priority = if ahead == 0 { (priority | 7) + 1 } else { priority + u64::from(ahead.trailing_zeros() / 8) };
            if priority > last {
                return None;
            }
        }
    }
}
