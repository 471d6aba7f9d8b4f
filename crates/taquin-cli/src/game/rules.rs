//! The state of a game, and what the player can do to it.

use taquin::{Board, Labels, Metric, Move, Slide, Solution};

pub struct Game {
    pub board: Board,
    pub goal: Board,
    pub metric: Metric,
    pub labels: Labels,
    /// Holds for as long as the player follows it.
    pub advice: Option<Advice>,
    start: Board,
    history: Vec<Slide>,
}

pub struct Advice {
    /// The next move last.
    moves: Vec<Move>,
    pub length: usize,
    pub is_optimal: bool,
}

impl Game {
    pub fn new(board: Board, goal: Board, metric: Metric, labels: Labels) -> Self {
        let (start, history) = (board.clone(), Vec::new());
        Self { board, goal, metric, labels, advice: None, start, history }
    }

    pub fn begin(&mut self, board: Board) {
        *self = Self::new(board, self.goal.clone(), self.metric, self.labels);
    }

    pub fn restart(&mut self) {
        self.begin(self.start.clone());
    }

    pub fn is_solved(&self) -> bool {
        self.board == self.goal
    }

    pub fn moves_made(&self) -> usize {
        match self.metric {
            Metric::Single => self.history.iter().map(|slide| slide.tiles).sum(),
            _ => self.history.chunk_by(|a, b| a.direction == b.direction).count(),
        }
    }

    /// Slides as many of `tiles` as there are.
    pub fn slide(&mut self, mv: Move, tiles: usize) {
        let slid = self.board.push(Slide { direction: mv, tiles }).len();
        if slid == 0 {
            return;
        }
        let slide = Slide { direction: mv, tiles: slid };
        self.history.push(slide);
        let follows = self.advised_step() == Some(slide);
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
        if let Some(slide) = self.history.pop() {
            self.board.push(slide.opposite());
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
    pub fn advised_step(&self) -> Option<Slide> {
        self.metric.slides(&self.advice.as_ref()?.moves).next_back()
    }

    pub fn advised_tiles(&self) -> Vec<u16> {
        self.advised_step().map_or(Vec::new(), |slide| self.board.clone().push(slide))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_slides_a_run_that_one_undo_takes_back() {
        let board = |text: &str| text.parse::<Board>().unwrap();
        let mut game = Game::new(
            board("0 1 2/4 5 3"),
            board("1 2 3/4 5 0"),
            Metric::Single,
            Labels::default(),
        );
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
