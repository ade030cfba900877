//! Tools for pictures that know nothing of mazes.

pub(super) mod bitmap;
pub(super) mod bounds;
pub(super) mod grey;
pub(super) mod hull;
pub(super) mod patches;

/// The index below which lie so many percent of the counts.
pub(super) fn quantile(counts: &[u64], percent: u64) -> usize {
    let share = counts.iter().sum::<u64>() * percent / 100;
    let mut seen = 0;
    let reaches_share = |count: &u64| {
        seen += count;
        seen > share
    };
    counts.iter().position(reaches_share).unwrap_or(0)
}

/// The percentage of some items for which a test holds.
pub(super) fn percent<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> u64 {
    let mut all = 0;
    let mut held = 0;
    for item in items {
        all += 1;
        held += u64::from(holds(item));
    }
    100 * held / u64::max(all, 1)
}
