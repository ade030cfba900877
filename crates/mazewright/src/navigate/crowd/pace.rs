//! Speeds: a move that takes time, during which an agent holds both its ends.

use crate::base::cost::{Cost, Scale};
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;

/// One step of the crowd, in the units that time is counted in.
pub(super) const STEP: u64 = 1 << 30;
/// JavaScript holds numbers up to this exactly.
pub(super) const LONGEST: u64 = 1 << 52;
const SLOWEST: f64 = 1e-4;
const FASTEST: f64 = 65_535.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pace {
    /// The time that a cost of 1 takes. With 0, every move takes one step.
    pub(super) slowness: u64,
    /// Where its last move began, the time that the move takes, and how much of that is left.
    pub(super) from: Point,
    pub(super) whole: u64,
    pub(super) left: u64,
}

impl Pace {
    pub(super) fn slowness_of(speed: f64) -> Result<u64> {
        if !(SLOWEST..=FASTEST).contains(&speed) {
            return Err(Error::invalid(format!("a speed of {speed} is out of range"))
                .with_fix("use 0.0001 or more, such as 0.5 for two steps a tile; to stop an agent, hold it"));
        }
        Ok((STEP as f64 / speed).round() as u64)
    }

    /// Whether its move lasts through the coming step. One that ends sooner is followed at once by the next.
    #[inline]
    pub(super) fn is_busy(self) -> bool {
        self.left >= STEP
    }

    /// How many steps its last move took, at least 1. Patience is counted in these.
    #[inline]
    pub(super) fn beat(self) -> u32 {
        (self.whole / STEP).clamp(1, 1 << 16) as u32
    }

    pub(super) fn begin(&mut self, from: Point, cost: Cost) {
        let key = u128::from(cost.key_on(Scale::NARROW));
        let time = (key * u128::from(self.slowness) / u128::from(Scale::NARROW.straight)).min(LONGEST.into()) as u64;
        self.from = from;
        self.whole = time.max(STEP);
        self.left += self.whole;
    }

    /// Makes the move last until another's has ended. Returns whether that is longer.
    pub(super) fn wait_for(&mut self, left: u64) -> bool {
        let extra = left.saturating_sub(self.left);
        self.left += extra;
        self.whole += extra;
        extra > 0
    }

    /// How much of the move is done, from 0 to 1.
    pub(super) fn share_done(self) -> f64 {
        if self.left == 0 { 1.0 } else { 1.0 - self.left.min(self.whole) as f64 / self.whole as f64 }
    }
}
