//! The shapes of a board's numbers, in more forms than any set of fonts has. A digit is 1 high.

use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, Transform};

use super::canvas::{Dice, rect};
use super::fonts::{Font, Fonts, Warp};

/// The segments that each digit lights, from bit 0: the top, clockwise, and then the middle.
const SEGMENTS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];

pub enum Figures<'a> {
    Font(&'a Font, Warp),
    /// As on a calculator.
    Segments {
        width: f32,
        thickness: f32,
        gap: f32,
    },
}

impl<'a> Figures<'a> {
    /// Only training distorts fonts, so that a benchmark shows them as they are.
    pub fn new(rng: &mut Rng, fonts: &'a Fonts) -> Self {
        if fonts.are_held_out {
            Self::Font(fonts.any(rng), Warp::NONE)
        } else if rng.chance(0.04) {
            let thickness = rng.between(0.05, 0.2);
            let gap = if rng.bool() { thickness * rng.between(0.6, 1.2) } else { 0.0 };
            Self::Segments { width: rng.between(0.45, 0.7), thickness, gap }
        } else {
            let squareness = if rng.chance(0.2) { rng.between(0.4, 1.0) } else { 1.0 };
            let [waist, sway] = [0.09, 0.04].map(|most| rng.around_zero(most) * rng.f32());
            Self::Font(fonts.any(rng), Warp { squareness, waist, sway })
        }
    }

    /// Centred on the origin.
    pub fn outline(&self, digits: &str, spacing: f32) -> Option<Path> {
        let (width, thickness, gap) = match *self {
            Self::Font(font, warp) => return font.warped(digits, spacing, warp),
            Self::Segments { width, thickness, gap } => (width, thickness, gap),
        };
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
        let path = path.finish()?;
        let middle = (path.bounds().left() + path.bounds().right()) / 2.0;
        path.transform(Transform::from_translate(-middle, -0.5))
    }
}
