//! A priority queue whose buckets are plain vectors, so that a search can take many items at once.
//!
//! Invariant: every item has a priority from the cursor to less than one turn of the ring past it.

#[derive(Clone)]
pub(crate) struct Ring<T> {
    buckets: Vec<Vec<T>>,
    /// 1 for each bucket that may have items. A byte is quicker to set than a bit, and eight are read at once.
    filled: Vec<u8>,
    /// The number of buckets in use, less one.
    mask: usize,
    cursor: u64,
}

impl<T> Default for Ring<T> {
    fn default() -> Self {
        Self { buckets: Vec::new(), filled: Vec::new(), mask: 0, cursor: 0 }
    }
}

impl<T> Ring<T> {
    /// Empties the queue, for priorities from `lowest` on, which are never more than `span` past the cursor.
    pub(crate) fn reset(&mut self, lowest: u64, span: usize) {
        for (bucket, filled) in self.buckets.iter_mut().zip(&mut self.filled).take(self.mask + 1) {
            if std::mem::take(filled) == 1 {
                bucket.clear();
            }
        }
        self.resize(span);
        self.cursor = lowest;
    }

    /// Makes room for a greater span, and keeps the items.
    pub(crate) fn widen(&mut self, span: usize) {
        if span <= self.mask {
            return;
        }
        let old_mask = self.mask;
        self.resize(span);
        self.filled.fill(0);
        for priority in self.cursor..=self.cursor + old_mask as u64 {
            let bucket = priority as usize & self.mask;
            self.buckets.swap(priority as usize & old_mask, bucket);
            self.filled[bucket] = 1;
        }
    }

    fn resize(&mut self, span: usize) {
        let size = (span + 1).next_power_of_two().max(8);
        if self.buckets.len() < size {
            self.buckets.resize_with(size, Vec::new);
            self.filled.resize(size, 0);
        }
        self.mask = size - 1;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, priority: u64, item: T) {
        debug_assert!((self.cursor..=self.cursor + self.mask as u64).contains(&priority), "beyond the ring");
        let bucket = priority as usize & self.mask;
        self.filled[bucket] = 1;
        self.buckets[bucket].push(item);
    }

    /// The lowest priority that has items, and those items, the newest last.
    #[inline(always)]
    pub(crate) fn front(&mut self) -> Option<(u64, &mut Vec<T>)> {
        let last = self.cursor + self.mask as u64;
        let mut priority = self.cursor;
        loop {
            let bucket = priority as usize & self.mask;
            if !self.buckets[bucket].is_empty() {
                self.cursor = priority;
                return Some((priority, &mut self.buckets[bucket]));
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
