//! The instance files of Burns and Ruml's search code: the width and the height, the cell of each
//! tile from the blank on, and then each one's cell in the goal.

use super::{Puzzle, Puzzles, board, numbers};
use crate::board::{Board, Goal, Size};
use crate::text::tokens::plain;

const START: &str = "starting positions for each tile:";
const GOAL: &str = "goal positions:";

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| matches!(plain(c), ' ' | '\t')).filter(|word| !word.is_empty())
}

fn is(title: &str, line: &str) -> bool {
    line.len() <= 4 * title.len() && words(line).map(str::to_lowercase).eq(title.split(' '))
}

pub fn is_signature(line: &str) -> bool {
    is(START, line)
}

pub fn is_goal(line: &str) -> bool {
    is(GOAL, line)
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub line: usize,
    size: Option<Size>,
    /// The start's, and once its title has come, the goal's.
    cells: Vec<Vec<u32>>,
    fault: Option<String>,
}

impl Instance {
    pub fn new(sides: Option<(usize, usize)>, line: usize) -> Self {
        let size = sides.and_then(|(width, height)| Size::new(height, width).ok());
        Self { line, size, cells: vec![Vec::new()], fault: None }
    }

    pub fn takes(line: &str) -> bool {
        !is_signature(line)
    }

    /// Returns whether the instance is complete.
    pub fn read(&mut self, line: &str) -> bool {
        let count = self.size.map_or(0, Size::cells);
        if self.cells.len() == 1 && is_goal(line) {
            self.cells.push(Vec::new());
        } else if let Some(cells) = self.cells.last_mut().filter(|cells| cells.len() <= count) {
            match numbers(words(line)) {
                Ok(more) => cells.extend(more),
                Err(fault) => self.fault = self.fault.take().or(Some(fault)),
            }
        }
        count > 0 && self.cells.get(1).is_some_and(|goal| goal.len() >= count)
    }

    pub fn puzzles(&self) -> Puzzles {
        let size = self.size.ok_or(format!(
            "positions must stand under the width and the height, and \"{START}\""
        ))?;
        match (&self.fault, &self.cells[..]) {
            (Some(fault), _) => Err(fault.clone()),
            (_, [start, goal]) => {
                let board = placed(size, start)?;
                Ok(vec![Puzzle {
                    goal: Some(Goal::Board(placed(size, goal)?)),
                    ..Puzzle::of(board)
                }])
            }
            _ => Err(format!("the line \"{GOAL}\" is missing")),
        }
    }
}

fn placed(size: Size, cells: &[u32]) -> Result<Board, String> {
    let (count, last) = (size.cells(), size.cells() - 1);
    let inverse = board(size.rows(), size.cols(), cells).map_err(|_| {
        format!("the positions must be the {count} numbers from 0 to {last}, each once")
    })?;
    let mut tiles = vec![0; count];
    for (tile, &cell) in inverse.tiles().iter().enumerate() {
        tiles[usize::from(cell)] = tile as u16;
    }
    Ok(Board::of(size, tiles))
}
