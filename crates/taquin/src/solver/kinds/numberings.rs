//! Goals that few boards meet. Each of those is searched for as a classic puzzle, whose tables are
//! far stronger.

use std::sync::{Arc, Mutex};

use super::classic::Classic;
use crate::control::Control;
use crate::exact::iteration::{Ending, Finished, Iteration, Search, Searched};
use crate::exact::pace::growth;
use crate::pool::lock;
use crate::puzzle::{Move, Puzzle};
use crate::solver::engine::{Branch, Engine, Findings, Searches, Terms};
use crate::tables::complete::MAX_COMPLETE_CELLS;
use crate::tables::damage::Damage;
use crate::tables::purpose::Tables;
use crate::tables::series::Series;

/// Numberings are searched one by one while they have at most this many cells in all.
const MOST_NUMBERED_CELLS: usize = 10_000;
/// With so many numberings for each thread, every thread takes its own.
const NUMBERINGS_PER_THREAD: usize = 8;

/// One board that meets the goal.
struct Numbering {
    classic: Arc<Classic>,
    plain_bound: usize,
    /// Of its last iteration, and of the one before.
    nodes: Mutex<[u64; 2]>,
}

#[derive(Clone)]
pub(super) struct Numberings {
    puzzle: Puzzle,
    terms: Terms,
    /// The lowest bound first.
    all: Arc<[Numbering]>,
}

impl Numberings {
    /// `None` if there are too many, or the board is so small that its own table is exact.
    pub fn new(puzzle: &Puzzle, terms: &Terms) -> Option<Self> {
        let size =
            Some(puzzle.size).filter(|it| it.cells() > MAX_COMPLETE_CELLS && !it.is_line())?;
        let numbering = |position| {
            let classic = Arc::new(Classic::new(position, terms));
            Numbering { plain_bound: classic.plain_bound(), classic, nodes: Mutex::default() }
        };
        let all = puzzle.numberings(MOST_NUMBERED_CELLS / size.cells())?;
        let mut all = Vec::from_iter(all.into_iter().map(numbering));
        all.sort_by_key(|numbering| numbering.plain_bound);
        Some(Self { puzzle: puzzle.clone(), terms: terms.clone(), all: all.into() })
    }

    fn search_one(
        &self,
        numbering: &Numbering,
        iteration: &Iteration,
        control: &Control,
    ) -> Searched {
        let ([last, before], mut nodes) = (*lock(&numbering.nodes), 0);
        let branch = Branch::whole(iteration.bound, (last as f64 * growth(last, before)) as u64);
        let branch = Branch { most_nodes: iteration.work_left(), ..branch };
        let engine = Engine::new(numbering.classic.clone(), self.terms.clone());
        let findings = control
            .check()
            .and_then(|()| engine.search_branch(branch, iteration.wants_all, &mut nodes, control));
        *lock(&numbering.nodes) = [nodes, last];
        let go_on = iteration.count(nodes);
        match findings {
            Ok(Findings::Solutions(all)) => {
                all.into_iter().try_for_each(|it| iteration.found(it))?
            }
            Ok(Findings::Nothing) => {}
            Ok(Findings::Unfinished) => return Err(iteration.halt(Ending::OutOfNodes)),
            Ok(Findings::Damaged) => {
                return Err(iteration.halt(Ending::Damaged(Damage { table: None })));
            }
            Err(stopped) => return Err(iteration.halt(Ending::Stopped(stopped))),
        }
        go_on.map(|()| Finished)
    }
}

impl Searches for Numberings {
    fn plain_bound(&self) -> usize {
        self.all[0].plain_bound
    }

    fn search(&self, _: Option<&Tables>) -> Result<Arc<dyn Search>, Damage> {
        Ok(Arc::new(self.clone()))
    }

    fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.puzzle.is_solved_by(moves)
    }

    fn main_series(&self) -> Option<&Series> {
        self.all[0].classic.series()
    }
}

impl Search for Numberings {
    fn lower_bound(&self) -> usize {
        self.plain_bound()
    }

    fn iterate(&self, iteration: &Iteration) -> Searched {
        // Each engine leaves room for the open tables itself.
        let control = Control { memory: self.terms.memory, ..*iteration.control };
        let is_due = |it: &&Numbering| {
            let spare = iteration.bound.checked_sub(it.plain_bound);
            spare.is_some_and(|spare| spare.is_multiple_of(self.terms.metric.stride()))
        };
        let due = Vec::from_iter(self.all.iter().filter(is_due));
        let is_many = due.len() >= NUMBERINGS_PER_THREAD * control.pool.threads();
        let (outer, each) =
            if is_many { (control, control.serial()) } else { (control.serial(), control) };
        iteration.share_among(outer.pool, due, |it| self.search_one(it, iteration, &each))
    }
}
