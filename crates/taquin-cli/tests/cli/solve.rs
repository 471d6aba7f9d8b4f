//! `taquin solve`.

use serde_json::json;

use crate::harness::{Taquin, pipe, run};

const SIX_MOVES: &str = "'1 5 2/7 4 3/0 8 6'";

#[test]
fn four_notations() {
    for (notation, moves) in
        [("tile", "DLDLUU"), ("compact", "DLDLU2"), ("blank", "URURDD"), ("numbers", "7 4 5 2 3 6")]
    {
        run(&format!("solve {SIX_MOVES} --format moves --notation {notation}"))
            .gave(0, &format!("{moves}\n"));
        run(&format!("solve {SIX_MOVES} --notation {notation}")).shows(0, &[moves, "(each "]);
    }
}

#[test]
fn steps_are_plain_grids_that_read_back() {
    let steps = run("solve '1 2 3/0 4 5' --format steps");
    steps.gave(0, "1 2 3\n0 4 5\n\n1 2 3\n4 0 5\n\n1 2 3\n4 5 0\n");
    pipe(&steps.out, "distance").gave(0, "2\n1\n0\n");
    pipe("1 2/3 0\n1 2/3 0\n", "solve --format steps").gave(2, "").said("one board");
}

#[test]
fn text_shows_the_goal_the_verdict_and_each_step() {
    let ran = run("solve '7 5 3/8 4 6/1 0 2'");
    ran.shows(0, &["Goal     last", "23 moves, shortest possible", "23. ", "│ 7[8]· │"]);
    assert!(ran.out.lines().all(|line| line.chars().count() <= 80 && !line.contains('\x1b')));
    run("solve --random 12 --seed 1 --method reduce")
        .shows(0, &["at least", "--format steps", "--seed 1"]);
}

#[test]
fn no_color_holds() {
    let taquin = Taquin::new();
    let has_colour =
        |command: &mut std::process::Command| command.output().unwrap().stdout.contains(&0x1b);
    assert!(has_colour(
        taquin.command("solve 1/0").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR")
    ));
    assert!(!has_colour(
        taquin.command("solve 1/0").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")
    ));
}

#[test]
fn labels_from_zero_are_kept_for_people() {
    run("solve '0 1 2/3 _ 4'").shows(0, &["1. 4 left", "0 1 2/3 _ 4"]);
    run("solve '0 1 2/3 _ 4' --format moves --notation numbers").gave(0, "4\n");
}

#[test]
fn unsolvable_boards_get_a_reason_and_remedies() {
    run("solve '1 2 3/5 4 0'")
        .shows(1, &["unsolvable", "odd number", "Swap tiles 4 and 5", "--goal snail"]);
    run("solve '2 1 0/'").shows(1, &["cannot pass each other"]);
    pipe("2 1/3 0\n1 2/0 3\n", "solve --format moves").gave(1, "unsolvable\nL\n");
    pipe("2 1/3 0\n1 1/0 3\n", "solve --format moves").gave(2, "unsolvable\ninvalid\n");
}

#[test]
fn json_has_every_field() {
    let mut lines =
        pipe("1 2 3/0 4 5\n2 1/3 0\n1 1/\n", "solve --format json --metric multi").json();
    assert!(lines[0]["nodes"].take().is_u64() && lines[0]["seconds"].take().is_f64());
    let expected = json!({
        "status": "optimal", "rows": 2, "cols": 3, "board": [[1, 2, 3], [0, 4, 5]], "goal": [[1, 2, 3], [4, 5, 0]],
        "metric": "multi", "length": 1, "lower_bound": 1, "moves": "LL", "stopped": "proven", "nodes": null, "seconds": null,
    });
    assert_eq!(lines[0], expected);
    assert_eq!([&lines[1]["status"], &lines[2]["status"]], ["unsolvable", "invalid"]);
    assert!(lines[1]["reason"].is_string() && lines[2]["reason"].is_string());
}

#[test]
fn a_limit_is_a_failure_only_if_more_was_asked() {
    for (options, status, word) in [
        ("", 0, "solved"),
        ("--optimal", 3, "solved"),
        ("--method ida", 3, "limit"),
        ("--all", 3, "limit"),
    ] {
        let ran =
            run(&format!("solve --random 7 --seed 1 --time-limit 20ms --format json {options}"));
        let line = &ran.shows(status, &[]).json()[0];
        assert!(line["status"] == word && line["lower_bound"].as_u64() > Some(100), "{line}");
    }
}

#[test]
fn all_shortest_solutions_are_sorted() {
    run("solve '0 3/2 1' --all").gave(0, "LURDLU\nULDRUL\n").said("tile slides");
    assert_eq!(pipe("0 3/2 1\n1 2/0 3\n", "solve --all --format json").json().len(), 3);
}

#[test]
fn a_random_board_is_the_seeds_first() {
    let generated = run("generate 3x4 --seed 9 --goal snail").out;
    let board = |ran: crate::harness::Ran| ran.json()[0]["board"].take();
    assert_eq!(
        board(run("solve --random 3x4 --seed 9 --goal snail --format json")),
        board(pipe(&generated, "solve --goal snail --format json"))
    );
}

#[test]
fn completions_name_the_commands() {
    run("completions bash").shows(0, &["distance", "--time-limit"]);
}
