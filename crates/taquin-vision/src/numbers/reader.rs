//! Reads the number at a place.

use std::sync::LazyLock;

use ndarray::Axis;

use super::contrast::even_out;
use crate::network::{Kernel, Network, log_softmax};
use crate::projection::{Point, Projection};
use crate::raster::{Raster, View};

/// The outputs are scores for the tens, and then for the units, of which the last is "no number".
pub const KERNELS: [Kernel; 7] = [
    Kernel::square(4, 2, 32),
    Kernel::square(3, 1, 32),
    Kernel::square(3, 2, 64),
    Kernel::square(3, 1, 96),
    Kernel::square(3, 1, 112),
    Kernel { rows: 2, cols: 5, stride: 1, channels: 192 },
    Kernel::square(1, 1, OUTPUTS),
];
pub const TENS: usize = 10;
pub const OUTPUTS: usize = TENS + 11;
const ROWS: usize = 32;
const COLS: usize = 44;
/// How many of those rows a digit takes.
const HEIGHT: f32 = 18.0;
/// A place is read at these scales, whose errors partly cancel, until it is plain.
const ZOOMS: [f32; 5] = [1.0, 0.88, 1.14, 0.94, 1.07];
/// Anything else that a plain place might show has at most this chance.
const PLAIN_DOUBT: f32 = 1e-3;

/// Textures seldom get plainer than this, and would take most of the time.
const EMPTY_DOUBT: f32 = 0.1;
/// Of a look that shows no number, beside one that plainly does.
const LEAST_WEIGHT: f64 = 0.02;
/// A digit that stands apart is taken for one if it has this chance.
const LEAST_DIGIT: f32 = 0.8;

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::load(&KERNELS, include_bytes!("../../weights/reader.bin")));

/// The logarithms of the chances of what a place shows.
#[derive(Clone, Copy)]
pub struct Chances([f32; OUTPUTS]);

impl Chances {
    pub const NUMBERS: std::ops::Range<usize> = 0..100;

    pub fn of(&self, number: usize) -> f32 {
        if Self::NUMBERS.contains(&number) {
            self.0[number / 10] + self.0[TENS + number % 10]
        } else {
            f32::NEG_INFINITY
        }
    }

    pub fn of_none(&self) -> f32 {
        self.0[OUTPUTS - 1]
    }

    /// With at least this chance of some number. An odd font can look like no number, and yet most
    /// like the right one.
    pub fn at_least(mut self, chance: f32) -> Self {
        let (digits, none) = self.0[TENS..].split_at_mut(OUTPUTS - TENS - 1);
        if none[0] > (-chance).ln_1p() {
            log_softmax(digits);
            digits.iter_mut().for_each(|it| *it += chance.ln());
            none[0] = (-chance).ln_1p();
        }
        self
    }

    /// Of the number that has this one for its tens, if both are plainly single digits.
    pub fn before(&self, units: &Self) -> Option<Self> {
        let is_digit = |it: &Self| it.likeliest() < 10 && it.of(it.likeliest()).exp() > LEAST_DIGIT;
        let mut joined = *units;
        joined.0[..TENS].copy_from_slice(&self.0[TENS..][..TENS]);
        (is_digit(self) && is_digit(units)).then_some(joined)
    }

    /// The likeliest number, even if none is likelier.
    pub fn likeliest(&self) -> usize {
        Self::NUMBERS.max_by(|&a, &b| self.of(a).total_cmp(&self.of(b))).unwrap_or(0)
    }
}

/// What the network is shown. `axes` go across and down, each as long as a digit is high.
pub fn input(image: &Raster, centre: Point, axes: [Point; 2]) -> View {
    let [across, down] = axes.map(|axis| axis.map(|length| length / HEIGHT));
    let origin =
        [0, 1].map(|i| centre[i] - (across[i] * COLS as f32 + down[i] * ROWS as f32) / 2.0);
    let mut view = image.view(&Projection::affine(origin, across, down), COLS, ROWS);
    even_out(&mut view, HEIGHT as usize * 2 / 3);
    view
}

/// The number is at one of the `centres`.
pub fn read(image: &Raster, centres: &[Point], axes: [Point; 2]) -> Chances {
    let all: Vec<_> = centres.iter().map(|&centre| read_at(image, centre, axes)).collect();
    // A look that has missed the number says nothing against one that has found it.
    let weight = |it: &Chances| 1.0 - f64::from(it.of_none()).exp() + LEAST_WEIGHT;
    let total: f64 = all.iter().map(weight).sum();
    let mean =
        |i: usize| all.iter().map(|it| weight(it) * f64::from(it.0[i]).exp()).sum::<f64>() / total;
    Chances(std::array::from_fn(|i| mean(i).ln() as f32))
}

fn read_at(image: &Raster, centre: Point, axes: [Point; 2]) -> Chances {
    let (mut sums, mut chances) = ([0.0; OUTPUTS], Chances([0.0; OUTPUTS]));
    for (count, zoom) in (1..).zip(ZOOMS) {
        let view = input(image, centre, axes.map(|axis| axis.map(|v| v * zoom)));
        let scores = NETWORK.apply(view.insert_axis(Axis(0)));
        sums.iter_mut().zip(&scores).for_each(|(sum, score)| *sum += score);
        chances.0 = sums.map(|sum| sum / count as f32);
        let (tens, units) = chances.0.split_at_mut(TENS);
        log_softmax(tens);
        log_softmax(units);
        if chances.of_none() > -EMPTY_DOUBT || chances.of(chances.likeliest()) > -PLAIN_DOUBT {
            break;
        }
    }
    chances
}
