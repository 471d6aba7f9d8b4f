//! Textbook searches under other rules, against published counts; and their trees.

use taquin::{Goal, GoalTest, Heuristic, Method, Metric, Move, Options, Outcome, Stopped};

use crate::truth::{blank_of, board, random_boards, slide, solve, solver};

/// The blank goes up, down, left, right.
const ASSIGNMENT: [Move; 4] = [Move::Down, Move::Up, Move::Right, Move::Left];
/// The blank goes up, left, right, down.
const KORF: [Move; 4] = [Move::Down, Move::Right, Move::Left, Move::Up];

#[test]
fn a_common_assignment_s_counts_are_met() {
    for (start, method, length, expanded) in [
        ("6 1 8/4 0 2/7 3 5", Method::Bfs, 20, 54_094),
        ("6 1 8/4 0 2/7 3 5", Method::Dfs, 46_142, 51_015),
        ("8 6 4/2 1 3/5 7 0", Method::Bfs, 26, 166_786),
        ("8 6 4/2 1 3/5 7 0", Method::Dfs, 9_612, 9_869),
    ] {
        let options = Options::new().method(method).order(ASSIGNMENT).node_limit(u64::MAX);
        let options = options.goal_test(GoalTest::Expanded);
        let found = solve(&solver(1), &board(start), &Goal::First, &options);
        assert_eq!((found.length(), found.effort().unwrap().expanded()), (length, expanded));
        assert_eq!(found.is_optimal(), method == Method::Bfs);
    }
}

#[test]
fn ida_has_korf_s_count_but_for_the_start_of_each_later_iteration() {
    let options = Options::new().method(Method::Ida).order(KORF).optimal(true);
    let second = board("13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6");
    let found = solve(&solver(1), &second, &Goal::First, &options);
    let bounds = Vec::from_iter(found.iterations().iter().map(|it| it.bound));
    assert_eq!(bounds, [43, 45, 47, 49, 51, 53, 55]);
    assert_eq!(found.nodes() - (bounds.len() as u64 - 1), 15_300_442);
}

const METHODS: [Method; 6] =
    [Method::Bfs, Method::Dfs, Method::Iddfs, Method::Greedy, Method::Astar, Method::Ida];

#[test]
fn a_node_limit_is_exact() {
    let start = board("3 5 1/4 2 0");
    for method in METHODS {
        let within =
            |nodes| solver(1).solve(&start, &Options::new().method(method).node_limit(nodes));
        let nodes = within(u64::MAX).unwrap().solved().unwrap().nodes();
        assert!(within(nodes).unwrap().solved().is_some(), "{method}");
        let Ok(Outcome::Limit(limit)) = within(nodes - 1) else { panic!("{method}") };
        assert_eq!((limit.stopped(), limit.nodes()), (Stopped::NodeLimit, nodes - 1));
    }
}

#[test]
fn astar_that_tests_early_proves_nothing() {
    let early = Options::new().method(Method::Astar).goal_test(GoalTest::Generated);
    let start = board("3 5 1/4 2 0");
    assert!(solver(1).distance(&start, &early).is_err());
    let late = early.clone().goal_test(GoalTest::Expanded);
    let [early, late] = [early, late].map(|it| solve(&solver(1), &start, &Goal::Last, &it));
    assert!(early.nodes() <= late.nodes() && early.length() == late.length());
}

#[test]
fn a_tree_has_every_board_one_slide_from_its_parent_and_the_solution_marked() {
    for (start, metric) in random_boards("2x3", &Goal::Last, 1, 6)
        .iter()
        .zip([Metric::Single, Metric::Multi].into_iter().cycle())
    {
        for method in METHODS {
            let options = Options::new().method(method).metric(metric).trace(usize::MAX);
            let guided = if method == Method::Ida { Heuristic::Manhattan } else { Heuristic::Auto };
            let found = solve(&solver(1), start, &Goal::Last, &options.heuristic(guided));
            let (effort, mut marked) = (found.effort().unwrap(), Vec::new());
            let tree = effort.tree();
            let tiles =
                |at: usize| Vec::from_iter(tree[at].board.cells().iter().flatten().copied());
            assert_eq!(tree.len() as u64, found.nodes());
            for (index, node) in tree.iter().enumerate() {
                let Some((parent, step)) = node.origin else { continue };
                let mut made = tiles(parent);
                step.moves()
                    .fold(blank_of(&made), |blank, mv| slide(&mut made, 3, blank, mv).unwrap());
                assert_eq!((made, node.g), (tiles(index), tree[parent].g + 1));
                assert!(tree[parent].expansion.is_some());
                assert!(
                    node.expansion.is_none_or(|it| effort.trace()[it - 1].board() == &node.board)
                );
                marked.extend(step.moves().filter(|_| node.is_on_solution));
            }
            assert_eq!(marked, found.moves(), "{method} on {start}");
        }
    }
}
