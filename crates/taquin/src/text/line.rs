//! Step two, for one line: is it a row, a whole board, part of a nested list, or only decoration?

use super::tokens::{Kind, Rank, Token, Value, plain};

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub value: Value,
    /// An offset in the source.
    pub at: usize,
    pub len: usize,
}

pub(super) type Row = Vec<Cell>;

pub(super) enum Line<'a> {
    Empty,
    /// A comment, or a line of a table's frame.
    Decoration,
    /// A title or other prose.
    Text,
    Row(Row),
    /// Rows parted by slashes or the like.
    Grid(Vec<Row>),
    Brackets(&'a [Token]),
}

/// Whether `text` only draws a frame.
pub(super) fn is_rule(text: &str) -> bool {
    let is_drawing = |c: char| matches!(c, '\u{2500}'..='\u{257f}');
    let is_stroke = |c: char| "-=+_*~:".contains(c) || is_drawing(c);
    let strokes = text.chars().map(plain);
    strokes.clone().all(|c| is_stroke(c) || " \t|".contains(c))
        && (strokes.filter(|&c| is_stroke(c)).count() >= 3
            || text.contains('|') && text.contains('-') && text.matches('|').count() > 2)
}

pub(super) fn classify(tokens: &mut Vec<Token>, has_comment: bool) -> Line<'_> {
    if tokens
        .iter()
        .all(|token| matches!(token.kind, Kind::Separator(_) | Kind::Cell(Value::Empty)))
    {
        let has_bar = tokens.iter().any(|token| token.kind == Kind::Separator(Rank::Bar));
        return if has_comment || has_bar { Line::Decoration } else { Line::Empty };
    }
    if tokens.iter().all(|token| token.is_tile() || matches!(token.kind, Kind::Separator(_))) {
        return rows(tokens);
    }
    let had_name = drop_name(tokens);
    unbox_cells(tokens);
    let count = |test: fn(&Token) -> bool| tokens.iter().filter(|token| test(token)).count();
    let (tiles, words) = (count(Token::is_tile), count(Token::is_word));
    let opens = count(|token| matches!(token.kind, Kind::Open(_)));
    let closes = count(|token| token.kind == Kind::Close);
    if opens + closes > 0 {
        let is_aside = words > 0 && tiles < 2 && opens <= closes;
        let is_object = tokens[0].kind == Kind::Open('{');
        return if is_aside && !is_object { Line::Text } else { Line::Brackets(tokens) };
    }
    let is_row = match (words, had_name) {
        (0, had_name) => tiles > usize::from(had_name) || tokens.iter().any(|token| token.len == 9),
        // Taking a mistyped row for a title would lose it, so what looks like a row is one.
        _ => has_neighbouring_tiles(tokens) || tiles > words && tokens[0].is_tile(),
    };
    if is_row { rows(tokens) } else { Line::Text }
}

fn has_neighbouring_tiles(tokens: &[Token]) -> bool {
    let parts_cells =
        |token: &&Token| matches!(token.kind, Kind::Separator(rank) if rank != Rank::Slash);
    let cells = tokens.iter().filter(|token| !parts_cells(token));
    cells.clone().zip(cells.skip(1)).any(|(a, b)| a.is_tile() && b.is_tile())
}

/// Drops what comes before the board in `board = [...]`, `Row 1: ...` or `new int[3][3] {...}`.
fn drop_name(tokens: &mut Vec<Token>) -> bool {
    let (mut depth, mut start) = (0, 0);
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Label if depth == 0 => start = index + 1,
            Kind::Open('{')
                if depth == 0
                    && index > start
                    && !tokens[index - 1].is_tile()
                    && tokens[start..index].iter().any(Token::is_word)
                    && !tokens[start..index].iter().any(|token| token.kind == Kind::Open('{')) =>
            {
                (start, depth) = (index, 1);
            }
            Kind::Open(_) => depth += 1,
            Kind::Close => depth -= 1,
            _ => {}
        }
    }
    // A name that holds a board is no name.
    let name = &tokens[..start];
    if name.iter().filter(|token| token.is_tile()).count() > 3 {
        return false;
    }
    tokens.drain(..start);
    start > 0
}

/// Rewrites `[1] [ ] [3]` as cells between bars, and drops R's `[1,]` and `[,1]` headings.
fn unbox_cells(tokens: &mut Vec<Token>) {
    use Kind::{Cell, Close, Open, Separator};
    let kinds =
        |tokens: &[Token]| tokens.iter().take(5).map(|token| token.kind).collect::<Vec<_>>();
    match kinds(tokens)[..] {
        [Open('['), Cell(Value::Number(_)), Separator(Rank::Comma), Close, Cell(_)] => {
            drop(tokens.drain(..4))
        }
        [Open('['), Separator(Rank::Comma), Cell(Value::Number(_)), Close, Open('[')] => {
            tokens.clear()
        }
        _ => {}
    }
    let is_box = |tokens: &[Token]| {
        matches!(kinds(tokens)[..], [Open('['), Close] | [Open('['), Cell(_), Close])
    };
    let boxes = tokens.split_inclusive(|token| token.kind == Close);
    if boxes.clone().nth(1).is_some() && boxes.clone().all(is_box) {
        let cell = |tokens: &[Token]| match tokens[1].kind {
            Close => Token { kind: Cell(Value::Marker), ..tokens[0] },
            _ => tokens[1],
        };
        *tokens = boxes.map(cell).collect();
    }
}

/// Parts the line into rows if it has slashes, or two ranks of separator.
fn rows(tokens: &[Token]) -> Line<'static> {
    match split_rows(tokens) {
        Some(rows) => Line::Grid(rows),
        None => Line::Row(cells(tokens)),
    }
}

pub(super) fn split_rows(tokens: &[Token]) -> Option<Vec<Row>> {
    let top = tokens.iter().filter_map(Token::rank).max()?;
    let parts = tokens.split(|token| token.rank() == Some(top));
    if top == Rank::Slash {
        let mut rows: Vec<Row> = parts.map(cells).collect();
        rows.pop_if(|row| row.iter().all(|cell| cell.value == Value::Empty));
        // A row with nothing in it still needs a place for its error.
        for row in rows.iter_mut().filter(|row| row.is_empty()) {
            row.push(Cell { value: Value::Empty, at: tokens[0].at, len: 0 });
        }
        return Some(rows);
    }
    let filled =
        |part: &[Token]| part.iter().filter(|token| matches!(token.kind, Kind::Cell(_))).count();
    let parts = parts.filter(|part| filled(part) > 0);
    let is_grid = parts.clone().nth(1).is_some()
        && parts.clone().all(|part| filled(part) > 1)
        && !parts.clone().all(is_decimal);
    is_grid.then(|| parts.map(cells).collect())
}

/// `7,0`, as a spreadsheet that parts cells by semicolons writes seven.
fn is_decimal(tokens: &[Token]) -> bool {
    matches!(tokens, [whole, comma, zero]
        if comma.kind == Kind::Separator(Rank::Comma)
            && zero.kind == Kind::Cell(Value::Number(0))
            && zero.at == whole.at + whole.len + 1)
}

/// The cells of one row. Nothing between two separators is an empty cell, unless spaces part the
/// cells and the separators are only a frame.
pub(super) fn cells(tokens: &[Token]) -> Row {
    let cell = |token: &Token| {
        let value = match token.kind {
            Kind::Cell(value) => value,
            Kind::Separator(_) => return None,
            _ => Value::Word,
        };
        Some(Cell { value, at: token.at, len: token.len })
    };
    let Some(top) = tokens.iter().filter_map(Token::rank).max() else {
        let mut row = Vec::with_capacity(tokens.len());
        row.extend(tokens.iter().filter_map(cell));
        return row;
    };
    let fields = tokens.split(|token| token.rank() == Some(top));
    if fields
        .clone()
        .any(|field| !is_decimal(field) && field.iter().filter_map(cell).nth(1).is_some())
    {
        return tokens.iter().filter_map(cell).collect();
    }
    let mut next = 0;
    let field_cell = |field: &[Token]| {
        let at = tokens[next.min(tokens.len() - 1)].at;
        next += field.len() + 1;
        field.iter().find_map(cell).unwrap_or(Cell { value: Value::Empty, at, len: 0 })
    };
    fields.map(field_cell).collect()
}
