//! Large boards: drift, sweep, then a whole-board beam on the last corner.

use super::network::Network;
use super::rolling::{BYTES_PER_MEMBER, Rolling, Scoring};
use super::sweep::{self, Route};
use super::width::Width;
use super::{Attempt, drift, expected_levels, shortest_of, solve_whole};
use crate::board::{Metric, Position, Size};
use crate::control::Control;
use crate::reduce::Reducer;

/// The side of the corner that is left to the whole-board beam.
const LAST_SIDE: usize = 10;
/// The depths of the sweep's bands, one for each thread that makes its own attempt.
const BANDS: [usize; 8] = [5, 4, 6, 3, 7, 8, 9, 10];
/// A level of the sweep gets this many times the width of one of the drift, which needs it less.
const SWEEP_EMPHASIS: usize = 3;
/// Below this width the drift does better to spend the network's time on more members.
const NARROWEST_LEARNED_DRIFT: usize = 24;
/// A narrower sweep stalls too often to beat reduction.
const NARROWEST_SWEEP: usize = 8;

/// The tiles' own costs count for more in the drift, and the windows for more in the sweep.
const DRIFT_COSTS: (f64, i32) = (1.2, 80);
const SWEEP_COSTS: (f64, i32) = (0.45, 40);

/// How one attempt goes about it.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub last_side: usize,
    pub band: usize,
    pub metric: Metric,
    pub width: Width,
}

/// Attempts differ by a few percent, which is more than a doubled width gains. So against the
/// clock each thread makes its own, and the shortest wins.
pub(super) fn solve(
    position: &Position,
    metric: Metric,
    width: Width,
    control: &Control,
) -> Attempt {
    // At worst an attempt holds a reduction's moves twice over.
    let affordable = control.memory / (16 * position.manhattan() as u64 + (8 << 20));
    let attempts = if width.is_fixed {
        1
    } else {
        control.pool.threads().min(affordable as usize).clamp(1, BANDS.len())
    };
    let each = Control {
        memory: control.memory / attempts as u64,
        ..if attempts == 1 { *control } else { control.serial() }
    };
    shortest_of(&BANDS[..attempts], metric, control, |&band| {
        let mut attempt = Attempt::default();
        let course = Course { last_side: LAST_SIDE, band, metric, width };
        run(position.clone(), course, &each, &mut attempt);
        attempt
    })
}

pub(super) fn run(
    mut position: Position,
    course: Course,
    control: &Control,
    attempt: &mut Attempt,
) {
    let (Course { last_side, metric, .. }, size) = (course, position.size);
    let rows = (last_side * last_side / size.cols()).clamp(last_side, 16);
    let route = Route::new(&position, rows, last_side, course.band);
    let rest = Size::of(route.rest.rows, route.rest.cols);
    let last_levels = 2 * expected_levels(rest, 2 * rest.cells(), Metric::Single);
    let mut width = course.width.at_most((control.memory / 2 / BYTES_PER_MEMBER) as usize);

    // 1. Drift.
    let network = Network::for_board(size, Metric::Single);
    let learned = width.current >= NARROWEST_LEARNED_DRIFT;
    let mut beam =
        Rolling::new(&position, Scoring::new(network, learned, DRIFT_COSTS, metric), width.current);
    let later_levels = SWEEP_EMPHASIS * (sweep::MOVES_PER_TILE * route.order.len() + last_levels);
    drift::run(&mut beam, &mut width, later_levels, control);
    beam.conclude(&mut position, attempt);

    // 2. Sweep. Reduction finishes a band where it stalls, and any tile that strayed behind it.
    let (mut front, mut width) = (0, width.at_least(NARROWEST_SWEEP));
    while front < route.order.len() {
        if control.check().is_ok() {
            let mut beam = Rolling::new(
                &position,
                Scoring::new(network, true, SWEEP_COSTS, metric),
                width.current,
            );
            front = sweep::run(&mut beam, &route.order, front, &mut width, last_levels, control);
            beam.conclude(&mut position, attempt);
        } else {
            front = route.order.len();
        }
        front =
            route.lines.iter().map(|line| line.band_end).find(|&end| end > front).unwrap_or(front);
        let mut reducer = Reducer::new(position, &mut attempt.moves);
        route
            .lines
            .iter()
            .take_while(|line| line.band_end <= front)
            .for_each(|line| reducer.fix(line.of, line.side));
        position = reducer.position;
    }

    // 3. The last corner.
    let width = Width { expected_levels: None, ..width };
    let ending = solve_whole(&position.cropped(route.rest), metric, width, control);
    attempt.extend(&ending.moves, ending.nodes);
}
