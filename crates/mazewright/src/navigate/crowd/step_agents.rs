//! A crowd as one step sees it.

use super::member::Member;
use super::table::Table;
use crate::base::cost::{Cost, Scale};
use crate::map::graph::Graph;
use crate::navigate::pibt::agent_set::{AgentSet, FAR, OFF_ROUTE};

/// How many tiles of its way an agent looks at, for its next move and for how a corridor ends.
pub(super) const NEAR: usize = 12;
const AFAR: usize = 512;

pub(super) struct StepAgents<'a> {
    /// One for each kind of unit.
    pub(super) graphs: &'a [Graph<'a>],
    pub(super) members: &'a [Member],
    pub(super) tables: &'a [Table],
}

impl StepAgents<'_> {
    #[inline(always)]
    fn distance_within(&self, tiles: usize, agent: usize, slot: usize) -> u32 {
        let member = &self.members[agent];
        match member.table {
            _ if !member.way.is_empty() => self.steps_along_way(tiles, agent, slot),
            Some(table) => self.tables[table as usize].keys[slot],
            None => FAR,
        }
    }

    #[inline(never)]
    fn steps_along_way(&self, tiles: usize, agent: usize, slot: usize) -> u32 {
        let (member, at) = (&self.members[agent], self.graph(agent).point(slot));
        let found = member.way.iter().enumerate().rev().take(tiles).find(|&(_, &tile)| tile == at);
        found.map_or(OFF_ROUTE, |(steps, _)| steps as u32 + u32::from(member.way[0] != member.goal))
    }

    #[inline(never)]
    fn meet_head_on(&self, first: usize, second: usize) -> bool {
        let slot = |agent: usize| self.graph(agent).layout().slot(self.members[agent].at);
        let leads_through = |agent, other| self.distance(agent, slot(other)) < self.distance(agent, slot(agent));
        leads_through(first, second) && leads_through(second, first)
    }
}

impl AgentSet for StepAgents<'_> {
    #[inline]
    fn graph(&self, agent: usize) -> &Graph<'_> {
        &self.graphs[self.members[agent].kind as usize]
    }

    #[inline]
    fn goal(&self, agent: usize) -> usize {
        self.graph(agent).layout().slot(self.members[agent].goal)
    }

    /// Agents with one goal can meet head on, where one has turned back to go round something.
    #[inline(always)]
    fn are_together(&self, first: usize, second: usize) -> bool {
        let (one, other) = (&self.members[first], &self.members[second]);
        let go_alike = one.kind == other.kind && one.way.is_empty() && other.way.is_empty();
        one.goal == other.goal && (go_alike || !self.meet_head_on(first, second))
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
        match member.table.filter(|_| member.way.is_empty()) {
            Some(table) => self.tables[table as usize].toll(cost),
            // This outweighs the count of steps, so no agent cuts a corner of its way over dearer ground.
            None => cost.key_on(Scale::NARROW),
        }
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
        let is_one = self.members.iter().all(|member| member.table == Some(table) && member.way.is_empty());
        let table = &self.tables[table as usize];
        is_one.then(|| Flock { graph: &self.graphs[table.kind as usize], table })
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
