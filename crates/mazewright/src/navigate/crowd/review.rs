//! Noticing edits: whose way may now be broken or beaten, and finding it again, for those nearest the edit first.
//!
//! An agent walks on meanwhile. Tables need none of this, since they are repaired.

use super::budget;
use super::detours::{is_legal, mend_cheaply};
use super::guides::Guides;
use super::maps::Maps;
use super::member::{Guidance, Member};
use super::router::Reply;
use super::snapshot::{Affected, Change};
use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::graph::Graph;
use crate::map::grid::Grid;

/// More changed areas than this are taken as one.
const MOST_AREAS: usize = 16;
/// A review may wait a step for each so many tiles between the agent and the edit.
const TILES_A_STEP: u32 = 4;

/// The edits since the last step, as they bear on one kind of unit.
struct News<'a> {
    view: &'a Grid,
    graph: &'a Graph<'a>,
    affected: &'a Affected,
    /// Where there may be a new way, or new costs.
    altered: Vec<Area>,
}

impl<'a> News<'a> {
    fn new(maps: &Maps<'a>, kind: usize, changes: &[Change], affected: &'a Affected) -> Self {
        let view = maps.views[kind];
        // To a unit that goes through walls, a new one is other ground.
        let is_other_ground = |at| view.is_open(at) && !maps.grid.is_open(at);
        let alters = |change: &&Change| {
            !change.is_only_closed || view.even_cost().is_none() && change.area.points().any(is_other_ground)
        };
        let altered = few(changes.iter().filter(alters).map(|change| change.area).collect());
        Self { view, graph: &maps.graphs[kind], affected, altered }
    }

    fn breaks(&self, from: Point, to: Point) -> bool {
        (self.affected.has(from) || self.affected.has(to)) && !is_legal(self.graph, from, to)
    }

    /// Whether a way through an altered area could cost less than an agent's, which has at most so many steps.
    fn may_beat(&self, member: &Member, steps: usize) -> bool {
        let most = (steps as u64).saturating_mul(self.view.dearest().into()).saturating_mul(self.longest_step());
        let slack = u64::from(member.size + 1) * 2 * self.graph.scale().diagonal * u64::from(self.view.cheapest());
        self.altered.iter().any(|&area| {
            let least = self.graph.least_cost(member.at, area).saturating_add(self.graph.least_cost(member.goal, area));
            self.view.has_links() || least.saturating_sub(slack) < most
        })
    }

    fn longest_step(&self) -> u64 {
        let scale = self.graph.scale();
        if scale.diagonal < 2 * scale.straight { scale.diagonal } else { scale.straight }
    }
}

fn few(mut areas: Vec<Area>) -> Vec<Area> {
    if areas.len() > MOST_AREAS {
        areas = vec![areas.iter().fold(areas[0], |all, area| all.with(area.low).with(area.high))];
    }
    areas
}

impl Guides {
    /// Marks those whose way should be looked at again.
    pub(super) fn notice(&mut self, maps: &Maps<'_>, members: &mut [Member], changes: &[Change], affected: &Affected) {
        let news: Vec<_> = (0..maps.views.len()).map(|kind| News::new(maps, kind, changes, affected)).collect();
        let areas = few(changes.iter().map(|change| change.area).collect());
        let indexed = maps.indexed.iter().flatten().count();
        self.budget.spend_on_repairs(budget::FOR_REPAIR * (indexed * changes.len().min(MOST_AREAS)) as u64);
        // For each lane, the last of its legs that is broken.
        let broken: Vec<Option<usize>> = (self.lanes.all.iter())
            .map(|lane| {
                lane.legs.iter().rposition(|leg| {
                    let tiles = &lane.tiles[leg.first..lane.tiles.len().min(leg.last + 2)];
                    (leg.ends_in_jump || affected.meets(leg.core))
                        && tiles.windows(2).any(|pair| news[lane.kind as usize].breaks(pair[0], pair[1]))
                })
            })
            .collect();
        for member in members {
            let news = &news[member.kind as usize];
            let is_due = match member.guidance {
                Guidance::Route if member.at != member.goal && news.may_beat(member, member.way.len()) => true,
                Guidance::Route => {
                    // With no index, going round a new wall takes far less than a new route.
                    let may_mend = maps.indexed[member.kind as usize].is_none() && self.budget.has_any();
                    let first_broken = |way: &[Point]| way.windows(2).rposition(|step| news.breaks(step[1], step[0]));
                    first_broken(&member.way).is_some_and(|step| {
                        !(may_mend && mend_cheaply(news.graph, &mut member.way, step + 1, &mut self.budget))
                            || first_broken(&member.way).is_some()
                    })
                }
                Guidance::Lane => {
                    let lane = &self.lanes.all[member.berth.lane as usize];
                    let steps = if lane.end() == member.goal { lane.steps_from(member.berth.leg) } else { usize::MAX };
                    broken[member.berth.lane as usize] >= Some(member.berth.leg as usize)
                        || news.may_beat(member, steps.saturating_add(member.way.len()))
                }
                Guidance::NoWay => !news.altered.is_empty(),
                // The repair of a large table has no bound, so a budget cannot hold it.
                Guidance::Table if self.budget.is_limited && !self.is_classic && !maps.is_small() => {
                    member.forget_the_way();
                    false
                }
                Guidance::Table | Guidance::Awaited | Guidance::Gathering | Guidance::Gathered => false,
            };
            if is_due {
                let tiles = areas.iter().map(|area| area.moves_from(member.at)).min().unwrap_or(0);
                let due = self.clock + u64::from(tiles / TILES_A_STEP);
                member.review = Some(member.review.map_or(due, |old| old.min(due)));
            }
        }
    }

    /// Finds the way again for those who are marked, as far as the budget goes, or half of it if others wait.
    pub(super) fn review(&mut self, maps: &Maps<'_>, members: &mut [Member], do_others_wait: bool) -> Result<()> {
        let mut due: Vec<(u64, u32)> =
            (0..).zip(&*members).filter_map(|(index, member)| Some((member.review?, index))).collect();
        due.sort_unstable();
        let has_time = |guides: &Self| {
            if do_others_wait { guides.budget.has_half() } else { guides.budget.has_any() || guides.budget.credit > 0 }
        };
        for (place, &(_, index)) in due.iter().enumerate() {
            let member = &members[index as usize];
            if member.review.is_none() {
                continue;
            } else if !has_time(self) {
                break;
            }
            let is_done = if member.is_ordered || member.guidance == Guidance::Lane {
                let rest = due[place..].iter().map(|&(_, index)| index);
                let is_fellow = |&other: &u32| {
                    let other = &members[other as usize];
                    other.review.is_some() && other.group() == member.group() && other.guidance != Guidance::Route
                };
                let group: Vec<u32> = std::iter::once(index).chain(rest.skip(1).filter(is_fellow)).collect();
                self.give_lanes(maps, members, &group)?
            } else {
                self.review_route(maps, &mut members[index as usize])?
            };
            if !is_done {
                break;
            }
        }
        Ok(())
    }

    /// Returns false if the budget has run out.
    fn review_route(&mut self, maps: &Maps<'_>, member: &mut Member) -> Result<bool> {
        let reply = match maps.start_of(member) {
            Some(start) => self.router.ask(maps, member.kind, [start, member.goal], (&mut self.budget, false))?,
            None => Reply::NoWay,
        };
        match reply {
            Reply::Found(route) => {
                let had_way = member.guidance == Guidance::Route;
                member.take_route(route.points());
                // It has come no nearer for this, so one that is stuck stays so however often the map is edited.
                member.nearest.1 -= u32::from(had_way);
            }
            Reply::NoWay => member.have_no_way(),
            Reply::Later => {
                self.stand_if_paused(member);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
