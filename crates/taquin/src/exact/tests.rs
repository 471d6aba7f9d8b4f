//! Lower bounds against complete tables, which the library's tests hold to breadth-first search.

use super::estimate::Estimate;
use super::iteration::{Ending, Iteration, Search};
use super::plain::Plain;
use super::race::Race;
use super::with_tables;
use crate::board::{Metric, Move, Position, Size};
use crate::control::Control;
use crate::random::Random;
use crate::tables::additive::plan::Recipe;
use crate::tables::complete::{Complete, Packed};
use crate::tables::kind::{Kind, Strength, Tables};
use crate::tables::source::{Fetch, Missing, Source};

fn built(strength: &Strength) -> Tables {
    let (source, control) = (&Source::default(), &Control::unlimited());
    strength
        .plan(control)
        .unwrap()
        .open(&Fetch { source, missing: Missing::Build, control })
        .unwrap()
}

/// The first solution that single-tile iterations find, each expected to take `expected_nodes`.
fn deepen(search: &dyn Search, expected_nodes: u64) -> Vec<Move> {
    let found = |bound| match Iteration::new(bound, expected_nodes, u64::MAX, &Control::unlimited())
        .run(search)
        .0
    {
        Ending::Found(mut solutions) => solutions.pop(),
        _ => None,
    };
    (search.lower_bound()..100).step_by(2).find_map(found).unwrap()
}

/// Groups of three on a 4x3 stand in for groups of six on a 5x5: four partitions are 16 groups.
#[test]
fn a_race_over_a_catalogue_finds_shortest_solutions_in_fewer_nodes() {
    let size = Size::of(4, 3);
    let recipe = Recipe { size, blank_home: 11, group_tiles: 3, catalogue: Some(12) };
    let Tables::Additive(tables) = built(&Strength::Additive(recipe)) else { unreachable!() };
    assert!(tables.tables.len() <= 12 && tables.partitions.len() > 8);
    let (mut random, control, mut totals) = (Random::new(1), Control::unlimited(), [0; 2]);
    for _ in 0..20 {
        let position = random.position(size, 11);
        let distance = deepen(&Plain(Estimate::new(&position, Metric::Single, true)), 0).len();
        let mut race = Race::new(&tables, &tables.automaton, &position).unwrap();
        race.smallest_round = 1;
        let moves = deepen(&race, 1_000_000);
        assert!(moves.len() == distance && position.is_solved_by(&moves));

        let iteration = || Iteration::new(distance - 2, 0, u64::MAX, &control);
        let team = race.run(25_000, &iteration());
        assert_eq!(team.iter().map(|&view| tables.partitions[view].len()).sum::<usize>(), 16);
        for (total, views) in totals.iter_mut().zip([&team[..], &[0, 1, 2, 3]]) {
            let search = super::additive_tree::search(&tables, views, &tables.automaton, &position);
            *total += iteration().run(&*search.unwrap()).1;
        }
    }
    assert!(totals[0] < totals[1], "{totals:?}");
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
    assert_eq!(seen.len(), (3..=size.cells()).product());
}

#[test]
fn every_heuristic_is_admissible_on_whole_state_spaces() {
    for (size, blank_home) in
        [(Size::of(3, 3), 8), (Size::of(4, 2), 7), (Size::of(4, 2), 5), (Size::of(3, 2), 3)]
    {
        for metric in [Metric::Single, Metric::Multi] {
            let truth = Complete::build(size, blank_home, metric);
            let ladder = Kind { size, blank_home, metric }.strengths();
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
                let bound = |tables| with_tables(tables, position, false).unwrap().lower_bound();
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
