//! IDA*, which with an estimate of zero is plain iterative deepening. It finds a shortest solution.

use super::effort::{Iteration, Serial, Tally};
use super::problem::{Action, Problem};
use crate::control::Stopped;
use crate::puzzle::Move;

/// Searches depth-first up to a bound on f, which then rises to the least f that was over it.
pub(crate) fn deepening(problem: &Problem, tally: &mut Tally) -> Result<Vec<Move>, Stopped> {
    let mut bound = problem.estimate(&problem.start());
    loop {
        tally.prove_at_least(bound);
        let found = search_within(problem, bound, tally);
        Iteration::note(&mut tally.iterations, bound, tally.generated);
        match found? {
            Found::Solution(path) => return Ok(tally.solved_by(&path)),
            Found::NextBound(next) => bound = next,
        }
    }
}

enum Found {
    Solution(Vec<Action>),
    NextBound(usize),
}

/// A board is tested for the goal as it is entered. The only moves left out are those that undo or
/// extend the one before. The stack is explicit, since a solution can be very long.
fn search_within(problem: &Problem, bound: usize, tally: &mut Tally) -> Result<Found, Stopped> {
    let (mut board, mut next_bound) = (problem.start(), usize::MAX);
    // The moves to the current board with what undoes them, and for each expanded board on the way, those still to try.
    let (mut path, mut untried) = (Vec::<(Action, Action)>::new(), Vec::<(Serial, _)>::new());
    loop {
        // 1. Enter the board at the end of the path.
        let (g, h) = (path.len(), problem.estimate(&board));
        let origin = untried.last().zip(path.last()).map(|(parent, step)| (parent.0, step.0));
        let serial = tally.generate(&board, origin, (g, (g + h) as f64), g + 1)?;
        if g + h <= bound && problem.is_goal(&board) {
            return Ok(Found::Solution(path.into_iter().map(|it| it.0).collect()));
        }
        // Whatever the estimate says, a board that is not the goal needs another move.
        let needed = g + h.max(1);
        if needed <= bound {
            tally.expand(serial, &board)?;
            untried.push((serial, problem.moves(&board)));
        } else {
            next_bound = next_bound.min(needed);
        }

        // 2. Go back to the last board that has a move left to try, and make that move.
        let action = loop {
            if path.len() == untried.len() {
                let Some((_, undoing)) = path.pop() else {
                    return Ok(Found::NextBound(next_bound));
                };
                problem.make(undoing, &mut board);
            }
            let is_needless = |next: &Action| {
                path.last().is_some_and(|(last, undoing)| {
                    next.blank == undoing.blank
                        && problem.metric.is_needless(last.direction, next.direction)
                })
            };
            match untried[path.len()].1.find(|next| !is_needless(next)) {
                Some(action) => break action,
                None => drop(untried.pop()),
            }
        };
        path.push((action, problem.make(action, &mut board)));
    }
}
