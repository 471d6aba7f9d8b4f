//! Trains the networks that find and read numbers.

mod descent;
mod lessons;
mod patches;

use std::path::PathBuf;

use fastrand::Rng;
use taquin_vision::Raster;
use taquin_vision::lab::{finder, reader};

use crate::draw::canvas::{Dice, rect};
use crate::draw::fonts::Fonts;
use crate::draw::{Layout, Scene, Style, jpeg, terminal};
use lessons::Example;

/// Small, so that many styles fit in memory.
const SIDE: u32 = 176;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that fetch-fonts has filled
    fonts: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 80_000)]
    scenes: u64,
    /// For the reader. The finder, which is smaller, takes half as many
    #[arg(long, default_value_t = 80_000)]
    steps: usize,
    #[arg(long, value_name = "FOLDER", default_value = "crates/taquin-vision/weights")]
    output: PathBuf,
}

/// A part of a screen with any numbers on it: of one board, of two, or of none.
fn example(rng: &mut Rng, fonts: &Fonts) -> Example {
    let (digit_height, side) = (rng.scale(9.0, 34.0), SIDE as f32);
    let (rows, cols, high) =
        (rng.usize(2..7), rng.usize(2..7), digit_height / rng.scale(0.13, 0.7));
    let wide = high * if rng.chance(0.25) { rng.scale(0.8, 1.6) } else { 1.0 };
    let style = if rng.chance(0.33) { Style::Toy } else { Style::on_screen(rng) };
    let [wide, high] =
        if style == Style::Terminal { terminal::cell(rng, digit_height) } else { [wide, high] };
    let [width, height] = [wide * cols as f32, high * rows as f32];
    let [left, top] = [width, height].map(|length| side / 2.0 - length * rng.f32());
    let mut cell = || {
        let most = [9, 24, 99, 99][rng.usize(..4)];
        (!rng.chance(0.1)).then(|| rng.u8(..=most))
    };
    let cells = Vec::from_iter((0..rows * cols).map(|_| cell()));
    let layout = |left: f32| {
        let (area, cells) = (rect(left, top, width, height), cells.clone());
        Layout { area, cols, cells, digit_height, style }
    };
    let (layouts, things) = match rng.u8(..20) {
        0 => (vec![layout(2.0 * side)], 30),
        1 => (vec![layout(side / 2.0 - width), layout(side / 2.0 + wide * rng.f32())], 8),
        _ => (vec![layout(left)], 8),
    };
    let mut scene = Scene::draw(rng, fonts, [SIDE; 2], &layouts, (things, digit_height * 0.8));
    if rng.chance(if style == Style::Toy { 0.6 } else { 0.2 }) {
        let blur = rng.between(0.3, 0.2 + digit_height / 18.0);
        scene.photograph(rng, blur);
    }
    let image = if rng.bool() {
        Raster::decode(&jpeg(&scene.image, rng.u8(30..95))).expect("it was just encoded")
    } else {
        Raster::new(scene.image)
    };
    (image, scene.marks)
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (fonts, mut rng) = (Fonts::load(&args.fonts, false)?, Rng::with_seed(args.seed));
    let examples: Vec<Example> = std::thread::scope(|scope| {
        let halves = [rng.fork(), rng.fork()].map(|mut rng| {
            let fonts = &fonts;
            let half = (0..args.scenes / 2).map(move |_| example(&mut rng, fonts));
            scope.spawn(|| half.collect::<Vec<_>>())
        });
        halves.into_iter().flat_map(|half| half.join().expect("drawing does not panic")).collect()
    });
    let train = |name, kernels: &[_], lesson: fn(&mut Rng, &[Example]) -> _, steps, mut rng| {
        let network = descent::train(name, kernels, steps, &mut rng, |it| lesson(it, &examples));
        std::fs::write(args.output.join(format!("{name}.bin")), network.stored())
    };
    let (first, second) = (rng.fork(), rng.fork());
    std::thread::scope(|scope| {
        let finder = scope
            .spawn(|| train("finder", &finder::KERNELS, lessons::finding, args.steps / 2, first));
        train("reader", &reader::KERNELS, lessons::reading, args.steps, second)?;
        Ok(finder.join().expect("training does not panic")?)
    })
}
