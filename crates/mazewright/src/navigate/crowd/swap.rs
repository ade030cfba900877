//! Letting two agents change places in a corridor, where pushing alone would go back and forth for ever.
//!
//! The idea is from Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent Pathfinding" (IJCAI 2023):
//! if pushing would not help and there is a junction behind, back up to it and tow the other agent along.

use super::Member;
use super::guides::Guides;
use super::seats::Seats;
use crate::base::geometry::Direction;
use crate::map::graph::Graph;
use crate::map::grid::Steps;

pub(super) struct Scene<'a> {
    pub(super) steps: &'a Steps<'a>,
    pub(super) members: &'a [Member],
    pub(super) guides: &'a Guides,
    pub(super) standing: &'a Seats,
}

enum Onward {
    DeadEnd,
    Corridor(usize),
    Junction,
}

impl Scene<'_> {
    /// The neighbour for which `agent` should back away from the step that it wants, if there is one.
    #[inline]
    pub(super) fn must_let_pass(
        &self,
        agent: usize,
        wanted: Direction,
        is_undecided: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let member = &self.members[agent];
        let here = self.steps.layout().slot(member.at);
        let ahead = self.steps.step(here, wanted);
        let rival_on = |slot| self.standing.get(slot).filter(|&other| self.members[other].goal != member.goal);
        let in_front = rival_on(ahead)
            .filter(|&other| is_undecided(other) && self.pushing_fails(member, &self.members[other], here, ahead));
        // Someone behind may need to get deeper into the corridor than this agent does.
        let behind = || {
            let mut others =
                self.steps.exits(here).without(wanted).filter_map(|side| rival_on(self.steps.step(here, side)));
            others.find(|&other| self.pushing_fails(&self.members[other], member, here, ahead))
        };
        let can_follow = |&other: &usize| {
            let from = self.steps.layout().slot(self.members[other].at);
            self.steps.direction_between(from, here).is_some_and(|direction| !direction.is_diagonal())
        };
        in_front.or_else(behind).filter(can_follow).filter(|_| self.has_junction_behind(ahead, here))
    }

    /// Whether the pusher, driving the other down a corridor, would end with that one still wanting to get past it.
    fn pushing_fails(&self, pusher: &Member, pushed: &Member, mut back: usize, mut front: usize) -> bool {
        let gains = |member, from, to| self.guides.distance(member, to) < self.guides.distance(member, from);
        while gains(pusher, back, front) {
            match self.onward(back, front) {
                Onward::Junction => return false,
                Onward::DeadEnd => return gains(pushed, front, back),
                Onward::Corridor(next) => (back, front) = (front, next),
            }
        }
        self.guides.distance(pusher, back) == 0 && gains(pushed, front, back)
    }

    fn has_junction_behind(&self, ahead: usize, here: usize) -> bool {
        let (mut from, mut to) = (ahead, here);
        // One-way steps beside water could lead round in a ring that never passes `ahead`.
        for _ in 0..self.steps.layout().slots() {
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
            let has_settled = |agent: usize| self.members[agent].at == self.members[agent].goal;
            self.standing.get(niche).is_some_and(has_settled) && self.steps.exits(niche).count() == 1
        };
        let beyond = self.steps.exits(slot).map(|side| self.steps.step(slot, side));
        let mut ways = beyond.filter(|&next| next != from && !is_full(next));
        match (ways.next(), ways.next()) {
            (None, _) => Onward::DeadEnd,
            (Some(next), None) => Onward::Corridor(next),
            _ => Onward::Junction,
        }
    }
}
