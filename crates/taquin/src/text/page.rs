//! Statements become drafts: each is a named format, figures with text around them, or only text.

use std::sync::Arc;

use super::account::{Place, Remark, Role, account};
use super::block::{Block, Line};
use super::draft::{Claim, Draft, Written, WrittenGoal};
use super::error::{ReadError, Remedy};
use super::forms::cells::{Row, is_square};
use super::forms::figures::{self, Figure};
use super::forms::layout::Known;
use super::forms::plain;
use super::forms::tokens::{Kind, Source, Statement, Token, plain as folded, tokenize};
use super::lines::Lines;
use super::named::{Named, Step};
use super::pairing::{Fit, Form, Pairing, Setting};
use super::settings::{Goals, Settings};
use super::statements::Statements;
use super::vocabulary;

pub(super) const SECOND_BOARD: &str = "this is a second board, where one board is wanted";

#[derive(Debug)]
pub(super) struct Page {
    pub pairing: Pairing,
    pub settings: Arc<Settings>,
    block: Block,
    named: Named,
}

impl Page {
    pub fn new(settings: Arc<Settings>) -> Self {
        let known = Known {
            size: settings.size,
            cells: settings.cells(),
            is_wide: settings.wide_cells.is_some(),
            ..Known::default()
        };
        Self {
            pairing: Pairing::new(settings.goals),
            block: Block::new(known),
            named: Named::default(),
            settings,
        }
    }

    /// Takes a board in one of the plainest spellings, if that is what `text` is.
    pub fn read_plain(&mut self, text: &str, line: usize) -> bool {
        let plain =
            plain::read(text).filter(|_| self.named.is_idle() && self.settings.blank.is_none());
        let Some((tiles, rows)) =
            plain.filter(|(tiles, rows)| *rows > 1 || self.block.takes_flat(tiles.len()))
        else {
            return false;
        };
        if rows > 1 {
            self.close();
        }
        let form = if rows > 1 && !text.starts_with('[') { Form::Own } else { Form::Other };
        self.pairing.add(
            Draft::new(Written::Plain(tiles, rows), line),
            Setting { form, ..Setting::default() },
        );
        true
    }

    pub fn read(&mut self, statement: Result<Statement, ReadError>) {
        let statement = match statement {
            Ok(statement) => statement,
            Err(error) => return self.add(Draft::bad(error), Form::Other),
        };
        let (text, line) = (statement.text, statement.line);
        if self.read_plain(text.trim(), line) {
            return;
        }
        match self.named.read(text, line, || self.block.take_size()) {
            Step::Pass
                if is_rule(text) && !text.trim().bytes().all(|it| it == b'#' || it == b'=') =>
            {
                self.block.gap()
            }
            Step::Pass => self.read_tokens(statement),
            Step::Skip => {}
            Step::Doubt(cause) => {
                self.close();
                let claims = vec![(Claim::Fault, ReadError::on_line(line, cause))];
                self.pairing.remark(Remark {
                    roles: vec![Role::Goal],
                    claims,
                    line,
                    ..Remark::default()
                });
            }
            step => self.add_named(step),
        }
    }

    fn add_named(&mut self, step: Step) {
        let Step::Found(puzzles, line) = step else { return };
        match puzzles {
            Err(cause) => self.add(Draft::bad(ReadError::on_line(line, cause)), Form::Listed),
            Ok(puzzles) => {
                for puzzle in puzzles {
                    let mut draft = self.field(&puzzle.board, line);
                    draft.goal = puzzle.goal.map(|goal| self.goal_field(&goal, line));
                    self.add(Draft { moves: puzzle.moves.map(Into::into), ..draft }, Form::Listed);
                }
            }
        }
    }

    pub fn add(&mut self, draft: Draft, form: Form) {
        let is_touching = self.block.close_before(&mut self.pairing);
        let fit = if matches!(draft.board, Written::Bad(_)) && form != Form::Listed {
            Fit::Faulty
        } else {
            Fit::Whole
        };
        self.pairing.add(draft, Setting { form, fit, is_touching, ..Setting::default() });
    }

    fn read_tokens(&mut self, statement: Statement) {
        let source = Arc::new(Source {
            text: statement.text.to_owned(),
            blank: self.settings.blank.clone(),
        });
        let tokens = tokenize(statement, &source);
        let figures =
            if is_rule(statement.text) { Vec::new() } else { figures::find(&tokens, &source) };
        if figures.is_empty() {
            return self.read_text(&tokens, &source, statement.line);
        }
        if let Some(bracket) = figures::stray_bracket(&tokens, &source) {
            return self.refuse(
                &tokens,
                &source,
                source.error(bracket, "this bracket has no partner of its kind"),
            );
        }
        let ends = Vec::from_iter(
            figures.iter().skip(1).map(|next| next.span.start).chain([tokens.len()]),
        );
        let mut from = 0;
        for (Figure { span, mut rows, is_nested, twin }, next) in figures.into_iter().zip(ends) {
            let mut remark = account(&tokens[from..span.start], &source, Place::Before);
            from = if next == tokens.len() {
                next
            } else {
                span.end + trailing(&tokens[span.end - 1..next], &source)
            };
            let mut after = account(&tokens[span.end..from], &source, Place::After);
            // A title may follow a whole board, but not one row of it.
            after.roles.retain(|_| {
                is_nested
                    || !rows[0].parts.is_empty()
                    || is_square(rows[0].cells.len())
                    || rows[0].cells.len() == 1
            });
            remark.add(Remark { title: None, ..after });
            // A grid is reshaped, where a flat list is only given its shape.
            if is_nested && source.span(&tokens[span.end..from]).contains("reshape") {
                let size = remark.claims.iter_mut().find(|it| matches!(it.0, Claim::Size(..)));
                size.into_iter().for_each(|it| it.0 = Claim::Fault);
            }
            if !remark.roles.is_empty() {
                self.block.close_at_title(&mut self.pairing);
            }
            let setting = Setting { remark, twin, ..Setting::default() };
            match is_nested {
                true => self.block.nested(rows, Some(setting), &mut self.pairing),
                false => self
                    .block
                    .push(Line { row: rows.pop(), setting, ..Line::default() }, &mut self.pairing),
            }
        }
    }

    /// A line with a fault may be a row of the board around it, so it goes with the others.
    fn refuse(&mut self, tokens: &[Token], source: &Arc<Source>, error: ReadError) {
        let cells = Vec::from_iter(tokens.iter().copied().filter(|it| it.kind.is_cell()));
        if cells.is_empty() || source.text.contains('\n') || source.text.contains("[[") {
            return self.add(Draft::bad(error), Form::Other);
        }
        let row = Row {
            source: source.clone(),
            cells,
            parts: Vec::new(),
            separator: None,
            is_bracketed: false,
        };
        let setting = Setting {
            remark: Remark { claims: vec![(Claim::Fault, error)], ..Remark::default() },
            ..Setting::default()
        };
        self.block.push(Line { row: Some(row), setting, ..Line::default() }, &mut self.pairing);
    }

    fn read_text(&mut self, tokens: &[Token], source: &Arc<Source>, line: usize) {
        let is_walls = is_rule(&source.text);
        let mut remark =
            if is_walls { Remark::default() } else { account(tokens, source, Place::Alone) };
        if tokens.iter().all(|it| it.kind.rank().is_some() || it.kind == Kind::Empty) {
            return self.block.gap();
        } else if tokens.iter().all(|it| !source.is_name(it) && it.kind != Kind::Comment)
            && let Some(at) = remark.claims.iter().position(|it| it.0 == Claim::Fault)
        {
            return self.refuse(tokens, source, remark.claims.swap_remove(at).1);
        } else if !remark.roles.is_empty() || remark.goal.is_some() {
            self.block.close_at_title(&mut self.pairing);
            return self.pairing.remark(remark);
        }
        let (text, at) = (source.text.trim(), source.text.len() - source.text.trim_start().len());
        let is_mixed =
            text.starts_with(char::is_uppercase) && text.matches(char::is_lowercase).count() > 1;
        let is_word = is_walls || tokens.len() == 1 && !is_mixed && tokens[0].kind == Kind::Word;
        let row = is_word.then(|| {
            vec![Token {
                kind: Kind::Word,
                at: at as u32,
                len: text.len() as u32,
                line,
                column: at,
            }]
        });
        let row = row.map(|cells| Row {
            source: source.clone(),
            cells,
            parts: Vec::new(),
            separator: None,
            is_bracketed: false,
        });
        let setting = Setting { remark, ..Setting::default() };
        self.block.push(
            Line { is_doubtful: row.is_some(), row, setting, ..Line::default() },
            &mut self.pairing,
        );
    }

    fn close(&mut self) {
        self.block.close(&mut self.pairing);
    }

    pub fn pause(&mut self) {
        self.block.pause(&mut self.pairing);
        self.pairing.pause();
    }

    /// Ends the text, but not yet the pairing.
    pub fn end_text(&mut self) {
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
