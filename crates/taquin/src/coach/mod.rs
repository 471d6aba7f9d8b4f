//! Helping a player: hints, and judging a solve by its detours and its phases.

mod hint;
mod outlook;
mod phases;
mod review;

pub use hint::{Guide, Hint};
pub use outlook::Outlook;
pub use phases::Phase;
pub use review::{Detour, Review};
