//! A set of boards that may claim some which it lacks, but never denies one that it has.
//!
//! It is a Bloom filter whose bits for one board share a word, so a look-up is one memory access.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use zerocopy::FromBytes;

use super::iteration::Iteration;
use crate::control::Stopped;
use crate::cpu;
use crate::tables::storage::bytes::BytesMut;

/// With more, false claims cost less than clearing the memory would.
const AMPLE_BITS: f64 = 14.0;
/// Up to so many bytes cost nothing to clear, so a filter may have this many times the ample bits.
/// Estimates of small searches are often that far too low.
const SPARE_BYTES: (f64, f64) = (16e6, 4.0);
/// With fewer, an estimate that is somewhat low would let false claims breed.
const FEWEST_BITS: f64 = 5.0;
const BITS_SET: i32 = 3;
/// Words fill unevenly, which makes false claims this much more common than in a plain filter.
const UNEVENNESS: f64 = 1.2;
const WORD: usize = size_of::<u64>();

/// The bytes in the filters of one solver, whose searches may run side by side.
#[derive(Clone, Default)]
pub(crate) struct FilterMemory(Arc<AtomicU64>);

impl FilterMemory {
    /// What is left for another filter.
    pub(super) fn room(&self, iteration: &Iteration) -> u64 {
        self.room_in(iteration.memory_for_filter())
    }

    pub(super) fn room_in(&self, memory: u64) -> u64 {
        memory.saturating_sub(self.0.load(Ordering::Relaxed))
    }
}

/// How large a filter is to be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizing {
    pub bytes: u64,
    /// The part of all other boards that it will claim.
    pub false_claims: f64,
}

impl Sizing {
    /// `None` if so many `boards` do not fit in `room` bytes.
    pub fn new(boards: f64, room: u64) -> Option<Self> {
        let bits = (8.0 * SPARE_BYTES.0 / boards).clamp(AMPLE_BITS, SPARE_BYTES.1 * AMPLE_BITS);
        let bits = bits.min(8.0 * room as f64 / boards);
        let filled = 1.0 - (-f64::from(BITS_SET) / bits).exp();
        (bits >= FEWEST_BITS).then(|| Self {
            bytes: (bits * boards / 8.0) as u64,
            false_claims: UNEVENNESS * filled.powi(BITS_SET),
        })
    }
}

/// Zeroed words for threads to share.
pub(super) struct Words {
    memory: BytesMut,
    /// The bytes that are aligned words.
    range: std::ops::Range<usize>,
}

impl Words {
    pub fn new(count: usize) -> Result<Self, Stopped> {
        let memory = BytesMut::zeroed((count + 1) * WORD)?;
        let start = memory.as_ptr().align_offset(WORD);
        Ok(Self { memory, range: start..start + count * WORD })
    }

    pub fn len(&self) -> usize {
        self.range.len() / WORD
    }

    pub fn shared(&mut self) -> &[AtomicU64] {
        let words = <[AtomicU64]>::mut_from_bytes(&mut self.memory[self.range.clone()]);
        words.expect("the range is of whole, aligned words")
    }
}

pub(super) struct Filter {
    words: Words,
    filters: FilterMemory,
    /// What `filters` holds for it.
    bytes: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Writer<'a>(&'a [AtomicU64]);

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(&'a [[u8; WORD]]);

impl Filter {
    /// It is smaller than `bytes` if other searches have taken the room meanwhile.
    pub fn new(bytes: u64, filters: &FilterMemory, iteration: &Iteration) -> Result<Self, Stopped> {
        let fitting = |taken: u64| bytes.min(iteration.memory_for_filter().saturating_sub(taken));
        let take = |taken| Some(taken + fitting(taken));
        let (Ok(taken) | Err(taken)) =
            filters.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take);
        // If there is no memory, dropping it gives the room back.
        let mut filter =
            Self { words: Words::new(0)?, filters: filters.clone(), bytes: fitting(taken) };
        filter.words = Words::new((filter.bytes as usize / WORD).max(1))?;
        Ok(filter)
    }

    pub fn writer(&mut self) -> Writer<'_> {
        Writer(self.words.shared())
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader(self.words.memory[self.words.range.clone()].as_chunks().0)
    }
}

impl Drop for Filter {
    fn drop(&mut self) {
        self.filters.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl Writer<'_> {
    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        cpu::prefetch(self.0, word(hash, self.0.len()));
    }

    #[inline(always)]
    pub fn insert(self, hash: u64) {
        self.0[word(hash, self.0.len())].fetch_or(bits(hash), Ordering::Relaxed);
    }
}

impl Reader<'_> {
    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        cpu::prefetch(self.0, word(hash, self.0.len()));
    }

    #[inline(always)]
    pub fn claims(self, hash: u64) -> bool {
        !u64::from_ne_bytes(self.0[word(hash, self.0.len())]) & bits(hash) == 0
    }
}

/// The high bits of a hash choose the word, and its low ones the bits.
#[inline(always)]
fn word(hash: u64, words: usize) -> usize {
    ((u128::from(hash) * words as u128) >> 64) as usize
}

#[inline(always)]
fn bits(hash: u64) -> u64 {
    (0..BITS_SET).fold(0, |bits, index| bits | 1 << (hash >> (6 * index) & 63))
}

/// What a search from one end does with the boards that it reaches.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// It keeps to its own part.
    Alone,
    /// It keeps to its own part, and notes those boards. It reports no solutions.
    Noting(Writer<'a>),
    /// It goes on beyond its own part through boards that the other end has noted.
    Meeting(Reader<'a>),
}
