//! Proven answers.

use std::collections::HashSet;
use std::time::Duration;

use taquin::{Board, Cancel, Goal, Heuristic, Method, Metric, Move, Options, Outcome, Stopped};

use crate::truth::{self, board, size, solve, solver};

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

fn exact_ways(metric: Metric) -> Vec<Options> {
    let options = Options::new().metric(metric).optimal(true);
    let ida = |heuristic| options.clone().method(Method::Ida).heuristic(heuristic);
    let mut ways = vec![options.clone(), ida(Heuristic::Tables), ida(Heuristic::Manhattan)];
    ways.extend((metric == Metric::Single).then(|| ida(Heuristic::Conflict)));
    ways
}

fn arrangements(cells: u16) -> Vec<Vec<u16>> {
    (0..cells).fold(vec![vec![]], |shorter, tile| {
        let insert = |tiles: &Vec<u16>, at| [&tiles[..at], &[tile], &tiles[at..]].concat();
        shorter.iter().flat_map(|tiles| (0..=tiles.len()).map(|at| insert(tiles, at))).collect()
    })
}

#[test]
fn every_arrangement_of_tiny_boards_matches_breadth_first_search() {
    let solver = solver(1);
    for shape in ["2x3", "3x2", "2x2", "1x1", "1x4", "5x1"] {
        for (goal, metric) in
            truth::goals(shape, 3).iter().flat_map(|goal| METRICS.map(|metric| (goal, metric)))
        {
            let known = truth::breadth_first(&goal.board(size(shape)).unwrap(), metric);
            let breadth_first = Options::new().metric(metric).method(Method::Bfs);
            for options in exact_ways(metric).into_iter().chain([breadth_first]) {
                let options = options.goal(goal.clone());
                for tiles in arrangements(size(shape).cells() as u16) {
                    let expected = known.get(&tiles).map(|&(distance, _)| distance);
                    let start = Board::new(size(shape), tiles).unwrap();
                    let outcome = solver.distance(&start, &options).unwrap();
                    assert!(!matches!(outcome, Outcome::Limit(_)));
                    assert_eq!(outcome.solved(), expected, "{start} {options:?}");
                }
            }
        }
    }
}

/// The counts are those of the complete searches published in lightln2/SlidingTilesSolver.
#[test]
fn whole_state_spaces_match_the_published_counts() {
    let published = [
        ("2x3", Metric::Single, "1 2 3 5 6 7 10 12 12 16 23 25 28 39 44 40 29 21 18 12 6 1"),
        ("2x3", Metric::Multi, "1 3 4 6 8 12 15 18 22 30 36 45 42 30 28 24 18 9 5 3 1"),
        (
            "3x3",
            Metric::Single,
            "1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 \
            10878 16993 17110 23952 20224 24047 15578 14560 6274 3910 760 221 2",
        ),
        (
            "3x3",
            Metric::Multi,
            "1 4 8 16 32 64 127 244 454 856 1576 2854 5117 8588 13466 19739 26558 \
            31485 30985 23494 11751 3390 589 41 1",
        ),
    ];
    for (shape, metric, published) in published {
        let all = truth::sample(&Goal::Last.board(size(shape)).unwrap(), metric, 1);
        let boards: Vec<Board> = all.iter().map(|(board, ..)| board.clone()).collect();
        let mut counts = vec![0; published.split_whitespace().count()];
        solver(2).distance_each(&boards, &Options::new().metric(metric), |index, outcome| {
            assert_eq!(outcome, Ok(Outcome::Solved(all[index].1)), "{}", boards[index]);
            counts[all[index].1] += 1;
        });
        assert!(counts.iter().map(usize::to_string).eq(published.split_whitespace()));
    }
}

/// With tables, this is also the proof that the automaton keeps a shortest solution.
#[test]
fn tables_find_a_shortest_solution_of_every_small_board() {
    let solver = solver(1);
    for (shape, goal, step) in [
        ("3x3", Goal::Last, 1),
        ("2x4", Goal::Last, 1),
        ("3x3", Goal::Snail, 17),
        ("2x4", Goal::Snail, 3),
    ] {
        for metric in METRICS {
            let options = Options::new().metric(metric).heuristic(Heuristic::Tables).optimal(true);
            let step = if metric == Metric::Multi { 7 * step } else { step };
            for (start, distance, _) in
                truth::sample(&goal.board(size(shape)).unwrap(), metric, step)
            {
                assert_eq!(solve(&solver, &start, &goal, &options).length(), distance, "{start}");
            }
        }
    }
}

#[test]
fn all_shortest_solutions_are_as_many_as_breadth_first_paths() {
    let solver = solver(2);
    for (shape, step) in [("2x3", 1), ("3x3", 4001), ("4x2", 1501)] {
        for metric in METRICS {
            for (start, distance, ways) in
                truth::sample(&Goal::Last.board(size(shape)).unwrap(), metric, step)
            {
                for options in exact_ways(metric) {
                    let all =
                        solver.shortest_solutions(&start, &options).unwrap().solved().unwrap();
                    let distinct: HashSet<_> =
                        all.iter().map(|solution| solution.moves()).collect();
                    assert_eq!((all.len(), distinct.len()), (ways, ways), "{start} {options:?}");
                    for solution in &all {
                        truth::assert_solves(&start, &Goal::Last, solution.moves());
                        assert_eq!(solution.length(), distance);
                    }
                }
            }
        }
    }
}

#[test]
fn tables_and_threads_agree_with_the_plain_search() {
    let (one, many) = (solver(1), solver(3));
    for shape in ["3x4", "4x3"] {
        for goal in truth::goals(shape, 5) {
            for start in truth::random_boards(shape, &goal, 9, 6) {
                let length = |solver, heuristic| {
                    solve(solver, &start, &goal, &Options::new().optimal(true).heuristic(heuristic))
                        .length()
                };
                let plain = length(&one, Heuristic::Conflict);
                assert_eq!(
                    [plain; 3],
                    [Heuristic::Auto, Heuristic::Tables, Heuristic::Conflict]
                        .map(|way| length(&many, way))
                );
            }
        }
    }
}

/// Longer than the moves that a node remembers, in both metrics. No 2x6 board is farther than this
/// one's 80 moves, by the complete search.
#[test]
fn long_solutions_on_tables_have_the_right_length() {
    let (start, goal) = (board("0 11 4 3 2 1/6 5 10 9 8 7"), board("1 2 3 4 5 6/7 8 9 10 11 0"));
    let [single, multi] = METRICS.map(|metric| {
        let options =
            Options::new().metric(metric).method(Method::Ida).heuristic(Heuristic::Tables);
        [(&start, &goal), (&goal, &start)].map(|(from, to)| {
            solve(&solver(2), from, &Goal::Board(to.clone()), &options.clone().optimal(true))
                .length()
        })
    });
    assert_eq!(single, [80; 2]);
    assert!(multi[0] == multi[1] && multi[0] > 32);
}

/// Numbers 1, 12 and 79 of Korf (1985), and number 40 of Korf and Felner (2002).
#[test]
fn published_boards_have_their_published_lengths() {
    let solver = solver(2);
    for (start, goal, length) in [
        ("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", Goal::First, 57),
        ("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", Goal::First, 45),
        ("0 1 9 7/11 13 5 3/14 12 4 2/8 6 10 15", Goal::First, 42),
        ("2 24 19 14 3/16 11 6 10 5/7 20 17 1 4/9 0 22 15 13/18 12 21 8 23", Goal::Last, 82),
    ] {
        let found = solve(&solver, &board(start), &goal, &Options::new().optimal(true));
        assert_eq!((found.length(), found.stopped()), (length, Stopped::Proven));
    }
}

#[test]
fn nearly_solved_large_boards_get_a_proof() {
    for shape in ["10x10", "3x40", "256x256"] {
        let mut start = Goal::Last.board(size(shape)).unwrap();
        // Sixteen different tiles each go one cell from home, so no fewer moves can undo it.
        for mv in [[Move::Down; 2].as_slice(), &[Move::Right; 8], &[Move::Up; 2], &[Move::Left; 4]]
            .concat()
        {
            start.slide(mv).unwrap();
        }
        let solution = solve(&solver(2), &start, &Goal::Last, &Options::new().optimal(true));
        assert_eq!((solution.length(), solution.stopped()), (16, Stopped::Proven));
    }
}

#[test]
fn limits_give_bounds_and_never_a_distance() {
    let start = &truth::random_boards("6x6", &Goal::Last, 1, 1)[0];
    let cancel = Cancel::new();
    cancel.cancel();
    let small = taquin::Solver::builder().cache(None).memory(1 << 20).build();
    for (options, stopped) in [
        (Options::new().time_limit(Duration::ZERO), Stopped::TimeLimit),
        (Options::new().cancel(cancel), Stopped::Interrupted),
        (Options::new().method(Method::Bfs), Stopped::MemoryLimit),
    ] {
        let Ok(Outcome::Limit(limit)) = small.distance(start, &options) else {
            panic!("{options:?}")
        };
        assert_eq!(limit.stopped(), stopped);
        assert!((1..=limit.upper_bound().unwrap_or(usize::MAX)).contains(&limit.lower_bound()));
    }
}

/// A change that is meant to alter the search updates these; any other must not.
#[test]
fn node_count_signature() {
    let signature = |shape, metric, heuristic| {
        let (solver, boards) = (solver(1), truth::random_boards(shape, &Goal::Last, 1, 8));
        let options =
            Options::new().method(Method::Ida).metric(metric).heuristic(heuristic).optimal(true);
        boards.iter().map(|start| solve(&solver, start, &Goal::Last, &options).nodes()).sum::<u64>()
    };
    let found = [
        signature("3x3", Metric::Single, Heuristic::Manhattan),
        signature("3x4", Metric::Single, Heuristic::Conflict),
        signature("3x4", Metric::Multi, Heuristic::Tables),
    ];
    // If these change, so may the subtrees of a checkpoint: see `cluster::SEARCH_VERSION`.
    assert_eq!(found, [21_959, 1_506_632, 1_989_738]);
}

#[test]
fn optimal_moves_are_those_that_near_the_goal() {
    let solver = solver(2);
    for (shape, goal, step) in
        [("2x3", Goal::Snail, 1), ("2x4", Goal::First, 97), ("1x4", Goal::Last, 1)]
    {
        for metric in METRICS {
            let solved = goal.board(size(shape)).unwrap();
            let known = truth::breadth_first(&solved, metric);
            for (start, distance, _) in truth::sample(&solved, metric, step) {
                let nears = |&mv: &Move| {
                    let mut next = start.clone();
                    let after =
                        std::iter::from_fn(|| next.slide(mv).map(|_| known[next.tiles()].0));
                    after
                        .take(if metric == Metric::Single { 1 } else { 9 })
                        .any(|left| left < distance)
                };
                let expected: Vec<Move> = Move::ALL.into_iter().filter(nears).collect();
                for options in exact_ways(metric) {
                    let found = solver.optimal_moves(&start, &options.goal(goal.clone()));
                    assert_eq!(found, Ok(Outcome::Solved(expected.clone())), "{start} {metric}");
                }
            }
        }
    }
}

#[test]
#[cfg(feature = "internal")]
fn the_branches_of_an_iteration_hold_a_solution_only_at_the_distance() {
    use taquin::cluster::{Branch, Findings, Share, split_branch};
    let solver = solver(1);
    for metric in METRICS {
        let goal = board("1 2 3 4/5 6 7 0");
        for (index, (start, distance, _)) in
            truth::sample(&goal, metric, 211).into_iter().enumerate()
        {
            let is_from_goal = index % 2 == 1;
            let (root, mut prefixes) =
                (if is_from_goal { &goal } else { &start }, vec![Vec::new()]);
            for _ in 0..distance.saturating_sub(3).min(5) {
                prefixes =
                    prefixes.iter().flat_map(|prefix| split_branch(root, prefix, metric)).collect();
            }
            for options in exact_ways(metric) {
                let share =
                    Share::new(&solver, &start, &options, is_from_goal).unwrap().solved().unwrap();
                for length in [distance.saturating_sub(2), distance] {
                    let found = prefixes.iter().find_map(|prefix| {
                        let branch = Branch {
                            prefix,
                            length,
                            sharers: Some(2),
                            expected_nodes: 0,
                            most_nodes: u64::MAX,
                        };
                        match share.search(&solver, branch, &options).unwrap().solved().unwrap().0 {
                            Findings::Solutions(mut solutions) => solutions.pop(),
                            _ => None,
                        }
                    });
                    found.iter().for_each(|moves| truth::assert_solves(&start, &Goal::Last, moves));
                    assert_eq!(
                        found.map(|moves| metric.length(&moves)),
                        (length == distance).then_some(distance)
                    );
                }
            }
        }
    }
}

#[test]
fn tables_past_32_cells_agree_with_linear_conflicts() {
    let (solver, ida) = (solver(2), Options::new().method(Method::Ida).optimal(true));
    let mut generator = taquin::Generator::new(size("11x3"), &Goal::Last, 1).unwrap();
    let mut nodes = [0; 2];
    for distance in [1, 20, 41, 56, 57] {
        let start = generator
            .at_distance(distance, &solver, &ida.clone().heuristic(Heuristic::Conflict))
            .unwrap()
            .unwrap();
        for (nodes, heuristic) in nodes.iter_mut().zip([Heuristic::Conflict, Heuristic::Tables]) {
            let solution = solve(&solver, &start, &Goal::Last, &ida.clone().heuristic(heuristic));
            assert_eq!((solution.length(), solution.is_optimal()), (distance, true));
            *nodes += solution.nodes();
        }
    }
    assert!(nodes[1] < nodes[0], "{nodes:?}");
}

#[test]
fn every_improvement_is_a_solution_of_the_callers_board() {
    let start = truth::random_boards("4x7", &Goal::First, 1, 1).remove(0);
    let (sender, heard) = std::sync::mpsc::channel();
    let options = Options::new().method(Method::Beam).width(50).on_event(move |event| {
        if let taquin::Event::Improved { moves, .. } = event {
            sender.send(moves.to_vec()).unwrap();
        }
    });
    let best = solve(&solver(1), &start, &Goal::First, &options);
    let heard: Vec<_> = heard.try_iter().collect();
    heard.iter().for_each(|moves| truth::assert_solves(&start, &Goal::First, moves));
    assert!(heard.len() == 2 && heard[1] == best.moves());
}

/// Once tables are open, such boards are searched side by side.
#[test]
fn a_batch_of_small_boards_agrees_with_searches_that_have_no_tables() {
    let plain = Options::new().method(Method::Ida).heuristic(Heuristic::Conflict);
    for (shape, goal) in
        ["3x4", "4x3"].into_iter().flat_map(|it| truth::goals(it, 2).map(|goal| (it, goal)))
    {
        let mut boards = truth::random_boards(shape, &goal, 5, 30);
        boards[20] = goal.board(size(shape)).unwrap();
        boards.splice(10..10, truth::random_boards(shape, &Goal::Snail, 6, 4));
        let options = Options::new().goal(goal.clone()).heuristic(Heuristic::Tables).optimal(true);
        let (solver, mut answered) = (solver(2), 0);
        solver.solve_each(&boards, &options, |index, outcome| {
            assert_eq!(index, answered);
            answered += 1;
            let length = outcome.unwrap().solved().map(|solution| {
                truth::assert_solves(&boards[index], &goal, solution.moves());
                assert!(solution.is_optimal());
                solution.length()
            });
            let alone = solver.distance(&boards[index], &plain.clone().goal(goal.clone()));
            assert_eq!(length, alone.unwrap().solved());
        });
        assert_eq!(answered, boards.len());
    }
}
