//! Random boards.

use crate::random::Random;
use crate::{Board, Error, Goal, Size};

/// A seeded source of solvable boards.
///
/// ```
/// use taquin::{Generator, Goal};
///
/// let mut generator = Generator::new("4x4".parse()?, &Goal::Last, 1)?;
/// assert!(generator.random().is_solvable(&Goal::Last)?);
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    goal: Board,
    random: Random,
}

impl Generator {
    /// Boards of `size` that can reach `goal`.
    pub fn new(size: Size, goal: &Goal, seed: u64) -> Result<Self, Error> {
        Ok(Self { goal: goal.board(size)?, random: Random::new(seed) })
    }

    /// The next board, uniform over the solvable ones. A seed gives the same boards on every
    /// platform and in every release.
    pub fn random(&mut self) -> Board {
        self.random.position(self.goal.size(), self.goal.blank()).to_board(&self.goal)
    }
}
