//! Walking through moves as a person is shown them: in text, in pictures and in the game.

use taquin::{Board, Labels, Metric, Move, Pattern, Slide, Stage};

/// `board` after legal `moves`.
pub fn after(board: &Board, moves: &[Move]) -> Board {
    let mut board = board.clone();
    moves.iter().for_each(|&mv| _ = board.slide(mv));
    board
}

/// The characters in the longest name of a board's tiles.
pub fn label_width(board: &Board, labels: Labels) -> usize {
    let cells = (0..board.size().cells()).filter(|&cell| board.is_tile(cell));
    let highest = cells.map(|cell| board.tiles()[cell]).max().unwrap_or(1);
    labels.name(highest).to_string().len()
}

/// What the captions of steps say. The tiles of a picture have no names.
pub fn captions(is_picture: bool) -> &'static str {
    if is_picture {
        "Each step names the row and column of the tile to slide, from the top left, and shows the board after it."
    } else {
        "Each step names the tile to slide, and shows the board after it."
    }
}

/// How a cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    /// The blank.
    Empty,
    /// A cell that no tile enters.
    Wall,
    /// A tile like any other.
    Plain,
    /// A tile that the goal wants where it is or, in a lesson, one that is finished.
    Home,
    /// A tile that has just slid.
    Moved,
}

/// A board on its way through some moves.
#[derive(Clone)]
pub struct Walk<'a> {
    /// As it stands.
    pub board: Board,
    /// The cells that the blank went through in the last step, from where it was to where it is.
    pub path: Vec<usize>,
    /// The steps made.
    pub steps: usize,
    goal: Pattern,
    moves: &'a [Move],
    metric: Metric,
    stages: &'a [Stage],
    /// The moves made, and the stages.
    done: (usize, usize),
    is_finished: Vec<bool>,
}

impl<'a> Walk<'a> {
    /// `stages` are those of a lesson, or none.
    pub fn new(
        board: &Board,
        goal: Pattern,
        moves: &'a [Move],
        stages: &'a [Stage],
        metric: Metric,
    ) -> Self {
        let is_finished = unworked(board, &goal, stages);
        Self {
            board: board.clone(),
            path: Vec::new(),
            steps: 0,
            goal,
            moves,
            metric,
            stages,
            done: (0, 0),
            is_finished,
        }
    }

    /// Whether the moves have stages.
    pub fn is_lesson(&self) -> bool {
        !self.stages.is_empty()
    }

    /// The stage that the next step begins, if it begins one, and its number from 1.
    pub fn new_stage(&self) -> Option<(usize, &'a Stage)> {
        let stage = self.stages.get(self.done.1).filter(|it| it.moves().start == self.done.0)?;
        Some((self.done.1 + 1, stage))
    }

    /// Makes one move of the metric. A slide that goes on into the next stage ends with its own.
    pub fn step(&mut self) -> Option<Slide> {
        let stage = self.stages.get(self.done.1);
        let end = stage.map_or(self.moves.len(), |stage| stage.moves().end);
        let slide = self.metric.slides(&self.moves[self.done.0..end]).next()?;
        self.path = Vec::from_iter(self.board.blanks().nth(slide.direction.blank()));
        for mv in slide.moves() {
            self.path.extend(self.board.source(mv));
            self.board.slide(mv);
        }
        (self.steps, self.done.0) = (self.steps + 1, self.done.0 + slide.tiles);
        if let Some(stage) = stage.filter(|_| self.done.0 == end) {
            stage.finished().iter().for_each(|&cell| self.is_finished[cell] = true);
            self.done.1 += 1;
        }
        Some(slide)
    }

    /// All the steps, made or not.
    pub fn length(&self) -> usize {
        match self.stages {
            [] => self.metric.length(self.moves),
            stages => {
                stages.iter().map(|stage| self.metric.length(&self.moves[stage.moves()])).sum()
            }
        }
    }

    /// The tile that was pushed in the last step: the farthest from the blank.
    pub fn pushed(&self) -> Option<u16> {
        Some(self.board.tiles()[*self.path.iter().nth_back(1)?])
    }

    /// Where that tile stood, for tiles that have no names.
    pub fn pushed_from(&self) -> String {
        let (cell, cols) = (self.path.last().copied().unwrap_or(0), self.board.size().cols());
        format!("row {}, column {}", cell / cols + 1, cell % cols + 1)
    }

    /// Of a cell, with the last step's tiles marked.
    pub fn look(&self, cell: usize) -> Look {
        if self.board.is_tile(cell) && self.path.contains(&cell) {
            Look::Moved
        } else {
            self.look_at_rest(cell)
        }
    }

    /// Of a cell, once nothing moves.
    pub fn look_at_rest(&self, cell: usize) -> Look {
        match self.board.tiles()[cell] {
            0 => Look::Empty,
            _ if self.board.is_wall(cell) => Look::Wall,
            tile if self.goal.is_home(cell, tile) && self.is_finished[cell] => Look::Home,
            _ => Look::Plain,
        }
    }
}

/// For each cell, whether it has its tile for good before `stages` begin: they finish the others.
pub fn unworked(board: &Board, goal: &Pattern, stages: &[Stage]) -> Vec<bool> {
    let is_home = |(cell, &tile): (usize, &u16)| stages.is_empty() || goal.is_home(cell, tile);
    let mut cells: Vec<bool> = board.tiles().iter().enumerate().map(is_home).collect();
    stages.iter().flat_map(Stage::finished).for_each(|&cell| cells[cell] = false);
    cells
}
