//! Which boards are the goals of which, and which text is about which puzzle.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use super::account::{Remark, Role};
use super::draft::{Claim, Claims, Draft, Written, WrittenGoal};
use super::error::{EXAMPLE, Notices, ReadError, Remedy};
use super::forms::cells::FEWEST_FLAT_CELLS;
use super::settings::Goals;
use crate::board::Size;

const TWO_BOARDS: &str = "this second board may be the goal of the first, or a puzzle of its own";

/// How sure it is that a board without a title is a puzzle of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    #[default]
    Other,
    /// One line with slashes, as Taquin writes it.
    Own,
    /// A row of a table, a named format, or a numbered board.
    Listed,
}

/// How a board stands in its text.
#[derive(Debug, Default)]
pub(super) struct Setting {
    /// The text on its own lines.
    pub remark: Remark,
    pub form: Form,
    /// Its place, 0 or 1, where it shares a record with just one other board.
    pub twin: Option<usize>,
    pub fit: Fit,
    /// Whether no empty line stands between it and the record before.
    pub is_touching: bool,
}

/// How sure it is that some cells are a whole board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Fit {
    /// Brackets, slashes, a size or other boards like it show where it ends.
    #[default]
    Whole,
    /// They are each tile once, as the first rows of a larger board may also be.
    Open,
    /// The same, and so few or so oddly parted that they may be the headings of what follows.
    Slight,
    Faulty,
}

#[derive(Debug)]
struct Held {
    draft: Draft,
    form: Form,
    fit: Fit,
    title: Option<(String, String)>,
    is_start: bool,
    /// Whether a goal that follows would be a second one.
    is_paired: bool,
}

impl Held {
    fn bad(error: ReadError) -> Self {
        Self {
            draft: Draft::bad(error),
            form: Form::Listed,
            fit: Fit::Whole,
            title: None,
            is_start: false,
            is_paired: true,
        }
    }

    /// Whether nothing says what this board and the next are to each other.
    fn is_doubtful_with(&self, next: &Held) -> bool {
        let is_numbered = self
            .title
            .as_ref()
            .zip(next.title.as_ref())
            .is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1);
        let is_told = match (self.form, next.form) {
            (Form::Listed, _) | (_, Form::Listed) => true,
            (Form::Own, Form::Own) => next.title.as_ref().is_none_or(|it| it.0.is_empty()),
            _ => false,
        };
        let (a, b) = (&self.draft.board, &next.draft.board);
        let is_alike = a.len() == b.len() && a.sides().zip(b.sides()).is_none_or(|(a, b)| a == b);
        let has_goal = self.draft.goal.is_some() || next.draft.goal.is_some();
        is_alike && a.len() > 0 && !is_told && !is_numbered && !has_goal && !next.is_start
    }

    /// Whether it has a fault that may have cut it from the other, or hidden that it is its goal.
    fn taints(&self, other: &Held) -> bool {
        let (cells, others) = (self.draft.board.len(), other.draft.board.len());
        let is_fragment = cells < FEWEST_FLAT_CELLS
            || cells.abs_diff(others) <= 1
            || matches!(&self.draft.board, Written::Cells(it) if it.is_ragged());
        let is_listed = self.form == Form::Listed
            || other.form == Form::Listed
            || self.form == Form::Own && other.form == Form::Own;
        self.fit == Fit::Faulty
            && other.fit != Fit::Faulty
            && is_fragment
            && !is_listed
            && !other.is_paired
            && !self.is_start.max(self.is_paired)
    }
}

/// A goal that comes before its boards.
#[derive(Debug)]
struct Leading {
    goal: WrittenGoal,
    line: usize,
    is_used: bool,
    /// It is only for the board that shares its record.
    is_once: bool,
}

#[derive(Debug, Default)]
pub(super) struct Pairing {
    pub goals: Goals,
    pub ready: Vec<Draft>,
    pub notices: Notices,
    /// The last puzzle, whose goal may follow, or the first two.
    held: VecDeque<Held>,
    /// Those that are held or were released, and the boards that they took.
    pub puzzles: usize,
    boards: usize,
    /// Whether the puzzle before the last had a goal after it.
    had_goal: bool,
    leading: Option<Leading>,
    /// The text since the last board.
    above: Remark,
    /// Claims that hold for all later boards.
    standing: Remark,
    size: Option<Size>,
    /// The lone numbers since the last board.
    numbers: Vec<(usize, ReadError)>,
    /// The number that opens the input, and whether it can only be a count.
    count: Option<(usize, ReadError, bool)>,
    /// The number of the last board, where each has one above it.
    ordinal: Option<usize>,
    /// Whether the last board had its side or size above it, so that a 0 may end the input.
    was_sized: bool,
}

impl Pairing {
    pub fn new(goals: Goals) -> Self {
        Self { goals, ..Self::default() }
    }

    /// For text on a line of its own.
    pub fn remark(&mut self, mut remark: Remark) {
        self.tell_skipped(&mut remark);
        if let Some(held) = self.held.back_mut().filter(|_| self.above.line == 0) {
            held.draft.claims.extend(
                remark.claims.iter().filter(|it| matches!(it.0, Claim::Loose(..))).cloned(),
            );
        }
        if let Some(goal) = remark.goal.take() {
            return self.add_goal(
                WrittenGoal::Named(goal.into()),
                remark.line,
                Claims::new(),
                None,
            );
        } else if !remark.roles.is_empty() {
            self.refuse_unused_title();
        }
        let line = if remark.roles.is_empty() && !self.above.roles.is_empty() {
            self.above.line
        } else {
            remark.line
        };
        self.above.add(remark);
        self.above.line = line;
    }

    fn tell_skipped(&mut self, remark: &mut Remark) {
        if let Some(text) = remark.skipped.take() {
            self.notices.add_about(remark.line, "skipped text, such as ", &text);
        }
    }

    fn refuse_unused_title(&mut self) {
        if take(&mut self.above.roles) == [Role::Goal] {
            let error = ReadError::on_line(
                self.above.line,
                "this is the title of a goal, but no board follows it",
            );
            self.held.iter_mut().for_each(|it| {
                it.draft.claims.push((Claim::Goal, error.clone().with_remedy(Remedy::Goal)))
            });
        }
    }

    /// `error` is for a number that turns out to mean nothing.
    pub fn number(&mut self, number: usize, error: ReadError) {
        if number > 0 || !self.was_sized {
            self.numbers.push((number, error));
        }
    }

    pub fn size(&mut self, (rows, cols): (usize, usize), error: ReadError) {
        if rows + cols > 0 || !self.was_sized {
            self.size = Size::new(rows, cols).ok();
            self.above.claims.push((Claim::Sides(rows, cols), error));
        }
    }

    pub fn refuse(&mut self, error: ReadError) {
        self.add(Draft::bad(error), Setting::default());
    }

    pub fn add(
        &mut self,
        mut draft: Draft,
        Setting { mut remark, mut form, twin, fit, is_touching }: Setting,
    ) {
        self.tell_skipped(&mut remark);
        let mut above = take(&mut self.above);
        if let [first, second] = above.roles[..] {
            above.roles = Vec::from_iter((twin == Some(0)).then_some(first));
            self.above.roles.extend((twin == Some(0)).then_some(second));
        }
        let role = remark.roles.first().or(above.roles.first()).copied();
        self.was_sized = false;
        if !above.claims.is_empty() || !self.numbers.is_empty() {
            self.take_prefaces(&mut draft, above.claims, &mut form);
        }
        draft.claims.extend(remark.claims);
        draft.claims.extend_from_slice(&self.standing.claims);
        draft.size = draft.size.or(self.size);
        self.boards += 1;

        let waiting = self.held.back().filter(|it| !it.is_paired);
        let is_goal = match role {
            Some(Role::Goal | Role::Final) => true,
            Some(Role::End) if waiting.is_some_and(|it| it.is_start) => true,
            Some(Role::Start) => false,
            _ => self.goals == Goals::Next && waiting.is_some(),
        };
        if is_goal {
            let goal = WrittenGoal::Board(Arc::new((draft.board, draft.line)));
            self.held.back_mut().filter(|it| !it.is_paired).into_iter().for_each(|it| it.fit = fit);
            return self.add_goal(goal, draft.line, draft.claims, twin);
        }
        draft.goal = draft.goal.or(remark.goal.map(|goal| WrittenGoal::Named(goal.into())));
        let is_paired = draft.goal.is_some() || self.leading.is_some() && self.goals == Goals::Next;
        if let Some(leading) = &mut self.leading {
            leading.is_used = true;
            draft.goal.get_or_insert_with(|| leading.goal.clone());
        }
        let is_paired = self.leading.take_if(|it| it.is_once).is_some() || is_paired;
        let (title, is_start) = (remark.title.or(above.title), role == Some(Role::Start));
        let held = Held {
            draft,
            form: if twin.is_some() { Form::Other } else { form },
            fit,
            title,
            is_start,
            is_paired,
        };
        let Some(held) =
            (if is_touching && (role.is_none() || fit == Fit::Faulty && above.roles.is_empty()) {
                self.join_if_broken(held)
            } else {
                Some(held)
            })
        else {
            return;
        };
        if twin == Some(1) && self.refuse_if_doubtful(&held) {
            return;
        }
        self.had_goal = self.held.back().map_or(self.had_goal, |it| it.is_paired);
        self.puzzles += 1;
        self.held.push_back(held);
        while self.held.len() > 1
            && (self.puzzles > 2 || self.goals != Goals::Titled || form == Form::Listed)
        {
            self.release();
        }
    }

    /// Makes one error of a fault and the rows that it touches. Else it gives `next` back.
    fn join_if_broken(&mut self, next: Held) -> Option<Held> {
        let Some(last) = self.held.back_mut().filter(|it| !it.is_paired || it.fit != Fit::Whole)
        else {
            return Some(next);
        };
        match (last.fit, next.fit) {
            (Fit::Open | Fit::Slight, Fit::Faulty) => last.draft = next.draft,
            (Fit::Faulty, Fit::Open | Fit::Slight) | (Fit::Slight, Fit::Open) => {}
            (Fit::Slight, Fit::Slight)
                if last.draft.board.sides().is_none() && next.draft.board.sides().is_some() => {}
            _ => return Some(next),
        }
        let error = ReadError::on_line(
            last.draft.line,
            "it is not clear where this board ends: put an empty line after it",
        );
        last.draft.claims.push((Claim::Part, error));
        last.fit = Fit::Faulty;
        None
    }

    /// Sorts out what stands above a board.
    fn take_prefaces(&mut self, draft: &mut Draft, claims: Claims, form: &mut Form) {
        let cells = draft.board.len();
        let mut strays = Claims::new();
        for (claim, error) in claims {
            match claim {
                Claim::Sides(rows, cols) if rows * cols != cells && *form == Form::Own => {
                    strays.push((claim, error))
                }
                Claim::Sides(..) | Claim::Fault | Claim::Loose(..) => {
                    self.was_sized |= matches!(claim, Claim::Sides(..));
                    draft.claims.push((claim, error));
                }
                _ => {
                    self.standing.add(Remark { claims: vec![(claim, error)], ..Remark::default() })
                }
            }
        }
        for (index, (number, error)) in take(&mut self.numbers).into_iter().enumerate() {
            let is_side =
                number * number == cells && draft.board.sides().is_none_or(|it| it.0 == number);
            let is_ordinal =
                self.ordinal.map_or(self.boards == 0 && number <= 1, |last| number == last + 1);
            self.ordinal = is_ordinal.then_some(number).or(self.ordinal);
            self.was_sized |= is_side;
            if self.boards == 0 && index == 0 {
                self.count = Some((number, error, !is_side && !is_ordinal));
            } else if is_ordinal {
                *form = Form::Listed;
                self.count = None;
            } else if !is_side {
                if *form == Form::Own { &mut strays } else { &mut draft.claims }
                    .push((Claim::Fault, error));
            }
        }
        // Among boards of one line each, a short line is a record like the others.
        for (_, error) in strays {
            self.puzzles += 1;
            self.held.push_back(Held::bad(error));
        }
    }

    fn add_goal(&mut self, goal: WrittenGoal, line: usize, claims: Claims, twin: Option<usize>) {
        match self.goals {
            Goals::Ignored => self
                .notices
                .add(line, "the goal that was asked for wins over this one in the input"),
            Goals::Titled => self.notices.add(line, "the input gives a goal here, which is used"),
            Goals::Next => {}
        }
        let doubt = |cause: &str| (Claim::Fault, ReadError::on_line(line, cause));
        let is_leading =
            twin == Some(0) || twin.is_none() && (self.puzzles == 0 || self.leading.is_some());
        let is_among_many =
            self.puzzles > 1 && !self.had_goal && twin.is_none() && self.goals == Goals::Titled;
        match self.held.back_mut() {
            _ if is_leading => {
                self.refuse_unused_goal();
                self.standing.add(Remark { claims: claims.into_iter().filter(|it| it.0 == Claim::Fault).collect(), ..Remark::default() });
                self.leading = Some(Leading { goal, line, is_used: false, is_once: twin.is_some() });
            }
            _ if self.goals == Goals::Ignored => self.held.iter_mut().for_each(|it| it.is_paired = true),
            Some(held) if held.is_paired => held.draft.claims.push(doubt("this is a second goal for one board")),
            Some(held) if is_among_many && !held.is_start => {
                held.is_paired = true;
                let doubt = doubt("this goal may be for the last board or for all: put it first, or put \"Start:\" above its board");
                self.held.iter_mut().for_each(|it| it.draft.claims.push(doubt.clone()));
            }
            Some(held) => {
                (held.draft.goal, held.is_paired) = (Some(goal), true);
                held.draft.claims.extend(claims);
            }
            None => self.ready.push(Draft::bad(doubt("this goal came after its board was answered for the usual goal: put the title \"Start:\" above that board").1)),
        }
    }

    fn refuse_unused_goal(&mut self) {
        if let Some(Leading { line, .. }) =
            self.leading.take().filter(|it| !it.is_used && self.goals != Goals::Ignored)
        {
            self.blame_last(ReadError::on_line(line, "this goal belongs to no board"));
        }
    }

    /// For a fault that comes to light late. If all puzzles are still held, none is answered.
    fn blame_last(&mut self, error: ReadError) {
        if self.held.is_empty() || self.held.len() < self.puzzles {
            self.puzzles += 1;
            self.held.push_back(Held::bad(error));
        } else {
            self.held.iter_mut().for_each(|it| it.draft.claims.push((Claim::Fault, error.clone())));
        }
    }

    /// Makes one error of the last held board and `second`, if they may be a start and its goal.
    fn refuse_if_doubtful(&mut self, second: &Held) -> bool {
        let first = self
            .held
            .back_mut()
            .filter(|it| self.goals == Goals::Titled && it.is_doubtful_with(second));
        first
            .map(|first| {
                let error =
                    ReadError::on_line(second.draft.line, TWO_BOARDS).with_remedy(Remedy::GoalNext);
                (first.draft.board, first.is_paired) = (Written::Bad(error), true);
            })
            .is_some()
    }

    /// Returns whether the input so far is two such boards.
    fn refuse_two_boards(&mut self) -> bool {
        let is_counted = matches!(self.count, Some((2, _, true)));
        let Some(second) = (self.held.len() == 2 && self.puzzles == 2 && !is_counted)
            .then(|| self.held.pop_back())
            .flatten()
        else {
            return false;
        };
        if self.goals == Goals::Titled
            && !self.held[0].is_doubtful_with(&second)
            && (self.held[0].taints(&second) || second.taints(&self.held[0]))
        {
            let mut faulty = if second.fit == Fit::Faulty {
                second
            } else {
                self.held.swap_remove_front(0).unwrap_or(second)
            };
            let error =
                ReadError::on_line(faulty.draft.line, TWO_BOARDS).with_remedy(Remedy::GoalNext);
            faulty.draft.claims.push((Claim::Part, error));
            self.held = [faulty].into();
            return true;
        }
        let is_refused = self.refuse_if_doubtful(&second);
        self.held.extend((!is_refused).then_some(second));
        is_refused
    }

    fn release(&mut self) {
        let Some(Held { mut draft, is_paired, .. }) = self.held.pop_front() else { return };
        if self.goals == Goals::Next && !is_paired {
            draft
                .claims
                .push((Claim::Fault, ReadError::on_line(draft.line, "no goal follows this board")));
        }
        self.had_goal = if self.held.is_empty() { is_paired } else { self.had_goal };
        self.ready.push(draft);
    }

    /// Releases what is held, unless a goal is on its way.
    pub fn pause(&mut self) {
        let is_due = self.goals == Goals::Next || self.had_goal || !self.above.roles.is_empty();
        if self
            .held
            .back()
            .is_some_and(|it| !it.is_paired && it.form != Form::Listed && (it.is_start || is_due))
        {
            return;
        }
        // Whoever sent two boards is waiting for two answers.
        if self.refuse_two_boards() {
            let line = self.held[0].draft.line;
            self.release();
            self.ready.push(Draft::bad(ReadError::on_line(
                line,
                "this board may be a start whose goal follows it",
            )));
        }
        (0..self.held.len()).for_each(|_| self.release());
    }

    /// The goal of text that has nothing else.
    pub fn take_lone_goal(&mut self) -> Option<WrittenGoal> {
        self.leading
            .take_if(|_| {
                self.puzzles == 0 && self.standing.claims.iter().all(|it| it.0 != Claim::Fault)
            })
            .map(|it| it.goal)
    }

    pub fn finish(&mut self) {
        self.refuse_unused_title();
        self.refuse_unused_goal();
        for (claim, error) in take(&mut self.above.claims) {
            match claim {
                Claim::Sides(..) => self.blame_last(error),
                Claim::Fault if self.puzzles == 0 => self.blame_last(error),
                Claim::Loose(..) => {}
                _ => {
                    self.held.iter_mut().for_each(|it| it.draft.claims.push((claim, error.clone())))
                }
            }
        }
        if let Some((_, error)) = take(&mut self.numbers).pop() {
            self.blame_last(error);
        }
        if let Some((_, error, _)) =
            self.count.take_if(|it| it.2 && it.0 != self.puzzles && it.0 != self.boards)
        {
            self.blame_last(error);
        }
        self.refuse_two_boards();
        if self.puzzles == 0 {
            let (line, cause) = match take(&mut self.above).line {
                0 => (1, "the input is empty: it holds no board".to_owned()),
                line => {
                    (line, format!("the input holds no board in a form that is known: {EXAMPLE}"))
                }
            };
            self.notices.untold.clear();
            self.blame_last(ReadError::on_line(line, cause));
        }
        (0..self.held.len()).for_each(|_| self.release());
    }
}
