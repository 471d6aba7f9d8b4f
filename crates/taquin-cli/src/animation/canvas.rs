//! Smooth shapes in a GIF's few colours: the palette is a ramp for each pair that can meet.

use std::collections::HashMap;

use taquin_front::steps::Look;

use super::glyphs;

type Colour = [u8; 3];

const TRAY: Colour = [0x1d, 0x26, 0x36];
const INK: Colour = [0x17, 0x20, 0x2e];
/// Of a plain tile, one at home, and one that moves.
const FACES: [Colour; 3] = [[0xf6, 0xf1, 0xe7], [0x9f, 0xe0, 0xbc], [0xff, 0xc8, 0x57]];
const SHADES: usize = 16;
pub const TRANSPARENT: u8 = (2 * FACES.len() * SHADES) as u8;

#[derive(Clone, Copy)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// For each look, a ramp from the tray to the face and one from the face to the ink.
pub fn palette() -> Vec<u8> {
    let ramp = |(from, to): (Colour, Colour)| {
        (0..SHADES).flat_map(move |shade| {
            let mix = |from: u8, to: u8| {
                (usize::from(from) * (SHADES - 1 - shade) + usize::from(to) * shade) / (SHADES - 1)
            };
            [0, 1, 2].map(|channel| mix(from[channel], to[channel]) as u8)
        })
    };
    FACES.iter().flat_map(|&face| [(TRAY, face), (face, INK)]).flat_map(ramp).chain(TRAY).collect()
}

/// The colour `outside` pixels from the edge of a shape, on one of a look's two ramps.
fn shade(look: Look, ramp: usize, outside: f32) -> u8 {
    let covered = ((0.5 - outside).clamp(0.0, 1.0) * (SHADES - 1) as f32).round() as usize;
    let face = match look {
        Look::Empty | Look::Wall | Look::Plain => 0,
        Look::Home => 1,
        Look::Moved => 2,
    };
    ((2 * face + ramp) * SHADES + covered) as u8
}

/// Each pixel's centre, from the centre of `area`.
fn offsets(area: Area) -> impl Iterator<Item = (f32, f32)> {
    let from_centre = |at: usize, length: usize| at as f32 + 0.5 - length as f32 / 2.0;
    let row = move |y| (0..area.width).map(move |x| (from_centre(x, area.width), y));
    (0..area.height).map(move |y| from_centre(y, area.height)).flat_map(row)
}

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pixels: Vec<u8>,
    shown: Vec<u8>,
    /// The corners of all that was painted since `shown`.
    painted: Option<[usize; 4]>,
    tiles: HashMap<(Look, String), Vec<u8>>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        let (pixels, shown) = (vec![0; width * height], vec![TRANSPARENT; width * height]);
        let painted = Some([0, 0, width, height]);
        Self { width, height, pixels, shown, painted, tiles: HashMap::new() }
    }

    pub fn paint(&mut self, Area { x, y, width, height }: Area, pixels: &[u8]) {
        for row in 0..height {
            let line = &mut self.pixels[(y + row) * self.width + x..][..width];
            line.copy_from_slice(&pixels[row * width..][..width]);
        }
        let [left, top, right, bottom] = self.painted.unwrap_or([x, y, x, y]);
        self.painted =
            Some([left.min(x), top.min(y), right.max(x + width), bottom.max(y + height)]);
    }

    pub fn clear(&mut self, area: Area) {
        self.paint(area, &vec![0; area.width * area.height]);
    }

    /// Hatched, in a faint shade of the plain face.
    pub fn wall(&mut self, area: Area) {
        let hatch = |(x, y): (f32, f32)| if (x + y).rem_euclid(10.0) < 3.0 { 0.1 } else { 0.3 };
        self.paint(area, &Vec::from_iter(offsets(area).map(|at| shade(Look::Wall, 0, hatch(at)))));
    }

    pub fn bar(&mut self, area: Area) {
        self.paint(area, &vec![shade(Look::Moved, 0, -1.0); area.width * area.height]);
    }

    pub fn caption(&mut self, area: Area, text: &str, height: f32) {
        let text = glyphs::Text::new(text, height);
        let pixels = offsets(area).map(|(x, y)| shade(Look::Plain, 0, text.outside(x, y)));
        self.paint(area, &pixels.collect::<Vec<_>>());
    }

    /// The label is `text_share` of the tile high. Every tile must have the same size.
    pub fn tile(&mut self, area: Area, look: Look, label: &str, text_share: f32) {
        let side = area.width as f32;
        let draw = || {
            let (text, radius) = (glyphs::Text::new(label, side * text_share), side * 0.13);
            let inner = side * 0.46 - radius;
            let pixel = |(x, y): (f32, f32)| {
                let edge = (x.abs() - inner).max(0.0).hypot((y.abs() - inner).max(0.0)) - radius;
                if edge > -0.5 { shade(look, 0, edge) } else { shade(look, 1, text.outside(x, y)) }
            };
            offsets(area).map(pixel).collect()
        };
        let pixels = self.tiles.entry((look, label.to_owned())).or_insert_with(draw).clone();
        self.paint(area, &pixels);
    }

    /// The painted area, with the pixels that did not change left transparent.
    pub fn take_changes(&mut self) -> (Area, Vec<u8>) {
        let [x, y, right, bottom] = self.painted.take().unwrap_or([0, 0, 1, 1]);
        let mut changes = Vec::with_capacity((right - x) * (bottom - y));
        for start in (y..bottom).map(|row| row * self.width) {
            let line = start + x..start + right;
            let pairs = self.pixels[line.clone()].iter().zip(&mut self.shown[line]);
            changes.extend(pairs.map(|(&new, old)| {
                if std::mem::replace(old, new) == new { TRANSPARENT } else { new }
            }));
        }
        (Area { x, y, width: right - x, height: bottom - y }, changes)
    }
}
