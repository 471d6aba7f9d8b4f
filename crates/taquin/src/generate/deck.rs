//! Many boards of one kind, as for the levels of a game or a training set.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use super::generator::Generator;
use super::rings::ring;
use crate::control::{Control, Stopped};
use crate::error::Error;
use crate::puzzle::{Board, Metric};
use crate::solver::{Options, Solver};

/// After so many repeats in a row, listing all the boards at a distance is cheaper than guessing.
const REPEATS_BEFORE_LISTING: usize = 4;
/// The boards at one distance are listed only if they have at most this many cells in all.
const MOST_CELLS_LISTED: usize = 1 << 24;
/// Drawing gives up after this many repeats in a row for each board dealt. Uniform draws miss a
/// board for so long once in 10^13 times.
const REPEATS_PER_BOARD: usize = 30;
/// No board is farther from its goal, and the random numbers reach no higher.
const MOST_DISTANCE: usize = 1 << 30;

/// How a [`Deck`] makes its boards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// As [`Generator::random`] does.
    Uniform,
    /// By so many random moves from the goal, none of which undoes the one before.
    Walk(usize),
    /// As [`Generator::at_distance`] does, with each distance of the range as likely as the others.
    Distance(RangeInclusive<usize>),
}

/// A board that was dealt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// It is solvable.
    pub board: Board,
    /// The least number of moves, if the board was drawn by it.
    pub distance: Option<usize>,
}

/// Deals a generator's boards, all different if that is asked for.
///
/// ```
/// use taquin::{Deck, Draw, Generator, Goal, Options, Solver};
///
/// let generator = Generator::new("4x4".parse()?, &Goal::Last, 1)?;
/// let mut deck = Deck::new(generator, Draw::Distance(8..=12)).unique(true);
/// let level = deck.deal(&Solver::new(), &Options::new())?.expect("there is no limit");
/// assert!(level.distance.is_some_and(|par| (8..=12).contains(&par)));
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Deck {
    generator: Generator,
    draw: Draw,
    /// Kept only for unique boards.
    dealt: Option<HashSet<Board>>,
    /// The boards not yet dealt at a distance, or `None` where they are too many to list.
    left: BTreeMap<usize, Option<Vec<Board>>>,
}

impl Deck {
    /// Boards may repeat.
    pub fn new(generator: Generator, draw: Draw) -> Self {
        Self { generator, draw, dealt: None, left: BTreeMap::new() }
    }

    /// Deals no board twice, and so keeps each in memory.
    #[must_use]
    pub fn unique(self, unique: bool) -> Self {
        Self { dealt: unique.then(HashSet::new), ..self }
    }

    /// The next board, or the limit that ended the search for one. `options` give the metric and
    /// the limits. It is an error once the unique boards have run out.
    pub fn deal(
        &mut self,
        solver: &Solver,
        options: &Options,
    ) -> Result<Result<Level, Stopped>, Error> {
        let control = solver.limited_control(options);
        let mut repeats = 0;
        loop {
            let level = match self.candidate(solver, options, &control)? {
                Ok(level) => level,
                stopped => return Ok(stopped),
            };
            let Some(dealt) = &mut self.dealt else { return Ok(Ok(level)) };
            if dealt.insert(level.board.clone()) {
                return Ok(Ok(level));
            }
            repeats += 1;
            let count = dealt.len();
            if repeats > REPEATS_PER_BOARD * (count + 1) {
                let fault = format!("only {count} different boards of this kind were found");
                return Err(Error::InvalidOptions(fault));
            }
            let distance = level.distance.filter(|_| repeats >= REPEATS_BEFORE_LISTING);
            let listed = distance.map_or(Ok(()), |it| self.list(it, options.metric, &control));
            if let Err(stopped) = listed.and_then(|()| control.check()) {
                return Ok(Err(stopped));
            }
        }
    }

    fn candidate(
        &mut self,
        solver: &Solver,
        options: &Options,
        control: &Control,
    ) -> Result<Result<Level, Stopped>, Error> {
        let unmeasured = |board| Level { board, distance: None };
        let (low, high) = match &self.draw {
            Draw::Uniform => return Ok(Ok(unmeasured(self.generator.random()))),
            Draw::Walk(moves) => {
                return Ok(self.generator.walk(*moves, options.metric, control).map(unmeasured));
            }
            Draw::Distance(range) => range.clone().into_inner(),
        };
        let distance = self.choose(low, high)?;
        let found = match self.left.get_mut(&distance) {
            Some(Some(left)) => Ok(Ok(left.swap_remove(self.generator.random.below(left.len())))),
            _ => self.generator.at_distance(distance, solver, options),
        };
        match found {
            Err(Error::NoSuchDistance { farthest, .. }) if low <= farthest => {
                self.draw = Draw::Distance(low..=farthest);
                self.candidate(solver, options, control)
            }
            Err(Error::NoSuchDistance { size, farthest, .. }) => {
                Err(Error::NoSuchDistance { size, distance: low, farthest })
            }
            found => Ok(found?.map(|board| Level { board, distance: Some(distance) })),
        }
    }

    /// A distance that has boards left.
    fn choose(&mut self, low: usize, high: usize) -> Result<usize, Error> {
        let fault = |fault| Err(Error::InvalidOptions(fault));
        if low > high {
            return fault(format!(
                "the range {low}..{high} is empty: put the lower distance first"
            ));
        }
        let spent = self.left.iter().filter(|(_, left)| left.as_ref().is_some_and(Vec::is_empty));
        let skip = match (high - low).min(MOST_DISTANCE) + 1 - spent.clone().count() {
            0 => {
                let count = self.dealt.as_ref().map_or(0, HashSet::len);
                return fault(format!("there are only {count} different boards at this distance"));
            }
            // One distance takes no random number, and so gives the generator's own boards.
            1 => 0,
            open => self.generator.random.below(open),
        };
        Ok(spent
            .fold(low + skip, |distance, (&spent, _)| distance + usize::from(spent <= distance)))
    }

    fn list(&mut self, distance: usize, metric: Metric, control: &Control) -> Result<(), Stopped> {
        if !self.left.contains_key(&distance) && self.generator.solved.has_one_goal() {
            let ring = ring(&self.generator.goal, (distance, metric), MOST_CELLS_LISTED, control)?;
            let mut all = ring.map(|it| it.1);
            let is_dealt = |board: &Board| self.dealt.as_ref().is_some_and(|it| it.contains(board));
            all.iter_mut().for_each(|all| all.retain(|board| !is_dealt(board)));
            self.left.insert(distance, all);
        }
        Ok(())
    }
}
