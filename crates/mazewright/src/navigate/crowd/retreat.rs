//! Stepping aside: a way to the nearest free place off another's path, with ways for all who stand on that way in turn.
//!
//! Invariant: nobody enters the way of a later retreat, and whoever was on it has been given a later one still. So the
//! latest can always move, and all come to an end, however dense the knot.

use std::cmp::Reverse;

use super::budget::Budget;
use super::member::{Member, slots_under};
use super::passage::{Errand, LENGTHS, Passage};
use super::scene::Stage;
use super::step_agents::StepAgents;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::navigate::pibt::Stepper;
use crate::navigate::pibt::agent_set::AgentSet;
use crate::store::bits::Bits;

/// A move onto another agent, which must then step aside in turn, is as bad as a walk of so many tiles.
pub(super) const PUSH: u64 = 4;
/// How many positions a search for a place aside tries, and how many agents may have to move for one.
const LONGEST_SEARCH: u32 = 2000;
const MOST_MOVED: usize = 200;
const ATTEMPTS: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Retreats {
    /// The tiles on which no retreat may end.
    swept: Bits,
    marked: Vec<u32>,
    /// The tiles on which the finished plans of one attempt end.
    promised: Bits,
    /// How many of those belong to retreats that are under way. `None` until this step has needed them.
    under_way: Option<usize>,
    latest: u32,
}

struct Plan {
    agent: usize,
    /// From its end.
    way: Vec<Point>,
    /// The tiles that it will cover there.
    end: Vec<usize>,
    /// Those on it who have yet to be planned for, the nearest last.
    in_the_way: Vec<usize>,
}

impl Retreats {
    pub(super) fn begin_step(&mut self) {
        self.unmark_from(0);
        self.under_way = None;
    }

    fn mark(&mut self, tiles: impl Iterator<Item = usize>) {
        for tile in tiles {
            if !self.swept.get(tile) {
                self.swept.set(tile);
                self.marked.push(tile as u32);
            }
        }
    }

    fn unmark_from(&mut self, count: usize) {
        self.marked.drain(count..).for_each(|tile| self.swept.put(tile as usize, false));
    }

    fn mark_way(&mut self, stage: Stage<'_>, size: u32, way: &[Point]) {
        let grid = stage.maps.grid;
        self.mark(way.iter().flat_map(|&at| slots_under(grid, grid.layout().slot(at), size)));
    }

    /// Has an agent step off some tiles for the `winner`, and then wait for so many steps. Returns whether it can.
    pub(super) fn plan(
        &mut self,
        (stage, members): (Stage<'_>, &mut [Member]),
        [agent, winner]: [usize; 2],
        (path, wait): (&[usize], u32),
        (passage, budget): (&mut Passage, &mut Budget),
    ) -> Result<bool> {
        if self.under_way.is_none() {
            self.swept.grow(stage.maps.grid.layout().slots())?;
            self.promised.grow(stage.maps.grid.layout().slots())?;
            self.latest = 0;
            for member in members.iter().filter(|member| member.is_retreating()) {
                self.mark_way(stage, member.size, &member.way);
                self.latest = self.latest.max(member.retreat);
            }
        }
        let under_way = *self.under_way.get_or_insert(self.marked.len());
        self.mark(path.iter().copied());
        // The ways of an attempt that fails stay marked, so the next keeps out of a niche that was too small.
        let mut plans = None;
        for attempt in 0..ATTEMPTS {
            if plans.is_none() && (attempt == 0 || budget.has_overdraft()) {
                plans = self.attempt((stage, members), [agent, winner], (passage, budget))?;
            }
        }
        self.unmark_from(under_way);
        let is_possible = plans.is_some();
        for Plan { agent, way, .. } in plans.into_iter().flatten().rev() {
            self.mark_way(stage, members[agent].size, &way);
            self.latest = self.latest.saturating_add(1);
            members[agent].step_aside(way, self.latest, wait);
            members[agent].owed_to = Some(members[winner].id);
        }
        self.under_way = Some(self.marked.len());
        Ok(is_possible)
    }

    /// The plans of all who must move, each before those who wait for it.
    fn attempt(
        &mut self,
        (stage, members): (Stage<'_>, &[Member]),
        [agent, winner]: [usize; 2],
        (passage, budget): (&mut Passage, &mut Budget),
    ) -> Result<Option<Vec<Plan>>> {
        // Each on the chain waits for those on its way.
        let (mut chain, mut done) = (Vec::<Plan>::new(), Vec::<Plan>::new());
        let (mut next, mut promised) = (Some(agent), std::mem::take(&mut self.promised));
        while let Some(agent) = next.filter(|_| chain.len() + done.len() < MOST_MOVED) {
            let (scene, swept) = (&stage.around(members, agent), &self.swept);
            let is_fixed = |other: usize| {
                other == winner
                    || !members[other].may_be_moved_by(&members[winner])
                    || chain.iter().any(|plan| plan.agent == other)
            };
            let push = PUSH * LENGTHS[0] * scene.typical_cost();
            let extra = |slot| {
                if scene.tiles(slot).any(|tile| promised.get(tile)) {
                    return None;
                }
                scene.others_on(slot).try_fold(0, |_, other| (!is_fixed(other)).then_some(push))
            };
            let will_do =
                |slot, _| !scene.tiles(slot).any(|tile| swept.get(tile)) && scene.others_on(slot).next().is_none();
            let errand = Errand { extra: &extra, estimate: &|_| 0, will_do: &will_do, most_tried: LONGEST_SEARCH };
            let Some(mut way) = passage.search(scene.agents.graph(agent), scene.slot, &errand, budget)? else { break };
            // It need only take the place of the first who is off the path. That one moves up in turn.
            let is_off_path = |&at: &Point| !scene.tiles(stage.maps.grid.layout().slot(at)).any(|tile| swept.get(tile));
            way.drain(..way[..way.len() - 1].iter().rposition(is_off_path).unwrap_or(0));
            let slots = way.iter().map(|&at| stage.maps.grid.layout().slot(at));
            let in_the_way = slots.clone().flat_map(|slot| scene.others_on(slot)).collect();
            let end = slots.take(1).flat_map(|slot| scene.tiles(slot)).collect();
            self.mark_way(stage, scene.member.size, &way);
            chain.push(Plan { agent, way, end, in_the_way });
            next = None;
            while next.is_none()
                && let Some(last) = chain.last_mut()
            {
                match last.in_the_way.pop() {
                    Some(other) => next = Some(other).filter(|&other| done.iter().all(|plan| plan.agent != other)),
                    None => {
                        last.end.iter().for_each(|&tile| promised.set(tile));
                        done.extend(chain.pop());
                    }
                }
            }
        }
        done.iter().flat_map(|plan| &plan.end).for_each(|&tile| promised.put(tile, false));
        self.promised = promised;
        Ok(next.is_none().then_some(done))
    }
}

/// Moves those who are stepping aside, the latest first, and keeps everyone else off their ways.
pub(super) fn decide(stepper: &mut Stepper, agents: &StepAgents<'_>) {
    let (members, grid) = (agents.members, agents.maps.grid);
    let mut retreating: Vec<usize> = (0..members.len()).filter(|&agent| members[agent].is_retreating()).collect();
    retreating.sort_unstable_by_key(|&agent| (Reverse(members[agent].retreat), agent));
    for agent in retreating {
        let (member, origin, graph) = (&members[agent], stepper.origin(agent), agents.graph(agent));
        let tiles = |slot| slots_under(grid, slot, member.size);
        if !stepper.is_decided(agent) {
            let is_free =
                |tile| stepper.standing.get(tile).or(stepper.claims.get(tile)).is_none_or(|other| other == agent);
            let can_take = |&next: &usize| {
                graph.moves_from(origin).any(|(other, _)| other == next)
                    && tiles(next).all(is_free)
                    && (member.size > 1 || stepper.allows(graph, origin, next, graph.direction_between(origin, next)))
            };
            let next = member.way.iter().rev().nth(1).map(|&at| grid.layout().slot(at)).filter(can_take);
            next.into_iter().chain([origin]).flat_map(tiles).for_each(|tile| stepper.reserve(agent, tile));
            stepper.claim(agent, next.unwrap_or(origin));
        }
        for tile in member.way.iter().flat_map(|&at| tiles(grid.layout().slot(at))) {
            if stepper.standing.get(tile).or(stepper.claims.get(tile)).is_none() {
                stepper.reserve(agent, tile);
            }
        }
    }
}
