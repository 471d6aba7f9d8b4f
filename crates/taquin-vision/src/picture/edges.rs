//! How well each tile's edge goes on into each other's.

use ndarray::Array2;

use super::plane::{Area, Colour, Plane};

pub fn knob(name: &str, usual: f32) -> f32 {
    std::env::var(name).ok().and_then(|it| it.parse().ok()).unwrap_or(usual)
}

/// For each axis, the cost of the second tile coming right after the first. It is negative if the
/// two suit each other better than either suits another.
pub type Joins = [Array2<f32>; 2];

/// Lines along one side of a tile, from the outside in.
struct Side([Vec<Colour>; 2]);

fn side(plane: &Plane, tile: Area, axis: usize, end: usize, depth: f32) -> Side {
    let (inward, mut parts) =
        (if end == 0 { 1.0 } else { -1.0 }, [knob("PARTS", 40.0) as usize; 2]);
    parts[axis] = 1;
    let thick = knob("THICK", 1.0);
    Side([depth, depth + knob("IN", 2.0)].map(|depth| {
        let mut line = tile;
        let (a, b) = (tile[end][axis] + inward * depth, tile[end][axis] + inward * (depth + thick));
        (line[0][axis], line[1][axis]) = (a.min(b), a.max(b));
        (line[0][1 - axis], line[1][1 - axis]) =
            (tile[0][1 - axis] + depth, tile[1][1 - axis] - depth);
        let opposed = |[red, green, blue]: Colour| {
            [0.3 * red + 0.59 * green + 0.11 * blue, red - green, (red + green) / 2.0 - blue]
        };
        plane.mosaic(line, parts).into_iter().map(opposed).collect()
    }))
}

fn mismatch(Side([a, inner_a]): &Side, Side([b, inner_b]): &Side, k: &[f32; 6]) -> f32 {
    let mut sum = 0.0;
    for at in 0..a.len() {
        let (before, after) = (at.saturating_sub(1), (at + 1).min(a.len() - 1));
        for c in 0..3 {
            let slopes = [a[at][c] - inner_a[at][c], inner_b[at][c] - b[at][c]];
            let along = (a[after][c] - a[before][c]).abs().min((b[after][c] - b[before][c]).abs());
            let error = (b[at][c] - a[at][c] - k[0] * (slopes[0] + slopes[1])).abs();
            let usual = k[1] + k[2] * (slopes[0].abs() + slopes[1].abs()) + k[3] * along;
            sum += ((error / usual).powi(2).ln_1p() / 2.0 + k[5] * usual.ln())
                * if c == 0 { 1.0 } else { k[4] };
        }
    }
    sum / a.len() as f32
}

/// `depth` is how many pixels at a tile's rim are no part of the picture.
pub fn joins(plane: &Plane, tiles: &[Area], depth: f32) -> Joins {
    let count = tiles.len();
    let k = [
        knob("K0", 0.2),
        knob("K1", 2.0),
        knob("K2", 0.3),
        knob("K3", 0.3),
        knob("K4", 0.7),
        knob("K5", 0.5),
    ];
    let (soft, gain, cap) = (knob("SOFT", 0.15), knob("GAIN", 10.0), knob("CAP", 8.0));
    [0, 1].map(|axis| {
        let [begins, ends] = [0, 1].map(|end| {
            tiles.iter().map(|&it| side(plane, it, axis, end, depth)).collect::<Vec<_>>()
        });
        let raw = Array2::from_shape_fn((count, count), |(a, b)| {
            if a == b { 50.0 } else { mismatch(&ends[a], &begins[b], &k) }
        });
        let likes = raw.mapv(|it| f64::from(-it / soft).exp());
        Array2::from_shape_fn((count, count), |(a, b)| {
            let rivals = |line: ndarray::ArrayView1<f64>, own: usize| {
                let sum: f64 =
                    line.iter().enumerate().filter(|it| it.0 != own).map(|it| it.1).sum();
                -soft * (sum / (count - 2) as f64).ln() as f32
            };
            let lead = raw[(a, b)] - (rivals(likes.row(a), b) + rivals(likes.column(b), a)) / 2.0;
            cap * (gain * lead / cap).asinh()
        })
    })
}
