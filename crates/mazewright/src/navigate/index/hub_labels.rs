//! The index for most maps: hub labels on the subgoal graph.
//!
//! Abraham, Delling, Goldberg and Werneck, "A Hub-Based Labeling Algorithm for Shortest Paths in Road Networks" (SEA
//! 2011). Invariant: any two connected subgoals have a hub in both their labels that lies on a cheapest route between
//! them. A query links each end to its subgoals, and takes the best hub that the two sides share.

use std::ops::Range;

use super::allowance::Allowance;
use super::fans::{self, Fans};
use super::labelling::{Entry, Labelling, UNKNOWN};
use super::subgoals::Subgoals;
use super::{Detail, hub_order};
use crate::base::cost::{Cost, Scale};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::navigate::search::jps::bend;
use crate::navigate::search::{Link, Tables, push_leg};
use crate::store::bits::Bits;
use crate::store::limits::grow;

/// What a subgoal takes while the labels are made, apart from its entries. Most of it is in the samples.
const BYTES_PER_SUBGOAL: usize = 520;
/// Labelling n subgoals has taken at least this many times n^1.5, on every kind of map. It rules out hopeless ones at
/// once.
const LEAST_WORK: u64 = 250;

/// Zeroing this many entries of a table in a row takes about as long as clearing one label's hubs from it.
const ZEROS_PER_LABEL: usize = 400;

#[derive(Clone)]
pub(super) struct HubLabels {
    subgoals: Subgoals,
    /// Subgoal `i` has the entries from `starts[i]` to `starts[i + 1]`, in the order of their hubs.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// For each entry, the next subgoal on the way to its hub, and that one's entry. At the hub, the same entry.
    onward: Vec<(u32, u32)>,
    fans: Option<Fans>,
    bytes: usize,
}

/// Where the best route from the start meets the best route to the goal.
#[derive(Clone, Copy)]
struct Meeting {
    hub: u32,
    /// The length of the whole route, and of its part before the hub.
    length: u32,
    before_hub: u32,
}

impl HubLabels {
    /// `None` if the labels take more than the allowance, or a route is too long for 32-bit lengths.
    pub(super) fn build(grid: &Grid, moves: Moves, allowance: &mut Allowance) -> Result<Option<Self>> {
        let (layout, open) = (grid.layout(), grid.land_bits());
        // Finding the subgoals briefly takes as much again as they keep.
        if allowance.hold(2 * Subgoals::base_bytes(layout)).and(allowance.spend(layout.slots() as u64)).is_none() {
            return Ok(None);
        }
        let subgoals = Subgoals::find(grid, moves, allowance.bytes / BYTES_PER_SUBGOAL)?;
        let Some(mut labels) = subgoals.and_then(|subgoals| Self::label_subgoals(subgoals, grid, allowance)) else {
            return Ok(None);
        };
        let (bytes, work) = (Fans::bytes_for(layout), open.count_ones() as u64 * fans::WORK_PER_TILE);
        if allowance.covers(labels.bytes + bytes, work) && Fans::suit(&labels.subgoals, layout, open) {
            labels.fans = Some(Fans::new(&labels.subgoals, layout, open)?);
            labels.bytes += bytes;
        }
        Ok(Some(labels))
    }

    fn label_subgoals(subgoals: Subgoals, grid: &Grid, allowance: &mut Allowance) -> Option<Self> {
        let (count, scale) = (subgoals.points.len(), Scale::narrow(subgoals.moves));
        let longest_link = scale.across((grid.width(), grid.height()));
        let longest = (scale.limit.min(UNKNOWN.into()) / 2).checked_sub(longest_link)? as u32;
        if !allowance.covers(0, LEAST_WORK * count as u64 * count.isqrt() as u64) {
            return None;
        }
        allowance.hold(count * BYTES_PER_SUBGOAL)?;
        let network = subgoals.network(grid.land_bits(), allowance)?;
        let mut labelling = Labelling::new(&network, scale, longest);
        hub_order::label_all(&mut labelling, allowance)?;
        Some(Self::pack(subgoals, labelling, Subgoals::base_bytes(grid.layout())))
    }

    fn pack(subgoals: Subgoals, labelling: Labelling<'_>, base_bytes: usize) -> Self {
        let mut starts = vec![0];
        let mut entries = Vec::with_capacity(labelling.entries);
        for label in labelling.labels {
            entries.extend(label);
            starts.push(entries.len() as u32);
        }
        let mut onward = Vec::with_capacity(entries.len());
        onward
            .extend(labelling.onward.into_iter().flatten().map(|(next, entry)| (next, starts[next as usize] + entry)));
        let bytes = base_bytes
            + size_of_val(&subgoals.points[..])
            + size_of_val(&starts[..])
            + size_of_val(&entries[..])
            + size_of_val(&onward[..]);
        Self { subgoals, starts, entries, onward, fans: None, bytes }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    fn label(&self, subgoal: u32) -> Range<usize> {
        self.starts[subgoal as usize] as usize..self.starts[subgoal as usize + 1] as usize
    }

    pub(super) fn find(
        &self,
        grid: &Grid,
        ends: [Point; 2],
        detail: Detail,
        tables: &mut Tables,
        points: &mut Vec<Point>,
    ) -> Result<Option<Cost>> {
        let open = grid.land_bits();
        let moves = self.subgoals.moves;
        let scale = Scale::narrow(moves);
        tables.waypoints.clear();
        let length = if self.subgoals.is_one_leg(open, ends[0], ends[1]) {
            scale.across(ends[0].gap(ends[1]))
        } else {
            self.link(open, ends[0], ends[1], &mut tables.links[0]);
            self.link(open, ends[1], ends[0], &mut tables.links[1]);
            grow(&mut tables.by_hub, self.subgoals.points.len())?;
            let Some(meeting) = self.best_hub(tables) else { return Ok(None) };
            if detail != Detail::Cost {
                self.write_waypoints(meeting, tables);
            }
            meeting.length.into()
        };
        if detail == Detail::Waypoints {
            tables.waypoints.push(ends[1]);
            write_turns(points, moves, ends[0], &tables.waypoints);
        } else if detail != Detail::Cost {
            points.push(ends[0]);
            let mut from = ends[0];
            for &to in tables.waypoints.iter().chain([&ends[1]]) {
                push_leg(points, from, bend(moves, from, to), to);
                from = to;
                if detail == Detail::FirstStep && points.len() > 1 {
                    break;
                }
            }
        }
        Ok(Some(scale.cost(length)))
    }

    /// Lists the subgoals that one end links to.
    #[inline]
    fn link(&self, open: &Bits, end: Point, other_end: Point, links: &mut Vec<Link>) {
        let (points, scale) = (&self.subgoals.points[..], Scale::narrow(self.subgoals.moves));
        links.clear();
        let mut add = |subgoal: u32| {
            let at = points[subgoal as usize];
            let length = scale.across(end.gap(at)) as u32;
            links.push(Link { subgoal, length, least: length + scale.across(at.gap(other_end)) as u32 });
        };
        match (self.subgoals.number(end), &self.fans) {
            (Some(subgoal), _) => add(subgoal),
            (None, Some(fans)) => {
                self.subgoals.links_along_rays(end, &mut add);
                fans.links(points, end, add);
            }
            (None, None) => drop(self.subgoals.links(open, end, |subgoal, _| add(subgoal))),
        }
    }

    /// In the open an end links to dozens of subgoals. The likeliest link of each end gives a first route, and then
    /// only the links that could beat it as the crow flies are looked at.
    fn best_hub(&self, tables: &mut Tables) -> Option<Meeting> {
        let Tables { by_hub, links: [near, far], .. } = tables;
        let by_hub = &mut by_hub[..self.subgoals.points.len()];
        debug_assert!(by_hub.iter().all(|&entry| entry == 0), "the last query left hubs behind");
        for links in [&mut *near, &mut *far] {
            let likeliest = (0..links.len()).min_by_key(|&index| links[index].least)?;
            links.swap(0, likeliest);
        }
        let mut best = Meeting { hub: 0, length: UNKNOWN, before_hub: 0 };
        self.scatter(near[0], by_hub);
        self.gather(far[0], by_hub, &mut best);
        keep_promising(near, best.length);
        if near.len() > 1 {
            near[1..].iter().for_each(|&link| self.scatter(link, by_hub));
            self.gather(far[0], by_hub, &mut best);
        }
        keep_promising(far, best.length);
        for &link in &far[1..] {
            if link.least < best.length {
                self.gather(link, by_hub, &mut best);
            }
        }
        if near.len() * ZEROS_PER_LABEL > by_hub.len() {
            by_hub.fill(0);
        } else {
            for link in near {
                self.entries[self.label(link.subgoal)].iter().for_each(|entry| by_hub[entry.hub as usize] = 0);
            }
        }
        (best.length < UNKNOWN).then_some(best)
    }

    /// Notes the lengths from the start to a link's hubs, as how far below `UNKNOWN` they are, so that 0 means none.
    #[inline]
    fn scatter(&self, Link { subgoal, length: link, .. }: Link, by_hub: &mut [u32]) {
        for entry in &self.entries[self.label(subgoal)] {
            let known = &mut by_hub[entry.hub as usize];
            *known = (*known).max(UNKNOWN - link - entry.length);
        }
    }

    /// Tries each hub of one of the goal's links.
    #[inline]
    fn gather(&self, Link { subgoal, length: link, .. }: Link, by_hub: &[u32], best: &mut Meeting) {
        for entry in &self.entries[self.label(subgoal)] {
            let length = UNKNOWN - by_hub[entry.hub as usize] + link + entry.length;
            if length < best.length {
                std::hint::cold_path();
                *best = Meeting { hub: entry.hub, length, before_hub: UNKNOWN - by_hub[entry.hub as usize] };
            }
        }
    }

    /// The subgoal by which an end reaches the meeting's hub in so much length, and the entry of its label.
    fn access(&self, links: &[Link], meeting: Meeting, to_hub: u32) -> Option<(u32, usize)> {
        links.iter().filter(|link| link.least <= meeting.length).find_map(|link| {
            let label = self.label(link.subgoal);
            let entry = label.start + self.entries[label].binary_search_by_key(&meeting.hub, |entry| entry.hub).ok()?;
            (link.length + self.entries[entry].length == to_hub).then_some((link.subgoal, entry))
        })
    }

    /// Writes the subgoals from the start to the hub, and from there to the goal.
    fn write_waypoints(&self, meeting: Meeting, tables: &mut Tables) {
        let mut first_of_side = 0;
        for (links, to_hub) in tables.links.iter().zip([meeting.before_hub, meeting.length - meeting.before_hub]) {
            first_of_side = tables.waypoints.len();
            let chain = std::iter::successors(self.access(links, meeting, to_hub), |&(_, entry)| {
                let (subgoal, next) = self.onward[entry];
                (next as usize != entry).then_some((subgoal, next as usize))
            });
            tables.waypoints.extend(chain.map(|(subgoal, _)| self.subgoals.points[subgoal as usize]));
        }
        tables.waypoints[first_of_side..].reverse();
        debug_assert_eq!(tables.waypoints[first_of_side - 1], tables.waypoints[first_of_side], "no shared hub");
    }
}

/// Writes the start, each tile where the legs through `stops` turn, and the end.
fn write_turns(points: &mut Vec<Point>, moves: Moves, start: Point, stops: &[Point]) {
    points.resize(2 * stops.len() + 1, start);
    let (mut last, mut at, mut heading) = (0, start, None);
    for &stop in stops {
        for to in [bend(moves, at, stop), stop] {
            let way = at.direction_to(to).or(heading);
            last += usize::from(way != heading);
            points[last] = to;
            (at, heading) = (to, way);
        }
    }
    points.truncate(last + 1);
}

/// Keeps the first link, and those that could give a route shorter than `length`. Which do is hard to foresee, so this
/// does not branch on it.
#[inline]
fn keep_promising(links: &mut Vec<Link>, length: u32) {
    let mut kept = 1;
    for index in 1..links.len() {
        links[kept] = links[index];
        kept += usize::from(links[index].least < length);
    }
    links.truncate(kept);
}
