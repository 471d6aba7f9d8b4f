//! Choosing homes for like tiles and for those that a goal does not name, so that they travel little.

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

use crate::puzzle::{Position, Puzzle, Rect, Size};
use crate::random::Random;

/// The best matching takes cubic time, so more tiles than this are first parted by a straight cut.
const MOST_MATCHED: usize = 64;
/// What a tile's first step costs. Each further one costs 2 more, as it does in a beam's score.
const STEP_COST: i32 = 16;
/// Variants add up to this much to each cost.
const NOISE: usize = 24;
/// The parity is mended by the best swap among this many tiles of each group.
const SWAP_CANDIDATES: usize = 24;

struct Matcher {
    position: Position,
    random: Option<Random>,
}

/// A solvable numbering of a solvable `puzzle`. Variant 0 moves the tiles least, and the others
/// about as little.
pub(crate) fn numbered(puzzle: &Puzzle, variant: usize) -> Position {
    let size = puzzle.size;
    if let Some(mut few) = puzzle.numberings(1) {
        few.sort_by_key(Position::manhattan);
        return few.swap_remove(variant % few.len());
    }
    let random = (variant > 0).then(|| Random::new(variant as u64));
    let mut matcher = Matcher { position: Position::solved(size, puzzle.blank), random };
    let blank_home = blank_home(puzzle);
    matcher.position.homes[puzzle.blank] = blank_home as u16;

    let mut cells = vec![Vec::new(); puzzle.other() + 1];
    for cell in (0..size.cells()).filter(|&cell| cell != blank_home) {
        cells[usize::from(puzzle.wanted[cell])].push(cell);
    }
    let mut groups = puzzle.tiles_by_kind();
    for kind in 1..groups.len() {
        let spare = matcher.assign(groups[kind].clone(), std::mem::take(&mut cells[kind]));
        groups[puzzle.other()].extend(spare);
    }
    if !matcher.position.is_solvable() {
        matcher.swap_two(&groups[1..]);
    }
    matcher.position
}

/// The blank's own cell at the goal, else the open cell that is farthest from the named ones.
fn blank_home(puzzle: &Puzzle) -> usize {
    let (size, mut count, mut sum) = (puzzle.size, 0, (0, 0));
    for cell in (0..size.cells()).filter(|&cell| puzzle.wants_a_tile(cell)) {
        let (row, col) = size.row_col(cell);
        (count, sum) = (count + 1, (sum.0 + row, sum.1 + col));
    }
    let from_centre = |&cell: &usize| {
        let (row, col) = size.row_col(cell);
        (row * count).abs_diff(sum.0) + (col * count).abs_diff(sum.1)
    };
    puzzle.blank_homes().into_iter().max_by_key(from_centre).expect("the blank has a home")
}

fn cost(size: Size, tile: usize, cell: usize) -> i32 {
    let steps = size.distance(tile, cell) as i32;
    steps * (STEP_COST - 1 + steps)
}

impl Matcher {
    /// Gives each of `cells` one of `tiles`, and returns the tiles that are left.
    fn assign(&mut self, mut tiles: Vec<usize>, mut cells: Vec<usize>) -> Vec<usize> {
        let size = self.position.size;
        if cells.is_empty() {
            return tiles;
        } else if tiles.len() <= MOST_MATCHED {
            return self.assign_best(tiles, &cells);
        }
        let all = tiles.iter().chain(&cells).copied();
        let around = Rect::at(size.row_col(tiles[0])).including_all(size, all);
        let along = |&cell: &usize| {
            let (row, col) = size.row_col(cell);
            if around.rows >= around.cols { (row, col) } else { (col, row) }
        };
        tiles.sort_unstable_by_key(along);
        cells.sort_unstable_by_key(along);
        let far_tiles = tiles.split_off(tiles.len() / 2);
        let near = cells.partition_point(|cell| along(cell) < along(&far_tiles[0]));
        let near = near.clamp(cells.len().saturating_sub(far_tiles.len()), tiles.len());
        let far_cells = cells.split_off(near);
        [self.assign(tiles, cells), self.assign(far_tiles, far_cells)].concat()
    }

    fn assign_best(&mut self, mut tiles: Vec<usize>, cells: &[usize]) -> Vec<usize> {
        let costs = Matrix::from_fn(cells.len(), tiles.len(), |(cell, tile)| {
            let noise = self.random.as_mut().map_or(0, |random| random.below(NOISE));
            cost(self.position.size, tiles[tile], cells[cell]) + noise as i32
        });
        let (_, mut chosen) = kuhn_munkres_min(&costs);
        for (&tile, &cell) in chosen.iter().zip(cells) {
            self.position.homes[tiles[tile]] = cell as u16;
        }
        chosen.sort_unstable();
        chosen.into_iter().rev().for_each(|tile| _ = tiles.swap_remove(tile));
        tiles
    }

    /// Swaps the homes of the two tiles of one group that lose least by it.
    fn swap_two(&mut self, groups: &[Vec<usize>]) {
        let position = &mut self.position;
        let cost = |tile, owner| cost(position.size, tile, position.home(owner));
        let pairs = groups.iter().flat_map(|group| {
            let group = &group[..group.len().min(SWAP_CANDIDATES)];
            (0..group.len()).flat_map(move |a| group[..a].iter().map(move |&b| (group[a], b)))
        });
        let (a, b) = pairs
            .min_by_key(|&(a, b)| cost(a, b) + cost(b, a) - cost(a, a) - cost(b, b))
            .expect("with many numberings, two tiles can swap");
        position.homes.swap(a, b);
    }
}
