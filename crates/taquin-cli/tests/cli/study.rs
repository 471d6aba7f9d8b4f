//! Lessons, `taquin inspect` and `taquin compare`.

use serde_json::json;

use crate::harness::{pipe, run};

#[test]
fn a_lesson_s_stages_join_to_its_moves() {
    let lesson = run("solve --random 4 --seed 1 --method human --format json").json().remove(0);
    let stages = lesson["stages"].as_array().unwrap();
    assert_eq!(
        json!(String::from_iter(stages.iter().map(|it| it["moves"].as_str().unwrap()))),
        lesson["moves"]
    );
    assert_eq!(run("solve '1 2/3 0' --method human --format json").json()[0]["stages"], json!([]));
    let text = run("solve '7 5 3/8 4 6/1 0 2' --method human");
    text.shows(0, &["Stage 1: Bring 1 to the start of row 1", "1✓"]);
    pipe(&text.out, "distance").gave(0, "23\n");
}

#[test]
fn inspect_gives_the_estimates() {
    let board = "'1 2 3 4/6 5 8 7/9 10 11 12/13 14 15 0'";
    let it = run(&format!("inspect {board} --format json")).json().remove(0);
    let figures =
        ["solvable", "inversions", "misplaced", "manhattan", "conflict"].map(|name| &it[name]);
    assert_eq!(json!(figures), json!([true, 2, 4, 4, 8]));
    run(&format!("inspect {board}")).shows(0, &["Manhattan 4", "Conflict 8"]);
    run("inspect '2 1/3 0'").shows(0, &["Solvable no"]);
}

#[test]
fn compare_has_a_row_for_each_method_even_one_that_runs_out() {
    let csv = run("compare '4 1 3/7 2 6/5 8 0' --format csv").out;
    assert!(
        csv.lines().count() == 15 && csv.lines().all(|line| line.split(',').count() == 9),
        "{csv}"
    );
    assert!(csv.contains("astar,manhattan,,8,9,"), "{csv}");
    run("compare --random 5 --seed 1 --time-limit 20ms --trace 1")
        .shows(0, &["out of time", "Expansion g h f"]);
    run("compare '2 1/3 0'").gave(1, "").said("unsolvable");
}

#[test]
fn a_textbook_search_reports_its_counts_and_trace() {
    let found = run("solve '1 2 3/0 4 5' --method astar --weight 1.5 --trace 1 --format json")
        .json()
        .remove(0);
    assert_eq!((&found["expanded"], &found["peak_frontier"]), (&json!(2), &json!(3)));
    assert_eq!(found["trace"], json!([{"board": "1 2 3/0 4 5", "g": 0, "h": 2, "f": 3.0}]));
    run("distance '1 2 3/0 4 5' --method greedy").gave(2, "").said("prove nothing");
}
