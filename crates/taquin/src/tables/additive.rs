//! The tables for single-tile moves on one size with one blank home: sums of pattern distances.

use std::sync::Arc;

use super::automaton::Automaton;
use super::bytes::BytesMut;
use super::layout::Layout;
use super::orders::{MAX_TILES, Orders};
use super::partition::{self, Partition};
use super::pattern::{Pattern, PatternTable};
use super::pattern_build;
use super::plan::{Part, Plan, Tables};
use super::store::Supply;
use super::{catalogue, cells};
use crate::board::Size;
use crate::control::Stopped;

/// The search keeps this many groups per partition at most.
const MAX_GROUPS: usize = 4;
/// The sizes of the catalogues, on boards that need four groups of seven as well as of six.
const CATALOGUE_TABLES: [usize; 2] = [12, 32];
const SECONDS_PER_SEQUENCE: f64 = 1e-7;

/// Which tables make up one strength.
#[derive(Clone, Debug)]
pub(crate) struct AdditivePlan {
    size: Size,
    blank_home: usize,
    partitions: Vec<Partition>,
    /// Distinct, the largest first.
    patterns: Vec<Pattern>,
}

pub(crate) struct Additive {
    pub tables: Vec<PatternTable>,
    pub partitions: Vec<Vec<Group>>,
    pub automaton: Automaton,
}

/// Some tiles of the board, as seen by the table of their mirror image.
pub(crate) struct Group {
    pub homes: u32,
    pub table: usize,
    /// The table's cell for each cell of the board.
    pub image: [u8; 32],
}

impl AdditivePlan {
    /// The strengths that exist for a size, weakest first.
    pub fn ladder(size: Size, blank_home: usize) -> Vec<Box<dyn Plan>> {
        let tiles = size.cells() - 1;
        // Two tiles stay outside every group, so that parity bars no placement.
        let strongest = MAX_TILES.min(tiles - 2);
        let weakest = tiles.div_ceil(MAX_GROUPS).max(5).min(strongest);
        let plain = |largest| vec![partition::choose(size, blank_home, largest)];
        let strengths = (weakest..=strongest).flat_map(|largest| match largest {
            7 if tiles > 3 * largest => {
                CATALOGUE_TABLES.map(|tables| catalogue::list(size, blank_home, tables)).into()
            }
            _ => plain(largest),
        });
        strengths.map(|partitions| Box::new(Self::new(size, blank_home, partitions)) as _).collect()
    }

    fn new(size: Size, blank_home: usize, partitions: Vec<Partition>) -> Self {
        let groups = partitions.iter().flatten();
        let mut patterns: Vec<Pattern> =
            groups.map(|&homes| Pattern::canonical(size, homes, blank_home).0).collect();
        patterns.sort_by_key(|p| (std::cmp::Reverse(p.tiles()), p.homes, p.blank_region));
        patterns.dedup();
        Self { size, blank_home, partitions, patterns }
    }

    fn build_seconds(&self, pattern: Pattern) -> f64 {
        let sets = cells::binomial(self.size.cells(), pattern.tiles()) as f64;
        sets * (4e-6 + 3e-8 * Orders::class_count(pattern.tiles()) as f64)
    }

    /// The automaton gets about a tenth of the time that the tables take.
    fn automaton_budget(&self) -> usize {
        let seconds: f64 = self.patterns.iter().map(|&pattern| self.build_seconds(pattern)).sum();
        1 << (seconds / 10.0 / SECONDS_PER_SEQUENCE).log2().clamp(10.0, 23.0) as u32
    }

    fn automaton_name(&self) -> String {
        format!("{}-automaton-{}", self.size, self.automaton_budget().ilog2())
    }

    /// Patterns with as many tiles share a layout.
    fn by_layout(&self) -> impl Iterator<Item = &[Pattern]> {
        self.patterns.chunk_by(|a, b| a.tiles() == b.tiles())
    }
}

impl Plan for AdditivePlan {
    fn parts(&self) -> Vec<Part> {
        let build_seconds = self.automaton_budget() as f64 * SECONDS_PER_SEQUENCE;
        let automaton = Part { name: self.automaton_name(), build_seconds };
        let part = |&pattern: &Pattern| Part {
            name: pattern.name(),
            build_seconds: self.build_seconds(pattern),
        };
        self.patterns.iter().map(part).chain([automaton]).collect()
    }

    fn open_seconds(&self) -> f64 {
        let sets = |alike: &[Pattern]| cells::binomial(self.size.cells(), alike[0].tiles());
        1e-3 + 1e-7 * self.by_layout().map(sets).sum::<u64>() as f64
    }

    fn bytes(&self) -> (u64, u64) {
        let (mut tables, mut building) = (0, 64 * self.automaton_budget() as u64);
        for alike in self.by_layout() {
            let table = Layout::bytes_for(self.size, alike[0].tiles());
            let sets = cells::binomial(self.size.cells(), alike[0].tiles());
            tables += table * alike.len() as u64 + 16 * sets;
            building = building.max(table + 48 * sets);
        }
        (tables, building)
    }

    fn open(&self, supply: &Supply) -> Result<Tables, Stopped> {
        let automaton = supply.table(&self.automaton_name(), None, || {
            let automaton = Automaton::build(self.size, self.automaton_budget(), supply.control)?;
            Ok(BytesMut::Heap(automaton.to_bytes()).freeze())
        })?;
        let mut tables = Vec::new();
        for alike in self.by_layout() {
            supply.control.check()?;
            let layout = Arc::new(Layout::new(self.size, alike[0].tiles())?);
            for &pattern in alike {
                let build = || pattern_build::build(pattern, &layout, supply.control);
                let bits = supply.table(&pattern.name(), Some(layout.bytes()), build)?;
                tables.push(PatternTable { pattern, layout: layout.clone(), bits });
            }
        }
        let group = |&homes: &u32| {
            let (pattern, symmetry) = Pattern::canonical(self.size, homes, self.blank_home);
            let table = self.patterns.iter().position(|&known| known == pattern);
            let image = |cell| symmetry.cell(self.size, cell % self.size.cells()) as u8;
            Group {
                homes,
                table: table.expect("the plan lists every group's pattern"),
                image: std::array::from_fn(image),
            }
        };
        let partitions = self.partitions.iter().map(|groups| groups.iter().map(group).collect());
        let automaton = Automaton::from_bytes(&automaton);
        Ok(Tables::Additive(Additive { tables, partitions: partitions.collect(), automaton }))
    }
}
