//! An overlay in one width of key: building it, and repairing it after edits.

use std::sync::{Mutex, PoisonError};

use super::cell::{Cell, connect};
use super::landmarks::{Territories, mend, rim_point};
use super::network::Network;
use super::partition::Partition;
use super::search::Search;
use super::sheets::{LANDMARKS, Sheets};
use super::sweep::{SWEEPER_BYTES, Sweeper};
use crate::base::error::Result;
use crate::map::grid::Grid;
use crate::navigate::ground::Ground;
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
    pub(super) fn new(ground: &Ground<'_>, cells: Vec<Cell>, workers: &Workers) -> Result<Self> {
        let mut sheets = Sheets::new(&cells)?;
        let jobs: Vec<_> = cells.iter().zip(sheets.all_mut().map(Mutex::new)).collect();
        workers.map(&jobs, |sweeper: &mut Sweeper<K>, (cell, numbers)| {
            sweeper.measure(ground, cell, &mut numbers.lock().unwrap_or_else(PoisonError::into_inner))
        });
        let places = std::array::from_fn(|landmark| rim_point((ground.grid.width(), ground.grid.height()), landmark));
        Ok(Self { network: Network { moves: ground.moves, cells, sheets, places }, oldest: 0, repairs: 0 })
    }

    /// Measures some landmarks. Returns whether routes across the map are well within what the keys hold exactly.
    pub(super) fn place_landmarks(&mut self, grid: &Grid, landmarks: &[usize], workers: &Workers) -> Result<bool> {
        let territories = Territories::new(&self.network, grid)?;
        let mut greatest = K::ZERO;
        // A map with floors or far moves has no rim to speak of, so each landmark goes farthest from those before it.
        let (are_moved, mut nearest) =
            (landmarks.len() == LANDMARKS && (grid.has_far_moves() || grid.floors() > 1), Vec::new());
        let at_once = if are_moved { 1 } else { workers.count().min(landmarks.len()) };
        let searches: Vec<_> = (0..at_once).map(|_| Mutex::new(Search::for_whole(&self.network))).collect();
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
                if are_moved && let Some(place) = territories.farthest(&self.network, &search, &mut nearest) {
                    self.network.places[(landmark + 1) % LANDMARKS] = place;
                }
            }
        }
        Ok(greatest.wide() < K::scale(self.network.moves).limit / 8 * 7)
    }

    /// Measures the edited cells again, and mends the landmarks. Returns as [`place_landmarks`](Self::place_landmarks), or
    /// `None` if a cell has too many border tiles, which leaves the tables of no use.
    pub(super) fn repair(
        &mut self,
        ground: &Ground<'_>,
        partition: &Partition,
        edited: &[usize],
    ) -> Result<Option<bool>> {
        let mut sweeper = Sweeper::default();
        let mut to_connect = Vec::new();
        for &index in edited {
            let (cell, old) = (Cell::new(ground, self.network.cells[index].area), &self.network.cells[index]);
            if cell.is_overfull() {
                return Ok(None);
            }
            if ground.grid.has_far_moves() || old.jumps.iter().any(|jumps| !jumps.is_empty()) {
                to_connect.push(index);
            }
            if cell.borders == old.borders {
                let kept = &mut self.network.cells[index];
                (kept.dearest, kept.cheapest) = (cell.dearest, cell.cheapest);
            } else {
                to_connect.extend(old.jumps.iter().flatten().map(|jump| jump.cell as usize));
                partition.cells_on(cell.area, &mut to_connect);
                self.replace(index, cell);
            }
            let Network { cells, sheets, .. } = &mut self.network;
            sweeper.measure(ground, &cells[index], sheets.get_mut(index, cells[index].borders.len()));
        }
        to_connect.sort_unstable();
        to_connect.dedup();
        to_connect.into_iter().for_each(|index| connect(ground, partition, &mut self.network.cells, index));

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
            return Ok(Some(true));
        }
        self.oldest = (self.oldest + due) % LANDMARKS;
        self.repairs = 0;
        self.place_landmarks(ground.grid, &in_turn[..due], &Workers::new(1)?).map(Some)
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
