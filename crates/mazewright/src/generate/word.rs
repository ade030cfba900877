//! Fitting cells to the letters of a word, so that it can be read. It is all in integers, because seeds depend on it.

use super::bearings::position;
use super::bridges::{bridge, pieces, unwalled};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::map::maze::topology::{Shape, Topology};
use crate::map::regions::regions;
use crate::store::bits::Bits;

/// In pixels of the lettering: a piece or a hole that is smaller is an accident of drawing it.
const SPECK: usize = 100;
/// A word that is given no size is at most so many corridors long, which a wide page holds.
const USUAL_LENGTH: u64 = 120;
/// So many sizes are tried on each side of the one that is asked for.
const TRIES: u64 = 8;

/// The letters of a word, drawn in type of 200 pixels.
#[derive(Debug)]
pub(crate) struct Word {
    #[cfg(all(feature = "pdf", feature = "pictures"))]
    pub(crate) text: String,
    pub(crate) ink: Grid,
    /// The part of the ink that is dots and accents.
    pub(crate) marks: Grid,
}

/// In pixels of the lettering, the widest corridor at which a stroke has two cells and the eye of an e has one.
pub(crate) fn coarsest(shape: Shape) -> u64 {
    match shape {
        Shape::Square | Shape::Circle => 13,
        Shape::Hex => 12,
        Shape::Triangle => 10,
    }
}

/// The pixel that the middle of a cell falls on.
fn under(picture: &Grid, shape: Shape, (width, height): (u32, u32), at: Point) -> Point {
    let halves = 2 * u64::from(at.x) + 1;
    let (across, whole) = match shape {
        Shape::Hex => (halves + u64::from(at.y % 2), 2 * u64::from(width) + 1),
        _ => (halves, 2 * u64::from(width)),
    };
    let down = (2 * u64::from(at.y) + 1) * u64::from(picture.height()) / (2 * u64::from(height));
    Point::new((across * u64::from(picture.width()) / whole) as u32, down as u32)
}

/// The cells of a lattice for which `has` holds.
fn lattice(shape: Shape, (width, height): (u32, u32), has: impl Fn(Point) -> bool) -> Result<Topology> {
    let mut topology = Topology::new(shape, width, height)?;
    Point::all(width, height).for_each(|at| topology.cells.put(topology.layout.slot(at), has(at)));
    Ok(topology)
}

/// What is no letter, with a frame of two cells. That keeps each row's shift, and each triangle's direction.
fn ground(letters: &Topology) -> Result<Topology> {
    let size = (letters.layout.width + 4, letters.layout.height + 4);
    lattice(letters.shape, size, |at| !letters.contains(at.shifted(-2, -2)))
}

/// The cells of the pieces that have only one or two.
fn crumbs(topology: &Topology) -> Result<Vec<Point>> {
    let mut labels = Vec::new();
    let pieces = regions(&Graph::of_maze(&unwalled(topology)?), |slot, piece| labels.push((slot, piece)))?;
    Ok(labels
        .into_iter()
        .filter(|&(_, piece)| pieces[piece].size <= 2)
        .map(|(slot, _)| topology.layout.point(slot))
        .collect())
}

impl Word {
    /// The columns and the rows, for a length in corridors.
    fn size_at(&self, shape: Shape, length: u64) -> (u32, u32) {
        let (column, row) = shape.pitch();
        let [wide, high] = [self.ink.width(), self.ink.height()].map(u64::from);
        let count = |side: u64, pitch: u64| ((100 * length * side / wide + pitch / 2) / pitch).max(1) as u32;
        (count(wide, column), count(high, row))
    }

    pub(super) fn usual_size(&self, shape: Shape) -> (u32, u32) {
        let length = 4 * u64::from(self.ink.width()) / (3 * coarsest(shape));
        self.size_at(shape, length.min(USUAL_LENGTH))
    }

    /// The size that is nearest to filling a box, in proportion, and at which every piece and every hole still shows.
    pub(super) fn size_in(&self, shape: Shape, (width, height): (u32, u32)) -> Result<(u32, u32)> {
        let (column, row) = shape.pitch();
        let [wide, high] = [self.ink.width(), self.ink.height()].map(u64::from);
        let fitting = (u64::from(width) * column).min((2 * u64::from(height) + 1) * row * wide / (2 * high)) / 100;
        let least = wide.div_ceil(coarsest(shape));
        let wanted = fitting.max(least);
        if wanted >= 3 * least {
            return Ok(self.size_at(shape, wanted));
        }
        let drawn = self.pieces_and_holes()?;
        let mut best = (usize::MAX, self.size_at(shape, wanted));
        for length in (least..=wanted).rev().take(TRIES as usize).chain(wanted + 1..=wanted + TRIES) {
            let size = self.size_at(shape, length);
            let shown = self.pieces_and_holes_at(shape, size)?;
            let faults = shown[0].abs_diff(drawn[0]) + shown[1].abs_diff(drawn[1]);
            if faults == 0 {
                return Ok(size);
            }
            best = if faults < best.0 { (faults, size) } else { best };
        }
        Ok(best.1)
    }

    /// The ground round the word counts as a hole.
    fn pieces_and_holes(&self) -> Result<[usize; 2]> {
        let (width, height) = (self.ink.width() + 2, self.ink.height() + 2);
        let count = |grid: &Grid| -> Result<usize> {
            Ok(regions(&Graph::of_squares(grid), |_, _| {})?.iter().filter(|region| region.size > SPECK).count())
        };
        Ok([count(&self.ink)?, count(&Grid::from_fn(width, height, |at| !self.ink.is_open(at.shifted(-1, -1)))?)?])
    }

    fn pieces_and_holes_at(&self, shape: Shape, size: (u32, u32)) -> Result<[usize; 2]> {
        let letters = self.letters(shape, size)?;
        Ok([pieces(&letters)?.len(), pieces(&ground(&letters)?)?.len()])
    }

    /// The cells that are part of a letter. The tip of a stroke or of a notch that has come loose goes with what is round it.
    pub(super) fn letters(&self, shape: Shape, size: (u32, u32)) -> Result<Topology> {
        let mut letters = lattice(shape, size, |at| self.ink.is_open(under(&self.ink, shape, size, at)))?;
        for at in crumbs(&ground(&letters)?)? {
            letters.cells.set(letters.layout.slot(at.shifted(-2, -2)));
        }
        for at in crumbs(&letters)? {
            letters.cells.put(letters.layout.slot(at), false);
        }
        Ok(letters)
    }

    /// The letters, with bridges from one to the next and from each mark to its own letter.
    pub(super) fn cells(&self, shape: Shape, size: (u32, u32)) -> Result<Topology> {
        let pixel = |at: Point| under(&self.ink, shape, size, at);
        let is_mark = |at: Point| self.marks.is_open(pixel(at));
        let has_mark: Vec<bool> = (0..size.0).map(|x| (0..size.1).any(|y| is_mark(Point::new(x, y)))).collect();
        let letters = self.letters(shape, size)?;
        let anywhere = lattice(shape, size, |_| true)?.cells;
        let under_marks = lattice(shape, size, |at| has_mark[at.x as usize])?.cells;
        let mut topology = lattice(shape, size, |at| letters.contains(at) && !is_mark(at))?;
        // A bridge along the foot of two letters looks least like a stroke of either.
        let join = |topology: &mut Topology, room: &Bits| {
            if let Some(last) = topology.cells.last_one() {
                bridge(topology, room, last, |slot| !slot);
            }
        };
        join(&mut topology, &anywhere);
        letters.cells.ones().for_each(|slot| topology.cells.set(slot));
        join(&mut topology, &under_marks);
        join(&mut topology, &anywhere);
        Ok(topology)
    }
}

/// The cells in which a word begins and ends.
pub(super) fn ends(topology: &Topology) -> [Point; 2] {
    let onward = |&slot: &usize| position(topology, slot).iter().sum::<i64>();
    let cells = || topology.cells.ones();
    [cells().min_by_key(onward), cells().max_by_key(onward)].map(|slot| topology.layout.point(slot.unwrap_or(0)))
}
