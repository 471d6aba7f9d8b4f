//! Many partitions that share a few tables, for a search to choose among.

use super::partition::{self, Partition};
use super::pattern::TileGroup;
use crate::control::{Control, Stopped};
use crate::puzzle::Size;
use crate::tables::cells::{self, Adjacency};

const MOST_PARTITIONS: usize = 128;
/// Of the most compact partitions, this many are tried for the tables that they need.
const MOST_CANDIDATES: usize = 8 * MOST_PARTITIONS;

/// The usual partitions first, then the most compact others that need at most `most_tables`.
pub(super) fn list(
    size: Size,
    blank_home: usize,
    group_tiles: usize,
    most_tables: usize,
    control: &Control,
) -> Result<Vec<Partition>, Stopped> {
    let tiles = ((1 << size.cells()) - 1) ^ 1 << blank_home;
    let mut covers = Covers { group_tiles, control, chosen: Vec::new(), found: Vec::new() };
    covers.finish(tiles, &connected_groups(size, tiles, group_tiles))?;
    let mut covers = covers.found;
    let closeness = partition::Closeness::new(size);
    covers.sort_by_cached_key(|groups| -closeness.within(groups));
    covers.truncate(MOST_CANDIDATES);

    let (mut partitions, mut patterns) = (Vec::new(), Vec::new());
    for groups in partition::choose(size, blank_home, group_tiles).into_iter().chain(covers) {
        control.check()?;
        let known = patterns.len();
        for &homes in &groups {
            let pattern = TileGroup::canonical(size, homes, blank_home).0;
            patterns.extend(Some(pattern).filter(|pattern| !patterns.contains(pattern)));
        }
        if patterns.len() > most_tables || partitions.contains(&groups) {
            patterns.truncate(known);
        } else {
            partitions.push(groups);
        }
        if partitions.len() == MOST_PARTITIONS {
            break;
        }
    }
    Ok(partitions)
}

/// The connected sets of `tiles` that are a full group or one short, sorted by their first cell.
fn connected_groups(size: Size, tiles: u64, group_tiles: usize) -> Vec<u64> {
    let adjacency = Adjacency::new(size);
    let mut level: Vec<u64> = cells::members(tiles).map(|cell| 1 << cell).collect();
    let mut shorter = Vec::new();
    for _ in 1..group_tiles {
        let grown = |&set: &u64| {
            cells::members(adjacency.neighbours(set) & tiles & !set)
                .map(move |cell| set | 1 << cell)
        };
        shorter = std::mem::take(&mut level);
        level.extend(shorter.iter().flat_map(grown));
        level.sort_unstable();
        level.dedup();
    }
    level.extend(shorter);
    level.sort_by_key(|set| set.trailing_zeros());
    level
}

/// A search for every way to cut the tiles into as few groups as can hold them.
struct Covers<'a> {
    group_tiles: usize,
    control: &'a Control<'a>,
    chosen: Partition,
    found: Vec<Partition>,
}

impl Covers<'_> {
    fn finish(&mut self, rest: u64, groups: &[u64]) -> Result<(), Stopped> {
        if rest == 0 {
            self.found.push(partition::sorted(self.chosen.clone()));
            return Ok(());
        } else if self.chosen.len() <= 1 {
            self.control.check()?;
        }
        let (first, group_tiles) = (rest.trailing_zeros(), self.group_tiles);
        let groups = &groups[groups.partition_point(|set| set.trailing_zeros() < first)..];
        let groups_for = |set: u64| (set.count_ones() as usize).div_ceil(group_tiles);
        for &group in groups.iter().take_while(|set| set.trailing_zeros() == first) {
            if group & !rest == 0 && groups_for(rest ^ group) < groups_for(rest) {
                self.chosen.push(group);
                self.finish(rest ^ group, groups)?;
                self.chosen.pop();
            }
        }
        Ok(())
    }
}
