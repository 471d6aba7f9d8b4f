//! The textbook searches, against searches written from the rules in docs/study.md.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use taquin::{Board, Goal, Heuristic, Method, Metric, Move, Options, Outcome, Stopped};

use crate::truth::{blank_of, board, random_boards, sample, slide, solve, solver};

type Tiles = Vec<u16>;
/// The length, and the boards expanded, generated, and at most on the frontier.
type Counts = (usize, u64, u64, u64);

fn successors(tiles: &Tiles) -> impl Iterator<Item = Tiles> {
    [Move::Up, Move::Down, Move::Left, Move::Right].into_iter().filter_map(|mv| {
        let mut next = tiles.clone();
        slide(&mut next, 3, blank_of(tiles), mv).map(|_| next)
    })
}

fn manhattan(tiles: &Tiles) -> usize {
    let away = |(cell, &tile): (usize, &u16)| {
        (cell / 3).abs_diff((tile as usize - 1) / 3) + (cell % 3).abs_diff((tile as usize - 1) % 3)
    };
    tiles.iter().enumerate().filter(|it| *it.1 != 0).map(away).sum()
}

fn misplaced(tiles: &Tiles) -> usize {
    (1..).zip(tiles).filter(|&(home, &tile)| tile != 0 && tile != home).count()
}

fn breadth_first(start: Tiles) -> Counts {
    let (mut seen, mut frontier) = (HashSet::from([start.clone()]), VecDeque::from([(start, 0)]));
    let (mut expanded, mut peak) = (0, 1);
    loop {
        let (tiles, depth) = frontier.pop_front().unwrap();
        expanded += 1;
        for next in successors(&tiles) {
            if seen.insert(next.clone()) {
                frontier.push_back((next.clone(), depth + 1));
                peak = peak.max(frontier.len() as u64);
                if manhattan(&next) == 0 {
                    return (depth + 1, expanded, seen.len() as u64, peak);
                }
            }
        }
    }
}

/// Ranks by `g_weight` x g + `h_weight` x h. Greedy search has no weight on g, and never reopens.
fn best_first(
    start: Tiles,
    (g_weight, h_weight): (usize, usize),
    h: fn(&Tiles) -> usize,
) -> Counts {
    let mut best = HashMap::from([(start.clone(), 0)]);
    let mut frontier = BinaryHeap::from([Reverse((0, 0, 0, 0, start))]);
    let (mut expanded, mut generated, mut peak) = (0, 1, 1);
    loop {
        let Reverse((_, _, _, g, tiles)) = frontier.pop().unwrap();
        if best[&tiles] < g {
            continue;
        } else if h(&tiles) == 0 {
            return (g, expanded, generated, peak);
        }

        expanded += 1;
        for next in successors(&tiles) {
            if best.get(&next).is_none_or(|&known| g_weight > 0 && g + 1 < known) {
                best.insert(next.clone(), g + 1);

                frontier.push(Reverse((
                    g_weight * (g + 1) + h_weight * h(&next),
                    h(&next),
                    generated,
                    g + 1,
                    next,
                )));
                (generated, peak) = (generated + 1, peak.max(frontier.len() as u64));
            }
        }
    }
}

fn deepening(start: Tiles, h: fn(&Tiles) -> usize) -> Counts {
    fn enter(
        path: &mut Vec<Tiles>,
        h: fn(&Tiles) -> usize,
        bounds: &mut (usize, usize),
        counts: &mut Counts,
    ) -> bool {
        let (tiles, g) = (path[path.len() - 1].clone(), path.len() - 1);
        *counts = (g, counts.1, counts.2 + 1, counts.3.max(path.len() as u64));
        if manhattan(&tiles) == 0 {
            return true;
        } else if g + h(&tiles).max(1) > bounds.0 {
            bounds.1 = bounds.1.min(g + h(&tiles).max(1));
            return false;
        }
        counts.1 += 1;
        let parent = g.checked_sub(1).map(|it| path[it].clone());
        successors(&tiles).filter(|next| Some(next) != parent.as_ref()).any(|next| {
            path.truncate(g + 1);
            path.push(next);
            enter(path, h, bounds, counts)
        })
    }
    let (mut bounds, mut counts) = ((h(&start), usize::MAX), (0, 0, 0, 0));
    while !enter(&mut vec![start.clone()], h, &mut bounds, &mut counts) {
        bounds = (bounds.1, usize::MAX);
    }
    counts
}

fn counts(start: &Board, options: Options) -> Counts {
    let solution = solve(
        &solver(1),
        start,
        &Goal::Last,
        &options.trace(0).time_limit(std::time::Duration::MAX),
    );
    let effort = solution.effort().unwrap();
    (solution.length(), effort.expanded(), solution.nodes(), effort.peak_frontier())
}

#[test]
fn the_counts_follow_the_documented_rules() {
    let by = |method| Options::new().method(method);
    for start in random_boards("3x3", &Goal::Last, 1, 4) {
        let tiles = || start.tiles().to_vec();
        assert_eq!(counts(&start, by(Method::Bfs)), breadth_first(tiles()));
        assert_eq!(counts(&start, by(Method::Astar)), best_first(tiles(), (1, 1), manhattan));
        assert_eq!(
            counts(&start, by(Method::Astar).weight(3.0)),
            best_first(tiles(), (1, 3), manhattan)
        );
        assert_eq!(
            counts(&start, by(Method::Astar).heuristic(Heuristic::Misplaced)),
            best_first(tiles(), (1, 1), misplaced)
        );
        assert_eq!(counts(&start, by(Method::Greedy)), best_first(tiles(), (0, 1), manhattan));
        assert_eq!(
            counts(&start, by(Method::Ida).heuristic(Heuristic::Manhattan)),
            deepening(tiles(), manhattan)
        );
    }
    let near = board("4 1 3/7 2 6/5 8 0");
    assert_eq!(counts(&near, by(Method::Iddfs)), deepening(near.tiles().to_vec(), |_| 0));
}

#[test]
fn no_search_generates_more_boards_than_there_are() {
    for method in [Method::Bfs, Method::Dfs, Method::Greedy] {
        assert!(counts(&board("8 6 7/2 5 4/3 0 1"), Options::new().method(method)).2 <= 181_440);
    }
}

#[test]
fn a_length_is_called_shortest_only_where_it_is() {
    let solver = solver(1);
    for metric in [Metric::Single, Metric::Multi] {
        for (start, distance, _) in sample(&board("1 2 3/4 5 0"), metric, 7) {
            for (method, is_exact) in [
                (Method::Bfs, true),
                (Method::Iddfs, true),
                (Method::Astar, true),
                (Method::Dfs, false),
                (Method::Greedy, false),
                (Method::Human, false),
            ] {
                let found = solve(
                    &solver,
                    &start,
                    &Goal::Last,
                    &Options::new().method(method).metric(metric),
                );
                assert!(
                    found.lower_bound() <= distance && (found.is_optimal() || !is_exact),
                    "{start} {method}"
                );
            }
        }
    }
}

#[test]
fn a_search_keeps_to_its_memory() {
    let solver = taquin::Solver::builder().memory(1 << 20).cache(None).build();
    for method in [Method::Bfs, Method::Dfs, Method::Astar] {
        let options = Options::new().method(method).time_limit(std::time::Duration::MAX);
        let outcome = solver.solve(&random_boards("5x5", &Goal::Last, 1, 1)[0], &options);
        assert!(
            matches!(outcome, Ok(Outcome::Limit(limit)) if limit.stopped() == Stopped::MemoryLimit)
        );
    }
}

#[test]
fn the_estimates_are_the_textbook_s() {
    let it = board("1 2 3 4/6 5 8 7/9 10 11 12/13 14 15 0").estimates(&Goal::Last).unwrap();
    assert_eq!((it.inversions, it.misplaced, it.manhattan, it.conflict), (2, 4, 4, 8));
}
