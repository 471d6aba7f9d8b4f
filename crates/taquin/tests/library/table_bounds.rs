//! The pattern tables' bound, against breadth-first search.

use taquin::{Metric, Options, TableBounds};

use crate::truth::{goals, sample, size, solver};

#[test]
fn the_bound_lies_between_manhattan_and_the_distance_whatever_else_is_open() {
    let (used, fresh, bounds) = (solver(2), solver(1), TableBounds::new());
    for shape in ["2x3", "3x2", "2x4"] {
        for goal in goals(shape, 1) {
            let options = Options::new().goal(goal.clone());
            used.build_tables(size(shape), &options).unwrap().unwrap();
            let (others, mut gain) = (TableBounds::new(), 0);
            for (board, least, _) in sample(&goal.board(size(shape)).unwrap(), Metric::Single, 7) {
                let bound = bounds.of(&used, &board, &options).unwrap().unwrap();
                let manhattan = board.manhattan(&goal).unwrap();
                assert!(
                    (manhattan..=least).contains(&bound) && (least - bound) % 2 == 0,
                    "{board}"
                );
                assert_eq!(others.of(&fresh, &board, &options), Ok(Ok(bound)));
                gain += bound - manhattan;
            }
            assert!(gain > 0);
        }
    }
}
