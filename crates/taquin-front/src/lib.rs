//! What Taquin's command and bindings share. It may change in any release.

pub mod answer;
mod arguments;
mod array;
pub mod ask;
pub mod compare;
pub mod image;
pub mod means;
pub mod options;
pub mod refusal;
pub mod request;
pub mod sheet;
pub mod steps;
pub mod tree;
pub mod units;
pub mod verdict;
pub mod wording;
