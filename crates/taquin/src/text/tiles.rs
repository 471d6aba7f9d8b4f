//! Which cell is the blank, and which tile each label names.

use super::error::{Notices, ReadError, Remedy, quoted};
use super::forms::cells::{Cells, FEWEST_FLAT_CELLS};
use super::forms::tokens::{FIRST_LETTER, Kind};
use crate::puzzle::{Board, Labels, Pattern, Size, TileFault};

const FROM_ZERO: &str = "the blank has a mark of its own, so 0 is read as a tile";
const HIGHEST: &str = "there is no 0, so the highest number is read as the blank";
const LETTER: &str = "there is no 0, so the one letter that is no tile is read as the blank";

#[derive(Debug)]
pub(super) struct Naming {
    pub labels: Labels,
    /// Only a partial goal, or a board with a fault, has none.
    blank: Option<usize>,
    notice: Option<&'static str>,
    /// A bit for each letter, if the tiles have no numbers.
    alphabet: Option<u32>,
}

impl Naming {
    /// The blank is what can be nothing else, else a mark or 0, else a letter that is no tile, else
    /// the highest number. A goal need not have the caller's `label`.
    pub fn of(cells: &Cells, label: Option<&str>, is_goal: bool) -> Result<Self, ReadError> {
        let kinds = Vec::from_iter(cells.kinds());
        let all = |test: &dyn Fn(Kind) -> bool| {
            Vec::from_iter((0..kinds.len()).filter(|&at| test(kinds[at])))
        };
        let (sure, zeros) =
            (all(&|it| matches!(it, Kind::Blank | Kind::Empty)), all(&|it| it == Kind::Number(0)));
        let has_digits = kinds.iter().any(|it| it.number() > Some(0));
        let is_partial = kinds.contains(&Kind::Any);
        let has_letter = |test: &dyn Fn(usize) -> bool| {
            kinds.iter().any(|it| !it.is_x() && it.place().is_some_and(test))
        };
        let is_x_tile = (sure.len() + zeros.len() > 0 || is_partial)
            && has_letter(&|place| !has_digits || place == usize::from(b'w' - b'a'));
        let marks = all(&|it| it == Kind::Mark || it.is_x() && !is_x_tile);
        let letters = all(&|it| it.place().is_some() && (is_x_tile || !it.is_x()));
        let spares = Vec::from_iter(letters.iter().copied().filter(|&at| {
            letters.len() == 1
                || kinds[at].place().is_some_and(|it| FIRST_LETTER + it >= kinds.len())
        }));

        let second_blank = |at: usize| {
            let is_repeated = |&at: &usize| kinds[..at].contains(&kinds[at]);
            let cause = match !has_digits
                && letters.iter().take(kinds.len().min(64)).any(is_repeated)
            {
                true => {
                    "this looks like blocks of several cells, as in Klotski, which are not supported"
                }
                false => "this is a second blank, and several blanks are not supported",
            };
            cells.error(at, |_| cause.to_owned())
        };
        let (blank, notice) = match (&sure[..], &marks[..], &zeros[..]) {
            ([_, second, ..], ..) | ([], [], [_, second, ..]) | ([], [_, second, ..], []) => {
                return Err(second_blank(*second));
            }
            ([], ..) if label.is_some() && !is_goal => {
                return Err(cells.error(0, |_| {
                    format!(
                        "no cell of this board is {}, which was named as the blank",
                        quoted(label.unwrap_or_default())
                    )
                }));
            }
            ([_], [mark, ..], _) => {
                return Err(cells.error(*mark, |text| {
                    format!(
                        "{} is a wall or a second blank, and neither is supported",
                        quoted(text)
                    )
                }));
            }
            ([], [mark, ..], [_, ..]) => {
                let error = cells.error(*mark, |text| {
                    format!("there is both a 0 and {}, and either may be the blank", quoted(text))
                });
                return Err(error.with_remedy(Remedy::Blank));
            }
            // Without a goal, tiles that do not count from 0 make the 0 a second blank.
            ([blank], [], [zero, ..])
                if kinds.contains(&Kind::Number(kinds.len() as u32 - 1)) && label.is_none()
                    || !has_digits && !letters.is_empty() =>
            {
                return Err(second_blank(*zero.max(blank)));
            }
            ([blank], [], zeros) => {
                (Some(*blank), (!zeros.is_empty() && label.is_none()).then_some(FROM_ZERO))
            }
            ([], [blank], []) | ([], [], [blank]) => (Some(*blank), None),
            _ if has_digits && spares.len() == 1 && !is_partial => (Some(spares[0]), Some(LETTER)),
            _ => (
                kinds.iter().position(|it| {
                    it.number() == Some(kinds.len()) && kinds.len() >= FEWEST_FLAT_CELLS
                }),
                Some(HIGHEST),
            ),
        };
        let first = u16::from(zeros.iter().all(|&at| Some(at) == blank));
        let letters =
            Vec::from_iter(letters.into_iter().filter(|&at| Some(at) != blank).map(|at| kinds[at]));
        let used =
            letters.iter().filter_map(|it| it.place()).fold(0, |used, place| used | 1 << place);
        let (labels, alphabet) = match letters.first() {
            Some(&Kind::Letter(sample)) if has_digits => (Labels::digits(first, sample), None),
            // A partial goal need not show every letter.
            Some(&Kind::Letter(sample)) => {
                (Labels::letters(if is_partial { (1 << 26) - 1 } else { used }, sample), Some(used))
            }
            _ => (Labels::counting_from(first), None),
        };
        Ok(Self { labels, blank, notice, alphabet })
    }

    fn tile(&self, kind: Kind) -> Option<u32> {
        match kind {
            Kind::Number(number) => self.labels.tile_numbered(number).filter(|&tile| tile > 0),
            Kind::Letter(letter) => self.labels.tile_of(letter),
            _ => None,
        }
    }

    /// Letters with gaps in their alphabet need some goal, and like tiles need one that is written out.
    pub fn board(
        &self,
        cells: &Cells,
        size: Size,
        has_goal: bool,
        has_written_goal: bool,
        notices: &mut Notices,
    ) -> Result<Board, ReadError> {
        if let Some(open) = cells.kinds().position(|it| it == Kind::Any) {
            return Err(cells
                .error(open, |_| "? stands for any tile, which only a goal can have".to_owned()));
        }
        let tile = |(at, kind)| {
            if Some(at) == self.blank { 0 } else { self.tile(kind).unwrap_or(u32::MAX) }
        };
        let tiles = Vec::from_iter(cells.kinds().enumerate().map(tile));
        let mut sorted = tiles.clone();
        sorted.sort_unstable();
        let is_alike = has_written_goal
            && sorted[0] == 0
            && sorted[sorted.len() - 1] <= u16::MAX.into()
            && !sorted.is_sorted_by(|a, b| a < b);
        // Numbers are checked as they were written, so that an error names them so.
        let (shift, count) = (1 - u32::from(self.labels.first()), tiles.len() as u32);
        let places =
            Vec::from_iter((0..tiles.len()).filter(|&at| shift == 0 || Some(at) != self.blank));
        if let Some(fault) =
            TileFault::find(places.iter().map(|&at| tiles[at] - shift), 0..count - shift)
                .filter(|_| !is_alike)
        {
            let is_letter =
                cells.kinds().nth(places[fault.index]).is_some_and(|it| it.place().is_some());
            let error = cells.error(places[fault.index], |text| match self.alphabet {
                Some(_) if self.blank.is_none() => {
                    "these letters have no blank: write _ for it".to_owned()
                }
                Some(_) => format!("tile {} is repeated", quoted(text)),
                None if is_letter && tiles[places[fault.index]] >= count => {
                    format!("{} is not a tile of this board", quoted(text))
                }
                None => fault.message,
            });
            return Err(if self.blank.is_none() && sorted.is_sorted_by(|a, b| a < b) {
                error.with_remedy(Remedy::Blank)
            } else {
                error
            });
        } else if self.alphabet.is_some_and(|used| used & (used + 1) != 0) && !has_goal {
            let error = cells.error(0, |_| {
                "these letters do not run from A without a gap, so their order is not known"
                    .to_owned()
            });
            return Err(error.with_remedy(Remedy::Goal));
        }
        self.notice.into_iter().for_each(|notice| notices.add(cells.line(), notice));
        Ok(Board::of_any(size, tiles.into_iter().map(|tile| tile as u16).collect()))
    }

    /// These cells as a goal. Its labels mean what its `board` says they do.
    pub fn pattern(
        &self,
        cells: &Cells,
        size: Size,
        board: Option<(&Naming, &Cells)>,
    ) -> Result<Pattern, ReadError> {
        let is_partial = cells.kinds().any(|it| it == Kind::Any);
        // Letters alone and numbers alone are the same tiles in their order.
        let is_other_script = |other: &Naming| {
            !is_partial
                && self.alphabet.is_some() != other.alphabet.is_some()
                && self.labels.first() == other.labels.first()
        };
        let naming = board.map(|it| it.0).filter(|it| !is_other_script(it)).unwrap_or(self);
        let is_tile = |kind: Kind| {
            board.is_some_and(|(naming, cells)| {
                cells.kinds().enumerate().any(|(at, it)| it == kind && Some(at) != naming.blank)
            })
        };
        let is_blank = |at: usize, kind: Kind| {
            Some(at) == self.blank && !(is_partial && is_tile(kind))
                || kind.is_x() && naming.tile(kind).is_none() && self.blank.is_none()
        };
        let tile = |(at, kind): (usize, Kind)| match kind {
            Kind::Any => Ok(None),
            _ if is_blank(at, kind) => Ok(Some(0)),
            _ => {
                let tile = naming.tile(kind).and_then(|it| u16::try_from(it).ok());
                tile.map(Some).ok_or_else(|| {
                    cells.error(at, |text| {
                        format!("the goal has tile {text}, but the board does not")
                    })
                })
            }
        };
        let tiles: Vec<_> = cells.kinds().enumerate().map(tile).collect::<Result<_, _>>()?;
        Pattern::new(size, tiles).map_err(|why| cells.error(0, |_| why.to_string()))
    }
}
