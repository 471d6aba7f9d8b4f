//! Which boards are the goals of which, and which text is about which puzzle.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use super::account::{Remark, Title};
use super::draft::{Claim, Claims, Draft, Written, WrittenGoal};
use super::error::{EXAMPLE, Notices, ReadError, Remedy};
use super::forms::row::Row;
use super::prefaces::Prefaces;
use super::settings::Goals;

const TWO_BOARDS: &str = "this second board may be the goal of the first, or a puzzle of its own";
const FOR_WHICH: &str = "this goal may be for the last board or for all: put it first, or put \"Start:\" above its board";
const TOO_LATE: &str = "this goal came after its board was answered for the usual goal: put the title \"Start:\" above that board";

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
}

#[derive(Debug)]
struct Held {
    draft: Draft,
    form: Form,
    title: Option<(String, String)>,
    is_start: bool,
    /// Whether a goal that follows would be a second one.
    is_paired: bool,
    /// Whether any lines of moves have followed it.
    is_followed: bool,
}

impl Held {
    fn of(draft: Draft, form: Form) -> Self {
        let is_paired = draft.goal.is_some();
        Self { is_paired, draft, form, title: None, is_start: false, is_followed: false }
    }

    /// Whether nothing says what this board and the next are to each other.
    fn is_doubtful_with(&self, next: &Held) -> bool {
        let is_told = match (self.form, next.form, &self.title, &next.title) {
            (Form::Listed, ..) | (_, Form::Listed, ..) | (Form::Own, Form::Own, _, None) => true,
            (.., Some(title), Some(other)) => title.0 == other.0 && title.1 != other.1,
            _ => false,
        } || self.is_followed && next.is_followed;
        // A slip in one of them must not set the other free.
        let (board, other) = (&self.draft.board, &next.draft.board);
        let is_alike = match board.sides().zip(other.sides()) {
            Some((sides, others)) if board.len() == other.len() => sides == others,
            _ => board.len().abs_diff(other.len()) <= 1 && board.len() > 1,
        };
        is_alike
            && !is_told
            && !next.is_start
            && self.draft.goal.is_none()
            && next.draft.goal.is_none()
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
    goals: Goals,
    pub ready: Vec<Draft>,
    pub notices: Notices,
    /// The last puzzle, whose goal may follow, or the first two.
    held: VecDeque<Held>,
    /// Those that are held or were released, and the boards that they took.
    pub puzzles: usize,
    boards: usize,
    /// Whether the last puzzle that was released had a goal after it.
    had_goal: bool,
    leading: Option<Leading>,
    prefaces: Prefaces,
    /// The text since the last board.
    above: Option<Remark>,
    /// What text says of all later boards.
    standing: Remark,
    /// The first text that was skipped, for the error if there is nothing else.
    first_skipped: Option<String>,
}

impl Pairing {
    pub fn new(goals: Goals) -> Self {
        Self { goals, ..Self::default() }
    }

    pub fn preface(&mut self, row: &Row) {
        self.prefaces.add(row);
    }

    /// For text on a line of its own.
    pub fn remark(&mut self, mut remark: Remark) {
        self.tell_skipped(&mut remark);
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
        self.above.get_or_insert_default().add(remark);
    }

    fn tell_skipped(&mut self, remark: &mut Remark) {
        if let Some(text) = remark.skipped.take() {
            self.notices.add_about(remark.line, "skipped text, such as ", &text);
            self.first_skipped.get_or_insert(text);
        }
    }

    /// Takes a board that is valid as it stands. It does what [`add`](Self::add) does, only faster.
    pub fn add_plain(&mut self, mut draft: Draft, form: Form) {
        let is_quiet = self.puzzles > 2
            && self.above.is_none()
            && self.standing.claims.is_empty()
            && self.leading.is_none();
        match self.held.back_mut().filter(|_| is_quiet && self.goals != Goals::Next) {
            Some(last) => {
                let form = if self.prefaces.apply(&mut draft, false) { Form::Listed } else { form };
                let last = std::mem::replace(last, Held::of(draft, form));
                self.had_goal = last.is_paired;
                self.ready.push(last.draft);
                (self.puzzles, self.boards) = (self.puzzles + 1, self.boards + 1);
            }
            None => self.add(draft, Setting { form, ..Setting::default() }),
        }
    }

    pub fn add(&mut self, mut draft: Draft, Setting { mut remark, mut form, twin }: Setting) {
        self.tell_skipped(&mut remark);
        let mut above = self.above.take().unwrap_or_default();
        if let [first, second] = above.roles[..] {
            // Two titles on a line are those of two boards side by side, or else only words.
            above.roles = Vec::from_iter((twin == Some(0)).then_some(first));
            self.above =
                (twin == Some(0)).then(|| Remark { roles: vec![second], ..Remark::default() });
        }
        let (faults, claims) = above.claims.into_iter().partition(|it| it.0 == Claim::Fault);
        self.standing.add(Remark { claims, ..Remark::default() });
        draft
            .claims
            .extend([faults, remark.claims, self.standing.claims.clone()].into_iter().flatten());
        if self.prefaces.apply(&mut draft, self.boards == 0) {
            form = Form::Listed;
        }
        self.boards += 1;

        let role = remark.roles.first().or(above.roles.first()).copied();
        let waiting = self.held.back().filter(|it| !it.is_paired);
        let is_goal = match role {
            Some(Title::Goal | Title::Final) => true,
            Some(Title::End) if waiting.is_some_and(|it| it.is_start) => true,
            Some(Title::Start) => false,
            _ => self.goals == Goals::Next && waiting.is_some(),
        };
        if is_goal {
            let goal = WrittenGoal::Board(Arc::new((draft.board, draft.line)));
            return self.add_goal(goal, draft.line, draft.claims, twin);
        }
        draft.goal = draft.goal.or(remark.goal.map(|goal| WrittenGoal::Named(goal.into())));
        if let Some(leading) = &mut self.leading {
            leading.is_used = true;
            draft.goal.get_or_insert_with(|| leading.goal.clone());
        }
        self.leading.take_if(|it| it.is_once);
        let (title, is_start) = (remark.title.or(above.title), role == Some(Title::Start));
        let form = if twin.is_some() { Form::Other } else { form };
        self.hold(Held { title, is_start, ..Held::of(draft, form) });
        if twin == Some(1) && self.refuse_last_two() {
            self.puzzles -= 1;
        }
        while self.held.len() > 1 && (self.puzzles > 2 || self.goals != Goals::Titled) {
            self.release();
        }
    }

    fn hold(&mut self, held: Held) {
        self.puzzles += 1;
        self.held.push_back(held);
    }

    fn add_goal(&mut self, goal: WrittenGoal, line: usize, claims: Claims, twin: Option<usize>) {
        match self.goals {
            Goals::Ignored => self
                .notices
                .add(line, "the goal that was asked for wins over this one in the input"),
            Goals::Titled => self.notices.add(line, "the input gives a goal here, which is used"),
            Goals::Next => {}
        }
        let fault = |cause: &str| ReadError::on_line(line, cause);
        let is_leading =
            twin == Some(0) || twin.is_none() && (self.puzzles == 0 || self.leading.is_some());
        let had_goal = self.held.iter().rev().nth(1).map_or(self.had_goal, |it| it.is_paired);
        let is_among_many =
            self.puzzles > 1 && !had_goal && twin.is_none() && self.goals == Goals::Titled;
        match self.held.back_mut() {
            _ if is_leading => {
                self.refuse_unused_goal();
                let goal = Draft { goal: Some(goal), claims, ..Draft::bad(fault("")) }.into_goal();
                self.leading =
                    Some(Leading { goal, line, is_used: false, is_once: twin.is_some() });
            }
            held if self.goals == Goals::Ignored => {
                held.into_iter().for_each(|it| it.is_paired = true)
            }
            Some(held) if held.is_paired => {
                held.draft.claims.push((Claim::Fault, fault("this is a second goal for one board")))
            }
            Some(held) if is_among_many && !held.is_start => {
                self.claim_of_held(Claim::Fault, fault(FOR_WHICH))
            }
            Some(held) => {
                (held.draft.goal, held.is_paired) = (Some(goal), true);
                held.draft.claims.extend(claims);
            }
            None => self.ready.push(Draft::bad(fault(TOO_LATE))),
        }
    }

    /// The last board, unless it has been answered.
    pub fn last_board(&self) -> Option<&Written> {
        self.held.back().map(|it| &it.draft.board)
    }

    /// Gives the last board the moves that follow it. If it has others, neither is taken.
    pub fn add_moves(&mut self, moves: Option<Arc<str>>, line: usize) {
        let Some(held) = self.held.back_mut() else { return };
        let is_second =
            std::mem::replace(&mut held.is_followed, true) || held.draft.moves.is_some();
        if is_second {
            self.notices
                .add(line, "this is a second list of moves for one board, so neither is taken");
        } else if moves.is_none() {
            self.notices.add(line, "these moves are too many to be taken with their board");
        }
        held.draft.moves = moves.filter(|_| !is_second);
    }

    fn claim_of_held(&mut self, claim: Claim, error: ReadError) {
        for held in
            self.held.iter_mut().filter(|held| held.draft.claims.iter().all(|it| it.0 != claim))
        {
            held.draft.claims.push((claim, error.clone()));
        }
    }

    /// For a fault that comes to light late. If all puzzles are still held, none is answered.
    fn refuse(&mut self, error: ReadError) {
        match self.held.len() {
            held @ 1.. if held == self.puzzles => self.claim_of_held(Claim::Fault, error),
            _ => self.hold(Held { is_paired: true, ..Held::of(Draft::bad(error), Form::Listed) }),
        }
    }

    /// Whether the text above is a goal's title, which is then used up.
    pub fn take_goal_title(&mut self) -> bool {
        self.above
            .as_mut()
            .filter(|it| it.roles == [Title::Goal])
            .map(|it| it.roles.clear())
            .is_some()
    }

    fn refuse_unused_title(&mut self) {
        if let Some(above) = self.above.as_mut()
            && take(&mut above.roles) == [Title::Goal]
        {
            let error = ReadError::on_line(
                above.line,
                "a goal has its title here, but no board follows it",
            );
            self.claim_of_held(Claim::Goal, error.with_remedy(Remedy::Goal));
        }
    }

    fn refuse_unused_goal(&mut self) {
        if let Some(unused) =
            self.leading.take().filter(|it| !it.is_used && self.goals != Goals::Ignored)
        {
            self.refuse(ReadError::on_line(unused.line, "this goal belongs to no board"));
        }
    }

    /// Makes one error of the last two boards, if they may be a start and its goal.
    fn refuse_last_two(&mut self) -> bool {
        let [.., first, second] = self.held.make_contiguous() else { return false };
        let is_refused = self.goals == Goals::Titled && first.is_doubtful_with(second);
        if is_refused {
            let error =
                ReadError::on_line(second.draft.line, TWO_BOARDS).with_remedy(Remedy::GoalNext);
            // A fault in either is the better thing to say.
            if second.draft.board.has_misfits() {
                std::mem::swap(first, second);
            }
            if first.draft.board.has_misfits() {
                first.draft.claims.push((Claim::Unsure, error));
            } else {
                first.draft.board = Written::Bad(error);
            }
            first.is_paired = true;
            self.held.pop_back();
        }
        is_refused
    }

    fn refuse_only_two(&mut self) -> bool {
        self.puzzles == 2 && self.prefaces.count() != Some(2) && self.refuse_last_two()
    }

    fn release(&mut self) {
        let Some(Held { mut draft, is_paired, .. }) = self.held.pop_front() else { return };
        if self.goals == Goals::Next && !is_paired {
            draft
                .claims
                .push((Claim::Fault, ReadError::on_line(draft.line, "no goal follows this board")));
        }
        self.had_goal = is_paired;
        self.ready.push(draft);
    }

    /// Releases what is held, unless a goal is on its way.
    pub fn pause(&mut self) {
        let is_titled = self.above.as_ref().is_some_and(|it| !it.roles.is_empty());
        let is_due = self.goals == Goals::Next || self.had_goal || is_titled;
        let Some(last) = self.held.back() else { return };
        if !last.is_paired && last.form != Form::Listed && (last.is_start || is_due) {
            return;
        }
        // Whoever sent two boards is waiting for two answers.
        let second =
            ReadError::on_line(last.draft.line, "this board may be the goal of the one before it");
        let second = self.refuse_only_two().then(|| Draft::bad(second));
        (0..self.held.len()).for_each(|_| self.release());
        self.ready.extend(second);
    }

    /// The goal of text that has nothing else.
    pub fn take_lone_goal(&mut self) -> Option<WrittenGoal> {
        self.leading.take_if(|_| self.puzzles == 0).map(|it| it.goal)
    }

    pub fn finish(&mut self) {
        self.refuse_unused_title();
        self.refuse_unused_goal();
        let above = self.above.take().unwrap_or_default();
        for (claim, error) in above.claims {
            if claim == Claim::Fault {
                self.refuse(error)
            } else {
                self.claim_of_held(claim, error)
            }
        }
        if let Some(error) = self.prefaces.finish([self.puzzles, self.boards]) {
            self.refuse(error);
        }
        self.refuse_only_two();
        if self.puzzles == 0 {
            self.notices.untold.clear();
            let only = self.first_skipped.take().map(|it| format!(", only text such as {it}"));
            self.refuse(match above.line {
                0 => ReadError::on_line(1, "the input is empty: it holds no board"),
                line => ReadError::on_line(
                    line,
                    format!(
                        "the input holds no board in a form that is known{}: {EXAMPLE}",
                        only.unwrap_or_default()
                    ),
                ),
            });
        }
        (0..self.held.len()).for_each(|_| self.release());
    }
}
