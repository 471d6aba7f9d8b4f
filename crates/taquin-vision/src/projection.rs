//! How a plane looks from elsewhere.

/// `[x, y]`. Pixel `i` covers `i..i + 1`.
pub type Point = [f32; 2];

pub fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The corners of a rectangle, clockwise from the top left.
pub fn corners([left, top]: Point, [right, bottom]: Point) -> [Point; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// A perspective map, as the first eight entries of its matrix. The ninth is 1.
#[derive(Clone, Copy, Debug)]
pub struct Projection([f32; 8]);

impl Projection {
    /// Takes the origin to `origin`, and unit steps to `across` and `down`.
    pub fn affine(origin: Point, across: Point, down: Point) -> Self {
        Self([across[0], down[0], origin[0], across[1], down[1], origin[1], 0.0, 0.0])
    }

    /// Takes the origin to `origin`, and scales by `step`.
    pub fn scaled(origin: Point, step: f32) -> Self {
        Self::affine(origin, [step, 0.0], [0.0, step])
    }

    /// The least-squares map of each pair's first point to its second. `stiffness` holds back
    /// perspective, which few or noisy points would overstate; it is a squared length of the image.
    pub fn fit(pairs: impl IntoIterator<Item = (Point, Point)>, stiffness: f32) -> Option<Self> {
        let mut normal = [[0.0_f64; 9]; 8];
        for ([u, v], [x, y]) in pairs {
            let (u, v, x, y) = (f64::from(u), f64::from(v), f64::from(x), f64::from(y));
            let for_x = [u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x, x];
            let for_y = [0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y, y];
            for (i, row) in normal.iter_mut().enumerate() {
                for (j, entry) in row.iter_mut().enumerate() {
                    *entry += for_x[i] * for_x[j] + for_y[i] * for_y[j];
                }
            }
        }
        normal[6][6] += f64::from(stiffness);
        normal[7][7] += f64::from(stiffness);
        // Normal equations are positive definite, so elimination needs no pivoting.
        for i in 0..8 {
            let pivot = normal[i];
            if pivot[i].is_nan() || pivot[i] < 1e-9 {
                return None;
            }
            for (_, row) in normal.iter_mut().enumerate().filter(|&(j, _)| j != i) {
                let factor = row[i] / pivot[i];
                row.iter_mut().zip(pivot).for_each(|(entry, above)| *entry -= factor * above);
            }
        }
        Some(Self(std::array::from_fn(|i| (normal[i][8] / normal[i][i]) as f32)))
    }

    /// Takes the corners of a `width` by `height` rectangle at the origin to `quad`.
    pub fn onto(quad: [Point; 4], width: f32, height: f32) -> Option<Self> {
        Self::fit(corners([0.0; 2], [width, height]).into_iter().zip(quad), 0.0)
    }

    pub fn apply(&self, [u, v]: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.0;
        let scale = (g * u + h * v + 1.0).recip();
        [(a * u + b * v + c) * scale, (d * u + e * v + f) * scale]
    }

    /// What unit steps across and down become at a point.
    pub fn steps(&self, [u, v]: Point) -> [Point; 2] {
        [[0.5, 0.0], [0.0, 0.5]].map(|[du, dv]| {
            let (from, to) = (self.apply([u - du, v - dv]), self.apply([u + du, v + dv]));
            [to[0] - from[0], to[1] - from[1]]
        })
    }

    /// How much it magnifies at a point.
    pub fn magnification(&self, at: Point) -> f32 {
        let [across, down] = self.steps(at);
        (across[0] * down[1] - across[1] * down[0]).abs().sqrt()
    }
}
