//! Weaving: bringing the tiles of a large mixed board near their homes, faster than any beam.
//!
//! The blank crosses the board again and again within a band of a few lanes. On a way that never
//! turns back it meets each tile once at most, so dynamic programming finds the best such way.

use crate::puzzle::{Move, Position, Slide, push_cancelling};

/// Their numbers fit in three bits.
const LANES: usize = 8;
/// It begins only if tiles are so far from home on average.
const FAR: usize = 6;
/// It ends once a move brings them less than so many steps nearer, where reduction does as well.
const LEAST_GAIN: f64 = 0.2;
/// A change of lane must gain this part of what the tiles' offsets vary by.
const PRICE: f64 = 0.3;
/// The middle of a board needs more crossings than its ends. Each reaches as far as the offsets
/// vary by some part of their most, from this one up to all.
const LEAST_SPREAD: f64 = 0.6;
/// Its multiples spread evenly.
const GOLDEN_RATIO: f64 = 0.618;
const NO_WAY: i32 = i32::MIN / 2;

/// Each pair has the row first.
struct Loom<'a> {
    sides: [usize; 2],
    strides: [usize; 2],
    homes: Vec<[u8; 2]>,
    blank: [usize; 2],
    moves: &'a mut Vec<Move>,
    crossings: usize,
}

/// By axis and line, what the tiles there have to go.
struct Survey {
    /// The line where their homes are on average.
    means: [Vec<i32>; 2],
    spreads: [Vec<f64>; 2],
    manhattan: usize,
}

/// Makes moves on `position` for as long as they pay, and appends them.
pub(super) fn run(position: &mut Position, moves: &mut Vec<Move>) {
    let size = position.size;
    if size.is_line() || position.manhattan() < FAR * size.cells() {
        return;
    }
    let pair = |cell: usize| <[usize; 2]>::from(size.row_col(cell));
    let homes = position.homes.iter().map(|&home| pair(home.into()).map(|it| it as u8)).collect();
    let (sides, strides) = ([size.rows(), size.cols()], [size.cols(), 1]);
    let mut loom = Loom { sides, strides, homes, blank: pair(position.blank), moves, crossings: 0 };
    let mut survey = loom.survey();
    loop {
        let (before, made) = (survey.manhattan, loom.moves.len());
        let widest = survey.spreads.each_ref().map(|it| it.iter().sum::<f64>() / it.len() as f64);
        for axis in [0, 1].into_iter().filter(|&it| 2.0 * widest[it] >= widest[1 - it]) {
            loom.lap(axis, &survey);
        }
        survey = loom.survey();
        let gain = before as f64 - survey.manhattan as f64;
        if gain <= LEAST_GAIN * (loom.moves.len() as f64 - made as f64).max(1.0) {
            break;
        }
    }
    position.blank = loom.cell(loom.blank);
    position.homes = loom.homes.iter().map(|it| loom.cell(it.map(usize::from)) as u16).collect();
}

impl Loom<'_> {
    fn cell(&self, [row, col]: [usize; 2]) -> usize {
        row * self.strides[0] + col
    }

    fn survey(&self) -> Survey {
        let ([rows, cols], mut manhattan) = (self.sides, 0);
        let mut sums = self.sides.map(|side| vec![[0u32; 2]; side]);
        for (row, homes) in self.homes.chunks(cols).enumerate() {
            let mut in_row = [0; 2];
            for (col, (home, in_col)) in homes.iter().zip(&mut sums[1]).enumerate() {
                let [home_row, home_col] = home.map(u32::from);
                in_row = [in_row[0] + home_row, in_row[1] + home_row * home_row];
                *in_col = [in_col[0] + home_col, in_col[1] + home_col * home_col];
                manhattan += home_row.abs_diff(row as u32) + home_col.abs_diff(col as u32);
            }
            sums[0][row] = in_row;
        }
        let moments = [(&sums[0], cols), (&sums[1], rows)].map(|(sums, count)| {
            sums.iter().map(move |it| it.map(|sum| f64::from(sum) / count as f64))
        });
        Survey {
            means: moments.clone().map(|it| it.map(|[mean, _]| mean.round() as i32).collect()),
            spreads: moments.map(|it| {
                it.map(|[mean, square]| (square - mean * mean).max(0.0).sqrt()).collect()
            }),
            manhattan: manhattan as usize,
        }
    }

    /// Crosses along `axis`, with a band that moves on by a lane each time, from one edge to the other.
    fn lap(&mut self, axis: usize, survey: &Survey) {
        let (side, spreads) = (self.sides[1 - axis], &survey.spreads[axis]);
        let (widest, is_rising) =
            (spreads.iter().copied().fold(0.0, f64::max), 2 * self.blank[1 - axis] < side);
        let price = (PRICE * widest) as i32 + 1;
        // A band that overhangs an edge gives the outer lanes their share.
        for step in LANES / 2..side + LANES / 2 {
            let end = if is_rising { step + 1 } else { side + LANES - 1 - step };
            let lanes = end.saturating_sub(LANES)..end.min(side);
            self.go(1 - axis, self.blank[1 - axis].clamp(lanes.start, lanes.end - 1));

            self.crossings += 1;
            let part = LEAST_SPREAD
                + (1.0 - LEAST_SPREAD) * (self.crossings as f64 * GOLDEN_RATIO).fract();
            let mut reached = (0..spreads.len()).filter(|&line| spreads[line] >= part * widest);
            let to = if 2 * self.blank[axis] < spreads.len() {
                reached.next_back()
            } else {
                reached.next()
            };
            self.cross(axis, to.unwrap_or(0), lanes, (&survey.means, price));
        }
    }

    /// A tile gains by how far its home lies beyond the mean of its line, which cancels the pull that
    /// all tiles have toward the middle.
    fn cross(
        &mut self,
        axis: usize,
        to: usize,
        lanes: std::ops::Range<usize>,
        (means, price): (&[Vec<i32>; 2], i32),
    ) {
        let (from, across, count) = (self.blank[axis], 1 - axis, lanes.len());
        let (sign, length) = (if to > from { 1 } else { -1 }, from.abs_diff(to));
        let line_at = |step: usize| from.wrapping_add_signed(sign as isize * step as isize);
        let lane_means: [i32; LANES] =
            std::array::from_fn(|it| means[across][lanes.start + it.min(count - 1)]);
        let mut scores = [NO_WAY; LANES];
        scores[self.blank[across] - lanes.start] = 0;
        // For each line and each lane by which the blank leaves it, the lane by which it came.
        let mut entries = [[0u8; LANES]; 256];
        for (step, entries) in entries.iter_mut().enumerate().take(length + 1) {
            let first = line_at(step) * self.strides[axis] + lanes.start * self.strides[across];
            let (mut sideways, mean) = ([0; LANES], means[axis][line_at(step)]);
            // A score has the lane by which the blank came in its lowest bits.
            let mut came = [0; LANES];
            for lane in 0..LANES {
                let home = self.homes[first + lane.min(count - 1) * self.strides[across]];
                let gain = if step == 0 { 0 } else { sign * (mean - i32::from(home[axis & 1])) };
                came[lane] = (scores[lane] & !7) + 8 * gain + lane as i32;
                sideways[lane] = 8 * (lane_means[lane] - i32::from(home[across & 1]));
            }
            let (mut rising, mut falling) = (came, came);
            for (lane, back) in (1..LANES).zip((0..LANES - 1).rev()) {
                rising[lane] = came[lane].max(rising[lane - 1] + sideways[lane] - 8 * price);
                falling[back] = came[back].max(falling[back + 1] - sideways[back] - 8 * price);
            }
            for lane in 0..LANES {
                scores[lane] = if lane < count { rising[lane].max(falling[lane]) } else { NO_WAY };
                entries[lane] = scores[lane] as u8 & 7;
            }
        }
        let mut exits = [0; 256];
        exits[length] = (0..count).max_by_key(|&lane| scores[lane]).unwrap_or(0);
        (0..length).rev().for_each(|step| exits[step] = entries[step + 1][exits[step + 1]].into());
        for (step, exit) in exits.into_iter().enumerate().take(length + 1) {
            self.go(axis, line_at(step));
            self.go(across, lanes.start + exit);
        }
    }

    #[inline(always)]
    fn go(&mut self, axis: usize, to: usize) {
        let mut cell = self.cell(self.blank);
        for mv in Slide::between(axis, std::mem::replace(&mut self.blank[axis], to), to).moves() {
            let source = cell.wrapping_add_signed(mv.blank_offset(self.strides[0]));
            self.homes.swap(std::mem::replace(&mut cell, source), source);
            push_cancelling(self.moves, mv);
        }
    }
}
