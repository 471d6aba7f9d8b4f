//! An image that can be looked at through any projection.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use ndarray::Array3;

use crate::error::Error;
use crate::projection::Projection;

/// Above those of a 200-megapixel phone.
const MOST_PIXELS: u64 = 210_000_000;
/// A larger image is halved as soon as it is decoded, since no search looks so closely.
const MOST_KEPT_PIXELS: u64 = 16_000_000;
/// What is transparent becomes this grey, on which both black and white ink show.
const BACKDROP: u32 = 128;
/// A view that stepped over more pixels than this would miss thin lines.
const LONGEST_STEP: f32 = 1.5;

/// Rows, columns, and red, green and blue from 0 to 1.
pub type View = Array3<f32>;

/// An image, upright and opaque.
pub struct Raster {
    /// Each is half as wide and high as the one before.
    levels: Vec<RgbImage>,
    /// The file's pixels to one of the first level's. All lengths are in the file's.
    grain: f32,
}

/// Whether the first bytes of a file are those of a PNG, JPEG or WebP image.
pub fn is_image(start: &[u8]) -> bool {
    matches!(
        image::guess_format(start),
        Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)
    )
}

/// Why bytes that are not such an image cannot be read.
fn unreadable(file: &[u8]) -> Error {
    match image::guess_format(file) {
        Ok(ImageFormat::Gif) => Error::OtherFormat("a GIF"),
        Ok(ImageFormat::Tiff) => Error::OtherFormat("a TIFF"),
        Ok(ImageFormat::Bmp) => Error::OtherFormat("a BMP"),
        _ if file.get(4..8) == Some(b"ftyp") => Error::OtherFormat("a HEIC or AVIF"),
        _ => Error::NotAnImage,
    }
}

impl Raster {
    /// Decodes a file, and turns it as its EXIF data says.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        let format = image::guess_format(file).ok().filter(|_| is_image(file));
        let reader =
            ImageReader::with_format(Cursor::new(file), format.ok_or_else(|| unreadable(file))?);
        let mut decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MOST_PIXELS {
            return Err(Error::TooLarge { width, height, most: MOST_PIXELS / 1_000_000 });
        }
        let orientation = decoder.orientation()?;
        let (mut image, mut grain) = (opaque(DynamicImage::from_decoder(decoder)?), 1.0);
        while image.len() as u64 > 3 * MOST_KEPT_PIXELS && image.width().min(image.height()) >= 2 {
            (image, grain) = (halved(&image), 2.0 * grain);
        }
        let mut image = DynamicImage::from(image);
        image.apply_orientation(orientation);
        Ok(Self { grain, ..Self::new(image.into_rgb8()) })
    }

    /// The image must not be empty.
    pub fn new(image: RgbImage) -> Self {
        let levels = std::iter::successors(Some(image), |larger| {
            (larger.width().min(larger.height()) >= 2).then(|| halved(larger))
        });
        Self { levels: levels.collect(), grain: 1.0 }
    }

    /// The width and the height.
    pub fn extent(&self) -> [f32; 2] {
        [self.levels[0].width(), self.levels[0].height()].map(|it| it as f32 * self.grain)
    }

    /// How many pixels wide the finest detail is that was kept.
    pub(crate) fn grain(&self) -> f32 {
        self.grain
    }

    /// What `to_image` takes a `width` by `height` rectangle to. The image's edges go on for ever.
    pub fn view(&self, to_image: &Projection, width: usize, height: usize) -> View {
        let step = to_image.magnification([width as f32 / 2.0, height as f32 / 2.0]) / self.grain;
        let halvings = ((step / LONGEST_STEP).log2().ceil() as usize).min(self.levels.len() - 1);
        let (level, shrink) = (&self.levels[halvings], 0.5_f32.powi(halvings as i32) / self.grain);
        let (pixels, _) = level.as_raw().as_chunks::<3>();
        let between = |at: f32, length: u32| {
            let at = (at * shrink - 0.5).clamp(0.0, (length - 1) as f32);
            let before = at as u32;
            (before as usize, (before + 1).min(length - 1) as usize, at - before as f32)
        };
        let mut values = Vec::with_capacity(width * height);
        for row in 0..height {
            for col in 0..width {
                let [x, y] = to_image.apply([col as f32 + 0.5, row as f32 + 0.5]);
                let (left, right, across) = between(x, level.width());
                let (top, bottom, down) = between(y, level.height());
                let [upper, lower] = [top, bottom].map(|line| {
                    let start = line * level.width() as usize;
                    let (a, b) = (pixels[start + left], pixels[start + right]);
                    [0, 1, 2].map(|c| f32::from(a[c]) * (1.0 - across) + f32::from(b[c]) * across)
                });
                values.push(
                    [0, 1, 2].map(|c| (upper[c] + (lower[c] - upper[c]) * down) * (1.0 / 255.0)),
                );
            }
        }
        View::from_shape_vec((height, width, 3), values.into_flattened())
            .expect("three values were made a pixel")
    }

    /// A view as an image.
    pub fn cut(&self, to_image: &Projection, width: usize, height: usize) -> RgbImage {
        let bytes = self.view(to_image, width, height).into_iter().map(|v| (v * 255.0 + 0.5) as u8);
        RgbImage::from_vec(width as u32, height as u32, bytes.collect()).expect("a view is whole")
    }
}

fn opaque(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    // In place, since a large image may not fit twice.
    let (width, height, mut bytes) = (image.width(), image.height(), image.into_rgba8().into_raw());
    let pixels = bytes.len() / 4;
    for pixel in 0..pixels {
        let alpha = u32::from(bytes[4 * pixel + 3]);
        for c in 0..3 {
            let value = u32::from(bytes[4 * pixel + c]) * alpha + BACKDROP * (255 - alpha);
            bytes[3 * pixel + c] = (value / 255) as u8;
        }
    }
    bytes.truncate(3 * pixels);
    RgbImage::from_vec(width, height, bytes).expect("it has three bytes a pixel")
}

fn halved(image: &RgbImage) -> RgbImage {
    let (pixels, _) = image.as_raw().as_chunks::<3>();
    let width = image.width() as usize;
    RgbImage::from_fn(image.width() / 2, image.height() / 2, |x, y| {
        let first = 2 * (y as usize * width + x as usize);
        let four = [0, 1, width, width + 1].map(|offset| pixels[first + offset]);
        [0, 1, 2]
            .map(|c| ((four.iter().map(|p| u16::from(p[c])).sum::<u16>() + 2) / 4) as u8)
            .into()
    })
}
