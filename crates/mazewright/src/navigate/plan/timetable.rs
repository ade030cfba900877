//! Who is where at each tick, and a cheap way through the gaps: safe-interval path planning (Phillips and
//! Likhachev, 2011).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::{Path, Problem, price};
use crate::map::graph::Graph;
use crate::navigate::pibt::agent_set::{AgentSet, FAR};

const NEVER: u32 = u32::MAX;

/// An agent's stay on a slot, with both its ticks.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    first: u32,
    last: u32,
    pub(super) agent: u32,
    /// The last search that has been in the gap before it.
    seen_by: u64,
}

#[derive(Clone)]
pub(super) struct Timetable {
    /// An agent that is being planned again has an empty one.
    pub(super) paths: Vec<Path>,
    /// For each slot, in order. Each list that is in use ends with a stay of nobody's that never begins.
    stays: Vec<Vec<Stay>>,
    searches: u64,
    arrivals: Vec<Arrival>,
    /// The least cost at the goal, the cost that is left, and the arrival.
    queue: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

/// Getting into the gap before a stay.
#[derive(Clone, Copy)]
struct Arrival {
    slot: u32,
    gap: u32,
    tick: u32,
    /// What the way here has cost beyond its ticks.
    surcharge: u32,
    parent: Option<u32>,
}

impl Timetable {
    pub(super) fn new(slots: usize, paths: Vec<Path>) -> Self {
        let mut timetable = Self {
            paths: vec![Vec::new(); paths.len()],
            stays: vec![Vec::new(); slots],
            searches: 0,
            arrivals: Vec::new(),
            queue: BinaryHeap::new(),
        };
        paths.into_iter().enumerate().for_each(|(agent, path)| timetable.insert(agent, path));
        timetable
    }

    fn open(&mut self, slot: usize) -> &mut Vec<Stay> {
        let stays = &mut self.stays[slot];
        if stays.is_empty() {
            stays.push(Stay { first: NEVER, last: NEVER, agent: NEVER, seen_by: 0 });
        }
        stays
    }

    pub(super) fn insert(&mut self, agent: usize, path: Path) {
        let mut first = 0;
        for run in path.chunk_by(|one, other| one == other) {
            let next = first + run.len() as u32;
            let last = if next as usize == path.len() { NEVER } else { next - 1 };
            let stays = self.open(run[0] as usize);
            let index = stays.partition_point(|stay| stay.first < first);
            stays.insert(index, Stay { first, last, agent: agent as u32, seen_by: 0 });
            first = next;
        }
        self.paths[agent] = path;
    }

    pub(super) fn remove(&mut self, agent: usize) -> Path {
        let path = std::mem::take(&mut self.paths[agent]);
        let mut first = 0;
        for run in path.chunk_by(|one, other| one == other) {
            let stays = &mut self.stays[run[0] as usize];
            stays.remove(stays.partition_point(|stay| stay.first < first));
            first += run.len() as u32;
        }
        path
    }

    /// The stays on a slot that last until a tick or later.
    pub(super) fn stays_from(&self, slot: usize, tick: u32) -> impl Iterator<Item = &Stay> {
        let stays = &self.stays[slot];
        stays[stays.partition_point(|stay| stay.last < tick)..].iter().filter(|stay| stay.agent != NEVER)
    }

    pub(super) fn occupant(&self, slot: usize, tick: u32) -> Option<usize> {
        self.stays_from(slot, tick).next().filter(|stay| stay.first <= tick).map(|stay| stay.agent as usize)
    }

    /// Whether someone goes from one slot to another, and arrives at this tick.
    fn has_move(&self, from: usize, to: usize, tick: u32) -> bool {
        self.occupant(from, tick - 1).is_some_and(|agent| self.paths[agent].get(tick as usize) == Some(&(to as u32)))
    }

    fn clashes(&self, graph: &Graph<'_>, from: usize, to: usize, tick: u32, has_diagonals: bool) -> bool {
        let crosses = || {
            let way = graph.direction_between(from, to).filter(|&way| graph.is_diagonal(way))?;
            let (left, right) = (graph.step(from, way.turned(7)), graph.step(from, way.turned(1)));
            Some(left != right && (self.has_move(left, right, tick) || self.has_move(right, left, tick)))
        };
        self.has_move(to, from, tick) || has_diagonals && crosses() == Some(true)
    }

    /// A path for an agent that has none, which costs at most `most`. It adds its expansions to `work`.
    ///
    /// Each gap is entered once, by the cheapest way. Where costs are ticks, that gives the cheapest path.
    pub(super) fn find(&mut self, problem: &Problem<'_>, agent: usize, most: u32, work: &mut u64) -> Option<Path> {
        let (graph, start, goal) = (problem.graph, problem.agents.starts[agent], problem.goal(agent));
        if self.stays_from(goal, most).next().is_some() {
            return None;
        }
        let has_diagonals = graph.sides(goal).any(|side| graph.is_diagonal(side));
        self.searches += 1;
        self.arrivals.clear();
        self.arrivals.push(Arrival { slot: start, gap: 0, tick: 0, surcharge: 0, parent: None });
        self.queue.clear();
        self.queue.push(Reverse((0, 0, 0)));
        self.open(start as usize);
        while let Some(Reverse((_, _, number))) = self.queue.pop() {
            let Arrival { slot, gap, tick, surcharge, .. } = self.arrivals[number as usize];
            let closing = &mut self.stays[slot as usize][gap as usize];
            if std::mem::replace(&mut closing.seen_by, self.searches) == self.searches {
                continue;
            }
            let must_be_gone = closing.first;
            *work += 1;
            if slot as usize == goal && must_be_gone == NEVER {
                return Some(self.trace(number));
            }
            for (next, cost) in graph.moves_from(slot as usize) {
                let (left, surcharge) = (problem.distance(agent, next), surcharge + price(cost) - 1);
                if left == FAR || tick + 1 + surcharge + left > most {
                    continue;
                }
                self.open(next);
                let last_useful = must_be_gone.min(most - surcharge - left);
                let stays = &self.stays[next];
                for gap in stays.partition_point(|stay| stay.first <= tick + 1)..stays.len() {
                    let opens = if gap == 0 { 0 } else { stays[gap - 1].last.saturating_add(1) };
                    if opens > last_useful {
                        break;
                    }
                    let mut ticks = opens.max(tick + 1)..=last_useful.min(stays[gap].first - 1);
                    if stays[gap].seen_by != self.searches
                        && let Some(tick) =
                            ticks.find(|&tick| !self.clashes(graph, slot as usize, next, tick, has_diagonals))
                    {
                        self.queue.push(Reverse((tick + surcharge + left, left, self.arrivals.len() as u32)));
                        self.arrivals.push(Arrival {
                            slot: next as u32,
                            gap: gap as u32,
                            tick,
                            surcharge,
                            parent: Some(number),
                        });
                    }
                }
            }
        }
        None
    }

    fn trace(&self, last: u32) -> Path {
        let mut arrival = self.arrivals[last as usize];
        let mut path = vec![arrival.slot; arrival.tick as usize + 1];
        while let Some(parent) = arrival.parent.map(|parent| self.arrivals[parent as usize]) {
            path[parent.tick as usize..arrival.tick as usize].fill(parent.slot);
            arrival = parent;
        }
        path
    }
}
