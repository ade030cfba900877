//! What an overlay search adds to a border tile's cost, to order its work.

use fearless_simd::prelude::*;

use super::network::Network;
use crate::base::geometry::Point;
use crate::navigate::patch::{SLOTS, STRIDE};
use crate::store::key::Key;

#[derive(Clone, Copy)]
pub(super) enum Estimate<'a, K> {
    Nothing,
    /// A lower bound on the cost to a goal.
    ToGoal {
        goal: Point,
        /// What the crow's flight takes a tile to cost. 0 where that could overflow, or a far move could beat it.
        tile_cost: u16,
        /// Some landmarks, each with its potential at the goal.
        landmarks: &'a [(usize, K)],
    },
    /// Far, less a landmark's potential. So the greatest fall in the potential comes first, and a total of far or more
    /// is no fall at all.
    Fall(usize),
}

impl<K: Key> Estimate<'_, K> {
    /// Writes the estimates for a cell. `estimates` is a whole number of vectors.
    #[inline(always)]
    pub(super) fn write<S: Simd>(self, simd: S, network: &Network<K>, cell: usize, estimates: &mut [K]) {
        let sheet = network.sheet(cell);
        match self {
            Self::Nothing => estimates.fill(K::ZERO),
            Self::Fall(landmark) => {
                for (estimate, &potential) in estimates.iter_mut().zip(&sheet.potentials(landmark)[..sheet.borders]) {
                    *estimate = K::FAR - potential;
                }
            }
            Self::ToGoal { goal, tile_cost, landmarks } => {
                let (cell, scale) = (&network.cells[cell], K::scale(network.moves));
                let straight = K::of(scale.straight * u64::from(tile_cost));
                let extra = K::of((scale.diagonal - scale.straight) * u64::from(tile_cost));
                let lanes = K::Lanes::<S>::LEN;
                estimates.iter_mut().zip(&cell.borders).for_each(|(estimate, &slot)| *estimate = K::of(slot.into()));
                for (index, estimates) in estimates.chunks_exact_mut(lanes).enumerate() {
                    let slots = K::Lanes::<S>::from_slice(simd, estimates) & K::of(SLOTS as u64 - 1);
                    let x = (slots & K::of(STRIDE as u64 - 1)) + K::of(cell.area.low.x.into());
                    let y = (slots >> STRIDE.ilog2()) + K::of(cell.area.low.y.into());
                    let (goal_x, goal_y) = (K::of(u64::from(goal.x) + 1), K::of(u64::from(goal.y) + 1));
                    let (columns, rows) = (x.max(goal_x) - x.min(goal_x), y.max(goal_y) - y.min(goal_y));
                    let mut best = (columns.max(rows) * straight + columns.min(rows) * extra).min(K::FAR);
                    for &(landmark, at_goal) in landmarks {
                        let here =
                            K::Lanes::<S>::from_slice(simd, &sheet.potentials(landmark)[index * lanes..][..lanes]);
                        best = best.max(here.max(at_goal) - here);
                    }
                    best.store_slice(estimates);
                }
            }
        }
    }
}
