//! Every way to place so many tiles on a shape, and the moves between those ways. All groups of that
//! many tiles share it, and each one's table is then a plain breadth-first search.
//!
//! A lone blank on a small board is followed too: a state is then a placing with the region that the
//! blank roams for free. Otherwise a tile may move to any cell that its group leaves.

use super::MOST_TILES;
use crate::control::{Control, Stopped};
use crate::puzzle::shaped::{Shape, Shaped};
use crate::puzzle::{Move, Rect};
use crate::tables::cells::{Adjacency, members};

const PLACINGS_PER_CHECK: usize = 1 << 14;

/// The cell of each tile.
pub(super) type Placing = [usize; MOST_TILES];

pub(super) struct Table {
    /// A byte for each tile of each placing. For each way that the tile can go, two bits have the
    /// distance, modulo 3, of the state from which it can.
    pub entries: Vec<u8>,
    /// The distance of the puzzle's start.
    pub start: usize,
}

#[derive(Clone, Copy)]
struct State {
    /// The lower bit of the two that each of its moves has in a table.
    moves: u64,
    placing: u32,
    first_edge: u32,
}

/// Cells as the bits of the rectangle around them.
struct Regions {
    adjacency: Adjacency,
    walls: u64,
    bits: Vec<u64>,
}

pub(super) struct Placings {
    tiles: usize,
    cells: usize,
    regions: Option<Regions>,
    /// By cell and direction, where its tile would go, or the cell itself.
    targets: Vec<[usize; 4]>,
    /// By placing. Its states follow each other.
    first_states: Vec<u32>,
    /// With one more, which ends the edges.
    states: Vec<State>,
    edges: Vec<u32>,
}

impl Regions {
    fn new(shape: &Shape) -> Option<Self> {
        let rect =
            Rect::at(shape.row_col(0)).including_all(shape.size, shape.squares.iter().copied());
        let size = Some(rect.size()).filter(|it| it.cells() <= 64 && !it.is_line())?;
        let bit = |cell| Some(1 << rect.index(shape.row_col(cell))?);
        let bits = Vec::from_iter((0..shape.cells()).filter_map(bit));
        Some(Self { adjacency: Adjacency::new(size), walls: !bits.iter().sum::<u64>(), bits })
    }

    #[inline(always)]
    fn occupied(&self, cells: &[usize]) -> u64 {
        cells.iter().fold(0, |set, &cell| set | self.bits[cell])
    }

    /// That of the first cell of a `set`.
    #[inline(always)]
    fn region(&self, cells: &[usize], set: u64) -> u64 {
        self.adjacency.region(self.walls | self.occupied(cells), set.trailing_zeros() as usize)
    }
}

impl Placings {
    pub fn new(puzzle: &Shaped, tiles: usize, control: &Control) -> Result<Self, Stopped> {
        let (shape, cells) = (&puzzle.shape, puzzle.cells.len());
        let regions = Regions::new(shape).filter(|_| puzzle.blanks.len() == 1);
        let targets = |cell| Move::ALL.map(|mv| shape.source(cell, mv.opposite()).unwrap_or(cell));
        let (targets, (first_states, states, edges)) =
            ((0..cells).map(targets).collect(), Default::default());
        let mut all = Self { tiles, cells, regions, targets, first_states, states, edges };
        crate::cpu::accelerated(
            #[inline(always)]
            || all.list_states(control).and_then(|()| all.list_edges(control)),
        )?;
        Ok(all)
    }

    /// Shows `visit` each placing in the order of their numbers, even those with two tiles on a cell.
    #[inline(always)]
    fn for_each(
        &mut self,
        control: &Control,
        mut visit: impl FnMut(&mut Self, usize, &[usize]),
    ) -> Result<(), Stopped> {
        let mut cells = [0; MOST_TILES];
        for placing in 0..self.cells.pow(self.tiles as u32) {
            if placing % PLACINGS_PER_CHECK == PLACINGS_PER_CHECK - 1 {
                control.check()?;
            }
            visit(self, placing, &cells[..self.tiles]);
            for cell in &mut cells {
                *cell = if *cell + 1 == self.cells { 0 } else { *cell + 1 };
                if *cell > 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn list_states(&mut self, control: &Control) -> Result<(), Stopped> {
        let mut edges = 0;
        self.for_each(
            control,
            #[inline(always)]
            |all, placing, cells| {
                all.first_states.push(all.states.len() as u32);
                let mut add = |moves: u64| {
                    all.states.push(State { moves, placing: placing as u32, first_edge: edges });
                    edges += moves.count_ones();
                };
                match &all.regions {
                    _ if (1..cells.len()).any(|at| cells[..at].contains(&cells[at])) => {}
                    None => add(moves(&all.targets, cells, |it| !cells.contains(&it))),
                    Some(regions) => {
                        let occupied = regions.occupied(cells);
                        let mut beside =
                            regions.adjacency.neighbours(occupied) & !(occupied | regions.walls);
                        while beside != 0 {
                            let region = regions.region(cells, beside);
                            add(moves(&all.targets, cells, |it| regions.bits[it] & region != 0));
                            beside &= !region;
                        }
                    }
                }
            },
        )?;
        self.states.push(State { moves: 0, placing: u32::MAX, first_edge: edges });
        Ok(())
    }

    #[inline(always)]
    fn list_edges(&mut self, control: &Control) -> Result<(), Stopped> {
        let strides: Placing = std::array::from_fn(|at| self.cells.wrapping_pow(at as u32));
        self.edges.reserve_exact(self.states[self.states.len() - 1].first_edge as usize);
        self.for_each(
            control,
            #[inline(always)]
            |all, placing, cells| {
                let own = all.states[all.first_states[placing] as usize..].iter();
                for state in own.take_while(|state| state.placing as usize == placing) {
                    for bit in members(state.moves) {
                        let (from, stride) = (cells[bit / 8], strides[bit / 8]);
                        let next =
                            placing + all.targets[from][bit / 2 % 4] * stride - from * stride;
                        // Its state is the one from which the move can be taken back.
                        let mut next = all.first_states[next];
                        while all.regions.is_some()
                            && all.states[next as usize].moves >> (bit ^ 2) & 1 == 0
                        {
                            next += 1;
                        }
                        all.edges.push(next);
                    }
                }
            },
        )
    }

    /// `None` if no tile can move.
    fn state(&self, cells: &Placing, blank: usize) -> Option<usize> {
        let cells = &cells[..self.tiles];
        let placing = cells.iter().rev().fold(0, |placing, cell| placing * self.cells + cell);
        let first = self.first_states[placing] as usize;
        let Some(regions) = &self.regions else { return Some(first) };
        let region = regions.region(cells, regions.bits[blank]);
        let moves = moves(&self.targets, cells, |it| regions.bits[it] & region != 0);
        (first..self.states.len())
            .take_while(|_| moves != 0)
            .find(|&it| self.states[it].moves == moves)
    }

    /// Each of the `goals`, like the `start`, is a placing with a cell of the blank.
    pub fn table(
        &self,
        goals: impl Iterator<Item = (Placing, usize)>,
        start: (Placing, usize),
        control: &Control,
    ) -> Result<Table, Stopped> {
        let (mut marks, mut queue, mut count) =
            (vec![0u8; self.states.len()], vec![0u32; self.states.len() + 1], 0);
        for goal in goals.filter_map(|(cells, blank)| self.state(&cells, blank)) {
            queue[count] = goal as u32;
            count += usize::from(std::mem::replace(&mut marks[goal], 1) == 0);
        }
        let start = self.state(&start.0, start.1);
        let (mut done, mut distance, mut start_distance) = (0, 0, 0);
        while done < count {
            start_distance += usize::from(start.is_some_and(|it| marks[it] == 0));
            distance += 1;
            (count - done > PLACINGS_PER_CHECK).then(|| control.check()).transpose()?;
            let level = std::mem::replace(&mut done, count)..count;
            for at in level {
                let state = queue[at] as usize;
                let edges = self.states[state].first_edge as usize
                    ..self.states[state + 1].first_edge as usize;
                for &next in &self.edges[edges] {
                    // Which states are new cannot be foretold, so there is no branch.
                    let mark = &mut marks[next as usize];
                    queue[count] = next;
                    count += usize::from(*mark == 0);
                    *mark |= u8::from(*mark == 0) * (1 + (distance % 3) as u8);
                }
            }
        }
        let mut entries = vec![0; self.first_states.len() * self.tiles + size_of::<u64>()];
        for states in self.states[..marks.len() - 1].chunk_by(|a, b| a.placing == b.placing) {
            let first = self.first_states[states[0].placing as usize] as usize;
            let word: u64 = states
                .iter()
                .zip(&marks[first..])
                .map(|(it, &mark)| it.moves * u64::from(mark))
                .sum();
            entries[states[0].placing as usize * self.tiles..][..size_of::<u64>()]
                .copy_from_slice(&word.to_le_bytes());
        }
        Ok(Table { entries, start: start_distance })
    }
}

/// Those that tiles on some `cells` can make to a cell that is free.
#[inline(always)]
fn moves(targets: &[[usize; 4]], cells: &[usize], is_free: impl Fn(usize) -> bool) -> u64 {
    let mut moves = 0;
    for (at, &cell) in cells.iter().enumerate() {
        for (way, &target) in targets[cell].iter().enumerate() {
            moves |= u64::from(is_free(target)) << (8 * at + 2 * way);
        }
    }
    moves
}
