//! The potential that cancels the mean force on a drifting blank.
//!
//! Where tiles mostly want to go one way, the blank gains by going the other, and loses as much on
//! its way back. That part of the score says nothing about which moves are good, and would keep
//! the blank out of the very regions with the most disorder.

use super::field::{KEYS, Spot, key, keyed};
use crate::puzzle::Size;

/// The coarse grid has at most this many blocks along a side, each at least this many cells wide.
const MOST_BLOCKS: usize = 16;
const SMALLEST_BLOCK: usize = 4;
/// Sweeps of over-relaxation. They start from the last solution, so few are needed.
const RELAXATIONS: usize = 12;
const OVER_RELAXATION: f32 = 1.6;

pub(in crate::beam) struct Slope {
    sides: [usize; 2],
    blocks: [usize; 2],
    /// Per axis, the block of each line.
    block_of: [[u8; 256]; 2],
    /// Per axis, the force summed over each line, and over each block.
    line_forces: [[i32; 256]; 2],
    block_forces: [[[f32; 2]; MOST_BLOCKS]; MOST_BLOCKS],
    /// The potential of the forces that are left once each line's mean is taken off.
    coarse: [[f32; MOST_BLOCKS]; MOST_BLOCKS],
    pub potential: Box<[i32; KEYS]>,
}

impl Slope {
    pub fn new(size: Size) -> Self {
        let sides = [size.rows(), size.cols()];
        let blocks = sides.map(|side| (side / SMALLEST_BLOCK).clamp(1, MOST_BLOCKS));
        let block_of = [0, 1]
            .map(|axis| std::array::from_fn(|line| (line * blocks[axis] / sides[axis]) as u8));
        let (line_forces, block_forces, coarse) =
            ([[0; 256]; 2], Default::default(), Default::default());
        Self { sides, blocks, block_of, line_forces, block_forces, coarse, potential: keyed(0) }
    }

    /// Notes what it costs the blank to pass `spot` going down or right.
    #[inline]
    pub fn add(&mut self, spot: Spot, force: [i32; 2]) {
        let [row, col] =
            [0, 1].map(|axis| usize::from(self.block_of[axis][usize::from(spot[axis])]));
        for axis in 0..2 {
            self.line_forces[axis][usize::from(spot[axis])] += force[axis];
            self.block_forces[row][col][axis] += force[axis] as f32;
        }
    }

    /// Turns the forces noted since the last call into the potential.
    pub fn settle(&mut self) {
        let lines = [0, 1].map(|axis| {
            let forces = std::mem::replace(&mut self.line_forces[axis], [0; 256]);
            let (mut potential, across) = ([0; 256], 2 * self.sides[1 - axis] as i32);
            (1..self.sides[axis]).for_each(|line| {
                potential[line] = potential[line - 1] - (forces[line - 1] + forces[line]) / across
            });
            potential
        });
        self.relax();
        // Per axis and line: the block before it, and how far it is toward the next.
        let between = [0, 1].map(|axis| {
            let place = |line: usize| {
                let at =
                    (line as f32 + 0.5) * self.blocks[axis] as f32 / self.sides[axis] as f32 - 0.5;
                let before = (at as usize).min(self.blocks[axis].saturating_sub(2));
                (before, if self.blocks[axis] == 1 { 0.0 } else { at - before as f32 })
            };
            (0..self.sides[axis]).map(place).collect::<Vec<_>>()
        });
        let mix = |a: f32, b: f32, part: f32| a + (b - a) * part;
        for (row, &(above, down)) in between[0].iter().enumerate() {
            let level: [f32; MOST_BLOCKS] = std::array::from_fn(|block| {
                mix(self.coarse[above][block], self.coarse[above + 1][block], down)
            });
            for (col, &(before, right)) in between[1].iter().enumerate() {
                let coarse = mix(level[before], level[before + 1], right) as i32;
                self.potential[key([row as u8, col as u8])] =
                    lines[0][row] + lines[1][col] + coarse;
            }
        }
    }

    /// Fits the coarse potential to the blocks' forces by least squares.
    fn relax(&mut self) {
        let ([rows, cols], mut forces) = (self.blocks, std::mem::take(&mut self.block_forces));
        for axis in [0, 1] {
            // A sum over a block, divided by its width, is the cost of crossing it.
            let (count, width) =
                (self.blocks[1 - axis], self.sides[1 - axis] as f32 / self.blocks[1 - axis] as f32);
            for line in 0..self.blocks[axis] {
                let at = |other| if axis == 0 { (line, other) } else { (other, line) };
                let mean = (0..count).map(at).map(|(row, col)| forces[row][col][axis]).sum::<f32>()
                    / count as f32;
                (0..count).map(at).for_each(|(row, col)| {
                    forces[row][col][axis] = (forces[row][col][axis] - mean) / width
                });
            }
        }
        for _ in 0..RELAXATIONS {
            for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
                let (mut sum, mut count) = (0.0, 0.0);
                for (axis, sign, down, right) in
                    [(0, 1.0, 1, 0), (0, -1.0, -1, 0), (1, 1.0, 0, 1), (1, -1.0, 0, -1)]
                {
                    let (other_row, other_col) =
                        (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                    if other_row < rows && other_col < cols {
                        let crossing =
                            (forces[row][col][axis] + forces[other_row][other_col][axis]) / 2.0;
                        sum += self.coarse[other_row][other_col] + sign * crossing;
                        count += 1.0;
                    }
                }
                self.coarse[row][col] +=
                    OVER_RELAXATION * (sum / f32::max(count, 1.0) - self.coarse[row][col]);
            }
        }
    }
}
