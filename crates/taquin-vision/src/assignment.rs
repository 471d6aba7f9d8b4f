//! Gives each cell a different tile.

use ndarray::Array2;
use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

/// The library takes whole numbers, so costs are counted in these parts of 1.
const GRAIN: f32 = 1e-3;
/// The cost of what must not be.
pub const NEVER: f32 = 1e6;

pub struct Assignment {
    costs: Array2<f32>,
    /// A column for each row, at the least cost in all.
    pub columns: Vec<usize>,
}

impl Assignment {
    /// `costs` is square.
    pub fn new(costs: Array2<f32>) -> Self {
        let whole = |at| (costs[at].min(NEVER) / GRAIN) as i64;
        let whole = Matrix::from_fn(costs.nrows(), costs.ncols(), whole);
        Self { columns: kuhn_munkres_min(&whole).1, costs }
    }

    pub fn cost(&self, row: usize) -> f32 {
        self.costs[(row, self.columns[row])]
    }

    /// What it would add if two rows had each other's columns.
    pub fn margin(&self, a: usize, b: usize) -> f32 {
        let swapped = self.costs[(a, self.columns[b])] + self.costs[(b, self.columns[a])];
        swapped - self.cost(a) - self.cost(b)
    }
}

/// The middle value, or 0 of none.
pub fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
