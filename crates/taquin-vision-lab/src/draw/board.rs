//! A numbered board in a style chosen at random.

use fastrand::Rng;
use tiny_skia::Transform;

use super::canvas::{Canvas, Dice, rect, rounded, shading, solid};
use super::fonts::Fonts;
use super::lettering::{Inks, Lettering};
use super::{Layout, Mark, Shown, Style};

pub fn draw(canvas: &mut Canvas, rng: &mut Rng, fonts: &Fonts, layout: &Layout) -> Vec<Mark> {
    let Layout { area, cols, ref cells, digit_height, style } = *layout;
    let (wide, high) = (area.width() / cols as f32, area.height() / (cells.len() / cols) as f32);
    let side = wide.min(high);
    let gap = if rng.chance(0.2) { 0.0 } else { side * rng.scale(0.01, 0.14) };
    let roundness = [0.0, rng.between(0.0, 0.45), rng.between(0.0, 0.2), 1.0][rng.usize(..10) / 3];
    let (frame, margin) = (rng.colour(), side * rng.between(0.0, 0.2));
    if rng.chance(0.75) {
        let around = area.outset(margin, margin).expect("it is finite");
        canvas.fill(&rounded(around, rng.f32() * 0.08), solid(frame, 1.0));
    }
    let palette: Vec<Inks> = (0..[1, 1, 1, 2, 6][rng.usize(..5)])
        .map(|_| {
            let ground = rng.colour();
            Inks::on(rng, ground)
        })
        .collect();
    let has_badge = rng.chance(0.16);
    let texture = (has_badge || rng.chance(0.25)).then(|| Canvas::clutter(rng));
    let period = side * rng.scale(0.3, 4.0);
    let strength = if has_badge { 1.0 } else { rng.between(0.1, 0.5) };
    let (badge_opacity, badge_roundness) = (rng.between(0.6, 1.0), rng.between(0.3, 2.0).min(1.0));
    let shade = rng.chance(0.3).then(|| (rng.fork(), rng.between(0.05, 0.3)));
    let border = (gap == 0.0 || rng.chance(0.4)).then(|| (rng.colour(), rng.scale(0.01, 0.06)));
    let bevel = rng.chance(0.2).then(|| side * rng.between(0.02, 0.06));

    let lettering = Lettering::new(rng, fonts, style == Style::Toy);
    let widths = cells.iter().flatten().map(|&number| lettering.outline(number).bounds().width());
    let widest = widths.fold(1.0, f32::max);
    let room = if has_badge || roundness == 1.0 { 0.68 } else { 0.85 };
    let height = digit_height.min(room * (wide - gap) / widest).min(0.8 * room * (high - gap));
    // -1 and 1 push the number into a corner.
    let is_in_corner =
        roundness < 1.0 && height < 0.3 * side && rng.chance(if has_badge { 0.7 } else { 0.3 });
    let push = [0; 2].map(|_| if is_in_corner { [-1.0, -1.0, 1.0][rng.usize(..3)] } else { 0.0 });
    let lift = rng.around_zero(0.1) * height;

    let mut marks = Vec::new();
    for (index, &cell) in cells.iter().enumerate() {
        let x = area.x() + wide * ((index % cols) as f32 + 0.5);
        let y = area.y() + high * ((index / cols) as f32 + 0.5);
        let tile = rect(x - (wide - gap) / 2.0, y - (high - gap) / 2.0, wide - gap, high - gap);
        if tile.intersect(&canvas.area()).is_none() {
            continue;
        }
        let (shape, inks) = (rounded(tile, roundness), palette[rng.usize(..palette.len())]);
        if cell.is_some() || rng.chance(0.3) {
            if let Some(depth) = bevel {
                let below = shape.clone().transform(Transform::from_translate(depth, depth));
                canvas.fill(&below.expect("it is finite"), solid([0.0; 3], 0.5));
            }
            canvas.fill(&shape, solid(inks.ground, 1.0));
            if let Some(texture) = &texture {
                canvas.fill(&shape, texture.pattern(period, strength));
            }
            if let Some((light, opacity)) = &shade {
                canvas.fill(&shape, shading(&mut light.clone(), tile, *opacity));
            }
            if let Some((colour, width)) = border {
                canvas.stroke(&shape, solid(colour, 1.0), width * side);
            }
        }
        let Some(number) = cell else {
            if rng.chance(0.4) {
                let (period, opacity) = (side * rng.scale(0.3, 3.0), rng.scale(0.1, 2.0).min(1.0));
                canvas.fill(&shape, Canvas::clutter(rng).pattern(period, opacity));
            }
            marks.push(Mark { centre: [x, y], height, shown: Shown::Nothing });
            continue;
        };
        let outline = lettering.outline(number);
        let width = if has_badge { widest } else { outline.bounds().width() };
        let x = x + push[0] * (tile.width() / 2.0 - (width / 2.0 + 0.35) * height).max(0.0);
        let y = y + push[1] * (tile.height() / 2.0 - 0.85 * height) + lift;
        if has_badge {
            let across = (widest * height * 1.4).max(1.8 * height).min(side - gap);
            let badge = rect(x - across / 2.0, y - across / 2.0, across, across);
            canvas.fill(&rounded(badge, badge_roundness), solid(inks.ground, badge_opacity));
        }
        let place = Transform::from_row(height, 0.0, 0.0, height, x, y);
        lettering.print(canvas, rng, &outline.transform(place).expect("finite"), height, inks);
        marks.push(Mark { centre: [x, y], height, shown: Shown::Number(number) });
    }
    marks
}
