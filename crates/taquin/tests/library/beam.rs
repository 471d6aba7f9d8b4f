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
