//! A solution as an animated GIF.

mod canvas;
mod glyphs;

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use taquin::{Board, Move};

use crate::output::Report;
use canvas::{Area, Canvas, Look, TRANSPARENT};

/// The pixels that the board's longer side aims for.
const BOARD_PIXELS: usize = 384;
const MARGIN: usize = 12;
const FOOTER: usize = 30;
/// Times are in hundredths of a second. Browsers slow down frames shorter than this.
const FRAME_TIME: u16 = 2;
const START_TIME: u16 = 100;
const END_TIME: u16 = 250;

struct Scene<'a> {
    report: &'a Report<'a>,
    goal: Board,
    board: Board,
    cell: usize,
    canvas: Canvas,
}

pub fn gif(report: &Report, moves: &[Move]) -> Result<Vec<u8>, EncodingError> {
    let size = report.board.size();
    let cell = (BOARD_PIXELS / size.rows().max(size.cols())).clamp(32, 96);
    let (width, height) = (size.cols() * cell, size.rows() * cell);
    let canvas = Canvas::new(width + 2 * MARGIN, height + 2 * MARGIN + FOOTER);
    let (width, height) = (canvas.width as u16, canvas.height as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &canvas::palette())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut scene =
        Scene { report, goal: report.goal_board(), board: report.board.clone(), cell, canvas };

    let steps = report.metric.length(moves);
    // Long solutions go faster.
    let (frames, pause) = match steps {
        ..=100 => (8, 10),
        101..=400 => (4, 4),
        _ => (2, FRAME_TIME),
    };
    (0..size.cells()).for_each(|cell| scene.rest(cell));
    scene.footer(0, steps);
    encoder.write_frame(&scene.frame(START_TIME))?;

    for (step, slide) in (1..).zip(report.metric.slides(moves)) {
        let mut path = vec![scene.board.blank()];
        for mv in slide.moves() {
            scene.board.slide(mv);
            path.push(scene.board.blank());
        }
        for frame in 1..frames {
            let part = frame as f32 / frames as f32;
            scene.slide(&path, part * part * (3.0 - 2.0 * part));
            encoder.write_frame(&scene.frame(FRAME_TIME))?;
        }
        path.iter().for_each(|&cell| scene.rest(cell));
        scene.footer(step, steps);
        encoder.write_frame(&scene.frame(if step == steps { END_TIME } else { pause }))?;
    }
    encoder.into_inner()
}

impl Scene<'_> {
    fn area(&self, cell: usize) -> Area {
        let (cols, side) = (self.board.size().cols(), self.cell);
        let (x, y) = (MARGIN + cell % cols * side, MARGIN + cell / cols * side);
        Area { x, y, width: side, height: side }
    }

    fn tile(&mut self, cell: usize, area: Area, look: Look) {
        let label = self.report.labels.name(self.board.tiles()[cell]);
        let digits = (self.board.size().cells() - 1).to_string().len();
        self.canvas.tile(area, look, &label.to_string(), [0.4, 0.36, 0.3][digits.min(3) - 1]);
    }

    fn rest(&mut self, cell: usize) {
        let (area, tile) = (self.area(cell), self.board.tiles()[cell]);
        self.canvas.clear(area);
        if tile != 0 {
            let is_home = self.goal.tiles()[cell] == tile;
            self.tile(cell, area, if is_home { Look::Home } else { Look::Astray });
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
                Look::Moving,
            );
        }
    }

    fn footer(&mut self, step: usize, steps: usize) {
        let (width, y) = (self.canvas.width - 2 * MARGIN - 8, self.canvas.height - FOOTER - 6);
        let area = Area { x: MARGIN + 4, y, width, height: FOOTER };
        self.canvas.clear(area);
        self.canvas
            .caption(Area { y: y + 8, height: FOOTER - 8, ..area }, &format!("{step} / {steps}"));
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
