//! Splitting the tiles into groups whose distances add up.

use crate::puzzle::{Size, Symmetry};
use crate::tables::cells;

/// The homes of each group's tiles.
pub(crate) type Partition = Vec<u64>;

/// Partitions into groups of at most `largest` tiles. A search takes the highest of their sums.
pub(crate) fn choose(size: Size, blank_home: usize, largest: usize) -> Vec<Partition> {
    let mut candidates = match measured_best(size, blank_home, largest) {
        Some(drawing) => vec![from_drawing(drawing)],
        None => compact_partitions(size, blank_home, largest),
    };
    // A mirror image needs no tables of its own, so it is the cheapest second opinion.
    let mirrors = Symmetry::of(size).filter(|mirror| mirror.cell(size, blank_home) == blank_home);
    let mirrored = mirrors.map(|mirror| {
        sorted(candidates[0].iter().map(|&group| cells::transformed(size, group, mirror)).collect())
    });
    let mirrored: Vec<Partition> = mirrored.collect();
    let first = candidates.remove(0);
    let second = [mirrored, candidates].into_iter().find_map(|others| {
        others
            .into_iter()
            .filter(|other| *other != first)
            .min_by_key(|other| overlap(&first, other))
    });
    std::iter::once(first).chain(second).collect()
}

/// For the usual boards, the partitions that searched the fewest nodes on random boards.
fn measured_best(size: Size, blank_home: usize, largest: usize) -> Option<&'static str> {
    Some(match (size.rows(), size.cols(), blank_home, largest) {
        (4, 4, 15, 8) => "aaaa aaaa bbbb bbb.",
        (5, 5, 24, 6) => "aaabb aaabb ccdbb ccddd ccdd.",
        (6, 6, 35, 6) => "aaabbb aaabbb cccddd cccddd eeefff eeeff.",
        _ => return None,
    })
}

fn from_drawing(drawing: &str) -> Partition {
    let mut groups = vec![0; 8];
    for (cell, letter) in drawing.bytes().filter(|&letter| letter != b' ').enumerate() {
        if letter != b'.' {
            groups[usize::from(letter - b'a')] |= 1 << cell;
        }
    }
    groups.retain(|&group| group != 0);
    sorted(groups)
}

pub(super) fn sorted(mut groups: Partition) -> Partition {
    groups.sort_unstable();
    groups
}

/// Grows with the pairs of tiles that share a group in both partitions.
fn overlap(a: &Partition, b: &Partition) -> u32 {
    a.iter().flat_map(|a| b.iter().map(move |b| (a & b).count_ones().pow(2))).sum()
}

/// Tiles with nearby homes hinder each other most, so groups should be compact.
pub(super) struct Closeness(Vec<Vec<i32>>);

impl Closeness {
    pub fn new(size: Size) -> Self {
        let close = |a, b| [0, 6, 2, 1].get(size.distance(a, b)).copied().unwrap_or(0);
        Self((0..size.cells()).map(|a| (0..size.cells()).map(|b| close(a, b)).collect()).collect())
    }

    fn pull(&self, cell: usize, group: u64) -> i32 {
        cells::members(group).map(|other| self.0[cell][other]).sum()
    }

    pub fn within(&self, groups: &Partition) -> i32 {
        let pulls = |&group| cells::members(group).map(move |cell| self.pull(cell, group));
        groups.iter().flat_map(pulls).sum()
    }
}

/// Cuts each snake over the board into groups, then trades cells while that helps. The most
/// compact come first.
fn compact_partitions(size: Size, blank_home: usize, largest: usize) -> Vec<Partition> {
    let closeness = Closeness::new(size);
    let mut partitions = Vec::new();
    for symmetry in Symmetry::all() {
        let mut snake: Vec<usize> = (0..size.cells()).filter(|&cell| cell != blank_home).collect();
        snake.sort_by_key(|&cell| {
            let (row, col) = symmetry.size(size).row_col(symmetry.cell(size, cell));
            (row, if row % 2 == 0 { col } else { !col })
        });
        let mut groups: Partition = snake
            .chunks(largest)
            .map(|group| group.iter().map(|cell| 1u64 << cell).sum())
            .collect();
        loop {
            let pairs = (0..groups.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
            let trade = pairs.into_iter().find_map(|(i, j)| {
                let (first, second) = (groups[i], groups[j]);
                let gain = |cell, from, to| closeness.pull(cell, to) - closeness.pull(cell, from);
                let helps = |&(a, b): &(usize, usize)| {
                    gain(a, first, second) + gain(b, second, first) > 2 * closeness.0[a][b]
                };
                let mut trades =
                    cells::members(first).flat_map(|a| cells::members(second).map(move |b| (a, b)));
                trades.find(helps).map(|(a, b)| (i, j, 1u64 << a | 1 << b))
            });
            let Some((i, j, traded)) = trade else { break };
            groups[i] ^= traded;
            groups[j] ^= traded;
        }
        partitions.push(sorted(groups));
    }
    partitions.sort_by_cached_key(|groups| -closeness.within(groups));
    partitions
}
