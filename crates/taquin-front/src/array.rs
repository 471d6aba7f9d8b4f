//! A board as a binding gives it: text, or an array, whose shape is its own.

use serde_json::Value;
use taquin::{Entry, Reader, Size};

use crate::refusal::Refusal;
use crate::wording::Voice;

/// Without quotes or an exponent.
pub(crate) fn plain_text(value: &Value) -> String {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(number)) if value.is_f64() => number.to_string(),
        _ => value.to_string(),
    }
}

/// The text that `given` is, or whose lines it lists.
pub(crate) fn text(given: &Value) -> Option<String> {
    let Some(items) = given.as_array() else { return Some(plain_text(given)) };
    let lines: Option<Vec<&str>> =
        items.iter().map(|item| item.as_str().filter(|text| text.chars().count() > 1)).collect();
    lines.filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n"))
}

/// Nothing in an array is taken for a title, an index or packed digits. With `has_size`, one row is
/// a flat list.
pub(crate) fn read(
    given: &Value,
    has_size: bool,
    reader: &mut Reader,
    voice: Voice,
) -> Result<Entry, Refusal> {
    if let Some(text) = text(given) {
        return reader.only(&text).map_err(|error| Refusal::unreadable(&error, voice));
    }
    let items = given.as_array().map_or(&[][..], Vec::as_slice);
    let rows: Option<Vec<&Vec<Value>>> = items.iter().map(Value::as_array).collect();
    let (sides, cells): (_, Vec<&Value>) = match (items, rows) {
        ([], _) => return Err(Refusal::new("the array is empty: it holds no board")),
        // One board of a batch, as slicing gives it.
        ([only], _) if only[0].is_array() => return read(only, has_size, reader, voice),
        (_, Some(rows)) => {
            let cols = rows[0].len();
            if let Some(odd) = rows.iter().position(|row| row.len() != cols) {
                let (row, length) = (odd + 1, rows[odd].len());
                return Err(Refusal::new(format!(
                    "row {row} has a length of {length}, but row 1 of {cols}"
                )));
            }
            (
                (rows.len() > 1 || !has_size).then_some((rows.len(), cols)),
                rows.into_iter().flatten().collect(),
            )
        }
        _ if items.iter().any(Value::is_array) => {
            return Err(Refusal::new("this array mixes tiles with rows"));
        }
        _ => (None, items.iter().collect()),
    };
    let size = sides.map(|(rows, cols)| Size::new(rows, cols)).transpose();
    let size = size.map_err(|error| Refusal::new(error.to_string()))?;
    reader.cells(size, &Vec::from_iter(cells.into_iter().map(plain_text))).map_err(|error| {
        let cause = format!("row {}, column {}: {}", error.line(), error.column(), error.cause());
        Refusal { message: voice.advise(cause, error.remedy()), remedy: error.remedy() }
    })
}
