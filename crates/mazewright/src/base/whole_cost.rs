//! The types in which a tile's cost can be given.

/// A whole number that can be a cost: a `u8`, a `u16`, or an `i32`, which is what a bare literal is.
///
/// The trait is sealed.
pub trait WholeCost: Sealed {}

impl<T: Sealed> WholeCost for T {}

/// It is `pub` only because [`WholeCost`] names it.
pub trait Sealed: Copy + Into<i32> {
    /// The numbers themselves, if they are bytes.
    fn as_bytes(_: &[Self]) -> Option<&[u8]> {
        None
    }
}

impl Sealed for u8 {
    fn as_bytes(costs: &[Self]) -> Option<&[u8]> {
        Some(costs)
    }
}

impl Sealed for u16 {}

impl Sealed for i32 {}
