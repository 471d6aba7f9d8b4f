//! Puts a picture together from its tiles' edges.

use super::Placing;
use super::edges::{self, Joins, knob};
use super::grid::Grid;
use super::looks::{Looks, gap_cost};
use super::plane::Plane;
use crate::reading::{SURE, Shape};

/// A beam weighs about so many placements of a tile in all.
const EFFORT: usize = 1_500_000;

/// For each home, the cell whose tile is put there.
type Layout = Vec<u8>;

struct Puzzle {
    shape: Shape,
    blank: usize,
    kinds: Vec<usize>,
    joins: Joins,
}

impl Puzzle {
    fn join(&self, axis: usize, first: u8, second: u8) -> f32 {
        let at = (usize::from(first), usize::from(second));
        if at.0 == self.blank || at.1 == self.blank { 0.0 } else { self.joins[axis][at] }
    }

    fn cost(&self, layout: &[u8]) -> f32 {
        (0..layout.len()).map(|home| self.added(&layout[..home], layout[home], false)).sum()
    }

    /// The cost of putting `tile` after those `placed`, row by row from the first or the last home.
    fn added(&self, placed: &[u8], tile: u8, is_backward: bool) -> f32 {
        let ((rows, cols), at) = (self.shape, placed.len());
        let home = if is_backward { rows * cols - 1 - at } else { at };
        let join = |axis: usize, back: usize| match is_backward {
            false => self.join(axis, placed[at - back], tile),
            true => self.join(axis, tile, placed[at - back]),
        };
        let beside = if at % cols > 0 { join(0, 1) } else { 0.0 };
        let above = if at >= cols { join(1, cols) } else { 0.0 };
        beside
            + above
            + if usize::from(tile) == self.blank { gap_cost(home, self.shape) } else { 0.0 }
    }

    /// The cheapest layouts that a beam search finds.
    fn beam(&self, is_backward: bool) -> Vec<(f32, Layout)> {
        let count = self.kinds.len();
        let width = 2 * EFFORT / (count * count);
        let kind = |cell: usize| if cell == self.blank { count } else { self.kinds[cell] };
        // Like tiles are placed in order, since any other order gives the same picture.
        let elders: Vec<u128> = (0..count)
            .map(|cell| (0..cell).filter(|&it| kind(it) == kind(cell)).map(|it| 1 << it).sum())
            .collect();
        let mut beam = vec![(0.0, Layout::new(), 0_u128)];
        for _ in 0..count {
            let mut next = Vec::new();
            for (parent, (cost, placed, used)) in beam.iter().enumerate() {
                let free = (0..count).filter(|&it| used >> it & 1 == 0 && elders[it] & !used == 0);
                next.extend(free.map(|it| {
                    (cost + self.added(placed, it as u8, is_backward), parent, it as u8)
                }));
            }
            if next.len() > width {
                next.select_nth_unstable_by(width, |a, b| a.0.total_cmp(&b.0));
                next.truncate(width);
            }
            let child = |(cost, parent, tile): (f32, usize, u8)| {
                (cost, [&beam[parent].1[..], &[tile]].concat(), beam[parent].2 | 1 << tile)
            };
            beam = next.into_iter().map(child).collect();
        }
        let forward = |(cost, mut layout, _): (f32, Layout, _)| {
            if is_backward {
                layout.reverse();
            }
            (cost, layout)
        };
        beam.into_iter().map(forward).collect()
    }
}

/// Where the tiles belong, and the mean cost of a join then.
pub fn place(plane: &Plane, grid: &Grid, looks: &Looks) -> (Placing, f32) {
    let (shape @ (rows, cols), blank) = (grid.shape(), looks.likeliest_blank());
    let joins = edges::joins(plane, &grid.tiles, knob("DEPTH", 1.0));
    let puzzle = Puzzle { shape, blank, kinds: looks.kinds.clone(), joins };
    let mut layouts = [false, true].map(|is_backward| puzzle.beam(is_backward)).concat();
    layouts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (least, best) = &layouts[0];
    let mut homes = vec![0; best.len()];
    best.iter().enumerate().for_each(|(home, &cell)| homes[usize::from(cell)] = home);
    let margin = |a: usize, b: usize| {
        let mut layout = best.clone();
        layout.swap(homes[a], homes[b]);
        puzzle.cost(&layout) - least
    };
    let mut placing = Placing::new(homes.clone(), blank, looks, margin);
    for (_, rival) in layouts.iter().take_while(|it| it.0 < least + SURE) {
        let cells = best.iter().zip(rival).map(|(&a, &b)| (usize::from(a), usize::from(b)));
        placing
            .unsure
            .extend(cells.filter(|&(a, b)| looks.kinds[a] != looks.kinds[b]).map(|it| it.0));
    }
    (placing, least / (2 * rows * cols - rows - cols) as f32)
}
