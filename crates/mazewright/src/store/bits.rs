//! A long row of bits, readable a word at a time from any position.

use super::limits::zeroed;
use crate::base::error::Result;

/// How many bits [`Bits::peek`] is sure to return.
pub(crate) const PEEK: u32 = 57;

/// Bits, lowest first. Spare words at the end let any bit start a whole-word read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    words: Vec<u64>,
}

impl Bits {
    pub(crate) fn new(len: usize) -> Result<Self> {
        Ok(Self { words: zeroed(len / 64 + 3)? })
    }

    /// As many bits, all 0.
    pub(crate) fn blank_copy(&self) -> Self {
        Self { words: vec![0; self.words.len()] }
    }

    /// Whether a bit is set, in a row that may have no room for it.
    #[inline(always)]
    pub(crate) fn has(&self, bit: usize) -> bool {
        self.words.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
    }

    /// Makes room for `len` bits. If that takes a new allocation, all bits become 0.
    pub(crate) fn grow(&mut self, len: usize) -> Result<()> {
        crate::store::limits::grow(&mut self.words, len / 64 + 3)
    }

    #[inline(always)]
    pub(crate) fn get(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, bit: usize) {
        self.words[bit / 64] |= 1 << (bit % 64);
    }

    #[inline]
    pub(crate) fn put(&mut self, bit: usize, value: bool) {
        let word = &mut self.words[bit / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
    }

    /// The 64 bits from `bit` on.
    #[inline]
    pub(crate) fn word(&self, bit: usize) -> u64 {
        let pair = u128::from(self.words[bit / 64]) | u128::from(self.words[bit / 64 + 1]) << 64;
        (pair >> (bit % 64)) as u64
    }

    /// At least [`PEEK`] bits from `bit` on, in one load. Any higher bit is right or 0.
    #[inline(always)]
    pub(crate) fn peek(&self, bit: usize) -> u64 {
        if cfg!(target_endian = "big") {
            return self.word(bit);
        }
        let bytes: &[u8] = bytemuck::cast_slice(&self.words);
        bytemuck::pod_read_unaligned::<u64>(&bytes[bit / 8..bit / 8 + 8]) >> (bit % 8)
    }

    /// Sets the bits from `bit` on that are set in `value`.
    #[inline]
    pub(crate) fn or_word(&mut self, bit: usize, value: u64) {
        let pair = u128::from(value) << (bit % 64);
        self.words[bit / 64] |= pair as u64;
        self.words[bit / 64 + 1] |= (pair >> 64) as u64;
    }

    /// The same for a row of words.
    #[inline]
    pub(crate) fn or_words(&mut self, bit: usize, values: &[u64]) {
        let words = &mut self.words[bit / 64..=bit / 64 + values.len()];
        let shift = bit % 64;
        let mut carry = 0;
        for (word, &value) in words.iter_mut().zip(values) {
            *word |= value << shift | carry;
            carry = value >> 1 >> (63 - shift);
        }
        words[values.len()] |= carry;
    }

    /// Sets `len` bits from `start` on.
    pub(crate) fn set_run(&mut self, start: usize, len: usize) {
        let first = start / 64;
        let last = (start + len) / 64;
        let from_start = u64::MAX << (start % 64);
        let before_end = low_bits((start + len) % 64);
        if first == last {
            self.words[first] |= from_start & before_end;
        } else {
            self.words[first] |= from_start;
            self.words[first + 1..last].fill(u64::MAX);
            self.words[last] |= before_end;
        }
    }

    /// The first bit from `bit` on that is `value`, or `end` if none comes before it.
    pub(crate) fn find(&self, value: bool, mut bit: usize, end: usize) -> usize {
        while bit < end {
            let word = if value { self.word(bit) } else { !self.word(bit) };
            if word != 0 {
                return end.min(bit + word.trailing_zeros() as usize);
            }
            bit += 64;
        }
        end
    }

    /// The positions of the set bits, in order.
    pub(crate) fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        let (mut index, mut word) = (0, 0_u64);
        std::iter::from_fn(move || {
            while word == 0 {
                word = *self.words.get(index)?;
                index += 1;
            }
            let bit = 64 * (index - 1) + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(bit)
        })
    }

    pub(crate) fn last_one(&self) -> Option<usize> {
        let index = self.words.iter().rposition(|&word| word != 0)?;
        Some(index * 64 + self.words[index].ilog2() as usize)
    }

    pub(crate) fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many of `len` bits from `start` on are set.
    pub(crate) fn count_run(&self, start: usize, len: usize) -> u32 {
        (0..len).step_by(64).map(|done| (self.word(start + done) & low_bits(len - done)).count_ones()).sum()
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }
}

/// A word with its lowest `count` bits set, or all 64.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// Moves each of the low 32 bits to twice its position.
#[inline]
pub(crate) fn spread(bits: u64) -> u64 {
    let masks =
        [0x0000_FFFF_0000_FFFF, 0x00FF_00FF_00FF_00FF, 0x0F0F_0F0F_0F0F_0F0F, 0x3333_3333_3333_3333, u64::MAX / 3];
    masks
        .into_iter()
        .zip([16, 8, 4, 2, 1])
        .fold(bits & 0xFFFF_FFFF, |bits, (mask, shift)| (bits | bits << shift) & mask)
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Mirrors a 64x64 block about its diagonal, by swapping ever smaller quarters.
pub(crate) fn transpose(block: &mut [u64; 64]) {
    let mut half = 32;
    let mut mask = u64::MAX >> 32;
    while half > 0 {
        for row in (0..64).filter(|row| row & half == 0) {
            let swapped = (block[row] >> half ^ block[row + half]) & mask;
            block[row] ^= swapped << half;
            block[row + half] ^= swapped;
        }
        half /= 2;
        mask ^= mask << half;
    }
}

/// Each bit of a word as a byte that is 0 or 1.
#[inline]
pub(crate) fn to_bytes(word: u64) -> [u8; 64] {
    bytemuck::cast(word.to_le_bytes().map(|bits| BYTES_OF_BITS[usize::from(bits)]))
}

/// A bit for each of up to 64 bytes, set where the byte is not 0.
#[inline]
pub(crate) fn from_bytes(bytes: &[u8]) -> u64 {
    let mut flags = [0_u8; 64];
    for (flag, &byte) in flags.iter_mut().zip(bytes) {
        *flag = byte.min(1);
    }
    let mut word = 0;
    for (index, &eight) in flags.as_chunks().0.iter().enumerate() {
        // The product gathers the low bits of eight bytes in its top byte.
        word |= (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * index);
    }
    word
}

static BYTES_OF_BITS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        table[entry / 8][entry % 8] = (entry / 8) as u8 >> (entry % 8) & 1;
        entry += 1;
    }
    table
};
