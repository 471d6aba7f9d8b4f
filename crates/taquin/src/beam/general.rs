//! Short solutions for partial goals and like tiles: the usual beams on a good numbering, and gathering.

use super::draft::Attempt;
use super::portfolio::{Portfolio, each_of};
use super::shorten::{self, REWORK_WIDTH};
use super::small::gather::Gathering;
use super::width::Width;
use crate::construct;
use crate::construct::matching::numbered;
use crate::construct::reduce::Side;
use crate::control::Control;
use crate::puzzle::{Metric, Move, Puzzle, Rect, push_cancelling};

/// A gathering's members take time for each wanted tile.
const MOST_GATHERED: usize = 600;
/// Numbering takes time for every cell, and pays only if enough of them are wanted: this part of
/// them, or any number on a board of up to `ALWAYS_NUMBERED` cells.
const LEAST_WANTED_SHARE: f64 = 0.1;
const ALWAYS_NUMBERED: usize = 144;
/// An approach that comes out this many times longer than the other is not tried again.
const OUTCLASSED: f64 = 1.1;
/// Of the beam that finishes what a gathering leaves.
const FINISHING_WIDTH: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Approach {
    /// Only the wanted tiles count.
    Gather,
    /// Every tile gets a home, and the usual beams take it there.
    Number,
}

pub(crate) struct GeneralPortfolio<'a> {
    pub puzzle: &'a Puzzle,
    metric: Metric,
    approaches: Vec<Approach>,
    /// Numbers the attempts, so that each differs from those before it.
    attempts: usize,
}

impl<'a> GeneralPortfolio<'a> {
    pub fn new(puzzle: &'a Puzzle, metric: Metric) -> Self {
        let part = unfinished(puzzle);
        let wanted = part.cells(puzzle.size).filter(|&it| puzzle.wants_a_tile(it)).count();
        let may_gather = wanted <= MOST_GATHERED;
        let cells = part.size().cells();
        let may_number = !may_gather
            || cells <= ALWAYS_NUMBERED
            || wanted as f64 >= LEAST_WANTED_SHARE * cells as f64;
        let approaches = [(Approach::Number, may_number), (Approach::Gather, may_gather)];
        let approaches =
            approaches.into_iter().filter_map(|(approach, may)| may.then_some(approach)).collect();
        Self { puzzle, metric, approaches, attempts: 0 }
    }

    /// About how many levels a round of beams will take.
    pub fn expected_levels(&self) -> usize {
        let levels = |approach: &Approach| match approach {
            Approach::Gather => {
                let freed = self.puzzle.with_free_blank();
                let puzzle = freed.as_ref().map_or(self.puzzle, |it| &it.puzzle);
                Gathering::new(puzzle, &numbered(puzzle, 0), self.metric).expected_levels()
            }
            Approach::Number => {
                Portfolio::new(&numbered(self.puzzle, 0), self.metric).expected_levels()
            }
        };
        self.approaches.iter().map(levels).sum()
    }

    /// Tries each approach, and drops one that does far worse.
    pub fn solve(&mut self, width: Width, attempts: usize, control: &Control) -> Attempt {
        let mut all = Vec::new();
        for (index, &approach) in self.approaches.iter().enumerate() {
            let turns_left = if width.is_fixed { 1 } else { self.approaches.len() - index };
            let control = control.within(control.seconds_left() / turns_left as f64);
            if index == 0 || control.check().is_ok() {
                let how = (width, attempts);
                all.push(attempt(self.puzzle, self.metric, (approach, 0), how, &control));
            }
        }
        let length = |attempt: &Attempt| self.metric.length(&attempt.moves) as f64;
        if let [first, second] = Vec::from_iter(all.iter().map(length))[..]
            && first.max(second) > OUTCLASSED * first.min(second)
        {
            self.approaches.remove(usize::from(second > first));
        }
        Attempt::shortest(all, self.metric)
    }

    /// Solves most of a solution again, with the tiles matched as they then stand.
    pub fn rework(&mut self, moves: &[Move], pass: usize, control: &Control) -> Attempt {
        let mut moves = moves[..shorten::kept(pass, moves.len())].to_vec();
        self.attempts += 1;
        let approach = (self.approaches[pass % self.approaches.len()], self.attempts);
        let how = (Width::fixed(REWORK_WIDTH), control.pool.threads());
        let rest = attempt(&self.puzzle.after(&moves), self.metric, approach, how, control);
        rest.moves.into_iter().for_each(|mv| push_cancelling(&mut moves, mv));
        Attempt { moves: self.puzzle.cut_short(moves), nodes: rest.nodes }
    }
}

/// What is left without the outer lines that are finished, if that can be solved by itself.
fn unfinished(puzzle: &Puzzle) -> Rect {
    let (size, mut rect) = (puzzle.size, Rect::whole(puzzle.size));
    let is_finished = |cell| puzzle.wants_a_tile(cell) && puzzle.wanted[cell] == puzzle.kinds[cell];
    let may_peel = |side: &Side, rect: Rect| {
        side.depth(rect) > 3 && side.line(rect).cells(size).all(is_finished)
    };
    while let Some(side) = Side::ALL.iter().find(|side| may_peel(side, rect)) {
        rect = side.peel(rect, 1);
    }
    if rect == Rect::whole(size) || puzzle.cropped(rect).is_solvable() {
        rect
    } else {
        Rect::whole(size)
    }
}

fn attempt(
    puzzle: &Puzzle,
    metric: Metric,
    (approach, variant): (Approach, usize),
    (width, threads): (Width, usize),
    control: &Control,
) -> Attempt {
    let part = puzzle.cropped(unfinished(puzzle));
    let Attempt { moves, nodes } = match approach {
        _ if part.unmet() == 0 => Attempt::default(),
        Approach::Number => {
            Portfolio::new(&numbered(&part, variant), metric).solve(width, threads, control)
        }
        Approach::Gather => {
            let gather = |index, control: &Control| {
                gathered(&part, metric, variant * threads + index, width, control)
            };
            Attempt::shortest(each_of(threads, width, control, gather), metric)
        }
    };
    Attempt { moves: puzzle.cut_short(moves), nodes }
}

fn gathered(
    puzzle: &Puzzle,
    metric: Metric,
    variant: usize,
    width: Width,
    control: &Control,
) -> Attempt {
    if let Some(freed) = puzzle.with_free_blank() {
        let Attempt { moves, nodes } = gathered(&freed.puzzle, metric, variant, width, control);
        if let Some(moves) = freed.completed(freed.puzzle.cut_short(moves)) {
            return Attempt { moves, nodes };
        }
    }
    let mut all = Gathering::new(puzzle, &numbered(puzzle, variant), metric).search(width, control);
    let rest = puzzle.after(&all.moves);
    let mut moves = construct::solve(&rest);
    if !moves.is_empty() && control.check().is_ok() {
        let how = (Width::fixed(FINISHING_WIDTH), 1);
        let beam = attempt(&rest, metric, (Approach::Number, 0), how, control);
        moves = std::cmp::min_by_key(moves, beam.moves, |moves| metric.length(moves));
    }
    moves.into_iter().for_each(|mv| push_cancelling(&mut all.moves, mv));
    all
}
