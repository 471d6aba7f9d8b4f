//! The solver for `web/package`, which is its only caller. Requests and answers are JSON text.

mod answer;

use std::cell::RefCell;

use js_sys::Function;
use serde_json::{Value, json};
use taquin::internal::Guide;
use taquin::internal::request::Request;
use taquin::{Board, Event, Generator, Metric, Move, Outcome, Solver, Stopped};
use wasm_bindgen::prelude::*;

/// Phones refuse a page much more than this.
const MEMORY: u64 = 256 << 20;

thread_local! {
    static SOLVER: Solver = Solver::builder().memory(MEMORY).build();
    static GUIDE: RefCell<Guide> = RefCell::default();
    /// An observer must be `Send`, which a JavaScript function is not.
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Reads a board, and says whether it can reach the goal.
#[wasm_bindgen]
pub fn inspect(request: &str) -> Result<String, JsError> {
    let request = Request(serde_json::from_str(request)?);
    let (board, notices) = request.board()?;
    let goal = request.goal(board.size())?;
    let (solvable, goal) = (board.is_solvable(&goal)?, answer::rows(&goal.board(board.size())?));
    let board = answer::rows(&board);
    Ok(json!({"board": board, "goal": goal, "solvable": solvable, "notices": notices}).to_string())
}

/// Solves a board. `listener` hears of each better solution or bound.
#[wasm_bindgen]
pub fn solve(request: &str, listener: Option<Function>) -> Result<String, JsError> {
    let request = Request(serde_json::from_str(request)?);
    let (board, notation) = (request.board()?.0, request.choice("notation")?);
    let mut options = request.options(board.size())?;
    if listener.is_some() {
        let start = board.clone();
        options = options.on_event(move |event| tell(event, &start, notation));
    }
    let outer = LISTENER.replace(listener);
    let outcome = SOLVER.with(|solver| solver.solve(&board, &options));
    LISTENER.set(outer);
    let goal = request.goal(board.size())?.board(board.size())?;
    Ok(answer::outcome(&board, &goal, notation, &outcome?).to_string())
}

fn tell(event: Event, board: &Board, notation: taquin::Notation) {
    let news = match event {
        Event::Improved { moves, .. } => {
            json!({"moves": notation.display(board, moves).to_string()})
        }
        Event::Bounds { lower_bound, upper_bound: Some(length), .. } => {
            json!({"length": length, "lowerBound": lower_bound})
        }
        _ => return,
    };
    if let Some(listener) = LISTENER.with_borrow(Clone::clone) {
        // The package's listener catches what the user's throws.
        let _ = listener.call1(&JsValue::NULL, &news.to_string().into());
    }
}

/// The next step, or null for a solved board.
#[wasm_bindgen]
pub fn hint(request: &str) -> Result<String, JsError> {
    let request = Request(serde_json::from_str(request)?);
    let mut board = request.board()?.0;
    let options = request.options(board.size())?;
    let advise =
        |solver: &Solver| GUIDE.with_borrow_mut(|guide| guide.advise(solver, &board, &options));
    let solution = match SOLVER.with(advise)? {
        Outcome::Solved(solution) => solution,
        Outcome::Unsolvable(why) => return Err(JsError::new(&format!("unsolvable: {why}"))),
        Outcome::Limit(limit) => return Err(JsError::new(&limit.to_string())),
    };
    let is_one_step = |a: &Move, b: &Move| solution.metric() == Metric::Multi && a == b;
    let hint = solution.moves().chunk_by(is_one_step).next().map_or(Value::Null, |step| {
        let tiles: Vec<u16> = step.iter().filter_map(|&mv| board.slide(mv)).collect();
        let (length, optimal) = (solution.length(), solution.is_optimal());
        json!({"direction": step[0].to_string(), "tiles": tiles, "length": length, "optimal": optimal})
    });
    Ok(hint.to_string())
}

/// The first board of a seed.
#[wasm_bindgen]
pub fn generate(request: &str) -> Result<String, JsError> {
    let request = Request(serde_json::from_str(request)?);
    let size = request.parsed("size")?.ok_or_else(|| JsError::new("a size is needed"))?;
    let seed = request.parsed("seed")?.unwrap_or(0);
    let mut generator = Generator::new(size, &request.goal(size)?, seed)?;
    let Some(distance) = request.parsed("distance")? else {
        return Ok(answer::rows(&generator.random()).to_string());
    };
    let options = request.options(size)?;
    let stopped = |why: Stopped| {
        JsError::new(&format!("no board was proven to be {distance} moves from the goal ({why})"))
    };
    let board = SOLVER.with(|solver| generator.at_distance(distance, solver, &options))?;
    Ok(answer::rows(&board.map_err(stopped)?).to_string())
}
