//! What the trainer needs of the beam. It is no part of the stable interface.

mod slides;

pub use slides::learn_slides;

pub use super::network::{LANES, MAGIC, Network, TABLES, UNIT};
use super::small::whole::Whole;
use super::symbols::Frame;
pub use super::symbols::{BLANK, CLASSES, WALL};
use super::width::Width;
use crate::control::Control;
use crate::puzzle::{Metric, Size, Slide, Symmetry};
use crate::random::Random;

/// A board as the network sees it.
pub struct Example {
    /// A symbol per cell, within a margin of walls.
    pub symbols: Vec<u8>,
    /// What the two coefficients of the tiles' cost multiply.
    pub distances: [f32; 2],
}

/// One random board, solved.
pub struct Episode {
    /// The distance between rows of symbols.
    pub stride: usize,
    /// The place symbol of each cell, laid out as the symbols are.
    pub places: Vec<u8>,
    /// For each depth, the board on the winning path and then some of its rivals in the beam.
    pub contests: Vec<Vec<Example>>,
    /// The solution's length over the Manhattan sum, if there was one.
    pub ratio: Option<f64>,
}

/// What to play.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// The board's size.
    pub size: Size,
    /// The blank's cell in the goal.
    pub blank_home: usize,
    /// What the beam minimises.
    pub metric: Metric,
    /// The beam's width.
    pub width: usize,
    /// The rivals to keep at each depth.
    pub rivals: usize,
}

/// Solves the random board of `seed` with `network`.
pub fn play(network: &Network, lesson: Lesson, seed: u64) -> Episode {
    let Lesson { size, blank_home, metric, width, rivals } = lesson;
    let mut random = Random::new(seed);
    let start = random.position(size, blank_home).transformed(Symmetry::upright(size, blank_home));
    let (size, frame) = (start.size, Frame { size: start.size });
    let example = |symbols: &[u8], homes: &mut dyn Iterator<Item = usize>| {
        let mut distances = [0.0; 2];
        for (cell, home) in homes.enumerate().filter(|&(_, home)| home != start.blank_home()) {
            let ((row, col), (home_row, home_col)) = (size.row_col(cell), size.row_col(home));
            let (down, right) = (row.abs_diff(home_row) as f32, col.abs_diff(home_col) as f32);
            distances =
                [distances[0] + down + right, distances[1] + (down * down + right * right) / 16.0];
        }
        Example { symbols: symbols.to_vec(), distances }
    };

    let mut levels: Vec<Vec<Example>> = Vec::new();
    let most_moves = 3 * start.manhattan() + 20 * size.rows();
    let found = Whole::new(&start, network, metric).search(
        Width::fixed(width),
        most_moves,
        &Control::unlimited(),
        |records, length| {
            let draw = |_| {
                let record =
                    &records[random.below(records.len() / length) * length..][..length - 1];
                let (symbols, homes) = record.split_at(frame.len());
                example(symbols, &mut homes.iter().map(|&home| home.into()))
            };
            levels.push((0..rivals).map(draw).collect());
        },
    );

    let mut position = start.clone();
    let steps = metric.slides(&found.moves).filter(|_| found.is_solution);
    let contest = |(step, mut rivals): (Slide, Vec<Example>)| {
        position.push(step);
        let winner =
            example(&frame.symbols(&position), &mut position.homes.iter().map(|&home| home.into()));
        rivals.retain(|rival| rival.symbols != winner.symbols);
        rivals.insert(0, winner);
        rivals
    };
    let contests = steps
        .zip(levels.into_iter().skip(1))
        .map(contest)
        .filter(|contest| contest.len() > 1)
        .collect();
    let ratio = found
        .is_solution
        .then(|| metric.length(&found.moves) as f64 / start.manhattan().max(1) as f64);
    Episode { stride: frame.stride(), places: frame.places(start.blank_home()), contests, ratio }
}
