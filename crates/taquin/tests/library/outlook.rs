//! Unfinished attempts, against breadth-first search.

use taquin::{Goal, Metric, Move, Options};

use crate::truth::{assert_solves, blank_of, board, breadth_first, random_boards, slide, solver};

#[test]
fn an_attempt_can_be_shortest_if_a_shortest_solution_begins_with_it() {
    let (solver, mut verdicts) = (solver(1), Vec::new());
    for metric in [Metric::Single, Metric::Multi] {
        let (known, options) =
            (breadth_first(&board("1 2 3/4 5 0"), metric), Options::new().metric(metric));
        for start in random_boards("2x3", &Goal::Last, 1, 12) {
            let shortest = solver.shortest_solutions(&start, &options).unwrap().solved().unwrap();
            assert_eq!(shortest.len(), known[start.tiles()].1);
            for code in 0..64 {
                let mut tiles = start.tiles().to_vec();
                let mut is_legal = |&mv: &Move| {
                    let blank = blank_of(&tiles);
                    slide(&mut tiles, 3, blank, mv).is_some()
                };
                let moves = [0, 2, 4].map(|shift| Move::ALL[code >> shift & 3]);
                let moves = Vec::from_iter(moves.into_iter().take_while(&mut is_legal));
                let outlook = solver.outlook(&start, &moves, &options).unwrap().solved().unwrap();
                let can = shortest.iter().any(|it| it.moves().starts_with(&moves));
                assert_eq!(outlook.can_be_shortest(), Some(can), "{moves:?} on {start}");
                assert_solves(&start, &Goal::Last, &[&moves, outlook.finish()].concat());
                verdicts.push(can);
            }
        }
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}
