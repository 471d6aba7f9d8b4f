//! A stack of convolutions, with a rectifier after each but the last.

use std::ops::Range;

use half::f16;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, Array4, s};

/// Images, rows, columns and channels.
pub type Tensor = Array4<f32>;

/// So many outputs' patches are gathered at once, and then still lie in the processor's cache.
const BAND: usize = 256;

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

    /// The runs of `input`'s values that make up the patches of some outputs, in order.
    pub fn runs(
        self,
        input: &Tensor,
        outputs: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let ((_, rows, cols, channels), (_, down, across, _)) = (input.dim(), self.output(input));
        outputs.flat_map(move |output| {
            let (line, col) = (output / across, output % across * self.stride);
            let top = line / down * rows + line % down * self.stride;
            (top..top + self.rows).map(move |row| {
                let start = (row * cols + col) * channels;
                start..start + self.cols * channels
            })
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
        let shape @ (images, rows, cols, channels) = self.kernel.output(input);
        let mut output = Array2::zeros((images * rows * cols, channels));
        let floor = if is_rectified { 0.0 } else { f32::MIN };
        for band in bands(output.nrows()) {
            let mut part = output.slice_mut(s![band.clone(), ..]);
            general_mat_mul(1.0, &self.kernel.patches(input, band), &self.weights, 0.0, &mut part);
            part.zip_mut_with(&self.biases, |value, bias| *value = (*value + bias).max(floor));
        }
        output.into_shape_with_order(shape).expect("each output has a row")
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
