//! Lowering the upper bound: a first solution, beams and shortening.

use super::bounds::Bounds;
use crate::beam::shorten::{self, Pass, REWORK_SLACK};
use crate::beam::{Attempt, Width};
use crate::control::{Control, Event, Instant, Stopped};
use crate::puzzle::{Metric, Move, Puzzle};

/// Applying shortcuts to a solution and replaying it.
const SECONDS_TO_REWRITE_A_MOVE: f64 = 2e-8;
/// Finishing a beam takes longer than the first solution did, since every thread then does it.
const RESERVE_MARGIN: f64 = 1.3;

/// The ways to solve one puzzle without a proof: all that differs between kinds of puzzle.
pub(super) trait Beams {
    /// The first solution, which no limit cuts short.
    fn construct(&self) -> Vec<Move>;

    /// About how many levels a round of beams will take.
    fn expected_levels(&mut self) -> usize;

    /// Whether many attempts do better than one wide beam.
    fn is_erratic(&mut self) -> bool;

    /// The shortest solution of about so many `attempts`.
    fn solve(&mut self, width: Width, attempts: usize, control: &Control) -> Attempt;

    /// Solves most of a solution again, from where `pass` says. The result may be longer.
    fn rework(&mut self, moves: &[Move], pass: usize, control: &Control) -> Attempt;
}

/// Each step's `control` has the memory that the open tables leave.
pub(super) struct Improver<'a> {
    pub beams: Box<dyn Beams + 'a>,
    puzzle: &'a Puzzle,
    metric: Metric,
    /// The latest solution that reworking gave, which may be a little longer than the best.
    reworked: Option<Vec<Move>>,
    /// About what the first solution took. The like finishes a beam that the deadline stops, so beams end
    /// that early.
    pub reserve_seconds: f64,
}

impl<'a> Improver<'a> {
    pub fn new(beams: Box<dyn Beams + 'a>, puzzle: &'a Puzzle, metric: Metric) -> Self {
        Self { beams, puzzle, metric, reworked: None, reserve_seconds: 0.0 }
    }

    pub fn construct(&mut self, bounds: &mut Bounds, control: &Control) {
        let start = Instant::now();
        let moves = self.beams.construct();
        if moves.len() as u64 > control.memory {
            let mebibytes = moves.len().div_ceil(1 << 20);
            let notice =
                format!("the solution alone takes {mebibytes} MiB, which is over the memory limit");
            control.report(Event::Notice(&notice));
        }
        bounds.offer(moves);
        self.reserve_seconds = RESERVE_MARGIN * start.elapsed().as_secs_f64();
    }

    pub fn beam(&mut self, width: Width, attempts: usize, bounds: &mut Bounds, control: &Control) {
        let control = control.within(control.seconds_left() - self.reserve_seconds);
        if control.seconds_left() >= self.reserve_seconds / 2.0 {
            let attempt = self.beams.solve(width, attempts, &control);
            bounds.nodes += attempt.nodes;
            bounds.offer(attempt.moves);
        }
    }

    pub fn rework(&mut self, pass: usize, bounds: &mut Bounds, control: &Control) {
        let most = bounds.upper().unwrap_or(0) + REWORK_SLACK;
        let latest = self.reworked.as_deref().filter(|moves| self.metric.length(moves) <= most);
        let Some(moves) = latest.or(bounds.best()) else { return };
        let Attempt { moves, nodes } = self.beams.rework(moves, pass, control);
        bounds.nodes += nodes;
        if self.metric.length(&moves) <= most {
            bounds.offer(self.reworked.insert(moves).clone());
        }
    }

    pub fn shorten(
        &self,
        pass: Pass,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<(), Stopped> {
        let Some(best) = bounds.best() else { return Ok(()) };
        let reserve = self.reserve_seconds.min(best.len() as f64 * SECONDS_TO_REWRITE_A_MOVE);
        let control = control.within(control.seconds_left() - reserve);
        control.check()?;
        let (shortcuts, nodes) = shorten::shortcuts(self.puzzle, best, self.metric, pass, &control);
        if !shortcuts.is_empty() {
            bounds.offer(self.puzzle.cut_short(shorten::apply(best, &shortcuts)));
        }
        bounds.nodes += nodes;
        Ok(())
    }
}
