//! Each line goes to the first that knows it: the plainest grammar, a named format, or `tidy`.

use super::entry::Entry;
use super::error::{ReadError, quoted};
use super::goals::Role;
use super::grammar;
use super::lines::MAX_BOARD_BYTES;
use super::named::{self, Named};
use super::notice::Guess;
use super::source::Fault;
use super::tidy::block::Seam;
use super::tidy::brackets::Brackets;
use super::tidy::gather::Gatherer;
use super::tidy::line::{self, Line};
use super::tidy::title;
use super::tokens::{self, Kind, Row, Token};
use crate::board::{Board, Size};

#[derive(Clone, Debug, Default)]
pub(super) struct Page {
    pub gatherer: Gatherer,
    /// The input is of a kind that holds no boards.
    pub has_stopped: bool,
    pub brackets: Brackets,
    named: Named,
    tokens: Row,
    lines_done: usize,
    /// The characters of the current line that were read already.
    columns_done: usize,
    /// The rest of the line is a comment, or belongs to a board that was refused.
    is_discarding: bool,
}

impl Page {
    fn is_between_boards(&self) -> bool {
        !self.brackets.is_open() && self.columns_done == 0 && self.named.is_idle()
    }

    /// Yields what may be whole without waiting for the next line.
    pub fn pause(&mut self) {
        if !self.brackets.is_open() && !self.has_stopped {
            self.gatherer.pause();
            self.gatherer.known.out.pause();
        }
    }

    /// Reads a line, or a part of a long one.
    pub fn read(&mut self, text: &str, ends_line: bool) {
        if !self.is_discarding && !self.has_stopped {
            self.is_discarding = self.read_plainest(text).is_none() && !self.read_any(text);
        }
        if ends_line {
            (self.lines_done, self.columns_done, self.is_discarding) =
                (self.lines_done + 1, 0, false);
        } else {
            self.columns_done += text.chars().count();
        }
    }

    fn read_plainest(&mut self, text: &str) -> Option<()> {
        let is_free = self.is_between_boards() && self.gatherer.block.rows.is_empty();
        let (tiles, rows) = is_free.then(|| grammar::plainest(text.as_bytes()))??;
        let (known, cells) = (&self.gatherer.known, tiles.len());
        let size = match rows {
            1 => known.size.or(Size::new(cells.isqrt(), cells.isqrt()).ok())?,
            _ => Size::new(rows, cells / rows).ok()?,
        };
        let is_board = size.cells() == cells && size.rows() > 1;
        (is_board && self.gatherer.is_ready_for(size, rows == 1)).then(|| {
            self.gatherer.known.accept(Ok(Entry::new(Board::of(size, tiles), self.lines_done + 1)))
        })
    }

    /// The earliest text that an error could still point at.
    fn first_offset(&self) -> Option<usize> {
        let top = self.gatherer.block.rows.first().map(|row| row[0].at);
        top.into_iter().chain(self.brackets.first_offset()).min()
    }

    /// Returns whether the rest of the line, if there is any, should be read.
    fn read_any(&mut self, text: &str) -> bool {
        let (line, held) = (self.lines_done + 1, self.first_offset());
        if text.is_empty() && self.named.is_idle() {
            if !self.brackets.is_open() {
                self.gatherer.seam(Seam::Gap);
            }
            return false;
        }
        let at = self.gatherer.known.source.push(text, line, self.columns_done, held);
        if let Some(cause) =
            named::unsupported(text).filter(|_| !self.gatherer.known.has_good_board)
        {
            if self.gatherer.block.rows.len() > 1
                && self.gatherer.block.is_whole(&self.gatherer.known)
            {
                self.gatherer.close();
            } else {
                self.gatherer.known.out.refuse(ReadError::on_line(line, cause));
                self.has_stopped = true;
                return false;
            }
        }
        if at + text.len() - held.unwrap_or(at) > MAX_BOARD_BYTES {
            // Rows that a gap has ended are not to blame for the text that follows it.
            self.gatherer.pause();
            let start = self.first_offset().unwrap_or(at);
            if at + text.len() - start > MAX_BOARD_BYTES {
                self.brackets = Brackets::default();
                self.gatherer
                    .refuse_and_skip(Fault(start, "this board's text is longer than 4 MiB".into()));
                return false;
            }
        }
        let is_open = self.brackets.is_open();
        let range = if is_open {
            Some(0..text.len())
        } else {
            self.named.read(text, line, &mut self.gatherer)
        };
        range.is_some_and(|range| self.tidy(&text[range.clone()], at + range.start))
    }

    fn tidy(&mut self, text: &str, at: usize) -> bool {
        let Self { tokens, gatherer, brackets, .. } = self;
        let comment = tokens::tokenize(text, at, tokens);
        if brackets.is_open() {
            return brackets.read(tokens, gatherer) && comment.is_none();
        }
        let name = line::name_length(tokens, &gatherer.known.source);
        let name_end =
            tokens.drain(..name).next_back().map_or(0, |token| token.at + token.len - at);
        let kind = match line::classify(tokens, name > 0, &gatherer.known.source) {
            // Spaced out, the strokes could be blanks or walls.
            Line::Row(row) if row.len() > 2 && line::is_rule(text) && !text.contains('|') => {
                Line::Text
            }
            _ if line::is_rule(text) => Line::Rule,
            Line::Text if name == 0 && tokens.iter().any(|token| token.rank().is_some()) => {
                match line::rows_of(tokens) {
                    Line::Row(row) if gatherer.has_room_for(&row) => Line::Row(row),
                    _ => Line::Text,
                }
            }
            kind => kind,
        };
        let is_title = matches!(kind, Line::Text | Line::Doubtful(_));
        let words = || tokens.iter().filter(|token| token.kind == Kind::Word).count();
        let has_value = || tokens.iter().any(|token| token.kind != Kind::Marker);
        let role = match (is_title, name) {
            (false, 0) => {
                comment.filter(|_| tokens.is_empty()).and_then(|_| title::sole_role(text))
            }
            // The headings of columns may well end in `goal`.
            (true, 0) if words() > 1 && text.contains([',', ';', '\t', '|']) => None,
            // After a titled start, even a bare `end` is its goal.
            (true, 0) => title::role(text, gatherer.known.out.awaits_goal()),
            (true, _) if matches!(kind, Line::Text) && has_value() => None,
            _ => title::role(&text[..name_end], true),
        };
        if let Some(goal) = is_title.then(|| title::named_goal(text)).flatten() {
            gatherer.close();
            gatherer.known.out.add_named(goal, gatherer.known.source.line(at));
            return false;
        }
        role.into_iter().for_each(|role| gatherer.title(role));
        if let Some(comment) = comment {
            read_comment(&text[comment..], at + comment, gatherer);
        }
        match kind {
            Line::Empty if comment.is_none() => gatherer.seam(Seam::Gap),
            Line::Empty => gatherer.seam(Seam::Comment),
            Line::Rule => gatherer.seam(Seam::Rule),
            Line::Row(row) => gatherer.row(row),
            Line::Grid(rows) => gatherer.grid(rows),
            Line::Brackets => return brackets.read(tokens, gatherer) && comment.is_none(),
            Line::Doubtful(row) if role.is_none() || name > 0 => gatherer.row(row),
            _ if role.is_some() => {}
            _ => {
                gatherer.seam(Seam::Gap);
                gatherer.known.note(at, Guess::Text(quoted(text)));
                if gatherer.block.rows.is_empty() {
                    gatherer.known.out.role.take_if(|role| *role == Role::Goal);
                }
            }
        }
        false
    }

    pub fn finish(&mut self) {
        if self.has_stopped {
            return;
        } else if self.brackets.is_open() {
            let at = self.first_offset().unwrap_or(self.gatherer.known.source.start());
            self.brackets = Brackets::default();
            self.gatherer.refuse(Fault(at, "a bracket is never closed".into()));
        }
        self.named.finish(&mut self.gatherer);
        self.gatherer.close();
        self.gatherer.known.finish();
    }
}

/// A `#` before nothing but tiles may be a wall.
fn read_comment(comment: &str, at: usize, gatherer: &mut Gatherer) {
    let is_cell = |token: &Token| token.is_tile() || token.place().is_some();
    let (mut tokens, inner) = (Row::new(), comment.replace('#', " "));
    tokens::tokenize(inner.trim_start_matches('/'), 0, &mut tokens);
    let is_amid_cells = gatherer.known.source.column(at) > 0
        && comment.strip_prefix('#').is_some_and(|it| it.starts_with(|c| !matches!(c, ' ' | '#')));
    if is_amid_cells
        || tokens.iter().all(|token| is_cell(token) || !token.is_filled()) && !line::is_rule(&inner)
    {
        gatherer.known.wall = Some(at).filter(|_| comment.starts_with('#'));
        if is_amid_cells || tokens.iter().any(is_cell) {
            gatherer.known.note(at, Guess::Tiles(format!("the comment {}", quoted(comment))));
        }
    }
}
