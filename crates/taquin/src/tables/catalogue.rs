//! Many partitions that share a few tables, for a search to choose among.

use super::cells::{self, Adjacency};
use super::partition::{self, Partition};
use super::pattern::Pattern;
use crate::board::Size;

/// On 24 or 25 cells, a choice among groups of this size beats any one partition with sevens.
const GROUP_TILES: usize = 6;
const MOST_PARTITIONS: usize = 128;

/// The usual partitions first, then the most compact others that need at most `most_tables`.
pub(super) fn list(size: Size, blank_home: usize, most_tables: usize) -> Vec<Partition> {
    let tiles = ((1 << size.cells()) - 1) ^ 1 << blank_home;
    let mut covers = Vec::new();
    cover(tiles, &connected_groups(size, tiles), &mut Vec::new(), &mut covers);
    let closeness = partition::Closeness::new(size);
    covers.sort_by_cached_key(|groups| -closeness.within(groups));
    covers.truncate(8 * MOST_PARTITIONS);

    let (mut partitions, mut patterns) = (Vec::new(), Vec::new());
    for groups in partition::choose(size, blank_home, GROUP_TILES).into_iter().chain(covers) {
        let known = patterns.len();
        for &homes in &groups {
            let pattern = Pattern::canonical(size, homes, blank_home).0;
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
    partitions
}

/// The connected sets of `tiles` that are a full group or one short, sorted by their first cell.
fn connected_groups(size: Size, tiles: u32) -> Vec<u32> {
    let adjacency = Adjacency::new(size);
    let mut level: Vec<u32> = cells::members(tiles).map(|cell| 1 << cell).collect();
    let mut shorter = Vec::new();
    for _ in 1..GROUP_TILES {
        let grown = |&set: &u32| {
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

/// Adds every way to finish `chosen` with as few of `groups` as can hold the `rest`.
fn cover(rest: u32, groups: &[u32], chosen: &mut Partition, covers: &mut Vec<Partition>) {
    if rest == 0 {
        return covers.push(partition::sorted(chosen.clone()));
    }
    let first = rest.trailing_zeros();
    let groups = &groups[groups.partition_point(|set| set.trailing_zeros() < first)..];
    let groups_for = |set: u32| (set.count_ones() as usize).div_ceil(GROUP_TILES);
    for &group in groups.iter().take_while(|set| set.trailing_zeros() == first) {
        if group & !rest == 0 && groups_for(rest ^ group) < groups_for(rest) {
            chosen.push(group);
            cover(rest ^ group, groups, chosen, covers);
            chosen.pop();
        }
    }
}
