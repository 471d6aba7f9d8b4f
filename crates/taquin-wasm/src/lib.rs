//! The solver for `web/package`, which is its only caller. Requests and answers are JSON text.

mod thrown;

use std::cell::RefCell;

use js_sys::Function;
use serde_json::{json, to_string};
use taquin::{Board, Event, Generator, Goal, Guide, Outcome, Solver, Stopped};
use taquin_front::answer::{Question, Rows};
use taquin_front::request::{Posed, Request};
use taquin_front::wording::Voice;
use wasm_bindgen::prelude::*;

use thrown::Thrown;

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
pub fn inspect(request: &str) -> Result<String, Thrown> {
    let request = Request::new(request, Voice::JavaScript)?;
    let Posed { board, goal, has_own_goal, notices } = request.posed()?;
    let (solvable, target) = (board.is_solvable(&goal)?, goal.board(board.size())?);
    let own_goal = has_own_goal.then(|| match goal {
        Goal::Board(_) => json!(Rows(&target)),
        named => json!(named.to_string()),
    });
    let (board, goal) = (Rows(&board), Rows(&target));
    Ok(json!({"board": board, "goal": goal, "own_goal": own_goal, "solvable": solvable, "notices": notices}).to_string())
}

/// Solves a board. `listener` hears of each better solution or bound.
#[wasm_bindgen]
pub fn solve(request: &str, listener: Option<Function>) -> Result<String, Thrown> {
    let request = Request::new(request, Voice::JavaScript)?;
    let (Posed { board, goal, .. }, notation) = (request.posed()?, request.notation);
    let mut options = request.options(goal.clone());
    if listener.is_some() {
        let start = board.clone();
        options = options.on_event(move |event| tell(event, &start, notation));
    }
    let outer = LISTENER.replace(listener);
    let outcome = SOLVER.with(|solver| solver.solve(&board, &options));
    LISTENER.set(outer);
    let goal = goal.board(board.size())?;
    let question = Question { board: &board, goal: &goal, metric: request.metric, notation };
    Ok(match outcome? {
        Outcome::Solved(solution) => to_string(&question.solved(&solution)),
        Outcome::Unsolvable(why) => to_string(&question.unsolvable(&why, why.to_string())),
        Outcome::Limit(limit) => to_string(&question.limited(&limit)),
    }?)
}

fn tell(event: Event, board: &Board, notation: taquin::Notation) {
    let news = match event {
        Event::Improved { moves, .. } => {
            json!({"moves": notation.display(board, moves).to_string()})
        }
        Event::Bounds { lower_bound, upper_bound: Some(length), .. } => {
            json!({"length": length, "lower_bound": lower_bound})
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
pub fn hint(request: &str) -> Result<String, Thrown> {
    let request = Request::new(request, Voice::JavaScript)?;
    let Posed { mut board, goal, .. } = request.posed()?;
    let options = request.options(goal);
    let advise =
        |solver: &Solver| GUIDE.with_borrow_mut(|guide| guide.hint(solver, &board, &options));
    let hint = match SOLVER.with(advise)? {
        Outcome::Solved(hint) => hint,
        Outcome::Unsolvable(why) => return Err(Thrown::new(format!("unsolvable: {why}"))),
        Outcome::Limit(limit) => return Err(Thrown::new(limit.to_string())),
    };
    let hint = hint.map(|hint| {
        json!({
        "direction": hint.slide().direction.to_string(),
        "tiles": board.push(hint.slide()),
        "length": hint.plan().length(),
        "optimal": hint.plan().is_optimal(),
        })
    });
    Ok(to_string(&hint)?)
}

/// The first board of a seed.
#[wasm_bindgen]
pub fn generate(request: &str) -> Result<String, Thrown> {
    let request = Request::new(request, Voice::JavaScript)?;
    let size = request.size.ok_or_else(|| Thrown::new("a size is needed"))?;

    let mut generator = Generator::new(size, &request.goal(size)?, request.seed)?;
    let Some(distance) = request.distance else {
        return Ok(to_string(&Rows(&generator.random()))?);
    };
    let options = request.options(request.goal(size)?);
    let stopped = |why: Stopped| {
        Thrown::new(format!("no board was proven to be {distance} moves from the goal ({why})"))
    };
    let board = SOLVER.with(|solver| generator.at_distance(distance, solver, &options))?;
    Ok(to_string(&Rows(&board.map_err(stopped)?))?)
}
