//! Every method on one board, side by side.

use serde::Serialize;
use taquin::{Board, Effort, Error, Heuristic, Method, Metric, Options, Outcome, Solver, Stopped};
use web_time::Instant;

use crate::answer::{Counts, Text};

/// The usual example of weighted A*.
const WEIGHT: f64 = 2.0;

/// One way to search, as the options that choose it.
#[derive(Clone, Copy)]
pub struct Contender {
    /// The method.
    pub method: Method,
    /// For a method that is guided by one.
    pub heuristic: Option<Heuristic>,
    /// For weighted A*.
    pub weight: Option<f64>,
}

/// Those that apply to a board in a metric, the plainest first.
pub fn contenders(board: &Board, metric: Metric) -> Vec<Contender> {
    use {Heuristic::*, Method::*};
    let plain = |method| Contender { method, heuristic: None, weight: None };
    let guided = |method, heuristic| Contender { heuristic: Some(heuristic), ..plain(method) };
    let mut all = vec![
        plain(Bfs),
        plain(Dfs),
        plain(Iddfs),
        guided(Greedy, Manhattan),
        guided(Astar, Misplaced),
        guided(Astar, Manhattan),
        guided(Astar, Conflict),
        Contender { weight: Some(WEIGHT), ..guided(Astar, Manhattan) },
        guided(Ida, Manhattan),
        guided(Ida, Conflict),
        plain(Human),
        plain(Reduce),
        plain(Beam),
        plain(Method::Auto),
    ];
    all.retain(|it| metric == Metric::Single || it.heuristic != Some(Conflict));
    all.retain(|it| it.method != Human || !board.is_shaped());
    all
}

/// How a contender did. It serialises as one of `compare`'s JSON objects.
#[expect(missing_docs)]
pub struct Row {
    pub contender: Contender,
    pub length: Option<usize>,
    pub lower_bound: usize,
    pub stopped: Stopped,
    pub generated: u64,
    pub effort: Option<Effort>,
    pub seconds: f64,
}

impl Contender {
    /// Keeps `trace` expansions of a textbook search. The board must be solvable.
    pub fn run(
        self,
        solver: &Solver,
        board: &Board,
        options: &Options,
        trace: usize,
    ) -> Result<Row, Error> {
        let options =
            options.clone().method(self.method).heuristic(self.heuristic.unwrap_or_default());
        let options = self.weight.into_iter().fold(options, Options::weight);
        let traced = options.clone().trace(trace);
        let (options, start) =
            (if traced.validate().is_ok() { traced } else { options }, Instant::now());
        let outcome = solver.solve(board, &options)?;
        let seconds = start.elapsed().as_micros() as f64 / 1e6;
        let (length, lower_bound, stopped, generated, effort) = match &outcome {
            Outcome::Solved(it) => {
                (Some(it.length()), it.lower_bound(), it.stopped(), it.nodes(), it.effort())
            }
            Outcome::Limit(it) => (None, it.lower_bound(), it.stopped(), it.nodes(), it.effort()),
            Outcome::Unsolvable(why) => {
                return Err(Error::InvalidBoard(format!("unsolvable: {why}")));
            }
        };
        Ok(Row {
            contender: self,
            length,
            lower_bound,
            stopped,
            generated,
            effort: effort.cloned(),
            seconds,
        })
    }
}

impl Row {
    /// `optimal` with a proof, `solved` without, or the limit that came first.
    pub fn status(&self) -> String {
        match self.length {
            Some(length) if length == self.lower_bound => "optimal".to_owned(),
            Some(_) => "solved".to_owned(),
            None => self.stopped.to_string(),
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    method: Text<Method>,
    heuristic: Option<Text<Heuristic>>,
    weight: Option<f64>,
    status: String,
    length: Option<usize>,
    lower_bound: usize,
    generated: u64,
    seconds: f64,
    #[serde(flatten)]
    counts: Option<Counts<'a>>,
}

impl Serialize for Row {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            contender: Contender { method, heuristic, weight },
            length,
            lower_bound,
            generated,
            seconds,
            ..
        } = *self;
        let (method, heuristic, counts) =
            (Text(method), heuristic.map(Text), self.effort.as_ref().map(Counts::from));
        Json {
            method,
            heuristic,
            weight,
            status: self.status(),
            length,
            lower_bound,
            generated,
            seconds,
            counts,
        }
        .serialize(serializer)
    }
}
