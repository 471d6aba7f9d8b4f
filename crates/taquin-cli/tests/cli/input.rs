//! Goals, letters and advice, which every command that takes a board shares.

use std::io::{BufRead, BufReader, Write};

use crate::harness::{Taquin, pipe, run, wait};

/// One move from this goal, and unsolvable for the default.
const START: &str = "2 1 3/4 0 5";
const GOAL: &str = "2 1 3/4 5 0";

#[test]
fn a_goal_in_the_input_reaches_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let render = format!("render --output '{}'", folder.path().join("steps.svg").display());
    for (input, option) in
        [(format!("{START}\n\nGoal:\n{GOAL}\n"), ""), (format!("{START}\n{GOAL}"), "--goal next")]
    {
        pipe(&input, &format!("distance {option}")).gave(0, "1\n");
        pipe(&input, &format!("solve --format moves {option}")).gave(0, "L\n");
        pipe(&input, &format!("check --moves L {option}")).shows(0, &[GOAL, "shortest possible"]);
        pipe(&input, &format!("{render} {option}")).gave(0, "").said("1 move");
        pipe(&input, &format!("play - {option}")).gave(2, "").said("needs a terminal");
    }
}

#[test]
fn what_is_done_about_a_goal_is_said() {
    let titled = format!("{START}\nGoal: {GOAL}\n1 2/0 3\n");
    pipe(&titled, "distance").gave(0, "1\n1\n").said("line 2: the input gives a goal");
    pipe(&titled, "distance --goal last").gave(0, "-1\n1\n").said("wins");
    let untitled = format!("{START}\n{GOAL}\n");
    pipe(&untitled, "distance").gave(0, "-1\n-1\n");
    let grids = format!("{START}\n\n{GOAL}\n").replace('/', "\n");
    pipe(&grids, "distance").gave(2, "?\n").said("--goal next").said("--goal last");
    pipe(&grids, "distance --goal next").gave(0, "1\n");
    pipe(&grids, "distance --goal last").gave(0, "-1\n-1\n");
    pipe(&untitled, "check --moves L").gave(2, "").said("second board").said("--goal next");
    run("generate 3 --goal next").gave(2, "").said("needs an input");
}

#[test]
fn its_own_output_reads_back_with_its_goal() {
    for format in ["text", "json", "json --method human", "json --method astar --trace 3"] {
        let report = run(&format!("solve '{START}' --goal '{GOAL}' --format {format}")).out;
        pipe(&report, "distance").gave(0, "1\n");
    }
    for goal in ["first", "snail", "'3 1 2/5 4 0'"] {
        let size = if goal.contains('/') { "2x3" } else { "3" };
        let levels =
            run(&format!("generate {size} --goal {goal} --distance 7 --count 2 --format json"));
        pipe(&levels.out, "distance").gave(0, "7\n7\n");
    }
}

#[test]
fn a_goal_after_its_answer_is_refused() {
    let taquin = Taquin::new();
    let mut child = taquin.spawn("distance");
    let (mut input, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "{START}").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "-1\n");
    writeln!(input, "Goal: {GOAL}").unwrap();
    drop(input);
    wait(child).gave(2, "?\n").said("came after its board");
}

#[test]
fn people_see_their_own_letters() {
    run("solve 'A B C/_ D E' --notation numbers")
        .shows(0, &["A B C/_ D E", "Moves D E", "2. E left"]);
    run("solve '1234/5678/9ABC/DE0F' --format moves --notation numbers").gave(0, "F\n");
    run("check 'A B C/_ D E' --moves 'D left, E left'").shows(0, &["shortest possible"]);
}

#[test]
fn a_slip_gets_the_command_that_was_meant() {
    run("solve 4x4").gave(2, "").said("`taquin solve --random 4x4`");
    run("distance 3").gave(2, "").said("`taquin distance --random 3x3`");
    run("'[[4,1,2],[5,0,3]]'").gave(2, "").said("`taquin solve \"[[4,1,2],[5,0,3]]\"`");
    run("distance 12x3").gave(0, "1\n");
    run("distance 12x3 --threads -1").gave(2, "").said("1 or more");
    run("generate 3 --count -1").gave(2, "").said("0 or more");
    run("distance '1 2 3 4 0 5'").gave(2, "?\n").said("--size ROWSxCOLS");
    run("distance '1 2 3/4 X 5/6 0 7'").gave(2, "?\n").said("--blank");
    run("distance '1 2/999 3' --blank 999").gave(0, "1\n");
}

#[test]
fn a_random_board_goes_wherever_a_board_does() {
    let random = "--random 3 --seed 5";
    let moves = run(&format!("solve {random} --format moves")).out;
    run(&format!("distance {random}"))
        .gave(0, &format!("{}\n", moves.trim().len()))
        .said("--seed 5");
    run(&format!("check {random} --moves {moves}")).shows(0, &["shortest possible"]);
    run(&format!("play {random}")).gave(2, "").said("needs a terminal");
}

#[test]
fn a_solution_ends_with_its_length() {
    let report = run("solve '7 5 3/8 4 6/1 0 2'").out;
    assert_eq!(report.lines().last(), Some("Length   23 moves, shortest possible"));
}

#[test]
fn escape_codes_in_paths_stay_text() {
    let missing = "/no/such\x1b[2J";
    let rendered = run(&format!("render '1 2/0 3' --output {missing}/steps.svg"));
    let mut listing = Taquin::new().command("tables list");
    let listed = wait(listing.env("TAQUIN_CACHE_DIR", missing).spawn().unwrap());
    for ran in [rendered, listed] {
        let all = format!("{}{}", ran.out, ran.err);
        assert!(all.contains("/no/such") && !all.contains('\x1b'), "{ran:#?}");
    }
}
