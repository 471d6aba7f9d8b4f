//! Numbered boards on whole screens.

use std::ops::Range;
use std::path::Path;

use fastrand::Rng;
use image::imageops;

use super::{Tally, shuffled};
use crate::draw::canvas::{Dice, rect};
use crate::draw::fonts::Fonts;
use crate::draw::{Layout, Scene, Style, jpeg, terminal};

pub const SCREENS: [[u32; 2]; 6] =
    [[1080, 2280], [720, 1280], [390, 844], [1366, 768], [1920, 1080], [800, 600]];
/// In pixels.
const SMALLEST_DIGITS: f32 = 13.0;

/// Grids of one shape, side by side on a wide screen and one above another on a tall one.
pub fn scene(
    rng: &mut Rng,
    fonts: &Fonts,
    style: Style,
    cols: usize,
    grids: &[Vec<Option<u8>>],
) -> Scene {
    let screen = SCREENS[rng.usize(..SCREENS.len())];
    let (extent, axis) = (screen.map(|it| it as f32), usize::from(screen[1] > screen[0]));
    let flatness = if rng.chance(0.15) { rng.scale(0.8, 1.5) } else { 1.0 };
    let digit_share = rng.scale(if style == Style::Toy { 0.2 } else { 0.15 }, 0.6);
    // Lengths are in heights of a digit, until `digit_height` is known.
    let cell = match style {
        Style::Terminal => terminal::cell(rng, 1.0),
        _ => [flatness / digit_share, 1.0 / digit_share],
    };
    let one = [cell[0] * cols as f32, cell[1] * (grids[0].len() / cols) as f32];
    let (mut all, pitch) = (one, one[axis] + cell[axis] * rng.between(0.7, 2.0));
    all[axis] += pitch * (grids.len() - 1) as f32;
    let room = if style == Style::Toy { 0.7 } else { 0.93 };
    let most = room * (extent[0] / all[0]).min(extent[1] / all[1]);
    let most = if style == Style::Terminal { most.min(4.0 * SMALLEST_DIGITS) } else { most };
    let unit = (most * rng.between(0.4, 1.0)).max(most.min(SMALLEST_DIGITS));
    let mut share = || if style == Style::Toy { 0.5 } else { rng.between(0.02, 0.98) };
    let corner = [0, 1].map(|i| (extent[i] - all[i] * unit) * share());
    let layouts = Vec::from_iter(grids.iter().enumerate().map(|(index, cells)| {
        let mut corner = corner;
        corner[axis] += index as f32 * pitch * unit;
        let area = rect(corner[0], corner[1], one[0] * unit, one[1] * unit);
        Layout { area, cols, cells: cells.clone(), digit_height: unit.max(SMALLEST_DIGITS), style }
    }));
    let mut scene =
        Scene::draw(rng, fonts, screen, &layouts, (30, extent[0].min(extent[1]) / 30.0));
    if style == Style::Toy {
        scene.photograph(rng, 0.3 + unit / 40.0);
    }
    scene
}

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
        let style = if is_photo { Style::Toy } else { Style::on_screen(rng) };
        let (count, is_pair) = (rows * cols, !is_photo && rows.max(cols) < 5 && rng.chance(0.08));
        // A part of a nearly solved board looks most like a board of its own.
        let moves = if rng.chance(0.15) { rng.usize(..12) } else { 100 * count };
        let boards = Vec::from_iter((0..=usize::from(is_pair)).map(|_| {
            let homes = shuffled(rng, shape, count - 1, moves);
            Vec::from_iter(homes.iter().map(|home| ((home + 1) % count) as u16))
        }));
        let shows_zero = style == Style::Terminal && rng.bool();
        let cell = |&tile: &u16| (tile > 0 || shows_zero).then_some(tile as u8);
        let grids = Vec::from_iter(boards.iter().map(|it| it.iter().map(cell).collect()));
        let image = scene(rng, fonts, style, cols, &grids).image;
        let image = match rng.u8(..20) {
            0 if is_photo => imageops::rotate90(&image),
            1 if is_photo => imageops::rotate270(&image),
            _ => image,
        };
        tally.count((seed, misses), &[&jpeg(&image, rng.u8(70..=98))], |readings| {
            readings.iter().map(|it| (it.shape, &it.tiles)).eq(boards.iter().map(|it| (shape, it)))
        })?;
    }
    println!("Numbered boards: {tally}");
    Ok(())
}
