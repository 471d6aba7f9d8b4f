//! Reduction as people learn it: one tile at a time, and the last two of a line by one fixed trick.

use super::line::{Line, Reducer};
use super::peeling::{Peeling, Side, end_within, walk_home};
use super::stage::{Deed, Stage};
use crate::puzzle::{Board, Move, Position, Puzzle, Rect, Size, push_cancelling};
use crate::random::Random;

/// Many ways through a line are equally short, or nearly. A board of this many cells tries this many,
/// a larger one fewer, and takes the way that leaves the other tiles best.
const TRIES: (usize, usize) = (25, 64);
/// About how many moves the method takes for each step that a tile is from home.
const MOVES_PER_STEP: usize = 3;

/// A deed, its moves, and the cells that it finishes.
type Part = (Deed, Vec<Move>, Vec<usize>);

struct Lesson {
    /// The tile that belongs on each cell.
    tiles: Vec<u16>,
    line: (Side, usize),
    moves: Vec<Move>,
    stages: Vec<Stage>,
    /// Cells that were finished before the first stage.
    finished: Vec<usize>,
}

/// Solves `board`, which is `position` in a solvable numbering of `goal`.
pub(crate) fn teach(board: &Board, position: Position, goal: &Puzzle) -> (Vec<Move>, Vec<Stage>) {
    let (size, mut tiles) = (position.size, vec![0; position.homes.len()]);
    position.tiles().for_each(|(cell, home)| tiles[home] = board.tiles()[cell]);
    let (moves, stages, finished) = Default::default();
    let mut lesson = Lesson { tiles, line: (Side::Top, 1), moves, stages, finished };
    if size.is_line() {
        lesson.add(Deed::WalkHome, walk_home(&position), 0..size.cells());
    } else {
        lesson.reduce(position, goal);
    }
    // A wide goal may be met on the way.
    let Lesson { mut moves, mut stages, .. } = lesson;
    moves.truncate(goal.first_met(&moves).expect("a bug: the lesson does not solve the board"));
    stages.retain(|stage| stage.moves.start < moves.len());
    if let Some(last) = stages.last_mut() {
        last.moves.end = moves.len();
    }
    stages.iter_mut().for_each(|stage| stage.finished.retain(|&cell| goal.wants_a_tile(cell)));
    (moves, stages)
}

impl Lesson {
    fn reduce(&mut self, mut position: Position, goal: &Puzzle) {
        let size = position.size;
        let needs = |cell| goal.wants_a_tile(cell);
        let Peeling { lines, rest } = Peeling::new(size, position.blank_home(), needs);
        let (tries, mut random) =
            ((TRIES.0 * TRIES.1 / size.cells()).clamp(1, TRIES.1), Random::new(0));
        for (rect, side) in lines {
            let line = side.line(rect);
            self.line = (side, 1 + if side.is_row() { line.top } else { line.left });
            let whims =
                (0..tries).map(|index| if index == 0 { 0 } else { random.bits() & random.bits() });
            let ways = whims.map(|whims| self.fix(position.clone(), (rect, side), whims));
            let cost = |(parts, end): &(Vec<Part>, Position)| {
                parts.iter().map(|part| part.1.len()).sum::<usize>()
                    + MOVES_PER_STEP * end.manhattan()
            };
            let parts;
            (parts, position) = ways.min_by_key(cost).expect("there was a try");
            parts
                .into_iter()
                .for_each(|(deed, moves, finished)| self.add(deed, moves, finished.into_iter()));
        }
        let moves = end_within(&position, rest);
        let deed = match moves.first() {
            Some(&first) if rest.size() == Size::of(2, 2) => {
                let corner = rest.index(size.row_col(position.blank));
                let clockwise = [Move::Up, Move::Right, Move::Left, Move::Down];
                Deed::TurnSquare { is_clockwise: corner.is_some_and(|it| clockwise[it] == first) }
            }
            _ => Deed::WalkHome,
        };
        self.add(deed, moves, rest.cells(size));
    }

    fn fix(
        &self,
        position: Position,
        (rect, side): (Rect, Side),
        whims: u64,
    ) -> (Vec<Part>, Position) {
        let (mut moves, mut parts) = (Vec::new(), Vec::new());
        let mut reducer = Reducer::new(position, &mut moves);
        let mut line = Line::new(&mut reducer, rect, side);
        line.whims = whims;
        self.fill(&mut line, &mut parts);
        (parts, reducer.position)
    }

    fn fill(&self, line: &mut Line, parts: &mut Vec<Part>) {
        let last = line.width - 1;
        let cells: Vec<usize> = (0..=last).map(|col| line.cell((0, col))).collect();
        let tiles: Vec<u16> = cells.iter().map(|&cell| self.tiles[cell]).collect();
        let mut end = |line: &mut Line, deed, finished: &[usize]| {
            parts.push((deed, std::mem::take(line.reducer.moves), finished.to_vec()));
        };
        let singles = cells.len() - 2;
        for col in 0..singles {
            line.place(col as isize);
            let deed = match col {
                0 => Deed::Begin(tiles[0]),
                _ => Deed::Follow { tile: tiles[col], before: tiles[col - 1] },
            };
            end(line, deed, &cells[col..=col]);
        }

        let (pair, homes) = ([tiles[singles], tiles[singles + 1]], [(0, last - 1), (0, last)]);
        let (corner, queue) = ((0, last), (1, last));
        let is_in = line.tile(last) == corner || (line.tile(last), line.blank) == (queue, corner);
        if line.tile(last - 1) == homes[0] && is_in {
            if line.blank == corner {
                line.arrange_pair(homes);
            }
            return end(line, Deed::SlideIn(pair), &cells[singles..]);
        }
        line.carry(line.tile(last - 1), last, |tile| tile == corner);
        line.open = 0..0;

        // Beside the parked tile is a dead end, which shuts in the last tile or the blank.
        let (pocket, mouth) = (homes[0], (1, last - 1));
        let is_trapped =
            line.tile(last) == pocket || (line.tile(last), line.blank) == (mouth, pocket);
        if is_trapped {
            let deed =
                if line.reducer.moves.is_empty() { Deed::Untangle } else { Deed::ParkAround };
            line.arrange_pair([corner, queue]);
            end(line, deed(pair), &[]);
        } else {
            end(line, Deed::Park(pair), &[]);
            line.carry(line.tile(last), last, |tile| tile == queue);
            end(line, Deed::Queue(pair), &[]);
        }
        line.arrange_pair(homes);
        end(line, Deed::TurnIn(pair), &cells[singles..]);
    }

    /// What needs no move is no stage, and was finished by the one before. A stage that would begin by
    /// taking a move back takes the place of the one that made it.
    fn add(&mut self, deed: Deed, mut moves: Vec<Move>, finished: impl Iterator<Item = usize>) {
        while moves.first().is_some_and(|it| Some(&it.opposite()) == self.moves.last()) {
            let last = self.stages.pop().expect("each move has a stage");
            let later = std::mem::replace(&mut moves, self.moves.split_off(last.moves.start));
            later.into_iter().for_each(|mv| push_cancelling(&mut moves, mv));
            self.finished.extend(last.finished);
        }
        if !moves.is_empty() {
            let range = self.moves.len()..self.moves.len() + moves.len();
            let finished = std::mem::take(&mut self.finished);
            self.stages.push(Stage { deed, line: self.line, moves: range, finished });
            self.moves.extend(moves);
        }
        self.stages.last_mut().map_or(&mut self.finished, |it| &mut it.finished).extend(finished);
    }
}
