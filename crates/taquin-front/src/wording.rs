//! What the library has to say, in the words of each front end.

use std::fmt::Display;
use std::ops::RangeInclusive;

use taquin::{Notice, ReadError, Remedy};

/// Who is spoken to. Each names options in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// With flags.
    Command,
    /// With keyword arguments.
    Python,
    /// Without code, since a page shows these words to its visitors.
    JavaScript,
}

impl Voice {
    /// An option with a value that is a word.
    pub fn option(self, name: &str, value: impl Display) -> String {
        match self {
            Voice::Command => format!("--{name} {value}"),
            Voice::Python => format!("{name}=\"{value}\""),
            Voice::JavaScript => format!("the {name} \"{value}\""),
        }
    }

    /// `message`, and what to do about it.
    pub fn advise(self, message: impl Display, remedy: Option<Remedy>) -> String {
        let advice = match (remedy, self) {
            (Some(Remedy::Size(None)), _) => {
                let option = match self {
                    Voice::Command => " with --size ROWSxCOLS",
                    Voice::Python => " as size=(rows, cols)",
                    Voice::JavaScript => "",
                };
                format!("give its size{option}, or write it as rows")
            }
            (Some(Remedy::Size(Some(size))), _) => match self {
                Voice::Command => format!("--size {size} gives the other reading"),
                Voice::Python => format!("size=\"{size}\" gives the other reading"),
                Voice::JavaScript => format!("for a {size} board, give that size or its rows"),
            },
            (Some(Remedy::GoalNext), _) => {
                let remedy = match self {
                    Voice::Command => "use --goal next",
                    Voice::Python => "pass goal=\"next\"",
                    Voice::JavaScript => "put the title \"Goal:\" above it",
                };
                format!("if the second is the goal of the first, {remedy}")
            }
            _ => return message.to_string(),
        };
        format!("{message}: {advice}")
    }

    /// The place, the cause and the remedy, without the excerpt.
    pub fn error(self, error: &ReadError) -> String {
        self.advise(error, error.remedy())
    }

    /// The place, the guess and the remedy.
    pub fn notice(self, notice: &Notice) -> String {
        self.advise(notice, notice.remedy())
    }
}

/// Why no board was generated. `limit` names the limit.
pub fn not_dealt(distance: Option<&RangeInclusive<usize>>, limit: impl Display) -> String {
    let distance = match distance.map(|range| (range.start(), range.end())) {
        None => return format!("no new board was made {limit}"),
        Some((low, high)) if low == high => low.to_string(),
        Some((low, high)) => format!("{low} to {high}"),
    };
    format!("no board was proven to be {distance} moves from the goal {limit}")
}
