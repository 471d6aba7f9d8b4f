//! Which tiles can trade places.
//!
//! Any placing of the blanks can be reached within a connected part. With the blanks in place, the
//! tiles fall into *rooms* that they never leave. With one blank a room is a block, which allows every
//! even permutation unless it is a ring (Wilson, 1974; a grid cannot hold his exception). With more,
//! rooms reach into corridors and may join, and allow every permutation unless the whole part is a
//! ring (Kornhauser, Miller and Spirakis, 1984).

use std::collections::BTreeMap;

use super::blocks::Blocks;
use super::shape::Shape;

/// What a room's tiles can do among themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Freedom {
    Any,
    Even,
    /// They go round, in the order of the room's cells.
    Turns,
}

pub(crate) struct Room {
    pub cells: Vec<usize>,
    pub freedom: Freedom,
}

/// One of the pieces into which a cell cuts its part.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// The block by which it meets the cell.
    pub block: usize,
    /// Whether the cell is that block's door.
    pub is_beyond: bool,
    /// How many cells it has, or how many blanks.
    pub count: usize,
}

/// A connected part of a shape, with so many blanks.
///
/// A tile that can move has a *way*: a block with a ring, or a corridor's block with the number of
/// blanks beyond its door. A tile that has blanks in two branches joins two ways, and a room is
/// the ways that are joined.
pub(crate) struct Part {
    pub blocks: Blocks,
    pub blanks: usize,
    /// A forest in which each room is a tree of ways.
    joined: Vec<usize>,
}

impl Part {
    pub fn new(shape: &Shape, root: usize, is_blank: impl Fn(usize) -> bool) -> Self {
        let blocks = Blocks::new(shape, root);
        let blanks = blocks.order.iter().filter(|&&cell| is_blank(cell)).count();
        let (sizes, others) = (blocks.sums(|_| 1), blocks.order.len() - 1);
        let joined = (0..blocks.all.len() * (blanks + 1)).collect();
        let mut part = Self { blocks, blanks, joined };
        for cell in part.blocks.order.clone().into_iter().filter(|_| blanks > 1) {
            let branches = part.branches(cell, &sizes, others);
            for (index, &second) in branches.iter().enumerate() {
                for &first in &branches[..index] {
                    part.join([first, second], others - first.count - second.count);
                }
            }
        }
        part
    }

    /// For every way to share the blanks between two branches, with up to `elsewhere` left over.
    fn join(&mut self, [first, second]: [Branch; 2], elsewhere: usize) {
        for in_first in 1..=first.count.min(self.blanks) {
            let rest = self.blanks - in_first;
            for in_second in rest.saturating_sub(elsewhere).max(1)..=second.count.min(rest) {
                let a = self.room_toward(Branch { count: in_first, ..first });
                let b = self.room_toward(Branch { count: in_second, ..second });
                self.joined[a.max(b)] = a.min(b);
            }
        }
    }

    /// `sums` are of some count, of which there is a `total` on all other cells.
    fn branches(&self, cell: usize, sums: &[usize], total: usize) -> Vec<Branch> {
        let beyond = |&child: &usize| {
            let block = self.blocks.beyond(cell, child)?;
            Some(Branch { block, is_beyond: true, count: sums[child] })
        };
        let mut branches = Vec::from_iter(self.blocks.children[cell].iter().filter_map(beyond));
        let count = total - branches.iter().map(|it| it.count).sum::<usize>();
        let above = self.blocks.above[cell];
        branches.extend(above.map(|block| Branch { block, is_beyond: false, count }));
        branches
    }

    /// The room of a tile that has a branch with this count of blanks, which is not 0.
    pub(super) fn room_toward(&self, Branch { block, is_beyond, count }: Branch) -> usize {
        let beyond = if is_beyond { count } else { self.blanks + 1 - count };
        let beyond = if self.blocks.all[block].is_corridor() { beyond } else { 0 };
        let mut way = block * (self.blanks + 1) + beyond;
        while self.joined[way] != way {
            way = self.joined[way];
        }
        way
    }

    /// Each cell that has a tile, with the number of its room. The part must have a blank.
    pub(super) fn room_numbers(&self, is_blank: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
        let sums = self.blocks.sums(|cell| is_blank(cell).into());
        let number = |&cell: &usize| {
            let mut branches = self.branches(cell, &sums, self.blanks).into_iter();
            (cell, self.room_toward(branches.find(|it| it.count > 0).expect("there is a blank")))
        };
        self.blocks.order.iter().filter(|&&cell| !is_blank(cell)).map(number).collect()
    }

    /// The cells in order, if the part is one ring and no more.
    pub fn ring(&self) -> Option<&[usize]> {
        matches!(&self.blocks.all[..], [only] if only.is_ring).then_some(&self.blocks.order)
    }

    pub fn rooms(&self, is_blank: impl Fn(usize) -> bool) -> Vec<Room> {
        if self.blanks == 0 {
            let alone = |&cell: &usize| Room { cells: vec![cell], freedom: Freedom::Any };
            return self.blocks.order.iter().map(alone).collect();
        }
        // Cells come after their children, which on a ring is in order.
        let mut rooms = BTreeMap::<usize, Vec<usize>>::new();
        for (cell, number) in self.room_numbers(is_blank) {
            rooms.entry(number).or_default().push(cell);
        }
        let freedom = |number: usize| match self.blanks {
            1 if self.blocks.all[number / 2].is_ring => Freedom::Turns,
            1 => Freedom::Even,
            _ if self.ring().is_some() => Freedom::Turns,
            _ => Freedom::Any,
        };
        rooms.into_iter().map(|(number, cells)| Room { cells, freedom: freedom(number) }).collect()
    }
}
