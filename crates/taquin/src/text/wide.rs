//! Cells that repeat a tile or have a `?`. By themselves they are an error, but a board and its
//! goal may bear each other out, so the error keeps them.

use super::entry::Entry;
use super::notice::Guess;
use super::tokens::Kind;
use crate::board::{Board, Goal, Labels, Pattern, Size};

/// As they were written, since a goal's names mean what its board says they do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct WideCells {
    size: Size,
    cells: Vec<Kind>,
    pub line: usize,
    /// Made on the way to them.
    pub guesses: Vec<Guess>,
}

impl WideCells {
    /// `None` unless they can be a board with like tiles, or a wide goal.
    pub fn new(size: Size, cells: Vec<Kind>, line: usize) -> Option<Self> {
        let wide = Self { size, cells, line, guesses: Vec::new() };
        let pattern = wide.pattern(wide.labels(), |_| true).ok()?;
        let mut tiles: Vec<_> = pattern.cells().to_vec();
        tiles.sort_unstable();
        (wide.is_partial() || !tiles.is_sorted_by(|a, b| a < b)).then_some(wide)
    }

    pub fn is_partial(&self) -> bool {
        self.cells.contains(&Kind::Any)
    }

    fn has_marker(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Kind::Marker | Kind::Empty))
    }

    /// Beside a marker, 0 is a tile. Beside either, so is `x`.
    fn labels(&self) -> Labels {
        let (has_marker, has_zero) = (self.has_marker(), self.cells.contains(&Kind::Number(0)));
        let letter = |cell: &Kind| match *cell {
            Kind::Letter(b'x' | b'X') if !has_marker && !has_zero => None,
            Kind::Letter(letter) => Some(letter),
            _ => None,
        };
        let (letters, first) =
            (self.cells.iter().filter_map(letter), u16::from(!(has_marker && has_zero)));
        let has_digits =
            self.cells.iter().any(|&cell| matches!(cell, Kind::Number(it) if it >= first.into()));
        match letters.clone().next() {
            None => Labels::counting_from(first),
            Some(sample) if has_digits => Labels::digits(first, sample),
            // A partial goal need not show every letter.
            Some(sample) if self.is_partial() => Labels::letters((1 << 26) - 1, sample),
            Some(sample) => {
                Labels::letters(letters.fold(0, |used, it| used | 1 << ((it & 31) - 1)), sample)
            }
        }
    }

    /// `x` and the highest number are the blank, unless there is another or a board `has` that tile.
    fn pattern(&self, labels: Labels, has: impl Fn(u32) -> bool) -> Result<Pattern, String> {
        let has_blank =
            self.has_marker() || labels.first() == 1 && self.cells.contains(&Kind::Number(0));
        let tile = |&cell: &Kind| {
            let (tile, may_be_blank) = match cell {
                Kind::Any => return Ok(None),
                Kind::Marker | Kind::Empty => return Ok(Some(0)),
                Kind::Number(number) => {
                    (labels.tile_numbered(number), number as usize == self.cells.len())
                }
                Kind::Letter(letter) => {
                    (labels.tile_of(letter), letter.eq_ignore_ascii_case(&b'x'))
                }
                _ => (None, false),
            };
            match (tile.and_then(|tile| u16::try_from(tile).ok()), cell) {
                (tile, _)
                    if may_be_blank && !has_blank && !tile.is_some_and(|it| has(it.into())) =>
                {
                    Ok(Some(0))
                }
                (Some(tile), _) => Ok(Some(tile)),
                (_, Kind::Letter(letter)) => Err(char::from(letter).to_string()),
                (_, Kind::Number(number)) => Err(number.to_string()),
                _ => Err(String::new()),
            }
        };
        let cells: Result<Vec<_>, _> = self.cells.iter().map(tile).collect();
        let cells =
            cells.map_err(|name| format!("the goal has tile {name}, but the board does not"))?;
        Pattern::new(self.size, cells).map_err(|error| error.to_string())
    }

    /// As a board with like tiles, unless it has a `?`.
    pub fn board(&self) -> Option<Entry> {
        Some(self.alone()).filter(|_| !self.is_partial()).map(|entry| Entry {
            goal: None,
            wide_goal: None,
            ..entry
        })
    }

    /// As a goal without a board, in its own labels.
    pub fn alone(&self) -> Entry {
        let labels = self.labels();
        let goal = goal_of(self.pattern(labels, |_| true).expect("it was read so before"));
        let board = goal.board(self.size).expect("it has its own size");
        Entry {
            labels,
            goal: Some(goal.into()),
            wide_goal: Some(self.clone().into()),
            ..Entry::new(board, self.line)
        }
    }

    /// As the goal of a board, or why it cannot be.
    pub fn goal_of(&self, Entry { board, labels, .. }: &Entry) -> Result<Goal, String> {
        let pattern =
            self.pattern(*labels, |tile| board.tiles().iter().any(|&it| u32::from(it) == tile))?;
        pattern.check_tiles(board, *labels).map_err(|error| error.to_string())?;
        Ok(goal_of(pattern))
    }
}

fn goal_of(pattern: Pattern) -> Goal {
    match pattern.cells().iter().copied().collect() {
        Some(tiles) => Goal::Board(Board::of_any(pattern.size(), tiles)),
        None => Goal::Partial(pattern),
    }
}
