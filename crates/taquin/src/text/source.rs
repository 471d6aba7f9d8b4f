//! The text of the board being read, kept so that an error can show its place.

use super::error::ReadError;

/// An error before its place is looked up.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    /// An offset in the whole text.
    pub at: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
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
    /// The offset of `text` in the whole text.
    base: usize,
    pieces: Vec<Piece>,
}

impl Source {
    /// Returns the piece's offset.
    pub fn push(&mut self, text: &str, line: usize, skipped: usize) -> usize {
        let at = self.end();
        self.pieces.push(Piece { at, line, skipped });
        self.text.push_str(text);
        self.text.push('\n');
        at
    }

    pub fn end(&self) -> usize {
        self.base + self.text.len()
    }

    /// Drops the pieces that end before `at`, or all of them.
    pub fn forget_before(&mut self, at: Option<usize>) {
        let Some(at) = at else {
            self.base = 0;
            self.text.clear();
            return self.pieces.clear();
        };
        let first = self.piece_index(at);
        if first > 0 {
            self.text.drain(..self.pieces[first].at - self.base);
            self.base = self.pieces[first].at;
            self.pieces.drain(..first);
        }
    }

    pub fn text(&self, at: usize, len: usize) -> &str {
        &self.text[at - self.base..][..len]
    }

    fn piece_index(&self, at: usize) -> usize {
        self.pieces.partition_point(|piece| piece.at <= at).saturating_sub(1)
    }

    pub fn line(&self, at: usize) -> usize {
        self.pieces[self.piece_index(at)].line
    }

    /// The characters of the line before `at`.
    pub fn column(&self, at: usize) -> usize {
        let piece = self.pieces[self.piece_index(at)];
        let before = self.text(piece.at, at - piece.at).trim_start_matches('\u{feff}');
        piece.skipped + before.chars().count()
    }

    pub fn locate(&self, Fault { at, cause }: Fault) -> ReadError {
        let piece = self.pieces[self.piece_index(at)];
        let after = self.text[at - self.base..].lines().next().unwrap_or_default();
        ReadError::new(
            piece.line,
            self.column(at) + 1,
            cause,
            self.text(piece.at, at - piece.at),
            after,
        )
    }
}
