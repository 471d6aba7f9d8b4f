//! A beam for partial goals and like tiles, which sees only the tiles that cells want.
//!
//! The learned score would sort the other tiles too, and tell like tiles apart. Here a member is
//! the place of the tile that is meant for each wanted cell, and like tiles swap their homes
//! whenever that shortens their ways. Its cost does not depend on the size of the board.

use super::levels::{self, Found, Members};
use super::lineage::{MAX_TILES, MAX_WIDTH, link, unlink};
use crate::beam::draft::Attempt;
use crate::beam::select::{Candidate, Selector, tile_hash};
use crate::beam::width::Width;
use crate::construct::reduce::Peeling;
use crate::control::Control;
use crate::puzzle::{Metric, Move, Position, Puzzle, Size};

// The terms of a member's score, in one unit. They were tuned together for the shortest first
// rows and fringes of random boards from 6x6 to 20x20.

/// For each step between a tile and its home.
const STEP: i16 = 30;
/// A tile takes five moves a step along a line, and three on a diagonal.
const STRAIGHT: i16 = 9;
/// For each step from the blank to the tile that it should fetch next.
const PULL: i16 = 15;
/// Makes that a tile with a long way to go, which carries others along.
const FETCH: i16 = 7;
/// It is one of this many, from the first cell that is not filled...
const AHEAD: usize = 5;
/// ...and each place later in the order counts this much against it.
const LATER: i16 = 4;
/// For each cell from the first that is not filled, so that the goal is filled in order.
const BEHIND: i16 = 15;
/// The beam gives up after this many levels without a better score, plus the blank's longest way.
const PATIENCE: usize = 40;

/// A row in the high byte, and a column in the low one.
type Spot = u16;

fn spot(size: Size, cell: usize) -> Spot {
    let (row, col) = size.row_col(cell);
    (row << 8 | col) as Spot
}

#[inline(always)]
fn offsets(a: Spot, b: Spot) -> (i16, i16) {
    (((a >> 8) as i16 - (b >> 8) as i16).abs(), ((a & 255) as i16 - (b & 255) as i16).abs())
}

#[inline(always)]
fn apart(a: Spot, b: Spot) -> i16 {
    let (rows, cols) = offsets(a, b);
    rows + cols
}

#[inline(always)]
fn cost(at: Spot, home: Spot) -> i16 {
    let (rows, cols) = offsets(at, home);
    STEP * (rows + cols) + STRAIGHT * (rows - cols).abs()
}

/// A member's record is the spot of each wanted tile, and then the blank's.
pub(crate) struct Gathering {
    size: Size,
    metric: Metric,

    /// The wanted cells, in the order in which reduction would fill them, and their kinds.
    homes: Vec<Spot>,
    kinds: Vec<u16>,
    has_like_tiles: bool,
    blank_home: Option<Spot>,
    start: Vec<Spot>,
}

impl Gathering {
    /// `numbering` says which tile is first meant for each cell. The board must be no line.
    pub fn new(puzzle: &Puzzle, numbering: &Position, metric: Metric) -> Self {
        let (size, owners) = (puzzle.size, numbering.inverse());
        let peeling = Peeling::new(size, numbering.blank_home(), |it| puzzle.wants_a_tile(it));
        let parts = peeling.lines.iter().map(|&(rect, side)| side.line(rect)).chain([peeling.rest]);
        let cells = parts.flat_map(|part| part.cells(size));
        let cells: Vec<usize> = cells.filter(|&cell| puzzle.wants_a_tile(cell)).collect();
        let start = cells.iter().map(|&cell| owners.home(cell)).chain([puzzle.blank]);
        let blank_home = numbering.blank_home();
        Self {
            size,
            metric,
            homes: cells.iter().map(|&cell| spot(size, cell)).collect(),
            kinds: cells.iter().map(|&cell| puzzle.wanted[cell]).collect(),
            has_like_tiles: puzzle.tallies().iter().any(|tally| tally.cells > 1),
            blank_home: puzzle.wants(blank_home).map(|_| spot(size, blank_home)),
            start: start.map(|cell| spot(size, cell)).collect(),
        }
    }

    /// About how many levels it takes.
    pub fn expected_levels(&self) -> usize {
        let steps = self.start.iter().zip(&self.homes).map(|(&at, &home)| apart(at, home) as usize);
        steps.sum::<usize>() * if self.metric == Metric::Single { 3 } else { 2 }
            + self.size.rows()
            + self.size.cols()
    }

    /// The moves to the goal, or as near to it as the beam gets.
    pub fn search(&self, width: Width, control: &Control) -> Attempt {
        let length = self.start.len();
        let expected = width.expected_levels.unwrap_or(self.expected_levels());
        let children = self.metric.choices(self.size, 0).count() + 2;
        let each = 4 * length + size_of::<Candidate>() * (2 * children + 1) + Selector::BYTES;
        let most_levels = 3 * expected + self.patience();
        let widest = control.memory / (each + 4 * most_levels) as u64;
        let width = Width { expected_levels: Some(expected), ..width };
        let width = width.at_most(widest.min(MAX_WIDTH as u64) as usize);
        let root =
            Candidate { hash: 0, score: self.score(&self.start), link: link(0, Move::Up, 0) };
        let Found { moves, nodes, .. } = levels::search(
            self,
            (root, self.start.clone()),
            (width, most_levels),
            control,
            |_, _| (),
        );
        Attempt { moves, nodes }
    }

    /// Returns the change of the hash, which like tiles share.
    #[inline(always)]
    fn slide(&self, record: &mut [Spot], mv: Move) -> u64 {
        let (blank, spots) = record.split_last_mut().expect("a record ends with the blank");
        let (to, from) = (*blank, blank.wrapping_add_signed(mv.blank_offset(256) as i16));
        let moved =
            |kind: u16| tile_hash(from.into(), kind.into()) ^ tile_hash(to.into(), kind.into());
        *blank = from;
        // A sum has no early exit, and so becomes vector code.
        let mut found = 0;
        for (tile, &spot) in spots.iter().enumerate() {
            found += if spot == from { tile as u16 + 1 } else { 0 };
        }
        let Some(tile) = usize::from(found).checked_sub(1) else { return moved(0) };
        spots[tile] = to;
        if self.has_like_tiles {
            self.swap_homes(spots, tile);
        }
        moved(0) ^ moved(self.kinds[tile])
    }

    /// Lets `tile` swap homes with the like tile that gains most by it, if one does.
    #[inline(always)]
    fn swap_homes(&self, spots: &mut [Spot], tile: usize) {
        let (at, home, kind) = (spots[tile], self.homes[tile], self.kinds[tile]);
        let mut best = 0;
        for (other, ((&other_at, &other_home), &other_kind)) in
            spots.iter().zip(&self.homes).zip(&self.kinds).enumerate()
        {
            let gain = cost(at, home) + cost(other_at, other_home)
                - cost(at, other_home)
                - cost(other_at, home);
            best =
                best.max(if other_kind == kind { i32::from(gain) << 16 | other as i32 } else { 0 });
        }
        if best >> 16 > 0 {
            spots.swap(tile, usize::from(best as u16));
        }
    }

    /// It is 0 at the goal, and above 0 elsewhere.
    #[inline(always)]
    fn score(&self, record: &[Spot]) -> i32 {
        let (&blank, spots) = record.split_last().expect("a record ends with the blank");
        let (mut score, mut front) = (0, spots.len() as u16);
        for (tile, (&at, &home)) in spots.iter().zip(&self.homes).enumerate() {
            score += i32::from(cost(at, home));
            front = front.min(if at == home { u16::MAX } else { tile as u16 });
        }

        let next = usize::from(front)..spots.len().min(usize::from(front) + AHEAD);
        if next.is_empty() {
            return self.blank_home.map_or(0, |home| i32::from(PULL * apart(blank, home)));
        }
        let mut nearest = i16::MAX;
        for (i, (&at, &home)) in spots[next.clone()].iter().zip(&self.homes[next]).enumerate() {
            let way = PULL * apart(blank, at) - FETCH * apart(at, home) + LATER * i as i16;
            nearest = nearest.min(if at == home { i16::MAX } else { way });
        }
        score + i32::from(nearest) + i32::from(BEHIND) * (spots.len() as i32 - i32::from(front))
    }
}

impl Members for Gathering {
    type Item = Spot;

    #[inline(always)]
    fn expand(
        &self,
        first: usize,
        members: &[Candidate],
        parents: &[Spot],
        records: &mut [Spot],
        children: &mut Vec<Candidate>,
    ) {
        let (length, mut child) = (self.start.len(), self.start.clone());
        let most_tiles = if self.metric == Metric::Single { 1 } else { MAX_TILES };
        for (index, record) in records.chunks_exact_mut(length).enumerate().take(members.len()) {
            let (parent, last, last_tiles) = unlink(members[index].link);
            record.copy_from_slice(&parents[parent * length..][..length]);
            for _ in 0..last_tiles {
                self.slide(record, last);
            }
            let (row, col) =
                (usize::from(record[length - 1] >> 8), usize::from(record[length - 1] & 255));
            let rooms = [self.size.rows() - 1 - row, row, self.size.cols() - 1 - col, col];
            for mv in Move::ALL {
                if last_tiles > 0 && self.metric.is_needless(last, mv) {
                    continue;
                }
                child.copy_from_slice(record);
                let mut hash = members[index].hash;
                for tiles in 1..=rooms[mv.index()].min(most_tiles) {
                    hash ^= self.slide(&mut child, mv);
                    let score = self.score(&child);
                    children.push(Candidate { hash, score, link: link(first + index, mv, tiles) });
                    if score == 0 {
                        return;
                    }
                }
            }
        }
    }

    fn looks_solved(&self, child: &Candidate) -> bool {
        child.score == 0
    }

    /// The score is exact.
    fn is_solved_by(&self, _: &[Move]) -> bool {
        true
    }

    fn patience(&self) -> usize {
        PATIENCE + self.size.rows() + self.size.cols()
    }

    fn levels_to_plan_for(&self, left: usize) -> usize {
        left + self.patience() / 4
    }
}
