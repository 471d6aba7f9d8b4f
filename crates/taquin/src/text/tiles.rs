//! Which cells are blanks or walls, and which tile each label names.

use super::error::{Notices, ReadError, Remedy, quoted};
use super::forms::cells::{Cells, FEWEST_FLAT_CELLS};
use super::forms::tokens::{FIRST_LETTER, Kind};
use crate::puzzle::{Board, Labels, Pattern, Size, TileFault};

const FROM_ZERO: &str = "the blank has a mark of its own, so 0 is read as a tile";
const HIGHEST: &str = "there is no 0, so the highest number is read as the blank";
const LETTER: &str = "there is no 0, so the one letter that is no tile is read as the blank";
const KLOTSKI: &str =
    "this looks like blocks of several cells, as in Klotski, which are not supported";

#[derive(Debug)]
pub(super) struct Naming {
    pub labels: Labels,
    /// Only a partial goal, or a board with a fault, has none. Both lists rise.
    blanks: Vec<usize>,
    walls: Vec<usize>,
    notice: Option<&'static str>,
    /// A bit for each letter, if the tiles have no numbers.
    alphabet: Option<u32>,
}

impl Naming {
    /// The blank is what can be nothing else, else a mark or 0, else a letter that is no tile, else
    /// the highest number. Once the caller's `label` has named it, other marks are walls. A goal need
    /// not have that label.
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
        let mut marks = all(&|it| it == Kind::Mark || it.is_x() && !is_x_tile);
        let letters = all(&|it| it.place().is_some() && (is_x_tile || !it.is_x()));
        let spares = Vec::from_iter(letters.iter().copied().filter(|&at| {
            letters.len() == 1
                || kinds[at].place().is_some_and(|it| FIRST_LETTER + it >= kinds.len())
        }));

        let mut walls = all(&|it| it == Kind::Wall);
        let is_named = label.is_some() && (!sure.is_empty() || is_goal && !zeros.is_empty());
        if is_named {
            walls.append(&mut marks);
        }
        walls.sort_unstable();
        // Tiles that do not count from 0 make a 0 another blank.
        let open = kinds.len() - walls.len() - sure.len();
        let is_zero_blank = zeros.len() > 1
            || kinds.contains(&Kind::Number(open as u32)) && label.is_none()
            || !has_digits && !letters.is_empty();
        let (blanks, notice) = match (&sure[..], &marks[..], &zeros[..]) {
            ([], ..) if label.is_some() && !is_goal => {
                return Err(cells.error(0, |_| {
                    format!(
                        "no cell of this board is {}, which was named as the blank",
                        quoted(label.unwrap_or_default())
                    )
                }));
            }
            ([_, ..], [mark, ..], _) => {
                let error = cells.error(*mark, |text| {
                    format!("{} may be a wall or another blank", quoted(text))
                });
                return Err(error.with_remedy(Remedy::Blank));
            }
            ([], [mark, ..], [_, ..]) => {
                let error = cells.error(*mark, |text| {
                    format!("there is both a 0 and {}, and either may be the blank", quoted(text))
                });
                return Err(error.with_remedy(Remedy::Blank));
            }
            ([], [mark, others @ ..], [])
                if others.iter().any(|&at| kinds[at].is_x() != kinds[*mark].is_x()) =>
            {
                let error = cells.error(*mark, |_| {
                    "there are two kinds of mark, and either may be a wall".to_owned()
                });
                return Err(error.with_remedy(Remedy::Blank));
            }
            ([_, ..], [], [_, ..]) if !is_zero_blank => {
                (sure, label.is_none().then_some(FROM_ZERO))
            }
            ([], [], []) if has_digits && spares.len() == 1 && !is_partial => {
                (spares, Some(LETTER))
            }
            ([], [], []) => {
                let is_highest =
                    |it: Kind| it.number() == Some(kinds.len()) && kinds.len() >= FEWEST_FLAT_CELLS;
                (
                    Vec::from_iter(kinds.iter().position(|&it| is_highest(it) && walls.is_empty())),
                    Some(HIGHEST),
                )
            }
            _ => {
                let mut blanks = [sure, marks, zeros.clone()].concat();
                blanks.sort_unstable();
                (blanks, None)
            }
        };
        let is_blank = |at: &usize| blanks.binary_search(at).is_ok();
        let first = u16::from(zeros.iter().all(is_blank));
        let letters =
            Vec::from_iter(letters.into_iter().filter(|at| !is_blank(at)).map(|at| kinds[at]));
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
        Ok(Self { labels, blanks, walls, notice, alphabet })
    }

    pub fn is_shaped(&self) -> bool {
        self.blanks.len() > 1 || !self.walls.is_empty()
    }

    /// What a cell is if it is no tile.
    fn fixture(&self, at: usize) -> Option<u16> {
        let is_wall = self.walls.binary_search(&at).is_ok();
        self.blanks.binary_search(&at).ok().map(|_| 0).or(is_wall.then_some(Board::WALL))
    }

    /// A second blank is nearly always a slip, so it needs a goal.
    fn check_shape(&self, cells: &Cells, size: Size, has_goal: bool) -> Result<(), ReadError> {
        let kinds = Vec::from_iter(cells.kinds().take(Board::MAX_BLANKS));
        let is_repeated =
            |at: usize| self.fixture(at).is_none() && kinds[..at].contains(&kinds[at]);
        let fault = match self.blanks[..] {
            [_, second, ..]
                if !has_goal && self.alphabet.is_some() && (0..kinds.len()).any(is_repeated) =>
            {
                cells.error(second, |_| KLOTSKI.to_owned())
            }
            [_, second, ..] if !has_goal => {
                let cause = "this is a second blank, which is a slip unless the board has a goal, such as last";
                cells.error(second, |_| cause.to_owned()).with_remedy(Remedy::Goal)
            }
            _ if self.is_shaped() && size.cells() > Board::MAX_SHAPED_CELLS => {
                let first = self.walls.first().unwrap_or_else(|| &self.blanks[1]);
                cells.error(*first, |_| size.too_large_to_shape().to_string())
            }
            _ => match size.check_shape(self.blanks.iter().map(|_| 0)) {
                Err(why) => cells.error(self.blanks[Board::MAX_BLANKS], |_| why.to_string()),
                Ok(()) => return Ok(()),
            },
        };
        Err(fault)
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
        self.check_shape(cells, size, has_goal)?;
        let tile =
            |(at, kind)| self.fixture(at).map(u32::from).or(self.tile(kind)).unwrap_or(u32::MAX);
        let tiles = Vec::from_iter(cells.kinds().enumerate().map(tile));
        let mut sorted = Vec::from_iter(
            (0..tiles.len()).filter(|&at| self.fixture(at).is_none()).map(|at| tiles[at]),
        );
        sorted.sort_unstable();
        let has_repeats = !sorted.is_sorted_by(|a, b| a < b);
        // A goal that is written out tells what tiles there are.
        let is_told = has_written_goal
            && !self.blanks.is_empty()
            && sorted.last() < Some(&Board::WALL.into())
            && (has_repeats || self.is_shaped());
        // Numbers are checked as they were written, so that an error names them so.
        let (shift, count) = (1 - u32::from(self.labels.first()), tiles.len() as u32);
        let is_checked =
            |&at: &usize| self.fixture(at).is_none() || shift == 0 && !self.is_shaped();
        let places = Vec::from_iter((0..tiles.len()).filter(is_checked));
        let numbers = Vec::from_iter(places.iter().map(|&at| tiles[at]));
        let fault = match () {
            () if is_told => None,
            () if !self.is_shaped() => {
                TileFault::find(numbers.iter().map(|it| it - shift), 0..count - shift)
            }
            () if self.blanks.is_empty() => {
                return Err(cells.error(0, |_| "the blank (0) is missing".to_owned()));
            }
            () => TileFault::on_shape(
                size,
                |at| self.fixture(at) == Some(Board::WALL),
                &numbers,
                shift,
            ),
        };
        if let Some(fault) = fault {
            let is_letter =
                cells.kinds().nth(places[fault.index]).is_some_and(|it| it.place().is_some());
            let error = cells.error(places[fault.index], |text| match self.alphabet {
                Some(_) if self.blanks.is_empty() => {
                    "these letters have no blank: write _ for it".to_owned()
                }
                Some(_) => format!("tile {} is repeated", quoted(text)),
                None if is_letter && tiles[places[fault.index]] >= count => {
                    format!("{} is not a tile of this board", quoted(text))
                }
                None => fault.message,
            });
            return Err(if self.blanks.is_empty() && !has_repeats {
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
        self.check_shape(cells, size, true)?;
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
                cells.kinds().enumerate().any(|(at, it)| it == kind && naming.fixture(at).is_none())
            })
        };
        let is_blank = |at: usize, kind: Kind| {
            self.fixture(at) == Some(0) && !(is_partial && is_tile(kind))
                || kind.is_x() && naming.tile(kind).is_none() && self.blanks.is_empty()
        };
        let tile = |(at, kind): (usize, Kind)| match kind {
            Kind::Any => Ok(None),
            _ if self.fixture(at) == Some(Board::WALL) => Ok(Some(Board::WALL)),
            _ if is_blank(at, kind) => Ok(Some(0)),
            _ => {
                let tile = naming
                    .tile(kind)
                    .and_then(|it| u16::try_from(it).ok())
                    .filter(|&it| !size.is_wall(it));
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
