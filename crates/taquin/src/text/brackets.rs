//! Step two, for nested lists: each innermost list is a row, and the list around it ends a board.

use super::line::{self, Row};
use super::shape::{Ending, Shaper};
use super::source::{Fault, Source};
use super::tokens::{Kind, Rank, Token};

const MAX_DEPTH: usize = 16;

#[derive(Clone, Debug)]
struct List {
    bracket: char,
    /// Its own cells and separators, since the last list inside it.
    tokens: Vec<Token>,
    has_lists: bool,
    has_rows: bool,
    /// It has named members, as an object or a call does, and its own values are not tiles.
    is_record: bool,
    /// It is, or is inside, a member that does not hold a board.
    is_ignored: bool,
    /// Whether its latest named member is to be ignored.
    ignores_member: bool,
    answers_before: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Brackets {
    open: Vec<List>,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// The earliest text that an error could still point at.
    pub fn first_offset(&self) -> Option<usize> {
        self.open.iter().find_map(|list| Some(list.tokens.first()?.at))
    }

    pub fn abandon(&mut self) {
        self.open.clear();
    }

    /// Takes the tokens of one line. After a fault it drops the rest, and returns false.
    pub fn read(&mut self, tokens: &[Token], shaper: &mut Shaper, source: &Source) -> bool {
        let mut tokens = tokens.iter().enumerate();
        if let Err(fault) =
            tokens.try_for_each(|(index, &token)| self.take(token, index, shaper, source))
        {
            self.abandon();
            shaper.refuse(fault, source);
            return false;
        }
        true
    }

    fn take(
        &mut self,
        token: Token,
        index: usize,
        shaper: &mut Shaper,
        source: &Source,
    ) -> Result<(), Fault> {
        match (token.kind, self.open.last_mut()) {
            (Kind::Open(bracket), _) => self.enter(token, bracket, shaper, source)?,
            (Kind::Close, None) => return Err(Fault::new(token.at, "this bracket closes nothing")),
            (Kind::Close, Some(_)) => self.leave(token, shaper, source)?,
            // The first token may be an instance number.
            (_, None)
                if token.is_tile()
                    && index > 0
                    && token.len < 16
                    && source.text(token.at, token.len) != "." =>
            {
                return Err(Fault::new(token.at, "this stands outside the brackets"));
            }
            (_, None) | (Kind::Separator(Rank::Tab), _) => {}
            (Kind::Label, Some(list)) => {
                let name = list.tokens.last().map_or("", |name| source.text(name.at, name.len));
                let name = name.trim_matches(['"', '\'']).to_lowercase();
                if name == "goal" {
                    shaper.notice("a goal in the input is not used; give it with --goal");
                }
                let holds_no_board = ["goal", "target", "size", "shape", "moves", "swap"];
                list.ignores_member = holds_no_board.iter().any(|word| name.contains(word));
                list.is_record = true;
                list.tokens.clear();
            }
            (Kind::Separator(_), Some(list)) if list.has_lists && list.tokens.is_empty() => {}
            (_, Some(list)) => list.tokens.push(token),
        }
        Ok(())
    }

    fn enter(
        &mut self,
        token: Token,
        bracket: char,
        shaper: &mut Shaper,
        source: &Source,
    ) -> Result<(), Fault> {
        if self.open.len() == MAX_DEPTH {
            return Err(Fault::new(token.at, format!("brackets nest more than {MAX_DEPTH} deep")));
        }
        let mut is_ignored = false;
        if let Some(outer) = self.open.last_mut() {
            // Words before a bracket name a type or a function.
            if let Some(tile) =
                outer.tokens.iter().find(|token| token.is_tile() && !outer.is_record)
            {
                return Err(Fault::new(tile.at, "this list mixes tiles with other lists"));
            }
            outer.tokens.clear();
            outer.has_lists = true;
            is_ignored = outer.is_ignored || outer.ignores_member;
        }
        // Rows do not hold lists, so a list that held rows has lost its closing bracket.
        if let [.., board, _] = &self.open[..]
            && board.has_rows
            && !board.is_record
            && bracket != '('
            && self.open[self.open.len() - 1].bracket == bracket
        {
            let at = shaper.first_offset().unwrap_or(token.at);
            shaper.refuse(Fault::new(at, "a bracket of this board is never closed"), source);
            self.open.remove(self.open.len() - 2);
        }
        self.open.push(List {
            bracket,
            tokens: Vec::new(),
            has_lists: false,
            has_rows: false,
            is_record: false,
            is_ignored,
            ignores_member: false,
            answers_before: shaper.answers(),
        });
        Ok(())
    }

    fn leave(&mut self, token: Token, shaper: &mut Shaper, source: &Source) -> Result<(), Fault> {
        let list = self.open.pop().expect("a list is open");
        let stray = list.tokens.iter().find(|token| matches!(token.kind, Kind::Cell(_)));
        if list.is_ignored {
            return Ok(());
        } else if !list.is_record
            && let Some(stray) = stray
        {
            if list.has_lists {
                return Err(Fault::new(stray.at, "this list mixes tiles with other lists"));
            }
            self.finish_row(&list, shaper, source);
            return Ok(());
        }
        if list.has_rows {
            // The round brackets of a call may wrap one row of a board that goes on outside them.
            let is_call = list.bracket == '(';
            match self.open.last_mut() {
                Some(outer) if is_call && (outer.has_rows || shaper.held_rows() == 1) => {
                    outer.has_rows = true;
                }
                _ if is_call || list.is_record => shaper.end(Ending::Gap, source),
                _ => shaper.end(Ending::Shaped, source),
            }
        }
        if !self.is_open() && shaper.answers() == list.answers_before && shaper.held_rows() == 0 {
            return Err(Fault::new(token.at, "these brackets hold no board"));
        }
        Ok(())
    }

    fn finish_row(&mut self, list: &List, shaper: &mut Shaper, source: &Source) {
        if let Some(rows) = line::split_rows(&list.tokens) {
            return shaper.grid(rows, source);
        }
        let row: Row = line::cells(&list.tokens);
        let is_nested = self.open.iter().any(|outer| outer.bracket != '(' || list.bracket == '(');
        let had_rows =
            self.open.last_mut().is_some_and(|outer| std::mem::replace(&mut outer.has_rows, true));
        if is_nested { shaper.nested_row(row, !had_rows, source) } else { shaper.list(row, source) }
    }
}
