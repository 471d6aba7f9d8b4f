//! The kernel that has a node in each lane of a vector.

mod batch;
mod blocks;
mod convoy;
mod frontier;
mod kernel;
mod lookup;
mod moves;
mod node;
mod placing;
mod tree;
mod walk;

pub(crate) use convoy::Headway;
pub(super) use convoy::side_by_side;
pub(super) use frontier::VectorFrontier;
pub(super) use tree::VectorTree;
