//! A binding's request: its arguments as JSON values, checked once and typed from then on.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value};
use taquin::{
    Board, Columns, Deck, Draw, Entry, Generator, Goal, Heuristic, Labels, Method, Metric,
    MoveReader, Notation, Notice, Options, ReadError, Reader, Replay, Size, Stopped,
};

use crate::array::{self, plain_text};
use crate::refusal::Refusal;
use crate::units::{parse_memory, parse_range, parse_threads, parse_time, parse_whole};
use crate::wording::{Voice, not_dealt};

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
    /// The text of the moves that the request or else the input gives.
    pub moves: Option<String>,
    labels: Labels,
}

/// Each field is the argument of its name. One that is left out takes its default.
#[expect(missing_docs)]
pub struct Request {
    pub(crate) voice: Voice,
    board: Option<Value>,
    goal: Option<Value>,
    pub(crate) blank: Option<String>,
    columns: Columns,
    pub method: Method,
    heuristic: Heuristic,
    width: Option<usize>,
    weight: Option<f64>,
    optimal: bool,
    moves: Option<Value>,
    solution: Option<Value>,
    given_notation: Option<Notation>,
    mix: Option<Size>,
    walk: Option<usize>,
    unique: bool,
    pub(crate) phases: bool,
    pub(crate) trace: Option<usize>,
    pub size: Option<Size>,
    pub metric: Metric,
    pub notation: Notation,
    pub time_limit: Option<Duration>,
    pub threads: Option<NonZeroUsize>,
    pub memory: Option<u64>,
    pub seed: u64,
    pub count: usize,
    pub distance: Option<RangeInclusive<usize>>,
}

struct Arguments(Map<String, Value>);

impl Arguments {
    /// A number may also come as text, a size as its sides, and a range as its ends.
    fn parsed_by<T, E: Display>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Refusal> {
        let text = |value: &Value| match value {
            Value::Array(sides) if ["size", "mix"].contains(&name) => joined(sides, "x"),
            Value::Array(ends) if name == "distance" => joined(ends, ".."),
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

    fn flag(&self, name: &str) -> Result<bool, Refusal> {
        let flag =
            self.parsed_by(name, |text| text.parse().map_err(|_| "it is either true or false"));
        Ok(flag?.unwrap_or(false))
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
        let text =
            |names: &[&str]| names.iter().find_map(|&name| given.0.get(name)).map(plain_text);
        let columns = Columns {
            board: text(&["column"]),
            goal: text(&["goal_column", "goalColumn"]),
            moves: text(&["moves_column", "movesColumn"]),
        };
        Ok(Self {
            voice,
            blank: text(&["blank"]),
            columns,
            board: given.0.remove("board"),
            goal: given.0.remove("goal"),
            method: given.choice("method")?,
            heuristic: given.choice("heuristic")?,
            width: given.parsed_by("width", parse_whole)?,
            weight: given.parsed_by("weight", |text| text.parse().map_err(|_| "write a number"))?,
            optimal: given.flag("optimal")?,
            moves: given.0.remove("moves"),
            solution: given.0.remove("solution"),
            given_notation: given.parsed("notation")?,
            mix: given.parsed("mix")?,
            walk: given.parsed_by("walk", parse_whole)?,
            unique: given.flag("unique")?,
            phases: given.flag("phases")?,
            trace: given.parsed_by("trace", parse_whole)?,
            size: given.parsed("size")?,
            metric: given.choice("metric")?,
            notation: given.choice("notation")?,
            time_limit: snake?.or(camel?),
            threads: given.parsed_by("threads", parse_threads)?,
            memory: given.parsed_by("memory", parse_memory)?,
            seed: given.parsed_by("seed", parse_whole)?.unwrap_or(0),
            count: given.parsed_by("count", parse_whole)?.unwrap_or(0),
            distance: given.parsed_by("distance", parse_range)?,
        })
    }

    /// For the boards of this request.
    pub fn reader(&self) -> Result<Reader, Refusal> {
        let reader = Reader::new(self.size).columns(self.columns.clone());
        let reader = self.blank.iter().fold(reader, |reader, label| reader.blank(label));
        let Some(goal) = &self.goal else { return Ok(reader) };
        let text = array::text(goal).unwrap_or_else(|| goal.to_string());
        reader.toward(text).map_err(|error| self.bad_goal(&error))
    }

    pub(crate) fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    pub(crate) fn is_goal_next(&self) -> bool {
        self.goal.as_ref().is_some_and(is_next)
    }

    fn bad_goal(&self, error: &ReadError) -> Refusal {
        Refusal::argument("goal", Refusal::unreadable(error, self.voice))
    }

    /// The goal that the input itself gives `entry`.
    pub fn own_goal<'a>(&self, entry: &'a Entry) -> Option<&'a Goal> {
        entry.goal().filter(|_| self.goal.as_ref().is_none_or(is_next))
    }

    /// The options for a search that may leave a trace.
    pub fn traced(&self, options: Options) -> Options {
        self.trace.into_iter().fold(options, Options::trace)
    }

    /// Reads the board and its goal.
    pub fn posed(&self) -> Result<Posed, Refusal> {
        let mut reader = self.reader()?.keep_rows();
        let given = self.board.as_ref().unwrap_or(&Value::Null);
        let given = if given.is_null() { &"".into() } else { given };
        let entry = array::read(given, self.size.is_some(), &mut reader, self.voice)?;
        let mut notices = self.notices(&mut reader);
        notices.extend(
            (entry.labels() != Labels::default()).then(|| "tiles are renumbered from 1".to_owned()),
        );
        let goal = entry.goal().cloned().unwrap_or_default();
        let moves = match &self.moves {
            Some(Value::Array(moves)) => Some(joined(moves, " ")),
            Some(moves) => Some(plain_text(moves)),
            None => entry.moves().map(str::to_owned),
        };
        let (has_own_goal, labels) = (self.own_goal(&entry).is_some(), entry.labels());
        Ok(Posed { board: entry.into_board(), goal, has_own_goal, notices, moves, labels })
    }

    /// Makes the moves of a request, or of its input, on its board.
    pub fn replay(&self, posed: &Posed) -> Result<Replay, Refusal> {
        let moves = posed
            .moves
            .as_ref()
            .ok_or_else(|| Refusal::new("no moves are given, and the board's text has none"))?;
        let replay = self.move_reader(&posed.board).labels(posed.labels).only(moves);
        replay.map_err(|error| Refusal::argument("moves", Refusal::unreadable(&error, self.voice)))
    }

    /// The start and the moves of the solution that a hint is to follow.
    pub(crate) fn known_solution(&self) -> Result<Option<(Board, Replay)>, Refusal> {
        let Some(solution) = &self.solution else { return Ok(None) };
        let bad = |why| Refusal::argument("solution", why);
        let rows = Vec::<Vec<u16>>::deserialize(&solution["board"]);
        let (Some(moves), Ok(rows)) = (solution["moves"].as_str(), rows) else {
            return Err(bad(Refusal::new("it must have a board and its moves")));
        };
        let size = Size::new(rows.len(), rows.first().map_or(0, Vec::len));
        let start = size.and_then(|size| Board::with_like_tiles(size, rows.concat()));
        let start = start.map_err(|why| bad(why.into()))?;
        let replay = self.move_reader(&start).only(moves);
        Ok(Some((start, replay.map_err(|error| bad(Refusal::unreadable(&error, self.voice)))?)))
    }

    /// It works out the notation, unless one is given.
    pub fn move_reader(&self, board: &Board) -> MoveReader {
        MoveReader::new(board, self.given_notation)
    }

    /// The boards to generate, and their goal.
    pub fn deck(&self) -> Result<(Deck, Goal), Refusal> {
        let size = self.size.ok_or_else(|| Refusal::new("a size is needed"))?;
        let goal = self.goal(size)?;
        let generator = self
            .mix
            .into_iter()
            .try_fold(Generator::new(size, &goal, self.seed)?, Generator::mix)?;
        let draw = match (self.distance.clone(), self.walk) {
            (None, None) => Draw::Uniform,
            (Some(range), None) => Draw::Distance(range),
            (None, Some(moves)) => Draw::Walk(moves),
            _ => return Err(Refusal::new("a distance and a walk cannot be combined")),
        };
        Ok((Deck::new(generator, draw).unique(self.unique), goal))
    }

    /// Why a deck dealt no board.
    pub fn not_dealt(&self, stopped: Stopped) -> String {
        not_dealt(self.distance.as_ref(), format_args!("({stopped})"))
    }

    /// Those that `reader` has, in this front end's words.
    pub fn notices(&self, reader: &mut Reader) -> Vec<String> {
        reader.drain_notices().iter().map(Notice::to_string).collect()
    }

    /// The goal for boards of `size` that have none of their own.
    pub fn goal(&self, size: Size) -> Result<Goal, Refusal> {
        if self.is_goal_next() {
            let cause = "\"next\" needs text in which a goal follows the board";
            return Err(Refusal::argument("goal", cause));
        }
        let goal = self.reader()?.goal(Some(size)).map_err(|error| self.bad_goal(&error))?;
        Ok(goal.unwrap_or_default())
    }

    /// The options for boards with this goal.
    pub fn options(&self, goal: Goal) -> Options {
        let options = Options::new().goal(goal).metric(self.metric).optimal(self.optimal);
        let options = options.method(self.method).heuristic(self.heuristic);
        let options = self.width.into_iter().fold(options, Options::width);
        let options = self.weight.into_iter().fold(options, Options::weight);
        self.time_limit.into_iter().fold(options, Options::time_limit)
    }
}

pub(crate) fn joined(items: &[Value], separator: &str) -> String {
    items.iter().map(plain_text).collect::<Vec<_>>().join(separator)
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
