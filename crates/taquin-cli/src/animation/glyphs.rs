//! Digits and letters drawn with a round pen, so that pictures need no font.

/// A glyph is 10 high and 6 wide, with y downward.
const HEIGHT: f32 = 10.0;
const WIDTH: f32 = 6.0;
const ADVANCE: f32 = 8.6;
const PEN_RADIUS: f32 = 0.85;

type Point = (f32, f32);

/// Part of an ellipse, between angles in degrees that run clockwise from the right.
fn arc((x, y): Point, (across, down): Point, from: f32, to: f32) -> Vec<Point> {
    let angles = (0..=16).map(|step| (from + (to - from) * step as f32 / 16.0).to_radians());
    angles.map(|angle| (x + across * angle.cos(), y + down * angle.sin())).collect()
}

/// Capitals from A. Each pair of digits is a point: x up to 6, and y up to 9 for the full height.
const LETTERS: [&str; 26] = [
    "09 30 69 56 16",
    "09 00 40 62 44 04 44 66 68 49 09",
    "62 40 20 02 07 29 49 67",
    "09 00 30 62 67 39 09",
    "60 00 04 54 04 09 69",
    "60 00 04 54 04 09",
    "62 40 20 02 07 29 49 67 65 35",
    "00 09 04 64 60 69",
    "10 50 30 39 19 59",
    "50 57 39 29 07",
    "00 09 06 60 24 69",
    "00 09 69",
    "09 00 36 60 69",
    "09 00 69 60",
    "20 02 07 29 49 67 62 40 20",
    "09 00 40 61 64 45 05",
    "49 29 07 02 20 40 62 67 49 58 36 69",
    "09 00 40 61 64 45 05 35 69",
    "61 40 20 01 03 24 45 66 68 49 29 08",
    "00 60 30 39",
    "00 07 29 49 67 60",
    "00 39 60",
    "00 19 33 59 60",
    "00 69 34 60 09",
    "00 35 39 35 60",
    "00 60 09 69",
];

fn letter(glyph: char) -> Vec<Point> {
    let points = ('A'..='Z').zip(LETTERS).find(|&(letter, _)| letter == glyph.to_ascii_uppercase());
    let point = |pair: &[u8]| (f32::from(pair[0] - b'0'), f32::from(pair[1] - b'0') * HEIGHT / 9.0);
    points.map_or(Vec::new(), |(_, points)| points.as_bytes().chunks(3).map(point).collect())
}

/// One stroke that never lifts the pen.
fn stroke(glyph: char) -> Vec<Point> {
    match glyph {
        '0' => vec![
            arc((3.0, 3.6), (3.0, 3.6), 180.0, 360.0),
            arc((3.0, 6.4), (3.0, 3.6), 0.0, 180.0),
            vec![(0.0, 3.6)],
        ],
        '1' => vec![vec![(1.0, 2.0), (3.7, 0.0), (3.7, 10.0)]],
        '2' => vec![arc((3.0, 2.8), (2.8, 2.8), 190.0, 400.0), vec![(0.2, 10.0), (6.0, 10.0)]],
        '3' => vec![
            arc((2.9, 2.4), (2.7, 2.4), 205.0, 450.0),
            arc((2.9, 7.4), (3.0, 2.6), 270.0, 515.0),
        ],
        '4' => vec![vec![(4.7, 10.0), (4.7, 0.0), (-0.2, 7.2), (6.3, 7.2)]],
        '5' => vec![vec![(5.5, 0.0), (1.0, 0.0)], arc((2.8, 6.8), (3.1, 3.2), 225.0, 510.0)],
        '6' => vec![
            arc((4.8, 6.9), (4.8, 6.9), 270.0, 180.0),
            arc((3.0, 6.9), (3.0, 3.1), 180.0, 540.0),
        ],
        '7' => vec![vec![(0.0, 0.0), (6.0, 0.0), (2.0, 10.0)]],
        '8' => vec![
            arc((3.0, 2.3), (2.6, 2.3), 90.0, 450.0),
            arc((3.0, 7.3), (3.0, 2.7), 270.0, 630.0),
        ],
        '9' => vec![stroke('6').into_iter().map(|(x, y)| (WIDTH - x, HEIGHT - y)).collect()],
        '/' => vec![vec![(4.6, 0.0), (1.4, 10.0)]],
        '.' | ':' => vec![vec![(1.0, 9.8), (1.0, 10.0)]],
        ',' => vec![vec![(1.4, 9.2), (0.4, 11.6)]],
        '\'' => vec![vec![(3.4, 0.0), (2.6, 2.6)]],
        _ => vec![letter(glyph)],
    }
    .concat()
}

/// Digits, letters and a few marks, centred on the origin.
pub struct Text {
    strokes: Vec<Vec<Point>>,
    pixels_per_unit: f32,
}

impl Text {
    pub fn new(text: &str, height: f32) -> Self {
        Self { strokes: text.chars().map(stroke).collect(), pixels_per_unit: height / HEIGHT }
    }

    /// How many pixels a point is from the ink. Negative inside it.
    pub fn outside(&self, x: f32, y: f32) -> f32 {
        let x = x / self.pixels_per_unit + self.strokes.len() as f32 * ADVANCE / 2.0;
        let y = y / self.pixels_per_unit + HEIGHT / 2.0;
        let Some(stroke) = self.strokes.get((x / ADVANCE) as usize) else { return f32::MAX };
        let x = x % ADVANCE - (ADVANCE - WIDTH) / 2.0;
        let distance = |ends: &[Point]| {
            let (along, to) =
                ((ends[1].0 - ends[0].0, ends[1].1 - ends[0].1), (x - ends[0].0, y - ends[0].1));
            let squared_length = (along.0 * along.0 + along.1 * along.1).max(1e-9);
            let part = ((to.0 * along.0 + to.1 * along.1) / squared_length).clamp(0.0, 1.0);
            (to.0 - part * along.0).hypot(to.1 - part * along.1)
        };
        (stroke.windows(2).map(distance).fold(HEIGHT, f32::min) - PEN_RADIUS) * self.pixels_per_unit
    }
}
