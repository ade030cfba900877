//! Measuring mazes, and judging routes that came from elsewhere.

mod difficulty;
mod stats;
mod verdict;

#[cfg(feature = "pdf")]
pub(crate) use difficulty::difficulty;
pub use stats::Stats;
pub use verdict::{Fault, Verdict};
