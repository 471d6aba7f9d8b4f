//! Walls and several blanks, against a breadth-first search of its own.

use std::collections::HashMap;
use std::time::Duration;

use taquin::{
    Board, Generator, Goal, Guide, Method, Metric, Move, MoveReader, Notation, Options, Outcome,
    Pattern, Reader, Size, Solver,
};

use crate::truth::{size, solver};

const WALL: u16 = Board::WALL;
type Tiles = Vec<u16>;

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    /// Walls stay where they are.
    fn shuffled(&mut self, tiles: &[u16]) -> Tiles {
        let open = Vec::from_iter((0..tiles.len()).filter(|&cell| tiles[cell] != WALL));
        let mut tiles = tiles.to_vec();
        (1..open.len()).for_each(|at| tiles.swap(open[at], open[self.below(at + 1)]));
        tiles
    }

    /// Tiles from 1, and then so many blanks, around so many walls.
    fn goal(&mut self, size: Size, walls: usize, blanks: usize) -> Tiles {
        let cells = Vec::from_iter((0..size.cells()).map(|cell| u16::from(cell >= walls)));
        let open = self.shuffled(&cells);
        numbered(&Vec::from_iter(open.iter().map(|&it| it == 1)), blanks)
    }
}

fn numbered(is_open: &[bool], blanks: usize) -> Tiles {
    let mut tiles = 1..=(is_open.iter().filter(|&&it| it).count() - blanks) as u16;
    is_open.iter().map(|&it| if it { tiles.next().unwrap_or(0) } else { WALL }).collect()
}

fn next_boards(tiles: &[u16], size: Size, metric: Metric) -> Vec<Tiles> {
    let (rows, cols, mut all) = (size.rows() as isize, size.cols() as isize, Vec::new());
    for first in (0..tiles.len()).filter(|&cell| tiles[cell] == 0) {
        for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let (mut next, mut blank) = (tiles.to_vec(), first as isize);
            loop {
                let (row, col) = (blank / cols + down, blank % cols + right);
                let is_inside = (0..rows).contains(&row) && (0..cols).contains(&col);
                if !is_inside || [0, WALL].contains(&next[(row * cols + col) as usize]) {
                    break;
                }
                next.swap(blank as usize, (row * cols + col) as usize);
                blank = row * cols + col;
                all.push(next.clone());
                if metric == Metric::Single {
                    break;
                }
            }
        }
    }
    all
}

/// Every board that `start` reaches, with its distance and its number of shortest ways.
fn reached(start: &[u16], size: Size, metric: Metric) -> HashMap<Tiles, (usize, usize)> {
    let (mut known, mut level) = (HashMap::from([(start.to_vec(), (0, 1))]), vec![start.to_vec()]);
    while !level.is_empty() {
        for tiles in std::mem::take(&mut level) {
            let (distance, ways): (usize, usize) = known[&tiles];
            for next in next_boards(&tiles, size, metric) {
                let entry = known.entry(next.clone()).or_insert_with(|| {
                    level.push(next);
                    (distance + 1, 0)
                });
                entry.1 = entry.1.saturating_add(if entry.0 == distance + 1 { ways } else { 0 });
            }
        }
    }
    known
}

fn board(size: Size, tiles: &[u16]) -> Board {
    Board::with_like_tiles(size, tiles).unwrap()
}

/// Each move must be one of the search's own.
fn assert_solves(start: &Board, wanted: &Pattern, moves: &[Move]) {
    let mut board = start.clone();
    for &mv in moves {
        let legal = next_boards(board.tiles(), board.size(), Metric::Single);
        board.slide(mv).expect("an illegal move");
        assert!(legal.iter().any(|it| it == board.tiles()));
    }
    assert!(wanted.matches(&board), "{start} to {wanted}");
}

/// The verdict, the construction and the distance.
fn check(solver: &Solver, start: &Board, wanted: &Pattern, metric: Metric, truth: Option<usize>) {
    let goal = match wanted.cells().iter().copied().collect::<Option<Tiles>>() {
        Some(tiles) => Goal::Board(board(wanted.size(), &tiles)),
        None => Goal::Partial(wanted.clone()),
    };
    assert_eq!(start.is_solvable(&goal), Ok(truth.is_some()), "{start} to {goal}");
    let options = Options::new().goal(goal.clone()).metric(metric);
    match solver.solve(start, &options.clone().method(Method::Reduce)).unwrap() {
        Outcome::Solved(solution) => assert_solves(start, wanted, solution.moves()),
        Outcome::Unsolvable(why) => {
            let swapped = why.swap().map(|(a, b)| {
                let other = |&tile: &u16| {
                    if tile == a {
                        b
                    } else if tile == b {
                        a
                    } else {
                        tile
                    }
                };
                board(start.size(), &Vec::from_iter(start.tiles().iter().map(other)))
            });
            let mends = |it: Board| start.has_like_tiles() || it.is_solvable(&goal) == Ok(true);
            assert!(swapped.is_none_or(mends), "{start} to {goal}: {why}");
        }
        Outcome::Limit(limit) => panic!("{limit}"),
    }
    let distance = solver.distance(start, &options).unwrap().solved();
    assert_eq!(distance, truth, "{start} to {goal} in {metric}");
}

/// Every `step`th shape of up to 8 cells, with `samples` boards that reach the goal and as many of any kind.
fn check_small_shapes(step: usize, samples: usize) {
    let (solver, mut dice) = (solver(1), Dice(1));
    for size in [size("3x4"), size("2x6")] {
        let shapes = (1..1u32 << 12).filter(|open| open.count_ones() <= 8);
        for (open, blanks) in shapes.flat_map(|it| [(it, 1), (it, 2), (it, 3)]).step_by(step) {
            if blanks > open.count_ones() as usize {
                continue;
            }
            let goal = numbered(&Vec::from_iter((0..12).map(|cell| open >> cell & 1 == 1)), blanks);
            let (goal, metric) =
                (dice.shuffled(&goal), [Metric::Single, Metric::Multi][dice.below(2)]);
            let (truth, wanted) =
                (reached(&goal, size, metric), Pattern::from(&board(size, &goal)));
            let mut solvable = Vec::from_iter(truth.keys());
            solvable.sort();
            for _ in 0..samples {
                for tiles in [solvable[dice.below(solvable.len())].clone(), dice.shuffled(&goal)] {
                    check(
                        &solver,
                        &board(size, &tiles),
                        &wanted,
                        metric,
                        truth.get(&tiles).map(|it| it.0),
                    );
                }
            }
        }
    }
}

#[test]
fn some_small_shapes_agree_with_breadth_first_search() {
    check_small_shapes(7, 2);
}

#[test]
#[ignore = "it takes a minute"]
fn every_small_shape_agrees_with_breadth_first_search() {
    check_small_shapes(1, 6);
}

/// Like tiles keep the spaces of larger shapes small.
fn check_wide_goals(rounds: usize) {
    let (solver, mut dice) = (solver(1), Dice(2));
    for round in 0..rounds {
        let size = size(["3x4", "2x6", "4x4", "3x5", "3x3", "2x7"][round % 6]);
        let (open, blanks) = ((7 + dice.below(5)).min(size.cells() - 1), 1 + dice.below(4));
        let kinds = if open > 8 { 2 + dice.below(2) } else { 2 + dice.below(7) } as u16;
        let mut tiles = dice.goal(size, size.cells() - open, blanks);
        tiles.iter_mut().filter(|it| ![0, WALL].contains(it)).for_each(|it| *it = 1 + *it % kinds);
        let (start, metric) =
            (dice.shuffled(&tiles), [Metric::Single, Metric::Multi][dice.below(2)]);
        let mut truth = Vec::from_iter(reached(&start, size, metric));
        truth.sort();
        for attempt in 0..6 {
            let end = if attempt < 2 {
                truth[dice.below(truth.len())].0.clone()
            } else {
                dice.shuffled(&tiles)
            };
            let hidden = dice.below(4);
            let shown = |&tile: &u16| {
                (dice.below(4) >= hidden && (tile > 0 || hidden == 0 || attempt == 5))
                    .then_some(tile)
            };
            let wanted = Pattern::new(size, Vec::from_iter(end.iter().map(shown))).unwrap();
            let is_met = |tiles: &Tiles| {
                wanted.cells().iter().zip(tiles).all(|(it, tile)| it.is_none_or(|it| it == *tile))
            };
            let least = truth.iter().filter(|it| is_met(&it.0)).map(|it| it.1.0).min();
            check(&solver, &board(size, &start), &wanted, metric, least);
        }
    }
}

#[test]
fn like_tiles_and_partial_goals_agree_with_breadth_first_search() {
    check_wide_goals(400);
}

#[test]
#[ignore = "it takes a minute"]
fn many_wide_goals_agree_with_breadth_first_search() {
    check_wide_goals(6000);
}

#[test]
fn searches_from_both_ends_find_every_shortest_solution() {
    let mut dice = Dice(3);
    for goal in [
        "1 2 3 =/4 5 6 7/= = 8 0",
        "1 2 3 4/5 = 6 7/= = 0 0",
        "1 2 3/4 5 6/7 0 0",
        "1 1 2 2/3 = 3 4/4 5 0 =",
    ] {
        for metric in [Metric::Single, Metric::Multi] {
            let goal = Goal::read(goal, None).unwrap();
            let Goal::Board(solved) = &goal else { panic!("{goal} is whole") };
            let mut truth = Vec::from_iter(reached(solved.tiles(), solved.size(), metric));
            truth.sort_by_key(|it| (std::cmp::Reverse(it.1.0), it.0.clone()));
            for threads in [1, 2, 2] {
                let (tiles, (distance, ways)) = &truth[dice.below(truth.len().min(2000))];
                let (start, options) =
                    (board(solved.size(), tiles), Options::new().goal(goal.clone()).metric(metric));
                let exact = options.clone().method(Method::Ida);
                assert_eq!(
                    solver(threads).distance(&start, &exact),
                    Ok(Outcome::Solved(*distance)),
                    "{start}"
                );
                let all =
                    solver(threads).shortest_solutions(&start, &options).unwrap().solved().unwrap();
                assert_eq!(all.len(), *ways, "{start} in {metric}");
                let textbook = solver(1).solve(&start, &options.method(Method::Bfs).optimal(true));
                assert_eq!(textbook.unwrap().solved().unwrap().length(), *distance);
            }
        }
    }
}

#[test]
fn every_generated_board_gets_a_solution() {
    let (solver, mut dice) = (solver(1), Dice(4));
    let mut goals = Vec::from_iter((0..300).map(|round| {
        let size = Size::new(3 + dice.below(8), 3 + dice.below(8)).unwrap();
        let (walls, blanks) = (1 + size.cells() * dice.below(40) / 100, [1, 1, 2, 3, 5][round % 5]);
        board(size, &dice.goal(size, walls, blanks))
    }));
    // Corridors round pillars, where no square helps.
    for round in 0..200 {
        let size = Size::new(3 + 2 * dice.below(3), 5 + 2 * dice.below(3)).unwrap();
        let is_open = |cell: usize| {
            let (row, col) = (cell / size.cols(), cell % size.cols());
            let is_inner =
                (1..size.rows() - 1).contains(&row) && (1..size.cols() - 1).contains(&col);
            row % 2 + col % 2 == 0
                || row % 2 + col % 2 == 1 && dice.below(if is_inner { 3 } else { 12 }) > 0
        };
        goals.push(board(
            size,
            &numbered(&Vec::from_iter((0..size.cells()).map(is_open)), 1 + round % 4 / 3),
        ));
    }
    let hamming = "= = = = =/= = 1 1 1/= = 1 = 1/1 1 1 = 1/1 = 1 = 1/1 1 1 1 1";
    let ear_of_neighbours = "= = 1 1 1/= = 1 = 1/1 1 1 = 1/1 = 1 1 1/1 1 1 = =";
    let thetas = [hamming, ear_of_neighbours, "= 1 1 1 1/= 1 = = 1/1 1 1 = 1/1 = 1 = 1/1 1 1 1 1"];
    for text in thetas.repeat(5) {
        let size = Size::new(text.split('/').count(), 5).unwrap();
        goals.push(board(
            size,
            &numbered(&Vec::from_iter(text.split([' ', '/']).map(|it| it == "1")), 1),
        ));
    }
    for (seed, solved) in goals.iter().enumerate() {
        let goal = Goal::Board(solved.clone());
        let start = Generator::new(solved.size(), &goal, seed as u64).unwrap().random();
        let options = Options::new().goal(goal);
        let options = if seed % 3 == 0 {
            options.method(Method::Beam).width(8)
        } else {
            options.method(Method::Reduce)
        };
        let solution = solver.solve(&start, &options).unwrap().solved();
        assert_solves(
            &start,
            &solved.into(),
            solution.unwrap_or_else(|| panic!("{start}")).moves(),
        );
    }
}

#[test]
fn generated_boards_are_uniform_or_at_their_distance() {
    for text in [
        "1 2 3/4 = 5/6 7 0",
        "1 2 =/3 4 5/= 0 =",
        "1 2 3 0/= 4 = 0",
        "1 2 = 4/3 0 = 0",
        "1 2 3/4 = 0/5 6 0",
    ] {
        let goal = Goal::read(text, None).unwrap();
        let Goal::Board(solved) = &goal else { panic!("{goal} is whole") };
        let truth = reached(solved.tiles(), solved.size(), Metric::Single);
        let (mut generator, mut counts) =
            (Generator::new(solved.size(), &goal, 1).unwrap(), HashMap::new());
        (0..100 * truth.len()).for_each(|_| *counts.entry(generator.random()).or_insert(0) += 1);
        assert!(
            counts.keys().all(|it| truth.contains_key(it.tiles())) && counts.len() == truth.len(),
            "{text}"
        );
        assert!(counts.values().all(|count| (60..=145).contains(count)), "{text}");

        let farthest = truth.values().map(|it| it.0).max().unwrap();
        let found = generator.at_distance(farthest, &solver(1), &Options::new()).unwrap().unwrap();
        assert_eq!(truth[found.tiles()].0, farthest);
        assert!(generator.at_distance(farthest + 1, &solver(1), &Options::new()).is_err());
    }
    let goal = Goal::read("1 2 3 4/5 = 6 7/8 9 10 11/12 13 0 0", None).unwrap();
    let options = Options::new().goal(goal.clone());
    let far = Generator::new(size("4x4"), &goal, 1).unwrap().at_distance(22, &solver(1), &options);
    let proof =
        solver(1).solve(&far.unwrap().unwrap(), &options.method(Method::Astar).optimal(true));
    assert_eq!(proof.unwrap().solved().unwrap().length(), 22);
}

#[test]
fn moves_among_several_blanks_are_read_back() {
    for text in ["1 2 3/4 5 6/7 0 0", "1 1 1/2 2 2/0 0 0", "D L U/R = A/_ _ B"] {
        let reader = || Reader::new(None).toward(text).unwrap();
        let (goal, labels) =
            (Goal::read(text, None).unwrap(), reader().only(text).unwrap().labels());
        let mut generator = Generator::new(size("3x3"), &goal, 1).unwrap();
        for notation in
            [Notation::Tile, Notation::Compact, Notation::Blank, Notation::Numbers].repeat(5)
        {
            let start = generator.random();
            let solution = solver(1)
                .solve(&start, &Options::new().goal(goal.clone()))
                .unwrap()
                .solved()
                .unwrap();
            let written = notation.display(&start, solution.moves()).labels(labels).to_string();
            let replay =
                MoveReader::new(&start, Some(notation)).labels(labels).only(&written).unwrap();
            assert_eq!(replay.moves(), solution.moves(), "{start}: {written}");
        }
    }
    let start = board(size("2x2"), &[1, 1, 0, 0]);
    for (moves, cause) in [("D", "name the tile"), ("1D", "1@1D"), ("1@3D", "2 of tile 1")] {
        let replay = MoveReader::new(&start, None).only(moves).unwrap();
        assert!(replay.illegal().unwrap().cause().contains(cause), "{moves}");
    }
}

#[test]
fn hints_lead_home_however_the_blanks_are_numbered() {
    let goal = Goal::read("1 2 3 4/5 = 6 7/8 9 10 11/12 0 0 0", None).unwrap();
    let options = Options::new().goal(goal.clone()).time_limit(Duration::ZERO);
    let (mut start, mut guide) =
        (Generator::new(size("4x4"), &goal, 1).unwrap().random(), Guide::new());
    let mut left = usize::MAX;
    while let Some(hint) = guide.hint(&solver(1), &start, &options).unwrap().solved().unwrap() {
        assert!(hint.plan().length() < std::mem::replace(&mut left, hint.plan().length()));
        start.push(hint.slide());
        start = board(start.size(), start.tiles());
    }
    assert_eq!(Goal::Board(start), goal);
}

#[test]
fn walls_and_blanks_are_read_or_refused() {
    let read = |text: &str, goal: &str, blank: &str| {
        let reader =
            if blank.is_empty() { Reader::new(None) } else { Reader::new(None).blank(blank) };
        let mut reader = if goal.is_empty() { reader } else { reader.toward(goal).unwrap() };
        reader.only(text).map(|it| it.board().to_string()).map_err(|it| it.cause().to_owned())
    };
    for (text, goal, blank, board) in [
        ("1 2 3/4 = 5/6 0 7", "", "", "1 2 3/4 = 5/6 0 7"),
        ("1 2 3\n4 # 6\n7 0 8", "", "", "1 2 3/4 = 6/7 0 8"),
        ("_ = 1\n2 3 4", "", "", "0 = 1/2 3 4"),
        ("A = B/C _ D", "", "", "1 = 2/3 0 4"),
        ("[[1,2,3],[4,-2,5],[6,0,7]]", "", "", "1 2 3/4 = 5/6 0 7"),
        ("1 2 3/4 X 5/6 0 7", "", "0", "1 2 3/4 = 5/6 0 7"),
        ("1 -1/2 0", "", "0", "1 =/2 0"),
        ("# 1\n2 3\n0 4", "", "", "= 1/2 3/0 4"),
        ("1 2\n# 3\n0 4", "", "", "1 2/= 3/0 4"),
        ("4 1 3\n# # #\n0 2 5", "", "", "4 1 3/= = =/0 2 5"),
        ("= = 1\n= = 2\n= = 0", "", "", "= = 1/= = 2/= = 0"),
        ("1 2 3/4 0 5/6 0 7", "last", "", "1 2 3/4 0 5/6 0 7"),
        ("1 x\nx 2\nGoal:\n1 2\nx x", "", "", "1 0/0 2"),
        ("3,2,1=3450", "", "", "1 = 3/4 5 0"),
        ("10 20 30 40\n1\n4,3,1234A=78905B", "", "", "1 2 3 4/10 = 7 8/9 0 5 11"),
    ] {
        assert_eq!(read(text, goal, blank).as_deref(), Ok(board), "{text}");
    }
    let large = format!("{}0{}", "= ".repeat(32), format!("/{}", "= ".repeat(33)).repeat(32));
    for (text, goal, cause) in [
        ("1 2 3/4 0 5/6 0 7", "", "second blank"),
        ("1 2 3/4 X 5/6 0 7", "last", "either may be the blank"),
        ("1 2 3/4 = 6/7 0 9", "", "tile 9 is out of range"),
        ("1 2 2/4 = 5/6 0 7", "", "tile 2 is repeated"),
        ("1 2/3 =", "", "the blank (0) is missing"),
        ("1 =/2 0", "1 2/= 0", "only the board has one at row 1, column 2"),
        ("A B B C/A B B C/D _ _ E", "", "Klotski"),
        (&large, "", "at most 1024 cells"),
    ] {
        let fault = read(text, goal, "").expect_err(text);
        assert!(fault.contains(cause), "{text}: {fault}");
    }
}

#[test]
fn an_unsolvable_shape_has_a_reason() {
    for (text, goal, reason) in [
        ("2 = 1/= = 0", "last", "walls cut row 1, column 1 off from the tile"),
        ("2 1 = 3 0/", "last", "off from every blank"),
        ("2 1 3/4 = 5/6 7 0", "last", "ring through row 1, column 1"),
        ("2 1 3/4 5 6/= 7 0", "last", "odd number of swaps"),
        ("2 1 3 4 5/= = = 0 =", "last", "wants at row 1, column 2 can never get there"),
        ("0 = 1 0/", "1 = 0 0/", "walls cut"),
    ] {
        let entry = Reader::new(None).toward(goal).unwrap().only(text).unwrap();
        let outcome =
            solver(1).distance(entry.board(), &Options::new().goal(entry.goal().unwrap().clone()));
        assert!(
            matches!(&outcome, Ok(Outcome::Unsolvable(why)) if why.to_string().contains(reason)),
            "{outcome:?}"
        );
    }
}
