//! What Taquin's own command, bindings and trainer share. It may change in any release.

mod guide;
pub mod request;
pub mod sheet;
pub mod units;

pub use crate::beam::training;
pub use crate::solver::branch::{Branch, search_branch, split_branch};
pub use guide::Guide;
