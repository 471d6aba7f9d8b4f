//! Boards on which a beam's members can be whole boards.

pub(super) mod gather;
pub(super) mod levels;
mod lineage;
pub(super) mod whole;

use crate::beam::draft::Attempt;
use crate::beam::network::Network;
use crate::beam::width::Width;
use crate::construct::reduce;
use crate::control::Control;
use crate::puzzle::{Metric, Move, Position, Size, Symmetry};
use whole::Whole;

/// A whole-board beam seldom stalls on up to this many cells and this long a side, or the longer
/// one if there are only two lines. It may be tried up to that, or up to a square of the safe side.
pub(super) const SAFE_CELLS: usize = 144;
const SAFE_SIDE: usize = 16;
const LONGEST_SIDE: usize = 24;
/// The beam of an errand's task needs no fewer members than this, and no more.
const TASK_WIDTHS: (usize, usize) = (8, 300);

/// Whether a beam can hold whole boards of this size.
pub(crate) fn fits_whole(size: Size) -> bool {
    let longest = if size.cells() <= SAFE_CELLS { LONGEST_SIDE } else { SAFE_SIDE };
    size.rows().max(size.cols()) <= longest
}

/// Whether a whole-board beam on an upright board may well stall, but is best if it does not.
pub(super) fn is_risky(size: Size, metric: Metric) -> bool {
    let is_long = size.rows() > SAFE_SIDE && size.cols() > 2;
    fits_whole(size) && (is_long || metric == Metric::Single && size.cells() > SAFE_CELLS)
}

/// About how many levels a beam takes on an upright board with this Manhattan sum.
pub(super) fn expected_levels(size: Size, manhattan: usize, metric: Metric) -> usize {
    let moves =
        manhattan * 5 / 4 + size.cells().min(manhattan) * (2 + size.rows() / size.cols() / 2);
    match metric {
        Metric::Multi if size.cells() > 100 && size.cols() > 5 => moves / 3,
        Metric::Multi => moves * 3 / 5,
        Metric::Single => moves,
    }
}

/// As far as one beam gets on a position that [`fits_whole`].
pub(super) fn advance(
    position: &Position,
    metric: Metric,
    width: Width,
    control: &Control,
) -> Attempt {
    if position.is_solved() {
        return Attempt::default();
    }
    let turn = Symmetry::upright(position.size, position.blank_home());
    let position = position.transformed(turn);
    let beam = Whole::new(&position, Network::for_board(position.size, metric), metric);
    let expected = expected_levels(position.size, position.manhattan(), metric);
    let most_moves = 2 * width.expected_levels.unwrap_or(0).max(expected) + 40;
    let expected_levels = Some(width.expected_levels.unwrap_or(expected).min(2 * expected));
    let width = Width { expected_levels, ..width }.at_most(beam.widest(control.memory, most_moves));
    let mut found = beam.search(width, most_moves, control, |_, _| ());
    turn.restore(&mut found.moves);
    Attempt { moves: found.moves, nodes: found.nodes }
}

/// A solution of any position, which is short if the position [`fits_whole`].
pub(super) fn solve(
    position: &Position,
    metric: Metric,
    width: usize,
    control: &Control,
) -> Attempt {
    let mut attempt = Attempt::default();
    if fits_whole(position.size) && control.check().is_ok() {
        let width = Width::fixed(width.clamp(TASK_WIDTHS.0, TASK_WIDTHS.1));
        attempt = advance(position, metric, width, control);
    }
    let mut rest = position.clone();
    rest.play(&attempt.moves);
    if !rest.is_solved() {
        reduce::finish(rest.cropped(rest.disturbed()), &mut attempt.moves);
    }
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
