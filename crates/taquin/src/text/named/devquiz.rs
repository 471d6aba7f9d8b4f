//! The boards of Google's DevQuiz 2011: `WIDTH,HEIGHT,CELLS`, with a character for each cell. Its file
//! begins with four limits on moves, which say nothing of any one board, and then the count.

use super::{AllStated, Stated, slashed};

pub fn read(line: &str) -> Option<AllStated> {
    let [cols, rows, cells] = Vec::from_iter(line.splitn(3, ','))[..] else { return None };
    let side = |text: &str| text.parse::<u8>().ok().filter(|&side| side > 1).map(usize::from);
    let (cols, rows) = (side(cols)?, side(rows)?);
    let cell = |c: char| match c.to_digit(36) {
        _ if c == '=' => Some(c.to_string()),
        number => number.filter(|_| !c.is_ascii_lowercase()).map(|it| it.to_string()),
    };
    let cells: Vec<String> = Some(cells)
        .filter(|it| it.len() == rows * cols)?
        .chars()
        .map(cell)
        .collect::<Option<_>>()?;
    Some(Ok(vec![Stated { board: slashed(&cells, cols), ..Stated::default() }]))
}

/// If the first `lines` of an input are of this format, how many of them are to be passed over.
pub fn heading<'a>(lines: impl Iterator<Item = &'a str>) -> Option<usize> {
    let lines = Vec::from_iter(lines.map(|it| it.trim_matches([' ', '\t', '\u{feff}'])));
    let has_numbers = |line: &str, count: usize| {
        line.split_whitespace().map(|it| it.parse::<u32>().is_ok()).eq(vec![true; count])
    };
    let is_headed =
        matches!(lines[..], [limits, count, ..] if has_numbers(limits, 4) && has_numbers(count, 1));
    let boards =
        Vec::from_iter(lines[2 * usize::from(is_headed)..].iter().filter(|it| !it.is_empty()));
    // A line with a slip does not make a table of the others.
    let known = boards.iter().filter(|line| read(line).is_some()).count();
    (2 * known > boards.len()).then_some(is_headed.into())
}
