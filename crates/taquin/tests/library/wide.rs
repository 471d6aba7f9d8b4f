//! Partial goals and like tiles.

use std::collections::BTreeSet;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin::{
    Board, Deck, Draw, Generator, Goal, Heuristic, Method, Metric, Move, Options, Outcome, Pattern,
    Reader, Size,
};

use crate::truth::{assert_solves, board, breadth_first_from, random_boards, size, solve, solver};

fn arrangements(tiles: &[u16]) -> Vec<Vec<u16>> {
    let mut all = vec![Vec::new()];
    for &tile in tiles {
        let longer = all.iter().flat_map(|it: &Vec<u16>| {
            (0..=it.len()).map(|at| [&it[..at], &[tile], &it[at..]].concat())
        });
        all = BTreeSet::from_iter(longer).into_iter().collect();
    }
    all
}

/// The tiles, and a goal for them with like tiles, open cells, or both.
fn random_goal(size: Size, seed: u64) -> (Vec<u16>, Goal) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |count: usize| random.next_u32() as usize % count;
    let (has_likes, has_open) = (!seed.is_multiple_of(3), seed % 3 != 1);
    let kinds = 1 + below(size.cells());
    let mut tiles: Vec<u16> = (0..size.cells()).map(|it| if has_likes && it > 0 { 1 + below(kinds.min(size.cells() - 1)) } else { it } as u16).collect();
    (1..tiles.len()).for_each(|last| tiles.swap(last, below(last + 1)));
    let share = 1 + below(4);
    let cells: Vec<_> =
        tiles.iter().map(|&tile| Some(tile).filter(|_| !has_open || below(5) >= share)).collect();
    let goal = match cells.contains(&None) {
        true => Goal::Partial(Pattern::new(size, cells).unwrap()),
        false => Goal::Board(Board::with_like_tiles(size, tiles.clone()).unwrap()),
    };
    (tiles, goal)
}

/// Checks about `sample` boards, and the list of shortest solutions for a tenth of them.
fn assert_matches_the_search(shape: &str, seed: u64, sample: usize) {
    let (size, solver) = (size(shape), solver(1));
    let (tiles, goal) = random_goal(size, seed);
    let (all, wanted) = (arrangements(&tiles), goal.pattern(size).unwrap());
    let meets = |tiles: &&Vec<u16>| {
        wanted.cells().iter().zip(*tiles).all(|(it, tile)| it.is_none_or(|it| it == *tile))
    };
    for metric in [Metric::Single, Metric::Multi] {
        let truth =
            breadth_first_from(all.iter().filter(meets).cloned().collect(), size.cols(), metric);
        let options = Options::new().goal(goal.clone()).metric(metric);
        for (index, tiles) in all.iter().step_by(all.len().div_ceil(sample)).enumerate() {
            let (start, truth) =
                (Board::with_like_tiles(size, tiles.clone()).unwrap(), truth.get(tiles));
            let case = format!("{start} to {goal}, {metric}");
            assert_eq!(start.is_solvable(&goal), Ok(truth.is_some()), "{case}");
            let distance = solver.distance(&start, &options).unwrap().solved();
            assert_eq!(distance, truth.map(|it| it.0), "{case}");
            let Some(&(distance, ways)) = truth.filter(|_| index % 10 == 0) else { continue };
            let found = solve(&solver, &start, &goal, &options);
            assert_eq!((found.length(), found.is_optimal()), (distance, true), "{case}");
            let shortest = solver.shortest_solutions(&start, &options).unwrap().solved().unwrap();
            shortest.iter().for_each(|it| assert_solves(&start, &goal, it.moves()));
            let different = BTreeSet::from_iter(
                shortest.iter().map(|it| (it.length(), format!("{:?}", it.moves()))),
            );
            assert_eq!((shortest.len(), different.len()), (ways, ways), "{case}");
            assert!(different.iter().all(|it| it.0 == distance), "{case}");
            if metric == Metric::Single {
                assert!(start.estimates(&goal).unwrap().conflict <= distance, "{case}");
            }
        }
    }
}

#[test]
fn small_boards_match_breadth_first_search() {
    for shape in ["1x2", "1x5", "4x1", "2x2", "2x3", "3x2"] {
        (0..18).for_each(|seed| assert_matches_the_search(shape, seed, 720));
    }
    for (shape, seeds) in [("2x4", 0..6), ("4x2", 6..9), ("3x3", 9..12)] {
        seeds.for_each(|seed| assert_matches_the_search(shape, seed, 300));
    }
}

#[test]
#[ignore = "takes a minute; .ci/run runs it"]
fn every_board_of_up_to_nine_cells_matches_breadth_first_search() {
    for shape in ["1x7", "8x1", "1x9", "2x4", "4x2", "3x3"] {
        (20..26).for_each(|seed| assert_matches_the_search(shape, seed, usize::MAX));
    }
}

/// The ways of exactly so many slides to the goal, by trying them all.
fn ways(
    start: &Board,
    goal: &Pattern,
    metric: Metric,
    (length, last): (usize, Option<Move>),
) -> usize {
    if length == 0 {
        return goal.matches(start).into();
    }
    let is_new =
        |&mv: &Move| Some(mv.opposite()) != last && (metric == Metric::Single || Some(mv) != last);
    let mut count = 0;
    for mv in Move::ALL.into_iter().filter(is_new) {
        let mut next = start.clone();
        while next.slide(mv).is_some() {
            count += ways(&next, goal, metric, (length - 1, Some(mv)));
            if metric == Metric::Single {
                break;
            }
        }
    }
    count
}

/// These boards are too large for a table of all, so each board that meets the goal is searched for.
#[test]
fn goals_that_few_boards_meet_match_a_plain_search() {
    let goals =
        ["1 2 3 4/5 6 7 8/? ? ? ?", "1 2 ? 4 5 6/7 ? 9 10 0 ?", "1 1 3/4 5 6/7 8 8/10 0 11"];
    for (threads, goal) in [1, 2, 3].into_iter().zip(goals) {
        let (solver, goal) = (solver(threads), Goal::read(goal, None).unwrap());
        let size = match &goal {
            Goal::Partial(pattern) => pattern.size(),
            Goal::Board(board) => board.size(),
            _ => unreachable!(),
        };
        for (metric, walk) in [(Metric::Single, 17), (Metric::Multi, 8)] {
            let options = Options::new().goal(goal.clone()).metric(metric);
            let mut deck = Deck::new(Generator::new(size, &goal, 1).unwrap(), Draw::Walk(walk));
            for _ in 0..12 {
                let (start, wanted) = (
                    deck.deal(&solver, &options).unwrap().unwrap().board,
                    goal.pattern(size).unwrap(),
                );
                let counts =
                    (0..).map(|length| (length, ways(&start, &wanted, metric, (length, None))));
                let truth = counts.into_iter().find(|it| it.1 > 0).unwrap();
                for heuristic in [Heuristic::Auto, Heuristic::Tables] {
                    let all =
                        solver.shortest_solutions(&start, &options.clone().heuristic(heuristic));
                    let all = all.unwrap().solved().unwrap();
                    assert_eq!((all[0].length(), all.len()), truth, "{start} to {goal}, {metric}");
                }
            }
        }
    }
}

fn first_row(shape: &str) -> Goal {
    let size = size(shape);
    let cells = (0..size.cells()).map(|cell| (cell < size.cols()).then_some(cell as u16 + 1));
    Goal::Partial(Pattern::new(size, Vec::from_iter(cells)).unwrap())
}

#[test]
fn tables_agree_with_the_textbook_on_larger_boards() {
    let (solver, goal) = (solver(2), Goal::read("1 2 3 ?/? ? ? ?/? ? ? ?/? ? ? ?", None).unwrap());
    for metric in [Metric::Single, Metric::Multi] {
        let options = Options::new().goal(goal.clone()).metric(metric);
        for start in random_boards("4x4", &Goal::Last, 1, 8) {
            let plain = solver.distance(&start, &options.clone().method(Method::Bfs));
            assert_eq!(solver.distance(&start, &options), plain, "{start}");
        }
    }
}

#[test]
fn a_beam_finishes_a_large_row_in_fewer_moves_than_reduction() {
    let (solver, goal) = (solver(1), first_row("10x10"));
    let total = |options: Options| -> usize {
        random_boards("10x10", &Goal::Last, 1, 3)
            .iter()
            .map(|it| solve(&solver, it, &goal, &options).length())
            .sum()
    };
    assert!(
        4 * total(Options::new().method(Method::Beam).width(200))
            <= 3 * total(Options::new().method(Method::Reduce))
    );
}

#[test]
fn any_wide_goal_is_reached_by_every_quick_method() {
    let solver = solver(2);
    for (seed, shape) in (0..).zip(["2x9", "5x5", "4x7", "9x3", "12x12", "1x30"].repeat(3)) {
        let goal = random_goal(size(shape), seed).1;
        let start = Generator::new(size(shape), &goal, seed).unwrap().random();
        for method in [Method::Auto, Method::Reduce, Method::Human] {
            solve(
                &solver,
                &start,
                &goal,
                &Options::new().method(method).time_limit(Duration::from_millis(30)),
            );
        }
    }
}

#[test]
fn a_repeat_needs_a_goal_with_the_same_tiles() {
    let read = |text: &str| Reader::new(None).only(text);
    let entry = read("Start:\n2 1 1/1 2 0\nGoal:\n1 1 1/2 2 0").unwrap();
    let options = Options::new().goal(entry.goal().unwrap().clone());
    assert_eq!(solver(1).distance(entry.board(), &options), Ok(Outcome::Solved(6)));
    assert!(read("2 1 1/1 2 0").unwrap_err().to_string().contains("repeated"));
    assert!(read("Start:\n2 1 1/1 2 0\nGoal:\n1 1 2/2 2 0").is_err());
    assert!(read("1 2 3/? ? 0").is_err());
    let link = read("https://example.org/#v=2&board=2-1-1/1-2-0&goal=1-1-1/?-?-?&moves=R").unwrap();
    assert_eq!(
        (link.goal().unwrap().to_string().as_str(), link.moves()),
        ("1 1 1/? ? ?", Some("R"))
    );
}

#[test]
fn an_unsolvable_board_may_have_look_alike_tiles() {
    let Ok(Outcome::Unsolvable(why)) = solver(1).solve(&board("2 1/3 0"), &Options::new()) else {
        panic!()
    };
    assert!(why.to_string().contains("look alike"));
}

#[test]
fn a_part_is_mixed_and_the_rest_stays() {
    let mut generator =
        Generator::new(size("4x4"), &Goal::Last, 1).unwrap().mix(size("2x4")).unwrap();
    let boards = BTreeSet::from_iter((0..50).map(|_| generator.random().tiles().to_vec()));
    assert!(boards.len() > 45 && boards.iter().all(|it| it[..8] == [1, 2, 3, 4, 5, 6, 7, 8]));
    assert!(
        boards
            .into_iter()
            .all(|it| Board::new(size("4x4"), it).unwrap().is_solvable(&Goal::Last).unwrap())
    );
}
