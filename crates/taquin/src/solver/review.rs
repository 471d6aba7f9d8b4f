//! Judging someone's solution: how much shorter it could be, and where it loses moves.

use std::collections::VecDeque;
use std::ops::Range;

use super::run::Run;
use super::{Options, Solution, Solver};
use crate::board::{Metric, Move, Position, push_cancelling};
use crate::control::{Control, Stopped};
use crate::shorten::{self, Pass};
use crate::{Board, Error};

/// The part of the time that goes to finding the best solution, if no proof ends that sooner.
const SOLVING_SHARE: f64 = 0.6;

/// A solution's worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    best: Solution,
    detours: Vec<Detour>,
}

impl Review {
    /// The shortest solution found, which is never longer than the one reviewed.
    pub fn best(&self) -> &Solution {
        &self.best
    }

    /// Stretches that are proven to lose moves, in order. If a limit ended the review, they may
    /// be long, or account for only a part of the loss.
    pub fn detours(&self) -> &[Detour] {
        &self.detours
    }
}

/// A stretch of a solution that loses moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detour {
    moves: Range<usize>,
    wasted: usize,
}

impl Detour {
    /// The stretch's indices among the reviewed moves, one per tile moved.
    pub fn moves(&self) -> Range<usize> {
        self.moves.clone()
    }

    /// The moves lost, in the review's metric.
    pub fn wasted(&self) -> usize {
        self.wasted
    }
}

impl Solver {
    /// Compares `moves`, which must solve `board`, with the best solution that it finds within the
    /// time limit of [`solve`](Self::solve).
    pub fn review(
        &self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Review, Error> {
        options.validate()?;
        let start = Position::new(board, &options.goal)?;
        if !start.is_solved_by(moves) {
            return Err(Error::InvalidMoves(
                "the moves to review do not solve the board".to_owned(),
            ));
        }
        let limit =
            options.time_limit.or((!options.optimal).then_some(Options::DEFAULT_TIME_LIMIT));
        let control = self
            .control(self.pool, options)
            .within(limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64()));
        let metric = options.metric;

        let mut tidied = Vec::with_capacity(moves.len());
        moves.iter().for_each(|&mv| push_cancelling(&mut tidied, mv));
        let tidied =
            if metric.length(&tidied) < metric.length(moves) { tidied } else { moves.to_vec() };
        let mut best = self.solve_knowing(
            &start,
            tidied,
            options,
            &control.within(SOLVING_SHARE * control.seconds_left()),
        );
        let mut detours = Vec::new();
        if best.is_optimal() {
            let exact = control.within(SOLVING_SHARE * control.seconds_left());
            detours = self.bisect(&start, moves, best.length, options, &exact);
        }
        let is_coarse = |detours: &[Detour]| detours.iter().any(|detour| detour.moves.len() > 60);
        if !best.is_optimal() || is_coarse(&detours) {
            let pass = Pass { most_cells: 36, most_moves: 30, first_moves: 30, width: 64 };
            let (shortcuts, _) = shorten::shortcuts(&start, moves, metric, pass, &control);
            let shorter = shorten::apply(moves, &shortcuts);
            if metric.length(&shorter) < best.length {
                let length = metric.length(&shorter);
                let stopped =
                    if length == best.lower_bound { Stopped::Proven } else { best.stopped };
                assert!(start.is_solved_by(&shorter), "a bug: the moves do not solve the board");
                best = Solution { moves: shorter, length, stopped, ..best };
            }
            if !shortcuts.is_empty() {
                detours =
                    shortcuts.iter().map(|shortcut| detour(moves, shortcut, metric)).collect();
            }
        }
        Ok(Review { best, detours })
    }

    /// Solves a solvable position by `control`'s deadline, given one solution of it.
    pub(crate) fn solve_knowing(
        &self,
        position: &Position,
        known: Vec<Move>,
        options: &Options,
        control: &Control,
    ) -> Solution {
        let mut run = Run::new(self, self.pool, position.clone(), options, options.optimal);
        run.control.deadline = control.deadline;
        run.offer_original(known);
        run.solution().expect("a solution was given")
    }

    /// Moves made plus moves still needed never falls along a solution, and rises where moves are
    /// lost. Halving the stretches over which it rises finds those places with few proofs.
    fn bisect(
        &self,
        start: &Position,
        moves: &[Move],
        shortest: usize,
        options: &Options,
        control: &Control,
    ) -> Vec<Detour> {
        let metric = options.metric;
        let mut stretches = VecDeque::from([(0..moves.len(), shortest, metric.length(moves))]);
        let mut detours = Vec::new();
        while let Some((stretch, before, after)) = stretches.pop_front() {
            let is_cut = |&at: &usize| metric == Metric::Single || moves[at - 1] != moves[at];
            let half = stretch.start + stretch.len() / 2;
            let cut = (half.max(stretch.start + 1)..stretch.end)
                .chain((stretch.start + 1..half).rev())
                .find(is_cut);
            let total = cut.filter(|_| before < after && control.check().is_ok()).and_then(|cut| {
                let mut position = start.clone();
                position.play(&moves[..cut]);
                let rest = self.solve_knowing(&position, moves[cut..].to_vec(), options, control);
                rest.is_optimal().then(|| (cut, metric.length(&moves[..cut]) + rest.length))
            });
            match total {
                Some((cut, total)) => stretches.extend([
                    (stretch.start..cut, before, total),
                    (cut..stretch.end, total, after),
                ]),
                None => detours.extend(
                    (before < after).then(|| Detour { moves: stretch, wasted: after - before }),
                ),
            }
        }
        detours.sort_by_key(|detour| detour.moves.start);
        detours
    }
}

/// The part of a window that its shortcut changes.
fn detour(moves: &[Move], shortcut: &shorten::Shortcut, metric: Metric) -> Detour {
    let (old, new) = (&moves[shortcut.replaces.clone()], &shortcut.moves);
    let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let same_end = old[same_start..]
        .iter()
        .rev()
        .zip(new[same_start..].iter().rev())
        .take_while(|(old, new)| old == new)
        .count();
    let moves = shortcut.replaces.start + same_start..shortcut.replaces.end - same_end;
    Detour { moves, wasted: metric.length(old) - metric.length(new) }
}
