//! Beam search with a learned score: short solutions without a proof.

mod dense;
mod draft;
mod drift;
mod errand;
mod field;
mod gather;
mod heat;
mod itinerary;
mod lineage;
mod network;
mod portfolio;
mod retrace;
mod rolling;
mod route;
mod scoring;
mod select;
mod slope;
mod small;
mod sparse;
mod sweep;
mod symbols;
#[cfg(test)]
mod tests;
#[cfg(feature = "internal")]
pub mod training;
mod whole;
mod width;

pub(crate) use draft::Attempt;
pub(crate) use gather::Gathering;
pub(crate) use portfolio::Portfolio;
pub(crate) use small::{fits_whole, improve};
pub(crate) use width::Width;
