//! Additive pattern tables for one shaped puzzle. They take milliseconds to build, and seldom serve
//! another puzzle, so they are never stored.

mod build;
mod groups;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::control::{Control, Stopped};
use crate::pool::lock;
use crate::puzzle::shaped::{Shaped, Step};
use build::Table;

/// A placing's entry has two bits for each direction of each tile.
pub(crate) const MOST_TILES: usize = 4;
/// Of building, on the usual machine.
const SECONDS_PER_PLACING: f64 = 1e-7;

/// Where a tile's moves are looked up.
#[derive(Clone, Copy, Default)]
struct Seat {
    table: u16,
    /// The first of its bits.
    shift: u16,
    stride: u32,
    /// The tiles of its group, each with its stride, which is 0 past the last.
    mates: [(u16, u32); MOST_TILES],
}

/// A table for each of some disjoint groups of tiles, which counts only their moves. The sum is a
/// lower bound, and a move changes it by one at most.
pub(crate) struct Partition {
    tables: Vec<Arc<Table>>,
    /// By tile.
    seats: Vec<Option<Seat>>,
    /// The sum for the puzzle's start.
    pub start: usize,
}

impl Partition {
    /// How the sum changes when `step` is made on `board`.
    #[inline(always)]
    pub fn change(&self, board: &[u16], Step { tile, from, to, mv }: Step) -> i32 {
        let Some(seat) = &self.seats[tile] else { return 0 };
        let entries = &self.tables[usize::from(seat.table)].entries;
        let part = |&(mate, stride): &(u16, u32)| u32::from(board[usize::from(mate)]) * stride;
        let before = seat.mates.iter().map(part).sum::<u32>() as usize;
        let after = before + to * seat.stride as usize - from * seat.stride as usize;
        let bits =
            |index: usize, way: usize| entries[index] >> (usize::from(seat.shift) + 2 * way) & 3;
        [0, 1, -1, 0, 1, -1, 0, 1]
            [(3 + bits(after, mv.index() ^ 1) - bits(before, mv.index())) as usize & 7]
    }
}

/// The partitions toward one puzzle's goal, built as they are asked for.
pub(crate) struct Patterns {
    pub puzzle: Shaped,
    /// One way to meet the goal, by which tiles are grouped.
    pub homes: Vec<usize>,
    bound_tiles: Vec<usize>,
    tables: Mutex<HashMap<Vec<usize>, Arc<Table>>>,
    /// By the tiles in a group, and the variant.
    partitions: Mutex<HashMap<(usize, usize), Arc<Partition>>>,
}

impl Patterns {
    pub fn new(puzzle: Shaped, homes: Vec<usize>) -> Self {
        let (tables, partitions) = Default::default();
        Self { bound_tiles: puzzle.bound_tiles(), puzzle, homes, tables, partitions }
    }

    /// Those toward the start.
    pub fn reversed(&self) -> Self {
        Self::new(self.puzzle.reversed(&self.homes), self.puzzle.cells.clone())
    }

    fn groups(&self, tiles: usize) -> f64 {
        self.bound_tiles.len().div_ceil(tiles) as f64
    }

    /// Of building a partition into groups of so many `tiles`.
    pub fn seconds(&self, tiles: usize) -> f64 {
        let cells = self.puzzle.cells.len();
        let placings: f64 = (0..tiles).map(|placed| cells.saturating_sub(placed) as f64).product();
        self.groups(tiles) * placings * SECONDS_PER_PLACING
    }

    /// Of the same, with what building takes.
    pub fn bytes(&self, tiles: usize) -> u64 {
        let entries = (self.puzzle.cells.len() as f64).powi(tiles as i32);
        let is_addressed = entries < f64::from(u32::MAX);
        if is_addressed { ((self.groups(tiles) + 2.0) * entries * 4.0) as u64 } else { u64::MAX }
    }

    pub fn has(&self, tiles: usize, variant: usize) -> bool {
        lock(&self.partitions).contains_key(&(tiles, variant))
    }

    /// Variants group the tiles in different ways. A limit keeps the tables that are finished.
    pub fn partition(
        &self,
        tiles: usize,
        variant: usize,
        control: &Control,
    ) -> Result<Arc<Partition>, Stopped> {
        if let Some(known) = lock(&self.partitions).get(&(tiles, variant)) {
            return Ok(known.clone());
        }
        let cells = self.puzzle.cells.len();
        let groups =
            groups::groups(&self.puzzle.shape, &self.bound_tiles, &self.homes, tiles, variant);
        let missing =
            Vec::from_iter(groups.iter().filter(|&it| !lock(&self.tables).contains_key(it)));
        let (builder, stopped) = (build::Builder::new(&self.puzzle), Mutex::new(Ok(())));
        // Single tiles take less time than waking a thread.
        let pool = if tiles > 2 { control.pool } else { control.serial().pool };
        pool.for_each(missing.into_iter(), |group| match builder.table(group, control) {
            Ok(table) => _ = lock(&self.tables).insert(group.clone(), table.into()),
            Err(why) => *lock(&stopped) = Err(why),
        });
        (*lock(&stopped))?;

        let mut seats = vec![None; cells];
        for (table, group) in (0..).zip(&groups) {
            let mate = |at: usize| {
                group.get(at).map_or((0, 0), |&it| (it as u16, cells.pow(at as u32) as u32))
            };
            let mates = std::array::from_fn(mate);
            for (at, &tile) in group.iter().enumerate() {
                seats[tile] =
                    Some(Seat { table, shift: 8 * at as u16, stride: mates[at].1, mates });
            }
        }
        let tables = Vec::from_iter(groups.iter().map(|group| lock(&self.tables)[group].clone()));
        let start = tables.iter().map(|table| table.start).sum();
        let partition = Arc::new(Partition { tables, seats, start });
        lock(&self.partitions).insert((tiles, variant), partition.clone());
        Ok(partition)
    }
}
