//! The agents as they stand when a step begins, for those who decide what to do about each other.

use std::cmp::Reverse;

use super::lanes::Lanes;
use super::maps::Maps;
use super::member::{Guidance, Member, slots_under};
use super::step_agents::StepAgents;
use super::table::Table;
use crate::navigate::pibt::Stepper;

/// All but the agents themselves, which change as they decide.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub(super) maps: &'a Maps<'a>,
    pub(super) tables: &'a [Table],
    pub(super) lanes: &'a Lanes,
    pub(super) stepper: &'a Stepper,
}

impl<'a> Stage<'a> {
    #[inline]
    pub(super) fn around(self, members: &'a [Member], agent: usize) -> Scene<'a> {
        let agents = StepAgents { maps: self.maps, members, tables: self.tables, lanes: self.lanes };
        Scene { agents, stepper: self.stepper, agent, member: &members[agent], slot: self.stepper.origin(agent) }
    }
}

/// One agent among the others.
pub(super) struct Scene<'a> {
    pub(super) agents: StepAgents<'a>,
    stepper: &'a Stepper,
    pub(super) agent: usize,
    pub(super) member: &'a Member,
    pub(super) slot: usize,
}

impl Scene<'_> {
    /// The tiles that it would cover in a position.
    #[inline]
    pub(super) fn tiles(&self, slot: usize) -> impl Iterator<Item = usize> + use<> {
        slots_under(self.agents.maps.grid, slot, self.member.size)
    }

    /// Those who are on them. One may come several times.
    #[inline]
    pub(super) fn others_on(&self, slot: usize) -> impl Iterator<Item = usize> {
        self.tiles(slot).filter_map(|tile| self.stepper.standing.get(tile)).filter(|&other| other != self.agent)
    }

    #[inline]
    pub(super) fn members_on(&self, slot: usize) -> impl Iterator<Item = &Member> {
        self.others_on(slot).map(|other| &self.agents.members[other])
    }

    #[inline]
    pub(super) fn ahead(&self) -> Option<usize> {
        self.agents.best_move(self.agent, self.slot)
    }

    /// The positions that it means to pass through: its way, or down its window and then along its lane.
    pub(super) fn path(&self) -> impl Iterator<Item = usize> {
        let (member, layout) = (self.member, self.agents.maps.grid.layout());
        let way = member.way.iter().rev().skip(1).map(move |&at| layout.slot(at));
        let first = member.way.is_empty().then(|| self.ahead()).flatten();
        let downhill = std::iter::successors(first, |&slot| self.agents.best_move(self.agent, slot));
        let lane = (member.guidance == Guidance::Lane && !member.is_yielding()).then(|| {
            let lane = &self.agents.lanes.all[member.berth.lane as usize];
            &lane.tiles[lane.legs[member.berth.leg as usize].last + 1..]
        });
        way.chain(downhill).chain(lane.into_iter().flatten().map(move |&at| layout.slot(at)))
    }

    /// About what the ground near it costs.
    pub(super) fn typical_cost(&self) -> u64 {
        let view = self.agents.maps.views[self.member.kind as usize];
        let (cheapest, dearest) = (u64::from(view.cheapest()), u64::from(view.dearest()));
        (cheapest + dearest).min(8 * cheapest) * 5 / 8
    }

    /// The columns and the rows to where one that is on a lane is heading.
    fn heading(&self, member: &Member) -> Option<[i64; 2]> {
        let lane =
            self.agents.lanes.all.get(member.berth.lane as usize).filter(|_| member.guidance == Guidance::Lane)?;
        let to = lane.tiles[lane.legs[member.berth.leg as usize].last];
        Some([i64::from(to.x) - i64::from(member.at.x), i64::from(to.y) - i64::from(member.at.y)])
    }

    pub(super) fn is_oncoming(&self, other: &Member) -> bool {
        let headings = self.heading(self.member).zip(self.heading(other));
        headings.is_some_and(|(own, theirs)| own[0] * theirs[0] + own[1] * theirs[1] < 0)
    }

    /// The oldest order has right of way.
    pub(super) fn rank(&self, agent: usize) -> (u32, Reverse<usize>) {
        (self.agents.members[agent].clocks.waited, Reverse(agent))
    }
}
