//! Which boards are the goals of which. What leaves here is what the reader yields.

use std::mem::{discriminant, replace, take};
use std::sync::Arc;

use super::entry::Entry;
use super::error::ReadError;
use super::notice::{Guess, Notice};
use super::wide::WideCells;
use crate::board::{Board, Goal, Size};

const MOST_SKIPPED_LINES_NAMED: usize = 3;

/// What a [`Reader`](crate::Reader) does about goals in its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goals {
    /// A board under a title or key such as `Goal:` is the goal of the board before it. If the
    /// goal comes first, it is the goal of the boards after it.
    #[default]
    Titled,
    /// Each board is followed by its goal.
    Next,
    /// The caller has a goal of its own, which wins.
    Ignored,
}

/// What a title says of the board under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Goal,
}

type Found = Result<Entry, ReadError>;

#[derive(Clone, Debug, Default)]
enum Last {
    #[default]
    Nothing,
    /// A board whose goal may follow.
    Held(Found),
    Answered,
    Paired,
    /// A goal before its boards, and whether it has had one.
    Leading(Found, bool),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pairs {
    pub goals: Goals,
    /// The caller's goal, for every board.
    pub asked: Option<Entry>,
    /// Whether the input is itself a goal.
    pub is_goal: bool,
    /// For the next board, which the text has not come to yet.
    early_moves: Option<Arc<str>>,
    /// Of the next board.
    pub role: Option<Role>,
    /// Whether there is reason to wait for the held board's goal, even if the input pauses.
    pub expects_goal: bool,
    last: Last,
    /// Those that were yielded or are held, good and bad.
    pub puzzles: usize,
    /// Of the first two, unless they have goals.
    sizes: Vec<(Size, usize)>,
    pub ready: Vec<Found>,
    pub notices: Vec<Notice>,
    guesses: Vec<Guess>,
}

impl Pairs {
    /// A guess is told where it is first made, so that a long batch is not drowned.
    pub fn note(&mut self, line: usize, guess: Guess) {
        let told = self.guesses.iter().filter(|it| discriminant(*it) == discriminant(&guess));
        match (told.count(), &guess) {
            (MOST_SKIPPED_LINES_NAMED, Guess::Text(_)) => self.note(line, Guess::MoreText),
            (0, _) | (_, Guess::Text(_)) => {
                self.guesses.push(guess.clone());
                self.notices.push(Notice { line, guess });
            }
            _ => {}
        }
    }

    /// Whether the next board is known to be read under a wide goal.
    pub fn has_wide_goal(&self) -> bool {
        self.asked.as_ref().is_some_and(|goal| goal.wide_goal.is_some())
            || matches!(&self.last, Last::Leading(Err(goal), _) if goal.wide.is_some())
    }

    /// Whether a goal is in play, so that the next board may have like tiles or open cells.
    pub fn may_be_wide(&self) -> bool {
        self.has_wide_goal() || self.is_goal || self.goals == Goals::Next || self.role.is_some()
    }

    /// For the board that was read last, if `is_late`; else for the next.
    pub fn add_moves(&mut self, moves: &str, is_late: bool) {
        let moves = Some(moves.into());
        match (&mut self.last, self.ready.last_mut()) {
            _ if !is_late => self.early_moves = moves,
            (Last::Held(found), _) | (_, Some(found)) => {
                found.iter_mut().for_each(|it| it.moves = moves.clone())
            }
            _ => {}
        }
    }

    /// What a board becomes that has no goal of its own, or whose goal the caller's wins over.
    pub fn without_own_goal(&mut self, found: Found) -> Found {
        match (self.asked.clone(), found) {
            (Some(Entry { wide_goal: Some(goal), .. }), found) => self.with_wide_goal(found, &goal),
            (Some(goal), found) => found.map(|entry| Entry {
                goal: goal.goal.or(Some(Goal::Board(goal.board).into())),
                ..entry
            }),
            (None, Err(ReadError { wide: Some(goal), .. })) if self.is_goal => {
                self.note_guesses(&goal);
                Ok(goal.alone())
            }
            (None, found) => found,
        }
    }

    fn note_guesses(&mut self, cells: &WideCells) {
        cells.guesses.iter().for_each(|guess| self.note(cells.line, guess.clone()));
    }

    fn with_wide_goal(&mut self, board: Found, goal: &Arc<WideCells>) -> Found {
        let entry = board.or_else(|error| {
            let entry = error.wide.as_ref().and_then(|cells| Some((cells.board()?, cells.clone())));
            let (entry, cells) = entry.ok_or(error)?;
            self.note_guesses(&cells);
            Ok::<_, ReadError>(entry)
        })?;
        let own = goal.goal_of(&entry).map_err(|cause| ReadError::on_line(entry.line, cause))?;
        Ok(Entry { goal: Some(own.into()), wide_goal: Some(goal.clone()), ..entry })
    }

    fn with_goal(&mut self, board: Found, goal: Found) -> Found {
        match goal {
            // Under a board without like tiles, a repeat is a slip.
            Err(ReadError { wide: Some(goal), .. }) if goal.is_partial() || board.is_err() => {
                self.note_guesses(&goal);
                self.with_wide_goal(board, &goal)
            }
            goal => with_plain_goal(board?, goal?),
        }
    }

    pub fn add(&mut self, mut found: Found) {
        let is_due = self.goals == Goals::Next && matches!(self.last, Last::Held(_));
        let role = take(&mut self.role);
        if role == Some(Role::Goal) || is_due && role.is_none() {
            return self.add_goal(found);
        }
        self.puzzles += 1;
        if let Some(moves) = self.early_moves.take() {
            found.iter_mut().for_each(|entry| entry.moves = Some(moves.clone()));
        }
        if let Last::Leading(goal, is_used) = &mut self.last {
            *is_used = true;
            let goal = goal.clone();
            return self.join(found, goal);
        }
        self.expects_goal = role.is_some() || matches!(self.last, Last::Paired);
        self.release();
        self.last = Last::Held(found);
    }

    /// For a goal that is given by name, or by a format with its board.
    pub fn add_named(&mut self, goal: Goal, line: usize) {
        let unused = Board::of(Size::of(1, 1), vec![0]);
        self.add_goal(Ok(Entry { goal: Some(Arc::new(goal)), ..Entry::new(unused, line) }));
    }

    fn add_goal(&mut self, goal: Found) {
        let line = goal.as_ref().map_or_else(ReadError::line, Entry::line);
        match replace(&mut self.last, Last::Paired) {
            Last::Held(board) => self.join(board, goal),
            Last::Paired => self.note(line, Guess::SecondGoal),
            Last::Answered if self.goals == Goals::Ignored => self.note(line, Guess::GoalIgnored),
            Last::Answered => {
                let cause = "this goal came after its board was answered for the usual goal: \
                             put the title \"Start:\" above that board";
                self.ready.push(Err(ReadError::on_line(line, cause)));
            }
            earlier => {
                self.last = earlier;
                self.end_puzzle();
                self.last = Last::Leading(goal, false);
            }
        }
    }

    fn join(&mut self, board: Found, goal: Found) {
        let line = goal.as_ref().map_or_else(ReadError::line, Entry::line);
        let (found, guess) = match self.goals {
            Goals::Ignored => (self.without_own_goal(board), Guess::GoalIgnored),
            _ => (self.with_goal(board, goal), Guess::GoalUsed),
        };
        if found.is_ok() && self.goals != Goals::Next {
            self.note(line, guess);
        }
        self.ready.push(found);
    }

    pub fn awaits_goal(&self) -> bool {
        self.role == Some(Role::Start) || self.expects_goal && matches!(self.last, Last::Held(_))
    }

    /// Yields the held board, unless its goal is on the way.
    pub fn pause(&mut self) {
        if !self.expects_goal && self.goals != Goals::Next && self.role != Some(Role::Goal) {
            self.release();
        }
    }

    fn release(&mut self) {
        let Last::Held(_) = self.last else { return };
        let Last::Held(found) = replace(&mut self.last, Last::Answered) else { return };
        let mut found = self.without_own_goal(found);
        match &found {
            Ok(entry) if self.goals == Goals::Next => {
                found = Err(ReadError::on_line(entry.line, "no goal follows this board"));
            }
            Ok(entry) if self.sizes.len() < 2 => self.sizes.push((entry.board.size(), entry.line)),
            _ => {}
        }
        self.ready.push(found);
    }

    /// A goal in an object is for that object's board, not for the one before it.
    pub fn begin_record(&mut self) {
        if self.goals != Goals::Next && !matches!(self.last, Last::Leading(..)) {
            self.end_puzzle();
        }
    }

    /// What follows shares no goal with what came before.
    pub fn end_puzzle(&mut self) {
        self.release();
        match take(&mut self.last) {
            Last::Leading(Ok(Entry { goal: Some(_), .. }), _) => {}
            Last::Leading(found, false) => {
                self.note(
                    found.as_ref().map_or_else(ReadError::line, Entry::line),
                    Guess::GoalAlone,
                );
                self.puzzles += 1;
                let found = self.without_own_goal(found);
                self.ready.push(found);
            }
            _ => {}
        }
    }

    /// For an error that is no board's.
    pub fn refuse(&mut self, error: ReadError) {
        self.release();
        self.puzzles += 1;
        self.ready.push(Err(error));
    }

    pub fn finish(&mut self) {
        self.end_puzzle();
        if let [(first, _), (second, line)] = self.sizes[..]
            && (first, self.puzzles, self.goals) == (second, 2, Goals::Titled)
        {
            self.note(line, Guess::TwoBoards);
        }
    }
}

fn with_plain_goal(mut entry: Entry, mut goal: Entry) -> Found {
    if goal.goal.is_some() {
        return Ok(Entry { goal: goal.goal, ..entry });
    }
    let (size, goal_size) = (entry.board.size(), goal.board.size());
    if size.cells() == goal_size.cells() && size.cols().min(goal_size.cols()) == 1 {
        // A list in a column has the shape of its partner.
        let shape = if size.cols() == 1 { goal_size } else { size };
        for board in [&mut entry.board, &mut goal.board] {
            *board = Board::of(shape, board.tiles().to_vec());
        }
    } else if size != goal_size {
        let cause = format!("the board is {size} but this goal is {goal_size}");
        return Err(ReadError::on_line(goal.line, cause));
    }
    if !entry.labels.agrees_with(goal.labels) {
        return Err(ReadError::on_line(goal.line, "this goal has other tiles than its board"));
    }
    Ok(Entry { goal: Some(Arc::new(Goal::Board(goal.board))), ..entry })
}
