//! Boards that are mixed throughout: drift, sweep, then a whole-board beam on the last corner.

use super::drift;
use super::errand::Errand;
use super::itinerary;
use super::route::Route;
use super::sweep;
use crate::beam::draft::{Attempt, Draft};
use crate::beam::small::{self, SAFE_CELLS, expected_levels, fits_whole, is_risky};
use crate::beam::width::Width;
use crate::construct;
use crate::control::Control;
use crate::puzzle::{Metric, Position, Rect, Size, Symmetry};

/// The side of the corner that is left to the whole-board beam. One with few columns has more rows.
const LAST_SIDE: usize = 10;
const LAST_SIDE_FOR_SLIDES: usize = 16;
const LAST_ROWS: usize = 14;
/// If that beam stalls with more tiles astray than errands are good for, a sweep shrinks the
/// corner to this side, on which stalls are rare.
const FEW_ASTRAY: usize = 16;
const RESCUE_SIDE: usize = 6;
/// Each cell over the safe number calls for this many more members.
const WIDTH_PER_RISKY_CELL: usize = 2;
/// The depths of the sweep's bands, by variant.
const BANDS: [usize; 4] = [3, 4, 5, 6];

/// One attempt. Those of different `variant`s come out differently on large boards.
pub(in crate::beam) fn solve(
    position: &Position,
    variant: usize,
    metric: Metric,
    width: Width,
    control: &Control,
) -> Attempt {
    let turn = Symmetry::upright(position.size, position.blank_home());
    let mut attempt =
        finish(Draft::new(&position.transformed(turn)), variant, metric, width, control);
    turn.restore(&mut attempt.moves);
    attempt
}

/// A beginning that all attempts at a large upright position can share, since it takes two threads.
pub(in crate::beam) fn begin(
    position: &Position,
    metric: Metric,
    width: Width,
    control: &Control,
) -> Draft {
    let (mut draft, later_levels) = (Draft::new(position), later_levels(position.size, metric));
    drift::from_both_ends(&mut draft, metric, width, later_levels, control);
    draft
}

/// The size of the `draft` is upright.
pub(in crate::beam) fn finish(
    mut draft: Draft,
    variant: usize,
    metric: Metric,
    mut width: Width,
    control: &Control,
) -> Attempt {
    let (size, sweeps) = (draft.size, sweeps(draft.size, variant, metric, width));
    if sweeps {
        aim_at_a_corner(&mut draft);
        drift::run(
            (&mut draft, &[]),
            variant,
            metric,
            &mut width,
            later_levels(size, metric),
            control,
        );
    }
    // Errands look through all of a draft, and the drift's moves are of no use to them.
    let mut run = Run { draft: Draft::new(&draft.position()), metric, width, control };
    let (mut rest, band) = (Rect::whole(size), BANDS[variant % BANDS.len()]);
    if sweeps {
        rest = run.sweep(rest, last_size(size, metric), band);
    }
    run.finish_within(rest);
    let astray = rest.cells(size).filter(|&cell| run.draft.home(cell) != cell).count();
    if astray > FEW_ASTRAY {
        aim_at_a_corner(&mut run.draft);
        let last = Size::of(rest.rows.min(RESCUE_SIDE), rest.cols.min(RESCUE_SIDE));
        rest = run.sweep(rest, last, band);
        run.finish_within(rest);
    }
    let solve = |task: &Position| small::solve(task, metric, run.width.current, control);
    let Attempt { moves, nodes } = itinerary::finish(run.draft, control, solve);
    draft.nodes += nodes;
    draft.completed_by(moves)
}

/// Moves the blank's home to a corner, where bands can close in on it from two sides alone.
fn aim_at_a_corner(draft: &mut Draft) {
    let corner = draft.size.nearest_corner(draft.blank_home());
    draft.flip();
    draft.walk_to(corner);
    draft.flip();
}

/// Where a whole-board beam is risky, every other variant tries one if it is wide enough.
pub(in crate::beam) fn sweeps(size: Size, variant: usize, metric: Metric, width: Width) -> bool {
    let narrowest = WIDTH_PER_RISKY_CELL * size.cells().saturating_sub(SAFE_CELLS);
    !fits_whole(size) || is_risky(size, metric) && (variant % 2 == 1 || width.current < narrowest)
}

struct Run<'a> {
    draft: Draft,
    metric: Metric,
    width: Width,
    control: &'a Control<'a>,
}

impl Run<'_> {
    /// Shrinks `rect` to the size `last`, or as far as the limits allow. Returns what is left.
    fn sweep(&mut self, rect: Rect, last: Size, band: usize) -> Rect {
        let Self { draft, metric, width, control } = self;
        let route = Route::new(rect, draft.size.row_col(draft.blank_home()), last, band);
        let fixed =
            sweep::run(draft, &route.order, *metric, width, last_levels(last, *metric), control);
        width.expected_levels = None;
        route.rest(fixed)
    }

    /// Past a limit, `rect` may have any size.
    fn finish_within(&mut self, rect: Rect) {
        let Self { draft, metric, width, control } = self;
        draft.walk_to(rect.nearest(draft.size.row_col(draft.blank())));
        let task = Errand::within(draft, rect).task;
        if control.check().is_ok() {
            draft.extend(small::advance(&task, *metric, *width, control));
        } else if !task.is_solved() {
            draft.play(construct::classic(&task.cropped(task.disturbed())));
        }
    }
}

fn last_size(size: Size, metric: Metric) -> Size {
    let side = if metric == Metric::Single { LAST_SIDE } else { LAST_SIDE_FOR_SLIDES };
    let rows = (side * side / size.cols()).min(LAST_ROWS).max(side);
    Size::of(rows.min(size.rows()), side.min(size.cols()))
}

/// The last corner counts double, since a stall there is dear and its members are slow.
fn last_levels(last: Size, metric: Metric) -> usize {
    2 * expected_levels(last, 2 * last.cells(), metric)
}

/// Of the sweep and the last corner.
fn later_levels(size: Size, metric: Metric) -> usize {
    let last = last_size(size, metric);
    sweep::levels_per_tile(metric) * (size.cells() - last.cells()) + last_levels(last, metric)
}
