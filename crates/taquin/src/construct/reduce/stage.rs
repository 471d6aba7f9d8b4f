//! One stage of the method that people learn, and its words.

use std::ops::Range;

use super::peeling::Side;
use crate::puzzle::Labels;

/// What a stage does. Its numbers are tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Begin(u16),
    Follow {
        tile: u16,
        before: u16,
    },
    /// The others concern the last two tiles of a line.
    Park([u16; 2]),
    Queue([u16; 2]),
    Untangle([u16; 2]),
    /// Parking and queueing in one, where parking first would set a trap.
    ParkAround([u16; 2]),
    TurnIn([u16; 2]),
    SlideIn([u16; 2]),
    TurnSquare {
        is_clockwise: bool,
    },
    WalkHome,
}

/// A few moves with one aim, in a solution by [`Method::Human`](crate::Method::Human).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub(super) deed: Deed,
    /// Where the line lies that is being finished, and its number on the board from 1.
    pub(super) line: (Side, usize),
    pub(super) moves: Range<usize>,
    pub(super) finished: Vec<usize>,
}

impl Stage {
    /// Its indices among the solution's moves.
    pub fn moves(&self) -> Range<usize> {
        self.moves.clone()
    }

    /// The cells that are finished after it, and were not before. No later stage moves their tiles.
    pub fn finished(&self) -> &[usize] {
        &self.finished
    }

    /// What is left of `stages` once so many moves are `done`.
    pub(crate) fn after(stages: &[Self], done: usize) -> Vec<Self> {
        let left = &stages[stages.partition_point(|stage| stage.moves.end <= done)..];
        let shifted = |stage: &Self| Self {
            moves: stage.moves.start.saturating_sub(done)..stage.moves.end - done,
            ..stage.clone()
        };
        left.iter().map(shifted).collect()
    }

    /// Its aim, such as "Bring 3 next to 2".
    pub fn title(&self, labels: Labels) -> String {
        let (name, Words { line, inside, along, .. }) = (|it| labels.name(it), self.words());
        match self.deed {
            Deed::Begin(tile) => format!("Bring {} to the start of {line}", name(tile)),
            Deed::Follow { tile, before } => {
                format!("Bring {} {along} {}", name(tile), name(before))
            }
            Deed::Park([a, _]) => format!("Park {} at the end of {line}", name(a)),
            Deed::Queue([a, b]) => format!("Bring {} {inside} {}", name(b), name(a)),
            Deed::Untangle([a, b]) => {
                format!("Free {}, and bring it {inside} {}", name(b), name(a))
            }
            Deed::ParkAround([a, b]) => {
                format!("Park {}, and bring {} {inside} it", name(a), name(b))
            }
            Deed::TurnIn([a, b]) => format!("Turn {} and {} into {line}", name(a), name(b)),
            Deed::SlideIn([_, b]) => format!("Slide {} into {line}", name(b)),
            Deed::TurnSquare { .. } => "Turn the last 2x2".to_owned(),
            Deed::WalkHome => "Take the gap home".to_owned(),
        }
    }

    /// Why and how, in one line.
    pub fn reason(&self, labels: Labels) -> String {
        let (name, words) = (|it| labels.name(it), self.words());
        let Words { line, inside, back, outward, .. } = words;
        match self.deed {
            Deed::Begin(tile) => format!(
                "Put the gap where {0} should go next, slide {0} into it, and repeat.",
                name(tile)
            ),
            Deed::Follow { tile, before } => format!(
                "{} is finished, so lead the gap around it while you move {}.",
                name(before),
                name(tile)
            ),
            Deed::Park([a, b]) => format!(
                "{0} and {1} go in together, as {1} cannot get in alone: {0} waits in {1}'s place.",
                name(a),
                name(b)
            ),
            Deed::Queue([a, b]) => format!(
                "Leave {0} where it waits: with {1} {inside} it, the two can turn in together.",
                name(a),
                name(b)
            ),
            Deed::Untangle([a, b]) => format!(
                "{1} is trapped by {0}: take {0} out, move {1} away, and park {0} again.",
                name(a),
                name(b)
            ),
            Deed::ParkAround([a, b]) => format!(
                "{0} would trap {1}: move {1} away first, and then park {0} at the end of {line}.",
                name(a),
                name(b)
            ),
            Deed::TurnIn([a, b]) => format!(
                "Put the gap in {0}'s place, then slide {0} {back} and {1} {outward}: {line} is done.",
                name(a),
                name(b)
            ),
            Deed::SlideIn([a, b]) => {
                format!("{} is home, and {} is one move away: {line} is done.", name(a), name(b))
            }
            Deed::TurnSquare { is_clockwise } => format!(
                "Three tiles can only go round: slide them {} until they are home.",
                if is_clockwise { "clockwise" } else { "anticlockwise" }
            ),
            Deed::WalkHome => "The tiles are in order, so only the gap has to move.".to_owned(),
        }
    }

    fn words(&self) -> Words {
        let (side, number) = self.line;
        let (inside, outward) = match side {
            Side::Top => ("below", "up"),
            Side::Bottom => ("above", "down"),
            Side::Left => ("to the right of", "left"),
            Side::Right => ("to the left of", "right"),
        };
        let (line, along, back) =
            if side.is_row() { ("row", "next to", "left") } else { ("column", "below", "up") };
        Words { line: format!("{line} {number}"), inside, outward, along, back }
    }
}

/// Places and directions as they are on the board, for a line that fills from its left or its top.
struct Words {
    line: String,
    inside: &'static str,
    outward: &'static str,
    along: &'static str,
    back: &'static str,
}
