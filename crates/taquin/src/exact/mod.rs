//! Searches whose answers are proven shortest.

pub(crate) mod additive;
mod batched;
pub(crate) mod descent;
pub(crate) mod estimate;
pub(crate) mod filter;
pub(crate) mod grid;
mod hash;
pub(crate) mod iteration;
mod multi;
pub(crate) mod pace;
pub(crate) mod plain;
mod sample;
#[cfg(test)]
mod tests;
pub(crate) mod wide;

use std::sync::Arc;

use estimate::Estimate;
use filter::Ledger;
use iteration::Search;
use plain::Plain;

use crate::board::{Metric, Position};
use crate::tables::damage::Damage;
use crate::tables::kind::Tables;

/// The best search of `position` with `tables`, or with none.
pub(crate) fn search(
    tables: Option<&Tables>,
    position: &Position,
    metric: Metric,
    ledger: &Ledger,
) -> Result<Arc<dyn Search>, Damage> {
    let one_end = match tables {
        Some(Tables::Additive(tables)) => return additive::search(tables, position, ledger),
        Some(Tables::Colours(tables)) => multi::lane_tree::search(tables, position)?,
        None => Arc::new(Plain(Estimate::new(position, metric, true))),
    };
    Ok(if metric == Metric::Multi { multi::search(one_end, position, ledger) } else { one_end })
}
