//! Where a search has looked, so that after a pause it can tell whether an edit matters to it.

use crate::base::area::Area;
use crate::base::event::{Event, Observer};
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

    /// An observer that keeps the record, and then passes each event on.
    pub(super) fn before<'a, O>(&'a mut self, observer: &'a mut O) -> Recorder<'a, O> {
        Recorder { areas: &mut self.0, observer }
    }
}

pub(super) struct Recorder<'a, O> {
    areas: &'a mut Vec<Area>,
    observer: &'a mut O,
}

impl<O: Observer> Observer for Recorder<'_, O> {
    const LISTENS: bool = true;

    #[inline(always)]
    fn note(&mut self, event: impl FnOnce() -> Event) {
        let event = event();
        match (event, self.areas.last_mut()) {
            (Event::Expand(at), _) => self.areas.push(Area::at(at)),
            (Event::Scan(_, to), Some(area)) => *area = area.with(to),
            _ => {}
        }
        self.observer.note(|| event);
    }
}
