//! Estimating the size of a search tree from a weighted sample of its nodes.
//!
//! The sample advances a level at a time. Nodes with the same spare have subtrees of like size, so
//! a few of each stand for all.

use super::scalar::{Node, ScalarTree};
use super::view::MAX_GROUPS;
use crate::cpu;
use crate::exact::batched::{BATCH, Fringe, Tree};
use crate::exact::iteration::Iteration;
use crate::exact::sample::thin;
use crate::random::Random;

/// Deeper levels are left out once one adds less than this part to the nodes of every spare.
const NEGLIGIBLE: f64 = 1e-3;

/// A sampled node, as the move that leads to it from an earlier one. The first is the root.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub parent: u32,
    pub tile: u8,
    pub from: u8,
    pub to: u8,
    spare: i32,
    pub slack_behind: i32,
    /// How many nodes it stands for.
    pub weight: f64,
}

pub(super) struct Survey {
    steps: Vec<Step>,
    /// By spare, the nodes that are expanded.
    expanded: Vec<f64>,
    /// The nodes generated for each that is expanded.
    pub branching: f64,
}

impl Survey {
    /// Keeps about `width` nodes of each depth and spare.
    pub fn new(
        tree: &ScalarTree<MAX_GROUPS>,
        width: usize,
        random: &mut Random,
        iteration: &Iteration,
    ) -> Self {
        let mut level = tree.roots(iteration.bound);
        let spare = level.first().map_or(0, |root| root.slack.spare());
        let slack_behind = level.first().map_or(0, |root| root.slack.behind.into());
        let mut steps = vec![Step { spare, slack_behind, weight: 1.0, ..Step::default() }];
        let mut expanded = vec![0.0; spare as usize + 1];
        expanded[spare as usize] = 1.0;
        let (mut fringe, mut scratch, mut generated) = (Fringe::new(), Default::default(), 0);
        let mut strata: Vec<Vec<(usize, f64)>> = vec![Vec::new(); expanded.len()];
        while !level.is_empty() {
            let expand = |batch: &[Node<MAX_GROUPS>]| {
                cpu::accelerated(
                    #[inline(always)]
                    || tree.expand(batch, &mut fringe, &mut scratch),
                )
            };
            let nodes: u64 = level.chunks(BATCH).map(expand).sum();
            generated += nodes;
            // A sampled node's path is the index of its step, so a child's begins with that.
            let parent = |child: &Node<MAX_GROUPS>| (child.path >> 2) as usize;
            for (index, child) in fringe.open.iter().enumerate() {
                strata[child.slack.spare() as usize].push((index, steps[parent(child)].weight));
            }
            level.clear();
            let mut matters = false;
            for (spare, stratum) in strata.iter_mut().enumerate() {
                let weight: f64 = stratum.iter().map(|member| member.1).sum();
                expanded[spare] += weight;
                matters |= weight > NEGLIGIBLE * expanded[spare];
                // Evenly spaced members then have their fair share of each kind.
                stratum.sort_by_key(|&(index, _)| fringe.open[index].slack.total());
                thin(stratum, width, random);
                for (index, weight) in stratum.drain(..) {
                    let child = &fringe.open[index];
                    let ([tile, from, to], spare) = (tree.last_move(child), spare as i32);
                    level.push(Node { path: steps.len() as u128, remembered: 0, ..*child });
                    steps.push(Step {
                        parent: parent(child) as u32,
                        tile,
                        from,
                        to,
                        spare,
                        slack_behind: child.slack.behind.into(),
                        weight,
                    });
                }
            }
            fringe.open.clear();
            fringe.ends.clear();
            if iteration.count_planning(nodes).is_err() || !matters {
                break;
            }
        }
        let branching = generated as f64 / (steps.len() - level.len()).max(1) as f64;
        Self { steps, expanded, branching }
    }

    /// The spare of the root.
    pub fn spare(&self) -> i32 {
        self.steps[0].spare
    }

    /// The nodes that a search down to `floor` expands.
    pub fn expanded(&self, floor: i32) -> f64 {
        self.expanded.iter().skip(floor.max(0) as usize).sum()
    }

    /// How many times more it expands for a floor that is lower by one.
    pub fn growth(&self, floor: i32) -> f64 {
        (self.expanded(floor - 1) / self.expanded(floor + 1).max(1.0)).sqrt()
    }

    /// About `count` nodes that stand for a search down to `floor`, with their ancestors, which
    /// weigh nothing.
    pub fn excerpt(&self, floor: i32, count: usize, random: &mut Random) -> Vec<Step> {
        let members = self.steps.iter().enumerate().filter(|(_, step)| step.spare >= floor);
        let mut members: Vec<_> = members.map(|(index, step)| (index, step.weight)).collect();
        thin(&mut members, count, random);
        let mut weights = vec![None; self.steps.len()];
        members.into_iter().for_each(|(index, weight)| weights[index] = Some(weight));
        for (index, step) in self.steps.iter().enumerate().rev() {
            if weights[index].is_some() || index == 0 {
                weights[step.parent as usize].get_or_insert(0.0);
            }
        }
        let (mut excerpt, mut places) = (Vec::new(), vec![0; self.steps.len()]);
        for (index, (step, weight)) in self.steps.iter().zip(weights).enumerate() {
            places[index] = excerpt.len() as u32;
            excerpt.extend(weight.map(|weight| Step {
                parent: places[step.parent as usize],
                weight,
                ..*step
            }));
        }
        excerpt
    }
}
