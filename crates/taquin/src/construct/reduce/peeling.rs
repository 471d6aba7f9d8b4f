//! Which lines are fixed, in which order, and what is then left to do.

use crate::puzzle::{Move, Position, Rect, Size, Slide};

/// An outer row or column of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];

    /// The side to fix next among the rows or the columns: the one farther from the blank's home.
    pub fn farthest(rect: Rect, (row, col): (usize, usize), among_rows: bool) -> Side {
        match among_rows {
            true if 2 * (row - rect.top) + 1 >= rect.rows => Side::Top,
            true => Side::Bottom,
            false if 2 * (col - rect.left) + 1 >= rect.cols => Side::Left,
            false => Side::Right,
        }
    }

    pub fn is_row(self) -> bool {
        matches!(self, Side::Top | Side::Bottom)
    }

    pub fn opposite(self) -> Side {
        Side::ALL[self as usize ^ 1]
    }

    pub fn depth(self, rect: Rect) -> usize {
        if self.is_row() { rect.rows } else { rect.cols }
    }

    /// The outer line of `rect` on this side.
    pub fn line(self, rect: Rect) -> Rect {
        match self {
            Side::Top => Rect { rows: 1, ..rect },
            Side::Bottom => Rect { top: rect.top + rect.rows - 1, rows: 1, ..rect },
            Side::Left => Rect { cols: 1, ..rect },
            Side::Right => Rect { left: rect.left + rect.cols - 1, cols: 1, ..rect },
        }
    }

    /// What is left of `rect` without `lines` lines on this side.
    pub fn peel(self, rect: Rect, lines: usize) -> Rect {
        match self {
            Side::Top => Rect { top: rect.top + lines, rows: rect.rows - lines, ..rect },
            Side::Bottom => Rect { rows: rect.rows - lines, ..rect },
            Side::Left => Rect { left: rect.left + lines, cols: rect.cols - lines, ..rect },
            Side::Right => Rect { cols: rect.cols - lines, ..rect },
        }
    }
}

/// The order in which the lines of a board that is no line are fixed.
pub(crate) struct Peeling {
    /// Each is a side of what the earlier ones leave.
    pub lines: Vec<(Rect, Side)>,
    /// A 2x2, or more if none of it needs a certain tile.
    pub rest: Rect,
}

impl Peeling {
    /// Lines with more cells that `need` a certain tile come first.
    pub fn new(size: Size, blank_home: usize, needs: impl Fn(usize) -> bool) -> Self {
        let (home, mut rect, mut lines) = (size.row_col(blank_home), Rect::whole(size), Vec::new());
        let needed = |rect: Rect| rect.cells(size).filter(|&cell| needs(cell)).count();
        let mut needed_left = needed(rect);
        while needed_left > 0 {
            let may_fix = |side: &Side| side.depth(rect) > 2 && !side.line(rect).contains(home);
            let merit = |&side: &Side| {
                let line = side.line(rect);
                let share = needed(line) * rect.size().cells() / line.size().cells();
                // Staying near square keeps the tiles' journeys short.
                let keeps_square = side.is_row() == (rect.rows >= rect.cols);
                (share, keeps_square, side == Side::farthest(rect, home, side.is_row()))
            };
            let Some(side) = Side::ALL.into_iter().filter(may_fix).max_by_key(merit) else { break };
            lines.push((rect, side));
            needed_left -= needed(side.line(rect));
            rect = side.peel(rect, 1);
        }
        Self { lines, rest: rect }
    }
}

/// What is left to do once all around the `rest` of a [`Peeling`] is home.
pub(super) fn end_within(position: &Position, rest: Rect) -> Vec<Move> {
    if rest.size() == Size::of(2, 2) {
        turn_square(&position.cropped(rest))
    } else {
        walk_home(position)
    }
}

pub(super) fn walk_home(position: &Position) -> Vec<Move> {
    let [from, to] = [position.blank, position.blank_home()].map(|it| position.size.row_col(it));
    Slide::between(0, from.0, to.0).moves().chain(Slide::between(1, from.1, to.1).moves()).collect()
}

/// The twelve solvable 2x2 positions form one ring; go round it the shorter way.
fn turn_square(square: &Position) -> Vec<Move> {
    let turn = |first_axis: usize| {
        let mut square = square.clone();
        let mut moves = Vec::new();
        while !square.is_solved() && moves.len() < 12 {
            let mv = Move::from_bits(2 * (first_axis + moves.len()));
            let mv = if square.size.room(square.blank, mv) > 0 { mv } else { mv.opposite() };
            square.slide(mv);
            moves.push(mv);
        }
        moves
    };
    std::cmp::min_by_key(turn(0), turn(1), Vec::len)
}
