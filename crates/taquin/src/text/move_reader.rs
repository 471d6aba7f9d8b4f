//! Reading moves in any notation, and replaying them as they arrive.

use super::Notation;
use super::decode::Decoder;
use super::error::{ReadError, quoted};
use super::tokens::plain;
use crate::board::{Board, Labels, Move, Size};

const WORDS: [&str; 4] = ["up", "down", "left", "right"];
const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];
/// The bytes of a line that are kept to show an error's place.
const RECENT_BYTES: usize = 256;

/// Moves that were read and replayed on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    moves: Vec<Move>,
    end: Board,
    illegal: Option<ReadError>,
    notation: Notation,
    end_if_reversed: Option<Board>,
}

impl Replay {
    /// The moves up to the first illegal one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The board after [`moves`](Self::moves).
    pub fn end(&self) -> &Board {
        &self.end
    }

    /// The first illegal move: its place in the text, and why it cannot be made.
    pub fn illegal(&self) -> Option<&ReadError> {
        self.illegal.as_ref()
    }

    /// The notation that the text was read in.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// Where the moves end if their directions are the blank's instead of the tile's, or the other
    /// way round. `None` if they are numbers, or illegal that way.
    pub fn end_if_reversed(&self) -> Option<&Board> {
        self.end_if_reversed.as_ref()
    }
}

/// What the characters so far have begun.
#[derive(Clone, Copy, Debug)]
enum Begun {
    Nothing,
    Comment,
    /// A move was made, and this many letters of its word have been read.
    Direction {
        named: Move,
        letters: usize,
    },
    /// How many times a direction is meant.
    Count {
        named: Move,
        count: usize,
    },
    Tile(u32),
}

/// Reads moves as letters, words, arrows or tile numbers, in either case and with any usual
/// separators, from bytes that arrive in pieces.
///
/// ```
/// use taquin::{Move, MoveReader};
///
/// let mut reader = MoveReader::new(&"1 2 3/0 4 5".parse()?, None);
/// reader.feed(b"['LEFT', 'left']")?;
/// assert_eq!(reader.finish()?.moves(), [Move::Left; 2]);
/// # Ok::<(), taquin::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveReader {
    replay: Replay,
    /// Whether the notation was given, or the text has shown whether it has numbers.
    is_settled: bool,
    first_label: u16,
    begun: Begun,
    decoder: Decoder,
    line: usize,
    /// The characters of the line so far, and the last of them.
    column: usize,
    recent: String,
    /// The column where the latest item began, and its bytes in `recent`.
    item: (usize, usize),
    after_carriage_return: bool,
}

impl MoveReader {
    /// Moves made from `board`. Without a `notation`, numbers are tiles and directions the tiles'.
    pub fn new(board: &Board, notation: Option<Notation>) -> Self {
        let (end, end_if_reversed) = (board.clone(), Some(board.clone()));
        let replay = Replay {
            moves: Vec::new(),
            end,
            illegal: None,
            notation: notation.unwrap_or_default(),
            end_if_reversed,
        };
        Self {
            replay,
            is_settled: notation.is_some(),
            first_label: 1,
            begun: Begun::Nothing,
            decoder: Decoder::default(),
            line: 1,
            column: 0,
            recent: String::new(),
            item: (0, 0),
            after_carriage_return: false,
        }
    }

    /// Takes this number for tile 1, and so on: see [`Entry::first_label`](crate::Entry::first_label).
    #[must_use]
    pub fn first_label(self, first_label: u16) -> Self {
        Self { first_label, ..self }
    }

    /// Takes these names for the tiles.
    #[must_use]
    pub fn labels(self, labels: Labels) -> Self {
        self.first_label(labels.first())
    }

    /// Takes more input. Text that is not moves is an error; an illegal move is not.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        self.take_bytes(bytes, false)
    }

    /// Ends the input.
    pub fn finish(mut self) -> Result<Replay, ReadError> {
        self.take_bytes(&[], true)?;
        self.end_item()?;
        self.replay.end_if_reversed.take_if(|_| self.replay.notation == Notation::Numbers);
        Ok(self.replay)
    }

    fn take_bytes(&mut self, bytes: &[u8], last: bool) -> Result<(), ReadError> {
        let mut text = String::new();
        self.decoder.decode(bytes, last, &mut text);
        for c in text.chars() {
            self.take(plain(c).to_ascii_lowercase(), c)?;
            if c == '\r' || c == '\n' {
                self.line += usize::from(c == '\r' || !self.after_carriage_return);
                (self.column, self.item) = (0, (0, 0));
                self.recent.clear();
            } else if c != '\u{feff}' {
                self.remember(c);
            }
            self.after_carriage_return = c == '\r';
        }
        Ok(())
    }

    fn remember(&mut self, c: char) {
        if self.recent.len() >= 2 * RECENT_BYTES {
            let cut = (RECENT_BYTES..).find(|&at| self.recent.is_char_boundary(at)).unwrap_or(0);
            self.recent.drain(..cut);
            self.item.1 = self.item.1.saturating_sub(cut);
        }
        self.recent.push(c);
        self.column += 1;
    }

    /// An error at the start of the latest item, which `rest` goes on with.
    fn error(&self, cause: String, rest: &str) -> ReadError {
        let (before, item) = self.recent.split_at(self.item.1);
        ReadError::new(self.line, self.item.0 + 1, cause, before, &format!("{item}{rest}"))
    }

    fn not_a_move(&self, rest: &str) -> ReadError {
        let text = quoted(&format!("{}{rest}", &self.recent[self.item.1..]));
        self.error(
            format!("{text} is not a move: write U, D, L and R, words such as up, or tile numbers"),
            rest,
        )
    }

    /// `c` is `original` in its plain, lower-case form.
    fn take(&mut self, c: char, original: char) -> Result<(), ReadError> {
        let digit = c.to_digit(10);
        self.begun = match (self.begun, digit) {
            (Begun::Comment, _) if c != '\n' && c != '\r' => Begun::Comment,
            (Begun::Direction { named, letters }, _)
                if WORDS[named as usize][letters..].starts_with(c) =>
            {
                Begun::Direction { named, letters: letters + 1 }
            }
            (Begun::Direction { named, .. }, Some(digit)) => {
                self.end_item()?;
                Begun::Count { named, count: digit as usize }
            }
            (Begun::Count { named, count }, Some(digit)) => {
                // No side is this long, so a higher count is illegal at the same move.
                Begun::Count { named, count: (10 * count + digit as usize).min(Size::MAX_SIDE) }
            }
            (Begun::Tile(tile), Some(digit)) => {
                Begun::Tile(tile.saturating_mul(10).saturating_add(digit))
            }
            _ => {
                self.end_item()?;
                self.begin_item(c, original)?
            }
        };
        Ok(())
    }

    fn begin_item(&mut self, c: char, original: char) -> Result<Begun, ReadError> {
        self.item = (self.column, self.recent.len());
        let named = Move::ALL
            .into_iter()
            .find(|&mv| WORDS[mv as usize].starts_with(c) || ARROWS[mv as usize] == c);
        let mut buffer = [0; 4];
        let text = original.encode_utf8(&mut buffer);
        if named.is_none() && !c.is_ascii_digit() {
            return match c {
                '#' => Ok(Begun::Comment),
                _ if " \t\r\n,;.|/->[](){}\"'`".contains(c) => Ok(Begun::Nothing),
                _ => Err(self.not_a_move(text)),
            };
        }
        if !std::mem::replace(&mut self.is_settled, true) && named.is_none() {
            self.replay.notation = Notation::Numbers;
        }
        match (named, self.replay.notation == Notation::Numbers) {
            (Some(_), true) => {
                Err(self.error("this is a direction, but the moves are tile numbers".into(), text))
            }
            (None, false) => {
                Err(self.error("this is a tile number, but the moves are directions".into(), text))
            }
            (None, true) => Ok(Begun::Tile(c as u32 - '0' as u32)),
            (Some(named), false) => {
                self.go(named, text);
                Ok(Begun::Direction {
                    named,
                    letters: if c.is_ascii() { 1 } else { WORDS[named as usize].len() },
                })
            }
        }
    }

    fn end_item(&mut self) -> Result<(), ReadError> {
        match std::mem::replace(&mut self.begun, Begun::Nothing) {
            Begun::Direction { named, letters }
                if (2..WORDS[named as usize].len()).contains(&letters) =>
            {
                return Err(self.not_a_move(""));
            }
            Begun::Count { count: 0, .. } => return Err(self.not_a_move("")),
            Begun::Count { named, count } => (1..count).for_each(|_| self.go(named, "")),
            Begun::Tile(label) => self.tap(label),
            _ => {}
        }
        Ok(())
    }

    /// `text` is what the item has that `recent` does not.
    fn go(&mut self, named: Move, text: &str) {
        let is_blank = self.replay.notation == Notation::Blank;
        let mv = if is_blank { named.opposite() } else { named };
        self.replay.end_if_reversed.take_if(|board| board.slide(mv.opposite()).is_none());
        if self.replay.illegal.is_none() && self.replay.end.slide(mv).is_some() {
            return self.replay.moves.push(mv);
        }
        let edge = ["bottom", "top", "right", "left"][mv as usize];
        let what = if is_blank { "the blank cannot move" } else { "no tile can slide" };
        self.refuse(
            || format!("{what} {}, as the blank is at the {edge} edge", WORDS[named as usize]),
            text,
        );
    }

    fn tap(&mut self, label: u32) {
        let board = &self.replay.end;
        let is_tapped = |&mv: &Move| {
            let source = board.size().source(board.blank(), mv);
            source.is_some_and(|cell| {
                u32::from(board.tiles()[cell]) - 1 + u32::from(self.first_label) == label
            })
        };
        match Move::ALL.into_iter().find(is_tapped) {
            Some(mv) => self.go(mv, ""),
            None => self.refuse(|| format!("there is no tile {label} next to the blank"), ""),
        }
    }

    fn refuse(&mut self, cause: impl FnOnce() -> String, text: &str) {
        if self.replay.illegal.is_none() {
            let cause = format!("move {} is illegal: {}", self.replay.moves.len() + 1, cause());
            self.replay.illegal = Some(self.error(cause, text));
        }
    }
}
