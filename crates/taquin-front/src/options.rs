//! Each option, declared once for the command and the bindings. One that is left out takes its default.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use taquin::{
    Columns, Deck, Draw, Error, Generator, Goal, GoalTest, Heuristic, Method, Metric, Move,
    Notation, Options, Reader, Size, Solver, SolverBuilder,
};

#[cfg(feature = "clap")]
pub use crate::arguments::choice;
use crate::arguments::options;
use crate::units::{
    parse_crop, parse_label, parse_memory, parse_number, parse_order, parse_range, parse_threads,
    parse_time, parse_whole,
};

options! {
    /// How boards are read.
    Reading {
        values {
            /// The shape of flat lists, or the grid of an image: ROWSxCOLS, or one number for a square
            size: Size = Size::from_str { value_name = "SIZE" },
            /// Which label is the blank, such as 999, X or -1
            blank: String = parse_label { value_name = "LABEL", allow_hyphen_values = true },
            /// Where the board is in an image, in pixels
            crop: [u32; 4] = parse_crop { value_name = "LEFT,TOP,WIDTH,HEIGHT", allow_hyphen_values = true },
        }
    }
}

options! {
    /// Where a table has its puzzles.
    PuzzleColumns {
        values {
            /// The column of a table that holds the boards, or the first of a run with a cell in each
            column: String = String::from_str { value_name = "NAME", conflicts_with = "random" },
            /// The column of a table that holds the goals
            goal_column: String = String::from_str { value_name = "NAME", conflicts_with_all = ["random", "goal"] },
        }
    }
}

options! {
    /// What every search counts, and what it may use.
    Limits {
        choices {
            /// What counts as one move: each tile moved, or each slide of a run of tiles [default: single]
            metric: Metric,
        }
        values {
            /// The time for each board, such as 200ms, 2s or 5m
            time_limit: Duration = parse_time { value_name = "TIME" },
            /// The number of threads [default: all cores]
            threads: NonZeroUsize = parse_threads { value_name = "N" },
            /// The memory for tables and searches, such as 512M or 4G [default: a quarter of the machine's, at most 4G]
            memory: u64 = parse_memory { value_name = "SIZE" },
        }
    }
}

options! {
    /// A search of the user's choice.
    Study {
        choices {
            /// Force a method; `distance` takes those that prove their answer [default: auto]
            method: Method,
            /// Force the estimate that guides ida, astar or greedy [default: auto]
            heuristic: Heuristic,
        }
        values {
            /// With --method astar: rank boards by g + W x h
            weight: f64 = parse_number { value_name = "W" },
        }
    }
}

options! {
    /// The rules of a textbook search.
    Rules {
        choices {
            /// When a textbook search tests a board for the goal [default: generated for bfs and dfs, else expanded]
            goal_test: GoalTest,
        }
        values {
            /// The order in which a textbook search tries moves, in the letters of --notation
            order: [Move; 4] = parse_order { value_name = "UDLR" },
            /// End a textbook search once it has generated so many boards, instead of after 2s
            node_limit: u64 = parse_whole::<u64> { value_name = "N" },
        }
    }
}

options! {
    /// When a search for a solution ends.
    Solving {
        values {
            /// With --method beam: search once at this width, with the same moves each run
            width: usize = parse_whole::<usize> { value_name = "N" },
        }
        flags {
            /// Go on until the solution is proven shortest, instead of stopping after 2s
            optimal,
        }
    }
}

options! {
    /// What a textbook search keeps of its work.
    Tracing {
        values {
            /// Also list the first N boards that a textbook search expands, with g, h and f
            trace: usize = parse_whole::<usize> { value_name = "N" },
        }
    }
}

options! {
    /// How moves are written.
    Writing {
        choices {
            /// How moves are written: the way each tile slides (DLDLUU), the same with counts (DLDLU2), the way the blank goes (URURDD), or the tile to tap (7 4 5 2 3 6) [default: tile, or what given moves must be]
            notation: Notation,
        }
    }
}

options! {
    /// How someone's moves are judged.
    Judging {
        values {
            /// The column of a table that holds the moves [default: moves]
            moves_column: String = String::from_str { value_name = "NAME", conflicts_with_all = ["moves", "random"] },
        }
        flags {
            /// Split the solve where rows, columns or halves were finished, and find the best way through each phase
            phases,
        }
    }
}

options! {
    /// How boards are shuffled.
    Shuffling {
        values {
            /// The same seed gives the same boards
            seed: u64 = parse_whole::<u64> { value_name = "N" },
            /// Shuffle only a part of this size around the blank: 2x4 is the last two rows of a 4x4
            mix: Size = Size::from_str { value_name = "SIZE" },
        }
    }
}

options! {
    /// How far from the goal boards are made.
    Drawing {
        values {
            /// Make boards exactly this many moves from the goal, in at most 60s each unless --time-limit says otherwise; a range includes both ends
            distance: RangeInclusive<usize> = parse_range { value_name = "D|LOW..HIGH" },
            /// Make boards by this many random moves from the goal
            walk: usize = parse_whole::<usize> { value_name = "N" },
        }
    }
}

options! {
    /// How many boards are generated.
    Dealing {
        values {
            /// How many boards [default: 1]
            count: u64 = parse_whole::<u64> { value_name = "N" },
        }
        flags {
            /// Give no board twice
            unique,
        }
    }
}

impl Reading {
    /// For text, with no goal yet.
    pub fn reader(&self) -> Reader {
        self.blank.iter().fold(Reader::new(self.size), |reader, label| reader.blank(label))
    }
}

impl PuzzleColumns {
    /// With the column of `moves`.
    pub fn with(&self, moves: Option<&String>) -> Columns {
        Columns {
            board: self.column.clone(),
            goal: self.goal_column.clone(),
            moves: moves.cloned(),
        }
    }
}

impl Limits {
    /// The one asked for, or the default.
    pub fn metric(&self) -> Metric {
        self.metric.unwrap_or_default()
    }

    /// With the threads and the memory.
    pub fn solver(&self) -> Solver {
        let threads = self.threads.map(NonZeroUsize::get);
        let builder = threads.into_iter().fold(Solver::builder(), SolverBuilder::threads);
        self.memory.into_iter().fold(builder, SolverBuilder::memory).build()
    }

    /// With the metric and the time limit.
    pub fn options(&self) -> Options {
        self.time_limit.into_iter().fold(Options::new().metric(self.metric()), Options::time_limit)
    }
}

impl Study {
    /// Whether the solution is to come in stages.
    pub fn is_lesson(&self) -> bool {
        self.method == Some(Method::Human)
    }

    /// Adds its own to `options`.
    pub fn apply(&self, options: Options) -> Options {
        let options = self.weight.into_iter().fold(options, Options::weight);
        options
            .method(self.method.unwrap_or_default())
            .heuristic(self.heuristic.unwrap_or_default())
    }
}

impl Rules {
    /// Adds its own to `options`. The letters of the order are those of `notation`.
    pub fn apply(&self, options: Options, notation: Notation) -> Options {
        let of_tile = |mv: Move| if notation == Notation::Blank { mv.opposite() } else { mv };
        let options =
            self.order.map(|it| it.map(of_tile)).into_iter().fold(options, Options::order);
        let options = self.goal_test.into_iter().fold(options, Options::goal_test);
        self.node_limit.into_iter().fold(options, Options::node_limit)
    }

    /// The time limit that `solve` has unless it is given one.
    pub fn default_limit(&self) -> Option<Duration> {
        self.node_limit.is_none().then_some(Options::DEFAULT_TIME_LIMIT)
    }
}

impl Solving {
    /// Adds its own to `options`.
    pub fn apply(&self, options: Options) -> Options {
        self.width.into_iter().fold(options.optimal(self.optimal), Options::width)
    }
}

impl Tracing {
    /// Adds its own to `options`.
    pub fn apply(&self, options: Options) -> Options {
        self.trace.into_iter().fold(options, Options::trace)
    }
}

impl Shuffling {
    /// `seed` is its own, or one that the front end has drawn.
    pub fn generator(&self, size: Size, goal: &Goal, seed: u64) -> Result<Generator, Error> {
        self.mix.into_iter().try_fold(Generator::new(size, goal, seed)?, Generator::mix)
    }
}

impl Drawing {
    /// The boards of `generator` that were asked for.
    pub fn deck(&self, generator: Generator) -> Result<Deck, Error> {
        let draw = match (self.distance.clone(), self.walk) {
            (None, None) => Draw::Uniform,
            (Some(range), None) => Draw::Distance(range),
            (None, Some(moves)) => Draw::Walk(moves),
            _ => {
                let fault = "a distance and a walk cannot be combined";
                return Err(Error::InvalidOptions(fault.to_owned()));
            }
        };
        Ok(Deck::new(generator, draw))
    }
}
