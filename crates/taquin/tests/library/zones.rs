//! The goals `rows` and `fringe`, against a breadth-first search from every board that meets them.

use taquin::{Board, Goal, Metric, Options, Outcome, Reader};

use crate::truth::{breadth_first_from, size, solver};

fn arrangements(cells: u16) -> Vec<Vec<u16>> {
    (0..cells).fold(vec![Vec::new()], |all, tile| {
        let longer = |tiles: &Vec<u16>, at| [&tiles[..at], &[tile], &tiles[at..]].concat();
        all.iter().flat_map(|tiles| (0..=tiles.len()).map(move |at| longer(tiles, at))).collect()
    })
}

#[test]
fn distances_agree_with_breadth_first_search() {
    let solver = solver(1);
    for shape in ["2x2", "2x3", "3x2", "1x4", "4x1", "2x4", "4x2"].map(size) {
        let (cells, cols, all) = (shape.cells(), shape.cols(), arrangements(shape.cells() as u16));
        for (goal, metric) in [Goal::Rows, Goal::Fringe]
            .into_iter()
            .flat_map(|goal| [Metric::Single, Metric::Multi].map(|it| (goal.clone(), it)))
        {
            let zone = |cell: usize| match goal {
                Goal::Rows => cell / cols,
                _ => (cell / cols).min(cell % cols),
            };
            let home = |tile: u16| (usize::from(tile) + cells - 1) % cells;
            let is_met = |tiles: &&Vec<u16>| (0..cells).all(|it| zone(it) == zone(home(tiles[it])));
            let known =
                breadth_first_from(all.iter().filter(is_met).cloned().collect(), cols, metric);
            let options = Options::new().goal(goal.clone()).metric(metric);
            let pattern = goal.pattern(shape).unwrap();
            for tiles in all.iter().step_by(all.len() / 50 + 1) {
                let mut board = Board::new(shape, tiles.clone()).unwrap();
                let found = solver.solve(&board, &options.clone().optimal(true)).unwrap().solved();
                let least = known.get(tiles).map(|it| it.0);
                assert_eq!(found.as_ref().map(|it| it.length()), least, "{board} to {goal}");
                assert_eq!(pattern.matches(&board), least == Some(0));
                found.iter().flat_map(|it| it.moves()).for_each(|&mv| _ = board.slide(mv));
                assert_eq!(is_met(&&board.tiles().to_vec()), least.is_some());
            }
        }
    }
}

#[test]
fn shaped_boards_have_rows_too() {
    let distance = |text: &str, goal: &str| {
        let entry = Reader::new(None).toward(goal).unwrap().only(text).unwrap();
        solver(1).distance(entry.board(), &Options::new().goal(entry.goal().unwrap().clone()))
    };
    assert_eq!(distance("2 = 0/3 4 1", "rows"), Ok(Outcome::Solved(1)));
    assert_eq!(distance("0 3 2/1 0 4", "rows"), Ok(Outcome::Solved(1)));
    assert_eq!(distance("2 1/0 0/4 3", "rows"), Ok(Outcome::Solved(2)));
    assert!(distance("1 2 3 4/5 6 7 8/9 10 11 12/13 0 0 0", "fringe").is_err());
}
