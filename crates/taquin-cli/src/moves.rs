//! The user's own moves: those of `--moves`, or those that the input gives its board.

use std::ffi::OsStr;

use anyhow::{anyhow, bail};
use taquin::{Method, Move, MoveReader, Notation, ReadError, Replay};

use crate::entries::BadText;
use crate::input::Input;
use crate::progress;
use crate::source::Record;

pub fn open(argument: &OsStr) -> anyhow::Result<Input> {
    if argument == "-" { Input::standard() } else { Input::named(argument) }
}

/// For several boards. One line is refused before any verdict, since the second board is then
/// likely the goal of the first.
pub fn lines(argument: &OsStr) -> anyhow::Result<Input> {
    let mut input = open(argument)?;
    if argument != "-" && input.is_one_line()? {
        bail!(
            "there is a second board, but --moves has one line: several boards take a line of moves each, and a goal after a board takes --goal next"
        );
    }
    Ok(input)
}

pub fn reader(record: &Record, notation: Option<Notation>) -> MoveReader {
    MoveReader::new(&record.board, notation).labels(record.labels)
}

/// `None` if there are no moves in either place.
pub fn replay(
    record: &Record,
    given: Option<&OsStr>,
    notation: Option<Notation>,
) -> anyhow::Result<Option<Replay>> {
    let name = if given.is_some() { "--moves" } else { "the input's moves" };
    let bad = |error: ReadError| anyhow!(BadText::new(name, &error).shown);
    let mut reader = reader(record, notation);
    match (given, &record.moves) {
        (Some(given), _) => open(given)?.stream(|bytes| reader.feed(bytes).map_err(bad))?,
        // In a table they are someone's answer, and the rows after it must still be judged.
        (None, Some(own)) if record.row.is_some() => {
            let unreadable = |error| Replay::unreadable(&record.board, error);
            return Ok(Some(reader.only(own).unwrap_or_else(unreadable)));
        }
        (None, Some(own)) => reader.feed(own.as_bytes()).map_err(bad)?,
        (None, None) => return Ok(None),
    }
    let replay = reader.finish().map_err(bad)?;
    if notation.is_none() && replay.notation() == Notation::Blank {
        progress::notice(
            "the moves are read as the way the blank goes, since only so are they legal",
        );
    }
    Ok(Some(replay))
}

/// What `render` and `play` show.
#[derive(clap::Args)]
pub struct Shown {
    /// Show these moves instead of a solution: the moves, or a file with them [default: the input's own]
    #[arg(long, value_name = "MOVES|FILE", conflicts_with = "method")]
    moves: Option<std::ffi::OsString>,
}

impl Shown {
    /// They are legal, but need not solve the board. A `method` that is asked for takes their place.
    pub fn own_moves(
        &self,
        record: &Record,
        method: Option<Method>,
        notation: Option<Notation>,
    ) -> anyhow::Result<Option<Vec<Move>>> {
        if method.is_some() {
            return Ok(None);
        }
        let Some(replay) = replay(record, self.moves.as_deref(), notation)? else {
            return Ok(None);
        };
        if let Some(illegal) = replay.illegal() {
            bail!("{}; `taquin check` tells more", illegal.cause());
        } else if self.moves.is_none() {
            progress::notice(
                "these are the input's own moves; --method auto finds a solution instead",
            );
        }
        Ok(Some(replay.moves().to_vec()))
    }
}
