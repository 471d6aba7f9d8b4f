//! Reads a sliding-tile puzzle from an image: cells out, with how sure they are. It serves Taquin's
//! own front ends, and may change in any release.

#![allow(missing_docs, reason = "`lab` shows the trainer some of the inside")]

mod assignment;
mod error;
mod network;
mod numbers;
mod picture;
mod projection;
mod raster;
mod reading;

pub use error::Error;
pub use projection::{Point, corners};
pub use raster::{Raster, is_image};
pub use reading::{Picture, Reading, Shape, Swap};

use numbers::Scan;
use projection::{Projection, distance};

/// For the trainer.
#[doc(hidden)]
pub mod lab {
    pub use crate::network::{Kernel, Layer, Network, Tensor, bands, log_softmax};
    pub use crate::numbers::{finder, reader};
    pub use crate::projection::Projection;
    pub use crate::raster::View;
}

/// No board can be read from fewer pixels a side.
const LEAST_SIDE: f32 = 16.0;
/// A place may overhang the image by this share of it, as one marked by hand will.
const OVERHANG: f32 = 0.1;

/// What the user knows of the board.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// Its rows and columns.
    pub shape: Option<Shape>,
    /// Its corners, clockwise from the top left.
    pub place: Option<[Point; 4]>,
}

/// Reads the board in `image`. `finished` shows its goal.
pub fn read(image: &Raster, finished: Option<&Raster>, hints: Hints) -> Result<Reading, Error> {
    let Some(place) = hints.place else { return read_whole(image, finished, hints.shape) };
    let [width, height] = image.extent();
    let side = |a: usize, b: usize| distance(place[a], place[b]);
    let (across, down) = (side(0, 1).max(side(3, 2)).round(), side(0, 3).max(side(1, 2)).round());
    let is_near = |at: f32, length: f32| (-OVERHANG..=1.0 + OVERHANG).contains(&(at / length));
    let is_inside = place.iter().all(|&[x, y]| is_near(x, width) && is_near(y, height));
    let is_sane = across.min(down) >= LEAST_SIDE && across * down <= 2.0 * width * height;
    let to_image = Projection::onto(place, across, down).filter(|_| is_inside && is_sane);
    let to_image = to_image.ok_or(Error::Outside { width, height })?;
    let part = Raster::new(image.cut(&to_image, across as usize, down as usize));
    let reading = read_whole(&part, finished, hints.shape)?;
    Ok(Reading { corners: reading.corners.map(|corner| to_image.apply(corner)), ..reading })
}

/// Reads a board by its numbers alone.
pub fn read_numbers(image: &Raster, shape: Option<Shape>) -> Result<Reading, Error> {
    let mut scan = Scan::new(image, shape);
    scan.usual().or_else(|| scan.small()).unwrap_or(Err(Error::NoBoard))
}

fn read_whole(
    image: &Raster,
    finished: Option<&Raster>,
    shape: Option<Shape>,
) -> Result<Reading, Error> {
    if image.extent().iter().any(|&side| side < LEAST_SIDE) {
        return Err(Error::NoBoard);
    }
    let mut scan = Scan::new(image, shape);
    let numbered = match scan.usual() {
        Some(Ok(numbered)) => numbered,
        // A picture may have figures in it or beside it. But a grid of wrong numbers is no picture.
        Some(Err(why)) => {
            let is_same = |it: &Reading| matches!(why, Error::Contradiction { rows, cols, .. } if (rows, cols) == it.shape);
            let picture = picture::read(image, finished, shape).ok();
            let is_other = |it: &Reading| {
                matches!(why, Error::Contradiction { .. }) && !is_same(it) && it.doubtful.is_empty()
            };
            return picture.filter(|it| finished.is_some() || is_other(it)).ok_or(why);
        }
        // Looking for small numbers takes the longest.
        None => {
            return picture::read(image, finished, shape)
                .or_else(|why| with_goal(scan.small().unwrap_or(Err(why))?, image, finished));
        }
    };
    with_goal(numbered, image, finished)
}

/// Tiles with numbers may also make up a picture, and then `finished` may show either.
fn with_goal(board: Reading, image: &Raster, finished: Option<&Raster>) -> Result<Reading, Error> {
    let Some(finished) = finished else { return Ok(board) };
    match Scan::new(finished, Some(board.shape)).usual() {
        Some(Ok(goal)) => {
            let unsure =
                |cell: &usize| goal.doubtful.iter().any(|&it| goal.tiles[it] == board.tiles[*cell]);
            let doubtful =
                (0..board.tiles.len()).filter(|it| board.doubtful.contains(it) || unsure(it));
            Ok(Reading { doubtful: doubtful.collect(), goal: Some(goal.tiles), ..board })
        }
        Some(Err(why)) => Err(Error::InGoal(Box::new(why))),
        None => picture::read(image, Some(finished), Some(board.shape)),
    }
}
