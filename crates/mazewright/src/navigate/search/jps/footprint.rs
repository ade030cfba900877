//! Where a search has looked, so that after a pause it can tell whether an edit matters to it.

use crate::base::area::Area;
use crate::base::event::Event;
use crate::base::geometry::Point;

/// A box round the scans of each expansion. Empty if no record is kept.
#[derive(Clone, Default)]
pub(super) struct Footprint(Vec<Area>);

impl Footprint {
    pub(super) fn reset(&mut self, is_kept: bool, start: Point) {
        self.0.clear();
        if is_kept {
            self.0.push(Area::at(start));
        }
    }

    pub(super) fn is_kept(&self) -> bool {
        !self.0.is_empty()
    }

    /// A scan depends on the tiles beside those that it passes.
    pub(super) fn touches(&self, at: Point) -> bool {
        !self.is_kept() || self.0.iter().any(|area| area.moves_from(at) <= 1)
    }

    #[inline(always)]
    pub(super) fn record(&mut self, event: Event) {
        match (event, self.0.last_mut()) {
            (Event::Expand(at), Some(_)) => self.0.push(Area::at(at)),
            (Event::Scan(_, to), Some(area)) => *area = area.with(to),
            _ => {}
        }
    }
}
