//! Hints for someone who is playing.

use crate::board::Position;
use crate::{Board, Error, Goal, Move, Options, Outcome, Solution, Solver, Stopped};

/// Remembers its last advice, so that a player who follows it always gets nearer to the goal.
/// Separate quick searches of a large board could send the player back and forth for ever.
#[derive(Debug, Default)]
pub struct Guide {
    last: Option<(Board, Goal, Solution)>,
}

impl Guide {
    /// A solution that is no longer than what is left of the last, or than taking back one slip
    /// from it. `options` must have a time limit.
    pub fn advise(
        &mut self,
        solver: &Solver,
        board: &Board,
        options: &Options,
    ) -> Result<Outcome, Error> {
        let position = Position::new(board, &options.goal)?;
        let outcome = match self.known(board, options) {
            Some((moves, Some(proven))) => {
                let length = options.metric.length(&moves);
                let stopped = Stopped::Proven;
                Outcome::Solved(Solution { moves, length, lower_bound: length, stopped, ..*proven })
            }
            Some((moves, None)) => {
                let control = solver.limited_control(options);
                Outcome::Solved(solver.solve_knowing(&position, moves, options, &control))
            }
            None => solver.solve(board, options)?,
        };
        if let Outcome::Solved(solution) = &outcome {
            self.last = Some((board.clone(), options.goal.clone(), solution.clone()));
        }
        Ok(outcome)
    }

    /// A way from `board` along the last advice, and that advice if it proves the way shortest.
    fn known(&self, board: &Board, options: &Options) -> Option<(Vec<Move>, Option<&Solution>)> {
        let (start, goal, last) = self.last.as_ref()?;
        if (goal, last.metric) != (&options.goal, options.metric) {
            return None;
        }
        let rest_from = |target: &Board| {
            let mut here = start.clone();
            let done = (0..=last.moves.len()).find(|&done| {
                let is_here = here.blank() == target.blank() && here == *target;
                last.moves.get(done).and_then(|&mv| here.slide(mv));
                is_here
            })?;
            Some(done)
        };
        if let Some(done) = rest_from(board) {
            // In the multi-tile metric, the middle of a slide need not be on a shortest way.
            let (before, rest) = last.moves.split_at(done);
            let is_whole = last.metric.length(before) + last.metric.length(rest) == last.length;
            return Some((rest.to_vec(), (is_whole && last.is_optimal()).then_some(last)));
        }
        Move::ALL.into_iter().find_map(|back| {
            let mut before = board.clone();
            before.slide(back)?;
            Some(([&[back], &last.moves[rest_from(&before)?..]].concat(), None))
        })
    }
}
