//! The partitions that tables at hand can serve, wherever the blank is to end.
//!
//! A table serves every mirror image of its pattern, so the tables made for one home of the blank
//! also fit together around many others.

use super::partition::Closeness;
use super::{Additive, Group};
use crate::puzzle::Symmetry;

/// Far more than a search can try, and few enough to list in a moment.
const MOST_COVERS: usize = 4096;

impl Additive {
    /// The partitions of all cells but `blank`, the most compact first.
    pub fn partitions_around(&self, blank: usize) -> &[Vec<Group>] {
        self.covers[blank].get_or_init(|| self.list_covers(blank).into())
    }

    fn list_covers(&self, blank: usize) -> Vec<Vec<Group>> {
        let mut groups = Vec::new();
        for (index, table) in self.tables.iter().enumerate() {
            let images = Symmetry::of(self.size).map(|it| Group::new(table.pattern, index, it));
            groups.extend(images.filter(|group| group.blank_region >> blank & 1 == 1));
        }
        groups.sort_by_key(|group| (group.homes.trailing_zeros(), group.homes));
        groups.dedup_by_key(|group| group.homes);

        let (tiles, mut covers) = (((1 << self.size.cells()) - 1) ^ 1 << blank, Vec::new());
        cover(tiles, &groups, self.usual[0].len(), &mut Vec::new(), &mut covers);
        let closeness = Closeness::new(self.size);
        covers.sort_by_cached_key(|cover| {
            -closeness.within(&cover.iter().map(|group| group.homes).collect())
        });
        covers
    }
}

/// Lists the ways to finish `chosen` with the cells of `rest`. `groups` are sorted by first cell.
fn cover(
    rest: u64,
    groups: &[Group],
    most_groups: usize,
    chosen: &mut Vec<Group>,
    covers: &mut Vec<Vec<Group>>,
) {
    if rest == 0 {
        return covers.push(chosen.clone());
    } else if chosen.len() == most_groups || covers.len() >= MOST_COVERS {
        return;
    }
    let first = |group: &Group| group.homes.trailing_zeros();
    let groups = &groups[groups.partition_point(|group| first(group) < rest.trailing_zeros())..];
    for group in groups.iter().take_while(|group| first(group) == rest.trailing_zeros()) {
        if group.homes & !rest == 0 {
            chosen.push(*group);
            cover(rest ^ group.homes, groups, most_groups, chosen, covers);
            chosen.pop();
        }
    }
}
