//! The solver would hide a bad attempt behind reduction's shorter solution, so these see the beams alone.

use super::Portfolio;
use super::Width;
use super::draft::Draft;
use super::large::itinerary;
use super::small;
use crate::control::Control;
use crate::puzzle::{Metric, Move, Position, Size};
use crate::random::Random;

const SHAPES: [(usize, usize); 9] =
    [(2, 2), (2, 3), (3, 3), (9, 2), (7, 7), (60, 2), (3, 25), (17, 17), (29, 11)];

/// A random board, a short scramble, and a few far swaps, with the blank's home anywhere.
fn kinds(size: Size, random: &mut Random) -> [Position; 3] {
    let blank_home = random.below(size.cells());
    let mut scrambled = Position::solved(size, blank_home);
    for mv in (0..size.cells()).map(|_| Move::from_bits(random.below(4))) {
        if size.room(scrambled.blank, mv) > 0 {
            scrambled.slide(mv);
        }
    }
    let mut swapped = Position::solved(size, blank_home);
    for _ in 0..6 {
        let first = random.below(size.cells() - 1);
        let second = (first + 1 + random.below(size.cells() - 2)) % (size.cells() - 1);
        let [first, second] = [first, second].map(|cell| cell + usize::from(cell >= blank_home));
        swapped.homes.swap(first, second);
    }
    [random.position(size, blank_home), scrambled, swapped]
}

fn each_position(seed: u64, mut check: impl FnMut(&Position)) {
    let mut random = Random::new(seed);
    for (rows, cols) in SHAPES {
        kinds(Size::of(rows, cols), &mut random).iter().for_each(&mut check);
    }
}

#[test]
fn the_narrowest_beams_reach_the_goal_themselves() {
    for (width, metric) in (1..=4).zip([Metric::Single, Metric::Multi].into_iter().cycle()) {
        each_position(width as u64, |position| {
            let attempt = Portfolio::new(position, metric).solve(
                Width::fixed(width),
                1,
                &Control::unlimited(),
            );
            assert!(position.is_solved_by(&attempt.moves), "{position:?}");
        });
    }
}

#[test]
fn attempts_with_no_time_are_whole() {
    let control = Control::unlimited().within(0.0);
    each_position(5, |position| {
        let attempt =
            Portfolio::new(position, Metric::Single).solve(Width::timed(9, None), 2, &control);
        assert!(position.is_solved_by(&attempt.moves), "{position:?}");
    });
}

#[test]
fn errands_alone_solve_any_board() {
    let control = Control::unlimited();
    for seed in 0..8 {
        each_position(seed, |position| {
            let solve =
                |task: &Position| small::solve(task, Metric::Single, 1, &control.within(0.0));
            let attempt = itinerary::finish(Draft::new(position), &control, solve);
            assert!(position.is_solved_by(&attempt.moves), "{position:?}");
        });
    }
}
