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

/// Nothing in an array is taken for a title, an index or packed digits.
pub(crate) fn read(
    given: &Value,
    size: Option<Size>,
    reader: &mut Reader,
    voice: Voice,
) -> Result<Entry, Refusal> {
    let from_text = |reader: &mut Reader, text: &str| {
        reader.only(text).map_err(|error| Refusal::unreadable(&error, voice))
    };
    let Some(items) = given.as_array() else { return from_text(reader, &plain_text(given)) };
    let lines: Option<Vec<&str>> =
        items.iter().map(|item| item.as_str().filter(|text| text.chars().count() > 1)).collect();
    match (&items[..], lines) {
        ([], _) => return Err(Refusal::new("the array is empty: it holds no board")),
        (_, Some(lines)) => return from_text(reader, &lines.join("\n")),
        // One board of a batch, as slicing gives it.
        ([only], _) if only[0].is_array() => return read(only, size, reader, voice),
        _ => {}
    }
    let rows: Option<Vec<&Vec<Value>>> = items.iter().map(Value::as_array).collect();
    let (shape, cells): (Size, Vec<&Value>) = match rows {
        Some(rows) if rows.len() > 1 || size.is_none() => {
            (shape_of_rows(&rows, size)?, rows.into_iter().flatten().collect())
        }
        Some(rows) => (shape_of_list(rows[0].len(), size, voice)?, rows[0].iter().collect()),
        None if items.iter().any(Value::is_array) => {
            return Err(Refusal::new("this array mixes tiles with rows"));
        }
        None => (shape_of_list(items.len(), size, voice)?, items.iter().collect()),
    };
    let cells: Vec<String> = cells.into_iter().map(plain_text).collect();
    reader.cells(shape, &cells).map_err(|error| {
        Refusal::new(format!("row {}, column {}: {}", error.line(), error.column(), error.cause()))
    })
}

fn shape_of_list(count: usize, size: Option<Size>, voice: Voice) -> Result<Size, Refusal> {
    let side = count.isqrt();
    match size {
        Some(size) if size.cells() == count => Ok(size),
        Some(size) => Err(Refusal::new(format!(
            "the list has a length of {count}, but a {size} board of {}",
            size.cells()
        ))),
        None if side * side == count => Ok(Size::new(side, side)?),
        None => {
            let (cause, remedy) = (
                format!("a flat list of {count} cells is not a square"),
                Some(taquin::Remedy::Size(None)),
            );
            Err(Refusal { remedy, ..Refusal::new(voice.advise(cause, remedy)) })
        }
    }
}

fn shape_of_rows(rows: &[&Vec<Value>], size: Option<Size>) -> Result<Size, Refusal> {
    let cols = rows[0].len();
    if let Some(odd) = rows.iter().position(|row| row.len() != cols) {
        let (row, length) = (odd + 1, rows[odd].len());
        return Err(Refusal::new(format!(
            "row {row} has a length of {length}, but row 1 of {cols}"
        )));
    }
    let shape = Size::new(rows.len(), cols)?;
    match size {
        Some(size) if size != shape => {
            Err(Refusal::new(format!("the rows make a {shape} board, not a {size}")))
        }
        _ => Ok(shape),
    }
}
