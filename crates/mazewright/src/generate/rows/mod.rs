//! Mazes made one row at a time, in memory that depends only on their width.

mod binary_tree;
mod eller;
mod sidewinder;
mod sidewinder_classic;

use self::eller::Eller;
use super::Algorithm;
use crate::base::event::{Event, Observer};
use crate::base::geometry::{Direction, Point};
use crate::base::rng::Random;
use crate::store::bits::{Bits, low_bits};
use crate::store::layout::Layout;

/// The passages of one row, one bit a cell.
pub(crate) struct Row {
    pub(crate) y: u32,
    pub(crate) width: u32,
    pub(crate) is_last: bool,
    pub(crate) east: Vec<u64>,
    /// The passages to the row above or below, whichever the algorithm carves toward.
    pub(crate) vertical: Vec<u64>,
}

impl Row {
    /// The bits of word `index` that stand for cells.
    #[inline]
    pub(crate) fn cells(&self, index: usize) -> u64 {
        low_bits(self.width as usize - index * 64)
    }

    /// The same, without the last cell, which cannot open east.
    #[inline]
    pub(super) fn cells_but_last(&self, index: usize) -> u64 {
        low_bits(self.width as usize - 1 - index * 64)
    }

    /// Opens east wherever `coins` gives a set bit, and closes the rest.
    #[inline]
    pub(super) fn open_east(&mut self, mut coins: impl FnMut() -> u64) {
        for index in 0..self.east.len() {
            self.east[index] = coins() & self.cells_but_last(index);
        }
    }

    /// Calls `close` with the first cell and the length of each run of cells that are joined east to west.
    /// It returns the cell of the run that opens vertically.
    #[inline]
    pub(super) fn open_each_run(&mut self, mut close: impl FnMut(u32, u32) -> u32) {
        let mut first = 0;
        for index in 0..self.east.len() {
            let mut opened = 0;
            for bit in crate::store::bits::ones(!self.east[index] & self.cells(index)) {
                let end = (index * 64 + bit) as u32 + 1;
                let chosen = close(first, end - first) as usize;
                if chosen / 64 == index {
                    opened |= 1 << (chosen % 64);
                } else {
                    self.vertical[chosen / 64] |= 1 << (chosen % 64);
                }
                first = end;
            }
            self.vertical[index] = opened;
        }
    }
}

enum Method {
    BinaryTree,
    Sidewinder,
    SidewinderClassic,
    Eller(Eller),
}

pub(crate) struct RowStream {
    method: Method,
    row: Row,
    rows: std::ops::Range<u32>,
    rng: Random,
}

impl RowStream {
    /// `None` if the algorithm does not work by rows.
    pub(super) fn new(algorithm: Algorithm, width: u32, height: u32, rng: Random) -> Option<Self> {
        let method = match algorithm {
            Algorithm::BinaryTree => Method::BinaryTree,
            Algorithm::Sidewinder => Method::Sidewinder,
            Algorithm::SidewinderClassic => Method::SidewinderClassic,
            Algorithm::Eller => Method::Eller(Eller::new(width)),
            _ => return None,
        };
        let words = vec![0; width.div_ceil(64) as usize];
        let row = Row { y: 0, width, is_last: false, east: words.clone(), vertical: words };
        Some(Self { method, row, rows: 0..height, rng })
    }

    /// Where [`Row::vertical`] leads: north or south.
    pub(crate) fn vertical(&self) -> Direction {
        if matches!(self.method, Method::BinaryTree | Method::Sidewinder) { Direction::North } else { Direction::South }
    }

    #[inline]
    pub(crate) fn next_row(&mut self) -> Option<&Row> {
        let (row, rng) = (&mut self.row, &mut self.rng);
        row.y = self.rows.next()?;
        row.is_last = self.rows.is_empty();
        let is_outermost = match self.method {
            Method::BinaryTree | Method::Sidewinder => row.y == 0,
            Method::SidewinderClassic => row.is_last,
            Method::Eller(_) => false,
        };
        match &mut self.method {
            _ if is_outermost => {
                row.open_east(|| u64::MAX);
                row.vertical.fill(0);
            }
            Method::BinaryTree => binary_tree::carve(row, rng),
            Method::Sidewinder => sidewinder::carve(row, rng),
            Method::SidewinderClassic => sidewinder_classic::carve(row, rng),
            Method::Eller(eller) => eller.carve(row, rng),
        }
        Some(row)
    }

    /// Copies every row into a maze's east and south passages.
    pub(super) fn fill(mut self, layout: Layout, passages: &mut [Bits], observer: Observer<'_>) {
        let vertical = self.vertical();
        let rise = if vertical == Direction::North { layout.stride() } else { 0 };
        while let Some(row) = self.next_row() {
            passages[0].or_words(layout.row(row.y), &row.east);
            passages[1].or_words(layout.row(row.y) - rise, &row.vertical);
            if observer.listens() {
                narrate(row, vertical, observer);
            }
        }
    }
}

/// A row is carved a word at a time. This tells it cell by cell: each run, and then its ways out.
fn narrate(row: &Row, vertical: Direction, observer: Observer<'_>) {
    let has = |words: &[u64], x: u32| words[x as usize / 64] >> (x % 64) & 1 == 1;
    let mut first = 0;
    for x in 0..row.width {
        let at = Point::new(x, row.y);
        if x == first {
            observer.note(|| Event::Open(at));
        }
        if has(&row.east, x) {
            observer.note(|| Event::Carve(at, at.step(Direction::East)));
            continue;
        }
        for cell in (first..=x).filter(|&x| has(&row.vertical, x)).map(|x| Point::new(x, row.y)) {
            observer.note(|| Event::Carve(cell, cell.step(vertical)));
        }
        first = x + 1;
    }
}
