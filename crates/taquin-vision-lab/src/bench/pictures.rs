//! Picture puzzles, with and without the finished picture.

use std::ops::Range;
use std::path::Path;

use fastrand::Rng;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use taquin_vision::Reading;

use super::screenshots::SCREENS;
use super::{Tally, shuffled};
use crate::draw::canvas::{Canvas, Dice, rect};
use crate::draw::fonts::{Fonts, files};
use crate::draw::{jpeg, surroundings};

/// On white paper, if it is a drawing with nothing behind it.
fn load(file: &Path) -> anyhow::Result<RgbImage> {
    let picture = image::open(file)?.into_rgba8();
    let mut paper =
        image::RgbaImage::from_pixel(picture.width(), picture.height(), [255; 4].into());
    imageops::overlay(&mut paper, &picture, 0, 0);
    Ok(image::DynamicImage::from(paper).into_rgb8())
}

fn colour(rng: &mut Rng) -> Rgb<u8> {
    rng.colour().map(|it| (it * 255.0) as u8).into()
}

fn framed(picture: &RgbImage, frame: u32, colour: Rgb<u8>) -> RgbImage {
    let mut whole =
        RgbImage::from_pixel(picture.width() + 2 * frame, picture.height() + 2 * frame, colour);
    imageops::replace(&mut whole, picture, frame.into(), frame.into());
    whole
}

struct Cut {
    side: usize,
    /// The width and the height of a tile with its gap.
    pitch: [u32; 2],
    gap: u32,
    /// Whether the gaps hide a part of the picture, or push its parts apart.
    hides: bool,
    tray: Rgb<u8>,
    /// What shows through the gap. It is stretched to fill it.
    blank: RgbImage,
    missing: usize,
}

impl Cut {
    fn part(&self, picture: &RgbImage, home: usize) -> RgbImage {
        let ([wide, high], hidden) = (self.pitch, if self.hides { self.gap } else { 0 });
        let (x, y) = ((home % self.side) as u32 * wide, (home / self.side) as u32 * high);
        imageops::crop_imm(picture, x + hidden / 2, y + hidden / 2, wide - hidden, high - hidden)
            .to_image()
    }

    fn board(&self, picture: &RgbImage, homes: &[usize]) -> RgbImage {
        let [wide, high] = self.pitch.map(|it| if self.hides { it } else { it + self.gap });
        let [width, height] = [wide, high].map(|it| it * self.side as u32 - self.gap);
        let mut board = RgbImage::from_pixel(width, height, self.tray);
        for (cell, &home) in homes.iter().enumerate() {
            let mut tile = self.part(picture, home);
            if home == self.missing {
                tile = imageops::resize(
                    &self.blank,
                    tile.width(),
                    tile.height(),
                    FilterType::Triangle,
                );
            }
            let (x, y) = ((cell % self.side) as u32 * wide, (cell / self.side) as u32 * high);
            imageops::replace(&mut board, &tile, x.into(), y.into());
        }
        board
    }
}

/// Whether the true board is one of those that the reading stands for.
fn is_exact(readings: &[Reading], homes: &[usize]) -> bool {
    let [reading] = readings else { return false };
    reading.shape.0 == reading.shape.1
        && reading.tiles.len() == homes.len()
        && reading.goal.as_ref().is_some_and(|goal| {
            homes.iter().zip(&reading.tiles).all(|(&home, &tile)| goal[home] == tile)
        })
}

pub fn run(
    fonts: &Fonts,
    folder: &Path,
    seeds: Range<u64>,
    misses: Option<&Path>,
) -> anyhow::Result<()> {
    let files = files(folder, &["png", "jpg"])?;
    anyhow::ensure!(!files.is_empty(), "{} has no pictures", folder.display());
    let (mut with, mut without) = (Tally::default(), Tally::default());
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let (source, side) = (load(&files[seed as usize % files.len()])?, rng.usize(3..=5));
        let high = rng.u32(360..720) / side as u32;
        let flatness =
            if rng.chance(0.25) { source.width() as f32 / source.height() as f32 } else { 1.0 };
        let pitch = [(high as f32 * flatness.clamp(0.6, 1.6)) as u32, high];
        let [width, height] = pitch.map(|it| it * side as u32);
        // A game takes the middle of a picture of another shape, or else one end.
        let scale =
            (width as f32 / source.width() as f32).max(height as f32 / source.height() as f32);
        let [across, down] =
            [source.width(), source.height()].map(|it| (it as f32 * scale).ceil() as u32);
        let uncut = imageops::resize(&source, across, down, FilterType::CatmullRom);
        let halves = [1, 1, 0, 2][rng.usize(..4)];
        let [left, top] =
            [across.saturating_sub(width), down.saturating_sub(height)].map(|it| it * halves / 2);
        let picture = imageops::crop_imm(&uncut, left, top, width, height).to_image();
        let gap = if rng.bool() { rng.u32(1..=pitch[0].min(high) / 8) } else { 0 };
        // A puzzle must have one answer: the blank looks unlike the picture's ground, and only the
        // last tile may be missing from a plain corner.
        let (count, ground) = (side * side, picture[(0, 0)]);
        let differs =
            |colour: &Rgb<u8>| colour.0.iter().zip(ground.0).any(|(a, b)| a.abs_diff(b) > 24);
        let [tray, other] = [0; 2].map(|_| {
            std::iter::repeat_with(|| colour(rng)).find(differs).expect("the draws never end")
        });
        let blank = if rng.chance(0.7) { tray } else { other };
        let blank = match rng.u8(..10) {
            0 => Canvas::clutter(rng).into_image(),
            1 => RgbImage::from_fn(2, 2, |x, y| {
                blank.0.map(|it| it / 8 * (8 - (x + y) as u8)).into()
            }),
            _ => RgbImage::from_pixel(1, 1, blank),
        };
        let has_first =
            imageops::crop_imm(&picture, 0, 0, pitch[0], high).to_image().pixels().any(differs);
        let missing = if rng.chance(0.1) && has_first { 0 } else { count - 1 };
        let cut = Cut { side, pitch, gap, hides: rng.bool(), tray, blank, missing };
        let moves = if rng.chance(0.1) { 2 * count } else { 100 * count };
        let homes = shuffled(rng, (side, side), missing, moves);

        let mut shot =
            framed(&cut.board(&picture, &homes), [0, gap, rng.u32(..40)][rng.usize(..3)], tray);
        let screen = SCREENS[rng.usize(..SCREENS.len())];
        if rng.bool() && shot.width() <= screen[0] && shot.height() <= screen[1] {
            let (x, y) =
                (rng.u32(..=screen[0] - shot.width()), rng.u32(..=screen[1] - shot.height()));
            let taken = rect(x as f32, y as f32, shot.width() as f32, shot.height() as f32);
            let mut whole =
                surroundings::draw(rng, fonts, screen, taken, (30, 24.0)).0.into_image();
            imageops::replace(&mut whole, &shot, x.into(), y.into());
            shot = whole;
        }
        let shot = jpeg(&shot, rng.u8(70..=95));

        let solved: Vec<usize> = (0..count).collect();
        let finished = match rng.u8(..4) {
            0 => cut.board(&picture, &solved),
            1 => Cut { gap: 0, ..cut }.board(&picture, &solved),
            2 => uncut,
            _ => picture,
        };
        let finished = framed(&finished, if rng.bool() { rng.u32(2..40) } else { 0 }, colour(rng));
        let (scale, gain) = (rng.scale(0.4, 1.3), rng.between(0.75, 1.2));
        let [width, height] =
            [finished.width(), finished.height()].map(|it| (it as f32 * scale) as u32);
        let mut finished = imageops::resize(&finished, width, height, FilterType::Triangle);
        finished.iter_mut().for_each(|value| *value = (f32::from(*value) * gain) as u8);
        let finished = jpeg(&finished, rng.u8(70..=95));

        with.count((seed, misses), &[&shot, &finished], |it| is_exact(it, &homes))?;
        without.count((seed, misses), &[&shot], |it| is_exact(it, &homes))?;
    }
    println!("With the finished picture: {with}\nWithout it: {without}");
    Ok(())
}
