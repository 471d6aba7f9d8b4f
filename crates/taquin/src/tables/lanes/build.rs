//! Building a table of lane distances by breadth-first search over bit maps.

use std::sync::atomic::{AtomicU64, Ordering};

use super::space::{self, Coloured, Lanes};
use super::words::Stem;
use crate::control::{Control, Event, Stopped};
use crate::cpu;
use crate::tables::storage::bytes::{Bytes, BytesMut};

/// The 64-bit words of a bit map in one thread's job.
const JOB_WORDS: usize = 2048;
/// Neighbours whose bits are being loaded at once.
const PENDING: usize = 128;

struct Builder<'a> {
    lanes: &'a Lanes,
    stems: Vec<Stem>,
    endings: Vec<Vec<u64>>,
    /// Per axis and byte of that axis's word: the same cells in the other axis's word.
    transposed: [Vec<[u64; 256]>; 2],
    reached: [Vec<AtomicU64>; 2],
}

/// The distance of every lane from `goal`, a lane along `goal_axis`: bit 1 of each, the columns'
/// lanes first.
pub(super) fn build(
    lanes: &Lanes,
    goal: usize,
    goal_axis: usize,
    name: &str,
    control: &Control,
) -> Result<Bytes, Stopped> {
    let size = lanes.size;
    let words = [0, 1].map(|axis| (Lanes::lines(size, axis) * lanes.words.count()).div_ceil(64));
    let transposed = [0, 1].map(|axis| {
        let spread = |index: usize, byte: usize| {
            let cells =
                (0..size.cells()).filter(|&cell| space::shift(size, cell, axis) / 8 == index);
            space::coloured(
                size,
                cells.map(|cell| (cell, (byte >> (space::shift(size, cell, axis) % 8) & 3) as u8)),
            )[1 - axis]
        };
        (0..size.cells().div_ceil(4))
            .map(|index| std::array::from_fn(|byte| spread(index, byte)))
            .collect()
    });
    let (stems, endings) = lanes.words.split();
    let reached = words.map(|words| (0..words).map(|_| AtomicU64::new(0)).collect());
    let builder = Builder { lanes, stems, endings, transposed, reached };
    let mut expanded = words.map(|words| vec![0u64; words]);
    let mut table = BytesMut::zeroed(8 * (words[0] + words[1]))?;
    builder.reached[goal_axis][goal / 64].store(1 << (goal % 64), Ordering::Relaxed);

    let total = AtomicU64::new(0);
    for distance in 0.. {
        let axis = (goal_axis + distance) % 2;
        let part = &mut table.as_chunks_mut::<8>().0[axis * words[0]..][..words[axis]];
        let before = total.load(Ordering::Relaxed);
        let jobs = expanded[axis].chunks_mut(JOB_WORDS).zip(part.chunks_mut(JOB_WORDS)).enumerate();
        control.pool.for_each(jobs, |(job, (expanded, part))| {
            if control.check().is_ok() {
                let part = (distance & 2 != 0).then_some(part);
                let count = cpu::accelerated(
                    #[inline(always)]
                    || builder.expand(axis, job * JOB_WORDS, expanded, part),
                );
                total.fetch_add(count, Ordering::Relaxed);
            }
        });
        control.check()?;
        let after = total.load(Ordering::Relaxed);
        if after == before {
            break;
        }
        control.report(Event::Building { name, done: after as f64 / (8 * table.len()) as f64 });
    }
    Ok(table.freeze())
}

impl Builder<'_> {
    /// Marks the neighbours of each lane that is reached but not yet expanded, from word `first`
    /// on. Returns how many such lanes there were.
    #[inline(always)]
    fn expand(
        &self,
        axis: usize,
        first: usize,
        expanded: &mut [u64],
        mut table: Option<&mut [[u8; 8]]>,
    ) -> u64 {
        let (words, target) = (&self.lanes.words, &self.reached[1 - axis]);
        let mut pending = Vec::with_capacity(2 * PENDING);
        let mark = |lane: usize| {
            let (word, bit) = (&target[lane / 64], 1 << (lane % 64));
            if word.load(Ordering::Relaxed) & bit == 0 {
                word.fetch_or(bit, Ordering::Relaxed);
            }
        };
        let (mut count, mut stem, mut stem_lanes, mut line) = (0, &self.stems[0], 0..0, 0);
        for (offset, expanded) in expanded.iter_mut().enumerate() {
            let reached = self.reached[axis][first + offset].load(Ordering::Relaxed);
            let mut fresh = reached & !std::mem::replace(expanded, reached);
            count += u64::from(fresh.count_ones());
            if let Some(table) = &mut table {
                table[offset] = (u64::from_le_bytes(table[offset]) | fresh).to_le_bytes();
            }
            while fresh != 0 {
                let lane = 64 * (first + offset) + fresh.trailing_zeros() as usize;
                fresh &= fresh - 1;
                if lane >= stem_lanes.end {
                    line = lane / words.count();
                    stem = &self.stems[self
                        .stems
                        .partition_point(|stem| stem.first_rank <= lane % words.count())
                        - 1];
                    let start = line * words.count() + stem.first_rank;
                    stem_lanes = start..start + self.endings[stem.state].len();
                }
                let (board, blank) = self.board(
                    axis,
                    line,
                    stem.word | self.endings[stem.state][lane - stem_lanes.start],
                );
                for slide in self.lanes.slides(axis, blank) {
                    let neighbour = slide.crossing_lane(&board, 1 - axis, words);
                    cpu::prefetch(target, neighbour / 64);
                    pending.push(neighbour);
                }
                if pending.len() >= PENDING {
                    pending.drain(..).for_each(mark);
                }
            }
        }
        pending.into_iter().for_each(mark);
        count
    }

    /// The board of a lane that has the blank at the start of its line.
    #[inline(always)]
    fn board(&self, axis: usize, line: usize, tiles: u64) -> (Coloured, usize) {
        let size = self.lanes.size;
        let before_blank = (1 << (2 * line * Lanes::lines(size, 1 - axis))) - 1;
        let word = tiles & before_blank | (tiles & !before_blank) << 2;
        let mut other = 0;
        for (index, cells) in self.transposed[axis].iter().enumerate() {
            other |= cells[usize::from((word >> (8 * index)) as u8)];
        }
        if axis == 0 { ([word, other], line) } else { ([other, word], line * size.cols()) }
    }
}
