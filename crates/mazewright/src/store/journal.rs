//! The latest edits of a grid, so that what is derived from it can repair just those.

use std::collections::VecDeque;

use super::revision::Revision;

/// One change to one tile.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    before: Revision,
    pub(crate) slot: u32,
    pub(crate) change: Change,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    /// The tile was opened or closed.
    Flip,
    Cost,
    OneWay,
    /// The cost of a step from the tile.
    Step,
    /// A link from the tile or to it.
    Link,
    /// The kind of the tile, or of a step from it.
    Kind,
    Opacity,
}

impl Edit {
    /// Whether it matters to a unit with no profile.
    #[inline]
    pub(crate) fn affects_walking(&self) -> bool {
        !matches!(self.change, Change::Kind | Change::Opacity)
    }
}

#[derive(Clone)]
pub(crate) struct Journal {
    revision: Revision,
    /// The revisions after the last edit that mattered to every unit, and after the last that mattered to any.
    stamps: [Revision; 2],
    edits: VecDeque<Edit>,
    capacity: usize,
}

impl Journal {
    /// It takes at most a byte a slot. After more edits than it holds, doing everything again is about as fast.
    pub(crate) fn new(slots: usize) -> Self {
        let capacity = 1 << (slots / size_of::<Edit>()).clamp(1 << 10, 1 << 20).ilog2();
        let revision = Revision::fresh();
        Self { revision, stamps: [revision; 2], edits: VecDeque::new(), capacity }
    }

    #[inline]
    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    #[inline]
    pub(crate) fn record(&mut self, slot: usize, change: Change) {
        if self.edits.len() == self.capacity {
            self.edits.pop_front();
        }
        self.edits.push_back(Edit { before: self.revision, slot: slot as u32, change });
        self.revision = Revision::fresh();
        match change {
            Change::Opacity => {}
            Change::Kind => self.stamps[1] = self.revision,
            _ => self.stamps = [self.revision; 2],
        }
    }

    /// Changes with each edit that could change the routes of a unit, and with no other.
    pub(crate) fn stamp(&self, has_profile: bool) -> Revision {
        self.stamps[usize::from(has_profile)]
    }

    /// Takes note of a change that no one tile accounts for, after which everything derived is made anew.
    pub(crate) fn restart(&mut self) {
        self.edits.clear();
        self.revision = Revision::fresh();
        self.stamps = [self.revision; 2];
    }

    /// The edits that led from a revision to this one. `None` if it is too old, or is another grid's.
    #[inline]
    pub(crate) fn since(&self, revision: Revision) -> Option<impl ExactSizeIterator<Item = Edit> + Clone + '_> {
        let first = if revision == self.revision {
            self.edits.len()
        } else {
            self.edits.binary_search_by_key(&revision, |edit| edit.before).ok()?
        };
        Some(self.edits.range(first..).copied())
    }
}
