//! Nested lists: each innermost list is a row, and the list around it ends a board.

use std::mem::take;

use super::gather::Gatherer;
use super::line::{self, Line};
use super::title;
use crate::board::Size;
use crate::text::error::quoted;
use crate::text::goals::{Goals, Role};
use crate::text::notice::Guess;
use crate::text::source::Fault;
use crate::text::tokens::{Kind, Row, TAB, Token};

const MAX_DEPTH: usize = 16;
/// Parts of the keys whose lists are no boards.
const OTHER_KEYS: [&str; 8] =
    ["goal", "target", "size", "shape", "moves", "swap", "columns", "index"];
/// Taquin's own answers have one of the first keys, and then the second hold no puzzles.
const ANSWER_KEYS: [&str; 2] = ["metric", "solvable"];
const WORKING_KEYS: [&str; 5] = ["stages", "trace", "doubtful", "detours", "phases"];
const SIDE_KEYS: [[&str; 2]; 2] = [["rows", "height"], ["cols", "width"]];
const MIXED: &str = "this list mixes tiles with other lists";

#[derive(Clone, Debug, Default)]
struct List {
    bracket: char,
    /// Its own cells and separators, since the last list or key inside it.
    tokens: Row,
    has_lists: bool,
    has_rows: bool,
    /// The latest, in an object or a call, whose own values are not tiles.
    key: Option<String>,
    has_goal: bool,
    is_answer: bool,
    sides: [Option<usize>; 2],
    /// It is, or is inside, a member that holds no board.
    is_ignored: bool,
    boards_before: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Brackets {
    open: Vec<List>,
}

type Done = Result<(), Fault>;

impl Brackets {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// The earliest text that an error could still point at.
    pub fn first_offset(&self) -> Option<usize> {
        self.open.iter().find_map(|list| Some(list.tokens.first()?.at))
    }

    /// Takes the tokens of one line. After a fault it drops the rest, and returns false.
    pub fn read(&mut self, tokens: &[Token], gatherer: &mut Gatherer) -> bool {
        let done = tokens
            .iter()
            .enumerate()
            .try_for_each(|(index, &token)| self.take(token, index, gatherer));
        done.map_err(|fault| (self.open.clear(), gatherer.refuse(fault))).is_ok()
    }

    fn take(&mut self, token: Token, index: usize, gatherer: &mut Gatherer) -> Done {
        let is_outermost = self.open.iter().rev().skip(1).all(|list| list.key.is_none());
        let text = gatherer.known.source.text(token.at, token.len);
        match (token.kind, self.open.last_mut()) {
            (Kind::Open(bracket), _) => self.enter(token, bracket, gatherer)?,
            (Kind::Close, None) => {
                return Err(Fault(token.at, "this bracket closes nothing".into()));
            }
            (Kind::Close, Some(_)) => self.leave(token, gatherer)?,
            (Kind::Number(_), None) if index == 0 => gatherer.known.note(token.at, Guess::Index),
            (Kind::Number(_), None) => {
                return Err(Fault(token.at, "this stands outside the brackets".into()));
            }
            (Kind::Word, None) => {
                title::role(text, true).into_iter().for_each(|role| gatherer.title(role))
            }
            (_, None) | (TAB, _) => {}
            (Kind::Label, Some(list)) => {
                if list.key.is_none()
                    && is_outermost
                    && list.bracket == '{'
                    && gatherer.known.out.role.is_none()
                {
                    gatherer.end_member();
                    gatherer.known.out.begin_record();
                }
                let key =
                    list.tokens.pop().map_or("", |key| gatherer.known.source.text(key.at, key.len));
                let key = key.trim_matches(['"', '\'']).to_lowercase();
                list.end_member(gatherer);
                list.is_answer |= ANSWER_KEYS.contains(&&*key) && list.has_goal;
                list.key = Some(key);
            }
            (Kind::Separator(_), Some(list)) if list.has_lists && list.tokens.is_empty() => {}
            (_, Some(list)) => list.tokens.push(token),
        }
        Ok(())
    }

    fn enter(&mut self, token: Token, bracket: char, gatherer: &mut Gatherer) -> Done {
        if self.open.len() == MAX_DEPTH {
            return Err(Fault(
                token.at,
                format!("brackets nest more than {MAX_DEPTH} deep").into(),
            ));
        }
        let mut is_ignored = false;
        if let Some(outer) = self.open.last_mut() {
            // Words before a bracket name a type or a function.
            let tokens = take(&mut outer.tokens);
            if let Some(tile) = tokens.iter().find(|it| it.is_tile() && outer.key.is_none()) {
                return Err(Fault(tile.at, MIXED.into()));
            }
            outer.has_lists = true;
            is_ignored = outer.is_ignored || !outer.begin_member(gatherer);
        }
        // Rows do not hold lists, so a list that held rows has lost its closing bracket.
        if let [.., board, row] = &self.open[..]
            && board.has_rows
            && board.key.is_none()
            && row.key.is_none()
            && bracket != '('
            && row.bracket == bracket
        {
            let at = gatherer.block.rows.first().map_or(token.at, |row| row[0].at);
            gatherer.refuse(Fault(at, "a bracket of this board is never closed".into()));
            self.open.remove(self.open.len() - 2);
        }
        self.open.push(List {
            bracket,
            is_ignored,
            boards_before: gatherer.known.boards,
            ..List::default()
        });
        Ok(())
    }

    fn leave(&mut self, token: Token, gatherer: &mut Gatherer) -> Done {
        let mut list = self.open.pop().expect("a list is open");
        let cell = list.tokens.iter().find(|token| token.rank().is_none()).copied();
        match cell {
            Some(cell) if list.is_ignored && cell.is_tile() => {
                gatherer.known.note(cell.at, Guess::Tiles("a list by its key".to_owned()));
                return Ok(());
            }
            _ if list.is_ignored => return Ok(()),
            _ if list.key.is_some() => {
                list.end_member(gatherer);
                list.announce(gatherer);
            }
            Some(cell) if list.has_lists => return Err(Fault(cell.at, MIXED.into())),
            Some(_) => {
                self.end_row(&list, gatherer);
                return Ok(());
            }
            None => {}
        }
        // The round brackets of a call may wrap one row of a board that goes on outside them.
        match self.open.last_mut() {
            Some(outer)
                if list.has_rows
                    && list.bracket == '('
                    && (outer.has_rows || gatherer.block.rows.len() == 1) =>
            {
                outer.has_rows = true;
            }
            _ if list.bracket == '(' || list.key.is_some() => gatherer.end_member(),
            _ if list.has_rows => gatherer.close(),
            _ => {}
        }
        if list.key.is_some() {
            gatherer.known.announced = None;
            gatherer.known.out.expects_goal &= self.is_open();
        }
        if list.has_goal && gatherer.known.out.goals != Goals::Next {
            gatherer.known.out.end_puzzle();
        }
        if !self.is_open()
            && gatherer.known.boards == list.boards_before
            && gatherer.block.rows.is_empty()
        {
            return Err(Fault(token.at, "these brackets hold no board".into()));
        }
        Ok(())
    }

    fn end_row(&mut self, list: &List, gatherer: &mut Gatherer) {
        let is_nested = self.open.iter().any(|outer| outer.bracket != '(' || list.bracket == '(');
        match line::rows_of(&list.tokens) {
            Line::Row(row) => {
                self.open.last_mut().into_iter().for_each(|outer| outer.has_rows = true);
                if is_nested { gatherer.member(row) } else { gatherer.list(row) }
            }
            Line::Grid(rows) => gatherer.grid(rows),
            _ => {}
        }
    }
}

impl List {
    fn announce(&self, gatherer: &mut Gatherer) {
        if let [Some(rows), Some(cols)] = self.sides {
            gatherer.known.announced =
                Size::new(rows, cols).ok().map(|size| (size, gatherer.known.boards));
        }
    }

    /// Ends the member before, and returns whether this one may hold a board.
    fn begin_member(&mut self, gatherer: &mut Gatherer) -> bool {
        let Some(key) = &self.key else { return true };
        let role = title::role(key, true);
        let is_working = self.is_answer && WORKING_KEYS.contains(&&**key);
        if is_working || role.is_none() && OTHER_KEYS.iter().any(|part| key.contains(part)) {
            return false;
        }
        gatherer.end_member();
        self.announce(gatherer);
        gatherer.known.out.role = role.or(gatherer.known.out.role);
        self.has_goal |= role == Some(Role::Goal);
        true
    }

    /// A value without brackets may be a side, a goal's name, or a board in a string.
    fn end_member(&mut self, gatherer: &mut Gatherer) {
        let mut value = take(&mut self.tokens);
        while value.pop_if(|token| token.rank().is_some_and(|rank| rank < 2)).is_some() {}
        let (Some(key), Some(first), false) = (&self.key, value.first().copied(), self.is_ignored)
        else {
            return;
        };
        let text = gatherer.known.source.text(first.at, first.len);
        let is_goal = title::role(key, true) == Some(Role::Goal);
        let is_board = is_goal || title::is_about_a_board(key);
        if let Some(side) = SIDE_KEYS.iter().position(|keys| keys.contains(&&**key)) {
            self.sides[side] = first.number();
        } else if let Some(goal) =
            title::standard_goal(text.trim_matches(['"', '\''])).filter(|_| is_goal)
        {
            self.begin_member(gatherer);
            gatherer.known.out.role = None;
            gatherer.known.out.add_named(goal, gatherer.known.source.line(first.at));
        } else if key == "moves" && first.number().is_none_or(|_| value.len() > 1) {
            let last = value[value.len() - 1];
            let moves =
                gatherer.known.source.text(first.at, last.at + last.len - first.at).to_owned();
            gatherer.end_member();
            gatherer.known.out.add_moves(&moves, gatherer.known.boards > self.boards_before);
        } else if is_board {
            let text = quoted(text);
            match line::classify(&mut value, true, &gatherer.known.source) {
                Line::Row(row) if self.begin_member(gatherer) => gatherer.member(row),
                Line::Grid(rows) if self.begin_member(gatherer) => gatherer.grid(rows),
                _ if is_goal => gatherer.known.note(first.at, Guess::Text(text)),
                _ => {}
            }
        }
    }
}
