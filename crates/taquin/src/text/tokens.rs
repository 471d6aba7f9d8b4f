//! Step one of reading a board: a line becomes tokens.

/// What stands in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Number(u32),
    /// A sign for the blank, such as `_`.
    Marker,
    /// Digits around one sign for the blank, as in `1527_3086`: a row or a board, not one cell.
    Run,
    /// Nothing between two separators: the blank, or only a border.
    Empty,
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Cell(Value),
    /// Ranked so that a higher one can part rows while a lower one parts cells.
    Separator(Rank),
    Open(char),
    Close,
    /// `:` or `=`: what stands before it is a name.
    Label,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Tab,
    Comma,
    Semicolon,
    Bar,
    Slash,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// An offset in the source.
    pub at: usize,
    pub len: usize,
}

impl Token {
    /// A tile or a sign for the blank.
    pub fn is_tile(&self) -> bool {
        matches!(self.kind, Kind::Cell(Value::Number(_) | Value::Marker | Value::Run))
    }

    pub fn rank(&self) -> Option<Rank> {
        if let Kind::Separator(rank) = self.kind { Some(rank) } else { None }
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Cell(Value::Word)
    }
}

/// Folds full-width and typographic forms into ASCII.
pub(super) fn plain(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '、' | '،' => ',',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '‐'..='―' | '−' => '-',
        '‘' | '’' | '“' | '”' | '„' => '"',
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

enum Class {
    Space,
    Quote,
    Comment,
    Mark(Kind),
    Letter,
}

fn class(c: char) -> Class {
    Class::Mark(match plain(c) {
        '\t' => Kind::Separator(Rank::Tab),
        ',' | '&' => Kind::Separator(Rank::Comma),
        ';' => Kind::Separator(Rank::Semicolon),
        '|' => Kind::Separator(Rank::Bar),
        '/' => Kind::Separator(Rank::Slash),
        open @ ('[' | '(' | '{') => Kind::Open(open),
        ']' | ')' | '}' => Kind::Close,
        ':' | '=' => Kind::Label,
        '"' | '\'' | '`' => return Class::Quote,
        '#' => return Class::Comment,
        ' ' | '\x0b' | '\x0c' | '\x1a' => return Class::Space,
        _ => return Class::Letter,
    })
}

/// Fills `tokens` from `line`, which starts at offset `base`. Returns whether a comment ended it.
pub(super) fn tokenize(line: &str, base: usize, tokens: &mut Vec<Token>) -> bool {
    tokens.clear();
    let mut at = 0;
    let mut open_quote = None;
    while let Some(c) = line[at..].chars().next() {
        let rest = &line[at..];
        let mut push = |kind, len| {
            tokens.push(Token { kind, at: base + at, len });
            len
        };
        at += match class(c) {
            Class::Space => c.len_utf8(),
            Class::Comment => return true,
            Class::Mark(_)
                if rest.starts_with("//")
                    && !line[..at].ends_with(|c: char| c.is_ascii_digit()) =>
            {
                return true;
            }
            Class::Mark(kind) => push(kind, c.len_utf8()),
            Class::Quote if open_quote.take_if(|open| *open == plain(c)).is_some() => c.len_utf8(),
            Class::Quote => match quotation(rest, c) {
                Some((value, len)) => push(Kind::Cell(value), len),
                None => {
                    open_quote = Some(plain(c));
                    c.len_utf8()
                }
            },
            Class::Letter => {
                let len = rest.find(|c| !matches!(class(c), Class::Letter)).unwrap_or(rest.len());
                push_cells(&rest[..len], base + at, tokens);
                len
            }
        };
    }
    false
}

/// A quoted stretch that is one cell: nothing, which is the blank, or prose, whose brackets and
/// commas mean nothing. Around anything else, quotes are as good as spaces.
fn quotation(text: &str, quote: char) -> Option<(Value, usize)> {
    let inner = text[quote.len_utf8()..].char_indices().take(1024);
    let mut escaped = false;
    let (end, closing) = inner.into_iter().find(|&(_, c)| {
        let closes = !escaped && plain(c) == plain(quote);
        escaped = !escaped && c == '\\';
        closes
    })?;
    let inner = &text[quote.len_utf8()..][..end];
    let len = quote.len_utf8() + end + closing.len_utf8();
    let is_prose = |word: &str| !word.is_empty() && value(word) == Value::Word;
    match inner.trim() {
        "" if quote != '`' => Some((Value::Empty, len)),
        _ if inner.split(|c: char| !c.is_alphabetic()).any(is_prose) => Some((Value::Word, len)),
        _ => None,
    }
}

/// One cell, or several joined by dashes as in `1-5-2`.
fn push_cells(text: &str, at: usize, tokens: &mut Vec<Token>) {
    let whole = value(text);
    // The length keeps dates out.
    let is_cell = |part: &str| (1..=3).contains(&part.len()) && value(part) != Value::Word;
    let is_joined = match whole {
        Value::Word => text.contains('-'),
        Value::Run => text.len() == 3 && text.find('-') == Some(1),
        _ => false,
    };
    if is_joined && text.split('-').all(is_cell) {
        let mut at = at;
        for part in text.split('-') {
            tokens.push(Token { kind: Kind::Cell(value(part)), at, len: part.len() });
            at += part.len() + 1;
        }
    } else {
        tokens.push(Token { kind: Kind::Cell(whole), at, len: text.len() });
    }
}

pub(super) fn value(text: &str) -> Value {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let digits = text.bytes().map(|byte| u32::from(byte - b'0'));
        return Value::Number(
            digits.fold(0, |n, digit| n.saturating_mul(10).saturating_add(digit)),
        );
    }
    let text: String = text.chars().map(plain).flat_map(char::to_lowercase).collect();
    const WORDS: [&str; 10] =
        ["null", "none", "nil", "nan", "na", "nothing", "undefined", "blank", "empty", "space"];
    if text.chars().all(|c| "_x.-*·•□■◻⬜⬛空".contains(c)) || WORDS.contains(&&*text) {
        return Value::Marker;
    }
    // Markdown's bold, and the suffixes that languages put on whole numbers.
    let text = text.strip_prefix("**").and_then(|text| text.strip_suffix("**")).unwrap_or(&text);
    const SUFFIXES: [&str; 8] = ["l", "u8", "u16", "u32", "usize", "i8", "i32", "i64"];
    let text = SUFFIXES.iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    match text.parse::<f64>() {
        Ok(-1.0) => Value::Marker,
        Ok(number) if number >= 0.0 && number.fract() == 0.0 => Value::Number(number as u32),
        _ if is_run(text) => Value::Run,
        _ => Value::Word,
    }
}

fn is_run(text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_ascii_digit());
    text.len() <= 10 && signs.next().is_some_and(|c| "_x.-*".contains(c)) && signs.next().is_none()
}
