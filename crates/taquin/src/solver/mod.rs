//! The only place that chooses among methods.

mod batch;
mod bounds;
#[cfg(feature = "internal")]
pub mod cluster;
mod engine;
mod forced;
mod head_start;
mod improver;
mod kinds;
mod memory;
mod options;
mod outcome;
mod prover;
mod run;
mod schedule;
mod table_bound;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use options::{Heuristic, Method, Options};
pub use outcome::{Limit, Outcome, Solution};
pub use table_bound::TableBounds;

use crate::control::{Control, Stopped};
use crate::error::Error;
use crate::exact::filter::FilterMemory;
use crate::pool::Pool;
use crate::puzzle::{Board, Metric, Move, Puzzle, Size, Unsolvable};
use crate::tables::complete::MAX_COMPLETE_CELLS;
use crate::tables::policy::Demand;
use crate::tables::purpose::{Geometry, Strength, Tables};
use crate::tables::source::Source;
use crate::tables::storage::Storage;
#[cfg(feature = "cache")]
use crate::tables::storage::cache::Cache;
#[cfg(feature = "internal")]
use crate::tables::storage::shelf::{Shelf, Shelved};
use crate::tables::store::Store;
use engine::{Shared, Terms};
use head_start::HeadStart;
use run::Run;
use schedule::Aim;

/// Solves boards of any size. Build one and share it: it keeps the tables that it opens.
///
/// ```
/// use taquin::{Options, Solver};
///
/// let solver = Solver::new();
/// let board = "7 5 3/8 4 6/1 0 2".parse()?;
/// let solution = solver.solve(&board, &Options::new())?.solved().unwrap();
/// assert_eq!(solution.length(), 23);
/// assert!(solution.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    pool: Pool,
    memory: OnceLock<u64>,
    shared: Arc<Shared>,
}

/// The threads, memory and cache of a [`Solver`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SolverBuilder {
    threads: Option<usize>,
    memory: Option<u64>,
    #[cfg(feature = "cache")]
    cache: Option<Option<Cache>>,
}

impl SolverBuilder {
    /// The number of threads. The default is every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The bytes that tables, mapped ones too, and searches may take. The default is a quarter of
    /// the memory of the machine or the control group, and at most 4 GiB.
    ///
    /// The first solution is made whatever the limit, at a byte a move: about 45 MiB on a 256x256.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Where tables are kept between runs, or `None` for nowhere. The default is
    /// [`Cache::standard`].
    #[cfg(feature = "cache")]
    pub fn cache(self, cache: Option<Cache>) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Makes the solver. This is quick: tables are opened when a board needs them.
    pub fn build(self) -> Solver {
        #[cfg(feature = "cache")]
        let storage =
            self.cache.clone().unwrap_or_else(Cache::standard).map(|it| Box::new(it) as _);
        #[cfg(not(feature = "cache"))]
        let storage = None;
        self.build_with(storage)
    }

    /// Makes a solver that keeps its tables on `shelf`, and not in a cache.
    #[cfg(feature = "internal")]
    #[doc(hidden)]
    pub fn build_on(self, shelf: impl Shelf) -> Solver {
        self.build_with(Some(Box::new(Shelved(shelf))))
    }

    fn build_with(self, storage: Option<Box<dyn Storage>>) -> Solver {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let pool = Pool::new(self.threads.unwrap_or_else(cores));
        let memory = self.memory.map_or_else(OnceLock::new, OnceLock::from);
        let (store, filters) = (Store::new(Source::new(storage), pool), FilterMemory::default());
        Solver { pool, memory, shared: Arc::new(Shared { store, filters }) }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("threads", &self.pool.threads()).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with the default threads, memory and cache.
    pub fn new() -> Self {
        Self::builder().build()
    }

    /// Sets the threads, memory or cache.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// Finds a solution, and stops once it is proven shortest or at the time limit.
    ///
    /// A solvable board always gets a solution, unless [`Method::Ida`] or a textbook search is
    /// forced. The first solution is finished however short the limit.
    pub fn solve(&self, board: &Board, options: &Options) -> Result<Outcome, Error> {
        self.solve_on(self.pool, (board, None), options)
    }

    /// Finds the least number of moves, with a proof and no default time limit.
    ///
    /// ```
    /// use taquin::{Options, Outcome, Solver};
    ///
    /// let distance = Solver::new().distance(&"[[4,1,2],[5,0,3]]".parse()?, &Options::new())?;
    /// assert_eq!(distance, Outcome::Solved(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distance(&self, board: &Board, options: &Options) -> Result<Outcome<usize>, Error> {
        self.distance_on(self.pool, (board, None), options)
    }

    /// Finds every shortest solution, in no particular order, with no default time limit.
    pub fn shortest_solutions(
        &self,
        board: &Board,
        options: &Options,
    ) -> Result<Outcome<Vec<Solution>>, Error> {
        if options.is_textbook() {
            let fault = "breadth-first search and the other textbook searches keep only one solution: \
                         use auto or ida for all";
            return Err(Error::InvalidOptions(fault.to_owned()));
        }
        self.run(self.pool, (board, None), options, Aim::Distance, |run| run.all_solutions())
    }

    /// Finds the directions in which a shortest solution can begin, in the order of
    /// [`Board::legal_moves`], with no default time limit. A solved board has none.
    ///
    /// ```
    /// use taquin::{Move, Options, Outcome, Solver};
    ///
    /// let moves = Solver::new().optimal_moves(&"0 3/2 1".parse()?, &Options::new())?;
    /// assert_eq!(moves, Outcome::Solved(vec![Move::Up, Move::Left]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn optimal_moves(
        &self,
        board: &Board,
        options: &Options,
    ) -> Result<Outcome<Vec<Move>>, Error> {
        self.optimal_moves_on(self.pool, (board, None), options)
    }

    /// Builds and caches the strongest tables that fit in memory for a size, with the goal and
    /// metric of `options`. Returns their names, or the limit that ended the build.
    pub fn build_tables(
        &self,
        size: Size,
        options: &Options,
    ) -> Result<Result<Vec<String>, Stopped>, Error> {
        let (goal, store) = (options.goal.board(size)?, &self.shared.store);
        let puzzle = Puzzle::new(&goal, &options.goal)?;
        let geometry = Geometry::upright(size, goal.blank(), options.metric);
        let series = if puzzle.is_shaped() {
            return Ok(Ok(Vec::new()));
        } else if puzzle.classic().is_none() {
            store.general(&puzzle, options.metric)
        } else if size.cells() <= MAX_COMPLETE_CELLS || size.is_line() {
            return Ok(Ok(Vec::new()));
        } else if geometry.has_tables() {
            store.classic(geometry)
        } else {
            return Err(no_tables(size, options.metric));
        };
        if series.strengths.is_empty() {
            return Ok(Ok(Vec::new()));
        }
        Ok(store.build_best(&series, &self.limited_control(options)))
    }

    /// No board is farther from the goal of `puzzle`, if a table of all of them tells.
    pub(crate) fn farthest(&self, puzzle: &Puzzle, options: &Options) -> Option<usize> {
        let (store, control) = (&self.shared.store, self.limited_control(options));
        let series = store.general(Some(puzzle).filter(|it| !it.is_shaped())?, options.metric);
        let is_exact =
            |it: &Strength| matches!(it, Strength::Projections(plan) if plan.is_exact(puzzle));
        series.strengths.iter().any(is_exact).then_some(())?;
        let tables = store.tables(&series, Demand::STRONGEST, || (), &control).ok()?.0?;
        let Tables::Projections(tables) = &*tables else { return None };
        tables.iter().find(|table| table.projection.is_exact(puzzle))?.farthest()
    }

    /// With the deadline of [`solve`](Self::solve).
    pub(crate) fn control_for<'a>(&self, options: &'a Options) -> Control<'a> {
        self.control(self.pool, options, aim_of(options))
    }

    /// With the deadline that `options` give, if they give one.
    pub(crate) fn limited_control<'a>(&self, options: &'a Options) -> Control<'a> {
        self.control(self.pool, options, Aim::Distance)
    }

    /// Solves a puzzle by `control`'s deadline, given one solution of it.
    pub(crate) fn solve_knowing(
        &self,
        puzzle: &Puzzle,
        known: &[Move],
        options: &Options,
        control: &Control,
    ) -> Solution {
        let aim = aim_of(options);
        let mut run = Run::new(puzzle, self.terms(options, aim, control), options, (aim, *control));
        run.bounds.offer(known);
        run.solution().expect("a solution was given")
    }

    fn solve_on(&self, pool: Pool, job: Job, options: &Options) -> Result<Outcome, Error> {
        if options.is_textbook() || options.method == Method::Human {
            return self.run_forced(pool, job.0, options, aim_of(options));
        }
        self.run(pool, job, options, aim_of(options), |run| run.solution())
    }

    fn distance_on(
        &self,
        pool: Pool,
        job: Job,
        options: &Options,
    ) -> Result<Outcome<usize>, Error> {
        if options.is_textbook() {
            return Ok(self.run_forced(pool, job.0, options, Aim::Distance)?.map(|it| it.length));
        }
        self.run(pool, job, options, Aim::Distance, |run| run.distance())
    }

    fn optimal_moves_on(
        &self,
        pool: Pool,
        job: Job,
        options: &Options,
    ) -> Result<Outcome<Vec<Move>>, Error> {
        self.run(pool, job, options, Aim::Distance, |run| run.optimal_moves())
    }

    /// Starts the clock.
    fn control<'a>(&self, pool: Pool, options: &'a Options, aim: Aim) -> Control<'a> {
        let is_open_ended =
            aim != Aim::Solution || options.width.is_some() || options.rules.node_limit.is_some();
        let limit = options.time_limit.or((!is_open_ended).then_some(Options::DEFAULT_TIME_LIMIT));
        let control = Control {
            deadline: None,
            cancel: options.cancel.as_ref(),
            observer: options.observer.as_deref(),
            pool,
            memory: *self.memory.get_or_init(memory::default_limit),
        };
        limit.map_or(control, |limit| control.within(limit.as_secs_f64()))
    }

    fn run<T>(
        &self,
        pool: Pool,
        (board, head_start): Job,
        options: &Options,
        aim: Aim,
        answer: impl FnOnce(&mut Run) -> Result<T, Limit>,
    ) -> Result<Outcome<T>, Error> {
        let control = self.control(pool, options, aim);
        let terms = self.terms(options, aim, &control);
        pose(board, options, aim, |puzzle| {
            let mut run = Run::new(puzzle, terms, options, (aim, control));
            run.board = Some(board);
            head_start.into_iter().for_each(|it| run.take_over(it));
            answer(&mut run)
        })
    }

    fn run_forced(
        &self,
        pool: Pool,
        board: &Board,
        options: &Options,
        aim: Aim,
    ) -> Result<Outcome, Error> {
        let control = self.shared.store.spare(&self.control(pool, options, aim));
        pose(board, options, aim, |puzzle| match options.method {
            Method::Human => forced::lesson(board, puzzle, options.metric, control),
            _ => forced::textbook(puzzle, options, control),
        })
    }

    fn terms(&self, options: &Options, aim: Aim, control: &Control) -> Terms {
        let &Options { metric, method, heuristic, .. } = options;
        let is_free = (method, heuristic) == (Method::Auto, Heuristic::Auto);
        Terms {
            shared: self.shared.clone(),
            memory: control.memory,
            metric,
            heuristic,
            is_for_proof: aim != Aim::Solution,
            only_reduces: method == Method::Reduce,
            seconds_for_complete: is_free.then(|| control.seconds_left()),
        }
    }
}

type Job<'a> = (&'a Board, Option<HeadStart>);

fn aim_of(options: &Options) -> Aim {
    if options.optimal { Aim::Optimal } else { Aim::Solution }
}

/// Checks a request, and has `answer` work on it if the board is solvable.
fn pose<T>(
    board: &Board,
    options: &Options,
    aim: Aim,
    answer: impl FnOnce(&Puzzle) -> Result<T, Limit>,
) -> Result<Outcome<T>, Error> {
    options.validate_for(aim != Aim::Solution)?;
    let puzzle = Puzzle::new(board, &options.goal)?;
    if puzzle.is_shaped() && options.method == Method::Human {
        let fault = "lessons are for boards without walls and with one blank: use another method";
        return Err(Error::InvalidOptions(fault.to_owned()));
    } else if options.heuristic == Heuristic::Tables
        && !puzzle.is_shaped()
        && board.size().cells() > Geometry::most_cells(options.metric)
    {
        return Err(no_tables(board.size(), options.metric));
    } else if !puzzle.is_solvable() {
        return Ok(Outcome::Unsolvable(Unsolvable::new(board.clone(), &puzzle)));
    }
    Ok(answer(&puzzle).map_or_else(Outcome::Limit, Outcome::Solved))
}

fn no_tables(size: Size, metric: Metric) -> Error {
    let most = Geometry::most_cells(metric);
    Error::InvalidOptions(format!(
        "{metric}-tile tables exist for boards of up to {most} cells, not for {size}"
    ))
}
