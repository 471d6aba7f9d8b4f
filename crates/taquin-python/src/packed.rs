//! Arrays of boards as they cross to and from Python.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use taquin::{Board, Error, Goal, Size};
use taquin_front::request::Request;

use crate::errors::Answer;

/// Rows, columns and tiles.
pub type Packed = (usize, usize, Vec<u8>);

/// Rows, columns, tiles, and the first board's index in the caller's array.
#[derive(FromPyObject)]
pub struct Boards<'py>(usize, usize, Bound<'py, PyBytes>, usize);

/// Boards of one size with their goal, to be read without the GIL.
pub struct Batch<'a> {
    pub size: Size,
    pub goal: Goal,
    pub first: usize,
    tiles: &'a [u8],
}

impl Boards<'_> {
    pub fn batch(&self, request: &Request) -> Answer<Batch<'_>> {
        let size = Size::new(self.0, self.1)?;
        Ok(Batch { size, goal: request.goal(size)?, first: self.3, tiles: self.2.as_bytes() })
    }
}

impl Batch<'_> {
    pub fn len(&self) -> usize {
        self.tiles.len() / (2 * self.size.cells())
    }

    /// Tiles may repeat only where the goal is wide.
    pub fn board(&self, index: usize) -> Result<Board, Error> {
        let bytes = &self.tiles[2 * self.size.cells() * index..][..2 * self.size.cells()];
        let tiles: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        let board = match self.goal.is_wide() {
            true => Board::with_like_tiles(self.size, tiles)
                .and_then(|it| it.is_solvable(&self.goal).map(|_| it)),
            false => Board::new(self.size, tiles),
        };
        board.map_err(|error| Error::InvalidBoard(format!("board {}: {error}", self.first + index)))
    }
}

pub fn pack(board: &Board, bytes: &mut Vec<u8>) {
    bytes.extend(board.tiles().iter().flat_map(|tile| tile.to_le_bytes()));
}

/// As little-endian 32-bit integers, with -1 for `None`.
pub fn pack_numbers(numbers: impl IntoIterator<Item = Option<usize>>, bytes: &mut Vec<u8>) {
    bytes.extend(numbers.into_iter().flat_map(|it| it.map_or(-1, |it| it as i32).to_le_bytes()));
}
