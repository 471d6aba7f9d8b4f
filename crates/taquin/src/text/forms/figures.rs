//! The stretches of a statement that are cells. All other tokens are left to be accounted for.

use std::ops::Range;
use std::sync::Arc;

use super::cells::{CELLS_PER_SLIP, FEWEST_FLAT_CELLS, Row, misfits};
use super::tokens::{BAR, COMMA, FRAME, Kind, SLASH, Source, TAB, Token, plain};
use crate::text::vocabulary::{self, Sense};

/// A shorter number after a name is more likely its value than a packed board.
const FEWEST_PACKED_CELLS: usize = 6;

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

    /// Too short for a board: a row of one, or else a size or a position.
    fn is_short(&self) -> bool {
        !self.is_nested
            && self.rows[0].cells.len() < FEWEST_FLAT_CELLS
            && self.rows[0].parts.is_empty()
    }
}

pub fn find(tokens: &[Token], source: &Arc<Source>) -> Vec<Figure> {
    let finder = Finder::new(tokens, source);
    if let Some(row) = finder.boxed_cells() {
        return vec![Figure::of(0..tokens.len(), row)];
    }
    let mut figures = finder.within(0..tokens.len());
    if figures.iter().all(Figure::is_short) {
        let has_words = |range: Range<usize>| tokens[range].iter().any(|it| it.kind == Kind::Word);
        figures.retain(|figure| {
            let (before, row) = (0..figure.span.start, &figure.rows[0]);
            !row.is_bracketed
                || !has_words(figure.span.end..tokens.len())
                    && (!has_words(before.clone()) || finder.names_a_row(before, row.cells.len()))
        });
    } else {
        figures.retain(|figure| !figure.is_short());
    }
    pair(&mut figures);
    figures
}

/// A bracket without a partner of its kind. A lone `)` may end the number of a board.
pub fn stray_bracket<'a>(tokens: &'a [Token], source: &Source) -> Option<&'a Token> {
    let mut open = Vec::new();
    let is_numbered = matches!(tokens, [number, close, ..] if number.kind.number().is_some() && source.of(close) == ")");
    let stray =
        tokens.iter().skip(if is_numbered { 2 } else { 0 }).find(|token| match token.kind {
            Kind::Open(bracket) => {
                open.push((bracket, *token));
                false
            }
            Kind::Close => {
                let closing = source.of(token).chars().next().map(plain);
                !matches!(
                    (open.pop().map(|it| it.0), closing),
                    (Some('['), Some(']'))
                        | (Some('{'), Some('}'))
                        | (Some('('), Some(')'))
                        | (Some('"'), Some('"' | '\''))
                )
            }
            _ => false,
        });
    stray.or(open.pop().map(|it| it.1))
}

fn pair(figures: &mut [Figure]) {
    if let [first, second] = figures {
        (first.twin, second.twin) = (Some(0), Some(1));
    }
}

struct Finder<'a> {
    tokens: &'a [Token],
    source: &'a Arc<Source>,
    /// For each opening bracket that is closed, where.
    closes: Vec<Option<usize>>,
}

impl<'a> Finder<'a> {
    fn new(tokens: &'a [Token], source: &'a Arc<Source>) -> Self {
        /// Deeper brackets are taken as text, which bounds the recursion.
        const MAX_DEPTH: usize = 32;
        let (mut closes, mut open) = (vec![None; tokens.len()], Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                Kind::Open(_) => open.push(index),
                Kind::Close => {
                    let opening = open.pop().filter(|_| open.len() < MAX_DEPTH);
                    opening.into_iter().for_each(|at| closes[at] = Some(index));
                }
                _ => {}
            }
        }
        Self { tokens, source, closes }
    }

    /// `[4] [1] [ ]`
    fn boxed_cells(&self) -> Option<Row> {
        let cell = |tokens: &[Token]| match tokens {
            [open, ..] if open.kind != Kind::Open('[') => None,
            [open, close] if close.kind == Kind::Close => {
                Some(Token { kind: Kind::Blank, ..*open })
            }
            [_, cell, close] if close.kind == Kind::Close => Some(*cell),
            _ => None,
        };
        let cells: Vec<Token> = self
            .tokens
            .split_inclusive(|it| it.kind == Kind::Close)
            .map(cell)
            .collect::<Option<_>>()?;
        (cells.len() > 1).then(|| self.row(cells, Vec::new(), None, false))
    }

    /// Each bracket directly within `range`, from its opening to its closing token.
    fn groups(&self, range: Range<usize>) -> Vec<(usize, usize)> {
        let (mut groups, mut at) = (Vec::new(), range.start);
        while at < range.end {
            groups.extend(self.closes[at].map(|close| (at, close)));
            at = self.closes[at].unwrap_or(at) + 1;
        }
        groups
    }

    fn within(&self, range: Range<usize>) -> Vec<Figure> {
        let (mut figures, mut from) = (Vec::new(), range.start);
        for (open, close) in self.groups(range.clone()) {
            figures.extend(self.runs(from..open));
            figures.extend(self.group(open, close));
            from = close + 1;
        }
        figures.extend(self.runs(from..range.end));
        figures
    }

    fn group(&self, open: usize, close: usize) -> Vec<Figure> {
        let (inner, span) = (open + 1..close, open..close + 1);
        let groups = self.groups(inner.clone());
        if groups.is_empty() {
            return match self
                .is_list(inner.clone())
                .then(|| self.split(inner.clone(), true))
                .flatten()
            {
                Some(row) => vec![Figure::of(span, row)],
                None => self.runs(inner),
            };
        }
        let mut figures = self.within(inner.clone());
        let is_row = |figure: &Figure| !figure.is_nested && figure.rows[0].parts.is_empty();
        let is_plain_list = self.tokens[open].kind != Kind::Open('(') && groups[0].0 == open + 1;
        let is_nested = figures.len() > 1 || is_plain_list;
        if !figures.is_empty() && is_nested && figures.iter().all(is_row) {
            if let Some(rows) = self.rows_of_list(inner, &groups, &figures) {
                return vec![Figure { span, rows, is_nested, twin: None }];
            }
        }
        pair(&mut figures);
        figures
    }

    /// The rows of a list that has only rows. An item of words is then a bad row, not text.
    fn rows_of_list(
        &self,
        inner: Range<usize>,
        groups: &[(usize, usize)],
        figures: &[Figure],
    ) -> Option<Vec<Row>> {
        let (mut rows, mut from, mut figures) =
            (Vec::new(), inner.start, figures.iter().peekable());
        let is_glue = |token: &Token| match token.kind {
            Kind::Word => !vocabulary::senses(self.source.of(token))
                .any(|it| matches!(it, Sense::Operation | Sense::Goal | Sense::Start)),
            kind => matches!(kind, Kind::Separator(_) | Kind::Comment),
        };
        let is_name = |tokens: &[Token]| tokens.last().is_some_and(|it| it.kind == Kind::Word);
        for &(open, close) in groups {
            let (between, all) = (&self.tokens[from..open], &self.tokens[open..=close]);
            let is_scalar = self.tokens[open].kind == Kind::Open('(') && close == open + 2;
            (between.iter().all(is_glue) && !is_scalar).then_some(())?;
            match figures.next_if(|figure| figure.span.start <= close) {
                Some(figure)
                    if figure.rows[0].is_bracketed
                        && all.iter().all(|it| it.kind != Kind::Label) =>
                {
                    rows.push(figure.rows[0].clone())
                }
                Some(_) => return None,
                // The brackets of a type, as in `new int[]{1, 2}`.
                None if is_name(between) && close == open + 1 => {}
                None => rows.push(self.row(
                    vec![Token {
                        kind: Kind::Word,
                        len: self.source.span(all).len() as u32,
                        ..all[0]
                    }],
                    Vec::new(),
                    None,
                    true,
                )),
            }
            from = close + 1;
        }
        let is_end = |token: &Token| matches!(token.kind, Kind::Separator(_) | Kind::Comment);
        (self.tokens[from..inner.end].iter().all(is_end) && figures.next().is_none())
            .then_some(rows)
    }

    /// Whether the inside of a bracket is cells, of which one may be bad.
    fn is_list(&self, inner: Range<usize>) -> bool {
        let tokens = &self.tokens[inner];
        let count = |test: fn(Kind) -> bool| tokens.iter().filter(|it| test(it.kind)).count();
        let (cells, words) = (count(Kind::is_cell), count(|kind| kind == Kind::Word));
        count(|kind| kind == Kind::Label) == 0
            && !self.is_other_than_tiles(tokens)
            && (words == 0 && cells > 0 || words == 1 && cells > 1 || self.is_packed_grid(tokens))
    }

    /// Moves, a date, or the `3 x 3` of a size.
    fn is_other_than_tiles(&self, tokens: &[Token]) -> bool {
        let kinds = || tokens.iter().map(|it| it.kind).filter(|kind| kind.is_cell());
        let is_move = |kind| matches!(kind, Kind::Letter(letter) if b"udlrUDLR".contains(&letter));
        match Vec::from_iter(kinds().take(4))[..] {
            [Kind::Number(first), Kind::Number(..=31), Kind::Number(last)] => {
                tokens.iter().any(|it| it.kind.rank() == Some(SLASH))
                    && first.max(last) >= 1900
                    && first.min(last) <= 31
            }
            [Kind::Number(rows), x, Kind::Number(cols)] => {
                x.is_x() && rows == cols && self.tokens.iter().any(|it| it.kind == Kind::Word)
            }
            _ => kinds().count() > 2 && kinds().all(is_move),
        }
    }

    /// Words of about one length that are rows of single characters, as in `abc/def/gh_`.
    fn is_packed_grid(&self, tokens: &[Token]) -> bool {
        let words = Vec::from_iter(tokens.iter().filter(|it| it.kind.rank().is_none()));
        let lengths = || words.iter().map(|it| it.len as usize);
        let (least, most) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
        if words.len() < 2
            || least < 2
            || most - least > least / 3 + 1
            || words.iter().all(|it| it.kind != Kind::Word && it.kind != Kind::Packed)
        {
            return false;
        }
        let cells =
            Vec::from_iter(words.iter().flat_map(|it| self.source.unpack(it)).map(|it| it.kind));
        let is_slashed = tokens.iter().any(|it| it.kind.rank() == Some(SLASH));
        cells.iter().all(|kind| kind.is_cell())
            && cells.iter().any(|kind| kind.place().is_none())
            && (is_slashed && most <= cells.len().isqrt() + 1
                || misfits(cells.iter().copied()) <= cells.len().div_ceil(CELLS_PER_SLIP))
    }

    /// The figures among tokens that have no brackets.
    fn runs(&self, range: Range<usize>) -> Vec<Figure> {
        let is_break = |index: &usize| {
            matches!(
                self.tokens[*index].kind,
                Kind::Label | Kind::Comment | Kind::Open(_) | Kind::Close
            )
        };
        let (mut figures, mut from) = (Vec::new(), range.start);
        for end in range.clone().filter(is_break).chain([range.end]) {
            figures.extend(self.clause(from..end));
            from = end + 1;
        }
        figures
    }

    /// A lone word that means nothing stays among the cells, as a name or as a bad cell. Other
    /// words part them.
    fn clause(&self, range: Range<usize>) -> Vec<Figure> {
        let is_word = |index: &usize| self.tokens[*index].kind == Kind::Word;
        let is_known = |index: &usize| {
            self.source.is_name(&self.tokens[*index])
                && vocabulary::senses(self.source.of(&self.tokens[*index]))
                    .any(|it| it != Sense::Other)
        };
        let mut words: Vec<usize> = range.clone().filter(is_word).collect();
        let cells = range.clone().filter(|&at| self.tokens[at].kind.is_cell()).count();
        let is_name = |&word: &usize| {
            self.tokens
                .get(word + 1)
                .is_some_and(|it| matches!(it.kind, Kind::Label | Kind::Open(_)))
        };
        let is_delimited = matches!(self.tokens, [first, second, _] if !self.source.is_name(first) && cells == 1 && second.kind.rank().is_some_and(|it| it < SLASH));
        // Between the cells of a line, even a word that means something is a bad cell.
        let is_amid = |word: usize| {
            let before = (range.start..word).filter(|&at| self.tokens[at].kind.is_cell()).count();
            let after = cells - before;
            let is_parting = |sense| match sense {
                Sense::Start | Sense::Goal | Sense::Board | Sense::Toward => {
                    before.min(after) >= FEWEST_FLAT_CELLS
                }
                _ => false,
            };
            let mut senses = vocabulary::senses(self.source.of(&self.tokens[word]));
            let is_index = word == 0
                && self.tokens.get(1).is_some_and(|it| it.kind.rank().is_some())
                && senses.clone().all(|it| {
                    !matches!(it, Sense::Start | Sense::Goal | Sense::End | Sense::Moves)
                });
            is_index && cells > 1
                || range.start == 0
                    && before.min(after) > 0
                    && cells > 1
                    && self.tokens[0].kind.place().is_none_or(|_| before > 1)
                    && !senses.any(|it| {
                        is_parting(it)
                            || range.len() == 3
                                && matches!(it, Sense::Filler | Sense::Link | Sense::Toward)
                    })
        };
        let is_arrow =
            |&word: &usize| ["->", "→", "-->", "⇒"].contains(&self.source.of(&self.tokens[word]));
        let stays = !words.iter().any(is_arrow)
            && (matches!(words[..], [word] if is_delimited || is_amid(word))
                || !words.iter().any(|word| is_known(word) || is_name(word))
                    && (words.len() == 1 && cells > 1
                        || words.len() * CELLS_PER_SLIP <= cells
                            && words.windows(2).all(|it| it[1] > it[0] + 1)));
        if stays || !words.iter().any(is_name) && self.is_packed_grid(&self.tokens[range.clone()]) {
            words.clear();
        }
        let (mut figures, mut from) = (Vec::new(), range.start);
        for end in words.into_iter().chain([range.end]) {
            figures.extend(self.run(from..end));
            from = end + 1;
        }
        figures
    }

    /// `None` for what is only a part of the prose or the code around it.
    fn run(&self, mut span: Range<usize>) -> Option<Figure> {
        let is_text = |token: &Token| token.kind != Kind::Comment;
        let (has_before, has_after) =
            (span.start > 0, self.tokens.get(span.end).is_some_and(is_text));
        let kind = |at: usize| self.tokens[at].kind;
        let has_digits = span.clone().any(|at| kind(at).number().is_some());
        // Next to a word, a separator is punctuation, and so is the `a` of `a 3 x 3 board`.
        let is_prose = |at: usize, next: usize| {
            kind(at).rank().is_some()
                || has_digits
                    && kind(next) == Kind::Word
                    && matches!(kind(at), Kind::Letter(b'a' | b'I'))
        };
        while has_before && !span.is_empty() && is_prose(span.start, span.start - 1) {
            span.start += 1;
        }
        while has_after && !span.is_empty() && is_prose(span.end - 1, span.end) {
            span.end -= 1;
        }
        let is_dotted = |at: usize| self.source.of(&self.tokens[at]).ends_with('.');
        if span.len() > FEWEST_FLAT_CELLS
            && kind(span.start).number().is_some()
            && is_dotted(span.start)
            && kind(span.start + 1).is_cell()
            && !is_dotted(span.start + 1)
        {
            span.start += 1;
        }
        let row = self
            .split(span.clone(), false)
            .filter(|_| !self.is_other_than_tiles(&self.tokens[span.clone()]))?;
        let before = self.tokens[..span.start].iter().rev().take(3);
        let mut senses = before.flat_map(|it| vocabulary::senses(self.source.of(it)));
        let is_figure = match row.filled() {
            [] => false,
            _ if !has_before && !has_after => true,
            _ if senses.clone().find(|it| *it != Sense::Other) == Some(Sense::Moves) => false,
            [only] => {
                let cells = self.source.unpack(only).map(|it| it.kind);
                let (count, is_named) = (
                    only.len as usize,
                    senses.any(|it| matches!(it, Sense::Start | Sense::Goal | Sense::Board)),
                );
                let cells = Vec::from_iter(cells);
                (count >= FEWEST_PACKED_CELLS || is_named && count >= FEWEST_FLAT_CELLS)
                    && misfits(cells.into_iter()) * CELLS_PER_SLIP <= count
                    || is_named && count >= 9 && count.isqrt().pow(2) == count
            }
            cells
                if cells.len() >= FEWEST_FLAT_CELLS
                    || !row.parts.is_empty()
                        && cells.iter().all(|it| it.len > 1)
                        && cells.iter().map(|it| it.len).sum::<u32>() > 4 =>
            {
                true
            }
            cells => {
                !has_after && row.parts.is_empty() && self.names_a_row(0..span.start, cells.len())
            }
        };
        let row = Row { is_bracketed: false, ..row };
        is_figure.then(|| Figure::of(span, row))
    }

    /// Whether the tokens before a few cells are a name for them as a row, as in `Row 2: 4 0 5`.
    fn names_a_row(&self, before: Range<usize>, cells: usize) -> bool {
        let tokens = &self.tokens[before];
        let senses = || tokens.iter().flat_map(|it| vocabulary::senses(self.source.of(it)));
        let is_name = tokens.last().is_some_and(|it| it.kind == Kind::Label) || tokens.len() == 1;
        let is_about_rows =
            senses().any(|it| matches!(it, Sense::Row | Sense::Start | Sense::Goal | Sense::Board));
        let is_about_else =
            senses().any(|it| matches!(it, Sense::Blank | Sense::Size | Sense::Moves));
        (cells > 2 && is_name || cells > 1 && is_about_rows && tokens.len() <= 4) && !is_about_else
    }

    /// Cells with their separators as a row. A higher separator over a lower one makes parts of it.
    fn split(&self, span: Range<usize>, is_bracketed: bool) -> Option<Row> {
        let tokens: Vec<Token> =
            self.tokens[span].iter().filter(|it| it.kind != Kind::Comment).copied().collect();
        tokens.iter().find(|it| it.kind.rank().is_none())?;
        let (mut cells, mut parts, separator) = split(&tokens);
        if parts.is_empty() && self.is_packed_grid(&tokens) && cells.iter().all(|it| it.len > 0) {
            parts = vec![1; cells.len()];
        } else if parts.len() > 1
            && !is_bracketed
            && (separator == Some(SLASH) || !parts.contains(&1))
        {
            drop_names(&mut cells, &mut parts, self.source);
        } else if is_bracketed && parts.is_empty() {
            // A last comma is allowed in most languages.
            cells.pop_if(|it| {
                it.kind == Kind::Empty && tokens.last().is_some_and(|it| it.kind.rank().is_some())
            });
        }
        Some(self.row(cells, parts, separator, is_bracketed))
    }

    fn row(
        &self,
        cells: Vec<Token>,
        parts: Vec<usize>,
        separator: Option<usize>,
        is_bracketed: bool,
    ) -> Row {
        Row { source: self.source.clone(), cells, parts, separator, is_bracketed }
    }
}

/// The cells, the lengths of the parts if there are any, and the highest separator.
fn split(tokens: &[Token]) -> (Vec<Token>, Vec<usize>, Option<usize>) {
    let Some(rank) = tokens.iter().filter_map(|it| it.kind.rank()).max() else {
        return (tokens.to_vec(), Vec::new(), None);
    };
    let is_filled = |token: &&Token| token.kind.rank().is_none();
    let is_padding = |field: &&[Token]| field.iter().all(|it| it.kind.rank() == Some(TAB));
    let mut fields: Vec<&[Token]> = tokens.split(|it| it.kind.rank() == Some(rank)).collect();
    // Where a comma is the decimal point, whole numbers may be written `4,0`.
    let is_decimal = |field: &&[Token]| {
        matches!(
            field,
            [] | [
                _,
                Token { kind: Kind::Separator(COMMA), .. },
                Token { kind: Kind::Number(0), .. }
            ]
        )
    };
    if fields.iter().all(is_decimal) && fields.len() > 1 {
        fields.iter_mut().for_each(|field| *field = &field[..field.len().min(1)]);
    }
    let separators: Vec<&Token> = tokens.iter().filter(|it| it.kind.rank() == Some(rank)).collect();
    let has_parts =
        rank == SLASH || fields.iter().any(|it| it.iter().filter(is_filled).nth(1).is_some());
    if !has_parts {
        let cell = |(index, field): (usize, &&[Token])| {
            let beside = separators[index.min(separators.len() - 1)];
            field.iter().find(is_filled).copied().unwrap_or(Token {
                kind: Kind::Empty,
                len: 0,
                ..*beside
            })
        };
        let mut cells: Vec<Token> = fields.iter().enumerate().map(cell).collect();
        if rank == BAR
            && fields.first().is_some_and(is_padding)
            && fields.last().is_some_and(is_padding)
        {
            // Within a frame, an empty cell is no border.
            cells = cells[1..cells.len() - 1].to_vec();
            cells
                .iter_mut()
                .filter(|it| it.kind == Kind::Empty)
                .for_each(|it| it.kind = Kind::Blank);
            return (cells, Vec::new(), Some(FRAME));
        }
        return (cells, Vec::new(), Some(rank));
    } else if rank == TAB {
        return (tokens.iter().filter(is_filled).copied().collect(), Vec::new(), None);
    }
    fields.retain(|field| field.iter().any(|it| is_filled(&it)));
    if let ([only], false) = (&fields[..], rank == SLASH) {
        return split(only);
    }
    let rows: Vec<Vec<Token>> = fields.into_iter().map(|field| split(field).0).collect();
    (rows.concat(), rows.iter().map(Vec::len).collect(), Some(rank))
}

/// A word or a bullet at either end is a name, if the rows are even without it.
fn drop_names(cells: &mut Vec<Token>, parts: &mut [usize], source: &Source) {
    let (last, least) = (parts.len() - 1, parts.iter().copied().min().unwrap_or(0));
    if parts[last] == least + 1 && cells.pop_if(|it| source.is_name(it)).is_some() {
        parts[last] = least;
    }
    if parts[0] == least + 1
        && (source.is_name(&cells[0]) || (cells[0].kind, cells[0].len) == (Kind::Mark, 1))
    {
        cells.remove(0);
        parts[0] = least;
    }
}
