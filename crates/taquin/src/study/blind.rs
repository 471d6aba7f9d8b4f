//! Breadth-first and depth-first search. They differ only in which waiting board goes next.

use std::collections::VecDeque;

use super::effort::Tally;
use super::problem::Problem;
use super::reached::Reached;
use super::rules::GoalTest;
use crate::control::Stopped;
use crate::puzzle::Move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// Breadth-first, which finds a shortest solution.
    OldestFirst,
    /// Depth-first.
    NewestFirst,
}

/// A board joins the frontier once at most, so its number in `reached` is its serial.
pub(crate) fn blind(
    problem: &Problem,
    order: Order,
    goal_test: GoalTest,
    tally: &mut Tally,
) -> Result<Vec<Move>, Stopped> {
    let is_goal_when = |when: GoalTest, board: &[u16]| when == goal_test && problem.is_goal(board);
    let mut board = problem.start();
    let (mut reached, mut frontier) = (Reached::new(&board), VecDeque::from([0]));
    tally.generate(&board, None, (0, 0.0), frontier.len())?;
    if is_goal_when(GoalTest::Generated, &board) {
        return Ok(tally.solved_by(&[]));
    }
    loop {
        let next = match order {
            Order::OldestFirst => frontier.pop_front(),
            Order::NewestFirst => frontier.pop_back(),
        };
        let parent = next.expect("the goal can be reached");
        let g = reached.g(parent);
        if order == Order::OldestFirst {
            tally.prove_at_least(g + usize::from(goal_test == GoalTest::Generated));
        }
        if is_goal_when(GoalTest::Expanded, reached.board(parent)) {
            return Ok(tally.solved_by(&reached.actions_to(parent)));
        }
        tally.expand(parent.into(), reached.board(parent))?;

        for action in problem.moves(reached.board(parent)) {
            board.copy_from_slice(reached.board(parent));
            problem.make(action, &mut board);
            if reached.find(&board).is_some() {
                continue;
            }
            let child = reached.add(&board, parent, action, tally.control.memory)?;
            frontier.push_back(child);
            let origin = Some((parent.into(), action));
            tally.generate(&board, origin, (g + 1, (g + 1) as f64), frontier.len())?;
            if is_goal_when(GoalTest::Generated, &board) {
                return Ok(tally.solved_by(&reached.actions_to(child)));
            }
        }
    }
}
