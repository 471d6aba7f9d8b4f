//! What one line is: a row, a whole board, part of a nested list, text, or only decoration.

use super::{packed, rows, title};
use crate::text::source::Source;
use crate::text::tokens::{BAR, COMMA, Kind, Row, SLASH, Token, plain};

/// So many numbers side by side are tiles, whatever prose stands around them.
const SMALLEST_BOARD: usize = 4;

pub enum Line {
    Empty,
    /// A line of a table's frame.
    Rule,
    Text,
    /// Letters or a word, which are a row only next to rows like them.
    Doubtful(Row),
    Row(Row),
    /// Rows parted by slashes or the like.
    Grid(Vec<Row>),
    Brackets,
}

/// Whether `text` only draws a frame.
pub fn is_rule(text: &str) -> bool {
    let is_stroke = |c: &char| "-=+_*~:".contains(*c) || ('\u{2500}'..='\u{257f}').contains(c);
    let mut strokes = text.chars().map(plain).filter(|&c| !matches!(c, ' ' | '\t' | '|'));
    strokes.clone().all(|c| is_stroke(&c))
        && (strokes.nth(2).is_some() || text.contains('-') && text.matches('|').count() > 2)
}

/// `tokens` have lost their name, if they had one.
pub fn classify(tokens: &mut Row, had_name: bool, source: &Source) -> Line {
    unbox_cells(tokens);
    let count = |test: fn(&Token) -> bool| tokens.iter().filter(|token| test(token)).count();
    let (filled, tiles) = (count(Token::is_filled), count(Token::is_tile));
    if filled == 0 {
        let is_frame = tokens.iter().any(|token| token.kind == BAR);
        return if had_name {
            Line::Text
        } else if is_frame {
            Line::Rule
        } else {
            Line::Empty
        };
    } else if filled == tiles {
        let is_value = had_name && tiles == 1 && rows::first(tokens).len < 2 * SMALLEST_BOARD;
        let is_query = filled == 1 && rows::first(tokens).kind == Kind::Any;
        return if is_value || is_query { Line::Text } else { rows_of(tokens) };
    }
    let (opens, closes) =
        (count(|it| matches!(it.kind, Kind::Open(_))), count(|it| it.kind == Kind::Close));
    let (words, letters) = (count(|it| it.kind == Kind::Word), count(|it| it.place().is_some()));
    if opens + closes > 0 {
        let is_aside = (words > 0 || letters == 1 && tiles == 0) && tiles < 2 && opens <= closes;
        let is_object = tokens[0].kind == Kind::Open('{');
        let is_packed = words > 0 && is_packed(tokens, source);
        return if is_aside && !is_object && !is_packed { Line::Text } else { Line::Brackets };
    }
    // Taking a mistyped row for a title would lose it, so what looks like a row is one.
    let numbers = count(|token| token.number().is_some());
    let is_prose = |token: &&Token| {
        let text = source.text(token.at, token.len);
        token.kind == Kind::Word
            && (token.len > SMALLEST_BOARD || text.starts_with(char::is_alphabetic))
    };
    let prose = tokens.iter().filter(is_prose).count() + count(|it| it.kind == Kind::Label);
    let cells: Row =
        tokens.iter().filter(|it| it.is_filled() || it.kind == SLASH).copied().collect();
    let run = cells
        .split(|cell| !cell.is_tile() || cell.place().is_some() || cell.kind == Kind::Any)
        .map(<[_]>::len)
        .max();
    let is_row = run >= Some(SMALLEST_BOARD)
        || run > Some(1) && prose <= numbers
        || numbers > prose + letters && cells[0].is_tile()
        || prose == 0 && filled > 1 && tiles > 0
        || count(|token| token.kind == Kind::Broken) > 0 && prose == 0;
    let is_packed = words > 0 && is_packed(tokens, source);
    match rows_of(tokens) {
        Line::Row(row) if is_packed && filled > 1 => {
            Line::Grid(rows::filled(&row).map(|&word| vec![word]).collect())
        }
        Line::Row(row) if filled == 1 && rows::size_line(&row, source).is_some() => Line::Row(row),
        line if is_row || is_packed && (filled > 1 || cells[0].len > 2 * SMALLEST_BOARD - 1) => {
            line
        }
        Line::Row(row) if filled == letters || filled == 1 && packed::may_be(&cells[0], source) => {
            Line::Doubtful(row)
        }
        line if filled == letters => line,
        _ => Line::Text,
    }
}

fn is_packed(tokens: &[Token], source: &Source) -> bool {
    let is_cell = |token: &&Token| token.kind == Kind::Word || token.number().is_some();
    let words: Row = tokens.iter().filter(is_cell).copied().collect();
    let is_slashed =
        tokens.iter().filter(|token| token.kind == SLASH).count() + 1 == words.len().max(2);
    packed::spell_rows(&words, source).is_some_and(|rows| {
        rows.iter().all(|row| row.len() == rows[0].len())
            && (packed::is_nearly_a_board(&rows.concat())
                || is_slashed && packed::is_a_phrase(&rows.concat()))
    })
}

/// How many tokens come before the board in `board = [...]`, `Row 1: ...`, `goal 1 2 3 0` or
/// `new int[3][3] {...}`.
pub fn name_length(tokens: &[Token], source: &Source) -> usize {
    let (mut depth, mut end, mut numbers, mut has_word) = (0, 0, 0, false);
    for (index, token) in tokens.iter().enumerate() {
        let follows_name = has_word && index > end && !tokens[index - 1].is_tile();
        match token.kind {
            Kind::Label if depth == 0 && (has_word || numbers < 2) => end = index + 1,
            Kind::Open('{') if depth == 0 && follows_name => {
                (end, depth, has_word) = (index, 1, false)
            }
            Kind::Open(_) => depth += 1,
            Kind::Close => depth -= 1,
            Kind::Word | Kind::Letter(_) => has_word = true,
            Kind::Number(_) => numbers += 1,
            _ => {}
        }
        // A name that holds a board is no name.
        if numbers >= SMALLEST_BOARD {
            break;
        }
    }
    let words = tokens.iter().take_while(|token| token.kind == Kind::Word).count();
    let is_title = |word: &Token| title::role(source.text(word.at, word.len), false).is_some();
    if end == 0 && numbers >= SMALLEST_BOARD && tokens[..words].iter().any(is_title) {
        words
    } else {
        end
    }
}

/// Rewrites `[1] [ ] [3]` as plain cells, and drops R's `[1,]` and `[,1]` headings.
fn unbox_cells(tokens: &mut Row) {
    use Kind::{Close, Number, Open};
    let kind = |index: usize| tokens.get(index).map_or(Close, |token| token.kind);
    match [0, 1, 2, 3, 4].map(kind) {
        [Open('['), Number(_), COMMA, Close, Number(_) | Kind::Marker] => drop(tokens.drain(..4)),
        [Open('['), COMMA, Number(_), Close, Open('[')] => tokens.clear(),
        _ => {}
    }
    let cell = |tokens: &[Token]| match *tokens {
        [open @ Token { kind: Open('['), .. }, Token { kind: Close, .. }] => {
            Some(Token { kind: Kind::Marker, ..open })
        }
        [Token { kind: Open('['), .. }, cell, Token { kind: Close, .. }] => {
            Some(cell).filter(|cell| cell.rank().is_none() && !matches!(cell.kind, Open(_)))
        }
        _ => None,
    };
    let cells: Option<Row> =
        tokens.split_inclusive(|token| token.kind == Close).map(cell).collect();
    if let Some(cells) = cells.filter(|cells| cells.len() > 1) {
        *tokens = cells;
    }
}

/// Parts tokens into rows if they have slashes, or two ranks of separator.
pub fn rows_of(tokens: &[Token]) -> Line {
    let top = tokens.iter().filter_map(Token::rank).max();
    let parts = tokens.split(|token| top.is_some() && token.rank() == top);
    if top.map(Kind::Separator) == Some(SLASH) {
        let mut grid: Vec<Row> = parts.map(cells_of).collect();
        grid.pop_if(|row| rows::width(row) == 0);
        // A row with nothing in it still needs a place for its error.
        let nothing = Token { kind: Kind::Empty, len: 0, ..tokens[0] };
        grid.iter_mut().filter(|row| row.is_empty()).for_each(|row| row.push(nothing));
        return Line::Grid(grid);
    }
    let parts = parts.filter(|part| cells_in(part) > 0);
    let is_grid = parts.clone().nth(1).is_some()
        && parts.clone().all(|part| cells_in(part) > 1)
        && !parts.clone().all(is_decimal);
    if is_grid { Line::Grid(parts.map(cells_of).collect()) } else { Line::Row(cells_of(tokens)) }
}

fn cells_in(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.rank().is_none()).count()
}

/// `7,0`, as a spreadsheet that parts cells by semicolons writes seven.
fn is_decimal(tokens: &[Token]) -> bool {
    matches!(tokens, [whole, comma, zero]
        if comma.kind == COMMA && zero.number() == Some(0) && zero.at == whole.at + whole.len + 1)
}

/// The cells of one row. Nothing between two separators is an empty cell, unless spaces part the
/// cells and the separators are only a frame.
fn cells_of(tokens: &[Token]) -> Row {
    let cell = |&token: &Token| match token.kind {
        Kind::Separator(_) => None,
        Kind::Label | Kind::Open(_) | Kind::Close => Some(Token { kind: Kind::Word, ..token }),
        _ => Some(token),
    };
    let top = tokens.iter().filter_map(Token::rank).max();
    let fields = tokens.split(|token| token.rank() == top);
    let mut row = Row::with_capacity(tokens.len());
    if top.is_none() || fields.clone().any(|field| cells_in(field) > 1 && !is_decimal(field)) {
        row.extend(tokens.iter().filter_map(cell));
        return row;
    }
    let mut next = 0;
    for field in fields {
        let nothing = Token { kind: Kind::Empty, len: 0, ..tokens[next.min(tokens.len() - 1)] };
        row.push(field.iter().find_map(cell).unwrap_or(nothing));
        next += field.len() + 1;
    }
    row
}
