//! Formats that are told by a signature, and input that is refused by name.

use taquin::{Goals, Reader};

use crate::goals::read_with;

const CUSTOM_REPLAY: &str =
    "https://slidysim.github.io/replay?r=eNqLVvIxUtJRMDQwMNBRUDJUMFIw1jdQMFEwBQrqGsYCAFtNBaA%3D";
/// The solutions `L2` and `UL`, on a board three wide and two high.
const SCORE_REPLAY: &str = "https://slidysim.github.io/replay?r=eNqLrlZKT8xN9c1PSVWyUlAKLknMS0ksSlGq1VFQSvUrqvJN8fSyTHI1MnRxN%2FAr8axwzHV19CxNdikst7VV0lGoBqoz1FEw1lEwAmoACugaQui0xJzi1FgAWYwasQ%3D%3D";
const BURNS: &str =
    "3 2\nstarting positions for each tile:\n4\n0\n1\n2\n3\n5\ngoal positions:\n0\n1\n2\n3\n4\n5\n";

fn read(text: &str) -> Vec<String> {
    read_with(Goals::Titled, text).0
}

#[test]
fn each_format_gives_its_puzzles() {
    let burns = "1 2 3/4 0 5 => 0 1 2/3 4 5";
    for (text, expected) in [
        ("http://example.org/#v=1&board=1-2-3/4-0-5&goal=snail", &["1 2 3/4 0 5 => snail"][..]),
        ("#board=1-0-2%2F&goal=0-1-2%2F", &["1 0 2/ => 0 1 2/"]),
        ("3x2:1,2,3,4,0,5", &["1 2 3/4 0 5"]),
        ("https://example.org/js/fifteen.html#2x3%3A1%2C2%2C3%2C4%2C0%2C5", &["1 2/3 4/0 5"]),
        (CUSTOM_REPLAY, &["1 2 3/0 4 5"]),
        (SCORE_REPLAY, &["1 2 3/0 4 5", "1 0 3/4 2 5"]),
        (&BURNS.replace(' ', "\u{a0}"), &[burns]),
        (&BURNS.repeat(2), &[burns, burns]),
        (
            "Board    b a/_ c\nGoal     first (the blank, then tiles in order)\nLength   9 moves\n\n Start\n╭─────╮\n│ b a │",
            &["2 1/0 3 => first"],
        ),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn a_signature_with_a_fault_is_one_error() {
    for (text, expected) in [
        ("#v=3&board=1-0/", "newer version"),
        ("#v=1&board=1-2/3-0&goal=1-0/", "the goal is 1x2"),
        ("3x2:1,2,3,4,0", "6 cells, not 5"),
        (&CUSTOM_REPLAY[..60], "cut short"),
        (&BURNS.replacen("\n3\n", "\n2\n", 1), "each once"),
        (&BURNS[..BURNS.len() - 2], "each once"),
        (&BURNS.replace("starting", "first"), "positions of tiles"),
        (&BURNS[4..], "the width and the height"),
    ] {
        assert!(
            matches!(&read(text)[..], [error] if error.contains(expected)),
            "{text}: {:?}",
            read(text)
        );
    }
}

#[test]
fn what_is_not_supported_is_refused_once() {
    let noise: Vec<u8> =
        (0..100_000u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    for (bytes, expected) in [
        (&b"; from a planner\n(define (problem p)\n (:init (at t1 c1)\n (at t2 c2)))"[..], "PDDL"),
        (&[b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x02\x08\x06", &noise[..]].concat(), "binary"),
        (&noise, "binary"),
        (&[0; 5 << 20], "no board"),
        (b"1 2 3/4 -1 5/_ -1 6", "wall"),
    ] {
        let mut reader = Reader::new(None);
        let entries = [reader.feed(bytes), reader.finish()].concat();
        assert!(
            matches!(&entries[..], [Err(error)] if error.cause().contains(expected)),
            "{expected}: {entries:?}"
        );
    }
}

#[test]
fn an_objects_moves_reach_its_board_however_the_text_is_cut() {
    let text = "{\n\"board\": [[1,2],[0,3]],\n\"goal\": [[1,2],[3,0]],\n\"metric\": \"single\",\n\"moves\": \"L\"\n}\n";
    for piece in 1..text.len() {
        let mut reader = taquin::Reader::new(None);
        let mut entries: Vec<_> =
            text.as_bytes().chunks(piece).flat_map(|it| reader.feed(it)).collect();
        entries.extend(reader.finish());
        let moves: Vec<_> = entries.iter().map(|it| it.as_ref().unwrap().moves()).collect();
        assert_eq!(moves, [Some("L")], "in pieces of {piece}");
    }
}
