//! What Taquin's command and bindings share. It may change in any release.

pub mod answer;
mod array;
pub mod refusal;
pub mod request;
pub mod sheet;
pub mod units;
pub mod wording;
