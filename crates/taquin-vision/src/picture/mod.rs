//! Picture puzzles: find the grid, and then each tile's home.

mod assembly;
mod comb;
mod edges;
mod grid;
mod looks;
mod matching;
mod plane;
mod seams;
mod survey;

use std::collections::BTreeSet;

use ndarray::Array2;

use crate::error::Error;
use crate::projection::{Projection, corners};
use crate::raster::Raster;
use crate::reading::{Picture, Reading, Shape};
use grid::Grid;
use looks::Looks;
use plane::{Area, Plane};

const GRIDS: usize = 6;
/// The pixels along a side of a tile's face.
const FACE: usize = 128;
/// Without the finished picture, so many grids are looked at. A board must take this share of the
/// image's shorter side, and have a cell no rougher than this.
const TRIED: usize = 2;
const SMALLEST: f32 = 0.15;
const ROUGHEST_BLANK: f32 = 8.0;
/// It needs this clarity, which few other images reach, or else a clean hole. Without the clarity,
/// every cell is doubtful.
const CLARITY: f32 = 0.16;
/// The mean cost of its joins must be below the first. Above the second, every cell is doubtful.
const JOIN_COST: (f32, f32) = (-0.8, -1.6);
/// A cell whose roughness is within this of the blank's might be the blank.
const AS_PLAIN: f32 = 0.5;
/// Fewer blocks of tiles may have kept together by chance.
const FEWEST_BLOCKS: usize = 4;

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
        kinds[blank] = count;
        let margins =
            Array2::from_shape_fn((count, count), |(a, b)| if a < b { margin(a, b) } else { 0.0 });
        Self { homes, blank, kinds, margins, unsure: BTreeSet::new() }
    }

    /// The cells at an end of an oblong, if they are in order among themselves, as a background is.
    fn unmixed_end(&self, (rows, cols): Shape) -> Option<Vec<usize>> {
        let (count, step, last) =
            if rows > cols { (cols, 1, (rows - 1) * cols) } else { (rows, cols, cols - 1) };
        let line = |first: usize| Vec::from_iter((first..).step_by(step).take(count));
        let is_unmixed = |line: &Vec<usize>| {
            line.windows(2).all(|it| self.homes[it[0]] + step == self.homes[it[1]])
        };
        [0, last].map(line).into_iter().find(is_unmixed).filter(|_| rows != cols)
    }

    /// Whether most blocks of so many cells, which divide the board, lie whole in each other's places.
    /// No shuffle leaves tiles so.
    fn moves_in_blocks(&self, cols: usize, [across, down]: [usize; 2]) -> bool {
        let is_first = |cell: &usize| {
            (cell % cols).is_multiple_of(across) && (cell / cols).is_multiple_of(down)
        };
        let has_moved_whole = |&first: &usize| {
            let mut offsets = (0..across * down).map(|at| at / across * cols + at % across);
            let home = self.homes[first];
            home != first
                && is_first(&home)
                && offsets.all(|offset| self.homes[first + offset] == home + offset)
        };
        let firsts = (0..self.homes.len()).filter(is_first);
        let moved = firsts.clone().filter(has_moved_whole).count();
        moved >= FEWEST_BLOCKS && 2 * moved > firsts.count()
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
    let grids = survey::survey(&plane, shape, GRIDS).grids;
    let (grid, placing) = match finished {
        Some(finished) => {
            matching::place(&plane, &grids, &Plane::new(finished)).ok_or(Error::OtherPicture)?
        }
        None => assemble(&plane, &grids, shape.is_some())?,
    };
    let line = (shape.is_none() && finished.is_none())
        .then(|| placing.unmixed_end(grid.shape()))
        .flatten();
    let mut reading = placing.reading(image, &grid, plane.step);
    // Halves of a square board's tiles fit as well as the tiles do.
    let (rows, cols) = reading.shape;
    if shape.is_none() && rows != cols && rows.max(cols).is_multiple_of(rows.min(cols)) {
        reading.doubt(0..rows * cols);
        reading.cause = Some(format!("these {rows}x{cols} cells may be parts of larger tiles"));
    } else if let Some(line) = line {
        reading.doubt(line);
        reading.cause =
            Some(format!("a line of these {rows}x{cols} cells may lie beside the board"));
    }
    Ok(reading)
}

/// Takes the best grid that has a blank. Less evidence will do if the user has given its shape.
fn assemble(plane: &Plane, grids: &[Grid], is_given: bool) -> Result<(Grid, Placing), Error> {
    let side = |[low, high]: Area| (high[0] - low[0]).min(high[1] - low[1]);
    let is_clear = |grid: &Grid, looks: &Looks| {
        let is_large = grid.tiles.len() > 4 && side(grid.area()) > SMALLEST * side(plane.area());
        if is_given {
            grid.score > 0.0
        } else {
            is_large && (grid.clarity() > CLARITY || looks.has_hole)
        }
    };
    let (grid, looks) = grids
        .iter()
        .take(TRIED)
        .map(|grid| (grid, Looks::new(plane, &grid.tiles)))
        .find(|(_, looks)| looks.roughness[looks.likeliest_blank()] < ROUGHEST_BLANK)
        .filter(|(grid, looks)| is_clear(grid, looks))
        .ok_or(Error::NoBoard)?;
    let ((mut placing, cost), (rows, cols)) = (assembly::place(plane, grid, &looks), grid.shape());
    let is_as_plain =
        |&cell: &usize| looks.roughness[cell] < looks.roughness[placing.blank] + AS_PLAIN;
    let blanks = Vec::from_iter((0..rows * cols).filter(is_as_plain));
    placing.unsure.extend(blanks.iter().filter(|_| blanks.len() > 1));
    if cost > JOIN_COST.0 {
        return Err(Error::NoPicture { rows, cols });
    } else if cost > JOIN_COST.1 || grid.clarity() < CLARITY {
        placing.unsure.extend(0..rows * cols);
    }
    Ok((grid.clone(), placing))
}
