//! Lowering the upper bound: reduction, beams and shortening.

use super::bounds::Bounds;
use super::puzzle::Puzzle;
use crate::beam::{Portfolio, Width};
use crate::board::{Metric, Move, Size};
use crate::control::{Control, Event, Instant, Stopped};
use crate::reduce;
use crate::shorten::{self, Pass, REWORK_SLACK};
use crate::tables::library::Library;

/// Applying shortcuts to a solution and replaying it.
const SECONDS_TO_REWRITE_A_MOVE: f64 = 2e-8;

pub(super) struct Improver<'a> {
    puzzle: &'a Puzzle,
    library: &'a Library,
    control: Control<'a>,
    /// Made when first needed: a line has none.
    portfolio: Option<Portfolio>,
    /// The latest solution that reworking gave, which may be a little longer than the best.
    reworked: Option<Vec<Move>>,
    /// What reduction took. It finishes a beam that the deadline stops, so beams end that early.
    reserve_seconds: f64,
}

impl<'a> Improver<'a> {
    pub fn new(puzzle: &'a Puzzle, library: &'a Library, control: Control<'a>) -> Self {
        Self { puzzle, library, control, portfolio: None, reworked: None, reserve_seconds: 0.0 }
    }

    /// With the memory that the open tables leave.
    pub fn spare_control(&self) -> Control<'a> {
        self.library.spare(&self.control)
    }

    pub fn reduce(&mut self, bounds: &mut Bounds) {
        bounds.raise(self.puzzle.plain_bound());
        let start = Instant::now();
        let moves = reduce::solve(&self.puzzle.upright);
        if moves.len() as u64 > self.control.memory {
            let mebibytes = moves.len().div_ceil(1 << 20);
            let notice =
                format!("the solution alone takes {mebibytes} MiB, which is over the memory limit");
            self.control.report(Event::Notice(&notice));
        }
        bounds.offer(moves);
        self.reserve_seconds = start.elapsed().as_secs_f64();
    }

    pub fn portfolio(&mut self) -> &mut Portfolio {
        self.portfolio
            .get_or_insert_with(|| Portfolio::new(&self.puzzle.upright, self.puzzle.metric))
    }

    pub fn beam(&mut self, width: Width, attempts: usize, bounds: &mut Bounds) {
        let control = self.spare_control();
        let control = control.within(control.seconds_left() - self.reserve_seconds);
        if control.seconds_left() >= self.reserve_seconds / 2.0 {
            let attempt = self.portfolio().solve(width, attempts, &control);
            bounds.nodes += attempt.nodes;
            bounds.offer(attempt.moves);
        }
    }

    pub fn rework(&mut self, pass: usize, bounds: &mut Bounds) {
        let (Puzzle { original, metric, .. }, control) = (self.puzzle, self.spare_control());
        let most = bounds.upper().unwrap_or(0) + REWORK_SLACK;
        let latest = self.reworked.as_deref().filter(|moves| metric.length(moves) <= most);
        let Some(moves) = latest.or(bounds.best()) else { return };
        let (reworked, nodes) = shorten::rework(original, moves, *metric, pass, &control);
        bounds.nodes += nodes;
        if metric.length(&reworked) <= most {
            bounds.offer_original(self.reworked.insert(reworked).clone().into());
        }
    }

    pub fn shorten(&self, pass: Pass, bounds: &mut Bounds) -> Result<(), Stopped> {
        let Puzzle { original, metric, .. } = self.puzzle;
        let control = self.spare_control();
        let shorter = shortened(
            (original.size, original.blank),
            *metric,
            pass,
            self.reserve_seconds,
            bounds,
            &control,
        )?;
        shorter.into_iter().for_each(|moves| bounds.offer_original(moves.into()));
        Ok(())
    }
}

/// The best solution after one pass of shortening, if that gains.
pub(super) fn shortened(
    start: (Size, usize),
    metric: Metric,
    pass: Pass,
    most_reserve_seconds: f64,
    bounds: &mut Bounds,
    control: &Control,
) -> Result<Option<Vec<Move>>, Stopped> {
    let Some(best) = bounds.best() else { return Ok(None) };
    let reserve = most_reserve_seconds.min(best.len() as f64 * SECONDS_TO_REWRITE_A_MOVE);
    let control = control.within(control.seconds_left() - reserve);
    control.check()?;
    let (shortcuts, nodes) = shorten::shortcuts(start, best, metric, pass, &control);
    let shorter = (!shortcuts.is_empty()).then(|| shorten::apply(best, &shortcuts));
    bounds.nodes += nodes;
    Ok(shorter)
}
