//! A picture of one bit a pixel, worked on 64 pixels at a time.

use std::ops::Range;

use super::bounds::{Bounds, distance, line};
use super::quantile;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::map::grid::Grid;
use crate::store::bits::low_bits;

/// Pixels side by side in one row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub(crate) y: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Run {
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (self.start..self.end).map(move |x| Point::new(x, self.y))
    }

    pub(crate) fn bounds(self) -> Bounds {
        Bounds { low: Point::new(self.start, self.y), high: Point::new(self.end - 1, self.y) }
    }
}

impl Bounds {
    pub(crate) fn rows(self) -> impl Iterator<Item = Run> {
        (self.low.y..=self.high.y).map(move |y| Run { y, start: self.low.x, end: self.high.x + 1 })
    }
}

const LONGEST: usize = 4096;

/// How many runs have each length.
pub(crate) struct Lengths(Vec<u64>);

impl Lengths {
    /// Two in five are shorter, and not half, because the runs along a corridor are longer than those across it.
    pub(crate) fn usual(&self) -> u32 {
        1 + quantile(&self.0[1..], 40) as u32
    }

    /// The length that most pixels are in, give or take one.
    pub(crate) fn commonest(&self) -> u32 {
        let weight = |&length: &usize| length as u64 * (self.0[length - 1] + 2 * self.0[length] + self.0[length + 1]);
        (1..LONGEST).max_by_key(weight).unwrap_or(1) as u32
    }

    /// So many percent of the pixels are in shorter runs. Cracks and specks count for little in this.
    pub(crate) fn by_area(&self, percent: u64) -> u32 {
        let areas: Vec<u64> = (0..).zip(&self.0).map(|(length, count)| length * count).collect();
        quantile(&areas, percent) as u32
    }
}

/// Each row begins a new word, and the bits past its end are clear.
#[derive(Clone, Debug)]
pub(crate) struct Bitmap {
    width: u32,
    height: u32,
    words: Vec<u64>,
}

impl Bitmap {
    pub(crate) fn empty((width, height): (u32, u32)) -> Self {
        Self { width, height, words: vec![0; width.div_ceil(64) as usize * height as usize] }
    }

    /// The pixels whose values, given row by row, pass a test.
    pub(crate) fn of(size: (u32, u32), values: &[u8], test: impl Fn(u8) -> bool) -> Self {
        let word = |chunk: &[u8]| {
            let mut bytes = [0_u8; 64];
            bytes.iter_mut().zip(chunk).for_each(|(byte, &value)| *byte = test(value).into());
            // The product gathers the lowest bits of eight bytes in its top byte.
            let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            bytes.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gather(eight))
        };
        let words = values.chunks(size.0 as usize).flat_map(|row| row.chunks(64)).map(word).collect();
        Self { width: size.0, height: size.1, words }
    }

    pub(crate) fn of_runs(size: (u32, u32), runs: impl IntoIterator<Item = Run>) -> Self {
        let mut bitmap = Self::empty(size);
        bitmap.put_runs(runs, true);
        bitmap
    }

    /// What a round brush paints along some points. They must be on the picture.
    pub(crate) fn of_stroke(size: (u32, u32), points: &[Point], radius: u32) -> Self {
        let mut bitmap = Self::empty(size);
        let pairs = points.iter().zip(points.iter().skip(1).chain(points.last()));
        pairs.flat_map(|(&from, &to)| line(from, to)).for_each(|at| bitmap.put(at, true));
        bitmap.grown(radius.min(size.0 + size.1))
    }

    pub(crate) fn of_box(size: (u32, u32), bounds: Bounds) -> Self {
        Self::of_runs(size, bounds.rows())
    }

    /// The open tiles of a grid.
    pub(crate) fn of_floor(grid: &Grid) -> Self {
        let word = |y: u32, x: u32| {
            grid.open_bits().word(grid.layout().row(y) + x as usize) & low_bits(64.min(grid.width() - x) as usize)
        };
        let words = (0..grid.height()).flat_map(|y| (0..grid.width()).step_by(64).map(move |x| word(y, x))).collect();
        Self { width: grid.width(), height: grid.height(), words }
    }

    pub(crate) fn to_grid(&self) -> Result<Grid> {
        Grid::from_bits(self.width, self.height, |layout, open| {
            for y in 0..self.height {
                for (index, &word) in self.row(y).iter().enumerate() {
                    open.or_word(layout.row(y) + 64 * index, word);
                }
            }
        })
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    fn stride(&self) -> usize {
        self.width.div_ceil(64) as usize
    }

    fn row(&self, y: u32) -> &[u64] {
        &self.words[y as usize * self.stride()..][..self.stride()]
    }

    /// That of the word that holds a pixel.
    fn index(&self, at: Point) -> usize {
        at.y as usize * self.stride() + at.x as usize / 64
    }

    /// No pixel off the picture is set.
    #[inline]
    pub(crate) fn has(&self, at: Point) -> bool {
        at.x < self.width && at.y < self.height && self.words[self.index(at)] >> (at.x % 64) & 1 == 1
    }

    pub(crate) fn put(&mut self, at: Point, value: bool) {
        let (index, bit) = (self.index(at), 1 << (at.x % 64));
        self.words[index] = if value { self.words[index] | bit } else { self.words[index] & !bit };
    }

    /// The words that a run lies in, each with the run's bits.
    fn parts(&self, run: Run) -> impl Iterator<Item = (usize, u64)> + use<> {
        let first = run.y as usize * self.stride();
        let bits_below = |x: u32, index: u32| low_bits(x.saturating_sub(64 * index).min(64) as usize);
        (run.start / 64..run.end.div_ceil(64))
            .map(move |index| (first + index as usize, bits_below(run.end, index) & !bits_below(run.start, index)))
    }

    pub(crate) fn put_runs(&mut self, runs: impl IntoIterator<Item = Run>, value: bool) {
        for run in runs {
            for (index, bits) in self.parts(run) {
                self.words[index] = if value { self.words[index] | bits } else { self.words[index] & !bits };
            }
        }
    }

    pub(crate) fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(crate) fn count_in(&self, runs: impl IntoIterator<Item = Run>) -> u64 {
        let parts = runs.into_iter().flat_map(|run| self.parts(run));
        parts.map(|(index, bits)| u64::from((self.words[index] & bits).count_ones())).sum()
    }

    pub(crate) fn has_any_in(&self, bounds: Bounds) -> bool {
        bounds.rows().any(|row| self.count_in([row]) > 0)
    }

    /// The first column from `x` on that has this value, or else the width.
    fn find(&self, row: &[u64], mut x: u32, value: bool) -> u32 {
        while x < self.width {
            let word = row[x as usize / 64];
            let rest = if value { word } else { !word } >> (x % 64);
            if rest != 0 {
                return (x + rest.trailing_zeros()).min(self.width);
            }
            x = (x | 63) + 1;
        }
        self.width
    }

    pub(crate) fn runs_in(&self, y: u32) -> impl Iterator<Item = Run> {
        let row = self.row(y);
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = self.find(row, end, true);
            end = self.find(row, start, false);
            (start < end).then_some(Run { y, start, end })
        })
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        (0..self.height).flat_map(|y| self.runs_in(y))
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.runs().flat_map(Run::points)
    }

    /// From the first pixel of a row that is set to the last.
    pub(crate) fn extent(&self, y: u32) -> Option<Run> {
        let row = self.row(y);
        let last = row.iter().rposition(|&word| word != 0)?;
        Some(Run { y, start: self.find(row, 0, true), end: 64 * (last as u32 + 1) - row[last].leading_zeros() })
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        (0..self.height).filter_map(|y| self.extent(y)).map(Run::bounds).reduce(Bounds::joined)
    }

    /// The set pixel that is nearest to a position, if any is within reach.
    pub(crate) fn nearest(&self, to: Point, reach: u32) -> Option<Point> {
        if self.has(to) {
            return Some(to);
        }
        let around = Bounds::of(to).grown(reach, self.size());
        let runs = (around.low.y..=around.high.y).flat_map(|y| self.runs_in(y));
        let closest = runs.map(|run| Point::new(to.x.clamp(run.start, run.end - 1), run.y));
        let squared = |at: &Point| u64::from(at.gap(to).0).pow(2) + u64::from(at.gap(to).1).pow(2);
        closest.min_by_key(squared).filter(|&at| distance(at, to) <= reach)
    }

    fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        self.words.iter_mut().zip(&other.words).for_each(|(own, &other)| *own = combine(*own, other));
        self
    }

    pub(crate) fn and(self, other: &Self) -> Self {
        self.combined(other, |own, other| own & other)
    }

    pub(crate) fn or(self, other: &Self) -> Self {
        self.combined(other, |own, other| own | other)
    }

    pub(crate) fn without(self, other: &Self) -> Self {
        self.combined(other, |own, other| own & !other)
    }

    pub(crate) fn inverted(mut self) -> Self {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clear_row_ends();
        self
    }

    fn clear_row_ends(&mut self) {
        let stride = self.stride();
        let kept = low_bits(self.width as usize - 64 * (stride - 1));
        self.words.iter_mut().skip(stride - 1).step_by(stride).for_each(|word| *word &= kept);
    }

    /// Adds the pixels of a bitmap of any size, moved right and down.
    pub(crate) fn stamp(&mut self, other: &Self, right: i64, down: i64) {
        let (stride, part) = (self.stride(), right.rem_euclid(64) as u32);
        let add = |own: &mut [u64], source: &[u64], whole: i64, shift: fn(u64, u32) -> u64| {
            let own = own.get_mut(whole.max(0) as usize..).unwrap_or_default();
            let source = source.get((-whole).max(0) as usize..).unwrap_or_default();
            own.iter_mut().zip(source).for_each(|(own, &word)| *own |= shift(word, part));
        };
        for y in down.max(0)..(i64::from(other.height) + down).min(self.height.into()) {
            let (own, source) = (&mut self.words[y as usize * stride..][..stride], other.row((y - down) as u32));
            add(own, source, right.div_euclid(64), |word, part| word << part);
            if part > 0 {
                add(own, source, right.div_euclid(64) + 1, |word, part| word >> (64 - part));
            }
        }
        self.clear_row_ends();
    }

    /// Each pixel becomes an octagon, which stands in for a disc.
    pub(crate) fn grown(mut self, radius: u32) -> Self {
        let slanting = (3 * i64::from(radius) + 2) / 10;
        let upright = i64::from(radius) - 2 * slanting;
        for (right, down, length) in [(1, 1, slanting), (1, -1, slanting), (1, 0, upright), (0, 1, upright)] {
            let mut done = 0;
            while done < length {
                let step = (done + 1).min(length - done);
                let before = self.clone();
                self.stamp(&before, right * step, down * step);
                self.stamp(&before, -right * step, -down * step);
                done += step;
            }
        }
        self
    }

    pub(crate) fn shrunk(self, radius: u32) -> Self {
        self.inverted().grown(radius).inverted()
    }

    /// Grows by up to `radius` into `room`, but joins nothing that is apart, and closes no loop.
    pub(crate) fn spread(&mut self, room: &Self, radius: u32) {
        const SIDES: u8 = 0b1010_1010;
        for _ in 0..radius {
            for at in self.clone().grown(1).and(room).without(self).points() {
                let ring =
                    Direction::ALL.into_iter().fold(0_u8, |ring, way| ring << 1 | u8::from(self.has(at.step(way))));
                // Neighbours that form one arc are joined already.
                if ring & SIDES != 0 && (ring ^ ring.rotate_left(1)).count_ones() == 2 {
                    self.put(at, true);
                }
            }
        }
    }

    /// The clear runs and the set runs that begin and end within a box, across and down.
    pub(crate) fn run_lengths(&self, within: Bounds) -> [Lengths; 2] {
        const MOST_LINES: u32 = 256;
        let mut counts = [0, 1].map(|_| vec![0_u64; LONGEST + 1]);
        let mut measure = |along: Range<u32>, has: &dyn Fn(u32) -> bool| {
            let mut began = None;
            let mut previous = has(along.start);
            for index in along {
                if has(index) != previous {
                    if let Some(began) = began.replace(index) {
                        counts[usize::from(previous)][LONGEST.min((index - began) as usize)] += 1;
                    }
                    previous = !previous;
                }
            }
        };
        let Bounds { low, high } = within;
        let step = (within.length() / MOST_LINES) as usize | 1;
        for y in (low.y..=high.y).step_by(step) {
            measure(low.x..high.x + 1, &|x| self.has(Point::new(x, y)));
        }
        for x in (low.x..=high.x).step_by(step) {
            measure(low.y..high.y + 1, &|y| self.has(Point::new(x, y)));
        }
        counts.map(Lengths)
    }

    pub(crate) fn usual_runs(&self, within: Bounds) -> [u32; 2] {
        self.run_lengths(within).map(|lengths| lengths.usual())
    }
}
