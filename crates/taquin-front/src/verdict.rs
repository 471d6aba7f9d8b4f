//! What `check` makes of some moves.

use serde::Serialize;
use taquin::{
    Board, Error, Goal, Metric, Move, Notation, Options, Outlook, Pattern, Phase, Replay, Review,
    Solver, Timing, WrittenMoves,
};

use crate::answer::{Question, Rows, Slides, Text};
use crate::steps::after;
use crate::wording::Voice;

/// Moves on a board, judged.
pub struct Verdict<'a> {
    board: &'a Board,
    goal: &'a Goal,
    pattern: Pattern,
    /// The moves as they were read.
    pub replay: Replay,
    /// If it was asked for, and the moves solve the board.
    pub review: Option<Review>,
    /// The same.
    pub phases: Option<Vec<Phase>>,
    /// If a search was asked for, and the moves are legal but leave a solvable board unsolved.
    pub outlook: Option<Outlook>,
    /// How fast the moves were made, for the caller to fill in.
    pub timing: Option<Timing>,
}

#[derive(Serialize)]
struct Checked<'a> {
    moves: Text<WrittenMoves<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slides: Option<Slides<'a>>,
    length: usize,
    single: usize,
    multi: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tps: Option<f64>,
    #[serde(flatten)]
    judgement: Judgement<'a>,
}

/// How good some moves are, or why they are no solution.
#[derive(Serialize)]
#[serde(untagged)]
enum Judgement<'a> {
    Review {
        #[serde(skip_serializing_if = "Option::is_none")]
        best_moves: Option<Text<WrittenMoves<'a>>>,
        best_length: usize,
        lower_bound: usize,
        excess: usize,
        detours: Vec<Stretch>,
        unplaced: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        phases: Option<Vec<PhaseFields<'a>>>,
    },
    Fault {
        reason: String,
        illegal_move: Option<usize>,
        end: Rows<&'a Board>,
        try_notation: Option<Text<Notation>>,
        #[serde(flatten)]
        prospect: Option<Prospect>,
    },
}

/// How an unfinished attempt can end.
#[derive(Serialize)]
struct Prospect {
    can_be_shortest: Option<bool>,
    finish_moves: String,
    finished_length: usize,
    best_length: usize,
    lower_bound: usize,
}

/// A detour. Here and in a phase, moves count from 1.
#[derive(Serialize)]
struct Stretch {
    first: usize,
    last: usize,
    wasted: usize,
    replacement: String,
    replaces_to: usize,
}

#[derive(Serialize)]
struct PhaseFields<'a> {
    title: &'a str,
    first: usize,
    last: usize,
    moves: String,
    length: usize,
    best_moves: String,
    best_length: usize,
    lower_bound: usize,
}

impl<'a> Verdict<'a> {
    /// Searches nothing.
    pub fn new(board: &'a Board, goal: &'a Goal, replay: Replay) -> Result<Self, Error> {
        board.is_solvable(goal)?;
        Ok(Self {
            board,
            goal,
            pattern: goal.pattern_for(board)?,
            replay,
            review: None,
            phases: None,
            outlook: None,
            timing: None,
        })
    }

    /// Searches for better ways, or for a way on, if the moves are legal. `options` must have its goal.
    pub fn search(
        &mut self,
        solver: &Solver,
        options: &Options,
        wants_phases: bool,
    ) -> Result<(), Error> {
        let (board, moves) = (self.board, self.replay.moves());
        if self.solves() {
            self.review = Some(solver.review(board, moves, options)?);
            self.phases = wants_phases.then(|| solver.phases(board, moves, options)).transpose()?;
        } else if self.replay.illegal().is_none() {
            self.outlook = solver.outlook(board, moves, options)?.solved();
        }
        Ok(())
    }

    /// Whether the moves are legal and end at the goal.
    pub fn solves(&self) -> bool {
        self.replay.illegal().is_none() && self.pattern.matches(self.replay.end())
    }

    /// The notation under which moves that fail would solve the board, or at least be legal.
    fn better_notation(&self) -> Option<(Notation, bool)> {
        let solves =
            self.pattern.matches(self.replay.end_if_reversed().filter(|_| !self.solves())?);
        let other = if self.replay.notation() == Notation::Blank {
            Notation::Tile
        } else {
            Notation::Blank
        };
        (solves || self.replay.illegal().is_some()).then_some((other, solves))
    }

    /// What is wrong and what would help, a sentence each. Empty if the moves solve the board.
    pub fn faults(&self, voice: Voice) -> Vec<String> {
        let mut faults = Vec::new();
        if let Some(illegal) = self.replay.illegal() {
            faults.push(format!(
                "{} (line {}, column {} of the moves).",
                illegal.cause(),
                illegal.line(),
                illegal.column()
            ));
        } else if !self.solves() {
            let astray = self.replay.end().estimates(self.goal).map_or(0, |it| it.misplaced);
            faults.push(match astray {
                0 => "the moves are legal, but leave the blank out of place.".to_owned(),
                _ => format!("the moves are legal, but do not solve the board: {astray} out of place at the end."),
            });
        }
        if let Some((other, solves)) = self.better_notation() {
            let outcome = if solves { "solve the board" } else { "are all legal" };
            faults.push(format!(
                "Read as the way the {other} moves, they {outcome}: use {}.",
                voice.option("notation", other)
            ));
        } else if self.board.is_solvable(self.goal) == Ok(false) {
            faults.push("No moves can solve it: the board is unsolvable for this goal.".to_owned());
        }
        faults
    }

    /// The board before the move of this index.
    pub fn board_at(&self, index: usize) -> Board {
        after(self.board, &self.replay.moves()[..index])
    }

    /// Writes moves that begin at rising indices, each on the board that stands there.
    fn writer(&self, notation: Notation) -> impl FnMut(usize, &[Move]) -> String {
        let (mut board, mut done) = (self.board.clone(), 0);
        move |index, moves| {
            self.replay.moves()[done..index].iter().for_each(|&mv| _ = board.slide(mv));
            done = index;
            notation.display(&board, moves).to_string()
        }
    }

    /// After [`search`](Self::search). With `shorten` it has the best moves too.
    pub fn json(
        &self,
        (metric, notation): (Metric, Notation),
        shorten: bool,
        voice: Voice,
    ) -> impl Serialize {
        let (replay, moves) = (&self.replay, self.replay.moves());
        let length = metric.length(moves);
        let status = match &self.review {
            Some(review) if length == review.best().lower_bound() => "optimal",
            Some(_) => "solved",
            None if replay.illegal().is_some() => "illegal",
            None => "unsolved",
        };
        let written = |moves| Text(notation.display(self.board, moves));
        let judgement = match &self.review {
            Some(review) => Judgement::Review {
                best_moves: shorten.then(|| written(review.best().moves())),
                best_length: review.best().length(),
                lower_bound: review.best().lower_bound(),
                excess: length - review.best().length(),
                detours: self.stretches(review, notation),
                unplaced: review.unplaced(),
                phases: self.phases.as_ref().map(|phases| self.parts(phases, metric, notation)),
            },
            None => Judgement::Fault {
                reason: self.faults(voice).join(" "),
                illegal_move: replay.illegal().map(|_| moves.len() + 1),
                end: Rows(replay.end()),
                try_notation: self.better_notation().map(|(notation, _)| Text(notation)),
                prospect: self.outlook.as_ref().map(|outlook| Prospect {
                    can_be_shortest: outlook.can_be_shortest(),
                    finish_moves: notation.display(replay.end(), outlook.finish()).to_string(),
                    finished_length: outlook.length(),
                    best_length: outlook.best().length(),
                    lower_bound: outlook.best().lower_bound(),
                }),
            },
        };
        let [single, multi] = [Metric::Single, Metric::Multi].map(|it| it.length(moves));
        let slides = Slides::new(self.board, moves);
        let time = self.timing.map(|it| it.time().as_millis() as f64 / 1e3);
        let tps = self.timing.map(Timing::tps);
        let checked =
            Checked { moves: written(moves), slides, length, single, multi, time, tps, judgement };
        let question = Question { board: self.board, goal: self.goal, metric, notation };
        question.answer(status, self.solves().then_some(moves), checked)
    }

    fn stretches(&self, review: &Review, notation: Notation) -> Vec<Stretch> {
        let mut write = self.writer(notation);
        let stretches = review.detours().iter().map(|detour| Stretch {
            first: detour.moves().start + 1,
            last: detour.moves().end,
            wasted: detour.wasted(),
            replacement: write(detour.replaces().start, detour.replacement()),
            replaces_to: detour.replaces().end,
        });
        stretches.collect()
    }

    fn parts<'p>(
        &self,
        phases: &'p [Phase],
        metric: Metric,
        notation: Notation,
    ) -> Vec<PhaseFields<'p>> {
        let mut write = self.writer(notation);
        let parts = phases.iter().map(|phase| {
            let (at, made, best) =
                (phase.moves(), &self.replay.moves()[phase.moves()], phase.best());
            PhaseFields {
                title: phase.title(),
                first: at.start + 1,
                last: at.end,
                moves: write(at.start, made),
                length: metric.length(made),
                best_moves: write(at.start, best.moves()),
                best_length: best.length(),
                lower_bound: best.lower_bound(),
            }
        });
        parts.collect()
    }
}
