//! Short solutions. Fixed widths keep these free of timing.

use taquin::{Board, Goal, Method, Metric, Move, Options, Outcome};

use crate::truth::{self, solve, solver};

fn beam(width: usize) -> Options {
    Options::new().method(Method::Beam).width(width)
}

/// Total length over total Manhattan sum.
fn ratio(shape: &str, goal: &Goal, count: usize, options: &Options) -> f64 {
    let boards = truth::random_boards(shape, goal, 7, count);
    let length: usize =
        boards.iter().map(|start| solve(&solver(2), start, goal, options).length()).sum();
    length as f64 / boards.iter().map(|start| start.manhattan(goal).unwrap()).sum::<usize>() as f64
}

#[test]
fn a_width_gives_the_same_moves_on_any_threads() {
    for (shape, width) in [("5x5", 3000), ("14x14", 600), ("32x32", 10)] {
        let start = &truth::random_boards(shape, &Goal::Last, 1, 1)[0];
        let moves =
            |threads| solve(&solver(threads), start, &Goal::Last, &beam(width)).moves().to_vec();
        assert_eq!(moves(1), moves(3));
    }
}

#[test]
fn modest_beams_are_short_at_every_size() {
    for (shape, goal, count, most) in [
        ("6x6", Goal::Last, 8, 1.48),
        ("7x7", Goal::Snail, 4, 1.50),
        ("10x10", Goal::First, 2, 1.50),
        ("20x20", Goal::Last, 1, 1.65),
        ("10x30", Goal::Snail, 1, 1.75),
        ("40x40", Goal::Snail, 1, 1.55),
        ("3x100", Goal::Last, 1, 1.90),
    ] {
        let found = ratio(shape, &goal, count, &beam(300));
        assert!(found < most, "{shape}: {found}");
    }
}

#[test]
fn wider_beams_are_shorter() {
    assert!(ratio("6x6", &Goal::Last, 10, &beam(2000)) < ratio("6x6", &Goal::Last, 10, &beam(50)));
}

#[test]
fn the_multi_metric_saves_slides() {
    for shape in ["6x6", "16x16"] {
        let start = &truth::random_boards(shape, &Goal::Last, 1, 1)[0];
        let slides = |metric| {
            Metric::Multi
                .length(solve(&solver(1), start, &Goal::Last, &beam(200).metric(metric)).moves())
        };
        assert!(slides(Metric::Multi) as f64 <= 0.8 * slides(Metric::Single) as f64, "{shape}");
    }
}

fn solved_tiles(shape: &str) -> Vec<u16> {
    Goal::Last.board(truth::size(shape)).unwrap().tiles().to_vec()
}

/// `inner` set into a solved board of `side`, so that its last cell is at `corner`.
fn inlaid(inner: &Board, side: usize, corner: usize) -> Board {
    let (shape, count) = (side.to_string(), inner.size().cols());
    let (solved, mut tiles) = (solved_tiles(&shape), solved_tiles(&shape));
    let cell = |at: usize| corner - (count - 1 - at / count) * side - (count - 1 - at % count);
    for (at, &tile) in inner.tiles().iter().enumerate() {
        tiles[cell(at)] = solved[cell((usize::from(tile) + count * count - 1) % (count * count))];
    }
    Board::new(truth::size(&shape), tiles).unwrap()
}

#[test]
fn a_mixed_corner_is_solved_as_if_alone() {
    for corner in truth::random_boards("6x6", &Goal::Last, 3, 3) {
        let [alone, whole] = [corner.clone(), inlaid(&corner, 40, 1599)]
            .map(|start| solve(&solver(1), &start, &Goal::Last, &beam(300)).length());
        assert_eq!(whole, alone);
    }
}

#[test]
fn a_far_patch_costs_the_way_there_and_back() {
    let patch = truth::board("5 1 7 3/9 2 11 4/13 6 15 8/14 12 10 0");
    assert!(patch.is_solvable(&Goal::Last).unwrap());
    let solution = solve(&solver(1), &inlaid(&patch, 40, 5 * 40 + 5), &Goal::Last, &beam(300));
    let (way, manhattan) = (2 * (39 - 5), patch.manhattan(&Goal::Last).unwrap());
    assert!(solution.lower_bound() >= 2 * way + manhattan, "{}", solution.lower_bound());
    assert!(solution.length() <= 2 * way + 3 * manhattan, "{}", solution.length());
}

#[test]
fn far_swaps_cost_a_few_moves_a_step() {
    let mut tiles = solved_tiles("40");
    tiles.swap(3, 1470);
    tiles.swap(38, 1200);
    let start = Board::new(truth::size("40"), tiles).unwrap();
    let length = solve(&solver(1), &start, &Goal::Last, &beam(50)).length();
    assert!(length <= 7 * start.manhattan(&Goal::Last).unwrap(), "{length}");
}

#[test]
fn a_scramble_is_undone_in_about_its_own_length() {
    let mut start = Goal::Last.board(truth::size("90")).unwrap();
    let (mut made, mut back) = (0, None);
    for &draw in truth::random_boards("30", &Goal::Last, 1, 1)[0].tiles() {
        let mv = Move::ALL[usize::from(draw) % 4];
        if Some(mv) != back && start.slide(mv).is_some() {
            (made, back) = (made + 1, Some(mv.opposite()));
        }
    }
    let length = solve(&solver(2), &start, &Goal::Last, &beam(300)).length();
    assert!(length <= made * 5 / 4, "{length} for {made}");
}

/// The goal after so many long slides, along rows and columns in turn.
fn slid(side: usize, slides: usize) -> Board {
    let mut board = Goal::Last.board(truth::size(&side.to_string())).unwrap();
    let draws = &truth::random_boards("30", &Goal::Last, 2, 1)[0];
    for (number, &draw) in draws.tiles()[..slides].iter().enumerate() {
        let from = [board.blank() / side, board.blank() % side][number % 2];
        let to = (from + 1 + usize::from(draw) % (side - 1)) % side;
        let mv =
            [[Move::Down, Move::Up], [Move::Right, Move::Left]][number % 2][usize::from(to > from)];
        (0..from.abs_diff(to)).for_each(|_| _ = board.slide(mv).unwrap());
    }
    board
}

#[test]
fn long_slides_are_undone_one_by_one() {
    for (side, slides) in [(40, 30), (64, 60), (200, 50)] {
        let options = beam(300).metric(Metric::Multi);
        let length = solve(&solver(2), &slid(side, slides), &Goal::Last, &options).length();
        assert!(length <= 2 * slides, "{length} for {slides}");
    }
}

#[test]
fn a_mixed_column_and_a_tile_beside_it_cost_a_few_moves_a_step() {
    let (mut tiles, solved) = (solved_tiles("48"), solved_tiles("48"));
    let cells = Vec::from_iter((0..48).map(|row| 48 * row).chain([1]));
    (0..49).for_each(|at| tiles[cells[at]] = solved[cells[(at + 20) % 49]]);
    let start = Board::new(truth::size("48"), tiles).unwrap();
    let length = solve(&solver(2), &start, &Goal::Last, &beam(300)).length();
    assert!(length <= 4 * start.manhattan(&Goal::Last).unwrap(), "{length}");
}

/// To carry a tile takes up to 5 moves a step, and each is carried there and back for half its way.
#[test]
fn far_swaps_cost_no_more_than_carrying_their_tiles() {
    for swaps in [2, 100, 200] {
        let mut tiles = solved_tiles("50");
        (0..swaps).for_each(|swap| tiles.swap(swap * 1237 % 2499, (swap * 761 + 1540) % 2499));
        let start = Board::new(truth::size("50"), tiles).unwrap();
        let length = solve(&solver(2), &start, &Goal::Last, &beam(30)).length();
        assert!(length <= 6 * start.manhattan(&Goal::Last).unwrap(), "{swaps}: {length}");
    }
}

#[test]
fn the_first_solution_of_a_large_board_is_woven() {
    let at_once = Options::new().time_limit(std::time::Duration::ZERO);
    let found = ratio("100x100", &Goal::Last, 1, &at_once);
    assert!(found <= 3.0, "{found}");
}

#[test]
fn naming_the_blank_adds_little_to_a_partial_goal() {
    let start = &truth::random_boards("24", &Goal::Last, 1, 1)[0];
    let [named, free] = [Some(0), None].map(|blank| {
        let last_row = (0..575).map(|cell| (cell >= 552).then_some(cell + 1));
        let pattern = taquin::Pattern::new(start.size(), Vec::from_iter(last_row.chain([blank])));
        let options = beam(50).goal(Goal::Partial(pattern.unwrap()));
        solver(2).solve(start, &options).unwrap().solved().unwrap().length()
    });
    assert!(100 * named <= 115 * free, "{named} and {free}");
}

/// A beam that minds only distances leaves two tiles swapped in a corridor, which takes hundreds of moves.
#[test]
fn a_beam_puts_the_corridors_of_a_small_board_in_order() {
    for text in ["6,5,23FH867AND5B1=MC4IPQ9TGLJK=O0S", "6,6,J2=D9=0E8A4C71MBH=F==5G=VQY=ZNWXPRTU"] {
        let outcome = solver(2).solve(&text.parse().unwrap(), &beam(3000)).unwrap();
        assert!(matches!(&outcome, Outcome::Solved(it) if it.length() < 150), "{outcome:?}");
    }
}
