//! The agents of a plan, with the steps from every position to each one's goal.

use std::collections::VecDeque;

use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::map::graph::Graph;
use crate::navigate::pibt::cast::{Cast, FAR};
use crate::store::limits::zeroed;

/// An agent's slot at each tick, up to the one from which it stays on its goal.
pub(super) type Path = Vec<u32>;

#[derive(Clone)]
pub(super) struct Agents {
    pub(super) starts: Vec<u32>,
    pub(super) goals: Vec<u32>,
    /// For the first so many agents.
    pub(super) tables: Vec<Vec<u32>>,
}

impl Agents {
    /// Makes the next agent's table. Returns the work that it took.
    pub(super) fn measure_next(&mut self, graph: &impl Graph) -> Result<u64> {
        let mut steps: Vec<u32> = zeroed(graph.layout().slots())?;
        steps.fill(FAR);
        let goal = self.goals[self.tables.len()] as usize;
        steps[goal] = 0;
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
        self.tables.push(steps);
        Ok(work)
    }

    /// The steps of an agent's route if it were alone.
    #[inline]
    pub(super) fn lone_steps(&self, agent: usize) -> u32 {
        self.tables[agent][self.starts[agent] as usize]
    }
}

pub(super) struct Problem<'a, G> {
    pub(super) graph: &'a G,
    pub(super) agents: &'a Agents,
}

impl<G: Graph> Cast for Problem<'_, G> {
    type Graph = G;

    #[inline]
    fn graph(&self, _: usize) -> &G {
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
    fn toll(&self, _: usize, _: Cost) -> u64 {
        0
    }
}
