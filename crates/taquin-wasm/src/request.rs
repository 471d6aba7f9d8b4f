//! A request: a JSON object whose values are written as on the command line.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;

use taquin::internal::units::parse_time;
use taquin::{Board, Goal, Options, ReadError, Reader, Size};
use wasm_bindgen::JsError;

pub struct Request(HashMap<String, String>);

fn bad(name: &str, cause: impl Display) -> JsError {
    JsError::new(&format!("{name}: {cause}"))
}

fn with_excerpt(error: &ReadError) -> String {
    format!("{error}\n{}", error.excerpt()).trim_end().to_owned()
}

impl Request {
    pub fn new(json: &str) -> Result<Self, JsError> {
        Ok(Self(serde_json::from_str(json)?))
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, JsError> {
        self.0.get(name).map(|text| text.parse().map_err(|error| bad(name, error))).transpose()
    }

    pub fn choice<T: FromStr<Err: Display> + Default>(&self, name: &str) -> Result<T, JsError> {
        Ok(self.parsed(name)?.unwrap_or_default())
    }

    pub fn size(&self) -> Result<Option<Size>, JsError> {
        self.parsed("size")
    }

    /// With the reader's notices.
    pub fn board(&self) -> Result<(Board, Vec<String>), JsError> {
        let mut reader = Reader::new(self.size()?);
        let entry = reader.only(self.0.get("board").map_or("", String::as_str));
        let entry = entry.map_err(|error| JsError::new(&with_excerpt(&error)))?;
        let mut notices = reader.take_notices();
        notices
            .extend((entry.first_label() == 0).then(|| "tiles are renumbered from 1".to_owned()));
        Ok((entry.into_board(), notices))
    }

    pub fn goal(&self, size: Size) -> Result<Goal, JsError> {
        let text = self.0.get("goal").map_or("last", String::as_str);
        Goal::read(text, Some(size)).map_err(|error| bad("goal", with_excerpt(&error)))
    }

    pub fn options(&self, size: Size) -> Result<Options, JsError> {
        let options = Options::new().goal(self.goal(size)?).metric(self.choice("metric")?);
        let options = options.optimal(self.choice("optimal")?);
        match self.0.get("timeLimit").map(|text| parse_time(text)) {
            Some(limit) => Ok(options.time_limit(limit.map_err(|error| bad("timeLimit", error))?)),
            None => Ok(options),
        }
    }
}
