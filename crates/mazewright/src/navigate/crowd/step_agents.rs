//! A crowd as one step sees it.

use super::lanes::Lanes;
use super::maps::Maps;
use super::member::{Guidance, LEEWAY_UNIT, Member};
use super::table::Table;
use crate::base::cost::{Cost, Scale};
use crate::map::graph::Graph;
use crate::navigate::pibt::agent_set::{AgentSet, FAR, Gain, OFF_ROUTE};

/// How many tiles of its way an agent looks at, for its next move and for how a corridor ends.
pub(super) const NEAR: usize = 12;
const AFAR: usize = 512;
/// An agent that goes as the crow flies keeps off ground that costs more than so many times its own.
const TOO_DEAR: u64 = 10;
/// One that has been ordered goes as the crow flies for so many steps, while it waits to be told the way.
const HEAD_START: u32 = 4;
/// This outweighs any difference between the costs of two moves.
const LAST_RESORT: u64 = 1 << 40;

pub(super) struct StepAgents<'a> {
    pub(super) maps: &'a Maps<'a>,
    pub(super) members: &'a [Member],
    pub(super) tables: &'a [Table],
    pub(super) lanes: &'a Lanes,
}

impl StepAgents<'_> {
    #[inline(always)]
    fn distance_within(&self, tiles: usize, agent: usize, slot: usize) -> u32 {
        let member = &self.members[agent];
        match member.table {
            _ if !member.way.is_empty() => self.steps_along_way(tiles, agent, slot),
            Some(table) => self.tables[table as usize].keys[slot],
            None if member.guidance == Guidance::Lane => {
                self.lanes.window(member.window).key(self.maps.grid.layout().point(slot))
            }
            None => self.distance_with_no_way(member, slot),
        }
    }

    fn distance_with_no_way(&self, member: &Member, slot: usize) -> u32 {
        let at = self.maps.grid.layout().point(slot);
        match member.guidance {
            Guidance::Gathered => u32::from(at != member.at),
            _ if self.goes_as_the_crow_flies(member) => self.maps.flight(at, member.goal),
            _ => FAR,
        }
    }

    /// One that has been ordered sets off at once. Without an index it cannot, since the search from its tile may pause.
    fn goes_as_the_crow_flies(&self, member: &Member) -> bool {
        member.guidance == Guidance::Gathering
            || member.guidance == Guidance::Awaited
                && member.is_ordered
                && member.clocks.queued <= HEAD_START
                && self.maps.indexed[member.kind as usize].is_some()
    }

    /// Tells `visit` each move from a slot that brings an agent nearer: where to, the distance by way of it, and the gain.
    #[inline(always)]
    pub(super) fn for_each_gain(&self, agent: usize, slot: usize, mut visit: impl FnMut(usize, u64, Gain)) {
        let (member, graph, layout) = (&self.members[agent], self.graph(agent), self.maps.grid.layout());
        let is_plain = self.maps.moves.stagger().is_none() && !self.maps.grid.far_tiles().has(slot);
        if member.guidance == Guidance::Lane && member.way.is_empty() && is_plain {
            let (window, at) = (self.lanes.window(member.window), layout.point(slot));
            let here = window.key(at);
            for side in graph.exits(slot) {
                let (there, next) = (window.key(at.step(side)), layout.step(slot, side));
                if there < here {
                    let cost = graph.step_cost(slot, side, next);
                    let gain = Gain { nearer: here - there, cost, is_diagonal: side.is_diagonal(), occupant: None };
                    visit(next, u64::from(there) + window.precision.toll(cost), gain);
                }
            }
            return;
        }
        let here = self.distance(agent, slot);
        for (next, cost) in graph.moves_from(slot) {
            let there = self.distance(agent, next);
            if there < here {
                let gain = Gain { nearer: here - there, cost, is_diagonal: false, occupant: None };
                visit(next, u64::from(there) + self.toll(agent, cost), gain);
            }
        }
    }

    /// The first move of a cheapest way from a slot, by an agent's guidance.
    pub(super) fn best_move(&self, agent: usize, slot: usize) -> Option<usize> {
        let mut best = (u64::MAX, None);
        self.for_each_gain(agent, slot, |next, distance, _| {
            if distance < best.0 {
                best = (distance, Some(next));
            }
        });
        best.1
    }

    /// For an agent on a lane: what a move costs, and how much of that is wasted, as leeway.
    #[inline]
    pub(super) fn price_and_waste(&self, member: &Member, cost: Cost, nearer: i64) -> [u64; 2] {
        let precision = self.lanes.window(member.window).precision;
        let (toll, unit) = (precision.toll(cost), precision.toll(Cost::new(1, 0)).max(1));
        [toll, toll.saturating_add_signed(-nearer)].map(|key| key * LEEWAY_UNIT / unit)
    }

    fn reluctance_of(&self, member: &Member, Gain { nearer, cost, is_diagonal, occupant }: Gain) -> Option<u64> {
        let occupant = occupant.map(|other| &self.members[other]);
        let is_slower = |other: &Member| member.pace.slowness > 0 && other.pace.slowness > member.pace.slowness;
        let is_blocked = occupant.is_some_and(Member::is_standing);
        let view = self.maps.views[member.kind as usize];
        let own_ground = || u64::from(view.terrain(view.layout().slot(member.at)));
        let is_welcome = match member.guidance {
            // One that pushed could bar the very move that it waits for, by the diagonal that it claims.
            _ if member.clocks.still > 0 && is_diagonal && occupant.is_some() => false,
            _ if !member.way.is_empty() => true,
            _ if member.is_yielding() => false,
            Guidance::Lane if member.is_ordered => {
                // It steps round another on ground like its own. One that waits does not, or a queue would become a heap.
                let precision = self.lanes.window(member.window).precision;
                let waste = LEEWAY_UNIT * precision.toll(cost).saturating_sub(nearer.into());
                let allowed =
                    if member.clocks.still > 0 { 0 } else { u64::from(member.leeway).min(LEEWAY_UNIT * own_ground()) };
                waste < (allowed + 1) * precision.toll(Cost::new(1, 0)).max(1)
            }
            Guidance::Gathering | Guidance::Awaited => {
                !is_blocked && cost.straight() + cost.diagonal() <= TOO_DEAR * own_ground()
            }
            _ => true,
        };
        is_welcome.then(|| if occupant.is_some_and(is_slower) { LAST_RESORT } else { 0 })
    }

    #[inline(never)]
    fn steps_along_way(&self, tiles: usize, agent: usize, slot: usize) -> u32 {
        let (member, at) = (&self.members[agent], self.graph(agent).point(slot));
        let found = member.way.iter().enumerate().rev().take(tiles).find(|&(_, &tile)| tile == at);
        found.map_or(OFF_ROUTE, |(steps, _)| steps as u32 + u32::from(member.way[0] != member.goal))
    }

    #[inline(never)]
    pub(super) fn meet_head_on(&self, first: usize, second: usize) -> bool {
        let slot = |agent: usize| self.graph(agent).layout().slot(self.members[agent].at);
        let leads_through = |agent, other| self.distance(agent, slot(other)) < self.distance(agent, slot(agent));
        leads_through(first, second) && leads_through(second, first)
    }
}

impl AgentSet for StepAgents<'_> {
    #[inline]
    fn graph(&self, agent: usize) -> &Graph<'_> {
        &self.maps.graphs[self.members[agent].kind as usize]
    }

    #[inline]
    fn goal(&self, agent: usize) -> usize {
        let member = &self.members[agent];
        self.graph(agent).layout().slot(if member.guidance == Guidance::Gathered { member.at } else { member.goal })
    }

    /// Agents with one goal can meet head on, where one has turned back to go round something.
    #[inline(always)]
    fn are_together(&self, first: usize, second: usize) -> bool {
        let (one, other) = (&self.members[first], &self.members[second]);
        if one.keeps_to_traffic() && (other.keeps_to_traffic() || other.is_standing()) {
            return true;
        }
        let go_alike = || one.table.is_some() && one.table == other.table && one.way.is_empty() && other.way.is_empty();
        one.goal == other.goal && (go_alike() || !self.meet_head_on(first, second))
    }

    #[inline(always)]
    fn distance(&self, agent: usize, slot: usize) -> u32 {
        self.distance_within(NEAR, agent, slot)
    }

    #[inline]
    fn distance_afar(&self, agent: usize, slot: usize) -> u32 {
        self.distance_within(AFAR, agent, slot)
    }

    #[inline]
    fn toll(&self, agent: usize, cost: Cost) -> u64 {
        let member = &self.members[agent];
        match member.table {
            Some(table) if member.way.is_empty() => self.tables[table as usize].toll(cost),
            None if member.way.is_empty() && member.guidance == Guidance::Lane => {
                self.lanes.window(member.window).precision.toll(cost)
            }
            None if member.way.is_empty() && self.goes_as_the_crow_flies(member) => 0,
            // This outweighs the count of steps, so no agent cuts a corner of its way over dearer ground.
            _ => cost.key_on(Scale::NARROW),
        }
    }

    #[inline(always)]
    fn reluctance(&self, agent: usize, gain: Gain) -> Option<u64> {
        let member = &self.members[agent];
        let is_plain = member.pace.slowness == 0
            && !member.is_yielding()
            && matches!(member.guidance, Guidance::Table | Guidance::Route);
        if is_plain { Some(0) } else { self.reluctance_of(member, gain) }
    }
}

/// A crowd in which everyone follows one table, as in a chase. No agent need be looked up then.
pub(super) struct Flock<'a> {
    graph: &'a Graph<'a>,
    table: &'a Table,
}

impl<'a> StepAgents<'a> {
    pub(super) fn as_flock(&self) -> Option<Flock<'a>> {
        let table = self.members.first()?.table?;
        let follows = |member: &Member| {
            member.table == Some(table) && member.way.is_empty() && member.pace.slowness == 0 && !member.is_yielding()
        };
        let is_one = self.members.iter().all(follows);
        let table = &self.tables[table as usize];
        is_one.then(|| Flock { graph: &self.maps.graphs[table.kind as usize], table })
    }
}

impl AgentSet for Flock<'_> {
    const HAS_RIVALS: bool = false;

    #[inline]
    fn graph(&self, _: usize) -> &Graph<'_> {
        self.graph
    }

    #[inline]
    fn goal(&self, _: usize) -> usize {
        self.graph.layout().slot(self.table.goal)
    }

    #[inline]
    fn are_together(&self, _: usize, _: usize) -> bool {
        true
    }

    #[inline]
    fn distance(&self, _: usize, slot: usize) -> u32 {
        self.table.keys[slot]
    }

    #[inline]
    fn toll(&self, _: usize, cost: Cost) -> u64 {
        self.table.toll(cost)
    }
}
