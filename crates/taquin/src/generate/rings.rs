//! Listing the boards at one distance.

use std::collections::HashSet;

use crate::control::{Control, Stopped};
use crate::puzzle::{Board, Metric};

/// Every board at `distance`, in a fixed order; or the farthest there are, with their distance. `None`
/// if those at some distance on the way have more than `most_cells` in all.
pub(super) fn ring(
    goal: &Board,
    (distance, metric): (usize, Metric),
    most_cells: usize,
    control: &Control,
) -> Result<Option<(usize, Vec<Board>)>, Stopped> {
    let (mut inner, mut ring, mut reached) = (HashSet::new(), HashSet::from([goal.clone()]), 0);
    while reached < distance {
        control.check()?;
        let mut outer = HashSet::new();
        for board in &ring {
            for slide in board.choices(metric) {
                let mut next = board.clone();
                next.push(slide);
                if !inner.contains(&next) && !ring.contains(&next) {
                    outer.insert(next);
                }
            }
            if outer.len() * goal.size().cells() > most_cells {
                return Ok(None);
            }
        }
        if outer.is_empty() {
            break;
        }
        (inner, reached) = (std::mem::replace(&mut ring, outer), reached + 1);
    }
    let mut all = Vec::from_iter(ring.iter().map(|it| it.rearranged(it.tiles().to_vec())));
    all.sort_unstable_by(|a, b| a.tiles().cmp(b.tiles()));
    Ok(Some((reached, all)))
}
