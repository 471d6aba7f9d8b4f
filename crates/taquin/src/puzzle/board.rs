//! An arrangement of tiles.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::metric::Metric;
use super::moves::Move;
use super::slide::Slide;
use super::tile_fault::TileFault;
use crate::error::Error;
use crate::size::Size;

/// An arrangement of the tiles 1, 2, ... and the blank, 0. A *shaped* board also has
/// [walls](Self::WALL), or several blanks.
///
/// It prints as `1 2 3/4 5 6/7 0 8`, and parses from any text that a [`Reader`](crate::Reader)
/// takes.
///
/// ```
/// use taquin::{Board, Move};
///
/// let mut board: Board = "1 2 3/4 0 5".parse()?;
/// assert_eq!(board.slide(Move::Left), Some(5));
/// assert_eq!(board.to_string(), "1 2 3/4 5 0");
/// # Ok::<(), taquin::ReadError>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Board {
    size: Size,
    blank: u16,
    has_like_tiles: bool,
    is_shaped: bool,
    further_blanks: Box<[u16]>,
    tiles: Box<[u16]>,
}

impl Board {
    /// What stands for a wall among the tiles. As an `i16` it is -2, and in text `=`.
    pub const WALL: u16 = u16::MAX - 1;

    /// The most cells of a shaped board. On corridors, a solution's length grows with their cube.
    pub const MAX_SHAPED_CELLS: usize = 1024;

    /// The most blanks of a board.
    pub const MAX_BLANKS: usize = Move::MAX_BLANKS;

    /// A board from its tiles in reading order: each number below `size.cells()` once. With walls,
    /// the tiles are numbered without gaps, or by their cells.
    pub fn new(size: Size, tiles: impl Into<Vec<u16>>) -> Result<Self, Error> {
        let tiles = tiles.into();
        size.check_count(tiles.len())?;
        let Some(fault) = find_fault(size, &tiles) else { return Ok(Self::of(size, tiles)) };
        if !tiles.iter().any(|&tile| size.is_wall(tile)) {
            return Err(Error::InvalidBoard(fault.message));
        }
        match Self::with_blanks(size, tiles)? {
            board if board.further_blanks.is_empty() => Ok(board),
            _ => Err(Error::InvalidBoard("the blank (0) is repeated".to_owned())),
        }
    }

    /// The same with any number of blanks.
    ///
    /// ```
    /// use taquin::{Board, Options, Outcome, Solver};
    ///
    /// let board = Board::with_blanks("2x3".parse()?, [0, 1, Board::WALL, 3, 2, 0])?;
    /// assert_eq!(Solver::new().distance(&board, &Options::new())?, Outcome::Solved(2));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn with_blanks(size: Size, tiles: impl Into<Vec<u16>>) -> Result<Self, Error> {
        let board = Self::checked(size, tiles.into())?;
        let tiles = (0..size.cells()).filter(|&cell| board.is_tile(cell));
        let tiles = Vec::from_iter(tiles.map(|cell| u32::from(board.tiles[cell])));
        match TileFault::on_shape(size, |cell| board.is_wall(cell), &tiles, 0) {
            Some(fault) => Err(Error::InvalidBoard(fault.message)),
            None => Ok(board),
        }
    }

    /// A board on which tiles and blanks may repeat, for a goal with the same tiles.
    ///
    /// ```
    /// use taquin::{Board, Goal, Options, Outcome, Solver};
    ///
    /// let board = Board::with_like_tiles("2x3".parse()?, [2, 1, 1, 1, 2, 0])?;
    /// let goal = Goal::read("1 1 1/2 2 0", None)?;
    /// assert_eq!(Solver::new().distance(&board, &Options::new().goal(goal))?, Outcome::Solved(6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_like_tiles(size: Size, tiles: impl Into<Vec<u16>>) -> Result<Self, Error> {
        match Self::checked(size, tiles.into())? {
            board if board.is_shaped || board.has_repeats() => Ok(board),
            board => Self::new(size, board.tiles),
        }
    }

    /// For tiles of any numbers.
    pub(crate) fn checked(size: Size, tiles: Vec<u16>) -> Result<Self, Error> {
        size.check_count(tiles.len())?;
        if !tiles.contains(&0) {
            return Err(Error::InvalidBoard("the blank (0) is missing".to_owned()));
        }
        size.check_shape(tiles.iter().copied())?;
        Ok(Self::of_any(size, tiles))
    }

    /// For tiles that are known to be each number once.
    pub(crate) fn of(size: Size, tiles: Vec<u16>) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a board has a blank") as u16;
        let (has_like_tiles, is_shaped, further_blanks) = Default::default();
        Self { size, blank, has_like_tiles, is_shaped, further_blanks, tiles: tiles.into() }
    }

    /// For any tiles within the limits, and at least one blank.
    pub(crate) fn of_any(size: Size, tiles: Vec<u16>) -> Self {
        let mut board = Self::of(size, tiles);
        let further = (board.blank() + 1..size.cells()).filter(|&cell| board.tiles[cell] == 0);
        board.further_blanks = further.map(|cell| cell as u16).collect();
        board.is_shaped =
            !board.further_blanks.is_empty() || (0..size.cells()).any(|it| board.is_wall(it));
        board.has_like_tiles = match board.is_shaped {
            true => board.has_repeats(),
            false => find_fault(size, &board.tiles).is_some(),
        };
        board
    }

    fn has_repeats(&self) -> bool {
        !self.sorted_tiles().is_sorted_by(|a, b| a < b)
    }

    /// Without blanks and walls.
    pub(super) fn sorted_tiles(&self) -> Vec<u16> {
        let cells = (0..self.size.cells()).filter(|&cell| self.is_tile(cell));
        let mut tiles = Vec::from_iter(cells.map(|cell| self.tiles[cell]));
        tiles.sort_unstable();
        tiles
    }

    /// The same tiles in another order.
    pub(crate) fn rearranged(&self, tiles: Vec<u16>) -> Self {
        if self.is_shaped {
            return Self::of_any(self.size, tiles);
        }
        Self { has_like_tiles: self.has_like_tiles, ..Self::of(self.size, tiles) }
    }

    /// The same with other names for its tiles. Its blanks keep their order.
    pub(super) fn renamed(&self, tiles: Vec<u16>) -> Self {
        let Self { blank, further_blanks, .. } = self.clone();
        Self { blank, further_blanks, ..Self::of_any(self.size, tiles) }
    }

    /// Whether some tiles have the same number.
    pub fn has_like_tiles(&self) -> bool {
        self.has_like_tiles
    }

    /// Whether it has walls or several blanks.
    pub fn is_shaped(&self) -> bool {
        self.is_shaped
    }

    /// Whether a direction alone is no move.
    pub fn has_several_blanks(&self) -> bool {
        !self.further_blanks.is_empty()
    }

    /// Whether the cell of this index is a wall.
    pub fn is_wall(&self, cell: usize) -> bool {
        self.size.is_wall(self.tiles[cell])
    }

    /// Whether the cell of this index is neither a blank nor a wall.
    pub fn is_tile(&self, cell: usize) -> bool {
        self.tiles[cell] != 0 && !self.is_wall(cell)
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order, 0 for the blank.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The rows from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u16]> {
        self.tiles.chunks(self.size.cols())
    }

    /// The index of the blank in [`tiles`](Self::tiles), or of the first of [`blanks`](Self::blanks).
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The index of each blank. They start in reading order, and keep their places in this list as
    /// they move, so a [`Move`] belongs to one board and to what becomes of it.
    pub fn blanks(&self) -> impl Iterator<Item = usize> + Clone {
        [self.blank].into_iter().chain(self.further_blanks.iter().copied()).map(usize::from)
    }

    /// The index of the tile that `mv` would slide, if it is legal.
    #[inline]
    pub fn source(&self, mv: Move) -> Option<usize> {
        let blank = if mv.blank() == 0 { self.blank() } else { self.blanks().nth(mv.blank())? };
        self.size.source(blank, mv).filter(|&cell| !self.is_shaped || self.is_tile(cell))
    }

    /// Each move that can be made, in the order of the blanks and of [`Move::ALL`].
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        Move::all(1 + self.further_blanks.len()).filter(|&mv| self.source(mv).is_some())
    }

    /// Each move of `metric` that can be made.
    pub(crate) fn choices(&self, metric: Metric) -> Vec<Slide> {
        metric.choices_among(self.size, self.blanks(), |cell| self.is_tile(cell))
    }

    /// The slide in which the tile on `cell` goes one way, and pushes those before it into a blank.
    pub fn slide_of(&self, cell: usize, direction: Move) -> Option<Slide> {
        let next = |&cell: &usize| self.size.source(cell, direction.opposite());
        let start = Some(cell).filter(|&cell| cell < self.tiles.len());
        let (tiles, end) =
            std::iter::successors(start, next).enumerate().find(|it| !self.is_tile(it.1))?;
        let blank = self.blanks().position(|blank| blank == end && tiles > 0)?;
        Some(Slide { direction: direction.of_blank(blank), tiles })
    }

    /// Makes a move and returns the tile that slid, or `None` if no tile can slide that way.
    pub fn slide(&mut self, mv: Move) -> Option<u16> {
        let source = self.source(mv)?;
        let blank = match mv.blank() {
            0 => &mut self.blank,
            number => &mut self.further_blanks[number - 1],
        };
        let tile = std::mem::take(&mut self.tiles[source]);
        self.tiles[usize::from(std::mem::replace(blank, source as u16))] = tile;
        Some(tile)
    }

    /// Makes as much of a slide as there is room for, and returns the tiles that slid, from the
    /// blank outward.
    pub fn push(&mut self, slide: Slide) -> Vec<u16> {
        slide.moves().map_while(|mv| self.slide(mv)).collect()
    }
}

fn find_fault(size: Size, tiles: &[u16]) -> Option<TileFault> {
    TileFault::find(tiles.iter().map(|&tile| tile.into()), 0..size.cells() as u32)
}

/// Blanks all look alike, whatever their order.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.tiles) == (other.size, &other.tiles)
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, &self.tiles).hash(state);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.size, |cell| Some(self.tiles[cell]))
    }
}

pub(super) fn write_rows(
    f: &mut fmt::Formatter<'_>,
    size: Size,
    tile_on: impl Fn(usize) -> Option<u16>,
) -> fmt::Result {
    for row in 0..size.rows() {
        for col in 0..size.cols() {
            match (row, col) {
                (0, 0) => {}
                (_, 0) => f.write_str("/")?,
                _ => f.write_str(" ")?,
            }
            match tile_on(row * size.cols() + col) {
                None => f.write_str("?")?,
                Some(tile) if size.is_wall(tile) => f.write_str("=")?,
                Some(tile) => write!(f, "{tile}")?,
            }
        }
    }
    // Without a slash, one row would read back as a flat list.
    if size.rows() == 1 { f.write_str("/") } else { Ok(()) }
}
