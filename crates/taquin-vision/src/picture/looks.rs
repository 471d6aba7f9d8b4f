//! What tiles show on their own: which is the blank, and which cannot be told apart.

use super::plane::{Area, Colour, Plane, difference, inset, mean};

/// Tiles are compared in so many parts a side, without a rim of this share, where bevels lie.
const PARTS: usize = 10;
const RIM: f32 = 0.05;
/// Differences are of 255. Tiles look alike if no part differs by the first, nor all by the second.
const ALIKE: (f32, f32) = (7.0, 2.0);
/// The blank may have the rounded corners or the shadows of its neighbours in a rim of this share.
const BLANK_RIM: f32 = 0.12;
/// Most blanks have less spread than this.
pub const PLAIN: f32 = 2.5;
/// A plain tile whose colour goes on along another's side counts as this much rougher, since it is
/// then likely a part of the picture.
pub const KINSHIP: f32 = 1.5;

/// A tray may be shaded, so an even slope of colour counts only this much.
const SLOPE: f32 = 0.25;

pub struct Looks {
    /// For each cell, how unlike a blank it is, in steps of colour.
    pub roughness: Vec<f32>,
    /// For each cell, the first that looks like it.
    pub kinds: Vec<usize>,
    /// Whether the likeliest blank is plain right up to its sides, and no farther.
    pub has_hole: bool,
}

fn is_alike(a: &[Colour], b: &[Colour]) -> bool {
    let differences = || a.iter().zip(b).map(|(&a, &b)| difference(a, b));
    differences().all(|it| it < ALIKE.0) && differences().sum::<f32>() < ALIKE.1 * a.len() as f32
}

/// The mean colour of a cell's middle, and the spread around it.
fn middle(plane: &Plane, tile: Area, parts: usize) -> (Colour, f32) {
    let middle = plane.mosaic(inset(tile, BLANK_RIM), [parts; 2]);
    let colour = mean(&middle);
    let spread = middle.iter().map(|&it| difference(it, colour).powi(2)).sum::<f32>();
    let slope = |axis: usize| {
        let offset = |at: usize| [at % parts, at / parts][axis] as f32 - (parts - 1) as f32 / 2.0;
        let moment = |c: usize| middle.iter().enumerate().map(|(at, it)| offset(at) * it[c]).sum();
        difference([0, 1, 2].map(moment), [0.0; 3]).powi(2)
            / (0..middle.len()).map(|at| offset(at).powi(2)).sum::<f32>()
    };
    let spread = spread - (1.0 - SLOPE * SLOPE) * (slope(0) + slope(1));
    (colour, (spread.max(0.0) / middle.len() as f32).sqrt())
}

pub fn has_plain_cell(plane: &Plane, tiles: &[Area]) -> bool {
    tiles.iter().any(|&tile| middle(plane, tile, PARTS / 2).1 < PLAIN)
}

fn is_hole(plane: &Plane, tile: Area) -> bool {
    /// In pixels, the strip that is looked at on either hand of a side.
    const STRIP: [f32; 2] = [2.0, 5.0];
    let (colour, spread) = middle(plane, tile, PARTS);
    let unlikeness = |axis: usize, end: usize, way: f32| {
        let (mut strip, mut parts) = (inset(tile, BLANK_RIM), [PARTS; 2]);
        let [a, b] = STRIP.map(|it| tile[end][axis] + it * if end == 0 { -way } else { way });
        (strip[0][axis], strip[1][axis], parts[axis]) = (a.min(b), a.max(b), 1);
        let is_inside = a.min(b) >= 0.0 && a.max(b) <= plane.area()[1][axis];
        let parts = is_inside.then(|| plane.mosaic(strip, parts))?;
        Some(parts.iter().map(|&it| difference(it, colour)).sum::<f32>() / PARTS as f32)
    };
    spread < PLAIN
        && [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().all(|(axis, end)| {
            unlikeness(axis, end, -1.0) < Some(PLAIN)
                && unlikeness(axis, end, 1.0).is_none_or(|it| it > ALIKE.0)
        })
}

impl Looks {
    pub fn new(plane: &Plane, tiles: &[Area]) -> Self {
        let mosaic = |tile: Area, rim: f32| plane.mosaic(inset(tile, rim), [PARTS; 2]);
        let faces: Vec<_> = tiles.iter().map(|&tile| mosaic(tile, RIM)).collect();
        let roughness = tiles.iter().enumerate().map(|(cell, &tile)| {
            let (colour, spread) = middle(plane, tile, PARTS);
            let has_side = |face: &Vec<Colour>| {
                [(0, 1), (0, PARTS), (PARTS - 1, PARTS), (PARTS * (PARTS - 1), 1)].iter().any(
                    |&(first, step)| {
                        (0..PARTS).all(|i| difference(face[first + i * step], colour) < ALIKE.0)
                    },
                )
            };
            let has_kin =
                faces.iter().enumerate().any(|(other, face)| other != cell && has_side(face));
            spread + if has_kin { KINSHIP } else { 0.0 }
        });
        let mut kinds: Vec<usize> = Vec::new();
        for (cell, face) in faces.iter().enumerate() {
            // Like all of its kind, or a slow gradient would make one kind of a whole sky.
            let fits =
                |kind: usize| (0..cell).all(|it| kinds[it] != kind || is_alike(face, &faces[it]));
            kinds.push((0..cell).find(|&kind| kinds[kind] == kind && fits(kind)).unwrap_or(cell));
        }
        let mut looks = Self { roughness: roughness.collect(), kinds, has_hole: false };
        looks.has_hole = is_hole(plane, tiles[looks.likeliest_blank()]);
        looks
    }

    pub fn likeliest_blank(&self) -> usize {
        let cells = 0..self.roughness.len();
        cells.min_by(|&a, &b| self.roughness[a].total_cmp(&self.roughness[b])).unwrap_or(0)
    }
}

/// The cost of the picture's missing tile being `home`. It is nearly always the last.
pub fn gap_cost(home: usize, (rows, cols): (usize, usize)) -> f32 {
    match home {
        _ if home == rows * cols - 1 => 0.0,
        _ if [0, cols - 1, (rows - 1) * cols].contains(&home) => 2.0,
        _ => 4.0,
    }
}
