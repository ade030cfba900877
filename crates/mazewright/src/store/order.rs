//! Sorting where speed matters little. The standard sorts are compiled anew for each key, at a few kilobytes each, and
//! a web page downloads them all.

use std::cmp::Ordering;

/// A stable sort.
pub(crate) fn sort_by_key<T: Copy, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let order = order(items.len(), &|first, second| key(&items[first]).cmp(&key(&items[second])));
    *items = order.into_iter().map(|index| items[index]).collect();
}

fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&first, &second| compare(first, second).then(first.cmp(&second)));
    order
}

#[cfg(test)]
mod tests {
    use crate::base::rng::Random;

    #[test]
    fn ties_keep_their_order() {
        let mut rng = Random::new(1, 0);
        let mut items: Vec<(u32, u32)> = (0..500).map(|_| (rng.below(9), rng.below(99))).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        super::sort_by_key(&mut items, |item| item.0);
        assert_eq!(items, expected);
    }
}
