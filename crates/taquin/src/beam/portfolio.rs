//! Which ways to try on a board, and keeping the best of several attempts.

use std::sync::Mutex;

use super::draft::{Attempt, Draft};
use super::large::dense;
use super::small::{SAFE_CELLS, expected_levels, fits_whole};
use super::sparse;
use super::width::Width;
use crate::control::Control;
use crate::pool::{Pool, lock};
use crate::puzzle::{Metric, Move, Position, Symmetry};

/// Trails can be followed while at most the first part of the tiles is astray, and those are on
/// average no farther than the second figure from home.
const LIGHT_MIX: (f64, f64) = (0.85, 4.0);
/// While at most this part is astray, errands may do better at any distance.
const FEW_ASTRAY: f64 = 0.25;
/// A sweep is slow, and takes at least about so many moves a cell. It is tried only against more.
const LEAST_SWEEP: usize = 2;
/// A course that comes out this many times longer than the other, twice running, is not tried again.
const OUTCLASSED: f64 = 1.25;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Course {
    Dense,
    Sparse,
}

/// The beams of one puzzle. They see only the part of the board that is disturbed.
pub(crate) struct Portfolio {
    /// Upright.
    part: Position,
    turn: Symmetry,
    metric: Metric,
    courses: Vec<Course>,
    /// Whether the dense course is held back until the sparse one has done badly.
    holds_sweep: bool,
    /// Which of them was outclassed last time.
    outclassed: Option<usize>,
    /// Numbers the attempts, so that each differs from those before it.
    attempts: usize,
}

impl Portfolio {
    /// `position` must be solvable, and no line.
    pub fn new(position: &Position, metric: Metric) -> Self {
        let part = position.cropped(position.disturbed());
        let turn = Symmetry::upright(part.size, part.blank_home());
        let astray = part.tiles().filter(|(cell, home)| cell != home).count() as f64;
        let (share, mean) = (astray / part.size.cells() as f64, part.manhattan() as f64 / astray);
        let is_sparse = share <= FEW_ASTRAY || share <= LIGHT_MIX.0 && mean <= LIGHT_MIX.1;
        let is_sparse = is_sparse && part.size.cells() > SAFE_CELLS;
        let holds_sweep = is_sparse && !fits_whole(part.size);
        let mut courses = Vec::from_iter((!holds_sweep).then_some(Course::Dense));
        courses.extend(is_sparse.then_some(Course::Sparse));
        let part = part.transformed(turn);
        Self { part, turn, metric, courses, holds_sweep, outclassed: None, attempts: 0 }
    }

    /// About how many levels a beam will take.
    pub fn expected_levels(&self) -> usize {
        expected_levels(self.part.size, self.part.manhattan(), self.metric)
    }

    /// Whether many attempts do better than one wide beam.
    pub fn is_erratic(&self) -> bool {
        self.courses.contains(&Course::Sparse)
    }

    /// The shortest solution of about so many `attempts`. At a limit, reduction finishes them.
    pub fn solve(&mut self, width: Width, attempts: usize, control: &Control) -> Attempt {
        let Self { part, metric, .. } = &*self;
        // At worst an attempt holds a reduction's moves twice over.
        let affordable = control.memory / (16 * part.manhattan() as u64 + (8 << 20));
        let is_large = self.courses == [Course::Dense] && !fits_whole(part.size);
        let shared = is_large.then(|| dense::begin(part, *metric, width, control));
        // Elsewhere a beam errs most where it starts, so one from each end gains more than twice the width.
        let count = if is_large { attempts.min(affordable as usize).max(1) } else { 2 };
        let results = each_of(count, width, control, |index, control| {
            let (course, variant) =
                (self.courses[index % self.courses.len()], self.attempts + index);
            let solve = |start: &Position| match course {
                Course::Dense => dense::solve(start, variant, *metric, width, control),
                Course::Sparse => sparse::solve(start, *metric, width, control),
            };
            if let Some(draft) = &shared {
                dense::finish(Draft::clone(draft), variant, *metric, width, control)
            } else if index == 0
                || course == Course::Dense && dense::sweeps(part.size, variant, *metric, width)
            {
                solve(part)
            } else {
                let Attempt { moves, nodes } = solve(&part.inverse());
                Attempt { moves: Move::undoing(&moves).collect(), nodes }
            }
        });
        self.attempts += count;

        let lengths: Vec<usize> = results.iter().map(|it| self.metric.length(&it.moves)).collect();
        let best = (0..count).min_by_key(|&index| lengths[index]).expect("there was an attempt");
        if self.courses.len() > 1 {
            let loser = Some(1 - best)
                .filter(|&other| lengths[other] as f64 > OUTCLASSED * lengths[best] as f64);
            if let Some(loser) =
                std::mem::replace(&mut self.outclassed, loser).filter(|&last| Some(last) == loser)
            {
                self.courses.remove(loser);
            }
        }
        let mut shortest = Attempt::shortest(results, self.metric);
        self.turn.restore(&mut shortest.moves);
        let may_be_beaten = shortest.moves.len() > LEAST_SWEEP * self.part.size.cells();
        if may_be_beaten && control.check().is_ok() && std::mem::take(&mut self.holds_sweep) {
            self.courses.insert(0, Course::Dense);
            let with_sweep = self.solve(width, attempts, control);
            return Attempt::shortest(vec![shortest, with_sweep], self.metric);
        }
        shortest
    }
}

/// Makes `count` attempts, which share the threads, the memory and any time that `width` is to fill.
pub(super) fn each_of(
    count: usize,
    width: Width,
    control: &Control,
    attempt: impl Fn(usize, &Control) -> Attempt + Sync,
) -> Vec<Attempt> {
    let at_once = control.pool.threads().min(count);
    let pool = Pool::new(control.pool.threads() / at_once);
    let each = Control { pool, memory: control.memory / at_once as u64, ..*control };
    let results = Mutex::new(Vec::from_iter((0..count).map(|_| Attempt::default())));
    control.pool.for_each(0..count, |index| {
        let turns_left = if width.is_fixed { 1 } else { (count - index).div_ceil(at_once) };
        let result = attempt(index, &each.within(each.seconds_left() / turns_left as f64));
        lock(&results)[index] = result;
    });
    std::mem::take(&mut lock(&results))
}
