//! Seeded random numbers that are the same on every platform and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::puzzle::{Position, Size};

/// Only ChaCha's raw output is used: how a library samples ranges may change between its versions.
#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Uniform over `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        let count = count as u32;
        let fair = u32::MAX - u32::MAX % count;
        loop {
            let draw = self.0.next_u32();
            if draw < fair {
                return (draw % count) as usize;
            }
        }
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform over `0.0..1.0`.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1u64 << 32) as f64
    }

    /// Uniform over all orders.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// Uniform over the solvable positions.
    pub fn position(&mut self, size: Size, blank_home: usize) -> Position {
        let mut position = Position::solved(size, blank_home);
        if size.is_line() {
            position.blank = self.below(size.cells());
            let blank = position.homes.remove(blank_home);
            position.homes.insert(position.blank, blank);
            return position;
        }
        self.shuffle(&mut position.homes);
        position.blank = (0..size.cells())
            .find(|&cell| position.home(cell) == blank_home)
            .expect("a shuffle keeps the blank");
        if !position.is_solvable() {
            // A fixed swap pairs the unsolvable positions with the solvable ones, one to one.
            let first = if position.blank < 2 { 2 } else { 0 };
            position.homes.swap(first, first + 1);
        }
        position
    }
}
