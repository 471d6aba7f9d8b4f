//! Choosing the next beam: the best candidates, without boards that were seen before.

use crate::cpu;

/// The cut-off score comes from about this many candidates, however many there are.
const SAMPLES: usize = 1024;
/// Up to this many scores, comparing all pairs is faster than selecting, since it has no branches.
const FEW_SCORES: usize = 32;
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
            for list in lists.clone() {
                self.sample
                    .extend((0..list.len().div_ceil(step)).map(|index| list[index * step].score));
            }
            let rank = (width - 1) * self.sample.len() / count;
            cut_off = nth_lowest(&mut self.sample, rank);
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

#[inline(always)]
fn nth_lowest(scores: &mut [i32], rank: usize) -> i32 {
    if scores.len() > FEW_SCORES {
        return *scores.select_nth_unstable(rank).1;
    }
    let (mut padded, mut lower) = ([i32::MAX; FEW_SCORES], [0; FEW_SCORES]);
    padded[..scores.len()].copy_from_slice(scores);
    for &score in &*scores {
        for at in 0..FEW_SCORES {
            lower[at] += u32::from(score < padded[at]);
        }
    }
    let mut highest = i32::MIN;
    for at in 0..FEW_SCORES {
        highest = highest.max(if lower[at] <= rank as u32 { padded[at] } else { i32::MIN });
    }
    highest
}
