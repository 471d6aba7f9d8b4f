//! What an image gives.

use std::io::Cursor;

use image::imageops::{FilterType, resize};
use image::{ImageFormat, RgbImage};

use crate::projection::{Point, distance};

/// A cell is doubtful if another reading of it is at least a hundredth as likely. Costs and
/// margins are everywhere natural logarithms of odds.
pub const SURE: f32 = 4.6;
/// Few real boards are unsolvable. So such a reading is in doubt if its two most easily confused
/// tiles are less unlikely than this to be each other, as a logarithm of odds.
const SUSPECTED: f32 = 12.0;
/// The most rows or columns: the tiles' numbers then have two digits.
pub const LONGEST_SIDE: usize = 10;

/// Rows and columns.
pub type Shape = (usize, usize);

/// A board as it was read.
pub struct Reading {
    /// Its rows and columns.
    pub shape: Shape,
    /// Row by row, with 0 for the blank. A picture's tiles are numbered in the order of their
    /// homes, and those that look alike share the lowest of their numbers.
    pub tiles: Vec<u16>,
    /// Likewise, if the images say what it is.
    pub goal: Option<Vec<u16>>,
    /// The cells that a person should check, in order.
    pub doubtful: Vec<usize>,
    /// Why, if it is more than that they are hard to read.
    pub cause: Option<String>,
    /// The likeliest misreading that would change whether the board can be solved.
    pub(crate) nearest: Option<Swap>,
    /// In the image, clockwise from the top left.
    pub corners: [Point; 4],
    /// If the tiles were told apart by a picture, not by numbers.
    pub picture: Option<Picture>,
}

/// Another way to read two cells.
#[derive(Clone, Copy)]
pub(crate) struct Swap {
    /// They would change places.
    cells: [usize; 2],
    /// The natural logarithm of how much less likely it is.
    margin: f32,
}

/// How a picture puzzle looks.
pub struct Picture {
    pub(crate) faces: Vec<RgbImage>,
}

impl Picture {
    /// The face of a cell as a square of red, green and blue pixels.
    pub fn pixels(&self, cell: usize, side: usize) -> Vec<[u8; 3]> {
        let face = resize(&self.faces[cell], side as u32, side as u32, FilterType::Triangle);
        face.pixels().map(|pixel| pixel.0).collect()
    }

    /// The face of a cell as a JPEG file.
    pub fn jpeg(&self, cell: usize) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        self.faces[cell]
            .write_to(&mut file, ImageFormat::Jpeg)
            .expect("memory takes a small image");
        file.into_inner()
    }
}

impl Reading {
    /// With its doubts. `margin` weighs reading two cells as each other.
    pub(crate) fn new(
        shape: Shape,
        tiles: Vec<u16>,
        corners: [Point; 4],
        margin: impl Fn(usize, usize) -> f32,
    ) -> Self {
        let pairs = (0..tiles.len()).flat_map(|a| (0..a).map(move |b| [b, a]));
        let swaps = pairs.filter(|&[a, b]| tiles[a] != tiles[b]);
        let swaps: Vec<_> =
            swaps.map(|cells @ [a, b]| Swap { cells, margin: margin(a, b) }).collect();
        // Moving the blank an odd way makes up for a swap.
        let colour = |cell: usize| (cell / shape.1 + cell % shape.1) % 2;
        let is_odd = |&&Swap { cells: [a, b], .. }: &&Swap| {
            tiles[a].min(tiles[b]) != 0 || colour(a) == colour(b)
        };
        let nearest =
            swaps.iter().filter(is_odd).min_by(|a, b| a.margin.total_cmp(&b.margin)).copied();
        let doubtful = Vec::new();
        let mut reading = Self {
            shape,
            tiles,
            goal: None,
            doubtful,
            cause: None,
            nearest,
            corners,
            picture: None,
        };
        reading.doubt(swaps.iter().filter(|swap| swap.margin < SURE).flat_map(|swap| swap.cells));
        reading
    }

    /// With another board of its shape as its goal. A tile that is doubtful there is so here.
    #[must_use]
    pub fn toward(mut self, goal: &Self) -> Self {
        let tiles = Vec::from_iter(goal.doubtful.iter().map(|&cell| goal.tiles[cell]));
        self.doubt(Vec::from_iter(
            (0..self.tiles.len()).filter(|&it| tiles.contains(&self.tiles[it])),
        ));
        let in_goal = (!tiles.is_empty()).then(|| {
            format!(
                "in the goal, {}",
                goal.cause.as_deref().unwrap_or("some tiles are hard to read")
            )
        });
        Self { goal: Some(goal.tiles.clone()), cause: self.cause.or(in_goal), ..self }
    }

    /// The least and the greatest coordinates of its corners.
    pub(crate) fn bounds(&self) -> [Point; 2] {
        [f32::min, f32::max].map(|pick| {
            [0, 1].map(|i| self.corners.iter().map(|it| it[i]).fold(self.corners[0][i], pick))
        })
    }

    /// Whether a point of the image is on the board.
    pub(crate) fn covers(&self, [x, y]: Point) -> bool {
        (0..4).all(|side| {
            let (from, to) = (self.corners[side], self.corners[(side + 1) % 4]);
            (to[0] - from[0]) * (y - from[1]) >= (to[1] - from[1]) * (x - from[0])
        })
    }

    /// The mean side of a cell in the image.
    pub(crate) fn pitch(&self) -> f32 {
        let side = |to: usize| distance(self.corners[0], self.corners[to]);
        (side(1) * side(3) / self.tiles.len() as f32).sqrt()
    }

    pub(crate) fn centre(&self) -> Point {
        [0, 1].map(|i| self.corners.iter().map(|it| it[i]).sum::<f32>() / 4.0)
    }

    /// Takes account of the board's being unsolvable as it was read.
    pub fn note_unsolvable(&mut self) {
        self.doubt(
            self.nearest
                .filter(|swap| swap.margin < SUSPECTED)
                .into_iter()
                .flat_map(|swap| swap.cells),
        );
    }

    /// Adds to the doubtful cells.
    pub fn doubt(&mut self, cells: impl IntoIterator<Item = usize>) {
        self.doubtful.extend(cells);
        self.doubtful.sort_unstable();
        self.doubtful.dedup();
    }
}
