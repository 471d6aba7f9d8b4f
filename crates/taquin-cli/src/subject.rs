//! The boards that a command works on: those of its input, or a random one.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::bail;
use taquin::{Board, Entry, Generator, Goal, Labels, Size};
use taquin_front::units::parse_whole;

use crate::args::{Common, seed_or_fresh};
use crate::input::{Argument, Input};

#[derive(clap::Args)]
pub struct Source {
    /// A file, the board itself, or - for standard input [default: -]
    #[arg(value_parser = Argument, allow_hyphen_values = true)]
    input: Option<OsString>,
    /// Take a random board of this size instead
    #[arg(long, value_name = "SIZE", conflicts_with = "input")]
    pub random: Option<Size>,
    /// The seed of the random board
    #[arg(long, value_name = "N", requires = "random", conflicts_with = "input", value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,
}

/// One board with its goal, and how its owner wrote it.
pub struct Puzzle {
    pub board: Board,
    pub goal: Goal,
    pub labels: Labels,
    pub line: usize,
    /// The seed that shuffled it.
    pub seed: Option<u64>,
}

impl Puzzle {
    /// The goal in the input wins only over the default, as the reader drops it for any other.
    pub fn of(entry: Entry, common: &Common) -> anyhow::Result<Self> {
        let goal =
            entry.goal().cloned().map_or_else(|| common.goal(Some(entry.board().size())), Ok)?;
        let (labels, line) = (entry.labels(), entry.line());
        Ok(Self { board: entry.into_board(), goal, labels, line, seed: None })
    }
}

/// The size that an argument names, if it is neither a file nor a board such as `12x3`.
pub fn size_in(argument: &OsStr) -> Option<Size> {
    let text = argument.to_str().filter(|_| !Path::new(argument).exists())?;
    text.parse().ok().filter(|_| text.parse::<Board>().is_err())
}

impl Source {
    pub fn is_standard_input(&self) -> bool {
        self.random.is_none() && self.input.as_ref().is_none_or(|input| input == "-")
    }

    /// `command` is named in advice.
    pub fn open(&self, command: &str, common: &Common) -> anyhow::Result<Input> {
        if let Some(size) =
            self.input.as_deref().and_then(size_in).filter(|_| common.size.is_none())
        {
            bail!(
                "{size} is a size, not a board: for a random board, run `taquin {command} --random {size}`"
            );
        }
        Input::open(self.input.as_deref())
    }

    pub fn only(&self, command: &str, common: &Common) -> anyhow::Result<Puzzle> {
        let Some(size) = self.random else {
            return Puzzle::of(self.open(command, common)?.only_board(common.reader())?, common);
        };
        let (goal, seed) = (common.goal_without_input(size)?, seed_or_fresh(self.seed));
        let board = Generator::new(size, &goal, seed)?.random();
        Ok(Puzzle { board, goal, labels: Labels::default(), line: 1, seed: Some(seed) })
    }
}

/// Says which board it was, where the answer does not.
pub fn tell_shuffle(puzzle: &Puzzle) {
    if let Some(seed) = puzzle.seed {
        crate::progress::notice(&format!(
            "the board is that of --random {} --seed {seed}",
            puzzle.board.size()
        ));
    }
}
