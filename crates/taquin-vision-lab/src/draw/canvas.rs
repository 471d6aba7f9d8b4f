//! Shapes, colours and textures at random.

use fastrand::Rng;
use image::RgbImage;
use tiny_skia::{
    Color, FillRule, FilterQuality, GradientStop, LineJoin, LinearGradient, Paint, Path,
    PathBuilder, Pattern, Pixmap, Rect, Shader, SpreadMode, Stroke, Transform,
};

pub type Colour = [f32; 3];

/// The draws that scenes are made of.
pub trait Dice {
    fn between(&mut self, low: f32, high: f32) -> f32;

    fn chance(&mut self, of: f32) -> bool {
        self.between(0.0, 1.0) < of
    }

    fn around_zero(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    /// Each doubling is as likely as the next.
    fn scale(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    /// Half are near grey, and many near black or white, as in real designs.
    fn colour(&mut self) -> Colour {
        let grey = self.between(-0.15, 1.15);
        let hue = if self.chance(0.5) { 0.06 } else { 0.5 };
        [0; 3].map(|_| (grey + self.around_zero(hue)).clamp(0.0, 1.0))
    }

    /// One that can be read on `ground`.
    fn ink(&mut self, ground: Colour) -> Colour {
        let least = self.between(0.2, 0.5);
        std::iter::repeat_with(|| self.colour())
            .find(|&ink| contrast(ink, ground) >= least)
            .expect("the draws never end")
    }
}

impl Dice for Rng {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.f32()
    }
}

/// Hue counts for less than brightness, since JPEG blurs it.
fn contrast(a: Colour, b: Colour) -> f32 {
    let [red, green, blue] = [0, 1, 2].map(|c| a[c] - b[c]);
    let bright = 0.3 * red + 0.59 * green + 0.11 * blue;
    bright.hypot(0.5 * (red - bright).hypot(blue - bright))
}

pub fn solid([red, green, blue]: Colour, opacity: f32) -> Shader<'static> {
    Shader::SolidColor(Color::from_rgba(red, green, blue, opacity).expect("all lie in 0 to 1"))
}

/// From dark to light across `area`, in any direction.
pub fn shading(rng: &mut Rng, area: Rect, opacity: f32) -> Shader<'static> {
    let stop = |at, grey| GradientStop::new(at, Color::from_rgba8(grey, grey, grey, 255));
    let (x, y) = (area.x() + area.width() / 2.0, area.y() + area.height() / 2.0);
    let (dx, dy) = rng.between(0.0, std::f32::consts::TAU).sin_cos();
    let [from, to] = [-0.5, 0.5].map(|t| (x + t * dx * area.width(), y + t * dy * area.height()));
    let (stops, still) = (vec![stop(0.0, 0), stop(1.0, 255)], Transform::identity());
    let mut shader = LinearGradient::new(from.into(), to.into(), stops, SpreadMode::Pad, still)
        .expect("it has stops");
    shader.apply_opacity(opacity);
    shader
}

pub fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::from_xywh(left, top, width.max(0.01), height.max(0.01)).expect("it is finite")
}

/// `roundness` goes from 0, for square corners, to 1.
pub fn rounded(area: Rect, roundness: f32) -> Path {
    let radius = roundness * area.width().min(area.height()) / 2.0;
    let (left, top, right, bottom) = (area.left(), area.top(), area.right(), area.bottom());
    let mut path = PathBuilder::new();
    path.move_to(left, top + radius);
    for (x, y, [dx, dy], [nx, ny]) in [
        (left, top, [0.0, 1.0], [1.0, 0.0]),
        (right, top, [-1.0, 0.0], [0.0, 1.0]),
        (right, bottom, [0.0, -1.0], [-1.0, 0.0]),
        (left, bottom, [1.0, 0.0], [0.0, -1.0]),
    ] {
        // With its handles this near the corner, a cubic is a quarter circle.
        let near = 0.45 * radius;
        path.line_to(x + dx * radius, y + dy * radius);
        let (a, b) = ((x + dx * near, y + dy * near), (x + nx * near, y + ny * near));
        path.cubic_to(a.0, a.1, b.0, b.1, x + nx * radius, y + ny * radius);
    }
    path.close();
    path.finish().expect("it has segments")
}

pub struct Canvas(Pixmap);

impl Canvas {
    pub fn new(width: u32, height: u32, colour: Colour) -> Self {
        let mut canvas = Self(Pixmap::new(width, height).expect("it is not empty"));
        canvas.fill(&rounded(canvas.area(), 0.0), solid(colour, 1.0));
        canvas
    }

    /// Shapes of all sizes that cover each other, which is how photographs look up close.
    pub fn clutter(rng: &mut Rng) -> Self {
        const SIDE: f32 = 96.0;
        let palette: Vec<Colour> = (0..rng.usize(2..8)).map(|_| rng.colour()).collect();
        let mut canvas = Self::new(SIDE as u32, SIDE as u32, palette[0]);
        let (count, is_upright) = (rng.scale(4.0, 150.0), rng.bool());
        for index in 0..count as usize {
            let largest = SIDE * 2.0 / (index as f32 + 4.0).sqrt();
            let [width, height] = [0; 2].map(|_| rng.scale(1.0, largest));
            let shape = rounded(rect(-width / 2.0, -height / 2.0, width, height), rng.f32());
            let turn = Transform::from_rotate(if is_upright { 0.0 } else { rng.f32() * 180.0 });
            let place = turn.post_translate(rng.f32() * SIDE, rng.f32() * SIDE);
            let colour = solid(palette[rng.usize(..palette.len())], rng.between(0.4, 1.0));
            canvas.fill(&shape.transform(place).expect("it is finite"), colour);
        }
        canvas
    }

    /// Itself, repeated every `period` pixels.
    pub fn pattern(&self, period: f32, opacity: f32) -> Shader<'_> {
        let scale = period / self.area().width();
        let scaled = Transform::from_scale(scale, scale);
        Pattern::new(self.0.as_ref(), SpreadMode::Repeat, FilterQuality::Bilinear, opacity, scaled)
    }

    pub fn area(&self) -> Rect {
        rect(0.0, 0.0, self.0.width() as f32, self.0.height() as f32)
    }

    pub fn fill(&mut self, path: &Path, shader: Shader) {
        let paint = Paint { shader, ..Paint::default() };
        self.0.fill_path(path, &paint, FillRule::Winding, Transform::identity(), None);
    }

    pub fn stroke(&mut self, path: &Path, shader: Shader, width: f32) {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        let paint = Paint { shader, ..Paint::default() };
        self.0.stroke_path(path, &paint, &stroke, Transform::identity(), None);
    }

    pub fn into_image(self) -> RgbImage {
        let bytes = self.0.data().as_chunks::<4>().0.iter().flat_map(|it| [it[0], it[1], it[2]]);
        RgbImage::from_vec(self.0.width(), self.0.height(), bytes.collect()).expect("it is whole")
    }
}
