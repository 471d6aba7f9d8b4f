//! Breadth-first search over the placings of one group.
//!
//! A lone blank on a small board is followed too: a state is then a placing with the region that the
//! blank roams for free. Otherwise a tile may move to any cell that its group leaves.

use super::MOST_TILES;
use crate::control::{Control, Stopped};
use crate::puzzle::shaped::Shaped;
use crate::puzzle::{Move, Rect};
use crate::tables::cells::Adjacency;

const STATES_PER_CHECK: usize = 1 << 12;

pub(super) struct Table {
    /// By placing. For each move that a tile can make, it has the distance modulo 3, plus 1, of the
    /// state from which it can.
    pub entries: Vec<u32>,
    /// The distance of the puzzle's start.
    pub start: usize,
}

type Placing = [u16; MOST_TILES];

#[derive(Clone, Copy)]
struct State {
    cells: Placing,
    index: u32,
    /// The lower bit of each of its moves.
    moves: u32,
}

/// Cells as the bits of the rectangle around them.
struct Regions {
    adjacency: Adjacency,
    walls: u64,
    bits: Vec<usize>,
}

pub(super) struct Builder<'a> {
    puzzle: &'a Shaped,
    regions: Option<Regions>,
    homes: Vec<Vec<usize>>,
    /// By cell and direction, where its tile would go.
    targets: Vec<[Option<u16>; 4]>,
    /// The same as bits, or 0.
    target_bits: Vec<[u64; 4]>,
}

impl Regions {
    fn new(puzzle: &Shaped) -> Option<Self> {
        let shape = &puzzle.shape;
        let rect =
            Rect::at(shape.row_col(0)).including_all(shape.size, shape.squares.iter().copied());
        let size = Some(rect.size()).filter(|it| it.cells() <= 64 && !it.is_line())?;
        let bits =
            Vec::from_iter((0..shape.cells()).filter_map(|it| rect.index(shape.row_col(it))));
        let walls = bits.iter().fold(u64::MAX, |walls, bit| walls ^ 1 << bit);
        (puzzle.blanks.len() == 1).then(|| Self { adjacency: Adjacency::new(size), walls, bits })
    }
}

impl<'a> Builder<'a> {
    pub fn new(puzzle: &'a Shaped) -> Self {
        let (shape, regions) = (&puzzle.shape, Regions::new(puzzle));
        let target = |cell, mv: Move| shape.source(cell, mv.opposite()).map(|it| it as u16);
        let targets =
            Vec::from_iter((0..shape.cells()).map(|it| Move::ALL.map(|mv| target(it, mv))));
        let bit = |cell: Option<u16>| {
            cell.zip(regions.as_ref()).map_or(0, |(cell, it)| 1 << it.bits[usize::from(cell)])
        };
        let target_bits = targets.iter().map(|all| all.map(bit)).collect();
        Self { puzzle, regions, homes: puzzle.homes_by_kind(), targets, target_bits }
    }

    pub fn table(&self, group: &[usize], control: &Control) -> Result<Table, Stopped> {
        match group.len() {
            1 => self.search::<1>(group, control),
            2 => self.search::<2>(group, control),
            3 => self.search::<3>(group, control),
            _ => crate::cpu::accelerated(
                #[inline(always)]
                || self.search::<MOST_TILES>(group, control),
            ),
        }
    }

    #[inline(always)]
    fn search<const TILES: usize>(
        &self,
        group: &[usize],
        control: &Control,
    ) -> Result<Table, Stopped> {
        let (puzzle, count) = (self.puzzle, self.puzzle.cells.len() as u32);
        let strides: [u32; TILES] = std::array::from_fn(|at| count.pow(at as u32));
        let state = |cells: Placing, blank: usize| {
            let index = (0..TILES).map(|at| u32::from(cells[at]) * strides[at]).sum();
            State { cells, index, moves: self.moves::<TILES>(cells, blank) }
        };
        let cells =
            std::array::from_fn(|at| group.get(at).map_or(0, |&it| puzzle.cells[it] as u16));
        let start = state(cells, puzzle.cells[puzzle.blanks[0]]);

        let (mut entries, mut level) = (vec![0; count.pow(TILES as u32) as usize], Vec::new());
        for goal in self.goals(group).map(|(cells, blank)| state(cells, blank)) {
            let entry = &mut entries[goal.index as usize];
            level.extend((*entry & goal.moves == 0).then_some(goal));
            *entry |= goal.moves;
        }
        let (mut next, mut distance, mut start_distance) = (Vec::new(), 0, None);
        while !level.is_empty() {
            // A start that has no moves is a goal.
            let is_reached =
                entries[start.index as usize] & (3 * start.moves) != 0 || start.moves == 0;
            start_distance = start_distance.or(is_reached.then_some(distance));
            distance += 1;
            for some in level.chunks(STATES_PER_CHECK) {
                some.get(STATES_PER_CHECK / 2).map_or(Ok(()), |_| control.check())?;
                for parent in some {
                    let mut moves = parent.moves;
                    while moves != 0 {
                        let bit = moves.trailing_zeros() as usize;
                        moves &= moves - 1;
                        let (at, mut cells) = (bit / 8 % TILES, parent.cells);
                        let from = cells[at];
                        cells[at] = self.targets[usize::from(from)][bit / 2 % 4].unwrap_or(from);
                        let step = u32::from(cells[at]).wrapping_sub(from.into());
                        let index = parent.index.wrapping_add(step.wrapping_mul(strides[at]));
                        let entry = &mut entries[index as usize];
                        if *entry >> (bit ^ 2) & 3 == 0 {
                            let moves = self.moves::<TILES>(cells, from.into());
                            *entry |= moves * (distance as u32 % 3 + 1);
                            next.push(State { cells, index, moves });
                        }
                    }
                }
            }
            level.clear();
            std::mem::swap(&mut level, &mut next);
        }
        Ok(Table { entries, start: start_distance.expect("the puzzle is solvable") })
    }

    /// Those that the group can make once the blank has been on a cell.
    #[inline(always)]
    fn moves<const TILES: usize>(&self, cells: Placing, blank: usize) -> u32 {
        let (cells, mut moves) = (&cells[..TILES], 0);
        let Some(Regions { adjacency, walls, bits }) = &self.regions else {
            for (at, &cell) in cells.iter().enumerate() {
                for (way, target) in self.targets[usize::from(cell)].iter().enumerate() {
                    moves |= u32::from(target.is_some_and(|it| !cells.contains(&it)))
                        << (8 * at + 2 * way);
                }
            }
            return moves;
        };
        let occupied = cells.iter().fold(*walls, |set, &cell| set | 1 << bits[usize::from(cell)]);
        let region = adjacency.region(occupied, bits[blank]);
        for (at, &cell) in cells.iter().enumerate() {
            for (way, target) in self.target_bits[usize::from(cell)].iter().enumerate() {
                moves |= u32::from(region & target != 0) << (8 * at + 2 * way);
            }
        }
        moves
    }

    /// Each way to put the group on cells that want it, with each cell for the blank that matters.
    fn goals(&self, group: &[usize]) -> impl Iterator<Item = (Placing, usize)> {
        let mut placings = vec![[u16::MAX; MOST_TILES]];
        for (at, &tile) in group.iter().enumerate() {
            let homes = &self.homes[usize::from(self.puzzle.kinds[tile])];
            let with_tile = |mut cells: Placing| {
                let free = homes.iter().filter(move |&&home| !cells.contains(&(home as u16)));
                free.map(move |&home| {
                    cells[at] = home as u16;
                    cells
                })
            };
            placings = placings.into_iter().flat_map(with_tile).collect();
        }
        let mut blanks = self.homes[0].clone();
        if blanks.is_empty() {
            blanks.extend(
                (0..self.puzzle.cells.len()).filter(|&it| self.puzzle.wanted[it].is_none()),
            );
        }
        blanks.truncate(if self.regions.is_some() { usize::MAX } else { 1 });
        placings
            .into_iter()
            .flat_map(move |cells| blanks.clone().into_iter().map(move |it| (cells, it)))
    }
}
