//! Measuring mazes, and judging routes that came from elsewhere.

mod challenge;
mod difficulty;
mod stats;
mod verdict;

pub use challenge::Challenge;
#[cfg(feature = "pdf")]
pub(crate) use difficulty::Solved;
pub use stats::Stats;
pub use verdict::{Fault, Verdict};
