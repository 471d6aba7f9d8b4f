//! Questions about one board.

use pyo3::prelude::*;

use taquin::{Board, Error, Labels, Move, MoveReader, Notation, Options, Outcome, Solution};
use taquin_front::answer::Question;
use taquin_front::ask;
use taquin_front::refusal::Refusal;
use taquin_front::request::Posed;
use taquin_front::sheet::Sheet;
use taquin_front::steps::{Walk, after};
use taquin_front::tree::Tree;

use crate::errors::{Answer, solved, unsolvable_error};
use crate::moves::codes;
use crate::packed::numbers;
use crate::request::Arguments;
use crate::session::{Flag, Session};

/// A solution, as a dictionary.
#[derive(IntoPyObject)]
struct Found {
    letters: String,
    lower_bound: usize,
    stopped: String,
    nodes: u64,
    seconds: f64,
    /// The stages or the counts, in JSON.
    workings: String,
}

type Rows = Vec<Vec<i32>>;

/// A board with its goal and options.
#[pyclass(frozen)]
pub struct Job {
    pub request: Arguments,
    pub posed: Posed,
    pub options: Options,
}

fn rows(board: &Board) -> Rows {
    numbers(board.tiles()).chunks(board.size().cols()).map(<[i32]>::to_vec).collect()
}

pub fn read_moves(board: &Board, letters: &str) -> Result<Vec<Move>, Error> {
    let replay = MoveReader::new(board, Some(Notation::Tile)).only(letters);
    Ok(replay.map_err(|error| Error::InvalidMoves(error.to_string()))?.moves().to_vec())
}

impl Job {
    pub fn ask<T: Send, E: Into<Refusal> + Send>(
        &self,
        py: Python,
        flag: Option<&Flag>,
        question: impl FnOnce(&Session) -> Result<T, E> + Send,
    ) -> Answer<T> {
        Ok(Session::new(&self.request, self.options.clone(), flag)
            .run(py, question)?
            .map_err(E::into)?)
    }

    pub fn letters(&self, moves: &[Move]) -> String {
        Notation::Tile.display(&self.posed.board, moves).to_string()
    }

    fn found(&self, solution: &Solution) -> Found {
        let (Posed { board, goal, .. }, request) = (&self.posed, &self.request);
        let question =
            Question { board, goal, metric: request.metric(), notation: request.notation() };
        Found {
            letters: self.letters(solution.moves()),
            lower_bound: solution.lower_bound(),
            stopped: solution.stopped().to_string(),
            nodes: solution.nodes(),
            seconds: solution.elapsed().as_secs_f64(),
            workings: ask::text(&question.workings(solution, request.study.is_lesson())),
        }
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(request: Arguments) -> Answer<Self> {
        let posed = request.posed()?;
        posed.board.is_solvable(&posed.goal)?;
        Ok(Self { options: request.options(posed.goal.clone()), request, posed })
    }

    #[getter]
    fn notices(&self) -> Vec<String> {
        self.posed.notices.clone()
    }

    fn board(&self) -> Rows {
        rows(&self.posed.board)
    }

    fn goal(&self) -> Answer<Rows> {
        Ok(rows(&self.posed.goal.board_for(&self.posed.board)?))
    }

    fn is_solvable(&self) -> Answer<bool> {
        Ok(self.posed.board.is_solvable(&self.posed.goal)?)
    }

    fn distance(&self, py: Python) -> Answer<i64> {
        match self.ask(py, None, |call| call.solver.distance(&self.posed.board, &call.options))? {
            Outcome::Unsolvable(_) => Ok(-1),
            outcome => Ok(solved(outcome)? as i64),
        }
    }

    fn solve(&self, py: Python, flag: Option<&Flag>) -> Answer<Found> {
        let solve = |call: &Session| {
            call.solver.solve(&self.posed.board, &self.request.tracing.apply(call.options.clone()))
        };
        Ok(self.found(&solved(self.ask(py, flag, solve)?)?))
    }

    fn shortest_solutions(&self, py: Python) -> Answer<Vec<Found>> {
        let all = self.ask(py, None, |call| {
            call.solver.shortest_solutions(&self.posed.board, &call.options)
        })?;
        Ok(solved(all)?.iter().map(|solution| self.found(solution)).collect())
    }

    fn hint(&self, py: Python) -> Answer<String> {
        let hint = |call: &Session| {
            ask::hint(&self.request, &self.posed, (&call.solver, &mut call.guide()), &call.options)
        };
        solved(self.ask(py, None, hint)?)
    }

    fn inspect(&self) -> Answer<String> {
        Ok(ask::inspect(&self.posed)?.to_string())
    }

    fn check(&self, py: Python) -> Answer<String> {
        self.ask(py, None, |call| {
            ask::check(&self.request, &self.posed, &call.solver, &call.options)
        })
    }

    fn compare(&self, py: Python) -> Answer<String> {
        if !self.is_solvable()? {
            // It raises what `solve` would.
            let solve = |call: &Session| {
                call.solver.solve(&self.posed.board, &call.options.clone().usual_rules())
            };
            solved(self.ask(py, None, solve)?)?;
        }
        self.ask(py, None, |call| {
            ask::compare(&self.request, &self.posed, &call.solver, &call.options)
        })
    }

    /// The tree of a textbook search: for Graphviz, and as SVG.
    fn tree(&self, py: Python) -> Answer<(String, String)> {
        let Self { request, posed, .. } = self;
        let asked = (&request.study, &request.tracing, request.notation());
        let board = (&posed.board, Labels::default());
        let grown =
            self.ask(py, None, |call| Tree::grow(&call.solver, board, asked, &call.options))?;
        Ok(grown.map(|tree| (tree.dot(), tree.svg())).map_err(|why| unsolvable_error(&why))?)
    }

    /// The code of each move of a solution, in 16 bits.
    fn codes(&self, letters: &str) -> Answer<Vec<u8>> {
        let moves = read_moves(&self.posed.board, letters)?;
        Ok(codes(&self.posed.board, &moves).flat_map(|it| (it as u16).to_le_bytes()).collect())
    }

    /// Replays a solution, and gives it in the notation, its length in the metric, and its end.
    fn written(&self, letters: &str) -> Answer<(String, usize, Rows)> {
        let Posed { board, goal, .. } = &self.posed;
        let moves = read_moves(board, letters)?;
        let end = after(board, &moves);
        if !goal.pattern_for(board)?.matches(&end) {
            return Err(Error::InvalidMoves("the moves do not solve the board".to_owned()).into());
        }
        Ok((
            self.request.notation().display(board, &moves).to_string(),
            self.request.metric().length(&moves),
            rows(&end),
        ))
    }

    /// Of the first so many `steps` of a solution.
    fn sheet(&self, letters: &str, steps: usize, title: &str) -> Answer<String> {
        let Posed { board, goal, .. } = &self.posed;
        let mut moves = read_moves(board, letters)?;
        moves.truncate(self.request.metric().slides(&moves).take(steps).map(|it| it.tiles).sum());
        let walk = Walk::new(board, goal.pattern_for(board)?, &moves, &[], self.request.metric());
        Ok(Sheet { walk, labels: Labels::default(), faces: None, title }.to_string())
    }
}
