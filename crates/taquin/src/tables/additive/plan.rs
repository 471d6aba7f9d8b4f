//! Which pattern tables make up each strength, and what they cost.

use std::sync::Arc;

use super::automaton::Automaton;
use super::directory::Directory;
use super::layout::Layout;
use super::orders::{MAX_TILES, Orders};
use super::partition::{self, Partition};
use super::pattern::{PatternTable, TileGroup};
use super::{Additive, Group, build, catalogue};
use crate::control::{Control, Stopped};
use crate::puzzle::{Move, Size};
use crate::simd::InstructionSet;
use crate::tables::cells;
use crate::tables::source::{Cost, Fetch, FetchError, TableSpec};
use crate::tables::storage::bytes::BytesMut;

/// Up to this many cells a partition has at most four groups. Larger boards would need groups of
/// seven for that, whose tables take tens of gigabytes.
const MOST_CELLS_FOR_FOUR_GROUPS: usize = 25;
const MAX_GROUPS: usize = 4;
const LARGE_BOARD_GROUP_TILES: usize = 6;
/// Smaller groups tell little more than linear conflicts.
const FEWEST_GROUP_TILES: usize = 5;
/// Where groups of seven are as many as groups of six, a choice among sixes beats any sevens.
const CATALOGUE_GROUP_TILES: usize = 6;
const CATALOGUE_TABLES: [usize; 2] = [12, 32];

// Times on one thread of the machine that `policy::NODES_PER_SECOND` describes.
const SECONDS_TO_LIST_A_CATALOGUE: f64 = 0.1;
const SECONDS_TO_OPEN: f64 = 1e-3;
const SECONDS_TO_LAY_OUT_A_SET: f64 = 1e-7;
const SECONDS_TO_BUILD_A_SET: f64 = 4e-6;
const SECONDS_TO_BUILD_A_BYTE: f64 = 3e-8;
const SECONDS_PER_SEQUENCE: f64 = 1e-7;

/// What building holds for each sequence of the automaton, and for each set of cells.
const BUILDING_BYTES_PER_SEQUENCE: u64 = 72;
const BUILDING_BYTES_PER_SET: u64 = 48;

/// How to choose the partitions of one strength.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub size: Size,
    pub blank_home: usize,
    /// Of the largest group.
    pub group_tiles: usize,
    /// For a catalogue to choose among, the most tables that it may have.
    pub catalogue: Option<usize>,
}

impl Recipe {
    /// Weakest first.
    pub fn all(size: Size, blank_home: usize) -> impl Iterator<Item = Self> {
        let tiles = size.cells() - 1;
        // Two tiles stay outside every group, so that parity bars no placement.
        let strongest = MAX_TILES.min(tiles - 2);
        let weakest = tiles.div_ceil(MAX_GROUPS).max(FEWEST_GROUP_TILES).min(strongest);
        let (weakest, strongest) = match size.cells() {
            ..=MOST_CELLS_FOR_FOUR_GROUPS => (weakest, strongest),
            _ => (FEWEST_GROUP_TILES, LARGE_BOARD_GROUP_TILES),
        };
        (weakest..=strongest).flat_map(move |group_tiles| {
            let plain = Self { size, blank_home, group_tiles, catalogue: None };
            if group_tiles != CATALOGUE_GROUP_TILES + 1 || tiles <= (MAX_GROUPS - 1) * group_tiles {
                return vec![plain];
            }
            let group_tiles = CATALOGUE_GROUP_TILES;
            CATALOGUE_TABLES.map(|most| Self { group_tiles, catalogue: Some(most), ..plain }).into()
        })
    }

    pub fn planning_seconds(self) -> f64 {
        let sets = cells::binomial(self.size.cells(), self.group_tiles) as f64;
        SECONDS_TO_LAY_OUT_A_SET * sets
            + self.catalogue.map_or(0.0, |_| SECONDS_TO_LIST_A_CATALOGUE)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct AdditivePlan {
    size: Size,
    blank_home: usize,
    partitions: Vec<Partition>,
    /// Distinct, the largest first.
    patterns: Vec<(TileGroup, TableSpec)>,
}

impl AdditivePlan {
    pub fn new(recipe: Recipe, control: &Control) -> Result<Self, Stopped> {
        let Recipe { size, blank_home, group_tiles, catalogue } = recipe;
        let partitions = match catalogue {
            Some(most) => catalogue::list(size, blank_home, group_tiles, most, control)?,
            None => partition::choose(size, blank_home, group_tiles),
        };
        let groups = partitions.iter().flatten();
        let mut distinct: Vec<TileGroup> =
            groups.map(|&homes| TileGroup::canonical(size, homes, blank_home).0).collect();
        distinct.sort_by_key(|p| (std::cmp::Reverse(p.tiles()), p.homes, p.blank_region));
        distinct.dedup();
        let mut patterns = Vec::new();
        for alike in distinct.chunk_by(|a, b| a.tiles() == b.tiles()) {
            let tiles = alike[0].tiles();
            let bytes = Some(Layout::bytes_for(size, tiles, control)?);
            let per_set = SECONDS_TO_BUILD_A_SET
                + SECONDS_TO_BUILD_A_BYTE * Orders::class_count(tiles) as f64;
            let build_seconds = per_set * cells::binomial(size.cells(), tiles) as f64;
            let part =
                |pattern: TileGroup| TableSpec { name: pattern.name(), bytes, build_seconds };
            patterns.extend(alike.iter().map(|&pattern| (pattern, part(pattern))));
        }
        Ok(Self { size, blank_home, partitions, patterns })
    }

    /// The sequences that the automaton examines, in about a tenth of the tables' time.
    fn automaton(&self) -> (usize, TableSpec) {
        let seconds: f64 = self.patterns.iter().map(|(_, part)| part.build_seconds).sum();
        let power = (seconds / 10.0 / SECONDS_PER_SEQUENCE).log2().clamp(10.0, 23.0) as u32;
        let name = format!("{}-automaton-{power}", self.size);
        let build_seconds = f64::from(1 << power) * SECONDS_PER_SEQUENCE;
        (1 << power, TableSpec { name, bytes: None, build_seconds })
    }

    /// Patterns with as many tiles share a layout.
    fn by_layout(&self) -> impl Iterator<Item = &[(TileGroup, TableSpec)]> {
        self.patterns.chunk_by(|a, b| a.0.tiles() == b.0.tiles())
    }

    pub fn cost(&self) -> Cost {
        let (sequences, automaton) = self.automaton();
        let (mut all_sets, mut building_bytes) =
            (0, BUILDING_BYTES_PER_SEQUENCE * sequences as u64);
        for (pattern, part) in self.by_layout().map(|alike| &alike[0]) {
            let sets = cells::binomial(self.size.cells(), pattern.tiles());
            all_sets += sets;
            building_bytes =
                building_bytes.max(part.bytes.unwrap_or(0) + BUILDING_BYTES_PER_SET * sets);
        }
        Cost {
            most_threads: usize::MAX,
            parts: self.patterns.iter().map(|(_, part)| part.clone()).chain([automaton]).collect(),
            // A directory has them again.
            index_bytes: (Layout::bytes_per_set(self.size) * all_sets)
                << u8::from(InstructionSet::best().is_some()),
            building_bytes,
            open_seconds: SECONDS_TO_OPEN + SECONDS_TO_LAY_OUT_A_SET * all_sets as f64,
        }
    }

    pub fn open(&self, fetch: &Fetch) -> Result<Additive, FetchError> {
        let (size, control, (sequences, part)) = (self.size, fetch.control, self.automaton());
        let build = || Automaton::build(size, sequences, control);
        let stored = fetch.table(&part, || Ok(BytesMut::Heap(build()?.to_bytes()).freeze()))?;
        let Some(automaton) = Automaton::from_bytes(size, &stored) else {
            fetch.source.discard(&part.name, "it has a move that cannot be made", control);
            return Err(FetchError::NotStored);
        };
        let mut tables = Vec::new();
        for alike in self.by_layout() {
            let layout = Arc::new(Layout::new(size, alike[0].0.tiles(), control)?);
            for &(pattern, ref part) in alike {
                let bits = fetch.table(part, || build::build(pattern, &layout, control))?;
                tables.push(PatternTable { pattern, layout: layout.clone(), bits });
            }
        }
        let directory = InstructionSet::best().map(|_| Directory::new(&tables)).transpose()?;
        let group = |&homes: &u64| {
            let (pattern, symmetry) = TileGroup::canonical(size, homes, self.blank_home);
            let table = self.patterns.iter().position(|known| known.0 == pattern);
            Group::new(pattern, table.expect("the plan lists every group's pattern"), symmetry)
        };
        let usual = self.partitions.iter().take(2).map(|groups| groups.iter().map(group).collect());
        let lenient = Automaton::without_undoing(size);
        Ok(Additive {
            size,
            blank_home: self.blank_home,
            sources: std::array::from_fn(|cell| {
                Move::ALL.map(|mv| size.source(cell % size.cells(), mv).unwrap_or(0) as u8)
            }),
            directory,
            tables,
            usual: usual.collect(),
            covers: (0..size.cells()).map(|_| Default::default()).collect(),
            automaton: automaton.transitions(),
            lenient: lenient.transitions(),
        })
    }
}
