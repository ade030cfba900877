//! Chooses hubs in a good order: next is always the subgoal on the most routes that no hub covers yet.
//!
//! Delling, Goldberg, Pajor and Werneck, "Robust Distance Queries on Massive Networks" (ESA 2014). Invariant: a
//! subgoal's score is the number of uncovered routes through it in a sample of trees of cheapest routes. The sample is
//! drawn again when most of it is covered. Any order gives exact labels; a good one gives short labels.

use std::collections::BinaryHeap;

use super::allowance::Allowance;
use super::labelling::Labelling;
use crate::base::rng::Random;

/// A sample holds about this many tree nodes for each subgoal.
const NODES_PER_SUBGOAL: usize = 12;
/// A sample is drawn again when only one part in this many is left uncovered.
const LEFT_UNCOVERED: usize = 3;
/// Labels that outgrow their memory within the first few samples' share of it will not fit in the end.
const EARLY_SAMPLES: usize = 4;
const WORK_PER_NODE: u64 = 60;
const NONE: u32 = u32::MAX;

/// A subgoal's place in one sampled tree.
#[derive(Clone, Copy)]
struct Node {
    subgoal: u32,
    parent: u32,
    first_child: u32,
    next_sibling: u32,
    /// The same subgoal's place in an earlier tree.
    earlier: u32,
    /// The uncovered nodes in its subtree, itself included.
    size: u32,
}

struct Sample {
    nodes: Vec<Node>,
    latest: Vec<u32>,
    scores: Vec<u64>,
    uncovered: usize,
    pending: Vec<u32>,
}

/// Makes every subgoal a hub. `None` if that takes more than the allowance.
pub(super) fn label_all(labelling: &mut Labelling<'_>, allowance: &mut Allowance) -> Option<()> {
    let count = labelling.network.len();
    let (mut waiting, mut is_hub): (Vec<u32>, _) = ((0..count as u32).collect(), vec![false; count]);
    let mut rng = Random::new(0, 0);
    let mut samples = 0;
    while !waiting.is_empty() {
        rng.shuffle(&mut waiting);
        let mut sample = Sample::new(count);
        let mut roots = waiting.iter();
        while let Some(&root) = roots.next().filter(|_| sample.nodes.len() < NODES_PER_SUBGOAL * count) {
            labelling.search(root, allowance)?;
            sample.add_tree(&labelling.visited);
        }
        allowance.spend(WORK_PER_NODE * (sample.nodes.len() + count) as u64)?;
        samples += 1;
        let has_every_tree = waiting.last().is_some_and(|&last| sample.has_root(last));
        let enough = if has_every_tree { 0 } else { sample.nodes.len() / LEFT_UNCOVERED };

        let mut best: BinaryHeap<_> =
            waiting.iter().map(|&subgoal| (sample.scores[subgoal as usize], subgoal)).collect();
        while let Some((score, subgoal)) = best.pop().filter(|_| sample.uncovered > enough) {
            if score > sample.scores[subgoal as usize] {
                best.push((sample.scores[subgoal as usize], subgoal));
                continue;
            }
            labelling.add_hub(subgoal, allowance)?;
            is_hub[subgoal as usize] = true;
            allowance.spend(sample.cover(subgoal))?;
            if labelling.peak_bytes() > allowance.bytes / EARLY_SAMPLES * samples.min(EARLY_SAMPLES) {
                return None;
            }
        }
        waiting.retain(|&subgoal| !is_hub[subgoal as usize]);
    }
    Some(())
}

impl Sample {
    fn new(subgoals: usize) -> Self {
        Self {
            nodes: Vec::with_capacity((NODES_PER_SUBGOAL + 1) * subgoals),
            latest: vec![NONE; subgoals],
            scores: vec![0; subgoals],
            uncovered: 0,
            pending: Vec::new(),
        }
    }

    fn has_root(&self, subgoal: u32) -> bool {
        self.nodes.get(self.latest[subgoal as usize] as usize).is_some_and(|node| node.parent == NONE)
    }

    /// `tree` lists subgoals with the places of their parents, parents first.
    fn add_tree(&mut self, tree: &[(u32, u32)]) {
        let base = self.nodes.len();
        for (place, &(subgoal, parent)) in tree.iter().enumerate() {
            let earlier = std::mem::replace(&mut self.latest[subgoal as usize], (base + place) as u32);
            let parent = if place == 0 { NONE } else { base as u32 + parent };
            self.nodes.push(Node { subgoal, parent, first_child: NONE, next_sibling: NONE, earlier, size: 1 });
        }
        for index in (base..self.nodes.len()).rev() {
            let node = self.nodes[index];
            self.scores[node.subgoal as usize] += weight(&node, node.size);
            if let Some(parent) = self.nodes.get_mut(node.parent as usize) {
                parent.size += node.size;
                self.nodes[index].next_sibling = std::mem::replace(&mut parent.first_child, index as u32);
            }
        }
        self.uncovered += tree.len();
    }

    /// Takes the routes through a new hub out of every tree. Returns the work done.
    fn cover(&mut self, hub: u32) -> u64 {
        let mut place = self.latest[hub as usize];
        let mut work = 0;
        while let Some(&node) = self.nodes.get(place as usize) {
            self.uncovered -= node.size as usize;
            let mut above = if node.size > 0 { node.parent } else { NONE };
            while above != NONE {
                above = self.shrink(above, node.size).parent;
                work += 4;
            }
            self.pending.push(place);
            while let Some(below) = self.pending.pop() {
                let size = self.nodes[below as usize].size;
                let mut child = if size > 0 { self.shrink(below, size).first_child } else { NONE };
                while child != NONE {
                    self.pending.push(child);
                    child = self.nodes[child as usize].next_sibling;
                }
            }
            place = node.earlier;
        }
        work
    }

    fn shrink(&mut self, place: u32, by: u32) -> Node {
        let node = &mut self.nodes[place as usize];
        self.scores[node.subgoal as usize] -= weight(node, node.size) - weight(node, node.size - by);
        node.size -= by;
        *node
    }
}

/// Every route of a tree passes its root, which says little about the root, so there it counts as one.
fn weight(node: &Node, size: u32) -> u64 {
    u64::from(if node.parent == NONE { size.min(1) } else { size })
}
