//! What keeps a drifting blank on the move.
//!
//! Left alone, the blank would be pushed into a corner, because tiles on the whole want to go to
//! the middle, or would circle in a patch that it has sorted. So the mean force on it is
//! cancelled, and it leaves heat behind that drives it on. Unlike a fixed route, that lets it
//! spend its moves where there is most to gain.

use super::field::{Field, KEYS, Spot, key, keyed};
use super::rolling::Pilot;
use super::scoring::Scoring;
use super::slope::Slope;
use crate::puzzle::Size;

/// How far a deposit spreads.
const RADIUS: i32 = 2;
/// The heat that is left after a survey.
const KEPT: f32 = 0.9;

pub(in crate::beam) struct Heat {
    slope: Slope,
    levels: Box<[i32; KEYS]>,
    sides: [i32; 2],
    /// The heat of one deposit at its centre.
    deposit: i32,
}

impl Pilot for Heat {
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
        self.slope.potential[key(blank)] + self.levels[key(blank)]
    }
}

impl Heat {
    pub fn new(size: Size) -> Self {
        let sides = [size.rows() as i32, size.cols() as i32];
        Self { slope: Slope::new(size), levels: keyed(0), sides, deposit: 0 }
    }

    /// Measures the mean force, scales deposits to the gains on offer,
    /// and lets the heat fade.
    pub fn survey(&mut self, field: &Field, scoring: &Scoring, heat: f32) {
        let size = field.size();
        let mut slopes = 0;
        for (spot, home) in field.tiles() {
            let ([row, col], here) = (spot, scoring.cost(spot, home));
            let [up, down] = [
                scoring.cost([row.saturating_sub(1), col], home),
                scoring.cost([row.saturating_add(1), col], home),
            ];
            let [left, right] = [
                scoring.cost([row, col.saturating_sub(1)], home),
                scoring.cost([row, col.saturating_add(1)], home),
            ];
            slopes += [up, down, left, right]
                .into_iter()
                .map(|cost| i64::from((cost - here).abs()))
                .sum::<i64>();
            let force = [(up - down) / 2, (left - right) / 2];
            self.slope.add(spot, force);
        }
        self.slope.settle();
        let typical_change = (slopes / (4 * size.cells() as i64)) as i32;

        self.deposit = (heat * typical_change as f32) as i32;
        for row in self.levels.chunks_mut(256).take(size.rows()) {
            row[..size.cols()].iter_mut().for_each(|heat| *heat = (*heat as f32 * KEPT) as i32);
        }
    }

    /// Adds a pyramid of heat, folded back at the edges so that they stay as warm as the middle.
    pub fn warm(&mut self, centre: Spot) {
        let fold = |axis: usize, offset: i32| {
            let (at, side) = (i32::from(centre[axis]) + offset, self.sides[axis]);
            at.max(-1 - at).min(2 * side - 1 - at).clamp(0, side - 1) as u8
        };
        let unit = self.deposit / (RADIUS + 1).pow(2);
        for down in -RADIUS..=RADIUS {
            for right in -RADIUS..=RADIUS {
                let height = (RADIUS + 1 - down.abs()) * (RADIUS + 1 - right.abs());
                self.levels[key([fold(0, down), fold(1, right)])] += unit * height;
            }
        }
    }
}
