//! Step four: which cell is the blank, and whether each tile is there once.

use super::error::quoted;
use super::line::Cell;
use super::source::{Fault, Source};
use super::tokens::Value;
use crate::board::{Board, Size, TileFault};

pub(super) struct Numbered {
    pub board: Board,
    /// What the text calls tile 1.
    pub first_label: u16,
    pub at: usize,
    pub notice: Option<&'static str>,
}

pub(super) fn first_word(cells: &[Cell], source: &Source) -> Option<Fault> {
    let word = cells
        .iter()
        .find(|cell| matches!(cell.value, Value::Word | Value::Run | Value::Number(u32::MAX)))?;
    let text = quoted(source.text(word.at, word.len));
    Some(Fault::new(
        word.at,
        format!("{text} is not a tile: a tile is a whole number, and the blank is 0 or _"),
    ))
}

/// The blank is a marker, else 0, else the highest number.
pub(super) fn number(
    rows: usize,
    cols: usize,
    cells: &[Cell],
    source: &Source,
) -> Result<Numbered, Fault> {
    let at = cells.first().map_or(source.end() - 1, |cell| cell.at);
    let size = Size::new(rows, cols).map_err(|error| Fault::new(at, error.to_string()))?;
    if let Some(fault) = first_word(cells, source) {
        return Err(fault);
    }
    let count = cells.len() as u32;
    let number = |cell: &Cell| if let Value::Number(n) = cell.value { Some(n) } else { None };
    let has = |tile| cells.iter().any(|cell| number(cell) == Some(tile));
    let mut markers = cells.iter().filter(|cell| number(cell).is_none());
    let (labels, blank) = match (markers.next(), markers.next()) {
        (_, Some(second)) => {
            return Err(Fault::new(second.at, "this is a second blank: a board has one"));
        }
        (Some(marker), _) if has(0) && has(count - 1) => {
            return Err(Fault::new(
                marker.at,
                "this is a second blank, besides the 0: a board has one",
            ));
        }
        (Some(_), _) if has(0) => (0..count - 1, None),
        (Some(_), _) => (1..count, None),
        (None, _) if has(0) || !has(count) => (0..count, Some(0)),
        (None, _) => (1..count + 1, Some(count)),
    };
    if let Some(fault) = TileFault::find(cells.iter().filter_map(number), labels.clone()) {
        let culprit = cells.iter().filter(|cell| number(cell).is_some()).nth(fault.index);
        return Err(Fault::new(culprit.map_or(at, |cell| cell.at), fault.message));
    }
    let first_label = u16::from(blank.is_some() || labels.start == 1);
    let tile = |cell| {
        number(cell)
            .filter(|&n| Some(n) != blank)
            .map_or(0, |n| (n + 1 - u32::from(first_label)) as u16)
    };
    let notice = (blank == Some(count))
        .then_some("there is no 0, so the highest number is taken as the blank");
    Ok(Numbered {
        board: Board::of(size, cells.iter().map(tile).collect()),
        first_label,
        at,
        notice,
    })
}
