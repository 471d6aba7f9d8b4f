//! Hints.

use std::time::Duration;

use taquin::{Goal, Guide, Metric, Options};

use crate::truth::{self, solver};

#[test]
fn following_hints_keeps_their_word_and_a_slip_costs_at_most_its_undoing() {
    for (shape, metric) in
        [("3x3", Metric::Single), ("7x7", Metric::Single), ("5x5", Metric::Multi)]
    {
        let (solver, mut guide) = (solver(1), Guide::new());
        let boards = truth::random_boards(shape, &Goal::Last, 1, 3);
        // The games take turns, and only their first hints get time for a good plan.
        let mut games: Vec<_> = boards.into_iter().map(|board| (board, usize::MAX)).collect();
        for turn in 0..2_000 {
            let limit = Duration::from_millis(if turn == 0 { 20 } else { 0 });
            let options = Options::new().metric(metric).time_limit(limit);
            games.retain_mut(|(board, most)| {
                let Some(hint) = guide.hint(&solver, board, &options).unwrap().solved().unwrap()
                else {
                    return false;
                };
                truth::assert_solves(board, &Goal::Last, hint.plan().moves());
                assert!(hint.plan().length() <= *most);
                if turn % 5 == 4 && board.slide(hint.slide().direction.opposite()).is_some() {
                    *most = hint.plan().length() + 1;
                } else {
                    board.push(hint.slide());
                    *most = hint.plan().length() - 1;
                }
                true
            });
        }
        assert_eq!(games, []);
    }
}
