//! Where one board ends and the next starts. A board has each tile once, so the next may start at a row
//! whose tiles mostly come again. It does if the rows on both sides are boards, and together are none.
//! A slip spoils one tile, and so never parts a board.

use std::mem::take;
use std::slice::from_ref;

use super::{Paragraph, labels};
use crate::puzzle::Size;
use crate::text::draft::Claim;
use crate::text::forms::cells::FEWEST_FLAT_CELLS;
use crate::text::forms::layout::{self, HEADINGS_OR_TILES, Layout, Preface, Reading};
use crate::text::forms::row::Row;
use crate::text::forms::tokens::Kind;
use crate::text::pairing::Pairing;

/// No record has more rows than the largest board with a cell on each line, or more cells.
const MOST_CELLS: usize = Size::MAX_SIDE * (Size::MAX_SIDE + 2) + 3;
/// Rows that failed so often to start a board have like tiles or no tiles, and are tried no more.
const MOST_FALSE_STARTS: usize = 8;

impl Paragraph {
    pub(super) fn may_start_at(&self, row: &Row, labels: &[Kind]) -> bool {
        let (rows, last) = (&self.rows[self.seam..], &self.rows[self.rows.len() - 1]);
        let is_repeat =
            2 * labels.iter().filter(|it| self.labels.contains(it)).count() > labels.len();
        let is_preface = Preface::of(row).is_some()
            && row.cells.len() < last.cells.len()
            && (self.gap.is_some() && !self.is_spaced()
                || Preface::of(&rows[0]).is_some_and(|_| rows[0].cells.len() < last.cells.len()));
        match () {
            () if self.cells > MOST_CELLS || self.is_one_line_each() => true,
            () if rows.len() <= 2
                && rows.iter().all(|it| Preface::of(it).is_some())
                && !(rows.len() == 2 && is_repeat) =>
            {
                false
            }
            () if self.is_wide => self.read(rows).is_ok_and(|it| Some(it.cells()) >= self.wanted),
            () if self.false_starts.len() > MOST_FALSE_STARTS && self.gap.is_none() => false,
            () => {
                is_repeat
                    || is_preface
                    || self.gap.is_some() && !self.is_spaced() && self.looks_ended(rows)
                    || row.cells.len() > last.cells.len() + 2
                    || last.has_slashes() && row.has_slashes()
            }
        }
    }

    /// Whether the rows above a gap are a grid, or a line with a fault of its own.
    fn looks_ended(&self, rows: &[Row]) -> bool {
        match rows {
            [_] => self.has_fault(self.seam),
            _ => self.read(rows).is_ok_and(|it| it.misfits == 0),
        }
    }

    fn has_fault(&self, row: usize) -> bool {
        self.settings[row].0.remark.claims.iter().any(|it| it.0 == Claim::Fault)
    }

    /// Whether the rows so far are a record, whatever follows `next`.
    pub(super) fn is_over_before(&self, next: &Row) -> bool {
        let is_list = |row: &Row| {
            let is_board = |it: Reading| {
                it.misfits == 0
                    && it.layout == Layout::default()
                    && (row.has_slashes()
                        || self.has_shape(it.cells())
                            && row.parts.is_empty()
                            && (it.cells() > FEWEST_FLAT_CELLS || row.is_bracketed))
            };
            !row.is_numbering() && self.read(from_ref(row)).is_ok_and(is_board)
        };
        self.is_wide
            || self.cells > MOST_CELLS
            || self.is_one_line_each()
            || matches!(&self.rows[..], [row] if row.has_slashes() && next.has_slashes() || is_list(row))
    }

    /// Decides whether a board starts at the seam, now that its rows have come.
    pub(super) fn settle_seam(&mut self, pairing: &mut Pairing) {
        let seam = take(&mut self.seam);
        if seam == 0 {
            return;
        }
        let (upper, lower) = self.rows.split_at(seam);
        let first = self.read(upper);
        let layout = first.as_ref().map_or(self.last.0, |it| Layout { prefaces: 0, ..it.layout });
        let second = layout::read(lower, self.wanted, layout);
        let is_parted = match (&first, &second) {
            (Ok(first), Ok(second)) => self.is_parted(seam, first, second),
            // Lists that could be read in two ways.
            _ => upper.len() == 1 && lower.len() == 1,
        };
        if !is_parted {
            self.false_starts
                .push(second.map_or(0, |it| if it.misfits == 0 { it.cells() } else { 0 }));
            self.labels = self.rows.iter().flat_map(labels).collect();
            return;
        }
        // A data frame heads flat lists with the very numbers of a solved board.
        if let ([top], [_]) = (upper, lower)
            && top.separator.is_some()
            && top.is_numbering()
            && top.cells[0].kind == Kind::Number(0)
        {
            self.settings[0].0.remark.claims.push((Claim::Fault, top.error(HEADINGS_OR_TILES)));
        }
        self.emit(seam, pairing);
    }

    fn is_parted(&self, seam: usize, first: &Reading, second: &Reading) -> bool {
        let (upper, lower) = self.rows.split_at(seam);
        let (is_first, is_second) = (first.misfits == 0, second.misfits == 0);
        let is_headed = matches!(upper, [top] if top.is_numbering());
        if is_first && is_second && first.cells() == second.cells() {
            // But for the headings and the first index of a frame, which look like small boards.
            return !(is_headed
                && first.cells() == FEWEST_FLAT_CELLS
                && lower[0].filled()[0].kind == Kind::Number(0));
        }
        let is_sized = |rows: &[Row]| matches!(rows, [top, next, ..] if Preface::of(top).is_some() && top.cells.len() < next.cells.len());
        let is_unspaced = upper.len() > 1 && !self.settings[seam - 1].1;
        let reasons = [
            // Each is a board, and the first is not just one row above a grid.
            is_first && is_second && !is_headed && (upper.len() > 1 || lower.len() == 1),
            // There is a gap, and the rows above it have none between them.
            self.settings[seam].1 && (is_first && !is_headed || is_unspaced),
            // There is a gap, and a faulty line stands alone above a grid that has none.
            matches!(self.settings[seam..], [(_, true), (_, false), ..])
                && is_second
                && !is_headed
                && self.has_fault(0),
            // They are of one size, and one has a slip.
            first.cells().abs_diff(second.cells()) <= 1
                && first.cells() > FEWEST_FLAT_CELLS
                && first.is_nearly_valid()
                && second.is_nearly_valid(),
            // Each has its size above it, or a 0 ends such input.
            (is_first || is_second)
                && is_sized(upper)
                && (is_sized(lower)
                    || second.boards.is_empty() && lower[0].cells[0].kind == Kind::Number(0)),
            // The rows above are no board, but boards of one size go on below them.
            is_second
                && (self.false_starts.last() == Some(&second.cells())
                    || upper[0].has_slashes() && lower[0].has_slashes()),
        ];
        reasons.contains(&true) && self.read(&self.rows).is_ok_and(|whole| whole.misfits > 0)
    }
}
