//! The ways that games print a number on a tile. Lengths are in heights of a digit.

use fastrand::Rng;
use tiny_skia::{Path, Transform};

use super::canvas::{Canvas, Colour, Dice, rect, rounded, solid};
use super::figures::Figures;
use super::fonts::Fonts;

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    Flat,
    Outlined,
    Shadowed,
    Hollow,
    /// Raised from the tile or cut into it, and lit from one side.
    Embossed,
    /// Raised, with glints.
    Metal,
}

pub struct Lettering<'a> {
    figures: Figures<'a>,
    finish: Finish,
    spacing: f32,
    /// Stretch and slant.
    shape: Transform,
    boldness: f32,
    rim: f32,
    light: [f32; 2],
    has_leading_zero: bool,
    underlines_six_and_nine: bool,
}

impl<'a> Lettering<'a> {
    pub fn new(rng: &mut Rng, fonts: &'a Fonts, is_solid: bool) -> Self {
        let finish = match rng.u8(..20) {
            0..2 => Finish::Outlined,
            2..4 => Finish::Shadowed,
            4 => Finish::Hollow,
            5..8 if is_solid => Finish::Embossed,
            8..12 if is_solid => Finish::Metal,
            _ => Finish::Flat,
        };
        let slant = if rng.chance(0.15) { rng.between(-0.2, 0.05) } else { 0.0 };
        let (light, depth) = (rng.between(0.0, 6.3).sin_cos(), rng.between(0.04, 0.08));
        Self {
            figures: Figures::new(rng, fonts),
            finish,
            spacing: rng.between(-0.07, 0.08),
            shape: Transform::from_row(rng.scale(0.82, 1.15), 0.0, slant, 1.0, 0.0, 0.0),
            boldness: if rng.chance(0.3) { rng.between(0.0, 0.08) } else { 0.0 },
            rim: rng.between(0.07, 0.16),
            light: [light.0 * depth, light.1 * depth],
            has_leading_zero: rng.chance(0.03),
            underlines_six_and_nine: rng.chance(0.05),
        }
    }

    /// As a terminal or a small display shows it.
    pub fn printed(rng: &mut Rng, fonts: &'a Fonts) -> Self {
        let plain = Self { finish: Finish::Flat, ..Self::new(rng, fonts, false) };
        let figures = if rng.chance(0.25) { Figures::dots(rng) } else { plain.figures };
        Self { figures, underlines_six_and_nine: false, ..plain }
    }

    pub fn outline(&self, number: u8) -> Path {
        let digits = if self.has_leading_zero { 2 } else { 1 };
        let path = self.figures.outline(&format!("{number:0digits$}"), self.spacing);
        let mut path = path.and_then(|it| it.transform(self.shape)).expect("fonts have digits");
        if self.underlines_six_and_nine && matches!(number, 6 | 9) {
            let mut both = tiny_skia::PathBuilder::new();
            both.push_path(&path);
            both.push_rect(rect(-0.3, 0.62, 0.6, 0.09));
            path = both.finish().expect("it has segments");
        }
        path
    }

    /// `path` is in pixels, where a digit is `height` high.
    pub fn print(&self, canvas: &mut Canvas, rng: &mut Rng, path: &Path, height: f32, inks: Inks) {
        // Hairlines would vanish.
        let weight = (self.boldness * height).max(0.3);
        let rim = weight + self.rim * height;
        let body = |canvas: &mut Canvas, shift: f32, colour: Colour, opacity: f32, width: f32| {
            let [dx, dy] = self.light.map(|way| way * shift * height);
            let path = path.clone().transform(Transform::from_translate(dx, dy)).expect("finite");
            canvas.fill(&path, solid(colour, opacity));
            canvas.stroke(&path, solid(colour, opacity), width);
        };
        let Inks { ground, ink, rim: rim_ink } = inks;
        match self.finish {
            Finish::Flat => {}
            Finish::Outlined => body(canvas, 0.0, rim_ink, 1.0, rim),
            Finish::Shadowed => body(canvas, 1.0, [0.0; 3], 0.4, weight),
            Finish::Hollow => body(canvas, 0.0, ink, 1.0, rim),
            Finish::Embossed | Finish::Metal => {
                body(canvas, 0.8, [0.0; 3], 0.55, weight + 0.4 * self.rim * height);
                body(canvas, -0.7, [1.0; 3], 0.6, weight);
            }
        }
        let face = match self.finish {
            Finish::Hollow => ground,
            Finish::Embossed | Finish::Metal => {
                let share = rng.between(0.0, 0.9);
                [0, 1, 2].map(|c| ground[c] + (ink[c] - ground[c]) * share)
            }
            _ => ink,
        };
        body(canvas, 0.0, face, 1.0, weight);
        if self.finish == Finish::Metal {
            for point in path.points().iter().step_by(path.len() / 24 + 1) {
                let [wide, high] = [0; 2].map(|_| rng.between(0.04, 0.17) * height);
                let glint = rect(point.x - wide / 2.0, point.y - high / 2.0, wide, high);
                let colour = if rng.chance(0.55) { [1.0; 3] } else { face.map(|c| c * 0.3) };
                canvas.fill(&rounded(glint, 1.0), solid(colour, rng.between(0.3, 1.0)));
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Inks {
    pub ground: Colour,
    pub ink: Colour,
    pub rim: Colour,
}

impl Inks {
    pub fn on(rng: &mut Rng, ground: Colour) -> Self {
        let ink = rng.ink(ground);
        Self { ground, ink, rim: rng.ink(ink) }
    }
}
