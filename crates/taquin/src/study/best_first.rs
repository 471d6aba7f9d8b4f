//! A*, weighted A* and greedy search. They differ only in how they rank the waiting boards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::effort::Tally;
use super::problem::Problem;
use super::reached::{Id, Reached};
use super::rules::GoalTest;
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

/// A* puts a board on the frontier again when it finds a shorter way there; greedy search does not.
pub(crate) fn best_first(
    problem: &Problem,
    priority: Priority,
    goal_test: GoalTest,
    tally: &mut Tally,
) -> Result<Vec<Move>, Stopped> {
    let is_goal_when = |when: GoalTest, board: &[u16]| when == goal_test && problem.is_goal(board);
    let mut frontier = BinaryHeap::new();
    let wait = |frontier: &mut BinaryHeap<_>, tally: &mut Tally, (id, g), board: &[u16], origin| {
        let h = problem.estimate(board);
        let f = match priority {
            Priority::Greedy => h as f64,
            Priority::AStar { weight } => g as f64 + weight * h as f64,
        };
        let serial = tally.generate(board, origin, (g, f), frontier.len() + 1)? as u32;
        frontier.push(Reverse(Waiting {
            f_bits: f.to_bits(),
            h: h as u32,
            serial,
            id,
            g: g as u32,
        }));
        Ok(())
    };
    let mut board = problem.start();
    let mut reached = Reached::new(&board);
    tally.prove_at_least(problem.estimate(&board));
    wait(&mut frontier, tally, (0, 0), &board, None)?;
    if is_goal_when(GoalTest::Generated, &board) {
        return Ok(tally.solved_by(&[]));
    }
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
        if is_goal_when(GoalTest::Expanded, reached.board(parent)) {
            return Ok(tally.solved_by(&reached.actions_to(parent)));
        }
        tally.expand(next.serial.into(), reached.board(parent))?;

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
            wait(&mut frontier, tally, (child, g + 1), &board, Some((next.serial.into(), action)))?;
            if is_goal_when(GoalTest::Generated, &board) {
                return Ok(tally.solved_by(&reached.actions_to(child)));
            }
        }
    }
}
