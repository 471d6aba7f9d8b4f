//! Questions about one board.

use std::collections::HashMap;

use pyo3::prelude::*;
use taquin::internal::request::Request;
use taquin::internal::sheet::Sheet;
use taquin::internal::{Branch, search_branch, split_branch};
use taquin::{
    Board, Error, Goal, Metric, Move, MoveReader, Notation, Options, Outcome, Solution, Stopped,
};

use crate::errors::{Answer, solved};
use crate::session::{Flag, Session};

/// Letters, lower bound, why the search stopped, nodes and seconds.
type Found = (String, usize, String, u64, f64);

/// A board with its goal and options.
#[pyclass(frozen)]
pub struct Puzzle {
    request: Request,
    start: Board,
    target: Board,
    options: Options,
    metric: Metric,
    notation: Notation,
    #[pyo3(get)]
    notices: Vec<String>,
}

fn rows(board: &Board) -> Vec<Vec<u16>> {
    board.rows().map(<[u16]>::to_vec).collect()
}

impl Puzzle {
    fn ask<T: Send>(
        &self,
        py: Python,
        flag: Option<&Flag>,
        question: impl FnOnce(&Session) -> Result<T, Error> + Send,
    ) -> Answer<T> {
        Ok(Session::new(&self.request, self.options.clone(), flag)?.run(py, question)??)
    }

    fn letters(&self, moves: &[Move]) -> String {
        Notation::Tile.display(&self.start, moves).to_string()
    }

    fn moves(&self, letters: &str) -> Result<Vec<Move>, Error> {
        let mut reader = MoveReader::new(&self.start, Some(Notation::Tile));
        let replay = reader.feed(letters.as_bytes()).and_then(|()| reader.finish());
        Ok(replay.map_err(|error| Error::InvalidMoves(error.to_string()))?.moves().to_vec())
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
    fn new(request: HashMap<String, String>) -> Answer<Self> {
        let request = Request(request);
        let (start, notices) = request.board()?;
        Ok(Self {
            target: request.goal(start.size())?.board(start.size())?,
            options: request.options(start.size())?,
            metric: request.choice("metric")?,
            notation: request.choice("notation")?,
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

    fn shortest_solutions(&self, py: Python) -> Answer<Vec<Found>> {
        let all =
            self.ask(py, None, |call| call.solver.shortest_solutions(&self.start, &call.options))?;
        Ok(solved(all)?.iter().map(|solution| self.found(solution)).collect())
    }

    /// Replays a solution, and gives it in the notation with its length in the metric.
    fn written(&self, letters: &str) -> Answer<(String, usize)> {
        let (moves, mut end) = (self.moves(letters)?, self.start.clone());
        moves.iter().for_each(|&mv| _ = end.slide(mv));
        if end != self.target {
            return Err(Error::InvalidMoves("the moves do not solve the board".to_owned()).into());
        }
        Ok((self.notation.display(&self.start, &moves).to_string(), self.metric.length(&moves)))
    }

    fn sheet(&self, letters: &str, title: &str) -> Answer<String> {
        let (board, goal, moves) = (&self.start, &self.target, &self.moves(letters)?);
        Ok(Sheet { board, goal, moves, metric: self.metric, first_label: 1, title }.to_string())
    }

    /// The prefixes one move longer, or none if this one leaves no room within `length`.
    fn split(&self, prefix: &str, length: usize) -> Answer<Vec<String>> {
        let mut longer = split_branch(&self.start, &self.moves(prefix)?, self.metric);
        longer.retain(|moves| self.metric.length(moves) <= length);
        Ok(longer.iter().map(|moves| self.letters(moves)).collect())
    }

    /// A solution in the branch, the nodes spent, and whether they ran out first.
    fn search_branch(
        &self,
        py: Python,
        prefix: &str,
        length: usize,
        expected_nodes: u64,
        most_nodes: u64,
        flag: &Flag,
    ) -> Answer<(Option<String>, u64, bool)> {
        let branch = Branch { prefix: &self.moves(prefix)?, length, expected_nodes, most_nodes };
        let search =
            |call: &Session| search_branch(&call.solver, &self.start, branch, &call.options);
        match self.ask(py, Some(flag), search)? {
            Outcome::Limit(limit) if limit.stopped() == Stopped::Finished => {
                Ok((None, limit.nodes(), true))
            }
            outcome => {
                let (moves, nodes) = solved(outcome)?;
                Ok((moves.map(|moves| self.letters(&moves)), nodes, false))
            }
        }
    }
}
