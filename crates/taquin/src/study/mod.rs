//! The textbook searches, written to be read. docs/study.md states their rules, so that their counts
//! can be reproduced.

mod best_first;
mod blind;
mod deepening;
mod effort;
mod problem;
mod reached;
mod rules;
mod tree;

pub(crate) use best_first::{Priority, best_first};
pub(crate) use blind::{Order, blind};
pub(crate) use deepening::deepening;
pub(crate) use effort::Tally;
pub use effort::{Effort, Expansion, Iteration};
pub(crate) use problem::{Estimator, Problem};
pub use rules::GoalTest;
pub(crate) use rules::Rules;
pub use tree::Node;
