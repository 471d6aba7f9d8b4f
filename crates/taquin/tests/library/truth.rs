//! A breadth-first search and a replay that share no code with the solver.

use std::collections::HashMap;

use taquin::{Board, Generator, Goal, Metric, Move, Options, Size, Solution, Solver};

pub fn solver(threads: usize) -> Solver {
    Solver::builder().threads(threads).cache(None).build()
}

pub fn size(text: &str) -> Size {
    text.parse().unwrap()
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn random_boards(shape: &str, goal: &Goal, seed: u64, count: usize) -> Vec<Board> {
    let mut generator = Generator::new(size(shape), goal, seed).unwrap();
    (0..count).map(|_| generator.random()).collect()
}

/// The standard goals, and one with the blank anywhere.
pub fn goals(shape: &str, seed: u64) -> [Goal; 4] {
    let given = random_boards(shape, &Goal::First, seed, 1).remove(0);
    [Goal::Last, Goal::First, Goal::Snail, Goal::Board(given)]
}

/// Returns the blank's new cell, or `None` if the move is illegal.
pub fn slide(tiles: &mut [u16], cols: usize, blank: usize, mv: Move) -> Option<usize> {
    let source = match mv {
        Move::Up if blank + cols < tiles.len() => blank + cols,
        Move::Down if blank >= cols => blank - cols,
        Move::Left if blank % cols + 1 < cols => blank + 1,
        Move::Right if !blank.is_multiple_of(cols) => blank - 1,
        _ => return None,
    };
    tiles.swap(blank, source);
    Some(source)
}

pub fn blank_of(tiles: &[u16]) -> usize {
    tiles.iter().position(|&tile| tile == 0).unwrap()
}

/// Every board that reaches `goal`, with its distance and its number of shortest solutions.
pub fn breadth_first(goal: &Board, metric: Metric) -> HashMap<Vec<u16>, (usize, usize)> {
    breadth_first_from(vec![goal.tiles().to_vec()], goal.size().cols(), metric)
}

/// The same for a goal that is any of the boards in `level`.
pub fn breadth_first_from(
    mut level: Vec<Vec<u16>>,
    cols: usize,
    metric: Metric,
) -> HashMap<Vec<u16>, (usize, usize)> {
    let mut known: HashMap<_, _> = level.iter().map(|goal| (goal.clone(), (0, 1))).collect();
    while !level.is_empty() {
        for tiles in std::mem::take(&mut level) {
            let (distance, ways) = known[&tiles];
            for mv in Move::ALL {
                let (mut next, mut blank) = (tiles.clone(), blank_of(&tiles));
                while let Some(moved) = slide(&mut next, cols, blank, mv) {
                    blank = moved;
                    let entry = known.entry(next.clone()).or_insert_with(|| {
                        level.push(next.clone());
                        (distance + 1, 0)
                    });
                    entry.1 += if entry.0 == distance + 1 { ways } else { 0 };
                    if metric == Metric::Single {
                        break;
                    }
                }
            }
        }
    }
    known
}

/// Every `step`th board, in a fixed order.
pub fn sample(goal: &Board, metric: Metric, step: usize) -> Vec<(Board, usize, usize)> {
    let mut all: Vec<_> = breadth_first(goal, metric).into_iter().collect();
    all.sort();
    let entry =
        |(tiles, (distance, ways))| (Board::new(goal.size(), tiles).unwrap(), distance, ways);
    all.into_iter().step_by(step).map(entry).collect()
}

pub fn assert_solves(start: &Board, goal: &Goal, moves: &[Move]) {
    let mut tiles = start.tiles().to_vec();
    let mut blank = blank_of(&tiles);
    for &mv in moves {
        blank = slide(&mut tiles, start.size().cols(), blank, mv).expect("an illegal move");
    }
    let wanted = goal.pattern(start.size()).unwrap();
    let is_met =
        wanted.cells().iter().zip(&tiles).all(|(wanted, tile)| wanted.is_none_or(|it| it == *tile));
    assert!(is_met, "{start} to {goal}");
}

/// Solves, and replays the solution.
pub fn solve(solver: &Solver, start: &Board, goal: &Goal, options: &Options) -> Solution {
    let outcome = solver.solve(start, &options.clone().goal(goal.clone())).unwrap();
    let solution = outcome.solved().unwrap_or_else(|| panic!("no solution of {start} to {goal}"));
    assert_solves(start, goal, solution.moves());
    assert!(solution.lower_bound() <= solution.length());
    solution
}
