//! Where the blanks that a partial goal does not name may end. That decides each cell's room.

use std::collections::{BTreeMap, HashMap};

use super::Shaped;
use super::rooms::{Branch, Part};
use super::tray::Tray;

/// Cells for all the blanks of a part, which has what its cells want. If any placing lets the goal be
/// reached, one of these does. The first is far from the wanted tiles, and so leaves them in peace.
pub(super) fn candidates<'a>(
    puzzle: &'a Shaped,
    part: &'a Part,
    start: &'a Tray,
) -> impl Iterator<Item = Vec<usize>> {
    let cells_where = |test: fn(Option<u16>) -> bool| {
        Vec::from_iter(part.blocks.order.iter().copied().filter(|&it| test(puzzle.wanted[it])))
    };
    let (named, mut open) = (cells_where(|it| it == Some(0)), cells_where(|it| it.is_none()));
    let spare = part.blanks - named.len();
    if spare > 0 {
        let distances = puzzle.shape.distances(&cells_where(|it| it > Some(0)));
        open.sort_by_key(|&cell| std::cmp::Reverse(distances[cell]));
    }
    let first = [&named, &open[..spare]].concat();
    let later = move || match (part.blanks, spare, part.ring()) {
        (_, 0, _) => Vec::new(),
        (1, ..) => open[1..].iter().map(|&cell| vec![cell]).collect(),
        (.., Some(ring)) => Vec::from_iter(on_ring(puzzle, ring, start)),
        _ => Vec::from_iter(Rooms::new(puzzle, part, start).placing()),
    };
    [first].into_iter().chain(std::iter::once_with(later).flatten())
}

/// Lays the tiles round the ring from each in turn, and tries a blank wherever one may be.
fn on_ring(puzzle: &Shaped, ring: &[usize], start: &Tray) -> Option<Vec<usize>> {
    let kinds = ring.iter().map(|&cell| puzzle.kinds[start.tiles[cell]]);
    let kinds = Vec::from_iter(kinds.filter(|&kind| kind != 0));
    let blanks = ring.len() - kinds.len();
    (0..kinds.len()).find_map(|first| {
        // One placing for each number of blanks so far.
        let mut placings = BTreeMap::from([(0, Vec::new())]);
        for (at, &cell) in ring.iter().enumerate() {
            for (used, cells) in std::mem::take(&mut placings) {
                if used < blanks && !puzzle.refuses(cell, 0) {
                    placings.insert(used + 1, [&cells[..], &[cell]].concat());
                }
                if !puzzle.refuses(cell, kinds[(first + at - used) % kinds.len()]) {
                    placings.insert(used, cells);
                }
            }
        }
        placings.remove(&blanks)
    })
}

/// A room and a kind.
type Supply = (usize, u16);

/// What a placing of blanks under some cell means for the rest.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Summary {
    blanks: usize,
    /// That of the cell itself, once a branch with a blank has told it.
    room: Option<usize>,
    /// The tiles that it takes, of supplies that could run out.
    taken: BTreeMap<Supply, usize>,
}

/// Each with one placing.
type Summaries = BTreeMap<Summary, Vec<usize>>;

/// Works up the depth-first tree. Without like tiles, a cell has one summary for each number of blanks.
struct Rooms<'a> {
    puzzle: &'a Shaped,
    part: &'a Part,
    supplies: HashMap<Supply, usize>,
    /// By kind, how many cells want it.
    demands: Vec<usize>,
}

impl<'a> Rooms<'a> {
    fn new(puzzle: &'a Shaped, part: &'a Part, start: &Tray) -> Self {
        let mut supplies = HashMap::new();
        for (cell, room) in part.room_numbers(|cell| start.is_blank(cell)) {
            *supplies.entry((room, puzzle.kinds[start.tiles[cell]])).or_default() += 1;
        }
        let demands = puzzle.homes_by_kind().iter().map(Vec::len).collect();
        Self { puzzle, part, supplies, demands }
    }

    fn placing(&self) -> Option<Vec<usize>> {
        let (blocks, mut done) = (&self.part.blocks, HashMap::<usize, Summaries>::new());
        for &cell in &blocks.order {
            let mut summaries = Summaries::from([Default::default()]);
            for &child in &blocks.children[cell] {
                let below = done.remove(&child)?;
                summaries = self.merged(&summaries, &below, blocks.beyond(cell, child));
            }
            done.insert(cell, self.filled(cell, summaries));
        }
        let mut all = done.into_values().flatten();
        all.find(|it| it.0.blanks == self.part.blanks).map(|it| it.1)
    }

    /// With a child's, which may begin a block `beyond` the cell.
    fn merged(&self, own: &Summaries, child: &Summaries, beyond: Option<usize>) -> Summaries {
        let mut all = Summaries::new();
        for ((a, a_cells), (b, b_cells)) in
            own.iter().flat_map(|a| child.iter().map(move |b| (a, b)))
        {
            let mut both = Summary { blanks: a.blanks + b.blanks, ..a.clone() };
            if both.blanks <= self.part.blanks
                && b.taken.iter().all(|(&supply, &count)| self.take(&mut both, supply, count))
            {
                let branch = |block| Branch { block, is_beyond: true, count: b.blanks };
                let told = beyond.filter(|_| b.blanks > 0).map(branch);
                both.room = a.room.or(told.map(|it| self.part.room_toward(it)));
                all.entry(both).or_insert_with(|| [&a_cells[..], b_cells].concat());
            }
        }
        all
    }

    /// With a blank on the cell, or a tile.
    fn filled(&self, cell: usize, summaries: Summaries) -> Summaries {
        let (mut all, count) = (Summaries::new(), self.part.blanks);
        let above = |block| self.part.room_toward(Branch { block, is_beyond: false, count });
        for (mut summary, cells) in summaries {
            let room = summary.room.take().or(self.part.blocks.above[cell].map(above));
            if summary.blanks < count && !self.puzzle.refuses(cell, 0) {
                let blanks = summary.blanks + 1;
                all.insert(Summary { blanks, ..summary.clone() }, [&cells[..], &[cell]].concat());
            }
            let has_tile = |kind| room.is_some_and(|room| self.take(&mut summary, (room, kind), 1));
            if self.puzzle.wanted[cell].is_none_or(has_tile) {
                all.insert(summary, cells);
            }
        }
        all
    }

    /// Returns whether the supply holds out.
    fn take(&self, summary: &mut Summary, supply: Supply, count: usize) -> bool {
        let Some(&tiles) = self.supplies.get(&supply) else { return false };
        tiles >= self.demands[usize::from(supply.1)] || {
            let taken = summary.taken.entry(supply).or_default();
            *taken += count;
            *taken <= tiles
        }
    }
}
