//! The methods that work on the board as it was given, so that a person can follow them.

use super::bounds::Bounds;
use super::options::{Heuristic, Method, Options};
use super::outcome::{Limit, Solution};
use crate::construct::{matching, reduce};
use crate::control::Control;
use crate::exact::depth_first::Walker;
use crate::exact::general::General;
use crate::puzzle::{Board, Heuristics, Metric, Move, Puzzle};
use crate::study::{
    Estimator, GoalTest, Order, Priority, Problem, Rules, Tally, best_first, blind, deepening,
};

pub(super) fn lesson(
    board: &Board,
    puzzle: &Puzzle,
    metric: Metric,
    control: Control,
) -> Result<Solution, Limit> {
    let mut bounds = Bounds::new(puzzle, metric, control);
    let (moves, stages) = reduce::teach(board, matching::numbered(puzzle, 0), puzzle);
    bounds.raise(General::new(puzzle, metric, Default::default()).lower_bound());
    if metric == Metric::Single {
        bounds.raise(Heuristics::new(puzzle).conflict(&puzzle.kinds));
    }
    bounds.offer(moves);
    bounds.take_solution(bounds.stopped(Ok(()))).map(|solution| Solution { stages, ..solution })
}

pub(super) fn textbook(
    puzzle: &Puzzle,
    options: &Options,
    control: Control,
) -> Result<Solution, Limit> {
    let estimator = match (options.method, options.heuristic) {
        (Method::Bfs | Method::Dfs | Method::Iddfs, _) => Estimator::Zero,
        (_, Heuristic::Misplaced) => Estimator::Misplaced,
        (_, Heuristic::Conflict) => Estimator::Conflict,
        _ => Estimator::Manhattan,
    };
    let mut bounds = Bounds::new(puzzle, options.metric, control);
    let Rules { order, goal_test, node_limit } = options.rules;
    let order = order.map_or(Move::ALL, |mut order| {
        // The move that is generated last is followed first.
        if options.method == Method::Dfs {
            order.reverse();
        }
        order
    });
    let problem = &Problem::new(puzzle, options.metric, estimator, order);
    let mut tally = Tally::new(problem, options.trace.unwrap_or(0), node_limit, control);
    let [early, late] = [GoalTest::Generated, GoalTest::Expanded].map(|it| goal_test.unwrap_or(it));
    let weight = options.weight.unwrap_or(1.0);
    let found = match options.method {
        Method::Bfs => blind(problem, Order::OldestFirst, early, &mut tally),
        Method::Dfs => blind(problem, Order::NewestFirst, early, &mut tally),
        Method::Greedy => best_first(problem, Priority::Greedy, late, &mut tally),
        Method::Astar => best_first(problem, Priority::AStar { weight }, late, &mut tally),
        _ => deepening(problem, &mut tally),
    };
    (bounds.nodes, bounds.iterations) = (tally.generated, Some(tally.iterations));
    bounds.raise(tally.lower_bound);
    let ended = found.map(|moves| bounds.offer(moves));
    match bounds.take_solution(bounds.stopped(ended)) {
        Ok(solution) => Ok(Solution { effort: Some(tally.effort.into()), ..solution }),
        Err(limit) => Err(Limit { effort: Some(tally.effort.into()), ..limit }),
    }
}
