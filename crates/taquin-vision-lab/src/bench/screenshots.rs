//! Numbered boards on whole screens.

use std::ops::Range;
use std::path::Path;

use fastrand::Rng;

use super::{Tally, shuffled};
use crate::draw::canvas::{Dice, rect};
use crate::draw::fonts::Fonts;
use crate::draw::{Layout, Scene, jpeg};

pub const SCREENS: [[u32; 2]; 6] =
    [[1080, 2280], [720, 1280], [390, 844], [1366, 768], [1920, 1080], [800, 600]];
/// In pixels.
const SMALLEST_DIGITS: f32 = 13.0;

pub fn run(
    fonts: &Fonts,
    seeds: Range<u64>,
    is_photo: bool,
    misses: Option<&Path>,
) -> anyhow::Result<()> {
    let mut tally = Tally::default();
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let side = [3, 4, 4, 4, 5, rng.usize(6..=10)][rng.usize(..6)];
        let shape @ (rows, cols) =
            if rng.chance(0.2) { (rng.usize(2..=8), rng.usize(3..=8)) } else { (side, side) };
        let screen = SCREENS[rng.usize(..SCREENS.len())];
        let ([width, height], flatness) =
            (screen.map(|it| it as f32), if rng.chance(0.15) { rng.scale(0.8, 1.5) } else { 1.0 });

        let most = (width / flatness / cols as f32).min(height / rows as f32)
            * if is_photo { 0.7 } else { 0.95 };
        let high = (most * rng.between(0.4, 1.0)).max(most.min(2.6 * SMALLEST_DIGITS));
        let (across, down) = (high * flatness * cols as f32, high * rows as f32);
        let mut share = || if is_photo { 0.5 } else { rng.f32() };
        let area = rect((width - across) * share(), (height - down) * share(), across, down);
        let count = rows * cols;
        let homes = shuffled(rng, shape, count - 1, 100 * count);
        let tiles: Vec<u16> = homes.iter().map(|home| ((home + 1) % count) as u16).collect();
        let cells = tiles.iter().map(|&tile| (tile > 0).then_some(tile as u8)).collect();
        let digit_height = (high * rng.scale(0.2, 0.6)).max(SMALLEST_DIGITS);
        let things = (30, width.min(height) / 30.0);
        let mut scene = Scene::draw(
            rng,
            fonts,
            screen,
            &Layout { area, cols, cells, digit_height, is_solid: is_photo },
            things,
        );
        if is_photo {
            scene.photograph(rng, 0.3 + digit_height / 40.0);
        }
        let file = jpeg(&scene.image, rng.u8(70..=98));
        tally.count((seed, misses), &[&file], |it| it.shape == shape && it.tiles == tiles)?;
    }
    println!("Numbered boards: {tally}");
    Ok(())
}
