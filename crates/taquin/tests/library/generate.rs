//! Boards at a given distance.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use taquin::{
    Board, Deck, Draw, Error, Generator, Goal, Heuristic, Level, Metric, Options, Outcome, Solver,
    Stopped,
};

use crate::truth::{self, board, size, solver};

fn boards(
    solver: &Solver,
    shape: &str,
    goal: &Goal,
    metric: Metric,
    distance: usize,
    count: usize,
) -> Result<Vec<Board>, Error> {
    let mut generator = Generator::new(size(shape), goal, 1).unwrap();
    let options = Options::new().metric(metric);
    (0..count).map(|_| Ok(generator.at_distance(distance, solver, &options)?.unwrap())).collect()
}

#[test]
fn small_boards_give_every_board_at_every_distance_and_no_more() {
    for (shape, goal) in [
        ("2x3", Goal::Last),
        ("2x3", Goal::Snail),
        ("1x6", Goal::Board(board("1 2 0 3 4 5/"))),
        ("1x1", Goal::Last),
    ] {
        for metric in [Metric::Single, Metric::Multi] {
            let mut levels: HashMap<usize, HashSet<Board>> = HashMap::new();
            for (board, distance, _) in truth::sample(&goal.board(size(shape)).unwrap(), metric, 1)
            {
                levels.entry(distance).or_default().insert(board);
            }
            for (&distance, level) in &levels {
                let found =
                    boards(&solver(1), shape, &goal, metric, distance, 30 * level.len()).unwrap();
                assert_eq!(&found.into_iter().collect::<HashSet<_>>(), level);
            }
            assert!(matches!(
                boards(&solver(1), shape, &goal, metric, levels.len(), 1),
                Err(Error::NoSuchDistance { .. })
            ));
        }
    }
}

#[test]
fn larger_boards_are_varied_exact_and_the_same_on_any_threads() {
    let (one, many) = (solver(1), solver(3));
    for (shape, goal, metric, distance) in [
        ("3x4", Goal::Snail, Metric::Single, 40),
        ("3x4", Goal::Last, Metric::Multi, 14),
        ("4x4", Goal::Last, Metric::Single, 41),
        ("5x5", Goal::First, Metric::Single, 40),
        ("2x20", Goal::Last, Metric::Single, 50),
        ("9x9", Goal::Snail, Metric::Single, 50),
    ] {
        let found = boards(&one, shape, &goal, metric, distance, 4).unwrap();
        assert_eq!(found, boards(&many, shape, &goal, metric, distance, 4).unwrap());
        assert_eq!(found.iter().collect::<HashSet<_>>().len(), 4);
        let heuristic =
            if metric == Metric::Single { Heuristic::Conflict } else { Heuristic::Manhattan };
        let options = Options::new().goal(goal).metric(metric).heuristic(heuristic);
        found.iter().for_each(|board| {
            assert_eq!(one.distance(board, &options), Ok(Outcome::Solved(distance)))
        });
    }
}

#[test]
fn a_distance_out_of_reach_ends_at_the_limit() {
    let mut generator = Generator::new(size("5x5"), &Goal::Last, 1).unwrap();
    let options = Options::new().time_limit(Duration::from_millis(50));
    assert_eq!(generator.at_distance(200, &solver(1), &options), Ok(Err(Stopped::TimeLimit)));
}

fn dealt(shape: &str, draw: Draw, count: usize) -> Result<Vec<Level>, taquin::Error> {
    let generator = Generator::new(size(shape), &Goal::Last, 1).unwrap();
    let (mut deck, solver) = (Deck::new(generator, draw).unique(true), solver(1));
    (0..count).map(|_| deck.deal(&solver, &Options::new()).map(Result::unwrap)).collect()
}

#[test]
fn unique_boards_run_out_at_the_published_count() {
    // Korf and Schultze's counts for the 4x4: 107, 212 and 446 boards at 6, 7 and 8 moves.
    for (shape, draw, count) in [
        ("4x4", Draw::Distance(8..=8), 446),
        ("4x4", Draw::Distance(6..=7), 319),
        ("2x2", Draw::Distance(0..=99), 12),
        ("2x3", Draw::Uniform, 360),
        ("4x4", Draw::Walk(2), 4),
    ] {
        let levels = dealt(shape, draw.clone(), count).unwrap();
        assert_eq!(
            levels.iter().map(|it| &it.board).collect::<std::collections::HashSet<_>>().len(),
            count
        );
        for Level { board, distance, .. } in levels.iter().filter(|it| it.distance.is_some()) {
            assert_eq!(solver(1).distance(board, &Options::new()).unwrap().solved(), *distance);
        }
        assert!(
            dealt(shape, draw, count + 1)
                .unwrap_err()
                .to_string()
                .contains(&format!("only {count} different"))
        );
    }
}
