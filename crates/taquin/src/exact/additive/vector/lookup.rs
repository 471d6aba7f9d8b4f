//! Looking up many moves in pattern tables at once, so that they wait for memory together.
//!
//! A prefetch that misses the address translations holds up all later work. So prefetches have loops
//! of their own, in which many are under way at once.

use std::ops::Range;

use super::batch::{Batch, CHILDREN};
use super::moves::{Moves, Steps};
use super::node::Shape;
use super::placing::{Placing, code_at};
use crate::cpu;
use crate::exact::additive::sweep::Sweep;
use crate::puzzle::Size;
use crate::simd::{MOST_LANES, Vector};
use crate::tables::additive::directory::Directory;
use crate::tables::additive::layout::BLOCK_NIBBLES;

/// The fields of a look-up's key, from the lowest: its table, the bit of the table's byte, what that
/// is if the move leads away from home, the blank's nibble in the set's entry, and its section of
/// the directory.
const BIT_SHIFT: u32 = 6;
const FARTHER_SHIFT: u32 = 9;
const NIBBLE_SHIFT: u32 = 10;
const SECTION_SHIFT: u32 = 16;
const MOST_TABLES: usize = 1 << BIT_SHIFT;

/// The tables and views of one search.
pub(super) struct Lookups<'a> {
    pub size: Size,
    pub directory: &'a Directory,
    pub shape: Shape,
    /// Those ahead come first.
    pub views: Vec<Placing>,
    pub views_ahead: usize,
    tables: [&'a [u8]; MOST_TABLES],
    /// By section.
    classes: [u32; 2 * MOST_LANES],
    first_entries: [u32; 2 * MOST_LANES],
}

/// Look-ups on their way.
pub(super) struct Probes {
    chosen: Steps,
    keys: Vec<u32>,
    code_indices: Vec<u32>,
    /// The index of the set's entry, then that of the table's byte, and at last that byte.
    found: Vec<u32>,
}

impl Probes {
    pub fn new(views: usize) -> Self {
        let list = || vec![0; views * CHILDREN + MOST_LANES];
        Self { chosen: Steps::EMPTY, keys: list(), code_indices: list(), found: list() }
    }
}

impl<'a> Lookups<'a> {
    pub fn new(sweep: &Sweep<'a>, directory: &'a Directory, shape: Shape) -> Self {
        let (size, tables) = (sweep.tables.size, &sweep.tables.tables);
        assert!(tables.len() <= MOST_TABLES, "a bug: a key has no room for so many tables");
        let window =
            |all: &[usize]| std::array::from_fn(|at| all.get(at).map_or(0, |&it| it as u32));
        Self {
            size,
            directory,
            views: sweep.views().map(|view| Placing::new(size, directory, &shape, view)).collect(),
            shape,
            views_ahead: sweep.ahead().len(),
            tables: std::array::from_fn(|table| tables.get(table).map_or(&[][..], |it| &it.bits)),
            classes: window(&directory.classes),
            first_entries: window(&directory.first_entries),
        }
    }

    /// Marks the setbacks of the `moves` in those of the `views` that they have a mark for, in the
    /// byte at `shift`.
    #[inline(always)]
    pub fn look<V: Vector>(
        &self,
        (views, shift): (Range<usize>, u32),
        parents: &Batch,
        moves: &mut Moves,
        probes: &mut Probes,
    ) {
        let mut count = 0;
        for view in views.clone() {
            probes.chosen.len = 0;
            for at in (0..moves.steps.len).step_by(V::LANES) {
                let is_wanted = moves.marks.load::<V>(at).has(1 << shift << view);
                probes.chosen.push::<V>(moves.steps.row.load(at), is_wanted);
            }
            self.find_entries::<V>(view, parents, probes, count);
            count += probes.chosen.len;
        }
        self.find_bytes::<V>(probes, count);
        let mut next = 0;
        for view in views {
            let is_ahead = V::splat(u32::from(view < self.views_ahead));
            for at in (0..moves.steps.len).step_by(V::LANES) {
                let marks = moves.marks.load::<V>(at);
                let is_wanted = marks.has(1 << shift << view);
                let (byte, key) = (V::load(&probes.found[next..]), V::load(&probes.keys[next..]));
                let is_nearer = byte >> key.field(BIT_SHIFT, 3) ^ key >> V::splat(FARTHER_SHIFT);
                let is_setback = (is_nearer ^ is_ahead).expand(is_wanted).has(1) & is_wanted;
                moves.marks.store(at, marks | V::only(is_setback, 1 << view));
                next += V::bits(is_wanted).count_ones() as usize;
            }
        }
    }

    /// Lists the look-ups of the chosen moves, from `first` on.
    #[inline(always)]
    fn find_entries<V: Vector>(
        &self,
        view: usize,
        parents: &Batch,
        probes: &mut Probes,
        first: usize,
    ) {
        let (rows, directory) = (&parents.rows[self.shape.view(view)], self.directory);
        let (Probes { chosen, keys, code_indices, found }, mut at) = (probes, 0);
        while at < chosen.len {
            let chunk = chosen.chunk::<V>(at);
            let moved = self.views[view].moved(directory, &self.shape, rows, chunk);
            self.entry(moved.set, moved.section()).store(&mut found[first + at..]);
            let key = moved.table()
                | moved.flips << V::splat(BIT_SHIFT)
                | (moved.distance + V::splat(1)).field(1, 1) << V::splat(FARTHER_SHIFT)
                | (moved.blank + V::splat(BLOCK_NIBBLES as u32)) << V::splat(NIBBLE_SHIFT)
                | moved.section() << V::splat(SECTION_SHIFT);
            moved.code_index.store(&mut code_indices[first + at..]);
            key.store(&mut keys[first + at..]);
            at += chunk.len;
        }
    }

    /// The index of a set's entry. Where one permute holds a term, sums are faster than gathers.
    #[inline(always)]
    fn entry<V: Vector>(&self, [mut low, high]: [V; 2], section: V) -> V {
        let Directory { section_bits, low_bits, lows, highs, ref terms, .. } = *self.directory;
        if (self.shape.cells as usize) < V::WINDOW {
            let mut entry = V::permute(&self.first_entries, section);
            // A set that has run out gives cell 32, which has the term of cell 0: nothing.
            for terms in terms {
                let below = low - V::splat(1);
                entry = entry + V::permute(terms, (below ^ (below & low)).count_ones());
                low = low & below;
            }
            return entry;
        }
        let (low, high) =
            (low.field(0, low_bits), low >> V::splat(low_bits) | high << V::splat(32 - low_bits));
        let (words, section) = (self.directory.words(), section << V::splat(section_bits));
        V::gather(words, section + V::splat(lows) + low)
            + V::gather(words, section + V::splat(highs) + high)
    }

    #[inline(always)]
    fn find_bytes<V: Vector>(
        &self,
        Probes { keys, code_indices, found, .. }: &mut Probes,
        count: usize,
    ) {
        let words = self.directory.words();
        for (&entry, &code) in found[..count].iter().zip(&*code_indices) {
            cpu::prefetch(words, entry as usize);
            cpu::prefetch(words.as_flattened().as_chunks::<2>().0, code as usize);
        }
        for at in (0..count).step_by(V::LANES) {
            let (entry, key) = (V::load(&found[at..]), V::load(&keys[at..]));
            let nibbles = V::gather(words, entry + key.field(NIBBLE_SHIFT + 3, 3));
            let region = (nibbles >> (key.field(NIBBLE_SHIFT, 3) << V::splat(2))).field(0, 4);
            let block = V::gather(words, entry).field(0, 4 * BLOCK_NIBBLES as u32) + region;
            let classes = V::permute(&self.classes, key.field(SECTION_SHIFT, 3));
            let code = code_at(self.directory, V::load(&code_indices[at..]));
            (block * classes + (code >> V::splat(3))).store(&mut found[at..]);
            (key ^ code.field(0, 3) << V::splat(BIT_SHIFT)).store(&mut keys[at..]);
        }
        let table = |key: u32| self.tables[key as usize % MOST_TABLES];
        for (&index, &key) in found[..count].iter().zip(&*keys) {
            cpu::prefetch(table(key), index as usize);
        }
        for (found, &key) in found[..count].iter_mut().zip(&*keys) {
            *found = table(key)[*found as usize].into();
        }
    }
}
