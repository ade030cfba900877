//! One step of a crowd, in its stages.

use super::detours::{self, Obstacles};
use super::guides::Guides;
use super::large;
use super::maps::Maps;
use super::march;
use super::member::{Clocks, Guidance, LEEWAY_SHARE, MOST_DETOURS, Member, PATIENCE, slots_under};
use super::pace::STEP;
use super::retreat;
use super::scene::Stage;
use super::snapshot::{Affected, Snapshot};
use super::step_agents::StepAgents;
use super::traffic::Traffic;
use crate::base::area::Area;
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::navigate::pibt::Stepper;
use crate::navigate::pibt::agent_set::{AgentSet, FAR};

/// At most so many long ways round are looked for in one step.
const LONG_SEARCHES: u32 = 2;

/// What a step works in, which is kept only to save time.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// The agents by priority, each in the low half of its rank. It changes little from step to step.
    ranks: Vec<u64>,
    traffic: Traffic,
}

pub(super) struct Step<'a> {
    pub(super) maps: &'a Maps<'a>,
    pub(super) members: &'a mut [Member],
    pub(super) guides: &'a mut Guides,
    pub(super) snapshot: &'a mut Option<Snapshot>,
    pub(super) stepper: &'a mut Stepper,
    pub(super) scratch: &'a mut Scratch,
}

/// What the crowd has, so that a simple one skips the stages that it does not need.
#[derive(Clone, Copy, Default)]
struct Has {
    /// Agents that are held, large, or in the middle of a move.
    obstacles: bool,
    speeds: bool,
    orders: bool,
}

impl Step<'_> {
    /// Returns whether anyone has come nearer its goal than ever, or has yet to be guided.
    pub(super) fn take(mut self, budget: u64) -> Result<bool> {
        self.guides.budget.begin(budget);
        self.follow_edits()?;
        let (maps, guides) = (self.maps, &mut *self.guides);
        for member in self.members.iter_mut().filter(|member| !member.pace.is_busy()) {
            if !member.way.is_empty() {
                detours::follow(&maps.graphs[member.kind as usize], member, &mut guides.budget);
            }
            if member.guidance == Guidance::Lane && member.way.is_empty() {
                guides.lanes.follow(maps, member, &mut guides.budget)?;
            }
        }
        let is_anyone_waiting = guides.serve(maps, self.members)?;
        let has = self.place_everyone()?;
        if has.orders || has.obstacles && !self.guides.is_classic {
            let Guides { tables, lanes, budget, .. } = &mut *self.guides;
            self.scratch.traffic.steer(Stage { maps, tables, lanes, stepper: self.stepper }, self.members, budget)?;
        }
        if has.obstacles && !self.guides.is_classic {
            self.go_round_obstacles()?;
        }
        self.guides.budget.end(is_anyone_waiting);
        self.decide(has);
        self.take_snapshot();
        if has.speeds {
            self.time_the_moves();
        }
        Ok(self.advance())
    }

    fn follow_edits(&mut self) -> Result<()> {
        let (maps, guides) = (self.maps, &mut *self.guides);
        let changes = match self.snapshot {
            Some(snapshot) if snapshot.revision != maps.grid.revision() => snapshot.update(maps.grid),
            Some(_) => Vec::new(),
            None => {
                // It was saved in the first form, which does not tell what has been edited since.
                let with_no_way = self.members.iter_mut().filter(|member| member.guidance == Guidance::NoWay);
                with_no_way.for_each(|member| member.review = Some(0));
                Vec::new()
            }
        };
        let largest = || self.members.iter().map(|member| member.size).max().unwrap_or(1);
        let affected = (!changes.is_empty()).then(|| Affected::by(&changes, maps.grid, largest()));
        if let Some(affected) = &affected {
            guides.notice(maps, self.members, &changes, affected);
        }
        guides.refresh_tables(maps.views, self.members)?;
        if affected.is_some() && guides.budget.is_limited && !guides.is_classic {
            guides.pay_for_repairs(maps);
        }
        guides.lanes.refresh(maps, self.members, affected.as_ref(), &mut guides.budget)
    }

    /// A crowd that only follows small tables with no budget has no use for one.
    fn take_snapshot(&mut self) {
        let has_way = |member: &Member| !matches!(member.guidance, Guidance::Table | Guidance::Awaited);
        let pays_for_tables = !self.guides.is_classic && (!self.maps.is_small() || self.guides.budget.is_limited);
        let has_use = || pays_for_tables || self.members.iter().any(has_way);
        if self.snapshot.is_none() && has_use() {
            *self.snapshot = Some(Snapshot::of(self.maps.grid));
        }
    }

    fn place_everyone(&mut self) -> Result<Has> {
        let (grid, layout) = (self.maps.grid, self.maps.grid.layout());
        self.stepper.begin(layout.slots(), self.members.iter().map(|member| layout.slot(member.at) as u32))?;
        let mut has = Has::default();
        for (agent, member) in self.members.iter().enumerate() {
            has.orders |= member.keeps_to_traffic();
            has.speeds |= member.pace.slowness > 0 || member.pace.left > 0;
            let stays = member.is_held || member.pace.is_busy();
            if !stays && member.size == 1 {
                continue;
            }
            has.obstacles = true;
            for slot in slots_under(grid, layout.slot(member.at), member.size) {
                self.stepper.stand(agent, slot);
                if stays {
                    self.stepper.reserve(agent, slot);
                }
            }
            if stays {
                self.stepper.claim(agent, layout.slot(member.at));
            }
        }
        let leaving =
            self.members.iter().enumerate().take_while(|_| has.speeds).filter(|(_, member)| member.pace.is_busy());
        for (agent, member) in leaving {
            for slot in slots_under(grid, layout.slot(member.pace.from), member.size) {
                if self.stepper.standing.get(slot).is_none() {
                    self.stepper.stand(agent, slot);
                    self.stepper.reserve(agent, slot);
                }
            }
        }
        Ok(has)
    }

    /// For those who are not under orders. One that finds no way round looks again ever more seldom.
    fn go_round_obstacles(&mut self) -> Result<()> {
        let obstacles = Obstacles { grid: self.maps.grid, stepper: self.stepper };
        let Guides { tables, lanes, router, budget, .. } = &mut *self.guides;
        let mut long_searches = 0;
        for agent in 0..self.members.len() {
            let member = &self.members[agent];
            let Member { detours, clocks: Clocks { stalled, looked, .. }, .. } = *member;
            let agents = StepAgents { maps: self.maps, members: self.members, tables, lanes };
            let is_guided = matches!(member.guidance, Guidance::Table | Guidance::Route | Guidance::Lane);
            if member.is_held || member.keeps_to_traffic() || member.pace.is_busy() || !budget.allows_detour() {
                continue;
            } else if member.has_stalled_for(PATIENCE)
                && stalled >= looked.saturating_mul(2)
                && long_searches < LONG_SEARCHES
            {
                if is_guided && detours < MOST_DETOURS && obstacles.lie_ahead(&agents, agent) {
                    long_searches += 1;
                    match obstacles.long_way_round(&agents, agent, &mut router.other_searcher, budget)? {
                        Some(route) => {
                            self.members[agent].take_route(route.points());
                            self.members[agent].detours += 1;
                        }
                        // It can only wait, so it lets those by who can go on.
                        None => self.members[agent].clocks.waited = 0,
                    }
                }
                self.members[agent].clocks.looked = stalled;
            } else if is_guided
                && member.at != member.goal
                && (stalled < PATIENCE || stalled.is_power_of_two())
                && obstacles.are_in_the_way(&agents, agent)
                && let Some(way) = obstacles.short_way_round(&agents, agent, budget)
            {
                self.members[agent].way = way;
            }
        }
        Ok(())
    }

    fn decide(&mut self, has: Has) {
        let (members, Scratch { ranks, .. }) = (&*self.members, &mut *self.scratch);
        if ranks.len() != members.len() {
            *ranks = (0..members.len() as u64).collect();
        }
        for rank in ranks.iter_mut() {
            let agent = *rank as u32;
            *rank = u64::from(!members[agent as usize].clocks.waited) << 32 | u64::from(agent);
        }
        ranks.sort_unstable();
        let order = ranks.iter().map(|&rank| rank as u32 as usize);
        let agents = &StepAgents { maps: self.maps, members, tables: &self.guides.tables, lanes: &self.guides.lanes };
        if has.orders || has.obstacles {
            retreat::decide(self.stepper, agents);
        }
        if has.obstacles {
            for agent in order.clone().filter(|&agent| members[agent].size > 1) {
                large::decide(self.stepper, agents, agent);
            }
        }
        match agents.as_flock() {
            Some(flock) => self.stepper.finish(&flock, order),
            None if !has.orders => self.stepper.finish(agents, order),
            None => march::decide(self.stepper, agents, order),
        }
        debug_assert!(self.stepper.is_safe(), "two agents claim one tile, or each other's");
    }

    /// One that follows another onto its tile is not through before that one is, so they are never drawn on each other.
    fn time_the_moves(&mut self) {
        let (stepper, layout) = (&*self.stepper, self.maps.grid.layout());
        let has_moved = |agent: usize| stepper.destinations()[agent] as usize != stepper.origin(agent);
        for (agent, member) in self.members.iter_mut().enumerate().filter(|&(agent, _)| has_moved(agent)) {
            let to = layout.point(stepper.destinations()[agent] as usize);
            let is_timed = member.pace.slowness > 0;
            let cost = if is_timed {
                self.maps.graphs[member.kind as usize].cost_between(member.at, to)
            } else {
                Cost::default()
            };
            // It leaves at once by a link or across a joined edge, and its time passes at the far end.
            let is_step = Area::at(to).moves_from(member.at) == 1 && !self.maps.grid.has_link(member.at, to);
            member.pace.begin(if is_step { member.at } else { to }, cost);
        }
        for mut leader in (0..self.members.len()).filter(|&agent| has_moved(agent)) {
            let left = self.members[leader].pace.left;
            while let Some(follower) = stepper.claims.get(stepper.origin(leader))
                && stepper.destinations()[follower] as usize == stepper.origin(leader)
                && self.members[follower].pace.wait_for(left)
            {
                leader = follower;
            }
        }
    }

    fn advance(&mut self) -> bool {
        let (maps, layout) = (self.maps, self.maps.grid.layout());
        let mut is_anyone_nearer = false;
        for (agent, &slot) in self.stepper.destinations().iter().enumerate() {
            let (slot, origin, member) = (slot as usize, self.stepper.origin(agent), &mut self.members[agent]);
            let is_under_way = slot == origin && member.pace.is_busy();
            member.pace.left = member.pace.left.saturating_sub(STEP);
            if is_under_way {
                member.clocks.waited = member.clocks.waited.saturating_add(u32::from(member.clocks.waited > 0));
                is_anyone_nearer |= member.clocks.stalled == 0;
                continue;
            }
            let agents =
                StepAgents { maps, members: self.members, tables: &self.guides.tables, lanes: &self.guides.lanes };
            let (to, distance, member) = (layout.point(slot), agents.distance(agent, slot), &self.members[agent]);
            let is_on_lane = member.guidance == Guidance::Lane && member.way.is_empty();
            let spending = (is_on_lane && slot != origin).then(|| {
                let nearer = i64::from(agents.distance(agent, origin)) - i64::from(distance);
                agents.price_and_waste(member, agents.graph(agent).cost_between(member.at, to), nearer)
            });
            let member = &mut self.members[agent];
            member.at = to;
            if let Some([price, waste]) = spending {
                let leeway =
                    (u64::from(member.leeway) + price.saturating_sub(waste) / LEEWAY_SHARE).saturating_sub(waste);
                member.leeway = leeway.min(u32::MAX.into()) as u32;
            }
            let is_nearer = match member.table {
                Some(table) => {
                    let keys = &self.guides.tables[table as usize].keys;
                    keys[slot] < keys[layout.slot(member.nearest.0)]
                }
                None => distance < member.nearest.1 && !member.is_yielding(),
            };
            if is_nearer {
                member.nearest = (member.at, distance);
            }
            if member.is_ordered && !member.is_yielding() && (is_on_lane && distance == 0 || to == member.goal) {
                member.gather(Guidance::Gathered);
            }
            let goes_round_in_circles = member.is_ordered && member.detours >= MOST_DETOURS;
            let is_hopeful = (is_nearer || member.guidance == Guidance::Awaited) && !goes_round_in_circles;
            let is_there = member.at == member.goal || member.is_ordered && member.guidance == Guidance::Gathered;
            let is_still = slot == origin && member.keeps_to_traffic() && !member.is_standing();
            let is_ordered = member.is_ordered;
            let clocks = &mut member.clocks;
            clocks.still = if is_still { clocks.still.saturating_add(1) } else { 0 };
            clocks.waited = if (is_ordered || (1..FAR).contains(&distance)) && !is_there {
                clocks.waited.saturating_add(1)
            } else {
                0
            };
            clocks.stalled = match is_hopeful || is_there {
                true => 0,
                false => clocks.stalled.saturating_add(u32::from(!member.is_held)),
            };
            clocks.looked = clocks.looked.min(clocks.stalled);
            is_anyone_nearer |= is_hopeful;
        }
        is_anyone_nearer
    }
}
