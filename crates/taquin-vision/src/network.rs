//! A stack of convolutions, with a rectifier after each but the last.

use std::array::from_fn;
use std::ops::Range;

use half::f16;
use multiversion::multiversion;
use ndarray::{Array1, Array2, Array4};

/// Images, rows, columns and channels.
pub type Tensor = Array4<f32>;

/// So many outputs' patches are gathered at once, and then still lie in the processor's cache.
const BAND: usize = 256;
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
    fn start(self, input: &Tensor, output: usize) -> usize {
        let ((_, rows, cols, channels), (_, down, across, _)) = (input.dim(), self.output(input));
        let (line, col) = (output / across, output % across * self.stride);
        ((line / down * rows + line % down * self.stride) * cols + col) * channels
    }

    /// The runs of `input`'s values that make up the patches of some outputs, in order.
    pub fn runs(self, input: &Tensor, outputs: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (_, _, cols, channels) = input.dim();
        outputs.flat_map(move |output| {
            let starts = (self.start(input, output)..).step_by(cols * channels).take(self.rows);
            starts.map(move |start| start..start + self.cols * channels)
        })
    }

    /// A row for each of some outputs, with the values that it sees.
    pub fn patches(self, input: &Tensor, outputs: Range<usize>) -> Array2<f32> {
        let shape = (outputs.len(), self.rows * self.cols * input.dim().3);
        let all = input.as_slice().expect("tensors are in standard order");
        let mut values = Vec::with_capacity(shape.0 * shape.1);
        self.runs(input, outputs).for_each(|run| values.extend_from_slice(&all[run]));
        Array2::from_shape_vec(shape, values).expect("the runs make up the patches")
    }
}

/// Splits so many outputs into bands.
pub fn bands(outputs: usize) -> impl Iterator<Item = Range<usize>> {
    (0..outputs).step_by(BAND).map(move |start| start..outputs.min(start + BAND))
}

impl Layer {
    pub fn apply(&self, input: &Tensor, is_rectified: bool) -> Tensor {
        let mut output = Tensor::zeros(self.kernel.output(input));
        let floor = if is_rectified { 0.0 } else { f32::MIN };
        convolve(self, input, floor, output.as_slice_mut().expect("it is new"));
        output
    }
}

/// Works on the input where it lies, since gathering its patches takes longer than the sums.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn convolve(layer: &Layer, input: &Tensor, floor: f32, output: &mut [f32]) {
    let (kernel, channels) = (layer.kernel, layer.kernel.channels);
    let values = input.as_slice().expect("tensors are in standard order");
    let (run, line) = (kernel.cols * input.dim().3, input.dim().2 * input.dim().3);
    let last = output.len() / channels - 1;
    let in_lanes = |all: &[f32]| -> [f32; LANES] {
        all.first_chunk()
            .copied()
            .unwrap_or_else(|| from_fn(|i| all.get(i).copied().unwrap_or(0.0)))
    };
    let all_weights = layer.weights.as_slice().expect("weights are in standard order");
    for first in (0..channels).step_by(LANES) {
        let weights = Vec::from_iter(all_weights.chunks(channels).map(|it| in_lanes(&it[first..])));
        let biases = in_lanes(&layer.biases.as_slice().expect("it is one row")[first..]);
        for (block, output) in output.chunks_mut(OUTPUTS * channels).enumerate() {
            let starts: [usize; OUTPUTS] =
                from_fn(|i| kernel.start(input, (block * OUTPUTS + i).min(last)));
            let mut sums = [biases; OUTPUTS];
            for (row, weights) in weights.chunks_exact(run).enumerate() {
                let mut runs = [&values[..run]; OUTPUTS];
                for i in 0..OUTPUTS {
                    runs[i] = &values[starts[i] + row * line..][..run];
                }
                for (at, weights) in (0..run).zip(weights) {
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
            let product = kernel.patches(&input, 0..2 * 4 * 4).dot(&layer.weights) + &layer.biases;
            let output = layer.apply(&input, false);
            assert_eq!(output.len(), product.len());
            assert!(output.iter().zip(&product).all(|(a, b)| (a - b).abs() < 1e-3), "{channels}");
        }
    }
}
