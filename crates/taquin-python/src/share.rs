//! One machine's share in a cluster's proof.

use pyo3::prelude::*;
use taquin::Notation;
use taquin::cluster::{self, Branch, Findings};

use crate::errors::{Answer, solved};
use crate::job::{Job, read_moves};
use crate::session::{Flag, Session};

/// How many times the nodes of the `last` iteration the next one takes, given the one `before`.
#[pyfunction]
pub fn growth(last: u64, before: u64) -> f64 {
    cluster::growth(last, before)
}

/// How the search of a branch ended.
#[derive(IntoPyObject)]
struct Searched {
    prefix: String,
    ending: &'static str,
    solution: Option<String>,
    nodes: u64,
}

#[pyclass(frozen)]
pub struct Share {
    job: Py<Job>,
    share: cluster::Share,
}

#[pymethods]
impl Share {
    #[new]
    fn new(job: Py<Job>, from_goal: bool) -> Answer<Self> {
        let Job { request, posed, options } = job.get();
        let solver = Session::new(request, options.clone(), None).solver;
        Ok(Self {
            share: solved(cluster::Share::new(&solver, &posed.board, options, from_goal)?)?,
            job,
        })
    }

    fn plain_bound(&self) -> usize {
        self.share.plain_bound()
    }

    fn is_other_end_better(
        &self,
        py: Python,
        length: usize,
        expected_nodes: u64,
        flag: &Flag,
    ) -> Answer<bool> {
        self.job.get().ask(py, Some(flag), |call| {
            Ok::<_, taquin::Error>(self.share.is_other_end_better(
                &call.solver,
                length,
                expected_nodes,
                &call.options,
            ))
        })
    }

    /// The prefixes one move longer, or none if this one leaves no room within `length`.
    fn split(&self, prefix: &str, length: usize) -> Answer<Vec<String>> {
        let metric = self.job.get().request.metric();
        let mut longer = cluster::split_branch(
            self.share.root(),
            &read_moves(self.share.root(), prefix)?,
            metric,
        );
        longer.retain(|moves| metric.length(moves) <= length);
        Ok(longer
            .iter()
            .map(|moves| Notation::Tile.display(self.share.root(), moves).to_string())
            .collect())
    }

    /// `share` is the cluster's threads, and the nodes of the iteration that each expects.
    fn search(
        &self,
        py: Python,
        letters: String,
        length: usize,
        share: (usize, u64),
        most_nodes: u64,
        flag: &Flag,
    ) -> Answer<Searched> {
        let (job, prefix) = (self.job.get(), &read_moves(self.share.root(), &letters)?);
        let branch =
            Branch { prefix, length, sharers: Some(share.0), expected_nodes: share.1, most_nodes };
        let search = |call: &Session| self.share.search(&call.solver, branch, &call.options);
        let (findings, nodes) = solved(job.ask(py, Some(flag), search)?)?;
        let (ending, solution) = match findings {
            Findings::Solutions(all) => ("solved", Some(job.letters(&all[0]))),
            Findings::Nothing => ("exhausted", None),
            Findings::Unfinished => ("unfinished", None),
            Findings::Damaged => ("damaged", None),
        };
        Ok(Searched { prefix: letters, ending, solution, nodes })
    }
}
