//! Fixing one line. The board is viewed so that the line is the top row, filled from the left.

use std::ops::Range;

use super::line_end::{self, Point, Window};
use super::peeling::Side;
use crate::puzzle::{Move, Position, Rect, push_cancelling};

/// The eight cells around a tile, clockwise from above.
const RING: [Point; 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// A position being reduced, with the moves made so far.
pub(crate) struct Reducer<'a> {
    pub position: Position,
    /// The cell of each tile, by its home. The blank's entry is stale.
    cells: Vec<u16>,
    pub(super) moves: &'a mut Vec<Move>,
}

impl<'a> Reducer<'a> {
    pub fn new(position: Position, moves: &'a mut Vec<Move>) -> Self {
        let mut cells = vec![0; position.homes.len()];
        position.tiles().for_each(|(cell, home)| cells[home] = cell as u16);
        Self { position, cells, moves }
    }

    /// Brings home the tiles of one side of `rect`. All outside `rect` must be home, and `rect`
    /// must be at least 3 deep from that side and 2 wide, with the blank's home not on the side.
    pub fn fix(&mut self, rect: Rect, side: Side) {
        Line::new(self, rect, side).fix();
    }

    #[inline]
    fn slide(&mut self, mv: Move) {
        let target = self.position.blank;
        self.position.slide(mv);
        self.cells[self.position.home(target)] = target as u16;
        push_cancelling(self.moves, mv);
    }
}

pub(super) struct Line<'a, 'b> {
    pub reducer: &'a mut Reducer<'b>,
    /// The board's row and column of the view's top left.
    origin: Point,
    /// The moves that take the blank down and right in the view.
    down: Move,
    right: Move,
    depth: isize,
    pub width: isize,
    pub blank: Point,
    /// The columns of the top row whose tiles may move.
    pub open: Range<isize>,
    /// Each set bit, from the lowest, makes one choice between equally short ways go the other way.
    pub whims: u64,
}

impl<'a, 'b> Line<'a, 'b> {
    pub fn new(reducer: &'a mut Reducer<'b>, rect: Rect, side: Side) -> Self {
        let (top, left) = (rect.top as isize, rect.left as isize);
        let (rows, cols) = (rect.rows as isize, rect.cols as isize);
        let (origin, down, right, depth, width) = match side {
            Side::Top => ((top, left), Move::Up, Move::Left, rows, cols),
            Side::Bottom => ((top + rows - 1, left), Move::Down, Move::Left, rows, cols),
            Side::Left => ((top, left), Move::Left, Move::Up, cols, rows),
            Side::Right => ((top, left + cols - 1), Move::Right, Move::Up, cols, rows),
        };
        let mut line = Self {
            reducer,
            origin,
            down,
            right,
            depth,
            width,
            blank: (0, 0),
            open: 0..width,
            whims: 0,
        };
        line.blank = line.point(line.reducer.position.blank);
        line
    }

    pub fn fix(&mut self) {
        let last = self.width - 1;
        (0..last).for_each(|col| self.place(col));
        if self.blank != (0, last) && self.tile(last) == (0, last) {
            return;
        }
        // The last tile cannot enter without moving its neighbour, so a search places the pair.
        self.bring_last_near();
        self.arrange_pair([(0, last - 1), (0, last)]);
    }

    /// Brings home the tile of the first open column, which must not be the last.
    pub fn place(&mut self, col: isize) {
        self.carry(self.tile(col), col, |tile| tile == (0, col));
        self.open.start += 1;
    }

    pub fn bring_last_near(&mut self) {
        let last = self.width - 1;
        self.carry(self.tile(last), last, |(row, col)| row <= 2 && col >= last - 1);
    }

    /// Takes the last two tiles, which are near the end of the line, to two `places` there.
    pub fn arrange_pair(&mut self, places: [Point; 2]) {
        let last = self.width - 1;
        let window = Window { rows: self.depth.min(4), left: (last - 2).max(0), last };
        while self.blank.1 < window.left {
            self.step((0, 1));
        }
        while self.blank.0 >= window.rows {
            self.step((-1, 0));
        }
        let start = [self.tile(last - 1), self.tile(last), self.blank];
        for step in line_end::steps(window, start, places) {
            self.step(step);
        }
    }

    #[inline]
    fn point(&self, cell: usize) -> Point {
        let (row, col) = self.reducer.position.size.row_col(cell);
        let (row, col) = (row as isize - self.origin.0, col as isize - self.origin.1);
        let along = |mv: Move| mv.blank_step().0 * row + mv.blank_step().1 * col;
        (along(self.down), along(self.right))
    }

    #[inline]
    pub fn cell(&self, (row, col): Point) -> usize {
        let cols = self.reducer.position.size.cols();
        let origin = self.origin.0 * cols as isize + self.origin.1;
        (origin + row * self.down.blank_offset(cols) + col * self.right.blank_offset(cols)) as usize
    }

    /// Where the tile is that belongs in column `col` of the top row.
    pub fn tile(&self, col: isize) -> Point {
        self.point(self.reducer.cells[self.cell((0, col))].into())
    }

    #[inline]
    fn is_free(&self, (row, col): Point) -> bool {
        let cols = if row == 0 { self.open.clone() } else { 0..self.width };
        (0..self.depth).contains(&row) && cols.contains(&col)
    }

    /// How far the tile at `point` has to go in the direction that a `step` of the blank onto it
    /// would push it.
    #[inline]
    fn gain(&self, point: Point, step: Point) -> isize {
        let home = self.point(self.reducer.position.home(self.cell(point)));
        (point.0 - home.0) * step.0 + (point.1 - home.1) * step.1
    }

    #[inline]
    fn step(&mut self, (down, right): Point) {
        let mv = if down != 0 { self.down } else { self.right };
        self.reducer.slide(if down + right > 0 { mv } else { mv.opposite() });
        self.blank = (self.blank.0 + down, self.blank.1 + right);
    }

    #[inline]
    fn has_whim(&mut self) -> bool {
        self.whims = self.whims.rotate_right(1);
        self.whims % 2 == 1
    }

    /// Moves `tile` toward column `col` of the top row until it has `arrived`.
    pub fn carry(&mut self, mut tile: Point, col: isize, arrived: impl Fn(Point) -> bool) {
        while !arrived(tile) {
            let up = (tile.0 - 1, tile.1);
            let across = (tile.0, tile.1 + (col - tile.1).signum());
            // Taking the way nearer to the blank zigzags: 3 moves a cell, where straight takes 5.
            let bias = isize::from(self.has_whim());
            let from_blank = |to: Point| (to.0 - self.blank.0).abs() + (to.1 - self.blank.1).abs();
            let rise =
                tile.1 == col || self.is_free(up) && from_blank(up) + bias <= from_blank(across);
            let next = if rise { up } else { across };
            self.bring_blank(next, tile);
            self.step((tile.0 - next.0, tile.1 - next.1));
            tile = next;
        }
    }

    /// Takes the blank to `target`, a neighbour of `tile`, without moving `tile`.
    #[inline]
    fn bring_blank(&mut self, target: Point, tile: Point) {
        let place = |(row, col): Point| {
            const PLACES: [[usize; 3]; 3] = [[7, 0, 1], [6, 8, 2], [5, 4, 3]];
            PLACES.get((row - tile.0 + 1) as usize)?.get((col - tile.1 + 1) as usize).copied()
        };
        let from = loop {
            if let Some(from) = place(self.blank) {
                break from;
            }
            let ((row, col), has_whim) = (self.blank, self.has_whim());
            let (down, right) = ((target.0 - row).signum(), (target.1 - col).signum());
            let may_go = |step: Point| step != (0, 0) && self.is_free((row + step.0, col + step.1));
            // Either way is as short, so push the tile that gains more from it.
            let vertical = may_go((down, 0))
                && (!may_go((0, right))
                    || (self.gain((row + down, col), (down, 0))
                        >= self.gain((row, col + right), (0, right)))
                        != has_whim);
            self.step(if vertical { (down, 0) } else { (0, right) });
        };
        let has_whim = self.has_whim();
        let to = place(target).expect("the target is beside the tile");
        let around = |turn: usize, steps: usize| {
            (1..=steps)
                .map(move |step| RING[(from + turn * step) % 8])
                .map(move |(row, col)| (tile.0 + row, tile.1 + col))
        };
        let clockwise = (to + 8 - from) % 8;
        let (turn, steps) = if clockwise <= 4 { (1, clockwise) } else { (7, 8 - clockwise) };
        let is_open = |turn, steps| around(turn, steps).all(|point| self.is_free(point));
        // Half way round is as far on either side; the side's tiles get pushed back.
        let gain = |turn| {
            let step = (target.0 - tile.0, target.1 - tile.1);
            around(turn, 3).skip(1).map(|point| self.gain(point, step)).sum::<isize>()
        };
        let other_is_better =
            steps == 4 && is_open(7, 4) && is_open(1, 4) && (gain(7) > gain(1)) != has_whim;
        let keep = !other_is_better && is_open(turn, steps);
        for point in if keep { around(turn, steps) } else { around(8 - turn, 8 - steps) } {
            debug_assert!(self.is_free(point));
            self.step((point.0 - self.blank.0, point.1 - self.blank.1));
        }
    }
}
