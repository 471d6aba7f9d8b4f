//! Goals in the input.

use taquin::{Entry, Goals, ReadError, Reader};

const START: &str = "1 2 3/4 0 5";
const GOAL: &str = "0 1 2/3 4 5";
const PAIR: &str = "1 2 3/4 0 5 => 0 1 2/3 4 5";

pub fn shown(entries: Vec<Result<Entry, ReadError>>) -> Vec<String> {
    let text = |entry: Result<Entry, _>| match entry {
        Ok(entry) => {
            entry.board().to_string()
                + &entry.goal().map_or(String::new(), |goal| format!(" => {goal}"))
        }
        Err(error) => format!("error {error}"),
    };
    entries.into_iter().map(text).collect()
}

/// The puzzles of a whole input, and its notices.
pub fn read_with(goals: Goals, text: &str) -> (Vec<String>, String) {
    let mut reader = Reader::new(None).goals(goals);
    let mut entries: Vec<_> =
        text.as_bytes().chunks(3).flat_map(|piece| reader.feed(piece)).collect();
    entries.extend(reader.finish());
    (
        shown(entries),
        Vec::from_iter(reader.drain_notices().iter().map(ToString::to_string)).join("\n"),
    )
}

#[test]
fn a_title_or_key_makes_a_goal() {
    for text in [
        "1 2 3\n4 0 5\nGoal:\n0 1 2\n3 4 5",
        "1 2 3\n4 0 5\n\nGOAL\n\n0 1 2\n3 4 5",
        "Initial state\n1 2 3\n4 0 5\nFinal state\n0 1 2\n3 4 5",
        "Enter the start state:\n1 2 3\n4 0 5\nEnter the goal state (0 for the blank):\n0 1 2\n3 4 5",
        "start\n1 2 3\n4 0 5\nend\n0 1 2\n3 4 5",
        "**Start:**\n```\n1 2 3\n4 0 5\n```\n**Goal state:**\n```text\n0 1 2\n3 4 5\n```",
        "# start\n1 2 3\n4 0 5\n# goal\n0 1 2\n3 4 5",
        "Start,,\n1,2,3\n4,,5\n,,\nTarget,,\n,1,2\n3,4,5",
        "2 3\n1 2 3\n4 0 5\ngoal\n0 1 2\n3 4 5",
        "1\n1 2 3/4 0 5\ngoal: 0 1 2/3 4 5",
        "start 1 2 3/4 0 5\ngoal 0 1 2/3 4 5",
        "start      goal\n-----      -----\n1 2 3      0 1 2\n4 0 5      3 4 5",
        "Goal       Start\n0 1 2      1 2 3\n3 4 5      4 0 5",
        "int[][] startCells = {{1,2,3},{4,0,5}};\nstatic final int[][] GOAL_STATE = {{0,1,2},{3,4,5}};",
        "{'goal': [[0,1,2],[3,4,5]], 'board': [[1,2,3],[4,0,5]]}",
        "Goal:\n0 1 2\n3 4 5\nStart:\n1 2 3\n4 0 5",
        "start = [[1,2,3],[4,0,5]]\ngoalState = [[0,1,2],[3,4,5]]",
        "start = [[1,2,3],[4,0,5]], target = [[0,1,2],[3,4,5]]",
        "start:\n  - [1, 2, 3]\n  - [4, 0, 5]\ngoal:\n  - [0, 1, 2]\n  - [3, 4, 5]",
        "solve(board=[[1,2,3],[4,0,5]], goal=[[0,1,2],[3,4,5]])",
        r#"{"board": [[1,2,3],[4,0,5]], "goal_state": [[0,1,2],[3,4,5]]}"#,
        r#"{"goal": [[0,1,2],[3,4,5]], "start": [[1,2,3],[4,0,5]]}"#,
        r#"{"board": "1 2 3/4 0 5", "goal": "0 1 2/3 4 5"}"#,
        r#"{"rows": 2, "cols": 3, "start": [1,2,3,4,0,5], "goal": [0,1,2,3,4,5]}"#,
        r#"{"start": {"tiles": [[1,2,3],[4,0,5]]}, "target": {"tiles": [[0,1,2],[3,4,5]]}}"#,
    ] {
        let (puzzles, notices) = read_with(Goals::Titled, text);
        assert_eq!(puzzles, [PAIR], "{text}: {notices}");
        assert_eq!(read_with(Goals::Ignored, text).0, [START], "{text}");
    }
    for text in [
        format!("{START}\nGoal: snail"),
        format!("{START} goal snail"),
        format!("{START}\n# goal: snail"),
        format!(r#"{{"goal": "snail", "board": "{START}"}}"#),
    ] {
        assert_eq!(read_with(Goals::Titled, &text).0, [format!("{START} => snail")]);
    }
}

#[test]
fn other_text_makes_none() {
    for title in [
        "END",
        "Target: 20",
        "Your goal is to sort this board:",
        "# distance to goal",
        "id,cost,goal",
    ] {
        let (puzzles, _) = read_with(Goals::Titled, &format!("{START}\n{title}\n{GOAL}\n{START}"));
        assert_eq!(puzzles, [START, GOAL, START], "{title}");
    }
}

#[test]
fn each_board_keeps_its_own_goal() {
    let (own, bare) = (format!(r#""goal": "{GOAL}""#), format!(r#""board": "{START}""#));
    let records = format!("{{{bare}}}\n{{{own}, {bare}}}\n{{{bare}}}\n{{{bare}, {own}}}");
    assert_eq!(read_with(Goals::Titled, &records).0, [START, PAIR, START, PAIR]);
    let shared = format!("Goal: {GOAL}\n{START}\n{START}");
    assert_eq!(read_with(Goals::Titled, &shared).0, [PAIR, PAIR]);
}

#[test]
fn a_bad_goal_or_start_is_one_error() {
    for (start, goal) in
        [(START, "0 1 2/3 4 4"), ("1 1 3/4 0 5", GOAL), (START, "1 2/3 0"), ("a b/c _", "a b/d _")]
    {
        for (goals, title) in [(Goals::Titled, "Goal:"), (Goals::Next, "")] {
            let (puzzles, _) =
                read_with(goals, &format!("{start}\n{title}\n{goal}\n{START}\n{title}\n{GOAL}"));
            assert!(
                matches!(&puzzles[..], [bad, good] if bad.starts_with("error") && good == PAIR),
                "{puzzles:?}"
            );
        }
    }
}

#[test]
fn at_a_pause_only_a_titled_start_waits() {
    let answers = |reader: &mut Reader, text: String| {
        shown([reader.feed(text.as_bytes()), reader.pause()].concat())
    };
    let mut reader = Reader::new(None);
    assert!(answers(&mut reader, format!("Start: {START}\n\n")).is_empty());
    assert_eq!(answers(&mut reader, format!("Goal: {GOAL}\n")), [PAIR]);

    let mut reader = Reader::new(None);
    assert_eq!(answers(&mut reader, format!("{START}\n")), [START]);
    assert!(answers(&mut reader, format!("Goal: {GOAL}\n"))[0].contains("came after"));
}
