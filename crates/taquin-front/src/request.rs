//! A binding's request: its arguments as JSON values, checked once and typed from then on.

use serde::Deserialize;
use serde_json::Value;
use taquin::{
    Board, Deck, Entry, Goal, Labels, Metric, MoveReader, Notation, Notice, Options, ReadError,
    Reader, Replay, Size, Stopped, Timing,
};

use crate::answer::WALL;
use crate::arguments::{Arguments, joined};
use crate::array::{self, plain_text};
use crate::options::{
    Dealing, Drawing, Judging, Limits, PuzzleColumns, Reading, Rules, Shuffling, Solving, Study,
    Tracing, Writing,
};
use crate::refusal::Refusal;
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
    /// How fast the input's own moves were made.
    pub timing: Option<Timing>,
    labels: Labels,
}

/// All that a call may give.
#[expect(missing_docs)]
pub struct Request {
    pub(crate) voice: Voice,
    board: Option<Value>,
    goal: Option<Value>,
    moves: Option<Value>,
    solution: Option<Value>,
    pub reading: Reading,
    columns: PuzzleColumns,
    pub limits: Limits,
    pub study: Study,
    rules: Rules,
    solving: Solving,
    pub tracing: Tracing,
    writing: Writing,
    pub(crate) judging: Judging,
    shuffling: Shuffling,
    drawing: Drawing,
    dealing: Dealing,
}

impl Request {
    /// From a JSON object.
    pub fn new(json: &str, voice: Voice) -> Result<Self, Refusal> {
        let given = &mut Arguments(
            serde_json::from_str(json).map_err(|error| Refusal::argument("arguments", error))?,
        );
        Ok(Self {
            voice,
            board: given.0.remove("board"),
            goal: given.0.remove("goal"),
            moves: given.0.remove("moves"),
            solution: given.0.remove("solution"),
            reading: Reading::new(given)?,
            columns: PuzzleColumns::new(given)?,
            limits: Limits::new(given)?,
            study: Study::new(given)?,
            rules: Rules::new(given)?,
            solving: Solving::new(given)?,
            tracing: Tracing::new(given)?,
            writing: Writing::new(given)?,
            judging: Judging::new(given)?,
            shuffling: Shuffling::new(given)?,
            drawing: Drawing::new(given)?,
            dealing: Dealing::new(given)?,
        })
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.limits.metric()
    }

    /// How to write moves.
    pub fn notation(&self) -> Notation {
        self.writing.notation.unwrap_or_default()
    }

    /// How many boards to generate.
    pub fn count(&self) -> usize {
        self.dealing.count.unwrap_or(0).try_into().unwrap_or(usize::MAX)
    }

    /// For the boards of this request.
    pub fn reader(&self) -> Result<Reader, Refusal> {
        let columns = self.columns.with(self.judging.moves_column.as_ref());
        let reader = self.reading.reader().columns(columns);
        let Some(goal) = &self.goal else { return Ok(reader) };
        let text = array::text(goal).unwrap_or_else(|| goal.to_string());
        reader.toward(text).map_err(|error| self.bad_goal(&error))
    }

    /// Whether one was given, if only by name.
    pub fn has_goal(&self) -> bool {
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

    /// Reads the board and its goal.
    pub fn posed(&self) -> Result<Posed, Refusal> {
        let mut reader = self.reader()?.keep_rows();
        let given = self.board.as_ref().unwrap_or(&Value::Null);
        let given = if given.is_null() { &"".into() } else { given };
        let entry = array::read(given, self.reading.size.is_some(), &mut reader, self.voice)?;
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
        let timing = entry.timing().filter(|_| self.moves.is_none());
        Ok(Posed { board: entry.into_board(), goal, has_own_goal, notices, moves, timing, labels })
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
        let rows = Vec::<Vec<i32>>::deserialize(&solution["board"]);
        let (Some(moves), Ok(rows)) = (solution["moves"].as_str(), rows) else {
            return Err(bad(Refusal::new("it must have a board and its moves")));
        };
        let size = Size::new(rows.len(), rows.first().map_or(0, Vec::len));
        let tile = |number| if number == WALL { Ok(Board::WALL) } else { u16::try_from(number) };
        let tiles: Result<Vec<u16>, _> = rows.concat().into_iter().map(tile).collect();
        let tiles =
            tiles.map_err(|_| bad(Refusal::new("its board has a number that is no tile")))?;
        let start = size.and_then(|size| Board::with_like_tiles(size, tiles));
        let start = start.map_err(|why| bad(why.into()))?;
        let replay = self.move_reader(&start).only(moves);
        Ok(Some((start, replay.map_err(|error| bad(Refusal::unreadable(&error, self.voice)))?)))
    }

    /// It works out the notation, unless one is given.
    pub fn move_reader(&self, board: &Board) -> MoveReader {
        MoveReader::new(board, self.writing.notation)
    }

    /// The boards to generate, and their goal.
    pub fn deck(&self) -> Result<(Deck, Goal), Refusal> {
        let size = self.reading.size.ok_or_else(|| Refusal::new("a size is needed"))?;
        let goal = self.goal(size)?;
        let generator = self.shuffling.generator(size, &goal, self.shuffling.seed.unwrap_or(0))?;
        Ok((self.drawing.deck(generator)?.unique(self.dealing.unique), goal))
    }

    /// Why a deck dealt no board.
    pub fn not_dealt(&self, stopped: Stopped) -> String {
        not_dealt(self.drawing.distance.as_ref(), format_args!("({stopped})"))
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
        let options = self.solving.apply(self.study.apply(self.limits.options().goal(goal)));
        self.rules.apply(options, self.notation())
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
