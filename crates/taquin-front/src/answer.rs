//! The JSON form of answers, for the command and the bindings. docs/formats.md describes each field.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use taquin::{
    Board, Effort, Error, Goal, Iteration, Labels, Level, Limit, Metric, Move, Notation, Pattern,
    Solution, Stopped, TableRow, Unsolvable, WrittenMoves,
};

use crate::steps::after;

/// A wall in JSON and in arrays.
pub const WALL: i32 = -2;

/// A board as its rows.
pub struct Rows<B>(pub B);

impl<B: std::borrow::Borrow<Board>> Serialize for Rows<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.0.borrow();
        if !board.is_shaped() {
            return serializer.collect_seq(board.rows());
        }
        let number = |&tile: &u16| if tile == Board::WALL { WALL } else { tile.into() };
        serializer.collect_seq(board.rows().map(|row| Vec::from_iter(row.iter().map(number))))
    }
}

/// The row, the column and the letter of each tile as it slides.
pub struct Slides<'a>(&'a Board, &'a [Move]);

impl<'a> Slides<'a> {
    /// `None` where directions tell enough.
    pub fn new(board: &'a Board, moves: &'a [Move]) -> Option<Self> {
        board.has_several_blanks().then_some(Self(board, moves))
    }
}

impl Serialize for Slides<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut board, cols) = (self.0.clone(), self.0.size().cols());
        serializer.collect_seq(self.1.iter().map_while(|&mv| {
            let cell = board.source(mv)?;
            board.slide(mv).map(|_| (cell / cols, cell % cols, mv.letter()))
        }))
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
    /// It must fit the board.
    pub goal: &'a Goal,
    /// What lengths count.
    pub metric: Metric,
    /// How moves are written.
    pub notation: Notation,
}

/// A board and its goal. A partial goal comes first, since a reader takes the first that it meets.
#[derive(Serialize)]
struct BoardAndGoal<'a> {
    rows: usize,
    cols: usize,
    board: Rows<&'a Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partial_goal: Option<Text<&'a Goal>>,
    goal: Rows<Board>,
}

impl<'a> BoardAndGoal<'a> {
    /// `solution` says which of a partial goal's boards is shown.
    fn new(board: &'a Board, goal: &'a Goal, solution: Option<&[Move]>) -> Self {
        let size = board.size();
        let partial = Some(goal).filter(|goal| goal.is_wide() && !matches!(goal, Goal::Board(_)));
        let goal = match partial.and(solution) {
            Some(moves) => after(board, moves),
            None => goal.board_for(board).expect("the goal fits the board"),
        };
        Self {
            rows: size.rows(),
            cols: size.cols(),
            board: Rows(board),
            partial_goal: partial.map(Text),
            goal: Rows(goal),
        }
    }
}

#[derive(Serialize)]
struct Answer<'a, T> {
    status: &'a str,
    #[serde(flatten)]
    puzzle: BoardAndGoal<'a>,
    metric: Text<Metric>,
    #[serde(flatten)]
    details: T,
}

#[derive(Serialize)]
struct Solved<'a> {
    length: usize,
    lower_bound: usize,
    moves: Text<WrittenMoves<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slides: Option<Slides<'a>>,
    stopped: Text<Stopped>,
    nodes: u64,
    seconds: f64,
    #[serde(flatten)]
    workings: Workings<'a>,
}

/// What the human method and the textbook searches tell besides.
#[derive(Serialize)]
pub struct Workings<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<Vec<Taught>>,
    #[serde(flatten)]
    counts: Counts<'a>,
}

/// A stage of a lesson.
#[derive(Serialize)]
struct Taught {
    title: String,
    reason: String,
    moves: String,
    /// Rows and columns.
    finished: Vec<(usize, usize)>,
}

/// A textbook search's effort, and a deepening search's iterations.
#[derive(Serialize)]
pub(crate) struct Counts<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_frontier: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    iterations: Vec<Round>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trace: Vec<Traced<'a>>,
}

#[derive(Serialize)]
struct Round {
    bound: usize,
    nodes: u64,
}

#[derive(Serialize)]
struct Traced<'a> {
    board: Text<&'a Pattern>,
    g: usize,
    h: usize,
    f: f64,
}

impl<'a> Counts<'a> {
    pub fn new(effort: Option<&'a Effort>, iterations: &[Iteration]) -> Self {
        let traced = effort.into_iter().flat_map(Effort::trace).map(|it| Traced {
            board: Text(it.board()),
            g: it.g(),
            h: it.h(),
            f: it.f(),
        });
        Self {
            expanded: effort.map(Effort::expanded),
            peak_frontier: effort.map(Effort::peak_frontier),
            iterations: iterations
                .iter()
                .map(|it| Round { bound: it.bound, nodes: it.nodes })
                .collect(),
            trace: traced.collect(),
        }
    }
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
    #[serde(flatten)]
    counts: Counts<'a>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename = "invalid")]
struct Invalid<'a> {
    reason: &'a str,
}

#[derive(Serialize)]
struct Inspection<'a> {
    #[serde(flatten)]
    puzzle: BoardAndGoal<'a>,
    solvable: bool,
    inversions: u64,
    misplaced: usize,
    manhattan: usize,
    conflict: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubtful: Option<Vec<(usize, usize)>>,
}

#[derive(Serialize)]
struct Dealt<'a> {
    #[serde(flatten)]
    puzzle: BoardAndGoal<'a>,
    distance: Option<usize>,
}

#[derive(Serialize)]
struct Distance {
    distance: i64,
}

#[derive(Serialize)]
struct WithRow<'a, T> {
    #[serde(flatten)]
    answer: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<Fields<'a>>,
}

struct Fields<'a>(&'a TableRow);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (names, values) = (self.0.names().iter(), self.0.values().iter());
        // An answer is one line, and in JSON a line break is only ever space.
        let raw = |value: &String| RawValue::from_string(value.replace(['\n', '\r'], " ")).ok();
        match self.0.is_json() {
            true => serializer.collect_map(names.zip(values.map(raw))),
            false => serializer.collect_map(names.zip(values)),
        }
    }
}

impl<'a> Question<'a> {
    /// The least number of moves, or none for an unsolvable board.
    pub fn distance(self, distance: Option<usize>) -> impl Serialize {
        let status = if distance.is_some() { "optimal" } else { "unsolvable" };
        self.answer(status, None, Distance { distance: distance.map_or(-1, |it| it as i64) })
    }

    /// The status and the question, followed by the fields of `details`.
    pub(crate) fn answer<T: Serialize>(
        self,
        status: &'a str,
        solution: Option<&[Move]>,
        details: T,
    ) -> impl Serialize + use<'a, T> {
        let puzzle = BoardAndGoal::new(self.board, self.goal, solution);
        Answer { status, puzzle, metric: Text(self.metric), details }
    }

    /// With the status `optimal` or `solved`. A lesson has stages even if there is nothing to do.
    pub fn solved(self, solution: &'a Solution, is_lesson: bool) -> impl Serialize {
        let details = Solved {
            length: solution.length(),
            lower_bound: solution.lower_bound(),
            moves: Text(self.notation.display(self.board, solution.moves())),
            slides: Slides::new(self.board, solution.moves()),
            stopped: Text(solution.stopped()),
            nodes: solution.nodes(),
            seconds: solution.elapsed().as_micros() as f64 / 1e6,
            workings: self.workings(solution, is_lesson),
        };
        self.answer(
            if solution.is_optimal() { "optimal" } else { "solved" },
            Some(solution.moves()),
            details,
        )
    }

    /// The stages or the counts of a solution.
    pub fn workings(self, solution: &'a Solution, is_lesson: bool) -> Workings<'a> {
        let (mut board, cols) = (self.board.clone(), self.board.size().cols());
        let stages = solution.stages().iter().map(|stage| {
            let moves = &solution.moves()[stage.moves()];
            let written = self.notation.display(&board, moves).to_string();
            moves.iter().for_each(|&mv| _ = board.slide(mv));
            Taught {
                title: stage.title(Labels::default()),
                reason: stage.reason(Labels::default()),
                moves: written,
                finished: stage.finished().iter().map(|cell| (cell / cols, cell % cols)).collect(),
            }
        });
        Workings {
            stages: is_lesson.then(|| stages.collect()),
            counts: Counts::new(solution.effort(), solution.iterations()),
        }
    }

    /// `reason` is in the front end's own words.
    pub fn unsolvable(self, why: &'a Unsolvable, reason: String) -> impl Serialize {
        let other_goals = why.other_goals().into_iter().map(Text).collect();
        self.answer("unsolvable", None, NotSolvable { reason, swap: why.swap(), other_goals })
    }

    /// With the status `limit`.
    pub fn limited(self, limit: &'a Limit) -> impl Serialize {
        let details = Limited {
            reason: Text(limit),
            lower_bound: limit.lower_bound(),
            stopped: Text(limit.stopped()),
            nodes: limit.nodes(),
            counts: Counts::new(limit.effort(), limit.iterations()),
        };
        self.answer("limit", None, details)
    }
}

/// What can be told of a board without a search. Only an image has `doubtful` cells.
pub fn inspection<'a>(
    board: &'a Board,
    goal: &'a Goal,
    doubtful: Option<Vec<(usize, usize)>>,
) -> Result<impl Serialize, Error> {
    let (estimates, solvable) = (board.estimates(goal)?, board.is_solvable(goal)?);
    Ok(Inspection {
        puzzle: BoardAndGoal::new(board, goal, None),
        solvable,
        inversions: estimates.inversions,
        misplaced: estimates.misplaced,
        manhattan: estimates.manhattan,
        conflict: estimates.conflict,
        doubtful,
    })
}

/// A generated board.
pub fn level<'a>(level: &'a Level, goal: &'a Goal) -> impl Serialize {
    Dealt { puzzle: BoardAndGoal::new(&level.board, goal, None), distance: level.distance }
}

/// An answer, and the fields of the row that it is for.
pub fn with_row<'a>(answer: impl Serialize + 'a, row: Option<&'a TableRow>) -> impl Serialize {
    WithRow { answer, row: row.map(Fields) }
}

/// For input that is no board.
pub fn invalid(reason: &str) -> impl Serialize {
    Invalid { reason }
}
