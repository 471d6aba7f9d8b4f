//! The stretches of a statement that are cells. All other tokens are left to be accounted for.

use std::ops::Range;
use std::sync::Arc;

use super::cells::{CELLS_PER_SLIP, FEWEST_FLAT_CELLS, is_square, misfits};
use super::row::Row;
use super::tokens::{Kind, SLASH, Source, Token, plain};
use crate::text::vocabulary::{self, Sense};

/// A shorter number in text is more likely a value than a packed board.
const FEWEST_PACKED_CELLS: usize = 6;
/// Quotes are brackets too, so this is more than a statement may nest. It bounds the recursion.
const MAX_DEPTH: usize = 40;

/// One row, or a list of rows.
#[derive(Debug)]
pub struct Figure {
    /// The tokens that it takes.
    pub span: Range<usize>,
    pub rows: Vec<Row>,
    /// Whether brackets hold its rows together.
    pub is_nested: bool,
    /// Its place, 0 or 1, where just two figures stand together.
    pub twin: Option<usize>,
}

impl Figure {
    fn of(span: Range<usize>, row: Row) -> Self {
        Self { span, rows: vec![row], is_nested: false, twin: None }
    }

    fn is_one_row(&self) -> bool {
        !self.is_nested && self.rows[0].parts.is_empty()
    }

    /// Whether it is large enough for a board. Else it is a row of one, a size or a position.
    pub fn may_be_board(&self) -> bool {
        let row = &self.rows[0];
        match row.filled() {
            _ if self.is_nested => true,
            [only] => {
                let cells = Vec::from_iter(row.source.unpack(only).map(|it| it.kind));
                cells.len() >= FEWEST_PACKED_CELLS
                    && misfits(cells.iter().copied()) * CELLS_PER_SLIP <= cells.len()
            }
            cells => {
                cells.len() >= FEWEST_FLAT_CELLS
                    || !row.parts.is_empty()
                        && cells.iter().all(|it| it.len > 1 && it.len < 4)
                        && cells.iter().any(|it| it.len > 2 || it.kind.number().is_none())
            }
        }
    }
}

/// The figures, or the first bracket that has no partner of its kind.
pub fn find(tokens: &[Token], source: &Arc<Source>) -> Result<Vec<Figure>, usize> {
    let finder = Finder { tokens, source, closes: closes(tokens, source)? };
    let mut figures = finder.within(0..tokens.len());
    let has_board = figures.iter().any(Figure::may_be_board);
    let has_list = figures.iter().any(|it| it.rows[0].is_bracketed);
    let has_words = |range: Range<usize>| tokens[range].iter().any(|it| it.kind == Kind::Word);
    // A few cells are a row only if nothing but a name stands beside them.
    figures.retain(|figure| {
        let (before, after) = (0..figure.span.start, figure.span.end..tokens.len());
        figure.may_be_board()
            || !has_board
                && (figure.rows[0].is_bracketed || !has_list)
                && !has_words(after)
                && (!has_words(before.clone()) || finder.names_a_row(before, figure))
    });
    // `[4] [1] [3]`
    if figures.len() > 1
        && figures.iter().all(|it| it.rows[0].cells.len() == 1 && !it.is_nested)
        && !has_board
    {
        figures = vec![Figure::of(
            0..tokens.len(),
            Row::of(figures.iter().map(|it| it.rows[0].cells[0]).collect(), source),
        )];
    }
    pair(&mut figures);
    Ok(figures)
}

/// For each opening bracket, where it closes. A lone `)` may end the number of a board.
fn closes(tokens: &[Token], source: &Source) -> Result<Vec<Option<usize>>, usize> {
    let (mut closes, mut open) = (vec![None; tokens.len()], Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match (token.kind, source.of(token).chars().next().map(plain)) {
            (Kind::Open(_), _) if open.len() == MAX_DEPTH => return Err(index),
            (Kind::Open(bracket), _) => open.push((index, bracket)),
            (Kind::Close, Some(')')) if index == 1 && tokens[0].kind.number().is_some() => {}
            (Kind::Close, Some(closing)) => match (open.pop(), closing) {
                (Some((at, '[')), ']')
                | (Some((at, '{')), '}')
                | (Some((at, '(')), ')')
                | (Some((at, '"')), '"' | '\'') => closes[at] = Some(index),
                _ => return Err(index),
            },
            _ => {}
        }
    }
    open.pop().map_or(Ok(closes), |it| Err(it.0))
}

fn pair(figures: &mut [Figure]) {
    if let [first, second] = figures {
        (first.twin, second.twin) = (Some(0), Some(1));
    }
}

struct Finder<'a> {
    tokens: &'a [Token],
    source: &'a Arc<Source>,
    closes: Vec<Option<usize>>,
}

impl Finder<'_> {
    fn senses(&self, range: Range<usize>) -> impl Iterator<Item = Sense> {
        let words = self.tokens[range].iter().filter(|it| self.source.is_name(it));
        words.flat_map(|it| vocabulary::senses(self.source.of(it)))
    }

    /// Each bracket directly within `range`, with the tokens that it takes.
    fn groups(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let (mut groups, mut at) = (Vec::new(), range.start);
        while at < range.end {
            groups.extend(self.closes[at].map(|close| at..close + 1));
            at = self.closes[at].unwrap_or(at) + 1;
        }
        groups
    }

    fn within(&self, range: Range<usize>) -> Vec<Figure> {
        let (mut figures, mut from) = (Vec::new(), range.start);
        for group in self.groups(range.clone()) {
            figures.extend(self.runs(from..group.start, false));
            from = group.end;
            figures.extend(self.group(group));
        }
        figures.extend(self.runs(from..range.end, false));
        figures
    }

    fn group(&self, span: Range<usize>) -> Vec<Figure> {
        let (open, inner) = (self.tokens[span.start], span.start + 1..span.end - 1);
        let groups = self.groups(inner.clone());
        if inner.is_empty() && self.source.span(&self.tokens[span.clone()]).starts_with("[ ") {
            return vec![Figure::of(
                span,
                Row {
                    is_bracketed: true,
                    ..Row::of(vec![Token { kind: Kind::Blank, ..open }], self.source)
                },
            )];
        } else if groups.is_empty() {
            let mut figures = self.runs(inner.clone(), true);
            figures.iter_mut().filter(|it| it.span == inner).for_each(|it| it.span = span.clone());
            return figures;
        }
        let mut figures = self.within(inner.clone());
        // Brackets around one row make a board of it, unless they are those of a call.
        let is_list =
            figures.len() > 1 || open.kind != Kind::Open('(') && groups[0].start == inner.start;
        if let Some(rows) =
            self.rows_of_list(inner, &groups, &figures).filter(|it| is_list && !it.is_empty())
        {
            return vec![Figure { span, rows, is_nested: true, twin: None }];
        }
        // Cells beside brackets are a list with a fault, not boards of their own.
        if open.kind == Kind::Open('[')
            && figures.iter().any(|it| !it.rows[0].is_bracketed && it.may_be_board())
        {
            let cells = self.tokens[span.clone()]
                .iter()
                .filter(|it| it.kind.is_cell() || it.kind == Kind::Word);
            let row = Row::of(
                cells.copied().chain([Token { kind: Kind::Word, ..open }]).collect(),
                self.source,
            );
            return vec![Figure::of(span, Row { is_bracketed: true, ..row })];
        }
        pair(&mut figures);
        figures
    }

    /// The rows of a list that has only rows. An item of words is then a bad row, not text.
    fn rows_of_list(
        &self,
        inner: Range<usize>,
        groups: &[Range<usize>],
        figures: &[Figure],
    ) -> Option<Vec<Row>> {
        (!figures.is_empty() && figures.iter().all(Figure::is_one_row)).then_some(())?;
        let (mut rows, mut from, mut figures) =
            (Vec::new(), inner.start, figures.iter().peekable());
        let is_glue = |range: Range<usize>| {
            self.tokens[range.clone()]
                .iter()
                .all(|it| matches!(it.kind, Kind::Word | Kind::Separator(_) | Kind::Comment))
                && self
                    .senses(range)
                    .all(|it| !matches!(it, Sense::Operation | Sense::Goal | Sense::Start))
        };
        for group in groups {
            let tokens = &self.tokens[group.clone()];
            let is_scalar = tokens.len() == 3 && tokens[0].kind == Kind::Open('(');
            (is_glue(from..group.start)
                && !is_scalar
                && tokens.iter().all(|it| it.kind != Kind::Label))
            .then_some(())?;
            match figures.next_if(|figure| figure.span.start < group.end) {
                Some(figure) if figure.span.len() + 3 >= group.len() => {
                    rows.push(figure.rows[0].clone())
                }
                Some(_) => return None,
                // The brackets of a type, as in `new int[]{1, 2}`.
                None if tokens.len() == 2 && self.tokens[group.start - 1].kind == Kind::Word => {}
                None => rows.push(Row::of(
                    vec![Token {
                        kind: Kind::Word,
                        len: self.source.span(tokens).len() as u32,
                        ..tokens[0]
                    }],
                    self.source,
                )),
            }
            from = group.end;
        }
        let is_end = self.tokens[from..inner.end]
            .iter()
            .all(|it| matches!(it.kind, Kind::Separator(_) | Kind::Comment));
        (is_end && figures.next().is_none()).then_some(rows)
    }

    /// The figures among tokens that have no brackets. Two or more words are prose, and part the
    /// cells around them. One word is a bad cell, unless it is a title of what follows it.
    fn runs(&self, range: Range<usize>, is_bracketed: bool) -> Vec<Figure> {
        let kind = |at: usize| self.tokens[at].kind;
        let is_name_end = |at: usize| {
            kind(at) == Kind::Label
                && (at <= 1
                    || self.tokens[..at].iter().rev().take(3).any(|it| {
                        matches!(it.kind, Kind::Word | Kind::Close)
                            || it.kind == Kind::Label && at > 2
                    }))
        };
        let is_break = |&at: &usize| {
            is_name_end(at) || kind(at) == Kind::Close || kind(at) == Kind::Comment && !is_bracketed
        };
        let (mut figures, mut from) = (Vec::new(), range.start);
        for end in range.clone().filter(is_break).chain([range.end]) {
            let mut words = Vec::from_iter((from..end).filter(|&at| kind(at) == Kind::Word));
            let cells = (from..end).filter(|&at| kind(at).is_cell()).count();
            let is_named = end < self.tokens.len()
                && matches!(kind(end), Kind::Label | Kind::Open(_))
                && words.last().is_some_and(|&it| it + 2 >= end);
            let is_packed = !is_named && self.is_packed_grid(&self.tokens[from..end]);
            let is_title = |word: usize| {
                let is_edge = word == from && kind(word + 1).rank().is_none() || word + 1 == end;
                let is_between = (word - from).min(end - word - 1) > FEWEST_FLAT_CELLS;
                let is_role = self.senses(word..word + 1).any(|it| {
                    matches!(
                        it,
                        Sense::Start
                            | Sense::Goal
                            | Sense::End
                            | Sense::Moves
                            | Sense::Board
                            | Sense::Case
                    )
                });
                let is_arrow =
                    ["->", "→", "-->", "⇒"].contains(&self.source.of(&self.tokens[word]));
                let is_size = cells == 2
                    && end - from == 3
                    && self
                        .senses(word..word + 1)
                        .any(|it| matches!(it, Sense::Filler | Sense::Toward));
                is_role
                    && is_edge
                    && (is_square(cells)
                        || self.tokens[from..end].iter().any(|it| it.kind.rank() == Some(SLASH)))
                    || (is_role || is_arrow) && is_between
                    || is_size
            };
            let is_few = words.len() == 1
                || words.len() * CELLS_PER_SLIP <= cells
                    && words.windows(2).all(|it| it[1] > it[0] + 1);
            if is_packed
                || is_few && cells > 1 && !is_named && !words.iter().any(|&word| is_title(word))
            {
                words.clear();
            }
            for stop in words.into_iter().chain([end]) {
                figures.extend(self.run(from..stop, is_bracketed, is_packed));
                from = stop + 1;
            }
        }
        figures
    }

    fn run(&self, mut span: Range<usize>, is_bracketed: bool, is_packed: bool) -> Option<Figure> {
        let kind = |at: usize| self.tokens.get(at).map(|it| it.kind);
        let has_digits = span.clone().any(|at| self.tokens[at].kind.number().is_some());
        // Beside text, a separator is punctuation, and `a` is a word.
        let is_prose = |at: usize, beside: usize| match kind(beside) {
            Some(Kind::Word)
                if has_digits && matches!(kind(at), Some(Kind::Letter(b'a' | b'I'))) =>
            {
                true
            }
            Some(Kind::Word | Kind::Label | Kind::Separator(_))
            | Some(Kind::Open(_) | Kind::Close)
                if !is_bracketed =>
            {
                kind(at).and_then(Kind::rank).is_some_and(|it| it != SLASH)
            }
            _ => false,
        };
        while span.start > 0 && !span.is_empty() && is_prose(span.start, span.start - 1) {
            span.start += 1;
        }
        while !span.is_empty() && is_prose(span.end - 1, span.end) {
            span.end -= 1;
        }
        // The `17.` or the dash of a list.
        let is_bullet = |at: usize| {
            self.tokens
                .get(at)
                .is_some_and(|it| it.kind.number().is_some() && self.source.of(it).ends_with('.'))
        };
        if span.len() > FEWEST_FLAT_CELLS
            && is_bullet(span.start)
            && !is_bullet(span.start + 1)
            && kind(span.start + 1).is_some_and(Kind::is_cell)
        {
            span.start += 1;
        }
        let is_moves =
            self.senses(span.start.saturating_sub(2)..span.start).any(|it| it == Sense::Moves);
        let mut row = Row::split(&self.tokens[span.clone()], self.source, is_bracketed)
            .filter(|it| !is_moves && !self.is_other_than_tiles(it))?;
        if is_packed && row.parts.is_empty() {
            row.parts = vec![1; row.cells.len()];
        }
        Some(Figure::of(span, row))
    }

    /// Moves, a date, or the `3 x 3` of a size.
    fn is_other_than_tiles(&self, row: &Row) -> bool {
        let kinds =
            || row.cells.iter().filter(|it| it.len > 0).map(|it| it.kind).filter(|it| it.is_cell());
        match Vec::from_iter(kinds().take(4))[..] {
            [Kind::Number(first), Kind::Number(..=31), Kind::Number(last)] => {
                row.has_slashes() && first.max(last) >= 1900 && first.min(last) <= 31
            }
            [Kind::Number(rows), x, Kind::Number(cols)] => {
                x.is_x() && rows == cols && self.tokens.iter().any(|it| it.kind == Kind::Word)
            }
            _ => {
                kinds().count() > 2
                    && kinds().all(
                        |it| matches!(it, Kind::Letter(letter) if b"udlrUDLR".contains(&letter)),
                    )
            }
        }
    }

    /// Words of about one length that are rows of single characters, as in `abc/def/gh_`.
    fn is_packed_grid(&self, tokens: &[Token]) -> bool {
        let words = || tokens.iter().filter(|it| it.kind.rank().is_none());
        let mut lengths = Vec::from_iter(words().map(|it| it.len as usize));
        lengths.sort_unstable();
        let [least @ (2..), .., most] = lengths[..] else { return false };
        let is_slashed = tokens.iter().any(|it| it.kind.rank() == Some(SLASH));
        let is_even = most - least <= least / 3 + 1
            || lengths.len() > 2 && lengths[lengths.len() - 2] == least;
        let cells = || words().flat_map(|it| self.source.unpack(it)).map(|it| it.kind);
        is_even
            && words().any(|it| matches!(it.kind, Kind::Word | Kind::Packed))
            && cells().any(|kind| kind.is_cell() && kind.place().is_none())
            && (is_slashed && least <= lengths.len() + 1
                || misfits(Vec::from_iter(cells()).into_iter())
                    <= cells().count().div_ceil(CELLS_PER_SLIP) + most - least)
    }

    /// Whether the tokens before a few cells are a name for them as a row, as in `Row 2: 4 0 5`.
    fn names_a_row(&self, before: Range<usize>, figure: &Figure) -> bool {
        let is_label = self.tokens[before.end - 1].kind == Kind::Label;
        let is_about =
            |senses: &[Sense]| self.senses(before.clone()).any(|it| senses.contains(&it));
        let is_plain = figure.is_one_row() && !is_about(&[Sense::Blank, Sense::Size]);
        let (cells, length) = (figure.rows[0].cells.len(), figure.rows[0].cells[0].len as usize);
        let is_board = is_about(&[Sense::Start, Sense::Goal, Sense::Board])
            && (cells > 1 || is_square(length));
        let is_tiny_board = is_board && before.len() <= 2 && figure.rows[0].has_slashes();
        is_tiny_board
            || is_label && (is_about(&[Sense::Row]) || is_plain && (is_board || cells > 2))
    }
}
