//! A board as a program prints it: close lines of text, perhaps among brackets, commas or bars.

use fastrand::Rng;
use tiny_skia::Transform;

use super::canvas::{Canvas, Dice, rect, rounded, solid};
use super::fonts::Fonts;
use super::lettering::{Inks, Lettering};
use super::{Layout, Mark, Shown};

/// The width and the height of a cell.
pub fn cell(rng: &mut Rng, digit_height: f32) -> [f32; 2] {
    [rng.scale(2.3, 5.0), rng.scale(1.3, 2.4)].map(|it| it * digit_height)
}

pub fn draw(canvas: &mut Canvas, rng: &mut Rng, fonts: &Fonts, layout: &Layout) -> Vec<Mark> {
    let Layout { area, cols, ref cells, digit_height, .. } = *layout;
    let rows = cells.len() / cols;
    let (wide, high) = (area.width() / cols as f32, area.height() / rows as f32);
    let (ground, lettering) = (rng.colour(), Lettering::printed(rng, fonts));
    let inks = Inks::on(rng, ground);
    let panel = area.outset(1.5 * digit_height, 0.5 * digit_height).expect("it is finite");
    canvas.fill(&rounded(panel, 0.0), solid(ground, 1.0));

    let widths = cells.iter().flatten().map(|&number| lettering.outline(number).bounds().width());
    let widest = widths.fold(0.5, f32::max);
    let height = digit_height.min(wide / (widest + 0.8));
    let (has_brackets, has_commas, has_bars) = (rng.chance(0.5), rng.chance(0.25), rng.chance(0.2));
    let flush = [1.0, 1.0, 0.0, -1.0][rng.usize(..4)];
    let (stroke, space) = (rng.between(0.07, 0.14), rng.between(0.15, 0.4));
    let (tall, serif, drop) = (rng.between(1.1, 1.3), rng.between(0.18, 0.32), rng.f32() * 0.12);
    let (has_underscore, has_ghosts) = (rng.chance(0.4), rng.chance(0.2));
    let mut marks = Vec::new();
    for (index, &cell) in cells.iter().enumerate() {
        let (row, col) = (index / cols, index % cols);
        let x = area.x() + wide * (col as f32 + 0.5);
        let y = area.y() + high * (row as f32 + 0.5);
        let mut ink = |[left, top, width, depth]: [f32; 4], opacity: f32| {
            let bar = rect(x + left * height, y + top * height, width * height, depth * height);
            canvas.fill(&rounded(bar, 0.0), solid(inks.ink, opacity));
        };
        let (edge, top) = (widest / 2.0 + space, drop - tall / 2.0);
        for (side, is_outer, is_doubled) in
            [(-1.0, col == 0, row == 0), (1.0, col + 1 == cols, row + 1 == rows)]
        {
            let count = usize::from(has_brackets && is_outer) * (1 + usize::from(is_doubled));
            for at in (0..count).map(|it| side * (edge + serif + 0.7 * it as f32)) {
                ink([at - stroke / 2.0, top, stroke, tall], 1.0);
                let left = at.min(at - side * serif);
                for top in [top, top + tall - stroke] {
                    ink([left, top, serif, stroke], 1.0);
                }
            }
        }
        if has_commas && col + 1 < cols {
            ink([edge, 0.35, 1.4 * stroke, 0.35], 1.0);
        } else if has_bars && !has_brackets {
            ink([wide / height / 2.0, top, stroke, tall], 1.0);
        }
        if has_ghosts {
            for left in [-1.3, -0.4, 0.5] {
                ink([left, -0.5, 0.75, 1.1], 0.08);
            }
        }
        let Some(number) = cell else {
            ink([-0.3, 0.5, 0.6, stroke], if has_underscore { 1.0 } else { 0.0 });
            marks.push(Mark { centre: [x, y], height, shown: Shown::Nothing });
            continue;
        };
        let outline = lettering.outline(number);
        let x = x + flush * (widest - outline.bounds().width()) / 2.0 * height;
        let place = Transform::from_row(height, 0.0, 0.0, height, x, y);
        lettering.print(canvas, rng, &outline.transform(place).expect("finite"), height, inks);
        marks.push(Mark { centre: [x, y], height, shown: Shown::Number(number) });
    }
    marks
}
