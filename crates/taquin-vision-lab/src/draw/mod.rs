//! Draws screenshots and photographs of numbered boards. The numbers in these files are not tuned:
//! they are the ranges that real games span.

mod board;
pub mod canvas;
mod figures;
pub mod fonts;
mod lettering;
pub mod surroundings;
pub mod terminal;

use fastrand::Rng;
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use taquin_vision::lab::Projection;
use taquin_vision::{Point, Raster, corners};
use tiny_skia::Rect;

use canvas::Dice;
use fonts::Fonts;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Tiles on a screen.
    Game,
    Toy,
    Terminal,
}

impl Style {
    pub fn on_screen(rng: &mut Rng) -> Self {
        if rng.chance(0.15) { Self::Terminal } else { Self::Game }
    }
}

pub struct Layout {
    pub area: Rect,
    pub cols: usize,
    /// `None` for the blank.
    pub cells: Vec<Option<u8>>,
    /// In pixels. Digits are smaller where they would not fit.
    pub digit_height: f32,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    Number(u8),
    Nothing,
    /// Text with digits that is no tile's, and goes so many pixels to either side.
    Figures {
        reach: f32,
    },
}

pub struct Mark {
    pub centre: Point,
    pub height: f32,
    pub shown: Shown,
}

pub struct Scene {
    pub image: RgbImage,
    pub marks: Vec<Mark>,
}

pub fn jpeg(image: &RgbImage, quality: u8) -> Vec<u8> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, quality).encode_image(image).expect("it is in memory");
    file
}

impl Scene {
    /// `things` is how many stand around the boards, and how high they are. The boards look alike.
    pub fn draw(
        rng: &mut Rng,
        fonts: &Fonts,
        extent: [u32; 2],
        layouts: &[Layout],
        things: (usize, f32),
    ) -> Self {
        let (first, last) = (&layouts[0], &layouts[layouts.len() - 1].area);
        let frame = first.area.width() / first.cols as f32 / 5.0;
        let frame = if first.style == Style::Terminal { 1.5 * first.digit_height } else { frame };
        let all = Rect::from_ltrb(first.area.x(), first.area.y(), last.right(), last.bottom());
        let taken = all.and_then(|it| it.outset(frame, frame)).expect("it is finite");
        let (mut canvas, mut marks) = surroundings::draw(rng, fonts, extent, taken, things);
        let (draw, look) =
            (if first.style == Style::Terminal { terminal::draw } else { board::draw }, rng.fork());
        for layout in layouts {
            marks.extend(draw(&mut canvas, &mut look.clone(), fonts, layout));
        }
        Self { image: canvas.into_image(), marks }
    }

    /// As a camera sees it: askew, unevenly lit, soft and grainy. `blur` is in pixels.
    pub fn photograph(&mut self, rng: &mut Rng, blur: f32) {
        let (width, height) = (self.image.width() as f32, self.image.height() as f32);
        let (flat, (sin, cos)) =
            (corners([0.0; 2], [width, height]), rng.around_zero(0.17).sin_cos());
        let askew = flat.map(|[x, y]| {
            let x = x - width / 2.0 + rng.around_zero(0.05 * width);
            let y = y - height / 2.0 + rng.around_zero(0.05 * height);
            [width / 2.0 + x * cos - y * sin, height / 2.0 + x * sin + y * cos]
        });
        let [forth, back] = [(flat, askew), (askew, flat)].map(|(from, to)| {
            Projection::fit(from.into_iter().zip(to), 0.0).expect("the corners are apart")
        });
        for mark in &mut self.marks {
            mark.height *= forth.magnification(mark.centre);
            mark.centre = forth.apply(mark.centre);
        }
        let seen = Raster::new(self.image.clone()).cut(&back, width as usize, height as usize);
        self.image = image::imageops::blur(&seen, blur);
        let (gain, haze, grain) = (rng.between(0.55, 1.0), rng.f32() * 40.0, rng.f32() * 9.0);
        let slope = [rng.around_zero(0.3) / width, rng.around_zero(0.3) / height];
        for (x, y, pixel) in self.image.enumerate_pixels_mut() {
            let light = gain * (1.0 + slope[0] * x as f32 + slope[1] * y as f32);
            pixel.0 = pixel.0.map(|c| (f32::from(c) * light + haze + rng.around_zero(grain)) as u8);
        }
    }
}
