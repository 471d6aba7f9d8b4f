//! Beam search in which every member is a whole board: for boards of up to 16x16.

use super::lineage::{MAX_WIDTH, link, trace, unlink};
use super::network::{Network, Scene};
use super::select::{Candidate, Selector, tile_hash};
use super::symbols::{BLANK, Frame, WALL};
use super::width::Width;
use crate::board::{Metric, Move, Position};
use crate::control::Control;
use crate::cpu;

/// Cells are bytes.
const MAX_CELLS: usize = 256;
/// The members in one thread's job. It is fixed, so the result does not depend on the threads.
const JOB: usize = 512;

/// The moves of the best member, and whether they reach the goal.
pub(crate) struct Found {
    pub moves: Vec<Move>,
    pub is_solution: bool,
    pub nodes: u64,
}

/// A tile on a cell.
#[derive(Clone, Copy, Default)]
struct Standing {
    hash: u64,
    cost: i32,
    symbol: u8,
}

/// A member's record is its symbols, then the home of the tile on each cell, then the blank's cell.
pub(super) struct Whole<'a> {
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
        mut width: Width,
        most_moves: usize,
        control: &Control,
        mut watch: impl FnMut(&[u8], usize),
    ) -> Found {
        let length = self.record_len();
        let mut parents = self.frame.symbols(self.start);
        parents.extend(
            self.start.homes.iter().map(|&home| home as u8).chain([self.start.blank as u8]),
        );
        let hash = self
            .start
            .tiles()
            .fold(0, |hash, (cell, home)| hash ^ self.standing(cell, home as u8).hash);
        let mut members = vec![Candidate { hash, score: 0, link: link(0, Move::Up, 0) }];
        let mut selector = Selector::new(width.current);
        let (mut records, mut lists) = (Vec::new(), Vec::<Vec<Candidate>>::new());
        let mut history: Vec<Vec<u32>> = Vec::new();
        let (mut best, mut best_level, mut nodes) = (members[0], 0, 0);
        // A beam that gains nothing for this long has left tiles behind that it cannot find again.
        let patience = 30 + 2 * self.frame.size.rows();

        loop {
            // 1. Make each member's board from its parent's, and score its children.
            history.push(members.iter().map(|member| member.link).collect());
            records.resize(records.len().max(members.len() * length), 0);
            let jobs = members.len().div_ceil(JOB);
            lists.resize_with(lists.len().max(jobs), Vec::new);
            let work = members
                .chunks(JOB)
                .zip(records.chunks_mut(JOB * length))
                .zip(&mut lists)
                .enumerate();
            control.pool.for_each(work, |(job, ((members, records), slot))| {
                // The lists' lengths share cache lines, so each grows on its thread's stack.
                let mut list = std::mem::take(slot);
                list.clear();
                // Only a very wide level lasts long enough to overrun a limit.
                if job % 16 != 15 || control.check().is_ok() {
                    cpu::accelerated(
                        #[inline(always)]
                        || self.expand(job * JOB, members, &parents, records, &mut list),
                    );
                }
                *slot = list;
            });
            watch(&records[..members.len() * length], length);
            std::mem::swap(&mut parents, &mut records);
            let lists = lists[..jobs].iter().map(Vec::as_slice);
            nodes += lists.clone().map(|list| list.len() as u64).sum::<u64>();

            // 2. A job puts a child that looks like the goal last.
            for goal in lists.clone().filter_map(<[_]>::last).filter(|child| child.hash == 0) {
                let moves = trace(&history, goal.link);
                if self.start.is_solved_by(&moves) {
                    return Found { moves, is_solution: true, nodes };
                }
            }

            // 3. Keep the best children.
            let leader =
                members.iter().min_by_key(|member| member.score).expect("a level has members");
            if leader.score < best.score {
                (best, best_level) = (*leader, history.len() - 1);
            }
            let goes_on = history.len() < most_moves.min(best_level + patience);
            let levels_left = width.expected_levels.unwrap_or(0).saturating_sub(history.len());
            // A beam errs most where it starts. This makes the width follow the cube root of the levels left.
            let next_width =
                width.next(members.len(), 1, levels_left * 3 / 4, control).filter(|_| goes_on);
            if let Some(next_width) = next_width {
                cpu::accelerated(
                    #[inline(always)]
                    || selector.select(lists, next_width, &mut members),
                );
            }
            if members.is_empty() || next_width.is_none() {
                return Found {
                    moves: trace(&history[..best_level], best.link),
                    is_solution: false,
                    nodes,
                };
            }
        }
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

    /// `before` once `mv` is made on its `record`, or `None` at the edge.
    #[inline(always)]
    fn child(
        &self,
        record: &[u8],
        core: &super::network::Core,
        before: Candidate,
        mv: Move,
    ) -> Option<Candidate> {
        let view = self.view(record);
        if record[view.blank.wrapping_add_signed(mv.blank_offset(view.stride))] == WALL {
            return None;
        }
        let to = usize::from(record[record.len() - 1]);
        let from = to.wrapping_add_signed(mv.blank_offset(self.frame.size.cols()));
        let home = record[self.frame.len() + from];
        let (left, arrived) = (self.standing(from, home), self.standing(to, home));
        let change = arrived.cost - left.cost + self.network.change(view, core, mv, arrived.symbol);
        Some(Candidate {
            hash: before.hash ^ left.hash ^ arrived.hash,
            score: before.score + change,
            link: before.link,
        })
    }

    #[inline(always)]
    fn expand(
        &self,
        first: usize,
        members: &[Candidate],
        parents: &[u8],
        records: &mut [u8],
        children: &mut Vec<Candidate>,
    ) {
        let length = self.record_len();
        // All copies come first: reading a record straight after patching it stalls the processor.
        for (member, record) in members.iter().zip(records.chunks_exact_mut(length)) {
            let (parent, mv, tiles) = unlink(member.link);
            record.copy_from_slice(&parents[parent * length..][..length]);
            for _ in 0..tiles {
                self.slide(record, mv);
            }
        }
        for (index, (member, record)) in
            members.iter().zip(records.chunks_exact_mut(length)).enumerate()
        {
            let (_, last, last_tiles) = unlink(member.link);
            let core = self.network.core(self.view(record));
            for mv in Move::ALL {
                if self.metric.is_needless(last, mv) && last_tiles > 0 {
                    continue;
                }
                let Some(child) = self.child(record, &core, *member, mv) else { continue };
                children.push(Candidate { link: link(first + index, mv, 1), ..child });
                if child.hash == 0
                    || self.metric == Metric::Multi && self.slide_on(record, mv, children)
                {
                    return;
                }
            }
        }
    }

    /// Adds the longer slides after the last of `children`. Returns whether one looks like the goal.
    #[inline(always)]
    fn slide_on(&self, record: &mut [u8], mv: Move, children: &mut Vec<Candidate>) -> bool {
        let mut child = children[children.len() - 1];
        let mut tiles = 0;
        while child.hash != 0 {
            self.slide(record, mv);
            tiles += 1;
            let view = self.view(record);
            if record[view.blank.wrapping_add_signed(mv.blank_offset(view.stride))] == WALL {
                break;
            }
            let Some(longer) = self.child(record, &self.network.core(view), child, mv) else {
                break;
            };
            child = Candidate { link: link(unlink(child.link).0, mv, tiles + 1), ..longer };
            children.push(child);
        }
        for _ in 0..tiles {
            self.slide(record, mv.opposite());
        }
        child.hash == 0
    }
}
