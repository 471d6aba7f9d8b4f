//! The loop of a beam that keeps a record of each member, and the links of every level.

use super::lineage::{trace, unlink};
use crate::beam::select::{Candidate, Selector};
use crate::beam::width::Width;
use crate::control::Control;
use crate::cpu;
use crate::puzzle::Move;

/// The members in one thread's job. It is fixed, so the result does not depend on the threads.
const JOB: usize = 512;

/// The moves of the best member, and whether they reach the goal.
pub(crate) struct Found {
    pub moves: Vec<Move>,
    pub is_solution: bool,
    pub nodes: u64,
}

/// What a beam's members are. Their records are all of one length.
pub(in crate::beam) trait Members: Sync {
    type Item: Copy + Default + Send + Sync;

    /// Makes each member's record from its parent's, and scores its children. `first` is the index
    /// of the first member. A child that [looks solved](Self::looks_solved) comes last.
    fn expand(
        &self,
        first: usize,
        members: &[Candidate],
        parents: &[Self::Item],
        records: &mut [Self::Item],
        children: &mut Vec<Candidate>,
    );

    /// The parent, the move and its tiles.
    fn unlink(link: u32) -> (usize, Move, usize) {
        unlink(link)
    }

    fn looks_solved(&self, child: &Candidate) -> bool;

    fn is_solved_by(&self, moves: &[Move]) -> bool;

    /// The levels without a better score after which the beam gives up.
    fn patience(&self) -> usize;

    /// The levels over which to spread the time, when so many are expected to be left.
    fn levels_to_plan_for(&self, left: usize) -> usize;
}

/// Searches at most `most_levels` deep from the `root`, whose record is `parents`. `watch` sees the
/// records of each level.
pub(in crate::beam) fn search<M: Members>(
    beam: &M,
    (root, mut parents): (Candidate, Vec<M::Item>),
    (mut width, most_levels): (Width, usize),
    control: &Control,
    mut watch: impl FnMut(&[M::Item], usize),
) -> Found {
    let (length, mut members) = (parents.len(), vec![root]);
    let mut selector = Selector::new(width.current);
    let (mut records, mut lists) = (Vec::new(), Vec::<Vec<Candidate>>::new());
    let mut history: Vec<Vec<u32>> = Vec::new();
    let (mut best, mut best_level, mut nodes) = (root, 0, 0);
    loop {
        // 1. Expand the members.
        history.push(members.iter().map(|member| member.link).collect());
        records.resize(records.len().max(members.len() * length), M::Item::default());
        let jobs = members.len().div_ceil(JOB);
        lists.resize_with(lists.len().max(jobs), Vec::new);
        let work = members.chunks(JOB).zip(records.chunks_mut(JOB * length)).zip(&mut lists);
        control.pool.for_each(work.enumerate(), |(job, ((members, records), slot))| {
            // The lists' lengths share cache lines, so each grows on its thread's stack.
            let mut list = std::mem::take(slot);
            list.clear();
            // Only a very wide level lasts long enough to overrun a limit.
            if job % 16 != 15 || control.check().is_ok() {
                cpu::accelerated(
                    #[inline(always)]
                    || beam.expand(job * JOB, members, &parents, records, &mut list),
                );
            }
            *slot = list;
        });
        watch(&records[..members.len() * length], length);
        std::mem::swap(&mut parents, &mut records);
        let lists = lists[..jobs].iter().map(Vec::as_slice);
        nodes += lists.clone().map(|list| list.len() as u64).sum::<u64>();

        // 2. Look for the goal.
        for goal in lists.clone().filter_map(<[_]>::last).filter(|child| beam.looks_solved(child)) {
            let moves = trace(&history, goal.link, M::unlink);
            if beam.is_solved_by(&moves) {
                return Found { moves, is_solution: true, nodes };
            }
        }

        // 3. Keep the best children.
        let leader = members.iter().min_by_key(|member| member.score).expect("a level has members");
        if leader.score < best.score {
            (best, best_level) = (*leader, history.len() - 1);
        }
        let goes_on = history.len() < most_levels.min(best_level + beam.patience());
        let left = width.expected_levels.unwrap_or(0).saturating_sub(history.len());
        let next_width = width.next(members.len(), 1, beam.levels_to_plan_for(left), control);
        let next_width = next_width.filter(|_| goes_on);
        if let Some(next_width) = next_width {
            cpu::accelerated(
                #[inline(always)]
                || selector.select(lists, next_width, &mut members),
            );
        }
        if members.is_empty() || next_width.is_none() {
            let moves = trace(&history[..best_level], best.link, M::unlink);
            return Found { moves, is_solution: false, nodes };
        }
    }
}
