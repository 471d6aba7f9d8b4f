//! The search for grids.

use std::ops::Range;

use super::comb::{Comb, LEAST_PITCH, combs};
use super::grid::{Grid, usualness};
use super::plane::{Area, Plane};
use super::seams::{BEGINS, ENDS, Seams};
use crate::reading::Shape;

/// The best few grids are searched again within their own bounds, clear of their surroundings.
const REFINED: usize = 2;
/// So many are scored side by side of each tile, after a rough score of whole lines.
const SHORTLIST: usize = 24;
/// The first few of them are worth a wider search for their bounds.
const FAVOURITES: usize = 4;
/// Boards up to this side are also tried on any clear rectangle, where few cuts show.
const LONGEST_GUESS: usize = 6;
/// So many pixels within a rectangle's side still have some of the colour outside it.
const BLURRED: f32 = 2.0;

/// The best `count` of all pairs by their whole lines, no two of which are `alike`.
fn best(
    seams: &[Seams; 2],
    pool: &[Vec<Comb>; 2],
    count: usize,
    alike: fn(&Comb, &Comb) -> bool,
) -> Vec<[Comb; 2]> {
    let score = |combs: [Comb; 2]| {
        let [across, down] = [0, 1].map(|axis| {
            let reach = combs[1 - axis].reach(seams[axis].breadth());
            combs[axis].evidence(&seams[axis], &reach).max(0.0) * reach.len() as f32
        });
        (across * down).sqrt() * usualness(combs)
    };
    let pairs = pool[0].iter().flat_map(|&across| pool[1].iter().map(move |&down| [across, down]));
    let pairs = pairs.filter(|&combs| usualness(combs) > 0.0);
    let mut all: Vec<_> =
        pairs.map(|combs| (score(combs), combs)).filter(|it| it.0 > 0.0).collect();
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept: Vec<[Comb; 2]> = Vec::new();
    for (_, combs) in all {
        if kept.len() < count && !kept.iter().any(|it| (0..2).all(|i| alike(&it[i], &combs[i]))) {
            kept.push(combs);
        }
    }
    kept
}

/// What the straight cuts of an image suggest.
pub struct Survey {
    /// The likeliest few and some guesses, by falling score.
    pub grids: Vec<Grid>,
    /// Upright rectangles that may be a picture among other things.
    pub areas: Vec<Area>,
}

/// Keeps `count` grids besides the guesses.
pub fn survey(plane: &Plane, shape: Option<Shape>, count: usize) -> Survey {
    let seams = [Seams::new(plane.pixels.view()), Seams::new(plane.pixels.t())];
    let counts = [shape.map(|it| it.1), shape.map(|it| it.0)];
    let mut areas = plane.contents();
    let rectangles = rectangles(&seams);
    let framed = rectangles.iter().filter_map(|&[low, high]| {
        plane.unframed([low.map(|at| at + BLURRED), high.map(|at| at - BLURRED)])
    });
    for area in rectangles.iter().copied().chain(framed.take(1)) {
        let is_near = |known: &Area| {
            known.as_flattened().iter().zip(area.as_flattened()).all(|(a, b)| (a - b).abs() < 2.0)
        };
        if !areas.iter().any(is_near) {
            areas.push(area);
        }
    }
    let mut pool = [0, 1].map(|axis| {
        let quarter = seams[axis].breadth() / 4;
        let bands = [0..4, 0..2, 1..3, 2..4].map(|band| band.start * quarter..band.end * quarter);
        bands.iter().flat_map(|band| combs(&seams[axis], band, counts[axis])).collect::<Vec<_>>()
    });
    for found in best(&seams, &pool, REFINED, Comb::is_like) {
        for axis in 0..2 {
            let reach = found[1 - axis].reach(seams[axis].breadth());
            pool[axis].extend(combs(&seams[axis], &reach, counts[axis]));
        }
    }
    let grid = |combs| Grid::new(plane, &seams, combs);
    let mut found: Vec<_> =
        best(&seams, &pool, SHORTLIST, Comb::is_same).into_iter().map(grid).collect();
    if shape.is_none() {
        let resized = |(rank, grid): (usize, Grid)| {
            grid.resized(plane, &seams, if rank < FAVOURITES { 2 } else { 1 })
        };
        found = found.into_iter().enumerate().map(resized).collect();
    }
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut grids: Vec<Grid> = Vec::new();
    let mut keep = |grid: Grid, most: usize| {
        let is_like = |it: &Grid| (0..2).all(|i| it.combs[i].is_like(&grid.combs[i]));
        match grids.iter().position(is_like) {
            Some(known) if grids[known].score < grid.score => grids[known] = grid,
            None if grids.len() < most => grids.push(grid),
            _ => {}
        }
    };
    found.into_iter().for_each(|grid| keep(grid, count));
    for &[low, high] in &areas {
        let sides = if shape.is_some() { 0..=0 } else { 3..=LONGEST_GUESS };
        let guesses = sides.map(|side| {
            [0, 1].map(|i| Comb::filling(low[i], high[i], 0.0, counts[i].unwrap_or(side)))
        });
        let fits = |combs: &[Comb; 2]| {
            combs.iter().all(|comb| comb.pitch >= LEAST_PITCH) && usualness(*combs) > 0.0
        };
        guesses.filter(fits).for_each(|combs| keep(grid(combs), usize::MAX));
    }
    grids.sort_by(|a, b| b.score.total_cmp(&a.score));
    Survey { grids, areas }
}

/// Those with the clearest sides.
fn rectangles(seams: &[Seams; 2]) -> Vec<Area> {
    const SIDES: usize = 10;
    const KEPT: usize = 4;
    /// A side is sought in stretches of the image's shorter side over this. Along a whole line, a
    /// patterned background outweighs it.
    const STRETCHES: usize = 3;
    let stretch = seams[0].length().min(seams[0].breadth()).div_ceil(STRETCHES);
    let [across, down] = seams.each_ref().map(|seams| {
        let starts = (0..=seams.breadth() - stretch).step_by(stretch.div_ceil(4));
        let stretches: Vec<_> = starts.map(|start| start..start + stretch).collect();
        let mut places = [BEGINS, ENDS].map(|kind| seams.peaks(kind, &stretches, SIDES)).concat();
        places.sort_unstable();
        places.dedup();
        let spans = places.iter().flat_map(|&start| places.iter().map(move |&end| start..end));
        spans.filter(|span| span.len() as f32 > 3.0 * LEAST_PITCH).collect::<Vec<_>>()
    });
    let score = |spans: [&Range<usize>; 2]| {
        let sides = [0, 1].into_iter().flat_map(|axis| {
            let (span, reach) = (spans[axis], spans[1 - axis]);
            [span.start, span.end]
                .map(|at| seams[axis].at(BEGINS, at, reach).max(seams[axis].at(ENDS, at, reach)))
        });
        // A rectangle is as clear as its faintest side.
        sides.fold(1.0, f32::min) * (spans[0].len().min(spans[1].len()) as f32).sqrt()
    };
    let pairs = across.iter().flat_map(|across| down.iter().map(move |down| [across, down]));
    let mut all: Vec<_> = pairs.map(|spans| (score(spans), spans)).collect();
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    let area = |spans: [&Range<usize>; 2]| {
        [spans.map(|it| it.start as f32), spans.map(|it| it.end as f32)]
    };
    all.into_iter().take(KEPT).map(|it| area(it.1)).collect()
}
