//! A solution of any solvable puzzle with walls or several blanks.
//!
//! Cells are finished from the far ends inward. A block is taken apart ear by ear, as in BIBOX
//! (Surynek, 2009). With one blank, that leaves a ring, which its last ear helps to sort. With more,
//! any two neighbours of one room can swap, as in Push and Swap (Luna and Bekris, 2011).

mod ears;
mod fill;
mod ring;
mod swap;

use crate::puzzle::Move;
use crate::puzzle::shaped::{Block, Blocks, Part, Shape, Shaped, Tray};
use ears::{Ear, Ears};

/// A helper is given all that is left once that is so few cells, and else about so many at a time.
const LAST_CELLS: usize = 24;
const CELLS_AT_A_TIME: usize = 3;

/// A quicker way to finish some cells, which may fail. It is given what is left, with a home for
/// each tile, and the cells to finish, or none for all. Its moves must be legal.
pub(crate) type Helper<'a> = &'a mut dyn FnMut(&Shaped, &[usize]) -> Vec<Move>;

/// Takes each tile to its cell of `homes`, which must be in reach.
pub(crate) fn solve(puzzle: &Shaped, homes: &[usize], helper: Option<Helper>) -> Vec<Move> {
    let (tray, goal) = (Tray::new(puzzle), Tray::with_cells(puzzle, homes));
    let mut work = Work { tray, goal, is_free: Vec::new(), helper };
    let mut is_done = vec![false; homes.len()];
    for root in puzzle.blanks.iter().map(|&blank| homes[blank]) {
        if !is_done[root] {
            let part = Part::new(&puzzle.shape, root, |cell| work.tray.is_blank(cell));
            part.blocks.order.iter().for_each(|&cell| is_done[cell] = true);
            work.solve_part(&part, root);
        }
    }
    work.tray.moves
}

/// What is finished in one go.
enum Stage<'a> {
    Ear(Ear, &'a Block),
    Cell(usize),
}

impl Stage<'_> {
    fn cells(&self) -> &[usize] {
        match self {
            Stage::Ear(ear, _) => ear.cells(),
            Stage::Cell(cell) => std::slice::from_ref(cell),
        }
    }
}

/// Moves on the goal are taken back on the tray, once the two agree.
struct Work<'a, 'h> {
    tray: Tray<'a>,
    goal: Tray<'a>,
    /// The cells that are being worked on, and not yet finished. They hang together.
    is_free: Vec<bool>,
    helper: Option<Helper<'h>>,
}

impl Work<'_, '_> {
    fn solve_part(&mut self, part: &Part, root: usize) {
        if let Some(ring) = part.ring() {
            let blanks = Vec::from_iter(ring.iter().copied().filter(|&it| self.goal.is_blank(it)));
            self.tray.clear(&blanks, |_| true);
            self.turn(ring);
        } else if part.blanks == 1 {
            self.tray.clear(&[root], |_| true);
            part.blocks.all.iter().for_each(|block| self.solve_block(block));
        } else if !self.are_finished(&part.blocks.order) {
            self.solve_with_swaps(&part.blocks, part.blanks);
        }
    }

    fn are_finished(&self, cells: &[usize]) -> bool {
        let (tray, goal) = (&self.tray, &self.goal);
        let agrees = |&it: &usize| {
            tray.tiles[it] == goal.tiles[it] || tray.is_blank(it) && goal.is_blank(it)
        };
        cells.iter().all(agrees)
    }

    /// The one blank is home before and after.
    fn solve_block(&mut self, block: &Block) {
        if self.are_finished(&block.cells) {
            return;
        }
        let shape = self.tray.shape;
        let Ears { base, ears } = Ears::around_least_ring(shape, block);
        let path = shape.path(&base, |_| true, |cell| self.tray.is_blank(cell));
        let blank = *path.expect("the part has a blank").first().expect("a path has cells");
        let way = self.goal.recording(|goal| goal.clear(&[blank], |_| true));
        way.iter().for_each(|&(from, to)| self.tray.slide(from, to));

        self.is_free = shape.marked(block.all_cells());
        let last_ear = ears.first().cloned();
        self.finish(&Vec::from_iter(ears.into_iter().rev().map(|ear| Stage::Ear(ear, block))));
        last_ear.into_iter().for_each(|ear| self.sort_ring(&base, &ear));
        self.tray.clear(&[blank], |cell| base.contains(&cell));
        self.turn(&base);
        self.tray.undo(&way);
        self.goal.undo(&way);
    }

    fn solve_with_swaps(&mut self, blocks: &Blocks, blanks: usize) {
        let (shape, mut stages) = (self.tray.shape, Vec::new());
        for block in &blocks.all {
            let Ears { base, ears } = Ears::around_door(shape, block);
            stages.extend(ears.into_iter().rev().map(|ear| Stage::Ear(ear, block)));
            stages.extend(base[1..].iter().copied().map(Stage::Cell));
        }
        stages.extend(blocks.order.last().copied().map(Stage::Cell));
        // The blanks wait on the last cells.
        let mut last = Vec::new();
        while last.len() < blanks {
            match stages.pop().expect("a part has cells for its blanks") {
                Stage::Cell(cell) => last.push(cell),
                Stage::Ear(ear, _) => stages.extend(ear.cells().iter().copied().map(Stage::Cell)),
            }
        }
        let way = self.goal.recording(|goal| goal.clear(&last, |_| true));
        self.is_free = shape.marked(blocks.order.iter().copied());
        self.finish(&stages);
        self.tray.undo(&way);
        self.goal.undo(&way);
    }

    fn finish(&mut self, stages: &[Stage]) {
        let mut helped = 0;
        for (index, stage) in stages.iter().enumerate() {
            if index >= helped {
                helped = index + self.ask_helper(&stages[index..]);
            }
            match stage {
                _ if self.are_finished(stage.cells()) => {}
                Stage::Ear(ear, block) => self.fill_ear(ear, block),
                Stage::Cell(cell) => self.fill_cell(*cell),
            }
            stage.cells().iter().for_each(|&cell| self.is_free[cell] = false);
        }
    }

    /// Returns for how many of the `stages` it was asked.
    fn ask_helper(&mut self, stages: &[Stage]) -> usize {
        if self.helper.is_none() {
            return stages.len();
        }
        let free = Vec::from_iter((0..self.is_free.len()).filter(|&cell| self.is_free[cell]));
        let (mut cells, mut count) = (Vec::new(), 0);
        while count < stages.len() && (free.len() <= LAST_CELLS || cells.len() < CELLS_AT_A_TIME) {
            cells.extend(stages[count].cells());
            count += 1;
        }
        if self.are_finished(&cells) {
            return count;
        }
        let inner = |cell: &usize| free.binary_search(cell).expect("the cell is free");
        let (tray, goal) = (&mut self.tray, &self.goal);
        let kind = |tray: &Tray, cell: usize| {
            if tray.is_blank(cell) { 0 } else { tray.tiles[cell] as u16 + 1 }
        };
        let squares = free.iter().map(|&cell| tray.shape.squares[cell]).collect();
        let rest = Shaped {
            shape: Shape::new(tray.shape.size, squares).into(),
            kinds: free.iter().map(|&cell| kind(tray, cell)).collect(),
            cells: (0..free.len()).collect(),
            wanted: free.iter().map(|&cell| Some(kind(goal, cell))).collect(),
            blanks: (0..free.len()).filter(|&at| tray.is_blank(free[at])).collect(),
        };
        let cells = Vec::from_iter(cells.iter().map(inner).filter(|_| free.len() > LAST_CELLS));
        let mut board = rest.board();
        for mv in self.helper.iter_mut().flat_map(|helper| helper(&rest, &cells)) {
            let step = rest.step(&board, mv).expect("a helper's moves are legal");
            rest.make(&mut board, step);
            tray.slide(free[step.from], free[step.to]);
        }
        count
    }
}
