//! Precomputed distances: what they hold, how they are built, where they are kept, and when they
//! are worth fetching.

pub(crate) mod additive;
mod breadth_first;
pub(crate) mod cells;
pub(crate) mod complete;
pub(crate) mod damage;
pub(crate) mod lanes;
pub(crate) mod policy;
pub(crate) mod projection;
pub(crate) mod purpose;
pub(crate) mod series;
pub(crate) mod shaped;
pub(crate) mod source;
pub(crate) mod storage;
pub(crate) mod store;
