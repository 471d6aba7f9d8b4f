//! The state of a game, and what the player can do to it.

use taquin::{Board, Labels, Metric, Move, Pattern, Slide, Solution, Stage};
use taquin_front::steps::unworked;

pub struct Game {
    pub board: Board,
    pub metric: Metric,
    pub labels: Labels,
    /// Holds for as long as the player follows it.
    pub advice: Option<Advice>,
    /// The least moves from the start, once that is proven.
    pub par: Option<usize>,
    goal: Pattern,
    start: Board,
    /// The user's own moves from the start.
    replay: Option<Vec<Move>>,
    history: Vec<Slide>,
    /// The number of the blank that the arrow keys work on.
    blank: usize,
}

pub struct Advice {
    moves: Vec<Move>,
    /// How many of them have been made.
    done: usize,
    stages: Vec<Stage>,
    /// By cell. In a lesson, a tile that is home by chance is not finished.
    is_finished: Vec<bool>,
    /// What is left, in the game's metric.
    pub length: usize,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Shortest,
    Unproven,
    Replay,
}

impl Advice {
    /// Of the next move.
    pub fn stage(&self) -> Option<&Stage> {
        self.stages.get(self.stages.partition_point(|stage| stage.moves().end <= self.done))
    }

    fn follow(&mut self, slide: Slide) {
        for _ in slide.moves() {
            let ending = self.stage().filter(|stage| stage.moves().end == self.done + 1);
            let finished = ending.map_or(Vec::new(), |stage| stage.finished().to_vec());
            finished.into_iter().for_each(|cell| self.is_finished[cell] = true);
            self.done += 1;
        }
        self.length -= 1;
    }
}

impl Game {
    pub fn new(board: Board, goal: Pattern, metric: Metric, labels: Labels) -> Self {
        let (start, history) = (board.clone(), Vec::new());
        Self {
            board,
            goal,
            metric,
            labels,
            advice: None,
            par: None,
            start,
            replay: None,
            history,
            blank: 0,
        }
    }

    /// With legal moves to advise, in place of a solution.
    pub fn replaying(mut self, moves: Option<Vec<Move>>) -> Self {
        self.replay = moves;
        self.resume_replay();
        self
    }

    /// Advises the rest of the replay, if all the moves so far are its own.
    fn resume_replay(&mut self) {
        let made: Vec<Move> = self.history.iter().flat_map(|slide| slide.moves()).collect();
        let rest = self.replay.as_ref().and_then(|replay| replay.strip_prefix(&made[..]));
        self.advice = rest.map(|rest| self.advise(rest, &[], Source::Replay));
    }

    pub fn begin(&mut self, board: Board) {
        *self = Self::new(board, self.goal.clone(), self.metric, self.labels);
    }

    pub fn restart(&mut self) {
        (self.board, self.history) = (self.start.clone(), Vec::new());
        self.resume_replay();
    }

    pub fn is_solved(&self) -> bool {
        self.goal.matches(&self.board)
    }

    /// Whether the tile on `cell` is home, and in a lesson finished.
    pub fn is_home(&self, cell: usize) -> bool {
        self.goal.is_home(cell, self.board.tiles()[cell])
            && self.advice.as_ref().is_none_or(|advice| advice.is_finished[cell])
    }

    pub fn is_replaying(&self) -> bool {
        self.advised_step().is_some()
            && self.advice.as_ref().is_some_and(|it| it.source == Source::Replay)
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
        self.blank = mv.blank();
        let follows = self.advised_step() == Some(slide);
        self.advice.take_if(|_| !follows);
        self.advice.iter_mut().for_each(|advice| advice.follow(slide));
    }

    /// Slides a tile one way: into the one blank, or into the chosen one.
    pub fn press(&mut self, direction: Move) {
        let is_it = |mv: &Move| (mv.index(), mv.blank()) == (direction.index(), self.blank);
        let legal = self.board.legal_moves().find(is_it);
        legal.into_iter().for_each(|mv| self.slide(mv, 1));
    }

    /// Lets the arrow keys work on the next blank.
    pub fn next_blank(&mut self) {
        self.blank = (self.blank + 1) % self.board.blanks().count();
    }

    /// The cell of the blank that they work on.
    pub fn chosen_blank(&self) -> usize {
        self.board.blanks().nth(self.blank).expect("the board has that blank")
    }

    /// Slides the tile on `cell`, and those between it and a blank: the chosen one, or else the
    /// nearest. A tap on a blank chooses it.
    pub fn tap(&mut self, cell: usize) {
        self.blank = self.board.blanks().position(|blank| blank == cell).unwrap_or(self.blank);
        let slides = Move::ALL.into_iter().filter_map(|way| self.board.slide_of(cell, way));
        if let Some(slide) = slides.min_by_key(|it| (it.direction.blank() != self.blank, it.tiles))
        {
            self.slide(slide.direction, slide.tiles);
        }
    }

    pub fn undo(&mut self) {
        if let Some(slide) = self.history.pop() {
            self.board.push(slide.opposite());
            self.resume_replay();
        }
    }

    /// `solution` must solve the board as it stands.
    pub fn take_advice(&mut self, solution: &Solution) {
        let source = if solution.is_optimal() { Source::Shortest } else { Source::Unproven };
        self.advice = Some(self.advise(solution.moves(), solution.stages(), source));
    }

    fn advise(&self, moves: &[Move], stages: &[Stage], source: Source) -> Advice {
        let (is_finished, length) =
            (unworked(&self.board, &self.goal, stages), self.metric.length(moves));
        Advice {
            moves: moves.to_vec(),
            done: 0,
            stages: stages.to_vec(),
            is_finished,
            length,
            source,
        }
    }

    /// One move in the game's metric.
    pub fn advised_step(&self) -> Option<Slide> {
        let advice = self.advice.as_ref()?;
        self.metric.slides(&advice.moves[advice.done..]).next()
    }

    /// The cells of the tiles to slide, from the blank outward.
    pub fn advised_cells(&self) -> Vec<usize> {
        let (mut board, moves) =
            (self.board.clone(), self.advised_step().into_iter().flat_map(Slide::moves));
        moves.filter_map(|mv| board.source(mv).inspect(|_| _ = board.slide(mv))).collect()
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
            Pattern::from(&board("1 2 3/4 5 0")),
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
