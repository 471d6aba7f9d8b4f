//! Whether the first lines of an input begin a table, and with which line and delimiter.

use super::columns::{Grade, names_boards};
use super::csv::{Csv, DELIMITERS};
use super::{Table, remark_on};
use crate::text::draft::Claim;
use crate::text::forms::tokens::{Kind, kind_of};
use crate::text::lines::Line;
use crate::text::page::Page;

/// A title above a table has no more lines.
const MOST_TITLE_LINES: usize = 16;

/// Whether a header names a column of boards, how many names it has, and whether each is one word.
type Score = (bool, usize, bool);

#[derive(Debug)]
pub struct Dialect {
    /// How many of the lines are above the table.
    pub title_lines: usize,
    pub delimiter: char,
    pub has_header: bool,
}

pub fn sniff(lines: &[Line], page: &Page) -> Option<Dialect> {
    let mut best: Option<(Dialect, Score)> = None;
    let starts = (0..lines.len())
        .filter(|&at| !lines[at].text.trim().is_empty() && (at == 0 || lines[at - 1].is_ended));
    for start in starts.take(MOST_TITLE_LINES) {
        let text = lines[start].text;
        let delimiters = Vec::from_iter(DELIMITERS.into_iter().filter(|&it| text.contains(it)));
        let is_one_name = names_boards(text)
            && text.trim().chars().all(|c| c.is_alphabetic() || "_ \"".contains(c))
            || page.settings.columns.names().any(|it| it == text.trim());
        // One column has no delimiter, so its boards may have commas.
        let delimiters = if delimiters.is_empty() && is_one_name { vec!['\0'] } else { delimiters };
        for delimiter in delimiters {
            let Some((has_header, score)) = judge(&lines[start..], delimiter, page) else {
                continue;
            };
            // A title may have as many fields as the header under it, and a bad first row may too.
            let is_parted =
                start > 0 && lines[start - 1].text.trim_matches([' ', delimiter]).is_empty();
            if best
                .as_ref()
                .is_none_or(|it| has_header && (score > it.1 || score == it.1 && is_parted))
            {
                best = Some((Dialect { title_lines: start, delimiter, has_header }, score));
            }
        }
        // Code, or a board, is no title.
        let is_open = text.matches(['[', '{']).count() > text.matches([']', '}']).count();
        if is_open && best.is_none()
            || Table::grade_of(text, page) >= Grade::Rough && best.is_none()
        {
            break;
        }
    }
    best.map(|it| it.0)
}

/// Whether a table that starts with these lines has a header, and how much that looks like one.
fn judge(lines: &[Line], delimiter: char, page: &Page) -> Option<(bool, Score)> {
    let (mut csv, mut rows) = (Csv::new(delimiter), Vec::new());
    for &line in lines {
        csv.read(line, &mut |fields, _| {
            rows.extend(
                fields
                    .ok()
                    .filter(|it| it.iter().any(|it| !it.trim().is_empty()))
                    .map(|it| Vec::from_iter(it.iter().map(|it| it.to_string()))),
            );
        });
    }
    let mut is_cut = false;
    csv.finish(&mut |_, _| is_cut = true);
    let first = rows.first().filter(|_| !is_cut || rows.len() > 2)?;
    if first.iter().any(|field| {
        field.matches(['[', '(', '{']).count() != field.matches([']', ')', '}']).count()
    }) {
        return None;
    }
    let grades = Vec::from_iter(first.iter().map(|field| Table::grade_of(field, page)));
    let has_header = grades.iter().all(|&it| it < Grade::Rough);
    let filled = first.iter().filter(|it| !it.trim().is_empty()).count();
    let is_asked = first
        .iter()
        .any(|name| page.settings.columns.names().any(|it| it.eq_ignore_ascii_case(name.trim())));
    let body = &rows[usize::from(has_header)..];
    let is_loose = |field: &&str| {
        field.contains(['[', '(', '{', '/']) && !field.contains(char::is_alphabetic)
            || field.contains(' ') && !field.contains(char::is_alphabetic)
    };
    let is_table = if has_header {
        let is_word = |name: &String| {
            name.contains(char::is_alphabetic)
                && (name.trim().len() > 1 && kind_of(name.trim()) != Kind::Mark)
        };
        let has_titles = || {
            body.iter().any(|row| {
                row[0]
                    .split(|c: char| !c.is_alphabetic())
                    .any(|it| it.len() > 3 && Table::grade_of(it, page) < Grade::Rough)
            })
        };
        let is_even = 2 * body.iter().filter(|row| row.len() > 1).count() > body.len()
            && !matches!(body, [only] if first.iter().any(|name| name.split_whitespace().nth(2).is_some() && name.starts_with(' ')) || only.iter().any(|it| is_loose(&it.trim()) && it.contains('/') && Table::grade_of(it, page) < Grade::Board));
        is_asked
            || (first.iter().any(is_word)
                || filled > 1
                    && first.iter().all(|it| it.trim().chars().all(char::is_alphabetic))
                    && first.len() < 4)
                && if delimiter == '\0' { !has_titles() } else { is_even }
    } else {
        // Without a header, nothing says that the other fields are not the rest of the puzzle.
        let others = Vec::from_iter(
            first.iter().zip(&grades).filter(|it| *it.1 < Grade::Rough).map(|it| it.0.trim()),
        );
        let is_titled =
            first.iter().zip(&grades).any(|it| *it.1 >= Grade::Rough && it.0.contains([':', '=']));
        let remark = remark_on(&format!("with {}", others.join(" ")), 1);
        let cells = first
            .iter()
            .zip(&grades)
            .find(|it| *it.1 == Grade::Board)
            .map_or(0, |it| page.field(it.0, 1).board.len());
        let is_size = |claim| matches!(claim, Claim::Size(rows, cols) if rows * cols != cells || rows == cols);
        let is_plain = delimiter == '\t'
            || lines[0].text.matches('"').count() > 1
            || 2 * rows.iter().filter(|row| row.len() == first.len()).count() > rows.len().max(2);
        filled > 1
            && is_plain
            && !is_titled
            && !others.iter().any(is_loose)
            && remark.roles.is_empty()
            && remark.goal.is_none()
            && remark.claims.iter().all(|it| is_size(it.0))
    };
    is_table.then_some(())?;
    let mut table = Table::default();
    table.begin(first, has_header);
    body.iter()
        .for_each(|row| table.count(&Vec::from_iter(row.iter().map(String::as_str)), page, true));
    let score = (
        is_asked || first.iter().any(|name| names_boards(name)),
        filled,
        first.iter().all(|name| !name.contains(' ')),
    );
    (is_asked || table.tallies.show_a_table(&table.columns)).then_some((has_header, score))
}
