//! The methods that work on the board as it was given, so that a person can follow them.

use super::bounds::Bounds;
use super::options::{Heuristic, Method, Options};
use super::outcome::{Limit, Solution};
use super::puzzle::WidePuzzle;
use crate::board::{Board, Gauge, Metric};
use crate::control::Control;
use crate::exact::wide::Flow;
use crate::study::{Estimator, Order, Priority, Problem, Tally, best_first, blind, deepening};
use crate::{matching, reduce};

pub(super) fn lesson(
    board: &Board,
    puzzle: &WidePuzzle,
    control: Control,
) -> Result<Solution, Limit> {
    let (sorting, mut bounds) = (&puzzle.sorting, Bounds::new(puzzle, control));
    let (moves, stages) = reduce::teach(board, matching::numbered(sorting, 0), sorting);
    bounds.raise(Flow::new(sorting).moves_needed(puzzle.metric));
    if puzzle.metric == Metric::Single {
        bounds.raise(Gauge::new(sorting).conflict(&sorting.kinds));
    }
    bounds.offer(moves);
    bounds.take_solution(bounds.stopped(Ok(()))).map(|solution| Solution { stages, ..solution })
}

pub(super) fn textbook(
    puzzle: &WidePuzzle,
    options: &Options,
    control: Control,
) -> Result<Solution, Limit> {
    let estimator = match (options.method, options.heuristic) {
        (Method::Bfs | Method::Dfs | Method::Iddfs, _) => Estimator::Zero,
        (_, Heuristic::Misplaced) => Estimator::Misplaced,
        (_, Heuristic::Conflict) => Estimator::Conflict,
        _ => Estimator::Manhattan,
    };
    let mut bounds = Bounds::new(puzzle, control);
    let problem = &Problem::new(&puzzle.sorting, puzzle.metric, estimator);
    let mut tally = Tally::new(options.trace.unwrap_or(0), control);
    let found = match options.method {
        Method::Bfs => blind(problem, Order::OldestFirst, &mut tally),
        Method::Dfs => blind(problem, Order::NewestFirst, &mut tally),
        Method::Greedy => best_first(problem, Priority::Greedy, &mut tally),
        Method::Astar => best_first(
            problem,
            Priority::AStar { weight: options.weight.unwrap_or(1.0) },
            &mut tally,
        ),
        _ => deepening(problem, &mut tally),
    };
    bounds.nodes = tally.generated;
    bounds.raise(tally.lower_bound);
    let ended = found.map(|moves| bounds.offer(moves));
    match bounds.take_solution(bounds.stopped(ended)) {
        Ok(solution) => Ok(Solution { effort: Some(tally.effort), ..solution }),
        Err(limit) => Err(Limit { effort: Some(tally.effort), ..limit }),
    }
}
