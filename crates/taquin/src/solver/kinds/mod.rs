//! The searches for each kind of puzzle. A new kind is a new file here, and a line in [`choose`].

pub(super) mod classic;
mod general;
mod numberings;
mod shaped;

use std::sync::Arc;

use super::engine::{Searches, Terms};
use super::improver::Beams;
use crate::beam::GeneralPortfolio;
use crate::puzzle::Puzzle;
use classic::{Classic, ClassicBeams};
use general::GeneralSearches;
use numberings::Numberings;

pub(super) fn choose<'a>(
    puzzle: &'a Puzzle,
    terms: &Terms,
) -> (Arc<dyn Searches>, Box<dyn Beams + 'a>) {
    if let Some(position) = puzzle.classic() {
        let classic = Arc::new(Classic::new(position, terms));
        return (classic.clone(), Box::new(ClassicBeams::new(classic)));
    } else if puzzle.is_shaped() {
        let (searches, beams) = shaped::new(puzzle, terms);
        return (Arc::new(searches), Box::new(beams));
    }
    let searches: Arc<dyn Searches> = match Numberings::new(puzzle, terms) {
        Some(few) => Arc::new(few),
        None => Arc::new(GeneralSearches::new(puzzle, terms)),
    };
    (searches, Box::new(GeneralPortfolio::new(puzzle, terms.metric)))
}
