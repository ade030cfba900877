//! What is left of an index's budget while it is built.

pub(super) struct Allowance {
    pub(super) bytes: usize,
    work: u64,
}

impl Allowance {
    pub(super) fn new(bytes: usize, work: u64) -> Self {
        Self { bytes, work }
    }

    /// Whether so much memory and work are both to be had.
    pub(super) fn covers(&self, bytes: usize, work: u64) -> bool {
        bytes <= self.bytes && work <= self.work
    }

    /// Pays for work. `None` if that uses up the allowance.
    #[inline]
    pub(super) fn spend(&mut self, work: u64) -> Option<()> {
        self.work = self.work.saturating_sub(work);
        (self.work > 0).then_some(())
    }

    /// Pays for memory. `None` if there is not so much left.
    pub(super) fn hold(&mut self, bytes: usize) -> Option<()> {
        self.bytes = self.bytes.checked_sub(bytes)?;
        Some(())
    }

    pub(super) fn at_most(self, bytes: usize, work: u64) -> Self {
        Self::new(self.bytes.min(bytes), self.work.min(work))
    }

    /// An allowance for one attempt, which leaves some memory and work for another.
    pub(super) fn split(&self, bytes: usize, work: u64) -> Self {
        Self::new(self.bytes.saturating_sub(bytes), self.work.saturating_sub(work))
    }
}
