//! What each output of a convolution sees, as the rows of a matrix.

use std::ops::Range;

use ndarray::Array2;
use taquin_vision::lab::{Kernel, Tensor};

/// So many outputs' patches are gathered at once, and then still lie in the processor's cache.
const BAND: usize = 256;

/// Splits so many outputs into bands.
pub fn bands(outputs: usize) -> impl Iterator<Item = Range<usize>> {
    (0..outputs).step_by(BAND).map(move |start| start..outputs.min(start + BAND))
}

/// The runs of `input`'s values that make up the patches of some outputs, in order.
pub fn runs(
    kernel: Kernel,
    input: &Tensor,
    outputs: Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    let (_, _, cols, channels) = input.dim();
    outputs.flat_map(move |output| {
        let starts = (kernel.start(input, output)..).step_by(cols * channels).take(kernel.rows);
        starts.map(move |start| start..start + kernel.cols * channels)
    })
}

/// A row for each of some outputs.
pub fn patches(kernel: Kernel, input: &Tensor, outputs: Range<usize>) -> Array2<f32> {
    let shape = (outputs.len(), kernel.rows * kernel.cols * input.dim().3);
    let all = input.as_slice().expect("tensors are in standard order");
    let mut values = Vec::with_capacity(shape.0 * shape.1);
    runs(kernel, input, outputs).for_each(|run| values.extend_from_slice(&all[run]));
    Array2::from_shape_vec(shape, values).expect("the runs make up the patches")
}
