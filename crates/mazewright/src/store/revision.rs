//! Telling whether a map has changed.

use std::sync::atomic::{AtomicU64, Ordering};

/// Names one state of one map. Clones share it until either is edited, so equal revisions mean equal contents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision(u64);

impl Revision {
    /// A revision that no map has had, later than all before it. The default is one that no map ever has.
    pub(crate) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
