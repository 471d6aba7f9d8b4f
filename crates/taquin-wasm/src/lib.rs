//! The solver for `web/package`, which is its only caller. Requests and answers are JSON text.

mod shelf;
mod thrown;

use std::cell::RefCell;

use js_sys::Function;
use serde_json::json;
use taquin::{Board, Event, Goal, Guide, Level, Move, Notation, Outcome, Replay, Size, Solver};
use taquin_front::answer::{Question, Rows};
use taquin_front::ask;
use taquin_front::refusal::Refusal;
use taquin_front::request::{Posed, Request};
use taquin_front::wording::Voice;
use wasm_bindgen::prelude::*;

use shelf::PageShelf;
use thrown::Thrown;

/// Phones refuse a page much more than this.
const MEMORY: u64 = 256 << 20;
/// The boards and their JSON fit in that.
const MOST_CELLS_DEALT: usize = 10_000_000;

thread_local! {
    static SOLVER: Solver = Solver::builder().memory(MEMORY).build_on(PageShelf);
    static GUIDE: RefCell<Guide> = RefCell::default();
    /// An observer must be `Send`, which a JavaScript function is not.
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

fn posed(request: &str) -> Result<(Request, Posed), Thrown> {
    let request = Request::new(request, Voice::JavaScript)?;
    let posed = request.posed()?;
    Ok((request, posed))
}

fn legal_replay(request: &Request, posed: &Posed) -> Result<Replay, Refusal> {
    let replay = request.replay(posed)?;
    match replay.illegal() {
        Some(illegal) => Err(Refusal::new(illegal.cause())),
        None => Ok(replay),
    }
}

/// Reads a board, and says what can be told of it without a search.
#[wasm_bindgen]
pub fn inspect(request: &str) -> Result<String, Thrown> {
    let (request, posed) = posed(request)?;
    let mut answer = ask::inspect(&posed)?;
    answer["own_goal"] = json!(posed.has_own_goal.then(|| match &posed.goal {
        Goal::Board(board) => json!(Rows(board)),
        Goal::Partial(_) => json!(null),
        named => json!(named.to_string()),
    }));
    answer["notices"] = json!(posed.notices);
    let replay = posed.moves.as_ref().map(|_| legal_replay(&request, &posed));
    let written = |it: &Replay| Notation::Tile.display(&posed.board, it.moves()).to_string();
    answer["moves"] = json!(replay.as_ref().and_then(|it| it.as_ref().ok()).map(written));
    answer["moves_fault"] = json!(replay.and_then(Result::err).map(|why| why.message));
    Ok(answer.to_string())
}

/// Solves a board. `listener` hears of each better solution or bound.
#[wasm_bindgen]
pub fn solve(request: &str, listener: Option<Function>) -> Result<String, Thrown> {
    let (request, Posed { board, goal, .. }) = posed(request)?;
    let (mut options, notation) =
        (request.tracing.apply(request.options(goal.clone())), request.notation());
    if listener.is_some() {
        let start = board.clone();
        options = options.on_event(move |event| tell(event, &start, notation));
    }
    let outer = LISTENER.replace(listener);
    let outcome = SOLVER.with(|solver| solver.solve(&board, &options));
    LISTENER.set(outer);
    let question = Question { board: &board, goal: &goal, metric: request.metric(), notation };
    Ok(match outcome? {
        Outcome::Solved(solution) => {
            ask::text(&question.solved(&solution, request.study.is_lesson()))
        }
        Outcome::Unsolvable(why) => ask::text(&question.unsolvable(&why, why.to_string())),
        Outcome::Limit(limit) => return Err(Thrown::new(limit.to_string())),
    })
}

fn tell(event: Event, board: &Board, notation: Notation) {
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
    let (request, posed) = posed(request)?;
    let options = request.options(posed.goal.clone());
    match SOLVER.with(|solver| {
        GUIDE.with_borrow_mut(|guide| ask::hint(&request, &posed, (solver, guide), &options))
    })? {
        Outcome::Solved(hint) => Ok(hint),
        Outcome::Unsolvable(why) => Err(Thrown::new(format!("unsolvable: {why}"))),
        Outcome::Limit(limit) => Err(Thrown::new(limit.to_string())),
    }
}

/// Judges moves.
#[wasm_bindgen]
pub fn check(request: &str) -> Result<String, Thrown> {
    let (request, posed) = posed(request)?;
    Ok(SOLVER.with(|solver| {
        ask::check(&request, &posed, solver, &request.options(posed.goal.clone()))
    })?)
}

/// Runs every method.
#[wasm_bindgen]
pub fn compare(request: &str) -> Result<String, Thrown> {
    let (request, posed) = posed(request)?;
    Ok(SOLVER.with(|solver| {
        ask::compare(&request, &posed, solver, &request.options(posed.goal.clone()))
    })?)
}

/// The board after the moves.
#[wasm_bindgen]
pub fn apply(request: &str) -> Result<String, Thrown> {
    let (request, posed) = posed(request)?;
    Ok(ask::text(&Rows(legal_replay(&request, &posed)?.end())))
}

/// For the page: moves in any notation, as the `[row, column, direction]` of each tile that slides.
#[wasm_bindgen]
pub fn read_slides(request: &str) -> Result<String, Thrown> {
    let (request, posed) = posed(request)?;
    let replay = legal_replay(&request, &posed)?;
    let (mut board, cols) = (posed.board.clone(), posed.board.size().cols());
    let slides = replay.moves().iter().map_while(|&mv| {
        let cell = board.source(mv)?;
        board.slide(mv).map(|_| (cell / cols, cell % cols, mv.letter()))
    });
    Ok(ask::text(&slides.collect::<Vec<_>>()))
}

/// The ways that a tile can slide. With several blanks, each has its tile.
#[wasm_bindgen]
pub fn legal_moves(request: &str) -> Result<String, Thrown> {
    let board = posed(request)?.1.board;
    let written = |mv: Move| match board.has_several_blanks() {
        true => Notation::Tile.display(&board, &[mv]).to_string(),
        false => mv.to_string(),
    };
    Ok(ask::text(&Vec::from_iter(board.legal_moves().map(written))))
}

/// The first boards of a seed.
#[wasm_bindgen]
pub fn levels(request: &str) -> Result<String, Thrown> {
    let request = Request::new(request, Voice::JavaScript)?;
    let (mut deck, goal) = request.deck()?;
    let (options, mut levels) = (request.options(goal), Vec::new());
    if request.count().saturating_mul(request.reading.size.map_or(1, Size::cells))
        > MOST_CELLS_DEALT
    {
        return Err(Thrown::new(format!(
            "count: the boards of one call may have {MOST_CELLS_DEALT} cells in all"
        )));
    }
    for _ in 0..request.count() {
        let dealt = SOLVER.with(|solver| deck.deal(solver, &options))?;
        levels.push(dealt.map_err(|stopped| Thrown::new(request.not_dealt(stopped)))?);
    }
    let level = |it: &Level| json!({"board": Rows(&it.board), "distance": it.distance});
    Ok(ask::text(&levels.iter().map(level).collect::<Vec<_>>()))
}
