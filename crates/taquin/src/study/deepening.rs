//! IDA*, which with an estimate of zero is plain iterative deepening. It finds a shortest solution.

use super::effort::Tally;
use super::problem::Problem;
use crate::control::Stopped;
use crate::puzzle::{Move, Slide};

/// Searches depth-first up to a bound on f, which then rises to the least f that was over it.
pub(crate) fn deepening(problem: &Problem, tally: &mut Tally) -> Result<Vec<Move>, Stopped> {
    let mut bound = problem.estimate(&problem.start());
    loop {
        tally.prove_at_least(bound);
        match search_within(problem, bound, tally)? {
            Found::Solution(path) => return Ok(path.into_iter().flat_map(Slide::moves).collect()),
            Found::NextBound(next) => bound = next,
        }
    }
}

enum Found {
    Solution(Vec<Slide>),
    NextBound(usize),
}

/// A board is tested for the goal as it is entered. The only moves left out are those that undo or
/// extend the one before. The stack is explicit, since a solution can be very long.
fn search_within(problem: &Problem, bound: usize, tally: &mut Tally) -> Result<Found, Stopped> {
    let (mut board, mut next_bound) = (problem.start(), usize::MAX);
    // The moves to the current board, and for each expanded board on the way, those still to try.
    let (mut path, mut untried) = (Vec::<Slide>::new(), Vec::new());
    loop {
        // 1. Enter the board at the end of the path.
        tally.generate(path.len() + 1);
        let (g, h) = (path.len(), problem.estimate(&board));
        if g + h <= bound && problem.is_goal(&board) {
            return Ok(Found::Solution(path));
        }
        // Whatever the estimate says, a board that is not the goal needs another move.
        let needed = g + h.max(1);
        if needed <= bound {
            tally.expand(problem, &board, (g, (g + h) as f64))?;
            untried.push(problem.moves(&board));
        } else {
            next_bound = next_bound.min(needed);
        }

        // 2. Go back to the last board that has a move left to try, and make that move.
        let slide = loop {
            if path.len() == untried.len() {
                let Some(last) = path.pop() else { return Ok(Found::NextBound(next_bound)) };
                problem.make(last.opposite(), &mut board);
            }
            let is_needless = |next: &Slide| {
                path.last()
                    .is_some_and(|last| problem.metric.is_needless(last.direction, next.direction))
            };
            match untried[path.len()].find(|next| !is_needless(next)) {
                Some(slide) => break slide,
                None => drop(untried.pop()),
            }
        };
        problem.make(slide, &mut board);
        path.push(slide);
    }
}
