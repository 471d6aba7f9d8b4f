//! Formats that hold nothing but the answer.

use std::fmt::Display;
use std::io::{self, Write};

use taquin::{Board, Labels, Move};
use taquin_front::steps::label_width;

use crate::interrupt;

pub fn line(out: &mut impl Write, text: impl Display) -> io::Result<()> {
    writeln!(out, "{text}")
}

/// Every board from the start to the goal. Each move rewrites two cells of the same text.
pub fn steps(out: &mut impl Write, start: &Board, moves: &[Move]) -> io::Result<()> {
    let size = start.size();
    if size.rows().min(size.cols()) == 1 {
        // As a grid, a single row or column would read back as a flat list.
        let mut board = start.clone();
        line(out, &board)?;
        return moves.iter().try_for_each(|&mv| {
            board.slide(mv);
            writeln!(out, "\n{board}")
        });
    }
    let width = label_width(start, Labels::default());
    let mut grid = Vec::new();
    for (cell, tile) in start.tiles().iter().enumerate() {
        let end = if (cell + 1) % size.cols() == 0 { '\n' } else { ' ' };
        match start.is_wall(cell) {
            true => write!(grid, "{:>width$}{end}", '=')?,
            false => write!(grid, "{tile:width$}{end}")?,
        }
    }
    out.write_all(&grid)?;
    let mut board = start.clone();
    let was_interrupted = interrupt::happened();
    // Ctrl-C during the search asks for these steps; Ctrl-C during the steps ends them.
    for &mv in moves.iter().take_while(|_| interrupt::happened() == was_interrupted) {
        let Some((from, to)) = board.source(mv).zip(board.blanks().nth(mv.blank())) else { break };
        board.slide(mv);
        (0..width)
            .for_each(|digit| grid.swap(from * (width + 1) + digit, to * (width + 1) + digit));
        out.write_all(b"\n")?;
        out.write_all(&grid)?;
    }
    Ok(())
}
