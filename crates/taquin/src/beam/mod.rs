//! Beam search with a learned score: short solutions without a proof.

mod drift;
mod field;
mod large;
mod network;
mod rolling;
mod select;
mod slope;
mod sweep;
mod symbols;
#[cfg(feature = "internal")]
pub mod training;
mod whole;
mod width;

use std::sync::Mutex;

pub(crate) use width::Width;

use crate::board::{Metric, Move, Position, Size, Symmetry, push_cancelling};
use crate::control::Control;
use crate::pool::{Pool, lock};
use crate::reduce;
use network::Network;
use whole::Whole;

/// After a stall, a sweep shrinks the board to this side, on which stalls are rare.
const RESCUE_SIDE: usize = 6;

/// A solution, and the boards scored on the way to it.
#[derive(Default)]
pub(crate) struct Attempt {
    pub moves: Vec<Move>,
    pub nodes: u64,
}

impl Attempt {
    fn extend(&mut self, moves: &[Move], nodes: u64) {
        moves.iter().for_each(|&mv| push_cancelling(&mut self.moves, mv));
        self.nodes += nodes;
    }
}

/// Whether a beam can hold whole boards of this upright size. Past it, they stall too often.
pub(crate) fn fits_whole(size: Size) -> bool {
    size.cells() <= 144 && size.rows() <= 24
}

/// Solves a solvable, upright position that is not a line. Whatever the beam leaves undone, at a
/// stall or a limit, reduction finishes.
pub(crate) fn solve(
    position: &Position,
    metric: Metric,
    width: Width,
    control: &Control,
) -> Attempt {
    if !fits_whole(position.size) {
        return large::solve(position, metric, width, control);
    }
    // A beam errs most where it starts, so one from each end gains more than twice the width.
    let at_once = control.pool.threads().min(2);
    let pool = Pool::new(control.pool.threads() / at_once);
    let each = Control { pool, memory: control.memory / at_once as u64, ..*control };
    shortest_of([false, true], metric, control, |is_inverse| {
        let shares_time = at_once == 1 && !is_inverse && !width.is_fixed;
        let control = if shares_time { each.within(each.seconds_left() / 2.0) } else { each };
        let start = if is_inverse { position.inverse() } else { position.clone() };
        let mut attempt = solve_whole(&start, metric, width, &control);
        if is_inverse {
            attempt.moves = Move::undoing(&attempt.moves).collect();
        }
        attempt
    })
}

/// Makes an attempt for each of `ways`, on all threads. Of equally short ones, the first wins.
fn shortest_of<W>(
    ways: impl IntoIterator<Item = W, IntoIter: Send>,
    metric: Metric,
    control: &Control,
    attempt: impl Fn(W) -> Attempt + Sync,
) -> Attempt {
    let best = Mutex::new(((usize::MAX, 0), Attempt::default()));
    control.pool.for_each(ways.into_iter().enumerate(), |(index, way)| {
        let Attempt { moves, nodes } = attempt(way);
        let (rank, mut best) = ((metric.length(&moves), index), lock(&best));
        best.1.nodes += nodes;
        if rank < best.0 {
            (best.0, best.1.moves) = (rank, moves);
        }
    });
    std::mem::take(&mut lock(&best).1)
}

/// Solves a position that [`fits_whole`] once it is upright.
fn solve_whole(position: &Position, metric: Metric, width: Width, control: &Control) -> Attempt {
    let turn = Symmetry::upright(position.size, position.blank_home());
    let mut attempt = Attempt::default();
    finish_whole(position.transformed(turn), metric, width, control, &mut attempt);
    turn.restore(&mut attempt.moves);
    attempt
}

/// A solution of an upright position that [`fits_whole`], if there is one under `moves_to_beat`.
pub(crate) fn improve(
    position: &Position,
    metric: Metric,
    width: usize,
    moves_to_beat: usize,
    control: &Control,
) -> (Option<Vec<Move>>, u64) {
    let beam = Whole::new(position, Network::for_board(position.size, metric), metric);
    let width = Width::fixed(width.min(beam.widest(control.memory, moves_to_beat)));
    let found =
        beam.search(width, moves_to_beat.saturating_sub(metric.stride()), control, |_, _| ());
    (found.is_solution.then_some(found.moves), found.nodes)
}

/// About how many levels a beam takes on a board with this Manhattan sum.
pub(crate) fn expected_levels(size: Size, manhattan: usize, metric: Metric) -> usize {
    let moves =
        manhattan * 5 / 4 + size.cells().min(manhattan) * (2 + size.rows() / size.cols() / 2);
    if metric == Metric::Multi && fits_whole(size) { moves * 3 / 5 } else { moves }
}

fn finish_whole(
    mut position: Position,
    metric: Metric,
    width: Width,
    control: &Control,
    attempt: &mut Attempt,
) {
    if !position.is_solved() && control.check().is_ok() {
        let beam = Whole::new(&position, Network::for_board(position.size, metric), metric);
        let expected = expected_levels(position.size, position.manhattan(), metric);
        let most_moves = 2 * width.expected_levels.unwrap_or(expected) + 40;
        let width = Width {
            expected_levels: Some(width.expected_levels.unwrap_or(expected).min(2 * expected)),
            ..width
        };
        let found = beam.search(
            width.at_most(beam.widest(control.memory, most_moves)),
            most_moves,
            control,
            |_, _| (),
        );
        position.play(&found.moves);
        attempt.extend(&found.moves, found.nodes);
    }
    if position.is_solved() {
        return;
    }
    if position.size.cells() > RESCUE_SIDE.pow(2) && control.check().is_ok() {
        large::run(
            position,
            large::Course { last_side: RESCUE_SIDE, band: 3, metric, width },
            control,
            attempt,
        );
    } else {
        reduce::finish(position, &mut attempt.moves);
    }
}

#[test]
fn the_narrowest_beams_reach_the_goal_themselves() {
    let mut random = crate::random::Random::new(1);
    for (rows, cols) in [(2, 2), (3, 3), (9, 2), (7, 7), (60, 2), (25, 3), (13, 13), (29, 11)] {
        for (width, metric) in (1..=4).zip([Metric::Single, Metric::Multi].into_iter().cycle()) {
            let (size, blank_home) = (Size::of(rows, cols), random.below(rows * cols));
            let position =
                random.position(size, blank_home).transformed(Symmetry::upright(size, blank_home));
            // The solver would hide a bad attempt behind reduction's shorter solution.
            let attempt = solve(&position, metric, Width::fixed(width), &Control::unlimited());
            assert!(position.is_solved_by(&attempt.moves), "{position:?}");
        }
    }
}
