//! Short solutions for a wide goal: reduction and beams on a good numbering, and gathering.

use std::sync::Mutex;

use crate::beam::{Attempt, Gathering, Portfolio, Width};
use crate::board::{Metric, Move, Rect, Sorting};
use crate::control::{Control, Instant, Stopped};
use crate::matching::numbered;
use crate::pool::lock;
use crate::reduce::{self, Side};
use crate::shorten::{self, Pass, REWORK_WIDTH};
use crate::solver::bounds::Bounds;
use crate::solver::improver::shortened;
use crate::solver::puzzle::WidePuzzle;
use crate::tables::library::Library;

/// A gathering's members take time for each wanted tile.
const MOST_GATHERED: usize = 600;
/// Numbering takes time for every cell, and pays only if enough of them are wanted: this part of
/// them, or any number on a board of up to `ALWAYS_NUMBERED` cells.
const LEAST_WANTED_SHARE: f64 = 0.1;
const ALWAYS_NUMBERED: usize = 144;
/// A course that comes out this many times longer than the other is not tried again.
const OUTCLASSED: f64 = 1.1;
/// Of the beam that finishes what a gathering leaves.
const FINISHING_WIDTH: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Course {
    /// Only the wanted tiles count.
    Gather,
    /// Every tile gets a home, and the usual beams take it there.
    Number,
}

pub(super) struct Improver<'a> {
    puzzle: &'a WidePuzzle,
    library: &'a Library,
    control: Control<'a>,
    courses: Vec<Course>,
    /// Numbers the attempts, so that each differs from those before it.
    attempts: usize,
    /// What reduction took. It finishes a beam that the deadline stops, so beams end that early.
    reserve_seconds: f64,
}

impl<'a> Improver<'a> {
    pub fn new(puzzle: &'a WidePuzzle, library: &'a Library, control: Control<'a>) -> Self {
        let part = unfinished(&puzzle.sorting);
        let wanted =
            part.cells(puzzle.sorting.size).filter(|&it| puzzle.sorting.wants_a_tile(it)).count();
        let may_gather = wanted <= MOST_GATHERED;
        let cells = part.size().cells();
        let may_number = !may_gather
            || cells <= ALWAYS_NUMBERED
            || wanted as f64 >= LEAST_WANTED_SHARE * cells as f64;
        let courses = [(Course::Number, may_number), (Course::Gather, may_gather)];
        let courses =
            courses.into_iter().filter_map(|(course, may)| may.then_some(course)).collect();
        Self { puzzle, library, control, courses, attempts: 0, reserve_seconds: 0.0 }
    }

    /// About how many levels a round of beams will take.
    pub fn expected_levels(&self) -> usize {
        let WidePuzzle { sorting, metric } = self.puzzle;
        let numbering = numbered(sorting, 0);
        let levels = |course: &Course| match course {
            Course::Gather => Gathering::new(sorting, &numbering, *metric).expected_levels(),
            Course::Number => Portfolio::new(&numbering, *metric).expected_levels(),
        };
        self.courses.iter().map(levels).sum()
    }

    pub fn reduce(&mut self, bounds: &mut Bounds) {
        let start = Instant::now();
        bounds.offer(reduced(&self.puzzle.sorting));
        self.reserve_seconds = start.elapsed().as_secs_f64();
    }

    fn beam_control(&self) -> Control<'a> {
        let control = self.library.spare(&self.control);
        control.within(control.seconds_left() - self.reserve_seconds)
    }

    /// Tries each course, and drops one that does far worse.
    pub fn beam(&mut self, width: Width, threads: usize, bounds: &mut Bounds) {
        let (WidePuzzle { sorting, metric }, control) = (self.puzzle, self.beam_control());
        let mut lengths = Vec::new();
        for (index, &course) in self.courses.iter().enumerate() {
            let turns_left = if width.is_fixed() { 1 } else { self.courses.len() - index };
            let control = control.within(control.seconds_left() / turns_left as f64);
            if control.check().is_ok() {
                let attempt = attempt(sorting, *metric, (course, 0), (width, threads), &control);
                lengths.push(metric.length(&attempt.moves) as f64);
                bounds.nodes += attempt.nodes;
                bounds.offer(attempt.moves);
            }
        }
        if let [first, second] = lengths[..]
            && first.max(second) > OUTCLASSED * first.min(second)
        {
            self.courses.remove(usize::from(second > first));
        }
    }

    /// Solves most of the best solution again, with the tiles matched as they then stand.
    pub fn rework(&mut self, pass: usize, bounds: &mut Bounds) {
        let (WidePuzzle { sorting, metric }, control) = (self.puzzle, self.beam_control());
        let Some(best) = bounds.best() else { return };
        let mut moves = best[..shorten::kept(pass, best.len())].to_vec();
        self.attempts += 1;
        let (course, width) = (self.courses[pass % self.courses.len()], Width::fixed(REWORK_WIDTH));
        let how = (width, control.pool.threads());
        let rest = attempt(&sorting.after(&moves), *metric, (course, self.attempts), how, &control);
        rest.moves.into_iter().for_each(|mv| crate::board::push_cancelling(&mut moves, mv));
        bounds.nodes += rest.nodes;
        bounds.offer(cut_short(sorting, moves));
    }

    pub fn shorten(&self, pass: Pass, bounds: &mut Bounds) -> Result<(), Stopped> {
        let (WidePuzzle { sorting, metric }, control) =
            (self.puzzle, self.library.spare(&self.control));
        let start = (sorting.size, sorting.blank);
        let shorter = shortened(start, *metric, pass, self.reserve_seconds, bounds, &control)?;
        shorter.into_iter().for_each(|moves| bounds.offer(cut_short(sorting, moves)));
        Ok(())
    }
}

/// Without what follows the first board that meets the goal.
fn cut_short(sorting: &Sorting, mut moves: Vec<Move>) -> Vec<Move> {
    moves.truncate(sorting.first_met(&moves).expect("a bug: the moves do not solve the board"));
    moves
}

fn reduced(sorting: &Sorting) -> Vec<Move> {
    let mut moves = Vec::new();
    reduce::finish_part(numbered(sorting, 0), |cell| sorting.wants_a_tile(cell), &mut moves);
    cut_short(sorting, moves)
}

/// What is left without the outer lines that are finished, if that can be solved by itself.
fn unfinished(sorting: &Sorting) -> Rect {
    let (size, mut rect) = (sorting.size, Rect::whole(sorting.size));
    let is_finished =
        |cell| sorting.wants_a_tile(cell) && sorting.wanted[cell] == sorting.kinds[cell];
    let may_peel = |side: &Side, rect: Rect| {
        side.depth(rect) > 3 && side.line(rect).cells(size).all(is_finished)
    };
    while let Some(side) = Side::ALL.iter().find(|side| may_peel(side, rect)) {
        rect = side.peel(rect, 1);
    }
    if rect == Rect::whole(size) || sorting.cropped(rect).is_solvable() {
        rect
    } else {
        Rect::whole(size)
    }
}

fn attempt(
    sorting: &Sorting,
    metric: Metric,
    (course, variant): (Course, usize),
    (width, threads): (Width, usize),
    control: &Control,
) -> Attempt {
    let part = sorting.cropped(unfinished(sorting));
    let Attempt { moves, nodes } = match course {
        _ if part.unmet() == 0 => Attempt::default(),
        Course::Number => {
            Portfolio::new(&numbered(&part, variant), metric).solve(width, threads, control)
        }
        Course::Gather => {
            let all = Mutex::new(Vec::new());
            let each = Control { memory: control.memory / threads as u64, ..control.serial() };
            control.pool.for_each(0..threads, |index| {
                let attempt = gathered(&part, metric, variant * threads + index, width, &each);
                lock(&all).push(attempt);
            });
            let all = std::mem::take(&mut *lock(&all));
            let nodes = all.iter().map(|attempt| attempt.nodes).sum();
            let moves =
                all.into_iter().map(|attempt| attempt.moves).min_by_key(|it| metric.length(it));
            Attempt { moves: moves.expect("there was an attempt"), nodes }
        }
    };
    Attempt { moves: cut_short(sorting, moves), nodes }
}

fn gathered(
    sorting: &Sorting,
    metric: Metric,
    variant: usize,
    width: Width,
    control: &Control,
) -> Attempt {
    let mut all =
        Gathering::new(sorting, &numbered(sorting, variant), metric).search(width, control);
    let rest = sorting.after(&all.moves);
    let mut moves = reduced(&rest);
    if !moves.is_empty() && control.check().is_ok() {
        let how = (Width::fixed(FINISHING_WIDTH), 1);
        let beam = attempt(&rest, metric, (Course::Number, 0), how, control);
        moves = std::cmp::min_by_key(moves, beam.moves, |moves| metric.length(moves));
    }
    moves.into_iter().for_each(|mv| crate::board::push_cancelling(&mut all.moves, mv));
    all
}
