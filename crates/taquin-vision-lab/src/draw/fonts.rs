//! Fonts, as outlines.

use std::path::Path as FilePath;

use ab_glyph::{Font as _, FontVec, Outline, OutlineCurve, Point, Rect, point};
use anyhow::{Context, ensure};
use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, Transform};

/// These have symbols, boxes or stripes where digits should be.
const NOT_DIGITS: [&str; 9] = [
    "SEGGCHAN",
    "Weather",
    "Wargames",
    "Biolinum_K",
    "OCRBE",
    "OCRBF",
    "OCRBX",
    "C-64",
    "D050000L",
];

pub struct Font {
    font: FontVec,
    /// The foot and the head of an 8, whose height is the unit of all text.
    foot: f32,
    head: f32,
}

/// Fonts by package, so that a family of many weights is drawn no more often than another.
pub struct Fonts {
    packages: Vec<Vec<Font>>,
    pub are_held_out: bool,
}

/// A distortion of each glyph within its own bounds.
#[derive(Clone, Copy)]
pub struct Warp {
    /// Below 1, curves bulge toward the corners.
    pub squareness: f32,
    /// How far the middle moves up, and to the side, in heights.
    pub waist: f32,
    pub sway: f32,
    /// How much wider the top is than the middle, as a share.
    pub taper: f32,
}

impl Warp {
    pub const NONE: Self = Self { squareness: 1.0, waist: 0.0, sway: 0.0, taper: 0.0 };

    /// Both coordinates go from -1 to 1.
    fn apply(self, [x, y]: [f32; 2]) -> [f32; 2] {
        // Control points may lie outside the bounds.
        let limit = x.abs().max(y.abs()).max(1.0);
        let roundness = (x.hypot(y) / x.abs().max(y.abs()).max(0.01)).max(1.0);
        let [x, y] =
            [x, y].map(|at| (at * roundness.powf(1.0 - self.squareness)).clamp(-limit, limit));
        let bulge = 2.0 * (1.0 - y * y);
        [x * (1.0 + self.taper * y) + self.sway * bulge, y + self.waist * bulge]
    }
}

/// The files in a folder and below it that have one of some extensions, in order.
pub fn files(folder: &FilePath, extensions: &[&str]) -> anyhow::Result<Vec<std::path::PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        let extension = entry.path().extension().unwrap_or_default();
        if entry.file_type().is_file() && extensions.iter().any(|&it| extension == it) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

impl Fonts {
    /// `folder` is what `fetch-fonts` fills.
    pub fn load(folder: &FilePath, is_held_out: bool) -> anyhow::Result<Self> {
        let folder = folder.join(if is_held_out { "held-out" } else { "training" });
        let mut packages = Vec::new();
        for package in walkdir::WalkDir::new(&folder).min_depth(1).max_depth(1).sort_by_file_name()
        {
            let mut fonts = Vec::new();
            for file in files(package?.path(), &["ttf", "otf"])? {
                if !NOT_DIGITS.iter().any(|name| file.to_string_lossy().contains(name)) {
                    let bytes = std::fs::read(&file).with_context(|| file.display().to_string())?;
                    fonts.extend(Font::new(bytes));
                }
            }
            packages.extend((!fonts.is_empty()).then_some(fonts));
        }
        ensure!(!packages.is_empty(), "{} has too few fonts", folder.display());
        Ok(Self { packages, are_held_out: is_held_out })
    }

    pub fn any(&self, rng: &mut Rng) -> &Font {
        let package = &self.packages[rng.usize(..self.packages.len())];
        &package[rng.usize(..package.len())]
    }
}

impl Font {
    fn new(bytes: Vec<u8>) -> Option<Self> {
        let font = FontVec::try_from_vec(bytes).ok()?;
        let outline = |digit| font.outline(Some(font.glyph_id(digit)).filter(|id| id.0 != 0)?);
        let eight = outline('8').filter(|_| ('0'..='9').all(|digit| outline(digit).is_some()))?;
        let (a, b) = (eight.bounds.min.y, eight.bounds.max.y);
        Some(Self { font, foot: a.min(b), head: a.max(b) })
    }

    /// Text centred on the origin, with digits 1 high and `spacing` more between characters.
    pub fn outline(&self, text: &str, spacing: f32) -> Option<Path> {
        self.warped(text, spacing, Warp::NONE)
    }

    pub fn warped(&self, text: &str, spacing: f32, warp: Warp) -> Option<Path> {
        let (mut path, mut left, unit) = (PathBuilder::new(), 0.0, self.head - self.foot);
        for id in text.chars().map(|c| self.font.glyph_id(c)) {
            if let Some(Outline { bounds: Rect { min, max }, curves }) = self.font.outline(id) {
                let middle = [(min.x + max.x) / 2.0, (min.y + max.y) / 2.0];
                let half = [max.x - min.x, max.y - min.y].map(|it| (it.abs() / 2.0).max(1.0));
                let place = |at: Point| {
                    let [x, y] =
                        warp.apply([(at.x - middle[0]) / half[0], (at.y - middle[1]) / half[1]]);
                    point(left + middle[0] + x * half[0], middle[1] + y * half[1])
                };
                for curve in curves {
                    let (OutlineCurve::Line(from, _)
                    | OutlineCurve::Quad(from, ..)
                    | OutlineCurve::Cubic(from, ..)) = curve;
                    let from = place(from);
                    if path.last_point().is_none_or(|at| (at.x, at.y) != (from.x, from.y)) {
                        path.move_to(from.x, from.y);
                    }
                    match curve {
                        OutlineCurve::Line(_, a) => path.line_to(place(a).x, place(a).y),
                        OutlineCurve::Quad(_, a, b) => {
                            let [a, b] = [a, b].map(place);
                            path.quad_to(a.x, a.y, b.x, b.y);
                        }
                        OutlineCurve::Cubic(_, a, b, c) => {
                            let [a, b, c] = [a, b, c].map(place);
                            path.cubic_to(a.x, a.y, b.x, b.y, c.x, c.y);
                        }
                    }
                }
            }
            left += self.font.h_advance_unscaled(id) + spacing * unit;
        }
        let path = path.finish()?;
        let middle = (path.bounds().left() + path.bounds().right()) / 2.0;
        let centred = Transform::from_translate(-middle, -(self.head + self.foot) / 2.0);
        path.transform(centred.post_scale(1.0 / unit, -1.0 / unit))
    }
}
