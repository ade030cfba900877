//! Asks Linux to back a large table with 2 MB pages.
//!
//! Random reads of a table of many megabytes otherwise spend most of their time translating addresses.
//! `docs/performance.md` gives the gain.
#![expect(unsafe_code, reason = "the standard library has no way to give this hint")]

const PAGE: usize = 2 << 20;

/// Only a hint: where huge pages are off or scarce, nothing changes.
pub(crate) fn advise<T>(table: &mut [T]) {
    let start = table.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(PAGE);
    let length = size_of_val(table).saturating_sub(skipped) / PAGE * PAGE;
    if length > 0 {
        // SAFETY: the range lies within `table`, which we borrow mutably, and this advice never changes the contents.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}
