//! Sweep: bring tiles home in order, band by band, until what is left suits a whole-board beam.
//!
//! Tiles just ahead of the front, and all behind it, weigh more, and the blank is drawn to the
//! first tile that is not home. The learned score sorts the rest on the way.

use super::field::{Field, KEYS, Spot, apart, key, keyed};
use super::rolling::{Pilot, Rolling};
use super::width::Width;
use crate::board::{Position, Rect};
use crate::control::Control;
use crate::reduce::Side;

/// Levels between looks at the front.
const STRIDE: usize = 2;
/// A first guess, for sharing out time.
pub(super) const MOVES_PER_TILE: usize = 5;

// The guidance is weak on purpose, since the network knows better how to sort what is nearby.
// The figures are in score units, and were tuned on random 20x20 to 24x24 boards.

/// For each step from home of a tile at or behind the front, and a part of it for the next few.
const WEIGHT: i32 = 90;
const WEIGHTS_AHEAD: [i32; 4] = [57, 33, 16, 6];
/// For each step beyond [`SLACK`] between the blank and the first tile that is not home.
const PULL: i32 = 45;
const SLACK: i32 = 2;
/// For each tile that is home in an unbroken run, counted from [`BEHIND`] tiles behind the front.
const REWARD: i32 = 75;
const BEHIND: usize = 8;
/// After each this many levels without progress, the tile at the front weighs more.
const PATIENCE: usize = 42;
/// What a move typically gains or loses.
const TYPICAL_CHANGE: i32 = 300;

/// The cells to fix, and what is left after them.
pub(super) struct Route {
    pub order: Vec<Spot>,
    pub lines: Vec<Line>,
    pub rest: Rect,
}

/// A row or column of a band.
pub(super) struct Line {
    pub of: Rect,
    pub side: Side,
    /// How many cells of the order are fixed once its band is.
    pub band_end: usize,
}

impl Route {
    /// Peels rows and then columns, away from the blank's home, until `rows` x `cols` are left.
    pub fn new(position: &Position, rows: usize, cols: usize, band: usize) -> Self {
        let home = position.size.row_col(position.blank_home());
        let mut route =
            Self { order: Vec::new(), lines: Vec::new(), rest: Rect::whole(position.size) };
        while route.rest.rows > rows || route.rest.cols > cols {
            let rect = route.rest;
            let among_rows = rect.rows > rows;
            let side = Side::farthest(rect, home, among_rows);
            let (spare, length) = if among_rows {
                (rect.rows - rows, rect.cols)
            } else {
                (rect.cols - cols, rect.rows)
            };
            let depth = spare.div_ceil(spare.div_ceil(band));
            let cell = |along: usize, inward: usize| {
                let (row, col) = match side {
                    Side::Top => (inward, along),
                    Side::Bottom => (rect.rows - 1 - inward, along),
                    Side::Left => (along, inward),
                    Side::Right => (along, rect.cols - 1 - inward),
                };
                [(rect.top + row) as u8, (rect.left + col) as u8]
            };
            let from = route.order.last().copied().unwrap_or([0, 0]);
            let backwards = apart(from, cell(length - 1, 0)) < apart(from, cell(0, 0));
            for step in 0..length {
                let along = if backwards { length - 1 - step } else { step };
                route.order.extend((0..depth).map(|inward| cell(along, inward)));
            }
            route.lines.extend((0..depth).map(|line| Line {
                of: side.peel(rect, line),
                side,
                band_end: route.order.len(),
            }));
            route.rest = side.peel(rect, depth);
        }
        route
    }
}

struct Sweep<'a> {
    order: &'a [Spot],
    /// The best member has had every tile before this home.
    front: usize,
    weights: Box<[i32; KEYS]>,
    /// Changes of weight that the members' scores do not show yet.
    pending: Vec<(Spot, i32)>,
}

impl Pilot for Sweep<'_> {
    /// Where the first tile is that is not home, and how many before it are.
    type Outlook = (Spot, i32);

    #[inline(always)]
    fn look(&self, field: &Field) -> (Self::Outlook, i32) {
        let mut adjustment = 0;
        for &(home, change) in &self.pending {
            adjustment += change * apart(field.spot_of(home), home);
        }
        let first = self.front.saturating_sub(BEHIND);
        let next = self.first_astray(field, first).min(self.order.len() - 1);
        ((field.spot_of(self.order[next]), (next - first) as i32), adjustment)
    }

    fn looked(&mut self) {
        self.pending.clear();
    }

    #[inline(always)]
    fn weight(&self, home: Spot) -> i32 {
        self.weights[key(home)]
    }

    #[inline(always)]
    fn bias(&self, &(wanted, placed): &Self::Outlook, blank: Spot) -> i32 {
        PULL * (apart(blank, wanted) - SLACK).max(0) - REWARD * placed
    }
}

impl Sweep<'_> {
    /// Looks a limited way, so that a sorted stretch costs no more than any other.
    #[inline(always)]
    fn first_astray(&self, field: &Field, mut index: usize) -> usize {
        let end = self.order.len().min(index + 2 * BEHIND);
        while index < end && field.spot_of(self.order[index]) == self.order[index] {
            index += 1;
        }
        index
    }

    /// `urgency` multiplies the weight of the tile at the front.
    fn reweigh(&mut self, old_front: usize, urgency: i32) {
        let behind = std::iter::repeat_n(WEIGHT, self.front - old_front);
        let weights = behind.chain([WEIGHT * urgency]).chain(WEIGHTS_AHEAD);
        for (&home, weight) in self.order[old_front..].iter().zip(weights) {
            let change = weight - std::mem::replace(&mut self.weights[key(home)], weight);
            if change != 0 {
                self.pending.push((home, change));
            }
        }
    }
}

/// Sweeps from `order[start]`. Returns how far it got before it stalled or had to stop.
pub(super) fn run(
    beam: &mut Rolling,
    order: &[Spot],
    start: usize,
    width: &mut Width,
    moves_after: usize,
    control: &Control,
) -> usize {
    let mut sweep = Sweep { order, front: start, weights: keyed(0), pending: Vec::new() };
    sweep.reweigh(0, 1);
    // The tiles behind the front are home already.
    sweep.pending.drain(..start);
    beam.scoring.set_typical_change(TYPICAL_CHANGE);
    let size = beam.field.size();
    let (mut levels, mut waited) = (0, 0);
    while sweep.front < order.len() && waited < 40 * PATIENCE + 8 * (size.rows() + size.cols()) {
        let per_tile = (levels + 100 * MOVES_PER_TILE) as f64 / (sweep.front - start + 100) as f64;
        let levels_left = (per_tile * (order.len() - sweep.front) as f64) as usize + moves_after;
        let Some(next) = width.next(STRIDE * beam.members(), STRIDE, levels_left, control) else {
            break;
        };
        beam.advance(&mut sweep, next, STRIDE);
        (levels, waited) = (levels + STRIDE, waited + STRIDE);
        let old_front = sweep.front;
        sweep.front = sweep.first_astray(beam.best(), old_front);
        if sweep.front > old_front {
            waited = 0;
        }
        if waited % PATIENCE == 0 {
            sweep.reweigh(old_front, 1 + (waited / PATIENCE) as i32);
        }
    }
    sweep.front
}
