//! The state of a game, and what the player can do to it.

use taquin::{Board, Metric, Move, Solution};

pub struct Game {
    pub board: Board,
    pub goal: Board,
    pub metric: Metric,
    pub first_label: u16,
    /// Holds for as long as the player follows it.
    pub advice: Option<Advice>,
    start: Board,
    /// Each step as its direction and the tiles that slid.
    history: Vec<(Move, usize)>,
}

pub struct Advice {
    /// The next move last.
    moves: Vec<Move>,
    pub length: usize,
    pub is_optimal: bool,
}

impl Game {
    pub fn new(board: Board, goal: Board, metric: Metric, first_label: u16) -> Self {
        let (start, history) = (board.clone(), Vec::new());
        Self { board, goal, metric, first_label, advice: None, start, history }
    }

    pub fn begin(&mut self, board: Board) {
        *self = Self::new(board, self.goal.clone(), self.metric, self.first_label);
    }

    pub fn restart(&mut self) {
        self.begin(self.start.clone());
    }

    pub fn is_solved(&self) -> bool {
        self.board == self.goal
    }

    pub fn moves_made(&self) -> usize {
        match self.metric {
            Metric::Single => self.history.iter().map(|&(_, tiles)| tiles).sum(),
            _ => self.history.chunk_by(|a, b| a.0 == b.0).count(),
        }
    }

    /// Slides as many of `tiles` as there are.
    pub fn slide(&mut self, mv: Move, tiles: usize) {
        let slid = (0..tiles).map_while(|_| self.board.slide(mv)).count();
        if slid == 0 {
            return;
        }
        self.history.push((mv, slid));
        let follows = self.advised_step() == Some((mv, slid));
        self.advice = self.advice.take().filter(|_| follows).map(|mut advice| {
            advice.moves.truncate(advice.moves.len() - slid);
            Advice { length: advice.length - 1, ..advice }
        });
    }

    /// Slides the tile on `cell`, and those between it and the blank.
    pub fn tap(&mut self, cell: usize) {
        let (cols, blank) = (self.board.size().cols(), self.board.blank());
        if cell / cols == blank / cols {
            self.slide(if cell > blank { Move::Left } else { Move::Right }, cell.abs_diff(blank));
        } else if cell % cols == blank % cols {
            self.slide(
                if cell > blank { Move::Up } else { Move::Down },
                cell.abs_diff(blank) / cols,
            );
        }
    }

    pub fn undo(&mut self) {
        if let Some((mv, tiles)) = self.history.pop() {
            (0..tiles).for_each(|_| _ = self.board.slide(mv.opposite()));
            self.advice = None;
        }
    }

    /// `solution` must solve the board as it stands.
    pub fn take_advice(&mut self, solution: &Solution) {
        let moves = solution.moves().iter().rev().copied().collect();
        let (length, is_optimal) = (solution.length(), solution.is_optimal());
        self.advice = Some(Advice { moves, length, is_optimal });
    }

    /// One move in the game's metric.
    pub fn advised_step(&self) -> Option<(Move, usize)> {
        let moves = &self.advice.as_ref()?.moves;
        let run = moves.chunk_by(|a, b| self.metric == Metric::Multi && a == b).next_back()?;
        Some((run[0], run.len()))
    }

    pub fn advised_tiles(&self) -> Vec<u16> {
        let Some((mv, tiles)) = self.advised_step() else { return Vec::new() };
        let mut board = self.board.clone();
        (0..tiles).filter_map(|_| board.slide(mv)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_slides_a_run_that_one_undo_takes_back() {
        let board = |text: &str| text.parse::<Board>().unwrap();
        let mut game = Game::new(board("0 1 2/4 5 3"), board("1 2 3/4 5 0"), Metric::Single, 1);
        game.tap(4);
        game.slide(Move::Down, 1);
        assert_eq!(game.moves_made(), 0);
        game.tap(2);
        game.tap(5);
        assert!(game.is_solved() && game.moves_made() == 3);
        game.undo();
        game.undo();
        assert_eq!((game.moves_made(), game.board), (0, board("0 1 2/4 5 3")));
    }
}
