//! A board with walls or several blanks that is uniform among those which can reach a goal.
//!
//! Each placing of the blanks has as many boards as any other. So the blanks go to random cells, and
//! then each room's tiles take a random one of the orders that the room allows.

use crate::puzzle::shaped::{Freedom, Part, Shaped, Tray, is_odd};
use crate::puzzle::{Board, Goal, Puzzle, Rect};
use crate::random::Random;

/// Only the cells of `mixed` change.
pub(super) fn shaped(goal: &Board, mixed: Rect, random: &mut Random) -> Board {
    let size = goal.size();
    let inside =
        |cell| if mixed.contains(size.row_col(cell)) { goal.tiles()[cell] } else { Board::WALL };
    let part = Board::of_any(size, (0..size.cells()).map(inside).collect());
    let puzzle =
        Shaped::new(&Puzzle::new(&part, &Goal::Last).expect("a named goal fits any board"));
    let (mut tray, squares, mut tiles) =
        (Tray::new(&puzzle), &puzzle.shape.squares, goal.tiles().to_vec());
    for root in puzzle.shape.parts() {
        let part = Part::new(&puzzle.shape, root, |cell| tray.is_blank(cell));
        let mut blanks = part.blocks.order.clone();
        random.shuffle(&mut blanks);
        blanks.truncate(part.blanks);
        tray.clear(&blanks, |_| true);
        blanks.iter().for_each(|&cell| tiles[squares[cell]] = 0);
        for room in part.rooms(|cell| tray.is_blank(cell)) {
            let mut order = Vec::from_iter(0..room.cells.len());
            match room.freedom {
                Freedom::Turns => order.rotate_left(random.below(room.cells.len())),
                Freedom::Any | Freedom::Even => random.shuffle(&mut order),
            }
            if room.freedom == Freedom::Even && is_odd(&order) {
                order.swap(0, 1);
            }
            for (&cell, at) in room.cells.iter().zip(order) {
                tiles[squares[cell]] = goal.tiles()[squares[tray.tiles[room.cells[at]]]];
            }
        }
    }
    goal.rearranged(tiles)
}
