//! Cells with their separators as a row. A higher separator over a lower one makes parts of it.

use std::sync::Arc;

use super::tokens::{BAR, COMMA, FRAME, Kind, SLASH, Source, TAB, Token};
use crate::text::error::ReadError;

/// Cells that stand together. At least one is not empty.
#[derive(Clone, Debug)]
pub struct Row {
    pub source: Arc<Source>,
    pub cells: Vec<Token>,
    /// The length of each part, where separators such as slashes make rows of it.
    pub parts: Vec<usize>,
    /// The rank of the separator between its cells or parts, unless that is a space.
    pub separator: Option<usize>,
    pub is_bracketed: bool,
}

impl Row {
    pub fn of(cells: Vec<Token>, source: &Arc<Source>) -> Self {
        Self {
            source: source.clone(),
            cells,
            parts: Vec::new(),
            separator: None,
            is_bracketed: false,
        }
    }

    /// `None` if there is no cell among the tokens.
    pub fn split(tokens: &[Token], source: &Arc<Source>, is_bracketed: bool) -> Option<Self> {
        let tokens = Vec::from_iter(tokens.iter().copied().filter(|it| it.kind != Kind::Comment));
        let mut row = Self { is_bracketed, ..split(&tokens, source) };
        // A last comma is allowed in most languages.
        if is_bracketed && row.parts.is_empty() && tokens.last()?.kind.rank().is_some() {
            row.cells.pop_if(|it| it.kind == Kind::Empty);
        }
        // A word before the first of even parts is their name.
        if let [first, second, ..] = row.parts[..]
            && first == second + 1
            && source.is_name(&row.cells[0])
            && !is_bracketed
        {
            row.cells.remove(0);
            row.parts[0] = second;
        }
        (!row.filled().is_empty()).then_some(row)
    }

    pub fn with(&self, cells: impl IntoIterator<Item = Token>) -> Self {
        Self {
            source: self.source.clone(),
            cells: Vec::from_iter(cells),
            parts: Vec::new(),
            ..*self
        }
    }

    pub fn leading_empties(&self) -> usize {
        self.cells.iter().take_while(|it| it.kind == Kind::Empty).count()
    }

    /// Without the empty cells at its ends.
    pub fn filled(&self) -> &[Token] {
        let end = self.cells.iter().rposition(|it| it.kind != Kind::Empty).map_or(0, |it| it + 1);
        &self.cells[self.leading_empties().min(end)..end]
    }

    /// Whether it may be headings.
    pub fn is_numbering(&self) -> bool {
        self.parts.is_empty() && !self.is_bracketed && is_numbering(self.filled().iter())
    }

    /// Whether it is like `# 4`: a numbered title, or a wall and a tile.
    pub fn may_be_title(&self) -> bool {
        self.separator.is_none() && may_be_title(&self.cells, &self.source)
    }

    pub fn has_slashes(&self) -> bool {
        self.separator == Some(SLASH)
    }

    pub fn error(&self, cause: impl Into<String>) -> ReadError {
        self.source.error(&self.cells[0], cause)
    }
}

fn split(tokens: &[Token], source: &Arc<Source>) -> Row {
    let is_cell = |token: &&Token| token.kind.rank().is_none();
    let spaced = || Row::of(tokens.iter().filter(is_cell).copied().collect(), source);
    let Some(rank) = tokens.iter().filter_map(|it| it.kind.rank()).max() else { return spaced() };
    let is_parting = |token: &Token| token.kind.rank() == Some(rank);
    let mut fields = Vec::from_iter(tokens.split(is_parting));
    // Where a comma is the decimal point, whole numbers may be written `4,0`.
    let is_zero = |comma: &Token, zero: &Token| {
        (comma.kind.rank(), zero.kind) == (Some(COMMA), Kind::Number(0))
    };
    if fields
        .iter()
        .all(|it| matches!(it, [_, comma, zero] if is_zero(comma, zero)) || it.is_empty())
    {
        fields.iter_mut().for_each(|field| *field = &field[..field.len().min(1)]);
    }
    if rank != SLASH && fields.iter().all(|it| it.iter().filter(is_cell).nth(1).is_none()) {
        let beside = tokens.iter().filter(|it| is_parting(it)).chain(tokens.last());
        let cell = |(field, beside): (&&[Token], &Token)| {
            field.iter().find(is_cell).copied().unwrap_or(Token {
                kind: Kind::Empty,
                len: 0,
                ..*beside
            })
        };
        let cells = Vec::from_iter(fields.iter().zip(beside).map(cell));
        return match &cells[..] {
            // Within a frame, an empty cell is no border.
            [first, inner @ .., last]
                if rank == BAR
                    && first.len + last.len == 0
                    && inner.iter().any(|it| it.len > 0) =>
            {
                let cell =
                    |it: &Token| if it.len == 0 { Token { kind: Kind::Blank, ..*it } } else { *it };
                Row { separator: Some(FRAME), ..Row::of(inner.iter().map(cell).collect(), source) }
            }
            _ => Row { separator: Some(rank), ..Row::of(cells, source) },
        };
    }
    fields.retain(|field| field.iter().any(|it| is_cell(&it)));
    match fields[..] {
        _ if rank == TAB => spaced(),
        [only] if rank != SLASH => split(only, source),
        _ => {
            let rows = Vec::from_iter(fields.into_iter().map(|field| split(field, source).cells));
            Row {
                parts: rows.iter().map(Vec::len).collect(),
                separator: Some(rank),
                ..Row::of(rows.concat(), source)
            }
        }
    }
}

/// Whether cells count up from 0, 1 or `a`, as headings and indices do.
pub fn is_numbering<'a>(mut cells: impl Iterator<Item = &'a Token>) -> bool {
    let Some(first) = cells.next().map(|it| it.kind) else { return false };
    let start = first.number().filter(|&it| it <= 1).or(first.place().filter(|&it| it == 0));
    let value = |kind: Kind| if first.number().is_some() { kind.number() } else { kind.place() };
    start.is_some_and(|start| cells.zip(start + 1..).all(|(it, next)| value(it.kind) == Some(next)))
}

pub fn may_be_title(line: &[Token], source: &Source) -> bool {
    matches!(line, [sign, number] if sign.kind == Kind::Wall
        && source.of(sign) == "#"
        && number.kind.number().is_some())
}
