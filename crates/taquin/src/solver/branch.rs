//! Single iterations, for callers that already know that no solution is shorter.

use super::run::Run;
use super::{Limit, Options, Outcome, Solver};
#[cfg(feature = "internal")]
use crate::board::Metric;
use crate::board::Move;
use crate::control::Stopped;
use crate::exact::{Iteration, Verdict};
use crate::pool::Pool;
use crate::{Board, Error};

/// The solutions of one length that begin with some moves: a subtree of one IDA* iteration.
#[derive(Clone, Copy, Debug)]
pub struct Branch<'a> {
    /// Legal moves. In the multi-tile metric they end with a whole slide.
    pub prefix: &'a [Move],
    /// No solution of the board may be shorter.
    pub length: usize,
    /// Decides how much to spend on tables, and on choosing among them.
    pub expected_nodes: u64,
    /// Past this many nodes the search gives up, as [`Stopped::Finished`].
    pub most_nodes: u64,
}

impl Solver {
    /// Finds the directions in which a shortest solution can begin, in the order of
    /// [`Move::ALL`], with no default time limit. A solved board has none.
    ///
    /// ```
    /// use taquin::{Move, Options, Outcome, Solver};
    ///
    /// let moves = Solver::new().optimal_moves(&"0 3/2 1".parse()?, &Options::new())?;
    /// assert_eq!(moves, Outcome::Solved(vec![Move::Up, Move::Left]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn optimal_moves(
        &self,
        board: &Board,
        options: &Options,
    ) -> Result<Outcome<Vec<Move>>, Error> {
        self.optimal_moves_on(self.pool, board, options)
    }

    pub(super) fn optimal_moves_on(
        &self,
        pool: Pool,
        board: &Board,
        options: &Options,
    ) -> Result<Outcome<Vec<Move>>, Error> {
        self.run(pool, board, options, true, Run::optimal_moves)
    }
}

/// A solution in a branch, if there is one, and the nodes generated.
#[cfg(feature = "internal")]
pub type Searched = (Option<Vec<Move>>, u64);

/// Searches one branch.
///
/// Pruning always keeps the shortest solution that is first in dictionary order, so the branches
/// of one iteration may be searched with different tables.
#[cfg(feature = "internal")]
pub fn search_branch(
    solver: &Solver,
    board: &Board,
    branch: Branch,
    options: &Options,
) -> Result<Outcome<Searched>, Error> {
    let mut end = board.clone();
    if !branch.prefix.iter().all(|&mv| end.slide(mv).is_some()) {
        return Err(Error::InvalidMoves("a branch begins with an illegal move".to_owned()));
    }
    solver.run(solver.pool, board, options, true, |mut run| {
        let mut prefix = branch.prefix.to_vec();
        run.turn.apply(&mut prefix);
        run.lower_bound = branch.length;
        let found = run.search_branch(Branch { prefix: &prefix, ..branch });
        let found = found.map_err(|stopped| run.limit(stopped))?;
        Ok((found.map(|moves| run.checked(moves, Stopped::Proven).moves), run.nodes))
    })
}

/// The prefixes one move longer that a shortest solution can have.
#[cfg(feature = "internal")]
pub fn split_branch(board: &Board, prefix: &[Move], metric: Metric) -> Vec<Vec<Move>> {
    let mut end = board.clone();
    prefix.iter().for_each(|&mv| _ = end.slide(mv));
    let is_needless = |mv| prefix.last().is_some_and(|&last| metric.is_needless(last, mv));
    let slides = metric.choices(end.size(), end.blank()).filter(|it| !is_needless(it.direction));
    slides.map(|slide| prefix.iter().copied().chain(slide.moves()).collect()).collect()
}

impl Run<'_> {
    fn search_branch(&mut self, branch: Branch) -> Result<Option<Vec<Move>>, Stopped> {
        loop {
            let (grant, control) = (self.grant(branch.expected_nodes)?, self.control);
            let allowed = grant.nodes_allowed.min(branch.most_nodes);
            let mut iteration =
                Iteration::new(branch.length, branch.expected_nodes, allowed, &control);
            iteration.prefix = branch.prefix;
            let (verdict, nodes) =
                self.with_search(&grant, false, |_, search| iteration.run(search));
            self.nodes += nodes;
            self.charge(nodes);
            match verdict {
                Verdict::Found(mut solutions) => return Ok(solutions.pop()),
                Verdict::Exhausted => return Ok(None),
                Verdict::Stopped(stopped) => return Err(stopped),
                Verdict::OutOfNodes if allowed == branch.most_nodes => {
                    return Err(Stopped::Finished);
                }
                // Stronger tables are due.
                Verdict::OutOfNodes => {}
            }
        }
    }

    fn optimal_moves(mut self) -> Result<Vec<Move>, Limit> {
        let Some(rest) = self.prove_distance()?.checked_sub(1) else { return Ok(Vec::new()) };
        let (start, metric) = (self.position.clone(), self.metric);
        let mut moves: Vec<Move> = self.best.iter().map(|best| best.moves[0]).collect();
        for slide in metric.choices(start.size, start.blank) {
            let mv = slide.direction;
            self.position.clone_from(&start);
            self.position.push(slide);
            if !moves.contains(&mv) && self.is_within(rest).map_err(|why| self.limit(why))? {
                moves.push(mv);
            }
        }
        self.turn.restore(&mut moves);
        moves.sort_by_key(|&mv| mv as u8);
        Ok(moves)
    }

    /// Whether the position can be solved in `length` moves, given that fewer cannot.
    fn is_within(&mut self, length: usize) -> Result<bool, Stopped> {
        if length == 0 || self.position.size.is_line() {
            let walk = self.position.size.distance(self.position.blank, self.position.blank_home());
            return Ok(self.position.is_solved() || length > 0 && walk == length);
        } else if self.uses_complete_table() {
            return Ok(self.with_complete_table(|table, board| table.distance(board)) == length);
        }
        let branch = Branch {
            prefix: &[],
            length,
            expected_nodes: self.pace.next_nodes() / 4,
            most_nodes: u64::MAX,
        };
        Ok(self.search_branch(branch)?.is_some())
    }
}
