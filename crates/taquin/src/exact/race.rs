//! Choosing partitions for one board, by racing them on an iteration far smaller than the real one.
//!
//! Which tiles hinder each other differs from board to board, so the best few partitions for one
//! search several times fewer nodes than any fixed choice.

use std::sync::Mutex;

use super::additive_tree::{self, MAX_VIEWS};
use super::iteration::{Ending, Iteration, Search};
use crate::board::Position;
use crate::pool::lock;
use crate::tables::additive::Additive;
use crate::tables::additive::automaton::Automaton;
use crate::tables::damage::Damage;

/// What is used until a race pays.
const USUAL: [usize; 2] = [0, 1];
const ROUNDS: usize = 6;
/// A round takes about this part of the nodes that the real iteration is expected to.
const ROUND_SHARE: f64 = 0.025;
/// A round of fewer nodes tells little.
const SMALLEST_ROUND: u64 = 60_000;

pub(super) struct Race<'a> {
    tables: &'a Additive,
    automaton: &'a Automaton,
    position: &'a Position,
    usual: Box<dyn Search + 'a>,
    pub smallest_round: u64,
}

impl Search for Race<'_> {
    fn lower_bound(&self) -> usize {
        self.usual.lower_bound()
    }

    fn iterate(&self, iteration: &Iteration) {
        let round_nodes = (iteration.expected_nodes as f64 * ROUND_SHARE) as u64;
        if round_nodes < self.smallest_round {
            self.usual.iterate(iteration);
        } else if let Some(search) = self.search(&self.run(round_nodes, iteration), iteration) {
            search.iterate(iteration);
        }
    }
}

impl<'a> Race<'a> {
    pub fn new(
        tables: &'a Additive,
        automaton: &'a Automaton,
        position: &'a Position,
    ) -> Result<Self, Damage> {
        let usual = additive_tree::search(tables, &USUAL, automaton, position)?;
        Ok(Self { tables, automaton, position, usual, smallest_round: SMALLEST_ROUND })
    }

    fn search(&self, views: &[usize], real: &Iteration) -> Option<Box<dyn Search + '_>> {
        let search = additive_tree::search(self.tables, views, self.automaton, self.position);
        search.map_err(|damage| real.halt(Ending::Damaged(damage))).ok()
    }

    /// Each round gives one place in the team to the partition that helps most there, and drops
    /// those that help least. Fewer runners then afford the next round a higher bound.
    pub fn run(&self, round_nodes: u64, iteration: &Iteration) -> Vec<usize> {
        let mut runners: Vec<usize> = (0..self.tables.partitions.len()).collect();
        let (mut team, mut bound) = (USUAL.to_vec(), self.lower_bound());
        for _ in 0..ROUNDS {
            let each = round_nodes / runners.len() as u64;
            while bound + 4 < iteration.bound
                && self.trial(&team, bound + 2, each, iteration).is_some()
            {
                bound += 2;
            }
            // The longest-serving member must win its place again.
            if team.len() == MAX_VIEWS {
                runners.push(team.remove(0));
            }
            runners.retain(|view| !team.contains(view));
            let results = Mutex::new(Vec::new());
            iteration.share(runners, |view| {
                let nodes = self.trial(&[&team[..], &[view]].concat(), bound, 8 * each, iteration);
                lock(&results).push((nodes.unwrap_or(u64::MAX), view));
            });
            let mut results = std::mem::take(&mut *lock(&results));
            results.sort_unstable();
            let mut ranked = results.iter().map(|&(_, view)| view);
            team.extend(ranked.next());
            runners = ranked.take(results.len() / 2).collect();
            if runners.is_empty() {
                break;
            }
        }
        // The first view cuts most children, and spares the others their look-ups.
        team.sort_by_cached_key(|&view| {
            self.trial(&[view], bound, round_nodes, iteration).unwrap_or(u64::MAX)
        });
        team
    }

    /// The nodes of an iteration, or `None` if they are more than `most_nodes`.
    fn trial(
        &self,
        views: &[usize],
        bound: usize,
        most_nodes: u64,
        real: &Iteration,
    ) -> Option<u64> {
        let control = real.control.serial();
        let mut trial = Iteration::new(bound, 0, most_nodes, &control);
        trial.prefix = real.prefix;
        let (ending, nodes) = trial.run(&*self.search(views, real)?);
        real.count(nodes);
        (ending == Ending::Exhausted).then_some(nodes)
    }
}
