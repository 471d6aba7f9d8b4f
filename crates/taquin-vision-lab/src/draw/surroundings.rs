//! What a screen shows around a board: a backdrop, clocks, counters, buttons and icons.

use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::canvas::{Canvas, Dice, rect, rounded, shading, solid};
use super::fonts::Fonts;
use super::{Mark, Shown};

const WORDS: [&str; 16] = [
    "Moves",
    "Time",
    "New game",
    "Shuffle",
    "PAUSE",
    "Settings",
    "Best",
    "UNDO",
    "Puzzle",
    "Hint",
    "Level",
    "File  Edit  View  Help",
    "Restart",
    "RECORDS",
    "Slide the tiles",
    "Score",
];

/// These look like no digit.
const SIGNS: &[u8] = b"ACEFHKMNRUVWXYaehkmnrwx+#?<@";

fn text(rng: &mut Rng) -> String {
    let word = WORDS[rng.usize(..WORDS.len())];
    match rng.u8(..8) {
        0 => format!("{}:{:02}", rng.u8(..24), rng.u8(..60)),
        1 => format!("{word}: {}", rng.u16(..300)),
        2 => rng.u16(..120).to_string(),
        3 => (0..rng.u8(1..3)).map(|_| char::from(SIGNS[rng.usize(..SIGNS.len())])).collect(),
        _ => word.to_owned(),
    }
}

/// A triangle with a short stem, pointing along an axis.
fn arrow(rng: &mut Rng) -> Path {
    let (mut path, length) = (PathBuilder::new(), rng.between(0.3, 0.7));
    path.move_to(0.0, -0.45);
    path.line_to(0.0, 0.45);
    path.line_to(length, 0.0);
    path.close();
    path.push_rect(rect(-0.25, -0.07, 0.25, 0.14));
    let turn = Transform::from_rotate(90.0 * f32::from(rng.u8(..4)));
    path.finish().and_then(|it| it.transform(turn)).expect("it has segments")
}

/// Draws about `count` things of about `height` pixels, none of them in `taken`.
pub fn draw(
    rng: &mut Rng,
    fonts: &Fonts,
    [width, depth]: [u32; 2],
    taken: Rect,
    (count, height): (usize, f32),
) -> (Canvas, Vec<Mark>) {
    let backdrop = rng.colour();
    let mut canvas = Canvas::new(width, depth, backdrop);
    let (area, mut taken, mut marks) = (canvas.area(), vec![taken], Vec::new());
    if rng.chance(0.25) {
        let (period, opacity) = (height * rng.scale(2.0, 30.0), rng.between(0.2, 1.0));
        canvas.fill(&rounded(area, 0.0), Canvas::clutter(rng).pattern(period, opacity));
    } else if rng.chance(0.3) {
        canvas.fill(&rounded(area, 0.0), shading(rng, area, 0.25));
    }
    let font = fonts.any(rng);
    for _ in 0..count {
        let (text, height) = (text(rng), height * rng.scale(0.5, 1.8));
        let (x, y) = (rng.f32() * area.width(), rng.f32() * area.height());
        let place = Transform::from_row(height, 0.0, 0.0, height, x, y);
        let Some(path) = font.outline(&text, 0.0).and_then(|it| it.transform(place)) else {
            continue;
        };
        let button = path.bounds().outset(height * 0.6, height * 0.5).expect("it is finite");
        if taken.iter().any(|other| other.intersect(&button).is_some()) {
            continue;
        }
        taken.push(button);
        let ground = if rng.bool() { rng.colour() } else { backdrop };
        if ground != backdrop {
            canvas.fill(&rounded(button, rng.f32()), solid(ground, 1.0));
        }
        let ink = solid(rng.ink(ground), 1.0);
        let has_digit = text.contains(|c: char| c.is_ascii_digit());
        if rng.chance(0.15) {
            let icon = rect(x - height / 2.0, y - height / 2.0, height, height);
            canvas.stroke(&rounded(icon, rng.f32()), ink, height * rng.between(0.08, 0.9));
        } else if !has_digit && rng.chance(0.15) {
            canvas.fill(&arrow(rng).transform(place).expect("it is finite"), ink);
        } else {
            canvas.fill(&path, ink);
        }
        let reach = path.bounds().width() / 2.0;
        let shown = if has_digit { Shown::Figures { reach } } else { Shown::Nothing };
        marks.push(Mark { centre: [x, y], height, shown });
    }
    (canvas, marks)
}
