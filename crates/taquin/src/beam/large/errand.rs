//! Errands: putting a few tiles right on a board whose blank is home, and leaving the rest alone.
//!
//! A move made on both boards of a draft changes nothing of what is left to do but where it lies.
//! So the blank can go to the tiles, or carry them together, and the way back mends all the damage.

use pathfinding::directed::bfs::bfs;

use super::field::{Spot, carrying_moves, spot};
use crate::beam::draft::Draft;
use crate::puzzle::{Move, Position, Rect, Size};

/// The side of the square that an errand puts right, where it finds no patch.
const WINDOW: usize = 7;
/// Tiles are carried until they are this near the meeting place, and then get a square of this side.
const GATHERED: usize = 2;
const WINDOW_AFTER_GATHERING: usize = 5;
/// In a patch of more than this many cells, at least this part of the tiles is astray.
const PATCH: (usize, f64) = (64, 0.75);
/// Or else it is at most this thick, and they have so many steps to go for each cell, as in a shuffled
/// line. In a thicker one, a beam would fetch each far tile across all that is in order.
const THIN_PATCH: (usize, usize) = (4, 2);
/// Towing two tiles takes about so many moves a step, and so many to begin and end.
const TOWING: (usize, usize) = (7, 20);
/// About the moves that a tile which stays astray will cost, and those for each step from home.
const ASTRAY_COST: (usize, usize) = (20, 2);

/// A part of what is left, which lies within a rectangle.
pub(in crate::beam) struct Errand {
    /// Where the tile on each cell of the rectangle is to go.
    pub task: Position,
    /// How many more tiles will be home.
    gain: isize,
}

impl Errand {
    /// Brings the blank, and perhaps other tiles, to where `tile` belongs. The errand that it
    /// returns puts at least one more tile home.
    pub fn prepare(draft: &mut Draft, tile: usize) -> Self {
        let size = draft.size;
        if let Some(patch) = patch_around(draft, draft.goal_cell(tile)) {
            let way = |draft: &Draft| draft.step_toward(patch.nearest(size.row_col(draft.blank())));
            // The blank stops at the edge, since it would push a tile out by going in.
            while let Some(mv) =
                way(draft).filter(|_| patch.distance(size.row_col(draft.blank())) > 1)
            {
                draft.shift(mv);
            }
            let errand =
                Self::within(draft, patch.including(size.row_col(draft.blank())).widened(size, 3));
            if errand.gain > 0 {
                return errand;
            }
        }
        draft.approach(tile);
        let errand = Self::within(draft, around(draft, &[tile]).widened(size, WINDOW));
        if errand.gain > 0 {
            return errand;
        }
        let party = party(draft, tile);
        gather(draft, &party);
        Self::within(draft, around(draft, &party).widened(size, WINDOW_AFTER_GATHERING))
    }

    /// Tiles whose homes are outside `rect` take the cells that are left.
    pub fn within(draft: &Draft, rect: Rect) -> Self {
        let (size, inner) = (draft.size, Size::of(rect.rows, rect.cols));
        let cells: Vec<usize> = rect.cells(size).collect();
        let local = |cell| rect.index(size.row_col(cell));
        let mut vacancies: Vec<usize> =
            (0..cells.len()).filter(|&at| local(draft.owner_cell(cells[at])).is_none()).collect();
        let cost = |at: usize, to: usize| {
            let way = size.distance(cells[to], draft.home(cells[at]));
            inner.distance(at, to) + ASTRAY_COST.0 * usize::from(way > 0) + ASTRAY_COST.1 * way
        };
        let mut homes: Vec<Option<usize>> =
            cells.iter().map(|&cell| local(draft.home(cell))).collect();
        let leavers: Vec<usize> = (0..cells.len()).filter(|&at| homes[at].is_none()).collect();
        leavers.iter().for_each(|&at| homes[at] = vacancies.pop());
        let homes = homes.into_iter().flatten().map(|home| home as u16).collect();
        let mut task = Position {
            size: inner,
            homes,
            blank: local(draft.blank()).expect("it holds the blank"),
        };

        let swap_cost = |task: &Position, (a, b): (usize, usize)| {
            let (home_a, home_b) = (task.home(a), task.home(b));
            (cost(a, home_b) + cost(b, home_a)) as isize
                - (cost(a, home_a) + cost(b, home_b)) as isize
        };
        let pairs = || {
            leavers
                .iter()
                .flat_map(|&a| leavers.iter().map(move |&b| (a, b)))
                .filter(|(a, b)| a < b)
        };
        while let Some((a, b)) = pairs().find(|&pair| swap_cost(&task, pair) < 0) {
            task.homes.swap(a, b);
        }
        if !task.is_solvable() {
            let owners = task.inverse();
            let neighbours = (0..cells.len()).flat_map(|cell| {
                [Move::Up, Move::Left]
                    .into_iter()
                    .filter_map(move |mv| Some((cell, inner.source(cell, mv)?)))
            });
            let neighbours = neighbours.map(|(a, b)| (owners.home(a), owners.home(b)));
            let swaps =
                pairs().chain(neighbours).filter(|&(a, b)| a != task.blank && b != task.blank);
            let (a, b) = swaps.min_by_key(|&pair| swap_cost(&task, pair)).expect("there is a pair");
            task.homes.swap(a, b);
        }
        let gain = cells.iter().enumerate().map(|(at, &cell)| {
            isize::from(cells[task.home(at)] == draft.home(cell))
                - isize::from(cell == draft.home(cell))
        });
        Self { gain: gain.sum(), task }
    }
}

/// The least rectangle around `cell` that no tile has to leave, if most of it is mixed.
pub(in crate::beam) fn patch_around(draft: &Draft, cell: usize) -> Option<Rect> {
    let size = draft.size;
    let mut rect = Rect::at(size.row_col(cell));
    loop {
        let (mut grown, mut astray, mut steps) = (rect, 0, 0);
        for cell in rect.cells(size).filter(|&cell| draft.home(cell) != cell) {
            (grown, astray) = (grown.including(size.row_col(draft.home(cell))), astray + 1);
            steps += size.distance(cell, draft.home(cell));
        }
        let cells = rect.size().cells();
        let is_mixed_line =
            rect.rows.min(rect.cols) <= THIN_PATCH.0 && steps >= THIN_PATCH.1 * cells;
        if cells > PATCH.0 && (astray as f64) < PATCH.1 * cells as f64 && !is_mixed_line {
            return None;
        } else if grown == rect {
            return Some(rect);
        }
        rect = grown;
    }
}

/// The least rectangle with the blank and the homes of `tiles`.
fn around(draft: &Draft, tiles: &[usize]) -> Rect {
    let homes = tiles.iter().map(|&tile| draft.size.row_col(draft.goal_cell(tile)));
    homes.fold(Rect::at(draft.size.row_col(draft.blank())), Rect::including)
}

/// Three or four tiles among whose homes an even permutation puts some right.
fn party(draft: &Draft, tile: usize) -> Vec<usize> {
    let cell = draft.goal_cell(tile);
    let (next, previous) = (draft.home(cell), draft.owner_cell(cell));
    let cells = if next != previous {
        vec![previous, cell, next]
    } else {
        let others = (0..draft.size.cells())
            .filter(|&other| ![other, cell, next].contains(&draft.home(other)));
        let party = others.map(|other| vec![cell, next, other, draft.home(other)]);
        // A pair that lies along the way adds little to the carrying.
        let way = |party: &Vec<usize>| {
            let bounds = party.iter().map(|&cell| draft.size.row_col(cell));
            let bounds = bounds.fold(Rect::at(draft.size.row_col(cell)), Rect::including);
            2 * (bounds.rows + bounds.cols) - draft.size.distance(party[2], party[3])
        };
        party.min_by_key(way).expect("a swap alone cannot be solved")
    };
    cells.into_iter().map(|cell| draft.goal_tile(cell)).collect()
}

/// About the moves that it takes to carry a tile between two cells. A step takes 5 and a diagonal one 6,
/// and the blank must first walk the way.
fn haul(size: Size, from: usize, to: usize) -> usize {
    let (from, to) = (size.row_col(from), size.row_col(to));
    let (down, across) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    5 * down.max(across) + down.min(across) + down + across
}

/// The cell to which `cells` are carried in the fewest moves.
fn middle(size: Size, cells: &[usize]) -> usize {
    let moves = |&to: &usize| cells.iter().map(|&from| haul(size, from, to)).sum::<usize>();
    let places = cells.iter().map(|&cell| size.row_col(cell));
    let bounds = places.fold(Rect::at(size.row_col(cells[0])), Rect::including);
    bounds.cells(size).min_by_key(moves).expect("there is a cell")
}

/// Carries the homes of the `party` together. One that has another on its way goes on with that.
fn gather(draft: &mut Draft, party: &[usize]) {
    let size = draft.size;
    let meeting = middle(size, &Vec::from_iter(party.iter().map(|&tile| draft.goal_cell(tile))));
    let mut left = party.to_vec();
    loop {
        let saving = |&[head, tail]: &[usize; 2]| {
            let [head, tail] = [head, tail].map(|tile| draft.goal_cell(tile));
            let towing = TOWING.0 * size.distance(head, meeting) + TOWING.1;
            (haul(size, tail, meeting) + haul(size, head, meeting))
                .saturating_sub(haul(size, tail, head) + towing)
        };
        let pairs = left.iter().flat_map(|&head| left.iter().map(move |&tail| [head, tail]));
        let pairs = pairs.filter(|pair| pair[0] != pair[1] && saving(pair) > 0);
        let Some(pair @ [head, tail]) = pairs.max_by_key(saving) else { break };
        carry(draft, tail, draft.goal_cell(head), 1);
        tow(draft, pair, meeting);
        left.retain(|tile| !pair.contains(tile));
    }
    party.iter().for_each(|&tile| carry(draft, tile, meeting, GATHERED));
}

/// Carries the home of `tile` until it is so `near` a cell.
fn carry(draft: &mut Draft, tile: usize, cell: usize, near: usize) {
    let size = draft.size;
    while size.distance(draft.goal_cell(tile), cell) > near {
        let (blank, carried) = (draft.blank(), draft.goal_cell(tile));
        let left = |&(_, source): &(Move, usize)| {
            let carried = if source == carried { blank } else { carried };
            let [carried, cell, source]: [Spot; 3] =
                [carried, cell, source].map(|it| spot(size, it));
            carrying_moves(carried, cell, source)
        };
        let moves = Move::ALL.into_iter().filter_map(|mv| Some((mv, size.source(blank, mv)?)));
        draft.shift(moves.min_by_key(left).expect("the blank can move").0);
    }
}

/// Takes the homes of two neighbours toward a `cell`, one behind the other, for as long as the
/// blank can get round them. A step then takes 5 to 7 moves, where two single ones take up to 12.
fn tow(draft: &mut Draft, mut pair: [usize; 2], cell: usize) {
    let size = draft.size;
    loop {
        let away = |from: usize| size.distance(from, cell);
        pair.sort_by_key(|&it| away(draft.goal_cell(it)));
        let [head, tail] = pair.map(|it| draft.goal_cell(it));
        let beside =
            |&cell: &usize| Move::ALL.into_iter().filter_map(move |mv| size.source(cell, mv));
        let next = |cell: &usize| beside(cell).filter(move |&it| it != head && it != tail);
        let is_ahead = |&cell: &usize| size.distance(cell, head) == 1 && away(cell) < away(head);
        let is_due = away(head) > 2 * GATHERED && size.distance(head, tail) == 1;
        let Some(way) = is_due.then(|| bfs(&draft.blank(), next, is_ahead)).flatten() else {
            return;
        };
        for &cell in way[1..].iter().chain(&[head, tail]) {
            draft.shift(draft.step_toward(size.row_col(cell)).expect("it is beside the blank"));
        }
    }
}
