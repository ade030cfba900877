//! One step for a whole crowd: priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, 2019).
//!
//! Invariant: a tile is claimed by at most one agent, and no agent claims the tile of one that has claimed its own.
//! An agent that claims an occupied tile makes the occupant choose next. If that one cannot leave, it keeps its tile
//! and the claimant tries its next choice.

use std::cmp::Reverse;

use super::Member;
use super::guides::Guides;
use super::seats::Seats;
use super::swap::Scene;
use crate::base::error::Result;
use crate::base::geometry::Direction;
use crate::base::rng::Random;
use crate::map::graph::Graph;
use crate::store::limits::grow;

/// Slot 0 is padding, so it can mean that an agent has not chosen.
const UNDECIDED: u32 = 0;

/// An agent that is choosing.
#[derive(Clone, Copy)]
struct Turn {
    agent: usize,
    /// Where it could go, best first, each a rank above a direction, [`STAY`] or [`LINK`].
    choices: [u64; 10],
    /// Where the best link from its tile leads.
    link: usize,
    count: usize,
    tried: usize,
    /// The agent that follows it, if it backs out of a corridor to let that one pass.
    towed: Option<usize>,
}

const STAY: u64 = 8;
const LINK: u64 = 9;
const OCCUPIED: u64 = 1 << 11;
const HINDERS: u64 = 1 << 12;

#[inline]
fn direction_of(choice: u64) -> Option<Direction> {
    (choice & 15 < STAY).then(|| Direction::from_index(choice as u8))
}

#[derive(Clone)]
pub(super) struct Planner {
    origins: Vec<u32>,
    destinations: Vec<u32>,
    standing: Seats,
    claims: Seats,
    order: Vec<u32>,
    /// The chain of agents that push each other. It replaces recursion, because a chain can hold the whole crowd.
    chain: Vec<Turn>,
    pub(super) rng: Random,
}

impl Planner {
    pub(super) fn new() -> Self {
        Self {
            origins: Vec::new(),
            destinations: Vec::new(),
            standing: Seats::default(),
            claims: Seats::default(),
            order: Vec::new(),
            chain: Vec::new(),
            rng: Random::new(0, 0),
        }
    }

    /// Each member's slot after the step.
    pub(super) fn plan(&mut self, graph: &impl Graph, members: &[Member], guides: &Guides) -> Result<&[u32]> {
        self.origins.drain(..).for_each(|slot| self.standing.put(slot as usize, None));
        self.destinations.drain(..).for_each(|slot| self.claims.put(slot as usize, None));
        grow(&mut self.standing.0, graph.layout().slots())?;
        grow(&mut self.claims.0, graph.layout().slots())?;
        self.destinations.resize(members.len(), UNDECIDED);
        for (agent, member) in members.iter().enumerate() {
            let slot = graph.layout().slot(member.at);
            self.origins.push(slot as u32);
            self.standing.put(slot, Some(agent));
            if member.is_held {
                self.claim(agent, slot);
            }
        }
        if self.order.len() != members.len() {
            self.order = (0..members.len() as u32).collect();
        }
        self.order.sort_unstable_by_key(|&agent| (Reverse(members[agent as usize].waited), agent));
        for rank in 0..members.len() {
            let agent = self.order[rank] as usize;
            if self.destinations[agent] == UNDECIDED {
                self.settle(agent, graph, members, guides);
            }
        }
        debug_assert!(self.is_safe(), "two agents claim one tile, or each other's");
        Ok(&self.destinations)
    }

    fn is_safe(&self) -> bool {
        self.origins.iter().zip(&self.destinations).enumerate().all(|(agent, (&from, &to))| {
            let swaps =
                self.standing.get(to as usize).is_some_and(|other| other != agent && self.destinations[other] == from);
            self.claims.get(to as usize) == Some(agent) && !swaps
        })
    }

    fn claim(&mut self, agent: usize, slot: usize) {
        self.destinations[agent] = slot as u32;
        self.claims.put(slot, Some(agent));
    }

    /// Decides for an agent, and for all that it pushes.
    fn settle(&mut self, first: usize, graph: &impl Graph, members: &[Member], guides: &Guides) {
        self.begin_turn(first, graph, members, guides);
        while let Some(turn) = self.chain.last_mut() {
            let agent = turn.agent;
            let origin = self.origins[turn.agent] as usize;
            let Some(&choice) = turn.choices[..turn.count].get(turn.tried) else {
                self.chain.pop();
                self.claim(agent, origin);
                continue;
            };
            turn.tried += 1;
            let direction = direction_of(choice);
            let elsewhere = if choice & 15 == LINK { turn.link } else { origin };
            let target = direction.map_or(elsewhere, |direction| graph.step(origin, direction));
            let crosses =
                |way: Direction| self.is_moving(graph.step(origin, way.turned(1)), graph.step(origin, way.turned(7)));
            if self.claims.get(target).is_some()
                || self.is_moving(target, origin)
                || direction.is_some_and(|direction| graph.is_diagonal(direction) && crosses(direction))
            {
                continue;
            }
            self.claim(agent, target);
            match self.standing.get(target).filter(|&occupant| self.destinations[occupant] == UNDECIDED) {
                Some(occupant) => self.begin_turn(occupant, graph, members, guides),
                None => self.finish_chain(),
            }
        }
    }

    /// Whether an agent is to step from either of two different slots to the other.
    fn is_moving(&self, first: usize, second: usize) -> bool {
        let goes = |from, to| self.standing.get(from).is_some_and(|agent| self.destinations[agent] as usize == to);
        first != second && (goes(first, second) || goes(second, first))
    }

    /// The last agent found room, so everyone in the chain moves.
    fn finish_chain(&mut self) {
        while let Some(turn) = self.chain.pop() {
            let origin = self.origins[turn.agent] as usize;
            let can_follow =
                |&towed: &usize| self.destinations[towed] == UNDECIDED && self.claims.get(origin).is_none();
            if let Some(towed) = turn.towed.filter(|_| turn.tried == 1).filter(can_follow) {
                self.claim(towed, origin);
            }
        }
    }

    fn begin_turn(&mut self, agent: usize, graph: &impl Graph, members: &[Member], guides: &Guides) {
        let member = &members[agent];
        let origin = self.origins[agent] as usize;
        let here = guides.distance(member, origin);
        // Giving ground to someone with the same goal gains nothing, and would keep a gathered crowd churning.
        let pusher = self.chain.last().map(|pusher| &members[pusher.agent]);
        let gives_ground = pusher.is_none_or(|pusher| pusher.goal != member.goal);
        // Moves that get closer, then staying, then the rest. Ties go to a tile out of the pusher's way, then to a free
        // tile, and then by lot.
        let rank = |next: usize, entry_cost: u64| {
            let there = guides.distance(member, next);
            if there >= here && !gives_ground {
                return None;
            }
            let cost = u64::from(there) + (entry_cost >> guides.shift);
            let hinders = pusher.is_some_and(|pusher| guides.distance(pusher, next) < guides.distance(pusher, origin));
            let occupied = if self.standing.get(next).is_some() { OCCUPIED } else { 0 };
            Some(u64::from(there >= here) << 63 | cost << 13 | (u64::from(hinders) * HINDERS) | occupied)
        };
        let mut turn = Turn { agent, choices: [1 << 62 | STAY; 10], link: origin, count: 1, tried: 0, towed: None };
        let mut lots = self.rng.bits();
        for direction in graph.exits(origin) {
            let next = graph.step(origin, direction);
            if let Some(rank) = rank(next, graph.entry_cost(next, direction)) {
                turn.choices[turn.count] = rank | lots & 0x7F0 | direction as u64;
                turn.count += 1;
                lots >>= 7;
            }
        }
        let links = graph.links_from(origin).filter(|_| graph.open().get(origin));
        let ranked = links.filter_map(|(next, cost)| Some((rank(next, cost.key_on(graph.scale()))?, next)));
        if let Some((rank, next)) = ranked.min() {
            turn.choices[turn.count] = rank | LINK;
            turn.count += 1;
            turn.link = next;
        }
        let choices = &mut turn.choices[..turn.count];
        choices.sort_unstable();
        // Now and then an agent just pushes on, which breaks up any round of agents making way for each other.
        if let Some(wanted) = direction_of(choices[0])
            && self.rng.below(16) > 0
        {
            let scene = Scene { graph, members, guides, standing: &self.standing };
            let is_undecided = |other: usize| self.destinations[other] == UNDECIDED;
            turn.towed = scene.must_let_pass(agent, wanted, is_undecided);
            if turn.towed.is_some() {
                // Worst first, but with ties broken as before.
                choices.sort_unstable_by_key(|choice| Reverse(choice ^ (HINDERS | OCCUPIED)));
            }
        }
        self.chain.push(turn);
    }
}
