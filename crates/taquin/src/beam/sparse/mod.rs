//! Boards that are mostly in order: a first way through, then trips and errands that branch off it.
//!
//! A beam that follows a trail skips some of its loops. Each is later followed from the moment at
//! which the blank passes it, as in Hierholzer's way to an Euler tour.

pub(super) mod prospects;
mod retrace;
pub(super) mod unwind;

use crate::beam::draft::{Attempt, Draft};
use crate::beam::large::dense;
use crate::beam::large::errand;
use crate::beam::large::itinerary;
use crate::beam::small;
use crate::beam::width::Width;
use crate::control::Control;
use crate::puzzle::{Metric, Position, Rect};

/// One trip speaks for a square of this side.
const TRIED_SIDE: usize = 5;
/// Errands take about this many moves for each step that they gain, so a trip must take fewer.
const MOVES_PER_STEP: usize = 3;
/// There are no trails to follow once this many more trips have failed than have paid.
const MOST_FAILED_TRIPS: usize = 12;
/// A task with a larger Manhattan sum is worth as wide a beam as the whole board.
const SMALL_TASK: usize = 40;

pub(super) fn solve(
    position: &Position,
    metric: Metric,
    mut width: Width,
    control: &Control,
) -> Attempt {
    let mut draft = Draft::new(position);
    if !draft.is_closed() {
        retrace::run(&mut draft, &mut width, control);
    }
    let mut failures_left = MOST_FAILED_TRIPS;
    while control.check().is_ok() && add_trips(&mut draft, &mut failures_left, &mut width, control)
    {
    }
    let mut manhattan = draft.manhattan();
    itinerary::finish(draft, control, |task| {
        let share = task.manhattan() as f64 / manhattan.max(1) as f64;
        manhattan = manhattan.saturating_sub(task.manhattan());
        if task.manhattan() <= SMALL_TASK {
            return small::solve(task, metric, width.current, control);
        }
        let seconds = control.seconds_left() * if width.is_fixed { 1.0 } else { share };
        dense::solve(task, 0, metric, width.afresh(), &control.within(seconds))
    })
}

/// Follows the trails that the way so far passes by. Says whether any was worth it.
fn add_trips(
    draft: &mut Draft,
    failures_left: &mut usize,
    width: &mut Width,
    control: &Control,
) -> bool {
    let (size, before) = (draft.size, draft.manhattan());
    let mut is_tried = vec![false; size.cells()];
    for (moves_left, tile) in itinerary::stops(draft) {
        if *failures_left == 0 || control.check().is_err() {
            return false;
        } else if !draft.is_astray(tile) || is_tried[tile] {
            continue;
        }
        draft.wind_to(moves_left);
        draft.approach(tile);
        let cell = draft.goal_cell(tile);
        let near = Rect::at(size.row_col(cell)).widened(size, TRIED_SIDE);
        near.cells(size).for_each(|cell| is_tried[draft.goal_tile(cell)] = true);
        if errand::patch_around(draft, cell).is_none() {
            let mut trip = Draft::new(&draft.position());
            retrace::run(&mut trip, width, control);
            let gain = draft.manhattan().saturating_sub(trip.manhattan());
            draft.nodes += trip.nodes;
            if trip.length(Metric::Single) < MOVES_PER_STEP * gain {
                draft.merge(&trip);
                *failures_left += 1;
            } else {
                *failures_left -= 1;
            }
        }
    }
    draft.manhattan() < before
}
