//! Judging someone's solution: how much shorter it could be, and where it loses moves.

use std::collections::VecDeque;
use std::ops::Range;

use crate::beam::shorten::{self, Pass};
use crate::control::{Control, Stopped};
use crate::error::Error;
use crate::puzzle::{Board, Metric, Move, Puzzle, push_cancelling};
use crate::solver::Options;
use crate::solver::Solution;
use crate::solver::Solver;

/// The part of the time that goes to finding the best solution, if no proof ends that sooner.
const SOLVING_SHARE: f64 = 0.6;
/// A longer detour does not tell a reader where the moves were lost.
const LONGEST_TELLING_DETOUR: usize = 60;
/// Windows short enough to read.
const PASS: Pass = Pass { most_cells: 36, most_moves: 30, first_moves: 30, width: 64 };
/// The moves, a tidied copy, the shortcuts and their result.
const BYTES_TO_REWRITE_A_MOVE: u64 = 6;

/// A solution's worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    best: Solution,
    detours: Vec<Detour>,
    unplaced: usize,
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

    /// The part of the excess over the best solution that no detour accounts for. It is lost by the
    /// whole route, and not in any one short stretch.
    pub fn unplaced(&self) -> usize {
        self.unplaced
    }
}

/// A stretch of a solution that loses moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detour {
    moves: Range<usize>,
    wasted: usize,
    replaces: Range<usize>,
    replacement: Vec<Move>,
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

    /// The moves that [`replacement`](Self::replacement) stands for. They begin with the stretch, and
    /// go on to the end where the better way does not meet the reviewed one again.
    pub fn replaces(&self) -> Range<usize> {
        self.replaces.clone()
    }

    /// What to play instead.
    pub fn replacement(&self) -> &[Move] {
        &self.replacement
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
        let start = Puzzle::new(board, &options.goal)?;
        if !start.is_solved_by(moves) {
            return Err(Error::InvalidMoves(
                "the moves to review do not solve the board".to_owned(),
            ));
        }
        let (control, metric) = (self.control_for(options), options.metric);
        let may_rewrite = BYTES_TO_REWRITE_A_MOVE * moves.len() as u64 <= control.memory;

        let mut best = {
            let mut tidied = Vec::new();
            if may_rewrite {
                moves.iter().for_each(|&mv| push_cancelling(&mut tidied, mv));
            }
            let is_shorter = may_rewrite && metric.length(&tidied) < metric.length(moves);
            let control = control.within(SOLVING_SHARE * control.seconds_left());
            self.solve_knowing(&start, if is_shorter { &tidied } else { moves }, options, &control)
        };
        let mut detours = Vec::new();
        if best.is_optimal() {
            let exact = control.within(SOLVING_SHARE * control.seconds_left());
            detours = self.bisect(&start, moves, &best, options, &exact);
        }
        let is_coarse = detours.iter().any(|detour| detour.moves.len() > LONGEST_TELLING_DETOUR);
        if may_rewrite && (!best.is_optimal() || is_coarse) {
            let (shortcuts, _) = shorten::shortcuts(&start, moves, metric, PASS, &control);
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
        let placed: usize = detours.iter().map(Detour::wasted).sum();
        let unplaced = (metric.length(moves) - best.length).saturating_sub(placed);
        Ok(Review { best, detours, unplaced })
    }

    /// Moves made plus moves still needed never falls along a solution, and rises where moves are
    /// lost. Halving the stretches over which it rises finds those places with few proofs.
    fn bisect(
        &self,
        start: &Puzzle,
        moves: &[Move],
        shortest: &Solution,
        options: &Options,
        control: &Control,
    ) -> Vec<Detour> {
        let metric = options.metric;
        let total = |cut: usize, rest: &[Move]| metric.length(&moves[..cut]) + metric.length(rest);
        // Each has a shortest way on from its start, and the total at its end.
        let mut stretches =
            VecDeque::from([(0..moves.len(), shortest.moves.clone(), metric.length(moves))]);
        let mut detours = Vec::new();
        while let Some((stretch, way, after)) = stretches.pop_front() {
            let before = total(stretch.start, &way);
            let is_cut = |&at: &usize| metric == Metric::Single || moves[at - 1] != moves[at];
            let half = stretch.start + stretch.len() / 2;
            let cut = (half.max(stretch.start + 1)..stretch.end)
                .chain((stretch.start + 1..half).rev())
                .find(is_cut);
            let middle =
                cut.filter(|_| before < after && control.check().is_ok()).and_then(|cut| {
                    let rest = self.solve_knowing(
                        &start.after(&moves[..cut]),
                        &moves[cut..],
                        options,
                        control,
                    );
                    rest.is_optimal().then_some((cut, rest.moves))
                });
            match middle {
                Some((cut, rest)) => stretches.extend([
                    (stretch.start..cut, way, total(cut, &rest)),
                    (cut..stretch.end, rest, after),
                ]),
                None if before < after => {
                    // The two ways may bring different blanks to the same cells.
                    let is_comparable = !start.has_several_blanks();
                    let same =
                        if is_comparable { same_end(&moves[stretch.end..], &way) } else { 0 };
                    let (replaces, replacement) =
                        (stretch.start..moves.len() - same, way[..way.len() - same].to_vec());
                    detours.push(Detour {
                        moves: stretch,
                        wasted: after - before,
                        replaces,
                        replacement,
                    });
                }
                None => {}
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
    let same_end = same_end(&old[same_start..], &new[same_start..]);
    let moves = shortcut.replaces.start + same_start..shortcut.replaces.end - same_end;
    let (wasted, replacement) =
        (metric.length(old) - metric.length(new), &new[same_start..new.len() - same_end]);
    Detour { replaces: moves.clone(), moves, wasted, replacement: replacement.to_vec() }
}

fn same_end(a: &[Move], b: &[Move]) -> usize {
    a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count()
}
