//! Breadth-first and depth-first search. They differ only in which waiting board goes next.

use std::collections::VecDeque;

use super::effort::Tally;
use super::problem::Problem;
use super::reached::Reached;
use crate::control::Stopped;
use crate::puzzle::Move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// Breadth-first, which finds a shortest solution.
    OldestFirst,
    /// Depth-first.
    NewestFirst,
}

/// A board joins the frontier once at most, and is tested for the goal as it does.
pub(crate) fn blind(
    problem: &Problem,
    order: Order,
    tally: &mut Tally,
) -> Result<Vec<Move>, Stopped> {
    let mut board = problem.start();
    let (mut reached, mut frontier) = (Reached::new(&board), VecDeque::from([0]));
    tally.generate(frontier.len());
    if problem.is_goal(&board) {
        return Ok(Vec::new());
    }
    loop {
        let next = match order {
            Order::OldestFirst => frontier.pop_front(),
            Order::NewestFirst => frontier.pop_back(),
        };
        let parent = next.expect("the goal can be reached");
        let g = reached.g(parent);
        if order == Order::OldestFirst {
            tally.prove_at_least(g + 1);
        }
        tally.expand(problem, reached.board(parent), (g, g as f64))?;

        for action in problem.moves(reached.board(parent)) {
            board.copy_from_slice(reached.board(parent));
            problem.make(action, &mut board);
            if reached.find(&board).is_some() {
                continue;
            }
            let child = reached.add(&board, parent, action, tally.control.memory)?;
            frontier.push_back(child);
            tally.generate(frontier.len());
            if problem.is_goal(&board) {
                return Ok(problem.written(&reached.actions_to(child)));
            }
        }
    }
}
