//! Boards so large that a beam's member is only its last moves.

pub(super) mod dense;
pub(super) mod drift;
pub(super) mod errand;
pub(super) mod field;
mod heat;
pub(super) mod itinerary;
pub(super) mod rolling;
mod route;
pub(super) mod scoring;
mod slope;
mod sweep;
