//! The index for most maps: hub labels on the subgoal graph.
//!
//! Abraham, Delling, Goldberg and Werneck, "A Hub-Based Labeling Algorithm for Shortest Paths in Road Networks" (SEA
//! 2011). Invariant: any two connected subgoals have a hub in both their labels that lies on a cheapest route between
//! them. A query links each end to its subgoals, and takes the best hub that the two sides share.

use std::ops::Range;

use super::allowance::Allowance;
use super::labelling::{Entry, Labelling, UNKNOWN};
use super::subgoals::Subgoals;
use super::{Detail, hub_order};
use crate::base::cost::{Cost, Scale};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::navigate::search::jps::bend;
use crate::navigate::search::{Tables, push_leg};
use crate::store::limits::grow;

/// An entry and its way onward.
const BYTES_PER_ENTRY: usize = 16;
/// What a subgoal takes at the least, with its samples and a short label. It rules out hopeless maps at once.
const LEAST_BYTES_PER_SUBGOAL: usize = 500;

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
    bytes: usize,
}

/// A subgoal that an end links to, and the length of the link.
type Link = (u32, u32);
/// The best way to a hub from one end: the subgoal that the end links to, and the entry of its label.
type Access = (u32, usize);

impl HubLabels {
    /// `None` if the labels take more than the allowance, or a route is too long for 32-bit lengths.
    pub(super) fn build(grid: &Grid, moves: Moves, allowance: &mut Allowance) -> Result<Option<Self>> {
        let layout = grid.layout();
        let budget = allowance.bytes;
        if allowance.hold(Subgoals::base_bytes(layout)).and(allowance.spend(layout.slots() as u64)).is_none() {
            return Ok(None);
        }
        let subgoals = Subgoals::find(grid, moves, allowance.bytes / LEAST_BYTES_PER_SUBGOAL)?;
        Ok(subgoals.and_then(|subgoals| {
            let scale = Scale::narrow(moves);
            let longest_link = scale.across((layout.width, layout.height));
            let longest = (scale.limit.min(UNKNOWN.into()) / 2).checked_sub(longest_link)? as u32;
            allowance.hold(subgoals.points.len() * (size_of::<Point>() + size_of::<u32>()))?;
            let network = subgoals.network(grid.land_bits(), allowance)?;
            let mut labelling = Labelling::new(&network, scale, longest);
            hub_order::label_all(&mut labelling, allowance.bytes / BYTES_PER_ENTRY, allowance)?;
            allowance.hold(labelling.entries * BYTES_PER_ENTRY)?;
            Some(Self::pack(subgoals, labelling, budget - allowance.bytes))
        }))
    }

    fn pack(subgoals: Subgoals, labelling: Labelling<'_>, bytes: usize) -> Self {
        let mut starts = vec![0];
        let mut entries = Vec::with_capacity(labelling.entries);
        for label in labelling.labels {
            entries.extend(label);
            starts.push(entries.len() as u32);
        }
        let mut onward = Vec::with_capacity(entries.len());
        onward
            .extend(labelling.onward.into_iter().flatten().map(|(next, entry)| (next, starts[next as usize] + entry)));
        Self { subgoals, starts, entries, onward, bytes }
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
            for (links, end) in tables.links.iter_mut().zip(ends) {
                links.clear();
                match self.subgoals.number(end) {
                    Some(subgoal) => links.push((subgoal, 0)),
                    None => drop(self.subgoals.links(open, end, |subgoal, length| links.push((subgoal, length)))),
                }
            }
            grow(&mut tables.by_hub, self.subgoals.points.len())?;
            let Some((length, hub)) = self.best_hub(ends, tables) else { return Ok(None) };
            if detail != Detail::Cost {
                self.write_waypoints(hub, tables);
            }
            length.into()
        };
        if detail != Detail::Cost {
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

    /// The length of the best route through a hub, and that hub.
    ///
    /// In the open an end links to dozens of subgoals. The likeliest link of each end gives a first route, and then
    /// only the links that could beat it as the crow flies are looked at.
    fn best_hub(&self, ends: [Point; 2], tables: &mut Tables) -> Option<(u32, u32)> {
        let Tables { by_hub, links: [near, far], .. } = tables;
        let by_hub = &mut by_hub[..self.subgoals.points.len()];
        let scale = Scale::narrow(self.subgoals.moves);
        let least = |(subgoal, link): Link, other_end: Point| {
            link + scale.across(self.subgoals.points[subgoal as usize].gap(other_end)) as u32
        };
        let likeliest = |links: &[Link], other_end| links.iter().copied().min_by_key(|&link| least(link, other_end));
        let (first_near, first_far) = (likeliest(near, ends[1])?, likeliest(far, ends[0])?);

        debug_assert!(by_hub.iter().all(|&entry| entry == 0), "the last query left hubs behind");
        let mut best = (UNKNOWN, 0);
        self.scatter(first_near, by_hub);
        self.gather(first_far, by_hub, &mut best);
        near.retain(|&link| link == first_near || least(link, ends[1]) < best.0);
        near.iter().filter(|&&link| link != first_near).for_each(|&link| self.scatter(link, by_hub));
        self.gather(first_far, by_hub, &mut best);
        far.retain(|&link| {
            let could_win = link != first_far && least(link, ends[0]) < best.0;
            if could_win {
                self.gather(link, by_hub, &mut best);
            }
            could_win || link == first_far
        });

        if near.len() * ZEROS_PER_LABEL > by_hub.len() {
            by_hub.fill(0);
        } else {
            near.iter()
                .flat_map(|link| &self.entries[self.label(link.0)])
                .for_each(|entry| by_hub[entry.hub as usize] = 0);
        }
        (best.0 < UNKNOWN).then_some(best)
    }

    /// Notes the lengths from the start to a link's hubs, as how far below `UNKNOWN` they are, so that 0 means none.
    #[inline]
    fn scatter(&self, (subgoal, link): Link, by_hub: &mut [u32]) {
        for entry in &self.entries[self.label(subgoal)] {
            let known = &mut by_hub[entry.hub as usize];
            *known = (*known).max(UNKNOWN - link - entry.length);
        }
    }

    /// Tries each hub of one of the goal's links.
    #[inline]
    fn gather(&self, (subgoal, link): Link, by_hub: &[u32], best: &mut (u32, u32)) {
        for entry in &self.entries[self.label(subgoal)] {
            let length = UNKNOWN - by_hub[entry.hub as usize] + link + entry.length;
            if length < best.0 {
                std::hint::cold_path();
                *best = (length, entry.hub);
            }
        }
    }

    /// The best way to a hub from one end.
    fn access(&self, links: &[Link], hub: u32) -> Option<Access> {
        let through = |&(subgoal, link): &Link| {
            let label = self.label(subgoal);
            let entry = label.start + self.entries[label].binary_search_by_key(&hub, |entry| entry.hub).ok()?;
            Some((link + self.entries[entry].length, (subgoal, entry)))
        };
        links.iter().filter_map(through).min().map(|(_, access)| access)
    }

    /// Writes the subgoals from the start to the hub, and from there to the goal.
    fn write_waypoints(&self, hub: u32, tables: &mut Tables) {
        let mut first_of_side = 0;
        for links in &tables.links {
            first_of_side = tables.waypoints.len();
            let chain = std::iter::successors(self.access(links, hub), |&(_, entry)| {
                let (subgoal, next) = self.onward[entry];
                (next as usize != entry).then_some((subgoal, next as usize))
            });
            tables.waypoints.extend(chain.map(|(subgoal, _)| self.subgoals.points[subgoal as usize]));
        }
        tables.waypoints[first_of_side..].reverse();
        debug_assert_eq!(tables.waypoints[first_of_side - 1], tables.waypoints[first_of_side], "no shared hub");
    }
}
