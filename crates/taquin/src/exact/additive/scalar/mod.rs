//! The kernel that takes one node at a time, for the browser and for processors without wide vectors.
//! Surveys use it on all.

mod frontier;
mod lookup;
mod node;
mod slack;
mod tree;

pub(super) use frontier::ScalarFrontier;
pub(super) use node::Node;
pub(super) use tree::ScalarTree;
