//! Cells as they were written.

use super::row::Row;
use super::tokens::{FIRST_LETTER, Kind, Source, Token};
use crate::text::error::ReadError;

/// A flat list has at least so many cells, unless a size is given.
pub const FEWEST_FLAT_CELLS: usize = 4;
/// Cells are a board with a slip in it if at most one in so many is amiss.
pub const CELLS_PER_SLIP: usize = 8;

/// From so many cells on, X may be the tile after W.
const FIRST_X_CELLS: usize = 34;

/// One board or goal, which may yet turn out to be none.
#[derive(Clone, Debug)]
pub struct Cells {
    /// There is at least one.
    pub rows: Vec<Row>,
    /// Whether the rows are only a list, which does not say its shape.
    pub is_flat: bool,
    /// The columns that a flat list may also be meant to have, as when it wraps evenly.
    pub rival: Option<usize>,
}

impl Cells {
    pub fn grid(rows: Vec<Row>) -> Self {
        Self { rows, is_flat: false, rival: None }
    }

    pub fn flat(rows: Vec<Row>) -> Self {
        Self { rows, is_flat: true, rival: None }
    }

    /// Cells that are known one by one, in rows of `cols` if their shape is known too. `place` gives
    /// the line and the column of each.
    pub fn of_texts<T: AsRef<str>>(
        texts: impl IntoIterator<Item = T>,
        cols: Option<usize>,
        blank: Option<&str>,
        place: impl Fn(usize) -> (usize, usize),
    ) -> Self {
        let mut source = Source { text: String::new(), blank: blank.map(str::to_owned) };
        let mut cells = Vec::new();
        for (index, text) in texts.into_iter().enumerate() {
            let (text, (line, column)) = (text.as_ref().trim(), place(index));
            let kind = if text.is_empty() { Kind::Blank } else { source.kind_of(text) };
            cells.push(Token {
                kind,
                at: source.text.len() as u32,
                len: text.len() as u32,
                line,
                column,
            });
            source.text.extend([text, " "]);
        }
        let row = Row::of(cells, &source.into());
        match cols {
            Some(cols) => {
                Self::grid(row.cells.chunks(cols).map(|it| row.with(it.iter().copied())).collect())
            }
            None => Self::flat(vec![row]),
        }
    }

    pub fn line(&self) -> usize {
        self.rows[0].cells[0].line
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Source, &Token)> + Clone {
        self.rows.iter().flat_map(|row| row.cells.iter().map(|cell| (&*row.source, cell)))
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.iter().map(|(_, cell)| cell.kind)
    }

    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).sum()
    }

    pub fn is_ragged(&self) -> bool {
        !self.is_flat && self.rows.iter().any(|row| row.cells.len() != self.rows[0].cells.len())
    }

    /// The rows and columns of a grid.
    pub fn sides(&self) -> Option<(usize, usize)> {
        (!self.is_flat).then(|| (self.rows.len(), self.rows[0].cells.len()))
    }

    /// For the cell of this index.
    pub fn error(&self, index: usize, cause: impl FnOnce(&str) -> String) -> ReadError {
        let (source, cell) = self.iter().nth(index).expect("the cell is one of these");
        source.error(cell, cause(source.of(cell)))
    }
}

/// How many cells would have to change to make these each tile once, with a blank. It only ranks
/// readings: validation decides.
pub fn misfits(kinds: impl Iterator<Item = Kind> + Clone) -> usize {
    let has_digits = kinds.clone().any(|kind| kind.number() > Some(0));
    let first_letter = if has_digits { FIRST_LETTER } else { 1 };
    let has_sure_blank = kinds.clone().any(|kind| matches!(kind, Kind::Blank | Kind::Empty));
    let count = kinds.clone().count();
    let is_wall = |kind: Kind| {
        kind == Kind::Wall
            || has_sure_blank && has_digits && kind.may_be_wall() && count < FIRST_X_CELLS
    };
    if kinds.clone().any(is_wall) {
        return misfits_among_walls(kinds.filter(|&kind| !is_wall(kind)), first_letter, count);
    }
    let (mut seen, mut open, mut letters, mut has_marker) = (vec![false; count + 1], 0, 0, false);
    for kind in kinds {
        let label = kind.number().or(kind.place().map(|place| first_letter + place));
        label.and_then(|label| seen.get_mut(label)).into_iter().for_each(|it| *it = true);
        open += usize::from(kind == Kind::Any);
        letters += usize::from(kind.place().is_some_and(|it| first_letter + it >= count));
        has_marker |= kind.is_marker();
    }
    let has_stand_in = count >= FEWEST_FLAT_CELLS && has_digits && (seen[count] || letters == 1);
    let has_blank = seen[0] || has_marker || has_stand_in;
    // Beside a sure blank, tiles may count from 0.
    let is_from_zero = seen[0] && has_sure_blank && !seen[count - 1];
    let missing = seen[..count].iter().skip(1).filter(|&&it| !it).count();
    (missing + usize::from(!has_blank)).saturating_sub(open + usize::from(is_from_zero))
}

/// Tiles may be numbered by their cells, so any that are different and in range will do.
fn misfits_among_walls(
    kinds: impl Iterator<Item = Kind>,
    first_letter: usize,
    count: usize,
) -> usize {
    let (mut seen, mut misfits, mut has_blank) = (vec![false; count + 1], 0, false);
    for kind in kinds {
        match kind.number().or(kind.place().map(|place| first_letter + place)) {
            _ if kind.is_marker() || matches!(kind, Kind::Any | Kind::Number(0)) => {
                has_blank = true
            }
            Some(label) if label <= count && !seen[label] => seen[label] = true,
            _ => misfits += 1,
        }
    }
    misfits + usize::from(!has_blank)
}

pub fn is_square(count: usize) -> bool {
    count >= FEWEST_FLAT_CELLS && count.isqrt().pow(2) == count
}
