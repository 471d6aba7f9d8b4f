//! Additive pattern tables for one shaped puzzle. They take milliseconds to build, and seldom serve
//! another puzzle, so they are never stored.

mod groups;
mod placings;

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, Mutex};

use crate::control::{Control, Stopped};
use crate::pool::lock;
use crate::puzzle::shaped::{Shaped, Step};
use placings::{Placing, Placings, Table};

/// The placings of more take hundreds of megabytes even on 4x4.
pub(crate) const MOST_TILES: usize = 5;
/// On the usual machine, for each tile of each placing: of listing them, and of one table.
const SECONDS_TO_LIST: f64 = 4e-8;
const SECONDS_TO_SEARCH: f64 = 8e-9;
/// Of the list, for the same.
const BYTES_TO_LIST: f64 = 24.0;

/// Where a tile's moves are looked up.
#[derive(Clone, Copy, Default)]
struct Seat {
    table: u16,
    /// Its place in its group.
    place: u16,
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
        let before = (seat.mates.iter().map(part).sum::<u32>() + u32::from(seat.place)) as usize;
        let after = before + to * seat.stride as usize - from * seat.stride as usize;
        let bits = |index: usize, way: usize| entries[index] >> (2 * way) & 3;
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
    /// By their tiles. Both ends share them.
    placings: Arc<Mutex<HashMap<usize, Arc<Placings>>>>,
    tables: Mutex<HashMap<Vec<usize>, Arc<Table>>>,
    /// By the tiles in a group, and the variant.
    partitions: Mutex<HashMap<(usize, usize), Arc<Partition>>>,
}

impl Patterns {
    pub fn new(puzzle: Shaped, homes: Vec<usize>) -> Self {
        let (placings, tables, partitions) = Default::default();
        Self { bound_tiles: puzzle.bound_tiles(), puzzle, homes, placings, tables, partitions }
    }

    /// Those toward the start.
    pub fn reversed(&self) -> Self {
        let reversed = Self::new(self.puzzle.reversed(&self.homes), self.puzzle.cells.clone());
        Self { placings: self.placings.clone(), ..reversed }
    }

    /// Of building what is missing of so many partitions into groups of so many `tiles`.
    pub fn seconds(&self, tiles: usize, partitions: usize) -> f64 {
        let missing =
            (0..partitions).filter(|&it| !lock(&self.partitions).contains_key(&(tiles, it)));
        let tables = missing.count() * self.bound_tiles.len().div_ceil(tiles);
        let is_listed = self.placings.try_lock().is_ok_and(|all| all.contains_key(&tiles));
        let placings: f64 =
            (0..tiles).map(|it| self.puzzle.cells.len().saturating_sub(it) as f64).product();
        let each =
            tables as f64 * SECONDS_TO_SEARCH + if is_listed { 0.0 } else { SECONDS_TO_LIST };
        placings * tiles as f64 * each
    }

    /// Of all that those take.
    pub fn bytes(&self, tiles: usize, partitions: usize) -> u64 {
        let entries = (self.puzzle.cells.len() as f64).powi(tiles as i32) * tiles as f64;
        let tables = partitions * self.bound_tiles.len().div_ceil(tiles);
        // Each has a few moves, which are numbered in 32 bits.
        let is_numbered = entries < f64::from(u32::MAX / 8);
        if is_numbered { (entries * (tables as f64 + BYTES_TO_LIST)) as u64 } else { u64::MAX }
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
        let (by_kind, stopped) = (self.puzzle.homes_by_kind(), Mutex::new(Ok(())));
        // Smaller tables take less time than waking a thread.
        let pool = if tiles > 3 { control.pool } else { control.serial().pool };
        pool.for_each(missing.into_iter(), |group| match self.table(group, &by_kind, control) {
            Ok(table) => _ = lock(&self.tables).insert(group.clone(), table.into()),
            Err(why) => *lock(&stopped) = Err(why),
        });
        (*lock(&stopped))?;

        let mut seats = vec![None; cells];
        for (table, group) in (0..).zip(&groups) {
            let stride = |at: usize| (group.len() * cells.pow(at as u32)) as u32;
            let mates = std::array::from_fn(|at| {
                group.get(at).map_or((0, 0), |&it| (it as u16, stride(at)))
            });
            for (at, &tile) in group.iter().enumerate() {
                seats[tile] = Some(Seat { table, place: at as u16, stride: stride(at), mates });
            }
        }
        let tables = Vec::from_iter(groups.iter().map(|group| lock(&self.tables)[group].clone()));
        let start = tables.iter().map(|table| table.start).sum();
        let partition = Arc::new(Partition { tables, seats, start });
        lock(&self.partitions).insert((tiles, variant), partition.clone());
        Ok(partition)
    }

    /// `by_kind` are the cells that want each.
    fn table(
        &self,
        group: &[usize],
        by_kind: &[Vec<usize>],
        control: &Control,
    ) -> Result<Table, Stopped> {
        control.check()?;
        let placings = match lock(&self.placings).entry(group.len()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                new.insert(Placings::new(&self.puzzle, group.len(), control)?.into()).clone()
            }
        };
        let (puzzle, mut goals) = (&self.puzzle, vec![[usize::MAX; MOST_TILES]]);
        for (at, &tile) in group.iter().enumerate() {
            let with_tile = |cells: Placing| {
                let free = by_kind[usize::from(puzzle.kinds[tile])]
                    .iter()
                    .filter(move |it| !cells.contains(it));
                free.map(move |&home| {
                    std::array::from_fn(|it| if it == at { home } else { cells[it] })
                })
            };
            goals = goals.into_iter().flat_map(with_tile).collect();
        }
        let is_home = |&cell: &usize| puzzle.wanted[cell] == by_kind[0].first().map(|_| 0);
        let blanks = Vec::from_iter((0..puzzle.cells.len()).filter(is_home));
        let goals = goals.into_iter().flat_map(|cells| blanks.iter().map(move |&it| (cells, it)));
        let start = std::array::from_fn(|at| group.get(at).map_or(0, |&it| puzzle.cells[it]));
        placings.table(goals, (start, puzzle.cells[puzzle.blanks[0]]), control)
    }
}
