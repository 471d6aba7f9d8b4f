//! A*, weighted A* and greedy search. They differ only in how they rank the waiting boards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::effort::Tally;
use super::problem::Problem;
use super::reached::{Id, Reached};
use crate::control::Stopped;
use crate::puzzle::Move;

#[derive(Clone, Copy)]
pub(crate) enum Priority {
    /// f = h
    Greedy,
    /// f = g + weight * h. Up to a weight of 1, it finds a shortest solution.
    AStar { weight: f64 },
}

/// A place on the frontier. The least goes first: by f, then by h, then by age.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    /// Floats that are not negative are in the order of their bits.
    f_bits: u64,
    h: u32,
    serial: u32,
    id: Id,
    g: u32,
}

/// A board is tested for the goal as it leaves the frontier. A* puts a board on the frontier again
/// when it finds a shorter way there; greedy search does not.
pub(crate) fn best_first(
    problem: &Problem,
    priority: Priority,
    tally: &mut Tally,
) -> Result<Vec<Move>, Stopped> {
    let waiting = |id: Id, board: &[u16], g: usize, serial: u64| {
        let h = problem.estimate(board);
        let f = match priority {
            Priority::Greedy => h as f64,
            Priority::AStar { weight } => g as f64 + weight * h as f64,
        };
        Reverse(Waiting {
            f_bits: f.to_bits(),
            h: h as u32,
            serial: serial as u32,
            id,
            g: g as u32,
        })
    };
    let mut board = problem.start();
    let (mut reached, mut frontier) = (Reached::new(&board), BinaryHeap::new());
    frontier.push(waiting(0, &board, 0, 0));
    tally.generate(frontier.len());
    tally.prove_at_least(problem.estimate(&board));
    loop {
        let Reverse(next) = frontier.pop().expect("the goal can be reached");
        let (parent, g, f) = (next.id, next.g as usize, f64::from_bits(next.f_bits));
        if g > reached.g(parent) {
            // A shorter way to this board has been found since.
            continue;
        }
        if let Priority::AStar { weight } = priority {
            // Some board of a shortest solution is waiting, with an f of at most that many times its length.
            tally.prove_at_least((f / weight.max(1.0)) as usize);
        }
        if problem.is_goal(reached.board(parent)) {
            return Ok(problem.written(&reached.actions_to(parent)));
        }
        tally.expand(problem, reached.board(parent), (g, f))?;

        for action in problem.moves(reached.board(parent)) {
            board.copy_from_slice(reached.board(parent));
            problem.make(action, &mut board);
            let child = match (reached.find(&board), priority) {
                (None, _) => reached.add(&board, parent, action, tally.control.memory)?,
                (Some(known), Priority::AStar { .. }) if g + 1 < reached.g(known) => {
                    reached.reroute(known, parent, action);
                    known
                }
                (Some(_), _) => continue,
            };
            frontier.push(waiting(child, &board, g + 1, tally.generated));
            tally.generate(frontier.len());
        }
    }
}
