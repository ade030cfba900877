//! The moves of the small agents of a crowd that has orders.

use super::step_agents::StepAgents;
use crate::navigate::pibt::Stepper;
use crate::navigate::pibt::agent_set::{AgentSet, Gain};

/// Most have a free tile ahead or nowhere to go, which needs no pushing.
pub(super) fn decide(stepper: &mut Stepper, agents: &StepAgents<'_>, order: impl Iterator<Item = usize> + Clone) {
    for agent in order.clone() {
        let (member, origin) = (&agents.members[agent], stepper.origin(agent));
        if stepper.is_decided(agent) || member.keeps_to_traffic() && member.is_standing() {
            continue;
        }
        let mut best = (u64::MAX, None);
        if member.keeps_to_traffic() {
            agents.for_each_gain(agent, origin, |next, distance, gain| {
                let occupant = stepper.standing.get(next);
                let Some(reluctance) = agents.reluctance(agent, Gain { occupant, ..gain }) else { return };
                let rank = 2 * (distance + reluctance) + u64::from(occupant.is_some());
                if rank < best.0 && stepper.claims.get(next).is_none() {
                    best = (rank, Some(next));
                }
            });
        }
        let graph = agents.graph(agent);
        let is_clear = |next| {
            stepper.standing.get(next).is_none()
                && stepper.allows(graph, origin, next, graph.direction_between(origin, next))
        };
        match best.1 {
            None if member.keeps_to_traffic() => {}
            Some(next) if is_clear(next) => stepper.claim(agent, next),
            _ => stepper.finish(agents, std::iter::once(agent)),
        }
    }
    stepper.stay_unless_displaced(agents, order);
}
