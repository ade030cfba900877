//! A Hamiltonian path through the marks of a drawing, by patching a cycle cover (Karp, 1979).
//!
//! Every node is given a successor of its own, which is a bipartite matching. An end may take the start, and a node
//! that need not be passed may take itself. That makes a route and some loops beside it. Successors are then exchanged
//! at random, seldom for more loops, until no mark is left in one. The problem is NP-hard, so the work is limited.

use std::collections::VecDeque;

use super::network::{Network, START};
use crate::base::rng::Random;

/// It begins again after so many exchanges for each node.
const EXCHANGES_A_NODE: usize = 50;
/// It gives up after so many attempts, or when it has looked at so many nodes in all.
const ATTEMPTS: usize = 16;
const MOST_WORK: usize = 50_000_000;
const NONE: usize = usize::MAX;

/// A walk from the start to an end that passes every mark once, if it finds one.
pub(super) fn walk(network: &Network) -> Option<Vec<usize>> {
    let nodes = network.points.len();
    let mut cover = Cover::new(network);
    let mut rng = Random::new(0, 0);
    for _ in 0..ATTEMPTS {
        cover.fill()?;
        let mut loops = cover.loops();
        for _ in 0..EXCHANGES_A_NODE * nodes {
            if loops.is_empty() {
                return Some(cover.cycle(START).collect());
            }
            cover.spend(nodes)?;
            cover.patch(&mut loops, &mut rng);
        }
        cover.choices.iter_mut().for_each(|choices| rng.shuffle(choices));
    }
    None
}

struct Cover<'a> {
    network: &'a Network,
    /// The successors that each node can have.
    choices: Vec<Vec<usize>>,
    successor: Vec<usize>,
    predecessor: Vec<usize>,
    /// For each node, the last search that wanted it as a successor, and for which node.
    wanted_by: Vec<(usize, usize)>,
    searches: usize,
    work: usize,
}

impl<'a> Cover<'a> {
    fn new(network: &'a Network) -> Self {
        let nodes = network.points.len();
        let choices = |node: usize| {
            let itself = (node != START && !network.is_mark(node)).then_some(node);
            let onward = network.moves[node].iter().map(|step| step.to);
            network.is_end[node].then_some(START).into_iter().chain(itself).chain(onward).collect()
        };
        Self {
            network,
            choices: (0..nodes).map(choices).collect(),
            successor: vec![NONE; nodes],
            predecessor: vec![NONE; nodes],
            wanted_by: vec![(0, NONE); nodes],
            searches: 0,
            work: 0,
        }
    }

    /// `None` when the work has run out.
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work;
        (self.work < MOST_WORK).then_some(())
    }

    /// Matches every node anew. `None` if there is no cover, and so no walk.
    fn fill(&mut self) -> Option<()> {
        self.successor.fill(NONE);
        self.predecessor.fill(NONE);
        (0..self.successor.len()).try_for_each(|node| self.augment(node, NONE))
    }

    /// Tries one change, and keeps it unless it makes more loops. Now and then it keeps it even so, to get out of a rut.
    fn patch(&mut self, loops: &mut Vec<Vec<usize>>, rng: &mut Random) {
        let nodes = self.successor.len() as u32;
        let strays = &loops[rng.below(loops.len() as u32) as usize];
        // An exchange on the route itself can make room for a loop.
        let node =
            if rng.below(4) > 0 { strays[rng.below(strays.len() as u32) as usize] } else { rng.below(nodes) as usize };
        let before = (self.successor.clone(), self.predecessor.clone());
        let mut changed = self.exchange(node, rng);
        // Turning a stretch round takes two exchanges, and the first alone breaks it into loops.
        if changed.is_some() && rng.coin() {
            changed = self.exchange(self.successor[node], rng);
        }
        match changed.map(|()| self.loops()) {
            Some(after) if after.len() <= loops.len() || rng.below(nodes) == 0 => *loops = after,
            _ => (self.successor, self.predecessor) = before,
        }
    }

    /// Finds a successor for a node that has none, by a shortest augmenting path that leaves `kept` its predecessor.
    fn augment(&mut self, first: usize, kept: usize) -> Option<()> {
        self.searches += 1;
        let mut queue = VecDeque::from([first]);
        let mut free = 'search: loop {
            let node = queue.pop_front()?;
            self.spend(1)?;
            for &next in &self.choices[node] {
                if next == kept || self.wanted_by[next].0 == self.searches {
                    continue;
                }
                self.wanted_by[next] = (self.searches, node);
                match self.predecessor[next] {
                    NONE => break 'search next,
                    holder => queue.push_back(holder),
                }
            }
        };
        while free != NONE {
            let node = self.wanted_by[free].1;
            self.predecessor[free] = node;
            free = std::mem::replace(&mut self.successor[node], free);
        }
        Some(())
    }

    /// Gives a node another successor. If that fails, the cover is left broken.
    fn exchange(&mut self, node: usize, rng: &mut Random) -> Option<()> {
        // The order settles which of several shortest augmenting paths later exchanges take.
        rng.shuffle(&mut self.choices[node]);
        let next = *self.choices[node].iter().find(|&&next| next != self.successor[node])?;
        let displaced = std::mem::replace(&mut self.predecessor[next], node);
        let freed = std::mem::replace(&mut self.successor[node], next);
        self.predecessor[freed] = NONE;
        self.successor[displaced] = NONE;
        self.augment(displaced, next)
    }

    fn cycle(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&node| Some(self.successor[node]).filter(|&next| next != first))
    }

    /// The cycles that hold a mark and not the start.
    fn loops(&self) -> Vec<Vec<usize>> {
        let mut is_seen = vec![false; self.successor.len()];
        self.cycle(START).for_each(|node| is_seen[node] = true);
        let mut loops = Vec::new();
        for first in (0..is_seen.len()).filter(|&node| self.network.is_mark(node)) {
            if !is_seen[first] {
                loops.push(self.cycle(first).inspect(|&node| is_seen[node] = true).collect());
            }
        }
        loops
    }
}
