//! The options that several commands share.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::ValueEnum;
use clap::builder::NonEmptyStringValueParser;
use taquin::{
    Error, Generator, Goal, Heuristic, Method, Metric, Notation, Options, Reader, Size, Solver,
};
use taquin_front::image::{Clues, Seen, corners_of, is_image};
use taquin_front::units::{parse_crop, parse_memory, parse_threads, parse_time, parse_whole};
use taquin_front::wording::Voice;

use crate::entries::BadText;
use crate::input::{Input, Whole};
use crate::{interrupt, progress};

/// More threads than this would only waste memory.
const MAX_THREADS: usize = 1024;
const GOAL_FORMS: &str = "--goal takes last, first, snail, next, a board or an image";

#[derive(clap::Args)]
pub struct Common {
    /// The board to reach: last (1 2 ... 0), first (0 1 2 ...), snail, a board with ? for any tile, an image, or next if each board is followed by its goal [default: the input's own, else last]
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    goal: Option<String>,
    /// The shape of flat lists, or the grid of an image: ROWSxCOLS, or one number for a square
    #[arg(long, value_name = "SIZE")]
    pub size: Option<Size>,
    /// Which label is the blank, such as 999, X or -1
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    blank: Option<String>,
    /// Where the board is in an image, in pixels
    #[arg(long, value_name = "LEFT,TOP,WIDTH,HEIGHT", value_parser = parse_crop, allow_hyphen_values = true)]
    crop: Option<[u32; 4]>,
    /// Take an image's reading as it stands, even if it is in doubt
    #[arg(long)]
    as_read: bool,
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
    #[arg(skip)]
    goal_bytes: OnceLock<Whole>,
    /// The goal that an image shows, as text.
    #[arg(skip)]
    seen_goal: OnceLock<Whole>,
    /// What each line of the input's text was in its image.
    #[arg(skip)]
    seen: OnceLock<Vec<Arc<Seen>>>,
}

impl Common {
    fn is_goal_next(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.eq_ignore_ascii_case("next"))
    }

    /// The bytes of a goal that is written out. They are read once, since a pipe gives them once.
    fn goal_bytes(&self) -> anyhow::Result<Option<&Whole>> {
        let is_named = |text: &str| Goal::read(text, None).is_ok_and(|goal| goal.is_named());
        let Some(text) = self.goal.as_ref().filter(|text| !self.is_goal_next() && !is_named(text))
        else {
            return Ok(None);
        };
        if self.goal_bytes.get().is_none() {
            let whole = Input::named(text).and_then(Input::whole).context(GOAL_FORMS)?;
            self.goal_bytes.get_or_init(|| whole);
        }
        Ok(self.goal_bytes.get())
    }

    /// The text of a goal that is written out or shown in an image.
    fn written_goal(&self) -> anyhow::Result<Option<&Whole>> {
        let given = self.goal_bytes()?;
        if let Some(image) =
            given.filter(|it| self.seen_goal.get().is_none() && is_image(&it.bytes))
        {
            let clues = Clues { size: self.size, blank: self.blank.as_deref(), ..Clues::default() };
            let seen =
                Seen::goal(&image.bytes, &clues).map_err(|why| anyhow!("{}: {why}", image.name))?;
            self.accept(&seen, &image.name, false)?;
            self.seen_goal.get_or_init(|| Whole::of_text(&image.name, &seen.board));
        }
        Ok(self.seen_goal.get().or(given))
    }

    /// Says what was read, unless it is in doubt and would be answered.
    fn accept(&self, seen: &Seen, name: &str, shows_doubts: bool) -> Result<(), BadText> {
        if let Some(doubt) = seen.doubt(Voice::Command).filter(|_| !self.as_read && !shows_doubts) {
            return Err(BadText::plain(name, doubt));
        }
        seen.notices.iter().for_each(|notice| progress::notice(notice));
        Ok(())
    }

    /// Turns an image into the text of its boards. An image may show the goal too, so this comes
    /// before any question about that.
    pub fn as_text(&self, mut input: Input, shows_doubts: bool) -> anyhow::Result<Input> {
        if !is_image(input.first_bytes()?) {
            ensure!(
                self.crop.is_none(),
                "--crop is for a PNG, JPEG or WebP image, and the input is not one"
            );
            return Ok(input);
        }
        let image = input.whole()?;
        let finished = self.goal_bytes()?.map(|it| &it.bytes[..]).filter(|it| is_image(it));
        let clues = Clues {
            finished,
            size: self.size,
            place: self.crop.map(corners_of),
            blank: self.blank.as_deref(),
            has_goal: self.goal.is_some(),
            is_goal_next: self.is_goal_next(),
        };
        let all = Seen::boards(&image.bytes, &clues, |size| self.goal(size).ok(), Voice::Command)
            .map_err(|why| BadText::plain(&image.name, why.message))?;
        let (mut text, mut lines) = (String::new(), Vec::new());
        for seen in all.into_iter().map(Arc::new) {
            self.accept(&seen, &image.name, shows_doubts)?;
            let next = seen.goal.as_ref().filter(|_| clues.is_goal_next);
            for board in [&seen.board].into_iter().chain(next) {
                text += &format!("{board}\n");
                lines.push(seen.clone());
            }
        }
        if let Some(goal) =
            lines[0].goal.as_ref().filter(|_| self.goal.is_none() || finished.is_some())
        {
            self.seen_goal.get_or_init(|| Whole::of_text(&image.name, goal));
        }
        self.seen.get_or_init(|| lines);
        Ok(Whole::of_text(&image.name, text).open())
    }

    /// What each line of the input was, if that is an image.
    pub fn seen(&self) -> &[Arc<Seen>] {
        self.seen.get().map_or(&[], |it| it)
    }

    pub fn reader(&self) -> anyhow::Result<Reader> {
        // What an image shows is written with a 0.
        let blank = self.blank.iter().filter(|_| self.seen().is_empty());
        let reader = blank.fold(Reader::new(self.size), |it, label| it.blank(label));
        let (name, goal) = match (self.written_goal()?, &self.goal) {
            (Some(written), _) => (&*written.name, &written.bytes[..]),
            (None, Some(name)) => ("", name.as_bytes()),
            (None, None) => return Ok(reader),
        };
        reader
            .toward(goal)
            .map_err(|error| anyhow!(BadText::new(name, &error).shown))
            .context(GOAL_FORMS)
    }

    /// `size` shapes a flat goal.
    fn goal(&self, size: Size) -> anyhow::Result<Goal> {
        let goal = self
            .reader()?
            .goal(Some(size))
            .map_err(|error| anyhow!(BadText::new("", &error).shown));
        Ok(goal.context(GOAL_FORMS)?.unwrap_or_default())
    }

    pub fn goal_without_input(&self, size: Size) -> anyhow::Result<Goal> {
        ensure!(
            !self.is_goal_next(),
            "--goal next needs an input in which a goal follows the board"
        );
        self.goal(size)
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
    /// Force a method; `distance` takes those that prove their answer
    #[arg(long, value_enum, default_value = "auto")]
    pub method: MethodArg,
    /// Force the estimate that guides ida, astar or greedy
    #[arg(long, value_enum, default_value = "auto")]
    heuristic: HeuristicArg,
    /// With --method astar: rank boards by g + W x h
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,
}

impl Study {
    pub fn apply(&self, options: Options) -> Options {
        let options = self.weight.into_iter().fold(options, Options::weight);
        options.method(self.method.into()).heuristic(match self.heuristic {
            HeuristicArg::Auto => Heuristic::Auto,
            HeuristicArg::Misplaced => Heuristic::Misplaced,
            HeuristicArg::Manhattan => Heuristic::Manhattan,
            HeuristicArg::Conflict => Heuristic::Conflict,
            HeuristicArg::Tables => Heuristic::Tables,
        })
    }
}

#[derive(clap::Args)]
pub struct Trace {
    /// Also list the first N boards that a textbook search expands, with g, h and f
    #[arg(long = "trace", value_name = "N", value_parser = parse_whole::<usize>, allow_negative_numbers = true)]
    pub expansions: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MethodArg {
    Auto,
    Human,
    Reduce,
    Beam,
    Ida,
    Bfs,
    Dfs,
    Iddfs,
    Greedy,
    Astar,
}

impl From<MethodArg> for Method {
    fn from(method: MethodArg) -> Self {
        match method {
            MethodArg::Auto => Method::Auto,
            MethodArg::Human => Method::Human,
            MethodArg::Reduce => Method::Reduce,
            MethodArg::Beam => Method::Beam,
            MethodArg::Ida => Method::Ida,
            MethodArg::Bfs => Method::Bfs,
            MethodArg::Dfs => Method::Dfs,
            MethodArg::Iddfs => Method::Iddfs,
            MethodArg::Greedy => Method::Greedy,
            MethodArg::Astar => Method::Astar,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum HeuristicArg {
    Auto,
    Misplaced,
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

#[derive(clap::Args)]
pub struct Mix {
    /// Shuffle only a part of this size around the blank: 2x4 is the last two rows of a 4x4
    #[arg(long, value_name = "SIZE")]
    mix: Option<Size>,
}

impl Mix {
    pub fn generator(&self, size: Size, goal: &Goal, seed: u64) -> Result<Generator, Error> {
        self.mix.into_iter().try_fold(Generator::new(size, goal, seed)?, Generator::mix)
    }
}

/// The seed asked for, else a new one each run.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    use std::hash::{BuildHasher, RandomState};
    seed.unwrap_or_else(|| RandomState::new().hash_one(std::process::id()) % 1_000_000_000_000)
}
