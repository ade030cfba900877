//! A query: flood the cell of each end, and search the borders between them.

use super::estimate::Estimate;
use super::network::Network;
use super::partition::Partition;
use super::scratch::Scratch;
use super::search::Errand;
use super::sheets::LANDMARKS;
use crate::base::geometry::Point;
use crate::navigate::ground::Ground;
use crate::navigate::patch::slot_in;
use crate::navigate::raster::Raster;
use crate::store::key::{Key, MOST_LANES};

/// How many landmarks steer one query. Each costs a read in every cell that is visited.
const STEERING: usize = 8;

pub(super) struct Trip<'a, K> {
    pub(super) network: &'a Network<K>,
    pub(super) partition: &'a Partition,
    pub(super) ground: &'a Ground<'a>,
    pub(super) ends: [Point; 2],
    pub(super) cells: [usize; 2],
    /// Whether every cheapest route is to be found, as the lockstep rule needs, and not only one.
    pub(super) has_ties: bool,
}

impl<K: Key> Trip<'_, K> {
    /// The key of a cheapest route. `None` if there is none that these keys can hold exactly.
    pub(super) fn find(&self, scratch: &mut Scratch<K>) -> Option<K> {
        let (scale, grid) = (K::scale(self.network.moves), self.ground.grid);
        let limit = K::of(scale.limit);
        scratch.rasters.resize_with(scratch.rasters.len().max(2), Raster::default);
        self.flood(false, &mut scratch.rasters[0], &mut scratch.from_start);
        self.flood(true, &mut scratch.rasters[1], &mut scratch.to_goal);
        let goal_slot = slot_in(self.network.cells[self.cells[1]].area, self.ends[1]);
        let direct = if self.cells[0] == self.cells[1] { scratch.rasters[0].cost(goal_slot) } else { K::FAR };

        let ranked = self.rank_landmarks(&scratch.from_start, &scratch.to_goal);
        let landmarks = &ranked[..STEERING];
        let widest = scale.across((grid.width(), grid.height())).saturating_mul(self.ground.cheapest.into());
        let tile_cost = if widest < K::FAR.wide() && !grid.has_far_moves() { self.ground.cheapest } else { 0 };
        let errand = Errand {
            network: self.network,
            estimate: Estimate::ToGoal { goal: self.ends[1], tile_cost, landmarks },
            is_backward: false,
            goal: Some((self.cells[1], &scratch.to_goal)),
            margin: K::of(self.has_ties.into()),
        };
        scratch.search.reset(self.network, (direct + errand.margin).min(limit));
        scratch.search.seed_costs(&errand, self.cells[0], &scratch.from_start);
        scratch.search.run(&errand);
        (scratch.search.bound < limit).then(|| scratch.search.bound - errand.margin)
    }

    /// Floods the cell of one end, and lists the costs of its border tiles.
    fn flood(&self, is_goal: bool, raster: &mut Raster<K>, costs: &mut Vec<K>) {
        let cell = &self.network.cells[self.cells[usize::from(is_goal)]];
        let seed = slot_in(cell.area, self.ends[usize::from(is_goal)]) as u16;
        raster.spread(self.ground, cell.area, is_goal, &[(seed, K::ZERO)], None);
        costs.clear();
        costs.extend(cell.borders.iter().map(|&slot| raster.cost(slot.into())));
        costs.extend([K::FAR; MOST_LANES]);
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
}
