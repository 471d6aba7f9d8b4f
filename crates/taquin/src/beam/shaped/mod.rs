//! Short solutions with walls or several blanks.
//!
//! A small board gets one beam, scored by pattern tables. On a large one the tiles first drift near
//! their homes; the construction then finishes it, with a beam for each few cells.

mod members;
mod scores;

use std::sync::{Arc, OnceLock};

use super::draft::Attempt;
use super::portfolio::each_of;
use super::shorten::{self, REWORK_WIDTH};
use super::width::Width;
use crate::construct;
use crate::control::Control;
use crate::puzzle::shaped::Shaped;
use crate::puzzle::{Metric, Move, push_cancelling};
use crate::tables::shaped::Patterns;
use members::Beam;
use scores::{Distances, Drift, Partitions};

/// On more cells, a beam on the whole board seldom reaches the goal.
const MOST_WHOLE_CELLS: usize = 48;
/// The tiles in a group and the partitions that score a beam, weakest first. More than these gain
/// less than width does.
const SCORES: [(usize, usize); 6] = [(1, 1), (2, 3), (3, 2), (3, 4), (3, 6), (4, 6)];
/// Building them may take as long as the beam would at this much for each member of each level.
const TABLE_SECONDS_PER_MEMBER: f64 = 2e-7;
/// Levels without a better score after which a beam gives up, besides one for each cell across.
const PATIENCE: usize = 60;
/// A partial goal of up to so many tiles has them all fetched at once.
const MOST_FETCHED: usize = 12;
/// A beam of many stages cannot adjust its width, and so takes this part of what seems to fit.
const STAGED_WIDTH: f64 = 0.8;
/// Of the beams that finish what a wide one leaves on a small board.
const FINISHING_WIDTH: usize = 200;

pub(crate) struct ShapedPortfolio {
    /// Toward the goal from the start, and back.
    ends: Arc<[Patterns; 2]>,
    metric: Metric,
    distances: OnceLock<Distances>,
}

impl ShapedPortfolio {
    pub fn new(ends: Arc<[Patterns; 2]>, metric: Metric) -> Self {
        Self { ends, metric, distances: OnceLock::new() }
    }

    pub fn construct(&self) -> Vec<Move> {
        construct::shaped::solve(&self.ends[0].puzzle, &self.ends[0].homes, None)
    }

    pub fn expected_levels(&self) -> usize {
        self.levels(&self.ends[0].puzzle)
    }

    fn levels(&self, puzzle: &Shaped) -> usize {
        let moves = 2 * puzzle.distance_sum() + 8;
        if self.metric == Metric::Single { moves } else { moves * 2 / 3 }
    }

    /// The shorter of an attempt from each end. It may go on past a partial goal.
    pub fn solve(&self, width: Width, control: &Control) -> Attempt {
        let attempts = each_of(2, width, control, |end, control| {
            let mut attempt = self.attempt(&self.ends[end], width, control);
            if end == 1 {
                attempt.moves = self.ends[0].puzzle.undoing(&self.ends[1].puzzle, &attempt.moves);
            }
            attempt
        });
        Attempt::shortest(attempts, self.metric)
    }

    /// Solves most of a solution again, from where `pass` says. The result may be longer.
    pub fn rework(&self, moves: &[Move], pass: usize, control: &Control) -> Attempt {
        let (mut moves, end) = (moves[..shorten::kept(pass, moves.len())].to_vec(), &self.ends[0]);
        let (rest, width) = (end.puzzle.after(&moves), Width::fixed(REWORK_WIDTH));
        let rest = self.finish(&rest, self.begin(end, &rest, width, control), width, control);
        rest.moves.into_iter().for_each(|mv| push_cancelling(&mut moves, mv));
        Attempt { moves, nodes: rest.nodes }
    }

    fn attempt(&self, end: &Patterns, mut width: Width, control: &Control) -> Attempt {
        let is_large = end.puzzle.cells.len() > MOST_WHOLE_CELLS;
        if is_large && !width.is_fixed {
            width = Width::fixed((width.current as f64 * STAGED_WIDTH) as usize);
        }
        let begun = self.begin(end, &end.puzzle, width, control);
        let width = if is_large { width } else { Width::fixed(width.current.min(FINISHING_WIDTH)) };
        self.finish(&end.puzzle, begun, width, control)
    }

    /// As far as one beam gets from some board of an `end`.
    fn begin(&self, end: &Patterns, puzzle: &Shaped, width: Width, control: &Control) -> Attempt {
        if puzzle.cells.len() <= MOST_WHOLE_CELLS {
            return self.by_tables(end, puzzle, width, control);
        }
        let is_wanted = |&home: &usize| puzzle.wanted[home] > Some(0);
        let mut fetched = Vec::from_iter(end.homes.iter().copied().filter(is_wanted));
        fetched.truncate(if fetched.len() <= MOST_FETCHED { MOST_FETCHED } else { 0 });
        self.by_distances(puzzle, (&end.homes, &fetched), puzzle, width, control)
    }

    fn finish(&self, puzzle: &Shaped, begun: Attempt, width: Width, control: &Control) -> Attempt {
        let (rest, Attempt { mut moves, mut nodes }) = (puzzle.after(&begun.moves), begun);
        if rest.refused(&rest.board()).next().is_none() {
            return Attempt { moves, nodes };
        }
        let mut helper = |part: &Shaped, cells: &[usize]| {
            let attempt = control.check().map(|()| self.stage(part, cells, width, control));
            let attempt = attempt.unwrap_or_default();
            nodes += attempt.nodes;
            attempt.moves
        };
        let homes = rest.homes().expect("moves keep a puzzle solvable");
        let more = construct::shaped::solve(&rest, &homes, Some(&mut helper));
        more.into_iter().for_each(|mv| push_cancelling(&mut moves, mv));
        Attempt { moves, nodes }
    }

    /// Finishes some `cells` of what the construction has left, or else all of it.
    fn stage(&self, part: &Shaped, cells: &[usize], width: Width, control: &Control) -> Attempt {
        let mut by_kind = part.homes_by_kind();
        let homes =
            Vec::from_iter(part.kinds.iter().filter_map(|&it| by_kind[usize::from(it)].pop()));
        if cells.is_empty() {
            return self.by_tables(&Patterns::new(part.clone(), homes), part, width, control);
        }
        let kind = |tile: usize| {
            if cells.contains(&homes[tile]) {
                part.kinds[tile]
            } else {
                part.kinds[tile].min(1) * u16::MAX
            }
        };
        let wanted = |cell: usize| part.wanted[cell].filter(|_| cells.contains(&cell));
        let (kinds, wanted) =
            ((0..homes.len()).map(kind).collect(), (0..homes.len()).map(wanted).collect());
        self.by_distances(
            &Shaped { kinds, wanted, ..part.clone() },
            (&homes, cells),
            part,
            width,
            control,
        )
    }

    fn by_tables(
        &self,
        end: &Patterns,
        puzzle: &Shaped,
        width: Width,
        control: &Control,
    ) -> Attempt {
        let expected_levels = self.levels(puzzle);
        let seconds = (width.current * expected_levels) as f64 * TABLE_SECONDS_PER_MEMBER;
        let is_due = |&(tiles, count): &(usize, usize)| {
            let missing = (0..count).filter(|&variant| !end.has(tiles, variant)).count();
            missing as f64 * end.seconds(tiles) <= seconds.min(control.seconds_left() / 2.0)
                && end.bytes(tiles) <= control.memory / 4 / count as u64
        };
        let (tiles, count) = SCORES.into_iter().rfind(is_due).unwrap_or(SCORES[0]);
        let partitions = (0..count).map(|variant| end.partition(tiles, variant, control));
        let Ok(score) = partitions.collect::<Result<_, _>>().map(Partitions) else {
            return Attempt::default();
        };
        let beam = Beam { puzzle, metric: self.metric, score, patience: PATIENCE, expected_levels };
        let found = beam.search(width, control);
        Attempt { moves: found.moves, nodes: found.nodes }
    }

    /// Toward the goal of `puzzle`, with the tiles of the `fetched` cells first. The others drift to
    /// their `homes`, if the goal of `whole` wants them there.
    fn by_distances(
        &self,
        puzzle: &Shaped,
        (homes, fetched): (&[usize], &[usize]),
        whole: &Shaped,
        width: Width,
        control: &Control,
    ) -> Attempt {
        let (shape, distances) = (
            &puzzle.shape,
            self.distances.get_or_init(|| Distances::new(&self.ends[0].puzzle.shape)),
        );
        let from_home = |&home: &usize| {
            (whole.wanted[home] > Some(0)).then(|| distances.from(shape.squares[home]))
        };
        let errands =
            Vec::from_iter(homes.iter().copied().enumerate().filter(|it| fetched.contains(&it.1)));
        let away = |tile: usize, home: usize| {
            usize::from(distances.from(shape.squares[home])[shape.squares[puzzle.cells[tile]]])
        };
        let nearness = |&blank: &usize| fetched.first().map(|&home| away(blank, home));
        let across = shape.size.rows() + shape.size.cols();
        let expected_levels = match fetched {
            [] => self.levels(puzzle),
            _ => {
                across
                    + errands.iter().map(|&(tile, home)| 5 * (away(tile, home) + 1)).sum::<usize>()
            }
        };
        let score = Drift {
            squares: &shape.squares,
            distances,
            from_homes: homes.iter().map(from_home).collect(),
            fetched: homes
                .iter()
                .map(|&it| fetched.contains(&it).then(|| shape.distances(&[it])))
                .collect(),
            blank: puzzle.blanks.iter().copied().min_by_key(nearness).expect("there is a blank"),
            errands,
        };
        let beam = Beam {
            puzzle,
            metric: self.metric,
            score,
            patience: PATIENCE + across,
            expected_levels,
        };
        let found = beam.search(Width { expected_levels: None, ..width }, control);
        Attempt { moves: found.moves, nodes: found.nodes }
    }
}
