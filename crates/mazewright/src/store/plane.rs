//! A byte for each slot, which takes no memory until one is not 0.

use super::limits::zeroed;
use crate::base::error::Result;

#[derive(Clone, Default)]
pub(crate) struct Plane {
    bytes: Vec<u8>,
    /// How many bytes are not 0.
    marked: usize,
}

impl Plane {
    #[inline]
    pub(crate) fn get(&self, slot: usize) -> u8 {
        self.bytes.get(slot).copied().unwrap_or(0)
    }

    /// Returns whether the byte has changed.
    pub(crate) fn put(&mut self, slot: usize, value: u8, slots: usize) -> Result<bool> {
        let old = self.get(slot);
        if old == value {
            return Ok(false);
        }
        if self.bytes.is_empty() {
            self.bytes = zeroed(slots)?;
        }
        self.bytes[slot] = value;
        self.marked += usize::from(value != 0);
        self.marked -= usize::from(old != 0);
        Ok(true)
    }

    #[inline]
    pub(crate) fn is_blank(&self) -> bool {
        self.marked == 0
    }

    /// Sets or clears one bit of a byte. Returns whether it has changed.
    pub(crate) fn put_bit(&mut self, slot: usize, bit: u8, is_set: bool, slots: usize) -> Result<bool> {
        self.put(slot, self.get(slot) & !(1 << bit) | u8::from(is_set) << bit, slots)
    }

    /// Each slot whose byte is not 0.
    pub(crate) fn marked(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.bytes.len()).filter(|&slot| self.bytes[slot] != 0)
    }
}

impl PartialEq for Plane {
    fn eq(&self, other: &Self) -> bool {
        self.marked == other.marked && (self.is_blank() || self.bytes == other.bytes)
    }
}
