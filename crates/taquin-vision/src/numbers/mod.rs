//! Numbered boards: find numbers, line them up, read them, and give each cell another tile.

mod board;
mod contrast;
pub mod finder;
mod lattice;
pub mod reader;

use std::collections::BTreeMap;
use std::f32::consts::SQRT_2;

use crate::error::Error;
use crate::raster::Raster;
use crate::reading::{LONGEST_SIDE, Reading, Shape};
use finder::Spot;
use lattice::{Lattice, Site};

/// The largest digits, as a share of the image's shorter side.
const LARGEST: f32 = 0.4;
/// The finder sees the image's longer side in at most so many pixels: usually, and at a pinch.
const USUAL_SIDE: f32 = 1_300.0;
const FINEST_SIDE: f32 = 2_700.0;
/// It enlarges an image by at most one scale.
const LEAST_STEP: f32 = 0.7;
/// A lattice that weighs less is not read. The smallest board has three numbers.
const LEAST_WEIGHT: f32 = 2.2;
/// How far the finder is trusted where the reader sees no number.
const FINDERS_WORD: f32 = 0.25;
const LATTICES: usize = 3;

/// A search for a numbered board, from large digits to small.
pub struct Scan<'a> {
    image: &'a Raster,
    wanted: Option<Shape>,
    /// The image's pixels to one of the finder's, at the next scale.
    step: f32,
    spots: Vec<Spot>,
    /// The odds of the spots of each lattice that was read, and its sites, which tell it from any other.
    tried: Vec<Vec<f32>>,
}

type Found = Option<Result<Reading, Error>>;

/// Lower is better.
fn rank(found: &Found) -> (u8, usize) {
    match found {
        Some(Ok(reading)) => (0, reading.doubtful.len()),
        Some(Err(_)) => (1, 0),
        None => (2, 0),
    }
}

impl<'a> Scan<'a> {
    pub fn new(image: &'a Raster, wanted: Option<Shape>) -> Self {
        let [width, height] = image.extent();
        let scales = (width.min(height) * LARGEST / finder::HEIGHT).log(SQRT_2).round();
        Self { image, wanted, step: SQRT_2.powf(scales), spots: Vec::new(), tried: Vec::new() }
    }

    pub fn usual(&mut self) -> Found {
        self.down_to(USUAL_SIDE)
    }

    /// Goes on where `usual` ended.
    pub fn small(&mut self) -> Found {
        self.down_to(FINEST_SIDE)
    }

    fn down_to(&mut self, side: f32) -> Found {
        let [width, height] = self.image.extent();
        let (mut best, mut scales_since) = (None, 0);
        // The next scale sees the same digits, and may see them better.
        while self.step >= LEAST_STEP.max(width.max(height) / side) && scales_since < 2 {
            finder::find(self.image, self.step, &mut self.spots);
            self.step /= SQRT_2;
            let lattices = lattice::lattices(&self.spots);
            for lattice in lattices.iter().take(LATTICES).filter(|it| it.weight >= LEAST_WEIGHT) {
                let mut found = self.read(lattice);
                if let (Some(axis), Some(Err(_)) | None) = (lattice.long_axis(), &found) {
                    found = self
                        .read(&lattice.halved(&self.spots, axis))
                        .filter(Result::is_ok)
                        .or(found);
                }
                if rank(&found) == (0, 0) {
                    return found;
                } else if found.is_some() && rank(&found) <= rank(&best) {
                    best = found;
                }
            }
            scales_since += usize::from(matches!(best, Some(Ok(_))));
        }
        best
    }

    fn read(&mut self, lattice: &Lattice) -> Found {
        let mut odds: Vec<f32> = lattice.members.values().map(|&it| self.spots[it].odds).collect();
        odds.sort_by(f32::total_cmp);
        let [low, high] = lattice.bounds();
        odds.push(lattice.sites().len() as f32);
        // Strays may add a line on either side.
        let is_too_large = (0..2).any(|i| (high[i] - low[i]) as usize > LONGEST_SIDE + 1);
        if is_too_large || self.tried.contains(&odds) {
            return None;
        }
        self.tried.push(odds);
        let read = |site: Site| {
            let (centres, axes) = lattice.frame(&self.spots, site);
            let found = lattice.members.get(&site).map_or(0.0, |&spot| self.spots[spot].chance());
            (site, reader::read(self.image, &centres, axes).at_least(FINDERS_WORD * found))
        };
        let mut sites: BTreeMap<_, _> = lattice.members.keys().copied().map(read).collect();
        let numbers: f32 = sites.values().map(|cell| 1.0 - cell.of_none().exp()).sum();
        if numbers < LEAST_WEIGHT {
            return None;
        }
        let others = lattice.sites().into_iter().filter(|it| !lattice.members.contains_key(it));
        sites.extend(others.map(read));
        board::read(&sites, &lattice.to_image, self.wanted)
    }
}
