//! Columns of boards, and numbers about them, as they cross to and from Python.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyList;
use taquin::Board;
use taquin_front::answer::WALL;

/// Rows, columns and tiles.
pub type Packed = (usize, usize, Vec<u8>);

/// Rows, or `None` for flat lists; columns; and the tiles of boards that all have that shape.
type Stack = (Option<usize>, usize, PyBackedBytes);

/// Boards or goals, to be read without the GIL.
pub enum Column {
    Texts(Vec<PyBackedStr>),
    /// So many boards in one stack.
    Alike(usize, Stack),
    /// For each board, its stack and its place in that, as two 32-bit numbers.
    Mixed(Vec<Stack>, PyBackedBytes),
}

/// One entry of a column.
pub enum Item<'a> {
    Text(&'a str),
    /// With their rows, unless they are a flat list.
    Tiles(Option<usize>, Vec<u16>),
}

impl<'py> FromPyObject<'_, 'py> for Column {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let Ok(list) = given.cast::<PyList>() else {
            return match given.extract() {
                Ok((count, stack)) => Ok(Self::Alike(count, stack)),
                Err(_) => given.extract().map(|(stacks, places)| Self::Mixed(stacks, places)),
            };
        };
        let mut texts = Vec::with_capacity(list.len());
        for (index, item) in list.iter().enumerate() {
            texts.push(item.extract().map_err(|_| {
                PyTypeError::new_err(format!("entry {index} is {item:?}, in a column of text"))
            })?);
        }
        Ok(Self::Texts(texts))
    }
}

impl Column {
    pub fn len(&self) -> usize {
        match self {
            Column::Texts(texts) => texts.len(),
            Column::Alike(count, _) => *count,
            Column::Mixed(_, places) => places.len() / 8,
        }
    }

    /// About how many cells there are in all.
    pub fn bulk(&self) -> usize {
        match self {
            Column::Texts(texts) => texts.iter().map(|text| text.len() / 2).sum(),
            Column::Alike(_, stack) => stack.2.len() / 2,
            Column::Mixed(stacks, _) => stacks.iter().map(|stack| stack.2.len() / 2).sum(),
        }
    }

    pub fn item(&self, index: usize) -> Item<'_> {
        let ((rows, cols, bytes), place) = match self {
            Column::Texts(texts) => return Item::Text(&texts[index]),
            Column::Alike(_, stack) => (stack, index),
            Column::Mixed(stacks, places) => {
                let number = |at: usize| u32::from_le_bytes(places.as_chunks().0[at]) as usize;
                (&stacks[number(2 * index)], number(2 * index + 1))
            }
        };
        let cells = rows.unwrap_or(1) * cols;
        let tiles = &bytes.as_chunks().0[cells * place..][..cells];
        Item::Tiles(*rows, tiles.iter().copied().map(u16::from_le_bytes).collect())
    }
}

/// With -2 for a wall.
pub fn numbers(tiles: &[u16]) -> Vec<i32> {
    let is_wall = |tile| tile == Board::WALL && tiles.len() <= Board::MAX_SHAPED_CELLS;
    tiles.iter().map(|&tile| if is_wall(tile) { WALL } else { tile.into() }).collect()
}

pub fn pack(board: &Board, bytes: &mut Vec<u8>) {
    bytes.extend(board.tiles().iter().flat_map(|tile| tile.to_le_bytes()));
}

/// As little-endian 32-bit integers, with -1 for `None`.
pub fn pack_numbers(numbers: impl IntoIterator<Item = Option<usize>>, bytes: &mut Vec<u8>) {
    bytes.extend(numbers.into_iter().flat_map(|it| it.map_or(-1, |it| it as i32).to_le_bytes()));
}
