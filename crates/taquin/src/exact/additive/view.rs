//! Ways to estimate the distance to either end of a puzzle.
//!
//! A view adds up the pattern distances of all tiles from one board, its *anchor*. Every move
//! changes that sum by exactly one, so the difference between two boards' sums is a lower bound on
//! the distance between them. The anchor is therefore free to lie a few moves from the end that
//! the view leads to, with its blank where the tables at hand want it.

use crate::cpu;
use crate::exact::grid::{Both, End, Grid};
use crate::puzzle::Size;
use crate::tables::additive::homeward::{self, Homeward};
use crate::tables::additive::pattern::Placement;
use crate::tables::additive::{Additive, Group};
use crate::tables::cells::{self, CellMap};
use crate::tables::damage::Damage;

/// Each has a bit of a byte.
pub(super) const MAX_VIEWS: usize = 8;
/// A team has at most this many terms.
pub(super) const MAX_GROUPS: usize = 32;

/// The distance of some tiles from where an anchor has them.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub group: Group,
    pub tiles: u64,
    pub placements: Both<Placement>,
    pub distances: Both<i16>,
}

impl Term {
    /// One for each of the `groups`.
    pub fn all(
        tables: &Additive,
        groups: &[Group],
        anchor: &Grid,
        ends: &Both<Grid>,
    ) -> Result<Vec<Self>, Damage> {
        let mut walks = Vec::with_capacity(2 * groups.len());
        cpu::accelerated(
            #[inline(always)]
            || {
                for group in groups {
                    for board in ends.0.iter().filter(|&board| board != anchor) {
                        let (homes, blank) =
                            (mirrored(tables.size, group, anchor, board), group.image[board.blank]);
                        walks.push(Homeward::new(
                            &tables.tables[group.table],
                            homes,
                            blank.into(),
                        )?);
                    }
                }
                homeward::finish(&mut walks)
            },
        )?;
        let mut walks = walks.iter();
        let term = |&group: &Group| {
            let [start, goal] = ends.0.each_ref().map(|board| {
                let walk = (board != anchor).then(|| walks.next()).flatten();
                walk.map_or((Placement::home(tables.tables[group.table].pattern), 0), |it| {
                    (it.start, it.distance)
                })
            });
            let tiles = cells::members(group.homes).map(|cell| 1 << anchor.tiles[cell]).sum();
            Self {
                group,
                tiles,
                placements: Both([start.0, goal.0]),
                distances: Both([start.1, goal.1]),
            }
        };
        Ok(groups.iter().map(term).collect())
    }

    /// Its part of the estimate from the other end `to` this one.
    pub fn estimate(&self, to: End) -> i16 {
        self.distances[to.other()] - self.distances[to]
    }
}

/// For each cell of the group's table, the cell where the anchor has the tile that is on it.
fn mirrored(size: Size, group: &Group, anchor: &Grid, board: &Grid) -> CellMap {
    let (mut homes, mut mirrored) = (anchor.tiles, anchor.tiles);
    (0..size.cells()).for_each(|cell| homes[usize::from(anchor.tiles[cell])] = group.image[cell]);
    for cell in 0..size.cells() {
        mirrored[usize::from(group.image[cell])] = homes[usize::from(board.tiles[cell])];
    }
    mirrored
}

/// Terms of one anchor that have every tile once.
pub(super) type View = Vec<Term>;

pub(super) fn estimate(view: &[Term], to: End) -> i16 {
    view.iter().map(|term| term.estimate(to)).sum()
}

/// The views that lead to each end. A search takes the highest of their estimates.
pub(super) type Team = Both<Vec<View>>;
