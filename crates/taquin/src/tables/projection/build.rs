//! Breadth-first search from every placing that meets the goal.

use super::{BLANK, Projection, TOKENS, Tokens, UNUSED};
use crate::control::{Control, Event, Stopped};
use crate::puzzle::{Metric, Move};
use crate::tables::breadth_first::{self, Space};
use crate::tables::storage::bytes::Bytes;

/// For two levels, each of up to an eighth of the placings.
pub(super) const BUILDING_BYTES_PER_ENTRY: u64 = size_of::<Tokens>() as u64 / 4;

impl Projection {
    pub(super) fn build(&self, name: &str, control: &Control) -> Result<Bytes, Stopped> {
        let mut goals = Vec::new();
        let mut tokens = [UNUSED; TOKENS];
        for class in &self.classes {
            let homes = class.tokens.clone().zip(&class.homes);
            homes.for_each(|(token, &home)| tokens[token] = home as u16);
        }
        self.add_goals(tokens, &mut goals);
        let (most_held, mut done) = ((control.memory / size_of::<Tokens>() as u64) as usize, 0);
        breadth_first::distances(self, goals, |some, _, held| {
            control.check()?;
            done += some.len();
            control.report(Event::Building { name, done: done as f64 / self.entries() as f64 });
            if held > most_held { Err(Stopped::MemoryLimit) } else { Ok(()) }
        })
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
}

impl Space for Projection {
    type State = Tokens;

    fn entries(&self) -> usize {
        self.entries()
    }

    #[inline(always)]
    fn index(&self, tokens: &Tokens) -> usize {
        self.index(tokens)
    }

    #[inline(always)]
    fn for_each_neighbour(&self, parent: &Tokens, mut visit: impl FnMut(Tokens)) {
        let most_tiles = if self.metric == Metric::Single { 1 } else { usize::MAX };
        for (mv, room) in Move::ALL.into_iter().zip(self.size.rooms(parent.blank())) {
            let mut child = *parent;
            for _ in 0..room.min(most_tiles) {
                child = child
                    .slid(child.blank().wrapping_add_signed(mv.blank_offset(self.size.cols())));
                visit(child);
            }
        }
    }
}
