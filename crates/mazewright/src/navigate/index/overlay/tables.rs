//! An overlay in one width of key: building it, and repairing it after edits.

use std::sync::{Mutex, PoisonError};

use super::cell::{Cell, find_links};
use super::landmarks::{Territories, mend};
use super::network::Network;
use super::partition::Partition;
use super::search::Search;
use super::sheets::{LANDMARKS, Sheets};
use super::sweep::{SWEEPER_BYTES, Sweeper};
use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::store::key::Key;
use crate::store::parallel::Workers;

/// In units of an [`IndexBudget`](crate::IndexBudget)'s work.
const WORK_PER_TILE_AND_VECTOR: u64 = 14;
const WORK_PER_BORDER_AND_LANDMARK: u64 = 80;

/// A landmark is measured afresh each time that one cell in this many has been repaired.
const SHARE_BETWEEN_LANDMARKS: usize = 4;

#[derive(Clone)]
pub(super) struct Tables<K> {
    pub(super) network: Network<K>,
    /// The landmark that has gone longest without being measured, and the cells repaired since one was.
    oldest: usize,
    repairs: usize,
}

impl<K: Key> Tables<K> {
    /// The memory that building on one thread takes at its peak, and the work.
    pub(super) fn price(cells: &[Cell]) -> (usize, u64) {
        let borders: usize = cells.iter().map(|cell| cell.borders.len()).sum();
        let tiles: usize = cells.iter().map(|cell| (cell.area.width() * cell.area.height()) as usize).sum();
        // The border tiles' territories, the grid's regions, and the list of jobs.
        let scratch = Self::bytes_for_a_thread(cells) + 4 * borders + tiles / 2 + 64 * cells.len();
        let swept = |cell: &Cell| {
            let vectors = (cell.borders.len() * size_of::<K>()).div_ceil(64) as u64;
            vectors * u64::from(cell.area.width() * cell.area.height())
        };
        let work = cells.iter().map(swept).sum::<u64>() * WORK_PER_TILE_AND_VECTOR
            + (borders * LANDMARKS) as u64 * WORK_PER_BORDER_AND_LANDMARK;
        (Sheets::<K>::bytes_for(cells).saturating_add(scratch), work)
    }

    pub(super) fn bytes_for_a_thread(cells: &[Cell]) -> usize {
        Search::<K>::bytes_for(cells).max(SWEEPER_BYTES)
    }

    /// Measures every cell. The landmarks are still to be [placed](Self::place_landmarks).
    pub(super) fn new(grid: &Grid, moves: Moves, cells: Vec<Cell>, workers: &Workers) -> Result<Self> {
        let mut sheets = Sheets::new(&cells)?;
        let jobs: Vec<_> = cells.iter().zip(sheets.all_mut().map(Mutex::new)).collect();
        let measured = workers.map(&jobs, |sweeper: &mut Sweeper<K>, (cell, numbers)| {
            sweeper.measure(grid, moves, cell, &mut numbers.lock().unwrap_or_else(PoisonError::into_inner))
        });
        measured.into_iter().collect::<Result<()>>()?;
        Ok(Self { network: Network { moves, cells, sheets }, oldest: 0, repairs: 0 })
    }

    /// Measures some landmarks. Returns whether routes across the map are well within what the keys hold exactly.
    pub(super) fn place_landmarks(&mut self, grid: &Grid, landmarks: &[usize], workers: &Workers) -> Result<bool> {
        let territories = Territories::new(&self.network, grid)?;
        let mut greatest = K::ZERO;
        let searches: Vec<_> =
            (0..workers.count().min(landmarks.len())).map(|_| Mutex::new(Search::for_whole(&self.network))).collect();
        for round in landmarks.chunks(searches.len()) {
            let jobs: Vec<_> = round.iter().copied().zip(&searches).collect();
            workers.map(&jobs, |(): &mut (), &(landmark, search)| {
                territories.measure(
                    &self.network,
                    landmark,
                    &mut search.lock().unwrap_or_else(PoisonError::into_inner),
                );
            });
            for (landmark, search) in jobs {
                let search = search.lock().unwrap_or_else(PoisonError::into_inner);
                greatest = greatest.max(territories.store(&mut self.network, landmark, &search));
            }
        }
        Ok(greatest.wide() < K::scale(self.network.moves).limit / 8 * 7)
    }

    /// Measures the edited cells again, and mends the landmarks. Returns as [`place_landmarks`](Self::place_landmarks).
    pub(super) fn repair(&mut self, grid: &Grid, partition: &Partition, edited: &[usize]) -> Result<bool> {
        let mut sweeper = Sweeper::default();
        let mut to_relink = Vec::new();
        for &index in edited {
            let cell = Cell::new(grid, self.network.cells[index].area);
            if cell.borders == self.network.cells[index].borders {
                self.network.cells[index].dearest = cell.dearest;
            } else {
                partition.cells_on(cell.area, &mut to_relink);
                self.replace(index, cell);
            }
            let Network { moves, cells, sheets } = &mut self.network;
            sweeper.measure(grid, *moves, &cells[index], sheets.get_mut(index, cells[index].borders.len()))?;
        }
        to_relink.sort_unstable();
        to_relink.dedup();
        for index in to_relink {
            self.network.cells[index].links = find_links(partition, &self.network.cells, index);
        }

        // Mended bounds stay true, but grow weaker. So the landmarks take turns to be measured afresh.
        self.repairs += edited.len();
        let between = (self.network.cells.len() / SHARE_BETWEEN_LANDMARKS).max(8);
        let due = if edited.len() >= between { LANDMARKS } else { self.repairs / between };
        let in_turn: [usize; LANDMARKS] = std::array::from_fn(|turn| (self.oldest + turn) % LANDMARKS);
        let mut search = Search::default();
        for &landmark in &in_turn[due..] {
            mend(&mut self.network, landmark, edited, &mut search);
        }
        if due == 0 {
            return Ok(true);
        }
        self.oldest = (self.oldest + due) % LANDMARKS;
        self.repairs = 0;
        self.place_landmarks(grid, &in_turn[..due], &Workers::new(1)?)
    }

    /// Gives a cell other border tiles. Those that stay keep their potentials, and new ones start far.
    fn replace(&mut self, index: usize, cell: Cell) {
        let (old, sheet) = (&self.network.cells[index], self.network.sheet(index));
        let kept: Vec<Option<usize>> = cell.borders.iter().map(|&slot| old.border_at(slot)).collect();
        let mut potentials = Vec::new();
        for landmark in 0..LANDMARKS {
            potentials.extend(kept.iter().map(|kept| kept.map_or(K::FAR, |border| sheet.potentials(landmark)[border])));
        }
        self.network.sheets.get_mut(index, kept.len())[..potentials.len()].copy_from_slice(&potentials);
        self.network.cells[index] = cell;
    }

    pub(super) fn bytes(&self) -> usize {
        self.network.sheets.bytes() + self.network.cells.iter().map(Cell::bytes).sum::<usize>()
    }
}
