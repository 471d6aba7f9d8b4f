//! What Taquin's command and bindings share. It may change in any release.

pub mod answer;
pub mod request;
pub mod sheet;
pub mod units;
