//! Which SIMD instructions the tuned loops use: the best that the processor has, found at run time.
//!
//! Only code that is inlined into a `dispatch!` gets them.

use fearless_simd::Level;

#[cfg(test)]
thread_local!(pub(crate) static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) });

#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}
