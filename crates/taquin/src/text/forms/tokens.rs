//! A statement as tokens.

use super::signs::{is_assignment, is_comment};
use crate::text::error::ReadError;

/// A line, or as many as it takes to close its brackets.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    pub text: &'a str,
    pub line: usize,
    /// The characters of that line before it.
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Number(u32),
    /// One ASCII letter.
    Letter(u8),
    /// What can only be the blank: `_`, `.`, or the label that the caller gave it.
    Blank,
    /// Nothing between two separators: the blank, or only a border.
    Empty,
    /// What may be the blank or a wall, such as `-1`.
    Mark,
    /// `?`: in a goal, any tile.
    Any,
    Wall,
    /// Cells with nothing between them, such as `12_3`. A number may be that too.
    Packed,
    Word,
    /// With its rank: a higher one can part rows while a lower one parts cells.
    Separator(usize),
    /// A bracket or a quote.
    Open(char),
    Close,
    /// `:` or `=`: what stands before it is a name.
    Label,
    Comment,
}

/// By rank.
const SEPARATORS: [char; 5] = ['\t', ',', ';', '|', '/'];
pub const TAB: usize = 0;
pub const COMMA: usize = 1;
pub const BAR: usize = 3;
pub const SLASH: usize = 4;
/// Bars that also stand at both ends of a row.
pub const FRAME: usize = 5;
/// Among digits, the number of `A`.
pub const FIRST_LETTER: usize = 10;

impl Kind {
    /// Whether it is a letter other than the `x` that may mark a blank.
    pub fn is_letter_tile(self) -> bool {
        self.place().is_some() && !self.is_x()
    }

    pub fn number(self) -> Option<usize> {
        if let Kind::Number(number) = self { Some(number as usize) } else { None }
    }

    /// In the alphabet, from 0.
    pub fn place(self) -> Option<usize> {
        if let Kind::Letter(letter) = self { Some(usize::from(letter & 31) - 1) } else { None }
    }

    pub fn rank(self) -> Option<usize> {
        if let Kind::Separator(rank) = self { Some(rank) } else { None }
    }

    pub fn is_x(self) -> bool {
        matches!(self, Kind::Letter(b'x' | b'X'))
    }

    /// Whether it stands for the blank where there is no other.
    pub fn is_marker(self) -> bool {
        self.is_x() || matches!(self, Kind::Blank | Kind::Empty | Kind::Mark)
    }

    /// The same, but for those that can be nothing else.
    pub fn may_be_wall(self) -> bool {
        self.is_x() || self == Kind::Mark
    }

    pub fn is_cell(self) -> bool {
        use Kind::*;
        matches!(self, Number(_) | Letter(_) | Blank | Empty | Mark | Any | Wall | Packed)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// An offset in the source, and a length in bytes.
    pub at: u32,
    pub len: u32,
    /// From 1.
    pub line: usize,
    /// The characters of the line before it.
    pub column: usize,
}

/// The text of a statement, which its tokens point into.
#[derive(Debug)]
pub struct Source {
    pub text: String,
    /// The blank's label.
    pub blank: Option<String>,
}

impl Source {
    pub fn of(&self, token: &Token) -> &str {
        &self.text[token.at as usize..][..token.len as usize]
    }

    /// The text from the first of some tokens to the last.
    pub fn span(&self, tokens: &[Token]) -> &str {
        let ends = tokens.first().zip(tokens.last());
        ends.map_or("", |(first, last)| {
            &self.text[first.at as usize..(last.at + last.len) as usize]
        })
    }

    /// Whether a word may be a name, unlike a spreadsheet's error value or a spoilt cell.
    pub fn is_name(&self, token: &Token) -> bool {
        token.kind == Kind::Word && self.of(token).starts_with(char::is_alphabetic)
    }

    pub fn error(&self, token: &Token, cause: impl Into<String>) -> ReadError {
        // An excerpt is short, and a line may be very long.
        const NEAR: usize = 256;
        let (before, after) = self.text.split_at(token.at as usize);
        let start = before.char_indices().rev().take(NEAR).take_while(|it| it.1 != '\n').last();
        let before = start.map_or("", |(at, _)| &before[at..]);
        let after: String = after.chars().take(NEAR).take_while(|&it| it != '\n').collect();
        ReadError::new(token.line, token.column + 1, cause.into(), before, &after)
    }

    /// The characters of a token, each as a cell.
    pub fn unpack(&self, token: &Token) -> impl Iterator<Item = Token> {
        self.of(token).char_indices().enumerate().map(move |(index, (at, c))| Token {
            kind: self.kind_of(c.encode_utf8(&mut [0; 4])),
            at: token.at + at as u32,
            len: c.len_utf8() as u32,
            column: token.column + index,
            ..*token
        })
    }

    pub fn kind_of(&self, text: &str) -> Kind {
        let kind = kind_of(text);
        let is_label = |label: &String| {
            label.eq_ignore_ascii_case(text)
                || kind.number().is_some() && kind == kind_of(label)
                || text.parse::<f64>().is_ok_and(|number| label.parse() == Ok(number))
        };
        if self.blank.as_ref().is_some_and(is_label) { Kind::Blank } else { kind }
    }
}

/// Folds full-width and typographic forms into ASCII.
pub fn plain(c: char) -> char {
    match c {
        '\x0b' | '\x0c' | '\x1a' | '`' => ' ',
        '\0'..='\x7f' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '、' | '،' => ',',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '‐'..='―' | '−' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '\u{feff}' | '\u{fffd}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

pub fn kind_of(text: &str) -> Kind {
    const BLANKS: [&str; 3] = ["blank", "empty", "space"];
    const MARKS: [&str; 8] = ["null", "none", "nil", "nan", "na", "<na>", "nothing", "undefined"];
    const SUFFIXES: [&str; 8] = ["l", "u8", "u16", "u32", "usize", "i8", "i32", "i64"];
    if text.is_empty() {
        return Kind::Empty;
    } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Kind::Number(text.parse().unwrap_or(u32::MAX));
    }
    // Markdown's bold, and the suffixes that languages put on whole numbers, say nothing.
    let bold = text.strip_prefix("**").and_then(|text| text.strip_suffix("**"));
    let text: String =
        bold.filter(|it| !it.is_empty()).unwrap_or(text).chars().map(plain).collect();
    if let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = *text.as_bytes() {
        return Kind::Letter(letter);
    }
    let text = text.to_lowercase();
    let digits = SUFFIXES.iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(&text);
    let is_made_of = |signs: &str| text.chars().all(|c| signs.contains(c));
    // `1E23` is four cells more often than it is a number.
    let is_decimal = digits.starts_with(['-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9'])
        && (!digits.contains('e') || digits.contains("e+"));
    match digits.parse::<f64>().ok().filter(|_| is_decimal) {
        Some(-1.0) => Kind::Mark,
        Some(-2.0) => Kind::Wall,
        Some(number) if number.is_sign_positive() && number.fract() == 0.0 => {
            Kind::Number(number as u32)
        }
        _ if is_made_of("_·•□◻⬜空") || text == "." || text == ".." => Kind::Blank,
        _ if BLANKS.contains(&&*text) => Kind::Blank,
        _ if MARKS.contains(&&*text) || text.chars().count() <= 2 && is_made_of("x-*■⬛") => {
            Kind::Mark
        }
        _ if text == "?" => Kind::Any,
        _ if text == "=" || text == "#" => Kind::Wall,
        _ if is_packed(&text) => Kind::Packed,
        _ => Kind::Word,
    }
}

/// Digits with a sign or a letter among them, or letters that run from `a` or on from 9. Other
/// rows of letters look like words, and only their neighbours can tell.
fn is_packed(text: &str) -> bool {
    let count = |test: fn(&u8) -> bool| text.bytes().filter(test).count();
    let (digits, letters) = (count(u8::is_ascii_digit), count(u8::is_ascii_lowercase));
    let signs = count(|byte| b"_.*-?#".contains(byte));
    let first = if count(|byte| matches!(byte, b'1'..=b'9')) > 0 { FIRST_LETTER } else { 1 };
    let is_present = |tile: &usize| text.contains(char::from(b'a' + (tile - first) as u8));
    let expected = first..text.len().min(first + 26);
    let is_run = (expected.len() >= 3 || digits >= 8)
        && expected.clone().filter(is_present).count() + 1 >= letters;
    let is_hex_literal = text.starts_with("0x") && text.len() != text.len().isqrt().pow(2);
    digits + letters + signs == text.len()
        && !is_hex_literal
        && (digits > 0
            && letters + signs <= 1
            && (digits > 1 || letters == 0 || text.contains('x'))
            || digits + signs > 0 && letters == 0 && text.len() == text.len().isqrt().pow(2)
            || digits + signs > 0 && is_run && letters + 1 >= expected.len()
            || digits > 0 && text.contains('?'))
}

pub(super) fn ends_word(c: char) -> bool {
    !c.is_ascii_alphanumeric() && " \t\n,;|/[](){}:=\"#\\".contains(plain(c))
}

pub fn tokenize(statement: Statement, source: &Source) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    let (text, mut line, mut column) = (statement.text, statement.line, statement.column);
    let mut closing_quote = None;
    while let Some(c) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let last = tokens.last().filter(|last| last.line == line).map(|last| last.kind);
        let mut len = c.len_utf8();
        let kind = match plain(c) {
            _ if c == '\n' => None,
            ' ' => None,
            '"' | '\'' if closing_quote == Some(at) => closing_quote.take().map(|_| Kind::Close),
            '"' | '\'' if closing_quote.is_some() => None,
            // After a closing bracket, it transposes.
            '\'' if last == Some(Kind::Close) && !before.ends_with(' ') => Some(Kind::Word),
            quote @ ('"' | '\'') => {
                let end = rest[len..].find(|c| c == '\n' || plain(c) == quote);
                closing_quote =
                    end.map(|end| at + len + end).filter(|&end| !text[end..].starts_with('\n'));
                closing_quote.map(|_| Kind::Open('"'))
            }
            '#' | '/' if closing_quote.is_none() && is_comment(before, rest) => {
                len = rest.find('\n').unwrap_or(rest.len());
                Some(Kind::Comment)
            }
            '\\' if rest.starts_with("\\n") => {
                len += 1;
                Some(Kind::Separator(SLASH))
            }
            open @ ('[' | '(' | '{') => Some(Kind::Open(open)),
            ']' | ')' | '}' => Some(Kind::Close),
            ':' => Some(Kind::Label),
            '=' if is_assignment(&tokens, last, before, rest) => Some(Kind::Label),
            c if SEPARATORS.contains(&c) => {
                SEPARATORS.iter().position(|&it| it == c).map(Kind::Separator)
            }
            _ => {
                len = word_length(rest, closing_quote.map(|end| end - at), source);
                Some(source.kind_of(&rest[..len]))
            }
        };
        if let Some(kind) = kind {
            push(Token { kind, at: at as u32, len: len as u32, line, column }, &mut tokens, source);
        }
        column += rest[..len].chars().count();
        if c == '\n' {
            (line, column) = (line + 1, 0);
        }
        at += len;
    }
    tokens
}

fn word_length(text: &str, closing_quote: Option<usize>, source: &Source) -> usize {
    let text = &text[..closing_quote.unwrap_or(text.len())];
    let first = text.chars().next().map_or(0, char::len_utf8);
    let is_blank = |c: char| c == '#' && source.blank.as_deref() == Some("#");
    let end = |from: usize| {
        text[from..].find(|c| ends_word(c) && !is_blank(c)).map_or(text.len(), |end| from + end)
    };
    let (word, rest) = text.split_at(end(first));
    let is_digit = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    match (word, rest.as_bytes()) {
        ("=", _) | ("\\", _) => first,
        _ if word.starts_with('=') => first,
        // A spreadsheet's missing value, and a time of day, are one word each.
        ("N" | "#N" | "n", [b'/', b'A' | b'a', ..]) if text.matches('/').nth(1).is_none() => {
            end(word.len() + 1)
        }
        ("#DIV" | "#¡DIV", [b'/', ..]) => end(word.len() + 1),
        (_, [b':', ..])
            if word.len() <= 2
                && word.ends_with(|c: char| c.is_ascii_digit())
                && is_digit(1)
                && is_digit(2) =>
        {
            text.find([' ', '\t', '\n', ',', ';', '"']).unwrap_or(text.len())
        }
        _ => word.len(),
    }
}

/// Adds a token, and makes one of those that only together are a cell or a name.
fn push(token: Token, tokens: &mut Vec<Token>, source: &Source) {
    let text = source.of(&token);
    // The length keeps dates out, and `12-3` is a row of single digits with a dash for its blank.
    let is_cell = |part: &str| (1..=3).contains(&part.len()) && source.kind_of(part).is_cell();
    if matches!(token.kind, Kind::Word | Kind::Packed)
        && text.is_ascii()
        && (text.len() == 3 || text.matches('-').count() > 1)
        && text.contains('-')
        && text.split('-').all(is_cell)
    {
        let mut offset = 0;
        for part in text.split('-') {
            let (at, column) = (token.at + offset as u32, token.column + offset);
            tokens.push(Token {
                kind: source.kind_of(part),
                at,
                len: part.len() as u32,
                column,
                ..token
            });
            offset += part.len() + 1;
        }
        return;
    }
    let touches = |left: &Token, right: &Token| left.at + left.len == right.at;
    let (taken, made) = match (&tokens[..], token.kind) {
        ([.., open], Kind::Close) if open.kind == Kind::Open('"') => {
            (1, Token { kind: Kind::Empty, len: 0, ..*open })
        }
        ([.., open, inner], Kind::Close)
            if open.kind == Kind::Open('"')
                && (inner.kind.is_cell() || inner.kind == Kind::Word) =>
        {
            (2, *inner)
        }
        // A typed number, such as `np.int64(4)`.
        ([.., name, open, inner], Kind::Close)
            if (name.kind, open.kind) == (Kind::Word, Kind::Open('('))
                && inner.kind.is_cell()
                && touches(name, open)
                && ["int", "float", "str", "byte", "short", "long", "tensor", "Some", "Tile"]
                    .iter()
                    .any(|it| source.of(name).contains(it)) =>
        {
            (3, *inner)
        }
        // R names its rows `[1,]` and its columns `[,1]`.
        ([open, first, second], Kind::Close)
            if open.kind == Kind::Open('[')
                && (first.kind.rank().is_some() && source.text.contains("] [,")
                    || second.kind.rank().is_some() && source.text.contains(",]  ")) =>
        {
            return tokens.clear();
        }
        // What is called or assigned to is a name, whatever it looks like.
        ([.., name], Kind::Open(_) | Kind::Label)
            if matches!(name.kind, Kind::Letter(_) | Kind::Packed | Kind::Blank | Kind::Mark)
                && source.of(name).contains(char::is_alphabetic)
                && (token.kind == Kind::Label || touches(name, &token)) =>
        {
            tokens.last_mut().into_iter().for_each(|name| name.kind = Kind::Word);
            (0, token)
        }
        _ => (0, token),
    };
    tokens.truncate(tokens.len() - taken);
    tokens.push(made);
}
