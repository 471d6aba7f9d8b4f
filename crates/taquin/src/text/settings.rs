//! What the caller says of the input.

use crate::puzzle::Size;

/// What a [`Reader`](crate::Reader) does about goals in its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goals {
    /// A board under a title or key such as `Goal:` is the goal of the board before it. If the
    /// goal comes first, it is the goal of the boards after it.
    #[default]
    Titled,
    /// Each board is followed by its goal.
    Next,
    /// The caller has a goal of its own, which wins.
    Ignored,
}

/// The columns of a table, by name. One that is not named is told by its name and its contents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// The boards, or the first of a run of numbered columns with a cell in each.
    pub board: Option<String>,
    /// The goals, in the same way.
    pub goal: Option<String>,
    /// The moves.
    pub moves: Option<String>,
}

impl Columns {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [&self.board, &self.goal, &self.moves].into_iter().filter_map(Option::as_deref)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub size: Option<Size>,
    /// The blank's label.
    pub blank: Option<String>,
    pub goals: Goals,
    /// The cells of the caller's goal, if it lets boards have like tiles or any shape.
    pub wide_cells: Option<usize>,
    pub columns: Columns,
    pub keeps_rows: bool,
}

impl Settings {
    /// How many cells every board has, if that is known.
    pub fn cells(&self) -> Option<usize> {
        self.size.map(Size::cells).or(self.wide_cells)
    }
}
