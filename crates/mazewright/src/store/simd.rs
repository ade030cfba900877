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

/// Evaluates `body` with `simd` bound to the best instructions for keys of this type.
///
/// Each choice is a copy of the loop, so it leaves out two that few runs would use: SSE 4.2, and AVX-512 for wide keys.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($key:ty, $simd:ident => $body:expr) => {{
        let level = $crate::store::simd::level();
        match (level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            (Some($simd), ..) if const { size_of::<$key>() == 4 } => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            (_, Some($simd), _) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            (.., Some($simd)) => $body,
            #[cfg(test)]
            _ => {
                let $simd = fearless_simd::Fallback::new();
                $body
            }
            #[cfg(not(test))]
            _ => unreachable!("every x86-64 processor has SSE2"),
        }
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch {
    ($key:ty, $simd:ident => $body:expr) => {
        fearless_simd::dispatch!($crate::store::simd::level(), $simd => $body)
    };
}

pub(crate) use dispatch;
