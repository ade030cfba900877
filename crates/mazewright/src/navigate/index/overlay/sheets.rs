//! Where the numbers of each cell lie.

use std::ops::Range;

use super::cell::Cell;
use crate::base::error::Result;
use crate::store::key::{Key, MOST_LANES};
use crate::store::limits::dense;

/// Half of them measure from a landmark, and half toward one.
pub(super) const LANDMARKS: usize = 16;
/// The rows before the matrix: one for each landmark, and two for the steps between neighbours on the border.
const HEAD: usize = LANDMARKS + 2;

/// One cell's numbers, as rows with an entry for each border tile.
///
/// The rows are not padded. A vector that is read past the end of one takes in the next, in lanes that are then
/// ignored.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a, K> {
    numbers: &'a [K],
    pub(super) borders: usize,
}

impl<'a, K> Sheet<'a, K> {
    /// The potentials that a landmark gives the border tiles.
    #[inline(always)]
    pub(super) fn potentials(self, landmark: usize) -> &'a [K] {
        &self.numbers[landmark * self.borders..]
    }

    /// For each border tile, the cost of coming to it from the one before it in the list, and from the one after it.
    /// Those of the first and the last are far. Each slice begins one entry early.
    #[inline(always)]
    pub(super) fn steps(self) -> [&'a [K]; 2] {
        [LANDMARKS, LANDMARKS + 1].map(|row| &self.numbers[row * self.borders - 1..])
    }

    /// Row `a` holds the costs from border tile `a` to each of the others, without leaving the cell.
    #[inline(always)]
    pub(super) fn matrix(self) -> &'a [K] {
        &self.numbers[HEAD * self.borders..]
    }
}

/// Splits a cell's numbers into its potentials, its steps and its matrix.
pub(super) fn parts_mut<K>(numbers: &mut [K], borders: usize) -> [&mut [K]; 3] {
    let (potentials, rest) = numbers.split_at_mut(LANDMARKS * borders);
    let (steps, matrix) = rest.split_at_mut(2 * borders);
    [potentials, steps, &mut matrix[..borders * borders]]
}

pub(super) fn length(borders: usize) -> usize {
    if borders == 0 { 0 } else { (HEAD + borders) * borders + MOST_LANES }
}

/// The sheets lie in one block, so that it can have huge pages. One that outgrows its place moves out.
#[derive(Clone)]
pub(super) struct Sheets<K> {
    block: Vec<K>,
    places: Vec<Place<K>>,
}

#[derive(Clone)]
enum Place<K> {
    InBlock(Range<usize>),
    Apart(Box<[K]>),
}

impl<K: Key> Sheets<K> {
    pub(super) fn bytes_for(cells: &[Cell]) -> usize {
        cells
            .iter()
            .map(|cell| length(cell.borders.len()) * size_of::<K>() + size_of::<Place<K>>())
            .fold(0, usize::saturating_add)
    }

    pub(super) fn new(cells: &[Cell]) -> Result<Self> {
        let mut end = 0;
        let mut places = Vec::with_capacity(cells.len());
        for cell in cells {
            let start = end;
            end += length(cell.borders.len());
            places.push(Place::InBlock(start..end));
        }
        Ok(Self { block: dense(end)?, places })
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: usize, borders: usize) -> Sheet<'_, K> {
        let numbers = match &self.places[cell] {
            Place::InBlock(range) => &self.block[range.clone()],
            Place::Apart(numbers) => numbers,
        };
        Sheet { numbers, borders }
    }

    /// A cell's numbers, with room for so many border tiles. If that takes a move, they are all 0.
    pub(super) fn get_mut(&mut self, cell: usize, borders: usize) -> &mut [K] {
        if self.get(cell, borders).numbers.len() < length(borders) {
            // Walls that are opened one by one should not move it each time.
            self.places[cell] = Place::Apart(vec![K::ZERO; length(borders + 4)].into());
        }
        match &mut self.places[cell] {
            Place::InBlock(range) => &mut self.block[range.clone()],
            Place::Apart(numbers) => numbers,
        }
    }

    /// The numbers of every cell at once.
    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut [K]> {
        let mut rest = &mut self.block[..];
        let mut passed = 0;
        self.places.iter_mut().map(move |place| match place {
            Place::Apart(numbers) => numbers,
            Place::InBlock(range) => {
                let (numbers, after) = std::mem::take(&mut rest)[range.start - passed..].split_at_mut(range.len());
                rest = after;
                passed = range.end;
                numbers
            }
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let apart = |place: &Place<K>| if let Place::Apart(numbers) = place { size_of_val(&**numbers) } else { 0 };
        size_of_val(&self.block[..]) + size_of_val(&self.places[..]) + self.places.iter().map(apart).sum::<usize>()
    }
}
