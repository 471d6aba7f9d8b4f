//! One iteration of IDA*: what its threads share.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;

use crate::control::{Control, Event, Instant, Stopped};
use crate::pool::{Pool, lock};
use crate::puzzle::Move;
use crate::tables::damage::Damage;
use crate::tables::policy::NODES_PER_SECOND;

/// A search reports to its [`Iteration`] after about this many nodes.
pub(crate) const NODES_PER_REPORT: u64 = 1 << 12;
/// Below this many nodes, waking other threads costs more than it saves.
const NODES_WORTH_SHARING: u64 = 20_000;
/// From so many on, even one thread takes subtrees, since a sample of them tells the time left.
const NODES_WORTH_SAMPLING: u64 = 10_000_000;
/// The sample has one subtree in so many.
const SAMPLE_STRIDE: usize = 12;
const PROGRESS_EVERY: Duration = Duration::from_millis(100);
/// The usual pace counts as so many nodes beside those that have been timed.
const PRIOR_NODES: f64 = 1e6;

/// A complete search of one board for solutions within a bound.
pub(crate) trait Search: Send + Sync {
    /// No solution is shorter. For single-tile moves it has the parity of every solution.
    fn lower_bound(&self) -> usize;

    /// Tries every way to solve the board in `iteration.bound` moves, given that fewer cannot.
    fn iterate(&self, iteration: &Iteration) -> Searched;

    /// The same where fewer moves may do. A search that would miss those solutions must refuse.
    fn leap(&self, iteration: &Iteration) -> Searched {
        Err(iteration.halt(Ending::OutOfNodes))
    }

    /// Whether an iteration of this size that holds a solution finds it after a small part of that.
    fn finds_early(&self, _expected_nodes: u64) -> bool {
        false
    }

    /// The work of an iteration at `bound`, if the search can tell.
    fn forecast(&self, _bound: usize, _control: &Control) -> Option<u64> {
        None
    }
}

/// Only a search that says it has finished can raise a bound.
pub(crate) type Searched = Result<Finished, Halted>;

/// A search's word that it has tried all that it was given.
#[derive(Debug)]
pub(crate) struct Finished;

/// An iteration's word that it knows why its search must end. Nothing else can make one.
#[derive(Debug)]
pub(crate) struct Halted(());

/// What an iteration took.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spent {
    pub nodes: u64,
    /// The same in nodes of the usual cost.
    pub work: u64,
}

/// How an iteration ended.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// One solution, or all if the iteration asked for all.
    Found(Vec<Vec<Move>>),
    /// The whole tree was searched, and holds no solution.
    Exhausted,
    OutOfNodes,
    /// It was not begun, because it would take this much, which is far more than was expected.
    Underestimated {
        work: u64,
    },
    Stopped(Stopped),
    Damaged(Damage),
}

pub(crate) struct Iteration<'a> {
    pub bound: usize,
    pub wants_all: bool,
    /// Only solutions that begin with these moves are tried.
    pub prefix: &'a [Move],
    /// In a cluster, the threads among which the iteration's branches are shared. They all search
    /// from the start.
    pub sharers: Option<usize>,
    /// Its memory is what tables leave.
    pub control: &'a Control<'a>,
    expected_nodes: AtomicU64,
    /// What a sample of the subtrees makes of them, or 0.
    sampled_nodes: AtomicU64,
    is_preparing: AtomicBool,
    most_work: AtomicU64,
    /// The bits of an `f64`.
    node_cost: AtomicU64,
    start: Instant,
    nodes: AtomicU64,
    halted: AtomicBool,
    shared: Mutex<Shared>,
}

#[derive(Default)]
struct Shared {
    solutions: Vec<Vec<Move>>,
    cut_short: Option<Ending>,
    last_progress: Duration,
    /// The time and the nodes when planning ended. Its nodes are far slower than the search's.
    planned: (Duration, u64),
}

impl<'a> Iteration<'a> {
    pub fn new(bound: usize, expected_nodes: u64, most_work: u64, control: &'a Control) -> Self {
        Self {
            bound,
            wants_all: false,
            prefix: &[],
            control,
            sharers: None,
            expected_nodes: expected_nodes.into(),
            sampled_nodes: AtomicU64::new(0),
            is_preparing: AtomicBool::new(false),
            most_work: most_work.into(),
            node_cost: 1f64.to_bits().into(),
            start: Instant::now(),
            nodes: AtomicU64::new(0),
            halted: AtomicBool::new(false),
            shared: Mutex::default(),
        }
    }

    pub fn run(self, search: impl FnOnce(&Self) -> Searched) -> (Ending, Spent) {
        let searched = search(&self);
        let Shared { solutions, cut_short, .. } = std::mem::take(&mut *lock(&self.shared));
        let ending = match (cut_short, searched) {
            (Some(ending), _) if self.wants_all || solutions.is_empty() => ending,
            _ if !solutions.is_empty() => Ending::Found(solutions),
            (_, Ok(Finished)) => Ending::Exhausted,
            (_, Err(Halted(()))) => unreachable!("an iteration halts for a solution or a cause"),
        };
        (ending, Spent { nodes: self.nodes(), work: self.work(self.nodes()) })
    }

    fn work(&self, nodes: u64) -> u64 {
        (nodes as f64 * f64::from_bits(self.node_cost.load(Ordering::Relaxed))) as u64
    }

    pub fn expected_nodes(&self) -> u64 {
        self.expected_nodes.load(Ordering::Relaxed)
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// Replaces the caller's guess: `nodes` more are to come, each `node_cost` times the usual.
    pub(super) fn expect(&self, nodes: f64, node_cost: f64) {
        self.expected_nodes.store(self.nodes().saturating_add(nodes as u64), Ordering::Relaxed);
        self.weigh(node_cost);
        self.restart_timing(0);
    }

    /// The pace is measured from now on, but for so many nodes that are yet to be counted.
    fn restart_timing(&self, uncounted: u64) {
        lock(&self.shared).planned = (self.start.elapsed(), self.nodes() + uncounted);
    }

    /// Says that a node takes so many times the usual.
    pub(super) fn weigh(&self, node_cost: f64) {
        self.node_cost.store(node_cost.to_bits(), Ordering::Relaxed);
    }

    /// The work that may still be done.
    pub fn work_left(&self) -> u64 {
        self.most_work.load(Ordering::Relaxed).saturating_sub(self.work(self.nodes()))
    }

    /// Does `work` that serves every branch, and so does not count toward this one's limit.
    pub(super) fn prepare<R>(&self, work: impl FnOnce() -> R) -> R {
        let (most_work, before) = (self.most_work.swap(u64::MAX, Ordering::Relaxed), self.nodes());
        self.is_preparing.store(true, Ordering::Relaxed);
        let result = work();
        self.is_preparing.store(false, Ordering::Relaxed);
        self.most_work
            .store(most_work.saturating_add(self.work(self.nodes() - before)), Ordering::Relaxed);
        result
    }

    pub fn go_on(&self) -> Result<(), Halted> {
        if self.halted.load(Ordering::Relaxed) { Err(Halted(())) } else { Ok(()) }
    }

    /// A list of all solutions gets the other half.
    pub(super) fn memory_for_filter(&self) -> u64 {
        self.control.memory >> u8::from(self.wants_all)
    }

    /// How many subtrees to cut the tree into, so that no thread idles for long.
    pub fn subtrees_wanted(&self) -> usize {
        let threads = self.control.pool.threads();
        if self.expected_nodes()
            < if threads == 1 { NODES_WORTH_SAMPLING } else { NODES_WORTH_SHARING }
        {
            return 1;
        }
        (self.expected_nodes() / 5_000).clamp(16 * threads as u64, 1024 * threads as u64) as usize
    }

    pub(super) fn threads_wanted(&self) -> usize {
        if self.subtrees_wanted() == 1 { 1 } else { self.control.pool.threads() }
    }

    /// Has each thread `search` subtrees for as long as any are left. An even sample of them comes
    /// first, and what that takes tells what all will.
    pub(super) fn share_sampling<T: Send>(
        &self,
        subtrees: Vec<T>,
        search: impl Fn(&mut dyn Iterator<Item = T>) -> Searched + Sync,
    ) -> Searched {
        let (count, before) = (subtrees.len(), self.nodes());
        let is_sampled = |it: &(usize, T)| {
            it.0 % SAMPLE_STRIDE == SAMPLE_STRIDE / 2
                && self.expected_nodes() >= NODES_WORTH_SAMPLING
        };
        let (sample, rest): (Vec<_>, Vec<_>) =
            subtrees.into_iter().enumerate().partition(is_sampled);
        let taken = sample.len();
        let conclude = std::iter::from_fn(move || {
            let all =
                before + ((self.nodes() - before) * count as u64).checked_div(taken as u64)?;
            // What is being prepared comes before the rest of the iteration.
            let least =
                if self.is_preparing.load(Ordering::Relaxed) { self.expected_nodes() } else { 0 };
            self.sampled_nodes.store(all.max(least), Ordering::Relaxed);
            None
        });
        let subtrees = Mutex::new(sample.into_iter().chain(conclude).chain(rest));
        let threads = vec![(); count.min(self.threads_wanted())];
        self.share(threads, |()| {
            search(&mut std::iter::from_fn(|| Some(lock(&subtrees).next()?.1)))
        })
    }

    /// Of the whole iteration, as far as can be told now.
    pub(super) fn likely_nodes(&self) -> u64 {
        Some(self.sampled_nodes.load(Ordering::Relaxed))
            .filter(|&it| it > 0)
            .unwrap_or(self.expected_nodes())
    }

    /// Runs `search` on the subtrees, in order, until the iteration halts. It takes all threads, if
    /// the iteration is long enough for that.
    pub fn share<T: Send>(
        &self,
        subtrees: Vec<T>,
        search: impl Fn(T) -> Searched + Sync,
    ) -> Searched {
        self.share_among(Pool::new(self.threads_wanted()), subtrees, search)
    }

    pub fn share_among<T: Send>(
        &self,
        pool: Pool,
        subtrees: Vec<T>,
        search: impl Fn(T) -> Searched + Sync,
    ) -> Searched {
        let unfinished = AtomicUsize::new(subtrees.len());
        pool.for_each(subtrees.into_iter().take_while(|_| self.go_on().is_ok()), |subtree| {
            if let Ok(Finished) = search(subtree) {
                unfinished.fetch_sub(1, Ordering::Relaxed);
            }
        });
        if unfinished.into_inner() == 0 { Ok(Finished) } else { Err(Halted(())) }
    }

    pub fn count(&self, nodes: u64) -> Result<(), Halted> {
        let before = self.nodes.fetch_add(nodes, Ordering::Relaxed);
        let nodes = before + nodes;
        if self.work(nodes) > self.most_work.load(Ordering::Relaxed) {
            self.halt(Ending::OutOfNodes);
        } else if nodes / NODES_PER_REPORT != before / NODES_PER_REPORT {
            match self.control.check() {
                Err(stopped) => return Err(self.halt(Ending::Stopped(stopped))),
                Ok(()) if nodes >> 18 != before >> 18 => self.show_progress(nodes),
                Ok(()) => {}
            }
        }
        self.go_on()
    }

    /// Does [`count`](Self::count) for the nodes of planning.
    pub(super) fn count_planning(&self, nodes: u64) -> Result<(), Halted> {
        self.restart_timing(nodes);
        self.count(nodes)
    }

    /// Records a solution.
    pub fn found(&self, moves: Vec<Move>) -> Result<(), Halted> {
        // Room for the list to double, and for the caller to write the solutions out.
        let bytes_each = 3 * (moves.len() as u64 + 48);
        let solutions = {
            let mut shared = lock(&self.shared);
            shared.solutions.push(moves);
            shared.solutions.len() as u64
        };
        if !self.wants_all {
            self.halted.store(true, Ordering::Relaxed);
        } else if solutions * bytes_each > self.control.memory - self.memory_for_filter() {
            self.halt(Ending::Stopped(Stopped::MemoryLimit));
        }
        self.go_on()
    }

    pub fn halt(&self, ending: Ending) -> Halted {
        lock(&self.shared).cut_short.get_or_insert(ending);
        self.halted.store(true, Ordering::Relaxed);
        Halted(())
    }

    fn show_progress(&self, nodes: u64) {
        let elapsed = self.start.elapsed();
        let mut shared = lock(&self.shared);
        if elapsed < shared.last_progress + PROGRESS_EVERY {
            return;
        }
        shared.last_progress = elapsed;
        let timed =
            (elapsed.saturating_sub(shared.planned.0), nodes.saturating_sub(shared.planned.1));
        drop(shared);
        let estimate = elapsed + time_for(self.likely_nodes().saturating_sub(nodes), timed);
        self.control.report(Event::Iteration { depth: self.bound, nodes, elapsed, estimate });
    }
}

/// What `nodes` will take, given the time that some others took.
fn time_for(nodes: u64, (time, timed): (Duration, u64)) -> Duration {
    let pace = (time.as_secs_f64() + PRIOR_NODES / NODES_PER_SECOND) / (timed as f64 + PRIOR_NODES);
    Duration::from_secs_f64((pace * nodes as f64).min(u32::MAX.into()))
}

#[test]
fn the_time_left_follows_the_pace_once_there_is_one() {
    let seconds =
        |time, timed| time_for(4_000_000_000, (Duration::from_secs(time), timed)).as_secs();
    assert!((99..=101).contains(&seconds(0, 0)));
    assert!((780..=800).contains(&seconds(20, 100_000_000)));
}
