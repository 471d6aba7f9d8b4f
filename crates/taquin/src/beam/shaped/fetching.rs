//! The score of a beam that fetches a few tiles on a large shaped board.

use super::members::Score;
use crate::puzzle::shaped::{Shape, Shaped, Step};

/// For each step of a tile that is being fetched, and of the blank toward the nearest such tile.
/// They were tuned on random 20x20 boards.
const FETCHED_STEP: i32 = 30;
const PULL: i32 = 8;
/// What fetching takes for each step of a tile.
const MOVES_PER_STEP: usize = 5;

/// The steps round the walls between any two squares.
pub(super) struct Distances {
    squares: usize,
    steps: Vec<u16>,
}

impl Distances {
    pub fn new(shape: &Shape) -> Self {
        let squares = shape.size.cells();
        let mut steps = vec![0; squares * squares];
        for (cell, &from) in shape.squares.iter().enumerate() {
            let reached = shape.squares.iter().zip(shape.distances(&[cell]));
            reached.for_each(|(&to, distance)| steps[from * squares + to] = distance);
        }
        Self { squares, steps }
    }

    #[inline(always)]
    fn from(&self, square: usize) -> &[u16] {
        &self.steps[square * self.squares..][..self.squares]
    }
}

/// All tiles count with the squares of their distances, so that they are sorted on the way.
pub(super) struct Fetching<'a> {
    puzzle: &'a Shaped,
    homes: &'a [usize],
    distances: &'a Distances,
    /// By tile, the distances from its home, unless it may end anywhere.
    from_homes: Vec<Option<&'a [u16]>>,
    /// By tile, for those that are fetched: the same over the puzzle's own cells.
    ways: Vec<Option<Vec<u16>>>,
    fetched: Vec<usize>,
    /// The tile of the blank that is drawn to them.
    blank: usize,
}

impl<'a> Fetching<'a> {
    /// Each tile goes to its cell of `homes`, if the goal wants one there. Those of `cells` are fetched.
    pub fn new(
        puzzle: &'a Shaped,
        homes: &'a [usize],
        cells: &[usize],
        distances: &'a Distances,
    ) -> Self {
        let (shape, near) = (&puzzle.shape, puzzle.shape.distances(cells));
        let from_home = |&home: &usize| {
            (puzzle.wanted[home] > Some(0)).then(|| distances.from(shape.squares[home]))
        };
        let blank = puzzle.blanks.iter().copied().min_by_key(|&it| near[puzzle.cells[it]]);
        Self {
            puzzle,
            homes,
            distances,
            from_homes: homes.iter().map(from_home).collect(),
            ways: homes
                .iter()
                .map(|&it| cells.contains(&it).then(|| shape.distances(&[it])))
                .collect(),
            fetched: (0..homes.len()).filter(|&tile| cells.contains(&homes[tile])).collect(),
            blank: blank.expect("a board has a blank"),
        }
    }

    pub fn expected_levels(&self) -> usize {
        let steps = self
            .ways
            .iter()
            .zip(&self.puzzle.cells)
            .filter_map(|(way, &it)| Some(way.as_ref()?[it]));
        steps.map(|steps| MOVES_PER_STEP * (usize::from(steps) + 1)).sum()
    }
}

impl Score for Fetching<'_> {
    #[inline(always)]
    fn change(&self, board: &[u16], Step { tile, from, to, .. }: Step) -> i32 {
        let squares = &self.puzzle.shape.squares[..];
        let cost = |steps: &[u16], cell: usize| i32::from(steps[squares[cell]]).pow(2);
        let mut change = self.from_homes[tile].map_or(0, |it| cost(it, to) - cost(it, from));
        if let Some(steps) = &self.ways[tile] {
            change += FETCHED_STEP * (i32::from(steps[to]) - i32::from(steps[from]));
        }
        let blank = usize::from(board[self.blank]);
        let before = self.distances.from(squares[blank]);
        let after = self.distances.from(squares[if blank == to { from } else { blank }]);
        let mut nearest = [u16::MAX; 2];
        for &other in &self.fetched {
            let (cell, home) = (usize::from(board[other]), self.homes[other]);
            let moved = if other == tile { to } else { cell };
            nearest[0] =
                nearest[0].min(if cell == home { u16::MAX } else { before[squares[cell]] });
            nearest[1] =
                nearest[1].min(if moved == home { u16::MAX } else { after[squares[moved]] });
        }
        let pull = |nearest: u16| if nearest == u16::MAX { 0 } else { PULL * i32::from(nearest) };
        change + pull(nearest[1]) - pull(nearest[0])
    }
}
