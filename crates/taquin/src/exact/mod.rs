//! Searches whose answers are proven shortest.

pub(crate) mod additive;
mod batched;
pub(crate) mod depth_first;
pub(crate) mod descent;
pub(crate) mod estimate;
pub(crate) mod filter;
pub(crate) mod general;
pub(crate) mod grid;
mod hash;
pub(crate) mod iteration;
mod multi;
pub(crate) mod pace;
mod sample;
pub(crate) mod shaped;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use depth_first::DepthFirst;
use estimate::Estimate;
use filter::FilterMemory;
use iteration::Search;

use crate::puzzle::{Metric, Position};
use crate::tables::damage::Damage;
use crate::tables::purpose::Tables;

/// The best search of the classic puzzle with `tables`, or with none.
pub(crate) fn search(
    tables: Option<&Tables>,
    position: &Position,
    metric: Metric,
    filters: &FilterMemory,
) -> Result<Arc<dyn Search>, Damage> {
    let one_end = match tables {
        Some(Tables::Additive(tables)) => return additive::search(tables, position, filters),
        Some(Tables::Colours(tables)) => multi::lane_tree::search(tables, position)?,
        Some(Tables::Projections(_)) | None => {
            Arc::new(DepthFirst(Estimate::new(position, metric, true)))
        }
    };
    Ok(if metric == Metric::Multi { multi::search(one_end, position, filters) } else { one_end })
}
