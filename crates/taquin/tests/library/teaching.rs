//! Lessons, phases and detours.

use std::time::Duration;

use taquin::{Board, Goal, Labels, Method, Metric, Move, Options};

use crate::truth::{assert_solves, goals, random_boards, solve, solver};

fn after(start: &Board, moves: &[Move]) -> Board {
    let mut board = start.clone();
    moves.iter().for_each(|&mv| _ = board.slide(mv).unwrap());
    board
}

#[test]
fn stages_cover_a_lesson_and_leave_finished_tiles_alone() {
    let solver = solver(1);
    for shape in ["1x4", "2x2", "2x5", "5x2", "3x3", "4x4", "5x8"] {
        for goal in goals(shape, 1) {
            for start in random_boards(shape, &goal, 2, 10) {
                let lesson = solve(&solver, &start, &goal, &Options::new().method(Method::Human));
                let (mut board, mut finished, mut done) = (start.clone(), Vec::new(), 0);
                for stage in lesson.stages() {
                    assert!(stage.moves().start == done && !stage.moves().is_empty(), "{start}");
                    assert!(stage.reason(Labels::default()).len() <= 100);
                    for &mv in &lesson.moves()[stage.moves()] {
                        board.slide(mv);
                        assert!(!finished.contains(&board.blank()), "{start} to {goal}");
                    }
                    finished.extend(stage.finished());
                    let solved = goal.board(start.size()).unwrap();
                    assert!(
                        finished.iter().all(|&cell| board.tiles()[cell] == solved.tiles()[cell])
                    );
                    done = stage.moves().end;
                }
                assert_eq!(done, lesson.length());
            }
        }
    }
}

#[test]
fn a_lesson_takes_at_most_3_3_times_the_manhattan_sum() {
    for shape in ["4x4", "5x5"] {
        let (solver, boards) = (solver(1), random_boards(shape, &Goal::Last, 3, 200));
        let length =
            |it| solve(&solver, it, &Goal::Last, &Options::new().method(Method::Human)).length();
        let manhattan: usize = boards.iter().map(|it| it.manhattan(&Goal::Last).unwrap()).sum();
        assert!(10 * boards.iter().map(length).sum::<usize>() <= 33 * manhattan);
    }
}

#[test]
fn a_lesson_never_slides_a_tile_straight_back() {
    let solver = solver(1);
    for shape in ["2x6", "6x2", "3x3", "4x4", "5x5", "4x7"] {
        for goal in goals(shape, 2) {
            for start in random_boards(shape, &goal, 5, 50) {
                let lesson = solve(&solver, &start, &goal, &Options::new().method(Method::Human));
                let goes_back = lesson.moves().windows(2).any(|it| it[1] == it[0].opposite());
                assert!(!goes_back, "{start} to {goal}");
            }
        }
    }
}

#[test]
fn phases_cover_a_solve_and_their_best_ways_do_the_same() {
    let (solver, start) = (solver(2), &random_boards("4x4", &Goal::Last, 4, 1)[0]);
    let lesson = solve(&solver, start, &Goal::Last, &Options::new().method(Method::Human));
    for metric in [Metric::Single, Metric::Multi] {
        let options = Options::new().metric(metric).time_limit(Duration::from_millis(500));
        let phases = solver.phases(start, lesson.moves(), &options).unwrap();
        let lengths = phases.iter().map(|it| metric.length(&lesson.moves()[it.moves()]));
        assert_eq!(lengths.clone().sum::<usize>(), metric.length(lesson.moves()));
        assert!(phases.iter().zip(lengths).all(|(phase, made)| phase.best().length() <= made));
        assert_eq!(phases[0].title(), "Row 1");
        assert_eq!(after(start, phases[0].best().moves()).tiles()[..4], [1, 2, 3, 4]);
        let last = phases.last().unwrap();
        assert_solves(
            &after(start, &lesson.moves()[..last.moves().start]),
            &Goal::Last,
            last.best().moves(),
        );
    }
}

#[test]
fn waste_adds_up_and_each_replacement_saves_what_it_says() {
    let solver = solver(2);
    for shape in ["3x3", "6x6"] {
        let start = &random_boards(shape, &Goal::Last, 5, 1)[0];
        let lesson = solve(&solver, start, &Goal::Last, &Options::new().method(Method::Human));
        let (moves, options) =
            (lesson.moves(), Options::new().time_limit(Duration::from_millis(500)));
        let review = solver.review(start, moves, &options).unwrap();
        let placed: usize = review.detours().iter().map(|it| it.wasted()).sum();
        assert_eq!(placed + review.unplaced(), moves.len() - review.best().length());
        for detour in review.detours() {
            let better = [
                &moves[..detour.replaces().start],
                detour.replacement(),
                &moves[detour.replaces().end..],
            ]
            .concat();
            assert_solves(start, &Goal::Last, &better);
            assert!(better.len() + detour.wasted() <= moves.len());
        }
    }
}
