//! Tables of puzzles, in and out.

use serde_json::json;

use crate::harness::pipe;

const LEVELS: &str = "id,board,note\n007,1 2/0 3,\"two\nlines\"\n8,2 1/3 0,=1+1\n9,1 1/3 0,bad\n";

#[test]
fn each_row_gets_one_line() {
    pipe(LEVELS, "distance").gave(2, "1\n-1\n?\n").said("line 5");
}

#[test]
fn csv_keeps_the_columns_as_text_and_reads_back() {
    let table = "id,board,note,distance\n007,1 2/0 3,\"two\nlines\",1\n8,2 1/3 0,'=1+1,-1\n9,1 1/3 0,bad,?\n";
    pipe(LEVELS, "distance --format csv").gave(2, table);
    for command in ["distance", "solve", "inspect"] {
        let written = pipe(LEVELS, &format!("{command} --format csv")).out;
        pipe(&written, "distance").gave(2, "1\n-1\n?\n");
    }
}

#[test]
fn json_answers_carry_their_row() {
    let row = json!({"id": 7, "tags": ["a", null], "state": [[1, 2], [0, 3]]});
    for command in ["distance", "solve", "inspect", "check --moves L"] {
        let answers = pipe(&format!("{row}\n"), &format!("{command} --format json")).json();
        assert_eq!(answers[0]["row"], row, "{command}");
    }
    let answers = pipe(LEVELS, "solve --format json").json();
    assert_eq!(answers[2]["row"], json!({"id": "9", "board": "1 1/3 0", "note": "bad"}));
}

#[test]
fn columns_are_chosen_by_name() {
    let table = "before,after\n1 2/0 3,0 2/1 3\n";
    pipe(table, "distance").gave(2, "?\n").said("before").said("after").said("--column");
    pipe(table, "distance --column after").gave(0, "2\n");
    pipe(table, "distance --column before --goal-column after").gave(0, "1\n");
    assert_eq!(pipe(table, "distance --column later").said("before").status, Some(2));
}

#[test]
fn check_judges_each_row_and_sums_up() {
    let table = "board,answer\n1 2/0 3,L\n1 2/0 3,LRL\n1 2/0 3,R\n1 2/0 3,\n1 2/0 3,no idea\n";
    let ran = pipe(table, "check --moves-column answer --format json");
    let statuses = Vec::from_iter(ran.json().into_iter().map(|it| it["status"].clone()));
    assert_eq!(statuses, ["optimal", "solved", "illegal", "unsolved", "illegal"]);
    assert_eq!(ran.said("2 solved").said("1 shortest").said("2 illegal").status, Some(1));
}
