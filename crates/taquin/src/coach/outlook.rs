//! Judging an attempt that has not reached the goal yet.

use std::time::Duration;

use crate::error::Error;
use crate::puzzle::{Board, Metric, Move, Puzzle, push_cancelling};
use crate::solver::{Options, Outcome, Solution, Solver};

/// How some first moves can still end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    best: Solution,
    finish: Vec<Move>,
    length: usize,
    lower_bound: usize,
}

impl Outlook {
    /// The shortest solution found from the start.
    pub fn best(&self) -> &Solution {
        &self.best
    }

    /// The best way found from the end of the moves to the goal.
    pub fn finish(&self) -> &[Move] {
        &self.finish
    }

    /// Of the moves and their [`finish`](Self::finish) together.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Whether some shortest solution begins with the moves. `None` if a limit came before the proof.
    pub fn can_be_shortest(&self) -> Option<bool> {
        match () {
            () if self.lower_bound > self.best.length() => Some(false),
            () if self.length == self.best.lower_bound() => Some(true),
            () => None,
        }
    }
}

impl Solver {
    /// Searches from the end of legal `moves` and from their start, within the time limit of
    /// [`solve`](Self::solve) in all.
    ///
    /// ```
    /// use taquin::{Move, Options, Solver};
    ///
    /// let outlook = Solver::new().outlook(&"1 2 3/0 4 5".parse()?, &[Move::Down], &Options::new())?;
    /// assert_eq!(outlook.solved().unwrap().can_be_shortest(), Some(false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outlook(
        &self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Outcome<Outlook>, Error> {
        let (start, mut end) = (Puzzle::new(board, &options.goal)?, board.clone());
        if moves.iter().any(|&mv| end.slide(mv).is_none()) {
            return Err(Error::InvalidMoves("one of the moves cannot be made".to_owned()));
        }
        let (control, metric) = (self.control_for(options), options.metric);
        // A slide that is under way goes on for nothing, so each of its stops is another end.
        let (mut ends, last) =
            (vec![end.clone()], moves.last().filter(|_| metric != Metric::Single));
        while last.is_some_and(|&mv| end.slide(mv).is_some()) {
            ends.push(end.clone());
        }
        let (made, mut lower_bound, mut ways) = (metric.length(moves), usize::MAX, Vec::new());
        for (further, end) in ends.iter().enumerate() {
            let share = control.seconds_left() / (ends.len() - further + 1) as f64;
            let options = Duration::try_from_secs_f64(share)
                .into_iter()
                .fold(options.clone(), Options::time_limit);
            let rest = match self.solve(end, &options)? {
                Outcome::Solved(rest) => rest,
                Outcome::Unsolvable(why) => return Ok(Outcome::Unsolvable(why)),
                Outcome::Limit(limit) => return Ok(Outcome::Limit(limit)),
            };
            lower_bound = lower_bound.min(made + rest.lower_bound());
            let slid = last.into_iter().cycle().take(further);
            ways.push(Vec::from_iter(moves.iter().chain(slid).chain(rest.moves()).copied()));
        }
        let whole = ways.into_iter().min_by_key(|way| metric.length(way)).expect("there is an end");
        let mut tidied = Vec::new();
        whole.iter().for_each(|&mv| push_cancelling(&mut tidied, mv));
        let best = self.solve_knowing(&start, &tidied, options, &control);
        let (finish, length) = (whole[moves.len()..].to_vec(), metric.length(&whole));
        Ok(Outcome::Solved(Outlook { best, finish, length, lower_bound }))
    }
}
