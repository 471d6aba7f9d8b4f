//! Filling a table with the distance of every state from the nearest goal.

use super::storage::bytes::{Bytes, BytesMut};
use crate::control::Stopped;
use crate::cpu;

/// The neighbours of this many states wait for memory together.
const BATCH: usize = 32;
const STATES_PER_VISIT: usize = 1 << 14;

/// States that each have their own entry, and moves between them that can be undone.
pub(super) trait Space {
    type State: Copy;

    fn entries(&self) -> usize;

    fn index(&self, state: &Self::State) -> usize;

    fn for_each_neighbour(&self, state: &Self::State, visit: impl FnMut(Self::State));
}

/// An entry is the distance plus one, or 0 for a distance past 254. `visit` is shown each state once,
/// some at a time, with their distance and the number of states that are held.
pub(super) fn distances<S: Space>(
    space: &S,
    mut level: Vec<S::State>,
    mut visit: impl FnMut(&[S::State], usize, usize) -> Result<(), Stopped>,
) -> Result<Bytes, Stopped> {
    let mut table = BytesMut::zeroed(space.entries())?;
    level.iter().for_each(|goal| table[space.index(goal)] = 1);
    for entry in 2..=u8::MAX {
        let parents = std::mem::take(&mut level);
        for some in parents.chunks(STATES_PER_VISIT) {
            visit(some, usize::from(entry - 2), parents.len() + level.len())?;
            cpu::accelerated(
                #[inline(always)]
                || expand(space, some, entry, &mut table, &mut level),
            );
        }
    }
    Ok(table.freeze())
}

#[inline(always)]
fn expand<S: Space>(
    space: &S,
    parents: &[S::State],
    entry: u8,
    table: &mut [u8],
    level: &mut Vec<S::State>,
) {
    let mut children = Vec::new();
    for batch in parents.chunks(BATCH) {
        for parent in batch {
            space.for_each_neighbour(
                parent,
                #[inline(always)]
                |child| {
                    let index = space.index(&child);
                    cpu::prefetch(table, index);
                    children.push((child, index));
                },
            );
        }
        for (child, index) in children.drain(..) {
            if table[index] == 0 {
                table[index] = entry;
                level.push(child);
            }
        }
    }
}
