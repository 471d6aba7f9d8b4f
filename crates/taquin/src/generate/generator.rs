//! Random boards, and boards at a given distance from the goal.

use std::collections::hash_map::{Entry, HashMap};

use super::{climb, farthest, rings, shuffle};
use crate::control::{Control, Stopped};
use crate::error::Error;
use crate::puzzle::{Board, Goal, Metric, Move, Position, Puzzle, Rect, Size, Slide};
use crate::random::Random;
use crate::solver::{Options, Solver};
use crate::tables::complete::{Complete, MAX_COMPLETE_CELLS};

/// A walk reads the clock about once a millisecond.
const MOVES_PER_CHECK: usize = 1 << 14;
/// Listing boards of so many cells in all takes a fraction of a second.
const MOST_SHAPED_CELLS_LISTED: usize = 1 << 19;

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
    /// One board that meets the goal.
    pub(super) goal: Board,
    pub(super) solved: Puzzle,
    /// The cells that are shuffled.
    mixed: Rect,
    pub(super) random: Random,
    /// Every position at each distance asked for, on a board small enough to list them.
    listed: HashMap<(usize, Metric), Vec<Position>>,
    /// The same for a shaped goal, or `None` where they are too many.
    rings: HashMap<(usize, Metric), Option<Vec<Board>>>,
}

impl Generator {
    /// Boards of `size` that can reach `goal`, with its walls and its blanks. For a partial goal they can also reach
    /// [`Goal::board`], so that they are whole puzzles too.
    pub fn new(size: Size, goal: &Goal, seed: u64) -> Result<Self, Error> {
        let (board, random) = (goal.board(size)?, Random::new(seed));
        let solved = Puzzle::new(&board, goal)?;
        Ok(Self {
            goal: board,
            solved,
            mixed: Rect::whole(size),
            random,
            listed: HashMap::new(),
            rings: HashMap::new(),
        })
    }

    /// Shuffles only a rectangle of this size around the blank's home, for practice: under the
    /// usual goal, 2x4 is the last two rows of a 4x4.
    pub fn mix(self, part: Size) -> Result<Self, Error> {
        let size = self.goal.size();
        if part.rows() > size.rows() || part.cols() > size.cols() {
            return Err(Error::InvalidSize(format!("a {size} board has no part of {part} to mix")));
        }
        let (row, col) = size.row_col(self.goal.blank());
        let first = |at: usize, length: usize, room: usize| {
            at.saturating_sub(length / 2).min(room - length)
        };
        let (rows, cols) = (part.rows(), part.cols());
        let (top, left) = (first(row, rows, size.rows()), first(col, cols, size.cols()));
        Ok(Self { mixed: Rect { top, left, rows, cols }, ..self })
    }

    /// The next board, uniform over the solvable ones. A seed gives the same boards on every
    /// platform and in every release.
    pub fn random(&mut self) -> Board {
        let (size, mixed) = (self.goal.size(), self.mixed);
        if self.goal.is_shaped() {
            return shuffle::shaped(&self.goal, mixed, &mut self.random);
        }
        let blank_home =
            mixed.index(size.row_col(self.goal.blank())).expect("it is around the blank");
        let shuffled = self.random.position(mixed.size(), blank_home);
        let (cells, mut tiles) = (Vec::from_iter(mixed.cells(size)), self.goal.tiles().to_vec());
        for (&cell, &home) in cells.iter().zip(&shuffled.homes) {
            tiles[cell] = self.goal.tiles()[cells[usize::from(home)]];
        }
        self.goal.rearranged(tiles)
    }

    /// The end of a random walk from the goal, which never undoes its last move unless it must.
    pub(super) fn walk(
        &mut self,
        moves: usize,
        metric: Metric,
        control: &Control,
    ) -> Result<Board, Stopped> {
        let (mut board, mut last) = (self.goal.clone(), None);
        for made in 0..moves {
            if made % MOVES_PER_CHECK == MOVES_PER_CHECK - 1 {
                control.check()?;
            }
            let is_inside = |cell| self.mixed.contains(board.size().row_col(cell));
            let mut open = metric.choices_among(board.size(), board.blanks(), |it| {
                is_inside(it) && board.is_tile(it)
            });
            open.retain(|it| board.blanks().nth(it.direction.blank()).is_some_and(is_inside));
            let is_onward =
                |it: &Slide| !last.is_some_and(|last| metric.is_needless(last, it.direction));
            if open.iter().any(is_onward) {
                open.retain(is_onward);
            }
            if open.is_empty() {
                break;
            }
            let slide = open[self.random.below(open.len())];
            slide.moves().for_each(|mv| _ = board.slide(mv));
            last = Some(slide.direction);
        }
        Ok(board)
    }

    /// The next board that is proven to be `distance` moves from the generator's goal, or the limit
    /// that ended the search for one. `options` give the metric and the limits.
    ///
    /// On up to 10 cells it is uniform over all such boards, unless the goal is wide. A seed gives the
    /// same boards whatever the threads, the timing or the cache, but may give others in another
    /// release.
    pub fn at_distance(
        &mut self,
        distance: usize,
        solver: &Solver,
        options: &Options,
    ) -> Result<Result<Board, Stopped>, Error> {
        options.validate_for(true)?;
        let (size, metric) = (self.goal.size(), options.metric);
        let solved = Position::solved(size, self.goal.blank());
        if self.mixed != Rect::whole(size) {
            let fault = "a part to mix and a distance cannot be combined";
            return Err(Error::InvalidOptions(fault.to_owned()));
        }
        if self.goal.is_shaped() {
            return self.shaped_at_distance(distance, solver, options);
        }
        let is_wide = !self.solved.has_one_goal();
        let position = if size.is_line() || size.cells() <= MAX_COMPLETE_CELLS && !is_wide {
            let all = match self.listed.entry((distance, metric)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(list(&solved, &self.solved, distance, metric)?),
            };
            all[self.random.below(all.len())].clone()
        } else {
            let tabled = is_wide.then(|| solver.farthest(&self.solved, options)).flatten();
            let farthest = tabled.unwrap_or_else(|| farthest::at_most(size, solved.blank, metric));
            if distance > farthest {
                return Err(Error::NoSuchDistance { size, distance, farthest });
            }
            return Ok(climb::to(
                distance,
                (&self.goal, &self.solved),
                &mut self.random,
                solver,
                options,
            ));
        };
        Ok(Ok(position.to_board(&self.goal)))
    }

    /// Uniform while the boards up to that distance are few enough to list.
    fn shaped_at_distance(
        &mut self,
        distance: usize,
        solver: &Solver,
        options: &Options,
    ) -> Result<Result<Board, Stopped>, Error> {
        let (key, is_whole) =
            ((distance, options.metric), self.solved.open_cells().next().is_none());
        if is_whole && !self.rings.contains_key(&key) {
            match rings::ring(
                &self.goal,
                key,
                MOST_SHAPED_CELLS_LISTED,
                &solver.limited_control(options),
            ) {
                Ok(Some((farthest, _))) if farthest < distance => {
                    return Err(Error::NoSuchDistance {
                        size: self.goal.size(),
                        distance,
                        farthest,
                    });
                }
                Ok(ring) => _ = self.rings.insert(key, ring.map(|it| it.1)),
                Err(stopped) => return Ok(Err(stopped)),
            }
        }
        Ok(match self.rings.get(&key) {
            Some(Some(all)) => Ok(all[self.random.below(all.len())].clone()),
            _ => climb::to(distance, (&self.goal, &self.solved), &mut self.random, solver, options),
        })
    }
}

/// Every position at `distance` on a line or a small board. There is at least one.
fn list(
    solved: &Position,
    goal: &Puzzle,
    distance: usize,
    metric: Metric,
) -> Result<Vec<Position>, Error> {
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
        let homes =
            slides.iter().filter(|moves| goal.is_solved_by(moves)).map(|it| reached(it).blank);
        let homes: Vec<usize> = homes.collect();
        let away = |moves: &Vec<Move>| {
            let blank = reached(moves).blank;
            let tiles = homes.iter().map(|home| home.abs_diff(blank)).min().unwrap_or(0);
            metric.length(&vec![Move::Up; tiles])
        };
        let all = slides.iter().filter(|moves| away(moves) == distance).map(reached).collect();
        (all, slides.iter().map(away).max().unwrap_or(0))
    } else {
        let (mut all, mut farthest) = (Vec::new(), 0);
        Complete::build_visiting(size, solved.blank, metric, |level_distance, level| {
            farthest = level_distance;
            if level_distance == distance {
                all.extend(level.iter().map(|board| board.unpacked(size, solved.blank)));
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
