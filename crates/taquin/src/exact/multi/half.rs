//! One half of a search from both ends, for multi-tile moves. It needs no tables.
//!
//! A slide's *toll* is the length of the longest slide along its axis, less one for each tile that
//! goes from its place at this end toward its place at the other, plus one for each that goes back.
//! No toll is negative, a slide's is the same from either end, and the tolls of a solution add up to
//! what its length and the Manhattan distance say. So each end can take the boards within its part
//! of that sum, and one slide joins the two parts. Both of that slide's boards lie in one lane, so
//! lanes are what one end notes and the other asks for.

use super::path;
use crate::exact::batched::{BATCH, Fringe, Tree};
use crate::exact::filter::Role;
use crate::exact::grid::{Both, End, Grid};
use crate::exact::hash;
use crate::puzzle::{Move, Position, Size};
use crate::tables::cells::{CellMap, MAX_CELLS};

/// A path has four bits for a row or column.
const MAX_SIDE: usize = 16;

pub(super) fn serves(size: Size) -> bool {
    size.cells() <= MAX_CELLS && size.rows().max(size.cols()) <= MAX_SIDE
}

/// The most that the tolls of a solution of `length` slides add up to.
pub(super) fn total_toll(position: &Position, length: usize) -> isize {
    let (rows, cols) = (position.size.rows(), position.size.cols());
    let longest = length.div_ceil(2) * (rows.max(cols) - 1) + length / 2 * (rows.min(cols) - 1);
    longest as isize - position.manhattan() as isize
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    path: u128,
    /// The blank's entry is stale.
    tiles: CellMap,
    hash: u64,
    /// What is left of the allowance.
    pub toll_left: i16,
    slides_left: i16,
    remembered: u8,
    /// The blank's row and column.
    blank: [u8; 2],
    /// Of the next slide.
    axis: u8,
}

/// The lane that a node's next slide is along.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    /// In order, without the blank.
    tiles: [u8; MAX_SIDE],
    /// By the blank's stop, the toll left there.
    tolls_left: [i16; MAX_SIDE],
    /// Of the board that has the blank at the first stop.
    hash: u64,
}

#[derive(Default)]
pub(super) struct Scratch {
    lanes: Vec<Lane>,
    /// Parents and stops.
    slides: Vec<[u8; 2]>,
}

pub(super) struct Half<'a> {
    position: &'a Position,
    role: Role<'a>,
    root: Node,
    target_hash: u64,
    /// By axis, the stops of a lane and the cells from one to the next.
    stops: [usize; 2],
    strides: [usize; 2],
    /// By tile, axis and stop, what the tile adds to a toll by coming to that stop from the next.
    tolls: [[[i8; MAX_SIDE]; 2]; 64],
}

impl<'a> Half<'a> {
    pub fn new(position: &'a Position, from: End, allowance: usize, role: Role<'a>) -> Self {
        let (size, ends) = (position.size, Grid::ends(position));
        let place = |cell| <[usize; 2]>::from(size.row_col(cell));
        let mut tolls = [[[0; MAX_SIDE]; 2]; 64];
        for (cell, home) in position.tiles() {
            let places = Both([place(cell), place(home)]);
            let is_past = |end: End, axis: usize, stop: usize| i8::from(places[end][axis] > stop);
            tolls[home] = [0, 1].map(|axis| {
                std::array::from_fn(|stop| {
                    is_past(from.other(), axis, stop) - is_past(from, axis, stop)
                })
            });
        }
        let root = Node {
            path: 0,
            tiles: ends[from].tiles,
            hash: ends[from].hash(size),
            toll_left: allowance as i16,
            slides_left: 0,
            remembered: 0,
            blank: place(ends[from].blank).map(|at| at as u8),
            axis: 0,
        };
        let (stops, strides) = ([size.rows(), size.cols()], [size.cols(), 1]);
        Self {
            position,
            role,
            root,
            target_hash: ends[from.other()].hash(size),
            stops,
            strides,
            tolls,
        }
    }

    /// The axis, the blank's stop, and the first cell of a node's lane.
    #[inline(always)]
    fn place(&self, node: &Node) -> (usize, usize, usize) {
        let axis = usize::from(node.axis % 2);
        (axis, node.blank[axis].into(), usize::from(node.blank[1 - axis]) * self.strides[1 - axis])
    }

    #[inline(always)]
    fn read_lane(&self, node: &Node, lane: &mut Lane) {
        let (axis, blank, first) = self.place(node);
        let (longest, stride) = ((self.stops[axis] - 1) % MAX_SIDE, self.strides[axis]);
        // The tolls from the first stop, whose differences are those between any two.
        let (mut toll, mut blanks_toll, mut hash) = (0, 0, node.hash);
        for stop in 0..longest {
            let is_before = stop < blank;
            let tile = node.tiles[first + stride * (stop + usize::from(!is_before))];
            let step = i16::from(self.tolls[usize::from(tile) % 64][axis][stop]);
            (lane.tiles[stop], lane.tolls_left[stop]) = (tile, toll);
            (toll, blanks_toll) = (toll + step, blanks_toll + step * i16::from(is_before));
            hash = hash::moved(hash, tile, (stride * usize::from(is_before)) as isize);
        }
        (lane.tolls_left[longest], lane.hash) = (toll, hash);
        let left = node.toll_left - longest as i16 + blanks_toll;
        lane.tolls_left = lane.tolls_left.map(|toll| left - toll);
    }

    #[inline(always)]
    fn add_child(&self, parent: &Node, lane: &Lane, stop: usize, fringe: &mut Fringe<Node>) {
        let (axis, _, first) = self.place(parent);
        let (longest, stride) = ((self.stops[axis] - 1) % MAX_SIDE, self.strides[axis]);
        fringe.open.extend_from_slice(std::slice::from_ref(parent));
        let (node, mut hash) = (fringe.open.last_mut().expect("a node was just added"), lane.hash);
        for (at, &tile) in lane.tiles[..longest].iter().enumerate() {
            node.tiles[first + stride * (at + usize::from(at >= stop))] = tile;
            hash = hash::moved(hash, tile, -((stride * usize::from(at < stop)) as isize));
        }
        (node.path, node.hash, node.toll_left) =
            (parent.path << 4 | stop as u128, hash, lane.tolls_left[stop % MAX_SIDE]);
        (node.slides_left, node.remembered) = (parent.slides_left - 1, parent.remembered + 1);
        (node.blank[axis], node.axis) = (stop as u8, parent.axis ^ 1);
        if hash == self.target_hash || node.remembered == path::REMEMBERED_SLIDES {
            fringe.ends.extend(fringe.open.pop());
        }
    }
}

#[inline(always)]
fn key(node: &Node, lane: &Lane) -> u64 {
    hash::mixed(lane.hash ^ u64::from(node.axis))
}

impl Tree for Half<'_> {
    type Node = Node;
    type Scratch = Scratch;

    fn roots(&self, bound: usize) -> Vec<Node> {
        [0, 1].map(|axis| Node { axis, slides_left: bound as i16, ..self.root }).into()
    }

    #[inline(always)]
    fn expand(
        &self,
        parents: &[Node],
        fringe: &mut Fringe<Node>,
        Scratch { lanes, slides }: &mut Scratch,
    ) -> u64 {
        lanes.resize(BATCH, Lane::default());
        slides.resize(BATCH * MAX_SIDE, [0; 2]);
        let (mut generated, mut kept) = (0, 0);
        for (index, (parent, lane)) in parents.iter().zip(lanes.iter_mut()).enumerate() {
            self.read_lane(parent, lane);
            match self.role {
                Role::Noting(filter) => filter.prefetch(key(parent, lane)),
                Role::Meeting(filter) => filter.prefetch(key(parent, lane)),
                Role::Alone => {}
            }
            let (axis, blank, _) = self.place(parent);
            // Counting, not branching, keeps a slide, because the outcome is unpredictable.
            for (stop, &left) in lane.tolls_left.iter().enumerate().take(self.stops[axis]) {
                slides[kept] = [index as u8, stop as u8];
                kept += usize::from((left >= 0) & (stop != blank) & (parent.slides_left > 0));
            }
            generated += self.stops[axis] as u64 - 1;
        }
        for &[index, stop] in &slides[..kept] {
            self.add_child(
                &parents[usize::from(index)],
                &lanes[usize::from(index)],
                stop.into(),
                fringe,
            );
        }
        for (parent, lane) in parents.iter().zip(lanes.iter()) {
            match self.role {
                Role::Noting(filter) => filter.insert(key(parent, lane)),
                Role::Meeting(filter)
                    if filter.claims(key(parent, lane)) && parent.slides_left > 0 =>
                {
                    let (axis, blank, _) = self.place(parent);
                    for stop in (0..self.stops[axis])
                        .filter(|&stop| stop != blank && lane.tolls_left[stop] < 0)
                    {
                        self.add_child(parent, lane, stop, fringe);
                    }
                }
                Role::Meeting(_) | Role::Alone => {}
            }
        }
        generated
    }

    fn recall(&self, node: &mut Node, moves: &mut Vec<Move>) -> Option<Vec<Move>> {
        let slides = std::mem::take(&mut node.remembered);
        let Role::Meeting(_) = self.role else { return None };
        path::finished(
            path::follow(self.position, moves, node.path, slides, node.axis.into()),
            moves,
            None,
        )
    }

    fn promise(&self, node: &Node) -> i32 {
        node.toll_left.into()
    }
}
