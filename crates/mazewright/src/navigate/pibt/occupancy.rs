//! Which agent is where.

/// Who is on each slot, as an agent's index plus one, or 0 for nobody.
#[derive(Clone, Default)]
pub(crate) struct Occupancy(pub(super) Vec<u32>);

impl Occupancy {
    #[inline(always)]
    pub(crate) fn get(&self, slot: usize) -> Option<usize> {
        (self.0[slot] as usize).checked_sub(1)
    }

    #[inline]
    pub(super) fn put(&mut self, slot: usize, agent: Option<usize>) {
        self.0[slot] = agent.map_or(0, |agent| agent as u32 + 1);
    }
}
