//! The library through its public interface, against independent truth.

mod beam;
mod cache;
mod doubts;
mod exact;
mod forms;
mod generate;
mod goals;
mod hints;
mod moves;
mod named;
mod outlook;
mod reading;
mod replay;
mod rules;
mod scrambles;
mod shaped;
mod slips;
mod study;
mod table_bounds;
mod tables;
mod teaching;
mod truth;
mod wide;
mod zones;
