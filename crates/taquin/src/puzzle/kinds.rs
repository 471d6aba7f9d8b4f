//! A puzzle: a kind on each cell, and the kind that each cell wants.

use super::board::Board;
use super::goal::Goal;
use super::labels::Labels;
use super::metric::Metric;
use super::moves::Move;
use super::pattern::Pattern;
use super::position::Rect;
use super::slide::Slide;
use crate::error::Error;
use crate::size::Size;

/// Tiles that the goal does not tell apart are of one *kind*. The blank is kind 0, the goal's tiles
/// follow in its reading order, and [`Self::other`] is the kind of all the rest.
///
/// A kind may have more tiles than cells. Those that are *spare* end on open cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    pub size: Size,
    /// By cell.
    pub kinds: Vec<u16>,
    pub blank: usize,
    /// By their numbers, from 1.
    further_blanks: Vec<usize>,
    /// The kind of walls, if there are any. They are on the cells that want them, and stay there.
    wall: Option<u16>,
    /// The kind that each cell wants. An open cell has `other`, and takes any.
    pub wanted: Vec<u16>,
    /// The tile of each kind but `other`.
    names: Vec<u16>,
}

/// How many tiles a kind has, and how many cells want one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub tiles: usize,
    pub cells: usize,
}

impl Puzzle {
    pub fn new(board: &Board, goal: &Goal) -> Result<Self, Error> {
        Self::toward(board, &goal.pattern_for(board)?)
    }

    pub fn toward(board: &Board, pattern: &Pattern) -> Result<Self, Error> {
        pattern.check_tiles(board, Labels::default())?;
        if let Some((board, pattern)) = pattern.without_zones(board) {
            return Self::toward(&board, &pattern);
        }
        let size = board.size();
        let tiles = board.tiles().iter().filter(|&&tile| !size.is_wall(tile));
        let highest = tiles.max().map_or(0, |&tile| usize::from(tile));
        let slot = |tile: u16| if size.is_wall(tile) { highest + 1 } else { tile.into() };
        let (mut names, mut kinds) = (Vec::with_capacity(highest + 2), vec![None; highest + 2]);
        for &tile in [0].iter().chain(pattern.cells().iter().flatten()) {
            kinds[slot(tile)].get_or_insert_with(|| {
                names.push(tile);
                (names.len() - 1) as u16
            });
        }
        let wall = kinds[highest + 1];
        // Where `other` would not fit, no cell has it.
        let kind = |tile: Option<u16>| {
            tile.and_then(|tile| kinds[slot(tile)]).unwrap_or(names.len() as u16)
        };
        let wanted = pattern.cells().iter().copied().map(kind).collect();
        let kinds = board.tiles().iter().map(|&tile| kind(Some(tile))).collect();
        let (blank, further_blanks) = (board.blank(), board.blanks().skip(1).collect());
        Ok(Self { size, kinds, blank, further_blanks, wall, wanted, names })
    }

    /// Whether it has walls or several blanks.
    pub fn is_shaped(&self) -> bool {
        self.wall.is_some() || self.has_several_blanks()
    }

    pub fn has_several_blanks(&self) -> bool {
        !self.further_blanks.is_empty()
    }

    /// The cell of each, by its number.
    pub fn blanks(&self) -> impl Iterator<Item = usize> + Clone {
        [self.blank].into_iter().chain(self.further_blanks.iter().copied())
    }

    pub fn is_wall(&self, cell: usize) -> bool {
        self.wall == Some(self.kinds[cell])
    }

    pub fn is_tile(&self, cell: usize) -> bool {
        self.kinds[cell] != 0 && !self.is_wall(cell)
    }

    /// Each move of `metric` that can be made.
    pub fn choices(&self, metric: Metric) -> Vec<Slide> {
        metric.choices_among(self.size, self.blanks(), |cell| self.is_tile(cell))
    }

    pub fn other(&self) -> usize {
        self.names.len()
    }

    /// Whether each tile has a cell of its own.
    pub fn has_one_goal(&self) -> bool {
        match self.is_shaped() {
            true => self.open_cells().next().is_none() && !self.has_like_tiles(),
            false => self.other() == self.size.cells(),
        }
    }

    fn has_like_tiles(&self) -> bool {
        let tiles = (0..self.size.cells()).filter(|&cell| self.is_tile(cell)).count();
        self.other() - usize::from(self.wall.is_some()) <= tiles
    }

    /// Whether another puzzle has the same goal and the same tiles.
    pub fn has_goal_of(&self, other: &Self) -> bool {
        (self.size, &self.wanted) == (other.size, &other.wanted)
            && self.tallies() == other.tallies()
    }

    pub fn kind(&self, cell: usize) -> usize {
        self.kinds[cell].into()
    }

    /// `None` for an open cell.
    pub fn wants(&self, cell: usize) -> Option<usize> {
        Some(self.wanted[cell].into()).filter(|&kind| kind != self.other())
    }

    pub fn wants_a_tile(&self, cell: usize) -> bool {
        self.wants(cell).is_some_and(|kind| kind != 0) && !self.is_wall(cell)
    }

    pub fn open_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.size.cells()).filter(|&cell| self.wants(cell).is_none())
    }

    /// Where the one blank may end. There is at least one cell.
    pub fn blank_homes(&self) -> Vec<usize> {
        let named = self.wanted.iter().position(|&kind| kind == 0);
        named.map_or_else(|| self.open_cells().collect(), |cell| vec![cell])
    }

    /// By kind, but for `other`.
    pub fn tallies(&self) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); self.other() + 1];
        for cell in 0..self.size.cells() {
            tallies[self.kind(cell)].tiles += 1;
            tallies[usize::from(self.wanted[cell])].cells += 1;
        }
        tallies.pop();
        tallies
    }

    /// The least gap between two solution lengths.
    pub fn stride(&self, metric: Metric) -> usize {
        if self.parity().is_some() { metric.stride() } else { 1 }
    }

    /// `bound`, or the next length that a solution can have.
    pub fn rounded_up(&self, bound: usize, metric: Metric) -> usize {
        bound + self.parity().map_or(0, |parity| (bound + parity) % metric.stride())
    }

    /// That of every single-tile length. Each move takes a blank to the other colour of a chessboard,
    /// so there is one if the colours on which the blanks end are known.
    fn parity(&self) -> Option<usize> {
        let colour = |cell: usize| self.size.distance(cell, 0) % 2;
        let homes = (0..self.size.cells()).filter(|&cell| self.wanted[cell] == 0);
        let spare = self.blanks().count() - homes.clone().count();
        let mut open = self.open_cells().map(colour).take_while(|_| spare > 0);
        let first = open.next().unwrap_or(0);
        let known: usize = self.blanks().chain(homes).map(colour).sum();
        open.all(|it| it == first).then_some((known + spare * first) % 2)
    }

    /// Whether `cell` wants another kind than `kind`.
    #[inline(always)]
    pub fn refuses(&self, cell: usize, kind: u16) -> bool {
        self.wanted[cell] != kind && usize::from(self.wanted[cell]) != self.other()
    }

    pub fn is_met_by(&self, kinds: &[u16]) -> bool {
        kinds.iter().enumerate().all(|(cell, &kind)| !self.refuses(cell, kind))
    }

    /// How many cells lack what they want.
    pub fn unmet(&self) -> usize {
        (0..self.size.cells()).filter(|&cell| self.refuses(cell, self.kinds[cell])).count()
    }

    /// Makes a legal move, and returns how it changes [`Self::unmet`].
    #[inline(always)]
    pub fn slide(&mut self, mv: Move) -> isize {
        let (from, to) = self.swap(mv);
        let (kind, unmet) = (self.kinds[to], |cell, kind| isize::from(self.refuses(cell, kind)));
        unmet(to, kind) + unmet(from, 0) - unmet(from, kind) - unmet(to, 0)
    }

    /// Makes a legal move, and returns the cells from which and to which its tile went.
    #[inline(always)]
    fn swap(&mut self, mv: Move) -> (usize, usize) {
        let blank = match mv.blank() {
            0 => &mut self.blank,
            number => &mut self.further_blanks[number - 1],
        };
        let (from, to) = (blank.wrapping_add_signed(mv.blank_offset(self.size.cols())), *blank);
        *blank = from;
        self.kinds.swap(from, to);
        (from, to)
    }

    /// `moves` must be legal.
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut later = self.clone();
        moves.iter().for_each(|&mv| _ = later.swap(mv));
        later
    }

    /// Whether `moves` are legal and end at the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        if !self.is_shaped() {
            return self.size.allows(self.blank, moves) && self.after(moves).unmet() == 0;
        }
        let mut board = self.clone();
        let mut make = |mv: Move| {
            let source = board.size.source(board.blanks().nth(mv.blank())?, mv)?;
            board.is_tile(source).then(|| board.swap(mv))
        };
        moves.iter().all(|&mv| make(mv).is_some()) && board.unmet() == 0
    }

    /// After how many of some legal `moves` the goal is first met.
    pub fn first_met(&self, moves: &[Move]) -> Option<usize> {
        let (mut board, mut unmet) = (self.clone(), self.unmet() as isize);
        let later = moves.iter().map(|&mv| {
            unmet += board.slide(mv);
            unmet
        });
        [self.unmet() as isize].into_iter().chain(later).position(|unmet| unmet == 0)
    }

    /// A solution without what follows the first board that meets the goal.
    pub fn cut_short(&self, mut moves: Vec<Move>) -> Vec<Move> {
        moves.truncate(self.first_met(&moves).expect("a bug: the moves do not solve the board"));
        moves
    }

    /// `kinds` as tiles, with the other kind left open.
    pub fn named(&self, kinds: &[u16]) -> Pattern {
        let cells = kinds.iter().map(|&kind| self.names.get(usize::from(kind)).copied());
        Pattern::new(self.size, Vec::from_iter(cells)).expect("a board has a blank")
    }

    /// The part inside `rect`, which must hold the blank, a home for it, and the tiles that it wants.
    pub fn cropped(&self, rect: Rect) -> Self {
        let tiles = rect.cells(self.size).map(|cell| self.kinds[cell]).collect();
        let wanted = rect.cells(self.size).map(|cell| self.wants(cell).map(|kind| kind as u16));
        Pattern::new(rect.size(), Vec::from_iter(wanted))
            .and_then(|pattern| Self::toward(&Board::of_any(rect.size(), tiles), &pattern))
            .expect("the part is a puzzle")
    }
}
