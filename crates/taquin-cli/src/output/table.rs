//! Columns of text for a person.

use std::io::{self, Write};

use console::style;

/// A heading that begins with `>` sets its column to the right.
pub fn write<const N: usize>(
    out: &mut impl Write,
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let titles = headings.map(|heading| heading.trim_start_matches('>').to_owned());
    let rows: Vec<[String; N]> = std::iter::once(titles).chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|col| {
        rows.iter().map(|row| row[col].chars().count()).max().unwrap_or(0)
    });
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(widths).zip(headings).map(|((cell, width), heading)| {
            if heading.starts_with('>') {
                format!("{cell:>width$}")
            } else {
                format!("{cell:width$}")
            }
        });
        let line = cells.collect::<Vec<_>>().join("  ");
        let line = style(line.trim_end());
        writeln!(out, "{}", if index == 0 { line.dim() } else { line })?;
    }
    Ok(())
}
