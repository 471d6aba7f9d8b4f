//! Partial goals and like tiles, through each command.

use crate::harness::{pipe, run};

#[test]
fn like_tiles_need_their_goal() {
    run("distance '2 1 1/1 2 0' --goal '1 1 1/2 2 0'").gave(0, "6\n");
    run("distance '2 1 1/1 2 0'").gave(2, "?\n").said("repeated");
    run("distance '2 1 2/1 2 0' --goal '1 1 1/2 2 0'")
        .gave(2, "?\n")
        .said("the goal has 3 of tile 1");
    run("solve 'O N O/N O _' --goal 'O O O/N N _'").shows(0, &["O N O/N O _", "shortest possible"]);
}

#[test]
fn every_output_reads_back_with_its_wide_goal() {
    for (board, goal, distance) in
        [("2 1 1/1 2 0", "1 1 1/2 2 0", "6\n"), ("1 0 2/5 4 3", "1 2 3/? ? ?", "2\n")]
    {
        let puzzle = format!("'{board}' --goal '{goal}'");
        for command in ["solve", "solve --format json", "inspect --format json"] {
            pipe(&run(&format!("{command} {puzzle}")).out, "distance").gave(0, distance);
        }
        for notation in ["tile", "numbers"] {
            let moves = run(&format!("solve {puzzle} --format moves --notation {notation}")).out;
            pipe(&moves, &format!("check {puzzle} --moves -")).shows(0, &["shortest possible"]);
        }
    }
}

#[test]
fn boards_are_generated_for_a_wide_goal_or_in_a_part() {
    for goal in ["1 1 1/2 2 2/3 3 0", "1 2 3/? ? ?/? ? ?"] {
        let boards = run(&format!("generate 3 --count 3 --distance 7 --goal '{goal}'")).out;
        pipe(&boards, &format!("distance --goal '{goal}'")).gave(0, "7\n7\n7\n");
    }
    assert!(run("generate 4 --mix 2x4").out.starts_with("1 2 3 4/5 6 7 8/"));
    run("generate 4 --mix 5x2").gave(2, "").said("no part");
}

#[test]
fn rows_and_fringe_keep_the_numbers_and_read_back() {
    use crate::harness::{pipe, run};
    let asked = "'3 2 0/5 4 1' --goal rows";
    run(&format!("solve {asked} --notation numbers --format moves")).gave(0, "1\n");
    for format in ["text", "json", "csv"] {
        let written = run(&format!("solve {asked} --format {format}")).out;
        pipe(&written, "distance").gave(0, "1\n");
    }
    pipe("3 2 0/5 4 1\nGoal: rows\n", "distance").gave(0, "1\n");
    pipe("3 2 0\n5 4 1\nGoal rows:\n3 0 2\n5 4 1\n", "solve --format moves").gave(0, "R\n");
    run(&format!("check {asked} --moves U --phases")).shows(0, &["shortest possible"]);
    run("distance '7 4 3/2 8 5/1 0 6' --goal fringe").gave(0, "1\n");
    let made = run("generate 3 --goal fringe --distance 9 --count 3 --format json").out;
    pipe(&made, "distance").gave(0, "9\n9\n9\n");
    run("solve --random 6 --goal fringe --method human --format json").shows(0, &["stages"]);
    run("distance '1 1/2 0' --goal rows").gave(2, "?\n").said("repeated");
}
