//! The work that one step may do, counted in the expansions of a search.
//!
//! Other work is priced by its size, never by how long it took or by what an index happened to look at. So every machine
//! in a game puts off the same things.

use crate::base::area::Area;

/// What a step with no budget spends on orders and on looking at routes again.
const RATION: u64 = 280_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Budget {
    /// What has been put by for a search that is paused, or for a table.
    pub(super) credit: u64,
    /// What the last steps spent beyond their budgets.
    pub(super) debt: u64,
    pub(super) is_limited: bool,
    whole: i64,
    left: i64,
}

impl Budget {
    pub(super) fn begin(&mut self, expansions: u64) {
        self.is_limited = expansions < u64::MAX;
        self.whole = if self.is_limited { expansions.min(1 << 52) } else { RATION } as i64;
        self.left = self.whole - self.debt.min(1 << 52) as i64;
    }

    pub(super) fn end(&mut self, is_anyone_waiting: bool) {
        self.debt = self.left.min(0).unsigned_abs();
        if !is_anyone_waiting || !self.is_limited {
            self.credit = 0;
        }
    }

    pub(super) fn spend(&mut self, work: u64) {
        self.left = self.left.saturating_sub_unsigned(work);
    }

    /// Pays for what an edit makes necessary. Some of the budget is always left, or constant edits would stop all else.
    pub(super) fn spend_on_repairs(&mut self, work: u64) {
        self.left = self.left.saturating_sub_unsigned(work).max(self.left.min(self.whole / 4));
    }

    pub(super) fn has_any(&self) -> bool {
        self.left > 0
    }

    pub(super) fn has_half(&self) -> bool {
        self.left > self.whole / 2
    }

    /// Whether there is anything for those who are under way. They may overdraw, so that new orders do not halt them.
    pub(super) fn has_overdraft(&self) -> bool {
        self.left > -self.whole / 4
    }

    /// Whether an agent that is not under orders may look for a way round something.
    pub(super) fn allows_detour(&self) -> bool {
        !self.is_limited || self.has_overdraft()
    }

    /// The budget of so many steps.
    pub(super) fn of_steps(&self, steps: u32) -> u64 {
        self.whole.unsigned_abs().saturating_mul(steps.into())
    }

    /// Puts by all that is left.
    pub(super) fn save_up(&mut self) {
        self.credit = self.credit.saturating_add(self.left.max(0).unsigned_abs());
        self.left = self.left.min(0);
    }

    /// Pays for work that cannot be split, if the time has come. Under a limit, it must all have been put by.
    pub(super) fn pays_for(&mut self, work: u64) -> bool {
        if !self.is_limited {
            let can_pay = self.has_any();
            self.spend(if can_pay { work } else { 0 });
            return can_pay;
        }
        self.save_up();
        self.credit.checked_sub(work).map(|rest| self.credit = rest).is_some()
    }
}

/// The price of a route of so many steps from an index.
pub(super) fn for_look_up(steps: usize) -> u64 {
    1500 + 20 * steps as u64
}

/// The price of flooding a window.
pub(super) fn for_window(area: Area) -> u64 {
    100 + u64::from(area.width() * area.height()) / 2
}

/// The price of each tile that a search for a way round something meets.
pub(super) const FOR_DETOUR_TILE: u64 = 16;
/// The price of repairing one unit's tables in an index, for each block of the map that has changed.
pub(super) const FOR_REPAIR: u64 = 20_000;
