//! What each network is shown, and what it should answer.

use fastrand::Rng;
use ndarray::{Axis, s};
use taquin_vision::lab::{Projection, Tensor, View, finder, log_softmax, reader};
use taquin_vision::{Point, Raster};

use super::descent::Lesson;
use crate::draw::canvas::Dice;
use crate::draw::{Mark, Shown};

pub type Example = (Raster, Vec<Mark>);

const READER_BATCH: usize = 64;
/// This share of numbers is shown on its side or its head, and is then no number.
const TURNED: f32 = 0.04;
const FINDER_BATCH: usize = 8;
/// The outputs along one side of what the finder is shown.
const FINDER_SIDE: usize = 16;
/// The finder's scales are a factor of 1.41 apart. It must find digits within the first factor of
/// its own height, and may find those within the second.
const HEIGHTS: (f32, f32) = (1.3, 1.75);
/// Likewise, the outputs within so many strides of a number's centre.
const REACHES: (f32, f32) = (0.75, 1.5);

/// Inverts brightness and hues at random, which makes eight scenes of one.
fn batch(rng: &mut Rng, mut views: Vec<View>) -> Tensor {
    for view in &mut views {
        let signs = [0; 3].map(|_| if rng.bool() { 1.0 } else { -1.0 });
        let values = view.as_slice_mut().expect("it is new").as_chunks_mut::<3>().0;
        values.iter_mut().for_each(|pixel| *pixel = [0, 1, 2].map(|c| pixel[c] * signs[c]));
    }
    let views: Vec<_> = views.iter().map(|view| view.view()).collect();
    ndarray::stack(Axis(0), &views).expect("all are alike")
}

/// A mark that lies wholly in its image.
fn any_mark<'a>(rng: &mut Rng, examples: &'a [Example]) -> (&'a Example, &'a Mark) {
    loop {
        let example @ (image, marks) = &examples[rng.usize(..examples.len())];
        let is_inside = |mark: &&Mark| {
            (0..2).all(|i| (mark.height..image.extent()[i] - mark.height).contains(&mark.centre[i]))
        };
        if let Some(mark) = rng.choice(marks).filter(is_inside) {
            return (example, mark);
        }
    }
}

fn is_near(mark: &Mark, [x, y]: Point, within: f32) -> bool {
    let reach = if let Shown::Figures { reach } = mark.shown { reach } else { 0.0 };
    (mark.centre[0] - x).abs() < within + reach && (mark.centre[1] - y).abs() < within
}

pub fn reading(rng: &mut Rng, examples: &[Example]) -> Lesson {
    let (mut views, mut answers) = (Vec::new(), Vec::new());
    while views.len() < READER_BATCH {
        let ((image, marks), mark) = any_mark(rng, examples);
        let height = mark.height * rng.scale(0.78, 1.28);
        let wander = if rng.chance(0.3) { 0.3 } else { 0.12 };
        let mut centre = mark.centre.map(|at| at + rng.around_zero(wander) * height);
        let mut shown = mark.shown;
        if rng.chance(0.15) {
            (centre, shown) = (image.extent().map(|length| rng.f32() * length), Shown::Nothing);
        }
        let has_digits =
            |it: &Mark| it.shown != Shown::Nothing && is_near(it, centre, 0.9 * height);
        answers.push(match shown {
            Shown::Number(number) => Some(usize::from(number)),
            Shown::Nothing if !marks.iter().any(has_digits) => None,
            _ => continue,
        });
        let (turn, wide) = (rng.around_zero(0.07) * height, height * rng.scale(0.9, 1.1));
        let mut axes = [[wide, turn], [-turn, height]];
        let answer = answers.last_mut().expect("one was just added");
        if let Some(number) = answer.filter(|_| rng.chance(TURNED)) {
            // Other digits may pass for digits when they stand on their heads.
            let has_a_top = [number / 10, number % 10].iter().any(|it| [3, 4, 7].contains(it));
            for _ in 0..[1, 3, 2][rng.usize(..2 + usize::from(has_a_top))] {
                axes = [axes[1], axes[0].map(|it| -it)];
            }
            *answer = None;
        }
        views.push(reader::input(image, centre, axes));
    }
    let judge = move |outputs: &mut Tensor| {
        let outputs = outputs.as_slice_mut().expect("it is new").chunks_mut(reader::OUTPUTS);
        let losses = outputs.zip(answers).map(|(scores, answer)| {
            let (tens, units) = scores.split_at_mut(reader::TENS);
            match answer {
                Some(number) => {
                    cross_entropy(tens, number / 10) + cross_entropy(units, number % 10)
                }
                None => {
                    tens.fill(0.0);
                    cross_entropy(units, units.len() - 1)
                }
            }
        });
        losses.sum::<f32>() / READER_BATCH as f32
    };
    (batch(rng, views), Box::new(judge))
}

/// Leaves the gradient in `scores`.
fn cross_entropy(scores: &mut [f32], right: usize) -> f32 {
    log_softmax(scores);
    let loss = -scores[right];
    // Smaller chances would breed subnormal numbers, which are slow.
    scores.iter_mut().for_each(|score| *score = score.max(-20.0).exp());
    scores[right] -= 1.0;
    loss
}

/// What one of the finder's outputs should be. Where a part is `None`, anything will do.
struct Target {
    is_number: Option<bool>,
    place: Option<[f32; 3]>,
}

fn target(marks: &[Mark], at: Point, step: f32) -> Target {
    let stride = finder::STRIDE as f32 * step;
    let size = |mark: &Mark| (mark.height / step / finder::HEIGHT).ln();
    let near = marks.iter().find(|mark| {
        let is_fitting = size(mark).abs() < HEIGHTS.1.ln();
        mark.shown != Shown::Nothing && is_fitting && is_near(mark, at, REACHES.1 * stride)
    });
    match near {
        None => Target { is_number: Some(false), place: None },
        Some(Mark { shown: Shown::Figures { .. }, .. }) => Target { is_number: None, place: None },
        Some(mark) => {
            let is_due = size(mark).abs() < HEIGHTS.0.ln() && is_near(mark, at, REACHES.0 * stride);
            let [x, y] = [0, 1].map(|i| (mark.centre[i] - at[i]) / stride);
            Target { is_number: is_due.then_some(true), place: Some([x, y, size(mark)]) }
        }
    }
}

pub fn finding(rng: &mut Rng, examples: &[Example]) -> Lesson {
    let side = (FINDER_SIDE - 1) * finder::STRIDE + finder::FIELD;
    let (mut views, mut targets) = (Vec::new(), Vec::new());
    for _ in 0..FINDER_BATCH {
        let ((image, marks), mark) = any_mark(rng, examples);
        let spread = if rng.chance(0.8) { HEIGHTS.0 } else { 4.0 };
        let step = (mark.height / finder::HEIGHT * rng.scale(1.0 / spread, spread)).max(0.6);
        let origin = mark.centre.map(|at| at - side as f32 * step * rng.between(0.2, 0.8));
        let to_image = Projection::scaled(origin, step);
        views.push(finder::input(image, &to_image, side, side));
        for output in 0..FINDER_SIDE * FINDER_SIDE {
            let at = [output % FINDER_SIDE, output / FINDER_SIDE];
            let at = to_image.apply(at.map(|i| (i * finder::STRIDE + finder::FIELD / 2) as f32));
            let is_cut = |mark: &Mark| {
                (0..2).any(|i| !(0.0..image.extent()[i]).contains(&mark.centre[i]))
                    && is_near(mark, at, mark.height)
            };
            targets.push(if marks.iter().any(is_cut) {
                Target { is_number: None, place: None }
            } else {
                target(marks, at, step)
            });
        }
    }
    let judge = move |outputs: &mut Tensor| {
        let mut loss = 0.0;
        for (mut output, Target { is_number, place }) in outputs.rows_mut().into_iter().zip(targets)
        {
            let mut scores = [0.0, output[0]];
            output[0] = is_number.map_or(0.0, |is_number| {
                // Numbers are rare, and one that is missed costs more than one imagined.
                let weight = if is_number { 2.0 } else { 1.0 };
                loss += weight * cross_entropy(&mut scores, is_number.into());
                weight * scores[1]
            });
            for (i, value) in output.slice_mut(s![1..]).iter_mut().enumerate() {
                // A height's error is a logarithm, and so smaller than a place's.
                let weight = [0.5, 0.5, 3.0][i];
                *value = place.map_or(0.0, |place| weight * (*value - place[i]).clamp(-0.5, 0.5));
            }
        }
        loss / FINDER_BATCH as f32
    };
    (batch(rng, views), Box::new(judge))
}
