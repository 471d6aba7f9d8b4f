//! The pieces of a proof that many machines share. It may change in any release.

pub use super::engine::{Branch, Findings};
pub use crate::exact::pace::growth;

use super::bounds::Bounds;
use super::engine::Engine;
use super::options::Options;
use super::outcome::Outcome;
use super::puzzle::Puzzle;
use super::schedule::Aim;
use super::{Solver, pose};
use crate::board::{Board, Metric, Move, Task};
use crate::error::Error;
use crate::exact::additive;
use crate::exact::grid::End;
use crate::exact::iteration::Iteration;
use crate::tables::kind::Tables;

/// One machine's part in a proof. It keeps what the branches of an iteration have in common: the
/// choice of tables, and the boards that the other end reaches.
///
/// Pruning always keeps the shortest solution that is first in dictionary order, so machines may
/// choose differently, as long as all begin at the same end.
pub struct Part {
    puzzle: Puzzle,
    engine: Engine,
    /// Where prefixes begin.
    root: Board,
    is_from_goal: bool,
}

impl Part {
    /// With `is_from_goal`, prefixes lead from the goal toward the board.
    pub fn new(
        board: &Board,
        options: &Options,
        is_from_goal: bool,
    ) -> Result<Outcome<Self>, Error> {
        if options.goal.is_wide() {
            let fault = "a cluster shares out proofs only for goals without ? or like tiles";
            return Err(Error::InvalidOptions(fault.to_owned()));
        }
        let root = if is_from_goal { options.goal.board(board.size())? } else { board.clone() };
        pose(board, options, Aim::Distance, |task| {
            let Task::One(position) = task else { unreachable!("the goal is one board") };
            // Only additive tables serve any home of the blank.
            let puzzle = match (is_from_goal, options.metric) {
                (true, Metric::Multi) => Puzzle::new(position.inverse(), options.metric),
                _ => Puzzle::new(position, options.metric),
            };
            let is_turned = is_from_goal && puzzle.metric == Metric::Single;
            let position =
                if is_turned { puzzle.upright.inverse() } else { puzzle.upright.clone() };
            let engine = Engine::new(position, puzzle.kind(), options.heuristic, true);
            Ok(Self { puzzle, engine, root, is_from_goal })
        })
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
        let Ok((running, _)) = self.engine.start(expected_nodes, solver, &control) else {
            return false;
        };
        let Some(Tables::Additive(tables)) = running.tables.as_deref() else { return false };
        let spare = solver.library.spare(&control);
        let iteration = Iteration::new(length, expected_nodes, u64::MAX, &spare);
        additive::better_end(tables, self.engine.position(), &iteration) == Ok(End::Goal)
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
        let (control, mut prefix) = (solver.limited_control(options), branch.prefix.to_vec());
        self.puzzle.turn.apply(&mut prefix);
        let mut bounds = Bounds::new(&self.puzzle, control);
        bounds.raise(branch.length);
        let branch = Branch { prefix: &prefix, sharers: branch.sharers.or(Some(1)), ..branch };
        Ok(match self.engine.search_branch(branch, false, &mut bounds.nodes, solver, &control) {
            Ok(Findings::Solutions(all)) => {
                let all = all.into_iter().map(|moves| self.toward_goal(moves)).collect();
                Outcome::Solved((Findings::Solutions(all), bounds.nodes))
            }
            Ok(found) => Outcome::Solved((found, bounds.nodes)),
            Err(stopped) => Outcome::Limit(bounds.limit(stopped)),
        })
    }

    fn toward_goal(&self, mut moves: Vec<Move>) -> Vec<Move> {
        self.puzzle.turn.restore(&mut moves);
        if self.is_from_goal { Move::undoing(&moves).collect() } else { moves }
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
