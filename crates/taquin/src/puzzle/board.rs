//! An arrangement of tiles.

use std::fmt;

use super::moves::Move;
use super::slide::Slide;
use crate::error::Error;
use crate::size::Size;

/// An arrangement of the tiles 1, 2, ... and the blank, 0.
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    blank: u16,
    has_like_tiles: bool,
    tiles: Box<[u16]>,
}

impl Board {
    /// A board from its tiles in reading order: each number below `size.cells()` once.
    pub fn new(size: Size, tiles: impl Into<Vec<u16>>) -> Result<Self, Error> {
        let tiles = tiles.into();
        let cells = size.cells();
        size.check_count(tiles.len())?;
        match TileFault::find(tiles.iter().map(|&tile| tile.into()), 0..cells as u32) {
            Some(fault) => Err(Error::InvalidBoard(fault.message)),
            None => Ok(Self::of(size, tiles)),
        }
    }

    /// For tiles that are known to be each number once.
    pub(crate) fn of(size: Size, tiles: Vec<u16>) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a board has a blank");
        Self { size, blank: blank as u16, has_like_tiles: false, tiles: tiles.into() }
    }

    /// A board on which tiles may repeat, for a goal with the same tiles. It has one blank.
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
        let tiles = tiles.into();
        size.check_count(tiles.len())?;
        let mut sorted = tiles.clone();
        sorted.sort_unstable();
        match tiles.iter().filter(|&&tile| tile == 0).count() {
            _ if sorted.is_sorted_by(|a, b| a < b) => Self::new(size, tiles),
            1 => Ok(Self { has_like_tiles: true, ..Self::of(size, tiles) }),
            blanks => Err(Error::InvalidBoard(format!("a board has one blank (0), not {blanks}"))),
        }
    }

    /// For any tiles and one blank.
    pub(crate) fn of_any(size: Size, tiles: Vec<u16>) -> Self {
        let numbers = tiles.iter().map(|&tile| tile.into());
        let has_like_tiles = TileFault::find(numbers, 0..size.cells() as u32).is_some();
        Self { has_like_tiles, ..Self::of(size, tiles) }
    }

    /// The same tiles in another order.
    pub(crate) fn rearranged(&self, tiles: Vec<u16>) -> Self {
        Self { has_like_tiles: self.has_like_tiles, ..Self::of(self.size, tiles) }
    }

    /// Whether some tiles have the same number.
    pub fn has_like_tiles(&self) -> bool {
        self.has_like_tiles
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

    /// The index of the blank in [`tiles`](Self::tiles).
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// Makes a move and returns the tile that slid, or `None` if no tile can slide that way.
    pub fn slide(&mut self, mv: Move) -> Option<u16> {
        let source = self.size.source(self.blank(), mv)?;
        let tile = std::mem::take(&mut self.tiles[source]);
        self.tiles[self.blank()] = tile;
        self.blank = source as u16;
        Some(tile)
    }

    /// Makes as much of a slide as there is room for, and returns the tiles that slid, from the
    /// blank outward.
    pub fn push(&mut self, slide: Slide) -> Vec<u16> {
        slide.moves().map_while(|mv| self.slide(mv)).collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.size, |f, cell| write!(f, "{}", self.tiles[cell]))
    }
}

pub(super) fn write_rows(
    f: &mut fmt::Formatter<'_>,
    size: Size,
    write_cell: impl Fn(&mut fmt::Formatter<'_>, usize) -> fmt::Result,
) -> fmt::Result {
    for row in 0..size.rows() {
        for col in 0..size.cols() {
            match (row, col) {
                (0, 0) => {}
                (_, 0) => f.write_str("/")?,
                _ => f.write_str(" ")?,
            }
            write_cell(f, row * size.cols() + col)?;
        }
    }
    // Without a slash, one row would read back as a flat list.
    if size.rows() == 1 { f.write_str("/") } else { Ok(()) }
}

/// Why some numbers are not each number of a range once.
pub(crate) struct TileFault {
    /// The index of the first number to blame.
    pub index: usize,
    pub message: String,
}

impl TileFault {
    /// `tiles` must yield as many numbers as `range` holds.
    pub fn find(tiles: impl Iterator<Item = u32>, range: std::ops::Range<u32>) -> Option<Self> {
        let mut counts = vec![0u32; range.len()];
        let (mut repeated, mut outside, mut first) = (Vec::new(), Vec::new(), None);
        for (index, tile) in tiles.enumerate() {
            if range.contains(&tile) {
                let count = &mut counts[(tile - range.start) as usize];
                *count += 1;
                if *count != 2 {
                    continue;
                }
                repeated.push(tile);
            } else {
                outside.push(tile);
            }
            first.get_or_insert(index);
        }
        let index = first?;
        let missing: Vec<u32> =
            range.clone().zip(counts).filter(|&(_, count)| count == 0).map(|(n, _)| n).collect();
        let out_of_range = format!("out of range ({} to {})", range.start, range.end - 1);
        let faults = [(repeated, "repeated"), (outside, &out_of_range), (missing, "missing")];
        let clauses: Vec<String> = faults
            .iter()
            .filter(|(tiles, _)| !tiles.is_empty())
            .map(|(tiles, fault)| format!("{} {fault}", name_tiles(tiles)))
            .collect();
        Some(Self { index, message: clauses.join("; ") })
    }
}

fn name_tiles(tiles: &[u32]) -> String {
    const SHOWN: usize = 8;
    let names: Vec<String> = tiles.iter().take(SHOWN).map(u32::to_string).collect();
    match tiles {
        [0] => "the blank (0) is".to_owned(),
        [tile] => format!("tile {tile} is"),
        _ if tiles.len() <= SHOWN => format!("tiles {} are", names.join(", ")),
        _ => format!("tiles {} and {} more are", names.join(", "), tiles.len() - SHOWN),
    }
}
