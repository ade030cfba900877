//! How many things have each cost, and so the least and the greatest.

#[derive(Clone, Default)]
pub(crate) struct Tally {
    /// By cost, up to the greatest.
    counts: Vec<u64>,
    least: u16,
    total: u64,
    /// The sum of [`ONE`] over each cost.
    reciprocals: u64,
}

const ONE: u32 = 1 << 24;

impl Tally {
    /// `counts` are by cost, and the first is ignored.
    pub(crate) fn of(counts: impl Iterator<Item = u64>) -> Self {
        let mut tally = Self::default();
        counts.zip(0..=u16::MAX).for_each(|(count, cost)| tally.add(cost, count));
        tally
    }

    /// A cost of 0 is not counted.
    #[inline]
    pub(crate) fn add(&mut self, cost: u16, count: u64) {
        if cost == 0 || count == 0 {
            return;
        }
        self.counts.resize(self.counts.len().max(usize::from(cost) + 1), 0);
        self.counts[usize::from(cost)] += count;
        self.least = if self.total == 0 { cost } else { self.least.min(cost) };
        self.total += count;
        self.reciprocals += count * u64::from(ONE / u32::from(cost));
    }

    /// Takes note that one thing has another cost.
    pub(crate) fn replace(&mut self, old: u16, new: u16) {
        self.add(new, 1);
        if old == 0 {
            return;
        }
        self.counts[usize::from(old)] -= 1;
        self.total -= 1;
        self.reciprocals -= u64::from(ONE / u32::from(old));
        while self.counts.pop_if(|count| *count == 0).is_some() {}
        while self.counts.get(usize::from(self.least)) == Some(&0) {
            self.least += 1;
        }
    }

    /// The least cost and the greatest, if there is any.
    #[inline]
    pub(crate) fn range(&self) -> Option<(u16, u16)> {
        (self.total > 0).then(|| (self.least, (self.counts.len() - 1) as u16))
    }

    /// The harmonic mean, which a few great costs hardly move.
    pub(crate) fn typical(&self) -> u16 {
        (self.total * u64::from(ONE)).checked_div(self.reciprocals).map_or(1, |mean| mean.min(u16::MAX.into()) as u16)
    }

    /// Whether at most one thing in so many costs more than the least.
    #[inline]
    pub(crate) fn is_even_but_for_one_in(&self, things: u32) -> bool {
        self.total == 0 || self.total - self.counts[usize::from(self.least)] <= self.total / u64::from(things)
    }
}
