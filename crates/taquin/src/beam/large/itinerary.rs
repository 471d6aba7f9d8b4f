//! Fitting errands into a solution, each where the blank passes anyway.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::errand::Errand;
use crate::beam::draft::{Attempt, Draft};
use crate::construct;
use crate::control::Control;
use crate::puzzle::{Move, Position};

/// Past a limit, this many errands are still quick. Reduction would wreck all that lies between them.
const MOST_LATE_STOPS: usize = 200;

/// Completes `draft` by errands, whose tasks go to `solve`.
pub(in crate::beam) fn finish(
    mut draft: Draft,
    control: &Control,
    mut solve: impl FnMut(&Position) -> Attempt,
) -> Attempt {
    draft.close();
    while draft.manhattan() > 0 {
        let mut stops = stops(&mut draft).into_iter();
        while let Some((moves_left, tile)) = stops.next() {
            if stops.len() > MOST_LATE_STOPS && control.check().is_err() {
                let rest = draft.position();
                return draft.completed_by(construct::classic(&rest.cropped(rest.disturbed())));
            } else if draft.is_astray(tile) {
                draft.wind_to(moves_left);
                let errand = Errand::prepare(&mut draft, tile);
                draft.extend(solve(&errand.task));
            }
        }
    }
    draft.completed_by(Vec::new())
}

/// Winds the draft back to its start. Returns each tile that is astray, with the time at which it
/// is best put right, as the moves that are then left. The earliest come first.
pub(in crate::beam) fn stops(draft: &mut Draft) -> Vec<(usize, usize)> {
    let size = draft.size;
    draft.wind_to(0);
    // By tile, how far apart it and its home are when the blank passes its home.
    let mut best: Vec<Option<(usize, usize)>> = vec![None; size.cells()];
    let mut passed = vec![None; size.cells()];
    passed[draft.blank()] = Some(0);
    loop {
        let left = draft.blank();
        if !draft.wind_back() {
            break;
        }
        let spread =
            size.distance(left, draft.home(left)) + size.distance(left, draft.owner_cell(left));
        let (best, now) = (&mut best[draft.goal_tile(left)], (spread, draft.moves_left()));
        *best = Some(best.map_or(now, |best| best.min(now)));
        passed[draft.blank()] = Some(draft.moves_left());
    }
    // The rest take the time of the nearest cell that the blank passes.
    let mut queue: VecDeque<usize> =
        (0..size.cells()).filter(|&cell| passed[cell].is_some()).collect();
    while let Some(cell) = queue.pop_front() {
        for next in Move::ALL.into_iter().filter_map(|mv| size.source(cell, mv)) {
            if passed[next].is_none() {
                passed[next] = passed[cell];
                queue.push_back(next);
            }
        }
    }
    let astray = (0..size.cells()).filter(|&cell| draft.home(cell) != cell);
    let stop = |cell| {
        let tile = draft.goal_tile(cell);
        Some((best[tile].map(|best| best.1).or(passed[cell])?, tile))
    };
    let mut stops: Vec<_> = astray.filter_map(stop).collect();
    stops.sort_unstable_by_key(|&stop| Reverse(stop));
    stops
}
