//! The two ways to count moves.

use super::moves::Move;
use super::slide::Slide;
use crate::error::Error;
use crate::size::Size;

/// What counts as one move. It prints as, and parses from, its name in lower case.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = Error, parse_err_fn = unknown)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile moved counts.
    #[default]
    Single,
    /// Each slide of a run of tiles in one direction counts.
    Multi,
}

fn unknown(text: &str) -> Error {
    Error::unknown(text, "metric", <Metric as strum::VariantNames>::VARIANTS)
}

impl Metric {
    /// The length of `moves` in this metric.
    pub fn length(self, moves: &[Move]) -> usize {
        match self {
            Metric::Single => moves.len(),
            Metric::Multi => self.slides(moves).count(),
        }
    }

    /// Groups `moves` into what this metric counts.
    pub fn slides(self, moves: &[Move]) -> impl DoubleEndedIterator<Item = Slide> {
        let runs = moves.chunk_by(move |a, b| self == Metric::Multi && a == b);
        runs.map(|run| Slide { direction: run[0], tiles: run.len() })
    }

    /// Each move open to the one blank of a rectangle.
    pub(crate) fn choices(self, size: Size, blank: usize) -> impl Iterator<Item = Slide> {
        let most = if self == Metric::Single { 1 } else { usize::MAX };
        Move::ALL.into_iter().flat_map(move |direction| {
            (1..=size.room(blank, direction).min(most)).map(move |tiles| Slide { direction, tiles })
        })
    }

    /// The same for each of `blanks`, which only get past cells that have a tile.
    pub(crate) fn choices_among(
        self,
        size: Size,
        blanks: impl Iterator<Item = usize>,
        is_tile: impl Fn(usize) -> bool,
    ) -> Vec<Slide> {
        let (most, mut slides) = (if self == Metric::Single { 1 } else { usize::MAX }, Vec::new());
        for (number, blank) in blanks.enumerate() {
            for direction in Move::ALL.map(|mv| mv.of_blank(number)) {
                let next = |&cell: &usize| size.source(cell, direction).filter(|&it| is_tile(it));
                let run = std::iter::successors(next(&blank), next).take(most);
                slides.extend((1..).zip(run).map(|(tiles, _)| Slide { direction, tiles }));
            }
        }
        slides
    }

    /// Whether no shortest solution has a move toward `next` straight after one toward `last`.
    #[inline(always)]
    pub(crate) fn is_needless(self, last: Move, next: Move) -> bool {
        match self {
            Metric::Single => next == last.opposite(),
            Metric::Multi => next == last || next == last.opposite(),
        }
    }

    /// The least gap between two solution lengths of one board: single-tile lengths share a parity.
    pub(crate) fn stride(self) -> usize {
        match self {
            Metric::Single => 2,
            Metric::Multi => 1,
        }
    }
}
