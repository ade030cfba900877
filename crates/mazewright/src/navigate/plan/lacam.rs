//! The search for a first plan: LaCAM (Okumura, AAAI 2023), depth first through the placements of all the agents.
//!
//! A placement's first successor is a step of PIBT. Each time the search comes back to it, more agents have their moves
//! dictated, until every joint move has been tried. So it finds a plan if there is one, and ends if there is none.
//!
//! A search that runs long has usually gone astray, so it begins again with other lots, and by turns with guidance for
//! dead ends. The attempts grow longer without end, which keeps it complete as far as its memory goes.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use super::dead_ends::{DeadEnds, InOrder, Role};
use super::problem::{Path, Problem};
use crate::base::error::Result;
use crate::base::rng::Random;
use crate::navigate::pibt::Stepper;
use crate::navigate::pibt::agent_set::{AgentSet, FAR};

/// At this many bytes of placements, the search forgets them and begins again with other lots.
const MOST_BYTES: usize = 256 << 20;
/// The first attempt tries so many successors, and so many more for each step of the longest lone route.
const FIRST_TRIES: u64 = 500;
const TRIES_A_STEP: u64 = 8;
/// Filling dead ends one after another takes so many times as long.
const SLOWER_IN_ORDER: u64 = 4;
/// What a placement takes apart from its agents.
const OVERHEAD: usize = 160;

#[derive(Clone)]
struct Node {
    slots: Arc<[u32]>,
    /// For each agent, the steps since it was on its goal.
    waited: Box<[u16]>,
    parent: Option<u32>,
    /// The next successor dictates the moves of so many agents, and this numbers the combination.
    dictated: usize,
    combination: u64,
    /// Settles where the numbering of each agent's moves begins.
    lot: u32,
}

pub(super) enum Outcome {
    /// With the work that it took.
    Going(u64),
    Found(Vec<Path>),
    Impossible,
}

#[derive(Clone)]
pub(super) struct Search {
    nodes: Vec<Node>,
    known: HashMap<Arc<[u32]>, u32>,
    stack: Vec<u32>,
    stepper: Stepper,
    order: Vec<usize>,
    choices: Vec<usize>,
    dead_ends: DeadEnds,
    attempts: u32,
    tries_left: u64,
    is_in_order: bool,
}

impl Search {
    pub(super) fn new(rng: Random) -> Self {
        Self {
            nodes: Vec::new(),
            known: HashMap::new(),
            stack: Vec::new(),
            stepper: Stepper::new(rng),
            order: Vec::new(),
            choices: Vec::new(),
            dead_ends: DeadEnds::default(),
            attempts: 0,
            tries_left: 0,
            is_in_order: false,
        }
    }

    fn begin_attempt(&mut self, &Problem { graph, agents }: &Problem<'_>) -> Result<()> {
        let count = agents.goals.len();
        let tries =
            (FIRST_TRIES + TRIES_A_STEP * u64::from(agents.longest)).saturating_mul(1 << (self.attempts / 3).min(63));
        self.dead_ends = match self.attempts % 3 {
            0 => DeadEnds::default(),
            turn => DeadEnds::new(graph, agents, turn == 1)?,
        };
        self.is_in_order = self.dead_ends.hold_goals();
        self.tries_left = if self.is_in_order { tries.saturating_mul(SLOWER_IN_ORDER) } else { tries };
        self.attempts = self.attempts.saturating_add(1);
        self.nodes.clear();
        self.known.clear();
        self.stack.clear();
        self.order = (0..count).collect();
        self.add(agents.starts[..].into(), vec![0; count].into(), None);
        Ok(())
    }

    /// Tries one successor.
    pub(super) fn advance(&mut self, problem: &Problem<'_>) -> Result<Outcome> {
        let agents = problem.agents;
        let bytes = self.nodes.len() * (OVERHEAD + 6 * agents.goals.len()) + 4 * self.stack.len();
        if self.tries_left == 0 || bytes > MOST_BYTES {
            self.begin_attempt(problem)?;
        }
        self.tries_left -= 1;
        let Some(&current) = self.stack.last() else { return Ok(Outcome::Impossible) };
        let node = &self.nodes[current as usize];
        if *node.slots == *agents.goals {
            return Ok(Outcome::Found(self.paths(current)));
        }
        if node.dictated > agents.goals.len() {
            self.stack.pop();
        } else if self.step(problem, current)? {
            self.arrive(problem, current);
        }
        Ok(Outcome::Going((agents.goals.len() + self.dead_ends.size()) as u64))
    }

    /// Returns whether the next combination of dictated moves leads anywhere.
    fn step(&mut self, problem: &Problem<'_>, current: u32) -> Result<bool> {
        let (graph, node) = (problem.graph, &mut self.nodes[current as usize]);
        self.stepper.begin(graph.layout().slots(), node.slots.iter().copied())?;
        if self.is_in_order {
            self.dead_ends.assign_roles(&node.slots, &self.stepper.standing, &problem.agents.goals);
        }
        let role = |agent: usize| if self.is_in_order { self.dead_ends.roles[agent] } else { Role::Going };
        let priority =
            |agent| (role(agent), Reverse(node.waited[agent]), Reverse(problem.agents.lone_cost(agent)), agent);
        self.order.sort_unstable_by_key(|&agent| priority(agent));
        let (mut digits, mut combinations, mut is_legal) = (node.combination, 1_u64, true);
        for &agent in &self.order[..node.dictated] {
            let origin = node.slots[agent] as usize;
            self.choices.clear();
            self.choices.push(origin);
            self.choices.extend(
                graph.moves_from(origin).map(|(next, _)| next).filter(|&next| problem.distance(agent, next) != FAR),
            );
            let count = self.choices.len() as u64;
            let target = self.choices[((digits + u64::from(node.lot)) % count) as usize];
            digits /= count;
            combinations = combinations.saturating_mul(count);
            is_legal &= self.stepper.allows(graph, origin, target, graph.direction_between(origin, target));
            if is_legal {
                self.stepper.claim(agent, target);
            }
        }
        node.combination += 1;
        if node.combination >= combinations {
            node.combination = 0;
            node.dictated += 1;
        }
        if is_legal && self.is_in_order {
            for (agent, &slot) in node.slots.iter().enumerate().filter(|&(agent, _)| role(agent) == Role::Settled) {
                if !self.stepper.is_decided(agent) && self.stepper.claims.get(slot as usize).is_none() {
                    self.stepper.claim(agent, slot as usize);
                }
            }
            self.stepper.finish(&InOrder { problem, dead_ends: &self.dead_ends }, self.order.iter().copied());
        } else if is_legal {
            self.stepper.finish(problem, self.order.iter().copied());
        }
        Ok(is_legal && self.stepper.is_safe())
    }

    fn arrive(&mut self, problem: &Problem<'_>, parent: u32) {
        let slots = self.stepper.destinations();
        if let Some(&known) = self.known.get(slots) {
            // Going on from there finds a way out of a circle sooner than trying the next combination here.
            if known != parent && self.nodes[known as usize].dictated <= slots.len() {
                self.stack.push(known);
            }
            return;
        }
        let waited = self.nodes[parent as usize].waited.iter().zip(slots).zip(&problem.agents.goals);
        let waited = waited.map(|((waited, slot), goal)| if slot == goal { 0 } else { waited.saturating_add(1) });
        self.add(slots.into(), waited.collect(), Some(parent));
    }

    fn add(&mut self, slots: Arc<[u32]>, waited: Box<[u16]>, parent: Option<u32>) {
        let (number, lot) = (self.nodes.len() as u32, self.stepper.rng.bits() as u32);
        self.known.insert(Arc::clone(&slots), number);
        self.stack.push(number);
        self.nodes.push(Node { slots, waited, parent, dictated: 0, combination: 0, lot });
    }

    fn paths(&self, last: u32) -> Vec<Path> {
        let mut history: Vec<&Node> = Vec::new();
        let mut next = Some(last);
        while let Some(number) = next {
            history.push(&self.nodes[number as usize]);
            next = self.nodes[number as usize].parent;
        }
        let path = |agent: usize| {
            let at_rest = history.iter().take_while(|node| node.slots[agent] == history[0].slots[agent]).count();
            history[at_rest - 1..].iter().rev().map(|node| node.slots[agent]).collect()
        };
        (0..history[0].slots.len()).map(path).collect()
    }
}
