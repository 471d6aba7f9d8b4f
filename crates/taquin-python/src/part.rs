//! One machine's part in a cluster's proof.

use pyo3::prelude::*;
use taquin::cluster::{self, Branch, Findings};
use taquin::{Board, Notation};
use taquin_front::request::Posed;

use crate::errors::{Answer, solved};
use crate::puzzle::{Puzzle, read_moves};
use crate::session::{Flag, Session};

/// How many times the nodes of the `last` iteration the next one takes, given the one `before`.
#[pyfunction]
pub fn growth(last: u64, before: u64) -> f64 {
    cluster::growth(last, before)
}

#[pyclass(frozen)]
pub struct Part {
    puzzle: Py<Puzzle>,
    part: cluster::Part,
    /// Where prefixes begin.
    root: Board,
}

#[pymethods]
impl Part {
    #[new]
    fn new(puzzle: Py<Puzzle>, from_goal: bool) -> Answer<Self> {
        let Puzzle { posed: Posed { board: start, goal, .. }, options, .. } = puzzle.get();
        let part = solved(cluster::Part::new(start, options, from_goal)?)?;
        let root = if from_goal { goal.board(start.size())? } else { start.clone() };
        Ok(Self { root, puzzle, part })
    }

    fn is_other_end_better(
        &self,
        py: Python,
        length: usize,
        expected_nodes: u64,
        flag: &Flag,
    ) -> Answer<bool> {
        self.puzzle.get().ask(py, Some(flag), |call| {
            Ok::<_, taquin::Error>(self.part.is_other_end_better(
                &call.solver,
                length,
                expected_nodes,
                &call.options,
            ))
        })
    }

    /// The prefixes one move longer, or none if this one leaves no room within `length`.
    fn split(&self, prefix: &str, length: usize) -> Answer<Vec<String>> {
        let metric = self.puzzle.get().request.metric;
        let mut longer =
            cluster::split_branch(&self.root, &read_moves(&self.root, prefix)?, metric);
        longer.retain(|moves| metric.length(moves) <= length);
        Ok(longer
            .iter()
            .map(|moves| Notation::Tile.display(&self.root, moves).to_string())
            .collect())
    }

    /// A solution in the branch, the nodes spent, and whether they ran out first. `share` is the
    /// cluster's threads, and the nodes of the iteration that each expects.
    fn search(
        &self,
        py: Python,
        prefix: &str,
        length: usize,
        share: (usize, u64),
        most_nodes: u64,
        flag: &Flag,
    ) -> Answer<(Option<String>, u64, bool)> {
        let (puzzle, prefix) = (self.puzzle.get(), &read_moves(&self.root, prefix)?);
        let branch =
            Branch { prefix, length, sharers: Some(share.0), expected_nodes: share.1, most_nodes };
        let search = |call: &Session| self.part.search(&call.solver, branch, &call.options);
        let (findings, nodes) = solved(puzzle.ask(py, Some(flag), search)?)?;
        Ok(match findings {
            Findings::Solutions(solutions) => (Some(puzzle.letters(&solutions[0])), nodes, false),
            Findings::Nothing => (None, nodes, false),
            Findings::Unfinished => (None, nodes, true),
        })
    }
}
