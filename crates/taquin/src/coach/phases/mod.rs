//! Splitting someone's solve into phases, and finding the best way through each.

mod landmarks;

use std::ops::Range;
use std::time::Duration;

use crate::construct::reduce::Side;
use crate::error::Error;
use crate::puzzle::{Board, Move, Pattern, Position, Puzzle, Rect, Size};
use crate::solver::Options;
use crate::solver::Solution;
use crate::solver::Solver;
use landmarks::{Feat, Landmark, landmarks};

/// For all the phases together, unless a limit or a proof is asked for.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// The moves with which a solve finished a row, a column or another part, or parted two halves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phase {
    title: String,
    moves: Range<usize>,
    best: Solution,
}

impl Phase {
    /// What was done, such as "Row 1".
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its indices among the solve's moves.
    pub fn moves(&self) -> Range<usize> {
        self.moves.clone()
    }

    /// The best way found from the same board to the same partial goal: what this phase did, with
    /// what earlier ones did kept. It is never longer than the phase.
    pub fn best(&self) -> &Solution {
        &self.best
    }
}

impl Solver {
    /// Splits `moves`, which must solve `board`, by what they really did. The phases cover them in
    /// order, and share a time limit that is 10 s by default.
    pub fn phases(
        &self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Vec<Phase>, Error> {
        options.validate()?;
        let puzzle = Puzzle::new(board, &options.goal)?;
        if puzzle.is_shaped() {
            let fault = "phases are rows and columns, so they need a board without walls and with one blank";
            return Err(Error::InvalidOptions(fault.to_owned()));
        } else if !puzzle.is_solved_by(moves) {
            return Err(Error::InvalidMoves(
                "the moves to split do not solve the board".to_owned(),
            ));
        }
        let mut options = options.clone();
        if !options.optimal {
            options.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
        }
        let control = self.control_for(&options);

        // Each tile's home is where the moves take it.
        let (size, mut end) = (board.size(), board.clone());
        moves.iter().for_each(|&mv| _ = end.slide(mv));
        let mut position = Position::solved_by(size, end.blank(), moves);
        let goal = options.goal.pattern(size)?;
        let mut marks = landmarks(&position, moves);
        marks.retain(|mark| mark.cells.cells(size).all(|cell| goal.cells()[cell].is_some()));
        for mark in &mut marks {
            // A slide counts once, so it belongs to one phase.
            let goes_on = |&at: &usize| at > 0 && options.metric.length(&moves[at - 1..=at]) == 1;
            mark.at += (mark.at..moves.len()).take_while(goes_on).count();
        }

        let mut ends: Vec<usize> = marks.iter().map(|mark| mark.at).chain([moves.len()]).collect();
        ends.dedup();
        let (mut phases, mut done) = (Vec::new(), 0);
        for at in ends.into_iter().filter(|&at| at > 0) {
            let (made, start) = (&moves[done..at], position.clone());
            position.play(made);
            let marks = &marks[..marks.partition_point(|mark| mark.at <= at)];
            let puzzle = if at == moves.len() {
                puzzle.after(&moves[..done])
            } else {
                partial_puzzle(&start, &position, marks)?
            };
            let share = made.len() as f64 / (moves.len() - done) as f64;
            let best = self.solve_knowing(
                &puzzle,
                made,
                &options,
                &control.within(share * control.seconds_left()),
            );
            let new = &marks[marks.partition_point(|mark| mark.at <= done)..];
            phases.push(Phase {
                title: title(size, new, at == moves.len()),
                moves: done..at,
                best,
            });
            done = at;
        }
        Ok(phases)
    }
}

/// From `start` to all of the `marks` that hold at the `end`. Tiles that only have to be in one half
/// are like tiles.
fn partial_puzzle(start: &Position, end: &Position, marks: &[Landmark]) -> Result<Puzzle, Error> {
    let (size, mut kinds) = (start.size, vec![None; start.homes.len()]);
    // The number of a cell's tile, with the blank's home left out so that all fit.
    let number = |cell: usize| Some((cell + usize::from(cell < start.blank_home())) as u16);
    let mut marks = marks.to_vec();
    marks.sort_by_key(|mark| {
        (mark.feat == Feat::Finished, std::cmp::Reverse(mark.cells.size().cells()))
    });
    for Landmark { cells, feat, .. } in marks {
        let is_own = |cell| cell != end.blank && cells.contains(size.row_col(end.home(cell)));
        if cells.cells(size).all(is_own) {
            let last = cells.cells(size).max_by_key(|&cell| end.home(cell) != cell).unwrap_or(0);
            for cell in cells.cells(size) {
                kinds[cell] = number(if feat == Feat::Finished { cell } else { last });
            }
        }
    }
    let tile = |cell| match start.home(cell) {
        _ if cell == start.blank => 0,
        home => kinds[home].or(number(home)).unwrap_or(0),
    };
    let board = Board::of_any(size, (0..size.cells()).map(tile).collect());
    Puzzle::toward(&board, &Pattern::new(size, kinds)?)
}

fn title(size: Size, marks: &[Landmark], is_last: bool) -> String {
    let title = match marks {
        [] => "the rest".to_owned(),
        [mark] if is_last && !mark.cells.size().is_line() && mark.cells != Rect::whole(size) => {
            format!("last {}", mark.cells.size())
        }
        _ => marks.iter().map(|&mark| name(size, mark)).collect::<Vec<_>>().join(", and "),
    };
    title[..1].to_uppercase() + &title[1..]
}

fn name(size: Size, Landmark { cells, feat, .. }: Landmark) -> String {
    let lines = |word: &str, first: usize, count: usize| match count {
        1 => format!("{word} {}", first + 1),
        _ => format!("{word}s {}-{}", first + 1, first + count),
    };
    let (rows, cols) =
        (lines("row", cells.top, cells.rows), lines("column", cells.left, cells.cols));
    let reaches_the_end =
        [cells.left + cells.cols == size.cols(), cells.top + cells.rows == size.rows()];
    let place = match (cells.rows, cells.cols) {
        _ if cells == Rect::whole(size) => "the whole board".to_owned(),
        (1, _) if reaches_the_end[0] => rows,
        (_, 1) if reaches_the_end[1] => cols,
        (_, count) if count == size.cols() => rows,
        (count, _) if count == size.rows() => cols,
        (_, 1) => format!("{cols} in {rows}"),
        _ => format!("{rows} in {cols}"),
    };
    match feat {
        Feat::Finished => place,
        Feat::Parted(side) => {
            let half = match side {
                Side::Top => "top",
                Side::Bottom => "bottom",
                Side::Left => "left",
                Side::Right => "right",
            };
            format!("{half} half parted off ({place})")
        }
    }
}
