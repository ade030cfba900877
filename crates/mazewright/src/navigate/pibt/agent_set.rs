//! What a step needs to know about its agents.

use crate::base::cost::Cost;
use crate::map::graph::Graph;

/// The distance of a slot from which the goal cannot be reached.
pub(crate) const FAR: u32 = u32::MAX;
/// The distance of a slot that is not on the route of an agent that has only a route.
pub(crate) const OFF_ROUTE: u32 = FAR - 1;

/// A move that brings an agent nearer its goal.
#[derive(Clone, Copy)]
pub(crate) struct Gain {
    /// By how much.
    pub(crate) nearer: u32,
    pub(crate) cost: Cost,
    pub(crate) is_diagonal: bool,
    /// Who is there now.
    pub(crate) occupant: Option<usize>,
}

/// The agents, which are numbered from 0.
pub(crate) trait AgentSet {
    /// False if all agents [are together](Self::are_together).
    const HAS_RIVALS: bool = true;

    /// The map as the agent sees it.
    fn graph(&self, agent: usize) -> &Graph<'_>;

    fn goal(&self, agent: usize) -> usize;

    /// Whether two agents are going the same way, so that neither gains by getting past the other.
    #[inline]
    fn are_together(&self, _: usize, _: usize) -> bool {
        false
    }

    /// How far a slot near the agent is from its goal, in units of its own.
    fn distance(&self, agent: usize, slot: usize) -> u32;

    /// The same for a slot that may be a long way down a corridor.
    #[inline]
    fn distance_afar(&self, agent: usize, slot: usize) -> u32 {
        self.distance(agent, slot)
    }

    /// The cost of a move in those units.
    fn toll(&self, agent: usize, cost: Cost) -> u64;

    /// What an agent holds against a move that brings it nearer, in those units. `None` if it would rather wait.
    #[inline(always)]
    fn reluctance(&self, _agent: usize, _gain: Gain) -> Option<u64> {
        Some(0)
    }
}
