//! One guess at where a picture's tiles are, and how well the image bears it out.

use std::ops::Range;

use super::comb::{Comb, SLACK};
use super::looks::has_plain_cell;
use super::plane::{Area, Plane, difference};
use super::seams::{BEGINS, ENDS, Seams};
use crate::reading::{LONGEST_SIDE, Shape};

/// How many times wider than high a tile may be, or higher than wide.
const FLATTEST: f32 = 2.3;
/// What a grid keeps of its score for each way in which it is unusual: its rows are not as many as
/// its columns, its tiles are not square, its gaps differ, or no cell is plain enough for a blank.
const OBLONG_BOARD: f32 = 0.75;
const OBLONG_TILES: f32 = 0.9;
const UNEVEN_GAPS: f32 = 0.85;
const NO_BLANK: f32 = 0.4;
/// And for each outer row or column that looks like a frame.
const FRAME: f32 = 0.5;
/// A grid that fills the image has no rim to show, and may have solved rows that show no cuts.
const WHOLE_IMAGE: f32 = 1.4;
/// A tile's side gives at most this evidence, so that one bold line does not outweigh many faint ones.
const MOST_EVIDENCE: f32 = 0.45;
/// A side with less counts against its grid.
const EXPECTED: f32 = 0.06;
/// A board ends with at least this much more. One that ends unseen keeps the second share.
const CLEAR_RIM: f32 = 0.15;
const NO_RIM: f32 = 0.35;
/// Picture boards mostly have these sides. Larger grids are more often a patterned background.
const USUAL_SIDES: (f32, f32) = (3.0, 5.0);
/// A gap that shows on both its sides counts this much more than a bare cut.
const GAP_BONUS: f32 = 0.25;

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
    pub fn new(plane: &Plane, seams: &[Seams; 2], combs: [Comb; 2]) -> Self {
        let spans = [0, 1].map(|axis| {
            let (comb, reach) = (combs[axis], combs[1 - axis].reach(seams[axis].breadth()));
            let snap = |tile, kind: usize| seams[axis].near(kind, comb.span(tile)[kind], &reach).0;
            (0..comb.count).map(|tile| snap(tile, BEGINS)..snap(tile, ENDS)).collect::<Vec<_>>()
        });
        let [across, down] = [0, 1].map(|axis| cuts(&seams[axis], &spans[axis], &spans[1 - axis]));
        let tiles = tiles(
            spans.map(|spans| spans.iter().map(|it| [it.start as f32, it.end as f32]).collect()),
        );
        // Both axes must show cuts, or a screen's bars and rules would pass.
        let score = (across.max(0.0) * down.max(0.0)).sqrt() * usualness(combs);
        let has_blank = score > 0.0 && has_plain_cell(plane, &tiles);
        let frames = if score > 0.0 { frames(plane, combs) } else { 0 };
        let is_whole =
            (0..2).all(|i| combs[i].start < SLACK && combs[i].end() > plane.area()[1][i] - SLACK);
        let shares = [
            FRAME.powi(frames),
            if has_blank { 1.0 } else { NO_BLANK },
            if is_whole { WHOLE_IMAGE } else { 1.0 },
        ];
        Self { combs, tiles, score: score * shares.iter().product::<f32>() }
    }

    /// Rows and columns.
    pub fn shape(&self) -> Shape {
        (self.combs[1].count, self.combs[0].count)
    }

    pub fn area(&self) -> Area {
        area(self.combs)
    }

    /// With so many tiles across and down taken as one, if they divide it.
    pub fn merged(&self, by: [usize; 2]) -> Option<Self> {
        let ([across, down], cols) = (by, self.combs[0].count);
        let merge = |comb: Comb, by: usize| {
            let divides = comb.count.is_multiple_of(by) && comb.count > by;
            divides.then(|| Comb::filling(comb.start, comb.end(), comb.gap, comb.count / by))
        };
        let combs = [merge(self.combs[0], across)?, merge(self.combs[1], down)?];
        let firsts = (0..self.tiles.len())
            .filter(|it| (it % cols).is_multiple_of(across) && (it / cols).is_multiple_of(down));
        let tiles = firsts.map(|first| {
            [self.tiles[first][0], self.tiles[first + (down - 1) * cols + across - 1][1]]
        });
        Some(Self { combs, tiles: tiles.collect(), ..*self })
    }

    /// The score for each pixel of its inner cuts.
    pub fn clarity(&self) -> f32 {
        let [across, down] =
            self.combs.map(|comb| (comb.end() - comb.start) * (comb.count - 1) as f32);
        self.score / (across * down).sqrt()
    }

    /// Adds or drops rows and columns at its sides, along so many `axes` at a time, while that helps.
    pub fn resized(mut self, plane: &Plane, seams: &[Seams; 2], axes: usize) -> Self {
        /// By how many tiles the start moves, and the count grows.
        const CHANGES: [(i8, isize); 8] =
            [(0, 0), (-1, 1), (1, -1), (0, 1), (0, -1), (1, 0), (-1, 0), (1, -2)];
        loop {
            let changes = CHANGES.iter().flat_map(|&across| CHANGES.map(|down| [across, down]));
            let changes = changes.filter(|both| {
                (1..=axes).contains(&both.iter().filter(|it| **it != (0, 0)).count())
            });
            let others = changes.filter_map(|changes| {
                let combs = [0, 1].map(|axis| {
                    let (comb, (shift, more)) = (self.combs[axis], changes[axis]);
                    let start = comb.start + f32::from(shift) * comb.pitch;
                    Comb { start, count: comb.count.saturating_add_signed(more), ..comb }
                });
                let fits = |axis: usize| {
                    (2..=LONGEST_SIDE).contains(&combs[axis].count)
                        && combs[axis].fits(seams[axis].length())
                };
                (fits(0) && fits(1)).then(|| Self::new(plane, seams, combs))
            });
            match others.max_by(|a, b| a.score.total_cmp(&b.score)) {
                Some(better) if better.score > self.score => self = better,
                _ => return self,
            }
        }
    }
}

/// How many of the outer rows and columns have stripes that run their whole length.
fn frames(plane: &Plane, combs: [Comb; 2]) -> i32 {
    const PARTS: usize = 8;
    /// Of 255: the most that such a stripe varies, and the least that two differ.
    const STRIPES: (f32, f32) = (2.0, 25.0);
    let is_frame = |&(axis, tile): &(usize, usize)| {
        let (mut row, along) = (area(combs), combs[1 - axis]);
        [row[0][axis], row[1][axis]] =
            combs[axis].span(tile).map(|at| at.clamp(0.0, plane.area()[1][axis]));
        // Where it turns the corner, a frame's stripes run the other way.
        row[0][1 - axis] += 0.9 * along.pitch;
        row[1][1 - axis] -= 0.9 * along.pitch;
        let parts = plane.mosaic(row, [PARTS; 2]);
        let at = |stripe: usize, i: usize| {
            parts[if axis == 1 { stripe * PARTS + i } else { i * PARTS + stripe }]
        };
        let unevenness = (0..PARTS * PARTS)
            .map(|it| difference(at(it / PARTS, it % PARTS), at(it / PARTS, PARTS / 2)));
        let is_striped = (0..PARTS)
            .any(|stripe| difference(at(stripe, PARTS / 2), at(0, PARTS / 2)) > STRIPES.1);
        is_striped && 5 * unevenness.filter(|&it| it > STRIPES.0).count() < PARTS * PARTS
    };
    let outer = [(0, 0), (0, combs[0].count - 1), (1, 0), (1, combs[1].count - 1)];
    outer.iter().filter(|it| combs[1 - it.0].count > 3).filter(|it| is_frame(it)).count() as i32
}

/// The pixels of cuts between the `spans` of an axis, taken tile by tile `across` it.
fn cuts(seams: &Seams, spans: &[Range<usize>], across: &[Range<usize>]) -> f32 {
    let line = |kind: usize, at: usize| {
        let side = |span: &Range<usize>| {
            let evidence = MOST_EVIDENCE * (seams.at(kind, at, span) / MOST_EVIDENCE).tanh();
            evidence - EXPECTED
        };
        across.iter().map(side).sum::<f32>() / across.len() as f32
    };
    let between = spans.windows(2).map(|pair| {
        let (end, start) = (line(ENDS, pair[0].end), line(BEGINS, pair[1].start));
        let has_gap = pair[1].start > pair[0].end;
        (end + start) / 2.0 + if has_gap { GAP_BONUS * end.min(start) } else { 0.0 }
    });
    let inner: f32 = between.sum();
    // Anything has a rim, so that counts only as far as the cuts within bear it out.
    let usual = (inner / (spans.len() - 1) as f32).max(0.0) + EXPECTED;
    let (mut sum, mut share) = (inner, 1.0);
    for at in [spans[0].start, spans[spans.len() - 1].end] {
        if (SLACK..seams.length() as f32 - SLACK).contains(&(at as f32)) {
            let rim = line(BEGINS, at).max(line(ENDS, at));
            sum += rim.min(usual);
            share *= (rim / CLEAR_RIM).clamp(0.0, 1.0) * (1.0 - NO_RIM) + NO_RIM;
        }
    }
    sum * share * (across[across.len() - 1].end - across[0].start) as f32
}

/// Row by row, from the spans across and down.
pub fn tiles([across, down]: [Vec<[f32; 2]>; 2]) -> Vec<Area> {
    let row = |y: [f32; 2]| across.iter().map(move |x| [[x[0], y[0]], [x[1], y[1]]]);
    down.into_iter().flat_map(row).collect()
}

/// The share of its score that a grid of this shape keeps.
pub fn usualness([across, down]: [Comb; 2]) -> f32 {
    let flatness = (across.pitch / down.pitch).ln().abs();
    let oddities = [
        (flatness > FLATTEST.ln(), 0.0),
        (flatness > 0.05, OBLONG_TILES),
        (across.count != down.count, OBLONG_BOARD),
        ((across.gap - down.gap).abs() > 2.0, UNEVEN_GAPS),
    ];
    let sides = [across, down]
        .map(|it| (it.count as f32 / USUAL_SIDES.0).min(USUAL_SIDES.1 / it.count as f32).min(1.0));
    oddities.iter().filter(|it| it.0).map(|it| it.1).product::<f32>() * (sides[0] * sides[1]).sqrt()
}

fn area(combs: [Comb; 2]) -> Area {
    [combs.map(|comb| comb.start), combs.map(|comb| comb.end())]
}
