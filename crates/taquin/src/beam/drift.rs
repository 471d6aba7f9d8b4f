//! Drift: bring all tiles near their homes, the farthest first, while most moves are useful.
//!
//! Left alone, the blank would be pushed into a corner, because tiles on the whole want to go to
//! the middle, or would circle in a patch that it has sorted. So the mean force on it is
//! cancelled, and it leaves heat behind that drives it on. Unlike a fixed route, that lets it
//! spend its moves where there is most to gain.

use super::field::{Field, KEYS, Spot, apart, key, keyed};
use super::rolling::{Pilot, Rolling, Scoring};
use super::slope::Slope;
use super::width::Width;
use crate::control::Control;

/// Levels between deposits of heat.
const STRIDE: usize = 4;
/// How far a deposit spreads.
const RADIUS: i32 = 2;
/// A deposit's height at its centre, as a part of what a move typically gains or loses: this much,
/// and up to this much more for narrow beams, which are trapped more easily.
const HEAT: (f32, f32) = (0.42, 0.9);
/// The heat that is left after a lap, which is half a move per cell.
const HEAT_KEPT: f32 = 0.9;
/// The mean distance from home at which the sweep does better.
const NEAR: f64 = 1.5;
/// It is slow when, over this many laps, a move gains less than this many steps.
const SLOW: (usize, f64) = (6, 0.25);
/// A slow drift ends, unless tiles are farther than this on average and more heat may help.
const FAR: f64 = 3.0;
const MOST_REHEATING: f32 = 3.0;

struct Drift {
    slope: Slope,
    heat: Box<[i32; KEYS]>,
    sides: [i32; 2],
    /// The heat of one deposit at its centre.
    deposit: i32,
}

impl Pilot for Drift {
    type Outlook = ();

    #[inline(always)]
    fn look(&self, _: &Field) -> ((), i32) {
        ((), 0)
    }

    #[inline(always)]
    fn weight(&self, _: Spot) -> i32 {
        0
    }

    #[inline(always)]
    fn bias(&self, (): &(), blank: Spot) -> i32 {
        self.slope.potential[key(blank)] + self.heat[key(blank)]
    }
}

impl Drift {
    /// Measures the mean force, scales deposits to the gains on offer,
    /// and lets the heat fade. Returns the Manhattan sum.
    fn survey(&mut self, field: &Field, scoring: &mut Scoring, heat: f32) -> usize {
        let size = field.size();
        let (mut manhattan, mut slopes) = (0, 0);
        for (spot, home) in field.tiles() {
            manhattan += apart(spot, home) as usize;
            let force = [0, 1].map(|axis| {
                let (at, home) = (spot[axis], home[axis]);
                let back = scoring.cost_change(at, at.saturating_sub(1), home);
                let on = scoring.cost_change(at, at.saturating_add(1), home);
                slopes += i64::from(back.abs() + on.abs());
                (back - on) / 2
            });
            self.slope.add(spot, force);
        }
        self.slope.settle();
        let typical_change = (slopes / (4 * size.cells() as i64)) as i32;
        scoring.set_typical_change(typical_change);
        self.deposit = (heat * typical_change as f32) as i32;
        for row in self.heat.chunks_mut(256).take(size.rows()) {
            row[..size.cols()]
                .iter_mut()
                .for_each(|heat| *heat = (*heat as f32 * HEAT_KEPT) as i32);
        }
        manhattan
    }

    /// Adds a pyramid of heat, folded back at the edges so that they stay as warm as the middle.
    fn warm(&mut self, centre: Spot) {
        let fold = |axis: usize, offset: i32| {
            let (at, side) = (i32::from(centre[axis]) + offset, self.sides[axis]);
            at.max(-1 - at).min(2 * side - 1 - at).clamp(0, side - 1) as u8
        };
        let unit = self.deposit / (RADIUS + 1).pow(2);
        for down in -RADIUS..=RADIUS {
            for right in -RADIUS..=RADIUS {
                let height = (RADIUS + 1 - down.abs()) * (RADIUS + 1 - right.abs());
                self.heat[key([fold(0, down), fold(1, right)])] += unit * height;
            }
        }
    }
}

/// `levels_after` is about how many levels the later phases will take.
pub(super) fn run(beam: &mut Rolling, width: &mut Width, levels_after: usize, control: &Control) {
    let size = beam.field.size();
    let sides = [size.rows() as i32, size.cols() as i32];
    let mut drift = Drift { slope: Slope::new(size), heat: keyed(0), sides, deposit: 0 };
    let (target, strides) =
        ((NEAR * size.cells() as f64) as usize, size.cells().div_ceil(2 * STRIDE));
    let (mut history, mut reheating) = (Vec::new(), 1.0);
    loop {
        let heat = reheating * (HEAT.0 + HEAT.1 / (width.current as f32).sqrt());
        let manhattan = drift.survey(&beam.field, &mut beam.scoring, heat);
        let earlier = history.len().checked_sub(SLOW.0).map(|index| history[index]);
        let least_gain = (SLOW.1 * (SLOW.0 * strides * STRIDE) as f64) as usize;
        if manhattan <= target {
            return;
        } else if earlier.is_some_and(|earlier| manhattan + least_gain > earlier) {
            if (manhattan as f64) < FAR * size.cells() as f64 || reheating > MOST_REHEATING {
                return;
            }
            reheating *= 1.5;
            history.clear();
        }
        history.push(manhattan);
        let levels_left = (manhattan - target) * 3 / 2 + levels_after;
        for stride in 0..strides {
            drift.warm(beam.field.blank);
            let levels_left = levels_left.saturating_sub(stride * STRIDE);
            let Some(next) = width.next(STRIDE * beam.members(), STRIDE, levels_left, control)
            else {
                return;
            };
            beam.advance(&mut drift, next, STRIDE);
        }
    }
}
