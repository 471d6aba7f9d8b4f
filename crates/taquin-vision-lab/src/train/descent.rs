//! Gradient descent on a network, by Adam.

use fastrand::Rng;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array, Axis, Dimension, Zip, s};
use taquin_vision::lab::{Kernel, Layer, Network, Tensor};

use super::patches::{bands, patches, runs};

const PEAK_RATE: f32 = 1.5e-3;
/// The rate rises over this share of the steps, while Adam's averages fill, and then falls to 0.
const WARM_UP: f32 = 0.03;
const DECAY: f32 = 0.02;
/// How much of the averages of the gradient and of its square each step keeps.
const MEMORY: (f32, f32) = (0.9, 0.99);
/// An image with less blame than this is mostly learnt, and is taught only now and then.
const LEARNT: f32 = 0.2;
/// But at least so often, which bounds the weight that it gets.
const RAREST: f32 = 0.03;

/// A batch, and what turns the network's outputs for it into the loss's gradient, giving the loss.
pub type Lesson = (Tensor, Box<dyn FnOnce(&mut Tensor) -> f32>);

pub fn train(
    name: &str,
    kernels: &[Kernel],
    steps: usize,
    rng: &mut Rng,
    mut lesson: impl FnMut(&mut Rng) -> Lesson,
) -> Network {
    // This spread keeps the size of signals from layer to layer.
    let mut network =
        Network::new(kernels, |inputs| (rng.f32() * 2.0 - 1.0) * (6.0 / inputs as f32).sqrt());
    let zeros = || Network::new(kernels, |_| 0.0).layers;
    let (mut means, mut squares, mut losses) = (zeros(), zeros(), 0.0);
    let period = steps.div_ceil(25);
    for step in 1..=steps {
        let (input, judge) = lesson(rng);
        let mut signals = vec![input];
        for (i, layer) in network.layers.iter().enumerate() {
            signals.push(layer.apply(&signals[i], i + 1 < kernels.len()));
        }
        let mut blame = signals.pop().expect("there are layers");
        losses += judge(&mut blame);
        let instructive = instructive(rng, &mut blame);
        let signals = Vec::from_iter(signals.iter().map(|it| picked(it, &instructive)));
        blame = picked(&blame, &instructive);
        let done = step as f32 / steps as f32;
        let rate = PEAK_RATE * (done / WARM_UP).min(1.0 - done);
        for (i, mut gradient) in zeros().into_iter().enumerate().rev() {
            let (layer, mean, square) = (&mut network.layers[i], &mut means[i], &mut squares[i]);
            blame = back(layer, &signals[i], &blame, &mut gradient, i > 0);
            adam(
                &mut layer.weights,
                &gradient.weights,
                &mut mean.weights,
                &mut square.weights,
                rate,
            );
            adam(&mut layer.biases, &gradient.biases, &mut mean.biases, &mut square.biases, rate);
        }
        if step % period == 0 {
            eprintln!(
                "{name}: step {step}, loss {:.4}",
                std::mem::take(&mut losses) / period as f32
            );
        }
    }
    network
}

/// Draws the images that are worth the way back, which takes most of the time. Their blame grows
/// to stand for the others', so that the gradient is the same on average.
fn instructive(rng: &mut Rng, blame: &mut Tensor) -> Vec<usize> {
    let mut images = Vec::new();
    for (image, mut blame) in blame.outer_iter_mut().enumerate() {
        let chance = (blame.pow2().sum().sqrt() / LEARNT).clamp(RAREST, 1.0);
        if rng.f32() < chance {
            blame /= chance;
            images.push(image);
        }
    }
    images
}

fn picked(all: &Tensor, images: &[usize]) -> Tensor {
    let (count, rows, cols, channels) = all.dim();
    let (values, each) = (all.as_slice().expect("it is in standard order"), all.len() / count);
    let parts = Vec::from_iter(images.iter().map(|image| &values[image * each..][..each]));
    Tensor::from_shape_vec((images.len(), rows, cols, channels), parts.concat())
        .expect("each image is whole")
}

/// Adds up the layer's gradient, and gives the blame of its input if that is rectified output.
fn back(layer: &Layer, input: &Tensor, blame: &Tensor, into: &mut Layer, goes_on: bool) -> Tensor {
    let channels = layer.kernel.channels;
    let blame = blame.to_shape((blame.len() / channels, channels)).expect("it has those channels");
    let mut earlier = Tensor::zeros(input.dim());
    let values = earlier.as_slice_mut().expect("it is new");
    into.biases = blame.sum_axis(Axis(0));
    for band in bands(blame.nrows()) {
        let part = blame.slice(s![band.clone(), ..]);
        let mut patches = patches(layer.kernel, input, band.clone());
        general_mat_mul(1.0, &patches.t(), &part, 1.0, &mut into.weights);
        if goes_on {
            general_mat_mul(1.0, &part, &layer.weights.t(), 0.0, &mut patches);
            let shares = patches.as_slice().expect("it is new");
            let shares = shares.chunks(layer.kernel.cols * input.dim().3);
            for (run, shares) in runs(layer.kernel, input, band).zip(shares) {
                values[run].iter_mut().zip(shares).for_each(|(value, share)| *value += share);
            }
        }
    }
    earlier.zip_mut_with(input, |blame, &signal| *blame = if signal > 0.0 { *blame } else { 0.0 });
    earlier
}

fn adam<D: Dimension>(
    values: &mut Array<f32, D>,
    gradient: &Array<f32, D>,
    means: &mut Array<f32, D>,
    squares: &mut Array<f32, D>,
    rate: f32,
) {
    // It also keeps the averages of idle weights from becoming subnormal, which is slow.
    const TINY: f32 = 1e-12;
    Zip::from(values).and(gradient).and(means).and(squares).for_each(
        |value, &slope, mean, square| {
            *mean = MEMORY.0 * *mean + (1.0 - MEMORY.0) * (slope + TINY);
            *square = MEMORY.1 * *square + (1.0 - MEMORY.1) * (slope * slope + TINY);
            *value -= rate * (*mean / square.sqrt() + DECAY * *value);
        },
    );
}
