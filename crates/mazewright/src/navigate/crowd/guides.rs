//! Telling agents the way: lanes for an order, a table where many share a goal, and otherwise a route each.
//!
//! Invariant: what is decided here depends only on the map as it is and on what a crowd saves. Whatever else is kept,
//! such as a table or a paused search, only saves time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::budget::Budget;
use super::lanes::Lanes;
use super::maps::Maps;
use super::member::{Guidance, Member};
use super::router::{Reply, Router};
use super::table::{FLOOD_IS_FASTER, Table};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::navigate::field::Field;
use crate::navigate::index::{Index, IndexBudget};

/// So many agents with one goal always share a table, and from `FEW` on they do if their routes would take as long.
const MANY: usize = 64;
const FEW: usize = 8;
/// The tables of a crowd hold at most so many slots together, unless that is fewer than `LEAST_TABLES`.
const MOST_TABLE_SLOTS: usize = 16 << 20;
const LEAST_TABLES: usize = 4;
/// Building an index takes about as long as expanding each slot so many times.
const INDEX_WORK: u64 = 16;

#[derive(Clone)]
pub(super) struct Guides {
    moves: Moves,
    /// Whether every goal gets a table.
    pub(super) is_classic: bool,
    pub(super) budget: Budget,
    /// The steps so far for which some review has been due.
    pub(super) clock: u64,
    pub(super) tables: Vec<Table>,
    by_goal: BTreeMap<(u32, Point), u32>,
    spare: Vec<u32>,
    is_followed: Vec<bool>,
    pub(super) lanes: Lanes,
    pub(super) field: Field,
    pub(super) router: Router,
    queue: Vec<u32>,
}

impl Guides {
    pub(super) fn new(moves: Moves, is_classic: bool) -> Self {
        Self {
            moves,
            is_classic,
            budget: Budget::default(),
            clock: 0,
            tables: Vec::new(),
            by_goal: BTreeMap::new(),
            spare: Vec::new(),
            is_followed: Vec::new(),
            lanes: Lanes::default(),
            field: Field::new(moves),
            router: Router::default(),
            queue: Vec::new(),
        }
    }

    /// Brings the tables that are followed up to date, and frees the rest. `views` has a grid for each kind of unit.
    pub(super) fn refresh_tables(&mut self, views: &[&Grid], members: &mut [Member]) -> Result<()> {
        self.is_followed.fill(false);
        for member in members.iter_mut().filter(|member| member.guidance == Guidance::Table) {
            let table = *member.table.get_or_insert_with(|| self.table_for(member.kind, member.goal));
            self.is_followed[table as usize] = true;
        }
        self.by_goal.retain(|_, &mut table| {
            if !self.is_followed[table as usize] {
                self.spare.push(table);
            }
            self.is_followed[table as usize]
        });
        // A moving goal needs one spare on every step.
        for &table in self.spare.iter().rev().skip(1) {
            self.tables[table as usize].keys = Vec::new();
        }
        for &table in self.by_goal.values() {
            let table = &mut self.tables[table as usize];
            table.refresh(views[table.kind as usize], self.moves, &mut self.field, self.is_classic)?;
        }
        Ok(())
    }

    fn table_for(&mut self, kind: u32, goal: Point) -> u32 {
        *self.by_goal.entry((kind, goal)).or_insert_with(|| {
            let Some(spare) = self.spare.pop() else {
                self.tables.push(Table::new(kind, goal, Vec::new()));
                self.is_followed.push(false);
                return self.tables.len() as u32 - 1;
            };
            let table = &mut self.tables[spare as usize];
            *table = Table::new(kind, goal, std::mem::take(&mut table.keys));
            spare
        })
    }

    /// Pays for the repair of the tables after an edit, at the most that a small one takes.
    pub(super) fn pay_for_repairs(&mut self, maps: &Maps<'_>) {
        self.budget.spend_on_repairs((self.by_goal.len() * maps.grid.layout().slots() / FLOOD_IS_FASTER) as u64);
    }

    /// Guides those who await it, the longest waiting first, and those due for review, as far as the budget goes.
    pub(super) fn serve(&mut self, maps: &Maps<'_>, members: &mut [Member]) -> Result<bool> {
        let is_awaited = |member: &Member| member.guidance == Guidance::Awaited;
        let is_any_due = members.iter().any(|member| member.review.is_some());
        self.clock = if is_any_due { self.clock + 1 } else { 0 };
        if is_any_due && self.budget.credit == 0 {
            self.review(maps, members, members.iter().any(is_awaited))?;
        }
        let mut queue = std::mem::take(&mut self.queue);
        queue.clear();
        queue.extend((0..members.len() as u32).filter(|&index| is_awaited(&members[index as usize])));
        if !queue.is_empty() {
            self.serve_queue(maps, members, &mut queue)?;
        }
        let mut is_anyone_left = false;
        for &index in &queue {
            let member = &mut members[index as usize];
            member.clocks.queued = if is_awaited(member) { member.clocks.queued.saturating_add(1) } else { 0 };
            is_anyone_left |= is_awaited(member);
        }
        self.queue = queue;
        Ok(is_anyone_left)
    }

    fn serve_queue(&mut self, maps: &Maps<'_>, members: &mut [Member], queue: &mut [u32]) -> Result<()> {
        let key = |&index: &u32| members[index as usize].group();
        queue.sort_unstable_by_key(|index| (key(index), *index));
        let mut groups: Vec<&mut [u32]> = queue.chunk_by_mut(|first, second| key(first) == key(second)).collect();
        let waited = |group: &[u32]| group.iter().map(|&index| members[index as usize].clocks.queued).max();
        groups.sort_by_cached_key(|group| Reverse(waited(group)));
        let (mut alone, mut has_run_out) = (vec![Vec::new(); maps.views.len()], false);
        for group in groups {
            let (kind, _, is_ordered) = members[group[0] as usize].group();
            let suits_table = !is_ordered && self.suits_table(maps, members, group);
            let needs_bound = self.budget.is_limited && !self.is_classic && !maps.is_small();
            if has_run_out && (is_ordered || self.budget.is_limited) {
                continue;
            } else if is_ordered || suits_table && needs_bound && !self.by_goal.contains_key(&key_of(members, group)) {
                // The lane of the farthest passes the most of the others.
                group.sort_by_cached_key(|&index| {
                    Reverse(maps.flight(members[index as usize].at, members[index as usize].goal))
                });
                has_run_out = !self.give_lanes(maps, members, group)?;
            } else if suits_table {
                has_run_out |= !self.give_table(maps.views[kind as usize], members, group)?;
            } else if self.budget.is_limited {
                has_run_out = !self.give_routes(maps, members, group)?;
            } else {
                alone[kind as usize].extend_from_slice(group);
            }
        }
        alone.iter().filter(|group| !group.is_empty()).try_for_each(|group| self.give_many_routes(maps, members, group))
    }

    fn suits_table(&self, maps: &Maps<'_>, members: &[Member], group: &[u32]) -> bool {
        let slots = maps.grid.layout().slots();
        let has_room = self.by_goal.len() < (MOST_TABLE_SLOTS / slots).max(LEAST_TABLES);
        let is_worth_it = || group.len() >= MANY || group.len() >= FEW && guess_work(members, group) >= slots as u64;
        self.is_classic
            || self.by_goal.contains_key(&key_of(members, group))
            || has_room && (maps.is_small() || is_worth_it())
    }

    /// Returns false if the credit is too little.
    fn give_table(&mut self, view: &Grid, members: &mut [Member], group: &[u32]) -> Result<bool> {
        let (kind, goal) = key_of(members, group);
        let is_paid_for = !self.budget.is_limited || self.by_goal.contains_key(&(kind, goal));
        if !is_paid_for && !self.budget.pays_for(view.layout().slots() as u64) {
            return Ok(false);
        }
        let table = self.table_for(kind, goal);
        self.tables[table as usize].refresh(view, self.moves, &mut self.field, self.is_classic)?;
        for &index in group {
            members[index as usize].guidance = Guidance::Table;
            members[index as usize].table = Some(table);
        }
        Ok(true)
    }

    /// Returns false if the budget has run out.
    fn give_routes(&mut self, maps: &Maps<'_>, members: &mut [Member], group: &[u32]) -> Result<bool> {
        for &index in group {
            let member = &mut members[index as usize];
            let Some(start) = maps.start_of(member) else {
                member.have_no_way();
                continue;
            };
            match self.router.ask(maps, member.kind, [start, member.goal], (&mut self.budget, true))? {
                Reply::Found(route) => member.take_route(route.points()),
                Reply::NoWay => member.have_no_way(),
                Reply::Later => return Ok(false),
            }
        }
        Ok(true)
    }

    /// With no budget and no index, one is built for the occasion if that is faster.
    fn give_many_routes(&mut self, maps: &Maps<'_>, members: &mut [Member], group: &[u32]) -> Result<()> {
        let kind = key_of(members, group).0 as usize;
        let view = maps.views[kind];
        let is_slow = maps.indexed[kind].is_none() && (view.even_cost().is_none() || !view.is_regular());
        if !is_slow || guess_work(members, group) < INDEX_WORK * view.layout().slots() as u64 {
            return self.give_routes(maps, members, group).map(drop);
        }
        let index = Index::with_budget(view.clone(), self.moves, IndexBudget::default().threads(1))?;
        for &member in group {
            let member = &mut members[member as usize];
            member.have_no_way();
            if let Some(start) = maps.start_of(member).filter(|_| view.is_open(member.goal))
                && let Some(route) = index.find(&mut self.router.other_searcher, start, member.goal)?.route()
            {
                member.take_route(route.points());
            }
        }
        Ok(())
    }
}

fn key_of(members: &[Member], group: &[u32]) -> (u32, Point) {
    let first = &members[group[0] as usize];
    (first.kind, first.goal)
}

/// About how many slots their searches would expand on terrain.
fn guess_work(members: &[Member], group: &[u32]) -> u64 {
    let gaps = group.iter().map(|&index| members[index as usize].at.gap(members[index as usize].goal));
    gaps.map(|(columns, rows)| u64::from(columns.max(rows)).pow(2)).fold(0, u64::saturating_add)
}
