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

#[test]
fn an_assignment_s_rules_give_its_counts() {
    let asked = "'6 1 8/4 0 2/7 3 5' --goal first --order UDLR --notation blank --goal-test expanded --node-limit 200000";
    let found = run(&format!("solve {asked} --method bfs --format json")).json().remove(0);
    assert_eq!(
        (&found["expanded"], &found["moves"]),
        (&json!(54094), &json!("DRUULDRDLULURRDDLLUU"))
    );
    run(&format!("compare {asked} --format csv"))
        .shows(0, &["bfs,,,20,54094,", "dfs,,,46142,51015,", "node-limit"]);
    run(&format!("distance {asked} --method bfs")).gave(0, "20\n");
    run(&format!("distance {asked} --method astar")).gave(0, "20\n");
    run(&format!("solve {asked}")).gave(2, "").said("only apply to the bfs");
    run("solve 1/0 --method bfs --order UDLL").gave(2, "").said("once");
    run("solve --random 4 --seed 1 --method bfs --node-limit 9 --format json")
        .shows(3, &[r#""stopped":"node-limit","nodes":9,"#]);
}

#[test]
fn deepening_searches_list_their_iterations() {
    for method in ["iddfs", "ida", "ida --heuristic manhattan", "ida --order RLDU"] {
        let found =
            run(&format!("solve '3 5 1/4 2 0' --method {method} --format json")).json().remove(0);
        let iterations = found["iterations"].as_array().unwrap();
        let nodes: u64 = iterations.iter().map(|it| it["nodes"].as_u64().unwrap()).sum();
        assert_eq!(json!(nodes), found["nodes"], "{method}");
        assert_eq!(iterations.last().unwrap()["bound"], found["length"], "{method}");
    }
    run("solve '1 2/0 3' --method iddfs").shows(0, &["Bounds 0: 1 node 1: 3 nodes"]);
}

#[test]
fn compare_gives_the_means_of_several_boards() {
    let boards = ["4 1 3/7 2 6/5 8 0", "1 2/0 3", "4 1 2/5 0 3"];
    let each = boards.map(|it| run(&format!("compare '{it}' --format json")).json());
    let (all, means) =
        (boards.join("\n"), pipe(&boards.join("\n"), "compare --format json").json());
    assert_eq!((means.len(), &means[0]["length"]), (14, &json!((8 + 1 + 5) as f64 / 3.0)));
    for (row, mean) in means.iter().enumerate().take(10) {
        for name in ["length", "expanded", "generated", "peak_frontier"] {
            let sum: f64 = each.iter().map(|it| it[row][name].as_f64().unwrap()).sum();
            assert!((mean[name].as_f64().unwrap() - sum / 3.0).abs() < 1e-9, "{mean}");
        }
    }
    pipe(&all, "compare --node-limit 3")
        .shows(0, &["3 boards", "bfs 1 1 1.00 1.0 3.0", "auto 3 3 4.67"]);
    let csv = pipe(&all, "compare --format csv").out;
    assert!(csv.lines().count() == 15 && csv.lines().all(|it| it.split(',').count() == 11));
    pipe("1 2/0 3\n2 1/3 0\n", "compare").gave(1, "").said("line 2");
    pipe("1 2/0 3\n2 2/3 0\n", "compare").gave(2, "").said("line 2");
}

#[test]
fn the_tree_shows_each_board_and_marks_the_solution() {
    let folder = tempfile::tempdir().unwrap();
    let render = |options: &str, name: &str| {
        let path = folder.path().join(name);
        let ran = run(&format!("render {options} --output '{}'", path.display()));
        (ran, std::fs::read_to_string(path).unwrap_or_default())
    };
    let (_, dot) = render("'1 2 3/0 4 5' --tree --notation blank", "a.dot");
    for part in [
        r##"n0 [label="#1\n1 2 3\n_ 4 5\ng=0 h=2 f=2", style="filled", fillcolor="#d6f0de""##,
        r##"n1 [label="_ 2 3\n1 4 5\ng=1 h=3 f=4", style="filled,dashed", fillcolor="#ffffff""##,
        r##"n4 [label="1 2 3\n4 5 _\ng=2 h=0 f=2", style="filled,dashed", fillcolor="#d6f0de""##,
        r#"n2 -> n4 [label="R""#,
    ] {
        assert!(dot.contains(part), "{dot}");
    }
    let (ran, svg) = render("--random 4 --seed 1 --tree --method bfs --node-limit 999", "a.svg");
    ran.gave(0, "").said("node-limit");
    assert!(svg.contains(">#50<") && !svg.contains(">#51<"));
    let places = Vec::from_iter(svg.split("translate").skip(1).map(|it| it.split(')').next()));
    assert_eq!(std::collections::HashSet::<_>::from_iter(&places).len(), places.len());
    render("1/0 --tree --method beam", "b.svg").0.gave(2, "").said("have a tree");
    render("1/0 --tree", "b.gif").0.gave(2, "").said(".dot or .svg");
    render("1/0", "b.dot").0.gave(2, "").said("--tree");
    render("'2 1/3 0' --tree", "b.dot").0.gave(1, "").said("unsolvable");
}
