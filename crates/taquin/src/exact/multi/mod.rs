//! Exact search for multi-tile moves: from the start or by halves, whichever is cheaper.

mod half;
pub(super) mod lane_tree;
mod path;
mod split;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, OnceLock};

use half::Half;
use split::{Census, Split};

use super::batched::Batched;
use super::filter::{Filter, FilterMemory, Role};
use super::grid::End;
use super::iteration::{Ending, Halted, Iteration, Search, Searched};
use crate::control::Control;
use crate::pool::lock;
use crate::puzzle::Position;

/// The time of a half's node beside one of the usual search.
const NODE_COST: f64 = 0.3;
/// A cheaper iteration would not repay the census.
const NODES_WORTH_HALVING: f64 = 50_000.0;
/// To learn what the search from the start costs, it is tried until it takes this many nodes.
const NODES_THAT_TELL: u64 = 5_000;

pub(super) fn search(
    one_end: Arc<dyn Search>,
    position: &Position,
    filters: &FilterMemory,
) -> Arc<dyn Search> {
    if !half::serves(position.size) || position.is_solved() {
        return one_end;
    }
    let (position, filters, (measured, census, shared)) =
        (position.clone(), filters.clone(), Default::default());
    Arc::new(MultiSearch { one_end, position, filters, measured, census, shared })
}

struct MultiSearch {
    one_end: Arc<dyn Search>,
    position: Position,
    filters: FilterMemory,
    /// The bound and the nodes of the last whole iteration from the start.
    measured: Mutex<Option<(usize, u64)>>,
    census: OnceLock<Census>,
    /// Kept for the other branches of a cluster's iteration.
    shared: Mutex<Option<Arc<Noted>>>,
}

/// The half from the goal, done.
struct Noted {
    bound: usize,
    split: Split,
    filter: Filter,
}

impl Noted {
    /// `None` if the memory cannot be had.
    fn new(
        position: &Position,
        split: Split,
        filters: &FilterMemory,
        iteration: &Iteration,
    ) -> Result<Option<Self>, Halted> {
        let Ok(mut filter) = Filter::new(split.filter_bytes, filters, iteration) else {
            return Ok(None);
        };
        iteration.expect(split.nodes, NODE_COST);
        let role = Role::Noting(filter.writer());
        Batched(Half::new(position, End::Goal, split.allowances[End::Goal], role))
            .search(&[], iteration)?;
        Ok(Some(Self { bound: iteration.bound, split, filter }))
    }

    fn meet(&self, position: &Position, iteration: &Iteration) -> Searched {
        let (allowance, role) =
            (self.split.allowances[End::Start], Role::Meeting(self.filter.reader()));
        Batched(Half::new(position, End::Start, allowance, role))
            .search(iteration.prefix, iteration)
    }
}

impl MultiSearch {
    fn one_end_nodes(&self, bound: usize, control: &Control) -> f64 {
        let mut measured = lock(&self.measured);
        if measured.is_none() {
            let control = Control { observer: None, ..control.serial() };
            for lower in self.one_end.lower_bound()..bound {
                let (ending, spent) = Iteration::new(lower, 0, 8 * NODES_THAT_TELL, &control)
                    .run(|it| self.one_end.iterate(it));
                *measured = Some((lower, spent.nodes));
                if ending != Ending::Exhausted || spent.nodes > NODES_THAT_TELL {
                    break;
                }
            }
        }
        let growth =
            (((self.position.size.rows() - 1) * (self.position.size.cols() - 1)) as f64).sqrt();
        measured
            .map_or(0.0, |(known, nodes)| nodes as f64 * growth.powf(bound as f64 - known as f64))
    }

    /// `None` if the search from the start is cheaper.
    fn split(&self, bound: usize, room: u64, sharers: usize, control: &Control) -> Option<Split> {
        let one_end = Some(self.one_end_nodes(bound, control))
            .filter(|&nodes| nodes > NODES_WORTH_HALVING)?;
        let census = self.census.get_or_init(|| Census::new(&self.position));
        census
            .split(&self.position, bound, room, sharers)
            .filter(|split| split.nodes * NODE_COST < one_end / sharers as f64)
    }

    /// `None` if the iteration is not to be halved.
    fn prepare(&self, iteration: &Iteration) -> Result<Option<Arc<Noted>>, Halted> {
        let mut shared = lock(&self.shared);
        if let Some(noted) = shared.take().filter(|noted| noted.bound == iteration.bound) {
            return Ok(Some(shared.insert(noted).clone()));
        }
        let (room, sharers) = (self.filters.room(iteration), iteration.sharers.unwrap_or(1));
        let Some(split) = self.split(iteration.bound, room, sharers, iteration.control) else {
            return Ok(None);
        };
        let noted = Noted::new(&self.position, split, &self.filters, iteration)?.map(Arc::new);
        *shared = iteration.sharers.and(noted.clone());
        Ok(noted)
    }
}

impl Search for MultiSearch {
    fn lower_bound(&self) -> usize {
        self.one_end.lower_bound()
    }

    fn iterate(&self, iteration: &Iteration) -> Searched {
        if let Some(noted) = iteration.prepare(|| self.prepare(iteration))? {
            return noted.meet(&self.position, iteration);
        }
        let finished = self.one_end.iterate(iteration)?;
        if iteration.sharers.is_none() {
            *lock(&self.measured) = Some((iteration.bound, iteration.nodes()));
        }
        Ok(finished)
    }

    /// Only halves find shorter solutions too.
    fn leap(&self, iteration: &Iteration) -> Searched {
        match iteration.prepare(|| self.prepare(iteration))? {
            Some(noted) => noted.meet(&self.position, iteration),
            None => Err(iteration.halt(Ending::OutOfNodes)),
        }
    }

    fn forecast(&self, bound: usize, control: &Control) -> Option<u64> {
        let split = self.split(bound, self.filters.room_in(control.memory), 1, control)?;
        Some((split.nodes * NODE_COST) as u64)
    }
}
