//! IDA* for walls and several blanks: from both ends, if one board meets the goal.
//!
//! A move costs 2, plus the change of the estimate to the other end, less that of the estimate back.
//! That is never negative and the same from either end, and a solution's costs have a known sum.
//! Where estimates do not follow from the board alone, or do not count what the metric does, every
//! move costs 2.

mod seen;
mod walk;

use std::sync::{Arc, Mutex};

use super::depth_first::share_subtrees;
use super::filter::{Filter, FilterMemory, Role, Sizing};
use super::iteration::{Ending, Iteration, Search, Searched};
use super::pace::growth;
use crate::control::Stopped;
use crate::pool::lock;
use crate::puzzle::{Metric, Puzzle};
use crate::tables::policy::NODES_PER_SECOND;
use crate::tables::shaped::{MOST_TILES, Partition, Patterns};
use seen::Seen;
use walk::Walk;

/// The time of a node beside one of the usual search.
const NODE_COST: f64 = 1.0;
/// A shorter iteration gains nothing from a second end.
const NODES_WORTH_MEETING: u64 = 2_000;
/// Tables are built once that takes at most this many times as long as the search so far, with the
/// iteration at hand.
const TABLE_EAGERNESS: f64 = 1.5;
/// Tables, and the boards that each end has seen, may each take one such part of the memory.
const MEMORY_PARTS: u64 = 4;
/// Of each end's seen boards: where all are looked up, and where few are.
const NODES_PER_SLOT: (u64, u64) = (4, 32);
/// The least step by which the two ends' parts change.
const COST_STEP: usize = 2;

pub(crate) struct ShapedSearch {
    /// Toward the goal from the start, and back.
    ends: Arc<[Patterns; 2]>,
    metric: Metric,
    plain_bound: usize,
    is_guided: bool,
    /// Whether groups may have more than one tile.
    may_group: bool,
    filters: FilterMemory,
    history: Mutex<History>,
}

/// What iterations leave for the next.
#[derive(Default)]
struct History {
    nodes: u64,
    /// The tiles in a group.
    tiles: usize,
    /// Of the last iteration from both ends: the sum of its costs, and the goal's part.
    split: Option<(usize, usize)>,
    /// The nodes that each end then took, and what the goal's took the time before.
    spent: [u64; 3],
    seen: [Seen; 2],
}

impl ShapedSearch {
    pub fn new(
        puzzle: &Puzzle,
        ends: Arc<[Patterns; 2]>,
        (metric, may_group): (Metric, bool),
        filters: FilterMemory,
    ) -> Self {
        let shaped = &ends[0].puzzle;
        let per_move = if metric == Metric::Single { 1 } else { shaped.shape.longest_slide() };
        let moves = shaped.distance_sum().div_ceil(per_move).max(puzzle.unmet().min(1));
        let is_guided = metric == Metric::Single && puzzle.has_one_goal();
        let (plain_bound, history) = (puzzle.rounded_up(moves, metric), Mutex::default());
        Self { ends, metric, plain_bound, is_guided, may_group, filters, history }
    }

    /// The strongest that are there or have been earned, for each end that is searched.
    fn partitions(
        &self,
        history: &mut History,
        iteration: &Iteration,
    ) -> Result<Vec<Arc<Partition>>, Stopped> {
        let (ends, control) =
            (&self.ends[..1 + usize::from(self.ends[0].puzzle.is_whole())], iteration.control);
        let earned = history.nodes.saturating_add(iteration.expected_nodes()) as f64 * NODE_COST
            / NODES_PER_SECOND;
        let is_due = |&tiles: &usize| {
            ends.iter().map(|end| end.seconds(tiles, 1)).sum::<f64>() <= TABLE_EAGERNESS * earned
                && ends[0].bytes(tiles, 1) <= control.memory / MEMORY_PARTS / ends.len() as u64
        };
        let tiles = (2..=MOST_TILES).filter(|_| self.may_group).rfind(is_due).unwrap_or(1);
        let tiles = tiles.max(history.tiles);
        let partitions =
            ends.iter().map(|end| end.partition(tiles, 0, control)).collect::<Result<_, _>>()?;
        if std::mem::replace(&mut history.tiles, tiles) != tiles {
            history.split = None;
        }
        Ok(partitions)
    }

    /// The goal's part of a sum of costs, and the boards that it will note. What the sum has grown by
    /// is shared, but one step more goes to an end that took far less.
    fn goal_part(history: &History, sum: usize, iteration: &Iteration) -> (usize, f64) {
        let Some((last_sum, last_part)) = history.split.filter(|it| it.0 < sum) else {
            return ((sum - 1) / 2, iteration.expected_nodes() as f64);
        };
        let ([start, goal, before], grown) = (history.spent, sum - last_sum);
        let step = growth(goal, before);
        let share = match goal as f64 / start as f64 {
            ratio if ratio * step < 1.0 => grown.min(grown / 2 + COST_STEP),
            ratio if ratio > step => (grown / 2).saturating_sub(COST_STEP),
            _ => grown / 2,
        };
        (last_part + share, goal as f64 * step.powf(share as f64 / COST_STEP as f64))
    }

    fn search(&self, history: &mut History, iteration: &Iteration) -> Searched {
        let stop = |stopped| iteration.halt(Ending::Stopped(stopped));
        let partitions = self.partitions(history, iteration).map_err(stop)?;
        let near = |end: usize| partitions.get(1 - end).filter(|_| self.is_guided).map(|it| &**it);
        let has_few_repeats = self.is_guided && self.ends[0].puzzle.blanks.len() == 1;
        let nodes_per_slot = if has_few_repeats { NODES_PER_SLOT.1 } else { NODES_PER_SLOT.0 };
        let walk = |end: usize, part: usize, role: Role, seen: &mut Seen| {
            let (puzzle, far) = (&self.ends[end].puzzle, &*partitions[end]);
            let memory = iteration.control.memory / MEMORY_PARTS;
            let seen =
                seen.begin(iteration.expected_nodes() / nodes_per_slot, memory).map_err(stop)?;
            let walk =
                Walk::new((puzzle, self.metric), (far, near(end)), (part, role), seen, iteration);
            let root = if end == 0 { iteration.prefix } else { &[] };
            // Only one thread can tell that a board has led to no solution.
            if iteration.wants_all && end == 0 {
                return walk.search(root, None);
            }
            share_subtrees(iteration, root, |prefix, children| walk.search(prefix, children))
        };
        let estimates = if self.is_guided { partitions.iter().map(|it| it.start).sum() } else { 0 };
        let sum = (2 * iteration.bound).saturating_sub(estimates);
        if partitions.len() == 1 || sum == 0 || iteration.expected_nodes() < NODES_WORTH_MEETING {
            return walk(0, usize::MAX, Role::Alone, &mut history.seen[0]);
        }
        let (mut part, mut boards) = Self::goal_part(history, sum, iteration);
        let room = self.filters.room(iteration) / MEMORY_PARTS;
        while part >= COST_STEP && Sizing::new(boards, room).is_none() {
            (part, boards) =
                (part - COST_STEP, boards / growth(history.spent[1], history.spent[2]));
        }
        let bytes = Sizing::new(boards, room).map_or(room, |it| it.bytes);
        let mut filter = Filter::new(bytes, &self.filters, iteration).map_err(stop)?;
        walk(1, part, Role::Noting(filter.writer()), &mut history.seen[1])?;
        let noted = iteration.nodes();
        let searched =
            walk(0, sum - part - 1, Role::Meeting(filter.reader()), &mut history.seen[0]);
        if searched.is_ok() {
            history.split = Some((sum, part));
            history.spent = [iteration.nodes() - noted + 1, noted + 1, history.spent[1]];
        }
        searched
    }
}

impl Search for ShapedSearch {
    fn lower_bound(&self) -> usize {
        self.plain_bound
    }

    fn iterate(&self, iteration: &Iteration) -> Searched {
        iteration.weigh(NODE_COST);
        let history = &mut *lock(&self.history);
        let searched = self.search(history, iteration);
        history.nodes += iteration.nodes();
        searched
    }
}
