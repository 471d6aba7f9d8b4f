//! Looking up many moves in pattern tables at once, so that they wait for memory together.

use super::node::Node;
use crate::cpu;
use crate::exact::additive::view::View;
use crate::exact::batched::BATCH;
use crate::tables::additive::Additive;
use crate::tables::additive::layout::{Index, Locator};
use crate::tables::additive::pattern::Placement;
use crate::tables::cells;

/// A child's number is four times its parent's, plus its move. A power of two, so that masking a
/// number spares its bounds check.
pub(super) const CHILDREN: usize = 4 * BATCH;

/// A move that is being looked at.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Child {
    /// The cells that the tile leaves and enters.
    pub from: u8,
    pub to: u8,
    pub tile: u8,
    /// A bit for each view in which a setback takes it out of the search.
    pub fatal: u8,
    /// A bit for each view that it has set back.
    pub setbacks: u8,
    pub is_kept: bool,
}

/// The numbers of some children, with room to write past the last.
#[derive(Clone, Copy)]
pub(super) struct List {
    numbers: [u8; CHILDREN + 4],
    length: usize,
}

impl List {
    pub const EMPTY: Self = Self { numbers: [0; CHILDREN + 4], length: 0 };

    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.numbers[..self.length].iter().map(|&number| usize::from(number) % CHILDREN)
    }

    /// Lists the children of each parent, given a bit for each of its moves.
    #[inline(always)]
    pub fn fill(&mut self, moves: impl Iterator<Item = u8>) {
        /// For each set of moves, their numbers, a byte each.
        const MEMBERS: [u32; 16] = {
            let (mut members, mut moves) = ([0; 16], 1usize);
            while moves < 16 {
                members[moves] = members[moves & (moves - 1)] << 8 | moves.trailing_zeros();
                moves += 1;
            }
            members
        };
        let mut length = 0;
        for (parent, moves) in (0..).zip(moves) {
            let numbers: u32 = MEMBERS[usize::from(moves) % 16] + 0x0404_0404 * parent;
            *self.numbers[length % CHILDREN..].first_chunk_mut().expect("there is room") =
                numbers.to_le_bytes();
            length += moves.count_ones() as usize;
        }
        self.length = length;
    }

    /// It counts rather than branches, because the outcomes are unpredictable.
    #[inline(always)]
    pub fn retain(&mut self, mut is_kept: impl FnMut(usize, usize) -> bool) {
        let mut kept = 0;
        for at in 0..self.length {
            let number = self.numbers[at % CHILDREN];
            self.numbers[kept % CHILDREN] = number;
            kept += usize::from(is_kept(at, usize::from(number) % CHILDREN));
        }
        self.length = kept;
    }
}

/// A child's look-up in one view, on its way.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    placement: Placement,
    locator: Locator<'a>,
    byte: &'a u8,
    group: u8,
    blank: u8,
}

impl Probe<'_> {
    pub fn idle() -> Self {
        Self {
            placement: Placement::default(),
            locator: Locator::NOWHERE,
            byte: &0,
            group: 0,
            blank: 0,
        }
    }

    /// The child's placement, and 1 if it is nearer home than its parent's; else 0.
    #[inline(always)]
    pub fn result(&self) -> (Placement, u8) {
        self.placement.checked(*self.byte)
    }
}

/// How to look up one group.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lookup<'a> {
    image: [u8; 64],
    index: Index<'a>,
    bits: &'a [u8],
}

pub(super) struct Lookups<'a, const GROUPS: usize> {
    /// Per view, the group of each tile. Groups are numbered through all the views.
    pub groups: Vec<[u8; 64]>,
    lookups: [Lookup<'a>; GROUPS],
}

impl<'a, const GROUPS: usize> Lookups<'a, GROUPS> {
    pub fn new<'v>(tables: &'a Additive, views: impl Iterator<Item = &'v View>) -> Self {
        let (mut groups, mut lookups) = (Vec::new(), Vec::with_capacity(GROUPS));
        for view in views {
            let mut of_tile = [0; 64];
            for term in view {
                cells::members(term.tiles).for_each(|tile| of_tile[tile] = lookups.len() as u8);
                let (table, mut image) = (&tables.tables[term.group.table], [0; 64]);
                image[..term.group.image.len()].copy_from_slice(&term.group.image);
                lookups.push(Lookup { image, index: table.layout.index(), bits: &table.bits });
            }
            groups.push(of_tile);
        }
        Self { groups, lookups: std::array::from_fn(|group| lookups[group % lookups.len()]) }
    }

    /// Starts the look-ups of the children on the `list`, in its order. Finding a table byte takes
    /// two steps, each of which starts loading for the next.
    #[inline(always)]
    pub fn start(
        &self,
        view: usize,
        list: &List,
        parents: &[Node<GROUPS>],
        children: &[Child; CHILDREN],
        probes: &mut [Probe<'a>; CHILDREN],
    ) {
        let (groups, probes) = (&self.groups[view], &mut probes[..list.length]);
        for (probe, number) in probes.iter_mut().zip(list.iter()) {
            let child = &children[number];
            let group = usize::from(groups[usize::from(child.tile) % 64]) % GROUPS;
            let Lookup { image, index, .. } = &self.lookups[group];
            let (from, to) =
                (image[usize::from(child.from) % 64], image[usize::from(child.to) % 64]);
            probe.placement =
                parents[number / 4].placements[group].moved(index, from.into(), to.into());
            (probe.locator, probe.group, probe.blank) =
                (index.locate(probe.placement.set()), group as u8, from);
            probe.locator.prefetch();
        }
        for probe in probes {
            let Lookup { index, bits, .. } = &self.lookups[usize::from(probe.group) % GROUPS];
            probe.byte =
                &bits[probe.placement.byte(index, probe.locator.block(probe.blank.into()))];
            cpu::prefetch(std::slice::from_ref(probe.byte), 0);
        }
    }
}
