//! Puts a picture together from its tiles' edges.

use super::Placing;
use super::edges::{self, Joins};
use super::grid::Grid;
use super::looks::{KINSHIP, Looks, PLAIN, gap_cost};
use super::plane::Plane;
use crate::reading::{SURE, Shape};

/// A beam weighs about so many placements of a tile in all.
const EFFORT: usize = 600_000;

/// The gain of a plain tile at the rim: a picture's subject is most often in its middle. That chooses
/// among layouts, but dispels no doubt.
const PLAIN_AT_RIM: f32 = 1.3;
/// Joins along one line err together, so their sum overstates the odds by about this factor.
const OVERSTATED: f32 = 2.5;
/// Shifting takes time as the fourth power of the cells.
const MOST_SHIFTED: usize = 36;
/// Costs that differ by less differ by rounding.
const TIE: f32 = 1e-3;
/// A tile whose joins cost more on average belongs nowhere. It may be a gap that is not plain.
const MOST_MISFIT: f32 = 1.0;
/// Few real puzzles cannot be solved.
const UNSOLVABLE: f32 = 4.0;

/// For each home, the cell whose tile is put there.
type Layout = Vec<u8>;

struct Jigsaw {
    shape: Shape,
    blank: usize,
    kinds: Vec<usize>,
    is_plain: Vec<bool>,
    joins: Joins,
    rims: Vec<[[f32; 2]; 2]>,
}

impl Jigsaw {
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
        beside + above + self.place_cost(tile.into(), home)
    }

    fn place_cost(&self, cell: usize, home: usize) -> f32 {
        let (rows, cols) = self.shape;
        match cell {
            _ if cell == self.blank => OVERSTATED * gap_cost(home, self.shape),
            _ if self.is_plain[cell] => -self.gain_at(home),
            _ => {
                let ends = [(home % cols, cols), (home / cols, rows)]
                    .map(|(at, count)| [at == 0, at + 1 == count]);
                let sides = self.rims[cell].as_flattened().iter().zip(ends.as_flattened());
                sides.filter(|it| *it.1).map(|it| it.0).sum()
            }
        }
    }

    /// Of a plain tile.
    fn gain_at(&self, home: usize) -> f32 {
        let (rows, cols) = self.shape;
        let off_centre =
            |at: usize, count: usize| (2.0 * at as f32 / (count - 1) as f32 - 1.0).powi(2);
        PLAIN_AT_RIM * (off_centre(home / cols, rows) + off_centre(home % cols, cols))
    }

    /// Of all a layout's plain tiles.
    fn gain(&self, layout: &[u8]) -> f32 {
        let is_plain = |cell: usize| self.is_plain[cell] && cell != self.blank;
        let homes = (0..layout.len()).filter(|&home| is_plain(layout[home].into()));
        homes.map(|home| self.gain_at(home)).sum()
    }

    /// Whether sliding can turn the board into a layout. Each move swaps two cells, and takes the
    /// blank one step.
    fn is_reachable(&self, layout: &[u8]) -> bool {
        let (count, cols) = (layout.len(), self.shape.1);
        let has_twins = (0..count)
            .any(|it| self.kinds[it] != it && ![it, self.kinds[it]].contains(&self.blank));
        let inversions: usize =
            (0..count).map(|at| layout[..at].iter().filter(|&&it| it > layout[at]).count()).sum();
        let gap = layout.iter().position(|&it| usize::from(it) == self.blank).unwrap_or(0);
        let steps = gap / cols + gap % cols + self.blank / cols + self.blank % cols;
        has_twins || (inversions + steps).is_multiple_of(2)
    }

    /// The mean cost of the joins around a `home`.
    fn misfit(&self, layout: &[u8], home: usize) -> f32 {
        let (rows, cols) = self.shape;
        let joins = [(0, 1, home % cols, cols), (1, cols, home / cols, rows)].map(
            |(axis, step, at, count)| {
                let before = (at > 0).then(|| self.join(axis, layout[home - step], layout[home]));
                [
                    before,
                    (at + 1 < count).then(|| self.join(axis, layout[home], layout[home + step])),
                ]
            },
        );
        let joins = joins.as_flattened().iter().flatten();
        joins.clone().sum::<f32>() / joins.count() as f32
    }

    /// Swaps two tiles while that helps.
    fn polished(&self, mut layout: Layout) -> (f32, Layout) {
        let (count, mut least) = (layout.len(), self.cost(&layout));
        loop {
            let before = least;
            for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
                layout.swap(a, b);
                match self.cost(&layout) {
                    cost if cost < least - TIE => least = cost,
                    _ => layout.swap(a, b),
                }
            }
            if least == before {
                return (least, layout);
            }
        }
    }

    /// A beam joins tiles well, but may begin in the middle of the picture and wrap around.
    fn shifts(&self, layout: &[u8]) -> Vec<(f32, Layout)> {
        let ((rows, cols), count) = (self.shape, layout.len());
        let shifted = |by: usize| {
            (0..count)
                .map(|at| layout[(at / cols + by / cols) % rows * cols + (at + by) % cols])
                .collect()
        };
        (0..if count <= MOST_SHIFTED { count } else { 1 })
            .map(|by| self.polished(shifted(by)))
            .collect()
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
    let tiles = edges::trimmed(plane, &grid.tiles);
    let (joins, rims) = (edges::joins(plane, &tiles), edges::rims(plane, &tiles));
    let is_plain = looks.roughness.iter().map(|&it| it < PLAIN + KINSHIP).collect();
    let puzzle = Jigsaw { shape, blank, kinds: looks.kinds.clone(), is_plain, joins, rims };
    let mut layouts = [false, true].map(|is_backward| puzzle.beam(is_backward)).concat();
    let best = layouts.iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("a beam is never empty");
    layouts.extend(puzzle.shifts(&best.1));
    // The edges alone choose. Whether a layout can be reached only weighs in the doubts.
    layouts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let unreachable = layouts.iter_mut().filter(|it| !puzzle.is_reachable(&it.1));
    unreachable.for_each(|it| it.0 += UNSOLVABLE);
    let (least, best) = &layouts[0];
    let mut homes = vec![0; best.len()];
    best.iter().enumerate().for_each(|(home, &cell)| homes[usize::from(cell)] = home);
    let margin = |a: usize, b: usize| {
        let mut layout = best.clone();
        layout.swap(homes[a], homes[b]);
        puzzle.cost(&layout) - least + if puzzle.is_reachable(&layout) { 0.0 } else { UNSOLVABLE }
    };
    let mut placing = Placing::new(homes.clone(), blank, looks, margin);
    let sure = least + puzzle.gain(best) + SURE;
    for (_, rival) in layouts.iter().filter(|it| it.0 + puzzle.gain(&it.1) < sure) {
        let cells = best.iter().zip(rival).map(|(&a, &b)| (usize::from(a), usize::from(b)));
        placing
            .unsure
            .extend(cells.filter(|&(a, b)| looks.kinds[a] != looks.kinds[b]).map(|it| it.0));
    }
    let misfits = (0..best.len()).filter(|&home| puzzle.misfit(best, home) > MOST_MISFIT);
    placing.unsure.extend(misfits.map(|home| usize::from(best[home])));
    (placing, least / (2 * rows * cols - rows - cols) as f32)
}
