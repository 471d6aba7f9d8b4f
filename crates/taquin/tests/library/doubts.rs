//! Text that could be two puzzles, or that has something left over, and the option that settles it.

use taquin::{Reader, Remedy};

use crate::goals::shown;

const SIXTEEN: &str = "1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8";

fn read(mut reader: Reader, text: &str) -> Vec<String> {
    shown([reader.feed(text.as_bytes()), reader.finish()].concat())
}

#[test]
fn what_could_change_the_answer_is_one_error() {
    use Remedy::{Blank, Goal, GoalNext, Size};
    let pair = |first: &str, second: &str| {
        format!("{first}2 8 3\n1 6 4\n7 0 5\n{second}1 2 3\n8 0 4\n7 6 5")
    };
    for (text, cause, remedy) in [
        (&*pair("", ""), "second board", Some(GoalNext)),
        (&pair("", "\n"), "second board", Some(GoalNext)),
        (&pair("3\n", "\n"), "second board", Some(GoalNext)),
        (&pair("Ausgangslage\n", "Ziel\n"), "second board", Some(GoalNext)),
        (&pair("Puzzle:\n", "Solution:\n"), "second board", Some(GoalNext)),
        ("Inicio: 1 2/0 3\nMeta: 0 1/2 3", "second board", Some(GoalNext)),
        ("1 2/0 3 -> 0 1/2 3", "second board", Some(GoalNext)),
        ("[[[1,2],[0,3]],[[0,1],[2,3]]]", "second board", Some(GoalNext)),
        ("1 2 3   0 1 2\n4 0 5   3 4 5", "second board", Some(GoalNext)),
        ("1 2 3/4 X 5/6 0 7", "both a 0 and \"X\"", Some(Blank)),
        ("[[1,2,3],[4,null,5],[6,0,7]]", "both a 0 and \"null\"", Some(Blank)),
        ("8 is the blank\n0 1 2\n3 8 4\n5 6 7", "8 is the blank", Some(Blank)),
        ("[0,1,2,6,3,999,7,5,4]", "999 is out of range", None),
        (&format!("2x8: {SIXTEEN}"), "size", Some(Size)),
        (&format!("All boards are 2x8.\n{SIXTEEN}"), "size", Some(Size)),
        (&format!("width = 8\ntiles = [{SIXTEEN}]"), "size", Some(Size)),
        (&format!("np.array([{SIXTEEN}]).reshape(2, 8)"), "size", Some(Size)),
        ("[[1,2,0,3]]", "a flat 2x2 board or a 1x4 grid", Some(Size)),
        ("9 1 2 3 4 5 6 7 8 0", "not a square", Some(Size)),
        ("1\n2\n0\n3\n4\n5", "not a square", Some(Size)),
        ("6 4 1 2 3 5 0 7 8 6", "the first or the last", None),
        ("A,B\n1,2\n3,4\n5,6\n7,8\n9,0", "headings", None),
        ("1 2/0 3\nThe goal is a spiral.", "may state a goal", Some(Goal)),
        ("# goal: 0 1/2 3\n1 2/0 3", "may state a goal", Some(Goal)),
        ("{'board': [[1,2],[0,3]], 'goal': 'reversed'}", "may state a goal", Some(Goal)),
        ("1 2/0 3\nGoal:", "no board follows", Some(Goal)),
        ("r a/t _", "their order is not known", Some(Goal)),
        ("Goal:\n1 2/0 3", "belongs to no board", None),
        ("[1 2;0 3]'", "could change the board", None),
        ("np.array([[1,2],[0,3]]).T", "could change the board", None),
        ("np.flipud([[1,2],[0,3]])", "could change the board", None),
        ("[[1,2],[0,3]][::-1]", "could change the board", None),
        ("matrix(c(1,0,2,3), nrow = 2)", "could change the board", None),
        ("[[1,2,3],[4,5,0]], [6,7,8]", "belongs to no row", None),
        ("1 2 3\n4 5 6\n7 8", "row 3 has 2 cells", None),
        ("# 4\n1 2\n3 0", "a numbered title or a row with a wall", None),
        ("1 2\n3 0\n# 4", "a numbered title or a row with a wall", None),
        ("1 2\n3 0\n4 two", "\"two\" is not a tile", None),
        ("0x12346a7850bc9def", "a board is written like", None),
    ] {
        let mut reader = Reader::new(None);
        let found = [reader.feed(text.as_bytes()), reader.finish()].concat();
        assert!(
            matches!(&found[..], [Err(it)] if it.cause().contains(cause) && it.remedy() == remedy),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn two_boards_are_two_puzzles_when_something_says_so() {
    let (first, second) = ("1 2 3\n4 0 5\n", "0 1 2\n3 4 5\n");
    let both = ["1 2 3/4 0 5", "0 1 2/3 4 5"];
    for text in [
        format!("Puzzle 1\n{first}Puzzle 2\n{second}"),
        format!("#1\n{first}\n#2\n{second}"),
        format!("# 1\n{first}# 2\n{second}"),
        "# 1\n1,2,3\n4,0,5\n# 2\n0,1,2\n3,4,5\n".to_owned(),
        format!("# 1\n{}\n\n# 2\n{}", both[0], both[1]),
        format!("1\n{first}2\n{second}"),
        format!("2\n{first}{second}"),
        format!("Start:\n{first}Start:\n{second}"),
        "board1 = [[1,2,3],[4,0,5]]\nboard2 = [[0,1,2],[3,4,5]]".to_owned(),
        both.join("\n"),
    ] {
        assert_eq!(read(Reader::new(None), &text), both, "{text}");
    }
    let toward = |goal| read(Reader::new(None).toward(goal).unwrap(), &format!("{first}{second}"));
    assert_eq!(toward("last"), both.map(|board| format!("{board} => last")));
    assert_eq!(toward("next"), [both.join(" => ")]);
}

#[test]
fn a_label_names_the_blank() {
    for (label, text, expected) in [
        ("X", "1 2 3/4 x 5/6 0 7", "2 3 4/5 0 6/7 1 8"),
        ("999", "0 1/999 2", "1 2/0 3"),
        ("-1", "[0, 1, -1.0, 2]", "1 2/0 3"),
        ("3", "0 1/3 2", "1 2/0 3"),
        ("#", "1 2\n# 3", "1 2/0 3"),
        ("#", "12#3", "1 2/0 3"),
        ("gap", "1 2/gap 3", "1 2/0 3"),
        ("0", "1 2 3/4 X 5/6 0 7", "1 2 3/4 = 5/6 0 7"),
        ("X", "1 2/0 3", "error line 1, column 1: no cell of this board is \"X\""),
    ] {
        let found = read(Reader::new(None).blank(label), text);
        assert!(matches!(&found[..], [it] if it.starts_with(expected)), "{text}: {found:?}");
    }
}

#[test]
fn the_one_valid_reading_is_said() {
    for (text, expected) in [
        ("0 1/2 _", "0 is read as a tile"),
        ("1 2/3 4", "highest number"),
        ("17 1 2 3 4 5 6 7 8 0", "name or number"),
        ("0,1,2\n1,2,3\n4,5,0", "headings"),
        ("1 2 3\n  4 5", "gap"),
        ("Good luck\n1 2/3 0", "line 1: skipped text, such as \"Good luck\""),
    ] {
        let mut reader = Reader::new(None);
        reader.only(text).unwrap();
        let notices = reader.drain_notices();
        assert!(
            matches!(&notices[..], [it] if it.to_string().contains(expected)),
            "{text}: {notices:?}"
        );
    }
}
