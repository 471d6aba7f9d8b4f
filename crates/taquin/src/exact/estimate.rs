//! Lower bounds that need no tables, kept up to date move by move on a board of any size.

use super::depth_first::{Walker, open_moves};
use crate::puzzle::{Metric, Move, Position};

/// A position with its Manhattan distance and, if wanted, its linear conflicts.
#[derive(Clone)]
pub(crate) struct Estimate {
    position: Position,
    metric: Metric,
    /// The row and column of each cell.
    places: Vec<[u8; 2]>,
    /// The steps that tiles still have to take in each direction.
    steps: [u32; 4],
    /// Per row and per column, how many tiles that belong in it must leave it to let the others
    /// get into order. Empty when conflicts are not counted.
    leavers: [Vec<u8>; 2],
    total_leavers: u32,
}

impl Estimate {
    /// Conflicts hold for single-tile moves only, and are left out otherwise.
    pub fn new(position: &Position, metric: Metric, conflicts: bool) -> Self {
        let size = position.size;
        let place = |cell| <[usize; 2]>::from(size.row_col(cell)).map(|index| index as u8);
        let places: Vec<[u8; 2]> = (0..size.cells()).map(place).collect();
        let mut steps = [0; 4];
        for (cell, home) in position.tiles() {
            for axis in 0..2 {
                let (at, home) = (places[cell][axis], places[home][axis]);
                steps[2 * axis + usize::from(at < home)] += u32::from(at.abs_diff(home));
            }
        }
        let (position, leavers) = (position.clone(), Default::default());
        let mut estimate = Self { position, metric, places, steps, leavers, total_leavers: 0 };
        if conflicts && metric == Metric::Single {
            for (axis, lines) in [size.rows(), size.cols()].into_iter().enumerate() {
                estimate.leavers[axis] = vec![0; lines];
                (0..lines).for_each(|line| estimate.recount(axis, line));
            }
        }
        estimate
    }

    /// How many tiles can slide in direction `mv`.
    #[inline(always)]
    pub fn room(&self, mv: Move) -> usize {
        let [row, col] = self.places[self.position.blank].map(usize::from);
        let size = self.position.size;
        [size.rows() - 1 - row, row, size.cols() - 1 - col, col][mv.index()]
    }

    /// At least this many more moves are needed after `last`, whose slide may go on for free.
    #[inline(always)]
    pub fn moves_needed(&self, last: Option<Move>) -> usize {
        if self.metric == Metric::Single {
            return (self.steps.iter().sum::<u32>() + 2 * self.total_leavers) as usize;
        }
        let size = self.position.size;
        let slides = |mv: Move| {
            let free = if last == Some(mv) { self.room(mv) } else { 0 };
            let longest = [size.rows(), size.cols()][mv.axis()] - 1;
            (self.steps[mv.index()] as usize).saturating_sub(free).div_ceil(longest.max(1))
        };
        let per_axis =
            [slides(Move::Up) + slides(Move::Down), slides(Move::Left) + slides(Move::Right)];
        // The slides of a shortest solution alternate between the axes.
        let starting_on =
            |axis: usize| (2 * per_axis[axis]).saturating_sub(1).max(2 * per_axis[1 - axis]);
        match last {
            Some(last) => starting_on(1 - last.axis()),
            None => starting_on(0).min(starting_on(1)),
        }
    }

    /// Single-tile moves on top of [`Self::moves_needed`], for the blank's way to every misplaced
    /// tile and back. It takes time for the whole board, so searches do without it.
    ///
    /// Between any two lines that have such tiles or the blank, the blank must cross. Where no tile
    /// needs to, one is taken across and back.
    pub fn detours(&self) -> usize {
        if self.leavers[0].is_empty() {
            return 0;
        }
        let misplaced = self.position.tiles().filter(|(cell, home)| cell != home);
        let blank = (self.position.blank, self.position.blank);
        let ways: Vec<_> = misplaced
            .chain([blank])
            .map(|(cell, home)| (self.places[cell], self.places[home]))
            .collect();
        let along = |axis: usize| {
            let leavers = &self.leavers[axis];
            // By line, the farthest line that a tile spans from it.
            let mut reaches = vec![None; leavers.len()];
            for (at, home) in &ways {
                let reach = &mut reaches[usize::from(at[axis].min(home[axis]))];
                *reach = Some(usize::from(at[axis].max(home[axis]))).max(*reach);
            }
            let (last, mut reached) = (reaches.iter().flatten().copied().max().unwrap_or(0), None);
            let idle: Vec<usize> = (0..last)
                .filter(|&line| {
                    reached = reached.max(reaches[line]);
                    reached.is_some_and(|reached| reached <= line)
                })
                .collect();
            // A tile that leaves its line may be the one that is taken across.
            let apart =
                idle.iter().filter(|&&line| leavers[line] == 0 && leavers[line + 1] == 0).count();
            let leavers: usize = leavers.iter().map(|&count| usize::from(count)).sum();
            2 * apart.max(idle.len().saturating_sub(leavers))
        };
        along(0) + along(1)
    }

    /// All but a longest rising run of a line's own tiles must leave it. Counting pairs in conflict
    /// instead would overestimate.
    fn recount(&mut self, axis: usize, line: usize) {
        let (rows, cols) = (self.position.size.rows(), self.position.size.cols());
        let (first, stride, length) = [(line * cols, 1, cols), (line, cols, rows)][axis];
        // Bit `n` is set if `n` is the lowest end of a rising run of some length.
        let mut ends = [0u64; 4];
        let mut leavers = 0;
        for cell in (0..length).map(|index| first + index * stride) {
            let home = self.places[self.position.home(cell)];
            if usize::from(home[axis]) != line || cell == self.position.blank {
                continue;
            }
            let (word, bit) = (usize::from(home[1 - axis] / 64), 1u64 << (home[1 - axis] % 64));
            let above = |at: usize| ends[at] & if at == word { bit.wrapping_neg() } else { !0 };
            if let Some(at) = (word..length.div_ceil(64)).find(|&at| above(at) != 0) {
                ends[at] ^= above(at) & above(at).wrapping_neg();
                leavers += 1;
            }
            ends[word] |= bit;
        }
        self.total_leavers += u32::from(leavers);
        self.total_leavers -= u32::from(std::mem::replace(&mut self.leavers[axis][line], leavers));
    }
}

impl Walker for Estimate {
    const NODE_COST: f64 = 1.0;

    fn metric(&self) -> Metric {
        self.metric
    }

    fn lower_bound(&self) -> usize {
        self.moves_needed(None)
    }

    #[inline(always)]
    fn is_solved(&self) -> bool {
        self.steps == [0; 4]
    }

    #[inline(always)]
    fn slide(&mut self, mv: Move) {
        let to = self.position.blank;
        self.position.slide(mv);
        let along = |cell: usize| self.places[cell][mv.axis()];
        let (from, home) = (along(self.position.blank), along(self.position.home(to)));
        let to = along(to);
        if to.abs_diff(home) < from.abs_diff(home) {
            self.steps[mv.index()] -= 1;
        } else {
            self.steps[mv.opposite().index()] += 1;
        }
        if (home == from || home == to) && !self.leavers[0].is_empty() {
            self.recount(mv.axis(), home.into());
        }
    }

    #[inline(always)]
    fn onward(&self, last: Option<Move>, moves_left: usize, _: bool) -> u8 {
        if self.moves_needed(last) > moves_left || self.is_solved() {
            return 0;
        }
        open_moves(Move::ALL.map(|mv| self.room(mv)), last)
    }
}
