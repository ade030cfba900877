//! Dijkstra's algorithm, A* and greedy best-first search, which differ only in what the queue goes by.
//!
//! To count turns, each position also keeps the fewest turns of any cheapest route to it, and the headings with which
//! those routes arrive. A turn costs just one, so a route with more turns is never worth keeping.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Progress;
use super::heuristic::Heuristic;
use super::query::Solver;
use super::targets::Targets;
use super::task::Task;
use super::work::Work;
use crate::base::cost::Scale;
use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::{Directions, Point};
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::store::limits::grow;

#[derive(Clone, Default)]
pub(super) struct BestFirst {
    /// The cost so far plus the estimate, a rank among ties, and the slot.
    queue: BinaryHeap<Reverse<(u64, u64, u32)>>,
    /// The cheapest cost found to each slot on the trail.
    costs: Vec<u64>,
    /// The turns to each slot, and the ways back along which they are that few.
    turns: Vec<(u32, u8)>,
    estimates: bool,
    guess: Option<Guess>,
    counts_turns: bool,
    /// Where links begin, and the least that it can cost to take one and reach a target.
    link_starts: Targets,
    least_by_link: Option<u64>,
}

/// How the queue is ordered where the estimate is not the exact lower bound.
#[derive(Clone, Copy)]
struct Guess {
    heuristic: Option<Heuristic>,
    cheapest_tile: f64,
    weight: f64,
    is_greedy: bool,
}

/// Guessed totals are rounded to one part in this, so that sums which are equal but for their last bits tie.
const GUESS_STEPS: f64 = (1 << 30) as f64;

impl BestFirst {
    pub(super) fn begin(
        &mut self,
        task: &Task<'_>,
        work: &mut Work,
        estimates: bool,
        observer: Observer<'_>,
    ) -> Result<()> {
        let (graph, counts_turns) = (&task.graph, task.rules.fewest_turns);
        self.weigh_links(task, work)?;
        self.estimates = estimates;
        self.guess = task.rules.guesses().then(|| Guess {
            heuristic: task.rules.heuristic,
            cheapest_tile: task.grid.map_or(1, Grid::cheapest).into(),
            weight: task.rules.weight,
            is_greedy: task.rules.solver == Solver::Greedy,
        });
        self.counts_turns = counts_turns;
        grow(&mut self.costs, graph.layout().slots())?;
        if counts_turns {
            grow(&mut self.turns, graph.layout().slots())?;
            self.turns[work.start] = (0, u8::MAX);
        }
        self.queue.clear();
        work.trail.mark_root(work.start);
        self.discover(graph, work, (work.start, None), 0, observer);
        Ok(())
    }

    fn weigh_links(&mut self, task: &Task<'_>, work: &Work) -> Result<()> {
        self.least_by_link = None;
        let Some(grid) = task.grid.filter(|grid| grid.has_links()) else { return Ok(()) };
        self.link_starts.reset(grid.layout())?;
        let mut least = u64::MAX;
        for (from, to, cost) in grid.links() {
            self.link_starts.add(grid.layout(), from, from);
            let onward = work.targets.estimate(|area| task.graph.least_cost(to, area));
            least = least.min(onward.saturating_add(u64::from(cost) * task.graph.scale().straight));
        }
        self.least_by_link = Some(least);
        Ok(())
    }

    /// A route takes no link, or walks to its first and goes on from its last.
    #[inline(always)]
    fn estimate(&self, graph: &Graph<'_>, work: &Work, at: Point) -> u64 {
        let least_cost = |area| graph.least_cost(at, area);
        let on_foot = work.targets.estimate(least_cost);
        self.least_by_link
            .map_or(on_foot, |rest| on_foot.min(self.link_starts.estimate(least_cost).saturating_add(rest)))
    }

    /// The bits of a float, which sort as it does.
    fn guessed_total(
        &self,
        guess: Guess,
        graph: &Graph<'_>,
        work: &Work,
        (at, cost): (Point, u64),
        observer: Observer<'_>,
    ) -> u64 {
        let in_steps = |key: u64| key as f64 / graph.scale().straight as f64;
        let rest = match guess.heuristic {
            Some(heuristic) => {
                let least = work.targets.estimate(|area| heuristic.across(area.gap(at)).to_bits());
                f64::from_bits(least) * guess.cheapest_tile
            }
            None => in_steps(self.estimate(graph, work, at)),
        };
        observer.note(|| Event::Guess(at, (rest * 1e6).round() as u64));
        let total = if guess.is_greedy { rest } else { in_steps(cost) + guess.weight * rest };
        (total * GUESS_STEPS).round().to_bits()
    }

    /// Among ties, deeper positions go first, which is fastest. Turn counts need every shallower one done before.
    #[inline]
    fn rank(&self, cost: u64) -> u64 {
        if self.counts_turns { cost } else { !cost }
    }

    #[inline(always)]
    fn discover(
        &mut self,
        graph: &Graph<'_>,
        work: &Work,
        (slot, from): (usize, Option<usize>),
        cost: u64,
        observer: Observer<'_>,
    ) {
        let is_exact = self.estimates && self.guess.is_none();
        let estimate = is_exact.then(|| self.estimate(graph, work, graph.point(slot)));
        let total = match self.guess {
            Some(guess) => self.guessed_total(guess, graph, work, (graph.point(slot), cost), observer),
            None => cost.saturating_add(estimate.unwrap_or(0)),
        };
        self.costs[slot] = cost;
        self.queue.push(Reverse((total, self.rank(cost), slot as u32)));
        observer.note(|| Event::Discover {
            at: graph.point(slot),
            from: from.map(|from| graph.point(from)),
            cost: Some(graph.scale().cost(cost)),
            estimate: estimate.map(|estimate| graph.scale().cost(estimate)),
        });
    }

    pub(super) fn run(&mut self, graph: &Graph<'_>, work: &mut Work, observer: Observer<'_>) -> Result<Progress> {
        while let Some(&Reverse((total, rank, slot))) = self.queue.peek() {
            let (slot, cost) = (slot as usize, self.costs[slot as usize]);
            let least = if self.guess.is_some() { cost } else { total };
            if least >= graph.scale().limit {
                return Err(Scale::overflow());
            }
            if rank != self.rank(cost) {
                self.queue.pop();
                continue;
            }
            if work.targets.contains(slot) {
                return Ok(Progress::Found(self.straightest_target(work, slot)));
            }
            if !work.effort.spend() {
                return Ok(Progress::Paused);
            }
            self.queue.pop();
            if self.guess.is_some() {
                // A guess that is too high could reopen a position again and again. Nothing is cheaper than 0.
                self.costs[slot] = 0;
            }
            observer.note(|| Event::Expand(graph.point(slot)));
            for direction in graph.exits(slot) {
                let next = graph.step(slot, direction);
                let next_cost = cost + graph.step_key(slot, direction, next);
                let back = graph.way_back(slot, direction);
                let is_cheaper = !work.trail.has(next) || next_cost < self.costs[next];
                if is_cheaper {
                    work.trail.mark_again(next, back);
                    self.discover(graph, work, (next, Some(slot)), next_cost, observer);
                }
                if self.counts_turns && next_cost == self.costs[next] {
                    let (turns, ways_back) = self.turns[slot];
                    let turns = turns + u32::from(!Directions(ways_back).has(direction.opposite()));
                    let known = &mut self.turns[next];
                    if is_cheaper || turns < known.0 {
                        *known = (turns, 0);
                    }
                    known.1 |= u8::from(turns == known.0) << back as u8;
                }
            }
            for (next, link) in graph.links_from(slot) {
                let next_cost = cost + link.key_on(graph.scale());
                if !work.trail.has(next) || next_cost < self.costs[next] {
                    work.trail.mark_link(next, slot);
                    self.discover(graph, work, (next, Some(slot)), next_cost, observer);
                }
            }
        }
        Ok(Progress::Exhausted)
    }

    /// Of the targets that cost as little as `first`, the one with the fewest turns. They are all in the queue by now.
    fn straightest_target(&self, work: &Work, first: usize) -> usize {
        if !self.counts_turns {
            return first;
        }
        let queued = self.queue.iter().map(|entry| entry.0.2 as usize);
        let tied = queued.filter(|&slot| work.targets.contains(slot) && self.costs[slot] == self.costs[first]);
        tied.min_by_key(|&slot| (self.turns[slot].0, slot)).unwrap_or(first)
    }

    /// Writes the route with the fewest turns: going back, it keeps its heading wherever that is among the best.
    pub(super) fn trace_straightest(&self, graph: &Graph<'_>, start: usize, end: usize, points: &mut Vec<Point>) {
        let (mut slot, mut heading) = (end, None);
        points.push(graph.point(end));
        while slot != start {
            let mut ways_back = Directions(self.turns[slot].1);
            heading = heading.filter(|&heading| ways_back.has(heading)).or(ways_back.next());
            slot = heading.map_or(start, |heading| graph.step(slot, heading));
            points.push(graph.point(slot));
        }
        points.reverse();
    }
}
