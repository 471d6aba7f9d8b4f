//! The boards that one end has reached, each with its least depth. Several blanks, like tiles and small
//! rooms give a board very many ways to it, and all but one are then cut.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::control::Stopped;
use crate::cpu;
use crate::exact::filter::Words;

const FEWEST_SLOTS: u64 = 1 << 10;
/// A table grows by at least this much, since it then forgets all that it knew.
const LEAST_GROWTH: usize = 4;
/// The bits of a slot's second word that hold the depth, and those that hold the iteration's number.
const DEPTH: u64 = 0xffff_0000;
const STAMP: u64 = 0xffff;

#[derive(Default)]
pub(super) struct Seen {
    words: Option<Words>,
    stamp: u64,
}

/// A newer board takes an older one's slot. A slot's words are mixed, so that one which two threads
/// wrote at once matches no board. They hold 96 bits of the hash, besides those of the index.
#[derive(Clone, Copy)]
pub(super) struct Slots<'a> {
    slots: &'a [[AtomicU64; 2]],
    stamp: u64,
}

impl Seen {
    /// For an iteration of about so many `nodes`.
    pub fn begin(&mut self, nodes: u64, memory: u64) -> Result<Slots<'_>, Stopped> {
        let slots = nodes.min(memory / size_of::<[u64; 2]>() as u64).max(FEWEST_SLOTS);
        let count = 2 << slots.ilog2();
        self.stamp = self.stamp % STAMP + 1;
        self.words.take_if(|words| words.len() * LEAST_GROWTH <= count || self.stamp == 1);
        let words = self.words.take().map_or_else(|| Words::new(count), Ok)?;
        Ok(Slots { slots: self.words.insert(words).shared().as_chunks().0, stamp: self.stamp })
    }
}

impl Slots<'_> {
    #[inline(always)]
    fn index(self, hash: u128) -> usize {
        (hash >> 32) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u128) {
        cpu::prefetch(self.slots, self.index(hash));
    }

    /// Whether the board has a shorter way, or is searched at this depth already. If not, it now is.
    #[inline(always)]
    pub fn is_repeat(self, hash: u128, depth: usize) -> bool {
        let Ok(depth) = u16::try_from(depth).map(|it| u64::from(it) << 16) else { return false };
        let [first, second] =
            self.slots[self.index(hash)].each_ref().map(|it| it.load(Ordering::Relaxed));
        let is_repeat = first ^ second == (hash >> 64) as u64
            && second >> 32 == u64::from(hash as u32)
            && (second & DEPTH < depth || second & (DEPTH | STAMP) == depth | self.stamp);
        if !is_repeat {
            self.write(hash, depth | self.stamp);
        }
        is_repeat
    }

    /// Lets other ways of the same length through a board that has led to a solution.
    pub fn reopen(self, hash: u128, depth: usize) {
        u16::try_from(depth).into_iter().for_each(|depth| self.write(hash, u64::from(depth) << 16));
    }

    #[inline(always)]
    fn write(self, hash: u128, known: u64) {
        let ([first, second], word) = (&self.slots[self.index(hash)], (hash as u64) << 32 | known);
        first.store(word ^ (hash >> 64) as u64, Ordering::Relaxed);
        second.store(word, Ordering::Relaxed);
    }
}
