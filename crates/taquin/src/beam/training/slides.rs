//! Learning the costs by which long slides are undone.
//!
//! A narrow beam runs along a random scramble. Whenever it loses the true way, the features of that
//! way get cheaper and those of the beam's members dearer, and it goes on from the true board.

use crate::beam::sparse::prospects::{Costs, FEATURES, prospects};
use crate::beam::sparse::unwind::Unwinding;
use crate::puzzle::{Position, Size, Slide};
use crate::random::Random;

const WIDTH: usize = 32;
/// The least side of the boards, and how many sides there are. A scramble has two slides a row.
const SIDES: (usize, usize) = (32, 64);
/// Of AdaGrad's steps. It leaves the costs within a byte.
const RATE: f64 = 10.0;

type Features = [f64; FEATURES];

/// A scrambled board, and the slides that undo it.
fn scramble(random: &mut Random) -> (Position, Vec<Slide>) {
    let side = SIDES.0 + random.below(SIDES.1);
    let mut board = Position::solved(Size::of(side, side), side * side - 1);
    let undo = |number: usize| {
        let (row, col) = board.size.row_col(board.blank);
        let from = [row, col][number % 2];
        let slide = Slide::between(number % 2, from, (from + 1 + random.below(side - 1)) % side);
        board.push(slide);
        slide.opposite()
    };
    let mut way = Vec::from_iter((0..2 * side).map(undo));
    way.reverse();
    (board, way)
}

fn count(features: &mut Features, weight: f64, mut board: Position, way: &[Slide]) -> Position {
    for &slide in way {
        for prospect in prospects(&board, slide.direction).take(slide.tiles) {
            let of_end = prospect.of_end.into_iter().filter(|_| prospect.slide == slide);
            prospect.of_tile.into_iter().chain(of_end).for_each(|it| features[it] += weight);
        }
        board.push(slide);
    }
    board
}

/// The file of costs that so many scrambles teach: the mean over the later half of them.
pub fn learn_slides(seed: u64, scrambles: usize) -> Vec<u8> {
    let mut random = Random::new(seed);
    let [mut weights, mut squares, mut mean]: [Features; 3] = [[0.0; FEATURES]; 3];
    let rounded = |weights: Features| -> Costs { weights.map(|weight| weight.round() as i8) };
    for number in 0..scrambles {
        let (mut board, way) = scramble(&mut random);
        let (mut beam, mut first) = (Unwinding::new(board.clone()), 0);
        for last in 0..way.len() - 1 {
            beam.advance(&rounded(weights), WIDTH);
            let rivals = Vec::from_iter(beam.members.clone().map(|member| beam.path(member)));
            if rivals.iter().any(|rival| rival[..] == way[first..=last]) {
                continue;
            }
            let mut slope = [0.0; FEATURES];
            for rival in &rivals {
                count(&mut slope, -1.0 / rivals.len() as f64, board.clone(), rival);
            }
            board = count(&mut slope, 1.0, board, &way[first..=last]);
            for ((weight, square), slope) in weights.iter_mut().zip(&mut squares).zip(slope) {
                *square += slope * slope;
                *weight -= RATE * slope / (*square + 1.0).sqrt();
            }
            (beam, first) = (Unwinding::new(board.clone()), last + 1);
        }
        let share = 1.0 / (number.saturating_sub(scrambles / 2) + 1) as f64;
        mean.iter_mut().zip(weights).for_each(|(mean, weight)| *mean += share * (weight - *mean));
    }
    rounded(mean).map(i8::cast_unsigned).to_vec()
}
