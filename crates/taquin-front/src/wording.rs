//! What the library has to say, in the words of each front end.

use std::fmt::Display;
use std::ops::RangeInclusive;

use taquin::{ReadError, Remedy};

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
        let [command, python, javascript] = match remedy {
            Some(Remedy::Size) => [
                "give its size with --size ROWSxCOLS, or write it as rows",
                "give its size as size=(rows, cols), or write it as rows",
                "give its size, or write it as rows",
            ],
            Some(Remedy::Blank) => [
                "say which is the blank with --blank LABEL",
                "say which is the blank with blank=",
                "say which is the blank, or write _ for it",
            ],
            Some(Remedy::Goal) => [
                "give the goal with --goal",
                "give the goal as goal=",
                "give the goal, or write it under the title \"Goal:\"",
            ],
            Some(Remedy::GoalNext) => [
                "use --goal next for a start and its goal, or --goal last for separate puzzles",
                "pass goal=\"next\" for a start and its goal; separate puzzles need a goal such as \"last\", and a call for many boards",
                "for a start and its goal, put the title \"Goal:\" above the second",
            ],
            Some(Remedy::Column) => [
                "choose with --column NAME and --goal-column NAME",
                "choose with column= and goal_column=",
                "choose the column of the board, and that of any goal",
            ],
            _ => return message.to_string(),
        };
        let advice = match self {
            Voice::Command => command,
            Voice::Python => python,
            Voice::JavaScript => javascript,
        };
        format!("{message}: {advice}")
    }

    /// The place, the cause and the remedy, without the excerpt.
    pub fn error(self, error: &ReadError) -> String {
        self.advise(error, error.remedy())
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
