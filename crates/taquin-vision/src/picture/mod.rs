//! Picture puzzles: find the grid, and then each tile's home.

mod assembly;
mod comb;
mod edges;
mod grid;
mod looks;
mod matching;
mod plane;
mod seams;

use std::collections::BTreeSet;

use ndarray::Array2;

use crate::error::Error;
use crate::projection::{Projection, corners};
use crate::raster::Raster;
use crate::reading::{Picture, Reading, Shape};
use grid::Grid;
use looks::Looks;
use plane::Plane;

const GRIDS: usize = 6;
/// The pixels along a side of a tile's face.
const FACE: usize = 128;
/// Without the finished picture, a grid must have this clarity and a cell no rougher than this,
/// and its tiles must join at this mean cost at most.
const LEAST_CLARITY: f32 = 0.03;
const ROUGHEST_BLANK: f32 = 8.0;
const MOST_JOIN_COST: f32 = -2.0;
/// A cell whose roughness is within this of the blank's might be the blank.
const AS_PLAIN: f32 = 0.5;

/// Where a grid's tiles belong.
struct Placing {
    /// For each cell. The blank's is the home that no tile has.
    homes: Vec<usize>,
    blank: usize,
    /// For each cell, a number that it shares with the tiles that look like it.
    kinds: Vec<usize>,
    /// Of giving two cells each other's homes.
    margins: Array2<f32>,
    /// Cells that are doubtful for another reason.
    unsure: BTreeSet<usize>,
}

impl Placing {
    fn new(
        homes: Vec<usize>,
        blank: usize,
        looks: &Looks,
        margin: impl Fn(usize, usize) -> f32,
    ) -> Self {
        let (count, mut kinds) = (homes.len(), looks.kinds.clone());
        let is_as_plain = |&cell: &usize| looks.roughness[cell] < looks.roughness[blank] + AS_PLAIN;
        let unsure: BTreeSet<usize> = (0..count).filter(is_as_plain).collect();
        kinds[blank] = count;
        let margins =
            Array2::from_shape_fn((count, count), |(a, b)| if a < b { margin(a, b) } else { 0.0 });
        Self {
            homes,
            blank,
            kinds,
            margins,
            unsure: if unsure.len() > 1 { unsure } else { BTreeSet::new() },
        }
    }

    fn reading(self, image: &Raster, grid: &Grid, step: f32) -> Reading {
        let (cells, gap) = (0..self.homes.len(), self.homes[self.blank]);
        let number = |cell: usize| {
            let alike = cells.clone().filter(|&it| self.kinds[it] == self.kinds[cell]);
            let home = alike.map(|it| self.homes[it]).min().unwrap_or(gap);
            if cell == self.blank { 0 } else { (home + usize::from(home < gap)) as u16 }
        };
        let tiles: Vec<u16> = cells.clone().map(number).collect();
        let mut goal = tiles.clone();
        cells.for_each(|cell| goal[self.homes[cell]] = tiles[cell]);
        let [low, high] = grid.area().map(|corner| corner.map(|at| at * step));
        let mut reading =
            Reading::new(grid.shape(), tiles, corners(low, high), |a, b| self.margins[(a, b)]);
        reading.doubt(self.unsure);
        let faces = grid.tiles.iter().map(|&[low, high]| {
            let [across, down] = [0, 1].map(|i| (high[i] - low[i]) * step / FACE as f32);
            image.cut(
                &Projection::affine(low.map(|at| at * step), [across, 0.0], [0.0, down]),
                FACE,
                FACE,
            )
        });
        Reading { goal: Some(goal), picture: Some(Picture { faces: faces.collect() }), ..reading }
    }
}

pub fn read(
    image: &Raster,
    finished: Option<&Raster>,
    shape: Option<Shape>,
) -> Result<Reading, Error> {
    let plane = Plane::new(image);
    let grids = grid::survey(&plane, shape, GRIDS).grids;
    if std::env::var("DBG").is_ok() {
        for g in grids.iter().take(6) {
            eprintln!("{:?} {}", g.combs, g.score);
        }
    }
    let (grid, placing) = match finished {
        Some(finished) => {
            matching::place(&plane, &grids, &Plane::new(finished)).ok_or(Error::OtherPicture)?
        }
        None => assemble(&plane, &grids)?,
    };
    Ok(placing.reading(image, grid, plane.step))
}

/// Takes the clearest grid that has a blank.
fn assemble<'a>(plane: &Plane, grids: &'a [Grid]) -> Result<(&'a Grid, Placing), Error> {
    let clear = grids.iter().filter(|grid| grid.score > 0.0);
    let (grid, looks) = clear
        .map(|grid| (grid, Looks::new(plane, &grid.tiles)))
        .find(|(_, looks)| looks.roughness[looks.likeliest_blank()] < ROUGHEST_BLANK)
        .ok_or(Error::NoBoard)?;
    let ((placing, cost), (rows, cols)) = (assembly::place(plane, grid, &looks), grid.shape());
    if std::env::var("DBG").is_ok() {
        eprintln!("join {cost}");
    }
    if cost < std::env::var("MJ").map_or(MOST_JOIN_COST, |it| it.parse().unwrap()) { Ok((grid, placing)) } else { Err(Error::NoPicture { rows, cols }) }
}
