//! Which boards can be solved, and why the others cannot.

use std::fmt;

use super::board::Board;
use super::goal::Goal;
use super::kinds::Puzzle;
use super::position::Position;
use super::shaped::{Obstacle, Shaped};
use crate::error::Error;

impl Board {
    /// Whether some moves lead from this board to `goal`.
    pub fn is_solvable(&self, goal: &Goal) -> Result<bool, Error> {
        Ok(Puzzle::new(self, goal)?.is_solvable())
    }
}

impl Position {
    pub fn is_solvable(&self) -> bool {
        if self.size.is_line() {
            return self.tiles().map(|(_, home)| home).is_sorted();
        }
        // A move is one swap and one step of the blank, so the two counts keep their parities.
        self.swaps_to_sort() % 2 == self.size.distance(self.blank, self.blank_home()) % 2
    }

    fn swaps_to_sort(&self) -> usize {
        let mut homes = self.homes.clone();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while usize::from(homes[cell]) != cell {
                let home = usize::from(homes[cell]);
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps
    }

    /// The cells of two tiles whose swap brings them nearest to their homes, among swaps that put
    /// a tile home. Any swap would mend the parity; this one is likeliest to undo the slip.
    fn mending_swap(&self) -> (usize, usize) {
        let away = |cell, home| self.size.distance(cell, home) as isize;
        let gain = |&(a, b): &(usize, usize)| {
            away(a, self.home(a)) + away(b, self.home(b)) - away(a, self.home(b))
        };
        let homeward = self.tiles().filter(|&(cell, home)| cell != home && home != self.blank);
        homeward.max_by_key(gain).unwrap_or_else(|| {
            let cells: Vec<usize> = self.tiles().map(|(cell, _)| cell).take(2).collect();
            (cells[0], cells[1])
        })
    }
}

/// Why a board cannot reach its goal, and what would help. It prints the reason in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolvable {
    board: Board,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    Line,
    /// With a numbering.
    Parity(Position),
    /// With the cells of two tiles whose swap would mend it.
    Shape(Obstacle, Option<(usize, usize)>),
}

impl Unsolvable {
    /// `puzzle` is `board` under the goal that it cannot reach.
    pub(crate) fn new(board: Board, puzzle: &Puzzle) -> Self {
        let cause = if puzzle.is_shaped() {
            let shaped = Shaped::new(puzzle);
            let obstacle = shaped.homes().expect_err("it is unsolvable");
            Cause::Shape(obstacle, shaped.mending_swap(obstacle))
        } else if puzzle.size.is_line() {
            Cause::Line
        } else {
            Cause::Parity(puzzle.classic().unwrap_or_else(|| puzzle.numbering(|_| 0)))
        };
        Self { board, cause }
    }

    /// Two tiles to lift out and swap to make the board solvable, if parity is all that is wrong.
    pub fn swap(&self) -> Option<(u16, u16)> {
        let (a, b) = match &self.cause {
            Cause::Line => return None,
            Cause::Parity(position) => position.mending_swap(),
            Cause::Shape(_, swap) => (*swap)?,
        };
        let (a, b) = (self.board.tiles()[a], self.board.tiles()[b]);
        Some((a.min(b), a.max(b)))
    }

    /// The standard goals that the board does reach.
    pub fn other_goals(&self) -> Vec<Goal> {
        let mut goals = vec![Goal::Last, Goal::First, Goal::Snail];
        goals.retain(|it| !self.board.has_like_tiles() && self.board.is_solvable(it) == Ok(true));
        goals
    }
}

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match &self.cause {
            Cause::Line => {
                "tiles in a single line cannot pass each other, and these are not in the goal's order"
            }
            Cause::Parity(_) => {
                "with the blank slid home, the board is an odd number of tile swaps from the goal, \
                 and sliding only ever makes an even number; if two tiles look alike, they may have \
                 been numbered the wrong way round"
            }
            Cause::Shape(obstacle, _) => return obstacle.fmt(f),
        })
    }
}
