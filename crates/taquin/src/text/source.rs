//! The text of the board being read, kept so that an error can show its place.

use super::error::{Cause, ReadError};
use super::wide::WideCells;

/// An error, at an offset in the source.
#[derive(Clone, Debug)]
pub(super) struct Fault(pub usize, pub Cause);

impl Fault {
    /// The cells that a goal may still bear out.
    pub fn wide(&mut self) -> Option<&mut WideCells> {
        if let Cause::Wide(_, cells) = &mut self.1 { Some(cells) } else { None }
    }

    pub fn with_wide(self, wide: Option<WideCells>) -> Self {
        let cause = if let Cause::Wide(cause, _) = self.1 { *cause } else { self.1 };
        Self(self.0, wide.into_iter().fold(cause, |cause, it| Cause::Wide(cause.into(), it.into())))
    }
}

/// A line, or a part of a very long one.
#[derive(Clone, Copy, Debug)]
struct Piece {
    at: usize,
    line: usize,
    /// The characters of the line before this piece.
    skipped: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    text: String,
    /// The offset of `text`.
    base: usize,
    pieces: Vec<Piece>,
}

impl Source {
    /// Drops the pieces before the one with `needed`, and returns the new piece's offset.
    pub fn push(
        &mut self,
        text: &str,
        line: usize,
        skipped: usize,
        needed: Option<usize>,
    ) -> usize {
        let at = self.base + self.text.len();
        self.pieces.push(Piece { at, line, skipped });
        self.pieces.drain(..self.index(needed.unwrap_or(at)));
        self.text.drain(..self.pieces[0].at - self.base);
        self.base = self.pieces[0].at;
        self.text.extend([text, "\n"]);
        at
    }

    pub fn start(&self) -> usize {
        self.base
    }

    pub fn text(&self, at: usize, len: usize) -> &str {
        &self.text[at - self.base..][..len]
    }

    fn index(&self, at: usize) -> usize {
        self.pieces.partition_point(|piece| piece.at <= at) - 1
    }

    pub fn line(&self, at: usize) -> usize {
        self.pieces[self.index(at)].line
    }

    /// The characters of the line before `at`.
    pub fn column(&self, at: usize) -> usize {
        let piece = self.pieces[self.index(at)];
        piece.skipped + self.text(piece.at, at - piece.at).chars().count()
    }

    pub fn rest_of_line(&self, at: usize) -> &str {
        self.text[at - self.base..].lines().next().unwrap_or_default()
    }

    pub fn locate(&self, Fault(at, cause): Fault) -> ReadError {
        let piece = self.pieces[self.index(at)];
        let before = self.text(piece.at, at - piece.at);
        ReadError::new(piece.line, self.column(at) + 1, cause, before, self.rest_of_line(at))
    }
}
