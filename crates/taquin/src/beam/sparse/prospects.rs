//! The features that tell whether a long slide undoes the last one of a scramble.
//!
//! The right slide brings its tiles back beside their neighbours, stops where that ends, and leaves
//! the blank on the trail of the slide before.

use crate::beam::select::tile_hash;
use crate::puzzle::{Move, Position, Slide};

/// A class tells an offset along the line up to so many cells, and its sign across the line.
const REACH: isize = 2;
/// The class where the blank or the edge is.
const NO_TILE: usize = 3 * (2 * REACH as usize + 1);
const CLASSES: usize = NO_TILE + 1;
/// There are five kinds of feature, each a pair of classes.
pub(in crate::beam) const FEATURES: usize = 5 * CLASSES * CLASSES;
pub(in crate::beam) type Costs = [i8; FEATURES];
const SIDES: [isize; 2] = [-1, 1];

/// How far a tile's home is ahead of it in a slide, and to the side.
type Offset = (isize, isize);

/// A slide that could be made.
pub(in crate::beam) struct Prospect {
    pub slide: Slide,
    /// The features of its last tile. Shorter slides have those of the other tiles.
    pub of_tile: [usize; 3],
    pub of_end: [usize; 4],
    /// Whether the last tile comes nearer home.
    pub is_nearer: bool,
    pub hash: u64,
}

/// A cell of the slide's line, and those on its two sides.
#[derive(Clone, Copy)]
struct Rank {
    tile: Option<Offset>,
    beside: [Option<Offset>; 2],
}

fn class(offset: Option<Offset>) -> usize {
    offset.map_or(NO_TILE, |(ahead, aside)| {
        (3 * (ahead.clamp(-REACH, REACH) + REACH) + aside.signum() + 1) as usize
    })
}

fn feature(kind: usize, first: usize, second: usize) -> usize {
    (kind * CLASSES + first) * CLASSES + second
}

impl Rank {
    fn class(&self) -> usize {
        class(self.tile.map(|(ahead, aside)| (ahead, aside.abs())))
    }

    /// How the offset of a `tile` on this cell differs from those beside it.
    fn strains(&self, tile: Option<Offset>) -> [usize; 2] {
        let strain = |side: usize| {
            let (own, other) = tile.zip(self.beside[side])?;
            Some((own.0 - other.0, (own.1 - other.1) * SIDES[side]))
        };
        [class(strain(0)), class(strain(1))]
    }

    /// The classes of the tiles beside it, for a slide into this cell.
    fn turns(&self) -> [usize; 2] {
        let turned = |side: usize| self.beside[side].map(|it| (it.1 * SIDES[side], it.0.abs()));
        [class(turned(0)), class(turned(1))]
    }
}

/// Every slide in one direction, the shortest first.
pub(in crate::beam) fn prospects(
    board: &Position,
    direction: Move,
) -> impl Iterator<Item = Prospect> {
    let size = board.size;
    let is_level = matches!(direction, Move::Left | Move::Right);
    let along = move |(row, col): (usize, usize)| {
        if is_level { (col as isize, row as isize) } else { (row as isize, col as isize) }
    };
    let (place, line) = along(size.row_col(board.blank));
    let (places, lines) = along((size.rows(), size.cols()));
    let (step, (_, across)) = (direction.blank_offset(size.cols()), along((size.cols(), 1)));
    let room = if step > 0 { places - 1 - place } else { place };
    let cell = move |tiles: isize, side: isize| {
        board.blank.wrapping_add_signed(step * tiles + across * side)
    };
    let offset = move |tiles: isize, side: isize| {
        (tiles <= room && (0..lines).contains(&(line + side))).then(|| {
            let (home_place, home_line) = along(size.row_col(board.home(cell(tiles, side))));
            ((place - home_place) * step.signum() + tiles, line + side - home_line)
        })
    };
    let rank = move |tiles| Rank {
        tile: offset(tiles, 0).filter(|_| tiles > 0),
        beside: SIDES.map(|side| offset(tiles, side)),
    };
    let (mut before, mut this, mut hash) = (rank(0), rank(1), 0);
    (1..=room).map(move |tiles| {
        let (next, home) = (rank(tiles + 1), board.home(cell(tiles, 0)));
        hash ^= tile_hash(cell(tiles, 0), home) ^ tile_hash(cell(tiles - 1, 0), home);
        let moved = this.tile.map(|(ahead, aside)| (ahead - 1, aside));
        let (old, new) = (this.strains(this.tile), before.strains(moved));
        let (beyond, [left, right]) = (next.strains(next.tile), this.turns());
        let prospect = Prospect {
            slide: Slide { direction, tiles: tiles as usize },
            of_tile: [
                feature(0, before.class(), this.class()),
                feature(1, old[0], new[0]),
                feature(1, old[1], new[1]),
            ],
            of_end: [
                feature(2, this.class(), next.class()),
                feature(3, new[0], beyond[0]),
                feature(3, new[1], beyond[1]),
                feature(4, left.min(right), left.max(right)),
            ],
            is_nearer: moved.is_some_and(|it| it.0 >= 0),
            hash,
        };
        (before, this) = (this, next);
        prospect
    })
}
