//! The boards that a command works on: those of its input, or a random one.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;

use anyhow::bail;
use taquin::{Board, Entry, Generator, Goal, Labels, Metric, Notation, Size, TableRow, Timing};
use taquin_front::image::Seen;
use taquin_front::options::PuzzleColumns;
use taquin_front::units::parse_whole;

use crate::args::{Common, seed_or_fresh};
use crate::entries;
use crate::input::{Argument, Input};
use crate::opening::{self, Opened};
use crate::output::Report;

#[derive(clap::Args)]
pub struct Source {
    /// A file, a screenshot or photo, the board itself, or - for standard input [default: -]
    #[arg(value_parser = Argument, allow_hyphen_values = true)]
    input: Option<OsString>,
    /// Take a random board of this size instead
    #[arg(long, value_name = "SIZE", conflicts_with = "input")]
    pub random: Option<Size>,
    /// The seed of the random board
    #[arg(long, value_name = "N", requires = "random", conflicts_with = "input", value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    columns: PuzzleColumns,
}

/// One board with its goal, and how its owner wrote it.
pub struct Record {
    pub board: Board,
    pub goal: Goal,
    pub labels: Labels,
    pub line: usize,
    /// The seed that shuffled it.
    pub seed: Option<u64>,
    /// The text of the moves that the input gives it.
    pub moves: Option<String>,
    /// How fast they were made.
    pub timing: Option<Timing>,
    /// What its image shows.
    pub seen: Option<Arc<Seen>>,
    pub row: Option<Arc<TableRow>>,
}

impl Record {
    pub fn of(entry: Entry, seen: &[Arc<Seen>]) -> Self {
        Self {
            goal: entry.goal().cloned().unwrap_or_default(),
            labels: entry.labels(),
            line: entry.line(),
            seed: None,
            moves: entry.moves().map(str::to_owned),
            timing: entry.timing(),
            seen: seen.get(entry.line() - 1).cloned(),
            row: entry.row().cloned(),
            board: entry.into_board(),
        }
    }

    /// The one that an input holds.
    pub fn only(Opened { text, reader, seen }: Opened) -> anyhow::Result<Self> {
        Ok(Self::of(entries::only(text, reader.keep_rows())?, &seen))
    }

    pub fn shuffled(board: Board, goal: Goal, seed: u64) -> Self {
        Self {
            board,
            goal,
            labels: Labels::default(),
            line: 1,
            seed: Some(seed),
            moves: None,
            timing: None,
            seen: None,
            row: None,
        }
    }

    pub fn report(&self, metric: Metric, notation: Notation) -> Report<'_> {
        Report {
            board: &self.board,
            line: self.line,
            labels: self.labels,
            goal: &self.goal,
            metric,
            notation,
            seed: self.seed,
            seen: self.seen.as_deref(),
            row: self.row.as_deref(),
        }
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

    /// `command` is named in advice. Only `inspect` takes an image that is in doubt.
    pub fn open(
        &self,
        command: &str,
        common: &Common,
        moves_column: Option<&String>,
    ) -> anyhow::Result<Opened> {
        if let Some(size) =
            self.input.as_deref().and_then(size_in).filter(|_| common.reading.size.is_none())
        {
            bail!(
                "{size} is a size, not a board: for a random board, run `taquin {command} --random {size}`"
            );
        }
        let opened =
            opening::open(Input::open(self.input.as_deref())?, common, command == "inspect")?;
        Ok(Opened { reader: opened.reader.columns(self.columns.with(moves_column)), ..opened })
    }

    /// Every board of the input. The first that is bad is an error.
    pub fn all(&self, command: &str, common: &Common) -> anyhow::Result<Vec<Record>> {
        if self.random.is_some() {
            return Ok(vec![self.only(command, common)?]);
        }
        let (Opened { text, reader, seen }, mut all) =
            (self.open(command, common, None)?, Vec::new());
        entries::each(text, reader, |entry| {
            all.push(Record::of(entry, &seen));
            Ok(())
        })?;
        Ok(all)
    }

    pub fn only(&self, command: &str, common: &Common) -> anyhow::Result<Record> {
        let Some(size) = self.random else {
            return Record::only(self.open(command, common, None)?);
        };
        let (goal, seed) = (opening::goal_without_input(common, size)?, seed_or_fresh(self.seed));
        let board = Generator::new(size, &goal, seed)?.random();
        Ok(Record::shuffled(board, goal, seed))
    }
}

/// Says which board it was, where the answer does not.
pub fn tell_shuffle(board: &Board, seed: Option<u64>) {
    if let Some(seed) = seed {
        crate::progress::notice(&format!(
            "the board is that of --random {} --seed {seed}",
            board.size()
        ));
    }
}
