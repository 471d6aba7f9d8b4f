//! Numbering the orders in which a pattern's tiles can stand, read in reading order.
//!
//! Tiles 0 and 1, 2 and 3, 4 and 5 are partners. An order's code is `class << 3 | flips`: its
//! class ignores which partner of each pair comes first, and a bit of `flips` says that a pair is
//! the other way round. Swapping partners commutes with every move, so one table entry per class
//! moves eight orders, and those eight share a byte of a pattern table.

use crate::tables::cells::factorial;

/// Codes must fit 16 bits.
pub(crate) const MAX_TILES: usize = 8;

pub(crate) struct Orders {
    tiles: usize,
    classes: usize,
    /// The class of each order without flips, by its lexicographic rank.
    class_by_rank: Vec<u16>,
    /// The code that each class takes on when one tile changes place: see [`Self::shift`].
    shifts: Vec<u16>,
    /// Where `shifts` starts for each `from` and `to`.
    starts: [u32; MAX_TILES * MAX_TILES],
}

impl Orders {
    pub fn class_count(tiles: usize) -> usize {
        factorial(tiles) >> pairs(tiles)
    }

    /// A move takes a tile past at most `reach` others.
    pub fn new(tiles: usize, reach: usize) -> Self {
        let mut unflipped = Vec::new();
        extend_unflipped(&mut [0; MAX_TILES][..tiles], 0, 0, &mut unflipped);
        let classes = unflipped.len();
        let mut class_by_rank = vec![0; factorial(tiles)];
        for (class, order) in unflipped.iter().enumerate() {
            class_by_rank[rank(&order[..tiles])] = class as u16;
        }
        let shifts = (0..classes).map(|class| (class << 3) as u16).collect();
        let starts = [0; MAX_TILES * MAX_TILES];
        let mut orders = Self { tiles, classes, class_by_rank, shifts, starts };

        for place in 1..tiles {
            let swapped = unflipped.iter().map(|order| {
                let mut order = *order;
                order.swap(place - 1, place);
                orders.code(&order[..tiles])
            });
            let swapped = swapped.collect();
            orders.add_shift(place - 1, place, swapped);
            orders.starts[slot(place, place - 1)] = orders.starts[slot(place - 1, place)];
        }
        // A longer shift is a shorter one and then a swap of neighbours.
        for span in 2..=reach {
            for low in 0..tiles.saturating_sub(span) {
                let high = low + span;
                for (from, via, to) in [(low, high - 1, high), (high, low + 1, low)] {
                    let shorter = orders.shift(from, via).iter();
                    let codes = shorter.map(|&code| orders.shifts().apply(code, via, to)).collect();
                    orders.add_shift(from, to, codes);
                }
            }
        }
        orders
    }

    fn add_shift(&mut self, from: usize, to: usize, codes: Vec<u16>) {
        self.starts[slot(from, to)] = self.shifts.len() as u32;
        self.shifts.extend(codes);
    }

    #[inline(always)]
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// `order` holds each tile's label, from 0, once.
    pub fn code(&self, order: &[u8]) -> u16 {
        let mut unflipped = [0; MAX_TILES];
        let (mut flips, mut seen) = (0, 0);
        for (place, &label) in order.iter().enumerate() {
            let pair = label / 2;
            if usize::from(pair) < pairs(self.tiles) && seen >> pair & 1 == 0 {
                seen |= 1 << pair;
                flips |= (label & 1) << pair;
            }
            unflipped[place] = label ^ (flips >> pair & 1);
        }
        self.class_by_rank[rank(&unflipped[..self.tiles])] << 3 | u16::from(flips)
    }

    /// For each class, the code of its unflipped order once the tile in place `from` has gone to
    /// place `to`.
    #[inline(always)]
    pub fn shift(&self, from: usize, to: usize) -> &[u16] {
        &self.shifts[self.starts[slot(from, to)] as usize..][..self.classes]
    }

    #[inline(always)]
    pub fn shifts(&self) -> Shifts<'_> {
        Shifts { codes: &self.shifts, starts: &self.starts }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Shifts<'a> {
    codes: &'a [u16],
    starts: &'a [u32; MAX_TILES * MAX_TILES],
}

impl Shifts<'_> {
    /// The code of an order once the tile in place `from` has gone to place `to`.
    #[inline(always)]
    pub fn apply(&self, code: u16, from: usize, to: usize) -> u16 {
        self.codes[self.starts[slot(from, to)] as usize + usize::from(code >> 3)] ^ (code & 7)
    }
}

#[inline(always)]
fn slot(from: usize, to: usize) -> usize {
    (from * MAX_TILES + to) % (MAX_TILES * MAX_TILES)
}

fn pairs(tiles: usize) -> usize {
    (tiles / 2).min(3)
}

/// The lexicographic rank of an order of the labels from 0.
fn rank(order: &[u8]) -> usize {
    // Nibble `n` counts the labels below `n` that are still to come.
    let mut smaller = 0x7654_3210u64;
    order.iter().enumerate().fold(0, |rank, (place, &label)| {
        let digit = smaller >> (4 * label) & 15;
        smaller -= 0x1111_1110 << (4 * label) & 0xffff_ffff;
        rank * (order.len() - place) + digit as usize
    })
}

/// Lists every completion of `order[..filled]` that has each pair in rising order.
fn extend_unflipped(order: &mut [u8], filled: usize, used: u8, list: &mut Vec<[u8; MAX_TILES]>) {
    if filled == order.len() {
        return list.push(std::array::from_fn(|place| order.get(place).copied().unwrap_or(0)));
    }
    for label in (0..order.len()).filter(|label| used >> label & 1 == 0) {
        let is_second = label % 2 == 1 && label / 2 < pairs(order.len());
        if !is_second || used >> (label - 1) & 1 == 1 {
            order[filled] = label as u8;
            extend_unflipped(order, filled + 1, used | 1 << label, list);
        }
    }
}
