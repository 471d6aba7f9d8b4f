//! One board's search: the best solution and the lower bound so far, and the method that moves them.

use super::proof::Pace;
use super::{Heuristic, Limit, Method, Options, Solution, Solver};
use crate::board::{Metric, Move, Position, Symmetry};
use crate::control::{Control, Event, Instant, Stopped};
use crate::exact::{self, Estimate};
use crate::pool::Pool;
use crate::reduce;
use crate::tables::{Complete, Kind, MAX_COMPLETE_CELLS, Packed};

/// With less time left, a board of the largest size that has a complete table is searched instead.
const LARGEST_COMPLETE_TABLE_SECONDS: f64 = 1.0;

pub(super) struct Run<'a> {
    pub solver: &'a Solver,
    pub options: &'a Options,
    pub control: Control<'a>,
    /// Whether the caller wants nothing less than a proof.
    pub proof: bool,
    /// Solvable, and turned upright.
    pub position: Position,
    pub metric: Metric,
    pub best: Option<Best>,
    /// For single-tile moves it has the parity of every solution.
    pub lower_bound: usize,
    pub nodes: u64,
    pub pace: Pace,
    original: Position,
    /// What made the position upright.
    pub turn: Symmetry,
    start: Instant,
}

pub(super) struct Best {
    pub moves: Vec<Move>,
    pub length: usize,
}

impl<'a> Run<'a> {
    pub fn new(
        solver: &'a Solver,
        pool: Pool,
        original: Position,
        options: &'a Options,
        proof: bool,
    ) -> Self {
        let start = Instant::now();
        let open_ended = proof || options.width.is_some();
        let limit = options.time_limit.or((!open_ended).then_some(Options::DEFAULT_TIME_LIMIT));
        let deadline = limit.and_then(|limit| start.checked_add(limit));
        let turn = Symmetry::upright(original.size, original.blank_home());
        Self {
            solver,
            options,
            control: Control { deadline, ..solver.control(pool, options) },
            proof,
            position: original.transformed(turn),
            metric: options.metric,
            best: None,
            lower_bound: 0,
            nodes: 0,
            pace: Pace::default(),
            original,
            turn,
            start,
        }
    }

    pub fn solution(mut self) -> Result<Solution, Limit> {
        let stopped = self.search();
        match self.best.take() {
            Some(best) => Ok(self.checked(best.moves, stopped)),
            None => Err(self.limit(stopped)),
        }
    }

    pub fn distance(mut self) -> Result<usize, Limit> {
        self.prove_distance()
    }

    pub fn prove_distance(&mut self) -> Result<usize, Limit> {
        if self.uses_complete_table() {
            return Ok(self.with_complete_table(|table, board| table.distance(board)));
        }
        match (self.search(), &self.best) {
            (Stopped::Proven, Some(best)) => {
                Ok(self.checked(best.moves.clone(), Stopped::Proven).length)
            }
            (stopped, _) => Err(self.limit(stopped)),
        }
    }

    pub fn all_solutions(mut self) -> Result<Vec<Solution>, Limit> {
        let all = match self.search() {
            Stopped::Proven => self.list_shortest(),
            stopped => Err(stopped),
        };
        let all = all.map_err(|stopped| self.limit(stopped))?;
        Ok(all.into_iter().map(|moves| self.checked(moves, Stopped::Proven)).collect())
    }

    fn search(&mut self) -> Stopped {
        let ended = match self.options.method {
            _ if self.is_proven() => Ok(()),
            _ if self.position.size.is_line() => {
                // The blank can only walk home.
                let moves = reduce::solve(&self.position);
                self.raise(self.metric.length(&moves));
                self.offer(moves);
                Ok(())
            }
            Method::Auto if self.uses_complete_table() => self.descend_table(),
            Method::Auto => self.search_anytime(),
            Method::Ida => self.prove(u64::MAX),
            Method::Bfs => self.search_breadth_first(),
            Method::Beam => self.search_beam_only(),
            Method::Reduce => {
                self.raise_cheaply();
                self.offer(reduce::solve(&self.position));
                Ok(())
            }
        };
        if self.is_proven() { Stopped::Proven } else { ended.err().unwrap_or(Stopped::Finished) }
    }

    fn search_breadth_first(&mut self) -> Result<(), Stopped> {
        let found = exact::bfs::search(&self.position, self.metric, &self.spare_control());
        self.nodes += found.nodes;
        self.raise(found.lower_bound);
        self.offer(found.moves?);
        Ok(())
    }

    /// With the memory that the open tables leave.
    pub fn spare_control(&self) -> Control<'a> {
        let spare = self.control.memory.saturating_sub(self.solver.shelf.bytes_open());
        Control { memory: spare - (spare / 4).min(24 << 20), ..self.control }
    }

    pub fn uses_complete_table(&self) -> bool {
        let size = self.position.size;
        let automatic =
            self.options.method == Method::Auto && self.options.heuristic == Heuristic::Auto;
        let is_in_time = || {
            size.cells() < MAX_COMPLETE_CELLS
                || self.control.seconds_left() > LARGEST_COMPLETE_TABLE_SECONDS
                || self.solver.shelf.complete(Kind::of(&self.position, self.metric)).get().is_some()
        };
        automatic && size.cells() <= MAX_COMPLETE_CELLS && !size.is_line() && is_in_time()
    }

    pub fn with_complete_table<R>(&self, work: impl FnOnce(&Complete, Packed) -> R) -> R {
        let kind = Kind::of(&self.position, self.metric);
        let cell = self.solver.shelf.complete(kind);
        let table = cell.get_or_init(|| Complete::build(kind.size, kind.blank_home, kind.metric));
        work(table, Packed::new(&self.position))
    }

    pub fn is_proven(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.length == self.lower_bound)
    }

    /// Keeps `moves` if they are the shortest solution so far.
    pub fn offer(&mut self, mut moves: Vec<Move>) {
        let length = self.metric.length(&moves);
        if self.best.as_ref().is_none_or(|best| length < best.length) {
            if self.control.observer.is_some() {
                self.turn.restore(&mut moves);
                self.control.report(Event::Improved { moves: &moves });
                self.turn.apply(&mut moves);
            }
            // On the largest boards the spare capacity is tens of megabytes.
            moves.shrink_to_fit();
            self.best = Some(Best { moves, length });
            self.report_bounds();
        }
    }

    /// The same for moves on the caller's board.
    pub fn offer_original(&mut self, mut moves: Vec<Move>) {
        self.turn.apply(&mut moves);
        self.offer(moves);
    }

    pub fn raise(&mut self, lower_bound: usize) {
        if lower_bound > self.lower_bound {
            self.lower_bound = lower_bound;
            self.report_bounds();
        }
    }

    pub fn raise_cheaply(&mut self) {
        self.raise(Estimate::new(&self.position, self.metric, true).moves_needed(None));
    }

    fn report_bounds(&self) {
        let upper_bound = self.best.as_ref().map(|best| best.length);
        self.control.report(Event::Bounds { lower_bound: self.lower_bound, upper_bound });
    }

    /// Turns `moves` back to the caller's board and replays them there.
    pub fn checked(&self, mut moves: Vec<Move>, stopped: Stopped) -> Solution {
        self.turn.restore(&mut moves);
        let length = self.metric.length(&moves);
        assert!(self.original.is_solved_by(&moves), "a bug: the moves do not solve the board");
        assert!(self.lower_bound <= length, "a bug: a solution is shorter than the lower bound");
        let (metric, lower_bound, nodes) = (self.metric, self.lower_bound, self.nodes);
        Solution {
            moves,
            metric,
            length,
            lower_bound,
            stopped,
            nodes,
            elapsed: self.start.elapsed(),
        }
    }

    pub fn limit(&self, stopped: Stopped) -> Limit {
        let upper_bound = self.best.as_ref().map(|best| best.length);
        Limit { stopped, lower_bound: self.lower_bound, upper_bound, nodes: self.nodes }
    }
}
