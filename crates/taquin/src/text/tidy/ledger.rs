//! What is known besides the rows of the board being read, and where each board is accounted for.

use super::preface::{Head, Preface};
use super::rows;
use crate::board::Size;
use crate::text::entry::Entry;
use crate::text::error::{Cause, ReadError, quoted};
use crate::text::goals::Pairs;
use crate::text::grammar::Reading;
use crate::text::notice::Guess;
use crate::text::source::{Fault, Source};
use crate::text::tokens::Row;

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// From the caller: it holds for every board.
    pub size: Option<Size>,
    /// From a size line, with the boards before it.
    pub announced: Option<(Size, usize)>,
    pub source: Source,
    pub out: Pairs,
    /// How many there have been, good and bad.
    pub boards: usize,
    pub has_good_board: bool,
    /// A `#` among the rows that may be no comment.
    pub wall: Option<usize>,
    /// The latest number above a board, and one above that.
    prefaces: [Option<Preface>; 2],
}

impl Ledger {
    pub fn note(&mut self, at: usize, guess: Guess) {
        self.out.note(self.source.line(at), guess);
    }

    pub fn skip(&mut self, row: &Row) {
        let (at, last) = (row[0].at, row[row.len() - 1]);
        self.note(at, Guess::Text(quoted(self.source.text(at, last.at + last.len - at))));
    }

    /// The latest number that stood above a board.
    pub fn number(&self) -> Option<usize> {
        self.prefaces[0].as_ref().map(|preface| preface.number)
    }

    /// A size line holds for one grid, but for all the flat lists that fit it.
    pub fn size_of_list(&self, row: &Row) -> Option<Size> {
        self.size.or(self.announced.map(|it| it.0).filter(|size| size.cells() == row.len()))
    }

    /// Whether a row has the width that a wide goal calls for, and is not its size.
    pub fn takes_as_like_tiles(&self, row: &Row) -> bool {
        let fits = |size: Size| {
            size.cols() == rows::width(row)
                && rows::size_line(row, &self.source) != Some((size.rows(), size.cols()))
        };
        self.out.has_wide_goal() && self.size.is_some_and(fits)
    }

    pub fn take_head(&mut self, head: Head, row: &Row) {
        match head {
            Head::Size(size) => {
                self.announced = Some((size, self.boards));
                // Above a single row, it could as well be a row that has lost a cell.
                if size.rows() == 1 {
                    self.note(row[0].at, Guess::Heading);
                }
            }
            Head::Text => self.skip(row),
            Head::Number => {
                if self.prefaces[0].as_ref().is_some_and(|outer| !outer.has_met(self.boards)) {
                    self.end_preface(1);
                    self.prefaces.swap(0, 1);
                }
                self.end_preface(0);
                let before = [self.boards, self.out.puzzles];
                self.prefaces[0] = Some(Preface::new(rows::first(row), before, &self.source));
            }
        }
    }

    fn end_preface(&mut self, slot: usize) {
        let after = [self.boards, self.out.puzzles];
        match self.prefaces[slot].take().and_then(|preface| preface.mismatch(after)) {
            Some(error) if slot == 0 => self.out.refuse(error),
            Some(error) => self.out.note(error.line(), Guess::Tiles("a number".to_owned())),
            None => {}
        }
    }

    pub fn answer(&mut self, reading: Reading) {
        let wall = self.wall.take().filter(|&wall| wall >= self.source.start());
        let found = match (reading, wall) {
            (Ok((entry, guesses)), _) => {
                guesses.into_iter().for_each(|guess| self.out.note(entry.line, guess));
                Ok(entry)
            }
            (Err(Fault(_, Cause::Ragged { .. })), Some(wall)) => Err(Fault(wall, Cause::Wall)),
            (Err(fault), _) => Err(fault),
        };
        self.accept(found.map_err(|fault| self.source.locate(fault)));
    }

    pub fn accept(&mut self, found: Result<Entry, ReadError>) {
        let size = found.as_ref().ok().map(|entry| entry.board.size());
        self.prefaces.iter_mut().flatten().for_each(|preface| preface.meet(self.boards, size));
        self.boards += 1;
        self.has_good_board |= found.is_ok();
        self.out.add(found);
    }

    pub fn finish(&mut self) {
        (0..2).for_each(|slot| self.end_preface(slot));
        self.out.finish();
    }
}
