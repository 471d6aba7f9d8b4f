//! What the owner of a board calls its tiles.

use std::fmt;

/// The names of a board's tiles, as its text gave them. A [`Board`](crate::Board) itself always
/// counts from 1.
///
/// ```
/// let entry = taquin::Reader::new(None).only("0 1/_ 2")?;
/// assert_eq!(entry.board().tiles(), [1, 2, 0, 3]);
/// assert_eq!(entry.labels().name(3).to_string(), "2");
/// # Ok::<(), taquin::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Labels {
    first: u16,
}

impl Default for Labels {
    /// The tiles' own numbers.
    fn default() -> Self {
        Self::counting_from(1)
    }
}

impl Labels {
    pub(crate) fn counting_from(first: u16) -> Self {
        Self { first }
    }

    /// The number of tile 1.
    pub(crate) fn first(self) -> u16 {
        self.first
    }

    /// The name of `tile`, which must not be the blank.
    pub fn name(self, tile: u16) -> impl fmt::Display {
        u32::from(tile).saturating_sub(1) + u32::from(self.first)
    }
}
