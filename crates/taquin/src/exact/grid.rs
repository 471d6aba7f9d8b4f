//! The two ends of a puzzle that is small enough for tables.

use std::ops::{Index, IndexMut};

use super::hash;
use crate::puzzle::{Position, Size};
use crate::tables::cells::CellMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Start,
    Goal,
}

impl End {
    pub const BOTH: [End; 2] = [End::Start, End::Goal];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// One `T` for each end.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Both<T>(pub [T; 2]);

impl<T> Index<End> for Both<T> {
    type Output = T;

    fn index(&self, end: End) -> &T {
        &self.0[end as usize]
    }
}

impl<T> IndexMut<End> for Both<T> {
    fn index_mut(&mut self, end: End) -> &mut T {
        &mut self.0[end as usize]
    }
}

/// A board on which each tile, and the blank, is named by its cell at the goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Grid {
    pub tiles: CellMap,
    pub blank: usize,
}

impl Grid {
    pub fn ends(position: &Position) -> Both<Self> {
        let goal =
            Self { tiles: std::array::from_fn(|cell| cell as u8), blank: position.blank_home() };
        let mut start = Self { blank: position.blank, ..goal };
        start.tiles.iter_mut().zip(&position.homes).for_each(|(tile, &home)| *tile = home as u8);
        Both([start, goal])
    }

    pub fn hash(&self, size: Size) -> u64 {
        let cells = (0..size.cells()).filter(|&cell| cell != self.blank);
        cells.fold(0, |hash, cell| hash::moved(hash, self.tiles[cell], cell as isize))
    }

    pub fn with_blank_at(mut self, cell: usize) -> Self {
        self.tiles.swap(self.blank, cell);
        Self { blank: cell, ..self }
    }
}
