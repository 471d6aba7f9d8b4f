//! Finding a board at a given distance: walk away from the goal, prove how far that got, and walk
//! on by what is missing. The walk never overshoots, and only proven distances steer it, so the
//! result depends on the seed alone.

use crate::control::{Control, Stopped};
use crate::exact::depth_first::Walker;
use crate::exact::estimate::Estimate;
use crate::puzzle::{Board, Metric, Move, Position, Puzzle, Slide};
use crate::random::Random;
use crate::solver::{Options, Solver};

/// Walks without a gain before the climb starts again from the goal.
const PATIENCE: usize = 60;

/// `solved` is one board that meets the `goal`.
pub(super) fn to(
    distance: usize,
    (solved, goal): (&Board, &Puzzle),
    random: &mut Random,
    solver: &Solver,
    options: &Options,
) -> Result<Board, Stopped> {
    let options = options.clone().optimal(true);
    let control = solver.limited_control(&options);
    // Proofs get dearer with the gap between the distance and the plain lower bound.
    let mut gap = match solved.size().cells() {
        ..=16 => 24,
        17..=25 => 12,
        _ if distance <= 80 => 6,
        _ => 0,
    };
    let (mut board, mut way_home, mut reached) = (solved.clone(), Vec::new(), 0);
    // The walks so far, taken back. For a wide goal the shortest way home may end elsewhere.
    let (mut latest, mut way_back, mut failures) = (goal.clone(), Vec::new(), 0);
    while reached < distance {
        control.check()?;
        let position = || Position::solved_by(solved.size(), solved.blank(), &way_back);
        let walk = match options.metric {
            metric if solved.is_shaped() => {
                Some(walk_any(&latest, distance - reached, metric, random))
            }
            Metric::Single => walk_tiles(&position(), reached, distance, gap, random, &control)?,
            Metric::Multi => Some(walk_slides(&position(), distance - reached, random)),
        };
        failures += 1;
        if let Some(walk) = walk {
            let mut next = board.clone();
            walk.iter().for_each(|&mv| _ = next.slide(mv));
            let known: Vec<Move> = Move::undoing(&walk).chain(way_home.iter().copied()).collect();
            let puzzle = latest.after(&walk);
            let solution = solver.solve_knowing(&puzzle, &known, &options, &control);
            if !solution.is_optimal() {
                return Err(solution.stopped);
            } else if solution.length >= reached {
                way_back.splice(..0, Move::undoing(&walk));
                failures *= usize::from(solution.length == reached);
                (board, latest, way_home, reached) =
                    (next, puzzle, solution.moves, solution.length);
            }
        } else {
            gap += 2;
        }
        if failures == PATIENCE {
            (board, latest) = (solved.clone(), goal.clone());
            (way_home, way_back, reached, failures) = (Vec::new(), Vec::new(), 0, 0);
        }
    }
    Ok(board.rearranged(board.tiles().to_vec()))
}

/// Random moves from `reached` to `distance`, over which the plain lower bound falls behind by at
/// most `gap`. `None` if a bounded search finds none.
fn walk_tiles(
    start: &Position,
    reached: usize,
    distance: usize,
    gap: usize,
    random: &mut Random,
    control: &Control,
) -> Result<Option<Vec<Move>>, Stopped> {
    let mut board = Estimate::new(start, Metric::Single, true);
    let mut moves: Vec<Move> = Vec::new();
    let mut furthest = (0, 0);
    for step in 0..100 * distance + 2_000 {
        if reached + moves.len() == distance {
            return Ok(Some(moves));
        } else if step % 1024 == 0 {
            control.check()?;
        }
        let made = reached + moves.len() + 1;
        let mut open = Vec::new();
        for mv in Move::ALL {
            if board.room(mv) > 0 && moves.last() != Some(&mv.opposite()) {
                board.slide(mv);
                // Spending the gap evenly keeps the end of the walk as varied as its start.
                open.extend(
                    (made
                        <= board.moves_needed(None)
                            + (gap as u64 * made as u64).div_ceil(distance as u64) as usize)
                        .then_some(mv),
                );
                board.slide(mv.opposite());
            }
        }
        if open.is_empty() {
            // Back out of the dead end, farther each time it is met.
            furthest = if moves.len() > furthest.0 {
                (moves.len(), 1)
            } else {
                (furthest.0, furthest.1 + 1)
            };
            let back = (1 + random.below(furthest.1)).min(moves.len());
            moves.drain(moves.len() - back..).rev().for_each(|mv| board.slide(mv.opposite()));
        } else {
            moves.push(open[random.below(open.len())]);
            board.slide(moves[moves.len() - 1]);
        }
    }
    Ok(None)
}

/// Random slides along alternate axes.
fn walk_slides(start: &Position, slides: usize, random: &mut Random) -> Vec<Move> {
    let mut blank = <[usize; 2]>::from(start.size.row_col(start.blank));
    let (mut moves, first_axis) = (Vec::new(), random.below(2));
    for axis in (first_axis..first_axis + slides).map(|turn| turn % 2) {
        let side = [start.size.rows(), start.size.cols()][axis];
        let stop = (blank[axis] + 1 + random.below(side - 1)) % side;
        moves.extend(Slide::between(axis, blank[axis], stop).moves());
        blank[axis] = stop;
    }
    moves
}

/// Random moves on a shaped board, of which none undoes the one before.
fn walk_any(start: &Puzzle, moves: usize, metric: Metric, random: &mut Random) -> Vec<Move> {
    let (mut board, mut walk) = (start.clone(), Vec::<Move>::new());
    for _ in 0..moves {
        let mut open = board.choices(metric);
        open.retain(|it| !walk.last().is_some_and(|&last| metric.is_needless(last, it.direction)));
        if open.is_empty() {
            break;
        }
        for mv in open[random.below(open.len())].moves() {
            board.slide(mv);
            walk.push(mv);
        }
    }
    walk
}
