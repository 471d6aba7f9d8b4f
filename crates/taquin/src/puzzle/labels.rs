//! What the owner of a board calls its tiles.

use std::fmt::{self, Write};

/// The names of a board's tiles, as its text gave them. A [`Board`](crate::Board) itself always
/// counts from 1.
///
/// ```
/// let entry = taquin::Reader::new(None).only("A B/_ C")?;
/// assert_eq!(entry.board().tiles(), [1, 2, 0, 3]);
/// assert_eq!(entry.labels().name(3).to_string(), "C");
/// # Ok::<(), taquin::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Labels(Scheme);

/// In each, `a` is the first letter in the owner's case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Scheme {
    Numbers {
        first: u16,
    },
    /// Letters go on where the digits end.
    Digits {
        first: u16,
        a: u8,
    },
    /// A bit for each letter that names a tile.
    Letters {
        used: u32,
        a: u8,
    },
}

impl Default for Labels {
    /// The tiles' own numbers.
    fn default() -> Self {
        Self::counting_from(1)
    }
}

fn a_like(letter: u8) -> u8 {
    if letter.is_ascii_uppercase() { b'A' } else { b'a' }
}

impl Labels {
    pub(crate) fn counting_from(first: u16) -> Self {
        Self(Scheme::Numbers { first })
    }

    /// Digits from `first`, and then letters in the case of `sample`.
    pub(crate) fn digits(first: u16, sample: u8) -> Self {
        Self(Scheme::Digits { first, a: a_like(sample) })
    }

    /// The letters whose bits are set, in the case of `sample`.
    pub(crate) fn letters(used: u32, sample: u8) -> Self {
        Self(Scheme::Letters { used, a: a_like(sample) })
    }

    /// The number of tile 1.
    pub(crate) fn first(self) -> u16 {
        match self.0 {
            Scheme::Numbers { first } | Scheme::Digits { first, .. } => first,
            Scheme::Letters { .. } => 1,
        }
    }

    /// The tile that an ASCII letter names, in either case. It may be past the last tile.
    pub(crate) fn tile_of(self, letter: u8) -> Option<u32> {
        let place = u32::from(letter - a_like(letter));
        match self.0 {
            Scheme::Numbers { .. } => None,
            Scheme::Digits { first, .. } => Some(11 + place - u32::from(first)),
            Scheme::Letters { used, .. } => {
                (used >> place & 1 == 1).then(|| (used << (31 - place)).count_ones())
            }
        }
    }

    /// The tile that a number names, or 0 for the blank.
    pub(crate) fn tile_numbered(self, number: u32) -> Option<u32> {
        let is_named = number == 0 || !matches!(self.0, Scheme::Letters { .. });
        number.checked_add(1 - u32::from(self.first())).filter(|_| is_named)
    }

    /// The name of `tile`, which must not be the blank.
    pub fn name(self, tile: u16) -> impl fmt::Display {
        let index = u32::from(tile).saturating_sub(1);
        let number = index + u32::from(self.first());
        let letter = match self.0 {
            Scheme::Digits { a, .. } if (10..36).contains(&number) => Some(a + number as u8 - 10),
            Scheme::Letters { used, a } => {
                (0..26).filter(|place| used >> place & 1 == 1).nth(index as usize).map(|it| a + it)
            }
            _ => None,
        };
        letter.map_or(Name::Number(number), Name::Letter)
    }
}

enum Name {
    Number(u32),
    Letter(u8),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Name::Number(number) => number.fmt(f),
            Name::Letter(letter) => f.write_char(letter.into()),
        }
    }
}
