//! Other programs' formats, and Taquin's own. Each is told by a signature, never by trial.

mod burns;
mod link;
mod report;
mod slidysim;
mod tatham;
mod unsupported;

use std::ops::Range;

pub(super) use unsupported::unsupported;

use super::entry::Entry;
use super::error::ReadError;
use super::goals::Role;
use super::tidy::gather::Gatherer;
use super::tidy::rows::size_line;
use crate::board::{Board, Goal, Size, TileFault};

/// The boards of a named format, or why there are none.
type Puzzles = Result<Vec<Puzzle>, String>;

pub(super) struct Puzzle {
    board: Board,
    goal: Option<Goal>,
    moves: Option<String>,
}

impl Puzzle {
    fn of(board: Board) -> Self {
        Self { board, goal: None, moves: None }
    }
}

/// The format that is being read, of those that take several lines.
#[derive(Clone, Debug, Default)]
pub(super) enum Named {
    #[default]
    None,
    Report,
    Burns(burns::Instance),
}

impl Named {
    pub fn is_idle(&self) -> bool {
        matches!(self, Self::None)
    }

    /// Returns the part of the line that is left to be read as any other text.
    pub fn read(
        &mut self,
        text: &str,
        line: usize,
        gatherer: &mut Gatherer,
    ) -> Option<Range<usize>> {
        if let Some(board) = report::board(text) {
            gatherer.title(Role::Start);
            *self = Self::Report;
            return Some(board);
        }
        match self {
            Self::Report if report::is_goal(text) => {
                if let Some(board) = report::goal_board(text) {
                    gatherer.title(Role::Goal);
                    return Some(board);
                }
                return Some(0..text.len());
            }
            Self::Report if report::goes_on(text) => return None,
            Self::Burns(instance) if burns::Instance::takes(text) => {
                if instance.read(text) {
                    self.finish(gatherer);
                }
                return None;
            }
            _ => self.finish(gatherer),
        }
        let trimmed = text.trim_matches([' ', '\t', '"', '\'', '<', '>', '\u{feff}', '\u{fffd}']);
        // Every signature has one of these, and most lines of a batch have neither.
        if !trimmed.contains([':', '=', '%']) {
            return Some(0..text.len());
        } else if burns::is_signature(trimmed) {
            let sides =
                gatherer.block.rows.last().and_then(|row| size_line(row, &gatherer.known.source));
            gatherer.block.rows.pop_if(|_| sides.is_some());
            *self = Self::Burns(burns::Instance::new(sides, line));
            return None;
        } else if burns::is_goal(trimmed)
            && gatherer.block.cols <= 2
            && gatherer.block.rows.len() > 3
        {
            // The column above is positions too, under a title that is damaged.
            gatherer.block.rows.clear();
            *self = Self::Burns(burns::Instance::new(None, line));
            return None;
        }
        // A link at the end of a sentence takes its punctuation along.
        let trimmed = if trimmed.contains("://") {
            trimmed.trim_end_matches(['.', ',', ';', '!', ')'])
        } else {
            trimmed
        };
        let formats = [link::read, slidysim::read, tatham::read];
        let Some(puzzles) = formats.iter().find_map(|read| read(trimmed)) else {
            return Some(0..text.len());
        };
        accept(puzzles, line, gatherer);
        None
    }

    pub fn finish(&mut self, gatherer: &mut Gatherer) {
        if let Self::Burns(instance) = std::mem::take(self) {
            accept(instance.puzzles(), instance.line, gatherer);
        }
    }
}

fn accept(puzzles: Puzzles, line: usize, gatherer: &mut Gatherer) {
    gatherer.close();
    let puzzles = match puzzles {
        Ok(puzzles) => puzzles,
        Err(cause) => return gatherer.known.accept(Err(ReadError::on_line(line, cause))),
    };
    for Puzzle { board, goal, moves } in puzzles {
        if let Some(size) = gatherer.known.size.filter(|&size| size != board.size()) {
            let cause = format!("this board is {}, but its size was given as {size}", board.size());
            return gatherer.known.accept(Err(ReadError::on_line(line, cause)));
        }
        gatherer
            .known
            .accept(Ok(Entry { moves: moves.map(Into::into), ..Entry::new(board, line) }));
        goal.into_iter().for_each(|goal| gatherer.known.out.add_named(goal, line));
    }
}

fn numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<u32>, String> {
    let number = |word: &str| {
        word.parse().map_err(|_| format!("{} is not a number", super::error::quoted(word)))
    };
    words.map(number).collect()
}

fn board(rows: usize, cols: usize, tiles: &[u32]) -> Result<Board, String> {
    let size = Size::new(rows, cols).map_err(|error| error.to_string())?;
    if tiles.len() != size.cells() {
        return Err(format!("a {size} board has {} cells, not {}", size.cells(), tiles.len()));
    }
    match TileFault::find(tiles.iter().copied(), 0..size.cells() as u32) {
        Some(fault) => Err(fault.message),
        None => Ok(Board::of(size, tiles.iter().map(|&tile| tile as u16).collect())),
    }
}

/// Rows parted by slashes, with dashes or spaces between their cells. Gives the rows, the columns
/// and the cells.
fn slashed(text: &str) -> Result<(usize, usize, Vec<&str>), String> {
    let rows = text.trim().split_terminator('/');
    let rows: Vec<Vec<&str>> =
        rows.map(|row| row.split(['-', ' ', '+']).filter(|it| !it.is_empty()).collect()).collect();
    let cols = rows.first().map_or(0, Vec::len);
    if rows.iter().any(|row| row.len() != cols) {
        return Err("the rows of this link's board differ in length".to_owned());
    }
    Ok((rows.len(), cols, rows.concat()))
}

fn slashed_board(text: &str) -> Result<Board, String> {
    let (rows, cols, cells) = slashed(text)?;
    board(rows, cols, &numbers(cells.into_iter())?)
}

/// The value of `name` among `a=1&b=2`.
fn field(fields: &str, name: &str) -> Option<String> {
    let value = fields.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))?;
    Some(percent_encoding::percent_decode_str(value).decode_utf8_lossy().into_owned())
}
