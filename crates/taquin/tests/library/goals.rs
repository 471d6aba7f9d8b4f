//! Goals in the input.

use taquin::{Entry, Goals, ReadError, Reader, Remedy};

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
    reader.look_ahead(true);
    let mut entries: Vec<_> =
        text.as_bytes().chunks(3).flat_map(|piece| reader.feed(piece)).collect();
    entries.extend(reader.finish());
    (shown(entries), reader.take_notices().join("\n"))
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
        assert!(
            puzzles == [PAIR] && notices.contains("gives a goal"),
            "{text}: {puzzles:?} {notices}"
        );
        let (puzzles, notices) = read_with(Goals::Ignored, text);
        assert!(puzzles == [START] && notices.contains("wins"), "{text}: {puzzles:?} {notices}");
    }
    for text in
        [format!("{START}\nGoal: snail"), format!(r#"{{"goal": "snail", "board": "{START}"}}"#)]
    {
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
        let (puzzles, notices) = read_with(Goals::Titled, &format!("{START}\n{title}\n{GOAL}"));
        assert!(
            puzzles == [START, GOAL] && notices.contains("two puzzles"),
            "{title}: {puzzles:?}"
        );
    }
    assert_eq!(read_with(Goals::Titled, &format!("Goal:\n{GOAL}")).0, [GOAL]);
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
fn two_untitled_boards_are_one_puzzle_only_when_asked() {
    for text in
        ["1 2 3\n4 0 5\n\n0 1 2\n3 4 5", "1 2 3\n4 0 5\n0 1 2\n3 4 5", "1 2 3/4 0 5\n0 1 2/3 4 5"]
    {
        assert_eq!(read_with(Goals::Next, text), (vec![PAIR.to_owned()], String::new()));
        let mut reader = Reader::new(None);
        assert_eq!(shown([reader.feed(text.as_bytes()), reader.finish()].concat()), [START, GOAL]);
        assert_eq!(reader.drain_notices()[0].remedy(), Some(Remedy::GoalNext));
    }
    assert!(read_with(Goals::Next, START).0[0].contains("no goal follows"));
}

#[test]
fn without_looking_ahead_only_a_titled_start_waits() {
    let mut reader = Reader::new(None);
    assert!(reader.feed(format!("Start: {START}\n\n").as_bytes()).is_empty());
    assert_eq!(shown(reader.feed(format!("Goal: {GOAL}\n").as_bytes())), [PAIR]);

    let mut reader = Reader::new(None);
    assert_eq!(shown(reader.feed(format!("{START}\n").as_bytes())), [START]);
    assert!(shown(reader.feed(format!("Goal: {GOAL}\n").as_bytes()))[0].contains("came after"));
}
