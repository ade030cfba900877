//! Upright boxes of pixels.

use crate::base::geometry::Point;

/// In a straight line.
pub(crate) fn distance(one: Point, other: Point) -> u32 {
    let (across, down) = one.gap(other);
    (u64::from(across).pow(2) + u64::from(down).pow(2)).isqrt() as u32
}

/// The pixels from one to another, both included. Each touches the last at a side or a corner.
pub(crate) fn line(from: Point, to: Point) -> impl Iterator<Item = Point> + Clone {
    let steps = u64::from(from.gap(to).0.max(from.gap(to).1));
    let part = move |from: u32, to: u32, step: u64| {
        ((u64::from(from) * (steps - step) + u64::from(to) * step + steps / 2).checked_div(steps))
            .map_or(to, |at| at as u32)
    };
    (0..=steps).map(move |step| Point::new(part(from.x, to.x, step), part(from.y, to.y, step)))
}

/// Both corners are in the box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Bounds {
    pub(crate) fn of(at: Point) -> Self {
        Self { low: at, high: at }
    }

    pub(crate) fn whole((width, height): (u32, u32)) -> Self {
        Self { low: Point::default(), high: Point::new(width - 1, height - 1) }
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        let low = Point::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y));
        Self { low, high: Point::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)) }
    }

    pub(crate) fn width(self) -> u32 {
        self.high.x - self.low.x + 1
    }

    pub(crate) fn height(self) -> u32 {
        self.high.y - self.low.y + 1
    }

    /// The longer side.
    pub(crate) fn length(self) -> u32 {
        self.width().max(self.height())
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    pub(crate) fn middle(self) -> Point {
        Point::new(self.low.x.midpoint(self.high.x), self.low.y.midpoint(self.high.y))
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        self.joined(other) == self
    }

    /// The columns or rows between two boxes, which is 0 if they overlap.
    pub(crate) fn distance(self, other: Self) -> u32 {
        let apart =
            |from: Self, to: Self| to.low.x.saturating_sub(from.high.x).max(to.low.y.saturating_sub(from.high.y));
        apart(self, other).max(apart(other, self))
    }

    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        Point::all(self.width(), self.height()).map(move |at| Point::new(self.low.x + at.x, self.low.y + at.y))
    }

    /// The pixels round its edge, clockwise.
    pub(crate) fn ring(self) -> impl Iterator<Item = Point> + Clone {
        crate::formats::border::ring(self.width(), self.height())
            .map(move |at| Point::new(self.low.x + at.x, self.low.y + at.y))
    }

    /// The box grown on every side, as far as a picture of this size allows.
    pub(crate) fn grown(self, by: u32, (width, height): (u32, u32)) -> Self {
        let low = Point::new(self.low.x.saturating_sub(by), self.low.y.saturating_sub(by));
        let high = self.high;
        Self {
            low,
            high: Point::new(high.x.saturating_add(by).min(width - 1), high.y.saturating_add(by).min(height - 1)),
        }
    }

    /// What it covers of a picture of this size, which is `scale` times as large as its own.
    pub(crate) fn enlarged(self, scale: u32, (width, height): (u32, u32)) -> Self {
        let high = Point::new(((self.high.x + 1) * scale).min(width) - 1, ((self.high.y + 1) * scale).min(height) - 1);
        Self { low: Point::new(self.low.x * scale, self.low.y * scale), high }
    }

    pub(crate) fn touches_edge(self, (width, height): (u32, u32)) -> bool {
        self.low.x == 0 || self.low.y == 0 || self.high.x + 1 == width || self.high.y + 1 == height
    }
}
