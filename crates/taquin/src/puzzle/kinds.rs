//! A puzzle: a kind on each cell, and the kind that each cell wants.

use super::board::Board;
use super::goal::Goal;
use super::labels::Labels;
use super::metric::Metric;
use super::moves::Move;
use super::pattern::Pattern;
use super::position::Rect;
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
        Self::toward(board, &goal.pattern(board.size())?)
    }

    pub fn toward(board: &Board, pattern: &Pattern) -> Result<Self, Error> {
        pattern.check_tiles(board, Labels::default())?;
        let highest = board.tiles().iter().max().map_or(0, |&tile| usize::from(tile));
        let (mut names, mut kinds) = (Vec::with_capacity(highest + 1), vec![None; highest + 1]);
        for &tile in [0].iter().chain(pattern.cells().iter().flatten()) {
            kinds[usize::from(tile)].get_or_insert_with(|| {
                names.push(tile);
                (names.len() - 1) as u16
            });
        }
        // Where `other` would not fit, no cell has it.
        let kind = |tile: Option<u16>| {
            tile.and_then(|tile| kinds[usize::from(tile)]).unwrap_or(names.len() as u16)
        };
        let wanted = pattern.cells().iter().copied().map(kind).collect();
        let kinds = board.tiles().iter().map(|&tile| kind(Some(tile))).collect();
        Ok(Self { size: board.size(), kinds, blank: board.blank(), wanted, names })
    }

    pub fn other(&self) -> usize {
        self.names.len()
    }

    /// Whether each tile has a cell of its own.
    pub fn has_one_goal(&self) -> bool {
        self.other() == self.size.cells()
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
        self.wants(cell).is_some_and(|kind| kind != 0)
    }

    pub fn open_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.size.cells()).filter(|&cell| self.wants(cell).is_none())
    }

    /// Where the blank may end. There is at least one cell.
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

    /// The least gap between two solution lengths. Single-tile lengths share a parity only if the
    /// cells on which the blank may end are of one colour on a chessboard.
    pub fn stride(&self, metric: Metric) -> usize {
        let homes = self.blank_homes();
        let is_alike = |&home: &usize| self.size.distance(home, homes[0]).is_multiple_of(2);
        if homes.iter().all(is_alike) { metric.stride() } else { 1 }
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
        let to = self.blank;
        let from = to.wrapping_add_signed(mv.blank_offset(self.size.cols()));
        let unmet = |cell, kind| isize::from(self.refuses(cell, kind));
        let kind = self.kinds[from];
        let change = unmet(to, kind) + unmet(from, 0) - unmet(from, kind) - unmet(to, 0);
        (self.kinds[to], self.kinds[from], self.blank) = (kind, 0, from);
        change
    }

    /// `moves` must be legal.
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut later = self.clone();
        for mv in moves {
            let source = later.blank.wrapping_add_signed(mv.blank_offset(self.size.cols()));
            later.kinds.swap(later.blank, source);
            later.blank = source;
        }
        later
    }

    /// Whether `moves` are legal and end at the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.size.allows(self.blank, moves) && self.after(moves).unmet() == 0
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
        Pattern::new(self.size, Vec::from_iter(cells)).expect("a board has one blank")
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
