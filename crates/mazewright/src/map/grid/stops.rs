//! Where a straight scan must stop, as one bit a tile for each of the four directions.
//!
//! This is the block-based scan of Harabor and Grastien, "Improving Jump Point Search" (ICAPS 2014), with its
//! three loads folded into one. Invariant: in a direction's plane, a tile's bit is set if the tile is a wall, or if a
//! side opens there: the tile beside it is open and the one behind that is not. Each plane is transposed or mirrored so
//! that its direction runs toward higher bits, and a scan is one load and one count of trailing zeros.

use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::store::bits::{Bits, PEEK, low_bits, transpose};
use crate::store::layout::Layout;
use crate::store::limits::zeroed;

#[derive(Clone)]
pub(crate) struct Stops {
    layout: Layout,
    /// North, east, south, west.
    planes: [Plane; 4],
}

/// The stops of one direction. The tile (x, y) is bit `origin + x * per_column + y * per_row`.
#[derive(Clone)]
pub(crate) struct Plane {
    bits: Bits,
    origin: isize,
    per_column: isize,
    per_row: isize,
}

/// What a plane was before some tiles were shut: all of it, or the words that have changed.
#[derive(Clone, Default)]
pub(super) struct Saved {
    whole: Vec<u64>,
    parts: Vec<(usize, u64)>,
}

/// Copying so many words takes about as long as noting those that one wall changes.
const WORDS_COPIED_FOR_A_WALL: usize = 24;

impl Stops {
    /// Stops at walls, and where a side opens.
    pub(super) fn new(layout: Layout, open: &Bits) -> Result<Self> {
        Self::build(layout, open, true)
    }

    /// Stops at every tile that is not set in `passable`, and nowhere else.
    pub(crate) fn outside(layout: Layout, passable: &Bits) -> Result<Self> {
        Self::build(layout, passable, false)
    }

    fn build(layout: Layout, open: &Bits, at_sides: bool) -> Result<Self> {
        let turned = layout.transposed();
        let columns = transposed(layout, open)?;
        let (across, down) = (layout.stride() as isize, turned.stride() as isize);
        let planes = [
            Plane::new(turned, &mirrored(turned, &columns)?, (-down, -1), at_sides)?,
            Plane::new(layout, open, (1, across), at_sides)?,
            Plane::new(turned, &columns, (down, 1), at_sides)?,
            Plane::new(layout, &mirrored(layout, open)?, (-1, -across), at_sides)?,
        ];
        Ok(Self { layout, planes })
    }

    #[inline]
    pub(crate) fn plane(&self, straight: Direction) -> &Plane {
        &self.planes[straight as usize / 2]
    }

    /// Adds every stop that new walls can call for, and takes none away.
    #[inline]
    pub(super) fn shut(&mut self, walls: &[Point], saved: &mut [Saved; 4]) {
        for ((plane, ahead), saved) in self.planes.iter_mut().zip(Direction::STRAIGHT).zip(saved) {
            let aside = plane.offset(ahead.turned(2)).unsigned_abs();
            let [origin, per_column, per_row] = [plane.origin, plane.per_column, plane.per_row];
            let words = plane.bits.words_mut();
            let bits_of = |at: &Point| {
                let wall = (origin + at.x as isize * per_column + at.y as isize * per_row) as usize;
                [wall, wall + 1 - aside, wall + 1 + aside]
            };
            if words.len() <= WORDS_COPIED_FOR_A_WALL * walls.len() {
                saved.whole.extend_from_slice(words);
            } else {
                saved.parts.extend(walls.iter().flat_map(bits_of).map(|bit| (bit / 64, words[bit / 64])));
            }
            for at in walls {
                for bit in bits_of(at) {
                    words[bit / 64] |= 1 << (bit % 64);
                }
            }
        }
    }

    /// Undoes the last [`shut`](Self::shut).
    #[inline]
    pub(super) fn restore(&mut self, saved: &mut [Saved; 4]) {
        for (plane, saved) in self.planes.iter_mut().zip(saved) {
            let words = plane.bits.words_mut();
            words[..saved.whole.len()].copy_from_slice(&saved.whole);
            saved.whole.clear();
            saved.parts.drain(..).for_each(|(index, word)| words[index] = word);
        }
    }

    /// Brings the planes up to date after the tile `at` changed.
    pub(super) fn repair(&mut self, open: &Bits, at: Point) {
        let layout = self.layout;
        for tile in Direction::ALL.map(|around| at.step(around)).into_iter().chain([at]) {
            if !layout.contains(tile) {
                continue;
            }
            let slot = layout.slot(tile);
            let is_open = |direction| open.get(layout.step(slot, direction));
            for (plane, ahead) in self.planes.iter_mut().zip(Direction::STRAIGHT) {
                let opens = |side, behind| is_open(ahead.turned(side)) && !is_open(ahead.turned(behind));
                plane.bits.put(plane.bit(tile), !open.get(slot) || opens(2, 3) || opens(6, 5));
            }
        }
    }
}

impl Plane {
    /// `open` holds the map in `layout`, already turned so that the scan runs along its rows.
    fn new(layout: Layout, open: &Bits, (per_column, per_row): (isize, isize), at_sides: bool) -> Result<Self> {
        let stride = layout.stride();
        let mut bits = Bits::new(layout.slots())?;
        for (stops, &floor) in bits.words_mut().iter_mut().zip(open.words()) {
            *stops = !floor;
        }
        if at_sides {
            stop_beside_openings(bits.words_mut(), open.words(), stride)?;
        }
        let first = if per_row > 0 { stride + 1 } else { layout.slots() - 1 - (stride + 1) };
        Ok(Self { bits, origin: first as isize, per_column, per_row })
    }

    #[inline(always)]
    pub(crate) fn bit(&self, at: Point) -> usize {
        (self.origin + at.x as isize * self.per_column + at.y as isize * self.per_row) as usize
    }

    /// What a step adds to a tile's bit.
    #[inline]
    pub(crate) fn offset(&self, direction: Direction) -> isize {
        let (dx, dy) = direction.delta();
        dx as isize * self.per_column + dy as isize * self.per_row
    }

    /// How many steps it is from `bit` to the next stop. The padding is a wall, so there is always one.
    #[inline(always)]
    pub(crate) fn run(&self, bit: usize) -> u32 {
        let mut steps = 1;
        loop {
            let ahead = self.bits.peek(bit + steps as usize);
            if ahead != 0 {
                return steps + ahead.trailing_zeros();
            }
            steps += PEEK;
        }
    }
}

/// Sets the bits one row above and below each open tile that follows a wall. Whole words let it become SIMD.
fn stop_beside_openings(stops: &mut [u64], open: &[u64], stride: usize) -> Result<()> {
    let (words, bits) = (stride / 64, stride % 64);
    // The words of `open` lie between two rows of zeros and a word more.
    let mut openings: Vec<u64> = zeroed(open.len() + 2 * words + 2)?;
    for (opening, pair) in openings[words + 2..].iter_mut().zip(open.windows(2)) {
        *opening = pair[1] & !(pair[1] << 1 | pair[0] >> 63);
    }
    openings[words + 1] = open[0] & !(open[0] << 1);
    for ((stops, above), below) in stops.iter_mut().zip(openings.windows(2)).zip(openings[2 * words + 1..].windows(2)) {
        *stops |= above[1] << bits | above[0] >> 1 >> (63 - bits) | below[0] >> bits | below[1] << 1 << (63 - bits);
    }
    Ok(())
}

/// The same bits in [`Layout::transposed`].
pub(crate) fn transposed(layout: Layout, open: &Bits) -> Result<Bits> {
    let turned = layout.transposed();
    let mut columns = Bits::new(turned.slots())?;
    for top in (0..layout.height).step_by(64) {
        for left in (0..layout.width).step_by(64) {
            let mut block = [0; 64];
            for (word, y) in block.iter_mut().zip(top..layout.height) {
                *word = open.word(layout.slot(Point::new(left, y)));
            }
            transpose(&mut block);
            for (&word, x) in block.iter().zip(left..layout.width) {
                columns.or_word(turned.slot(Point::new(top, x)), word);
            }
        }
    }
    Ok(columns)
}

/// The same bits from last to first, which turns the map half round.
fn mirrored(layout: Layout, open: &Bits) -> Result<Bits> {
    let len = layout.slots();
    let mut reversed = Bits::new(len)?;
    for done in (0..len).step_by(64) {
        let count = (len - done).min(64);
        let word = open.word(len - done - count) & low_bits(count);
        reversed.words_mut()[done / 64] = word.reverse_bits() >> (64 - count);
    }
    Ok(reversed)
}
