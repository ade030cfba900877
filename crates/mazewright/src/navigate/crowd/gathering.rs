//! Gathering round a goal. One that comes up against those who stand there slides along them until it is near enough.

use std::cell::Cell;
use std::collections::HashMap;

use super::budget::Budget;
use super::member::{Guidance, MOST_DETOURS, Member, PATIENCE};
use super::passage::{Errand, Passage};
use super::scene::{Scene, Stage};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::navigate::pibt::agent_set::AgentSet;

/// A search for a nearer place gives up after so many positions, for each tile of the agent's side.
const LONGEST_SLIDE: u32 = 100;
/// Those who have gathered may take up so many times the tiles that they cover, in tenths.
const LOOSENESS: u64 = 22;
/// One that has been moved so many tiles from its place goes back.
const MOST_DRIFT: u32 = 8;

/// For each goal, the tiles under those who have gathered. It is counted when a step first needs it.
#[derive(Default)]
pub(super) struct Census(Option<HashMap<Point, u64>>);

impl Census {
    /// Of the disc that is near enough to an agent's goal, as the maps' flights are counted.
    fn radius_squared(&mut self, scene: &Scene<'_>) -> u32 {
        let gathered = self.0.get_or_insert_with(|| {
            let mut tiles = HashMap::new();
            for member in scene.agents.members.iter().filter(|member| member.guidance == Guidance::Gathered) {
                *tiles.entry(member.goal).or_default() += u64::from(member.size).pow(2);
            }
            tiles
        });
        let tiles = gathered.get(&scene.member.goal).unwrap_or(&0) + 2 * u64::from(scene.member.size).pow(2);
        let hexagons = if scene.agents.maps.moves.stagger().is_some() { 4 } else { 1 };
        (tiles * hexagons * LOOSENESS * 10 / 314).min(u32::MAX.into()) as u32
    }
}

impl Scene<'_> {
    /// Whether another stands round the agent's goal. Small ones that were not ordered only press toward it.
    pub(super) fn has_gathered(&self, other: &Member) -> bool {
        let presses = !other.is_ordered && other.size == 1 && other.has_stalled_for(PATIENCE);
        let is_there = other.guidance == Guidance::Gathered || other.at == other.goal;
        other.goal == self.member.goal && (is_there && other.way.len() < 2 || presses)
    }

    fn is_goal_free(&self) -> bool {
        !self.members_on(self.agents.maps.grid.layout().slot(self.member.goal)).any(|other| other.at == other.goal)
    }

    /// For one that has gathered. If it was not ordered, it still wants the goal itself.
    pub(super) fn is_out_of_place(&self) -> bool {
        let (member, maps) = (self.member, self.agents.maps);
        !maps.views[member.kind as usize].open_bits().get(self.slot)
            || member.at != member.nearest.0 && maps.flight(member.at, member.nearest.0) > MOST_DRIFT.pow(2)
            || !member.is_ordered && self.is_goal_free()
    }

    /// Large agents with one goal would queue along the cheapest way there, and so stop far short of it.
    pub(super) fn is_behind_large_queue(&self) -> bool {
        self.member.size > 1
            && self.member.clocks.stalled > 0
            && self.agents.maps.is_on_floor_of_goal(self.member)
            && !self.is_goal_free()
            && self.ahead().is_some_and(|ahead| self.members_on(ahead).any(|other| self.has_gathered(other)))
    }
}

/// Now and then, lets one that has had to stop far from its goal come closer, if there is room by now.
pub(super) fn close_up(stage: Stage<'_>, (members, agent): (&mut [Member], usize), census: &mut Census) {
    let member = &mut members[agent];
    member.clocks.queued = member.clocks.queued.wrapping_add(1) % (2 * PATIENCE);
    if member.clocks.queued > 0 || !(1..MOST_DETOURS).contains(&member.detours) {
        return;
    }
    let scene = &stage.around(members, agent);
    let (graph, goal) = (scene.agents.graph(agent), scene.member.goal);
    let flight = stage.maps.flight(scene.member.at, goal);
    let has_room =
        |(next, _)| stage.maps.flight(graph.point(next), goal) < flight && scene.others_on(next).next().is_none();
    if graph.moves_from(scene.slot).any(has_room) && flight / 3 > census.radius_squared(scene) {
        members[agent].lose_the_way();
    }
}

/// On another floor than its goal's, it has come as near as it can.
pub(super) fn begin(stage: Stage<'_>, member: &mut Member) {
    member.gather(if stage.maps.is_on_floor_of_goal(member) { Guidance::Gathering } else { Guidance::Gathered });
}

/// Lets an agent that is gathering go on, slide along the others, or stop.
pub(super) fn find_place(
    stage: Stage<'_>,
    (members, agent): (&mut [Member], usize),
    census: &mut Census,
    (passage, budget): (&mut Passage, &mut Budget),
) -> Result<()> {
    let scene = &stage.around(members, agent);
    let Scene { agents, member, .. } = scene;
    let (graph, here) = (agents.graph(agent), agents.distance(agent, scene.slot));
    let is_stalled = member.clocks.still > 0 && member.clocks.still.is_multiple_of(PATIENCE * member.pace.beat());
    let is_in_the_way =
        |other: &Member| other.is_standing() || scene.has_gathered(other) || is_stalled && other.clocks.still > 0;
    let leads_on = |(next, _)| agents.distance(agent, next) < here && !scene.members_on(next).any(is_in_the_way);
    if !is_stalled && graph.moves_from(scene.slot).any(leads_on) {
        return Ok(());
    }
    let flight = stage.maps.flight(member.at, member.goal);
    let radius_squared = census.radius_squared(scene);
    if flight <= radius_squared {
        members[agent].gather(Guidance::Gathered);
        return Ok(());
    } else if !budget.has_overdraft() {
        return Ok(());
    }
    let (nearer, has_met_fellow) = (flight.isqrt().saturating_sub(1).pow(2), Cell::new(false));
    let farthest = (flight.isqrt() + 2 + 2 * member.size.min(1 << 10)).saturating_pow(2);
    let extra = |slot| {
        has_met_fellow.set(has_met_fellow.get() || scene.members_on(slot).any(|other| scene.has_gathered(other)));
        let is_astray = stage.maps.flight(graph.point(slot), member.goal) > farthest;
        (!is_astray && !scene.members_on(slot).any(is_in_the_way)).then_some(0)
    };
    let may_go_on = member.detours < MOST_DETOURS;
    // Far from the goal, only the ground itself is a reason to stop. A jam is not, unless it lasts.
    let may_stop = flight / 3 <= radius_squared || !is_stalled || !may_go_on;
    let will_do = |slot, _| may_go_on && stage.maps.flight(graph.point(slot), member.goal) <= nearer;
    let errand = Errand { extra: &extra, estimate: &|_| 0, will_do: &will_do, most_tried: LONGEST_SLIDE * member.size };
    match (passage.search(graph, scene.slot, &errand, budget)?, has_met_fellow.get() && may_stop) {
        (Some(way), _) => members[agent].take_detour(way),
        (None, true) => {
            members[agent].gather(Guidance::Gathered);
            members[agent].detours = members[agent].detours.saturating_add(1);
        }
        (None, false) => members[agent].lose_the_way(),
    }
    Ok(())
}
