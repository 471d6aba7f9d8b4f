//! The pieces of a proof that many machines share. It may change in any release.

pub use super::prover::{Branch, Findings};
pub use crate::exact::pace::growth;

use super::bounds::Bounds;
use super::options::Options;
use super::outcome::Outcome;
use super::prover::Prover;
use super::schedule::Aim;
use super::{Solver, pose};
use crate::board::{Board, Metric, Move};
use crate::error::Error;

/// Searches one branch, and also gives the nodes generated.
///
/// Pruning always keeps the shortest solution that is first in dictionary order, so the branches
/// of one iteration may be searched with different tables.
pub fn search_branch(
    solver: &Solver,
    board: &Board,
    branch: Branch,
    options: &Options,
) -> Result<Outcome<(Findings, u64)>, Error> {
    let mut end = board.clone();
    if !branch.prefix.iter().all(|&mv| end.slide(mv).is_some()) {
        return Err(Error::InvalidMoves("a branch begins with an illegal move".to_owned()));
    }
    let control = solver.limited_control(options);
    pose(board, options, Aim::Distance, |puzzle| {
        let mut prefix = branch.prefix.to_vec();
        puzzle.turn.apply(&mut prefix);
        let mut bounds = Bounds::new(puzzle, control);
        bounds.raise(branch.length);
        let prover = Prover::new(puzzle, &solver.library, options.heuristic, true);
        let branch = Branch { prefix: &prefix, ..branch };
        let found =
            prover.search_branch(&puzzle.upright, branch, None, &mut bounds.nodes, &control);
        let mut found = found.map_err(|stopped| bounds.limit(stopped))?;
        if let Findings::Solutions(solutions) = &mut found {
            solutions.iter_mut().for_each(|moves| puzzle.turn.restore(moves));
        }
        Ok((found, bounds.nodes))
    })
}

/// The prefixes one move longer that a shortest solution can have.
pub fn split_branch(board: &Board, prefix: &[Move], metric: Metric) -> Vec<Vec<Move>> {
    let mut end = board.clone();
    prefix.iter().for_each(|&mv| _ = end.slide(mv));
    let is_needless = |mv| prefix.last().is_some_and(|&last| metric.is_needless(last, mv));
    let slides = metric.choices(end.size(), end.blank()).filter(|it| !is_needless(it.direction));
    slides.map(|slide| prefix.iter().copied().chain(slide.moves()).collect()).collect()
}
