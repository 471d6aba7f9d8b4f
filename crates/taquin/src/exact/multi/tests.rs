use super::*;
use crate::exact::grid::Both;
use crate::exact::tests::{Case, run, solutions, spaces};
use crate::puzzle::{Metric, Move};

const AMPLE_BYTES: u64 = 1 << 18;

fn found(
    case: &Case,
    bound: usize,
    wants_all: bool,
    allowances: [usize; 2],
    filter_bytes: u64,
) -> Vec<Vec<Move>> {
    let (position, split) =
        (&case.position, Split { allowances: Both(allowances), filter_bytes, nodes: 0.0 });
    let search = |it: &Iteration| {
        Noted::new(position, split, &FilterMemory::default(), it)?.unwrap().meet(position, it)
    };
    solutions(run(bound, wants_all, search), position)
}

/// The allowances of each split. They add up to `gap` less than they must.
fn splits(case: &Case, bound: usize, gap: isize) -> impl Iterator<Item = [usize; 2]> {
    let sum = (half::total_toll(&case.position, bound) - 1 - gap).max(0) as usize;
    (0..=sum).map(move |allowance| [allowance, sum - allowance])
}

#[test]
fn every_split_finds_the_distance_and_all_solutions_with_any_filter() {
    // A search that is all in one half takes too long on the farthest boards.
    for case in spaces(Metric::Multi)
        .flat_map(|(_, cases)| cases)
        .filter(|case| case.distance <= 14 || case.position.size.cells() == 6)
    {
        for bytes in [AMPLE_BYTES, 8] {
            let distance = case.distance;
            for split in splits(&case, distance - 1, 0) {
                assert!(found(&case, distance - 1, false, split, bytes).is_empty());
            }
            for split in splits(&case, distance, 0) {
                assert_eq!(
                    found(&case, distance, true, split, bytes),
                    case.shortest,
                    "{:?}",
                    case.position
                );
            }
            for split in splits(&case, distance + 1, 0).step_by(3) {
                assert!(
                    Metric::Multi.length(&found(&case, distance + 1, false, split, bytes)[0])
                        <= distance + 1
                );
            }
        }
    }
}

#[test]
fn a_split_that_leaves_a_gap_loses_solutions() {
    let (_, cases) = spaces(Metric::Multi).nth(3).unwrap();
    let fails = |case: &&Case| {
        splits(case, case.distance, 1)
            .any(|split| found(case, case.distance, false, split, AMPLE_BYTES).is_empty())
    };
    assert!(2 * cases.iter().filter(fails).count() > cases.len());
}

#[test]
fn a_census_tells_the_nodes_within_a_factor_of_two() {
    let (mut random, control) = (crate::random::Random::new(3), Control::unlimited());
    for (rows, cols, bound) in [(4, 4, 24), (5, 3, 26), (5, 5, 30)] {
        let position = random.position(crate::puzzle::Size::of(rows, cols), 0);
        let split = Census::new(&position).split(&position, bound, u64::MAX, 1).unwrap();
        let iteration = Iteration::new(bound, 0, u64::MAX, &control);
        Noted::new(&position, split, &FilterMemory::default(), &iteration)
            .unwrap()
            .unwrap()
            .meet(&position, &iteration)
            .unwrap();
        let error = split.nodes / iteration.nodes() as f64;
        assert!((0.5..2.0).contains(&error), "{error} of {}", iteration.nodes());
    }
}
