//! Which boards are the goals of which. What leaves here is what the reader yields.

use std::mem::{discriminant, replace, take};
use std::sync::Arc;

use super::entry::Entry;
use super::error::ReadError;
use super::notice::{Guess, Notice};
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

    pub fn add(&mut self, found: Found) {
        let is_due = self.goals == Goals::Next && matches!(self.last, Last::Held(_));
        let role = take(&mut self.role);
        if role == Some(Role::Goal) || is_due && role.is_none() {
            return self.add_goal(found);
        }
        self.puzzles += 1;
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
            Goals::Ignored => (board, Guess::GoalIgnored),
            _ => (board.and_then(|board| with_goal(board, goal?)), Guess::GoalUsed),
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
        let Last::Held(mut found) = replace(&mut self.last, Last::Answered) else { return };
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

fn with_goal(mut entry: Entry, mut goal: Entry) -> Found {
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
