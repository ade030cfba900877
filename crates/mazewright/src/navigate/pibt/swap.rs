//! Letting two agents change places in a corridor, where pushing alone would go back and forth for ever.
//!
//! The idea is from Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent Pathfinding" (IJCAI 2023):
//! if pushing would not help and there is a junction behind, back up to it and tow the other agent along.

use super::agent_set::{AgentSet, OFF_ROUTE};
use super::occupancy::Occupancy;
use crate::base::geometry::Direction;
use crate::map::graph::Graph;

pub(super) struct Scene<'a, C: AgentSet> {
    pub(super) agents: &'a C,
    /// That of the agent that is choosing.
    pub(super) graph: &'a Graph<'a>,
    pub(super) origins: &'a [u32],
    pub(super) standing: &'a Occupancy,
}

enum Onward {
    DeadEnd,
    Corridor(usize),
    Junction,
}

impl<C: AgentSet> Scene<'_, C> {
    /// The neighbour for which `agent` should back away from the step that it wants, if there is one.
    #[inline]
    pub(super) fn must_let_pass(
        &self,
        agent: usize,
        wanted: Direction,
        is_undecided: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let here = self.origins[agent] as usize;
        let ahead = self.graph.step(here, wanted);
        let rival_on = |slot| self.standing.get(slot).filter(|&other| !self.agents.are_together(other, agent));
        let in_front =
            rival_on(ahead).filter(|&other| is_undecided(other) && self.pushing_fails(agent, other, here, ahead));
        // Someone behind may need to get deeper into the corridor than this agent does.
        let behind = || {
            let mut others =
                self.graph.exits(here).without(wanted).filter_map(|side| rival_on(self.graph.step(here, side)));
            others.find(|&other| self.pushing_fails(other, agent, here, ahead))
        };
        let can_follow = |&other: &usize| {
            let way = self.agents.graph(other).direction_between(self.origins[other] as usize, here);
            way.is_some_and(|direction| !self.graph.is_diagonal(direction))
        };
        in_front.or_else(behind).filter(can_follow).filter(|_| self.has_junction_behind(ahead, here))
    }

    /// Whether the pusher, driving the other down a corridor, would end with that one still wanting to get past it.
    fn pushing_fails(&self, pusher: usize, pushed: usize, mut back: usize, mut front: usize) -> bool {
        let distance = |agent, slot| self.agents.distance_afar(agent, slot);
        let wants_back = |back, front| {
            let from_front = distance(pushed, front);
            from_front == OFF_ROUTE || distance(pushed, back) < from_front
        };
        while distance(pusher, front) < distance(pusher, back) {
            match self.onward(back, front) {
                Onward::Junction => return false,
                Onward::DeadEnd => return wants_back(back, front),
                Onward::Corridor(next) => back = std::mem::replace(&mut front, next),
            }
        }
        distance(pusher, back) == 0 && wants_back(back, front)
    }

    fn has_junction_behind(&self, ahead: usize, here: usize) -> bool {
        let (mut from, mut to) = (ahead, here);
        // One-way steps could lead round in a ring that never passes `ahead`.
        for _ in 0..self.graph.layout().slots() {
            match self.onward(from, to) {
                Onward::Junction => return true,
                Onward::Corridor(next) if next != ahead => (from, to) = (to, next),
                _ => break,
            }
        }
        false
    }

    /// What lies beyond `slot`. A niche in which an agent has settled offers no room.
    fn onward(&self, from: usize, slot: usize) -> Onward {
        let is_full = |niche: usize| {
            let has_settled = |agent: usize| niche == self.agents.goal(agent);
            self.standing.get(niche).is_some_and(has_settled) && self.graph.moves_from(niche).count() == 1
        };
        let beyond = self.graph.moves_from(slot).map(|(next, _)| next);
        let mut ways = beyond.filter(|&next| next != from && !is_full(next));
        match (ways.next(), ways.next()) {
            (None, _) => Onward::DeadEnd,
            (Some(next), None) => Onward::Corridor(next),
            _ => Onward::Junction,
        }
    }
}
