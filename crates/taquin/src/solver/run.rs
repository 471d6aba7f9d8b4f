//! One puzzle's search: it takes the steps of the chosen method.

use std::sync::Arc;

use super::Solver;
use super::bounds::Bounds;
use super::engine::Findings;
use super::improver::Improver;
use super::options::{Heuristic, Method, Options};
use super::outcome::{Limit, Solution};
use super::prover::Prover;
use super::puzzle::Puzzle;
use super::schedule::{Aim, Outlook, PROBE_NODES, Report, Schedule, Step};
use crate::beam::Width;
use crate::board::{Move, Position};
use crate::control::{Control, Instant, Stopped};
use crate::exact::descent::Descent;
use crate::exact::iteration::{Ending, Iteration, Search};
use crate::study::bfs;
use crate::tables::complete::{Complete, MAX_COMPLETE_CELLS, Packed};
use crate::tables::kind::Kind;
use crate::tables::library::Library;

/// With less time left, a board of the largest size that has a complete table is searched instead.
const LARGEST_COMPLETE_TABLE_SECONDS: f64 = 1.0;

/// It does not follow the threads, so that a width gives the same moves on any machine.
const ATTEMPTS_AT_A_GIVEN_WIDTH: usize = 1;

pub(super) struct Run<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    aim: Aim,
    control: Control<'a>,
    complete: Option<Arc<Complete>>,
    pub bounds: Bounds<'a>,
    prover: Prover<'a>,
    improver: Improver<'a>,
}

/// The table of every distance, if `options` call for one.
pub(super) fn complete_table(
    library: &Library,
    kind: Kind,
    options: &Options,
    seconds_left: f64,
) -> Option<Arc<Complete>> {
    let (cells, choices) = (kind.size.cells(), (options.method, options.heuristic));
    if cells > MAX_COMPLETE_CELLS
        || kind.size.is_line()
        || choices != (Method::Auto, Heuristic::Auto)
    {
        return None;
    }
    library
        .complete(kind, cells < MAX_COMPLETE_CELLS || seconds_left > LARGEST_COMPLETE_TABLE_SECONDS)
}

impl<'a> Run<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        solver: &'a Solver,
        options: &'a Options,
        aim: Aim,
        control: Control<'a>,
    ) -> Self {
        let library = &solver.library;
        Self {
            puzzle,
            options,
            aim,
            control,
            bounds: Bounds::new(puzzle, control),
            complete: complete_table(library, puzzle.kind(), options, control.seconds_left()),
            prover: Prover::new(puzzle, solver, options.heuristic, aim != Aim::Solution),
            improver: Improver::new(puzzle, library, control),
        }
    }

    pub fn solution(mut self) -> Result<Solution, Limit> {
        let stopped = self.search();
        self.bounds.into_solution(stopped)
    }

    pub fn distance(&mut self) -> Result<usize, Limit> {
        if let Some(table) = &self.complete {
            return Ok(table.distance(Packed::new(&self.puzzle.upright)));
        }
        match (self.search(), self.bounds.best()) {
            (Stopped::Proven, Some(best)) => {
                Ok(self.bounds.replayed(best.to_vec(), Stopped::Proven).length)
            }
            (stopped, _) => Err(self.bounds.limit(stopped)),
        }
    }

    pub fn all_solutions(mut self) -> Result<Vec<Solution>, Limit> {
        let all = match self.search() {
            Stopped::Proven => self.list_shortest(),
            stopped => Err(stopped),
        };
        let solution = |mut moves: Vec<Move>| {
            self.puzzle.turn.restore(&mut moves);
            self.bounds.replayed(moves, Stopped::Proven)
        };
        Ok(all.map_err(|stopped| self.bounds.limit(stopped))?.into_iter().map(solution).collect())
    }

    pub fn optimal_moves(mut self) -> Result<Vec<Move>, Limit> {
        let Some(rest) = self.distance()?.checked_sub(1) else { return Ok(Vec::new()) };
        let Puzzle { upright, turn, metric, .. } = self.puzzle;
        let mut moves: Vec<Move> = self.bounds.best().map(|best| best[0]).into_iter().collect();
        turn.apply(&mut moves);
        for slide in metric.choices(upright.size, upright.blank) {
            let mut next = upright.clone();
            next.push(slide);
            if !moves.contains(&slide.direction)
                && self.is_within(next, rest).map_err(|stopped| self.bounds.limit(stopped))?
            {
                moves.push(slide.direction);
            }
        }
        turn.restore(&mut moves);
        moves.sort_by_key(|&mv| mv as u8);
        Ok(moves)
    }

    /// Whether `position` can be solved in `length` moves, given that fewer cannot.
    fn is_within(&mut self, position: Position, length: usize) -> Result<bool, Stopped> {
        if length == 0 || position.size.is_line() {
            let walk = position.size.distance(position.blank, position.blank_home());
            return Ok(position.is_solved() || length > 0 && walk == length);
        } else if let Some(table) = &self.complete {
            return Ok(table.distance(Packed::new(&position)) == length);
        }
        self.prover.is_nearer(position, &mut self.bounds, &self.control)
    }

    /// Every solution as short as the proven one.
    fn list_shortest(&mut self) -> Result<Vec<Vec<Move>>, Stopped> {
        let spare = self.improver.spare_control();
        if let Some(table) = self.complete.clone() {
            return self.descend(&table, true, &spare);
        }
        match self.prover.list_shortest(&mut self.bounds, &self.control)? {
            Findings::Solutions(all) => Ok(all),
            Findings::Nothing | Findings::Unfinished => {
                unreachable!("a solution of this length is known")
            }
        }
    }

    fn descend(
        &mut self,
        table: &Complete,
        wants_all: bool,
        control: &Control,
    ) -> Result<Vec<Vec<Move>>, Stopped> {
        let descent = Descent { table, start: Packed::new(&self.puzzle.upright) };
        self.bounds.raise(descent.lower_bound());
        let mut iteration = Iteration::new(descent.lower_bound(), 0, u64::MAX, control);
        iteration.wants_all = wants_all;
        let (ending, spent) = iteration.run(&descent);
        self.bounds.nodes += spent.nodes;
        match ending {
            Ending::Found(solutions) => Ok(solutions),
            Ending::Stopped(stopped) => Err(stopped),
            _ => unreachable!("a complete table leads to the goal"),
        }
    }

    fn search(&mut self) -> Stopped {
        let ended = if self.bounds.is_proven() { Ok(()) } else { self.follow_method() };
        if self.bounds.is_proven() {
            Stopped::Proven
        } else {
            ended.err().unwrap_or(Stopped::Finished)
        }
    }

    fn follow_method(&mut self) -> Result<(), Stopped> {
        let Puzzle { upright, metric, .. } = self.puzzle;
        if upright.size.is_line() {
            // The blank can only walk home.
            let moves = crate::reduce::solve(upright);
            self.bounds.raise(metric.length(&moves));
            self.bounds.offer(moves);
            return Ok(());
        } else if let Some(table) = self.complete.clone() {
            // This is the first solution, which no limit may cut short.
            let moves = self.descend(&table, false, &Control::unlimited())?.swap_remove(0);
            self.bounds.offer(moves);
            return Ok(());
        }
        match (self.options.method, self.options.width) {
            (Method::Auto, _) => self.follow_schedule(self.aim),
            (Method::Beam, None) => self.follow_schedule(Aim::Beams),
            (Method::Beam, Some(width)) => {
                self.improver.reduce(&mut self.bounds);
                self.improver.beam(
                    Width::fixed(width),
                    ATTEMPTS_AT_A_GIVEN_WIDTH,
                    &mut self.bounds,
                );
                self.control.check()
            }
            (Method::Reduce, _) => {
                self.improver.reduce(&mut self.bounds);
                Ok(())
            }
            (Method::Ida, _) => self.prover.prove(u64::MAX, &mut self.bounds, &self.control),
            (Method::Bfs, _) => {
                let found = bfs::search(upright, *metric, &self.improver.spare_control());
                self.bounds.nodes += found.nodes;
                self.bounds.raise(found.lower_bound);
                found.moves.map(|moves| self.bounds.offer(moves))
            }
        }
    }

    fn follow_schedule(&mut self, aim: Aim) -> Result<(), Stopped> {
        let portfolio = self.improver.portfolio();
        let mut schedule = Schedule::new(aim, portfolio.expected_levels(), portfolio.is_erratic());
        let mut ended = Ok(());
        loop {
            let (step, upper) = (schedule.next(self.outlook(ended.is_ok())), self.bounds.upper());
            if step == Step::Stop {
                let is_cramped = !self.improver.has_room(&self.bounds);
                return ended.and(if is_cramped { Err(Stopped::MemoryLimit) } else { Ok(()) });
            }
            let (start, nodes) = (Instant::now(), self.bounds.nodes);
            ended =
                ended.and(self.take(step, schedule.has_timed_a_beam())).and(self.control.check());
            let members =
                (self.bounds.nodes - nodes) as usize / self.bounds.upper().unwrap_or(1).max(1);
            let report = Report {
                seconds: start.elapsed().as_secs_f64(),
                is_shorter: self.bounds.upper() != upper,
                was_cramped: matches!(step, Step::Beam { width } if members < width / 2),
            };
            schedule.record(step, report);
        }
    }

    fn outlook(&self, may_go_on: bool) -> Outlook {
        let gap = |upper: usize| {
            upper.saturating_sub(self.bounds.lower()).div_ceil(self.puzzle.metric.stride())
        };
        Outlook {
            seconds_left: if may_go_on { self.control.seconds_left() } else { 0.0 },
            gap: self.bounds.upper().map(gap),
            prospect: self.prover.prospect(&self.bounds, &self.control),
            has_room: self.improver.has_room(&self.bounds),
        }
    }

    fn take(&mut self, step: Step, has_beam: bool) -> Result<(), Stopped> {
        let Self { bounds, prover, improver, control, .. } = self;
        let threads = control.pool.threads();
        // A step that runs out of its own time has not run out of the caller's.
        let excused = |ended| if ended == Err(Stopped::TimeLimit) { Ok(()) } else { ended };
        match step {
            Step::Probe { seconds } => {
                return excused(prover.prove(PROBE_NODES, bounds, &control.within(seconds)));
            }
            Step::Iterate { seconds } => {
                return excused(prover.iterate_once(bounds, &control.within(seconds)));
            }
            Step::Leap => return prover.leap(bounds, control),
            Step::Shorten { pass, first_width } => {
                return improver.shorten(pass, first_width, bounds);
            }
            Step::Rework { pass } => improver.rework(pass, bounds),
            Step::Reduce => improver.reduce(bounds),
            Step::Beam { width } => improver.beam(Width::fixed(width), threads, bounds),
            Step::LastBeam { width } => improver.beam(
                Width::timed(width, bounds.upper().filter(|_| has_beam)),
                threads,
                bounds,
            ),
            Step::Stop => {}
        }
        Ok(())
    }
}
