//! Searches whose answers are proven shortest.

mod additive_tree;
mod batched;
pub(crate) mod descent;
pub(crate) mod estimate;
pub(crate) mod iteration;
mod lane_tree;
pub(crate) mod pace;
pub(crate) mod plain;
mod race;
#[cfg(test)]
mod tests;

use iteration::Search;
use race::Race;

use crate::board::Position;
use crate::tables::damage::Damage;
use crate::tables::kind::Tables;

/// The search of `position` that uses `tables`. With `keep_all`, it prunes no shortest solution.
pub(crate) fn with_tables<'a>(
    tables: &'a Tables,
    position: &'a Position,
    keep_all: bool,
) -> Result<Box<dyn Search + 'a>, Damage> {
    match tables {
        Tables::Additive(tables) => {
            let automaton = if keep_all { &tables.lenient } else { &tables.automaton };
            match tables.partitions.len() {
                few @ ..=2 => additive_tree::search(tables, &[0, 1][..few], automaton, position),
                _ => Ok(Box::new(Race::new(tables, automaton, position)?)),
            }
        }
        Tables::Colours(tables) => lane_tree::search(tables, position),
    }
}
