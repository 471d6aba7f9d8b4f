//! The blocks of a connected part of a shape: the largest pieces that no one cell cuts in two.

use super::shape::Shape;

/// Two cells of a corridor, or cells any two of which lie on a ring.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    /// Its cell that is nearest to the root.
    pub door: usize,
    /// The others. The first touches the door, and all lie under it in the depth-first tree. On a
    /// ring they are in order.
    pub cells: Vec<usize>,
    /// Whether it is one ring and no more.
    pub is_ring: bool,
}

impl Block {
    /// With the door.
    pub fn all_cells(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().copied().chain([self.door])
    }

    pub fn is_corridor(&self) -> bool {
        self.cells.len() == 1
    }
}

/// A depth-first tree, and the blocks that it shows (Hopcroft and Tarjan, 1973).
pub(crate) struct Blocks {
    /// Each comes after those that lie beyond it.
    pub all: Vec<Block>,
    /// The cells of the part. Each comes after its children, and so the root is last.
    pub order: Vec<usize>,
    pub children: Vec<Vec<usize>>,
    /// By cell, the block that joins it to its parent.
    pub above: Vec<Option<usize>>,
    depths: Vec<Option<usize>>,
    /// Cells whose block is not yet complete.
    waiting: Vec<usize>,
}

impl Blocks {
    pub fn new(shape: &Shape, root: usize) -> Self {
        let mut blocks = Self {
            all: Vec::new(),
            order: Vec::new(),
            children: vec![Vec::new(); shape.cells()],
            above: vec![None; shape.cells()],
            depths: vec![None; shape.cells()],
            waiting: Vec::new(),
        };
        blocks.visit(shape, root, 0);
        blocks
    }

    /// Returns the least depth that the cell or any under it touches.
    fn visit(&mut self, shape: &Shape, cell: usize, depth: usize) -> usize {
        self.depths[cell] = Some(depth);
        self.waiting.push(cell);
        let mut least = depth;
        for next in shape.neighbours(cell) {
            if let Some(known) = self.depths[next] {
                least = least.min(known);
                continue;
            }
            let (first, reach) = (self.waiting.len(), self.visit(shape, next, depth + 1));
            self.children[cell].push(next);
            least = least.min(reach);
            if reach >= depth {
                self.close(shape, cell, first);
            }
        }
        self.order.push(cell);
        least
    }

    fn close(&mut self, shape: &Shape, door: usize, first: usize) {
        let (cells, block) = (self.waiting.split_off(first), Some(self.all.len()));
        cells.iter().for_each(|&cell| self.above[cell] = block);
        let is_inside = |&cell: &usize| cell == door || self.above[cell] == block;
        let is_ring = cells.iter().all(|&it| shape.neighbours(it).filter(is_inside).count() == 2);
        self.all.push(Block { door, cells, is_ring });
    }

    /// The block that lies beyond `cell` and begins with its `child`, if there is one.
    pub fn beyond(&self, cell: usize, child: usize) -> Option<usize> {
        self.above[child].filter(|&block| self.all[block].door == cell)
    }

    /// For each cell, the sum of `weight` over it and all under it.
    pub fn sums(&self, weight: impl Fn(usize) -> usize) -> Vec<usize> {
        let mut sums = vec![0; self.above.len()];
        for &cell in &self.order {
            sums[cell] =
                weight(cell) + self.children[cell].iter().map(|&it| sums[it]).sum::<usize>();
        }
        sums
    }
}
