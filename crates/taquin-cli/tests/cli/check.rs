//! `taquin check`.

use serde_json::json;

use crate::harness::{Ran, pipe, run};

fn check(arguments: &str) -> Ran {
    run(&format!("check '1 5 2/7 4 3/0 8 6' {arguments}"))
}

#[test]
fn a_shortest_solution_is_told_in_both_metrics() {
    check("--moves DLDLUU").shows(0, &["6 moves", "5 slides", "shortest possible"]);
}

#[test]
fn waste_is_counted_placed_and_removed() {
    check("--moves DLLRDLUU --shorten")
        .shows(0, &["2 moves more than the shortest", "2 moves at move 3", "Shorter DLDLUU"]);
    let line = check("--moves DLLRDLUU --shorten --format json").json().remove(0);
    assert_eq!(
        [&line["status"], &line["excess"], &line["best_moves"]],
        [&json!("solved"), &json!(2), &json!("DLDLUU")]
    );
    assert_eq!(
        line["detours"],
        json!([{"first": 3, "last": 3, "wasted": 2, "replacement": "", "replaces_to": 4}])
    );
}

#[test]
fn failures_say_what_went_wrong() {
    check("--moves DDD").shows(1, &["move 3 is illegal"]);
    check("--moves DL").shows(1, &["do not solve", "After 2", "│ 4 · 3 │"]);
    check("--moves URURDD").shows(1, &["they solve the board: use --notation blank"]);
    check("--moves DLDLUU --notation blank").shows(1, &["use --notation tile"]);
    check("--moves DLX").gave(2, "").said("column 3");
    assert_eq!(check("--moves DDD --format json").json()[0]["illegal_move"], 3);
    assert_eq!(check("--moves DLX --format json").json()[0]["status"], "invalid");
}

#[test]
fn notations_convert() {
    check("--moves '7 4 5 2 3 6' --output-notation compact --format moves").gave(0, "DLDLU2\n");
    check("--moves ururdd --notation blank --output-notation numbers --format moves")
        .gave(0, "7 4 5 2 3 6\n");
}

#[test]
fn a_long_solution_from_a_pipe_is_shortened() {
    let board = run("generate 12 --seed 1").out;
    let long = pipe(&board, "solve --method reduce --format moves").out;
    let short = pipe(&long, &format!("check '{board}' --moves - --shorten --format moves")).out;
    assert!(short.len() < long.len());
    pipe(&short, &format!("check '{board}' --moves - --format moves")).gave(0, &short);
}

#[test]
fn every_output_format_reads_back_as_its_board() {
    for format in ["text", "json"] {
        let printed = pipe(
            "7 5 3/8 4 6/1 0 2\n2 1/3 0\n1 0 2/\n",
            &format!("solve --format {format} --notation numbers"),
        )
        .out;
        pipe(&printed, "distance").gave(0, "23\n-1\n1\n");
    }
}

#[test]
fn several_boards_take_a_line_of_moves_each_or_their_own() {
    let statuses = |ran: &Ran| {
        Vec::from_iter(ran.json().iter().map(|it| it["status"].to_string()))
            .join(" ")
            .replace('"', "")
    };
    let boards = "1 2/0 3\n1 1/0 3\n1 2/0 3\n1 2/3 0\n1 2/0 3\n1 2/0 3\n";
    let ran = pipe(boards, "check --format json --moves 'L\nL\nR\n\nhello\nDUL\n'");
    assert_eq!(
        (ran.status, statuses(&ran).as_str()),
        (Some(2), "optimal invalid illegal optimal invalid solved")
    );
    pipe(&"1 2/0 3\n".repeat(3), "check --format moves --moves 'L\nL'").said("no line 3");
    pipe("1 2/0 3\n1 2/0 3\n", "check --format moves --moves 'L\nL\nL'").said("more lines");
    let solved = pipe(&run("generate 3 --count 3").out, "solve --format json").out;
    assert_eq!(statuses(&pipe(&solved, "check --format json")), "optimal optimal optimal");
    run("check '1 2/0 3'").gave(2, "").said("--moves");
}

#[test]
fn phases_add_up_to_the_whole() {
    let lesson = run("solve --random 3x4 --seed 1 --method human --format json").out;
    let verdict = pipe(&lesson, "check --phases --format json").json().remove(0);
    let lengths =
        verdict["phases"].as_array().unwrap().iter().map(|it| it["length"].as_u64().unwrap());
    assert_eq!(json!(lengths.sum::<u64>()), verdict["length"]);
    pipe(&lesson, "check --phases").shows(0, &["Phase", "Column 1", "Better"]);
}

#[test]
fn a_replay_link_keeps_its_time_and_speed() {
    // Two moves at 8 a second; the same with the last at 300 ms; and a score of two solves.
    let links = [
        "https://slidysim.github.io/replay?r=eJyLVvIxUtKxMDAw0FEyVDBSMNY3UDBRMFXS0TWMBQBN4QVH",
        "https://slidysim.github.io/replay?r=eJyLVvIxUtIxMzMz11EyVDBSMNY3UDBRMFXSiTbQMTYwiI0FAG2RBqE%3D",
        "https://slidysim.github.io/replay?r=eJyLrlZKT8xN9c1PSVWyUgouScxLSSxKUarVUUr1qqryTfH0skxyNTJw8a3w9XOsMHTxrfRLcjQyyHKv9CsJrXIMCPBzcSx3TCnLdy8JtLVV0qmu1THUMdYxigUAK7Qcew%3D%3D",
    ];
    let verdicts = crate::harness::pipe(&links.join("\n"), "check --format json").json();
    let figures = Vec::from_iter(verdicts.iter().map(|it| [&it["time"], &it["tps"]]));
    assert_eq!(
        serde_json::json!(figures),
        serde_json::json!([[0.25, 8.0], [0.3, 6.667], [0.4, 5.0], [1.25, 1.6]])
    );
    run(&format!("check {}", links[0])).shows(0, &["Time 0.250 s, at 8.000 tiles a second"]);
    let other = run(&format!("check {} --moves LL --format json", links[0])).json();
    assert!(other[0]["time"].is_null());
}

#[test]
fn an_unfinished_attempt_is_told_whether_it_can_be_shortest() {
    run("check '4 1 2/5 0 3' --moves RD").shows(1, &["can still be shortest, with 5 moves in all"]);
    run("check '4 1 2/5 0 3' --moves L")
        .shows(1, &["no longer be shortest", "7 moves", "5 will do"]);
    run("check '4 1 2/5 0 3' --moves RD --format json")
        .shows(1, &[r#""can_be_shortest":true,"finish_moves":"LLU","finished_length":5"#]);
}
