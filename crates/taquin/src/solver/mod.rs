//! The only place that chooses among methods.

mod anytime;
mod batch;
pub(crate) mod branch;
mod options;
mod outcome;
mod proof;
mod review;
mod run;
mod shelf;

use std::fmt;
use std::sync::OnceLock;

pub use options::{Heuristic, Method, Options};
pub use outcome::{Limit, Outcome, Solution};
pub use review::{Detour, Review};

use crate::board::{Position, Symmetry};
use crate::control::Control;
use crate::pool::Pool;
use crate::tables::{Kind, MAX_CELLS, MAX_COMPLETE_CELLS, Store};
use crate::{Board, Error, Size, Stopped, Unsolvable};
use run::Run;
use shelf::Shelf;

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
    shelf: Shelf,
}

/// The threads, memory and cache of a [`Solver`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SolverBuilder {
    threads: Option<usize>,
    memory: Option<u64>,
    #[cfg(feature = "cache")]
    cache: Option<Option<crate::Cache>>,
}

impl SolverBuilder {
    /// The number of threads. The default is every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The bytes that tables, mapped ones too, and searches may take. The default is a quarter of
    /// the machine's memory, and at most 4 GiB.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Where tables are kept between runs, or `None` for nowhere. The default is
    /// [`Cache::standard`](crate::Cache::standard).
    #[cfg(feature = "cache")]
    pub fn cache(self, cache: Option<crate::Cache>) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Makes the solver. This is quick: tables are opened when a board needs them.
    pub fn build(self) -> Solver {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let pool = Pool::new(self.threads.unwrap_or_else(cores));
        #[cfg(feature = "cache")]
        let store = Store::new(self.cache.unwrap_or_else(crate::Cache::standard));
        #[cfg(not(feature = "cache"))]
        let store = Store::default();
        let memory = self.memory.map_or_else(OnceLock::new, OnceLock::from);
        Solver { pool, memory, shelf: Shelf::new(store, pool) }
    }
}

#[cfg(feature = "cache")]
fn default_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 {
        return FALLBACK_MEMORY;
    }
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    (system.total_memory().min(container) / 4).min(4 << 30).min(usize::MAX as u64 / 4)
}

#[cfg(not(feature = "cache"))]
fn default_memory() -> u64 {
    FALLBACK_MEMORY
}

/// For machines that do not tell their memory.
const FALLBACK_MEMORY: u64 = 512 << 20;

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
    /// A solvable board always gets a solution, unless [`Method::Bfs`] or [`Method::Ida`] is
    /// forced. The first solution is finished however short the limit.
    pub fn solve(&self, board: &Board, options: &Options) -> Result<Outcome, Error> {
        self.solve_on(self.pool, board, options)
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
        self.distance_on(self.pool, board, options)
    }

    /// Finds every shortest solution, in no particular order, with no default time limit.
    pub fn shortest_solutions(
        &self,
        board: &Board,
        options: &Options,
    ) -> Result<Outcome<Vec<Solution>>, Error> {
        if options.method == Method::Bfs {
            let fault = "breadth-first search keeps only one solution: use auto or ida for all";
            return Err(Error::InvalidOptions(fault.to_owned()));
        }
        self.run(self.pool, board, options, true, Run::all_solutions)
    }

    /// Builds and caches the strongest tables that fit in memory for a size, with the goal and
    /// metric of `options`. Returns their names, or the limit that ended the build.
    pub fn build_tables(
        &self,
        size: Size,
        options: &Options,
    ) -> Result<Result<Vec<String>, Stopped>, Error> {
        let blank_home = options.goal.board(size)?.blank();
        let upright =
            Position::solved(size, blank_home).transformed(Symmetry::upright(size, blank_home));
        let kind = Kind::of(&upright, options.metric);
        if size.cells() <= MAX_COMPLETE_CELLS || size.is_line() {
            return Ok(Ok(Vec::new()));
        } else if !kind.has_tables() {
            return Err(no_tables(size));
        }
        Ok(self.shelf.build_best(kind, &self.limited_control(options)))
    }

    /// With the deadline that `options` give, if they give one.
    pub(crate) fn limited_control<'a>(&self, options: &'a Options) -> Control<'a> {
        let seconds = options.time_limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64());
        self.control(self.pool, options).within(seconds)
    }

    fn solve_on(&self, pool: Pool, board: &Board, options: &Options) -> Result<Outcome, Error> {
        self.run(pool, board, options, options.optimal, Run::solution)
    }

    fn distance_on(
        &self,
        pool: Pool,
        board: &Board,
        options: &Options,
    ) -> Result<Outcome<usize>, Error> {
        self.run(pool, board, options, true, Run::distance)
    }

    /// Without a deadline.
    fn control<'a>(&self, pool: Pool, options: &'a Options) -> Control<'a> {
        Control {
            deadline: None,
            cancel: options.cancel.as_ref(),
            observer: options.observer.as_deref(),
            pool,
            memory: *self.memory.get_or_init(default_memory),
        }
    }

    fn run<'a, T>(
        &'a self,
        pool: Pool,
        board: &Board,
        options: &'a Options,
        proof: bool,
        answer: impl FnOnce(Run<'a>) -> Result<T, Limit>,
    ) -> Result<Outcome<T>, Error> {
        options.validate_for(proof)?;
        let position = Position::new(board, &options.goal)?;
        if options.heuristic == Heuristic::Tables && board.size().cells() > MAX_CELLS {
            return Err(no_tables(board.size()));
        } else if !position.is_solvable() {
            return Ok(Outcome::Unsolvable(Unsolvable::new(board.clone(), position)));
        }
        let run = Run::new(self, pool, position, options, proof);
        Ok(answer(run).map_or_else(Outcome::Limit, Outcome::Solved))
    }
}

fn no_tables(size: Size) -> Error {
    Error::InvalidOptions(format!(
        "tables exist for boards of up to {MAX_CELLS} cells, not for {size}"
    ))
}
