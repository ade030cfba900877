//! The index for terrain, for large or noisy maps, and for maps that are edited: an overlay graph.
//!
//! Schulz, Wagner and Weihe, "Dijkstra's Algorithm On-Line" (2000). The map is cut into small cells, each of which
//! knows the costs between all its border tiles. A search then passes only border tiles, and an edit touches only the
//! cells that hold it.

mod border_set;
mod cell;
mod estimate;
mod landmarks;
mod legs;
mod network;
mod partition;
mod query;
pub(crate) mod scratch;
mod search;
mod sheets;
mod sweep;
mod tables;

use self::cell::{Cell, connect};
use self::legs::Legs;
use self::network::Network;
use self::partition::Partition;
use self::query::Trip;
use self::scratch::{Scratch, Scratches};
use self::sheets::LANDMARKS;
use self::tables::Tables;
use super::Detail;
use super::allowance::Allowance;
use crate::base::area::Area;
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::navigate::ground::Ground;
use crate::navigate::retrace::{Retrace, Stop};
use crate::store::journal::Edit;
use crate::store::key::Key;
use crate::store::parallel::Workers;

/// For fewer cells than this, starting a thread takes longer than it saves.
const CELLS_FOR_A_THREAD: usize = 32;

#[derive(Clone)]
pub(super) struct Overlay {
    partition: Partition,
    tables: Width,
}

#[derive(Clone)]
enum Width {
    Narrow(Tables<u32>),
    Wide(Tables<u64>),
}

/// A map cut into cells, which tells what its overlay would take.
pub(super) struct Plan {
    partition: Partition,
    cells: Vec<Cell>,
}

impl Plan {
    /// `None` if even this takes more than the allowance.
    pub(super) fn new(grid: &Grid, moves: Moves, allowance: &Allowance) -> Result<Option<Self>> {
        // The cells with their borders take under a byte a tile.
        if !allowance
            .covers(grid.layout().slots() + grid.layout().transposed().slots() / 8, grid.layout().slots() as u64)
        {
            return Ok(None);
        }
        let (partition, areas) = Partition::new(grid)?;
        let ground = &Ground::of_squares_or_table(grid, moves)?;
        let mut cells: Vec<Cell> = areas.into_iter().map(|area| Cell::new(ground, area)).collect();
        if cells.iter().any(Cell::is_overfull) {
            return Ok(None);
        }
        (0..cells.len()).for_each(|index| connect(ground, &partition, &mut cells, index));
        Ok(Some(Self { partition, cells }))
    }

    pub(super) fn bytes(&self) -> usize {
        self.partition.bytes() + self.cells.iter().map(Cell::bytes).sum::<usize>()
    }

    /// The work of building in narrow keys, if the allowance covers that.
    pub(super) fn work(&self, allowance: &Allowance) -> Option<u64> {
        self.work_in::<u32>(allowance)
    }

    fn work_in<K: Key>(&self, allowance: &Allowance) -> Option<u64> {
        let (bytes, work) = Tables::<K>::price(&self.cells);
        allowance.covers(self.bytes().saturating_add(bytes), work).then_some(work)
    }

    /// As many of the threads as there is work and memory for. The overlay is the same on any number.
    fn workers<K: Key>(&self, allowance: &Allowance, threads: usize) -> Result<Workers> {
        let spare = allowance.bytes.saturating_sub(self.bytes() + Tables::<K>::price(&self.cells).0);
        let most = (1 + spare / Tables::<K>::bytes_for_a_thread(&self.cells))
            .min(self.cells.len().div_ceil(CELLS_FOR_A_THREAD));
        Workers::at_most(threads, most)
    }

    /// `None` if the overlay takes more than the allowance. `threads` of 0 uses every core.
    pub(super) fn build(
        mut self,
        grid: &Grid,
        moves: Moves,
        allowance: &mut Allowance,
        threads: usize,
    ) -> Result<Option<Overlay>> {
        let Some(work) = self.work_in::<u32>(allowance) else { return Ok(None) };
        allowance.spend(work);
        let can_widen = self.work_in::<u64>(allowance).is_some();
        let workers = self.workers::<u32>(allowance, threads)?;
        let all: [usize; LANDMARKS] = std::array::from_fn(|landmark| landmark);
        let ground = &Ground::of_squares_or_table(grid, moves)?;
        let mut narrow = Tables::new(ground, self.cells, &workers)?;
        // Where wide keys do not fit, narrow ones still answer all but the dearest routes.
        if narrow.place_landmarks(grid, &all, &workers)? || !can_widen {
            return Ok(Some(Overlay { partition: self.partition, tables: Width::Narrow(narrow) }));
        }
        self.cells = std::mem::take(&mut narrow.network.cells);
        drop(narrow);
        let workers = self.workers::<u64>(allowance, threads)?;
        let mut wide = Tables::new(ground, self.cells, &workers)?;
        wide.place_landmarks(grid, &all, &workers)?;
        Ok(Some(Overlay { partition: self.partition, tables: Width::Wide(wide) }))
    }
}

impl Overlay {
    /// Brings the overlay up to date. Returns false if it has outgrown the allowance or its keys, and is better built
    /// anew.
    pub(super) fn repair(
        &mut self,
        ground: &Ground<'_>,
        edits: impl Iterator<Item = Edit>,
        allowance: &Allowance,
    ) -> Result<bool> {
        let (grid, mut edited) = (ground.grid, Vec::new());
        for slot in edits.map(|edit| edit.slot as usize) {
            let mut add = |slot| self.partition.cells_on(Area::at(grid.layout().point(slot)), &mut edited);
            // A step lies in one cell with all that it depends on, and a far move need not.
            if ground.far.has(slot) { grid.touching(slot).for_each(add) } else { add(slot) }
        }
        edited.sort_unstable();
        edited.dedup();
        match &mut self.tables {
            Width::Narrow(tables) => {
                let Some(keys_suit) = tables.repair(ground, &self.partition, &edited)? else { return Ok(false) };
                if !keys_suit {
                    // Building anew tries narrow keys first, so there must be room for both.
                    let (bytes, work) = Tables::<u64>::price(&tables.network.cells);
                    if allowance.covers(bytes.saturating_mul(2), 2 * work) {
                        return Ok(false);
                    }
                }
            }
            Width::Wide(tables) => {
                if tables.repair(ground, &self.partition, &edited)?.is_none() {
                    return Ok(false);
                }
            }
        }
        Ok(allowance.covers(self.bytes(), 0))
    }

    pub(super) fn bytes(&self) -> usize {
        self.partition.bytes()
            + match &self.tables {
                Width::Narrow(tables) => tables.bytes(),
                Width::Wide(tables) => tables.bytes(),
            }
    }

    /// The cost between two open tiles, and the rows that it took. `None` if there is no route that the keys hold exactly.
    ///
    /// Unless it `follows_rule`, the route is one that depends on the tables, which is less work where many tie.
    pub(super) fn find(
        &self,
        ground: &Ground<'_>,
        ends: [Point; 2],
        (detail, follows_rule): (Detail, bool),
        Scratches { narrow, wide, retrace }: &mut Scratches,
        points: &mut Vec<Point>,
    ) -> Result<Option<(Cost, u64)>> {
        let walk = (detail != Detail::Cost).then_some((retrace, follows_rule, points));
        match &self.tables {
            Width::Narrow(tables) => self.find_on(&tables.network, ground, ends, narrow, walk),
            Width::Wide(tables) => self.find_on(&tables.network, ground, ends, wide, walk),
        }
    }

    fn find_on<K: Key>(
        &self,
        network: &Network<K>,
        ground: &Ground<'_>,
        ends: [Point; 2],
        scratch: &mut Scratch<K>,
        walk: Option<(&mut Retrace, bool, &mut Vec<Point>)>,
    ) -> Result<Option<(Cost, u64)>> {
        let (partition, scale) = (&self.partition, K::scale(ground.moves));
        let has_ties = walk.as_ref().is_some_and(|walk| walk.1);
        let trip = Trip { network, partition, ground, ends, has_ties, cells: ends.map(|at| partition.cell_of(at)) };
        let Some(key) = trip.find(scratch).map(K::wide) else { return Ok(None) };
        if let Some((retrace, _, points)) = walk {
            let end = Stop { slot: ground.grid.layout().slot(ends[1]), at: ends[1], key };
            retrace.run((ground, scale), (ends[0], end), u64::MAX, &mut Legs::new(&trip, scratch), points)?;
        }
        Ok(Some((scale.cost(key), scratch.search.rows_applied())))
    }
}
