//! The agents of a plan, with the cost from every position to each one's goal.

use std::collections::VecDeque;

use crate::base::cost::{Cost, Scale};
use crate::base::error::{Error, Result};
use crate::map::graph::Graph;
use crate::navigate::dial::Dial;
use crate::navigate::pibt::agent_set::{AgentSet, FAR};
use crate::store::limits::zeroed;

/// An agent's slot at each tick, up to the one from which it stays on its goal.
pub(super) type Path = Vec<u32>;

/// No route that an agent would take alone costs as much, so sums of a few such costs fit in 32 bits.
pub(super) const MOST_COST: u32 = 1 << 29;

/// What a move costs in a plan: the terrain that it enters, or its link's cost. A diagonal is no dearer, as it takes one
/// tick like any move.
#[inline]
pub(super) fn price(cost: Cost) -> u32 {
    (cost.straight() + cost.diagonal()).clamp(1, MOST_COST.into()) as u32
}

#[derive(Clone)]
pub(super) struct Agents {
    pub(super) starts: Vec<u32>,
    pub(super) goals: Vec<u32>,
    /// For the first so many agents.
    pub(super) tables: Vec<Vec<u32>>,
    /// Whether every move costs 1, so that costs are ticks.
    pub(super) is_plain: bool,
    /// The most steps of a route that one of those agents would take alone.
    pub(super) longest: u32,
}

impl Agents {
    pub(super) fn new(starts: Vec<u32>, goals: Vec<u32>, is_plain: bool) -> Self {
        Self { starts, goals, tables: Vec::new(), is_plain, longest: 0 }
    }

    /// Makes the next agent's table. Returns the work that it took.
    pub(super) fn measure_next(&mut self, graph: &Graph<'_>) -> Result<u64> {
        let agent = self.tables.len();
        let mut table: Vec<u32> = zeroed(graph.layout().slots())?;
        table.fill(FAR);
        let goal = self.goals[agent] as usize;
        table[goal] = 0;
        let work =
            if self.is_plain { breadth_first(graph, goal, &mut table) } else { dijkstra(graph, goal, &mut table)? };
        self.tables.push(table);
        if self.lone_cost(agent) == MOST_COST {
            self.tables.pop();
            let cause = format!("agent {agent}'s route costs {MOST_COST} or more, which is too much for a plan");
            return Err(Error::too_large(cause).with_fix("lower the costs of the terrain and the links"));
        }
        let onward = |&slot: &usize| self.cheapest_moves(graph, agent, slot).next();
        let steps = std::iter::successors(Some(self.starts[agent] as usize), onward).count() - 1;
        self.longest = self.longest.max(steps as u32);
        Ok(work)
    }

    /// What an agent's route would cost if it were alone.
    #[inline]
    pub(super) fn lone_cost(&self, agent: usize) -> u32 {
        self.tables[agent][self.starts[agent] as usize]
    }

    /// The slots that come next on a cheapest route to an agent's goal.
    pub(super) fn cheapest_moves(&self, graph: &Graph<'_>, agent: usize, slot: usize) -> impl Iterator<Item = usize> {
        let table = &self.tables[agent];
        let is_cheapest =
            move |&(next, cost): &(usize, Cost)| table[next].checked_add(price(cost)) == Some(table[slot]);
        graph.moves_from(slot).filter(is_cheapest).map(|(next, _)| next)
    }

    /// The prices of a path's moves, and 1 for each tick that it waits.
    pub(super) fn cost_of(&self, graph: &Graph<'_>, path: &Path) -> u64 {
        if self.is_plain {
            return path.len() as u64 - 1;
        }
        let tick = |step: &[u32]| {
            let moves = graph.moves_from(step[0] as usize).filter(|&(next, _)| next == step[1] as usize);
            moves.map(|(_, cost)| price(cost)).min().filter(|_| step[0] != step[1]).unwrap_or(1)
        };
        path.windows(2).map(tick).map(u64::from).sum()
    }
}

/// Fills in the steps to the goal. Returns the work that it took.
fn breadth_first(graph: &Graph<'_>, goal: usize, steps: &mut [u32]) -> u64 {
    let mut queue = VecDeque::from([goal]);
    let mut work = 0;
    while let Some(slot) = queue.pop_front() {
        work += 1;
        for (from, _) in graph.moves_into(slot) {
            if steps[from] == FAR {
                steps[from] = steps[slot] + 1;
                queue.push_back(from);
            }
        }
    }
    work
}

/// The same for the costs, which stop at [`MOST_COST`].
fn dijkstra(graph: &Graph<'_>, goal: usize, costs: &mut [u32]) -> Result<u64> {
    let onward = |slot| graph.moves_into(slot).map(|(from, cost)| (from, price(cost).into()));
    let mut dial = Dial::default();
    dial.spread(graph.layout(), Scale::WHOLE, std::iter::once((goal, 0)), onward, |_, _| true)?;
    for slot in dial.reached().iter().map(|&slot| slot as usize) {
        costs[slot] = dial.key(slot).map_or(FAR, |key| key.min(MOST_COST.into()) as u32);
    }
    Ok(dial.reached().len() as u64)
}

pub(super) struct Problem<'a> {
    pub(super) graph: &'a Graph<'a>,
    pub(super) agents: &'a Agents,
}

impl AgentSet for Problem<'_> {
    #[inline]
    fn graph(&self, _: usize) -> &Graph<'_> {
        self.graph
    }

    #[inline]
    fn goal(&self, agent: usize) -> usize {
        self.agents.goals[agent] as usize
    }

    #[inline]
    fn distance(&self, agent: usize, slot: usize) -> u32 {
        self.agents.tables[agent][slot]
    }

    #[inline]
    fn toll(&self, _: usize, cost: Cost) -> u64 {
        price(cost).into()
    }
}
