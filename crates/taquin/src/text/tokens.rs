//! A line as tokens.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number(u32),
    /// One ASCII letter.
    Letter(u8),
    /// A sign for the blank, such as `_`.
    Marker,
    /// `?`: in a goal, any tile.
    Any,
    /// Nothing between two separators: the blank, or only a border.
    Empty,
    /// What a spreadsheet shows in place of a value, such as `#DIV/0!`.
    Broken,
    Word,
    /// With its rank: a higher one can part rows while a lower one parts cells.
    Separator(usize),
    Open(char),
    Close,
    /// `:` or `=`: what stands before it is a name.
    Label,
}

/// By rank.
const SEPARATORS: [char; 5] = ['\t', ',', ';', '|', '/'];
pub(super) const TAB: Kind = Kind::Separator(0);
pub(super) const COMMA: Kind = Kind::Separator(1);
pub(super) const BAR: Kind = Kind::Separator(3);
pub(super) const SLASH: Kind = Kind::Separator(4);
/// A quote that is not closed within this many characters is no quotation.
const LONGEST_QUOTATION: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// An offset in the source.
    pub at: usize,
    pub len: usize,
}

pub(super) type Row = Vec<Token>;

impl Token {
    pub fn number(&self) -> Option<usize> {
        if let Kind::Number(number) = self.kind { Some(number as usize) } else { None }
    }

    /// In the alphabet, from 0.
    pub fn place(&self) -> Option<usize> {
        if let Kind::Letter(letter) = self.kind { Some(usize::from(letter & 31) - 1) } else { None }
    }

    pub fn rank(&self) -> Option<usize> {
        if let Kind::Separator(rank) = self.kind { Some(rank) } else { None }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Number(0) | Kind::Marker | Kind::Letter(b'x' | b'X'))
    }

    pub fn is_letter(&self) -> bool {
        self.place().is_some() && !self.is_blank()
    }

    pub fn is_tile(&self) -> bool {
        self.is_blank() || self.number().is_some() || self.kind == Kind::Any
    }

    pub fn is_filled(&self) -> bool {
        !matches!(self.kind, Kind::Empty | Kind::Separator(_))
    }
}

/// Folds full-width and typographic forms into ASCII.
pub(super) fn plain(c: char) -> char {
    match c {
        '\x0b' | '\x0c' | '\x1a' => ' ',
        '\0'..='\x7f' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '、' | '،' => ',',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '‐'..='―' | '−' => '-',
        '‘' | '’' | '“' | '”' | '„' => '"',
        '\u{feff}' | '\u{fffd}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

fn ends_cell(c: char) -> bool {
    !c.is_ascii_alphanumeric() && " \t,&;|/[](){}:=\"'`#".contains(plain(c))
}

/// Fills `tokens` from `line`, which starts at offset `base`. Returns where a comment starts.
pub(super) fn tokenize(line: &str, base: usize, tokens: &mut Row) -> Option<usize> {
    tokens.clear();
    let (mut at, mut open_quote) = (0, None);
    // Among numbers, where no other slash parts rows, `N/A` is a missing value.
    let lacks_value = line.contains("N/A")
        && line.matches("N/A").count() == line.matches('/').count()
        && line.contains(char::is_numeric);
    while let Some(c) = line[at..].chars().next() {
        let (rest, mut len) = (&line[at..], c.len_utf8());
        let mut push = |kind, len| tokens.push(Token { kind, at: base + at, len });
        match plain(c) {
            ' ' => {}
            '#' => {
                let Some(broken) = broken_value(rest) else { return Some(at) };
                len = broken;
                push(Kind::Broken, len);
            }
            '/' if rest.starts_with("//")
                && !line[..at].ends_with(|c: char| c.is_ascii_digit()) =>
            {
                return Some(at);
            }
            'N' if lacks_value && rest.starts_with("N/A") => {
                len = "N/A".len();
                push(Kind::Broken, len);
            }
            '&' => push(COMMA, len),
            open @ ('[' | '(' | '{') => push(Kind::Open(open), len),
            ']' | ')' | '}' => push(Kind::Close, len),
            ':' | '=' => push(Kind::Label, len),
            quote @ ('"' | '\'' | '`') if open_quote == Some(quote) => open_quote = None,
            quote @ ('"' | '\'' | '`') => match quotation(&rest[len..], quote) {
                Some((kind, inner)) => {
                    len += inner;
                    push(kind, len);
                }
                None => open_quote = Some(quote),
            },
            c if ends_cell(c) => {
                push(Kind::Separator(SEPARATORS.iter().take_while(|&&it| it != c).count()), len)
            }
            _ => {
                len = rest.find(ends_cell).unwrap_or(rest.len());
                push_cells(&rest[..len], base + at, tokens);
            }
        }
        at += len;
    }
    None
}

/// The length of a spreadsheet's error value, in any language, where a comment could start.
fn broken_value(text: &str) -> Option<usize> {
    let end = text.find([' ', ',', ';', '\t', '"', '!', '?']).unwrap_or(text.len());
    let (name, rest) = (text[..end].strip_prefix('#')?, &text[end..]);
    let is_name = name.len() > 1
        && !name.contains(char::is_lowercase)
        && name.starts_with(|c: char| c.is_uppercase() || "¡¿".contains(c));
    match rest.chars().next() {
        Some('!' | '?') if is_name => Some(end + 1),
        // A column that is too narrow shows only the signs.
        Some(',' | ';' | '\t' | '"')
            if is_name || name.len() > 1 && name.bytes().all(|it| it == b'#') =>
        {
            Some(end)
        }
        _ => (name == "N/A").then_some(end),
    }
}

/// A quoted stretch that is one cell: nothing, which is the blank, or prose, whose brackets and
/// commas mean nothing. Around anything else, quotes are as good as spaces.
fn quotation(text: &str, quote: char) -> Option<(Kind, usize)> {
    let mut is_escaped = false;
    let (end, closing) = text.char_indices().take(LONGEST_QUOTATION).find(|&(_, c)| {
        let closes = !is_escaped && plain(c) == quote;
        is_escaped = !is_escaped && c == '\\';
        closes
    })?;
    let is_prose = |word: &str| !word.is_empty() && kind_of(word) == Kind::Word;
    let kind = match text[..end].trim() {
        "" if quote != '`' => Kind::Empty,
        inner if inner.starts_with('#') && broken_value(text).is_some() => Kind::Broken,
        inner if inner.split(|c: char| !c.is_alphabetic()).any(is_prose) => Kind::Word,
        _ => return None,
    };
    Some((kind, end + closing.len_utf8()))
}

/// One cell, or several joined by dashes as in `1-5-2`.
fn push_cells(text: &str, mut at: usize, tokens: &mut Row) {
    // The length keeps dates out, and `12-3` is a row of single digits with a dash for its blank.
    let is_cell = |part: &str| (1..=3).contains(&part.len()) && kind_of(part) != Kind::Word;
    let kind = kind_of(text);
    let is_joined = kind == Kind::Word
        && (text.len() == 3 || text.matches('-').count() > 1)
        && text.split('-').all(is_cell);
    if !is_joined {
        return tokens.push(Token { kind, at, len: text.len() });
    }
    for part in text.split('-') {
        tokens.push(Token { kind: kind_of(part), at, len: part.len() });
        at += part.len() + 1;
    }
}

pub(super) fn kind_of(text: &str) -> Kind {
    const BLANKS: [&str; 10] =
        ["null", "none", "nil", "nan", "na", "nothing", "undefined", "blank", "empty", "space"];
    const SUFFIXES: [&str; 8] = ["l", "u8", "u16", "u32", "usize", "i8", "i32", "i64"];
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Kind::Number(text.parse().unwrap_or(u32::MAX));
    }
    // Markdown's bold, and the suffixes that languages put on whole numbers, say nothing.
    let text = text.strip_prefix("**").and_then(|text| text.strip_suffix("**")).unwrap_or(text);
    let text: String = text.chars().map(plain).collect();
    if let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = *text.as_bytes() {
        return Kind::Letter(letter);
    }
    let text = text.to_lowercase();
    let digits = SUFFIXES.iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(&text);
    match digits.parse::<f64>() {
        _ if text.chars().all(|c| "_x.-*·•□■◻⬜⬛空".contains(c)) => Kind::Marker,
        _ if text == "?" => Kind::Any,
        _ if BLANKS.contains(&&*text) || text == "<na>" => Kind::Marker,
        Ok(-1.0) => Kind::Marker,
        Ok(number) if number >= 0.0 && number.fract() == 0.0 => Kind::Number(number as u32),
        _ => Kind::Word,
    }
}
