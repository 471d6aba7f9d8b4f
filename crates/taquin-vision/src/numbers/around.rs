//! Whether a grid goes on beyond the board that was read in it.

use std::collections::BTreeMap;

use ndarray::{Axis, s};

use super::lattice::{Site, between};
use super::reader::Chances;
use crate::projection::Projection;
use crate::raster::{Raster, View};

/// A line belongs to a board if so many of its sites show the tiles that would come next, and one
/// more beside a square, where a clock may stand.
const NEXT_TILES: f32 = 0.6;
/// Beside an oblong, it also does if this share of them shows any number.
const ANY_NUMBERS: f32 = 0.6;
/// And anywhere, if the finder is this sure of its numbers on average, although they cannot be read.
const FOUND: f32 = 0.75;
/// A cell is looked at in so many pixels a side. Its rim takes this many at each side.
const CELL: usize = 20;
const RIM: usize = 4;
/// A line has tiles if its rims differ from the board's by less than this share of their contrast.
const LIKE_RIMS: f32 = 0.6;
/// Rims with less contrast than this, of 1, are not seen.
const FAINTEST_RIMS: f32 = 0.02;

/// The side on which there seems to be a further row or column, with the board's cells along it.
/// `found` is the finder's chance of a number at a site.
pub fn further_line(
    (image, to_image): (&Raster, &Projection),
    sites: &BTreeMap<Site, Chances>,
    found: &dyn Fn(Site) -> f32,
    [low, high]: [Site; 2],
) -> Option<(&'static str, Vec<usize>)> {
    let sides = [0, 1].map(|axis| (high[axis] - low[axis] + 1) as usize);
    let count = sides[0] * sides[1];
    let all =
        [(1, 1, "below"), (1, -1, "above"), (0, 1, "to the right of"), (0, -1, "to the left of")];
    all.into_iter().find_map(|(axis, way, name)| {
        let line = |beyond: i32| {
            let (mut from, mut to) = (low, high);
            let at = if way > 0 { high[axis] } else { low[axis] } + way * beyond;
            (from[axis], to[axis]) = (at, at);
            between(from, to)
        };
        let length = sides[1 - axis];
        let chances = || line(1).filter_map(|site| sites.get(&site));
        let any: f32 = chances().map(|it| 1.0 - it.of_none().exp()).sum();
        let next: f32 = chances()
            .flat_map(|it| (count..count + sides[0] + sides[1] + 1).map(|tile| it.of(tile).exp()))
            .sum();
        // Most boards are square, so one that lacks a line for that is suspect without any number.
        let has_tiles = || {
            let [inner, outer] = [0, 1].map(|beyond| rims(image, to_image, line(beyond)));
            let spread = |view: &View| view.pow2().mean().unwrap_or(0.0).sqrt();
            spread(&inner) > FAINTEST_RIMS
                && spread(&(&outer - &inner)) < LIKE_RIMS * spread(&inner)
        };
        let goes_on = next > NEXT_TILES + f32::from(sides[0] == sides[1])
            || line(1).map(found).sum::<f32>() > FOUND * length as f32
            || sides[0] != sides[1] && any > ANY_NUMBERS * length as f32
            || sides[axis] + 1 == length && has_tiles();
        let cell =
            |site: Site| (site[1] - low[1]) as usize * sides[0] + (site[0] - low[0]) as usize;
        goes_on.then(|| (name, line(0).map(cell).collect()))
    })
}

/// The mean look of some cells, without their middles and their mean colour.
fn rims(image: &Raster, to_image: &Projection, sites: impl Iterator<Item = Site>) -> View {
    let (mut sum, mut count) = (View::zeros((CELL, CELL, 3)), 0.0);
    for site in sites {
        let centre = site.map(|at| at as f32);
        let [across, down] = to_image.steps(centre).map(|step| step.map(|it| it / CELL as f32));
        let corner = to_image.apply(centre.map(|at| at - 0.5));
        sum += &image.view(&Projection::affine(corner, across, down), CELL, CELL);
        count += 1.0;
    }
    let middle = s![RIM..CELL - RIM, RIM..CELL - RIM, ..];
    sum.slice_mut(middle).fill(0.0);
    let pixels = (CELL * CELL - (CELL - 2 * RIM).pow(2)) as f32;
    sum -= &(sum.sum_axis(Axis(0)).sum_axis(Axis(0)) / pixels);
    sum.slice_mut(middle).fill(0.0);
    sum / count
}
