//! A pattern table only tells nearer from farther, so a distance is found by walking home.

use super::orders::MAX_TILES;
use super::pattern::{PatternTable, Placement};
use crate::cpu;
use crate::tables::cells::{self, CellMap};
use crate::tables::damage::{Damage, LONGEST_WALK};

const MOST_MOVES: usize = 4 * MAX_TILES;

/// One walk. Each try waits for memory, so several take turns.
pub(crate) struct Homeward<'a> {
    pub start: Placement,
    /// The steps so far.
    pub distance: i16,
    table: &'a PatternTable,
    /// The home of the tile on each cell.
    homes: CellMap,
    here: Placement,
    /// The cells that a tile leaves and enters. The first `untried` are left, the last first.
    moves: [(u8, u8); MOST_MOVES],
    untried: usize,
    /// Where the next of them leads, and its byte of the table. `None` at home.
    trying: Option<(Placement, &'a u8)>,
}

/// Takes all the `walks` home.
#[inline(always)]
pub(crate) fn finish(walks: &mut [Homeward]) -> Result<(), Damage> {
    while walks.iter().any(|walk| walk.trying.is_some()) {
        for walk in &mut *walks {
            walk.advance()?;
        }
    }
    Ok(())
}

impl<'a> Homeward<'a> {
    #[inline(always)]
    pub fn new(table: &'a PatternTable, homes: CellMap, blank: usize) -> Result<Self, Damage> {
        let PatternTable { pattern, layout, bits } = table;
        let (mut labels, mut set) = ([0; MAX_TILES], 0u64);
        for (cell, &home) in homes.iter().enumerate().take(pattern.size.cells()) {
            if pattern.homes >> home & 1 == 1 {
                labels[set.count_ones() as usize] =
                    cells::rank_in(pattern.homes, home.into()) as u8;
                set |= 1 << cell;
            }
        }
        let parity = layout.adjacency.parity(set) ^ layout.adjacency.parity(pattern.homes);
        let start = Placement::new(set, layout.orders.code(&labels[..pattern.tiles()]), parity);
        let (start, _) = start.checked(bits[start.byte(&layout.index(), layout.block(set, blank))]);
        let moves = [(0, 0); MOST_MOVES];
        let mut walk =
            Self { start, distance: 0, table, homes, here: start, moves, untried: 0, trying: None };
        walk.arrive(blank)?;
        Ok(walk)
    }

    #[inline(always)]
    fn arrive(&mut self, blank: usize) -> Result<(), Damage> {
        let (PatternTable { pattern, layout, .. }, set) = (self.table, self.here.set());
        // Each step was one nearer, so the bits at home must say 0.
        if self.here == Placement::home(*pattern) && pattern.blank_region >> blank & 1 == 1 {
            self.trying = None;
            return Ok(());
        }
        // A tile's step toward its home is the likelier one, so those end up last.
        let mut unlikely = 0;
        self.untried = 0;
        for (from, to) in layout.moves(set, layout.adjacency.region(set, blank)) {
            self.moves[self.untried] = (from as u8, to as u8);
            let is_unlikely = !layout.is_nearer(to, from, self.homes[from].into());
            self.moves.swap(self.untried, if is_unlikely { unlikely } else { self.untried });
            (unlikely, self.untried) = (unlikely + usize::from(is_unlikely), self.untried + 1);
        }
        self.try_next()
    }

    #[inline(always)]
    fn try_next(&mut self) -> Result<(), Damage> {
        let PatternTable { pattern, layout, bits } = self.table;
        if self.untried == 0 || self.distance as usize >= LONGEST_WALK {
            return Err(Damage { table: Some(pattern.name()) });
        }
        self.untried -= 1;
        let ((from, to), index) = (self.moves[self.untried], layout.index());
        let next = self.here.moved(&index, from.into(), to.into());
        let byte = next.byte(&index, index.locate(next.set()).block(from.into()));
        cpu::prefetch(bits, byte);
        self.trying = Some((next, &bits[byte]));
        Ok(())
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<(), Damage> {
        match self.trying.map(|(next, &byte)| next.checked(byte)) {
            None => Ok(()),
            Some((_, 0)) => self.try_next(),
            Some((next, _)) => {
                let (from, to) = self.moves[self.untried];
                self.homes[usize::from(to)] = self.homes[usize::from(from)];
                (self.here, self.distance) = (next, self.distance + 1);
                self.arrive(from.into())
            }
        }
    }
}
