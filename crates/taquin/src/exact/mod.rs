//! Searches whose answers are proven shortest.

mod additive_tree;
mod batched;
pub(crate) mod bfs;
mod descent;
mod estimate;
mod iteration;
mod lane_tree;
mod plain;
mod race;
#[cfg(test)]
mod tests;

pub(crate) use descent::Descent;
pub(crate) use estimate::Estimate;
pub(crate) use iteration::{Iteration, Search, Verdict};
pub(crate) use plain::Plain;

use crate::board::Position;
use crate::tables::{Automaton, Tables};

/// Runs `work` on the search of `position` that uses `tables`. With `keep_all`, the search prunes
/// no shortest solution.
pub(crate) fn with_tables<R>(
    tables: &Tables,
    position: &Position,
    keep_all: bool,
    work: impl FnOnce(&dyn Search) -> R,
) -> R {
    match tables {
        Tables::Additive(tables) => {
            let lenient = keep_all.then(|| Automaton::without_undoing(position.size));
            let automaton = lenient.as_ref().unwrap_or(&tables.automaton);
            match tables.partitions.len() {
                few @ ..=2 => {
                    work(&*additive_tree::search(tables, &[0, 1][..few], automaton, position))
                }
                _ => work(&race::Race { tables, automaton, position }),
            }
        }
        Tables::Colours(tables) => work(&*lane_tree::search(tables, position)),
    }
}
