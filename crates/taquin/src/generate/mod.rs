//! Random boards, and boards at a given distance from the goal.

mod climb;
mod farthest;

use crate::board::{Board, Goal, Metric, Move, Position, Size};
use crate::control::Stopped;
use crate::error::Error;
use crate::random::Random;
use crate::solver::{Options, Solver};
use crate::tables::complete::{Complete, MAX_COMPLETE_CELLS};

/// A seeded source of solvable boards.
///
/// ```
/// use taquin::{Generator, Goal, Options, Outcome, Solver};
///
/// let (solver, options) = (Solver::new(), Options::new());
/// let mut generator = Generator::new("3x3".parse()?, &Goal::Last, 1)?;
/// assert!(generator.random().is_solvable(&Goal::Last)?);
///
/// let board = generator.at_distance(20, &solver, &options)?.expect("there is no limit");
/// assert_eq!(solver.distance(&board, &options)?, Outcome::Solved(20));
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    goal: Board,
    random: Random,
    /// Every position at the distance last asked for, on a board small enough to list them.
    listed: Option<(usize, Metric, Vec<Position>)>,
}

impl Generator {
    /// Boards of `size` that can reach `goal`.
    pub fn new(size: Size, goal: &Goal, seed: u64) -> Result<Self, Error> {
        Ok(Self { goal: goal.board(size)?, random: Random::new(seed), listed: None })
    }

    /// The next board, uniform over the solvable ones. A seed gives the same boards on every
    /// platform and in every release.
    pub fn random(&mut self) -> Board {
        self.random.position(self.goal.size(), self.goal.blank()).to_board(&self.goal)
    }

    /// The next board that is proven to be `distance` moves from the generator's goal, or the limit
    /// that ended the search for one. `options` give the metric and the limits.
    ///
    /// On up to 10 cells it is uniform over all such boards. A seed gives the same boards whatever
    /// the threads, the timing or the cache, but may give others in another release.
    pub fn at_distance(
        &mut self,
        distance: usize,
        solver: &Solver,
        options: &Options,
    ) -> Result<Result<Board, Stopped>, Error> {
        options.validate_for(true)?;
        let (size, metric) = (self.goal.size(), options.metric);
        let solved = Position::solved(size, self.goal.blank());
        let position = if size.is_line() || size.cells() <= MAX_COMPLETE_CELLS {
            let all = match self.listed.take() {
                Some((known, known_metric, all)) if (known, known_metric) == (distance, metric) => {
                    all
                }
                _ => list(&solved, distance, metric)?,
            };
            let position = all[self.random.below(all.len())].clone();
            self.listed = Some((distance, metric, all));
            Ok(position)
        } else {
            let farthest = farthest::at_most(size, solved.blank, metric);
            if distance > farthest {
                return Err(Error::NoSuchDistance { size, distance, farthest });
            }
            climb::to(distance, &solved, &mut self.random, solver, options)
        };
        Ok(position.map(|position| position.to_board(&self.goal)))
    }
}

/// Every position at `distance` on a line or a small board. There is at least one.
fn list(solved: &Position, distance: usize, metric: Metric) -> Result<Vec<Position>, Error> {
    let size = solved.size;
    let (all, farthest) = if size.is_line() {
        let slides = Move::ALL
            .into_iter()
            .flat_map(|mv| (1..=size.room(solved.blank, mv)).map(move |tiles| vec![mv; tiles]));
        let slides: Vec<Vec<Move>> = std::iter::once(Vec::new()).chain(slides).collect();
        let reached = |moves: &Vec<Move>| {
            let mut position = solved.clone();
            position.play(moves);
            position
        };
        let all =
            slides.iter().filter(|moves| metric.length(moves) == distance).map(reached).collect();
        (all, slides.iter().map(|moves| metric.length(moves)).max().unwrap_or(0))
    } else {
        let (mut all, mut farthest) = (Vec::new(), 0);
        Complete::build_visiting(size, solved.blank, metric, |level_distance, level| {
            farthest = level_distance;
            if level_distance == distance {
                all = level.iter().map(|board| board.unpacked(size, solved.blank)).collect();
            }
        });
        (all, farthest)
    };
    if distance > farthest {
        Err(Error::NoSuchDistance { size, distance, farthest })
    } else {
        Ok(all)
    }
}
