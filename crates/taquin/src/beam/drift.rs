//! Drift: bring all tiles near their homes, the farthest first, while most moves are useful.
//!
//! Left alone, the blank would be pushed into a corner, because tiles on the whole want to go to
//! the middle, or would circle in a patch that it has sorted. So the mean force on it is
//! cancelled, and it leaves heat behind that drives it on. Unlike a fixed route, that lets it
//! spend its moves where there is most to gain.

use super::field::{Field, KEYS, Spot, apart, key, keyed};
use super::p;
use super::rolling::{Guide, Rolling, Scoring};
use super::width::Width;
use crate::control::Control;

/// Levels between deposits of heat.
const STRIDE: usize = 4;

struct Drift {
    /// Per axis, by the blank's row or column: what cancels the mean force.
    potentials: [[i32; 256]; 2],
    heat: Box<[i32; KEYS]>,
    sides: [i32; 2],
    radius: i32,
    /// The heat of one deposit at its centre.
    deposit: i32,
}

impl Guide for Drift {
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
        let [rows, cols] = &self.potentials;
        rows[usize::from(blank[0])] + cols[usize::from(blank[1])] + self.heat[key(blank)]
    }
}

impl Drift {
    /// Measures the mean force between neighbouring lines, scales deposits to the gains on offer,
    /// and lets the heat fade. Returns the Manhattan sum.
    fn survey(&mut self, field: &Field, scoring: &Scoring) -> usize {
        let size = field.size();
        let (mut forces, mut manhattan, mut slopes) = ([[0; 257]; 2], 0, 0);
        for (spot, home) in field.tiles() {
            manhattan += apart(spot, home) as usize;
            for (axis, forces) in forces.iter_mut().enumerate() {
                let (at, home) = (spot[axis], home[axis]);
                let back = scoring.cost_change(at, at.saturating_sub(1), home);
                let on = scoring.cost_change(at, at.saturating_add(1), home);
                forces[usize::from(at)] += back;
                forces[usize::from(at) + 1] -= on;
                slopes += i64::from(back.abs() + on.abs());
            }
        }
        let share = p("FORCE", 1.3) as f32;
        for (axis, across) in [size.cols(), size.rows()].into_iter().enumerate() {
            for line in 1..256 {
                self.potentials[axis][line] = self.potentials[axis][line - 1] - (share * forces[axis][line] as f32) as i32 / (2 * across as i32);
            }
        }
        self.deposit = (p("HOT", 0.8) * slopes as f64 / (4 * size.cells()) as f64) as i32;
        let keep = 1.0 - p("FADE", 0.11) as f32;
        for row in self.heat.chunks_mut(256).take(size.rows()) {
            row[..size.cols()].iter_mut().for_each(|heat| *heat = (*heat as f32 * keep) as i32);
        }
        manhattan
    }

    /// Adds a pyramid of heat, folded back at the edges so that they stay as warm as the middle.
    fn warm(&mut self, centre: Spot) {
        let fold = |axis: usize, offset: i32| {
            let (at, side) = (i32::from(centre[axis]) + offset, self.sides[axis]);
            at.max(-1 - at).min(2 * side - 1 - at).clamp(0, side - 1) as u8
        };
        let (radius, unit) = (self.radius, self.deposit / (self.radius + 1).pow(2));
        for down in -radius..=radius {
            for right in -radius..=radius {
                let height = (radius + 1 - down.abs()) * (radius + 1 - right.abs());
                self.heat[key([fold(0, down), fold(1, right)])] += unit * height;
            }
        }
    }
}

/// Drifts until tiles are `near` cells from home on average, or until it gains too little.
/// `levels_after` is about how many levels the later phases will take.
pub(super) fn run(beam: &mut Rolling, width: &mut Width, near: f64, levels_after: usize, control: &Control) {
    let size = beam.field.size();
    let sides = [size.rows() as i32, size.cols() as i32];
    let mut drift = Drift { potentials: [[0; 256]; 2], heat: keyed(0), sides, radius: p("RAD", 2.0).round() as i32, deposit: 0 };
    let (target, strides) = ((near * size.cells() as f64) as usize, size.cells().div_ceil(2 * STRIDE));
    let mut history = Vec::new();
    loop {
        let manhattan = drift.survey(&beam.field, &beam.scoring);
        let laps = 6;
        let earlier = history.len().checked_sub(laps).map(|index| history[index]);
        let least_gain = (p("MINGAIN", 0.2) * (laps * strides * STRIDE) as f64) as usize;
        if manhattan <= target || earlier.is_some_and(|earlier| manhattan + least_gain > earlier) {
            return;
        }
        history.push(manhattan);
        let levels_left = (manhattan - target) * 4 / 3 + levels_after;
        for stride in 0..strides {
            drift.warm(beam.best().blank);
            let levels_left = levels_left.saturating_sub(stride * STRIDE);
            let Some(next) = width.next(STRIDE * beam.members(), STRIDE, levels_left, control) else { return };
            if !beam.advance(&drift, next, STRIDE) {
                beam.forget();
            }
        }
    }
}
