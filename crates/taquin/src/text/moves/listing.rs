//! The lines of moves that may follow a board, as in a scramble with its solution.

use super::reader::{ARROWS, way_at};
use crate::text::forms::tokens::plain;

/// Numbers under the first may as well be the solved board.
const TITLES: [&str; 4] = ["solution", "moves", "path", "actions"];
/// A slash is left out, since it parts the rows of a board.
const SEPARATORS: &str = " \t,;:.->[]()\"'`";

/// What a line has, if it has nothing but moves and their title.
#[derive(Clone, Copy, Debug)]
pub(in crate::text) struct Listing<'a> {
    pub title: Option<&'static str>,
    pub moves: &'a str,
    pub directions: usize,
    pub numbers: usize,
    has_zero: bool,
}

impl<'a> Listing<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let (title, moves) = match line.split_once([':', '=']).map(|it| (title_of(it.0), it.1)) {
            Some((title @ Some(_), moves)) => (title, moves.trim()),
            _ => (None, line.trim()),
        };
        let is_known = |c: char| {
            c.is_ascii_alphanumeric() || c == '@' || SEPARATORS.contains(c) || ARROWS.contains(&c)
        };
        moves.chars().map(plain).all(is_known).then_some(())?;
        let mut directions = moves.matches(ARROWS).count();
        for mut word in moves.split(|c: char| !c.is_ascii_alphabetic()) {
            while !word.is_empty() {
                word = &word[way_at(word)?.1..];
                directions += 1;
            }
        }
        let numbers = moves.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let has_zero = numbers.clone().any(|it| it.bytes().all(|digit| digit == b'0'));
        Some(Self { title, moves, directions, numbers: numbers.count(), has_zero })
    }

    /// Whether it can be nothing else, after a board of so many `cells`. `above` is the title over
    /// it, and `goes_on` whether the line before had moves.
    pub fn is_moves(&self, cells: usize, above: Option<&str>, goes_on: bool) -> bool {
        let is_step = self.moves.starts_with("1. ") || self.moves.starts_with("1) ");
        match self.directions {
            _ if self.has_zero => false,
            // One number counts the moves.
            0 => {
                let title = self.title.or(above.filter(|&it| it != TITLES[0] && !goes_on));
                title.is_some() && self.numbers > 1 && self.numbers != cells
            }
            // `D` or `L2` may be the title of the next board.
            1 => self.title.or(above).is_some() || goes_on || is_step,
            _ => true,
        }
    }
}

/// `Solution`, or `Solution (6 moves)`. Any other word could say that they are the blank's.
fn title_of(text: &str) -> Option<&'static str> {
    let known = |word: &str| TITLES.into_iter().find(|it| it.eq_ignore_ascii_case(word));
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
    words.next().and_then(known).filter(|_| words.all(|it| known(it).is_some()))
}
