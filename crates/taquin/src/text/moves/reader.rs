//! Characters become words and numbers, and those become moves.

use std::mem::{replace, take};

use super::replay::{Named, Replay};
use crate::puzzle::{Board, Labels, Metric, Move, Size};
use crate::text::decode::Decoder;
use crate::text::error::{ReadError, counted, quoted};
use crate::text::forms::tokens::plain;
use crate::text::notation::Notation;

const WAYS: [&str; 4] = ["up", "down", "left", "right"];
pub(super) const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];
const FILLERS: [&str; 8] =
    ["move", "moves", "step", "steps", "slide", "tile", "length", "solution"];
/// A run of letters is read in parts of this many bytes, and so much of a line is kept for errors.
const RECENT: usize = 256;

/// A number or a letter whose meaning depends on what follows it.
#[derive(Clone, Debug)]
struct Item {
    text: String,
    column: usize,
    /// It ends in a dot or the like, as the number of a step does.
    is_dotted: bool,
}

/// Reads moves as letters, words, arrows, tiles, or tiles with their directions, in either case,
/// with any usual separators and in numbered lists, from bytes that arrive in pieces.
///
/// ```
/// use taquin::{Move, MoveReader};
///
/// let mut reader = MoveReader::new(&"1 2 3/0 4 5".parse()?, None);
/// reader.feed(b"['LEFT', 'left']")?;
/// assert_eq!(reader.finish()?.moves(), [Move::Left; 2]);
/// # Ok::<(), taquin::ReadError>(())
/// ```
#[derive(Debug)]
pub struct MoveReader {
    replay: Replay,
    /// The rival reading, while it is legal: the directions reversed, or the tiles without the first.
    rival: Option<Replay>,
    given: Option<Notation>,
    /// Whether the moves are tiles alone, once that is known.
    are_tiles: Option<bool>,
    labels: Labels,
    /// A first number that may be the length, and the error if it is not.
    length: Option<(usize, ReadError)>,
    /// The replay if that number is a tile.
    tapped: Option<Replay>,
    /// How many moves were written, and how many of them were numbered.
    written: usize,
    steps: usize,
    held: Option<Item>,
    /// The letters or digits being read, and the direction that the digits repeat.
    word: String,
    repeated: Option<Move>,
    /// The number after the `@` of the held tile, which is 0 until it is read.
    choice: Option<usize>,
    skips_illegal: bool,
    is_comment: bool,
    decoder: Decoder,
    line: usize,
    /// The characters of the line so far, and the last of them.
    column: usize,
    recent: Vec<char>,
    after_return: bool,
}

type Done = Result<(), ReadError>;

impl MoveReader {
    /// Moves made from `board`. Without a `notation`, numbers are tiles and directions the tiles',
    /// or the blank's if they stand under their length and are legal only that way.
    pub fn new(board: &Board, notation: Option<Notation>) -> Self {
        let (end, given, notation) = (board.clone(), notation, notation.unwrap_or_default());
        let replay =
            Replay { moves: Vec::new(), end, illegal: None, notation, end_if_reversed: None };
        let notation = if notation == Notation::Blank { Notation::Tile } else { Notation::Blank };
        Self {
            rival: Some(Replay { notation, ..replay.clone() }),
            replay,
            given,
            // Like tiles, and any among several blanks, are written with their directions.
            are_tiles: given
                .map(|notation| notation == Notation::Numbers)
                .filter(|&it| !it || !board.has_like_tiles() && !board.has_several_blanks()),
            labels: Labels::default(),
            length: None,
            tapped: None,
            written: 0,
            steps: 0,
            held: None,
            word: String::new(),
            repeated: None,
            choice: None,
            skips_illegal: false,
            is_comment: false,
            decoder: Decoder::default(),
            line: 1,
            column: 0,
            recent: Vec::new(),
            after_return: false,
        }
    }

    /// Takes these names for the tiles.
    #[must_use]
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels, ..self }
    }

    /// Passes over each illegal move, as a game does, and goes on with the next.
    #[must_use]
    pub fn skip_illegal(self, skips_illegal: bool) -> Self {
        Self { skips_illegal, ..self }
    }

    /// Takes more input. Text that is not moves is an error; an illegal move is not.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        self.decoder.decode(bytes, false).chars().try_for_each(|c| self.take(c))
    }

    /// Ends the input.
    pub fn finish(mut self) -> Result<Replay, ReadError> {
        let rest = self.decoder.decode(&[], true);
        self.only(&rest)
    }

    /// Takes all the input, as text.
    pub fn only(mut self, text: &str) -> Result<Replay, ReadError> {
        text.trim_start_matches('\u{feff}').chars().chain(['\n']).try_for_each(|c| self.take(c))?;
        let are_tiles = self.are_tiles.unwrap_or(self.length.is_some());
        if are_tiles {
            self.tap_first();
        }
        if let Some((length, mismatch)) = self.length.take() {
            let has_length =
                |it: &Replay| [it.moves.len(), Metric::Multi.length(&it.moves)].contains(&length);
            let may_switch = are_tiles || self.given.is_none();
            if self.replay.illegal.is_some()
                && may_switch
                && self.rival.as_ref().is_some_and(has_length)
            {
                self.replay = self.rival.take().unwrap_or(self.replay);
            } else if !are_tiles && self.replay.illegal.is_none() && !has_length(&self.replay) {
                return Err(mismatch);
            }
        }
        if are_tiles {
            return Ok(Replay { notation: Notation::Numbers, ..self.replay });
        }
        Ok(Replay { end_if_reversed: self.rival.map(|rival| rival.end), ..self.replay })
    }

    fn take(&mut self, original: char) -> Done {
        let c = plain(original);
        let ends_line = c == '\r' || c == '\n';
        if c == '\0' || original == '\u{feff}' {
            return Ok(());
        } else if self.word.bytes().next().is_some_and(|it| {
            it.is_ascii_digit() != c.is_ascii_digit() || !c.is_ascii_alphanumeric()
        }) {
            self.end_word(c)?;
        } else if self.word.len() == RECENT && c.is_ascii_alphabetic() {
            self.read_ways(WAYS[3].len())?;
        }
        if self.recent.len() == 2 * RECENT {
            self.recent.drain(..RECENT / 2);
        }
        if !ends_line {
            self.recent.push(original);
            self.column += 1;
        }
        let arrow = ARROWS.iter().position(|&arrow| arrow == c).map(|way| Move::ALL[way]);
        match (c, arrow) {
            _ if ends_line => {
                self.settle_held(true)?;
                self.line += usize::from(c == '\r' || !self.after_return);
                (self.column, self.is_comment, self.repeated) = (0, false, None);
                self.recent.clear();
            }
            _ if self.is_comment || c == '#' => self.is_comment = true,
            _ if c.is_ascii_alphanumeric() => {
                self.word.extend((self.word.len() < RECENT).then_some(c))
            }
            (_, Some(way)) => self.go(way, self.column)?,
            ('@', _) if self.held.is_some() && self.choice.is_none() => self.choice = Some(0),
            _ if " \t,;:=.|/->[](){}\"'`".contains(c) => self.repeated = None,
            _ => return Err(self.not_a_move(&original.to_string(), self.column)),
        }
        self.after_return = c == '\r';
        Ok(())
    }

    /// `column` counts from 1, on the current line.
    fn error(&self, cause: String, column: usize) -> ReadError {
        let (before, after) =
            self.recent.split_at((column + self.recent.len()).saturating_sub(self.column + 1));
        ReadError::new(
            self.line,
            column,
            cause,
            &String::from_iter(before),
            &String::from_iter(after),
        )
    }

    fn not_a_move(&self, text: &str, column: usize) -> ReadError {
        let advice = "write U, D, L and R, words such as up, or tile numbers";
        self.error(format!("{} is not a move: {advice}", quoted(text)), column)
    }

    fn end_word(&mut self, next: char) -> Done {
        let column = self.column + 1 - self.word.len();
        let is_number = self.word.starts_with(|c: char| c.is_ascii_digit());
        let is_way = way_at(&self.word).is_some();
        if let Some(choice @ 0) = self.choice.as_mut().filter(|_| is_number) {
            *choice = take(&mut self.word).parse().unwrap_or(usize::MAX);
            return Ok(());
        } else if let Some(way) = self.repeated.take().filter(|_| is_number) {
            // No side is this long, so a higher count is illegal at the same move.
            let count = take(&mut self.word).parse().unwrap_or(usize::MAX).min(Size::MAX_SIDE);
            (1..count).for_each(|_| self.make(Some(way), None, column - 1));
            return if count > 0 {
                Ok(())
            } else {
                Err(self.not_a_move(&format!("{}0", ["U", "D", "L", "R"][way.index()]), column - 1))
            };
        } else if self.word.len() > 1
            && FILLERS.iter().any(|it| it.eq_ignore_ascii_case(&self.word))
        {
            let is_length = self.word.ends_with(['s', 'S']);
            self.word.clear();
            return if is_length { self.settle_held(true) } else { Ok(()) };
        }
        let is_label = self.word.len() == 1
            && self.tile(&self.word).is_some_and(|it| {
                (it as usize)
                    <= self.replay.end.tiles().len() - usize::from(!self.replay.end.is_shaped())
                    || self.replay.end.has_like_tiles()
            });
        let follows = |test: fn(&str) -> bool| {
            self.held.as_ref().is_some_and(|held| !held.is_dotted && test(&held.text))
        };
        let completes = is_way
            && (follows(|text| text.parse::<u32>().is_ok())
                || follows(|_| true) && self.replay.end.has_several_blanks())
            && self.are_tiles != Some(true);
        let may_be_tile = is_number || is_label && !completes && !next.is_ascii_digit();
        if !may_be_tile {
            // A number before a whole run of directions is no tile of the first.
            let is_run = way_at(&self.word).is_some_and(|(_, len)| len < self.word.len());
            if is_run
                || self.word.len() == 1 && !completes && follows(|text| way_at(text).is_some())
            {
                self.settle_held(true)?;
            }
            return self.read_ways(0);
        }
        let item = Item {
            text: take(&mut self.word),
            column,
            is_dotted: is_number && ".):".contains(next),
        };
        if item.is_dotted
            || item.column > self.held.as_ref().map_or(0, |held| held.column + held.text.len() + 1)
        {
            self.take_step_number(item.is_dotted)?;
        }
        self.settle_held(false)?;
        self.held = Some(item);
        Ok(())
    }

    /// A list is numbered if it starts with `1.` and a move.
    fn take_step_number(&mut self, is_next_dotted: bool) -> Done {
        let opens = self.written == 0 && !is_next_dotted;
        let is_step = |item: &mut Item| {
            item.is_dotted
                && (self.steps > 0 && self.steps <= self.written || opens && item.text == "1")
        };
        let Some(step) = self.held.take_if(is_step) else { return Ok(()) };
        self.steps += 1;
        let cause = || format!("step {} stands where step {} should", step.text, self.steps);
        if step.text.parse() == Ok(self.steps) {
            Ok(())
        } else {
            Err(self.error(cause(), step.column))
        }
    }

    /// Reads directions from the word until `kept` bytes are left.
    fn read_ways(&mut self, kept: usize) -> Done {
        let (word, mut at) = (take(&mut self.word), 0);
        while at + kept < word.len() {
            let column = self.column + 1 + at - word.len();
            let Some((way, len)) = way_at(&word[at..]) else {
                let is_alone =
                    at > 0 && word[..at].bytes().all(|letter| letter.is_ascii_uppercase());
                let start = if is_alone || word.len() > FILLERS[7].len() { at } else { 0 };
                return Err(self.not_a_move(&word[start..], column + start - at));
            };
            self.go(way, column)?;
            at += len;
        }
        self.word = word[at..].to_owned();
        Ok(())
    }

    fn tile(&self, name: &str) -> Option<u32> {
        match name.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => self.labels.tile_of(*letter),
            _ => Some(
                name.parse::<u32>()
                    .ok()?
                    .saturating_add(1)
                    .saturating_sub(self.labels.first().into()),
            ),
        }
    }

    fn named<'a>(&mut self, name: &'a str) -> Named<'a> {
        Named { tile: self.tile(name).unwrap_or(0), name, choice: self.choice.take() }
    }

    fn go(&mut self, way: Move, column: usize) -> Done {
        self.take_step_number(false)?;
        if self.are_tiles.replace(false) == Some(true) {
            return Err(
                self.error("this is a direction, but the moves are tile numbers".into(), column)
            );
        }
        let tile = self.held.take();
        self.repeated = tile.is_none().then_some(way);
        self.written += 1;
        self.make(
            Some(way),
            tile.as_ref().map(|it| &*it.text),
            tile.as_ref().map_or(column, |it| it.column),
        );
        Ok(())
    }

    /// The held item has no direction: it is the length, a tile, or a direction itself.
    fn settle_held(&mut self, may_be_length: bool) -> Done {
        let Some(Item { text, column, .. }) = self.held.take() else { return Ok(()) };
        if let Some((way, _)) = way_at(&text).filter(|_| self.are_tiles != Some(true)) {
            return self.go(way, column);
        }
        if let Ok(length) = text.parse()
            && may_be_length
            && self.written + self.steps == 0
            && self.length.is_none()
        {
            let cause = format!(
                "this announces {}, but another number of them follows",
                counted(length, "move")
            );
            self.length = Some((length, self.error(cause, column)));
            // It is also made as a tile, in case tiles follow.
            let mut tapped = self.replay.clone();
            let made = tapped.make(None, Some(self.named(&text)));
            tapped.illegal = made
                .err()
                .filter(|_| !self.skips_illegal)
                .map(|why| self.error(format!("move 1 is illegal: {why}"), column));
            self.tapped = Some(tapped);
            return Ok(());
        } else if self.are_tiles.replace(true) == Some(false) {
            return Err(
                self.error("this is a tile number, but the moves are directions".into(), column)
            );
        }
        self.tap_first();
        self.written += 1;
        self.make(None, Some(&text), column);
        Ok(())
    }

    /// Among tiles, a first number is a tile too, and the length only in the rival reading.
    fn tap_first(&mut self) {
        if let Some(tapped) = self.tapped.take() {
            self.rival = Some(replace(&mut self.replay, tapped));
        }
    }

    fn make(&mut self, way: Option<Move>, name: Option<&str>, column: usize) {
        let tile = name.map(|name| self.named(name));
        self.rival.take_if(|rival| rival.make(way, tile).is_err());
        if self.replay.illegal.is_none()
            && let Err(why) = self.replay.make(way, tile)
            && !self.skips_illegal
        {
            let cause = format!("move {} is illegal: {why}", self.replay.moves.len() + 1);
            self.replay.illegal = Some(self.error(cause, column));
        }
    }
}

/// The direction that `word` begins with, and the letters that spell it.
pub(super) fn way_at(word: &str) -> Option<(Move, usize)> {
    let letter = word.bytes().next()?.to_ascii_lowercase();
    let way = WAYS.iter().position(|way| way.as_bytes()[0] == letter)?;
    let is_spelt = word.get(..WAYS[way].len()).is_some_and(|it| it.eq_ignore_ascii_case(WAYS[way]));
    Some((Move::ALL[way], if is_spelt { WAYS[way].len() } else { 1 }))
}
