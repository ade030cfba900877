//! Right of way among agents under orders.
//!
//! They do not push: one that is held up waits, so columns keep to their roads. Each that waits points to one that it
//! waits for. Where those form a ring, the oldest order has right of way, and whoever is in its path steps aside and stays
//! there until the oncoming column has passed. Those who only stand in the way step aside too.

use super::budget::Budget;
use super::gathering::{self, Census};
use super::lane::NO_WINDOW;
use super::member::{Guidance, Member, PATIENCE};
use super::passage::{Errand, LENGTHS, Passage};
use super::retreat::{PUSH, Retreats};
use super::scene::Stage;
use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::navigate::pibt::agent_set::AgentSet;

/// So many steps of a path are cleared at once.
const NOTICE: usize = 8;
/// One that steps aside keeps off so many steps of the path, and goes on when so many of its own are clear.
const SWEEP: usize = 48;
/// How many positions a search for a way round those who cannot move tries at first, and how often that is added.
const LONGEST_DETOUR: u32 = 1500;
const MOST_EFFORT: u32 = 10;
/// How many legs ahead a lane may be rejoined, and how many of its tiles must be clear there.
const MOST_LEGS: usize = 12;
const CLEAR_STRETCH: usize = 12;
const NOBODY: u32 = u32::MAX;

/// What it works in, which is kept only to save time.
#[derive(Clone, Default)]
pub(super) struct Traffic {
    passage: Passage,
    /// For each agent, one that it waits for, and the first agent whose chain of those has led to it.
    waits_for: Vec<u32>,
    reached_from: Vec<u32>,
    retreats: Retreats,
}

impl Traffic {
    pub(super) fn steer(&mut self, stage: Stage<'_>, members: &mut [Member], budget: &mut Budget) -> Result<()> {
        let mut census = Census::default();
        self.retreats.begin_step();
        self.waits_for.clear();
        self.waits_for.resize(members.len(), NOBODY);
        for agent in 0..members.len() {
            let scene = &stage.around(members, agent);
            let member = scene.member;
            match member.guidance {
                _ if member.is_held || member.pace.is_busy() => {}
                // Someone on its way has been given other things to do.
                _ if member.is_retreating() && member.clocks.still > 32 * PATIENCE * member.pace.beat() => {
                    members[agent].end_detour()
                }
                _ if member.is_retreating() => {}
                _ if member.is_yielding() => wait_aside(stage, members, agent),
                Guidance::Lane if member.is_ordered => self.look_ahead(stage, members, agent, budget)?,
                Guidance::Gathered if scene.is_out_of_place() => members[agent].lose_the_way(),
                Guidance::Gathered => gathering::close_up(stage, (members, agent), &mut census),
                Guidance::Gathering => {
                    gathering::find_place(stage, (members, agent), &mut census, (&mut self.passage, budget))?
                }
                _ if !member.is_ordered && scene.is_behind_large_queue() => members[agent].gather(Guidance::Gathering),
                _ => {}
            }
        }
        self.break_rings(stage, members, budget)
    }

    /// Finds what has held up an agent, and deals with it if that will not move by itself.
    fn look_ahead(
        &mut self,
        stage: Stage<'_>,
        members: &mut [Member],
        agent: usize,
        budget: &mut Budget,
    ) -> Result<()> {
        let scene = &stage.around(members, agent);
        let still = scene.member.clocks.still;
        if still == 0 {
            return Ok(());
        }
        let Some(ahead) = scene.ahead() else { return Ok(()) };
        // It asks nobody to move while it could not go on anyway.
        let queues = |&other: &usize| {
            let other = &members[other];
            !other.is_retreating() && !stays(other) && other.clocks.still > 0
        };
        let longest_still = scene.others_on(ahead).filter(queues).max_by_key(|&other| members[other].clocks.still);
        if scene.members_on(ahead).any(|other| scene.has_gathered(other)) {
            gathering::begin(stage, &mut members[agent]);
        } else if let Some(other) = longest_still {
            self.waits_for[agent] = other as u32;
        } else if scene.members_on(ahead).any(Member::is_retreating) {
            members[agent].clocks.still = 1;
        } else if scene.members_on(ahead).any(stays)
            && is_time_to_try(still)
            && budget.has_overdraft()
            && !self.clear_path(stage, members, agent, budget)?
            && still >= 4 * PATIENCE
        {
            self.go_round(stage, members, agent, budget)?;
        }
        Ok(())
    }

    fn break_rings(&mut self, stage: Stage<'_>, members: &mut [Member], budget: &mut Budget) -> Result<()> {
        self.reached_from.clear();
        self.reached_from.resize(members.len(), NOBODY);
        for first in 0..members.len() as u32 {
            let mut agent = first;
            while agent != NOBODY && self.reached_from[agent as usize] == NOBODY {
                self.reached_from[agent as usize] = first;
                agent = self.waits_for[agent as usize];
            }
            if agent == NOBODY || self.reached_from[agent as usize] != first || !budget.has_overdraft() {
                continue;
            }
            let next = |&other: &u32| Some(self.waits_for[other as usize]).filter(|&next| next != agent);
            let mut ring: Vec<usize> = std::iter::successors(Some(agent), next).map(|agent| agent as usize).collect();
            let scene = stage.around(members, agent as usize);
            ring.sort_unstable_by_key(|&agent| scene.rank(self.waits_for[agent] as usize));
            let still = ring.iter().map(|&agent| members[agent].clocks.still).min().unwrap_or(0);
            // The least steps aside. Where it has no room, the next must.
            for agent in ring.into_iter().filter(|_| is_time_to_try(still)) {
                if self.clear_path(stage, members, agent, budget)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Has those in an agent's path step aside. Returns whether all who are next to it can.
    fn clear_path(
        &mut self,
        stage: Stage<'_>,
        members: &mut [Member],
        agent: usize,
        budget: &mut Budget,
    ) -> Result<bool> {
        let scene = &stage.around(members, agent);
        let path: Vec<usize> = scene.path().take(SWEEP).collect();
        let tiles: Vec<usize> = path.iter().chain([&scene.slot]).flat_map(|&slot| scene.tiles(slot)).collect();
        let mut in_the_way = Vec::new();
        for (steps, &slot) in (0..).zip(&path).take(NOTICE) {
            let is_asked = |&other: &usize| {
                let member = &members[other];
                match scene.is_oncoming(member) {
                    _ if steps == 0 && (stays(member) || other == self.waits_for[agent] as usize) => true,
                    true => member.is_standing() || scene.rank(other) < scene.rank(agent),
                    false => member.is_standing() && !member.is_yielding() && !scene.has_gathered(member),
                }
            };
            in_the_way.extend(scene.others_on(slot).filter(is_asked).map(|other| (other, steps)));
        }
        let (beat, size, stalled) = (scene.member.pace.beat(), scene.member.size, scene.member.clocks.stalled);
        for (other, steps) in in_the_way {
            // It waits at least for as long as the agent takes to come and to pass, and longer if that has not helped.
            let wait = beat * (steps + size) + 3 + stalled % 13;
            let has_room = match members[other].may_be_moved_by(&members[agent]) {
                true => {
                    self.retreats.plan((stage, members), [other, agent], (&tiles, wait), (&mut self.passage, budget))?
                }
                false => !members[other].is_held,
            };
            if !has_room {
                return Ok(steps > 0);
            }
        }
        Ok(true)
    }

    /// Takes an agent round those who will not make way, to a later leg of its lane.
    fn go_round(&mut self, stage: Stage<'_>, members: &mut [Member], agent: usize, budget: &mut Budget) -> Result<()> {
        let scene = &stage.around(members, agent);
        let (berth, graph) = (scene.member.berth, scene.agents.graph(agent));
        let lane = &stage.lanes.all[berth.lane as usize];
        let is_clear = |&at: &Point| !scene.members_on(graph.layout().slot(at)).any(Member::is_standing);
        let legs = &lane.legs[berth.leg as usize..];
        let count = legs.iter().position(|leg| leg.ends_in_jump).map_or(legs.len(), |last| last + 1).min(MOST_LEGS);
        let Some(skipped) = legs[..count].iter().position(|leg| {
            lane.tiles[leg.last..].iter().take(if leg.ends_in_jump { 1 } else { CLEAR_STRETCH }).all(is_clear)
        }) else {
            if count == legs.len() {
                gathering::begin(stage, &mut members[agent]);
            }
            return Ok(());
        };
        let (target, typical) = (lane.tiles[legs[skipped].last], scene.typical_cost());
        // Each detour that has not helped makes it look farther, and think worse of asking others to move.
        let effort = u32::from(scene.member.detours).min(MOST_EFFORT) + 1;
        let extra =
            |slot| match scene.members_on(slot).filter(|other| other.is_standing()).map(|other| other.is_held).max() {
                None => Some(0),
                Some(is_held) => (!is_held).then_some(PUSH * LENGTHS[0] * typical * u64::from(effort).pow(2)),
            };
        let (surface, has_diagonals) = (stage.maps.grid.surface(stage.maps.moves), stage.maps.moves.has_diagonals());
        let estimate = |slot| {
            let (across, down) = surface.gap(graph.point(slot), Area::at(target));
            let aslant = if has_diagonals { LENGTHS[1] - LENGTHS[0] } else { LENGTHS[0] };
            (u64::from(across.max(down)) * LENGTHS[0] + u64::from(across.min(down)) * aslant) * typical.div_ceil(2)
        };
        // A search that runs long ends wherever it has got to.
        let will_do = |slot, tried| graph.point(slot) == target || tried == LONGEST_DETOUR * effort;
        let errand =
            Errand { extra: &extra, estimate: &estimate, will_do: &will_do, most_tried: LONGEST_DETOUR * effort };
        if let Some(way) = self.passage.search(graph, scene.slot, &errand, budget)? {
            let member = &mut members[agent];
            member.take_detour(way);
            (member.berth.leg, member.berth.width, member.window) = (berth.leg + skipped as u32, 0, NO_WINDOW);
        }
        Ok(())
    }
}

/// Counts down the wait of one that has stepped aside, and then ends it unless more are coming.
fn wait_aside(stage: Stage<'_>, members: &mut [Member], agent: usize) {
    let scene = &stage.around(members, agent);
    let has_right_of_way = |other: usize| {
        let member = &members[other];
        member.is_retreating()
            || scene.is_oncoming(member)
                && !member.is_yielding()
                && !member.has_stalled_for(32 * PATIENCE)
                && scene.rank(other) > scene.rank(agent)
    };
    let are_more_coming = || scene.path().take(SWEEP).any(|slot| scene.others_on(slot).any(has_right_of_way));
    match scene.member.aside {
        1 if scene.member.guidance == Guidance::Lane && are_more_coming() => members[agent].aside = PATIENCE,
        1 => members[agent].end_wait(),
        _ => return members[agent].aside -= 1,
    }
    members[agent].owed_to = None;
}

/// One that does not keep to the traffic's rules may never leave by itself either.
fn stays(member: &Member) -> bool {
    member.is_standing() || !member.keeps_to_traffic() && member.has_stalled_for(2)
}

/// What has failed is tried again, soon at first and then now and then.
fn is_time_to_try(still: u32) -> bool {
    still.is_power_of_two() || still.is_multiple_of(16)
}
