//! Beam search with a learned score: short solutions without a proof.

mod draft;
mod general;
mod large;
mod network;
mod portfolio;
mod select;
mod shaped;
pub(crate) mod shorten;
mod small;
mod sparse;
mod symbols;
#[cfg(test)]
mod tests;
#[cfg(feature = "internal")]
pub mod training;
mod width;

pub(crate) use draft::Attempt;
pub(crate) use general::GeneralPortfolio;
pub(crate) use portfolio::Portfolio;
pub(crate) use shaped::ShapedPortfolio;
pub(crate) use width::Width;
