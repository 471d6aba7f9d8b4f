//! Short solutions with walls or several blanks.
//!
//! A small board gets one beam, scored by pattern tables. On a large one the tiles first drift near
//! their homes; the construction then finishes it, with a beam for each few cells.

mod drift;
mod fetching;
mod members;

use std::sync::atomic::{AtomicUsize, Ordering};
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
use fetching::{Distances, Fetching};
use members::{Beam, Conflicts};

/// On more cells, a beam on the whole board seldom reaches the goal.
const MOST_WHOLE_CELLS: usize = 40;
/// The tiles in a group and the partitions that score a beam, weakest first. Many partitions gain more
/// than large groups or width do.
const SCORES: [(usize, usize); 6] = [(1, 1), (2, 4), (3, 4), (3, 8), (3, 12), (4, 12)];
/// Building them may take as long as the beam would at this much for each member of each level.
const TABLE_SECONDS_PER_MEMBER: f64 = 3e-7;
/// For [`Conflicts`], by the wide beams that have stalled. Those leave a conflict in a corridor, where
/// undoing it turns a whole ring.
const DISTANCE_WEIGHTS: [i32; 4] = [7, 5, 3, 2];
/// Narrower beams stall on any board.
const WIDE: usize = 1000;
/// Levels without a better score after which a beam gives up. One that fetches also gets the time to
/// cross the board.
const PATIENCE: usize = 60;
const PATIENCE_IN_FETCHING: usize = 10;
/// A partial goal of up to so many tiles has them all fetched at once.
const MOST_FETCHED: usize = 12;
/// A beam of many stages cannot adjust its width, and so takes this part of what seems to fit.
const STAGED_WIDTH: f64 = 0.85;
/// Of the beams that finish what a wide one leaves on a small board.
const FINISHING_WIDTH: usize = 200;

pub(crate) struct ShapedPortfolio {
    /// Toward the goal from the start, and back.
    ends: Arc<[Patterns; 2]>,
    metric: Metric,
    distances: OnceLock<Distances>,
    /// Of wide beams, in earlier rounds.
    stalls: usize,
}

impl ShapedPortfolio {
    pub fn new(ends: Arc<[Patterns; 2]>, metric: Metric) -> Self {
        Self { ends, metric, distances: OnceLock::new(), stalls: 0 }
    }

    pub fn construct(&self) -> Vec<Move> {
        construct::shaped::solve(&self.ends[0].puzzle, &self.ends[0].homes, None)
    }

    /// Attempts in stages differ by more than width gains.
    pub fn is_erratic(&self) -> bool {
        self.ends[0].puzzle.cells.len() > MOST_WHOLE_CELLS
    }

    pub fn expected_levels(&self) -> usize {
        self.levels(&self.ends[0].puzzle)
    }

    fn levels(&self, puzzle: &Shaped) -> usize {
        let moves = 3 * puzzle.distance_sum() / 2 + 8;
        if self.metric == Metric::Single { moves } else { moves * 2 / 3 }
    }

    /// The shorter of an attempt from each end. It may go on past a partial goal.
    pub fn solve(&mut self, width: Width, control: &Control) -> Attempt {
        let stalls = AtomicUsize::new(0);
        let attempts = each_of(2, width, control, |end, control| {
            let (mut attempt, has_stalled) =
                self.attempt(&self.ends[end], &self.ends[end].puzzle, width, control);
            stalls.fetch_add(usize::from(has_stalled && width.current >= WIDE), Ordering::Relaxed);
            if end == 1 {
                attempt.moves = self.ends[0].puzzle.undoing(&self.ends[1].puzzle, &attempt.moves);
            }
            attempt
        });
        self.stalls += stalls.into_inner();
        Attempt::shortest(attempts, self.metric)
    }

    /// Solves most of a solution again, from where `pass` says. The result may be longer.
    pub fn rework(&self, moves: &[Move], pass: usize, control: &Control) -> Attempt {
        let (mut moves, end) = (moves[..shorten::kept(pass, moves.len())].to_vec(), &self.ends[0]);
        let (rest, _) =
            self.attempt(end, &end.puzzle.after(&moves), Width::fixed(REWORK_WIDTH), control);
        rest.moves.into_iter().for_each(|mv| push_cancelling(&mut moves, mv));
        Attempt { moves, nodes: rest.nodes }
    }

    /// From some board of an `end`. It also tells whether a beam on the whole board fell short.
    fn attempt(
        &self,
        end: &Patterns,
        puzzle: &Shaped,
        width: Width,
        control: &Control,
    ) -> (Attempt, bool) {
        if !self.is_erratic() {
            let begun = self.by_tables(end, puzzle, width, control);
            let (moves, width) = (begun.moves.len(), width.current.min(FINISHING_WIDTH));
            let attempt = self.finish(puzzle, begun, Width::fixed(width), control);
            let has_stalled = attempt.moves.len() > moves;
            return (attempt, has_stalled);
        }
        let share = if width.is_fixed { 1.0 } else { STAGED_WIDTH };
        let width = Width::fixed((share * width.current as f64) as usize);
        let wanted =
            Vec::from_iter(end.homes.iter().copied().filter(|&it| puzzle.wanted[it] > Some(0)));
        let begun = match wanted.len() {
            ..=MOST_FETCHED => self.fetch(puzzle, puzzle, (&end.homes, &wanted), width, control),
            _ => drift::run(puzzle, &end.homes, self.metric, width, control),
        };
        (self.finish(puzzle, begun, width, control), false)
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
        // Boards count as one if they agree on the blanks and on the tiles that are fetched.
        let is_told = |tile: usize| part.kinds[tile] == 0 || cells.contains(&homes[tile]);
        let kinds = (0..homes.len())
            .map(|it| if is_told(it) { part.kinds[it] } else { u16::MAX })
            .collect();
        let wanted =
            (0..homes.len()).map(|it| part.wanted[it].filter(|_| cells.contains(&it))).collect();
        self.fetch(&Shaped { kinds, wanted, ..part.clone() }, part, (&homes, cells), width, control)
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
            end.seconds(tiles, count) <= seconds.min(control.seconds_left() / 4.0)
                && end.bytes(tiles, count) <= control.memory / 2
        };
        let (tiles, count) = SCORES.into_iter().rfind(is_due).unwrap_or(SCORES[0]);
        let partitions = (0..count).map(|variant| end.partition(tiles, variant, control));
        let (Ok(partitions), Ok(distances)) = (partitions.collect(), end.partition(1, 0, control))
        else {
            return Attempt::default();
        };
        let distance_weight = DISTANCE_WEIGHTS[self.stalls.min(DISTANCE_WEIGHTS.len() - 1)];
        let score = Conflicts { partitions, distances, distance_weight };
        Beam { puzzle, metric: self.metric, score, patience: PATIENCE, expected_levels }
            .search(width, control)
    }

    /// Toward the goal of `puzzle`, which wants the tiles of some `cells`. Those that the `whole` goal
    /// wants are sorted toward their `homes` on the way.
    fn fetch(
        &self,
        puzzle: &Shaped,
        whole: &Shaped,
        (homes, cells): (&[usize], &[usize]),
        width: Width,
        control: &Control,
    ) -> Attempt {
        let distances = self.distances.get_or_init(|| Distances::new(&self.ends[0].puzzle.shape));
        let score = Fetching::new(whole, homes, cells, distances);
        let patience = PATIENCE_IN_FETCHING + puzzle.shape.size.rows() + puzzle.shape.size.cols();
        let (expected_levels, metric) = (score.expected_levels(), self.metric);
        Beam { puzzle, metric, score, patience, expected_levels }.search(width, control)
    }
}
