//! A board with its moves in the lines after it.

use taquin::{Entry, MoveReader, Reader};

const LINE: &str = "1 5 2/7 4 3/0 8 6";
const GRID: &str = "1 5 2\n7 4 3\n0 8 6";

fn only(text: &str) -> Entry {
    Reader::new(None).only(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The moves of each record, read a byte at a time. An error is `?`, and no moves are `-`.
fn moves_of(text: &str) -> Vec<String> {
    let mut reader = Reader::new(None);
    let mut found = Vec::from_iter(text.bytes().flat_map(|byte| reader.feed(&[byte])));
    found.extend(reader.finish());
    let moves = |entry: &Entry| entry.moves().unwrap_or("-").to_owned();
    found.iter().map(|it| it.as_ref().map_or("?".to_owned(), moves)).collect()
}

#[test]
fn every_plain_form_gives_the_board_and_moves_that_solve_it() {
    let titled = format!("Scramble: {LINE}");
    let with_goal = format!("{GRID}\nGoal:\n1 2 3\n4 5 6\n7 8 0");
    for board in [LINE, GRID, "152743086", "[[1,5,2],[7,4,3],[0,8,6]]", &titled, &with_goal] {
        for moves in [
            "DLDLUU",
            "\nd l d l u2",
            "DLDL\nU\nU",
            "↓←↓←↑↑",
            "7D 4L 5D 2L 3U 6U",
            "down, left, down, left, up, up",
            "1. down\n2. left\n3. down\n4. left\n5. up\n6. up",
            "Solution: DLDLU2",
            "solution (6 moves): D L D L U U",
            "Solution:\nDLD\nLUU",
            "Solution: 7 4 5 2 3 6",
            "Moves:\n7 4 5 2 3 6",
            "path = ['D', 'L', 'D', 'L', 'U', 'U']",
        ] {
            let text = format!("{board}\n{moves}\n");
            let entry = only(&text);
            assert_eq!(entry.board().to_string(), LINE, "{text}");
            let replay = MoveReader::new(entry.board(), None).only(entry.moves().expect(&text));
            assert_eq!(replay.unwrap().end().to_string(), "1 2 3/4 5 6/7 8 0", "{text}");
        }
    }
}

#[test]
fn each_board_of_a_batch_has_its_own_moves() {
    assert_eq!(moves_of(&format!("{GRID}\nDLDL\n\n{GRID}\nLD\n")), ["DLDL", "LD"]);
    assert_eq!(
        moves_of(&format!("{LINE}\nDL\n{LINE}\n{LINE}\nLD\n{LINE}")),
        ["DL", "-", "LD", "-"]
    );
    let grids = format!("{GRID}\n\n").repeat(3) + &format!("{GRID}\nDL\n\n{GRID}\n\n{GRID}\n\nLD");
    assert_eq!(moves_of(&grids), ["-", "-", "-", "DL", "-", "LD"]);
}

#[test]
fn what_could_be_something_else_is_not_taken_for_moves() {
    for (text, expected) in [
        (format!("L1\n{GRID}\nL2\n{GRID}"), &["-", "-"][..]),
        (format!("{LINE}\nMoves: 6"), &["-"]),
        (format!("{LINE}\nBlank moves: URURDD"), &["-"]),
        (format!("{LINE}\nSolution: DLDLUU\nSolution: LRDLDLUU"), &["-"]),
        (format!("DLDLUU\n{LINE}"), &["-"]),
        (format!("{GRID}\nD L U"), &["-"]),
        (format!("{GRID}\nDLDLUU\n1 2 3\n4 5 6\n7 8 0"), &["?"]),
        (format!("{GRID}\nSolution: 1 2 3 4 5 6 7 8 0"), &["?"]),
        (format!("{GRID}\nSolution: 1 2 3 4 5 6 7 8 9"), &["?"]),
        ("A B\nC _\nE F\nG H\nI J\nK M\nD L".to_owned(), &["-"]),
        ("ABC\nEFG\nHIJ\nKM_\nOPQ\nSTN\nDLR".to_owned(), &["-"]),
    ] {
        assert_eq!(moves_of(&text), expected, "{text}");
    }
    assert_eq!(moves_of("a b/_ c\nSolution: L"), ["L"]);
}

#[test]
fn a_link_has_walls_blanks_and_their_moves() {
    let entry = only("https://example.org/#v=2&board=1-=-2/0-3-0&goal=last&moves=3L");
    let replay = MoveReader::new(entry.board(), None).only(entry.moves().unwrap());
    assert_eq!(replay.unwrap().end().to_string(), "1 = 2/3 0 0");
}
