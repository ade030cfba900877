//! The moves of agents that cover several tiles. They choose before the rest.
//!
//! One move can need several tiles cleared, which one chain of pushes cannot do. So a large agent moves only onto free
//! tiles. Where it finds others, it reserves the tiles, which sends those away, and it moves on a later step.

use std::cmp::Reverse;

use super::member::{PATIENCE, slots_under};
use super::step_agents::StepAgents;
use crate::navigate::pibt::Stepper;
use crate::navigate::pibt::agent_set::AgentSet;

/// After so many steps with no gain, one step in so many is by lot.
const RESTLESS: u32 = 3;

pub(super) fn decide(stepper: &mut Stepper, agents: &StepAgents<'_>, agent: usize) {
    if stepper.is_decided(agent) {
        return;
    }
    let (grid, member) = (agents.maps.grid, &agents.members[agent]);
    let layout = grid.layout();
    let tiles = |slot: usize| slots_under(grid, slot, member.size);
    let origin = layout.slot(member.at);
    let is_new = |stepper: &Stepper, tile: usize| stepper.standing.get(tile) != Some(agent);
    let wanted_by_others = |slot: usize| tiles(slot).filter(|&tile| stepper.claims.get(tile).is_some()).count();
    let (here, in_the_way) = (agents.distance(agent, origin), wanted_by_others(origin));
    if in_the_way == 0 && (here == 0 || member.keeps_to_traffic()) {
        let is_free =
            |tile| !is_new(stepper, tile) || stepper.standing.get(tile).or(stepper.claims.get(tile)).is_none();
        let mut best = (u64::MAX, origin);
        if !member.is_standing() {
            agents.for_each_gain(agent, origin, |next, distance, gain| {
                if distance < best.0 && agents.reluctance(agent, gain).is_some() && tiles(next).all(is_free) {
                    best = (distance, next);
                }
            });
        }
        if best.1 == origin && member.clocks.still > 0 {
            hold_place(stepper, agents, agent);
        }
        tiles(origin).for_each(|tile| stepper.reserve(agent, tile));
        tiles(best.1).take_while(|_| best.1 != origin).for_each(|tile| stepper.reserve(agent, tile));
        return stepper.claim(agent, best.1);
    }
    // Several that come back to a goal that is free again may each block the others' last step.
    let is_pressing = member.detours > 0
        && member.has_stalled_for(PATIENCE)
        && stepper.standing.get(agents.goal(agent)).is_none_or(|other| agents.members[other].at != member.goal);
    let is_behind_fellow = |next: usize| {
        let mut occupants = tiles(next).filter_map(|tile| stepper.standing.get(tile));
        occupants.any(|other| other != agent && agents.are_together(agent, other))
    };
    let mut choices = Vec::new();
    let mut is_hindered = false;
    let mut free_moves = Vec::new();
    for (next, cost) in agents.graph(agent).moves_from(origin) {
        let there = agents.distance(agent, next);
        let helps = if in_the_way > 0 {
            wanted_by_others(next) < in_the_way
        } else {
            there < here && (is_pressing || !is_behind_fellow(next))
        };
        is_hindered |= helps;
        if tiles(next).all(|tile| !is_new(stepper, tile) || stepper.claims.get(tile).is_none()) {
            free_moves.push((0, Reverse(0), next));
            if helps {
                // Of two ways out of another's path, the sideways one clears less at first, and then clears it for good.
                choices.push((u64::from(there) + agents.toll(agent, cost), Reverse(wanted_by_others(next)), next));
            }
        }
    }
    // Whoever it is waiting for may be wedged in by it, so now and then it steps anywhere.
    if is_hindered && member.clocks.stalled >= RESTLESS && stepper.rng.below(RESTLESS) == 0 {
        choices = free_moves;
    }
    stepper.rng.shuffle(&mut choices);
    let mut destination = origin;
    if let Some((.., next)) = choices.into_iter().min_by_key(|&(cost, cleared, _)| (cost, cleared)) {
        if tiles(next).all(|tile| !is_new(stepper, tile) || stepper.standing.get(tile).is_none()) {
            destination = next;
        }
        tiles(next).for_each(|tile| stepper.reserve(agent, tile));
    }
    tiles(origin).for_each(|tile| stepper.reserve(agent, tile));
    stepper.claim(agent, destination);
}

/// Keeps small agents from slipping onto the tiles that a large one waits for, while those who are on them move off.
fn hold_place(stepper: &mut Stepper, agents: &StepAgents<'_>, agent: usize) {
    let Some(ahead) = agents.best_move(agent, stepper.origin(agent)) else { return };
    let tiles = || slots_under(agents.maps.grid, ahead, agents.members[agent].size);
    if tiles()
        .filter_map(|tile| stepper.standing.get(tile))
        .all(|other| other == agent || agents.members[other].pace.is_busy())
    {
        for tile in tiles() {
            if stepper.standing.get(tile).or(stepper.claims.get(tile)).is_none() {
                stepper.reserve(agent, tile);
            }
        }
    }
}
