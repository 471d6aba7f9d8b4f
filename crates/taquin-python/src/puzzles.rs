//! The puzzles that a batch's columns state.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use taquin::{Board, Goal, Labels, Size};
use taquin_front::refusal::Refusal;
use taquin_front::request::Request;
use taquin_front::wording::Voice;

use crate::errors::Answer;
use crate::packed::{Column, Item, numbers};
use crate::session::log;

const SECOND_BLANK: &str =
    "the blank (0) is repeated: for several blanks, give a goal, such as goal=\"last\"";

/// The boards, any goal for each, and the first board's index in the caller's batch.
pub struct Columns(Column, Option<Column>, usize);

/// A derived one would hide the cause of an error.
impl<'py> FromPyObject<'_, 'py> for Columns {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        given.extract().map(|(boards, goals, first)| Self(boards, goals, first))
    }
}

/// A board with its goal.
pub struct Puzzle<'a> {
    pub board: Board,
    pub goal: Cow<'a, Goal>,
    /// What its text calls the tiles.
    pub labels: Labels,
}

/// Each is read when it is asked for, so a batch takes no more memory than its columns.
pub struct Puzzles<'a> {
    pub request: &'a Request,
    pub boards: &'a Column,
    goals: Option<&'a Column>,
    pub first: usize,
    /// The request's goal, unless it is a flat list that only each board can give a shape.
    shared: Option<Goal>,
    /// Each different one, with the first board that it is about.
    notices: Mutex<BTreeMap<String, usize>>,
}

impl Columns {
    pub fn puzzles<'a>(&'a self, request: &'a Request) -> Answer<Puzzles<'a>> {
        let Self(boards, goals, first) = self;
        let size = match boards {
            Column::Alike(_, (Some(rows), cols, _)) => Some(Size::new(*rows, *cols)?),
            _ => request.reading.size,
        };
        let shared = match size {
            Some(size) if !matches!(boards, Column::Texts(_)) => Some(request.goal(size)?),
            _ => request.reader()?.goal(size).ok().map(Option::unwrap_or_default),
        };
        let (goals, first, notices) = (goals.as_ref(), *first, Mutex::default());
        Ok(Puzzles { request, boards, goals, first, shared, notices })
    }
}

impl Puzzles<'_> {
    pub fn len(&self) -> usize {
        self.boards.len()
    }

    pub fn get(&self, index: usize) -> Result<Puzzle<'_>, Refusal> {
        let goal = self.goals.map(|goals| goals.item(index));
        let puzzle = match self.boards.item(index) {
            Item::Text(text) => match self.plain(index, text) {
                Some(puzzle) => Ok(puzzle),
                None => self.read(index, text, goal),
            },
            Item::Tiles(rows, tiles) => self.laid_out(rows, tiles, goal),
        };
        puzzle.map_err(|why| self.blame(index, why))
    }

    pub fn blame(&self, index: usize, cause: impl std::fmt::Display) -> Refusal {
        Refusal::new(format!("board {}: {cause}", self.first + index))
    }

    /// Tells how the boards so far were read.
    pub fn log_notices(self, py: Python) -> PyResult<()> {
        let notices = self.notices.into_inner().unwrap_or_else(PoisonError::into_inner);
        let told = |(notice, index)| format!("board {}: {notice}", self.first + index);
        log(py, notices.into_iter().map(told).collect())
    }

    /// The commonest spellings are as good as arrays. Any other, and any fault, needs a reader.
    fn plain(&self, index: usize, text: &str) -> Option<Puzzle<'_>> {
        let item = |text| {
            let (tiles, rows) = taquin::read_plain(text)?;
            Some((Some(rows).filter(|&rows| rows > 1), tiles))
        };
        let (rows, tiles) = item(text).filter(|_| self.request.reading.blank.is_none())?;
        let goal = match self.goals.map(|goals| goals.item(index)) {
            Some(Item::Text(text)) => {
                item(text).map(|(rows, tiles)| Some(Item::Tiles(rows, tiles)))?
            }
            goal => goal,
        };
        self.laid_out(rows, tiles, goal).ok()
    }

    fn read(&self, index: usize, text: &str, goal: Option<Item>) -> Result<Puzzle<'_>, Refusal> {
        let mut reader = self.request.reader()?;
        if let Some(goal) = goal {
            reader = reader.toward(&*written(&goal)).map_err(|error| bad_goal(unread(&error)))?;
        }
        let entry = reader.only(text).map_err(|error| unread(&error))?;
        for notice in self.request.notices(&mut reader) {
            let mut notices = self.notices.lock().unwrap_or_else(PoisonError::into_inner);
            notices.entry(notice).and_modify(|it| *it = index.min(*it)).or_insert(index);
        }
        let (goal, labels) = (entry.goal().cloned().unwrap_or_default(), entry.labels());
        Ok(Puzzle { board: entry.into_board(), goal: Cow::Owned(goal), labels })
    }

    fn laid_out(
        &self,
        rows: Option<usize>,
        tiles: Vec<u16>,
        own: Option<Item>,
    ) -> Result<Puzzle<'_>, Refusal> {
        let stated = || match &own {
            Some(Item::Tiles(rows, tiles)) => rows.and_then(|it| grid(it, tiles.len()).ok()),
            Some(Item::Text(text)) => Goal::read(text, None).ok()?.size(),
            None => self.shared.as_ref()?.size(),
        };
        let size = self.shape(rows, tiles.len(), stated)?;
        let has_goal = own.is_some() || self.request.has_goal();
        let goal = match (own, &self.shared) {
            (Some(own), _) => Cow::Owned(self.own_goal(own, size).map_err(bad_goal)?),
            (None, Some(goal)) if goal.size().is_none_or(|it| it == size) => Cow::Borrowed(goal),
            (None, _) => Cow::Owned(self.request.goal(size)?),
        };
        // A repeat is nearly always a slip, so a second blank needs a goal, and like tiles a wide one.
        let has_blanks = || tiles.iter().filter(|&&tile| tile == 0).count() > 1;
        let board = match () {
            () if goal.is_wide() && !goal.is_named() => Board::with_like_tiles(size, tiles)?,
            () if !has_blanks() => Board::new(size, tiles)?,
            () if has_goal => Board::with_blanks(size, tiles)?,
            () => return Err(Refusal::new(SECOND_BLANK)),
        };
        let is_plain = !goal.is_wide() && !goal.is_shaped() && !board.is_shaped();
        if !is_plain || goal.size().is_some_and(|it| it != size) {
            board.is_solvable(&goal)?;
        }
        Ok(Puzzle { board, goal, labels: Labels::default() })
    }

    fn own_goal(&self, goal: Item, size: Size) -> Result<Goal, Refusal> {
        match goal {
            Item::Text(text) => {
                let reader = self.request.reader()?.toward(text);
                let goal = reader.and_then(|reader| reader.goal(Some(size)));
                goal.map_err(|error| unread(&error))?.ok_or_else(|| Refusal::new("it is no goal"))
            }
            Item::Tiles(rows, tiles) => {
                let size = rows.map_or(Ok(size), |rows| grid(rows, tiles.len()))?;
                Ok(Goal::Board(Board::with_like_tiles(size, tiles)?))
            }
        }
    }

    /// A flat list has the size that was given, or that its goal has `stated`, or is a square.
    fn shape(
        &self,
        rows: Option<usize>,
        cells: usize,
        stated: impl FnOnce() -> Option<Size>,
    ) -> Result<Size, Refusal> {
        let given = self.request.reading.size;
        let size = match (rows, given) {
            (Some(rows), _) => grid(rows, cells)?,
            (None, Some(size)) => size,
            (None, None) => match stated().filter(|size| size.cells() == cells) {
                Some(size) => size,
                None if cells.isqrt().pow(2) == cells => grid(cells.isqrt(), cells)?,
                None => {
                    return Err(Refusal::new(format!(
                        "a flat row of {cells} cells is not a square: give size=(rows, cols), or boards of the shape (N, rows, cols)"
                    )));
                }
            },
        };
        match given.filter(|&given| given != size) {
            Some(given) => Err(Refusal::new(format!("it is {size}, but size= says {given}"))),
            None => Ok(size),
        }
    }
}

fn grid(rows: usize, cells: usize) -> Result<Size, Refusal> {
    Ok(Size::new(rows, cells / rows.max(1))?)
}

fn unread(error: &taquin::ReadError) -> Refusal {
    Refusal::unreadable(error, Voice::Python)
}

fn bad_goal(why: Refusal) -> Refusal {
    Refusal::new(format!("goal: {why}"))
}

/// A goal as text, in which the labels of a board's text apply.
fn written<'a>(goal: &Item<'a>) -> Cow<'a, str> {
    match goal {
        Item::Text(text) => Cow::Borrowed(text),
        Item::Tiles(None, tiles) => format!("{:?}", numbers(tiles)).into(),
        Item::Tiles(Some(rows), tiles) => {
            let cols = (tiles.len() / rows.max(&1)).max(1);
            format!("{:?}", Vec::from_iter(numbers(tiles).chunks(cols))).into()
        }
    }
}
