//! A row of a table, as it was given.

use std::borrow::Cow;
use std::sync::Arc;

/// The fields of the row that a puzzle came from, for writing them out beside its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableRow {
    pub(super) names: Arc<[String]>,
    pub(super) values: Vec<String>,
    pub(super) is_json: bool,
}

impl TableRow {
    /// The names of its columns. Those of a table without a header are numbers, from 1.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Each field as it was written: a JSON value if [`is_json`](Self::is_json), else text.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// Whether the row is a JSON object.
    pub fn is_json(&self) -> bool {
        self.is_json
    }

    /// Each field as text: a JSON string without its quotes, and null as nothing.
    pub fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.values.iter().map(|value| text_of(value, self.is_json))
    }
}

pub(super) fn text_of(value: &str, is_json: bool) -> Cow<'_, str> {
    match value.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
        _ if !is_json => value.into(),
        Some(plain) if !plain.contains('\\') => plain.into(),
        // Half a surrogate pair is JSON, but no text.
        Some(escaped) => serde_json::from_str::<String>(value).map_or(escaped.into(), Cow::Owned),
        None if value == "null" => "".into(),
        None => value.into(),
    }
}
