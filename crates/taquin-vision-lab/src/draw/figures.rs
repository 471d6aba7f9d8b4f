//! The shapes of a board's numbers, in more forms than any set of fonts has. A digit is 1 high.

use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, Transform};

use super::canvas::{Dice, rect};
use super::fonts::{Font, Fonts, Warp};

/// The segments that each digit lights, from bit 0: the top, clockwise, and then the middle.
const SEGMENTS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];

/// Seven rows of five dots, with the left one in bit 4. The last two are another 0 and 3.
const DOTS: [[u8; 7]; 12] = [
    [14, 17, 19, 21, 25, 17, 14],
    [4, 12, 4, 4, 4, 4, 14],
    [14, 17, 1, 2, 4, 8, 31],
    [31, 2, 4, 2, 1, 17, 14],
    [2, 6, 10, 18, 31, 2, 2],
    [31, 16, 30, 1, 1, 17, 14],
    [6, 8, 16, 30, 17, 17, 14],
    [31, 1, 2, 4, 8, 8, 8],
    [14, 17, 17, 14, 17, 17, 14],
    [14, 17, 17, 15, 1, 2, 12],
    [14, 17, 17, 17, 17, 17, 14],
    [14, 17, 1, 6, 1, 17, 14],
];

#[derive(Clone, Copy)]
pub enum Figures<'a> {
    Font(&'a Font, Warp),
    /// As on a calculator.
    Segments {
        width: f32,
        thickness: f32,
        gap: f32,
    },
    /// As on a dot-matrix display. `fill` is the share of its place that a dot takes.
    Dots {
        fill: f32,
        is_round: bool,
    },
}

impl<'a> Figures<'a> {
    /// Only training distorts fonts, so that a benchmark shows them as they are.
    pub fn new(rng: &mut Rng, fonts: &'a Fonts) -> Self {
        if fonts.are_held_out {
            Self::Font(fonts.any(rng), Warp::NONE)
        } else if rng.chance(0.02) {
            Self::dots(rng)
        } else if rng.chance(0.04) {
            let thickness = rng.between(0.05, 0.2);
            let gap = if rng.bool() { thickness * rng.between(0.6, 1.2) } else { 0.0 };
            Self::Segments { width: rng.between(0.45, 0.7), thickness, gap }
        } else {
            let squareness = if rng.chance(0.2) { rng.between(0.4, 1.0) } else { 1.0 };
            let [waist, sway, taper] =
                [0.1, 0.05, 0.2].map(|most| rng.around_zero(most) * rng.f32());
            Self::Font(fonts.any(rng), Warp { squareness, waist, sway, taper })
        }
    }

    pub fn dots(rng: &mut Rng) -> Self {
        Self::Dots { fill: rng.between(0.65, 1.15).min(1.0), is_round: rng.bool() }
    }

    /// Centred on the origin.
    pub fn outline(&self, digits: &str, spacing: f32) -> Option<Path> {
        let path = match *self {
            Self::Font(font, warp) => return font.warped(digits, spacing, warp),
            Self::Segments { width, thickness, gap } => {
                segments(digits, spacing, [width, thickness, gap])
            }
            Self::Dots { fill, is_round } => dots(digits, fill, is_round),
        }?;
        let middle = (path.bounds().left() + path.bounds().right()) / 2.0;
        path.transform(Transform::from_translate(-middle, -0.5))
    }
}

fn dots(digits: &str, fill: f32, is_round: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (place, digit) in digits.bytes().enumerate() {
        let rows = match digit {
            b'0' if is_round => DOTS[10],
            b'3' if is_round => DOTS[11],
            _ => DOTS[usize::from(digit - b'0')],
        };
        for dot in (0..35).filter(|dot| rows[dot / 5] >> (4 - dot % 5) & 1 == 1) {
            let [x, y] = [6 * place + dot % 5, dot / 5].map(|it| it as f32 / 7.0);
            path.push_rect(rect(x, y, fill / 7.0, fill / 7.0));
        }
    }
    path.finish()
}

fn segments(digits: &str, spacing: f32, [width, thickness, gap]: [f32; 3]) -> Option<Path> {
    let (mut path, half) = (PathBuilder::new(), (1.0 - thickness) / 2.0);
    for (place, digit) in digits.bytes().enumerate() {
        let left = place as f32 * (width + 0.2 + spacing);
        let across = |y| rect(left + gap, y, width - 2.0 * gap, thickness);
        let down = |x, y| rect(left + x, y + gap, thickness, half + thickness - 2.0 * gap);
        let right = width - thickness;
        let all = [
            across(0.0),
            down(right, 0.0),
            down(right, half),
            across(2.0 * half),
            down(0.0, half),
            down(0.0, 0.0),
            across(half),
        ];
        let lit = SEGMENTS[usize::from(digit - b'0')];
        (0..all.len()).filter(|at| lit >> at & 1 == 1).for_each(|at| path.push_rect(all[at]));
    }
    path.finish()
}
