//! A block as a ring, with one path after another added to it. At each stage no one cell cuts it.

use crate::puzzle::shaped::{Block, Shape};

/// The fewest cells of a ring.
pub(super) const SQUARE: usize = 4;
/// Ears are added outward from the base, but one beside the last is worth a few steps of that. The
/// blank then has less far to go between them.
const OUTWARD_WEIGHT: usize = 2;

/// New cells between two different old ones, with those at its ends.
#[derive(Clone)]
pub(super) struct Ear(pub Vec<usize>);

impl Ear {
    pub fn cells(&self) -> &[usize] {
        &self.0[1..self.0.len() - 1]
    }

    pub fn ends(&self) -> (usize, usize) {
        (self.0[0], self.0[self.0.len() - 1])
    }
}

pub(super) struct Ears {
    /// In order. For a corridor, its two cells.
    pub base: Vec<usize>,
    pub ears: Vec<Ear>,
}

impl Ears {
    /// The base begins at the block's door.
    pub fn around_door(shape: &Shape, block: &Block) -> Self {
        if block.is_corridor() {
            return Self { base: vec![block.door, block.cells[0]], ears: Vec::new() };
        }
        let is_inside = shape.marked(block.all_cells());
        Self::around(shape, &is_inside, least_ring(shape, &is_inside, block.door))
    }

    /// The base is a square if there is one, and else a ring that its first ear can sort.
    pub fn around_least_ring(shape: &Shape, block: &Block) -> Self {
        let is_inside = shape.marked(block.all_cells());
        let mut base = least_ring(shape, &is_inside, block.door);
        for cell in shape.spread(&[block.door], |cell| is_inside[cell]) {
            if base.len() > SQUARE && !block.is_ring {
                base = std::cmp::min_by_key(base, least_ring(shape, &is_inside, cell), Vec::len);
            }
        }
        let mut all = Self::around(shape, &is_inside, base);
        if let Some(ear) = all.ears.first_mut() {
            let gap = align(&mut all.base, ear);
            // Such an ear's swaps only ever make the symmetries of a Hamming code, so it trades
            // places with the short side of the ring.
            if (all.base.len(), gap) == (8, 3) {
                let short = Ear(all.base[..=gap].to_vec());
                all.base.splice(..=gap, std::mem::replace(ear, short).0);
                align(&mut all.base, ear);
            }
        }
        all
    }

    fn around(shape: &Shape, is_inside: &[bool], base: Vec<usize>) -> Self {
        let (depths, mut is_old) = (shape.distances(&base), shape.marked(base.iter().copied()));
        let (mut ears, mut last) = (Vec::new(), base[0]);
        let mut new = Vec::from_iter((0..shape.cells()).filter(|&it| is_inside[it] && !is_old[it]));
        loop {
            let beside =
                |&cell: &usize| Some((cell, shape.neighbours(cell).find(|&it| is_old[it])?));
            let cost = |&(cell, _): &(usize, usize)| {
                OUTWARD_WEIGHT * usize::from(depths[cell]) + shape.manhattan(cell, last)
            };
            let Some((first, end)) = new.iter().filter_map(beside).min_by_key(cost) else {
                return Self { base, ears };
            };
            let path = shape.path(&[first], |it| is_inside[it] && it != end, |it| is_old[it]);
            let ear = Ear([vec![end], path.expect("no one cell cuts a block")].concat());
            ear.cells().iter().for_each(|&cell| is_old[cell] = true);
            new.retain(|&cell| !is_old[cell]);
            ears.push(ear);
            last = first;
        }
    }
}

/// Makes `ring` begin at the ear's first end, and go the short way to its other. Returns how far that is.
fn align(ring: &mut [usize], ear: &Ear) -> usize {
    let index =
        |ring: &[usize], end| ring.iter().position(|&it| it == end).expect("it is on the ring");
    ring.rotate_left(index(ring, ear.ends().0));
    if 2 * index(ring, ear.ends().1) > ring.len() {
        ring[1..].reverse();
    }
    index(ring, ear.ends().1)
}

/// A shortest ring that begins at `cell`.
fn least_ring(shape: &Shape, is_inside: &[bool], cell: usize) -> Vec<usize> {
    let through = |first: usize| {
        let is_last = |it: usize| it != first && shape.neighbours(it).any(|it| it == cell);
        let path = shape.path(&[first], |it| is_inside[it] && it != cell, is_last)?;
        Some([vec![cell], path].concat())
    };
    let rings = shape.neighbours(cell).filter(|&it| is_inside[it]).filter_map(through);
    rings.min_by_key(Vec::len).expect("each cell of a block is on a ring")
}
