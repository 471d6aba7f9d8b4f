//! Tables for partial goals and like tiles. Each follows the blank and the tiles of a few kinds, and counts every
//! move, so the greatest of several is a lower bound. One that follows all the kinds is exact.

mod build;
pub(crate) mod plan;

use std::ops::Range;

use super::source::TableSpec;
use crate::puzzle::{Metric, Puzzle, Size};

/// As many as one vector register holds.
const TOKENS: usize = 16;
const BLANK: usize = TOKENS - 1;
const UNUSED: u16 = u16::MAX;
/// Of building, for each entry and each move from it.
const SECONDS_PER_MOVE: f64 = 8e-8;
/// A table is stored only if its name can spell out its goal, and building it takes this long.
const MOST_NAMED_CELLS: usize = 49;
const SECONDS_WORTH_STORING: f64 = 0.02;

/// The cells of the tiles that a table follows, kind by kind, and last the blank's.
#[derive(Clone, Copy)]
pub(crate) struct Tokens([u16; TOKENS]);

impl Tokens {
    pub fn blank(&self) -> usize {
        self.0[BLANK].into()
    }

    /// Once the tile on `source` has slid into the blank.
    #[inline(always)]
    pub fn slid(mut self, source: usize) -> Self {
        let (source, blank) = (source as u16, self.0[BLANK]);
        for cell in &mut self.0 {
            *cell ^= if *cell == source || *cell == blank { source ^ blank } else { 0 };
        }
        self
    }
}

#[derive(Clone, Debug)]
struct Class {
    kind: usize,
    tokens: Range<usize>,
    /// The cells that want this kind. Further tiles are spare.
    homes: Vec<usize>,
    /// The ways to place its tiles on the cells that earlier classes leave.
    placings: usize,
}

/// Which kinds a table follows, and where each placing of them is in it.
#[derive(Clone, Debug)]
pub(crate) struct Projection {
    size: Size,
    metric: Metric,
    classes: Vec<Class>,
    open_cells: Vec<usize>,
    blank_homes: Vec<usize>,
    /// `binomials[n][k]` is n choose k + 1.
    binomials: Vec<[u32; TOKENS]>,
}

/// The ways to place classes of so many tiles, one after another, and then the blank.
fn placings(cells: usize, tiles: &[usize]) -> impl Iterator<Item = f64> {
    tiles.iter().chain(&[1]).scan(cells, |free, &tiles| {
        let ways = (0..tiles).fold(1.0, |ways, i| ways * (*free - i) as f64 / (i + 1) as f64);
        *free -= tiles;
        Some(ways)
    })
}

impl Projection {
    /// Up to `most_tables` that follow different runs of kinds, each in at most `most_entries`.
    pub fn choose(
        goal: &Puzzle,
        metric: Metric,
        most_entries: f64,
        most_tables: usize,
    ) -> Vec<Self> {
        let tallies = goal.tallies();
        let fits = |kinds: &[usize]| {
            let tiles: Vec<usize> = kinds.iter().map(|&kind| tallies[kind].tiles).collect();
            tiles.iter().sum::<usize>() <= BLANK
                && placings(goal.size.cells(), &tiles).product::<f64>() <= most_entries
        };
        let mut kinds: Vec<usize> = (1..goal.other()).collect();
        if goal.open_cells().next().is_none() {
            // Where all the others are, the most common kind is too.
            let common = kinds.iter().copied().max_by_key(|&kind| tallies[kind].tiles);
            let rest: Vec<usize> = kinds.iter().copied().filter(|&it| Some(it) != common).collect();
            kinds = if fits(&rest) { rest } else { kinds };
        }
        kinds.retain(|&kind| fits(&[kind]));
        let mut runs: Vec<Vec<usize>> = Vec::new();
        for table in 0..most_tables.min(kinds.len()) {
            let first = table * kinds.len() / most_tables.min(kinds.len());
            let mut run = Vec::new();
            for &kind in kinds.iter().cycle().skip(first).take(kinds.len().min(2 * TOKENS)) {
                run.push(kind);
                run.truncate(run.len() - usize::from(!fits(&run)));
            }
            run.sort_unstable();
            runs.extend((!runs.contains(&run)).then_some(run));
        }
        runs.iter().map(|kinds| Self::new(goal, metric, kinds)).collect()
    }

    fn new(goal: &Puzzle, metric: Metric, kinds: &[usize]) -> Self {
        let (size, tallies) = (goal.size, goal.tallies());
        let tiles: Vec<usize> = kinds.iter().map(|&kind| tallies[kind].tiles).collect();
        let mut classes: Vec<Class> = Vec::new();
        for (&kind, placings) in kinds.iter().zip(placings(size.cells(), &tiles)) {
            let first = classes.last().map_or(0, |class| class.tokens.end);
            let homes = (0..size.cells()).filter(|&cell| goal.wants(cell) == Some(kind)).collect();
            let tokens = first..first + tallies[kind].tiles;
            classes.push(Class { kind, tokens, homes, placings: placings.round() as usize });
        }
        let next_row = |row: &[u32; TOKENS]| {
            Some(std::array::from_fn(|k| {
                row[k].saturating_add(if k == 0 { 1 } else { row[k - 1] })
            }))
        };
        let binomials = std::iter::successors(Some([0; TOKENS]), next_row).take(size.cells());
        let (open_cells, blank_homes) = (goal.open_cells().collect(), goal.blank_homes());
        Self { size, metric, classes, open_cells, blank_homes, binomials: binomials.collect() }
    }

    fn free_cells(&self) -> usize {
        self.size.cells() - self.classes.last().map_or(0, |class| class.tokens.end)
    }

    pub fn entries(&self) -> usize {
        self.classes.iter().map(|class| class.placings).product::<usize>() * self.free_cells()
    }

    /// Whether it follows all that the goal cares about.
    pub fn is_exact(&self, goal: &Puzzle) -> bool {
        self.classes.len() + usize::from(self.open_cells.is_empty()) + 1 >= goal.other()
    }

    fn build_seconds(&self) -> f64 {
        let moves = self.metric.choices(self.size, 0).count() + 1;
        (self.entries() * moves) as f64 * SECONDS_PER_MOVE
    }

    /// `None` if it is not to be stored. The name has a letter for each cell that wants a class, `_`
    /// for the blank's home, `0` for an open cell and `1` for any other; then each class's tiles.
    fn part(&self) -> Option<TableSpec> {
        let (size, build_seconds) = (self.size, self.build_seconds());
        if size.cells() > MOST_NAMED_CELLS || build_seconds < SECONDS_WORTH_STORING {
            return None;
        }
        let (mut cells, mut tiles) = (vec!['1'; size.cells()], String::new());
        self.blank_homes.iter().for_each(|&cell| cells[cell] = '_');
        self.open_cells.iter().for_each(|&cell| cells[cell] = '0');
        for (class, letter) in self.classes.iter().zip('a'..) {
            class.homes.iter().for_each(|&cell| cells[cell] = letter);
            tiles += &format!("{:x}", class.tokens.len());
        }
        let name = format!("{size}-{}-goal-{}-{tiles}", self.metric, String::from_iter(cells));
        Some(TableSpec { name, bytes: Some(self.entries() as u64), build_seconds })
    }

    pub fn tokens(&self, board: &Puzzle) -> Tokens {
        let mut tokens = [UNUSED; TOKENS];
        for class in &self.classes {
            let cells = (0..self.size.cells()).filter(|&cell| board.kind(cell) == class.kind);
            class.tokens.clone().zip(cells).for_each(|(token, cell)| tokens[token] = cell as u16);
        }
        tokens[BLANK] = board.blank as u16;
        Tokens(tokens)
    }

    /// Each class's cells are ranked as a set, among those that the classes before it leave.
    #[inline(always)]
    fn index(&self, Tokens(cells): &Tokens) -> usize {
        let (mut index, mut among_free) = (0, *cells);
        for class in &self.classes {
            let before = among_free;
            for &taken in &cells[class.tokens.clone()] {
                for token in 0..TOKENS {
                    among_free[token] -= u16::from(cells[token] > taken);
                }
            }
            index *= class.placings;
            for token in class.tokens.clone() {
                let order = usize::from(before[token % TOKENS] - among_free[token % TOKENS]);
                index +=
                    self.binomials[usize::from(before[token % TOKENS])][order % TOKENS] as usize;
            }
        }
        index * self.free_cells() + usize::from(among_free[BLANK])
    }
}
