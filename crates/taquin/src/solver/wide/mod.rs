//! The search of a puzzle whose goal many boards meet. It follows the same schedule as any other.

mod improver;
mod prover;

use super::Solver;
use super::bounds::Bounds;
use super::options::{Method, Options};
use super::puzzle::WidePuzzle;
use super::schedule::{Aim, PROBE_NODES, Prospect, Schedule, Step};
use super::worker::{ATTEMPTS_AT_A_GIVEN_WIDTH, Worker};
use crate::beam::Width;
use crate::board::Move;
use crate::control::{Control, Stopped};
use crate::shorten::Pass;
use improver::Improver;
use prover::Prover;

pub(super) struct WideRun<'a> {
    puzzle: &'a WidePuzzle,
    options: &'a Options,
    aim: Aim,
    control: Control<'a>,
    bounds: Bounds<'a>,
    prover: Prover<'a>,
    improver: Improver<'a>,
}

impl<'a> WideRun<'a> {
    pub fn new(
        puzzle: &'a WidePuzzle,
        solver: &'a Solver,
        options: &'a Options,
        aim: Aim,
        control: Control<'a>,
    ) -> Self {
        let prover = Prover::new(puzzle, solver, options.heuristic, aim != Aim::Solution);
        let (bounds, improver) =
            (Bounds::new(puzzle, control), Improver::new(puzzle, &solver.library, control));
        Self { puzzle, options, aim, control, bounds, prover, improver }
    }

    fn follow_schedule(&mut self, aim: Aim) -> Result<(), Stopped> {
        let (schedule, control) =
            (Schedule::new(aim, self.improver.expected_levels(), false), self.control);
        self.follow(schedule, self.puzzle.sorting.stride(self.puzzle.metric), &control)
    }
}

impl<'a> Worker<'a> for WideRun<'a> {
    fn bounds(&mut self) -> &mut Bounds<'a> {
        &mut self.bounds
    }

    fn follow_method(&mut self) -> Result<(), Stopped> {
        let Self { bounds, prover, improver, control, .. } = self;
        bounds.raise(prover.plain_bound());
        if self.puzzle.sorting.size.is_line() {
            // The blank can only walk to the nearest cell that will do.
            improver.reduce(bounds);
            bounds.raise(bounds.upper().unwrap_or(0));
            return Ok(());
        }
        match (self.options.method, self.options.width) {
            (Method::Auto, _) => self.follow_schedule(self.aim),
            (Method::Beam, None) => self.follow_schedule(Aim::Beams),
            (Method::Beam, Some(width)) => {
                improver.reduce(bounds);
                improver.beam(Width::fixed(width), ATTEMPTS_AT_A_GIVEN_WIDTH, bounds);
                control.check()
            }
            (Method::Reduce | Method::Human, _) => {
                improver.reduce(bounds);
                Ok(())
            }
            _ => prover.prove(u64::MAX, bounds, control),
        }
    }

    fn list_shortest(&mut self) -> Result<Vec<Vec<Move>>, Stopped> {
        self.prover.all_within(self.bounds.lower(), true, &mut self.bounds.nodes, &self.control)
    }

    fn first_moves(&mut self, rest: usize) -> Result<Vec<Move>, Stopped> {
        let WidePuzzle { sorting, metric } = self.puzzle;
        let mut moves: Vec<Move> = self.bounds.best().map(|best| best[0]).into_iter().collect();
        for slide in metric.choices(sorting.size, sorting.blank) {
            if moves.contains(&slide.direction) {
                continue;
            }
            let next = WidePuzzle {
                sorting: sorting.after(&Vec::from_iter(slide.moves())),
                metric: *metric,
            };
            let found = self.prover.moved_to(&next).all_within(
                rest,
                false,
                &mut self.bounds.nodes,
                &self.control,
            )?;
            moves.extend((!found.is_empty()).then_some(slide.direction));
        }
        Ok(moves)
    }

    fn prospect(&self) -> Prospect {
        self.prover.prospect(&self.control)
    }

    fn take(&mut self, step: Step, has_beam: bool) -> Result<(), Stopped> {
        let Self { bounds, prover, improver, control, .. } = self;
        let threads = control.pool.threads();
        match step {
            Step::Probe { seconds } => {
                return prover.prove(PROBE_NODES, bounds, &control.within(seconds));
            }
            Step::Iterate { seconds } => {
                return prover.iterate_once(u64::MAX, bounds, &control.within(seconds));
            }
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
            // The prover offers no leap.
            Step::Leap | Step::Stop => {}
        }
        Ok(())
    }
}
