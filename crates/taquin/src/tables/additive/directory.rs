//! All that leads to a byte of any pattern table, in one array of words, as a gather needs it.

use super::layout::Layout;
use super::orders::MAX_TILES;
use super::pattern::PatternTable;
use crate::control::Stopped;
use crate::tables::cells;
use crate::tables::storage::bytes::{Bytes, BytesMut};

/// A little-endian `u32`.
pub(crate) type Word = [u8; 4];

/// It has a section for each layout, and each section has the same parts at the same places.
pub(crate) struct Directory {
    words: Bytes,
    /// By table, the number of its section.
    pub sections: Vec<usize>,
    /// By section, the classes of orders.
    pub classes: Vec<usize>,
    /// That the largest class takes.
    pub class_bits: u32,
    /// A section's words are a power of two.
    pub section_bits: u32,
    /// A section begins with codes, two in a word. That for a class once the tile in place `from` has
    /// gone `to` another is number `((from * 8 + to) << class_bits) + class`. A tile that keeps its
    /// place has 0 for both, which keeps the codes few in the processor's cache.
    ///
    /// Then come words for so many low bits of a set, and words for the other bits. Their sum is the
    /// index of the set's entry, which lies after all sections.
    pub low_bits: u32,
    pub lows: u32,
    pub highs: u32,
    /// Under 32 cells that index is also the section's first, plus a term for each cell of the set,
    /// given its place in the set.
    pub first_entries: Vec<usize>,
    pub terms: Vec<[u32; 32]>,
}

impl Directory {
    pub fn new(tables: &[PatternTable]) -> Result<Self, Stopped> {
        let mut layouts = Vec::<&Layout>::from_iter(tables.iter().map(|it| &*it.layout));
        layouts.dedup_by_key(|it| it.tiles);
        let section = |table: &PatternTable| {
            layouts.iter().take_while(|it| it.tiles != table.layout.tiles).count()
        };
        let classes = Vec::from_iter(layouts.iter().map(|it| it.orders.classes()));
        let stride = classes.iter().fold(2, |most, it| it.next_power_of_two().max(most));
        let (low_bits, low_ranks, high_ranks, _) = layouts[0].parts();
        let lows = MAX_TILES * MAX_TILES * stride / 2;
        let highs = lows + low_ranks.len();
        let section_words = (highs + high_ranks.len()).next_power_of_two();

        let entry_bytes: usize = layouts.iter().map(|it| size_of_val(it.parts().3)).sum();
        let mut first_entry = layouts.len() * section_words;
        let mut bytes = BytesMut::zeroed(first_entry * size_of::<Word>() + entry_bytes)?;
        let words: &mut [Word] = bytes.as_chunks_mut().0;
        let mut first_entries = Vec::new();
        for (number, layout) in layouts.iter().enumerate() {
            first_entries.push(first_entry);
            let (section, (_, low_ranks, high_ranks, units)) =
                (&mut words[number * section_words..], layout.parts());
            write_codes(layout, stride, section.as_flattened_mut().as_chunks_mut().0);
            let unit_words = size_of_val(&units[0]) / size_of::<Word>();
            let low_words = low_ranks.iter().map(|&rank| usize::from(rank) * unit_words);
            let high_words =
                high_ranks.iter().map(|&rank| first_entry + rank as usize * unit_words);
            for (word, index) in section[lows..].iter_mut().zip(low_words.chain(high_words)) {
                *word = (index as u32).to_le_bytes();
            }
            let entries: &[Word] = units.as_flattened().as_chunks().0;
            words[first_entry..][..entries.len()].copy_from_slice(entries);
            first_entry += entries.len();
        }
        let entry_words = Layout::bytes_per_set(layouts[0].size) / size_of::<Word>() as u64;
        let terms = |place| {
            std::array::from_fn(|cell| (cells::binomial(cell, place + 1) * entry_words) as u32)
        };
        Ok(Self {
            first_entries,
            terms: (0..layouts[0].tiles).map(terms).collect(),
            words: bytes.freeze(),
            sections: tables.iter().map(section).collect(),
            classes,
            class_bits: stride.ilog2(),
            section_bits: section_words.ilog2(),
            low_bits: low_bits as u32,
            lows: lows as u32,
            highs: highs as u32,
        })
    }

    #[inline(always)]
    pub fn words(&self) -> &[Word] {
        self.words.as_chunks().0
    }
}

fn write_codes(layout: &Layout, stride: usize, codes: &mut [[u8; 2]]) {
    let places = (0..layout.tiles).flat_map(|from| (0..layout.tiles).map(move |to| (from, to)));
    let can_be =
        |&(a, b): &(usize, usize)| a + b == 0 || (1..layout.size.cols()).contains(&a.abs_diff(b));
    for (from, to) in places.filter(can_be) {
        let slots = codes[(from * MAX_TILES + to) * stride..].iter_mut();
        slots
            .zip(layout.orders.shift(from, to))
            .for_each(|(slot, code)| *slot = code.to_le_bytes());
    }
}
