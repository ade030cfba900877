//! Pruned labelling (Akiba, Iwata and Yoshida, "Fast Exact Shortest-Path Distance Queries on Large Networks", 2013).
//!
//! Invariant: if a cheapest route between two subgoals passes any hub chosen so far, their labels share a hub on such a
//! route. So the search from a new hub can stop wherever the labels already know the distance.

use super::allowance::Allowance;
use super::subgoals::Network;
use crate::base::cost::Scale;
use crate::store::buckets::Buckets;

/// An entry of a label: the length of the route to a hub. Hubs are numbered in the order they were chosen.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) hub: u32,
    pub(super) length: u32,
}

/// Stands for "no length". Twice it still fits in a `u32`.
pub(super) const UNKNOWN: u32 = u32::MAX / 2;

const WORK_PER_VISIT: u64 = 75;
const WORK_PER_EDGE: u64 = 6;
const WORK_PER_ENTRY_READ: u64 = 3;
/// The tables of this many subgoals fit a processor's cache. Work on a larger network counts for more.
const CACHED_SUBGOALS: usize = 16_384;

pub(super) struct Labelling<'a> {
    pub(super) network: &'a Network,
    pub(super) labels: Vec<Vec<Entry>>,
    /// For each entry, the next subgoal on the way to its hub, and which entry of that one's label goes on from there.
    pub(super) onward: Vec<Vec<(u32, u32)>>,
    pub(super) entries: usize,
    /// How many entries the labels have room for.
    room: usize,
    hubs: u32,
    /// Routes must be shorter than this, so that two of them and two links add up exactly.
    longest: u32,
    shift: u32,
    /// The root's label, spread out by hub.
    by_hub: Vec<u32>,
    /// Each subgoal's length from the root, and the place in `visited` of the one before it.
    reached: Vec<(u32, u32)>,
    touched: Vec<u32>,
    /// The subgoals that the last search did not prune, the root first, with the place of each one's parent.
    pub(super) visited: Vec<(u32, u32)>,
    queue: Buckets,
}

impl<'a> Labelling<'a> {
    pub(super) fn new(network: &'a Network, scale: Scale, longest: u32) -> Self {
        let count = network.len();
        Self {
            network,
            labels: vec![Vec::new(); count],
            onward: vec![Vec::new(); count],
            entries: 0,
            room: 0,
            hubs: 0,
            longest,
            shift: scale.straight.ilog2(),
            by_hub: vec![UNKNOWN; count],
            reached: vec![(UNKNOWN, 0); count],
            touched: Vec::new(),
            visited: Vec::new(),
            queue: Buckets::default(),
        }
    }

    /// Grows the tree of cheapest routes from `root` that no hub covers yet. `None` if a limit is passed.
    pub(super) fn search(&mut self, root: u32, allowance: &mut Allowance) -> Option<()> {
        self.touched.drain(..).for_each(|subgoal| self.reached[subgoal as usize].0 = UNKNOWN);
        self.visited.clear();
        self.labels[root as usize].iter().for_each(|entry| self.by_hub[entry.hub as usize] = entry.length);
        self.queue.reset(0);
        self.reach(root, 0, 0);
        let mut work = 0;
        while let Some(subgoal) = self.queue.pop() {
            let (length, parent) = self.reached[subgoal as usize];
            let label = &self.labels[subgoal as usize];
            if u64::from(length >> self.shift) < self.queue.cursor() {
                continue;
            }
            let covering = label.iter().position(|entry| self.by_hub[entry.hub as usize] + entry.length <= length);
            work += WORK_PER_VISIT + WORK_PER_ENTRY_READ * covering.unwrap_or(label.len()) as u64;
            if covering.is_some() {
                continue;
            }
            if length >= self.longest {
                return None;
            }
            let place = self.visited.len() as u32;
            let edges = self.network.edges(subgoal as usize);
            self.visited.push((subgoal, parent));
            work += WORK_PER_EDGE * edges.len() as u64;
            for &(next, leg) in edges {
                if length + leg < self.reached[next as usize].0 {
                    self.reach(next, length + leg, place);
                }
            }
        }
        self.labels[root as usize].iter().for_each(|entry| self.by_hub[entry.hub as usize] = UNKNOWN);
        allowance.spend((work + WORK_PER_VISIT) * self.slowness())
    }

    #[inline]
    fn reach(&mut self, subgoal: u32, length: u32, parent: u32) {
        let (old, _) = std::mem::replace(&mut self.reached[subgoal as usize], (length, parent));
        if old == UNKNOWN {
            self.touched.push(subgoal);
        }
        if old >> self.shift != length >> self.shift {
            self.queue.push((length >> self.shift).into(), subgoal);
        }
    }

    /// Makes a subgoal the next hub.
    pub(super) fn add_hub(&mut self, root: u32, allowance: &mut Allowance) -> Option<()> {
        self.search(root, allowance)?;
        for &(subgoal, parent) in &self.visited {
            let label = &mut self.labels[subgoal as usize];
            self.room -= label.capacity();
            label.push(Entry { hub: self.hubs, length: self.reached[subgoal as usize].0 });
            self.room += label.capacity();
            let next = self.visited[parent as usize].0;
            self.onward[subgoal as usize].push((next, self.labels[next as usize].len() as u32 - 1));
        }
        self.hubs += 1;
        self.entries += self.visited.len();
        allowance.spend(WORK_PER_VISIT * self.visited.len() as u64 * self.slowness())
    }

    /// The most memory that the entries take until they have been packed.
    pub(super) fn peak_bytes(&self) -> usize {
        (2 * self.room + self.entries) * size_of::<Entry>()
    }

    fn slowness(&self) -> u64 {
        (1 + self.network.len() / CACHED_SUBGOALS).min(5) as u64
    }
}
