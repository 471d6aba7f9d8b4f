//! Questions about one board that Python and JavaScript ask alike, answered in JSON.

use serde::Serialize;
use serde_json::{Value, json};
use taquin::{Guide, Labels, Options, Outcome, Solver};

use crate::answer::{Slides, inspection};
use crate::compare::contenders;
use crate::refusal::Refusal;
use crate::request::{Posed, Request};
use crate::verdict::Verdict;

/// The text of an answer.
pub fn text(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("an answer has only text for keys")
}

/// What the command's `inspect` prints.
pub fn inspect(posed: &Posed) -> Result<Value, Refusal> {
    Ok(json!(inspection(&posed.board, &posed.goal, None)?))
}

/// What the command's `check --shorten` prints.
pub fn check(
    request: &Request,
    posed: &Posed,
    solver: &Solver,
    options: &Options,
) -> Result<String, Refusal> {
    let replay = request.replay(posed)?;
    let notation = replay.notation();
    let mut verdict = Verdict::new(&posed.board, &posed.goal, replay)?;
    verdict.timing = posed.timing;
    verdict.search(solver, options, request.judging.phases)?;
    Ok(text(&verdict.json((request.metric(), notation), true, request.voice)))
}

/// What the command's `compare` prints, as one list.
pub fn compare(
    request: &Request,
    posed: &Posed,
    solver: &Solver,
    options: &Options,
) -> Result<String, Refusal> {
    let run = |contender: crate::compare::Contender| {
        contender.run(solver, &posed.board, options, request.tracing.trace.unwrap_or(0))
    };
    Ok(text(
        &contenders(&posed.board, request.metric())
            .into_iter()
            .map(run)
            .collect::<Result<Vec<_>, _>>()?,
    ))
}

/// The next move, or null on a solved board.
pub fn hint(
    request: &Request,
    posed: &Posed,
    (solver, guide): (&Solver, &mut Guide),
    options: &Options,
) -> Result<Outcome<String>, Refusal> {
    if let Some((start, replay)) = request.known_solution()? {
        guide.follow(&start, replay.moves(), options)?;
    }
    let hint = match guide.hint(solver, &posed.board, options)? {
        Outcome::Solved(hint) => hint,
        Outcome::Unsolvable(why) => return Ok(Outcome::Unsolvable(why)),
        Outcome::Limit(limit) => return Ok(Outcome::Limit(limit)),
    };
    let hint = hint.map(|hint| {
        let (slide, plan) = (hint.slide(), hint.plan());
        let mut answer = json!({
            "direction": slide.direction.to_string(),
            "tiles": posed.board.clone().push(slide),
            "length": plan.length(),
            "optimal": plan.is_optimal(),
        });
        if let Some(slides) = Slides::new(&posed.board, &plan.moves()[..slide.tiles]) {
            answer["slides"] = json!(slides);
        }
        if let Some(stage) = plan.stages().first().filter(|_| request.study.is_lesson()) {
            answer["title"] = stage.title(Labels::default()).into();
            answer["reason"] = stage.reason(Labels::default()).into();
        }
        answer
    });
    Ok(Outcome::Solved(text(&hint)))
}
