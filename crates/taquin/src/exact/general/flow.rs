//! A lower bound for any goal that needs no tables: how often the blank must cross each
//! gap between two rows or two columns.
//!
//! Each kind has too few tiles on one side of a gap, or on neither, whichever tile ends where. The
//! blank takes one tile across each time that it crosses, in either direction by turns. For a goal
//! of one board the sum is the Manhattan distance.

use crate::puzzle::{Metric, Move, Puzzle, Rect};

/// How a kind's balance at a gap is known: its tiles on the low side, less its cells there.
#[derive(Clone, Copy)]
enum Balance {
    /// It wants no cell.
    None,
    /// It is one tile with this row and column for a home.
    Single([u8; 2]),
    Listed {
        first: usize,
        spare: i32,
    },
}

#[derive(Clone, Copy, Default)]
struct Gap {
    /// The tiles that must cross to the low side, and to the high side.
    needs: [i32; 2],
    /// Whether the blank ends on the high side, if the goal says.
    ends_high: Option<bool>,
    crossings: i32,
}

impl Gap {
    #[inline(always)]
    fn recount(&mut self, is_blank_high: bool) {
        let (first, second) =
            (self.needs[usize::from(is_blank_high)], self.needs[usize::from(!is_blank_high)]);
        let least = (2 * first - 1).max(2 * second);
        let is_wrong = |ends_high| (ends_high != is_blank_high) != (least % 2 == 1);
        self.crossings = least + i32::from(self.ends_high.is_some_and(is_wrong));
    }
}

#[inline(always)]
fn needs(balance: i32, spare: i32) -> [i32; 2] {
    [(-balance).max(0), (balance - spare).max(0)]
}

#[derive(Clone)]
pub(super) struct Flow {
    by_kind: Vec<Balance>,
    balances: Vec<i32>,
    /// The gap after each row, and then after each column.
    gaps: Vec<Gap>,
    rows: usize,
    blank: [usize; 2],
    total: i32,
}

impl Flow {
    pub fn new(board: &Puzzle) -> Self {
        let (size, rows) = (board.size, board.size.rows());
        let lines = rows + size.cols();
        let lines_of = |cell| {
            let (row, col) = size.row_col(cell);
            [row, rows + col]
        };
        let (tallies, mut balances) = (board.tallies(), Vec::new());
        let mut by_kind = vec![Balance::None; board.other() + 1];
        for cell in (0..size.cells()).filter(|&cell| board.wants_a_tile(cell)) {
            let kind = usize::from(board.wanted[cell]);
            let tally = tallies[kind];
            if tally.tiles == 1 {
                by_kind[kind] =
                    Balance::Single(<[usize; 2]>::from(size.row_col(cell)).map(|it| it as u8));
            } else if let Balance::None = by_kind[kind] {
                let spare = (tally.tiles - tally.cells) as i32;
                by_kind[kind] = Balance::Listed { first: balances.len(), spare };
                balances.resize(balances.len() + lines, 0);
            }
        }

        let mut gaps = vec![Gap::default(); lines];
        for cell in 0..size.cells() {
            for (kind, count) in [(board.kind(cell), 1), (board.wanted[cell].into(), -1)] {
                if let Balance::Listed { first, .. } = by_kind[kind] {
                    lines_of(cell).into_iter().for_each(|line| balances[first + line] += count);
                }
            }
            if let Balance::Single([row, col]) = by_kind[board.kind(cell)] {
                for (at, home) in
                    lines_of(cell).into_iter().zip([row.into(), rows + usize::from(col)])
                {
                    let between = &mut gaps[at.min(home)..at.max(home)];
                    between.iter_mut().for_each(|gap| gap.needs[usize::from(at < home)] += 1);
                }
            }
        }
        for &balance in &by_kind {
            let Balance::Listed { first, spare } = balance else { continue };
            let mut balance = 0;
            for (line, gap) in gaps.iter_mut().enumerate() {
                balance = balances[first + line] + if line == rows { 0 } else { balance };
                balances[first + line] = balance;
                (0..2).for_each(|way| gap.needs[way] += needs(balance, spare)[way]);
            }
        }

        let homes = board.blank_homes();
        let ends = Rect::at(size.row_col(homes[0])).including_all(size, homes.into_iter());
        let blank = lines_of(board.blank);
        for (line, gap) in gaps.iter_mut().enumerate() {
            let (first, count) =
                if line < rows { (ends.top, ends.rows) } else { (rows + ends.left, ends.cols) };
            gap.ends_high = (line < first || line + 1 >= first + count).then_some(line < first);
            gap.recount(blank[usize::from(line >= rows)] > line);
        }
        let total = gaps.iter().map(|gap| gap.crossings).sum();
        Self { by_kind, balances, gaps, rows, blank, total }
    }

    /// A tile of `kind` makes a legal move.
    #[inline(always)]
    pub fn slide(&mut self, mv: Move, kind: usize) {
        let (axis, goes_low) = (mv.axis(), mv.index().is_multiple_of(2));
        let line = self.blank[axis] - usize::from(!goes_low);
        self.blank[axis] = line + usize::from(goes_low);
        let step = if goes_low { 1 } else { -1 };
        let (balance, spare) = match self.by_kind[kind] {
            Balance::None => (0, 0),
            Balance::Single(home) => {
                let is_home_low = usize::from(home[axis]) + axis * self.rows <= line;
                (i32::from(goes_low) - i32::from(is_home_low), 0)
            }
            Balance::Listed { first, spare } => {
                self.balances[first + line] += step;
                (self.balances[first + line], spare)
            }
        };
        let gap = &mut self.gaps[line];
        if !matches!(self.by_kind[kind], Balance::None) {
            let (now, before) = (needs(balance, spare), needs(balance - step, spare));
            (0..2).for_each(|way| gap.needs[way] += now[way] - before[way]);
        }
        self.total -= gap.crossings;
        gap.recount(goes_low);
        self.total += gap.crossings;
    }

    /// At least this many more moves are needed. A slide crosses each gap once at most, and slides
    /// alternate between the axes.
    #[inline(always)]
    pub fn moves_needed(&self, metric: Metric) -> usize {
        if metric == Metric::Single {
            return self.total as usize;
        }
        let most = |gaps: &[Gap]| gaps.iter().map(|gap| gap.crossings).max().unwrap_or(0);
        let (vertical, horizontal) = (most(&self.gaps[..self.rows]), most(&self.gaps[self.rows..]));
        (vertical + horizontal).max(2 * vertical.max(horizontal) - 1) as usize
    }
}
