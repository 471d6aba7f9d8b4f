//! Every method on many boards, as the means that a paper's table gives.

use serde::Serialize;
use taquin::{Board, Effort, Error, Goal, Metric, Options, Solver, Stopped};

use crate::compare::{Contender, Row, contenders};

/// How a contender did. The means are over the boards that it solved.
#[derive(Serialize)]
#[expect(missing_docs)]
pub struct Means {
    #[serde(flatten)]
    pub contender: Contender,
    pub boards: usize,
    pub solved: usize,
    /// With a proof.
    pub optimal: usize,
    pub length: Option<f64>,
    pub expanded: Option<f64>,
    pub generated: Option<f64>,
    pub peak_frontier: Option<f64>,
    pub seconds: Option<f64>,
}

/// For each contender that applies to all the `puzzles`, which must be solvable. An interruption
/// leaves out the contenders that have not done them all.
pub fn means(
    solver: &Solver,
    puzzles: &[(Board, Goal)],
    metric: Metric,
    options: &Options,
) -> Result<Vec<Means>, Error> {
    let fewest = puzzles.iter().map(|it| contenders(&it.0, metric)).min_by_key(Vec::len);
    let mut all = Vec::new();
    for contender in fewest.unwrap_or_default() {
        let mut solved = Vec::new();
        for (board, goal) in puzzles {
            let row = contender.run(solver, board, &options.clone().goal(goal.clone()), 0)?;
            if row.stopped == Stopped::Interrupted {
                return Ok(all);
            }
            solved.extend(row.length.map(|_| row));
        }
        let mean = |figure: &dyn Fn(&Row) -> Option<f64>| {
            let sum = solved.iter().map(figure).sum::<Option<f64>>();
            sum.filter(|_| !solved.is_empty()).map(|sum| sum / solved.len() as f64)
        };
        let of_effort =
            |count: fn(&Effort) -> u64| mean(&|it| Some(count(it.effort.as_ref()?) as f64));
        all.push(Means {
            contender,
            boards: puzzles.len(),
            solved: solved.len(),
            optimal: solved.iter().filter(|it| it.length == Some(it.lower_bound)).count(),
            length: mean(&|it| Some(it.length? as f64)),
            expanded: of_effort(Effort::expanded),
            generated: mean(&|it| Some(it.generated as f64)),
            peak_frontier: of_effort(Effort::peak_frontier),
            seconds: mean(&|it| Some(it.seconds)),
        });
    }
    Ok(all)
}
