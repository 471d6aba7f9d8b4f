//! Hints for someone who is playing.

use std::time::Duration;

use crate::construct::reduce::Stage;
use crate::control::Stopped;
use crate::error::Error;
use crate::puzzle::{Board, Goal, Move, Puzzle, Slide};
use crate::solver::Solver;
use crate::solver::{Method, Options};
use crate::solver::{Outcome, Solution};

/// Enough for the games that one program has open at once.
const MOST_PLANS: usize = 16;
/// Plans other than the latest are forgotten once they hold this many moves.
const MOST_OLD_MOVES: usize = 1 << 20;

/// Gives hints, and remembers the plans behind the latest ones. A player who follows them never
/// needs more moves than a hint has said, whereas separate quick searches of a large board could
/// send the player back and forth for ever.
///
/// ```
/// use taquin::{Board, Guide, Options, Solver};
///
/// let (solver, mut guide) = (Solver::new(), Guide::new());
/// let mut board: Board = "4 1 2/5 0 3".parse()?;
/// while let Some(Some(hint)) = guide.hint(&solver, &board, &Options::new())?.solved() {
///     board.push(hint.slide());
/// }
/// assert_eq!(board.to_string(), "1 2 3/4 5 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Guide {
    /// The latest first.
    plans: Vec<Route>,
}

/// The next move, and the solution that it begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    slide: Slide,
    plan: Solution,
}

impl Hint {
    /// One move in the metric.
    pub fn slide(&self) -> Slide {
        self.slide
    }

    /// The whole way to the goal, this move included.
    pub fn plan(&self) -> &Solution {
        &self.plan
    }
}

#[derive(Debug)]
struct Route {
    start: Board,
    goal: Goal,
    solution: Solution,
    is_lesson: bool,
}

impl Guide {
    /// The time that a hint takes at most, unless given a limit or asked for a proof.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_millis(30);

    /// A guide with no plans yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes `moves`, which must solve `board`, as a plan: hints along it need no more moves.
    pub fn follow(
        &mut self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<(), Error> {
        if !Puzzle::new(board, &options.goal)?.is_solved_by(moves) {
            return Err(Error::InvalidMoves(
                "the moves to follow do not solve the board".to_owned(),
            ));
        }
        let solution = Solution {
            moves: moves.to_vec(),
            metric: options.metric,
            length: options.metric.length(moves),
            lower_bound: 0,
            stopped: Stopped::Finished,
            nodes: 0,
            elapsed: Duration::ZERO,
            stages: Vec::new(),
            effort: None,
            iterations: Vec::new(),
        };
        self.keep(Route {
            start: board.clone(),
            goal: options.goal.clone(),
            solution,
            is_lesson: false,
        });
        Ok(())
    }

    fn keep(&mut self, plan: Route) {
        let mut old_moves = 0;
        self.plans.truncate(MOST_PLANS - 1);
        self.plans.retain(|plan| {
            old_moves += plan.solution.moves.len();
            old_moves <= MOST_OLD_MOVES
        });
        self.plans.insert(0, plan);
    }

    /// The next move, or `None` on a solved board. Its plan is no longer than what is left of an
    /// earlier one, or than taking back one move that left it. With [`Method::Human`], the plan's
    /// first stage says why, and a board that has left the plan gets a new lesson.
    pub fn hint(
        &mut self,
        solver: &Solver,
        board: &Board,
        options: &Options,
    ) -> Result<Outcome<Option<Hint>>, Error> {
        options.validate()?;
        let mut options = options.clone();
        if !options.optimal {
            options.time_limit.get_or_insert(Self::DEFAULT_TIME_LIMIT);
        }
        let control = solver.control_for(&options);
        let is_lesson = options.method == Method::Human;
        let fits = |plan: &Route| {
            (&plan.goal, plan.solution.metric, plan.is_lesson)
                == (&options.goal, options.metric, is_lesson)
        };
        let plans = self.plans.iter().enumerate().filter(|(_, plan)| fits(plan));
        let known = plans.filter_map(|(index, plan)| Some((index, plan.way_from(board)?)));
        let plan = match known.min_by_key(|(_, way)| (way.length, !way.is_optimal())) {
            Some((index, way)) => {
                // A plan that is joined farther on may be another game's, which still needs it.
                if self.plans[index].is_just_begun(&way) {
                    self.plans.remove(index);
                }
                if way.is_optimal() || is_lesson {
                    way
                } else {
                    solver.solve_knowing(
                        &Puzzle::new(board, &options.goal)?,
                        &way.moves,
                        &options,
                        &control,
                    )
                }
            }
            None => match solver.solve(board, &options)? {
                Outcome::Solved(solution) => solution,
                Outcome::Unsolvable(why) => return Ok(Outcome::Unsolvable(why)),
                Outcome::Limit(limit) => return Ok(Outcome::Limit(limit)),
            },
        };
        self.keep(Route {
            start: board.clone(),
            goal: options.goal.clone(),
            solution: plan.clone(),
            is_lesson,
        });
        let slide = plan.metric.slides(&plan.moves).next();
        Ok(Outcome::Solved(slide.map(|slide| Hint { slide, plan })))
    }
}

impl Route {
    fn is_just_begun(&self, rest: &Solution) -> bool {
        rest.length + 1 >= self.solution.length
    }

    /// The rest of the plan, for a board that is on it or, but for a lesson, one move off it.
    fn way_from(&self, board: &Board) -> Option<Solution> {
        let Solution { moves, metric, .. } = &self.solution;
        let way = |moves: Vec<Move>, stages, is_shortest: bool| {
            let length = metric.length(&moves);
            let (lower_bound, stopped) =
                if is_shortest { (length, Stopped::Proven) } else { (0, self.solution.stopped) };
            Solution {
                moves,
                length,
                lower_bound,
                stopped,
                stages,
                effort: None,
                iterations: Vec::new(),
                ..self.solution
            }
        };
        if let Some((done, rest)) = self.rest_from(board) {
            // In the multi-tile metric, the middle of a slide need not be on a shortest way.
            let is_whole =
                metric.length(&moves[..done]) + metric.length(&rest) == self.solution.length;
            let stages = Stage::after(&self.solution.stages, done);
            return Some(way(rest, stages, is_whole && self.solution.is_optimal()));
        }
        board.legal_moves().filter(|_| !self.is_lesson).find_map(|back| {
            let mut before = board.clone();
            before.slide(back)?;
            Some(way([vec![back], self.rest_from(&before)?.1].concat(), Vec::new(), false))
        })
    }

    /// How many moves lead to `board`, and the others, as that board numbers its blanks.
    fn rest_from(&self, board: &Board) -> Option<(usize, Vec<Move>)> {
        let (mut here, moves) = (self.start.clone(), &self.solution.moves);
        let done =
            (0..=moves.len()).take_while(|_| self.start.size() == board.size()).find(|&done| {
                let is_here = board.tiles()[here.blank()] == 0 && here == *board;
                moves.get(done).filter(|_| !is_here).and_then(|&mv| here.slide(mv));
                is_here
            })?;
        let numbers = Vec::from_iter(
            here.blanks().filter_map(|cell| board.blanks().position(|it| it == cell)),
        );
        Some((done, moves[done..].iter().map(|mv| mv.of_blank(numbers[mv.blank()])).collect()))
    }
}
