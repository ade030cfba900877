//! One step for a whole crowd: priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, 2019).
//!
//! Invariant: a tile is claimed by at most one agent, and no agent claims the tile of one that has claimed its own.
//! An agent that claims an occupied tile makes the occupant choose next. If that one cannot leave, it keeps its tile
//! and the claimant tries its next choice.

pub(crate) mod agent_set;
pub(crate) mod occupancy;
mod swap;

use self::agent_set::{AgentSet, Gain};
use self::occupancy::Occupancy;
use self::swap::Scene;
use crate::base::cost::Cost;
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

/// Ties are broken as they are when the best comes first.
fn put_worst_first(choices: &mut [u64]) {
    choices.sort_unstable_by_key(|choice| choice ^ !(HINDERS | OCCUPIED));
}

#[derive(Clone)]
pub(crate) struct Stepper {
    origins: Vec<u32>,
    destinations: Vec<u32>,
    pub(crate) standing: Occupancy,
    pub(crate) claims: Occupancy,
    /// The slots that are marked besides the origins and the destinations.
    others: Vec<u32>,
    /// The chain of agents that push each other. It replaces recursion, because a chain can hold the whole crowd.
    chain: Vec<Turn>,
    pub(crate) rng: Random,
}

impl Stepper {
    pub(crate) fn new(rng: Random) -> Self {
        Self {
            origins: Vec::new(),
            destinations: Vec::new(),
            standing: Occupancy::default(),
            claims: Occupancy::default(),
            others: Vec::new(),
            chain: Vec::new(),
            rng,
        }
    }

    /// Begins a step with the agents on these slots.
    pub(crate) fn begin(&mut self, slots: usize, origins: impl Iterator<Item = u32>) -> Result<()> {
        self.origins.drain(..).for_each(|slot| self.standing.put(slot as usize, None));
        self.destinations.drain(..).for_each(|slot| self.claims.put(slot as usize, None));
        for slot in self.others.drain(..) {
            self.standing.put(slot as usize, None);
            self.claims.put(slot as usize, None);
        }
        grow(&mut self.standing.0, slots)?;
        grow(&mut self.claims.0, slots)?;
        self.origins.extend(origins);
        self.destinations.resize(self.origins.len(), UNDECIDED);
        for (agent, &slot) in self.origins.iter().enumerate() {
            self.standing.put(slot as usize, Some(agent));
        }
        Ok(())
    }

    /// Takes note of another tile under a large agent.
    pub(crate) fn stand(&mut self, agent: usize, slot: usize) {
        self.standing.put(slot, Some(agent));
        self.others.push(slot as u32);
    }

    /// Keeps everyone else from entering a tile. Whoever is on it leaves if it can.
    pub(crate) fn reserve(&mut self, agent: usize, slot: usize) {
        self.claims.put(slot, Some(agent));
        self.others.push(slot as u32);
    }

    /// Decides where an agent goes.
    #[inline]
    pub(crate) fn claim(&mut self, agent: usize, slot: usize) {
        self.destinations[agent] = slot as u32;
        self.claims.put(slot, Some(agent));
    }

    /// Whether a move clashes with none that has been decided.
    #[inline]
    pub(crate) fn allows(&self, graph: &Graph<'_>, origin: usize, target: usize, way: Option<Direction>) -> bool {
        let crosses = |way: Direction| {
            graph.is_diagonal(way) && {
                let (left, right) = (graph.step(origin, way.turned(7)), graph.step(origin, way.turned(1)));
                // One that is part of the way through a slow step stands on both its tiles.
                let on_left = self.standing.get(left);
                self.is_moving(left, right) || left != right && on_left.is_some() && on_left == self.standing.get(right)
            }
        };
        self.claims.get(target).is_none() && !self.is_moving(target, origin) && !way.is_some_and(crosses)
    }

    /// Decides for all the rest, in this order.
    pub(crate) fn finish(&mut self, agents: &impl AgentSet, order: impl Iterator<Item = usize>) {
        for agent in order {
            if !self.is_decided(agent) {
                self.settle(agent, agents);
            }
        }
    }

    /// The same for agents that have nowhere to go.
    pub(crate) fn stay_unless_displaced(&mut self, agents: &impl AgentSet, order: impl Iterator<Item = usize> + Clone) {
        for agent in order.clone() {
            if !self.is_decided(agent) && self.claims.get(self.origin(agent)).is_some() {
                self.settle(agent, agents);
            }
        }
        for agent in order {
            if !self.is_decided(agent) {
                self.claim(agent, self.origin(agent));
            }
        }
    }

    #[inline]
    pub(crate) fn is_decided(&self, agent: usize) -> bool {
        self.destinations[agent] != UNDECIDED
    }

    #[inline]
    pub(crate) fn origin(&self, agent: usize) -> usize {
        self.origins[agent] as usize
    }

    pub(crate) fn destinations(&self) -> &[u32] {
        &self.destinations
    }

    /// False if a move that was decided beforehand has left some agent with nowhere to be.
    pub(crate) fn is_safe(&self) -> bool {
        self.origins.iter().zip(&self.destinations).enumerate().all(|(agent, (&from, &to))| {
            let swaps =
                self.standing.get(to as usize).is_some_and(|other| other != agent && self.destinations[other] == from);
            self.claims.get(to as usize) == Some(agent) && !swaps
        })
    }

    /// Decides for an agent, and for all that it pushes.
    fn settle(&mut self, first: usize, agents: &impl AgentSet) {
        self.begin_turn(first, agents);
        while let Some(turn) = self.chain.last_mut() {
            let agent = turn.agent;
            let origin = self.origins[turn.agent] as usize;
            let Some(&choice) = turn.choices[..turn.count].get(turn.tried) else {
                self.chain.pop();
                self.claim(agent, origin);
                continue;
            };
            turn.tried += 1;
            let (graph, direction) = (agents.graph(agent), direction_of(choice));
            let elsewhere = if choice & 15 == LINK { turn.link } else { origin };
            let target = direction.map_or(elsewhere, |direction| graph.step(origin, direction));
            if !self.allows(graph, origin, target, direction) {
                continue;
            }
            self.claim(agent, target);
            match self.standing.get(target).filter(|&occupant| self.destinations[occupant] == UNDECIDED) {
                Some(occupant) => self.begin_turn(occupant, agents),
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

    fn begin_turn<C: AgentSet>(&mut self, agent: usize, agents: &C) {
        let (graph, origin) = (agents.graph(agent), self.origins[agent] as usize);
        let here = agents.distance(agent, origin);
        // Giving ground to someone with the same goal gains nothing, and would keep a gathered crowd churning.
        let pusher = self.chain.last().map(|pusher| (pusher.agent, agents.distance(pusher.agent, origin)));
        let gives_ground = pusher.is_none_or(|(pusher, _)| !agents.are_together(pusher, agent));
        // Moves that get closer, then staying, then the rest. Ties go to a tile out of the pusher's way, then to a free
        // tile, and then by lot.
        let rank = |next: usize, cost: Cost, is_diagonal: bool| {
            let there = agents.distance(agent, next);
            if there >= here && !gives_ground {
                return None;
            }
            let occupant = self.standing.get(next);
            let reluctance = match there < here {
                true => agents.reluctance(agent, Gain { nearer: here - there, cost, is_diagonal, occupant }),
                false => None,
            };
            let is_welcome = reluctance.is_some() || there < here && pusher.is_some() && gives_ground;
            if !is_welcome && !gives_ground {
                return None;
            }
            let cost = u64::from(there) + agents.toll(agent, cost) + reluctance.unwrap_or(0);
            let hinders = pusher.is_some_and(|(pusher, from_here)| agents.distance(pusher, next) < from_here);
            let occupied = if occupant.is_some() { OCCUPIED } else { 0 };
            Some(u64::from(!is_welcome) << 63 | cost << 13 | (u64::from(hinders) * HINDERS) | occupied)
        };
        let mut turn = Turn { agent, choices: [1 << 62 | STAY; 10], link: origin, count: 1, tried: 0, towed: None };
        let mut lots = self.rng.bits();
        for direction in graph.exits(origin) {
            let next = graph.step(origin, direction);
            if let Some(rank) = rank(next, graph.step_cost(origin, direction, next), graph.is_diagonal(direction)) {
                turn.choices[turn.count] = rank | lots & 0x7F0 | direction as u64;
                turn.count += 1;
                lots >>= 7;
            }
        }
        let links = graph.links_from(origin).filter(|_| graph.open().get(origin));
        let ranked = links.filter_map(|(next, cost)| Some((rank(next, cost, false)?, next)));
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
            && C::HAS_RIVALS
        {
            let scene = Scene { agents, graph, origins: &self.origins, standing: &self.standing };
            let is_undecided = |other: usize| self.destinations[other] == UNDECIDED;
            turn.towed = scene.must_let_pass(agent, wanted, is_undecided);
            if turn.towed.is_some() {
                put_worst_first(choices);
            }
        }
        self.chain.push(turn);
    }
}
