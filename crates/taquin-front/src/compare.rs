//! Every method on one board, side by side.

use serde::Serialize;
use serde::ser::SerializeStruct;
use taquin::{
    Board, Effort, Error, Heuristic, Iteration, Method, Metric, Options, Outcome, Solver, Stopped,
};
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

impl Serialize for Contender {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Contender", 3)?;
        fields.serialize_field("method", &Text(self.method))?;
        fields.serialize_field("heuristic", &self.heuristic.map(Text))?;
        fields.serialize_field("weight", &self.weight)?;
        fields.end()
    }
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
    pub iterations: Vec<Iteration>,
    pub seconds: f64,
}

impl Contender {
    /// Only a textbook search follows the rules of `options`, and keeps `trace` expansions. The board
    /// must be solvable.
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
        let (options, start) = (
            if traced.validate().is_ok() { traced } else { options.usual_rules() },
            Instant::now(),
        );
        let outcome = solver.solve(board, &options)?;
        let seconds = start.elapsed().as_micros() as f64 / 1e6;
        let (length, lower_bound, stopped, generated, effort, iterations) = match &outcome {
            Outcome::Solved(it) => (
                Some(it.length()),
                it.lower_bound(),
                it.stopped(),
                it.nodes(),
                it.effort(),
                it.iterations(),
            ),
            Outcome::Limit(it) => {
                (None, it.lower_bound(), it.stopped(), it.nodes(), it.effort(), it.iterations())
            }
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
            iterations: iterations.to_vec(),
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
    #[serde(flatten)]
    contender: Contender,
    status: String,
    length: Option<usize>,
    lower_bound: usize,
    generated: u64,
    seconds: f64,
    #[serde(flatten)]
    counts: Counts<'a>,
}

impl Serialize for Row {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { contender, length, lower_bound, generated, seconds, .. } = *self;
        let (status, counts) = (self.status(), Counts::new(self.effort.as_ref(), &self.iterations));
        Json { contender, status, length, lower_bound, generated, seconds, counts }
            .serialize(serializer)
    }
}
