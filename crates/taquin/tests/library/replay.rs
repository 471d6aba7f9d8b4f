//! Seeded boards of many sizes and goals, replayed.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use taquin::{Board, Cancel, Event, Goal, Heuristic, Method, Metric, Options, Outcome};

use crate::truth::{self, board, size, solve, solver};

fn shapes(sides: &[usize]) -> Vec<String> {
    sides.iter().flat_map(|rows| sides.iter().map(move |cols| format!("{rows}x{cols}"))).collect()
}

#[test]
fn reduction_solves_every_size_and_goal() {
    let (solver, options) = (solver(1), Options::new().method(Method::Reduce));
    let thin = ["2x256", "256x3", "1x256", "256x1"].map(String::from);
    for (seed, shape) in (0..).zip(shapes(&[1, 2, 3, 4, 5, 6, 7, 9, 16]).iter().chain(&thin)) {
        for goal in truth::goals(shape, seed) {
            for start in truth::random_boards(shape, &goal, seed, 12) {
                solve(&solver, &start, &goal, &options);
            }
        }
    }
}

#[test]
fn reduction_stays_within_its_length() {
    let start = &truth::random_boards("50", &Goal::Last, 1, 1)[0];
    let solution = solve(&solver(1), start, &Goal::Last, &Options::new().method(Method::Reduce));
    assert!(solution.length() as f64 <= 4.5 * start.manhattan(&Goal::Last).unwrap() as f64);
}

#[test]
fn a_search_ended_at_any_point_has_bounds_around_the_distance() {
    let solver = solver(1);
    for metric in [Metric::Single, Metric::Multi] {
        for (start, distance, _) in truth::sample(&board("1 2 3 4/5 6 7 0"), metric, 499) {
            for events in 0..12 {
                let (cancel, heard) = (Cancel::new(), AtomicUsize::new(0));
                // A named heuristic keeps the complete table from answering.
                let options = Options::new().metric(metric).heuristic(Heuristic::Manhattan);
                let options = options.cancel(cancel.clone()).on_event(move |_| {
                    if heard.fetch_add(1, Ordering::Relaxed) == events {
                        cancel.cancel();
                    }
                });
                let found = solve(&solver, &start, &Goal::Last, &options);
                assert!((found.lower_bound()..=found.length()).contains(&distance), "{start}");
            }
        }
    }
}

#[test]
fn no_time_at_all_still_gives_a_solution() {
    for (seed, shape) in (0..).zip(shapes(&[1, 2, 3, 5, 13, 30])) {
        for goal in truth::goals(&shape, seed) {
            let start = &truth::random_boards(&shape, &goal, seed, 1)[0];
            let found = solve(&solver(1), start, &goal, &Options::new().time_limit(Duration::ZERO));
            assert!(found.lower_bound() >= start.manhattan(&goal).unwrap());
        }
    }
}

#[test]
fn the_largest_board_is_read_in_each_numbering() {
    let start = truth::random_boards("256x256", &Goal::Last, 1, 1).remove(0);
    let numberings: [fn(u16) -> i32; 3] = [
        i32::from,
        |tile| if tile == 0 { 65_536 } else { tile.into() },
        |tile| i32::from(tile) - 1,
    ];
    for label in numberings {
        let line = |row: &[u16]| {
            row.iter().map(|&tile| format!("{} ", label(tile))).collect::<String>() + "\n"
        };
        // Beside a 0, only the user can say that -1 is the blank.
        let reader = taquin::Reader::new(None);
        let mut reader = if label(0) < 0 { reader.blank("-1") } else { reader };
        assert_eq!(
            *reader.only(&start.rows().map(line).collect::<String>()).unwrap().board(),
            start
        );
    }
}

#[test]
fn a_solution_past_the_memory_limit_comes_with_a_notice() {
    let start = &truth::random_boards("100x100", &Goal::Last, 1, 1)[0];
    let (sender, heard) = std::sync::mpsc::channel();
    let options = Options::new().on_event(move |event| {
        if let Event::Notice(notice) = event {
            sender.send(notice.to_owned()).unwrap();
        }
    });
    let small = taquin::Solver::builder().cache(None).memory(1 << 20).build();
    solve(&small, start, &Goal::Last, &options.time_limit(Duration::from_millis(50)));
    assert!(heard.try_recv().unwrap().contains("over the memory limit"));
}

#[test]
fn the_suggested_swap_and_goals_mend_unsolvable_boards() {
    for (seed, shape) in (0..).zip(shapes(&[2, 3, 4, 7])) {
        for goal in truth::goals(&shape, seed) {
            let swapped = |start: &Board, (a, b): (u16, u16)| {
                let other = |&tile: &u16| {
                    if tile == a {
                        b
                    } else if tile == b {
                        a
                    } else {
                        tile
                    }
                };
                Board::new(start.size(), start.tiles().iter().map(other).collect::<Vec<_>>())
                    .unwrap()
            };
            let broken = swapped(&truth::random_boards(&shape, &goal, seed, 1)[0], (1, 2));
            let options = Options::new().method(Method::Reduce).goal(goal.clone());
            let Ok(Outcome::Unsolvable(why)) = solver(1).solve(&broken, &options) else {
                panic!("{broken}")
            };
            solve(&solver(1), &swapped(&broken, why.swap().unwrap()), &goal, &options);
            why.other_goals()
                .iter()
                .for_each(|other| drop(solve(&solver(1), &broken, other, &options)));
        }
    }
}

#[test]
fn the_swap_undoes_the_slip() {
    let outcome = solver(1).solve(&board("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"), &Options::new());
    assert!(matches!(outcome, Ok(Outcome::Unsolvable(why)) if why.swap() == Some((14, 15))));
}

#[test]
fn snails_wind_clockwise() {
    for expected in
        ["1 2 3/8 0 4/7 6 5", "1 2 3 4/10 11 0 5/9 8 7 6", "1 2/0 3/5 4", "1 2 0/", "1/2/0"]
    {
        assert_eq!(Goal::Snail.board(board(expected).size()).unwrap(), board(expected));
    }
}

#[test]
fn random_boards_are_uniform_over_the_solvable_ones() {
    // The 99.9th percentile of chi-squared with one degree of freedom fewer than there are boards.
    for (shape, goal, critical) in
        [("2x2", Goal::Last, 31.3), ("2x3", Goal::Snail, 447.6), ("1x4", Goal::First, 16.3)]
    {
        let solvable = truth::breadth_first(&goal.board(size(shape)).unwrap(), Metric::Single);
        let mut counts: HashMap<Vec<u16>, f64> =
            solvable.into_keys().map(|tiles| (tiles, 0.0)).collect();
        for start in truth::random_boards(shape, &goal, 1, 200 * counts.len()) {
            *counts.get_mut(start.tiles()).expect("a solvable board") += 1.0;
        }
        assert!(
            counts.values().map(|count| (count - 200.0).powi(2) / 200.0).sum::<f64>() < critical
        );
    }
}

/// Users store seeds, so this may never change.
#[test]
fn a_seed_gives_the_same_boards_for_good() {
    let first = |shape, goal| truth::random_boards(shape, &goal, 1, 2)[1].to_string();
    assert_eq!(
        [first("4x4", Goal::Last), first("2x3", Goal::Snail), first("1x5", Goal::First)],
        ["5 13 8 12/3 7 0 11/10 1 6 2/4 15 14 9", "3 4 2/1 0 5", "1 2 3 0 4/"]
    );
}
