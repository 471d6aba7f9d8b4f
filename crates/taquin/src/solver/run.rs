//! One puzzle's search: it takes the steps of the chosen method.

use std::sync::Arc;

use super::Solver;
use super::bounds::Bounds;
use super::engine::Findings;
use super::improver::Improver;
use super::options::{Heuristic, Method, Options};
use super::outcome::Limit;
use super::prover::Prover;
use super::puzzle::Puzzle;
use super::schedule::{Aim, PROBE_NODES, Prospect, Schedule, Step};
use super::worker::{ATTEMPTS_AT_A_GIVEN_WIDTH, Worker};
use crate::beam::Width;
use crate::board::{Move, Position};
use crate::control::{Control, Stopped};
use crate::exact::descent::Descent;
use crate::exact::iteration::{Ending, Iteration, Search};
use crate::shorten::Pass;
use crate::tables::complete::{Complete, MAX_COMPLETE_CELLS, Packed};
use crate::tables::kind::Kind;
use crate::tables::library::Library;

/// With less time left, a board of the largest size that has a complete table is searched instead.
const LARGEST_COMPLETE_TABLE_SECONDS: f64 = 1.0;

pub(super) struct Run<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    aim: Aim,
    control: Control<'a>,
    complete: Option<Arc<Complete>>,
    bounds: Bounds<'a>,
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

    fn follow_schedule(&mut self, aim: Aim) -> Result<(), Stopped> {
        let (portfolio, control) = (self.improver.portfolio(), self.control);
        let schedule = Schedule::new(aim, portfolio.expected_levels(), portfolio.is_erratic());
        self.follow(schedule, self.puzzle.metric.stride(), &control)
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
}

impl<'a> Worker<'a> for Run<'a> {
    fn bounds(&mut self) -> &mut Bounds<'a> {
        &mut self.bounds
    }

    fn distance(&mut self) -> Result<usize, Limit> {
        if let Some(table) = &self.complete {
            return Ok(table.distance(Packed::new(&self.puzzle.upright)));
        }
        let stopped = self.search();
        self.bounds.distance(stopped)
    }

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

    fn first_moves(&mut self, rest: usize) -> Result<Vec<Move>, Stopped> {
        let Puzzle { upright, turn, metric, .. } = self.puzzle;
        let mut moves: Vec<Move> = self.bounds.best().map(|best| best[0]).into_iter().collect();
        turn.apply(&mut moves);
        for slide in metric.choices(upright.size, upright.blank) {
            let mut next = upright.clone();
            next.push(slide);
            if !moves.contains(&slide.direction) && self.is_within(next, rest)? {
                moves.push(slide.direction);
            }
        }
        turn.restore(&mut moves);
        Ok(moves)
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
            (Method::Reduce | Method::Human, _) => {
                self.improver.reduce(&mut self.bounds);
                Ok(())
            }
            _ => self.prover.prove(u64::MAX, &mut self.bounds, &self.control),
        }
    }

    fn prospect(&self) -> Prospect {
        self.prover.prospect(&self.bounds, &self.control)
    }

    fn take(&mut self, step: Step, has_beam: bool) -> Result<(), Stopped> {
        let Self { bounds, prover, improver, control, .. } = self;
        let threads = control.pool.threads();
        match step {
            Step::Probe { seconds } => {
                return prover.prove(PROBE_NODES, bounds, &control.within(seconds));
            }
            Step::Iterate { seconds } => {
                return prover.iterate_once(bounds, &control.within(seconds));
            }
            Step::Leap => return prover.leap(bounds, control),
            Step::Shorten { pass, first_width } => {
                return improver.shorten(Pass::of_series(pass, first_width), bounds);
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
