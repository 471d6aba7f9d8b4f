//! The tiles of a picture puzzle, in the colours that the palette has to spare.

use std::collections::BTreeMap;

use color_quant::NeuQuant;
use taquin_front::image::Faces;

use super::canvas::TRANSPARENT;

const FIRST_COLOUR: u8 = TRANSPARENT + 1;
/// The quantiser learns from one pixel in so many.
const SAMPLING: i32 = 3;

pub struct Photos {
    /// It follows the canvas's own.
    pub palette: Vec<u8>,
    pub tiles: BTreeMap<u16, Vec<u8>>,
}

impl Photos {
    pub fn new(faces: Faces, side: usize) -> Self {
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
        let face = |tile| (tile, faces.pixels(tile, side).into_iter().map(opaque).collect());
        let faces: Vec<(u16, Vec<_>)> = faces.tiles().into_iter().map(face).collect();
        let all: Vec<u8> =
            faces.iter().flat_map(|(_, face)| face.as_flattened()).copied().collect();
        let colours = NeuQuant::new(SAMPLING, 256 - usize::from(FIRST_COLOUR), &all);
        let nearest = |pixel: &[u8; 4]| FIRST_COLOUR + colours.index_of(pixel) as u8;
        let tiles = faces.iter().map(|(tile, face)| (*tile, face.iter().map(nearest).collect()));
        Self { tiles: tiles.collect(), palette: colours.color_map_rgb() }
    }
}
