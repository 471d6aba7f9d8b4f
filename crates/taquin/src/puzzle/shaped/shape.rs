//! Which cells touch.

use crate::puzzle::moves::Move;
use crate::size::Size;

const NONE: u16 = u16::MAX;

/// The cells of a rectangle that are no walls. They count in reading order from 0.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub size: Size,
    /// Where each cell is in the rectangle.
    pub squares: Vec<usize>,
    /// By cell and direction, the cell from which a tile slides into it.
    sources: Vec<[u16; 4]>,
}

impl Shape {
    /// `squares` must rise.
    pub fn new(size: Size, squares: Vec<usize>) -> Self {
        let mut shape = Self { size, squares, sources: Vec::new() };
        let source = |square, mv| size.source(square, mv).and_then(|it| shape.cell_on(it));
        let sources = |&it: &usize| Move::ALL.map(|mv| source(it, mv).map_or(NONE, |it| it as u16));
        shape.sources = shape.squares.iter().map(sources).collect();
        shape
    }

    pub fn cells(&self) -> usize {
        self.squares.len()
    }

    pub fn cell_on(&self, square: usize) -> Option<usize> {
        self.squares.binary_search(&square).ok()
    }

    pub fn row_col(&self, cell: usize) -> (usize, usize) {
        self.size.row_col(self.squares[cell])
    }

    /// The rows and columns between two cells, whatever walls lie there.
    pub fn manhattan(&self, a: usize, b: usize) -> usize {
        self.size.distance(self.squares[a], self.squares[b])
    }

    /// The cell of the tile that `mv` slides into `blank`.
    #[inline(always)]
    pub fn source(&self, blank: usize, mv: Move) -> Option<usize> {
        Some(self.sources[blank][mv.index()]).filter(|&it| it != NONE).map(usize::from)
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        self.sources[cell].into_iter().filter(|&it| it != NONE).map(usize::from)
    }

    /// The way that a tile goes between two neighbours.
    pub fn direction(&self, from: usize, to: usize) -> Move {
        let index = self.sources[to].iter().position(|&it| usize::from(it) == from);
        Move::from_bits(index.expect("the cells touch"))
    }

    /// The most tiles that one slide moves, and at least 1.
    pub fn longest_slide(&self) -> usize {
        let run = |cell, mv| std::iter::successors(Some(cell), |&it| self.source(it, mv)).count();
        let runs = (0..self.cells()).map(|it| run(it, Move::Up).max(run(it, Move::Left)) - 1);
        runs.fold(1, usize::max)
    }

    /// The open cells that can be reached `from` some cells, the nearest first.
    pub fn spread(&self, from: &[usize], is_open: impl Fn(usize) -> bool) -> Vec<usize> {
        self.breadth_first(from, is_open, |_| false).0
    }

    /// The steps to each cell, or `u16::MAX`.
    pub fn distances(&self, from: &[usize]) -> Vec<u16> {
        let (order, parents, _) = self.breadth_first(from, |_| true, |_| false);
        let mut distances = vec![u16::MAX; self.cells()];
        for cell in order {
            distances[cell] = distances[usize::from(parents[cell])].wrapping_add(1);
        }
        distances
    }

    /// A shortest way over open cells from any of some cells to an end, with both.
    pub fn path(
        &self,
        from: &[usize],
        is_open: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let (_, parents, end) = self.breadth_first(from, is_open, is_end);
        let parent = |&cell: &usize| Some(usize::from(parents[cell])).filter(|&it| it != cell);
        let mut path = Vec::from_iter(std::iter::successors(Some(end?), parent));
        path.reverse();
        Some(path)
    }

    /// The cells that were reached, the parent of each, and the end. A first cell is its own parent.
    fn breadth_first(
        &self,
        from: &[usize],
        is_open: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> (Vec<usize>, Vec<u16>, Option<usize>) {
        let (mut order, mut parents, mut done) = (from.to_vec(), vec![NONE; self.cells()], 0);
        from.iter().for_each(|&cell| parents[cell] = cell as u16);
        while let Some(&cell) = order.get(done) {
            if is_end(cell) {
                return (order, parents, Some(cell));
            }
            for next in self.neighbours(cell) {
                if parents[next] == NONE && is_open(next) {
                    parents[next] = cell as u16;
                    order.push(next);
                }
            }
            done += 1;
        }
        (order, parents, None)
    }

    /// A cell of each part that walls cut off from the others.
    pub fn parts(&self) -> Vec<usize> {
        let mut is_reached = vec![false; self.cells()];
        let is_new = |&first: &usize| {
            let is_new = !is_reached[first];
            if is_new {
                self.spread(&[first], |_| true).into_iter().for_each(|it| is_reached[it] = true);
            }
            is_new
        };
        (0..self.cells()).filter(is_new).collect()
    }

    /// For each cell, whether it is one of `cells`.
    pub fn marked(&self, cells: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut marks = vec![false; self.cells()];
        cells.into_iter().for_each(|cell| marks[cell] = true);
        marks
    }
}
