//! Choosing the next beam: the best candidates, without boards that were seen before.

use crate::cpu;

/// The cut-off score comes from about this many candidates, however many there are.
const SAMPLES: usize = 1024;
const PREFETCH_AHEAD: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Candidate {
    pub hash: u64,
    pub score: i32,
    /// The parent and the move, as the beam packs them.
    pub link: u32,
}

/// What a tile on a cell adds to a board's hash, by exclusive or.
#[inline(always)]
pub(super) fn tile_hash(cell: usize, home: usize) -> u64 {
    let mixed =
        ((cell as u64) << 32 | home as u64).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(27)
}

pub(super) struct Selector {
    /// Recent boards' hashes. A newer one overwrites an older, which at worst lets a repeat in.
    seen: Vec<u32>,
    sample: Vec<i32>,
}

impl Selector {
    /// Per member of the beam, at most.
    pub const BYTES: usize = 32;

    pub fn new(width: usize) -> Self {
        let slots = (4 * width).max(1 << 14).next_power_of_two();
        Self { seen: vec![0; slots], sample: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.seen.fill(0);
    }

    /// Fills `chosen` with about `width` of the candidates, in their order.
    #[inline(always)]
    pub fn select<'a>(
        &mut self,
        lists: impl Iterator<Item = &'a [Candidate]> + Clone,
        width: usize,
        chosen: &mut Vec<Candidate>,
    ) {
        let count: usize = lists.clone().map(<[_]>::len).sum();
        let mut cut_off = i32::MAX;
        if count > width {
            // An odd step does not fall in with the pattern of siblings.
            let step = (count / SAMPLES) | 1;
            self.sample.clear();
            lists
                .clone()
                .for_each(|list| self.sample.extend(list.iter().step_by(step).map(|c| c.score)));
            let rank = (width - 1) * self.sample.len() / count;
            cut_off = *self.sample.select_nth_unstable(rank).1;
        }
        loop {
            self.take(lists.clone(), cut_off, width + width / 8 + 2, chosen);
            // Repeats alone may have filled a narrow beam.
            if !chosen.is_empty() || cut_off == i32::MAX {
                return;
            }
            cut_off = lists
                .clone()
                .flatten()
                .map(|c| c.score)
                .filter(|&score| score > cut_off)
                .min()
                .unwrap_or(i32::MAX);
        }
    }

    #[inline(always)]
    fn take<'a>(
        &mut self,
        lists: impl Iterator<Item = &'a [Candidate]>,
        cut_off: i32,
        most: usize,
        chosen: &mut Vec<Candidate>,
    ) {
        chosen.resize(most + 1, Candidate::default());
        let mut count = 0;
        for list in lists {
            for candidate in list {
                chosen[count.min(most)] = *candidate;
                count += usize::from(candidate.score <= cut_off);
            }
        }
        let count = count.min(most);
        let mask = self.seen.len() - 1;
        let mut kept = 0;
        for index in 0..count {
            cpu::prefetch(
                &self.seen,
                chosen[(index + PREFETCH_AHEAD).min(most)].hash as usize & mask,
            );
            let candidate = chosen[index];
            let tag = (candidate.hash >> 32) as u32 | 1;
            let is_new =
                std::mem::replace(&mut self.seen[candidate.hash as usize & mask], tag) != tag;
            chosen[kept] = candidate;
            kept += usize::from(is_new);
        }
        chosen.truncate(kept);
    }
}
