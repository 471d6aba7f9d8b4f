//! Raising the lower bound with IDA*, on the best tables that the work has paid for.

use super::Heuristic;
use super::run::Run;
use super::shelf::{Grant, NODES_PER_SECOND, Need};
use crate::board::Move;
use crate::control::{Control, Instant, Stopped};
use crate::exact::{self, Descent, Estimate, Iteration, Plain, Search, Verdict};
use crate::tables::Kind;

/// What the finished iterations say about the next one.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    /// The nodes of the last iteration and of the one before.
    nodes: [u64; 2],
    /// The best rate seen, in nodes per second.
    rate: Option<f64>,
}

impl Pace {
    pub fn next_nodes(self) -> u64 {
        let [last, before] = self.nodes.map(|nodes| nodes as f64);
        // Early iterations grow erratically, and faster than later ones.
        let growth = if before < 1e3 { 8.0 } else { (last / before).clamp(2.0, 12.0) };
        (last * growth) as u64
    }

    pub fn next_seconds(self) -> f64 {
        self.next_nodes() as f64 / self.rate.unwrap_or(NODES_PER_SECOND / 2.0)
    }

    fn record(&mut self, nodes: u64, seconds: f64) {
        self.nodes = [nodes, self.nodes[0]];
        if seconds > 1e-3 {
            self.rate = Some(self.rate.unwrap_or(0.0).max(nodes as f64 / seconds));
        }
    }
}

impl Run<'_> {
    /// Runs iterations until the proof, or until the next would pass `most_nodes`.
    pub fn prove(&mut self, most_nodes: u64) -> Result<(), Stopped> {
        let last_node = self.nodes.saturating_add(most_nodes);
        while !self.is_proven() && self.nodes.saturating_add(self.pace.next_nodes()) < last_node {
            self.prove_on_one_grant(last_node, last_node)?;
        }
        Ok(())
    }

    /// Gets stronger tables instead if they fall due on the way.
    pub fn prove_one_iteration(&mut self) -> Result<(), Stopped> {
        self.prove_on_one_grant(0, u64::MAX)
    }

    fn prove_on_one_grant(&mut self, begin_by: u64, last_node: u64) -> Result<(), Stopped> {
        let grant = self.grant(self.pace.next_nodes())?;
        let start = self.nodes;
        let last_node = last_node.min(start.saturating_add(grant.nodes_allowed));
        let ended = self.with_search(&grant, false, |run, search| {
            run.iterate(search, begin_by.min(last_node), last_node)
        });
        self.charge(self.nodes - start);
        ended
    }

    /// Counts work toward stronger tables.
    pub fn charge(&self, nodes: u64) {
        let kind = Kind::of(&self.position, self.metric);
        if kind.has_tables() {
            self.solver.shelf.charge(kind, nodes);
        }
    }

    /// Runs at least one iteration, and more while they are expected to end by node `begin_by`.
    /// Gives up at `last_node`.
    fn iterate(
        &mut self,
        search: &dyn Search,
        begin_by: u64,
        last_node: u64,
    ) -> Result<(), Stopped> {
        if search.lower_bound() > self.lower_bound {
            self.raise(search.lower_bound());
            self.pace.nodes = [0; 2];
        }
        while !self.is_proven() {
            let (control, start) = (self.control, Instant::now());
            let (expected, allowed) =
                (self.pace.next_nodes(), last_node.saturating_sub(self.nodes));
            let (verdict, nodes) =
                Iteration::new(self.lower_bound, expected, allowed, &control).run(search);
            self.nodes += nodes;
            match verdict {
                Verdict::Found(mut solutions) => self.offer(solutions.swap_remove(0)),
                Verdict::Exhausted => {
                    self.pace.record(nodes, start.elapsed().as_secs_f64());
                    self.raise(self.lower_bound + self.metric.stride());
                }
                Verdict::OutOfNodes => break,
                Verdict::Stopped(stopped) => return Err(stopped),
            }
            if self.nodes.saturating_add(self.pace.next_nodes()) >= begin_by {
                break;
            }
        }
        Ok(())
    }

    pub fn descend_table(&mut self) -> Result<(), Stopped> {
        // This is the first solution, which no limit may cut short.
        let (verdict, nodes) = self.with_complete_table(|table, start| {
            Iteration::new(table.distance(start), 0, u64::MAX, &Control::unlimited())
                .run(&Descent { table, start })
        });
        self.nodes += nodes;
        if let Verdict::Found(mut solutions) = verdict {
            self.raise(self.metric.length(&solutions[0]));
            self.offer(solutions.swap_remove(0));
        }
        Ok(())
    }

    /// Every solution as short as the proven one.
    pub fn list_shortest(&mut self) -> Result<Vec<Vec<Move>>, Stopped> {
        let control = self.spare_control();
        let mut iteration =
            Iteration::new(self.lower_bound, self.pace.next_nodes(), u64::MAX, &control);
        iteration.wants_all = true;
        let (verdict, nodes) = if self.uses_complete_table() {
            self.with_complete_table(|table, start| iteration.run(&Descent { table, start }))
        } else {
            let grant = self.grant(self.pace.next_nodes())?;
            self.with_search(&grant, true, |_, search| iteration.run(search))
        };
        self.nodes += nodes;
        match verdict {
            Verdict::Found(solutions) => Ok(solutions),
            Verdict::Stopped(stopped) => Err(stopped),
            Verdict::Exhausted | Verdict::OutOfNodes => {
                unreachable!("a solution of this length is known")
            }
        }
    }

    pub fn grant(&self, expected_nodes: u64) -> Result<Grant, Stopped> {
        let kind = Kind::of(&self.position, self.metric);
        let insists = self.options.heuristic == Heuristic::Tables;
        if !kind.has_tables() || !insists && self.options.heuristic != Heuristic::Auto {
            return Ok(Grant { tables: None, nodes_allowed: u64::MAX });
        }
        let need = Need { expected_nodes, proof: self.proof, insists };
        let grant = self.solver.shelf.grant(kind, need, &self.control)?;
        if insists && grant.tables.is_none() { Err(Stopped::MemoryLimit) } else { Ok(grant) }
    }

    pub fn with_search<R>(
        &mut self,
        grant: &Grant,
        keep_all: bool,
        work: impl FnOnce(&mut Self, &dyn Search) -> R,
    ) -> R {
        let position = self.position.clone();
        match &grant.tables {
            Some(tables) => {
                exact::with_tables(tables, &position, keep_all, |search| work(self, search))
            }
            None => {
                let conflicts = self.options.heuristic != Heuristic::Manhattan;
                let search = Plain(Estimate::new(&position, self.metric, conflicts));
                work(self, &search)
            }
        }
    }
}
