//! Tables that turn out to be wrong while in use.

/// Far above any true distance, so that a walk this long is going in circles.
pub(super) const LONGEST_WALK: usize = 1024;

/// Tables gave an answer that whole ones cannot. Nothing that they have proven can be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Damage {
    /// The table to blame, if one can be told.
    pub table: Option<String>,
}
