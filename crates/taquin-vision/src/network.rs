//! A stack of convolutions, with a rectifier after each but the last.

use std::array::from_fn;

use half::f16;
use multiversion::multiversion;
use ndarray::{Array1, Array2, Array4, ArrayView2, Axis, CowArray, Ix2};

/// Images, rows, columns and channels.
pub type Tensor = Array4<f32>;

/// The sums for so many outputs and channels stay in the processor's registers.
const OUTPUTS: usize = 6;
const LANES: usize = 16;

/// A convolution without padding.
#[derive(Clone, Copy)]
pub struct Kernel {
    pub rows: usize,
    pub cols: usize,
    pub stride: usize,
    pub channels: usize,
}

pub struct Layer {
    pub kernel: Kernel,
    /// A row for each value of a patch, and a column for each channel of the output.
    pub weights: Array2<f32>,
    pub biases: Array1<f32>,
}

pub struct Network {
    pub layers: Vec<Layer>,
}

impl Kernel {
    pub const fn square(side: usize, stride: usize, channels: usize) -> Self {
        Self { rows: side, cols: side, stride, channels }
    }

    fn output(self, input: &Tensor) -> (usize, usize, usize, usize) {
        let (images, rows, cols, _) = input.dim();
        let fitting = |length: usize, side: usize| (length - side) / self.stride + 1;
        (images, fitting(rows, self.rows), fitting(cols, self.cols), self.channels)
    }

    /// Where an output's patch begins among `input`'s values.
    pub fn start(self, input: &Tensor, output: usize) -> usize {
        let ((_, rows, cols, channels), (_, down, across, _)) = (input.dim(), self.output(input));
        let (line, col) = (output / across, output % across * self.stride);
        ((line / down * rows + line % down * self.stride) * cols + col) * channels
    }
}

impl Layer {
    pub fn apply(&self, input: &Tensor, is_rectified: bool) -> Tensor {
        let mut output = Tensor::zeros(self.kernel.output(input));
        let floor = if is_rectified { 0.0 } else { f32::MIN };
        convolve(self, input, floor, output.as_slice_mut().expect("it is new"));
        output
    }
}

/// With zeros for as many more channels as fill the lanes.
fn in_lanes(rows: ArrayView2<'_, f32>) -> CowArray<'_, f32, Ix2> {
    if rows.ncols().is_multiple_of(LANES) {
        return rows.into();
    }
    let shape = (rows.nrows(), rows.ncols().next_multiple_of(LANES));
    Array2::from_shape_fn(shape, |at| rows.get(at).copied().unwrap_or(0.0)).into()
}

/// Works on the input where it lies, since gathering its patches takes longer than the sums.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn convolve(layer: &Layer, input: &Tensor, floor: f32, output: &mut [f32]) {
    let (kernel, channels) = (layer.kernel, layer.kernel.channels);
    let values = input.as_slice().expect("tensors are in standard order");
    let (run, line) = (kernel.cols * input.dim().3, input.dim().2 * input.dim().3);
    let last = output.len() / channels - 1;
    let (all_weights, all_biases) =
        (in_lanes(layer.weights.view()), in_lanes(layer.biases.view().insert_axis(Axis(0))));
    let all_weights =
        all_weights.as_slice().expect("it is in standard order").as_chunks::<LANES>().0;
    let all_biases = all_biases.as_slice().expect("it is one row").as_chunks::<LANES>().0;
    for (part, &biases) in all_biases.iter().enumerate() {
        let first = part * LANES;
        for (block, output) in output.chunks_mut(OUTPUTS * channels).enumerate() {
            let starts: [usize; OUTPUTS] =
                from_fn(|i| kernel.start(input, (block * OUTPUTS + i).min(last)));
            let mut sums = [biases; OUTPUTS];
            for (row, weights) in all_weights.chunks_exact(run * all_biases.len()).enumerate() {
                let mut runs = [&values[..run]; OUTPUTS];
                for i in 0..OUTPUTS {
                    runs[i] = &values[starts[i] + row * line..][..run];
                }
                for (at, weights) in (0..run).zip(weights.chunks_exact(all_biases.len())) {
                    let weights = &weights[part];
                    for i in 0..OUTPUTS {
                        let value = runs[i][at];
                        sums[i] = from_fn(|lane| sums[i][lane] + value * weights[lane]);
                    }
                }
            }
            for (output, sums) in output.chunks_mut(channels).zip(sums) {
                output[first..]
                    .iter_mut()
                    .zip(sums)
                    .for_each(|(value, sum)| *value = sum.max(floor));
            }
        }
    }
}

impl Network {
    /// A network on three channels. `next` is told how many inputs the layer's outputs have.
    pub fn new(kernels: &[Kernel], mut next: impl FnMut(usize) -> f32) -> Self {
        let mut channels = 3;
        let layers = kernels.iter().map(|&kernel| {
            let inputs =
                kernel.rows * kernel.cols * std::mem::replace(&mut channels, kernel.channels);
            let weights = Array2::from_shape_simple_fn((inputs, kernel.channels), || next(inputs));
            let biases = Array1::from_shape_simple_fn(kernel.channels, || next(inputs));
            Layer { kernel, weights, biases }
        });
        Self { layers: layers.collect() }
    }

    /// `stored` has each layer's weights and then its biases, as little-endian 16-bit floats.
    pub fn load(kernels: &[Kernel], stored: &[u8]) -> Self {
        let mut values = stored.as_chunks().0.iter().map(|&pair| f16::from_le_bytes(pair).to_f32());
        Self::new(kernels, |_| values.next().expect("the weights fit the kernels"))
    }

    pub fn stored(&self) -> Vec<u8> {
        let values = self.layers.iter().flat_map(|layer| layer.weights.iter().chain(&layer.biases));
        values.flat_map(|&value| f16::from_f32(value).to_le_bytes()).collect()
    }

    pub fn apply(&self, input: Tensor) -> Tensor {
        let last = self.layers.len() - 1;
        self.layers
            .iter()
            .enumerate()
            .fold(input, |input, (i, layer)| layer.apply(&input, i < last))
    }
}

/// Turns scores into the logarithms of chances that add up to 1.
pub fn log_softmax(scores: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let total = top + scores.iter().map(|score| (score - top).exp()).sum::<f32>().ln();
    scores.iter_mut().for_each(|score| *score -= total);
}

#[cfg(test)]
mod tests {
    use ndarray::s;

    use super::*;

    #[test]
    fn a_layer_gives_the_product_of_its_patches_and_its_weights() {
        let mut count = 0.0_f32;
        let mut next = |_| {
            count += 1.0;
            count.sin()
        };
        let input = Tensor::from_shape_simple_fn((2, 9, 11, 3), || next(0));
        for channels in [4, 16, 21, 32] {
            let kernel = Kernel { rows: 3, cols: 4, stride: 2, channels };
            let layer = &Network::new(&[kernel], &mut next).layers[0];
            let output = layer.apply(&input, false);
            assert_eq!(output.dim(), (2, 4, 4, channels));
            for ((image, row, col, channel), value) in output.indexed_iter() {
                let patch = input.slice(s![image, 2 * row..2 * row + 3, 2 * col..2 * col + 4, ..]);
                let products = patch.iter().zip(layer.weights.column(channel)).map(|(a, b)| a * b);
                assert!((products.sum::<f32>() + layer.biases[channel] - value).abs() < 1e-3);
            }
        }
    }
}
