//! Whether a shaped puzzle can be solved: a home for each tile in its own room, or what stands in
//! the way.

use std::collections::HashMap;
use std::fmt;

use super::Shaped;
use super::blank_homes;
use super::rooms::{Freedom, Part, Room};
use super::tray::Tray;

/// Why a goal cannot be reached. It prints as a reason that a person can check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Obstacle {
    cause: Cause,
    /// Its row and column.
    place: (usize, usize),
    /// Whether the blanks may also end elsewhere, which does not help.
    has_spare_blanks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    NoBlank,
    Walls,
    Frozen,
    Corridor,
    Ring,
    /// With two tiles whose swap would mend this room.
    Parity(usize, usize),
}

impl Shaped {
    /// A cell for each tile, such that the board meets the goal and can be reached.
    pub fn homes(&self) -> Result<Vec<usize>, Obstacle> {
        let (start, mut homes) = (Tray::new(self), self.cells.clone());
        for root in self.shape.parts() {
            let part = Part::new(&self.shape, root, |cell| start.is_blank(cell));
            let cells = &part.blocks.order;
            self.check_kinds(cells, &start, Cause::Walls)?;
            let mut first = None;
            let mut fits = |blanks: Vec<usize>| {
                let housed = self.house(&part, start.clone(), &blanks, &mut homes);
                housed.map_err(|obstacle| first.get_or_insert(obstacle)).is_ok()
            };
            if !blank_homes::candidates(self, &part, &start).any(&mut fits) {
                let named = cells.iter().filter(|&&cell| self.wanted[cell] == Some(0)).count();
                let first = first.expect("the blanks were tried somewhere");
                return Err(Obstacle { has_spare_blanks: named < part.blanks, ..first });
            }
        }
        Ok(homes)
    }

    /// The squares of two tiles whose swap makes the puzzle solvable, if `obstacle` tells of any.
    pub fn mending_swap(&self, obstacle: Obstacle) -> Option<(usize, usize)> {
        let Cause::Parity(a, b) = obstacle.cause else { return None };
        let (mut swapped, square) = (self.clone(), |it: usize| self.shape.squares[self.cells[it]]);
        swapped.cells.swap(a, b);
        swapped.homes().is_ok().then(|| (square(a), square(b)))
    }

    fn obstacle(&self, cause: Cause, cell: usize) -> Obstacle {
        Obstacle { cause, place: self.shape.row_col(cell), has_spare_blanks: false }
    }

    /// Whether some `cells` hold all that they want.
    fn check_kinds(&self, cells: &[usize], tray: &Tray, cause: Cause) -> Result<(), Obstacle> {
        let mut counts = HashMap::<u16, isize>::new();
        for &cell in cells {
            *counts.entry(self.kinds[tray.tiles[cell]]).or_default() += 1;
            self.wanted[cell].into_iter().for_each(|kind| *counts.entry(kind).or_default() -= 1);
        }
        let is_short = |cell: &usize| self.wanted[*cell].is_some_and(|kind| counts[&kind] < 0);
        let lacks = |&cell: &usize| self.refuses(cell, self.kinds[tray.tiles[cell]]);
        match cells.iter().copied().filter(is_short).filter(lacks).min() {
            Some(cell) if self.wanted[cell] == Some(0) => Err(self.obstacle(Cause::NoBlank, cell)),
            Some(cell) => Err(self.obstacle(cause, cell)),
            None => Ok(()),
        }
    }

    /// Gives the tiles of a part their `homes`, with the blanks on `blanks`.
    fn house(
        &self,
        part: &Part,
        mut tray: Tray,
        blanks: &[usize],
        homes: &mut [usize],
    ) -> Result<(), Obstacle> {
        tray.clear(blanks, |_| true);
        blanks.iter().for_each(|&cell| homes[tray.tiles[cell]] = cell);
        let rooms = part.rooms(|cell| tray.is_blank(cell));
        let cause = if part.blanks == 0 { Cause::Frozen } else { Cause::Corridor };
        rooms.iter().try_for_each(|room| self.check_kinds(&room.cells, &tray, cause))?;
        for room in &rooms {
            let mut tiles = Vec::from_iter(room.cells.iter().map(|&cell| tray.tiles[cell]));
            let mut places = match room.freedom {
                Freedom::Turns => self.turned(room, &tiles)?,
                _ => self.matched(room, &tiles),
            };
            if room.freedom == Freedom::Even && is_odd(&places) {
                self.mend_parity(room, &tiles, &mut places)?;
            }
            tiles.drain(..).zip(places).for_each(|(tile, place)| homes[tile] = room.cells[place]);
        }
        Ok(())
    }

    /// For each of a ring's `tiles`, the index of its home, after the least turn that will do.
    fn turned(&self, Room { cells, .. }: &Room, tiles: &[usize]) -> Result<Vec<usize>, Obstacle> {
        let count = cells.len();
        let fits = |turn: &usize| {
            (0..count).all(|at| !self.refuses(cells[(at + turn) % count], self.kinds[tiles[at]]))
        };
        let turn = (0..count).filter(fits).min_by_key(|&turn| turn.min(count - turn));
        let turn = turn.ok_or_else(|| self.obstacle(Cause::Ring, first_of(cells)))?;
        Ok((0..count).map(|at| (at + turn) % count).collect())
    }

    /// The same where any order will do. The nearest pairs of a tile and a home are made first.
    fn matched(&self, Room { cells, .. }: &Room, tiles: &[usize]) -> Vec<usize> {
        let (mut places, mut is_taken) = (vec![None; cells.len()], vec![false; cells.len()]);
        let mut by_kind = HashMap::<Option<u16>, Vec<usize>>::new();
        (0..cells.len()).for_each(|at| by_kind.entry(self.wanted[cells[at]]).or_default().push(at));
        for is_for_open_cells in [false, true] {
            let mut pairs = Vec::new();
            for at in (0..tiles.len()).filter(|&at| places[at].is_none()) {
                let kind = (!is_for_open_cells).then(|| self.kinds[tiles[at]]);
                let away = |&home: &usize| (self.shape.manhattan(cells[at], cells[home]), at, home);
                pairs.extend(by_kind.get(&kind).into_iter().flatten().map(away));
            }
            pairs.sort_unstable();
            for (_, at, home) in pairs {
                if places[at].is_none() && !std::mem::replace(&mut is_taken[home], true) {
                    places[at] = Some(home);
                }
            }
        }
        places.into_iter().flatten().collect()
    }

    /// Swaps the `places` of the two tiles that lose least by it, among those that may.
    fn mend_parity(
        &self,
        room: &Room,
        tiles: &[usize],
        places: &mut [usize],
    ) -> Result<(), Obstacle> {
        let home = |at: usize| room.cells[places[at]];
        let steps = |at: usize, owner| self.shape.manhattan(room.cells[at], home(owner)) as isize;
        let cost = |&(a, b): &(usize, usize)| {
            let is_refused = |at: usize, owner| self.refuses(home(owner), self.kinds[tiles[at]]);
            let loss = steps(a, b) + steps(b, a) - steps(a, a) - steps(b, b);
            (is_refused(a, b) || is_refused(b, a), loss)
        };
        let pairs = (0..tiles.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let (a, b) = pairs.min_by_key(cost).expect("an odd permutation moves two tiles");
        if cost(&(a, b)).0 {
            return Err(self.obstacle(Cause::Parity(tiles[a], tiles[b]), first_of(&room.cells)));
        }
        places.swap(a, b);
        Ok(())
    }
}

fn first_of(cells: &[usize]) -> usize {
    cells.iter().copied().min().expect("a room has cells")
}

/// Whether a permutation of the numbers from 0 takes an odd number of swaps.
pub(crate) fn is_odd(permutation: &[usize]) -> bool {
    let (mut places, mut is_odd) = (permutation.to_vec(), false);
    for at in 0..places.len() {
        while places[at] != at {
            let place = places[at];
            places.swap(at, place);
            is_odd ^= true;
        }
    }
    is_odd
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = format!("row {}, column {}", self.place.0 + 1, self.place.1 + 1);
        if self.has_spare_blanks {
            f.write_str("no choice of cells for the blanks to end on will do; with one of them, ")?;
        }
        match self.cause {
            Cause::NoBlank => {
                write!(f, "walls cut {place} off from the blank that the goal wants there")
            }
            Cause::Walls => {
                write!(f, "walls cut {place} off from the tile that the goal wants there")
            }
            Cause::Frozen => write!(
                f,
                "walls cut {place} off from every blank, so the wrong tile there can never move"
            ),
            Cause::Corridor => write!(
                f,
                "the tile that the goal wants at {place} can never get there: it would have to pass \
                 others in a doorway or a corridor, and there are too few blanks to make room"
            ),
            Cause::Ring => write!(
                f,
                "the tiles on the ring through {place} can only go round it, and are not in the goal's order"
            ),
            Cause::Parity(..) => write!(
                f,
                "with the blank slid home, the tiles in the room of {place} are an odd number of swaps \
                 from the goal, and sliding only ever makes an even number"
            ),
        }
    }
}
