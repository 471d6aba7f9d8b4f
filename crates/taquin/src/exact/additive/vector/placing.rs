//! What moves do to the placements of one view.

use super::batch::Row;
use super::moves::{Chunk, cell_number, cell_rule};
use super::node::Shape;
use crate::exact::additive::view::View;
use crate::puzzle::Size;
use crate::simd::{LARGEST_WINDOW, Vector};
use crate::tables::additive::directory::Directory;
use crate::tables::cells;

/// The fields of a tile's source, from the lowest: its group, the row and the shift of that group's
/// overflow, its section of the directory, and its table.
const OVERFLOW_ROW_SHIFT: u32 = 4;
const OVERFLOW_SHIFT_SHIFT: u32 = 8;
const SECTION_SHIFT: u32 = 16;
const TABLE_SHIFT: u32 = 24;

/// By tile, how one view looks it up.
pub(super) struct Placing {
    sources: [u32; LARGEST_WINDOW],
    /// What takes the board's cells to the table's.
    cell_rules: [u32; LARGEST_WINDOW],
}

/// The placements of the groups whose tiles have moved.
pub(super) struct Moved<V> {
    source: V,
    /// The word that has the old overflow.
    overflows: V,
    /// The first 32 cells, and any others.
    pub set: [V; 2],
    /// Where the order's new code is among the directory's half words, and the flips to apply to that.
    pub code_index: V,
    pub flips: V,
    /// From before the move, modulo 4.
    pub distance: V,
    /// In the table's cells.
    pub blank: V,
}

impl Placing {
    pub fn new(size: Size, directory: &Directory, shape: &Shape, view: &View) -> Self {
        let mut placing = Self { sources: [0; _], cell_rules: [0; _] };
        for (group, term) in view.iter().enumerate() {
            let (image, table) = (&term.group.image, term.group.table);
            let (row, shift) = shape.overflow(group);
            let section = directory.sections[table];
            let source =
                group | row << OVERFLOW_ROW_SHIFT | section << SECTION_SHIFT | table << TABLE_SHIFT;
            let [down, across] = [size.cols(), 1].map(|cell| image[cell].wrapping_sub(image[0]));
            for tile in cells::members(term.tiles) {
                placing.sources[tile] = source as u32 | shift << OVERFLOW_SHIFT_SHIFT;
                placing.cell_rules[tile] = cell_rule(image[0], down, across);
            }
        }
        placing
    }

    /// `rows` are the parents' for this view.
    #[inline(always)]
    pub fn moved<V: Vector>(
        &self,
        directory: &Directory,
        shape: &Shape,
        rows: &[Row],
        chunk: Chunk<V>,
    ) -> Moved<V> {
        let (cells, one) = (shape.cells, V::splat(1));
        let source = V::look_up(&self.sources, cells as usize, chunk.tile());
        let rule = V::look_up(&self.cell_rules, cells as usize, chunk.tile());
        let (from, to) = (cell_number(chunk.from(), rule), cell_number(chunk.to(), rule));
        let (lows, overflows) = rows.split_at(shape.groups);
        let low = chunk.pick(lows, source.field(0, 4));
        let overflows = match overflows {
            [only] => chunk.read(only),
            _ => chunk.pick(overflows, source.field(OVERFLOW_ROW_SHIFT, 4)),
        };
        let overflow = overflows >> source.field(OVERFLOW_SHIFT_SHIFT, 5);

        // The tile's places among its group's, in reading order, tell how their order changes.
        let (set, rest, before, after);
        if cells < 32 {
            let (from, to) = (one << from, one << to);
            set = [low.field(0, cells) ^ from ^ to, V::splat(0)];
            rest = low >> V::splat(cells) | overflow << V::splat(32 - cells);
            (before, after) =
                ((low & (from - one)).count_ones(), (set[0] & (to - one)).count_ones());
        } else {
            let (old, from, to) =
                ([low, overflow.field(0, cells - 32)], wide_bit(from), wide_bit(to));
            set = [old[0] ^ from[0] ^ to[0], old[1] ^ from[1] ^ to[1]];
            rest = overflow >> V::splat(cells - 32);
            (before, after) = (wide_rank(old, from), wide_rank(set, to));
        }
        let places = V::select(before.equals(after), V::splat(0), before << V::splat(3) | after);
        let index = places << V::splat(directory.class_bits) | rest.field(3, directory.class_bits);
        let section = source.field(SECTION_SHIFT, 8) << V::splat(directory.section_bits + 1);
        Moved {
            source,
            overflows,
            set,
            code_index: section | index,
            flips: rest.field(0, 3),
            distance: rest.field(shape.code_bits, 2),
            blank: from,
        }
    }
}

#[inline(always)]
pub(super) fn code_at<V: Vector>(directory: &Directory, index: V) -> V {
    let codes = V::gather(directory.words(), index >> V::splat(1));
    (codes >> (index.field(0, 1) << V::splat(4))).field(0, 16)
}

#[inline(always)]
fn wide_bit<V: Vector>(cell: V) -> [V; 2] {
    let (is_high, bit) = (cell.has(32), V::splat(1) << cell.field(0, 5));
    [V::select(is_high, V::splat(0), bit), V::select(is_high, bit, V::splat(0))]
}

/// How many cells of `set` come before a `bit`.
#[inline(always)]
fn wide_rank<V: Vector>(set: [V; 2], bit: [V; 2]) -> V {
    let below = V::select(bit[1].has(u32::MAX), bit[1] - V::splat(1), V::splat(0));
    (set[0] & (bit[0] - V::splat(1))).count_ones() + (set[1] & below).count_ones()
}

impl<V: Vector> Moved<V> {
    #[inline(always)]
    pub fn table(&self) -> V {
        self.source >> V::splat(TABLE_SHIFT)
    }

    #[inline(always)]
    pub fn section(&self) -> V {
        self.source.field(SECTION_SHIFT, 8)
    }

    /// Writes the view's rows of the children, from `at` on.
    #[inline(always)]
    pub fn write(
        &self,
        is_nearer: V::Mask,
        (directory, shape): (&Directory, &Shape),
        (parents, chunk): (&[Row], Chunk<V>),
        (children, at): (&mut [Row], usize),
    ) {
        let distance = self.distance + V::select(is_nearer, V::splat(3), V::splat(1));
        let code = code_at(directory, self.code_index) ^ self.flips;
        let (rest, cells) = (code | distance.field(0, 2) << V::splat(shape.code_bits), shape.cells);
        let (low, overflow) = if cells < 32 {
            (self.set[0] | rest << V::splat(cells), rest >> V::splat(32 - cells))
        } else {
            (self.set[0], self.set[1] | rest << V::splat(cells - 32))
        };
        let shift = self.source.field(OVERFLOW_SHIFT_SHIFT, 5);
        let overflows = self.overflows
            ^ (self.overflows >> shift ^ overflow).field(0, shape.overflow_bits) << shift;
        let group = self.source.field(0, 4);
        let overflow_row = self.source.field(OVERFLOW_ROW_SHIFT, 4) + V::splat(shape.groups as u32);
        for (number, (parents, children)) in (0..).zip(parents.iter().zip(children)) {
            let (row, words) =
                if number < shape.groups as u32 { (group, low) } else { (overflow_row, overflows) };
            children.store(at, V::select(row.equals(V::splat(number)), words, chunk.read(parents)));
        }
    }
}
