//! Short solutions. Fixed widths keep these free of timing.

use taquin::{Goal, Method, Metric, Options};

use crate::truth::{self, solve, solver};

fn beam(width: usize) -> Options {
    Options::new().method(Method::Beam).width(width)
}

/// Total length over total Manhattan sum.
fn ratio(shape: &str, goal: &Goal, count: usize, options: &Options) -> f64 {
    let boards = truth::random_boards(shape, goal, 7, count);
    let length: usize =
        boards.iter().map(|start| solve(&solver(2), start, goal, options).length()).sum();
    length as f64 / boards.iter().map(|start| start.manhattan(goal).unwrap()).sum::<usize>() as f64
}

#[test]
fn a_width_gives_the_same_moves_on_any_threads() {
    for (shape, width) in [("5x5", 3000), ("14x14", 600)] {
        let start = &truth::random_boards(shape, &Goal::Last, 1, 1)[0];
        let moves =
            |threads| solve(&solver(threads), start, &Goal::Last, &beam(width)).moves().to_vec();
        assert_eq!(moves(1), moves(3));
    }
}

#[test]
fn the_narrowest_beams_still_solve() {
    for (seed, shape) in (0..).zip(["2x2", "3x3", "2x9", "7x7", "2x60", "25x3", "13x13", "11x29"]) {
        for (width, goal) in (1..).zip(truth::goals(shape, seed)) {
            for metric in [Metric::Single, Metric::Multi] {
                solve(
                    &solver(1),
                    &truth::random_boards(shape, &goal, seed, 1)[0],
                    &goal,
                    &beam(width).metric(metric),
                );
            }
        }
    }
}

#[test]
fn modest_beams_are_short_at_every_size() {
    for (shape, goal, count, most) in [
        ("6x6", Goal::Last, 8, 1.48),
        ("7x7", Goal::Snail, 4, 1.50),
        ("10x10", Goal::First, 2, 1.50),
        ("20x20", Goal::Last, 1, 1.65),
        ("10x30", Goal::Snail, 1, 1.75),
        ("40x40", Goal::Last, 1, 1.60),
    ] {
        let found = ratio(shape, &goal, count, &beam(300));
        assert!(found < most, "{shape}: {found}");
    }
}

#[test]
fn wider_beams_are_shorter() {
    assert!(ratio("6x6", &Goal::Last, 10, &beam(2000)) < ratio("6x6", &Goal::Last, 10, &beam(50)));
}

#[test]
fn the_multi_metric_saves_slides() {
    for shape in ["6x6", "16x16"] {
        let start = &truth::random_boards(shape, &Goal::Last, 1, 1)[0];
        let slides = |metric| {
            Metric::Multi
                .length(solve(&solver(1), start, &Goal::Last, &beam(200).metric(metric)).moves())
        };
        assert!(slides(Metric::Multi) as f64 <= 0.9 * slides(Metric::Single) as f64, "{shape}");
    }
}

#[test]
#[cfg(feature = "internal")]
fn following_hints_reaches_the_goal_and_a_slip_costs_at_most_its_undoing() {
    let options = Options::new().time_limit(std::time::Duration::ZERO);
    for shape in ["3x3", "7x7"] {
        let (solver, mut guide) = (solver(1), taquin::internal::Guide::default());
        let mut board = truth::random_boards(shape, &Goal::Last, 1, 1).remove(0);
        let mut most = usize::MAX;
        for turn in 0.. {
            let advice = guide.advise(&solver, &board, &options).unwrap().solved().unwrap();
            truth::assert_solves(&board, &Goal::Last, advice.moves());
            assert!(advice.length() <= most);
            let Some(&advised) = advice.moves().first() else { break };
            if turn % 5 == 0 && board.slide(advised.opposite()).is_some() {
                most = advice.length() + 1;
            } else {
                board.slide(advised);
                most = advice.length() - 1;
            }
        }
    }
}
