//! The options that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::ValueEnum;
use taquin::{Goal, Goals, Heuristic, Method, Metric, Notation, Options, Reader, Size, Solver};
use taquin_front::units::{parse_memory, parse_threads, parse_time};

use crate::input::Input;
use crate::{interrupt, progress};

/// More threads than this would only waste memory.
const MAX_THREADS: usize = 1024;

#[derive(clap::Args)]
pub struct Common {
    /// The board to reach: last (1 2 ... 0), first (0 1 2 ...), snail, a board, or next if each board is followed by its goal [default: the input's own, else last]
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    goal: Option<String>,
    /// The shape of flat lists: ROWSxCOLS, or one number for a square
    #[arg(long, value_name = "SIZE")]
    pub size: Option<Size>,
    /// What counts as one move
    #[arg(long, value_enum, default_value = "single")]
    metric: MetricArg,
    /// The time for each board, such as 200ms, 2s or 5m
    #[arg(long, value_name = "TIME", value_parser = parse_time, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,
    /// The memory for tables and searches, such as 512M or 4G [default: a quarter of the machine's, at most 4G]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
}

impl Common {
    fn goals(&self) -> Goals {
        match &self.goal {
            None => Goals::Titled,
            Some(goal) if goal.eq_ignore_ascii_case("next") => Goals::Next,
            Some(_) => Goals::Ignored,
        }
    }

    pub fn reader(&self) -> Reader {
        Reader::new(self.size).goals(self.goals())
    }

    /// For boards without a goal of their own. `size` shapes a flat goal where `--size` does not.
    pub fn goal(&self, size: Option<Size>) -> anyhow::Result<Goal> {
        let Some(text) = self.goal.as_ref().filter(|_| self.goals() != Goals::Next) else {
            return Ok(Goal::default());
        };
        if let Ok(named @ (Goal::Last | Goal::First | Goal::Snail)) = Goal::read(text, None) {
            return Ok(named);
        }
        let entry =
            Input::named(text).and_then(|input| input.only_board(Reader::new(self.size.or(size))));
        let entry = entry.context("--goal takes last, first, snail, next or a board")?;
        Ok(entry.goal().cloned().unwrap_or_else(|| Goal::Board(entry.into_board())))
    }

    pub fn goal_without_input(&self, size: Size) -> anyhow::Result<Goal> {
        ensure!(
            self.goals() != Goals::Next,
            "--goal next needs an input in which a goal follows the board"
        );
        self.goal(Some(size))
    }

    pub fn metric(&self) -> Metric {
        match self.metric {
            MetricArg::Single => Metric::Single,
            MetricArg::Multi => Metric::Multi,
        }
    }

    pub fn solver(&self) -> Solver {
        let mut builder = Solver::builder();
        if let Some(threads) = self.threads {
            builder = builder.threads(threads.get().min(MAX_THREADS));
        }
        if let Some(memory) = self.memory {
            builder = builder.memory(memory);
        }
        builder.build()
    }

    /// Options that obey Ctrl-C and show progress. `default_limit` is the one the library applies.
    pub fn options(&self, default_limit: Option<Duration>) -> Options {
        let options = Options::new()
            .metric(self.metric())
            .cancel(interrupt::cancel().clone())
            .on_event(progress::observer(self.time_limit.or(default_limit)));
        match self.time_limit {
            Some(limit) => options.time_limit(limit),
            None => options,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum MetricArg {
    /// Each tile moved
    Single,
    /// Each slide of a run of tiles
    Multi,
}

#[derive(clap::Args)]
pub struct Study {
    /// Force a method; `distance` takes auto, bfs and ida
    #[arg(long, value_enum, default_value = "auto")]
    method: MethodArg,
    /// Force the lower bound that guides IDA*
    #[arg(long, value_enum, default_value = "auto")]
    heuristic: HeuristicArg,
}

impl Study {
    pub fn apply(&self, options: Options) -> Options {
        let method = match self.method {
            MethodArg::Auto => Method::Auto,
            MethodArg::Bfs => Method::Bfs,
            MethodArg::Reduce => Method::Reduce,
            MethodArg::Beam => Method::Beam,
            MethodArg::Ida => Method::Ida,
        };
        options.method(method).heuristic(match self.heuristic {
            HeuristicArg::Auto => Heuristic::Auto,
            HeuristicArg::Manhattan => Heuristic::Manhattan,
            HeuristicArg::Conflict => Heuristic::Conflict,
            HeuristicArg::Tables => Heuristic::Tables,
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodArg {
    Auto,
    Bfs,
    Reduce,
    Beam,
    Ida,
}

#[derive(Clone, Copy, ValueEnum)]
enum HeuristicArg {
    Auto,
    Manhattan,
    Conflict,
    Tables,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum NotationArg {
    /// The way each tile slides: DLDLUU
    Tile,
    /// The same, with counts: DLDLU2
    Compact,
    /// The way the blank goes: URURDD
    Blank,
    /// The tile to tap: 7 4 5 2 3 6
    Numbers,
}

impl From<NotationArg> for Notation {
    fn from(notation: NotationArg) -> Self {
        match notation {
            NotationArg::Tile => Notation::Tile,
            NotationArg::Compact => Notation::Compact,
            NotationArg::Blank => Notation::Blank,
            NotationArg::Numbers => Notation::Numbers,
        }
    }
}

/// The seed asked for, else a new one each run.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    use std::hash::{BuildHasher, RandomState};
    seed.unwrap_or_else(|| RandomState::new().hash_one(std::process::id()) % 1_000_000_000_000)
}
