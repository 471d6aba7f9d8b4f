//! Sweep: bring tiles home in order, band by band, until what is left suits a whole-board beam.
//!
//! Tiles just ahead of the front, and all behind it, weigh more, and the blank is drawn to the
//! first tile that is not home. The learned score sorts the rest on the way.

use super::field::{Field, KEYS, Spot, apart, key, keyed};
use super::p;
use super::rolling::{Guide, Rolling};
use super::width::Width;
use crate::board::{Position, Rect};
use crate::control::Control;
use crate::reduce::Side;

/// Levels between looks at the front.
const STRIDE: usize = 2;

/// The cells to fix, and what is left after them.
pub(super) struct Route {
    pub order: Vec<Spot>,
    /// Each line in turn, with the rectangle that it is a side of and the cells up to its band's end.
    pub lines: Vec<(Rect, Side, usize)>,
    pub rest: Rect,
}

impl Route {
    /// Peels rows and then columns, away from the blank's home, until `rows` x `cols` are left.
    pub fn new(position: &Position, rows: usize, cols: usize) -> Self {
        let home = position.size.row_col(position.blank_home());
        let mut route = Self { order: Vec::new(), lines: Vec::new(), rest: Rect::whole(position.size) };
        while route.rest.rows > rows || route.rest.cols > cols {
            let rect = route.rest;
            let among_rows = rect.rows > rows;
            let side = Side::farthest(rect, home, among_rows);
            let (spare, length) = if among_rows { (rect.rows - rows, rect.cols) } else { (rect.cols - cols, rect.rows) };
            let depth = spare.min(p("BAND", 2.0) as usize);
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
            route.lines.extend((0..depth).map(|line| (side.peel(rect, line), side, route.order.len())));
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
    ahead: usize,
    behind: usize,
    weight: f64,
    power: f64,
    pull: i32,
    slack: i32,
    reward: i32,
}

impl Guide for Sweep<'_> {
    /// Where the first tile is that is not home, and how many before it are.
    type Outlook = (Spot, i32);

    #[inline(always)]
    fn look(&self, field: &Field) -> (Self::Outlook, i32) {
        let mut adjustment = 0;
        for &(home, change) in &self.pending {
            adjustment += change * apart(field.spot_of(home), home);
        }
        let first = self.front.saturating_sub(self.behind);
        let next = self.first_astray(field, first).min(self.order.len() - 1);
        ((field.spot_of(self.order[next]), (next - first) as i32), adjustment)
    }

    #[inline(always)]
    fn weight(&self, home: Spot) -> i32 {
        self.weights[key(home)]
    }

    #[inline(always)]
    fn bias(&self, &(wanted, placed): &Self::Outlook, blank: Spot) -> i32 {
        self.pull * (apart(blank, wanted) - self.slack).max(0) - self.reward * placed
    }
}

impl Sweep<'_> {
    /// Looks a limited way, so that a sorted stretch costs no more than any other.
    #[inline(always)]
    fn first_astray(&self, field: &Field, mut index: usize) -> usize {
        let end = self.order.len().min(index + self.behind + self.ahead);
        while index < end && field.spot_of(self.order[index]) == self.order[index] {
            index += 1;
        }
        index
    }

    /// `urgency` multiplies the weight of the tile at the front.
    fn reweigh(&mut self, old_front: usize, urgency: f64) {
        for index in old_front..self.order.len().min(self.front + self.ahead) {
            let share = match index.checked_sub(self.front) {
                None => 1.0,
                Some(0) => urgency,
                Some(ahead) => (1.0 - ahead as f64 / self.ahead as f64).powf(self.power),
            };
            let (home, weight) = (self.order[index], (self.weight * share) as i32);
            let change = weight - std::mem::replace(&mut self.weights[key(home)], weight);
            if change != 0 {
                self.pending.push((home, change));
            }
        }
    }
}

/// Sweeps from `order[start]`. Returns how far it got before it stalled or had to stop.
pub(super) fn run(beam: &mut Rolling, order: &[Spot], start: usize, width: &mut Width, moves_after: usize, control: &Control) -> usize {
    let mut sweep = Sweep { order, front: start, weights: keyed(0), pending: Vec::new(),
        ahead: p("AHEAD", 12.0) as usize, behind: p("BEHIND", 4.0) as usize, weight: p("WEIGHT", 200.0), power: p("POWER", 1.0), pull: p("PULL", 60.0) as i32, slack: p("SSLACK", 2.0) as i32, reward: p("REWARD", 100.0) as i32 };
    sweep.reweigh(0, 1.0);
    let size = beam.field.size();
    let patience = p("PATIENCE", 40.0) as usize;
    let (mut levels, mut waited) = (0, 0);
    while sweep.front < order.len() && waited < 40 * patience + 8 * (size.rows() + size.cols()) {
        let per_tile = (levels + 800) as f64 / (sweep.front - start + 100) as f64;
        let levels_left = (per_tile * (order.len() - sweep.front) as f64) as usize + moves_after;
        let Some(next) = width.next(STRIDE * beam.members(), STRIDE, levels_left, control) else { break };
        for _ in 0..STRIDE {
            if beam.advance(&sweep, next, 1) {
                sweep.pending.clear();
            } else {
                beam.forget();
            }
        }
        (levels, waited) = (levels + STRIDE, waited + STRIDE);
        let old_front = sweep.front;
        sweep.front = sweep.first_astray(beam.best(), old_front);
        if sweep.front > old_front {
            waited = 0;
        }
        if waited % patience.next_multiple_of(STRIDE) == 0 {
            sweep.reweigh(old_front, 1.0 + (waited / patience) as f64);
        }
    }
    sweep.front
}
