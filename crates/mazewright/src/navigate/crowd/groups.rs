//! Guiding a group to one goal: a lane for the farthest member, which all who are near it join, and so on for the rest.

use std::cmp::Reverse;

use super::budget::Budget;
use super::guides::Guides;
use super::lane::{Lane, MARGINS};
use super::lanes::{Entry, Lanes};
use super::maps::Maps;
use super::member::{Guidance, Member};
use super::router::Reply;
use super::window::{Berth, Window};
use crate::base::area::Area;
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::Point;

/// Joining a lane may add about one part in so many to an agent's walk.
const DETOUR_SHARE: u64 = 10;
/// A group that needs more routes than this is scattered, and the rest of it takes branches to those.
const FEW_TRUNKS: usize = 2;
/// A branch is at most one part in so many of the steps that follow it, and of their cost. That adds some 3% to a walk.
const BRANCH_SHARES: (usize, u64) = (8, 3);
/// An order to a place that a unit cannot get to takes it as near as it can, if that is within so many tiles.
const NEAR_ENOUGH: i32 = 64;
/// Members within a square of this side are likely to share a lane.
const CLUSTER: u32 = 32;

/// The tiles of a route, and about what it costs.
type Trunk = (Vec<Point>, u64);

/// Those of a group who have yet to be guided.
struct Waiting {
    /// From west to east, each with its place among the crowd's members.
    by_column: Vec<(Point, u32)>,
    is_served: Vec<bool>,
}

impl Guides {
    /// Gives lanes to members of one kind with one goal, to the first before the rest. Returns false if some are left.
    pub(super) fn give_lanes(&mut self, maps: &Maps<'_>, members: &mut [Member], group: &[u32]) -> Result<bool> {
        let Member { kind, goal, .. } = members[group[0] as usize];
        let view = maps.views[kind as usize];
        let mut by_column: Vec<_> = group.iter().map(|&index| (members[index as usize].at, index)).collect();
        by_column.sort_unstable_by_key(|&(at, index)| (at.x, at.y, index));
        let mut waiting = Waiting { is_served: vec![false; group.len()], by_column };
        let has_field = maps.indexed[kind as usize].is_none() && suits_field(maps, members, group);
        if has_field && !self.budget.pays_for(view.layout().slots() as u64) {
            return Ok(false);
        }
        let mut trunks = Vec::new();
        for &index in group {
            let at = members[index as usize].at;
            let place =
                waiting.by_column.partition_point(|&(other, number)| (other.x, other.y, number) < (at.x, at.y, index));
            if std::mem::replace(&mut waiting.is_served[place], true) {
                continue;
            }
            let member = &mut members[index as usize];
            let Some(ends) = ends_for(maps, member, &mut self.budget)? else {
                member.have_no_way();
                continue;
            };
            let found = if has_field && ends[1] == goal {
                let field = self.field.toward(view, &[goal])?;
                let tiles = || std::iter::successors(Some(ends[0]), |&at| field.next(at)).collect();
                field.cost(ends[0]).map(|cost| (tiles(), rounded(cost)))
            } else if let Some(found) = self.branch_off(maps, kind, ends, &trunks)? {
                Some(found)
            } else {
                match self.router.ask(maps, kind, ends, (&mut self.budget, false))? {
                    Reply::Found(route) => {
                        trunks.push((route.points().to_vec(), rounded(route.cost())));
                        trunks.last().cloned()
                    }
                    Reply::NoWay => None,
                    Reply::Later => {
                        self.stand_if_paused(member);
                        return Ok(false);
                    }
                }
            };
            let Some((tiles, cost)) = found else {
                member.have_no_way();
                continue;
            };
            let links: Vec<bool> =
                tiles.windows(2).take_while(|_| view.has_links()).map(|pair| view.has_link(pair[0], pair[1])).collect();
            let lane = self.lanes.add(Lane::new(kind, tiles, |place| links.get(place) == Some(&true)));
            let first = Berth { lane, leg: 0, width: 0 };
            if self.lanes.enter(maps, member, (first, ends[0]), (&mut self.budget, true), |_, _| true)? == Entry::Made {
                member.set_off(cost);
            } else {
                member.have_no_way();
            }
            waiting.join(maps, members, (&mut self.lanes, lane, cost), &mut self.budget)?;
        }
        Ok(true)
    }

    /// A lane that joins one of the cheapest routes to its end nearby, which takes the index only a short search.
    fn branch_off(
        &mut self,
        maps: &Maps<'_>,
        kind: u32,
        [start, end]: [Point; 2],
        trunks: &[Trunk],
    ) -> Result<Option<Trunk>> {
        let mut best: Option<(usize, &Trunk, usize)> = None;
        for trunk @ (tiles, _) in trunks.iter().filter(|(tiles, _)| tiles.last() == Some(&end)) {
            for (left, &at) in tiles.iter().rev().enumerate().step_by(8) {
                let gap = Area::at(at).moves_from(start) as usize;
                // The way to a trunk is likely to be over dearer ground than the trunk is.
                if gap * BRANCH_SHARES.0 <= left && best.is_none_or(|(length, ..)| 2 * gap + left < length) {
                    best = Some((2 * gap + left, trunk, left));
                }
            }
        }
        let Some((_, (tiles, cost), left)) =
            best.filter(|_| maps.indexed[kind as usize].is_some() && trunks.len() > FEW_TRUNKS)
        else {
            return Ok(None);
        };
        let (rest, rest_cost) = (&tiles[tiles.len() - 1 - left..], share(*cost, left, tiles.len()));
        Ok(match self.router.ask(maps, kind, [start, rest[0]], (&mut self.budget, false))? {
            Reply::Found(branch) if rounded(branch.cost()) * BRANCH_SHARES.1 <= rest_cost => {
                // It may have come onto the trunk farther on, and gone back along it.
                let (tiles, near) = (branch.points(), &rest[..rest.len().min(branch.points().len())]);
                let overlap = tiles.iter().rev().zip(near).take_while(|(one, other)| one == other).count();
                Some((
                    [&tiles[..tiles.len() - overlap], &rest[overlap - 1..]].concat(),
                    rounded(branch.cost()) + rest_cost,
                ))
            }
            _ => None,
        })
    }

    /// A search that is paused must find its agent where it was.
    pub(super) fn stand_if_paused(&self, member: &mut Member) {
        if self.budget.credit > 0 && member.guidance != Guidance::Awaited {
            member.forget_the_way();
        }
    }
}

/// Whether one field of the whole map is sooner than a search from each cluster.
fn suits_field(maps: &Maps<'_>, members: &[Member], group: &[u32]) -> bool {
    let Member { kind, goal, .. } = members[group[0] as usize];
    let view = maps.views[kind as usize];
    let cluster = |&index: &u32| {
        let at = members[index as usize].at;
        (at.x / CLUSTER * CLUSTER, at.y / CLUSTER * CLUSTER)
    };
    let mut clusters: Vec<_> = group.iter().map(cluster).collect();
    clusters.sort_unstable();
    clusters.dedup();
    let work = clusters.iter().map(|&at| u64::from(Area::at(goal).moves_from(at.into())).pow(2));
    let is_slow = view.even_cost().is_none() || !view.is_regular();
    is_slow && view.is_open(goal) && work.fold(0, u64::saturating_add) > view.layout().slots() as u64
}

/// Where a member's lane begins and ends.
fn ends_for(maps: &Maps<'_>, member: &Member, budget: &mut Budget) -> Result<Option<[Point; 2]>> {
    let Some(start) = maps.start_of(member) else { return Ok(None) };
    let view = maps.views[member.kind as usize];
    let (regions, surface) = (view.regions(maps.moves)?, view.surface(maps.moves));
    let may_lead = |&end: &Point| view.is_open(end) && regions.may_lead(view, start, end);
    for radius in 0..=if member.is_ordered { NEAR_ENOUGH } else { 0 } {
        budget.spend(4 * radius as u64);
        let sides = |along| [(along, -radius), (along, radius), (-radius, along), (radius, along)];
        let ring = (-radius..=radius).flat_map(sides).map(|(dx, dy)| surface.shifted(member.goal, dx, dy));
        if let Some(end) =
            ring.filter(may_lead).min_by_key(|&end| (maps.flight(end, member.goal), maps.flight(end, start)))
        {
            return Ok(Some([start, end]));
        }
    }
    Ok(None)
}

impl Waiting {
    /// Puts on a new lane everyone for whom it is little out of the way.
    fn join(
        &mut self,
        maps: &Maps<'_>,
        members: &mut [Member],
        (lanes, number, cost): (&mut Lanes, u32, u64),
        budget: &mut Budget,
    ) -> Result<()> {
        let lane = &lanes.all[number as usize];
        let (steps, widest) = (lane.tiles.len() as u64, MARGINS[MARGINS.len() - 1] - 1);
        // Each is a place here, the tiles from there to the lane, and the leg and the tile that are that near.
        let mut offers = Vec::new();
        let mut first = 0;
        for (leg, part) in (0..).zip(&lane.legs) {
            let left = steps - part.last as u64 - 1;
            let reach = if left == 0 { widest } else { (left / DETOUR_SHARE).clamp(2, widest.into()) as u32 };
            let west = self.by_column.partition_point(|(at, _)| at.x + reach < part.core.low.x);
            let columns = self.by_column[west..].iter().take_while(|(at, _)| at.x <= part.core.high.x + reach);
            for (place, &(at, _)) in (west..).zip(columns) {
                if !self.is_served[place] && part.core.moves_from(at) <= reach {
                    let near =
                        (first..=part.last).map(|tile| (Area::at(lane.tiles[tile]).moves_from(at), Reverse(tile)));
                    offers.extend(near.min().filter(|near| near.0 <= reach).map(|near| (place, near, leg)));
                }
            }
            first = part.last + 1;
        }
        offers.sort_unstable();
        offers.dedup_by_key(|offer| offer.0);
        let average = Cost::new(cost.div_ceil(steps), 0);
        for (place, (_, Reverse(tile)), leg) in offers {
            let ((at, index), lane) = (self.by_column[place], &lanes.all[number as usize]);
            let beside = lane.tiles[tile];
            let rest = share(cost, lane.tiles.len() - tile, lane.tiles.len());
            let is_on_the_way = |window: &Window, key: u32| {
                let allowance = window.precision.toll(Cost::new(rest.min(1 << 30), 0)) / DETOUR_SHARE;
                u64::from(key) <= u64::from(window.key(beside)) + allowance.max(window.precision.toll(average) * 2)
            };
            let (member, berth) = (&mut members[index as usize], Berth { lane: number, leg, width: 0 });
            if lanes.enter(maps, member, (berth, at), (budget, true), is_on_the_way)? == Entry::Made {
                member.set_off(rest);
                self.is_served[place] = true;
            }
        }
        Ok(())
    }
}

fn rounded(cost: Cost) -> u64 {
    cost.straight() + cost.diagonal() * 7 / 5
}

/// Of a cost, for some of so many steps.
fn share(cost: u64, some: usize, steps: usize) -> u64 {
    (u128::from(cost) * some as u128 / steps as u128) as u64
}
