//! How well each tile's edge goes on into each other's.

use ndarray::{Array2, ArrayView1};

use super::plane::{Area, Colour, Plane, difference};

/// For each axis, the cost of the second tile coming right after the first. It is negative if the
/// two suit each other better than either suits another.
pub type Joins = [Array2<f32>; 2];

/// One look at an edge. Fine ones tell most where tiles touch, and coarse ones where a gap hides
/// some of the picture, or JPEG has blurred the hues.
struct Scale {
    /// Along the edge.
    parts: usize,
    /// In pixels, how far in its line begins. Then, in hundredths of the tile, how thick that is and
    /// how much farther in the second line is.
    depths: [f32; 3],
    /// Of brightness and of hue, fitted so that costs are logarithms of odds on photographs and drawings.
    weights: [f32; 2],
}

const SCALES: [Scale; 3] = [
    Scale { parts: 48, depths: [0.0, 0.0, 0.0], weights: [4.5, 0.0] },
    Scale { parts: 20, depths: [1.0, 1.5, 4.0], weights: [2.0, 0.5] },
    Scale { parts: 6, depths: [1.0, 6.0, 8.0], weights: [0.3, 2.3] },
];
/// The share of each side's slope that goes on across the cut.
const CARRIED: f32 = 0.3;
/// The usual error, of 255: the least, and its shares of the slopes across and along the edge.
const USUAL: [f32; 3] = [1.5, 0.3, 0.5];
/// Gains and costs grow only slowly past these, so that one odd edge cannot overrule the others.
/// Gains are the less sure: a picture's opposite rims often suit each other.
const BOLD: (f32, f32) = (2.5, 8.0);

/// In so many parts, the line of a tile that lies between two depths from one of its sides.
fn line(
    plane: &Plane,
    tile: Area,
    (axis, end): (usize, usize),
    depths: [f32; 2],
    parts: usize,
) -> Vec<Colour> {
    let (mut line, mut shape) = (tile, [parts; 2]);
    let [a, b] = depths.map(|depth| tile[end][axis] + if end == 0 { depth } else { -depth });
    (line[0][axis], line[1][axis], shape[axis]) = (a.min(b), a.max(b), 1);
    let opposed = |[red, green, blue]: Colour| {
        [0.3 * red + 0.59 * green + 0.11 * blue, red - green, (red + green) / 2.0 - blue]
    };
    plane.mosaic(line, shape).into_iter().map(opposed).collect()
}

/// Without the bevels, borders and shadows that all of them have.
pub fn trimmed(plane: &Plane, tiles: &[Area]) -> Vec<Area> {
    const PARTS: usize = 16;
    /// As a share of the tile.
    const DEEPEST: f32 = 0.14;
    /// One step in brightness counts for at most this, of 255, toward a common slope.
    const STEEP: f32 = 8.0;
    let mut inner = tiles.to_vec();
    for side @ (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let deepest = ((tiles[0][1][axis] - tiles[0][0][axis]) * DEEPEST) as usize;
        let lines = (0..=deepest + 1).map(|depth| {
            let depths = [depth as f32, depth as f32 + 1.0];
            tiles
                .iter()
                .flat_map(|&it| line(plane, it, side, depths, PARTS))
                .map(|it| it[0])
                .collect()
        });
        let lines: Vec<Vec<f32>> = lines.collect();
        let mean_step = |depth: usize, of: fn(f32) -> f32| {
            let steps = lines[depth].iter().zip(&lines[depth + 1]).map(|(a, b)| of(a - b));
            steps.sum::<f32>() / lines[depth].len() as f32
        };
        let usual = mean_step(deepest, f32::abs);
        let is_shared = |&depth: &usize| {
            mean_step(depth, |step| step.clamp(-STEEP, STEEP)).abs() > STEEP / 3.0
                || mean_step(depth, f32::abs) > 2.0 * usual + STEEP
        };
        let depth = (0..deepest).rfind(is_shared).map_or(0.0, |it| it as f32 + 1.0);
        inner.iter_mut().for_each(|tile| tile[end][axis] += if end == 0 { depth } else { -depth });
    }
    inner
}

/// Two lines along one side of a tile, from the outside in.
struct Side([Vec<Colour>; 2]);

impl Scale {
    fn side(&self, plane: &Plane, tile: Area, side: (usize, usize)) -> Side {
        let [first, thickness, apart] = self.depths;
        let length = tile[1][side.0] - tile[0][side.0];
        let [thickness, apart] =
            [thickness, apart].map(|it| (it * length / 100.0).round().max(1.0));
        Side(
            [first, first + apart]
                .map(|at| line(plane, tile, side, [at, at + thickness], self.parts)),
        )
    }

    fn mismatch(&self, Side([a, inner_a]): &Side, Side([b, inner_b]): &Side) -> f32 {
        let mut sum = 0.0;
        for at in 0..self.parts {
            let (before, after) = (at.saturating_sub(1), (at + 1).min(self.parts - 1));
            for (c, weight) in [self.weights[0], self.weights[1] / 2.0, self.weights[1] / 2.0]
                .into_iter()
                .enumerate()
            {
                let slopes = [a[at][c] - inner_a[at][c], inner_b[at][c] - b[at][c]];
                let along =
                    (a[after][c] - a[before][c]).abs().min((b[after][c] - b[before][c]).abs());
                let error = b[at][c] - a[at][c] - CARRIED * (slopes[0] + slopes[1]);
                let usual = USUAL[0]
                    + USUAL[1] * (slopes[0].abs() + slopes[1].abs())
                    + USUAL[2] * along / 2.0;
                sum += weight * (error / usual).powi(2).ln_1p() / 2.0;
            }
        }
        sum / self.parts as f32
    }
}

pub fn joins(plane: &Plane, tiles: &[Area]) -> Joins {
    let count = tiles.len();
    [0, 1].map(|axis| {
        let mut raw = Array2::<f32>::zeros((count, count));
        for scale in &SCALES {
            let sides = |end| {
                tiles.iter().map(|&it| scale.side(plane, it, (axis, end))).collect::<Vec<_>>()
            };
            let (begins, ends) = (sides(0), sides(1));
            raw.indexed_iter_mut()
                .for_each(|((a, b), cost)| *cost += scale.mismatch(&ends[a], &begins[b]));
        }
        let rivals = |line: ArrayView1<f32>, pair: [usize; 2]| {
            let others = line.iter().enumerate().filter(|it| !pair.contains(&it.0));
            -(others.map(|it| (-it.1).exp()).sum::<f32>() / (count - 2) as f32).ln()
        };
        Array2::from_shape_fn((count, count), |(a, b)| {
            let usual = (rivals(raw.row(a), [a, b]) + rivals(raw.column(b), [a, b])) / 2.0;
            let cost = raw[(a, b)] - usual;
            let bold = if cost < 0.0 { BOLD.0 } else { BOLD.1 };
            bold * (cost / bold).asinh()
        })
    })
}

/// For each tile, axis and end, the cost of that side lying on the picture's rim. A drawing has a
/// plain ground all around it, which many sides then show; in a photograph all costs are low.
pub fn rims(plane: &Plane, tiles: &[Area]) -> Vec<[[f32; 2]; 2]> {
    const PARTS: usize = 16;
    /// Colours that differ by less are the same ground.
    const SAME: f32 = 7.0;
    /// Between these shares of all sides that show only ground, the cost rises to its most.
    const GROUND: (f32, f32) = (0.05, 0.25);
    const MOST: f32 = 3.0;
    let sides = |&tile: &Area| {
        [0, 1].map(|axis| [0, 1].map(|end| line(plane, tile, (axis, end), [1.0, 3.0], PARTS)))
    };
    let sides: Vec<_> = tiles.iter().map(sides).collect();
    let all = sides.as_flattened().as_flattened();
    let others = |side: &[Colour], ground: Colour| {
        side.iter().filter(|&&it| difference(it, ground) > SAME).count()
    };
    let grounds = all.iter().map(|side| {
        (all.iter().filter(|other| others(other, side[PARTS / 2]) == 0).count(), side[PARTS / 2])
    });
    let (count, ground) = grounds.max_by_key(|it| it.0).unwrap_or_default();
    // Four are the blank's.
    let share = count.saturating_sub(4) as f32 / all.len() as f32;
    let most = MOST * ((share - GROUND.0) / (GROUND.1 - GROUND.0)).clamp(0.0, 1.0);
    let cost = |side: &Vec<Colour>| most * (others(side, ground) as f32 / PARTS as f32).sqrt();
    sides.iter().map(|tile| tile.each_ref().map(|axis| axis.each_ref().map(cost))).collect()
}
