//! Telling agents the way: a table where many share a goal, and otherwise a route each.
//!
//! Invariant: what is decided here depends only on the grid as it is and on what a crowd saves. Whatever else is kept,
//! such as an index or a paused search, only saves time.

use std::collections::BTreeMap;

use super::member::{Guidance, Member};
use super::table::Table;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::navigate::field::Field;
use crate::navigate::index::{Index, IndexBudget};
use crate::navigate::search::{Query, Searcher};
use crate::store::revision::Revision;

/// On a map of so few slots a table costs about what a route does, and it knows every way round.
const SMALL_MAP: usize = 4096;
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
    /// What is left of the budgets of the steps since nobody last awaited guidance.
    pub(super) credit: u64,
    pub(super) tables: Vec<Table>,
    by_goal: BTreeMap<(u32, Point), u32>,
    spare: Vec<u32>,
    is_followed: Vec<bool>,
    field: Field,
    searcher: Searcher,
    other_searcher: Searcher,
    /// The ends of the search that is paused, its grid, and its expansions so far.
    paused: Option<((Point, Point, Revision), u64)>,
    /// By kind of unit: the grid on which those with no way last asked.
    asked_on: Vec<Revision>,
    queue: Vec<u32>,
}

impl Guides {
    pub(super) fn new(moves: Moves, is_classic: bool) -> Self {
        Self {
            moves,
            is_classic,
            credit: 0,
            tables: Vec::new(),
            by_goal: BTreeMap::new(),
            spare: Vec::new(),
            is_followed: Vec::new(),
            field: Field::new(moves),
            searcher: Searcher::new(),
            other_searcher: Searcher::new(),
            paused: None,
            asked_on: Vec::new(),
            queue: Vec::new(),
        }
    }

    /// The tables, and a searcher other than the one that may be paused.
    pub(super) fn lend(&mut self) -> (&[Table], &mut Searcher) {
        (&self.tables, &mut self.other_searcher)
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

    /// Lets those with no way ask again after an edit. It is not paid for, since a crowd that was just loaded asks too.
    pub(super) fn ask_again(&mut self, views: &[&Grid], members: &mut [Member]) -> Result<()> {
        self.asked_on.resize(views.len(), Revision::default());
        for member in members.iter_mut().filter(|member| member.guidance == Guidance::NoWay) {
            let view = views[member.kind as usize];
            if self.asked_on[member.kind as usize] != view.revision()
                && let Some(start) = self.start_of(view, member)
            {
                let query = Query::new(start, member.goal).moves(self.moves);
                if let Some(route) = self.other_searcher.find(view, query)?.route() {
                    member.take_route(route.points());
                }
            }
        }
        self.asked_on.iter_mut().zip(views).for_each(|(asked_on, view)| *asked_on = view.revision());
        Ok(())
    }

    /// Guides those who await it, the longest waiting first, as far as the budget goes.
    pub(super) fn serve(&mut self, views: &[&Grid], members: &mut [Member], budget: u64) -> Result<()> {
        let mut queue = std::mem::take(&mut self.queue);
        queue.clear();
        queue.extend((0..members.len() as u32).filter(|&index| members[index as usize].guidance == Guidance::Awaited));
        let key = |&index: &u32| (members[index as usize].kind, members[index as usize].goal);
        queue.sort_unstable_by_key(|index| (key(index), *index));
        let mut groups: Vec<&[u32]> = queue.chunk_by(|first, second| key(first) == key(second)).collect();
        if budget < u64::MAX {
            let waited = |group: &[u32]| group.iter().map(|&index| members[index as usize].clocks.queued).max();
            let mut ranks: Vec<u64> = Vec::new();
            ranks.extend((0..).zip(&groups).map(|(place, group)| u64::from(!waited(group).unwrap_or(0)) << 32 | place));
            ranks.sort_unstable();
            groups = ranks.into_iter().map(|rank| groups[rank as u32 as usize]).collect();
        }
        self.credit = self.credit.saturating_add(budget);
        let mut alone = vec![Vec::new(); views.len()];
        for group in groups {
            let kind = key_of(members, group).0 as usize;
            let view = views[kind];
            let is_served = if self.suits_table(view, members, group) {
                self.give_table(view, members, group)?
            } else if budget == u64::MAX {
                alone[kind].extend_from_slice(group);
                true
            } else {
                self.give_routes(view, members, group)?
            };
            if !is_served {
                break;
            }
        }
        for (view, group) in views.iter().zip(&alone).filter(|(_, group)| !group.is_empty()) {
            self.give_many_routes(view, members, group)?;
        }
        let mut is_anyone_left = false;
        for &index in &queue {
            let member = &mut members[index as usize];
            let is_left = member.guidance == Guidance::Awaited;
            member.clocks.queued = if is_left { member.clocks.queued.saturating_add(1) } else { 0 };
            is_anyone_left |= is_left;
        }
        if !is_anyone_left {
            self.credit = 0;
        }
        self.queue = queue;
        Ok(())
    }

    fn suits_table(&self, view: &Grid, members: &[Member], group: &[u32]) -> bool {
        let slots = view.layout().slots();
        let has_room = self.by_goal.len() < (MOST_TABLE_SLOTS / slots).max(LEAST_TABLES);
        let is_worth_it = || group.len() >= MANY || group.len() >= FEW && guess_work(members, group) >= slots as u64;
        self.is_classic
            || self.by_goal.contains_key(&key_of(members, group))
            || has_room && (slots <= SMALL_MAP || is_worth_it())
    }

    /// Returns false if the credit is too little.
    fn give_table(&mut self, view: &Grid, members: &mut [Member], group: &[u32]) -> Result<bool> {
        let (kind, goal) = key_of(members, group);
        if !self.by_goal.contains_key(&(kind, goal)) {
            let Some(rest) = self.credit.checked_sub(view.layout().slots() as u64) else { return Ok(false) };
            self.credit = rest;
        }
        let table = self.table_for(kind, goal);
        self.tables[table as usize].refresh(view, self.moves, &mut self.field, self.is_classic)?;
        for &index in group {
            members[index as usize].guidance = Guidance::Table;
            members[index as usize].table = Some(table);
        }
        Ok(true)
    }

    /// Returns false if the credit has run out.
    fn give_routes(&mut self, view: &Grid, members: &mut [Member], group: &[u32]) -> Result<bool> {
        for &index in group {
            let member = &mut members[index as usize];
            let Some(start) = self.start_of(view, member) else {
                member.guidance = Guidance::NoWay;
                continue;
            };
            let question = (start, member.goal, view.revision());
            let answer = match self.paused.take() {
                Some((paused, spent)) if paused == question && spent <= self.credit => {
                    self.searcher.resume(view, self.credit - spent)?
                }
                _ => self.searcher.find(view, Query::new(start, member.goal).moves(self.moves).budget(self.credit))?,
            };
            if answer.can_resume() {
                self.paused = Some((question, answer.expanded()));
                return Ok(false);
            }
            self.credit -= answer.expanded();
            match answer.route() {
                Some(route) => member.take_route(route.points()),
                None => member.guidance = Guidance::NoWay,
            }
        }
        Ok(true)
    }

    /// With no budget, an index is built for the occasion if that is faster.
    fn give_many_routes(&mut self, view: &Grid, members: &mut [Member], group: &[u32]) -> Result<()> {
        let is_slow = view.even_cost().is_none() || !view.is_regular();
        if !is_slow || guess_work(members, group) < INDEX_WORK * view.layout().slots() as u64 {
            self.credit = u64::MAX;
            return self.give_routes(view, members, group).map(drop);
        }
        let index = Index::with_budget(view.clone(), self.moves, IndexBudget::default().threads(1))?;
        for &member in group {
            let member = &mut members[member as usize];
            member.guidance = Guidance::NoWay;
            if let Some(start) = self.start_of(view, member)
                && let Some(route) = index.find(&mut self.other_searcher, start, member.goal)?.route()
            {
                member.take_route(route.points());
            }
        }
        Ok(())
    }

    /// Where its route begins, if it can have one. An agent in a wall first steps out.
    fn start_of(&self, view: &Grid, member: &Member) -> Option<Point> {
        if !view.is_open(member.goal) || view.is_open(member.at) {
            return view.is_open(member.goal).then_some(member.at);
        }
        let slot = view.layout().slot(member.at);
        let graph = &Graph::of_grid(view, self.moves);
        let mut ways_out = graph.exits(slot).map(|side| graph.point(graph.step(slot, side)));
        let query = |&out: &Point| Query::new(out, member.goal).moves(self.moves).solve(view);
        ways_out.find(|out| query(out).is_ok_and(|answer| answer.route().is_some()))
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
