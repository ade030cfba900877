//! How data lies in memory, and the containers and threads that the algorithms run on.

pub(crate) mod bits;
pub(crate) mod buckets;
#[cfg(target_os = "linux")]
pub(crate) mod huge_pages;
pub(crate) mod journal;
pub(crate) mod key;
pub(crate) mod layout;
pub(crate) mod limits;
pub(crate) mod parallel;
pub(crate) mod plane;
pub(crate) mod revision;
pub(crate) mod ring;
pub(crate) mod sets;
pub(crate) mod simd;
pub(crate) mod tally;
pub(crate) mod upkeep;
