//! Answers, with the fields of `taquin solve --format json` in camel case.

use serde_json::{Value, json};
use taquin::{Board, Notation, Outcome};

pub fn rows(board: &Board) -> Value {
    json!(board.rows().collect::<Vec<_>>())
}

pub fn outcome(board: &Board, goal: &Board, notation: Notation, outcome: &Outcome) -> Value {
    let mut answer = match outcome {
        Outcome::Solved(solution) => json!({
            "status": if solution.is_optimal() { "optimal" } else { "solved" },
            "metric": solution.metric().to_string(),
            "length": solution.length(),
            "lowerBound": solution.lower_bound(),
            "moves": notation.display(board, solution.moves()).to_string(),
            "stopped": solution.stopped().to_string(),
            "nodes": solution.nodes(),
            "seconds": solution.elapsed().as_secs_f64(),
        }),
        Outcome::Unsolvable(why) => json!({
            "status": "unsolvable",
            "reason": why.to_string(),
            "swap": why.swap(),
            "otherGoals": why.other_goals().iter().map(ToString::to_string).collect::<Vec<_>>(),
        }),
        Outcome::Limit(_) => unreachable!("the automatic method always finds a solution"),
    };
    (answer["rows"], answer["cols"]) = (board.size().rows().into(), board.size().cols().into());
    (answer["board"], answer["goal"]) = (rows(board), rows(goal));
    answer
}
