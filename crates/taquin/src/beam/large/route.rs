//! The order in which a sweep fixes cells.

use super::field::{Spot, apart};
use crate::construct::reduce::Side;
use crate::puzzle::{Rect, Size};

/// A band is at most this part as deep as it is long. Each band's far end is hard to fill.
const LENGTH_PER_DEPTH: usize = 3;

pub(in crate::beam) struct Route {
    pub order: Vec<Spot>,
    /// What is left after each band, and how much of the order has been fixed by then.
    rests: Vec<(usize, Rect)>,
}

impl Route {
    /// Peels bands of rows and then of columns off `rect`, away from the blank's `home`, until
    /// the size `last` is left.
    pub fn new(mut rect: Rect, home: (usize, usize), last: Size, band: usize) -> Self {
        let mut route = Self { order: Vec::new(), rests: vec![(0, rect)] };
        while rect.rows > last.rows() || rect.cols > last.cols() {
            let among_rows = rect.rows > last.rows();
            let side = Side::farthest(rect, home, among_rows);
            let (spare, length) = if among_rows {
                (rect.rows - last.rows(), rect.cols)
            } else {
                (rect.cols - last.cols(), rect.rows)
            };
            let depth = spare.div_ceil(spare.div_ceil(band.min(length.div_ceil(LENGTH_PER_DEPTH))));
            let cell = |along: usize, inward: usize| {
                let (row, col) = match side {
                    Side::Top => (inward, along),
                    Side::Bottom => (rect.rows - 1 - inward, along),
                    Side::Left => (along, inward),
                    Side::Right => (along, rect.cols - 1 - inward),
                };
                [(rect.top + row) as u8, (rect.left + col) as u8]
            };
            let from = route.order.last().copied().unwrap_or([0, 0]);
            let backwards = apart(from, cell(length - 1, 0)) < apart(from, cell(0, 0));
            for step in 0..length {
                let along = if backwards { length - 1 - step } else { step };
                route.order.extend((0..depth).map(|inward| cell(along, inward)));
            }
            rect = side.peel(rect, depth);
            route.rests.push((route.order.len(), rect));
        }
        route
    }

    /// What is left once so many cells of the order are `fixed`.
    pub fn rest(&self, fixed: usize) -> Rect {
        self.rests[self.rests.partition_point(|&(end, _)| end <= fixed) - 1].1
    }
}
