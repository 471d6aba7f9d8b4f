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
pub use reading::{Picture, Reading, Shape};

use numbers::{Found, Scan};
use projection::{Projection, distance};

/// For the trainer.
#[doc(hidden)]
pub mod lab {
    pub use crate::network::{Kernel, Layer, Network, Tensor, log_softmax};
    pub use crate::numbers::{finder, reader};
    pub use crate::projection::Projection;
    pub use crate::raster::View;
}

/// No board can be read from fewer pixels a side.
const LEAST_SIDE: f32 = 16.0;
/// A place may overhang the image by this share of it, as one marked by hand will.
const OVERHANG: f32 = 0.1;

/// A photo is turned at this many pixels a side, which is plenty for a toy's digits.
const TURNED_SIDE: f32 = 1_200.0;

/// What the user knows of the board.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// Its rows and columns.
    pub shape: Option<Shape>,
    /// Its corners, clockwise from the top left.
    pub place: Option<[Point; 4]>,
    /// The number that its blank shows, other than 0.
    pub blank: Option<usize>,
}

/// Reads the boards in `image`, at least one, in reading order. `finished` shows their goal.
pub fn read(
    image: &Raster,
    finished: Option<&Raster>,
    hints: Hints,
) -> Result<Vec<Reading>, Error> {
    let Some(place) = hints.place else { return read_whole(image, finished, hints) };
    let [width, height] = image.extent();
    let side = |a: usize, b: usize| distance(place[a], place[b]);
    let (across, down) = (side(0, 1).max(side(3, 2)).round(), side(0, 3).max(side(1, 2)).round());
    let is_near = |at: f32, length: f32| (-OVERHANG..=1.0 + OVERHANG).contains(&(at / length));
    let is_inside = place.iter().all(|&[x, y]| is_near(x, width) && is_near(y, height));
    let is_sane = across.min(down) >= LEAST_SIDE && across * down <= 2.0 * width * height;
    let [across, down] = [across, down].map(|it| (it / image.grain()).ceil());
    let to_image = Projection::onto(place, across, down).filter(|_| is_inside && is_sane);
    let to_image = to_image.ok_or(Error::Outside { width, height })?;
    let part = Raster::new(image.cut(&to_image, across as usize, down as usize));
    Ok(moved(read_whole(&part, finished, hints)?, &to_image))
}

/// Reads one board by its numbers alone.
pub fn read_numbers(image: &Raster, hints: Hints) -> Result<Reading, Error> {
    let mut scan = Scan::new(image, hints);
    only(scan.usual().or_else(|| scan.small()).unwrap_or(Err(Error::NoBoard))?)
}

fn only(mut boards: Vec<Reading>) -> Result<Reading, Error> {
    if boards.len() == 1 { Ok(boards.remove(0)) } else { Err(Error::Several(boards.len())) }
}

fn moved(mut boards: Vec<Reading>, to_image: &Projection) -> Vec<Reading> {
    boards.iter_mut().for_each(|it| it.corners = it.corners.map(|corner| to_image.apply(corner)));
    boards
}

fn is_sure(found: &Found) -> bool {
    matches!(found, Some(Ok(boards)) if boards.iter().any(|it| it.doubtful.is_empty()))
}

fn read_whole(
    image: &Raster,
    finished: Option<&Raster>,
    hints: Hints,
) -> Result<Vec<Reading>, Error> {
    if image.extent().iter().any(|&side| side < LEAST_SIDE) {
        return Err(Error::NoBoard);
    }
    let mut scan = Scan::new(image, hints);
    let mut found = scan.usual();
    // A grid with all its numbers stands upright.
    let is_upright = matches!(found, Some(Err(Error::OtherSize { .. } | Error::NoBlank { .. })));
    if !is_sure(&found) && !is_upright {
        found = turned(image, hints).or(found);
    }
    let picture = || picture::read(image, finished, hints.shape);
    // A picture may have figures in it or beside it. But a grid of wrong numbers is no picture.
    let wrong_grid = match &found {
        Some(Ok(boards)) => boards[0].cause.as_ref().map(|_| boards[0].shape),
        Some(Err(Error::Contradiction { rows, cols, .. })) => Some((*rows, *cols)),
        _ => None,
    };
    let is_other = |it: &Reading| wrong_grid != Some(it.shape) && it.doubtful.is_empty();
    if (wrong_grid.is_some() || matches!(found, Some(Err(_))) && finished.is_some())
        && let Some(picture) = picture().ok().filter(|it| finished.is_some() || is_other(it))
    {
        return Ok(vec![picture]);
    }
    let boards = match found {
        Some(found) => found?,
        None => match picture() {
            Ok(picture) => return Ok(vec![picture]),
            // Looking for small numbers takes the longest.
            Err(why) => scan.small().unwrap_or(Err(why))?,
        },
    };
    // Tiles with numbers may also make up a picture, and then `finished` may show either.
    let Some(finished) = finished else { return Ok(boards) };
    let shape = Some(boards[0].shape);
    match Scan::new(finished, Hints { shape, ..hints }).usual() {
        Some(goal) => {
            let goal = goal.and_then(only).map_err(|why| Error::InGoal(why.into()))?;
            let boards = boards.into_iter().filter(|it| it.shape == goal.shape);
            Ok(boards.map(|it| it.toward(&goal)).collect())
        }
        None => Ok(vec![picture::read(image, Some(finished), shape)?]),
    }
}

/// The boards of a photo that lies on its side or its head, if they are plain to see.
fn turned(image: &Raster, hints: Hints) -> Found {
    let [width, height] = image.extent();
    let step = (width.max(height) / TURNED_SIDE).max(1.0);
    let turns = [
        ([0.0, height], [0.0, -step], [height, width]),
        ([width, 0.0], [0.0, step], [height, width]),
        ([width, height], [-step, 0.0], [width, height]),
    ];
    turns.into_iter().find_map(|(origin, across, extent)| {
        let to_image = Projection::affine(origin, across, [-across[1], across[0]]);
        let [cols, rows] = extent.map(|it| (it / step).ceil() as usize);
        let found = Scan::new(&Raster::new(image.cut(&to_image, cols, rows)), hints).large();
        Some(found).filter(is_sure)?.map(|it| it.map(|boards| moved(boards, &to_image)))
    })
}
