//! The library through its public interface, against independent truth.

mod beam;
mod cache;
mod exact;
mod generate;
mod hints;
mod moves;
mod reading;
mod replay;
mod truth;
