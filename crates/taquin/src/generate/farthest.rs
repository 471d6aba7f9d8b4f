//! How far from the goal a board can be, on sizes too large to list.

use crate::puzzle::{Metric, Size};

/// The short side, the long side, and the greatest single-tile and multi-tile distances from a goal
/// with its blank in a corner. They come from the complete breadth-first searches published in
/// lightln2/SlidingTilesSolver.
const PUBLISHED: [(usize, usize, [usize; 2]); 6] = [
    (2, 6, [80, 41]),
    (3, 4, [53, 33]),
    (2, 7, [108, 52]),
    (3, 5, [84, 44]),
    (2, 8, [140, 57]),
    (4, 4, [80, 43]),
];

/// No board needs more moves than this.
pub(super) fn at_most(size: Size, blank_home: usize, metric: Metric) -> usize {
    let (rows, cols) = (size.rows(), size.cols());
    let (row, col) = size.row_col(blank_home);
    let to_corner = [row.min(rows - 1 - row), col.min(cols - 1 - col)];
    let published = PUBLISHED
        .iter()
        .find(|&&(short, long, _)| (short, long) == (rows.min(cols), rows.max(cols)));
    match (published, metric) {
        // The same source searched 4x4 from the other blank cells too.
        (Some((4, 4, [single, _])), Metric::Single) => *single,
        (Some((_, _, [single, _])), Metric::Single) => single + to_corner[0] + to_corner[1],
        (Some((_, _, [_, multi])), Metric::Multi) => {
            multi + to_corner.iter().filter(|&&away| away > 0).count()
        }
        // Reduction fetches each tile, carries it at up to 8 moves a cell, and finishes its line.
        (None, _) => size.cells() * (10 * (rows + cols) + 50),
    }
}
