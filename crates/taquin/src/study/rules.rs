//! The choices on which textbooks and assignments differ.

use crate::error::Error;
use crate::puzzle::Move;

/// When a textbook search tests a board for the goal.
///
/// It prints as, and parses from, its name in lower case.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = Error, parse_err_fn = unknown)]
pub enum GoalTest {
    /// As it joins the frontier.
    Generated,
    /// As it leaves the frontier.
    Expanded,
}

fn unknown(text: &str) -> Error {
    Error::unknown(text, "goal test", <GoalTest as strum::VariantNames>::VARIANTS)
}

/// What is left out is as each method usually has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    pub order: Option<[Move; 4]>,
    pub goal_test: Option<GoalTest>,
    pub node_limit: Option<u64>,
}
