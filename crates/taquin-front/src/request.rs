//! A binding's request: its arguments as JSON values, checked once and typed from then on.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use serde_json::{Map, Value};
use taquin::{
    Board, Goal, Goals, Heuristic, Labels, Method, Metric, Notation, Options, Reader, Size,
};

use crate::array::{self, plain_text};
use crate::refusal::Refusal;
use crate::units::{parse_memory, parse_threads, parse_time, parse_whole};
use crate::wording::Voice;

/// A request's board, as it was read.
pub struct Posed {
    /// With tiles from 1.
    pub board: Board,
    /// The one asked for, else the input's own, else the default.
    pub goal: Goal,
    /// Whether the goal is the input's own.
    pub has_own_goal: bool,
    /// What the user should hear about how it was read.
    pub notices: Vec<String>,
}

/// Each field is the argument of its name. One that is left out takes its default.
#[expect(missing_docs)]
pub struct Request {
    voice: Voice,
    board: Option<Value>,
    goal: Option<Value>,
    method: Method,
    heuristic: Heuristic,
    width: Option<usize>,
    optimal: bool,
    pub size: Option<Size>,
    pub metric: Metric,
    pub notation: Notation,
    pub time_limit: Option<Duration>,
    pub threads: Option<NonZeroUsize>,
    pub memory: Option<u64>,
    pub seed: u64,
    pub count: usize,
    pub distance: Option<usize>,
}

struct Arguments(Map<String, Value>);

impl Arguments {
    /// A number may also come as text, and a size as its sides.
    fn parsed_by<T, E: Display>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Refusal> {
        let text = |value: &Value| match value {
            Value::Array(sides) if name == "size" => {
                sides.iter().map(plain_text).collect::<Vec<_>>().join("x")
            }
            _ => plain_text(value),
        };
        self.0
            .get(name)
            .map(|value| parse(&text(value)).map_err(|error| Refusal::argument(name, error)))
            .transpose()
    }

    fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        self.parsed_by(name, str::parse)
    }

    fn choice<T: FromStr<Err: Display> + Default>(&self, name: &str) -> Result<T, Refusal> {
        Ok(self.parsed(name)?.unwrap_or_default())
    }
}

impl Request {
    /// From a JSON object.
    pub fn new(json: &str, voice: Voice) -> Result<Self, Refusal> {
        let mut given = Arguments(
            serde_json::from_str(json).map_err(|error| Refusal::argument("arguments", error))?,
        );
        // Python and JavaScript spell it differently, and an error names it as it was given.
        let [snake, camel] =
            ["time_limit", "timeLimit"].map(|name| given.parsed_by(name, parse_time));
        Ok(Self {
            voice,
            board: given.0.remove("board"),
            goal: given.0.remove("goal"),
            method: given.choice("method")?,
            heuristic: given.choice("heuristic")?,
            width: given.parsed_by("width", parse_whole)?,
            optimal: given
                .parsed_by("optimal", |text| {
                    text.parse().map_err(|_| "it is either true or false")
                })?
                .unwrap_or(false),
            size: given.parsed("size")?,
            metric: given.choice("metric")?,
            notation: given.choice("notation")?,
            time_limit: snake?.or(camel?),
            threads: given.parsed_by("threads", parse_threads)?,
            memory: given.parsed_by("memory", parse_memory)?,
            seed: given.parsed_by("seed", parse_whole)?.unwrap_or(0),
            count: given.parsed_by("count", parse_whole)?.unwrap_or(0),
            distance: given.parsed_by("distance", parse_whole)?,
        })
    }

    /// For the boards of this request.
    pub fn reader(&self) -> Reader {
        Reader::new(self.size).goals(match &self.goal {
            None => Goals::Titled,
            Some(goal) if is_next(goal) => Goals::Next,
            Some(_) => Goals::Ignored,
        })
    }

    /// Reads the board and its goal.
    pub fn posed(&self) -> Result<Posed, Refusal> {
        let mut reader = self.reader();
        let entry = array::read(
            self.board.as_ref().unwrap_or(&"".into()),
            self.size,
            &mut reader,
            self.voice,
        )?;
        let mut notices = self.notices(&mut reader);
        notices.extend(
            (entry.labels() != Labels::default()).then(|| "tiles are renumbered from 1".to_owned()),
        );
        let goal = match entry.goal() {
            Some(goal) => goal.clone(),
            None => self.read_goal(entry.board().size(), &mut notices)?,
        };
        Ok(Posed { has_own_goal: entry.goal().is_some(), board: entry.into_board(), goal, notices })
    }

    /// Those that `reader` has, in this front end's words.
    pub fn notices(&self, reader: &mut Reader) -> Vec<String> {
        reader.drain_notices().iter().map(|notice| self.voice.notice(notice)).collect()
    }

    /// The goal for boards of `size` that have none of their own.
    pub fn goal(&self, size: Size) -> Result<Goal, Refusal> {
        self.read_goal(size, &mut Vec::new())
    }

    fn read_goal(&self, size: Size, notices: &mut Vec<String>) -> Result<Goal, Refusal> {
        let Some(given) = &self.goal else { return Ok(Goal::default()) };
        if is_next(given) {
            return Err(Refusal::argument(
                "goal",
                "\"next\" needs text in which a goal follows the board",
            ));
        } else if let Some(Ok(named @ (Goal::Last | Goal::First | Goal::Snail))) =
            given.as_str().map(|text| Goal::read(text, None))
        {
            return Ok(named);
        }
        let mut reader = Reader::new(Some(size));
        let entry = array::read(given, Some(size), &mut reader, self.voice)
            .map_err(|why| Refusal::argument("goal", why))?;
        notices.extend(self.notices(&mut reader).iter().map(|notice| format!("goal: {notice}")));
        Ok(entry.goal().cloned().unwrap_or_else(|| Goal::Board(entry.into_board())))
    }

    /// The options for boards with this goal.
    pub fn options(&self, goal: Goal) -> Options {
        let options = Options::new().goal(goal).metric(self.metric).optimal(self.optimal);
        let options = options.method(self.method).heuristic(self.heuristic);
        let options = self.width.into_iter().fold(options, Options::width);
        self.time_limit.into_iter().fold(options, Options::time_limit)
    }
}

fn is_next(goal: &Value) -> bool {
    goal.as_str().is_some_and(|text| text.eq_ignore_ascii_case("next"))
}

#[test]
fn an_array_is_read_in_its_own_shape() {
    let read =
        |board: &str| Request::new(&format!(r#"{{"board":{board}}}"#), Voice::Python)?.posed();
    for board in [
        "[[1,2],[0,3]]",
        "[1,2,0,3]",
        "[[1,2],[null,3]]",
        "[[1,2],[4,3]]",
        "[1.0,2,-1,3]",
        "[[[1,2],[0,3]]]",
        r#"[["a","b"],[" ","c"]]"#,
        r#"["12","03"]"#,
        r#""12/03""#,
    ] {
        assert_eq!(read(board).unwrap().board.to_string(), "1 2/0 3", "{board}");
    }
    for (board, cause) in [
        ("[[123],[405]]", "row 1, column 1: tiles 123, 405 are out of range"),
        ("[9,1,2,3,4,5,6,7,8,0]", "size=(rows, cols)"),
        ("[[0,1],[0,1,2],[1,0,3]]", "row 2"),
        (r#"[[1,2],[0,"3 4"]]"#, "row 2, column 2"),
    ] {
        assert!(read(board).is_err_and(|why| why.message.contains(cause)), "{board}");
    }
}
