//! Pieces of sentences.

pub use mazewright::harmless;
use mazewright::{Axes, Point};

/// A count with its noun, such as "1 step" or "2 steps".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Positions with a separator between them.
pub(crate) fn listed<'a>(points: impl IntoIterator<Item = &'a Point>, separator: &str, axes: Axes) -> String {
    points.into_iter().map(|&at| axes.position(at)).collect::<Vec<_>>().join(separator)
}

/// A cost with one decimal, or with none if it is whole.
pub(crate) fn figure(cost: f64) -> String {
    if (cost - cost.round()).abs() < 1e-6 { format!("{cost:.0}") } else { format!("{cost:.1}") }
}
