//! A priority queue for small whole priorities that never fall: Dial's buckets, in a ring.
//!
//! Invariant: every item in the ring has a priority in `cursor..cursor + RING`. The rare item beyond that waits in a
//! heap. Within one priority the newest item comes first, which makes a search dive toward its goal among ties.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING: usize = 4096;
const NO_LINK: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Buckets {
    /// The newest link of each bucket. Means nothing unless the bucket's bit in `filled` is set.
    heads: Box<[u32; RING]>,
    filled: [u64; RING / 64],
    links: Vec<Link>,
    spare: u32,
    in_ring: usize,
    far: BinaryHeap<Reverse<(u64, u32)>>,
    cursor: u64,
}

#[derive(Clone, Copy)]
struct Link {
    item: u32,
    next: u32,
}

impl Default for Buckets {
    fn default() -> Self {
        let (heads, filled) = (Box::new([NO_LINK; RING]), [0; RING / 64]);
        Self { heads, filled, links: Vec::new(), spare: NO_LINK, in_ring: 0, far: BinaryHeap::new(), cursor: 0 }
    }
}

impl Buckets {
    /// Empties the queue, for priorities from `lowest` on.
    pub(crate) fn reset(&mut self, lowest: u64) {
        self.filled = [0; RING / 64];
        self.links.clear();
        self.far.clear();
        self.spare = NO_LINK;
        self.in_ring = 0;
        self.cursor = lowest;
    }

    /// The priority of the last item taken.
    #[inline]
    pub(crate) fn cursor(&self) -> u64 {
        self.cursor
    }

    /// Adds an item. A priority below the cursor counts as the cursor.
    #[inline]
    pub(crate) fn push(&mut self, priority: u64, item: u32) {
        let priority = priority.max(self.cursor);
        if priority - self.cursor >= RING as u64 {
            return self.far.push(Reverse((priority, item)));
        }
        let bucket = priority as usize % RING;
        let is_filled = self.filled[bucket / 64] >> (bucket % 64) & 1 == 1;
        let link = Link { item, next: std::hint::select_unpredictable(is_filled, self.heads[bucket], NO_LINK) };
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        self.in_ring += 1;
        if let Some(spare) = self.links.get_mut(self.spare as usize) {
            self.heads[bucket] = std::mem::replace(&mut self.spare, spare.next);
            *spare = link;
        } else {
            self.heads[bucket] = self.links.len() as u32;
            self.links.push(link);
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<u32> {
        let next = if self.in_ring == 0 { u64::MAX } else { self.next_filled() };
        debug_assert!(self.in_ring == 0 || next - self.cursor < RING as u64, "an item lies beyond the ring");
        if let Some(&Reverse((priority, item))) = self.far.peek().filter(|far| far.0.0 < next) {
            self.far.pop();
            self.cursor = priority;
            return Some(item);
        }
        self.in_ring = self.in_ring.checked_sub(1)?;
        self.cursor = next;
        let bucket = next as usize % RING;
        let head = self.heads[bucket];
        let link = &mut self.links[head as usize];
        self.heads[bucket] = link.next;
        self.filled[bucket / 64] ^= u64::from(link.next == NO_LINK) << (bucket % 64);
        link.next = std::mem::replace(&mut self.spare, head);
        Some(link.item)
    }

    #[inline]
    fn next_filled(&self) -> u64 {
        let mut priority = self.cursor;
        loop {
            let ahead = self.filled[priority as usize % RING / 64] >> (priority % 64);
            if ahead != 0 {
                return priority + u64::from(ahead.trailing_zeros());
            }
            priority = (priority | 63) + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Random;

    #[test]
    fn items_come_out_in_order_even_from_beyond_the_ring() {
        let mut queue = Buckets::default();
        let mut rng = Random::new(1, 0);
        let mut waiting = Vec::new();
        for _ in 0..5000 {
            for _ in 0..rng.below(3) {
                let priority = queue.cursor() as u32 + rng.below(3 * RING as u32);
                queue.push(priority.into(), priority);
                waiting.push(priority);
            }
            waiting.sort_unstable_by_key(|&priority| Reverse(priority));
            assert_eq!(queue.pop(), waiting.pop());
        }
    }
}
