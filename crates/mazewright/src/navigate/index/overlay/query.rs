//! A query: flood the cell of each end, search the borders between them, and walk the cells that the route crosses.

use super::estimate::Estimate;
use super::network::Network;
use super::patch::slot_in;
use super::raster::{Raster, Until};
use super::scratch::{Leg, Scratch};
use super::search::Errand;
use super::sheets::LANDMARKS;
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::grid::Grid;
use crate::navigate::index::Detail;
use crate::store::key::{Key, MOST_LANES};

/// How many landmarks steer one query. Each costs a read in every cell that is visited.
const STEERING: usize = 8;

pub(super) struct Trip<'a, K> {
    pub(super) network: &'a Network<K>,
    pub(super) grid: &'a Grid,
    pub(super) ends: [Point; 2],
    pub(super) cells: [usize; 2],
}

impl<K: Key> Trip<'_, K> {
    /// The cost of a cheapest route. `None` if there is none that these keys can hold exactly.
    pub(super) fn find(
        &self,
        detail: Detail,
        scratch: &mut Scratch<K>,
        points: &mut Vec<Point>,
    ) -> Result<Option<Cost>> {
        let scale = K::scale(self.network.moves);
        let limit = K::of(scale.limit);
        self.flood(false, &mut scratch.start, &mut scratch.from_start)?;
        self.flood(true, &mut scratch.goal, &mut scratch.to_goal)?;
        let start_slot = slot_in(self.network.cells[self.cells[0]].area, self.ends[0]);
        let direct = if self.cells[0] == self.cells[1] { scratch.goal.cost(start_slot) } else { K::FAR };

        let ranked = self.rank_landmarks(&scratch.from_start, &scratch.to_goal);
        let landmarks = &ranked[..STEERING];
        let widest = scale.across((self.grid.width(), self.grid.height())).saturating_mul(self.grid.cheapest().into());
        let tile_cost = if widest < K::FAR.wide() { self.grid.cheapest() } else { 0 };
        let errand = Errand {
            network: self.network,
            estimate: Estimate::ToGoal { goal: self.ends[1], tile_cost, landmarks },
            is_backward: false,
            goal: Some((self.cells[1], &scratch.to_goal)),
        };
        scratch.search.reset(self.network, direct.min(limit));
        scratch.search.seed_costs(&errand, self.cells[0], &scratch.from_start);
        scratch.search.run(&errand);
        let cost = scratch.search.bound;
        if cost == limit {
            return Ok(None);
        }
        if detail != Detail::Cost {
            match scratch.search.last_border {
                Some(last) => self.walk_legs(last, detail, scratch, points)?,
                None => {
                    points.push(self.ends[0]);
                    scratch.goal.walk(start_slot, points);
                }
            }
        }
        Ok(Some(scale.cost(cost.wide())))
    }

    /// Floods the cell of one end, and lists the costs of its border tiles.
    fn flood(&self, is_goal: bool, raster: &mut Raster<K>, costs: &mut Vec<K>) -> Result<()> {
        let cell = &self.network.cells[self.cells[usize::from(is_goal)]];
        raster.load(self.grid, self.network.moves, cell.area, is_goal)?;
        raster.spread(slot_in(cell.area, self.ends[usize::from(is_goal)]), None);
        costs.clear();
        costs.extend(cell.borders.iter().map(|&slot| raster.cost(slot.into())));
        costs.extend([K::FAR; MOST_LANES]);
        Ok(())
    }

    /// Each landmark with its potential at the goal. Those that give the start the best bound come first.
    fn rank_landmarks(&self, from_start: &[K], to_goal: &[K]) -> [(usize, K); LANDMARKS] {
        let (near, far) = (self.network.sheet(self.cells[0]), self.network.sheet(self.cells[1]));
        let mut ranked: [(K, usize, K); LANDMARKS] = std::array::from_fn(|landmark| {
            let by_border = far.potentials(landmark).iter().zip(&to_goal[..far.borders]);
            let at_goal = by_border.map(|(&potential, &cost)| potential + cost).fold(K::FAR, K::min);
            let by_border = near.potentials(landmark).iter().zip(&from_start[..near.borders]);
            let bound =
                by_border.map(|(&potential, &cost)| cost + (at_goal.max(potential) - potential)).fold(K::FAR, K::min);
            (K::FAR - bound, landmark, at_goal)
        });
        ranked.sort_unstable();
        ranked.map(|(_, landmark, at_goal)| (landmark, at_goal))
    }

    /// Writes the route that enters the goal's cell at `last`.
    fn walk_legs(&self, last: usize, detail: Detail, scratch: &mut Scratch<K>, points: &mut Vec<Point>) -> Result<()> {
        let first = self.list_legs(last, scratch);
        let cell = &self.network.cells[self.cells[0]];
        points.push(cell.point(first));
        scratch.start.walk(cell.borders[first].into(), points);
        points.reverse();
        for leg in scratch.legs.iter().rev() {
            if detail == Detail::FirstStep && points.len() > 1 {
                return Ok(());
            }
            let cell = &self.network.cells[leg.cell];
            let from = usize::from(cell.borders[leg.from]);
            scratch.leg.load(self.grid, self.network.moves, cell.area, true)?;
            scratch.leg.spread(cell.borders[leg.to].into(), Some(Until { slot: from, cost: leg.cost }));
            scratch.leg.walk(from, points);
        }
        scratch.goal.walk(self.network.cells[self.cells[1]].borders[last].into(), points);
        Ok(())
    }

    /// Lists the legs back from the goal's cell, by finding the row that gave each cost. Returns the border tile at
    /// which the route leaves the start's cell.
    fn list_legs(&self, last: usize, scratch: &mut Scratch<K>) -> usize {
        scratch.legs.clear();
        let (mut cell, mut border) = (self.cells[1], last);
        let mut cost = scratch.search.bound - scratch.to_goal[last];
        loop {
            let twins = || {
                let links = self.network.cells[cell].links.iter();
                let holding = links.filter(move |link| (link.mine..link.mine + link.len).contains(&(border as u8)));
                holding
                    .map(move |link| (link.cell as usize, border - usize::from(link.mine) + usize::from(link.theirs)))
            };
            if let Some((_, first)) =
                twins().find(|&(cell, twin)| cell == self.cells[0] && scratch.from_start[twin] == cost)
            {
                return first;
            }
            let leg_to = |(cell, to): (usize, usize)| {
                let sheet = self.network.sheet(cell);
                let mut entries = scratch.search.entries(cell).filter(|&(from, _)| from != to);
                let (from, before) =
                    entries.find(|&(from, before)| before + sheet.matrix()[from * sheet.borders + to] == cost)?;
                Some(Leg { cell, from, to, cost: cost - before })
            };
            let leg = twins().find_map(leg_to).expect("a pending tile got its cost from the row of a twin's cell");
            scratch.legs.push(leg);
            cell = leg.cell;
            border = leg.from;
            cost -= leg.cost;
        }
    }
}
