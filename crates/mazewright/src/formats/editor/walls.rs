//! The tiles and the steps that are blocked, as they are painted one thing at a time.

use std::collections::BTreeSet;
use std::ops::Range;

use super::fences::{self, Fence};
use super::frame::Frame;
use super::outline::{Outline, Remainder};
use crate::base::error::{Place, Result};
use crate::base::geometry::Point;
use crate::formats::guess::Guess;
use crate::formats::reader::Reader;
use crate::map::grid::Grid;
use crate::store::bits::{Bits, low_bits};

/// Its methods take the map's own positions, which may be off it.
pub(in crate::formats) struct Walls<'a> {
    frame: &'a Frame,
    /// Row by row, with none of a grid's margins.
    bits: Bits,
    fences: BTreeSet<Fence>,
    grazed: BTreeSet<Point>,
}

impl<'a> Walls<'a> {
    pub(in crate::formats) fn new(frame: &'a Frame) -> Result<Self> {
        // A word is read past the last row's end.
        let bits = Bits::new(frame.size[0] as usize * frame.size[1] as usize + 128)?;
        Ok(Self { frame, bits, fences: BTreeSet::new(), grazed: BTreeSet::new() })
    }

    fn bit(&self, at: [i64; 2]) -> Option<usize> {
        self.frame.position(at).map(|at| at.y as usize * self.frame.size[0] as usize + at.x as usize)
    }

    pub(in crate::formats) fn is_open(&self, at: [i64; 2]) -> bool {
        self.bit(at).is_some_and(|bit| !self.bits.get(bit))
    }

    /// Returns whether it was a wall.
    pub(in crate::formats) fn open(&mut self, at: [i64; 2]) -> bool {
        let wall = self.bit(at).filter(|&bit| self.bits.get(bit));
        wall.inspect(|&bit| self.bits.put(bit, false)).is_some()
    }

    pub(in crate::formats) fn block(&mut self, y: i64, run: Range<i64>) {
        let columns = &self.frame.extent[0];
        let run = run.start.max(columns.start)..run.end.min(columns.end);
        if let Some(bit) = self.bit([run.start, y]).filter(|_| !run.is_empty()) {
            self.bits.set_run(bit, (run.end - run.start) as usize);
        }
    }

    /// The outline is in pixels of the screen.
    pub(in crate::formats) fn cover(&mut self, outline: &Outline) {
        let frame = self.frame;
        let rest = outline.cover(&frame.projection, &frame.extent, &mut |y, run| self.block(y, run));
        self.add(&rest, [0; 2]);
    }

    /// Adds what a shape does besides closing tiles, moved by `shift`.
    pub(in crate::formats) fn add(&mut self, rest: &Remainder, shift: [i64; 2]) {
        let moved = |at: [i64; 2]| [at[0] + shift[0], at[1] + shift[1]];
        for fence in &rest.fences {
            let [within, beyond] = [fence.within, fence.beyond].map(moved);
            if self.is_open(within) && self.is_open(beyond) {
                self.fences.insert(Fence { within, beyond });
            }
        }
        self.grazed.extend(rest.grazed.iter().filter_map(|&at| self.frame.position(moved(at))));
    }

    /// How many tiles are closed.
    pub(in crate::formats) fn count(&self) -> usize {
        self.bits.count_ones()
    }

    /// How many tiles are open.
    pub(in crate::formats) fn count_open(&self) -> usize {
        self.frame.extent.iter().map(|range| (range.end - range.start) as usize).product::<usize>() - self.count()
    }

    /// Whether nothing is blocked, even in part.
    pub(in crate::formats) fn is_empty(&self) -> bool {
        self.count() == 0 && self.fences.is_empty() && self.grazed.is_empty()
    }

    /// How many of these walls are none in `other`.
    pub(in crate::formats) fn count_outside(&self, other: &Walls<'_>) -> usize {
        let words = self.bits.words().iter().zip(other.bits.words());
        words.map(|(own, other)| (own & !other).count_ones() as usize).sum()
    }

    /// The grid in which all but the closed tiles are floor, as far as the map extends.
    pub(in crate::formats) fn whole_tiles(&self) -> Result<Grid> {
        let [width, height] = self.frame.size;
        let [left, top] = [0, 1].map(|axis| (self.frame.extent[axis].start - self.frame.origin[axis]) as usize);
        Grid::from_bits(width, height, |layout, open| {
            for y in top..height as usize {
                for x in (left..width as usize).step_by(64) {
                    let floor = !self.bits.word(y * width as usize + x) & low_bits(64.min(width as usize - x));
                    open.or_word(layout.row(y as u32) + x, floor);
                }
            }
        })
    }

    /// The grid with the fences too, and the small shapes, which are in doubt.
    pub(in crate::formats) fn grid(&self, reader: &Reader) -> Result<Grid> {
        let mut grid = self.whole_tiles()?;
        let grazed: Vec<Point> = self.grazed.iter().copied().filter(|&at| grid.is_open(at)).collect();
        fences::build(&self.fences, self.frame, &mut grid)?;
        let guess = Guess::may_be_floor("small shapes", "a tile with a small collision shape off its middle");
        if grazed.first().is_some_and(|&first| !reader.guess(guess.at(Place::Map(first)))) {
            grazed.into_iter().try_for_each(|at| grid.set_open(at, false))?;
        }
        Ok(grid)
    }
}
