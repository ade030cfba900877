//! Lower bounds from landmarks (Goldberg and Harrelson, "Computing the Shortest Path: A*
//! Search Meets Graph Theory", SODA 2005).
//!
//! A landmark gives each border tile a *potential*: its cost from the landmark, or a constant less its cost to it.
//! Invariant: along any route the potential rises by no more than the route costs. So the rise between two tiles is a
//! lower bound. Closing a tile or making it dearer keeps that true, and after other edits potentials only have to fall.

use super::estimate::Estimate;
use super::network::Network;
use super::search::{Errand, Search};
use super::sheets::LANDMARKS;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::grid::Grid;
use crate::store::key::Key;

/// The regions that have border tiles. Each gets landmarks of its own.
pub(super) struct Territories {
    /// The territory of each border tile, cell by cell.
    of_border: Vec<u32>,
    count: usize,
    largest: u32,
}

impl Territories {
    pub(super) fn new<K>(network: &Network<K>, grid: &Grid) -> Result<Self> {
        let regions = grid.regions(network.moves)?;
        // Counted from 1, with 0 for a region that has no number yet.
        let mut numbers: Vec<u32> = Vec::new();
        let mut sizes: Vec<usize> = Vec::new();
        let mut of_border = Vec::with_capacity(network.cells.iter().map(|cell| cell.borders.len()).sum());
        for cell in &network.cells {
            for border in 0..cell.borders.len() {
                let region = regions.of(grid, cell.point(border)).map_or(0, |region| region as usize + 1);
                numbers.resize(numbers.len().max(region + 1), 0);
                if numbers[region] == 0 {
                    sizes.push(0);
                    numbers[region] = sizes.len() as u32;
                }
                let number = numbers[region] as usize - 1;
                sizes[number] += 1;
                of_border.push(number as u32);
            }
        }
        let largest = (0..sizes.len()).max_by_key(|&number| sizes[number]).unwrap_or(0) as u32;
        Ok(Self { of_border, count: sizes.len(), largest })
    }

    /// For each territory, the cell and the border tile that are nearest a landmark's place.
    fn seeds<K>(&self, network: &Network<K>, place: Point) -> Vec<(u64, usize, usize)> {
        let mut nearest = vec![(u64::MAX, 0, 0); self.count];
        let mut territories = self.of_border.iter();
        for (index, cell) in network.cells.iter().enumerate() {
            for (border, &territory) in (0..cell.borders.len()).zip(&mut territories) {
                let (columns, rows) = cell.point(border).gap(place);
                let gap = u64::from(columns).pow(2) + u64::from(rows).pow(2);
                if gap < nearest[territory as usize].0 {
                    nearest[territory as usize] = (gap, index, border);
                }
            }
        }
        nearest
    }

    /// Works out the costs from or to a landmark, for [`store`](Self::store).
    pub(super) fn measure<K: Key>(&self, network: &Network<K>, landmark: usize, search: &mut Search<K>) {
        let errand = Errand {
            network,
            estimate: Estimate::Nothing,
            is_backward: is_toward(landmark),
            goal: None,
            margin: K::ZERO,
        };
        search.reset(network, K::FAR);
        for (_, cell, border) in self.seeds(network, network.places[landmark]) {
            search.seed_borders(&errand, cell, [(border, K::ZERO)].into_iter());
        }
        search.run(&errand);
    }

    /// Lowers each border tile's entry in `nearest` to its cost in a search. Returns the tile of the largest territory that
    /// is then the farthest.
    pub(super) fn farthest<K: Key>(
        &self,
        network: &Network<K>,
        search: &Search<K>,
        nearest: &mut Vec<K>,
    ) -> Option<Point> {
        nearest.resize(self.of_border.len(), K::FAR);
        let (mut entries, mut farthest) = (nearest.iter_mut().zip(&self.of_border), (K::ZERO, None));
        for (index, cell) in network.cells.iter().enumerate() {
            for (border, (nearest, &territory)) in (0..cell.borders.len()).zip(&mut entries) {
                *nearest = search.cost(index, border).min(*nearest);
                if territory == self.largest && (farthest.0..K::FAR).contains(nearest) {
                    farthest = (*nearest, Some(cell.point(border)));
                }
            }
        }
        farthest.1
    }

    /// Turns a landmark's costs into its potentials. Returns the greatest cost.
    pub(super) fn store<K: Key>(&self, network: &mut Network<K>, landmark: usize, search: &Search<K>) -> K {
        (0..network.cells.len()).for_each(|cell| network.potentials_mut(cell, landmark).fill(K::FAR));
        for (cell, costs) in search.costs() {
            let potentials = network.potentials_mut(cell, landmark);
            potentials.copy_from_slice(&costs[..potentials.len()]);
        }
        let cells = network.cells.len();
        let greatest_in = |cell| {
            network.potentials_mut(cell, landmark).iter().copied().filter(|&cost| cost < K::FAR).fold(K::ZERO, K::max)
        };
        let greatest = (0..cells).map(greatest_in).fold(K::ZERO, K::max);
        let mut territories = self.of_border.iter();
        for cell in 0..cells {
            for (potential, &territory) in network.potentials_mut(cell, landmark).iter_mut().zip(&mut territories) {
                // When a door joins two regions, the lower potentials flood the higher. So the largest has the lowest.
                let floor = if territory == self.largest { K::ZERO } else { K::FAR - greatest };
                // Where steps lead one way, a tile may have no cost at all.
                let cost = greatest.min(*potential);
                *potential = floor + if is_toward(landmark) { greatest - cost } else { cost };
            }
        }
        greatest
    }
}

fn is_toward(landmark: usize) -> bool {
    landmark.is_multiple_of(2)
}

/// On a flat map the landmarks' places are evenly spread along each side, clockwise from the top left.
pub(super) fn rim_point((width, height): (u32, u32), landmark: usize) -> Point {
    const EACH_SIDE: u64 = LANDMARKS as u64 / 4;
    let along = |length: u32| (u64::from(length - 1) * (landmark as u64 % EACH_SIDE) / EACH_SIDE) as u32;
    match landmark as u64 / EACH_SIDE {
        0 => Point::new(along(width), 0),
        1 => Point::new(width - 1, along(height)),
        2 => Point::new(width - 1 - along(width), height - 1),
        _ => Point::new(0, height - 1 - along(height)),
    }
}

/// Lowers a landmark's potentials as far as it takes to be bounds again, after some cells were measured anew.
pub(super) fn mend<K: Key>(network: &mut Network<K>, landmark: usize, edited: &[usize], search: &mut Search<K>) {
    let errand =
        Errand { network, estimate: Estimate::Fall(landmark), is_backward: false, goal: None, margin: K::ZERO };
    search.reset(network, K::FAR);
    for &cell in edited {
        let sheet = network.sheet(cell);
        search.seed_borders(&errand, cell, sheet.potentials(landmark)[..sheet.borders].iter().copied().enumerate());
    }
    search.run(&errand);
    for (cell, costs) in search.costs() {
        for (potential, &cost) in network.potentials_mut(cell, landmark).iter_mut().zip(costs) {
            *potential = cost.min(*potential);
        }
    }
}
