//! An image at the size that pictures are worked on, with the mean colour of any box.

use ndarray::Array2;

use crate::projection::{Point, Projection};
use crate::raster::Raster;

/// An image is halved until its longer side has at most so many pixels.
const LONGEST: f32 = 2_400.0;

/// Red, green and blue, from 0 to 255.
pub type Colour = [f32; 3];

/// The root mean square of the channels' differences.
pub fn difference(a: Colour, b: Colour) -> f32 {
    ((0..3).map(|c| (a[c] - b[c]).powi(2)).sum::<f32>() / 3.0).sqrt()
}

pub fn mean(colours: &[Colour]) -> Colour {
    [0, 1, 2].map(|c| colours.iter().map(|it| it[c]).sum::<f32>() / colours.len() as f32)
}

/// Left and top, and right and bottom.
pub type Area = [Point; 2];

/// What is left when `share` of the width and of the height is taken from each side.
pub fn inset([low, high]: Area, share: f32) -> Area {
    let by = [0, 1].map(|i| (high[i] - low[i]) * share);
    [[0, 1].map(|i| low[i] + by[i]), [0, 1].map(|i| high[i] - by[i])]
}

pub struct Plane {
    /// By row and column.
    pub pixels: Array2<[u8; 3]>,
    /// The image's pixels to one of these.
    pub step: f32,
    /// Of all pixels above and to the left.
    sums: Array2<[u32; 3]>,
}

impl Plane {
    pub fn new(image: &Raster) -> Self {
        let [width, height] = image.extent();
        let step = (width.max(height) / LONGEST).log2().ceil().max(0.0).exp2();
        let [cols, rows] = [width, height].map(|length| ((length / step) as usize).max(1));
        let cut = image.cut(&Projection::scaled([0.0; 2], step), cols, rows);
        let pixels = Array2::from_shape_fn((rows, cols), |(y, x)| cut[(x as u32, y as u32)].0);
        let mut sums = Array2::from_elem((rows + 1, cols + 1), [0; 3]);
        for (y, row) in pixels.outer_iter().enumerate() {
            let mut sum = [0; 3];
            for (x, pixel) in row.iter().enumerate() {
                sum = [0, 1, 2].map(|c| sum[c] + u32::from(pixel[c]));
                sums[(y + 1, x + 1)] = [0, 1, 2].map(|c| sums[(y, x + 1)][c] + sum[c]);
            }
        }
        Self { pixels, step, sums }
    }

    pub fn area(&self) -> Area {
        [[0.0; 2], [self.pixels.ncols() as f32, self.pixels.nrows() as f32]]
    }

    fn sum(&self, [x, y]: Point) -> [f64; 3] {
        let (col, row) =
            ((x as usize).min(self.pixels.ncols() - 1), (y as usize).min(self.pixels.nrows() - 1));
        let (across, down) = (f64::from(x) - col as f64, f64::from(y) - row as f64);
        let four = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(r, c)| self.sums[(row + r, col + c)]);
        [0, 1, 2].map(|c| {
            let [a, b, d, e] = four.map(|sum| f64::from(sum[c]));
            (a + (b - a) * across) * (1.0 - down) + (d + (e - d) * across) * down
        })
    }

    /// The mean colours of an area cut into so many parts across and down, row by row.
    pub fn mosaic(&self, [low, high]: Area, parts @ [across, down]: [usize; 2]) -> Vec<Colour> {
        let part = [0, 1].map(|i| (high[i] - low[i]) / parts[i] as f32);
        let corner = |at: usize| {
            [
                low[0] + part[0] * (at % (across + 1)) as f32,
                low[1] + part[1] * (at / (across + 1)) as f32,
            ]
        };
        let sums: Vec<_> = (0..(across + 1) * (down + 1)).map(|at| self.sum(corner(at))).collect();
        let share = f64::from(part[0] * part[1]).recip();
        let mean = |at: usize| {
            let (top, bottom) = (at + at / across, at + at / across + across + 1);
            [0, 1, 2].map(|c| {
                ((sums[bottom + 1][c] - sums[bottom][c] - sums[top + 1][c] + sums[top][c]) * share)
                    as f32
            })
        };
        (0..across * down).map(mean).collect()
    }

    /// The whole, and what is left each time that a plain frame is taken off.
    pub fn contents(&self) -> Vec<Area> {
        const FRAMES: usize = 3;
        let is_large = |inner: &Area| is_large_in(self.area(), inner);
        std::iter::successors(Some(self.area()), |&area| self.unframed(area).filter(is_large))
            .take(FRAMES + 1)
            .collect()
    }

    /// What is within the plain frame of an area, if it has one.
    pub fn unframed(&self, area: Area) -> Option<Area> {
        /// JPEG disturbs a frame's colour by less than this.
        const NOISE: f32 = 12.0;
        const PARTS: usize = 24;
        let line = |axis: usize, at: f32| {
            let (mut line, mut parts) = (area, [PARTS; 2]);
            (line[0][axis], line[1][axis], parts[axis]) = (at, at + 1.0, 1);
            self.mosaic(line, parts)
        };
        let mut inner = area;
        for axis in 0..2 {
            let (low, high) = (area[0][axis] as usize, area[1][axis] as usize);
            let plain = |lines: &mut dyn Iterator<Item = usize>| {
                let mut lines = lines.map(|at| line(axis, at as f32)).peekable();
                let frame = lines.peek().map_or([0.0; 3], |first| mean(first));
                lines.take_while(|it| it.iter().all(|&it| difference(it, frame) < NOISE)).count()
            };
            inner[0][axis] += plain(&mut (low..high)) as f32;
            inner[1][axis] -= plain(&mut (low..high).rev()) as f32;
        }
        (inner != area && is_large_in(area, &inner)).then_some(inner)
    }
}

fn is_large_in([low, high]: Area, inner: &Area) -> bool {
    /// Nothing smaller is a picture. It is a share of each side.
    const LEAST: f32 = 0.25;
    (0..2).all(|i| inner[1][i] - inner[0][i] > LEAST * (high[i] - low[i]))
}
