//! Where a solve finished a row or a column, or parted the tiles of two halves.

use crate::construct::reduce::Side;
use crate::puzzle::{Move, Position, Rect, Size};

/// A part with no more cells is solved in one go.
const MOST_CELLS_IN_ONE_GO: usize = 6;
/// A half has at least this many lines.
const LEAST_HALF_DEPTH: usize = 2;
/// If more than this part of a half's tiles is home as it is parted, it was solved line by line.
const MOST_HOME_IN_A_HALF: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feat {
    /// Every tile of the cells is home.
    Finished,
    /// The cells hold their own tiles, in any order. They are the half on this side of something.
    Parted(Side),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Landmark {
    /// After so many moves.
    pub at: usize,
    pub cells: Rect,
    pub feat: Feat,
}

struct Solve<'a> {
    start: &'a Position,
    moves: &'a [Move],
    /// By cell, after how many moves it has its tile for good.
    settled: Vec<usize>,
    found: Vec<Landmark>,
}

/// In order of time. `moves` must solve `start`.
pub(super) fn landmarks(start: &Position, moves: &[Move]) -> Vec<Landmark> {
    let (mut position, mut settled) = (start.clone(), vec![0; start.homes.len()]);
    for (done, &mv) in (1..).zip(moves) {
        settled[position.blank] = done;
        position.slide(mv);
    }
    settled[position.blank] = moves.len();
    let mut solve = Solve { start, moves, settled, found: Vec::new() };
    solve.divide(Rect::whole(start.size), 0);
    solve.found.sort_by_key(|landmark| landmark.at);
    solve.found
}

impl Solve<'_> {
    fn size(&self) -> Size {
        self.start.size
    }

    fn finished(&self, cells: Rect) -> Landmark {
        let at = cells.cells(self.size()).map(|cell| self.settled[cell]).max().unwrap_or(0);
        Landmark { at, cells, feat: Feat::Finished }
    }

    /// Follows how `rect` was solved, from `since` moves on.
    fn divide(&mut self, mut rect: Rect, mut since: usize) {
        while rect.size().cells() > MOST_CELLS_IN_ONE_GO && !rect.size().is_line() {
            let lines = Side::ALL.map(|side| (side, self.finished(side.line(rect))));
            let (side, line) =
                lines.into_iter().min_by_key(|(_, line)| line.at).expect("there are four");
            if let Some((half, rest)) = self.first_half(rect, since..line.at.max(since)) {
                self.found.push(half);
                self.divide(half.cells, half.at);
                (rect, since) = (rest, half.at.max(since));
            } else if line.at < self.finished(rect).at {
                self.found.push(line);
                (rect, since) = (side.peel(rect, 1), line.at.max(since));
            } else {
                break;
            }
        }
        self.found.push(self.finished(rect));
    }

    /// The half of `rect` that first holds just its own tiles during some moves, and the other half.
    fn first_half(&self, rect: Rect, during: std::ops::Range<usize>) -> Option<(Landmark, Rect)> {
        let (size, mut halves) = (self.size(), Vec::new());
        for side in Side::ALL {
            let depth = side.depth(rect);
            for lines in [depth / 2, depth.div_ceil(2)] {
                if lines.min(depth - lines) >= LEAST_HALF_DEPTH {
                    halves.push((
                        side,
                        side.opposite().peel(rect, depth - lines),
                        side.peel(rect, lines),
                    ));
                }
            }
        }
        // The half that is solved first is the one that was parted off.
        halves.retain(|&(_, half, rest)| self.finished(half).at < self.finished(rest).at);
        halves.sort_by_key(|&(_, half, _)| self.finished(half).at);
        if halves.is_empty() || during.is_empty() {
            return None;
        }

        let mut position = self.start.clone();
        position.play(&self.moves[..during.start]);
        let is_stranger = |position: &Position, half: Rect, cell: usize| {
            let is_inside = |cell| half.contains(size.row_col(cell));
            isize::from(
                is_inside(cell) && (cell == position.blank || !is_inside(position.home(cell))),
            )
        };
        let count = |&(_, half, _): &(_, Rect, _)| {
            half.cells(size).map(|it| is_stranger(&position, half, it)).sum()
        };
        let mut strangers: Vec<isize> = halves.iter().map(count).collect();
        for at in during.start + 1..during.end {
            let (before, mv) = (position.blank, self.moves[at - 1]);
            let cells = [before, before.wrapping_add_signed(mv.blank_offset(size.cols()))];
            for sign in [-1, 1] {
                for (count, &(_, half, _)) in strangers.iter_mut().zip(&halves) {
                    *count += sign
                        * cells.map(|it| is_stranger(&position, half, it)).iter().sum::<isize>();
                }
                if sign < 0 {
                    position.slide(mv);
                }
            }
            if let Some(first) = strangers.iter().position(|&count| count == 0) {
                let (side, cells, rest) = halves[first];
                let home = cells.cells(size).filter(|&cell| position.home(cell) == cell).count();
                let is_mixed = home as f64 <= MOST_HOME_IN_A_HALF * cells.size().cells() as f64;
                return is_mixed
                    .then_some((Landmark { at, cells, feat: Feat::Parted(side) }, rest));
            }
        }
        None
    }
}
