//! Swapping two neighbouring tiles, given several blanks.
//!
//! The pair goes to a fork that has two blanks beside it, and swaps there. Its way is then taken back,
//! which puts every other tile back too. For finding that way, only the number of blanks in each
//! piece that the pair cuts off matters.

use pathfinding::directed::bfs::bfs;

use crate::puzzle::shaped::{Shape, Tray};

/// The tiles must be of one room, which is no ring.
pub(super) fn swap(tray: &mut Tray, a: usize, b: usize) {
    let shape = tray.shape;
    let pieces = Pieces::new(shape, &[a, b]);
    let blanks = (0..shape.cells()).filter(|&cell| tray.is_blank(cell)).map(|cell| (cell, 1));
    let start = Pair::new([a, b], &pieces, blanks);
    let next = |pair: &Pair| Vec::from_iter(pair.advances(shape).into_iter().map(|it| it.0));
    let pairs = bfs(&start, next, |pair| pair.fork(shape).is_some()).expect("they share a room");
    let [centre, other, left, right] = pairs[pairs.len() - 1].fork(shape).expect("it was found");
    let way = tray.recording(|tray| {
        for pair in pairs.windows(2) {
            let advance = pair[0].advances(shape).into_iter().find(|it| it.0 == pair[1]);
            advance.expect("it was found").1.make(tray);
        }
        tray.clear(&[left, right], |cell| cell != centre && cell != other);
    });
    tray.slide(centre, left);
    for (from, to) in [(other, right), (left, other)] {
        tray.slide(from, centre);
        tray.slide(centre, to);
    }
    tray.slide(right, centre);
    tray.undo(&way);
}

/// What is left of a part without some cells. Each piece has its cells in their order from there.
struct Pieces {
    cells: Vec<Vec<usize>>,
    /// By cell.
    numbers: Vec<Option<usize>>,
}

impl Pieces {
    fn new(shape: &Shape, without: &[usize]) -> Self {
        let (mut pieces, mut beside) =
            (Self { cells: Vec::new(), numbers: vec![None; shape.cells()] }, Vec::new());
        without.iter().for_each(|&cell| beside.extend(shape.neighbours(cell)));
        beside.sort_unstable();
        for first in beside.into_iter().filter(|cell| !without.contains(cell)) {
            if pieces.numbers[first].is_none() {
                let piece = shape.spread(&[first], |cell| !without.contains(&cell));
                piece.iter().for_each(|&cell| pieces.numbers[cell] = Some(pieces.cells.len()));
                pieces.cells.push(piece);
            }
        }
        pieces
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Pair {
    cells: [usize; 2],
    /// In each piece.
    blanks: Vec<usize>,
}

/// One step of a pair.
struct Advance {
    /// Its tail, its head, and the cell ahead.
    cells: [usize; 3],
    /// Each piece that those three cut off, with the blanks that it must have first.
    pieces: Vec<(Vec<usize>, usize)>,
}

impl Pair {
    /// `blanks` are so many in the piece of each of some cells.
    fn new(
        cells: [usize; 2],
        pieces: &Pieces,
        blanks: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        let mut counts = vec![0; pieces.cells.len()];
        for (cell, count) in blanks {
            pieces.numbers[cell].into_iter().for_each(|piece| counts[piece] += count);
        }
        Self { cells: [cells[0].min(cells[1]), cells[0].max(cells[1])], blanks: counts }
    }

    fn both_ways(&self) -> [[usize; 2]; 2] {
        [self.cells, [self.cells[1], self.cells[0]]]
    }

    /// The pair's cell that is a fork, its other, and two beside the first that can be cleared.
    fn fork(&self, shape: &Shape) -> Option<[usize; 4]> {
        let pieces = Pieces::new(shape, &self.cells);
        self.both_ways().into_iter().find_map(|[centre, other]| {
            let (mut blanks, mut cleared) = (self.blanks.clone(), Vec::new());
            for cell in shape.neighbours(centre) {
                if let Some(piece) = pieces.numbers[cell].filter(|&piece| blanks[piece] > 0) {
                    blanks[piece] -= 1;
                    cleared.push(cell);
                }
            }
            Some([centre, other, *cleared.first()?, *cleared.get(1)?])
        })
    }

    fn advances(&self, shape: &Shape) -> Vec<(Pair, Advance)> {
        let (before, mut all) = (Pieces::new(shape, &self.cells), Vec::new());
        for [tail, head] in self.both_ways() {
            for next in shape.neighbours(head) {
                let Some(ahead) = before.numbers[next].filter(|&it| self.blanks[it] > 0) else {
                    continue;
                };
                let (cells, after) = ([tail, head, next], Pieces::new(shape, &[head, next]));
                let mut split = Pieces::new(shape, &cells).cells;
                split.retain(|piece| before.numbers[piece[0]] == Some(ahead));
                for shares in shares(self.blanks[ahead] - 1, &split) {
                    let behind = (0..self.blanks.len()).filter(|&piece| piece != ahead);
                    let behind = behind.map(|piece| (before.cells[piece][0], self.blanks[piece]));
                    let beyond = split.iter().map(|piece| piece[0]).zip(shares.clone());
                    let pair =
                        Pair::new([head, next], &after, behind.chain(beyond).chain([(tail, 1)]));
                    all.push((
                        pair,
                        Advance { cells, pieces: split.iter().cloned().zip(shares).collect() },
                    ));
                }
            }
        }
        all
    }
}

/// Each way to share so many blanks among `pieces`.
fn shares(blanks: usize, pieces: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let Some((last, others)) = pieces.split_last() else {
        return Vec::from_iter((blanks == 0).then(Vec::new));
    };
    let with = |own: usize| {
        shares(blanks - own, others).into_iter().map(move |it| [it, vec![own]].concat())
    };
    (0..=blanks.min(last.len())).flat_map(with).collect()
}

impl Advance {
    fn make(&self, tray: &mut Tray) {
        let ([tail, head, next], mut blanks) = (self.cells, vec![self.cells[2]]);
        for (piece, count) in &self.pieces {
            // The farthest blanks stay where they are, and the nearest tiles give way.
            let staying = piece.iter().rev().filter(|&&cell| tray.is_blank(cell));
            blanks
                .extend(staying.chain(piece.iter().filter(|&&it| !tray.is_blank(it))).take(*count));
        }
        tray.clear(&blanks, |cell| cell != tail && cell != head);
        tray.slide(head, next);
        tray.slide(tail, head);
    }
}
