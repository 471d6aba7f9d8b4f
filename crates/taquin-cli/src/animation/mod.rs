//! A solution as an animated GIF.

mod canvas;
mod glyphs;
mod photos;

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use taquin::{Labels, Stage};
use taquin_front::image::Faces;
use taquin_front::steps::{Look, Walk, label_width};

use canvas::{Area, Canvas, TRANSPARENT};
use photos::Photos;

/// The pixels that the board's longer side aims for.
const BOARD_PIXELS: usize = 384;
const MARGIN: usize = 12;
/// Around each tile of a picture.
const SEAM: usize = 1;
const FOOTER: usize = 30;
/// Times are in hundredths of a second. Browsers slow down frames shorter than this.
const FRAME_TIME: u16 = 2;
const START_TIME: u16 = 100;
const END_TIME: u16 = 250;

/// A lesson's words take this much under the board, and this much width at least.
const WORDS: (usize, usize) = (56, 384);
/// Long enough to read them.
const STAGE_TIME: u16 = 300;

struct Scene<'a> {
    walk: Walk<'a>,
    labels: Labels,
    digits: usize,
    cell: usize,
    canvas: Canvas,
    photos: Option<Photos>,
}

pub fn gif(walk: Walk, labels: Labels, faces: Option<Faces>) -> Result<Vec<u8>, EncodingError> {
    let (size, steps) = (walk.board.size(), walk.length());
    let cell = (BOARD_PIXELS / size.rows().max(size.cols())).clamp(32, 96);
    let words = if walk.is_lesson() { WORDS } else { (0, 0) };
    let (width, height) = ((size.cols() * cell).max(words.1), size.rows() * cell + words.0);
    let canvas = Canvas::new(width + 2 * MARGIN, height + 2 * MARGIN + FOOTER);
    let (width, height) = (canvas.width as u16, canvas.height as u16);
    let photos = faces.map(|faces| Photos::new(faces, cell - 2 * SEAM));
    let mut palette = canvas::palette();
    palette.extend(photos.iter().flat_map(|it| &it.palette));
    let mut encoder = Encoder::new(Vec::new(), width, height, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut scene =
        Scene { digits: label_width(&walk.board, labels), walk, labels, cell, canvas, photos };

    // Long solutions go faster, but a lesson must be followed.
    let (frames, pause) = match steps {
        _ if scene.walk.is_lesson() && steps <= 400 => (6, 24),
        ..=100 => (8, 10),
        101..=400 => (4, 4),
        _ => (2, FRAME_TIME),
    };
    (0..size.cells()).for_each(|cell| scene.rest(cell));
    let mut pause_now = START_TIME;
    loop {
        scene.footer(steps);
        if let Some((_, stage)) = scene.walk.new_stage() {
            scene.words(stage);
            pause_now = STAGE_TIME;
        }
        encoder.write_frame(&scene.frame(pause_now))?;
        let Some(_) = scene.walk.step() else { return encoder.into_inner() };
        let path = scene.walk.path.clone();
        for frame in 1..frames {
            let part = frame as f32 / frames as f32;
            scene.slide(&path, part * part * (3.0 - 2.0 * part));
            encoder.write_frame(&scene.frame(FRAME_TIME))?;
        }
        let is_last = scene.walk.steps == steps;
        if scene.walk.is_lesson() && (is_last || scene.walk.new_stage().is_some()) {
            (0..size.cells()).for_each(|cell| scene.rest(cell));
        }
        path.iter().for_each(|&cell| scene.rest(cell));
        pause_now = if is_last { END_TIME } else { pause };
    }
}

impl Scene<'_> {
    fn area(&self, cell: usize) -> Area {
        let (cols, side) = (self.walk.board.size().cols(), self.cell);
        let (x, y) = (
            (self.canvas.width - cols * side) / 2 + cell % cols * side,
            MARGIN + cell / cols * side,
        );
        Area { x, y, width: side, height: side }
    }

    fn tile(&mut self, cell: usize, mut area: Area, look: Look) {
        let tile = self.walk.board.tiles()[cell];
        if let Some(photos) = &self.photos {
            let square =
                |side| Area { x: area.x + SEAM, y: area.y + SEAM, width: side, height: side };
            self.canvas.paint(square(self.cell - 2 * SEAM), &photos.tiles[&tile]);
            // A lesson's words name tiles, so each has its number in a corner.
            if !self.walk.is_lesson() {
                return;
            }
            area = square(self.cell / 3);
        }
        let label = self.labels.name(tile);
        self.canvas.tile(
            area,
            look,
            &label.to_string(),
            [0.4, 0.36, 0.3, 0.22, 0.18][self.digits - 1],
        );
    }

    fn rest(&mut self, cell: usize) {
        let (area, look) = (self.area(cell), self.walk.look_at_rest(cell));
        self.canvas.clear(area);
        match look {
            Look::Empty => {}
            Look::Wall => self.canvas.wall(area),
            _ => self.tile(cell, area, look),
        }
    }

    fn words(&mut self, stage: &Stage) {
        let (width, top) =
            (self.canvas.width - 2 * MARGIN, self.canvas.height - FOOTER - WORDS.0 - 6);
        let line = |y, height| Area { x: MARGIN, y: top + y, width, height };
        self.canvas.clear(line(0, WORDS.0));
        self.canvas.caption(line(0, 22), &stage.title(self.labels), 10.0);
        let reason = stage.reason(self.labels);
        for (y, text) in [24, 39].into_iter().zip(textwrap::wrap(&reason, 55)) {
            self.canvas.caption(line(y, 15), &text, 8.0);
        }
    }

    /// The blank has gone along `path`. Draws the tiles that it passed, `part` of the way there.
    fn slide(&mut self, path: &[usize], part: f32) {
        path.iter().for_each(|&cell| self.canvas.clear(self.area(cell)));
        for pair in path.windows(2) {
            let (to, from) = (self.area(pair[0]), self.area(pair[1]));
            let mix = |from: usize, to: usize| {
                (from as f32 + (to as f32 - from as f32) * part).round() as usize
            };
            self.tile(
                pair[0],
                Area { x: mix(from.x, to.x), y: mix(from.y, to.y), ..to },
                Look::Moved,
            );
        }
    }

    fn footer(&mut self, steps: usize) {
        let step = self.walk.steps;
        let (width, y) = (self.canvas.width - 2 * MARGIN - 8, self.canvas.height - FOOTER - 6);
        let area = Area { x: MARGIN + 4, y, width, height: FOOTER };
        self.canvas.clear(area);
        self.canvas.caption(
            Area { y: y + 8, height: FOOTER - 8, ..area },
            &format!("{step} / {steps}"),
            12.0,
        );
        self.canvas.bar(Area { width: width * step / steps.max(1), height: 3, ..area });
    }

    /// What has changed since the last frame.
    fn frame(&mut self, delay: u16) -> Frame<'static> {
        let (area, pixels) = self.canvas.take_changes();
        Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            left: area.x as u16,
            top: area.y as u16,
            width: area.width as u16,
            height: area.height as u16,
            buffer: Cow::Owned(pixels),
            ..Frame::default()
        }
    }
}
