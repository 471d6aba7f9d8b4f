//! `taquin distance`, and the input that every command shares.

use crate::harness::{pipe, run};

#[test]
fn least_moves_or_minus_one() {
    let boards = "[[1,2,3],[4,0,5]]\n[[1,2,3],[5,4,0]]\n[[4,1,2],[5,0,3]]\n[[1,2,3],[0,4,5]]\n[[1,2,3],[4,5,0]]\n[[3,2,1],[4,5,0]]";
    for method in ["auto", "bfs", "ida"] {
        pipe(boards, &format!("distance --method {method}")).gave(0, "1\n-1\n5\n2\n0\n-1\n");
    }
}

#[test]
fn input_is_a_file_an_argument_or_a_pipe() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "3\n7 5 3\n8 4 6\n1 0 2\n").unwrap();
    run(&format!("distance '{}'", file.path().display())).gave(0, "23\n");
    run("distance '7 5 3/8 4 6/1 0 2'").gave(0, "23\n");
    pipe("7 5 3 8 4 6 1 0 2", "distance -").gave(0, "23\n");
    run("distance '-1 1 2 3'").gave(0, "-1\n");
    run("distance boards/missing.txt").gave(2, "").said("neither an existing file");
}

#[test]
fn goals_sizes_and_metrics() {
    run("distance '1 0 2/3 4 5' --goal first").gave(0, "1\n");
    run("distance '1 2 3/0 8 4/7 6 5' --goal snail").gave(0, "1\n");
    run("distance '1 2 3 4 5 0' --size 2x3 --goal '1 2 3 0 4 5'").gave(0, "2\n");
    run("distance '1 2 3/0 4 5' --metric multi").gave(0, "1\n");
    run("distance '1 2/3 0' --goal '1 2 3/4 5 0'").gave(2, "?\n").said("the goal is 2x3");
    run("distance '1 2/3 0' --goal spiral").gave(2, "").said("--goal");
}

#[test]
fn a_bad_board_keeps_its_line_and_the_batch_goes_on() {
    let ran = pipe("1 2/0 3\n1 2/2 0\n2 1/3 0\n", "distance");
    ran.gave(2, "1\n?\n-1\n")
        .said("line 2, column 5: tile 2 is repeated; tile 3 is missing\n    1 2/2 0\n        ^\n");
    run("distance").gave(2, "?\n").said("empty");
}

#[test]
fn a_limit_gives_bounds_not_a_number() {
    let hard = run("generate 6 --seed 1").out;
    pipe(&format!("{hard}1 2/0 3\n1 1/\n"), "distance --time-limit 50ms")
        .gave(3, "?\n1\n?\n")
        .said("at least");
    pipe(&hard, "distance --method bfs --memory 8M").gave(3, "?\n").said("memory limit");
}

#[test]
fn options_that_cannot_work_are_refused() {
    for options in [
        "--method beam",
        "--heuristic conflict --metric multi",
        "--threads 0",
        "--memory lots",
        "--time-limit=-1s",
        "--size 257",
    ] {
        run(&format!("distance '1 2/3 0' {options}")).gave(2, "").said("error");
    }
}

#[test]
fn answers_keep_their_order_on_many_threads() {
    let boards =
        run("generate 3x4 --count 60 --seed 2").out + &run("generate 3 --count 2000 --seed 2").out;
    let alone = pipe(&boards, "distance --threads 1");
    assert_eq!(alone.out.lines().count(), 2060);
    pipe(&boards, "distance --threads 4").gave(0, &alone.out);
}
