//! Evidence of straight cuts across one axis of an image.

use std::ops::Range;

use ndarray::{Array2, ArrayView2};

/// JPEG's blocks differ by this much, of 255, where the picture does not.
const NOISE: f32 = 1.5;
/// The side of those blocks. What their edges show all along a line is no cut.
const BLOCK: usize = 8;
/// Steps much smaller than this are weak evidence, even in a plain sky.
const FAINT: f32 = 5.0;
/// The evidence that a tile ends at the image's edge.
const BORDER: f32 = 0.3;
/// What a cut keeps of its evidence when it is a pixel from where it should be.
const ASIDE: f32 = 0.9;

/// Where tiles may begin along an axis, and where they may end. Evidence is at most 1 for a pixel:
/// a step in colour far greater than those just within the tile.
pub struct Seams {
    /// Summed across the axis: by place across it, and then along it.
    sums: Array2<[f32; 2]>,
}

pub const BEGINS: usize = 0;
pub const ENDS: usize = 1;

impl Seams {
    /// The axis runs along the rows of `pixels`.
    pub fn new(pixels: ArrayView2<[u8; 3]>) -> Self {
        let (breadth, length) = pixels.dim();
        let mut sums = Array2::from_elem((breadth + 1, length + 1), [0.0; 2]);
        let (mut steps, mut found) = (vec![0.0; length + 1], vec![[0.0; 2]; length + 1]);
        for (across, line) in pixels.outer_iter().enumerate() {
            for at in 1..length {
                let step: u16 =
                    (0..3).map(|c| u16::from(line[at][c].abs_diff(line[at - 1][c]))).sum();
                steps[at] = (f32::from(step) / 3.0 - NOISE).max(0.0);
            }
            for at in 0..=length {
                // The step next to a cut is part of it, in an image that was resized.
                let within = [[at + 2, at + 3], [at.saturating_sub(2), at.saturating_sub(3)]];
                found[at] = within.map(|[a, b]| {
                    let usual = (steps[a.min(length)] + steps[b.min(length)]) / 2.0;
                    (steps[at] - usual) / (steps[at] + usual + FAINT)
                });
            }
            for at in 0..=length {
                let mut evidence = found[at];
                if at == 0 || at == length {
                    evidence = [BORDER; 2];
                } else if at % BLOCK == 0 {
                    // Not the next ones, since a gap may be one block wide.
                    let others = [2, 3]
                        .into_iter()
                        .flat_map(|blocks| [at + blocks * BLOCK, at.wrapping_sub(blocks * BLOCK)]);
                    for other in others.filter_map(|it| found.get(it)) {
                        evidence = [0, 1].map(|i| evidence[i] - other[i] / 4.0);
                    }
                }
                sums[(across + 1, at)] = [0, 1].map(|i| sums[(across, at)][i] + evidence[i]);
            }
        }
        Self { sums }
    }

    pub fn length(&self) -> usize {
        self.sums.ncols() - 1
    }

    pub fn breadth(&self) -> usize {
        self.sums.nrows() - 1
    }

    /// The mean evidence of one `kind` over a stretch `across` the axis.
    pub fn at(&self, kind: usize, at: usize, across: &Range<usize>) -> f32 {
        let sum = |end: usize| self.sums[(end, at)][kind];
        (sum(across.end) - sum(across.start)) / across.len().max(1) as f32
    }

    /// The best cut within a pixel of a place, and its evidence.
    pub fn near(&self, kind: usize, place: f32, across: &Range<usize>) -> (usize, f32) {
        let due = (place.round() as usize).min(self.length());
        let aside = [due.saturating_sub(1), (due + 1).min(self.length())];
        let aside = aside.into_iter().map(|at| (at, ASIDE * self.at(kind, at, across)));
        aside.fold(
            (due, self.at(kind, due, across)),
            |best, it| if it.1 > best.1 { it } else { best },
        )
    }

    /// The strongest cuts, best first. Each is judged in the stretch where it is clearest.
    pub fn peaks(&self, kind: usize, stretches: &[Range<usize>], count: usize) -> Vec<usize> {
        let clearest = |at| stretches.iter().map(|it| self.at(kind, at, it)).fold(0.0, f32::max);
        let all: Vec<f32> = (0..=self.length()).map(clearest).collect();
        let is_peak = |&at: &usize| {
            all[at] > 0.0
                && all[at.saturating_sub(1)..all.len().min(at + 2)].iter().all(|&it| it <= all[at])
        };
        let mut peaks: Vec<usize> = (0..all.len()).filter(is_peak).collect();
        peaks.sort_by(|&a, &b| all[b].total_cmp(&all[a]));
        peaks.truncate(count);
        peaks
    }
}
