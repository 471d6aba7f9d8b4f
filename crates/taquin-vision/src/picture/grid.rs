//! Where a picture's tiles are.

use super::comb::{Comb, LEAST_PITCH, combs};
use super::plane::{Area, Plane};
use super::seams::{BEGINS, ENDS, Seams};
use crate::reading::Shape;

/// How many times wider than high a tile may be, or higher than wide.
const FLATTEST: f32 = 2.3;
/// What a grid keeps of its score if it has neither square tiles nor as many rows as columns.
const ODD_SHAPE: f32 = 0.7;
/// The best few grids are searched again within their own bounds, clear of their surroundings.
const REFINED: usize = 2;
/// Boards up to this side are also tried on the whole content, where few cuts show.
const LONGEST_GUESS: usize = 6;

#[derive(Clone, Debug)]
pub struct Grid {
    /// Across and down.
    pub combs: [Comb; 2],
    /// Row by row.
    pub tiles: Vec<Area>,
    /// In pixels of cuts that stand out.
    pub score: f32,
}

impl Grid {
    /// Rows and columns.
    pub fn shape(&self) -> Shape {
        (self.combs[1].count, self.combs[0].count)
    }

    pub fn area(&self) -> Area {
        area(self.combs)
    }

    /// The score for each pixel of its inner cuts.
    pub fn clarity(&self) -> f32 {
        let [across, down] =
            self.combs.map(|comb| (comb.end() - comb.start) * (comb.count - 1) as f32);
        self.score / (across * down).sqrt()
    }
}

/// Row by row, from the spans across and down.
pub fn tiles([across, down]: [Vec<[f32; 2]>; 2]) -> Vec<Area> {
    let row = |y: [f32; 2]| across.iter().map(move |x| [[x[0], y[0]], [x[1], y[1]]]);
    down.into_iter().flat_map(row).collect()
}

fn score(seams: &[Seams; 2], combs: [Comb; 2]) -> f32 {
    let flatness = (combs[0].pitch / combs[1].pitch).ln().abs();
    if flatness > FLATTEST.ln() {
        return 0.0;
    }
    let [across, down] = [0, 1].map(|axis| {
        let reach = combs[1 - axis].reach(seams[axis].breadth());
        combs[axis].evidence(&seams[axis], &reach).max(0.0) * reach.len() as f32
    });
    let is_usual = combs[0].count == combs[1].count || flatness < 0.05;
    // Both axes must show cuts, or a screen's bars and rules would pass.
    (across * down).sqrt() * if is_usual { 1.0 } else { ODD_SHAPE }
}

/// The best `count` of all pairs, no two alike.
fn best(seams: &[Seams; 2], pool: &[Vec<Comb>; 2], count: usize) -> Vec<[Comb; 2]> {
    let pairs = pool[0].iter().flat_map(|&across| pool[1].iter().map(move |&down| [across, down]));
    let mut all: Vec<_> =
        pairs.map(|combs| (score(seams, combs), combs)).filter(|it| it.0 > 0.0).collect();
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept: Vec<[Comb; 2]> = Vec::new();
    for (_, combs) in all {
        if kept.len() < count && !kept.iter().any(|it| (0..2).all(|i| it[i].is_like(&combs[i]))) {
            kept.push(combs);
        }
    }
    kept
}

/// The `count` likeliest grids and some guesses, by falling score.
pub fn grids(plane: &Plane, shape: Option<Shape>, count: usize) -> Vec<Grid> {
    let seams = seams(plane);
    let counts = [shape.map(|it| it.1), shape.map(|it| it.0)];
    let mut pool = [0, 1].map(|axis| {
        let quarter = seams[axis].breadth() / 4;
        let bands = [0..4, 0..2, 1..3, 2..4].map(|band| band.start * quarter..band.end * quarter);
        bands.iter().flat_map(|band| combs(&seams[axis], band, counts[axis])).collect::<Vec<_>>()
    });
    for found in best(&seams, &pool, REFINED) {
        for axis in 0..2 {
            let reach = found[1 - axis].reach(seams[axis].breadth());
            pool[axis].extend(combs(&seams[axis], &reach, counts[axis]));
        }
    }
    let mut all = best(&seams, &pool, count);
    for [low, high] in plane.contents() {
        let sides = if shape.is_some() { 0..=0 } else { 2..=LONGEST_GUESS };
        let guesses = sides.map(|side| {
            [0, 1].map(|i| Comb::filling(low[i], high[i], 0.0, counts[i].unwrap_or(side)))
        });
        all.extend(guesses.filter(|combs| combs.iter().all(|comb| comb.pitch >= LEAST_PITCH)));
    }
    let grid = |combs: [Comb; 2]| {
        let spans = [0, 1].map(|axis| {
            let (comb, reach) = (combs[axis], combs[1 - axis].reach(seams[axis].breadth()));
            let snap =
                |tile, kind: usize| seams[axis].near(kind, comb.span(tile)[kind], &reach).0 as f32;
            (0..comb.count).map(|tile| [snap(tile, BEGINS), snap(tile, ENDS)]).collect()
        });
        Grid { combs, tiles: tiles(spans), score: score(&seams, combs) }
    };
    let mut grids: Vec<Grid> = all.into_iter().map(grid).collect();
    grids.sort_by(|a, b| b.score.total_cmp(&a.score));
    grids
}

/// Upright rectangles with clear sides, one of which may be a picture among other things.
pub fn rectangles(plane: &Plane) -> Vec<Area> {
    const SIDES: usize = 8;
    const KEPT: usize = 3;
    let seams = seams(plane);
    let pool = seams.each_ref().map(|seams| {
        let [begins, ends] =
            [BEGINS, ENDS].map(|kind| seams.peaks(kind, &(0..seams.breadth()), SIDES));
        let spans = begins
            .iter()
            .flat_map(|&start| ends.iter().map(move |&end| (start as f32, end as f32)));
        let spans = spans.filter(|(start, end)| end - start > 2.0 * LEAST_PITCH);
        spans.map(|(start, end)| Comb::filling(start, end, 0.0, 1)).collect()
    });
    best(&seams, &pool, KEPT).into_iter().map(area).collect()
}

fn seams(plane: &Plane) -> [Seams; 2] {
    [Seams::new(plane.pixels.view()), Seams::new(plane.pixels.t())]
}

fn area(combs: [Comb; 2]) -> Area {
    [combs.map(|comb| comb.start), combs.map(|comb| comb.end())]
}
