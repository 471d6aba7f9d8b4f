//! Reading moves, and judging them.

use taquin::{Board, Goal, Method, Metric, Move, MoveReader, Notation, Options, ReadError, Replay};

use crate::truth::{self, board, solve, solver};

const START: &str = "1 5 2/7 4 3/0 8 6";

fn read(start: &Board, text: &str, notation: Option<Notation>) -> Result<Replay, ReadError> {
    let mut reader = MoveReader::new(start, notation);
    text.as_bytes().chunks(1).try_for_each(|byte| reader.feed(byte))?;
    reader.finish()
}

#[test]
fn the_same_moves_in_many_hands() {
    let expected = [Move::Down, Move::Left, Move::Down, Move::Left, Move::Up, Move::Up];
    for text in [
        "DLDLUU",
        "dldlu2",
        "D L D L U2\r\n",
        "\u{feff}d,l,d,l,u,u # done",
        "['DOWN', 'LEFT', 'DOWN', 'LEFT', 'UP', 'UP']",
        "Down -> Left -> Down -> Left -> Up -> Up.",
        "DownLeftDownLeftUp2",
        "↓←↓←↑↑",
        "7 4 5 2 3 6",
        "[7,4,5,2,03,6]",
    ] {
        assert_eq!(read(&board(START), text, None).unwrap().moves(), expected, "{text}");
    }
    assert_eq!(read(&board(START), "URURD2", Some(Notation::Blank)).unwrap().moves(), expected);
}

#[test]
fn what_is_written_reads_back() {
    for start in truth::random_boards("9x12", &Goal::Last, 1, 3) {
        let solution =
            solve(&solver(1), &start, &Goal::Last, &Options::new().method(Method::Reduce));
        for notation in [Notation::Tile, Notation::Compact, Notation::Blank, Notation::Numbers] {
            let text = notation.display(&start, solution.moves()).to_string();
            assert_eq!(read(&start, &text, Some(notation)).unwrap().moves(), solution.moves());
        }
    }
}

#[test]
fn bad_text_is_an_error_with_its_place() {
    for (text, expected) in [
        ("DL\nDQ", "line 2, column 2: \"Q\" is not a move"),
        ("dow left", "column 1: \"dow\" is not a move"),
        ("D0", "\"D0\" is not a move"),
        ("D 4", "column 3: this is a tile number"),
        ("7 L", "column 3: this is a direction"),
        ("D\x1b", "\"\\u{1b}\""),
    ] {
        let error = read(&board(START), text, None).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn the_first_illegal_move_is_named() {
    for (text, legal, expected) in [
        ("DDDL", 2, "column 3: move 3 is illegal: no tile can slide down"),
        ("D99999999999999999999999", 2, "column 1: move 3 is illegal"),
        ("7 6 4", 1, "column 3: move 2 is illegal: there is no tile 6 next to the blank"),
    ] {
        let replay = read(&board(START), text, None).unwrap();
        assert!(
            replay.moves().len() == legal
                && replay.illegal().unwrap().to_string().contains(expected),
            "{replay:?}"
        );
    }
    let reversed = read(&board(START), "URURDD", None).unwrap();
    assert_eq!(reversed.end_if_reversed(), Some(&board("1 2 3/4 5 6/7 8 0")));
}

#[test]
fn detours_are_the_steps_that_do_not_near_the_goal() {
    let goal = board("1 2 3 4/5 6 7 0");
    for metric in [Metric::Single, Metric::Multi] {
        let known = truth::breadth_first(&goal, metric);
        for start in truth::random_boards("2x4", &Goal::Last, 1, 20) {
            let long =
                solve(&solver(1), &start, &Goal::Last, &Options::new().method(Method::Reduce));
            let review = solver(1)
                .review(&start, long.moves(), &Options::new().metric(metric).optimal(true))
                .unwrap();
            let (mut here, mut done, mut expected) = (start.clone(), 0, Vec::new());
            for step in long.moves().chunk_by(|a, b| metric == Metric::Multi && a == b) {
                let before = known[here.tiles()].0;
                step.iter().for_each(|&mv| assert!(here.slide(mv).is_some()));
                let wasted = known[here.tiles()].0 + 1 - before;
                expected.extend((wasted > 0).then_some((done..done + step.len(), wasted)));
                done += step.len();
            }
            assert_eq!(
                review
                    .detours()
                    .iter()
                    .map(|detour| (detour.moves(), detour.wasted()))
                    .collect::<Vec<_>>(),
                expected
            );
            assert_eq!(review.best().length(), known[start.tiles()].0);
        }
    }
}
