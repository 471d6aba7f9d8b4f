//! Numbers on lines of their own. Each must turn out to be the size or the side of the board below
//! it, that board's number, or the count of all boards.

use std::mem::take;

use super::draft::{Claim, Draft};
use super::error::ReadError;
use super::forms::layout::Preface;
use super::forms::row::Row;
use crate::puzzle::Size;

#[derive(Debug, Default)]
pub(super) struct Prefaces {
    /// Since the last board, each with the error if it means nothing.
    waiting: Vec<(Preface, ReadError)>,
    /// The last size, which also shapes the flat lists after its board.
    size: Option<Size>,
    /// The number that opens the input, if it can only be a count.
    count: Option<(usize, ReadError)>,
    /// The number of the last board, where each has one above it.
    ordinal: Option<usize>,
    /// Whether the last board had its side or size above it, so that a 0 may end the input.
    was_sized: bool,
}

impl Prefaces {
    pub fn add(&mut self, row: &Row) {
        let (preface, cause) = match Preface::of(row) {
            Some(Preface::Number(0)) if self.was_sized => return,
            Some(it @ Preface::Number(number)) => (
                it,
                format!(
                    "{number} is neither the side of a board below it, nor a count of the boards"
                ),
            ),
            Some(it @ Preface::Size(rows, cols)) => (
                it,
                format!("this line gives the size {rows}x{cols}, but no such board follows it"),
            ),
            None => return,
        };
        // One fault is enough to tell.
        self.waiting.truncate(2);
        self.waiting.push((preface, row.error(cause)));
    }

    /// Gives a board what stands above it. Returns whether that is its number among others.
    pub fn apply(&mut self, draft: &mut Draft, is_first: bool) -> bool {
        let (cells, mut is_numbered) = (draft.board.len(), false);
        self.was_sized = false;
        for (index, (preface, error)) in self.waiting.drain(..).enumerate() {
            let number = match preface {
                Preface::Number(number) => number,
                Preface::Size(rows, cols) => {
                    (self.size, self.was_sized) = (Size::new(rows, cols).ok(), true);
                    draft.claims.push((Claim::Sides(rows, cols), error));
                    continue;
                }
            };
            let is_side =
                number * number == cells && draft.board.sides().is_none_or(|it| it.0 == number);
            let is_ordinal =
                self.ordinal.map_or(is_first && number <= 1, |last| number == last + 1);
            self.ordinal = is_ordinal.then_some(number).or(self.ordinal);
            self.was_sized |= is_side;
            is_numbered |= is_ordinal && !is_first;
            match is_side || is_ordinal {
                true => {}
                false if is_first && index == 0 => self.count = Some((number, error)),
                false => draft.claims.push((Claim::Fault, error)),
            }
        }
        draft.size = draft.size.or(self.size);
        is_numbered
    }

    pub fn count(&self) -> Option<usize> {
        self.count.as_ref().map(|it| it.0)
    }

    /// The error for a number that is left over. A count may be of puzzles, or of boards and goals.
    pub fn finish(&mut self, counts: [usize; 2]) -> Option<ReadError> {
        let wrong_count = self.count.take_if(|it| !counts.contains(&it.0)).map(|it| it.1);
        take(&mut self.waiting).pop().map(|it| it.1).or(wrong_count)
    }
}
