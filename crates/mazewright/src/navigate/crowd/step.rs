//! One step of a crowd, in its stages.

use super::detours::{self, Obstacles};
use super::guides::Guides;
use super::large;
use super::member::{Clocks, Guidance, Member, footprint};
use super::step_agents::StepAgents;
use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::navigate::pibt::Stepper;
use crate::navigate::pibt::agent_set::{AgentSet, FAR};

/// An agent that is in the way for fewer steps than this is not worth a long way round.
const PATIENCE: u32 = 8;
/// At most so many long ways round are looked for in one step.
const LONG_SEARCHES: u32 = 2;
/// Each long way round counts as a fresh start, so an agent that took them for ever would never seem stuck.
const MOST_DETOURS: u8 = 32;

pub(super) struct Step<'a> {
    pub(super) grid: &'a Grid,
    pub(super) moves: Moves,
    /// The grid as each kind of unit sees it, and the graph of each.
    pub(super) views: &'a [&'a Grid],
    pub(super) graphs: &'a [Graph<'a>],
    pub(super) members: &'a mut [Member],
    pub(super) guides: &'a mut Guides,
    pub(super) stepper: &'a mut Stepper,
    /// The agents by priority, each in the low half of its rank. It is kept from the last step, since it changes little.
    pub(super) ranks: &'a mut Vec<u64>,
}

impl Step<'_> {
    /// Returns whether anyone has come nearer its goal than ever, or has yet to be guided.
    pub(super) fn take(mut self, budget: u64) -> Result<bool> {
        self.guides.refresh_tables(self.views, self.members)?;
        for member in self.members.iter_mut().filter(|member| !member.way.is_empty()) {
            detours::follow(&self.graphs[member.kind as usize], member);
        }
        self.guides.ask_again(self.views, self.members)?;
        self.guides.serve(self.views, self.members, budget)?;
        let has_obstacles = self.place_everyone()?;
        if has_obstacles && !self.guides.is_classic {
            self.go_round_obstacles()?;
        }
        self.decide(has_obstacles);
        Ok(self.advance())
    }

    /// Returns whether anyone is held or large.
    fn place_everyone(&mut self) -> Result<bool> {
        let layout = self.grid.layout();
        self.stepper.begin(layout.slots(), self.members.iter().map(|member| layout.slot(member.at) as u32))?;
        let mut has_obstacles = false;
        for (agent, member) in self.members.iter().enumerate().filter(|(_, member)| member.is_held || member.size > 1) {
            has_obstacles = true;
            for slot in footprint(self.grid, member.at, member.size).map(|tile| layout.slot(tile)) {
                self.stepper.stand(agent, slot);
                if member.is_held {
                    self.stepper.reserve(agent, slot);
                }
            }
            if member.is_held {
                self.stepper.claim(agent, layout.slot(member.at));
            }
        }
        Ok(has_obstacles)
    }

    /// An agent that finds no way round looks again ever more seldom.
    fn go_round_obstacles(&mut self) -> Result<()> {
        let obstacles = Obstacles { grid: self.grid, stepper: self.stepper };
        let mut long_searches = 0;
        for agent in 0..self.members.len() {
            let Member { is_held, kind, detours, clocks: Clocks { stalled, looked, .. }, .. } = self.members[agent];
            let (tables, searcher) = self.guides.lend();
            let agents = StepAgents { graphs: self.graphs, members: self.members, tables };
            if is_held {
                continue;
            } else if stalled >= PATIENCE.max(looked.saturating_mul(2)) && long_searches < LONG_SEARCHES {
                if detours < MOST_DETOURS && obstacles.lie_ahead(&agents, agent) {
                    long_searches += 1;
                    let route =
                        obstacles.long_way_round(&agents, agent, (self.views[kind as usize], self.moves), searcher)?;
                    match route {
                        Some(route) => {
                            self.members[agent].take_route(route.points());
                            self.members[agent].detours += 1;
                        }
                        // It can only wait, so it lets those by who can go on.
                        None => self.members[agent].clocks.waited = 0,
                    }
                }
                self.members[agent].clocks.looked = stalled;
            } else if (stalled < PATIENCE || stalled.is_power_of_two())
                && obstacles.are_in_the_way(&agents, agent)
                && let Some(way) = obstacles.short_way_round(&agents, agent)
            {
                self.members[agent].way = way;
            }
        }
        Ok(())
    }

    fn decide(&mut self, has_obstacles: bool) {
        let members = &*self.members;
        if self.ranks.len() != members.len() {
            *self.ranks = (0..members.len() as u64).collect();
        }
        for rank in self.ranks.iter_mut() {
            let agent = *rank as u32;
            *rank = u64::from(!members[agent as usize].clocks.waited) << 32 | u64::from(agent);
        }
        self.ranks.sort_unstable();
        let order = self.ranks.iter().map(|&rank| rank as u32 as usize);
        let agents = StepAgents { graphs: self.graphs, members, tables: &self.guides.tables };
        for agent in order.clone().filter(|&agent| has_obstacles && members[agent].size > 1 && !members[agent].is_held)
        {
            large::decide(self.stepper, &agents, self.grid, agent);
        }
        match agents.as_flock() {
            Some(flock) => self.stepper.finish(&flock, order),
            None => self.stepper.finish(&agents, order),
        }
        debug_assert!(self.stepper.is_safe(), "two agents claim one tile, or each other's");
    }

    fn advance(&mut self) -> bool {
        let layout = self.grid.layout();
        let mut is_anyone_nearer = false;
        for (agent, &slot) in self.stepper.destinations().iter().enumerate() {
            let agents = StepAgents { graphs: self.graphs, members: self.members, tables: &self.guides.tables };
            let distance = agents.distance(agent, slot as usize);
            let member = &mut self.members[agent];
            member.at = layout.point(slot as usize);
            let is_nearer = match member.table {
                Some(table) => {
                    let keys = &self.guides.tables[table as usize].keys;
                    keys[slot as usize] < keys[layout.slot(member.nearest.0)]
                }
                None => distance < member.nearest.1,
            };
            if is_nearer {
                member.nearest = (member.at, distance);
            }
            let is_hopeful = is_nearer || member.guidance == Guidance::Awaited;
            let clocks = &mut member.clocks;
            clocks.waited = if (1..FAR).contains(&distance) { clocks.waited.saturating_add(1) } else { 0 };
            clocks.stalled = match is_hopeful || member.at == member.goal {
                true => 0,
                false => clocks.stalled.saturating_add(u32::from(!member.is_held)),
            };
            clocks.looked = clocks.looked.min(clocks.stalled);
            is_anyone_nearer |= is_hopeful;
        }
        is_anyone_nearer
    }
}
