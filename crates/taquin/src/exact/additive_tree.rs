//! The search tree for single-tile moves, bounded by sums of pattern distances.

use super::batched::{BATCH, Batched, Fringe, Tree};
use super::iteration::Search;
use crate::board::{Move, Position};
use crate::cpu;
use crate::tables::{Additive, Automaton, Layout, MAX_CELLS, Placement, REJECT};

const MAX_VIEWS: usize = 4;
/// A power of two, so that masking an index spares its bounds check.
const CHILDREN: usize = 4 * BATCH;
const REMEMBERED_MOVES: u8 = 64;

/// `automaton` prunes the moves; it need not be the one in `tables`.
pub(crate) fn search<'a>(
    tables: &'a Additive,
    automaton: &'a Automaton,
    position: &Position,
) -> Box<dyn Search + 'a> {
    // Smaller nodes copy faster.
    match tables.partitions.iter().map(Vec::len).sum() {
        0..=4 => Box::new(Batched(AdditiveTree::<4>::new(tables, automaton, position))),
        5..=8 => Box::new(Batched(AdditiveTree::<8>::new(tables, automaton, position))),
        _ => Box::new(Batched(AdditiveTree::<16>::new(tables, automaton, position))),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<const GROUPS: usize> {
    /// Two bits per move, the latest lowest.
    path: u128,
    placements: [Placement; GROUPS],
    /// Per partition, the moves left less its estimate. A node is cut once any is negative.
    slack: [i16; MAX_VIEWS],
    automaton: u32,
    moves_left: i16,
    remembered: u8,
    blank: u8,
    /// The home of the tile on each cell. The blank's entry is stale.
    homes: [u8; 32],
}

/// How to look up one tile's group in one partition.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    group: usize,
    image: &'a [u8; 32],
    layout: &'a Layout,
    bits: &'a [u8],
}

pub(super) struct AdditiveTree<'a, const GROUPS: usize> {
    /// Per partition, by the tile's home.
    views: Vec<[Lookup<'a>; 32]>,
    automaton: &'a [[u32; 4]],
    blank_offsets: [u8; 4],
    /// With no moves left, so its slack is minus the estimate.
    root: Node<GROUPS>,
}

/// A move that has not been cut yet.
#[derive(Clone, Copy, Default)]
struct Child {
    automaton: u32,
    parent: u8,
    mv: u8,
    from: u8,
    tile: u8,
}

pub(super) struct Scratch<'a> {
    children: [Child; CHILDREN],
    /// The indices of the children that every partition so far has let through.
    alive: [u8; CHILDREN],
    bytes: [&'a u8; CHILDREN],
    placements: [[Placement; MAX_VIEWS]; CHILDREN],
    slack: [[i16; MAX_VIEWS]; CHILDREN],
}

impl Default for Scratch<'_> {
    fn default() -> Self {
        Self {
            children: [Child::default(); CHILDREN],
            alive: [0; CHILDREN],
            bytes: [&0; CHILDREN],
            placements: [Default::default(); CHILDREN],
            slack: [Default::default(); CHILDREN],
        }
    }
}

impl<'a, const GROUPS: usize> AdditiveTree<'a, GROUPS> {
    pub(super) fn new(tables: &'a Additive, automaton: &'a Automaton, position: &Position) -> Self {
        let mut root = Node {
            path: 0,
            placements: [Placement::default(); GROUPS],
            slack: [0; MAX_VIEWS],
            automaton: position.blank as u32,
            moves_left: 0,
            remembered: 0,
            blank: position.blank as u8,
            homes: [0; 32],
        };
        position.tiles().for_each(|(cell, home)| root.homes[cell] = home as u8);
        let mut views = Vec::new();
        let mut slot = 0;
        for (view, groups) in tables.partitions.iter().enumerate() {
            let mut lookups = Vec::new();
            for group in groups {
                let (table, image) = (&tables.tables[group.table], &group.image);
                let mut mirrored = [0; MAX_CELLS];
                for (cell, &home) in position.homes.iter().enumerate() {
                    mirrored[usize::from(image[cell])] = image[usize::from(home)];
                }
                let (mirrored, blank) = (&mirrored[..position.homes.len()], image[position.blank]);
                root.placements[slot] = cpu::accelerated(
                    #[inline(always)]
                    || table.place(mirrored, blank.into()),
                );
                root.slack[view] -= root.placements[slot].distance as i16;
                lookups.push(Lookup {
                    group: slot,
                    image,
                    layout: &table.layout,
                    bits: &table.bits,
                });
                slot += 1;
            }
            let group_of = |home| groups.iter().position(|group| group.homes >> home & 1 == 1);
            views.push(std::array::from_fn(|home| lookups[group_of(home).unwrap_or(0)]));
        }
        let blank_offsets = Move::ALL.map(|mv| mv.blank_offset(position.size.cols()) as u8);
        Self { views, automaton: &automaton.next, blank_offsets, root }
    }
}

impl<'a, const GROUPS: usize> Tree for AdditiveTree<'a, GROUPS> {
    type Node = Node<GROUPS>;
    type Scratch = Scratch<'a>;

    fn lower_bound(&self) -> usize {
        self.root.slack.iter().map(|slack| slack.unsigned_abs().into()).max().unwrap_or(0)
    }

    fn roots(&self, bound: usize) -> Vec<Self::Node> {
        let moves_left = bound as i16;
        let slack = self.root.slack.map(|slack| slack + moves_left);
        let fits = bound >= self.lower_bound();
        fits.then_some(Node { moves_left, slack, ..self.root }).into_iter().collect()
    }

    #[inline(always)]
    fn expand(
        &self,
        parents: &[Self::Node],
        fringe: &mut Fringe<Self::Node>,
        scratch: &mut Scratch<'a>,
    ) -> u64 {
        let Scratch { children, alive, bytes, placements, slack } = scratch;

        // 1. List the moves that the automaton allows. Counting, not branching, keeps or drops
        //    each entry here and below, because the outcomes are unpredictable.
        let mut count = 0;
        for (index, parent) in parents.iter().enumerate() {
            let next = &self.automaton[parent.automaton as usize];
            for (mv, &automaton) in next.iter().enumerate() {
                let from = parent.blank.wrapping_add(self.blank_offsets[mv]) % 32;
                let tile = parent.homes[usize::from(from)];
                children[count % CHILDREN] =
                    Child { automaton, parent: index as u8, mv: mv as u8, from, tile };
                count += usize::from(automaton != REJECT);
            }
        }
        let generated = count as u64;
        *alive = std::array::from_fn(|index| index as u8);

        for (view, lookups) in self.views.iter().enumerate().take(MAX_VIEWS) {
            // 2. Find each child's table byte and start loading it.
            for &index in &alive[..count] {
                let index = usize::from(index) % CHILDREN;
                let child = children[index];
                let parent = &parents[usize::from(child.parent)];
                let lookup = &lookups[usize::from(child.tile) % 32];
                let image = |cell: u8| usize::from(lookup.image[usize::from(cell) % 32]);
                let before = parent.placements[lookup.group % GROUPS];
                let (after, byte) =
                    before.moved(lookup.layout, image(child.from), image(parent.blank));
                cpu::prefetch(lookup.bits, byte);
                bytes[index] = &lookup.bits[byte];
                placements[index][view] = after;
                slack[index][view] = parent.slack[view];
            }
            // 3. Keep the children that are still within the bound.
            let mut kept = 0;
            for place in 0..count {
                let index = usize::from(alive[place % CHILDREN]) % CHILDREN;
                let placement = &mut placements[index][view];
                let farther = placement.went_farther(*bytes[index]);
                placement.distance = placement.distance.wrapping_add(2 * farther).wrapping_sub(1);
                slack[index][view] -= 2 * farther as i16;
                alive[kept % CHILDREN] = index as u8;
                kept += usize::from(slack[index][view] >= 0);
            }
            count = kept;
        }

        // 4. Only the survivors become nodes.
        for &index in &alive[..count] {
            let index = usize::from(index) % CHILDREN;
            let child = children[index];
            let parent = &parents[usize::from(child.parent)];
            let is_goal = slack[index][0] == parent.moves_left - 1;
            let is_end = is_goal || parent.remembered == REMEMBERED_MOVES - 1;
            let list = if is_end { &mut fringe.ends } else { &mut fringe.open };
            list.extend_from_slice(std::slice::from_ref(parent));
            let node = list.last_mut().expect("a node was just added");
            node.path = parent.path << 2 | u128::from(child.mv);
            node.slack = slack[index];
            node.automaton = child.automaton;
            node.moves_left = parent.moves_left - 1;
            node.remembered = parent.remembered + 1;
            node.blank = child.from;
            node.homes[usize::from(parent.blank) % 32] = child.tile;
            for (lookups, &placement) in self.views.iter().zip(&placements[index]) {
                node.placements[lookups[usize::from(child.tile) % 32].group % GROUPS] = placement;
            }
            cpu::prefetch(self.automaton, child.automaton as usize);
        }
        generated
    }

    fn recall(&self, node: &mut Self::Node, moves: &mut Vec<Move>) -> bool {
        let ages = (0..std::mem::take(&mut node.remembered)).rev();
        moves.extend(ages.map(|age| Move::from_bits((node.path >> (2 * age)) as usize)));
        node.slack[0] == node.moves_left
    }

    fn promise(&self, node: &Self::Node) -> i32 {
        node.slack[..self.views.len()].iter().map(|&slack| i32::from(slack)).sum()
    }
}
