//! Beam search in which every member is a whole board: for boards of up to 16x16.

use super::levels::{self, Found, Members};
use super::lineage::{MAX_WIDTH, link, unlink};
use crate::beam::network::{Core, Network, Scene};
use crate::beam::select::{Candidate, Selector, tile_hash};
use crate::beam::symbols::{BLANK, Frame};
use crate::beam::width::Width;
use crate::control::Control;
use crate::puzzle::{Metric, Move, Position};
use crate::simd::shorts::{ShortWork, Shorts};

/// Cells are bytes.
const MAX_CELLS: usize = 256;

/// A tile on a cell.
#[derive(Clone, Copy, Default)]
struct Standing {
    hash: u64,
    cost: i32,
    symbol: u8,
}

/// A member's record is its symbols, then the home of the tile on each cell, then the blank's cell.
pub(in crate::beam) struct Whole<'a> {
    start: &'a Position,
    network: &'a Network,
    metric: Metric,
    frame: Frame,
    places: Vec<u8>,
    /// Each cell's index in the frame.
    framed: [u16; MAX_CELLS],
    /// By cell, then home.
    standings: Vec<Standing>,
}

impl<'a> Whole<'a> {
    pub fn new(start: &'a Position, network: &'a Network, metric: Metric) -> Self {
        let (size, frame) = (start.size, Frame { size: start.size });
        let standing = |index: usize| {
            let (cell, home) = (index / size.cells(), index % size.cells());
            let ((row, col), (home_row, home_col)) = (size.row_col(cell), size.row_col(home));
            Standing {
                // Tiles at home add nothing, so the goal's hash is 0.
                hash: if cell == home { 0 } else { tile_hash(cell, home) },
                cost: network.tile_cost(row.abs_diff(home_row))
                    + network.tile_cost(col.abs_diff(home_col)),
                symbol: frame.symbol_between(cell, home),
            }
        };
        let standings = (0..size.cells().pow(2)).map(standing).collect();
        let framed = std::array::from_fn(|cell| frame.index(size.row_col(cell)) as u16);
        Self {
            start,
            network,
            metric,
            frame,
            places: frame.places(start.blank_home()),
            framed,
            standings,
        }
    }

    fn record_len(&self) -> usize {
        self.frame.len() + self.frame.size.cells() + 1
    }

    /// The widest beam that fits in `memory` over `depth` moves.
    pub fn widest(&self, memory: u64, depth: usize) -> usize {
        let size = self.frame.size;
        let children = if self.metric == Metric::Single { 4 } else { size.rows().max(size.cols()) };
        let each = 2 * self.record_len()
            + size_of::<Candidate>() * (2 * children + 1)
            + Selector::BYTES
            + 4 * depth;
        ((memory / (each + each / 8) as u64).min(MAX_WIDTH as u64) as usize).max(1)
    }

    /// Searches at most `most_moves` deep. `watch` sees the records of each level.
    pub fn search(
        &self,
        width: Width,
        most_moves: usize,
        control: &Control,
        watch: impl FnMut(&[u8], usize),
    ) -> Found {
        let mut parents = self.frame.symbols(self.start);
        parents.extend(
            self.start.homes.iter().map(|&home| home as u8).chain([self.start.blank as u8]),
        );
        let hash = self
            .start
            .tiles()
            .fold(0, |hash, (cell, home)| hash ^ self.standing(cell, home as u8).hash);
        let root = Candidate { hash, score: 0, link: link(0, Move::Up, 0) };
        levels::search(self, (root, parents), (width, most_moves), control, watch)
    }

    #[inline(always)]
    fn standing(&self, cell: usize, home: u8) -> &Standing {
        &self.standings[cell * self.frame.size.cells() + usize::from(home)]
    }

    #[inline(always)]
    fn slide(&self, record: &mut [u8], mv: Move) {
        let (symbols, rest) = record.split_at_mut(self.frame.len());
        let (blank, homes) = rest.split_last_mut().expect("a record ends with the blank");
        let to = usize::from(*blank);
        let from = to.wrapping_add_signed(mv.blank_offset(self.frame.size.cols()));
        homes.swap(from, to);
        symbols[usize::from(self.framed[to])] = self.standing(to, homes[to]).symbol;
        symbols[usize::from(self.framed[from])] = BLANK;
        *blank = from as u8;
    }

    #[inline(always)]
    fn view<'b>(&'b self, record: &'b [u8]) -> Scene<'b> {
        let blank = self.framed[usize::from(record[record.len() - 1])].into();
        Scene { symbols: record, places: &self.places, stride: self.frame.stride(), blank }
    }

    /// `before` once `mv` is made on its `record`.
    #[inline(always)]
    fn child<S: Shorts>(
        &self,
        record: &[u8],
        core: &Core<S>,
        before: Candidate,
        mv: Move,
    ) -> Candidate {
        let view = self.view(record);
        let to = usize::from(record[record.len() - 1]);
        let from = to.wrapping_add_signed(mv.blank_offset(self.frame.size.cols()));
        let home = record[self.frame.len() + from];
        let (left, arrived) = (self.standing(from, home), self.standing(to, home));
        let change = arrived.cost - left.cost + self.network.change(view, core, mv, arrived.symbol);
        Candidate {
            hash: before.hash ^ left.hash ^ arrived.hash,
            score: before.score + change,
            link: before.link,
        }
    }

    /// Adds the longer slides after the last of `children`. Returns whether one looks like the goal.
    #[inline(always)]
    fn slide_on<S: Shorts>(
        &self,
        record: &mut [u8],
        mv: Move,
        children: &mut Vec<Candidate>,
    ) -> bool {
        let mut child = children[children.len() - 1];
        let mut tiles = 0;
        while child.hash != 0 {
            self.slide(record, mv);
            tiles += 1;
            let view = self.view(record);
            if !view.allows(mv) {
                break;
            }
            let longer = self.child::<S>(record, &self.network.core(view), child, mv);
            child = Candidate { link: link(unlink(child.link).0, mv, tiles + 1), ..longer };
            children.push(child);
        }
        for _ in 0..tiles {
            self.slide(record, mv.opposite());
        }
        child.hash == 0
    }
}

/// The arguments of [`Members::expand`].
struct Expansion<'a> {
    beam: &'a Whole<'a>,
    first: usize,
    members: &'a [Candidate],
    parents: &'a [u8],
    records: &'a mut [u8],
    children: &'a mut Vec<Candidate>,
}

impl ShortWork for Expansion<'_> {
    #[inline(always)]
    fn run<S: Shorts>(self) {
        let Self { beam, first, members, parents, records, children } = self;
        let length = beam.record_len();
        // A pass for each step: reading a record straight after writing it stalls the processor.
        for (member, record) in members.iter().zip(records.chunks_exact_mut(length)) {
            record.copy_from_slice(&parents[unlink(member.link).0 * length..][..length]);
        }
        for (member, record) in members.iter().zip(records.chunks_exact_mut(length)) {
            let (_, mv, tiles) = unlink(member.link);
            (0..tiles).for_each(|_| beam.slide(record, mv));
        }
        let each = members.iter().zip(records.chunks_exact_mut(length));
        for (index, (member, record)) in (first..).zip(each) {
            let (_, last, last_tiles) = unlink(member.link);
            let core = beam.network.core::<S>(beam.view(record));
            for mv in Move::ALL {
                if beam.metric.is_needless(last, mv) && last_tiles > 0
                    || !beam.view(record).allows(mv)
                {
                    continue;
                }
                let child = beam.child(record, &core, *member, mv);
                children.push(Candidate { link: link(index, mv, 1), ..child });
                if child.hash == 0
                    || beam.metric == Metric::Multi && beam.slide_on::<S>(record, mv, children)
                {
                    return;
                }
            }
        }
    }
}

impl Members for Whole<'_> {
    type Item = u8;

    fn expand(
        &self,
        first: usize,
        members: &[Candidate],
        parents: &[u8],
        records: &mut [u8],
        children: &mut Vec<Candidate>,
    ) {
        Expansion { beam: self, first, members, parents, records, children }.start();
    }

    fn looks_solved(&self, child: &Candidate) -> bool {
        child.hash == 0
    }

    fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.start.is_solved_by(moves)
    }

    /// A beam that gains nothing for this long has left tiles behind that it cannot find again.
    fn patience(&self) -> usize {
        30 + 2 * self.frame.size.rows()
    }

    /// A beam errs most where it starts. This makes the width follow the cube root of the levels left.
    fn levels_to_plan_for(&self, left: usize) -> usize {
        left * 3 / 4
    }
}
