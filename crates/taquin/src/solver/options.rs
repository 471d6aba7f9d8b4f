//! What to ask of a solver.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::control::{Cancel, Event, Observer};
use crate::error::Error;
use crate::puzzle::{Goal, Metric, Move};
use crate::study::{GoalTest, Rules};

/// More would rank boards no differently.
const MOST_WEIGHT: f64 = 1e6;

/// How to search. `Human` is for learning the puzzle, and the others but `Auto` for study.
///
/// It prints as, and parses from, its name in lower case.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = Error, parse_err_fn = unknown_method)]
#[non_exhaustive]
pub enum Method {
    /// The best mix of the others for the board and the time.
    #[default]
    Auto,
    /// The way that people are taught, in [`Solution::stages`](crate::Solution::stages).
    Human,
    /// Fix an outer row or column, and repeat: instant and long.
    Reduce,
    /// Beam search: short, without a proof.
    Beam,
    /// Iterative-deepening A*: exact.
    Ida,
    /// Breadth-first search: exact, but it runs out of memory on all but easy boards.
    Bfs,
    /// Depth-first search: very long, if it finds a solution at all.
    Dfs,
    /// Iterative deepening without an estimate: exact, and slow.
    Iddfs,
    /// Greedy best-first search: quick and long.
    Greedy,
    /// A*: exact, unless its [weight](Options::weight) is over 1.
    Astar,
}

fn unknown_method(text: &str) -> Error {
    Error::unknown(text, "method", <Method as strum::VariantNames>::VARIANTS)
}

/// The lower bound that guides a search. It prints as, and parses from, its name in lower case.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = Error, parse_err_fn = unknown_heuristic)]
#[non_exhaustive]
pub enum Heuristic {
    /// Tables once the work calls for them, and until then linear conflicts. For A* and greedy
    /// search, Manhattan distance.
    #[default]
    Auto,
    /// The tiles that are not home.
    Misplaced,
    /// Each tile's rows and columns from home.
    Manhattan,
    /// Manhattan distance plus linear conflicts. Single-tile moves only.
    Conflict,
    /// Pattern tables, for boards of up to 36 cells, or 25 in the multi-tile metric.
    Tables,
}

fn unknown_heuristic(text: &str) -> Error {
    Error::unknown(text, "heuristic", <Heuristic as strum::VariantNames>::VARIANTS)
}

/// The goal, the metric, the limits and the method of a search.
///
/// ```
/// use std::time::Duration;
/// use taquin::{Goal, Options};
///
/// let options = Options::new().goal(Goal::Snail).time_limit(Duration::from_millis(200));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) goal: Goal,
    pub(crate) metric: Metric,
    pub(crate) method: Method,
    pub(crate) heuristic: Heuristic,
    pub(crate) width: Option<usize>,
    pub(crate) weight: Option<f64>,
    pub(crate) trace: Option<usize>,
    pub(crate) rules: Rules,
    pub(crate) optimal: bool,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) observer: Option<Arc<Observer>>,
}

impl Options {
    /// The time that [`Solver::solve`](crate::Solver::solve) takes at most, unless given a limit of
    /// time or nodes, or a width, or asked for a proof.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

    /// The goal `1 2 ... 0`, single-tile moves, and the automatic method.
    pub fn new() -> Self {
        Self::default()
    }

    /// The arrangement to reach.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// What counts as one move.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Forces a method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Forces the lower bound that guides IDA*, A* or greedy search.
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, ..self }
    }

    /// Makes [`Method::Beam`] run once at this width, with the same moves each time.
    pub fn width(self, width: usize) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Makes [`Method::Astar`] rank boards by g + `weight` x h. Over 1, the solution is at most so
    /// many times as long as the shortest.
    pub fn weight(self, weight: f64) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Keeps the first so many expansions of a textbook search, and their tree, in its [`Effort`](crate::Effort).
    /// With any number, [`Method::Ida`] is the textbook's too.
    pub fn trace(self, expansions: usize) -> Self {
        Self { trace: Some(expansions), ..self }
    }

    /// The order in which a textbook search tries the ways that a tile slides. Like the next two, it
    /// makes [`Method::Ida`] the textbook's.
    pub fn order(self, order: [Move; 4]) -> Self {
        Self { rules: Rules { order: Some(order), ..self.rules }, ..self }
    }

    /// When a textbook search tests for the goal.
    pub fn goal_test(self, when: GoalTest) -> Self {
        Self { rules: Rules { goal_test: Some(when), ..self.rules }, ..self }
    }

    /// Ends a textbook search that has generated so many boards, with no default time limit.
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { rules: Rules { node_limit: Some(nodes), ..self.rules }, ..self }
    }

    /// Takes back the order, the goal test and the node limit.
    pub fn usual_rules(self) -> Self {
        Self { rules: Rules::default(), ..self }
    }

    /// Goes on until the solution is proven shortest, with no default time limit, and allows large
    /// tables to be built.
    pub fn optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }

    /// The time for each board, table building included.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Lets `cancel` end the search early.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Calls `observer` with progress and notices, from any of the search's threads.
    pub fn on_event(self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Whether the options fit each other. Every search checks this too.
    pub fn validate(&self) -> Result<(), Error> {
        self.validate_for(self.optimal)
    }

    /// Whether they ask for a search of the `study` module.
    pub(crate) fn is_textbook(&self) -> bool {
        match self.method {
            Method::Bfs | Method::Dfs | Method::Iddfs | Method::Greedy | Method::Astar => true,
            Method::Ida if self.trace.is_some() || self.rules != Rules::default() => true,
            _ => self.heuristic == Heuristic::Misplaced,
        }
    }

    pub(crate) fn validate_for(&self, proof: bool) -> Result<(), Error> {
        use Method::*;
        let is_inexact = matches!(self.method, Reduce | Beam | Human | Dfs | Greedy);
        let fault = if proof && (is_inexact || self.weight > Some(1.0)) {
            "the reduce, beam, human, dfs and greedy methods and weights over 1 prove nothing: use auto, ida, bfs, iddfs, or astar"
        } else if proof && (self.method, self.rules.goal_test) == (Astar, Some(GoalTest::Generated))
        {
            "astar proves nothing if it tests boards for the goal as they are generated"
        } else if self.heuristic != Heuristic::Auto
            && !matches!(self.method, Auto | Ida | Greedy | Astar)
        {
            "a heuristic only applies to the auto, ida, greedy and astar methods"
        } else if self.heuristic == Heuristic::Tables && self.is_textbook() {
            "the textbook searches use no tables: take misplaced, manhattan or conflict"
        } else if self.trace.is_some() && !self.is_textbook() {
            "a trace only applies to the bfs, dfs, iddfs, greedy, astar and ida methods"
        } else if self.rules != Rules::default() && !self.is_textbook() {
            "an order, a goal test and a node limit only apply to the bfs, dfs, iddfs, greedy, astar and ida methods"
        } else if self.rules.order.is_some_and(|it| !Move::ALL.iter().all(|mv| it.contains(mv))) {
            "an order has each of the four directions once"
        } else if self.weight.is_some() && self.method != Astar {
            "a weight only applies to the astar method"
        } else if self
            .weight
            .is_some_and(|it| !it.is_sign_positive() || !(..=MOST_WEIGHT).contains(&it))
        {
            "the weight must be a number from 0 to 1000000"
        } else if self.heuristic == Heuristic::Conflict && self.metric != Metric::Single {
            "linear conflicts only hold for the single metric"
        } else if self.width.is_some() && self.method != Method::Beam {
            "a width only applies to the beam method"
        } else if self.width == Some(0) {
            "the width must be at least 1"
        } else {
            return Ok(());
        };
        Err(Error::InvalidOptions(fault.to_owned()))
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("goal", &self.goal)
            .field("metric", &self.metric)
            .field("method", &self.method)
            .field("heuristic", &self.heuristic)
            .field("width", &self.width)
            .field("weight", &self.weight)
            .field("trace", &self.trace)
            .field("rules", &self.rules)
            .field("optimal", &self.optimal)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}
