//! Printers for each format, and the wording that they share.

pub mod csv;
pub mod data;
pub mod frames;
pub mod json;
pub mod lesson;
pub mod plain;
pub mod table;
pub mod text;
pub mod verdict;

use std::io::{self, BufWriter};

use indicatif::HumanCount;
use taquin::{
    Board, Goal, Labels, Metric, Move, Notation, Pattern, Stage, TableRow, Unsolvable, WrittenMoves,
};
use taquin_front::answer::Question;
use taquin_front::image::{Faces, Seen};
use taquin_front::steps::Walk;

use crate::progress;
use crate::status::Status;

pub type Stdout = BufWriter<io::Stdout>;

pub fn stdout() -> Stdout {
    BufWriter::with_capacity(1 << 16, io::stdout())
}

/// A board, and the question that was asked about it.
pub struct Report<'a> {
    pub board: &'a Board,
    /// Of the input.
    pub line: usize,
    /// What the board's owner calls its tiles.
    pub labels: Labels,
    pub goal: &'a Goal,
    pub metric: Metric,
    pub notation: Notation,
    /// The seed that shuffled the board.
    pub seed: Option<u64>,
    /// What its image shows.
    pub seen: Option<&'a Seen>,
    /// The row of a table that it came from.
    pub row: Option<&'a TableRow>,
}

impl Report<'_> {
    pub fn moves<'a>(&'a self, moves: &'a [Move]) -> WrittenMoves<'a> {
        self.notation.display(self.board, moves).labels(self.labels)
    }

    pub fn faces(&self) -> Option<Faces<'_>> {
        self.seen?.faces()
    }

    pub fn pattern(&self) -> Pattern {
        self.goal.pattern_for(self.board).expect("the solver took this goal for this board")
    }

    /// `stages` are those of a lesson, or none.
    pub fn walk<'a>(&self, moves: &'a [Move], stages: &'a [Stage]) -> Walk<'a> {
        Walk::new(self.board, self.pattern(), moves, stages, self.metric)
    }

    pub fn question(&self) -> Question<'_> {
        Question {
            board: self.board,
            goal: self.goal,
            metric: self.metric,
            notation: self.notation,
        }
    }
}

pub fn count_moves(count: usize, metric: Metric) -> String {
    let unit = if metric == Metric::Single { "move" } else { "slide" };
    format!("{} {unit}{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

/// Tools disagree on what letters mean, so text for people always says.
pub fn legend(report: &Report) -> &'static str {
    match report.notation {
        Notation::Blank if report.board.has_several_blanks() => {
            "each is a tile, and the way the blank moves to it"
        }
        _ if report.board.has_several_blanks() => "each is a tile, and the way it slides",
        Notation::Blank => "each letter is the way the blank moves",
        Notation::Numbers => "each number is the tile to slide",
        Notation::Compact => "each letter is the way a tile slides, and a number repeats it",
        _ => "each letter is the way a tile slides",
    }
}

/// What would make an unsolvable board solvable, a sentence each.
fn remedies(why: &Unsolvable, labels: Labels) -> Vec<String> {
    let swap = why.swap().map(|(a, b)| {
        format!("Swap tiles {} and {} to make it solvable.", labels.name(a), labels.name(b))
    });
    let goals: Vec<String> =
        why.other_goals().iter().map(|goal| format!("--goal {goal}")).collect();
    let goals =
        (!goals.is_empty()).then(|| format!("It can be solved with {}.", goals.join(" or ")));
    swap.into_iter().chain(goals).collect()
}

/// The reason and the remedies on one line.
pub fn explain(why: &Unsolvable, labels: Labels) -> String {
    [vec![format!("{why}.")], remedies(why, labels)].concat().join(" ")
}

/// For commands that can do nothing with an unsolvable board.
pub fn refuse_unsolvable(why: &Unsolvable, labels: Labels) -> Status {
    progress::error(&format!("the board is unsolvable: {}", explain(why, labels)));
    Status::Unsolved
}
