//! Which SIMD instructions the tuned loops use: the best that the processor has, found at run time.
//!
//! Only code that is inlined into a `dispatch!` gets them.

use std::sync::LazyLock;

use fearless_simd::Level;

/// `MAZEWRIGHT_SIMD` can name a lesser set, `sse2` or `avx2`, so that one machine can stand in for another.
pub(crate) static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var("MAZEWRIGHT_SIMD").as_deref() {
    Ok("sse2") => Level::baseline(),
    #[cfg(target_arch = "x86_64")]
    Ok("avx2") => Level::new().as_avx2().map_or(Level::baseline(), Level::Avx2),
    _ => Level::new(),
});

/// Evaluates `body` with `simd` bound to the best instructions for keys of this type.
///
/// Each choice is a copy of the loop, so it leaves out two that few runs would use: SSE 4.2, and AVX-512 for wide keys.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($key:ty, $simd:ident => $body:expr) => {{
        let level = *$crate::store::simd::LEVEL;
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
            _ => unreachable!("every x86-64 processor has SSE2"),
        }
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch {
    ($key:ty, $simd:ident => $body:expr) => {
        fearless_simd::dispatch!(*$crate::store::simd::LEVEL, $simd => $body)
    };
}

pub(crate) use dispatch;
