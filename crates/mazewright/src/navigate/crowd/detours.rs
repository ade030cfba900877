//! Keeping to a way: back onto it after a push, and round whatever has got in it.

use super::budget::{self, Budget};
use super::member::{Guidance, Member, PATIENCE, footprint};
use super::step_agents::{NEAR, StepAgents};
use crate::base::cost::Scale;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::navigate::pibt::Stepper;
use crate::navigate::pibt::agent_set::AgentSet;
use crate::navigate::search::{Query, Route, Searcher};
use crate::navigate::world::{Explorer, World};

/// How many tiles a search for a short way round may meet: round a new wall, and round an agent.
const ROUND_A_WALL: u32 = 2048;
const ROUND_AN_AGENT: u32 = 128;
/// A way round a wall leaves the old one so many steps before it, and is back twice as many after.
const BERTH: usize = 4;
/// One part in so many is little to add to a way.
const LITTLE: u64 = 16;
/// How far along its way an agent looks for a tile to rejoin it at, or for what is holding up a queue.
const HORIZON: usize = 128;

/// The tiles near an agent, as a search for the nearest that `will_do` sees them.
struct Vicinity<'a> {
    graph: &'a Graph<'a>,
    is_blocked: &'a dyn Fn(usize) -> bool,
    will_do: &'a dyn Fn(usize) -> bool,
}

impl World for Vicinity<'_> {
    type Place = usize;

    fn exits(&self, &from: &usize, mut exit: impl FnMut(usize, u32)) {
        for (next, cost) in self.graph.moves_from(from).filter(|&(next, _)| !(self.is_blocked)(next)) {
            exit(next, cost.key_on(Scale::NARROW).try_into().unwrap_or(u32::MAX));
        }
    }

    fn is_at(&self, &place: &usize, _: &usize) -> bool {
        (self.will_do)(place)
    }
}

impl Vicinity<'_> {
    /// The way from its end to `from`.
    fn search(&self, from: Point, limit: u32, budget: &mut Budget) -> Option<Vec<Point>> {
        let (start, mut explorer) = (self.graph.layout().slot(from), Explorer::new().limit(limit));
        let found = explorer.route(self, start, &start);
        budget.spend(budget::FOR_DETOUR_TILE * explorer.met());
        let (slots, _) = found.ok()??;
        Some(slots.into_iter().rev().map(|slot| self.graph.point(slot)).collect())
    }
}

pub(super) fn is_legal(graph: &Graph<'_>, from: Point, to: Point) -> bool {
    if !graph.layout().contains(from) || !graph.layout().contains(to) {
        return false;
    }
    let (from, to) = (graph.layout().slot(from), graph.layout().slot(to));
    graph.direction_between(from, to).is_some()
        || graph.open().get(from) && graph.links_from(from).any(|(next, _)| next == to)
}

/// Makes an agent's way end where the agent is, and mends the part of it that is near.
pub(super) fn follow(graph: &Graph<'_>, member: &mut Member, budget: &mut Budget) {
    let (at, way) = (member.at, &mut member.way);
    let near = way.len().saturating_sub(NEAR)..way.len();
    match near.clone().find(|&index| way[index] == at) {
        Some(index) => way.truncate(index + 1),
        None => {
            // Where it cannot step back, this leaves a broken step to be mended.
            let rejoined = near.into_iter().find(|&index| is_legal(graph, at, way[index]));
            way.truncate(rejoined.map_or(way.len(), |index| index + 1));
            way.push(at);
        }
    }
    let broken = (1..way.len()).rev().take(NEAR).find(|&index| !is_legal(graph, way[index], way[index - 1]));
    let is_whole = broken.filter(|_| budget.allows_detour()).is_none_or(|broken| {
        let from = (broken + BERTH).min(way.len() - 1);
        splice(graph, way, from, broken.saturating_sub(2 * BERTH), &|_| false, (ROUND_A_WALL, budget))
    });
    if member.guidance == Guidance::Route && !is_whole {
        member.forget_the_way();
    } else if member.guidance != Guidance::Route && (!is_whole || way.len() == 1) {
        member.end_detour();
    }
}

/// Mends a way round its broken step from the tile at `broken`, if that adds little to it. Returns whether it has.
pub(super) fn mend_cheaply(graph: &Graph<'_>, way: &mut Vec<Point>, broken: usize, budget: &mut Budget) -> bool {
    let (from, last, mut mended) = ((broken + BERTH).min(way.len() - 1), broken.saturating_sub(2 * BERTH), way.clone());
    let cost = |way: &[Point]| {
        let legal = way.windows(2).filter(|step| is_legal(graph, step[1], step[0]));
        legal.map(|step| graph.cost_between(step[1], step[0]).key_on(Scale::NARROW)).fold(0, u64::saturating_add)
    };
    let is_cheap = splice(graph, &mut mended, from, last, &|_| false, (ROUND_A_WALL, budget)) && {
        budget.spend(2 * way.len() as u64);
        cost(&mended) / (LITTLE + 1) <= cost(way) / LITTLE
    };
    if is_cheap {
        *way = mended;
    }
    is_cheap
}

/// Replaces the steps from the tile at `from` with a way to one at `last` or farther on. Returns whether it could.
fn splice(
    graph: &Graph<'_>,
    way: &mut Vec<Point>,
    from: usize,
    last: usize,
    is_blocked: &dyn Fn(usize) -> bool,
    (limit, budget): (u32, &mut Budget),
) -> bool {
    let onward = last.saturating_sub(HORIZON)..last + 1;
    let index_of = |at: Point| onward.clone().find(|&index| way[index] == at);
    let will_do = |slot| index_of(graph.point(slot)).is_some();
    let Some(detour) = Vicinity { graph, is_blocked, will_do: &will_do }.search(way[from], limit, budget) else {
        return false;
    };
    let Some(rejoined) = index_of(detour[0]) else { return false };
    way.splice(rejoined..=from, detour);
    true
}

/// The agents that cannot be pushed: those that are held, and to a small agent the large ones too. Slower ones are
/// passed in the same way.
pub(super) struct Obstacles<'a> {
    pub(super) grid: &'a Grid,
    pub(super) stepper: &'a Stepper,
}

impl Obstacles<'_> {
    fn blocks(members: &[Member], other: usize, agent: usize) -> bool {
        let (one, another) = (&members[agent], &members[other]);
        let is_slower = one.pace.slowness > 0 && another.pace.slowness > one.pace.slowness && another.pace.is_busy();
        other != agent && (another.is_held || another.size > 1 && one.size == 1 || is_slower)
    }

    fn is_on(&self, members: &[Member], agent: usize, slot: usize) -> bool {
        let layout = self.grid.layout();
        let tiles = footprint(self.grid, layout.point(slot), members[agent].size);
        let mut occupants = tiles.filter_map(|tile| self.stepper.standing.get(layout.slot(tile)));
        occupants.any(|other| Self::blocks(members, other, agent))
    }

    /// Whether there is one on every tile that would bring an agent nearer.
    pub(super) fn are_in_the_way(&self, agents: &StepAgents<'_>, agent: usize) -> bool {
        let slot = self.grid.layout().slot(agents.members[agent].at);
        let here = agents.distance(agent, slot);
        let moves = agents.graph(agent).moves_from(slot);
        let mut nearer = moves.map(|(next, _)| next).filter(|&next| agents.distance(agent, next) < here).peekable();
        nearer.peek().is_some() && nearer.all(|next| self.is_on(agents.members, agent, next))
    }

    /// Whether an agent's guidance leads onto one before long, as it does for all who queue behind an agent that is blocked.
    pub(super) fn lie_ahead(&self, agents: &StepAgents<'_>, agent: usize) -> bool {
        let (member, graph, layout) = (&agents.members[agent], agents.graph(agent), self.grid.layout());
        let is_blocked = |slot| self.is_on(agents.members, agent, slot);
        let on_its_way = member.way.iter().rev().skip(1).take(HORIZON).map(|&at| layout.slot(at));
        let Some(table) = member.table.map(|table| &agents.tables[table as usize]) else {
            let downhill = |&slot: &usize| agents.best_move(agent, slot).filter(|_| member.way.is_empty());
            let in_window = std::iter::successors(downhill(&layout.slot(member.at)), downhill);
            return on_its_way.chain(in_window).any(is_blocked);
        };
        let downhill = |&slot: &usize| {
            let nearer = graph.moves_from(slot).filter(|&(next, _)| table.keys[next] < table.keys[slot]);
            nearer.min_by_key(|&(next, cost)| u64::from(table.keys[next]) + table.toll(cost)).map(|(next, _)| next)
        };
        let from = layout.slot(member.way.first().copied().unwrap_or(member.at));
        on_its_way.chain(std::iter::successors(downhill(&from), downhill).take(HORIZON)).any(is_blocked)
    }

    /// The way for an agent that goes round those next to it, if a small search finds one.
    pub(super) fn short_way_round(
        &self,
        agents: &StepAgents<'_>,
        agent: usize,
        budget: &mut Budget,
    ) -> Option<Vec<Point>> {
        let (member, graph) = (&agents.members[agent], agents.graph(agent));
        let is_blocked = |slot| self.is_on(agents.members, agent, slot);
        if member.way.is_empty() {
            let here = agents.distance(agent, self.grid.layout().slot(member.at));
            let will_do = |slot| agents.distance(agent, slot) < here;
            return Vicinity { graph, is_blocked: &is_blocked, will_do: &will_do }.search(
                member.at,
                ROUND_AN_AGENT,
                budget,
            );
        }
        let (mut way, from) = (member.way.clone(), member.way.len() - 1);
        splice(graph, &mut way, from, from - 1, &is_blocked, (ROUND_AN_AGENT, budget)).then_some(way)
    }

    /// A cheapest route to the agent's goal that meets none of them.
    ///
    /// Under a limit, the longer that the agent has been held up, the longer the search may be.
    pub(super) fn long_way_round<'s>(
        &self,
        agents: &StepAgents<'_>,
        agent: usize,
        searcher: &'s mut Searcher,
        budget: &mut Budget,
    ) -> Result<Option<&'s Route>> {
        let (members, member) = (agents.members, &agents.members[agent]);
        let (view, moves) = (agents.maps.views[member.kind as usize], agents.maps.moves);
        if !view.is_open(member.at) || !view.is_open(member.goal) || self.is_on(members, agent, agents.goal(agent)) {
            return Ok(None);
        }
        let others = (0..members.len()).filter(|&other| Self::blocks(members, other, agent));
        let tiles = others.flat_map(|other| footprint(view, members[other].at, members[other].size));
        let avoided: Vec<Point> = tiles.flat_map(|tile| view.positions_over(tile, member.size)).collect();
        let most = if budget.is_limited { budget.of_steps(member.clocks.stalled / PATIENCE) } else { u64::MAX };
        let answer =
            searcher.find(view, Query::new(member.at, member.goal).moves(moves).avoid(&avoided).budget(most))?;
        budget.spend(answer.expanded() + avoided.len() as u64);
        Ok(answer.route())
    }
}
