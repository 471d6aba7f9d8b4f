//! A binding's request: named values, each written as on the command line.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;

use super::units::parse_time;
use crate::{Board, Error, Goal, Options, ReadError, Reader, Size};

/// A value that is left out takes its default.
pub struct Request(pub HashMap<String, String>);

fn bad(name: &str, cause: impl Display) -> Error {
    Error::InvalidOptions(format!("{name}: {cause}"))
}

fn with_excerpt(error: &ReadError) -> String {
    format!("{error}\n{}", error.excerpt()).trim_end().to_owned()
}

/// The error of a board that cannot be read, which shows the place.
pub fn unreadable(error: &ReadError) -> Error {
    Error::InvalidBoard(with_excerpt(error))
}

impl Request {
    /// A value by its own parser.
    pub fn parsed_by<T, E: Display>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        self.0.get(name).map(|text| parse(text).map_err(|error| bad(name, error))).transpose()
    }

    /// A value, if it is given.
    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Error> {
        self.parsed_by(name, str::parse)
    }

    /// A value or its default.
    pub fn choice<T: FromStr<Err: Display> + Default>(&self, name: &str) -> Result<T, Error> {
        Ok(self.parsed(name)?.unwrap_or_default())
    }

    /// The board, with the reader's notices.
    pub fn board(&self) -> Result<(Board, Vec<String>), Error> {
        let mut reader = Reader::new(self.parsed("size")?);
        let entry = reader.only(self.0.get("board").map_or("", String::as_str));
        let entry = entry.map_err(|error| unreadable(&error))?;
        let mut notices = reader.take_notices();
        notices
            .extend((entry.first_label() == 0).then(|| "tiles are renumbered from 1".to_owned()));
        Ok((entry.into_board(), notices))
    }

    /// The goal for boards of `size`.
    pub fn goal(&self, size: Size) -> Result<Goal, Error> {
        let read = |text: &str| Goal::read(text, Some(size)).map_err(|error| with_excerpt(&error));
        Ok(self.parsed_by("goal", read)?.unwrap_or_default())
    }

    /// The options for boards of `size`.
    pub fn options(&self, size: Size) -> Result<Options, Error> {
        // Python and JavaScript spell it differently.
        let [snake, camel] = ["time_limit", "timeLimit"].map(|key| self.parsed_by(key, parse_time));
        Ok(Options {
            goal: self.goal(size)?,
            metric: self.choice("metric")?,
            method: self.choice("method")?,
            heuristic: self.choice("heuristic")?,
            width: self.parsed("width")?,
            optimal: self.choice("optimal")?,
            time_limit: snake?.or(camel?),
            ..Options::new()
        })
    }
}
