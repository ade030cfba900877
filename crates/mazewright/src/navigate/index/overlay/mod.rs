//! The index for terrain, for large or noisy maps, and for maps that are edited: an overlay graph.
//!
//! Schulz, Wagner and Weihe, "Dijkstra's Algorithm On-Line" (2000). The land is cut into small cells, each of which
//! knows the costs between all its border tiles. A search then passes only border tiles, and an edit touches only the
//! cells that hold it.

mod border_set;
mod cell;
mod estimate;
mod landmarks;
mod network;
mod partition;
mod patch;
mod query;
mod raster;
pub(crate) mod scratch;
mod search;
mod sheets;
mod sweep;
mod tables;

use self::cell::{Cell, find_links};
use self::partition::Partition;
use self::query::Trip;
use self::scratch::Scratches;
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
    pub(super) fn new(grid: &Grid, allowance: &Allowance) -> Result<Option<Self>> {
        // The cells with their borders take under a byte a tile.
        if !allowance
            .covers(grid.layout().slots() + grid.layout().transposed().slots() / 8, grid.layout().slots() as u64)
        {
            return Ok(None);
        }
        let (partition, areas) = Partition::new(grid)?;
        let mut cells: Vec<Cell> = areas.into_iter().map(|area| Cell::new(grid, area)).collect();
        for index in 0..cells.len() {
            cells[index].links = find_links(&partition, &cells, index);
        }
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
        let mut narrow = Tables::new(grid, moves, self.cells, &workers)?;
        // Where wide keys do not fit, narrow ones still answer all but the dearest routes.
        if narrow.place_landmarks(grid, &all, &workers)? || !can_widen {
            return Ok(Some(Overlay { partition: self.partition, tables: Width::Narrow(narrow) }));
        }
        self.cells = std::mem::take(&mut narrow.network.cells);
        drop(narrow);
        let workers = self.workers::<u64>(allowance, threads)?;
        let mut wide = Tables::new(grid, moves, self.cells, &workers)?;
        wide.place_landmarks(grid, &all, &workers)?;
        Ok(Some(Overlay { partition: self.partition, tables: Width::Wide(wide) }))
    }
}

impl Overlay {
    /// Brings the overlay up to date. Returns false if it has outgrown the allowance or its keys, and is better built
    /// anew.
    pub(super) fn repair(
        &mut self,
        grid: &Grid,
        edits: impl Iterator<Item = Edit>,
        allowance: &Allowance,
    ) -> Result<bool> {
        let mut edited = Vec::new();
        for edit in edits {
            self.partition.cells_on(Area::at(grid.layout().point(edit.slot as usize)), &mut edited);
        }
        edited.sort_unstable();
        edited.dedup();
        match &mut self.tables {
            Width::Narrow(tables) => {
                let keys_suit = tables.repair(grid, &self.partition, &edited)?;
                if !keys_suit {
                    // Building anew tries narrow keys first, so there must be room for both.
                    let (bytes, work) = Tables::<u64>::price(&tables.network.cells);
                    if allowance.covers(bytes.saturating_mul(2), 2 * work) {
                        return Ok(false);
                    }
                }
            }
            Width::Wide(tables) => drop(tables.repair(grid, &self.partition, &edited)?),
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

    /// The cost between two tiles of one region, and the rows that it took. `None` if the keys cannot hold it exactly.
    pub(super) fn find(
        &self,
        grid: &Grid,
        ends: [Point; 2],
        detail: Detail,
        scratches: &mut Scratches,
        points: &mut Vec<Point>,
    ) -> Result<Option<(Cost, u64)>> {
        let cells = ends.map(|at| self.partition.cell_of(at));
        Ok(match &self.tables {
            Width::Narrow(Tables { network, .. }) => {
                let cost = Trip { network, grid, ends, cells }.find(detail, &mut scratches.narrow, points)?;
                cost.map(|cost| (cost, scratches.narrow.search.rows_applied()))
            }
            Width::Wide(Tables { network, .. }) => {
                let cost = Trip { network, grid, ends, cells }.find(detail, &mut scratches.wide, points)?;
                cost.map(|cost| (cost, scratches.wide.search.rows_applied()))
            }
        })
    }
}
