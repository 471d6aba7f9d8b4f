//! Reading moves, and judging them.

use taquin::{
    Board, Goal, Method, Metric, Move, MoveReader, Notation, Options, ReadError, Reader, Replay,
};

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
        "7. 4. 5. 2. 3. 6.",
        "6\nDLDLUU",
        "6\nURURDD",
        "6 moves: D L D L U U",
        "6\n7 4 5 2 3 6",
        "7 D\n4 L\n5 D\n2 L\n3 U\n6 U",
        "7D-4L-5D-2L-3U-6U",
        "7D4L5D2L3U6U",
        "1. down 2. left 3. down 4. left 5. up 6. up",
        "1) 7\n2) 4\n3) 5\n4) 2\n5) 3\n6) 6",
        "1. 7 down\n2. 4 left\n3. 5 ↓\n4. 2 left\n5. 6 up",
        "Step 1: D\nStep 2: L\nStep 3: D\nStep 4: L\nStep 5: U2",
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
fn tiles_go_by_their_letters() {
    let entry = Reader::new(None).only("A E B/G D C/_ H F").unwrap();
    for (text, notation) in [
        ("G D E B C F", Some(Notation::Numbers)),
        ("g d e b c f", None),
        ("DLDLUU", None),
        ("d l d l u u", None),
        ("1. G down\n2. D left\n3. E down\n4. B left\n5. F up", None),
    ] {
        let mut reader = MoveReader::new(entry.board(), notation).labels(entry.labels());
        let replay = reader.feed(text.as_bytes()).and_then(|()| reader.finish()).unwrap();
        assert_eq!(replay.end(), &board("1 2 3/4 5 6/7 8 0"), "{text}");
    }
}

#[test]
fn bad_text_is_an_error_with_its_place() {
    for (text, expected) in [
        ("DL\nDQ", "line 2, column 2: \"Q\" is not a move"),
        ("dow left", "column 1: \"dow\" is not a move"),
        ("D0", "\"D0\" is not a move"),
        ("D 4", "column 3: this is a tile number"),
        ("7 4\nL", "line 2, column 1: this is a direction"),
        ("5\nDLD", "line 1, column 1: this announces 5 moves"),
        ("1. down\n3. left", "line 2, column 1: step 3 stands where step 2 should"),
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
        ("7 D\n4 U", 1, "line 2, column 1: move 2 is illegal: tile 4 cannot slide up"),
        ("7D-8L", 1, "column 4: move 2 is illegal: tile 8 cannot slide left"),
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
