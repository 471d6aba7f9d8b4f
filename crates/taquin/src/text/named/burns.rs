//! The instance files of Burns and Ruml's search code: the width and the height, the cell of each
//! tile from the blank on, and then each one's cell in the goal.

use super::{AllStated, Stated, slashed};
use crate::puzzle::Size;

const START: &str = "starting positions for each tile:";
const GOAL: &str = "goal positions:";

fn is(title: &str, line: &str) -> bool {
    line.len() <= 4 * title.len()
        && line.split_whitespace().map(str::to_lowercase).eq(title.split(' '))
}

pub fn is_signature(line: &str) -> bool {
    is(START, line)
}

pub fn is_goal(line: &str) -> bool {
    is(GOAL, line)
}

#[derive(Debug)]
pub struct Instance {
    pub line: usize,
    size: Option<Size>,
    /// The start's, and once its title has come, the goal's. `None` is not a number.
    cells: Vec<Vec<Option<usize>>>,
}

impl Instance {
    pub fn new(sides: Option<(usize, usize)>, line: usize) -> Self {
        let size = sides.and_then(|(width, height)| Size::new(height, width).ok());
        Self { line, size, cells: vec![Vec::new()] }
    }

    /// Returns whether the instance is complete.
    pub fn read(&mut self, line: &str) -> bool {
        let count = self.size.map_or(0, Size::cells);
        if self.cells.len() == 1 && is_goal(line) {
            self.cells.push(Vec::new());
        } else if let Some(cells) = self.cells.last_mut().filter(|cells| cells.len() <= count) {
            cells.extend(line.split_whitespace().map(|word| word.parse().ok()));
        }
        count > 0 && self.cells.get(1).is_some_and(|goal| goal.len() >= count)
    }

    pub fn puzzles(&self) -> AllStated {
        let size =
            self.size.ok_or(format!("the width and the height must stand above \"{START}\""))?;
        let [start, goal] = &self.cells[..] else {
            return Err(format!("the line \"{GOAL}\" is missing"));
        };
        Ok(vec![Stated {
            board: placed(size, start)?,
            goal: Some(placed(size, goal)?),
            ..Stated::default()
        }])
    }
}

fn placed(size: Size, cells: &[Option<usize>]) -> Result<String, String> {
    let mut tiles = vec![None; size.cells()];
    for (tile, cell) in cells.iter().enumerate() {
        cell.and_then(|cell| tiles.get_mut(cell)).into_iter().for_each(|it| *it = Some(tile));
    }
    let tiles = tiles.into_iter().collect::<Option<Vec<_>>>().filter(|it| it.len() == cells.len());
    let fault = || format!("the positions must be the {} numbers from 0, each once", size.cells());
    Ok(slashed(&tiles.ok_or_else(fault)?, size.cols()))
}
