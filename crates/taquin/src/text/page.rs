//! Statements become drafts: each is a named format, figures with text around them, or only text.

use std::ops::Range;
use std::sync::Arc;

use super::account::{Place, Remark, Title, account};
use super::draft::{Claim, Draft, Written, WrittenGoal};
use super::error::{ReadError, Remedy};
use super::forms::row::{self, Row};
use super::forms::tokens::{Kind, Source, Statement, Token, plain as folded, tokenize};
use super::forms::{figures, plain};
use super::lines::{Lines, MAX_RECORD_BYTES};
use super::moves::listing::Listing;
use super::named::{Named, Step};
use super::pairing::{Form, Pairing, Setting};
use super::paragraph::Paragraph;
use super::settings::{Goals, Settings};
use super::statements::{NEVER_CLOSED, Statements};
use super::vocabulary::{self, Sense};

pub(super) const SECOND_BOARD: &str = "this is a second board, where one board is wanted";

#[derive(Debug)]
pub(super) struct Page {
    pub pairing: Pairing,
    pub settings: Arc<Settings>,
    paragraph: Paragraph,
    named: Named,
    /// Lines of digits that may be the next grid of a batch, each with a slash, and the first one's number.
    held: (String, usize),
    /// The lines of moves since the last board, and the first one's number.
    moves: (String, usize),
    /// The title of moves that the line before had alone.
    moves_title: Option<&'static str>,
}

impl Page {
    pub fn new(settings: Arc<Settings>) -> Self {
        let paragraph = Paragraph::new(settings.cells(), settings.wide_cells.is_some());
        Self {
            pairing: Pairing::new(settings.goals),
            paragraph,
            named: Named::default(),
            held: Default::default(),
            moves: Default::default(),
            moves_title: None,
            settings,
        }
    }

    /// Takes a board in one of the plainest spellings, if that is what `text` is.
    pub fn read_plain(&mut self, text: &str, line: usize) -> bool {
        let plain = plain::read(text).filter(|_| self.may_be_plain() && self.held.0.is_empty());
        let Some((tiles, rows)) = plain.filter(|(tiles, rows)| {
            *rows > 1 || self.paragraph.takes_flat(tiles.len(), &mut self.pairing)
        }) else {
            return false;
        };
        self.end_moves();
        if rows > 1 && !self.paragraph.is_empty() {
            self.close();
        }
        let form = if rows > 1 && !text.starts_with('[') { Form::Own } else { Form::Other };
        self.pairing.add_plain(Draft::new(Written::Plain(tiles, rows), line), form);
        true
    }

    fn may_be_plain(&self) -> bool {
        self.named.is_idle() && self.settings.blank.is_none()
    }

    pub fn read(&mut self, statement: Result<Statement, ReadError>) {
        let statement = match statement {
            Ok(statement) => statement,
            Err(error) => return self.add(Draft::bad(error), Form::Other),
        };
        let Statement { text, line, column } = statement;
        let is_row = column == 0 && plain::may_be_row(text, self.held.0.len());
        if is_row && self.may_be_plain() && self.paragraph.next_grid().is_some() {
            self.held.1 = if self.held.0.is_empty() { line } else { self.held.1 };
            return self.held.0.extend([text, "/"]);
        }
        self.read_held(text.is_empty());
        self.read_any(statement);
    }

    /// With an empty line after them, they may be a plain grid like those before.
    fn read_held(&mut self, is_ended: bool) {
        let (mut held, first) = std::mem::take(&mut self.held);
        let Some(text) = held.strip_suffix('/') else { return };
        let is_next = |it: &(Vec<u16>, usize)| {
            is_ended && it.1 > 1 && self.paragraph.next_grid() == Some(it.0.len())
        };
        match plain::read(text).filter(is_next) {
            Some((tiles, rows)) => {
                self.add(Draft::new(Written::Plain(tiles, rows), first), Form::Other)
            }
            None => (first..)
                .zip(text.split('/'))
                .for_each(|(line, text)| self.read_any(Statement { text, line, column: 0 })),
        }
        held.clear();
        self.held.0 = held;
    }

    fn read_any(&mut self, statement: Statement) {
        let (text, line) = (statement.text, statement.line);
        if self.read_plain(text.trim(), line) {
            return;
        }
        let step = self.named.read(text, line, || self.paragraph.take_size());
        if matches!(step, Step::Pass) && self.read_moves(text, line) {
            return;
        }
        match step {
            Step::Pass if text.trim().is_empty() || is_rule(text) => {
                self.paragraph.rule(text.trim(), line, &mut self.pairing)
            }
            Step::Pass => self.read_tokens(statement),
            Step::Skip => {}
            Step::Doubt(cause) => {
                self.close();
                let claims = vec![(Claim::Fault, ReadError::on_line(line, cause))];
                self.pairing.remark(Remark {
                    roles: vec![Title::Goal],
                    claims,
                    line,
                    ..Remark::default()
                });
            }
            step => self.add_named(step),
        }
    }

    /// Takes a line of moves for the board before it, if that is what `text` is.
    fn read_moves(&mut self, text: &str, line: usize) -> bool {
        let (above, goes_on) = (self.moves_title.take(), !self.moves.0.is_empty());
        let listing = Listing::of(text);
        let Some(listing) = listing.filter(|it| self.follows_board(it, above, goes_on)) else {
            self.end_moves();
            self.moves_title = listing.filter(|it| it.moves.is_empty()).and_then(|it| it.title);
            return false;
        };
        if listing.title.is_some() || !goes_on {
            self.end_moves();
            self.close();
            self.moves.1 = line;
        }
        if self.moves.0.len() <= MAX_RECORD_BYTES {
            self.moves.0.extend([listing.moves, "\n"]);
        }
        true
    }

    fn follows_board(&self, listing: &Listing, above: Option<&str>, goes_on: bool) -> bool {
        if listing.directions == 0 && listing.title.or(above).is_none() {
            return false;
        }
        let last = self.pairing.last_board();
        let may_be_tiles = || {
            self.paragraph.may_go_on_with(listing.moves) || last.is_some_and(Written::has_letters)
        };
        let cells = self.paragraph.cells().or(last.map(Written::len));
        cells.is_some_and(|cells| listing.is_moves(cells, above, goes_on))
            && (listing.title.or(above).is_some() || goes_on || !may_be_tiles())
    }

    fn end_moves(&mut self) {
        self.moves_title = None;
        if !self.moves.0.is_empty() {
            let (text, line) = std::mem::take(&mut self.moves);
            let moves = (text.len() <= MAX_RECORD_BYTES).then(|| text.trim_end().into());
            self.pairing.add_moves(moves, line);
        }
    }

    fn add_named(&mut self, step: Step) {
        match step {
            Step::Found(Err(cause), line) => {
                self.add(Draft::bad(ReadError::on_line(line, cause)), Form::Listed)
            }
            Step::Found(Ok(puzzles), line) => {
                for puzzle in puzzles {
                    let goal = puzzle.goal.map(|goal| self.goal_field(&goal, line));
                    let (moves, timing) =
                        (puzzle.moves.map(Into::into), puzzle.timing.map(Arc::new));
                    self.add(
                        Draft { goal, moves, timing, ..self.field(&puzzle.board, line) },
                        Form::Listed,
                    );
                }
            }
            _ => {}
        }
    }

    pub fn add(&mut self, draft: Draft, form: Form) {
        self.read_held(false);
        self.end_moves();
        self.close();
        self.pairing.add_plain(draft, form);
    }

    fn read_tokens(&mut self, statement: Statement) {
        let source = Arc::new(Source {
            text: statement.text.to_owned(),
            blank: self.settings.blank.clone(),
        });
        let tokens = tokenize(statement, &source);
        if row::may_be_title(&tokens, &source) {
            let len = source.span(&tokens).len() as u32;
            let comment = Token { kind: Kind::Comment, len, ..tokens[0] };
            let (remark, row) =
                (account(&[comment], &source, Place::Alone), Row::of(tokens, &source));
            return self.paragraph.push_doubtful(row, remark, &mut self.pairing);
        }
        let figures = match figures::find(&tokens, &source) {
            Ok(figures) if !figures.is_empty() => figures,
            Err(at) if tokens.iter().filter(|it| it.kind.is_cell()).nth(1).is_some() => {
                let is_open = matches!(tokens[at].kind, Kind::Open(_));
                let cause =
                    if is_open { NEVER_CLOSED } else { "this bracket closes none of its kind" };
                return self.refuse(&tokens, &source, source.error(&tokens[at], cause));
            }
            _ => return self.read_text(&tokens, &source),
        };
        let nexts =
            Vec::from_iter(figures.iter().skip(1).map(|next| Some(next.span.start)).chain([None]));
        let mut from = 0;
        for (mut figure, next) in figures.into_iter().zip(nexts) {
            let Range { start, end } = figure.span;
            let mut remark = account(&tokens[from..start], &source, Place::Before);
            from =
                next.map_or(tokens.len(), |next| end + trailing(&tokens[end - 1..next], &source));
            let mut after = account(&tokens[end..from], &source, Place::After);
            after.roles.retain(|_| tokens[from - 1].line == tokens[end - 1].line);
            remark.add(Remark { title: None, ..after });
            // A grid is reshaped, where a flat list is only given its shape.
            if figure.is_nested && source.span(&tokens[end..from]).contains("reshape") {
                remark.claims.iter_mut().for_each(|it| it.0 = Claim::Fault);
            }
            if !remark.roles.is_empty() {
                self.close();
            }
            let setting = Setting { remark, twin: figure.twin, form: Form::Other };
            match figure.is_nested {
                true => self.paragraph.push_nested(figure.rows, setting, &mut self.pairing),
                false => self.paragraph.push(figure.rows.remove(0), setting, &mut self.pairing),
            }
        }
    }

    /// A line with a fault may be a row of the board around it, so it goes with the others.
    fn refuse(&mut self, tokens: &[Token], source: &Arc<Source>, error: ReadError) {
        let cells =
            Vec::from_iter(tokens.iter().copied().filter(|it| it.kind.is_cell() && it.len > 0));
        if cells.is_empty() {
            return self.add(Draft::bad(error), Form::Other);
        }
        let remark = Remark { claims: vec![(Claim::Fault, error)], ..Remark::default() };
        let row = Row::of(cells, source);
        self.paragraph.push(row, Setting { remark, ..Setting::default() }, &mut self.pairing);
    }

    fn read_text(&mut self, tokens: &[Token], source: &Arc<Source>) {
        if let Some(goal) = vocabulary::standard_goal(&source.text)
            && self.paragraph.is_empty()
            && self.pairing.take_goal_title()
        {
            let (goal, line) = (Some(goal), tokens[0].line);
            return self.pairing.remark(Remark { goal, line, ..Remark::default() });
        }
        let mut remark = account(tokens, source, Place::Alone);
        let items = Vec::from_iter(
            tokens
                .iter()
                .copied()
                .filter(|it| it.kind == Kind::Word || it.kind.is_cell() && it.len > 0),
        );
        let is_title = |word: &Token| {
            let text = source.of(word);
            let is_capitalised = items.len() == 1
                && text.starts_with(char::is_uppercase)
                && text.matches(char::is_lowercase).count() > 1;
            source.is_name(word)
                && (is_capitalised
                    || vocabulary::senses(text)
                        .any(|it| matches!(it, Sense::Board | Sense::Case | Sense::End)))
        };
        let words = Vec::from_iter(items.iter().filter(|it| it.kind == Kind::Word));
        let is_one_piece = !source.span(tokens).contains(char::is_whitespace);
        let is_short = words.len() == 1 && items.len() <= 2 || is_one_piece && !words.is_empty();
        let is_doubtful = is_short
            && !is_title(words[0])
            && tokens.last().is_some_and(|it| it.kind != Kind::Label)
            && (is_one_piece || tokens.iter().all(|it| it.kind != Kind::Label));
        let is_wordless = words.iter().all(|it| !source.is_name(it));
        let is_frame = source.text.contains("--") && source.text.contains(['+', '|']);
        if let Some(at) =
            remark.claims.iter().position(|it| it.0 == Claim::Fault && is_wordless && !is_frame)
        {
            self.refuse(tokens, source, remark.claims.swap_remove(at).1);
        } else if is_doubtful
            && !is_frame
            && remark.goal.is_none()
            && (items.len() == 2 && words.len() == 1 || remark.roles.is_empty())
        {
            self.paragraph.push_doubtful(Row::of(items, source), remark, &mut self.pairing);
        } else if (items.is_empty() || is_frame) && remark.roles.is_empty() && remark.goal.is_none()
        {
            let title = remark.title.filter(|it| !it.1.is_empty());
            self.paragraph.gap(Remark { title, ..remark }, &mut self.pairing);
        } else {
            self.close();
            self.pairing.remark(remark);
        }
    }

    fn close(&mut self) {
        self.paragraph.close(&mut self.pairing);
    }

    pub fn pause(&mut self) {
        self.read_held(false);
        self.end_moves();
        self.paragraph.pause(&mut self.pairing);
        self.pairing.pause();
    }

    /// Ends the text, but not yet the pairing.
    pub fn end_text(&mut self) {
        self.read_held(false);
        self.end_moves();
        let step = self.named.finish();
        self.add_named(step);
        self.close();
    }

    /// The one puzzle in a field of a table or of a named format.
    pub fn field(&self, text: &str, line: usize) -> Draft {
        match plain::read(text.trim()).filter(|_| self.settings.blank.is_none()) {
            Some((tiles, rows)) => Draft::new(Written::Plain(tiles, rows), line),
            None => self.inner(text, line).only(),
        }
    }

    /// The same for a goal, which may be a name, stand under a title, or follow its board.
    pub fn goal_field(&self, text: &str, line: usize) -> WrittenGoal {
        if let Some(goal) = vocabulary::standard_goal(text) {
            return WrittenGoal::Named(goal.into());
        }
        let mut inner = plain::read(text.trim()).is_none().then(|| self.inner(text, line));
        if let Some(goal) = inner.as_mut().and_then(|it| it.pairing.take_lone_goal()) {
            return goal;
        }
        inner.map_or_else(|| self.field(text, line), Page::only).into_goal()
    }

    fn inner(&self, text: &str, first_line: usize) -> Self {
        let settings = match self.settings.goals {
            Goals::Next => {
                Arc::new(Settings { goals: Goals::Titled, ..Settings::clone(&self.settings) })
            }
            _ => self.settings.clone(),
        };
        let (mut page, mut statements) = (Self::new(settings), Statements::default());
        Lines::default().feed(text, true, |mut line| {
            line.number += first_line - 1;
            statements.read(line, &mut |statement| page.read(statement));
        });
        statements.finish(&mut |statement| page.read(statement));
        page.end_text();
        page
    }

    fn only(mut self) -> Draft {
        self.pairing.finish();
        match &self.pairing.ready[..] {
            [_, second, ..] => Draft::bad(
                ReadError::on_line(second.line, SECOND_BOARD).with_remedy(Remedy::GoalNext),
            ),
            _ => self.pairing.ready.swap_remove(0),
        }
    }
}

/// How many of the tokens between two figures go with the first, whose last token starts `tokens`.
fn trailing(tokens: &[Token], source: &Source) -> usize {
    let (last, between) = (&tokens[0], &tokens[1..]);
    let is_sign = |it: &&Token| {
        it.line == last.line
            && !matches!(it.kind, Kind::Open(_))
            && !source.of(it).starts_with(char::is_alphabetic)
    };
    let end = between.iter().position(|it| source.of(it) == "}");
    let end = end.or_else(|| {
        between.iter().rposition(|it| {
            it.line == last.line && (it.kind.rank().is_some() || it.kind == Kind::Comment)
        })
    });
    end.map_or(0, |at| at + 1).max(between.iter().take_while(is_sign).count())
}

/// A line that only frames or parts others.
fn is_rule(text: &str) -> bool {
    let is_drawn = |c: char| ('─'..='╿').contains(&c) && folded(c) != '|';
    let is_stroke = |c: char| "-=+*_~#.:|".contains(folded(c)) || c.is_whitespace() || is_drawn(c);
    let has_run = |stroke: &str| text.contains(stroke);
    text.chars().all(is_stroke)
        && (text.contains(is_drawn)
            || ["+", "---", "===", "***", "___", "~~~", "###", "...", "|-|", "|--", ":-"]
                .into_iter()
                .any(has_run))
}
