//! Finds where numbers stand, at one scale.

use std::sync::LazyLock;

use ndarray::Axis;

use super::contrast::even_out;
use crate::network::{Kernel, Network};
use crate::projection::{Point, Projection, distance};
use crate::raster::{Raster, View};

/// Each output has the odds' logarithm that a number is centred there, the way to that centre in
/// strides, and the logarithm of its height over `HEIGHT`.
pub const KERNELS: [Kernel; 6] = [
    Kernel::square(6, 2, 16),
    Kernel::square(4, 2, 32),
    Kernel::square(3, 1, 32),
    Kernel::square(3, 1, 32),
    Kernel::square(3, 1, 32),
    Kernel::square(1, 1, 4),
];
/// The side of what one output sees, and how far apart outputs are.
pub const FIELD: usize = 36;
pub const STRIDE: usize = 4;
/// It finds digits of about this many pixels.
pub const HEIGHT: f32 = 11.5;
/// Low, since a spot counts only once it lies on a lattice.
const LEAST_ODDS: f32 = -1.5;
/// An image is taken in strips of so many outputs' rows, which bounds the memory.
const STRIP: usize = 96;

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::load(&KERNELS, include_bytes!("../../weights/finder.bin")));

/// Where a number may stand.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub centre: Point,
    pub height: f32,
    pub odds: f32,
}

/// What the network is shown.
pub fn input(image: &Raster, to_image: &Projection, width: usize, height: usize) -> View {
    let mut view = image.view(to_image, width, height);
    even_out(&mut view, HEIGHT as usize);
    view
}

/// Adds the numbers that are about `HEIGHT * step` high to `spots`, which stay best first, with
/// one for each place.
pub fn find(image: &Raster, step: f32, spots: &mut Vec<Spot>) {
    let [cols, rows] = image.extent().map(|length| (length / step) as usize / STRIDE + 1);
    let seen = |outputs: usize| (outputs - 1) * STRIDE + FIELD;
    let (margin, stride) = (FIELD as f32 / 2.0 * step, STRIDE as f32 * step);
    for top in (0..rows).step_by(STRIP) {
        let to_image = Projection::scaled([-margin, top as f32 * stride - margin], step);
        let view = input(image, &to_image, seen(cols), seen(STRIP.min(rows - top)));
        let outputs = NETWORK.apply(view.insert_axis(Axis(0)));
        for (at, output) in outputs.rows().into_iter().enumerate() {
            if output[0] > LEAST_ODDS {
                let centre = [(at % cols) as f32 + output[1], (top + at / cols) as f32 + output[2]];
                let height = HEIGHT * step * output[3].exp();
                spots.push(Spot { centre: centre.map(|at| at * stride), height, odds: output[0] });
            }
        }
    }
    spots.sort_by(|a, b| b.odds.total_cmp(&a.odds));
    let mut kept: Vec<Spot> = Vec::new();
    for spot in spots.drain(..) {
        if kept.len() < MOST_SPOTS && !kept.iter().any(|better| better.overlaps(&spot)) {
            kept.push(spot);
        }
    }
    *spots = kept;
}

/// Several times the cells of the largest board. A page of figures has more.
const MOST_SPOTS: usize = 500;

impl Spot {
    pub fn chance(&self) -> f32 {
        1.0 / (1.0 + (-self.odds).exp())
    }

    fn overlaps(&self, other: &Self) -> bool {
        let (low, high) = (self.height.min(other.height), self.height.max(other.height));
        high < 2.0 * low && distance(self.centre, other.centre) < 0.8 * high
    }
}
