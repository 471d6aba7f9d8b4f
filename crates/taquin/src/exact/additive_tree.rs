//! The search tree for single-tile moves, bounded by sums of pattern distances.

use super::batched::{BATCH, Batched, Fringe, Tree};
use super::iteration::Search;
use crate::board::{Move, Position};
use crate::cpu;
use crate::tables::additive::automaton::{Automaton, REJECT};
use crate::tables::additive::layout::{Blocks, Index};
use crate::tables::additive::pattern::Placement;
use crate::tables::additive::{Additive, Group};
use crate::tables::cells::MAX_CELLS;
use crate::tables::damage::Damage;

pub(super) const MAX_VIEWS: usize = 4;
/// A power of two, so that masking an index spares its bounds check.
const CHILDREN: usize = 4 * BATCH;
const REMEMBERED_MOVES: u8 = 64;

/// `views` index the partitions to look at. `automaton` need not be the one in `tables`.
pub(super) fn search<'a>(
    tables: &'a Additive,
    views: &[usize],
    automaton: &'a Automaton,
    position: &Position,
) -> Result<Box<dyn Search + 'a>, Damage> {
    // Smaller nodes copy faster.
    Ok(match views.iter().map(|&view| tables.partitions[view].len()).sum() {
        0..=4 => Box::new(Batched(AdditiveTree::<4>::new(tables, views, automaton, position)?)),
        5..=8 => Box::new(Batched(AdditiveTree::<8>::new(tables, views, automaton, position)?)),
        _ => Box::new(Batched(AdditiveTree::<16>::new(tables, views, automaton, position)?)),
    })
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

/// How to look up one group.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    image: [u8; 32],
    index: Index<'a>,
    bits: &'a [u8],
}

pub(super) struct AdditiveTree<'a, const GROUPS: usize> {
    /// Per partition, the group of each tile, by its home.
    views: Vec<[u8; 32]>,
    lookups: [Lookup<'a>; GROUPS],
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

/// A child's look-up in one partition, on its way.
#[derive(Clone, Copy)]
struct Probe<'a> {
    blocks: &'a Blocks,
    byte: &'a u8,
    placement: Placement,
    slack: i16,
    group: u8,
    blank: u8,
    child: u8,
}

pub(super) struct Scratch<'a> {
    children: [Child; CHILDREN],
    /// The indices of the children that every partition so far has let through.
    alive: [u8; CHILDREN],
    probes: [Probe<'a>; CHILDREN],
    placements: [[Placement; MAX_VIEWS]; CHILDREN],
    slack: [[i16; MAX_VIEWS]; CHILDREN],
}

impl Default for Scratch<'_> {
    fn default() -> Self {
        let placement = Placement::default();
        let probe =
            Probe { blocks: &[0; 16], byte: &0, placement, slack: 0, group: 0, blank: 0, child: 0 };
        Self {
            children: [Child::default(); CHILDREN],
            alive: [0; CHILDREN],
            probes: [probe; CHILDREN],
            placements: [Default::default(); CHILDREN],
            slack: [Default::default(); CHILDREN],
        }
    }
}

impl<'a, const GROUPS: usize> AdditiveTree<'a, GROUPS> {
    fn new(
        tables: &'a Additive,
        chosen: &[usize],
        automaton: &'a Automaton,
        position: &Position,
    ) -> Result<Self, Damage> {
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
        let (mut views, mut lookups) = (Vec::new(), Vec::new());
        for (view, groups) in chosen.iter().map(|&view| &tables.partitions[view]).enumerate() {
            let group_of = |home| groups.iter().position(|group| group.homes >> home & 1 == 1);
            views.push(std::array::from_fn(|home| {
                (lookups.len() + group_of(home).unwrap_or(0)) as u8
            }));
            for &Group { table, image, .. } in groups {
                let table = &tables.tables[table];
                let mut mirrored = [0; MAX_CELLS];
                for (cell, &home) in position.homes.iter().enumerate() {
                    mirrored[usize::from(image[cell])] = image[usize::from(home)];
                }
                let (mirrored, blank) = (&mirrored[..position.homes.len()], image[position.blank]);
                let placement = cpu::accelerated(
                    #[inline(always)]
                    || table.place(mirrored, blank.into()),
                )?;
                root.placements[lookups.len()] = placement;
                root.slack[view] -= placement.distance as i16;
                lookups.push(Lookup { image, index: table.layout.index(), bits: &table.bits });
            }
        }
        let lookups = std::array::from_fn(|group| lookups[group % lookups.len()]);
        let blank_offsets = Move::ALL.map(|mv| mv.blank_offset(position.size.cols()) as u8);
        Ok(Self { views, lookups, automaton: &automaton.next, blank_offsets, root })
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
        let Scratch { children, alive, probes, placements, slack } = scratch;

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

        for (view, groups) in self.views.iter().enumerate().take(MAX_VIEWS) {
            // 2. Find each child's table byte, in two steps that each start loading for the next.
            let probes = &mut probes[..count];
            for (probe, &index) in probes.iter_mut().zip(&*alive) {
                let child = &children[usize::from(index) % CHILDREN];
                let parent = &parents[usize::from(child.parent)];
                let group = groups[usize::from(child.tile) % 32];
                let Lookup { image, index: table, .. } = &self.lookups[usize::from(group) % GROUPS];
                let [from, to] =
                    [child.from, parent.blank].map(|cell| image[usize::from(cell) % 32]);
                let before = parent.placements[usize::from(group) % GROUPS];
                probe.placement = before.moved(table, from.into(), to.into());
                probe.blocks = table.blocks(probe.placement.set);
                cpu::prefetch(probe.blocks, 0);
                (probe.slack, probe.group) = (parent.slack[view], group);
                (probe.blank, probe.child) = (from, index);
            }
            for probe in &mut *probes {
                let Lookup { index, bits, .. } = &self.lookups[usize::from(probe.group) % GROUPS];
                let byte = probe.placement.byte(index, probe.blocks, probe.blank.into());
                cpu::prefetch(bits, byte);
                probe.byte = &bits[byte];
            }
            // 3. Keep the children that are still within the bound.
            count = 0;
            for &Probe { mut placement, byte, slack: before, child, .. } in &*probes {
                let farther = placement.went_farther(*byte);
                placement.distance = placement.distance.wrapping_add(2 * farther).wrapping_sub(1);
                let (index, left) = (usize::from(child) % CHILDREN, before - 2 * farther as i16);
                (placements[index][view], slack[index][view]) = (placement, left);
                alive[count % CHILDREN] = child;
                count += usize::from(left >= 0);
            }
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
            for (groups, &placement) in self.views.iter().zip(&placements[index]) {
                node.placements[usize::from(groups[usize::from(child.tile) % 32]) % GROUPS] =
                    placement;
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
