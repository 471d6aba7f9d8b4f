//! A solution that is being written from both ends.
//!
//! Moves are made on the start board, or on the goal board; the solution is whole once the two
//! agree. What is left is always a puzzle of its own: the *gap* between the two lists of moves. A
//! gap is *closed* while both boards have the blank on one cell, and can then be moved about.

use crate::puzzle::{Metric, Move, Position, Size, Slide, push_cancelling};

/// Moves, and the boards that were scored on the way to them.
#[derive(Default)]
pub(crate) struct Attempt {
    pub moves: Vec<Move>,
    pub nodes: u64,
}

impl Attempt {
    /// The first of the shortest, with the nodes of all. There must be one.
    pub(super) fn shortest(all: Vec<Self>, metric: Metric) -> Self {
        let nodes = all.iter().map(|attempt| attempt.nodes).sum();
        let moves = all.into_iter().map(|it| it.moves).min_by_key(|moves| metric.length(moves));
        Self { moves: moves.expect("there was an attempt"), nodes }
    }
}

/// One of the two boards.
#[derive(Clone)]
struct End {
    /// The tile on each cell, and the cell of each tile.
    tiles: Vec<u16>,
    cells: Vec<u16>,
    blank: usize,
    moves: Vec<Move>,
}

impl End {
    fn new(position: &Position) -> Self {
        let (tiles, cells) = (position.homes.clone(), position.inverse().homes);
        Self { tiles, cells, blank: position.blank, moves: Vec::new() }
    }

    fn slide(&mut self, size: Size, mv: Move) {
        let source = self.blank.wrapping_add_signed(mv.blank_offset(size.cols()));
        self.tiles.swap(self.blank, source);
        for cell in [self.blank, source] {
            self.cells[usize::from(self.tiles[cell])] = cell as u16;
        }
        self.blank = source;
        push_cancelling(&mut self.moves, mv);
    }
}

#[derive(Clone)]
pub(super) struct Draft {
    pub size: Size,
    /// The board that moves are made on, and the one that it has to become.
    near: End,
    far: End,
    is_flipped: bool,
    pub nodes: u64,
}

impl Draft {
    pub fn new(start: &Position) -> Self {
        let (size, goal) = (start.size, Position::solved(start.size, start.blank_home()));
        Self { size, near: End::new(start), far: End::new(&goal), is_flipped: false, nodes: 0 }
    }

    /// Works from the other end.
    pub fn flip(&mut self) {
        std::mem::swap(&mut self.near, &mut self.far);
        self.is_flipped ^= true;
    }

    pub fn blank(&self) -> usize {
        self.near.blank
    }

    pub fn blank_home(&self) -> usize {
        self.far.blank
    }

    pub fn home(&self, cell: usize) -> usize {
        self.far.cells[usize::from(self.near.tiles[cell])].into()
    }

    /// What is left to solve.
    pub fn position(&self) -> Position {
        let homes = (0..self.size.cells()).map(|cell| self.home(cell) as u16).collect();
        Position { size: self.size, homes, blank: self.blank() }
    }

    pub fn length(&self, metric: Metric) -> usize {
        metric.length(&self.near.moves) + metric.length(&self.far.moves)
    }

    pub fn manhattan(&self) -> usize {
        let away = |(&near, &far): (&u16, &u16)| self.size.distance(near.into(), far.into());
        let all: usize = self.near.cells.iter().zip(&self.far.cells).map(away).sum();
        all - self.size.distance(self.blank(), self.blank_home())
    }

    pub fn play(&mut self, moves: impl IntoIterator<Item = Move>) {
        moves.into_iter().for_each(|mv| self.near.slide(self.size, mv));
    }

    pub fn extend(&mut self, attempt: Attempt) {
        self.nodes += attempt.nodes;
        self.play(attempt.moves);
    }

    /// The cell where `tile` belongs. Tiles are numbered by their homes in the first position.
    pub fn goal_cell(&self, tile: usize) -> usize {
        self.far.cells[tile].into()
    }

    /// The tile that belongs on `cell`.
    pub fn goal_tile(&self, cell: usize) -> usize {
        self.far.tiles[cell].into()
    }

    /// Where the tile is that belongs on `cell`.
    pub fn owner_cell(&self, cell: usize) -> usize {
        self.near.cells[self.goal_tile(cell)].into()
    }

    /// Makes the moves of a draft that began with what is left of this one.
    pub fn merge(&mut self, inner: &Self) {
        let [near, far] =
            if inner.is_flipped { [&inner.far, &inner.near] } else { [&inner.near, &inner.far] };
        near.moves.iter().for_each(|&mv| self.near.slide(self.size, mv));
        far.moves.iter().for_each(|&mv| self.far.slide(self.size, mv));
    }

    /// A move that takes the blank nearer to a row and column.
    pub fn step_toward(&self, (row, col): (usize, usize)) -> Option<Move> {
        let here = self.size.row_col(self.blank());
        let ways = [Slide::between(0, here.0, row), Slide::between(1, here.1, col)];
        ways.into_iter().filter(|way| way.tiles > 0).map(|way| way.direction).next()
    }

    /// Walks the blank to a row and column.
    pub fn walk_to(&mut self, place: (usize, usize)) {
        while let Some(mv) = self.step_toward(place) {
            self.play([mv]);
        }
    }

    /// Walks the blank home.
    pub fn close(&mut self) {
        self.walk_to(self.size.row_col(self.blank_home()));
    }

    pub fn is_closed(&self) -> bool {
        self.blank() == self.blank_home()
    }

    /// Makes `mv` on both boards, whose blanks must be on one cell.
    pub fn shift(&mut self, mv: Move) {
        debug_assert!(self.is_closed());
        self.near.slide(self.size, mv);
        self.far.slide(self.size, mv);
    }

    /// Shifts until the blank is beside the cell where `tile` belongs.
    pub fn approach(&mut self, tile: usize) {
        let cell = self.goal_cell(tile);
        while self.size.distance(self.blank(), cell) > 1 {
            self.shift(self.step_toward(self.size.row_col(cell)).expect("it is not there yet"));
        }
    }

    /// The moves that follow the gap.
    pub fn moves_left(&self) -> usize {
        self.far.moves.len()
    }

    /// Moves a closed gap on, until at most `moves_left` follow it.
    pub fn wind_to(&mut self, moves_left: usize) {
        while let Some(last) = self.far.moves[moves_left.min(self.moves_left())..].last() {
            self.shift(last.opposite());
        }
    }

    /// Moves a closed gap one move earlier, if it is not at the start.
    pub fn wind_back(&mut self) -> bool {
        self.near.moves.last().copied().map(|last| self.shift(last.opposite())).is_some()
    }

    pub fn is_astray(&self, tile: usize) -> bool {
        self.near.cells[tile] != self.far.cells[tile]
    }

    /// The solution, given `rest`, which solves what is left.
    pub fn completed_by(mut self, rest: Vec<Move>) -> Attempt {
        rest.into_iter().for_each(|mv| push_cancelling(&mut self.near.moves, mv));
        if self.is_flipped {
            self.flip();
        }
        let mut moves = self.near.moves;
        Move::undoing(&self.far.moves).for_each(|mv| push_cancelling(&mut moves, mv));
        Attempt { moves, nodes: self.nodes }
    }
}
