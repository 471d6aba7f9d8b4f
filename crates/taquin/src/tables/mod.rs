//! Precomputed distances: what they hold, how they are built, and where they are kept.

mod additive;
mod automaton;
mod bytes;
#[cfg(feature = "cache")]
mod cache;
mod catalogue;
mod cells;
mod colours;
mod complete;
#[cfg(feature = "cache")]
mod file;
mod lane_build;
mod lanes;
mod layout;
mod orders;
mod partition;
mod pattern;
mod pattern_build;
mod plan;
mod store;
mod words;

pub(crate) use additive::{Additive, Group};
pub(crate) use automaton::{Automaton, REJECT};
#[cfg(feature = "cache")]
pub use cache::{Cache, CachedTable};
pub(crate) use cells::MAX_CELLS;
pub(crate) use colours::Colours;
pub(crate) use complete::{Complete, MAX_COMPLETE_CELLS, Packed};
pub(crate) use lanes::{Coloured, LaneSlide, Lanes, coloured};
pub(crate) use layout::{Blocks, Index};
pub(crate) use pattern::Placement;
pub(crate) use plan::{Kind, Part, Plan, Tables};
pub(crate) use store::{Licence, Store, Supply, UNASKED_BYTES};
