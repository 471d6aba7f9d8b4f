//! Makes faint and bold ink look alike to the networks.

use ndarray::{Array3, Axis};

use crate::raster::View;

/// Differences much below this, of 1, are noise and stay small.
const FAINTEST: f32 = 0.03;

/// Takes from each pixel the mean of those within `reach`, and divides by their spread. The
/// channels become brightness and two of hue, since ink may differ from its ground in hue alone.
pub fn even_out(view: &mut View, reach: usize) {
    for pixel in pixels::<3>(view) {
        let [red, green, blue] = *pixel;
        *pixel =
            [(red + green + blue) / 3.0, (red - green) / 2.0, (red + green) / 4.0 - blue / 2.0];
    }
    *view -= &box_mean::<3>(view, reach);
    let (rows, cols, _) = view.dim();
    let energy = pixels::<3>(view).iter().map(|pixel| pixel.iter().map(|v| v * v).sum()).collect();
    let energy = Array3::from_shape_vec((rows, cols, 1), energy).expect("one for each pixel");
    let energy = box_mean::<1>(&energy, reach);
    for (pixel, energy) in pixels::<3>(view).iter_mut().zip(energy.as_slice().expect("it is new")) {
        let gain = (energy.max(0.0).sqrt() + FAINTEST).recip();
        *pixel = pixel.map(|value| value * gain);
    }
}

fn pixels<const N: usize>(view: &mut Array3<f32>) -> &mut [[f32; N]] {
    view.as_slice_mut().expect("views are in standard order").as_chunks_mut().0
}

/// By running sums, down and then across.
fn box_mean<const N: usize>(view: &Array3<f32>, reach: usize) -> Array3<f32> {
    let (rows, cols, _) = view.dim();
    let window = |at: usize, length: usize| (at.saturating_sub(reach), length.min(at + reach + 1));
    let mut means = Array3::zeros(view.dim());
    let mut sums = ndarray::Array2::<f32>::zeros((cols, N));
    let (mut totals, mut summed) = (vec![[0.0; N]; cols + 1], (0, 0));
    for (row, line) in pixels::<N>(&mut means).chunks_mut(cols).enumerate() {
        let (top, bottom) = window(row, rows);
        (summed.1..bottom).for_each(|row| sums += &view.index_axis(Axis(0), row));
        (summed.0..top).for_each(|row| sums -= &view.index_axis(Axis(0), row));
        summed = (top, bottom);
        for (col, sum) in sums.as_slice().expect("it is new").as_chunks::<N>().0.iter().enumerate()
        {
            totals[col + 1] = std::array::from_fn(|c| totals[col][c] + sum[c]);
        }
        for (col, mean) in line.iter_mut().enumerate() {
            let (left, right) = window(col, cols);
            let share = (((bottom - top) * (right - left)) as f32).recip();
            *mean = std::array::from_fn(|c| (totals[right][c] - totals[left][c]) * share);
        }
    }
    means
}
