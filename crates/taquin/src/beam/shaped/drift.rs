//! The usual drift, in the largest block of a shaped board. A block has no dead end, in which a
//! blank that never turns back would be stuck.

use crate::beam::draft::{Attempt, Draft};
use crate::beam::large::drift;
use crate::beam::width::Width;
use crate::control::Control;
use crate::puzzle::shaped::{Blocks, Shaped, Tray};
use crate::puzzle::{Metric, Position};

/// It does not see the way round walls, so in a maze it may gain less than so many steps a move, and
/// is then dropped.
const LEAST_GAIN: f64 = 0.1;

/// Brings each tile near its cell of `homes`. One blank does the work, and takes others for tiles.
pub(super) fn run(
    puzzle: &Shaped,
    homes: &[usize],
    metric: Metric,
    mut width: Width,
    control: &Control,
) -> Attempt {
    let (shape, mut tray) = (&puzzle.shape, Tray::new(puzzle));
    let blocks = puzzle.blanks.iter().flat_map(|&it| Blocks::new(shape, puzzle.cells[it]).all);
    let Some(block) =
        blocks.filter(|it| !it.is_corridor() && !it.is_ring).max_by_key(|it| it.cells.len())
    else {
        return Attempt::default();
    };
    let cells = Vec::from_iter(block.all_cells());
    let mut path =
        shape.path(&cells, |_| true, |cell| tray.is_blank(cell)).expect("its part has a blank");
    path.reverse();
    tray.walk(&path);

    let mut blank = path[path.len() - 1];
    let mut position = Position::solved(shape.size, shape.squares[blank]);
    for (&square, &tile) in shape.squares.iter().zip(&tray.tiles) {
        position.homes[square] = shape.squares[homes[tile]] as u16;
    }
    let is_inside = shape.marked(cells);
    let is_wall = |&square: &usize| shape.cell_on(square).is_none_or(|cell| !is_inside[cell]);
    let (mut draft, walls) =
        (Draft::new(&position), Vec::from_iter((0..shape.size.cells()).filter(is_wall)));
    drift::run((&mut draft, &walls), 0, metric, &mut width, 0, control);

    let Attempt { moves, nodes } = draft.completed_by(Vec::new());
    for mv in moves {
        let from = shape.source(blank, mv).expect("the blank keeps off the walls");
        tray.slide(from, std::mem::replace(&mut blank, from));
    }
    let gain = puzzle.distance_sum() as f64 - puzzle.after(&tray.moves).distance_sum() as f64;
    Attempt {
        moves: if gain > LEAST_GAIN * tray.moves.len() as f64 { tray.moves } else { Vec::new() },
        nodes,
    }
}
