//! The pieces of a proof that many machines share. It may change in any release.

pub use super::engine::{Branch, Findings};
pub use crate::exact::pace::growth;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::engine::{Engine, Terms};
use super::kinds::classic::Classic;
use super::options::Options;
use super::outcome::{Limit, Outcome};
use super::schedule::Aim;
use super::{Solver, pose};
use crate::error::Error;
use crate::exact::additive;
use crate::exact::grid::End;
use crate::exact::iteration::Iteration;
use crate::puzzle::{Board, Metric, Move};
use crate::tables::purpose::Tables;

/// A branch that was searched in vain says something only beside the other branches of the same
/// search. Raise this when the order of moves, their pruning or the turning of boards changes.
pub const SEARCH_VERSION: u32 = 1;

/// One machine's share in a proof. It keeps what the branches of an iteration have in common: the
/// choice of tables, and the boards that the other end reaches.
///
/// Pruning always keeps the shortest solution that is first in dictionary order, so machines may
/// choose differently, as long as all begin at the same end.
pub struct Share {
    classic: Arc<Classic>,
    engine: Engine,
    /// Where prefixes begin.
    root: Board,
    is_from_goal: bool,
    /// The store's count, when damage was last reported.
    discards: AtomicU64,
}

impl Share {
    /// With `is_from_goal`, prefixes lead from the goal toward the board.
    pub fn new(
        solver: &Solver,
        board: &Board,
        options: &Options,
        is_from_goal: bool,
    ) -> Result<Outcome<Self>, Error> {
        if options.goal.is_wide() || board.is_shaped() {
            let fault = "a cluster shares out proofs only for puzzles without ?, like tiles, walls or several blanks";
            return Err(Error::InvalidOptions(fault.to_owned()));
        }
        let root = if is_from_goal { options.goal.board(board.size())? } else { board.clone() };
        let terms = solver.terms(options, Aim::Distance, &solver.limited_control(options));
        let terms = Terms { seconds_for_complete: None, ..terms };
        pose(board, options, Aim::Distance, |puzzle| {
            let position = puzzle.classic().expect("the goal is one board");
            let classic = Arc::new(match (is_from_goal, options.metric) {
                (false, _) => Classic::new(position, &terms),
                (true, Metric::Single) => Classic::new(position, &terms).reversed(),
                (true, Metric::Multi) => Classic::new(position.inverse(), &terms),
            });
            let engine = Engine::new(classic.clone(), terms);
            let discards = engine.store().discards().into();
            Ok(Self { classic, engine, root, is_from_goal, discards })
        })
    }

    /// Where prefixes begin.
    pub fn root(&self) -> &Board {
        &self.root
    }

    /// The lower bound that needs no tables.
    pub fn plain_bound(&self) -> usize {
        self.engine.searches.plain_bound()
    }

    /// Whether an iteration of `length` is smaller from the other end. Only pattern tables tell.
    pub fn is_other_end_better(
        &self,
        solver: &Solver,
        length: usize,
        expected_nodes: u64,
        options: &Options,
    ) -> bool {
        let control = solver.limited_control(options);
        // The searches of branches deal with limits and damage, and either end is sound.
        let Ok((running, _)) = self.engine.start(expected_nodes, &control) else { return false };
        let Some(Tables::Additive(tables)) = running.tables.as_deref() else { return false };
        let spare = self.engine.store().spare(&control);
        let iteration = Iteration::new(length, expected_nodes, u64::MAX, &spare);
        additive::better_end(tables, &self.classic.upright, &iteration) == Ok(End::Goal)
    }

    /// Searches one branch, and also gives the nodes generated. Solutions lead to the goal.
    pub fn search(
        &self,
        solver: &Solver,
        branch: Branch,
        options: &Options,
    ) -> Result<Outcome<(Findings, u64)>, Error> {
        let mut end = self.root.clone();
        if !branch.prefix.iter().all(|&mv| end.slide(mv).is_some()) {
            return Err(Error::InvalidMoves("a branch begins with an illegal move".to_owned()));
        }
        let (control, mut nodes) = (solver.limited_control(options), 0);
        let branch = Branch { sharers: branch.sharers.or(Some(1)), ..branch };
        let findings = self.engine.search_branch(branch, false, &mut nodes, &control);
        let discards = self.engine.store().discards();
        let findings = match findings {
            _ if self.discards.swap(discards, Ordering::SeqCst) != discards => Findings::Damaged,
            Ok(Findings::Solutions(all)) if self.is_from_goal => {
                Findings::Solutions(all.iter().map(|it| Move::undoing(it).collect()).collect())
            }
            Ok(findings) => findings,
            Err(stopped) => {
                let (lower_bound, upper_bound, effort) = (branch.length, None, None);
                return Ok(Outcome::Limit(Limit {
                    iterations: Vec::new(),
                    stopped,
                    lower_bound,
                    upper_bound,
                    nodes,
                    effort,
                }));
            }
        };
        Ok(Outcome::Solved((findings, nodes)))
    }
}

/// The prefixes one move longer that a shortest solution can have.
pub fn split_branch(board: &Board, prefix: &[Move], metric: Metric) -> Vec<Vec<Move>> {
    let mut end = board.clone();
    prefix.iter().for_each(|&mv| _ = end.slide(mv));
    let is_needless = |mv| prefix.last().is_some_and(|&last| metric.is_needless(last, mv));
    let slides = metric.choices(end.size(), end.blank()).filter(|it| !is_needless(it.direction));
    slides.map(|slide| prefix.iter().copied().chain(slide.moves()).collect()).collect()
}
