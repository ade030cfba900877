//! How a rectangle of tiles or cells lies in a flat array.

use crate::base::geometry::{Direction, Point};

/// Rows end to end, with at least one unused slot between them and an unused row above and below.
///
/// So every real slot has eight neighbours in the array, and no loop needs to test for the edge of the map.
/// With at most 2^30 tiles, a slot always fits in a `u32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(crate) width: u32,
    pub(crate) height: u32,
    stride: u32,
}

impl Layout {
    /// The size must have been checked against the limit.
    pub(crate) fn new(width: u32, height: u32) -> Self {
        // With rows a power of two apart, or one more or less, a column or a diagonal would crowd into a few cache
        // sets.
        let spacing = if (width + 2) % 128 < 3 { 40 } else { 1 };
        Self { width, height, stride: width + spacing }
    }

    #[inline]
    pub(crate) fn stride(self) -> usize {
        self.stride as usize
    }

    #[inline]
    pub(crate) fn slots(self) -> usize {
        self.stride() * (self.height as usize + 2) + 1
    }

    #[inline]
    pub(crate) fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    #[inline]
    pub(crate) fn slot(self, point: Point) -> usize {
        // One step off the top or the left wraps round into the padding.
        point.y.wrapping_add(1) as usize * self.stride() + point.x.wrapping_add(1) as usize
    }

    /// The point of a slot. For an unused slot, a point off the map.
    #[inline]
    pub(crate) fn point(self, slot: usize) -> Point {
        let slot = slot as u32;
        let stride = self.stride.max(1);
        Point::new((slot % stride).wrapping_sub(1), (slot / stride).wrapping_sub(1))
    }

    #[inline]
    pub(crate) fn row(self, y: u32) -> usize {
        self.slot(Point::new(0, y))
    }

    /// What a step adds to a slot, for each direction.
    #[inline]
    pub(crate) fn offsets(self) -> [isize; 8] {
        let stride = self.stride() as isize;
        [-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1]
    }

    #[inline]
    pub(crate) fn step(self, slot: usize, direction: Direction) -> usize {
        let (dx, dy) = direction.delta();
        slot.wrapping_add_signed(dy as isize * self.stride() as isize + dx as isize)
    }

    #[inline]
    pub(crate) fn transposed(self) -> Self {
        Self::new(self.height, self.width)
    }
}

/// Gives the points of slots as [`Layout::point`] does, for a loop in which a division would be the slowest step.
#[derive(Clone, Copy)]
pub(crate) struct Locator(Divisor);

impl Locator {
    pub(crate) fn of(layout: Layout) -> Self {
        Self(Divisor::of(layout.stride.max(2)))
    }

    #[inline(always)]
    pub(crate) fn point(self, slot: usize) -> Point {
        let (row, column) = self.0.divide(slot as u32);
        Point::new(column.wrapping_sub(1), row.wrapping_sub(1))
    }
}

/// A number above 0 that is divided by often.
#[derive(Clone, Copy)]
pub(crate) struct Divisor {
    divisor: u32,
    /// The halves of 2^64 less one over it, which gives every quotient of 32 bits exactly (Robison, 2005). In halves,
    /// the products fit SIMD lanes and wasm.
    reciprocal: [u32; 2],
}

impl Divisor {
    pub(crate) fn of(divisor: u32) -> Self {
        let reciprocal = u64::MAX / u64::from(divisor);
        Self { divisor, reciprocal: [reciprocal as u32, (reciprocal >> 32) as u32] }
    }

    /// The quotient and the remainder. The number must be below `u32::MAX`.
    #[inline(always)]
    pub(crate) fn divide(self, number: u32) -> (u32, u32) {
        let next = u64::from(number.wrapping_add(1));
        let (low, high) = (u64::from(self.reciprocal[0]) * next, u64::from(self.reciprocal[1]) * next);
        let quotient = ((high + (low >> 32)) >> 32) as u32;
        (quotient, number.wrapping_sub(quotient.wrapping_mul(self.divisor)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locator_agrees_with_division() {
        for stride in (2..600).chain([65_535, 65_536, (1 << 30) + 2]) {
            let layout = Layout { width: stride - 1, height: 1, stride };
            let last_row = (u32::MAX - 1) / stride * stride;
            for slot in [0, stride - 1, stride, last_row - 1, last_row, u32::MAX - 1] {
                assert_eq!(Locator::of(layout).point(slot as usize), layout.point(slot as usize));
            }
        }
    }
}
