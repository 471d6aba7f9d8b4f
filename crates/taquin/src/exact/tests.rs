//! Searches against complete tables, which the library's tests hold to breadth-first search.

use super::depth_first::Walker;
use super::descent::Descent;
use super::estimate::Estimate;
use super::filter::FilterMemory;
use super::iteration::{Ending, Iteration, Search, Searched};
use crate::control::Control;
use crate::pool::Pool;
use crate::puzzle::{Metric, Move, Position, Size};
use crate::tables::complete::{Complete, Packed};
use crate::tables::purpose::{Geometry, Purpose, Strength, Tables};
use crate::tables::source::{Fetch, Missing, Source};
use std::sync::Arc;

pub(super) fn built(strength: &Strength) -> Tables {
    let (source, control) = (&Source::default(), &Control::unlimited());
    strength
        .plan(control)
        .unwrap()
        .open(&Fetch { source, missing: Missing::Build, control })
        .unwrap()
}

/// Runs an iteration on one thread.
pub(super) fn run(
    bound: usize,
    wants_all: bool,
    search: impl FnOnce(&Iteration) -> Searched,
) -> Ending {
    run_on(1, bound, wants_all, search)
}

/// It is cut into subtrees if there are several `threads`.
pub(super) fn run_on(
    threads: usize,
    bound: usize,
    wants_all: bool,
    search: impl FnOnce(&Iteration) -> Searched,
) -> Ending {
    let control = Control { pool: Pool::new(threads), ..Control::unlimited() };
    let mut iteration =
        Iteration::new(bound, if threads > 1 { 1 << 20 } else { 0 }, u64::MAX, &control);
    iteration.wants_all = wants_all;
    iteration.run(search).0
}

/// The solutions in order, each of which must solve `position`.
pub(super) fn solutions(ending: Ending, position: &Position) -> Vec<Vec<Move>> {
    let mut all = match ending {
        Ending::Found(all) => all,
        Ending::Exhausted => Vec::new(),
        other => panic!("{other:?}"),
    };
    assert!(all.iter().all(|moves| position.is_solved_by(moves)));
    all.sort_by_key(|moves| moves.iter().map(|&mv| mv.index() as u8).collect::<Vec<_>>());
    all
}

/// A board, with what a complete table says of it.
pub(super) struct Case {
    pub position: Position,
    pub distance: usize,
    pub shortest: Vec<Vec<Move>>,
}

/// Sizes and homes of the blank, each with every board of a tiny space, or a part of a larger one.
pub(super) fn spaces(metric: Metric) -> impl Iterator<Item = (Geometry, Vec<Case>)> {
    [(3, 2, 5, 1), (3, 2, 3, 1), (4, 2, 5, 307), (3, 3, 8, 3001), (3, 3, 7, 3001), (3, 3, 4, 3001)]
        .into_iter()
        .map(move |(rows, cols, blank_home, step)| {
            let (size, mut cases, mut seen) = (Size::of(rows, cols), Vec::new(), 0);
            let table = Arc::new(Complete::build(size, blank_home, metric));
            tour(size, blank_home, |position, _, is_new| {
                seen += usize::from(is_new);
                if is_new && seen % step == 0 && !position.is_solved() {
                    let descent = Descent { table: table.clone(), start: Packed::new(position) };
                    let distance = descent.lower_bound();
                    let shortest =
                        solutions(run(distance, true, |it| descent.iterate(it)), position);
                    cases.push(Case { position: position.clone(), distance, shortest });
                }
            });
            (Geometry { size, blank_home, metric }, cases)
        })
}

/// Visits every solvable position, each one move from the last, with that move.
fn tour(size: Size, blank_home: usize, mut visit: impl FnMut(&Position, Move, bool)) {
    let mut position = Position::solved(size, blank_home);
    let mut seen = rustc_hash::FxHashSet::default();
    let mut path: Vec<Move> = Vec::new();
    loop {
        let leads_to_new = |&mv: &Move| {
            size.room(position.blank, mv) > 0 && {
                let mut next = position.clone();
                next.slide(mv);
                seen.insert(next.homes)
            }
        };
        let onward = Move::ALL.into_iter().find(leads_to_new);
        let Some(mv) = onward.or_else(|| path.pop().map(Move::opposite)) else { break };
        path.extend(onward);
        position.slide(mv);
        visit(&position, mv, onward.is_some());
    }
    assert_eq!(seen.len(), (3..=size.cells()).product::<usize>());
}

#[test]
fn every_heuristic_is_admissible_on_whole_state_spaces() {
    for (size, blank_home) in
        [(Size::of(3, 3), 8), (Size::of(4, 2), 7), (Size::of(4, 2), 5), (Size::of(3, 2), 3)]
    {
        for metric in [Metric::Single, Metric::Multi] {
            let truth = Complete::build(size, blank_home, metric);
            let ladder = Purpose::Classic(Geometry { size, blank_home, metric }).strengths();
            let tables: Vec<_> = ladder.iter().map(built).collect();
            let mut estimates = [false, true].map(|conflicts| {
                Estimate::new(&Position::solved(size, blank_home), metric, conflicts)
            });
            let (mut best_total, mut plain_total) = (0, 0);
            tour(size, blank_home, |position, mv, is_new| {
                estimates.iter_mut().for_each(|estimate| estimate.slide(mv));
                if !is_new {
                    return;
                }
                let plain = estimates.each_ref().map(|estimate| estimate.moves_needed(None));
                assert_eq!(plain[1], Estimate::new(position, metric, true).moves_needed(None));
                let bound = |tables| {
                    super::search(Some(tables), position, metric, &FilterMemory::default())
                        .unwrap()
                        .lower_bound()
                };
                let toured = plain[1] + estimates[1].detours();
                let bounds: Vec<usize> =
                    plain.into_iter().chain([toured]).chain(tables.iter().map(bound)).collect();
                let distance = truth.distance(Packed::new(position));
                for bound in &bounds {
                    assert!(
                        *bound <= distance && (distance - bound).is_multiple_of(metric.stride()),
                        "{position:?}"
                    );
                }
                (best_total, plain_total) =
                    (best_total + bounds[bounds.len() - 1], plain_total + plain[1]);
            });
            assert!(best_total > plain_total);
        }
    }
}

#[test]
fn conflicts_are_counted_per_line_not_per_pair() {
    let reversed = |cols: usize| {
        let mut position = Position::solved(Size::of(2, cols), 2 * cols - 1);
        position.homes[..cols].reverse();
        Estimate::new(&position, Metric::Single, true).moves_needed(None) - position.manhattan()
    };
    assert_eq!([3, 4, 200].map(reversed), [4, 6, 398]);
}

#[test]
fn a_subtree_that_halts_leaves_the_iteration_unfinished() {
    for threads in [1, 2] {
        let halting_at = |stop: usize| {
            run_on(threads, 1, false, |it| {
                it.share(Vec::from_iter(0..50), |subtree| match subtree == stop {
                    true => Err(it.halt(Ending::OutOfNodes)),
                    false => Ok(super::iteration::Finished),
                })
            })
        };
        assert_eq!([49, 50].map(halting_at), [Ending::OutOfNodes, Ending::Exhausted]);
    }
}

#[test]
fn a_leap_finds_any_shorter_solution_or_is_refused() {
    for metric in [Metric::Single, Metric::Multi] {
        let (geometry, cases) = spaces(metric).nth(3).unwrap();
        let tables = built(&Purpose::Classic(geometry).strengths()[0]);
        let mut leaps = 0;
        for case in &cases {
            for (tables, over) in [(Some(&tables), 2), (Some(&tables), 6), (None, 12)] {
                let search =
                    super::search(tables, &case.position, metric, &FilterMemory::default());
                let leap = |bound| run(bound, false, |it| search.as_ref().unwrap().leap(it));
                let ending = leap(case.distance + over);
                if ending != Ending::OutOfNodes {
                    let found = solutions(ending, &case.position);
                    assert!(metric.length(&found[0]) <= case.distance + over);
                    let below = leap(case.distance - metric.stride());
                    assert!(matches!(below, Ending::Exhausted | Ending::OutOfNodes));
                    leaps += 1;
                }
            }
        }
        assert!(leaps > cases.len() / 2, "{metric}: {leaps}");
    }
}
