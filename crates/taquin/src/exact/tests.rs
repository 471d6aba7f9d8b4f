//! Lower bounds against complete tables, which the library's tests hold to breadth-first search.

use super::{Estimate, with_tables};
use crate::board::{Metric, Move, Position, Size};
use crate::control::Control;
use crate::tables::{Complete, Kind, Licence, Packed, Store, Supply};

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
    assert_eq!(seen.len(), (3..=size.cells()).product());
}

#[test]
fn every_heuristic_is_admissible_on_whole_state_spaces() {
    let supply = Supply {
        store: &Store::default(),
        licence: Licence::BuildAny,
        control: &Control::unlimited(),
    };
    for (size, blank_home) in
        [(Size::of(3, 3), 8), (Size::of(4, 2), 7), (Size::of(4, 2), 5), (Size::of(3, 2), 3)]
    {
        for metric in [Metric::Single, Metric::Multi] {
            let truth = Complete::build(size, blank_home, metric);
            let ladder = Kind { size, blank_home, metric }.ladder();
            let tables: Vec<_> = ladder.iter().map(|plan| plan.open(&supply).unwrap()).collect();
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
                let bound =
                    |tables| with_tables(tables, position, false, |search| search.lower_bound());
                let bounds: Vec<usize> =
                    plain.into_iter().chain(tables.iter().map(bound)).collect();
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
