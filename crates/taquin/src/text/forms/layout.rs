//! Rows of cells as boards. Each layout that people use is laid over the rows, and the one with the
//! fewest misfits is the reading. If two fit equally well and disagree, there is none.

use std::ops::Range;

use super::cells::{CELLS_PER_SLIP, Cells, FEWEST_FLAT_CELLS, Row, is_square, misfits};
use super::shape;
use super::tokens::{Kind, SLASH, Token};
use crate::board::Size;
use crate::text::error::ReadError;

/// Results such as a length may follow a flat list, up to so many.
const MOST_RESULTS: usize = 3;
/// The rows of a faulty grid may be a few small boards by chance, but hardly so many cells or boards.
pub const FEWEST_SURE_CELLS: usize = 12;
const FEWEST_SURE_BOARDS: usize = 3;
/// Two narrower grids side by side look just like flat lists.
const NARROWEST_PAIR: usize = 6;
const HEADINGS: &str = "the first row is read as headings, not as tiles";
const INDEX: &str = "the first cell of a row is read as its name or number, not as a tile";
const RESULTS: &str = "the numbers after a whole board are not read as tiles";

#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    pub size: Option<Size>,
    pub cells: Option<usize>,
    /// Tiles may repeat, so misfits say nothing.
    pub is_wide: bool,
    /// The rows are those of one nested list.
    pub is_nested: bool,
    /// Boards came before these rows, so the first is no heading.
    pub is_continued: bool,
}

#[derive(Debug)]
pub enum Item {
    /// Alone on its line: a side, a count, or the number of a board.
    Number(usize),
    Size(usize, usize),
    Board(Cells),
    Fault(ReadError),
}

#[derive(Debug)]
pub struct Placed {
    pub item: Item,
    pub rows: Range<usize>,
    pub notices: Vec<&'static str>,
    /// Its place, 0 or 1, where two boards stand side by side.
    pub twin: Option<usize>,
    /// The name or number that stands before a flat list.
    pub name: Option<String>,
    /// Whether it is a flat list with headings or results, as in a table.
    pub is_listed: bool,
    pub misfits: usize,
}

type Plan = Vec<Placed>;

fn misfits_of(plan: &Plan) -> usize {
    plan.iter().map(|it| it.misfits).sum()
}

/// Where rows may be parted.
#[derive(Clone, Copy, PartialEq)]
enum Seam {
    /// At an empty line, a rule or text, and around a line that has rows of its own.
    Gap,
    /// Above a size or a count.
    Preface,
}

pub struct Layout<'a> {
    pub rows: &'a [Row],
    /// For each row, whether a gap is above it.
    pub gaps: &'a [bool],
    pub known: Known,
}

impl Layout<'_> {
    pub fn plan(&self) -> Vec<Placed> {
        self.best(0..self.rows.len(), &[Seam::Preface, Seam::Gap])
    }

    /// A seam parts boards only if the rows make no better sense without it.
    fn best(&self, range: Range<usize>, seams: &[Seam]) -> Plan {
        let mut best = self.unparted(range.clone());
        let boards =
            |plan: &Plan| plan.iter().filter(|it| matches!(it.item, Item::Board(_))).count();
        if misfits_of(&best) == 0 && boards(&best) == 1 {
            return best;
        }
        for &seam in seams {
            let others = Vec::from_iter(seams.iter().copied().filter(|&it| it != seam));
            let cuts = range.clone().skip(1).filter(|&row| self.is_seam(seam, row, range.end));
            let starts = Vec::from_iter([range.start].into_iter().chain(cuts).chain([range.end]));
            if starts.len() > 2 {
                let parts = starts.windows(2).flat_map(|it| self.best(it[0]..it[1], &others));
                let parted: Plan = parts.collect();
                if misfits_of(&parted)
                    < misfits_of(&best) + usize::from(boards(&best) > 1 || misfits_of(&best) == 0)
                {
                    best = parted;
                }
            }
        }
        best
    }

    fn is_seam(&self, seam: Seam, row: usize, end: usize) -> bool {
        let width =
            |row: usize| self.rows[row].cells.iter().map(|it| it.len as usize + 1).sum::<usize>();
        let is_preface = |row: usize| preface(&self.rows[row]).is_some();
        let is_last_zero =
            || row + 1 == end && self.rows[row].cells.iter().all(|it| it.kind == Kind::Number(0));
        match seam {
            Seam::Gap => self.gaps[row] || self.rows[row - 1..=row].iter().any(is_board_of_its_own),
            Seam::Preface => {
                let is_narrow = |other: usize| {
                    self.rows[row].cells.len() < self.rows[other].cells.len()
                        || self.rows[other].cells.len() == 1 && width(row) < width(other)
                };
                is_preface(row)
                    && (is_narrow(row - 1) || self.gaps[row])
                    && (row + 1 < end && is_narrow(row + 1) || is_last_zero())
            }
        }
    }

    /// The best layout of rows that have at most a count and a size above them.
    fn unparted(&self, range: Range<usize>) -> Plan {
        let rows = &self.rows[range.clone()];
        let plain =
            self.laid(range.clone(), Way { height: rows.len(), ..Way::default() }, self.known);
        // Letters that head the columns may also be the tiles after 9.
        let may_be_letters = rows[0].filled().first().is_some_and(|it| it.kind.place() == Some(0));
        if misfits_of(&plain) == 0 && !may_be_letters {
            return plain;
        }
        let prefaces = match (preface(&rows[0]), rows.get(1).and_then(preface)) {
            _ if self.known.is_nested || is_packed_pair(rows) => 0,
            (Some(Item::Number(_)), Some(_)) => 2,
            (first, _) => usize::from(first.is_some()),
        };
        // Rows are not cut into boards if they make better sense as one, even with a fault.
        let (mut plans, mut fewest_as_one) = (Vec::new(), usize::MAX);
        for start in (range.start..=range.start + prefaces).rev() {
            let above = || {
                (range.start..start)
                    .filter_map(|row| Some(Placed::of(preface(&self.rows[row])?, row..row + 1)))
            };
            let mut known = self.known;
            if let Some(Item::Size(rows, cols)) = above().next_back().map(|it| it.item) {
                if known.cells.replace(rows * cols).is_some_and(|given| given != rows * cols)
                    && start < range.end
                    && self.rows[start].cells.len() == 2
                {
                    continue;
                }
            }
            if start == range.end {
                let is_ending = |it: &Placed| matches!(it.item, Item::Number(0) | Item::Size(0, 0));
                plans.push(Vec::from_iter(
                    above().map(|it| Placed { misfits: usize::from(!is_ending(&it)), ..it }),
                ));
                continue;
            }
            let mut ways = ways(&self.rows[start..range.end], known);
            ways.sort_by_key(|way| way.height + usize::from(way.has_headings) < range.end - start);
            for way in ways {
                let plan = self.laid(start..range.end, way, known);
                let cells =
                    |it: &Placed| if let Item::Board(cells) = &it.item { cells.len() } else { 0 };
                let (all, valid): (usize, usize) = (
                    plan.iter().map(cells).sum(),
                    plan.iter().filter(|it| it.misfits == 0).map(cells).sum(),
                );
                let is_likely = match plan.len() {
                    1 => plan[0].notices.is_empty() || misfits_of(&plan) * CELLS_PER_SLIP <= all,
                    _ => {
                        let is_many = plan.iter().filter(|it| it.misfits == 0).count()
                            >= FEWEST_SURE_BOARDS
                            && 2 * valid > all;
                        let is_sure = valid >= FEWEST_SURE_CELLS
                            && (is_many || misfits_of(&plan) * CELLS_PER_SLIP <= all);
                        valid == all
                            || is_sure
                            || known.cells.is_some()
                                && plan[0].notices.is_empty()
                                && !(known.cells == Some(FEWEST_FLAT_CELLS) && way.height == 1)
                    }
                };
                if plan.len() == 1 {
                    fewest_as_one = fewest_as_one.min(misfits_of(&plan));
                } else if misfits_of(&plan) > fewest_as_one {
                    continue;
                }
                if way.is_only_rival && plans.iter().all(|it| misfits_of(it) > 0) {
                    continue;
                } else if is_likely || plan.len() == 1 && known.cells.is_some() {
                    plans.push(above().chain(plan).collect());
                }
            }
        }
        plans.push(plain);
        self.settled(plans, range)
    }

    fn settled(&self, mut plans: Vec<Plan>, range: Range<usize>) -> Plan {
        let least = plans.iter().map(misfits_of).min().unwrap_or(0);
        plans.retain(|plan| misfits_of(plan) == least);
        let answers = |plan: &Plan| {
            let valid = plan.iter().filter(|it| it.misfits == 0);
            Vec::from_iter(valid.filter_map(|it| {
                if let Item::Board(cells) = &it.item {
                    Some(Vec::from_iter(cells.kinds()))
                } else {
                    None
                }
            }))
        };
        // Where a reading that answers nothing fits as well, nothing is answered.
        let chosen =
            plans.swap_remove(plans.iter().position(|it| answers(it).is_empty()).unwrap_or(0));
        let rival =
            plans.iter().find(|it| !answers(&chosen).is_empty() && answers(it) != answers(&chosen));
        let Some(rival) = rival else { return chosen };
        let cause = match [&chosen, rival]
            .iter()
            .flat_map(|it| it.iter().flat_map(|it| &it.notices))
            .max_by_key(|&&it| it == HEADINGS)
        {
            Some(&HEADINGS) => {
                "this row may be headings or tiles: remove it if it is headings, else write the board like 1 2 3/4 0 5"
            }
            Some(&INDEX | &RESULTS) => {
                "there is a number too many here, and it may be the first or the last: remove it"
            }
            _ => {
                "these rows can be parted into boards in two ways: put an empty line between the boards"
            }
        };
        let error = self.rows[range.start].error(cause);
        vec![Placed { misfits: least.max(1), ..Placed::of(Item::Fault(error), range) }]
    }

    fn laid(&self, range: Range<usize>, way: Way, known: Known) -> Plan {
        let start = range.start + usize::from(way.has_headings);
        let notices =
            [(way.has_headings, HEADINGS), (way.has_index, INDEX), (way.results > 0, RESULTS)];
        let notices = Vec::from_iter(notices.into_iter().filter(|it| it.0).map(|it| it.1));
        let mut plan = Plan::new();
        for top in (start..range.end).step_by(way.height) {
            let end = range.end.min(top + way.height);
            let twins: &[Option<usize>] = if way.is_pair { &[Some(0), Some(1)] } else { &[None] };
            for &twin in twins {
                let rows =
                    Vec::from_iter(self.rows[top..end].iter().map(|row| way.trimmed(row, twin)));
                let rows_taken = if top == start { range.start } else { top }..end;
                let mut placed = board(
                    &rows,
                    rows_taken,
                    Known { is_nested: known.is_nested && way.height == range.len(), ..known },
                );
                // Rows of `1 2 3 4` are those of a board with like tiles more often than they are boards.
                let has_blank = rows[0]
                    .cells
                    .iter()
                    .any(|it| it.kind.is_marker() || it.kind == Kind::Number(0));
                placed.misfits += usize::from(
                    way.height < range.len()
                        && rows.len() == 1
                        && rows[0].cells.len() == FEWEST_FLAT_CELLS
                        && !has_blank
                        && known.cells.is_none(),
                );
                let is_grid = matches!(&placed.item, Item::Board(cells) if !cells.is_flat);
                placed.misfits +=
                    usize::from(way.height == 1 && is_grid && (way.has_index || way.results > 0));
                placed.notices.extend(&notices);
                let (row, is_flat) = (&self.rows[top], way.height == 1);
                let name = row
                    .filled()
                    .first()
                    .filter(|_| is_flat && way.has_index)
                    .map(|it| row.source.of(it).to_owned());
                plan.push(Placed {
                    twin,
                    name,
                    is_listed: is_flat && (way.has_headings || way.results > 0),
                    ..placed
                });
            }
        }
        plan
    }
}

impl Placed {
    fn of(item: Item, rows: Range<usize>) -> Self {
        Self {
            item,
            rows,
            notices: Vec::new(),
            twin: None,
            name: None,
            is_listed: false,
            misfits: 0,
        }
    }
}

/// Whether the first two rows are each one token of a length, which no count and size would be.
fn is_packed_pair(rows: &[Row]) -> bool {
    matches!(rows, [a, b, ..] if matches!((a.filled(), b.filled()), ([a], [b]) if a.len == b.len && a.len > 2 && a.kind.number().is_some()))
}

/// A row with parts may also be one of a grid, with a separator too many or too few.
fn is_board_of_its_own(row: &Row) -> bool {
    let is_even = row.parts.iter().all(|&it| it == row.parts[0]);
    let is_valid = || misfits(shape::cells(std::slice::from_ref(row), None, false).0.kinds()) == 0;
    !row.parts.is_empty()
        && (row.separator == Some(SLASH)
            && row.cells.iter().filter(|it| it.kind != Kind::Empty).count() > FEWEST_FLAT_CELLS
            || is_even && (row.separator == Some(SLASH) || is_valid()))
}

fn board(rows: &[Row], range: Range<usize>, known: Known) -> Placed {
    let (cells, notice) = shape::cells(rows, known.cells, known.is_nested);
    let (count, faults) = (cells.len(), if known.is_wide { 0 } else { misfits(cells.kinds()) });
    // A list that is whole but for its shape is a rival to any reading that leaves a cell out.
    let has_no_shape = || faults > 0 || (2..=count.isqrt()).all(|side| count % side != 0);
    let misshapen = match (known.cells, cells.sides().zip(known.size)) {
        (_, Some((sides, size))) if count == size.cells() => {
            usize::from(sides != (size.rows(), size.cols()))
        }
        (Some(wanted), _) => count.abs_diff(wanted).min(count),
        (None, _) => usize::from(cells.is_flat && !is_square(count) && has_no_shape()),
    };
    let stray = rows.iter().find(|row| rows.len() > 1 && !row.parts.is_empty());
    let misfits = faults + misshapen + usize::from(cells.is_ragged() || stray.is_some());
    let item = stray.map_or(Item::Board(cells), |row| {
        Item::Fault(row.error("the cells of this row are not all parted in the same way"))
    });
    Placed { notices: Vec::from_iter(notice), misfits, ..Placed::of(item, range) }
}

/// `3`, `n 3`, `2 3` or `2x3` on a line of its own.
fn preface(row: &Row) -> Option<Item> {
    let number = |cell: &Token| {
        cell.kind.number().filter(|_| cell.len == 1 || !row.source.of(cell).starts_with('0'))
    };
    // A longer number is a packed board.
    let is_count = |count: &usize| *count < 100_000_000;
    match row.filled() {
        _ if row.is_bracketed || !row.parts.is_empty() => None,
        [only] if only.kind.number().is_none() => {
            let (rows, cols) = row.source.of(only).split_once(['x', 'X', '×'])?;
            let size = Size::new(rows.parse().ok()?, cols.parse().ok()?).ok()?;
            Some(Item::Size(size.rows(), size.cols()))
        }
        [only] | [Token { kind: Kind::Letter(b'n' | b'N'), .. }, only] => {
            number(only).filter(is_count).map(Item::Number)
        }
        [rows, cols] => number(rows)
            .zip(number(cols))
            .filter(|&it| {
                it.0.max(it.1) <= Size::MAX_SIDE
                    && (it.0 * it.1 >= FEWEST_FLAT_CELLS || it == (0, 0))
            })
            .map(|it| Item::Size(it.0, it.1)),
        _ => None,
    }
}

/// A layout: what is left out of the rows, and how many of them make a board.
#[derive(Clone, Copy, Default)]
struct Way {
    has_headings: bool,
    has_index: bool,
    results: usize,
    is_pair: bool,
    height: usize,
    /// It is too weak to be the reading, but it keeps another from being sure.
    is_only_rival: bool,
}

impl Way {
    fn trimmed(self, row: &Row, twin: Option<usize>) -> Row {
        let leading = row.cells.iter().take_while(|it| it.kind == Kind::Empty).count();
        let start = if self.has_index { leading + 1 } else { 0 };
        let end = if self.results > 0 {
            (leading + row.filled().len()).saturating_sub(self.results)
        } else {
            row.cells.len()
        };
        let cells = row
            .cells
            .get(start..end)
            .filter(|it| it.len() > usize::from(twin.is_some()) && row.parts.is_empty());
        match (cells, twin) {
            (Some(cells), Some(0)) => row.with(cells[..cells.len() / 2].iter().copied()),
            (Some(cells), Some(_)) => row.with(cells[cells.len() / 2..].iter().copied()),
            (Some(cells), None) => row.with(cells.iter().copied()),
            (None, _) => row.clone(),
        }
    }
}

/// Whether cells count up from 0, 1 or `a`, as headings and indices do.
fn is_numbering<'a>(mut cells: impl Iterator<Item = &'a Token>) -> bool {
    let Some(first) = cells.next().map(|it| it.kind) else { return false };
    let start = first.number().filter(|&it| it <= 1).or(first.place().filter(|&it| it == 0));
    let value = |kind: Kind| if first.number().is_some() { kind.number() } else { kind.place() };
    start.is_some_and(|start| {
        cells.zip(start + 1..).all(|(cell, next)| value(cell.kind) == Some(next))
    })
}

/// The layouts that these rows could have.
fn ways(rows: &[Row], known: Known) -> Vec<Way> {
    let is_bare = rows.iter().all(|row| !row.is_bracketed && row.parts.is_empty());
    let has_digits = rows[rows.len() - 1].cells.iter().any(|it| it.kind.number() > Some(0));
    let top = rows[0].filled();
    let corner = usize::from(top.first().is_some_and(|it| it.kind == Kind::Word));
    let may_head = is_bare
        && has_digits
        && !known.is_continued
        && rows.len() > 1
        && top.len() > 1 + corner
        && is_numbering(top[corner..].iter());
    let mut ways = Vec::new();
    for has_headings in [false, true].into_iter().filter(|&it| !it || may_head) {
        let body = &rows[usize::from(has_headings)..];
        let (first, width) =
            (body[0].filled(), body.iter().map(|row| row.filled().len()).max().unwrap_or(0));
        let names = || body.iter().filter_map(|row| row.filled().first());
        let is_indexed = is_bare
            && width > 2
            && (is_numbering(names()) && has_digits || names().all(|it| it.kind == Kind::Word));
        let way = Way { has_headings, ..Way::default() };
        if body.len() > 1 {
            ways.extend(
                (!has_headings || body.iter().any(|row| row.filled().len() == top.len()))
                    .then_some(Way { height: body.len(), ..way }),
            );
            ways.extend(is_indexed.then_some(Way { height: body.len(), has_index: true, ..way }));
        }
        // Only a spreadsheet or a data frame puts headings above flat lists.
        if !has_headings || rows[0].separator.is_some() || top.len() < width {
            ways.extend((!has_headings || top.len() == width).then_some(Way { height: 1, ..way }));
            let is_packed =
                first.iter().any(|it| it.len as usize > FEWEST_FLAT_CELLS && it.kind != Kind::Word);
            // After one list, a number that could be a tile is more likely a slip than a result.
            let is_only_rival = body.len() == 1
                && !is_packed
                && first.last().and_then(|it| it.kind.number()) <= Some(width);
            for (has_index, results) in [true, false]
                .into_iter()
                .flat_map(|it| (0..=MOST_RESULTS).map(move |results| (it, results)))
            {
                let left = first.len().saturating_sub(usize::from(has_index) + results);
                let fits = known.cells.map_or(is_square(left), |it| it == left)
                    || left == 1
                        && first[usize::from(has_index)].len as usize > FEWEST_FLAT_CELLS + 1;
                let is_headed =
                    !has_headings || top.len() == left + results && (is_indexed || !has_index);
                let is_new = (has_index || results > 0)
                    && first.iter().rev().take(results).all(|it| !it.kind.is_marker());
                ways.extend((is_bare && is_new && fits && is_headed).then_some(Way {
                    height: 1,
                    has_index,
                    results,
                    is_only_rival: is_only_rival && results > 0,
                    ..way
                }));
            }
        }
        if !has_headings && !known.is_nested {
            ways.extend(heights(body, known).map(|height| Way { height, ..way }));
            let pairs = [body.len(), 1].map(|height| Way { height, is_pair: true, ..way });
            ways.extend(pairs.into_iter().filter(|it| {
                is_bare && width >= NARROWEST_PAIR * if it.height == 1 { 2 } else { 1 }
            }));
        }
    }
    ways
}

/// The heights of boards that may stand one under another: the second starts where tiles come again.
fn heights(rows: &[Row], known: Known) -> impl Iterator<Item = usize> {
    let labels = |row: &Row| match row.filled() {
        [only] if rows.iter().take(2).all(|it| it.cells[0].len > 1) && rows.len() > 1 => {
            Vec::from_iter(row.source.unpack(only).map(|it| it.kind))
        }
        cells => Vec::from_iter(cells.iter().map(|it| it.kind)),
    };
    let mut seen = rustc_hash::FxHashSet::default();
    let again = rows.iter().position(|row| {
        let labels = labels(row);
        2 * labels.iter().filter(|&&kind| !seen.insert(kind)).count() >= labels.len()
    });
    let width = rows.iter().take(2).map(|row| labels(row).len()).max().unwrap_or(1).max(1);
    let around = again.into_iter().flat_map(|row| row.saturating_sub(1)..=row + 1);
    let count = rows.len();
    around
        .chain(known.cells.map(|cells| cells / width))
        .filter(move |height| (2..count).contains(height))
}
