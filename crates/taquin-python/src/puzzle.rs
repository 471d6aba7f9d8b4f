//! Questions about one board.

use pyo3::prelude::*;

use taquin::{Board, Error, Goal, Labels, Move, MoveReader, Notation, Options, Outcome, Solution};
use taquin_front::request::Posed;
use taquin_front::sheet::Sheet;

use crate::errors::{Answer, solved};
use crate::request::Arguments;
use crate::session::{Flag, Session};

/// Letters, lower bound, why the search stopped, nodes and seconds.
type Found = (String, usize, String, u64, f64);

/// The direction, the tiles that slide, the plan's length, and whether that is the least.
type Advice = (String, Vec<u16>, usize, bool);

/// A board with its goal and options.
#[pyclass(frozen)]
pub struct Puzzle {
    pub request: Arguments,
    pub start: Board,
    pub target: Board,
    pub options: Options,
    #[pyo3(get)]
    notices: Vec<String>,
}

fn rows(board: &Board) -> Vec<Vec<u16>> {
    board.rows().map(<[u16]>::to_vec).collect()
}

pub fn read_moves(board: &Board, letters: &str) -> Result<Vec<Move>, Error> {
    let mut reader = MoveReader::new(board, Some(Notation::Tile));
    let replay = reader.feed(letters.as_bytes()).and_then(|()| reader.finish());
    Ok(replay.map_err(|error| Error::InvalidMoves(error.to_string()))?.moves().to_vec())
}

impl Puzzle {
    pub fn ask<T: Send>(
        &self,
        py: Python,
        flag: Option<&Flag>,
        question: impl FnOnce(&Session) -> Result<T, Error> + Send,
    ) -> Answer<T> {
        Ok(Session::new(&self.request, self.options.clone(), flag).run(py, question)??)
    }

    pub fn letters(&self, moves: &[Move]) -> String {
        Notation::Tile.display(&self.start, moves).to_string()
    }

    fn found(&self, solution: &Solution) -> Found {
        let (letters, stopped) = (self.letters(solution.moves()), solution.stopped().to_string());
        (
            letters,
            solution.lower_bound(),
            stopped,
            solution.nodes(),
            solution.elapsed().as_secs_f64(),
        )
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(request: Arguments) -> Answer<Self> {
        let Posed { board: start, goal, notices, .. } = request.posed()?;
        Ok(Self {
            target: goal.board(start.size())?,
            options: request.options(goal),

            request,
            start,
            notices,
        })
    }

    fn board(&self) -> Vec<Vec<u16>> {
        rows(&self.start)
    }

    fn goal(&self) -> Vec<Vec<u16>> {
        rows(&self.target)
    }

    fn is_solvable(&self) -> Answer<bool> {
        Ok(self.start.is_solvable(&Goal::Board(self.target.clone()))?)
    }

    fn distance(&self, py: Python) -> Answer<i64> {
        match self.ask(py, None, |call| call.solver.distance(&self.start, &call.options))? {
            Outcome::Unsolvable(_) => Ok(-1),
            outcome => Ok(solved(outcome)? as i64),
        }
    }

    fn solve(&self, py: Python, flag: Option<&Flag>) -> Answer<Found> {
        let outcome = self.ask(py, flag, |call| call.solver.solve(&self.start, &call.options))?;
        Ok(self.found(&solved(outcome)?))
    }

    fn hint(&self, py: Python) -> Answer<Option<Advice>> {
        let hint = solved(self.ask(py, None, |call| call.hint(&self.start))?)?;
        Ok(hint.map(|hint| {
            let (slide, plan) = (hint.slide(), hint.plan());
            (
                slide.direction.to_string(),
                self.start.clone().push(slide),
                plan.length(),
                plan.is_optimal(),
            )
        }))
    }

    fn shortest_solutions(&self, py: Python) -> Answer<Vec<Found>> {
        let all =
            self.ask(py, None, |call| call.solver.shortest_solutions(&self.start, &call.options))?;
        Ok(solved(all)?.iter().map(|solution| self.found(solution)).collect())
    }

    /// Replays a solution, and gives it in the notation with its length in the metric.
    fn written(&self, letters: &str) -> Answer<(String, usize)> {
        let (moves, mut end) = (read_moves(&self.start, letters)?, self.start.clone());
        moves.iter().for_each(|&mv| _ = end.slide(mv));
        if end != self.target {
            return Err(Error::InvalidMoves("the moves do not solve the board".to_owned()).into());
        }
        Ok((
            self.request.notation.display(&self.start, &moves).to_string(),
            self.request.metric.length(&moves),
        ))
    }

    fn sheet(&self, letters: &str, title: &str) -> Answer<String> {
        let (board, goal, moves) = (&self.start, &self.target, &read_moves(&self.start, letters)?);
        Ok(Sheet {
            board,
            goal,
            moves,
            metric: self.request.metric,
            labels: Labels::default(),
            title,
        }
        .to_string())
    }
}
