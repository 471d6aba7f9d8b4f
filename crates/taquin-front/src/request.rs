//! A binding's request: its arguments as JSON values, checked once and typed from then on.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use serde_json::{Map, Value};
use taquin::{
    Board, Error, Goal, Heuristic, Labels, Method, Metric, Notation, Options, ReadError, Reader,
    Size,
};

use crate::units::{parse_memory, parse_time};

/// Each field is the argument of its name. One that is left out takes its default.
#[expect(missing_docs)]
pub struct Request {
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
    ) -> Result<Option<T>, Error> {
        let text = |value: &Value| match value {
            Value::Array(sides) if name == "size" => {
                sides.iter().map(plain_text).collect::<Vec<_>>().join("x")
            }
            _ => plain_text(value),
        };
        self.0
            .get(name)
            .map(|value| parse(&text(value)).map_err(|error| bad(name, error)))
            .transpose()
    }

    fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Error> {
        self.parsed_by(name, str::parse)
    }

    fn choice<T: FromStr<Err: Display> + Default>(&self, name: &str) -> Result<T, Error> {
        Ok(self.parsed(name)?.unwrap_or_default())
    }
}

/// Without quotes or an exponent.
fn plain_text(value: &Value) -> String {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(number)) if value.is_f64() => number.to_string(),
        _ => value.to_string(),
    }
}

fn bad(name: &str, cause: impl Display) -> Error {
    Error::InvalidOptions(format!("{name}: {cause}"))
}

/// The error of a board that cannot be read, which shows the place.
pub fn unreadable(error: &ReadError) -> Error {
    Error::InvalidBoard(format!("{error}\n{}", error.excerpt()).trim_end().to_owned())
}

impl Request {
    /// From a JSON object.
    pub fn new(json: &str) -> Result<Self, Error> {
        let mut given =
            Arguments(serde_json::from_str(json).map_err(|error| bad("arguments", error))?);
        // Python and JavaScript spell it differently, and an error names it as it was given.
        let [snake, camel] =
            ["time_limit", "timeLimit"].map(|name| given.parsed_by(name, parse_time));
        Ok(Self {
            board: given.0.remove("board"),
            goal: given.0.remove("goal"),
            method: given.choice("method")?,
            heuristic: given.choice("heuristic")?,
            width: given.parsed("width")?,
            optimal: given.choice("optimal")?,
            size: given.parsed("size")?,
            metric: given.choice("metric")?,
            notation: given.choice("notation")?,
            time_limit: snake?.or(camel?),
            threads: given.parsed("threads")?,
            memory: given.parsed_by("memory", parse_memory)?,
            seed: given.choice("seed")?,
            count: given.choice("count")?,
            distance: given.parsed("distance")?,
        })
    }

    /// The board, with what the user should hear about how it was read.
    pub fn board(&self) -> Result<(Board, Vec<String>), Error> {
        read_board(self.board.as_ref().unwrap_or(&"".into()), self.size)
    }

    /// The goal for boards of `size`.
    pub fn goal(&self, size: Size) -> Result<Goal, Error> {
        let goal = match &self.goal {
            None => Ok(Goal::default()),
            Some(Value::String(text)) => {
                Goal::read(text, Some(size)).map_err(|error| unreadable(&error))
            }
            Some(array) => read_board(array, Some(size)).map(|(board, _)| Goal::Board(board)),
        };
        goal.map_err(|error| bad("goal", error))
    }

    /// The options for boards of `size`.
    pub fn options(&self, size: Size) -> Result<Options, Error> {
        let options =
            Options::new().goal(self.goal(size)?).metric(self.metric).optimal(self.optimal);
        let options = options.method(self.method).heuristic(self.heuristic);
        let options = self.width.into_iter().fold(options, Options::width);
        Ok(self.time_limit.into_iter().fold(options, Options::time_limit))
    }
}

/// An array has a shape of its own, so nothing in it is taken for a title, an index or packed
/// digits. Only another numbering, or another mark for the blank, needs the reader.
fn read_board(given: &Value, mut size: Option<Size>) -> Result<(Board, Vec<String>), Error> {
    if let Some((shape, cells)) = shape_of(given, size)? {
        let tiles = cells.iter().map(|cell| u16::try_from(cell.as_u64()?).ok());
        if let Some(Ok(board)) =
            tiles.collect::<Option<Vec<_>>>().map(|tiles| Board::new(shape, tiles))
        {
            return Ok((board, Vec::new()));
        }
        size = Some(shape);
    }
    let mut reader = Reader::new(size);
    let entry = reader.only(&plain_text(given)).map_err(|error| unreadable(&error))?;
    let mut notices = reader.take_notices();
    notices.extend(
        (entry.labels() != Labels::default()).then(|| "tiles are renumbered from 1".to_owned()),
    );
    Ok((entry.into_board(), notices))
}

/// The size and the cells of rows of cells, or of a flat list of numbers.
fn shape_of(given: &Value, size: Option<Size>) -> Result<Option<(Size, Vec<&Value>)>, Error> {
    let refuse = |cause: String| Err(Error::InvalidBoard(cause));
    let Some(items) = given.as_array().filter(|items| !items.is_empty()) else { return Ok(None) };
    if items.iter().all(Value::is_number) {
        let (count, side) = (items.len(), items.len().isqrt());
        return match size {
            Some(size) if size.cells() == count => Ok(Some((size, items.iter().collect()))),
            Some(size) => refuse(format!("a {size} board has {} cells, not {count}", size.cells())),
            None if side * side == count => {
                Ok(Some((Size::new(side, side)?, items.iter().collect())))
            }
            None => refuse(format!("{count} numbers do not make a square: give the size, or rows")),
        };
    }
    let is_cell = |cell: &Value| !cell.is_array() && !cell.is_object();
    let rows = items.iter().map(|row| row.as_array().filter(|row| row.iter().all(is_cell)));
    let Some(rows) = rows.collect::<Option<Vec<_>>>() else { return Ok(None) };
    let cols = rows[0].len();
    if let Some(odd) = rows.iter().position(|row| row.len() != cols) {
        return refuse(format!(
            "row {} has a length of {}, but row 1 of {cols}",
            odd + 1,
            rows[odd].len()
        ));
    }
    let shape = match size {
        // A flat list inside another, as slicing a table gives it.
        Some(size) if rows.len() == 1 && size.cells() == cols => size,
        _ => Size::new(rows.len(), cols)?,
    };
    match size {
        Some(size) if size != shape => {
            refuse(format!("the rows make a {shape} board, not a {size}"))
        }
        _ => Ok(Some((shape, rows.into_iter().flatten().collect()))),
    }
}

#[test]
fn an_array_is_read_in_its_own_shape() {
    let read = |board: &str| Request::new(&format!(r#"{{"board":{board}}}"#))?.board();
    for board in ["[[1,2],[0,3]]", "[1,2,0,3]", "[[1,2],[null,3]]", "[[1,2],[4,3]]", r#""12/03""#] {
        assert_eq!(read(board).unwrap().0.to_string(), "1 2/0 3", "{board}");
    }
    for board in ["[[123],[405]]", "[9,1,2,3,4,5,6,7,8,0]", "[[0,1],[0,1,2],[1,0,3]]"] {
        assert!(read(board).is_err(), "{board}");
    }
}
