//! Breadth-first search from every placing that meets the goal.

use super::{BLANK, Projection, TOKENS, Tokens, UNUSED};
use crate::board::{Metric, Move};
use crate::control::{Control, Event, Stopped};
use crate::cpu;
use crate::tables::storage::bytes::{Bytes, BytesMut};

/// The successors of this many placings wait for memory together.
const BATCH: usize = 32;
const PLACINGS_PER_CHECK: usize = 1 << 14;
/// For two levels, each of up to an eighth of the placings.
pub(super) const BUILDING_BYTES_PER_ENTRY: u64 = size_of::<Tokens>() as u64 / 4;

impl Projection {
    /// An entry is the distance plus one, or 0 for a distance past 254.
    pub(super) fn build(&self, name: &str, control: &Control) -> Result<Bytes, Stopped> {
        let (mut table, mut level) = (BytesMut::zeroed(self.entries())?, Vec::new());
        let mut tokens = [UNUSED; TOKENS];
        for class in &self.classes {
            let homes = class.tokens.clone().zip(&class.homes);
            homes.for_each(|(token, &home)| tokens[token] = home as u16);
        }
        self.add_goals(tokens, &mut level);
        level.iter().for_each(|goal| table[self.index(goal)] = 1);

        let most_placings = (control.memory / size_of::<Tokens>() as u64) as usize;
        let room = |cell| Move::ALL.map(|mv| self.size.room(cell, mv));
        let (rooms, mut done): (Vec<_>, _) = ((0..self.size.cells()).map(room).collect(), 0);
        for entry in 2..=u8::MAX {
            let parents = std::mem::take(&mut level);
            for some in parents.chunks(PLACINGS_PER_CHECK) {
                control.check()?;
                if parents.len() + level.len() > most_placings {
                    return Err(Stopped::MemoryLimit);
                }
                done += some.len();
                control.report(Event::Building { name, done: done as f64 / table.len() as f64 });
                cpu::accelerated(
                    #[inline(always)]
                    || self.expand(some, &rooms, entry, &mut table, &mut level),
                );
            }
        }
        Ok(table.freeze())
    }

    /// Puts the spare tiles that are still unplaced, and then the blank, on every cell they may have.
    fn add_goals(&self, mut tokens: [u16; TOKENS], goals: &mut Vec<Tokens>) {
        let all =
            self.classes.iter().flat_map(|it| it.tokens.clone().map(move |token| (it, token)));
        let unplaced = all.into_iter().find(|&(_, token)| tokens[token] == UNUSED);
        let (token, cells) =
            unplaced.map_or((BLANK, &self.blank_homes), |it| (it.1, &self.open_cells));
        // Like tiles are placed in one order only.
        let follows = unplaced.is_some_and(|(it, token)| token > it.tokens.start + it.homes.len());
        let (taken, least) = (tokens, if follows { tokens[token - 1] } else { 0 });
        for cell in cells.iter().map(|&cell| cell as u16) {
            tokens[token] = cell;
            match token {
                _ if cell < least || taken.contains(&cell) => {}
                BLANK => goals.push(Tokens(tokens)),
                _ => self.add_goals(tokens, goals),
            }
        }
    }

    #[inline(always)]
    fn expand(
        &self,
        parents: &[Tokens],
        rooms: &[[usize; 4]],
        entry: u8,
        table: &mut [u8],
        level: &mut Vec<Tokens>,
    ) {
        let most_tiles = if self.metric == Metric::Single { 1 } else { usize::MAX };
        let mut children = Vec::new();
        for batch in parents.chunks(BATCH) {
            for parent in batch {
                for mv in Move::ALL {
                    let (mut child, mut blank) = (*parent, parent.blank());
                    for _ in 0..rooms[blank][mv as usize].min(most_tiles) {
                        blank = blank.wrapping_add_signed(mv.blank_offset(self.size.cols()));
                        child = child.slid(blank);
                        let index = self.index(&child);
                        cpu::prefetch(table, index);
                        children.push((child, index));
                    }
                }
            }
            for (child, index) in children.drain(..) {
                if table[index] == 0 {
                    table[index] = entry;
                    level.push(child);
                }
            }
        }
    }
}
