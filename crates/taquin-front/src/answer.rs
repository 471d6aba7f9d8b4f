//! The JSON form of answers, for the command and for JavaScript.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use taquin::{
    Board, Detour, Goal, Limit, Metric, Notation, Solution, Stopped, Unsolvable, WrittenMoves,
};

/// A board as its rows.
pub struct Rows<'a>(pub &'a Board);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.rows())
    }
}

/// A value as its text. It is streamed, since a solution can have millions of moves.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// What was asked. Tile numbers in an answer are those of `board`, whatever the input called them.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// The start.
    pub board: &'a Board,
    /// The solved board.
    pub goal: &'a Board,
    /// What lengths count.
    pub metric: Metric,
    /// How moves are written.
    pub notation: Notation,
}

#[derive(Serialize)]
struct Answer<'a, T> {
    status: &'a str,
    rows: usize,
    cols: usize,
    board: Rows<'a>,
    goal: Rows<'a>,
    metric: Text<Metric>,
    #[serde(flatten)]
    details: T,
}

#[derive(Serialize)]
struct Solved<'a> {
    length: usize,
    lower_bound: usize,
    moves: Text<WrittenMoves<'a>>,
    stopped: Text<Stopped>,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct NotSolvable {
    reason: String,
    swap: Option<(u16, u16)>,
    other_goals: Vec<Text<Goal>>,
}

#[derive(Serialize)]
struct Limited<'a> {
    reason: Text<&'a Limit>,
    lower_bound: usize,
    stopped: Text<Stopped>,
    nodes: u64,
}

#[derive(Serialize)]
#[serde(tag = "status", rename = "invalid")]
struct Invalid<'a> {
    reason: &'a str,
}

/// The details of `check`. docs/formats.md describes each field.
#[derive(Serialize)]
#[expect(missing_docs)]
pub struct Checked<'a> {
    pub moves: Text<WrittenMoves<'a>>,
    pub length: usize,
    pub single: usize,
    pub multi: usize,
    #[serde(flatten)]
    pub judgement: Judgement<'a>,
}

/// How good some moves are, or why they are no solution.
#[derive(Serialize)]
#[serde(untagged)]
#[expect(missing_docs)]
pub enum Judgement<'a> {
    Review {
        #[serde(skip_serializing_if = "Option::is_none")]
        best_moves: Option<Text<WrittenMoves<'a>>>,
        best_length: usize,
        lower_bound: usize,
        excess: usize,
        detours: Vec<Stretch>,
    },
    Fault {
        reason: String,
        illegal_move: Option<usize>,
        end: Rows<'a>,
        try_notation: Option<String>,
    },
}

/// A detour, with its moves counted from 1.
#[derive(Serialize)]
pub struct Stretch {
    first: usize,
    last: usize,
    wasted: usize,
}

impl From<&Detour> for Stretch {
    fn from(detour: &Detour) -> Self {
        Self { first: detour.moves().start + 1, last: detour.moves().end, wasted: detour.wasted() }
    }
}

impl<'a> Question<'a> {
    /// The status and the question, followed by the fields of `details`.
    pub fn answer<T: Serialize>(self, status: &'a str, details: T) -> impl Serialize {
        let (rows, cols) = (self.board.size().rows(), self.board.size().cols());
        let (board, goal, metric) = (Rows(self.board), Rows(self.goal), Text(self.metric));
        Answer { status, rows, cols, board, goal, metric, details }
    }

    /// With the status `optimal` or `solved`.
    pub fn solved(self, solution: &'a Solution) -> impl Serialize {
        let details = Solved {
            length: solution.length(),
            lower_bound: solution.lower_bound(),
            moves: Text(self.notation.display(self.board, solution.moves())),
            stopped: Text(solution.stopped()),
            nodes: solution.nodes(),
            seconds: solution.elapsed().as_micros() as f64 / 1e6,
        };
        self.answer(if solution.is_optimal() { "optimal" } else { "solved" }, details)
    }

    /// `reason` is in the front end's own words.
    pub fn unsolvable(self, why: &'a Unsolvable, reason: String) -> impl Serialize {
        let other_goals = why.other_goals().into_iter().map(Text).collect();
        self.answer("unsolvable", NotSolvable { reason, swap: why.swap(), other_goals })
    }

    /// With the status `limit`.
    pub fn limited(self, limit: &'a Limit) -> impl Serialize {
        let (lower_bound, nodes) = (limit.lower_bound(), limit.nodes());
        self.answer(
            "limit",
            Limited { reason: Text(limit), lower_bound, stopped: Text(limit.stopped()), nodes },
        )
    }
}

/// For input that is no board.
pub fn invalid(reason: &str) -> impl Serialize {
    Invalid { reason }
}
