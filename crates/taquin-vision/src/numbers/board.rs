//! Which sites of a lattice are a board, and which tile is at each.

use std::collections::BTreeMap;

use ndarray::Array2;

use super::around::further_line;
use super::lattice::{Site, between};
use super::reader::Chances;
use crate::Hints;
use crate::assignment::Assignment;
use crate::error::Error;
use crate::projection::{Point, Projection, corners};
use crate::raster::Raster;
use crate::reading::{LONGEST_SIDE, Reading, Shape};

/// The cost of a number that stands in line with the board, and is not part of it.
const STRAY: f32 = 5.0;
/// No one cell costs more than this when rectangles are compared, or a board with one wrong tile
/// would lose to a part of itself.
const WORST_CELL: f32 = 9.0;
/// A cell that costs this much more than its own best reading shows something else.
const CONTRADICTION: f32 = 11.0;
/// No cell costs more as any tile, or one wrong number would push others out of their places.
const OTHER_NUMBER: f32 = 14.0;
/// A cell that costs more than this was read mostly by what the others left over.
const GUESSED: f32 = 2.5;
/// And one that costs more than this looks unlike its tile.
const UNLIKE: f32 = 6.0;
const CELLS_PER_GUESS: usize = 9;
/// A board's cells cost less than this on average.
const MOST_MEAN_COST: f32 = 1.8;
/// And so many of its numbers cost less than this, or any picture might pass for a small board.
const FEWEST_LEGIBLE: usize = 4;
const LEGIBLE: f32 = 0.7;
/// A reading that costs less than this is plain to see.
const PLAIN: f32 = 0.05;
/// So many rectangles are tried, of those that hold the most numbers and the fewest gaps.
const RECTANGLES: usize = 6;
/// A grid is still read, in doubt, if no more cells fit no board: one that is wrong, and its twin.
const MOST_MISFITS: usize = 2;

/// A grid that is no board.
pub struct Fault {
    pub why: Error,
    /// In the image.
    pub middle: Point,
    pub pitch: f32,
}

struct Candidate {
    low: Site,
    high: Site,
    cells: Vec<Chances>,
    /// What the blank may show: the user's number, or else the one after the last tile's.
    label: usize,
    tiles: Assignment,
}

fn shape(low: Site, high: Site) -> Shape {
    ((high[1] - low[1] + 1) as usize, (high[0] - low[0] + 1) as usize)
}

/// The blank shows nothing, or 0, or the number `label`.
fn cost(cell: &Chances, tile: usize, label: usize) -> f32 {
    -if tile == 0 { cell.of_none().max(cell.of(0)).max(cell.of(label)) } else { cell.of(tile) }
}

/// Reads the sites as a board. `None` if they do not look like one.
pub fn read(
    sites: &BTreeMap<Site, Chances>,
    found: &dyn Fn(Site) -> f32,
    (image, to_image): (&Raster, &Projection),
    hints: Hints,
) -> Option<Result<Reading, Fault>> {
    let wanted = hints.shape;
    let outside = |cell: &Chances| (-cell.of_none()).min(STRAY);
    let candidates = rectangles(sites, wanted).into_iter().map(|(low, high)| {
        let cells: Vec<Chances> = between(low, high).map(|site| sites[&site]).collect();
        let count = cells.len();
        let label = hints.blank.unwrap_or(count);
        let costs = Array2::from_shape_fn((count, count), |(at, tile)| {
            cost(&cells[at], tile, label).min(OTHER_NUMBER)
        });
        let tiles = Assignment::new(costs);
        let gain = |at: usize| outside(&cells[at]) - tiles.cost(at).min(WORST_CELL);
        let gain: f32 = (0..count).map(gain).sum();
        let candidate = Candidate { low, high, cells, label, tiles };
        (gain - if candidate.is_full(hints) { WORST_CELL } else { 0.0 }, candidate)
    });
    let best = candidates.max_by(|a, b| a.0.total_cmp(&b.0))?.1;
    let (shape @ (rows, cols), count) = (shape(best.low, best.high), best.cells.len());
    let mean_cost =
        (0..count).map(|at| best.tiles.cost(at).min(WORST_CELL)).sum::<f32>() / count as f32;
    let legible = (0..count)
        .filter(|&at| best.tiles.columns[at] != 0 && best.tiles.cost(at) < LEGIBLE)
        .count();
    let guessed = Vec::from_iter((0..count).filter(|&at| best.tiles.cost(at) > GUESSED));
    let fault = best.contradiction(cols);
    let middle = [0, 1].map(|i| (best.low[i] + best.high[i]) as f32 / 2.0);
    let refused = |why| {
        Err(Fault { why, middle: to_image.apply(middle), pitch: to_image.magnification(middle) })
    };
    if best.is_full(hints) && fault.is_none() && legible >= FEWEST_LEGIBLE {
        return Some(refused(Error::NoBlank { rows, cols }));
    } else if let Some((cause, _)) = fault.clone().filter(|_| {
        guessed.len() > MOST_MISFITS.min(count / 6)
            || legible < FEWEST_LEGIBLE
            || best.is_full(hints)
    }) {
        let plain = best.cells.iter().filter(|cell| -cell.of(cell.likeliest()) < GUESSED / 5.0);
        let is_grid = count >= 6 && 4 * plain.count() >= 3 * count;
        return is_grid.then_some(refused(Error::Contradiction { rows, cols, cause }));
    } else if mean_cost > MOST_MEAN_COST
        || best.is_full(hints)
        || legible < FEWEST_LEGIBLE.min(count - 1)
    {
        return None;
    } else if wanted.is_some_and(|wanted| wanted != shape) {
        return Some(refused(Error::OtherSize { rows, cols }));
    }
    let place = corners(best.low.map(|at| at as f32 - 0.5), best.high.map(|at| at as f32 + 0.5));
    let tiles = best.tiles.columns.iter().map(|&tile| tile as u16).collect();
    let place = place.map(|corner| to_image.apply(corner));
    let mut reading = Reading::new(shape, tiles, place, |a, b| best.tiles.margin(a, b));
    // Where the others are sure, a few tiles that are hard to read are settled among themselves.
    let is_unlike = |&at: &usize| best.tiles.cost(at) > UNLIKE;
    if guessed.len() > count.div_ceil(CELLS_PER_GUESS) || guessed.iter().any(is_unlike) {
        reading.doubt(guessed);
    }
    // Nothing shows that a line belongs to the board if none of its tiles can be read.
    let row = |first: usize| Vec::from_iter(first..first + cols);
    let column = |first: usize| Vec::from_iter((first..count).step_by(cols));
    let is_legible = |&at: &usize| best.tiles.columns[at] != 0 && best.tiles.cost(at) < LEGIBLE;
    let outer = [row(0), row(count - cols), column(0), column(cols - 1)];
    reading.doubt(
        outer.into_iter().filter(|line| line.len() > 2 && !line.iter().any(is_legible)).flatten(),
    );
    let beyond = || {
        let (side, cells) = further_line((image, to_image), sites, found, [best.low, best.high])?;
        Some((format!("the grid seems to go on {side} these {rows}x{cols} cells"), cells))
    };
    // A size that the user gave says where the board ends.
    if let Some((cause, cells)) = fault.or_else(|| wanted.is_none().then(beyond)?) {
        reading.doubt(cells);
        reading.cause = Some(cause);
    }
    Some(Ok(reading))
}

/// Three numbers are a board only if the user says so.
fn rectangles(sites: &BTreeMap<Site, Chances>, wanted: Option<Shape>) -> Vec<(Site, Site)> {
    let votes: BTreeMap<Site, f32> =
        sites.iter().map(|(&site, cell)| (site, 1.0 - 2.0 * cell.of_none().exp())).collect();
    let mut all = Vec::new();
    for &low in sites.keys() {
        let highs = between(low.map(|at| at + 1), low.map(|at| at + LONGEST_SIDE as i32 - 1));
        for high in highs.filter(|high| sites.contains_key(high)) {
            let is_wanted = wanted == Some(shape(low, high));
            if is_wanted || shape(low, high) != (2, 2) {
                let sum: f32 = between(low, high).map(|site| votes[&site]).sum();
                all.push((sum + if is_wanted { 1.0 } else { 0.0 }, low, high));
            }
        }
    }
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    // An empty line parts two boards.
    let has_no_gap = |&(_, low, high): &(f32, Site, Site)| {
        let is_empty = |from, to| between(from, to).all(|site| -sites[&site].of_none() < PLAIN);
        (low[0] + 1..high[0]).all(|col| !is_empty([col, low[1]], [col, high[1]]))
            && (low[1] + 1..high[1]).all(|row| !is_empty([low[0], row], [high[0], row]))
    };
    all.into_iter().filter(has_no_gap).take(RECTANGLES).map(|(_, low, high)| (low, high)).collect()
}

impl Candidate {
    /// Whether its blank shows a number that the user has not named.
    fn is_full(&self, hints: Hints) -> bool {
        let blank = self.tiles.columns.iter().zip(&self.cells).find(|it| *it.0 == 0);
        hints.blank.is_none()
            && blank.is_some_and(|(_, cell)| cell.of(self.label) > -cost(cell, 0, 0).min(GUESSED))
    }

    /// What is plainly not a board's, if anything is, and the cells that show it.
    fn contradiction(&self, cols: usize) -> Option<(String, Vec<usize>)> {
        let count = self.cells.len();
        let shown = |at: usize| {
            let (cell, number) = (&self.cells[at], self.cells[at].likeliest());
            let what = if cell.of_none() > cell.of(number) {
                "no number".into()
            } else {
                number.to_string()
            };
            format!("row {}, column {} shows {what}", at / cols + 1, at % cols + 1)
        };
        let loss = |at: usize| {
            let cell = &self.cells[at];
            self.tiles.cost(at) + cell.of_none().max(cell.of(cell.likeliest()))
        };
        let is_blank = |at: usize| cost(&self.cells[at], 0, self.label) < PLAIN;
        let blank = self.tiles.columns.iter().position(|&tile| tile == 0)?;
        // Beside an empty cell, a 0 is more likely a misread 8.
        let is_zero = |at: usize| -self.cells[at].of(0) < PLAIN;
        let is_second_blank = |at: usize| {
            at != blank && is_blank(at) && is_blank(blank) && (is_zero(blank) || !is_zero(at))
        };
        // One wrong tile may be passed along a chain of cells, so that each loses only a little.
        let is_plain = |&at: &usize| self.tiles.cost(at) - loss(at) < PLAIN;
        let is_chain = (0..count).filter(is_plain).map(loss).sum::<f32>() > CONTRADICTION;
        let shows = |at: usize| self.cells[at].likeliest();
        let is_repeat = |at: usize| {
            loss(at) > PLAIN
                && (0..count).any(|it| it != at && it != blank && shows(it) == shows(at))
        };
        let wrong = (0..count).find(|&at| {
            is_second_blank(at)
                || loss(at) > CONTRADICTION
                || is_chain && is_plain(&at) && is_repeat(at)
        })?;
        let is_unseen = |&tile: &usize| (0..count).all(|at| is_blank(at) || shows(at) != tile);
        let missing = Some(self.tiles.columns[wrong]).filter(|tile| *tile == 0 || is_unseen(tile));
        let is_twin = |&at: &usize| {
            at == wrong
                || if is_second_blank(wrong) {
                    at == blank
                } else {
                    at != blank && shows(at) == shows(wrong)
                }
        };
        Some((
            match missing
                .or_else(|| (1..count).find(is_unseen))
                .unwrap_or(self.tiles.columns[wrong])
            {
                0 => format!("{}, and no cell is empty", shown(wrong)),
                tile if is_second_blank(wrong) => {
                    format!(
                        "{}, {}, and no cell shows {tile}",
                        shown(wrong.min(blank)),
                        shown(wrong.max(blank))
                    )
                }
                tile => format!("{}, and no cell shows {tile}", shown(wrong)),
            },
            (0..count).filter(is_twin).collect(),
        ))
    }
}
