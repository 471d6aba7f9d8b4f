//! Whether `#` and `=` are walls, or begin a comment or an assignment.

use super::tokens::{Kind, SLASH, Token, ends_word, kind_of};

/// A `#` with nothing but cells after it is a cell itself, unless the board is whole without it.
pub(super) fn is_comment(before: &str, rest: &str) -> bool {
    if !rest.starts_with('#') {
        return rest.starts_with("//")
            && !before.ends_with(|c: char| c.is_ascii_digit() || c == ':');
    }
    // Only its start matters, and a line may have very many.
    const NEAR: usize = 2048;
    let before = before.get(before.len().saturating_sub(NEAR)..).unwrap_or_default();
    let before = before.rsplit('\n').next().unwrap_or_default().trim();
    let rest = rest[1..].get(..NEAR).unwrap_or(&rest[1..]).lines().next().unwrap_or_default();
    let name = rest.split([' ', ',', ';', '\t', '"']).next().unwrap_or_default();
    let is_broken_value = name.contains(['!', '?', '/'])
        && name.contains(char::is_uppercase)
        && !name.contains(char::is_lowercase)
        || rest[name.len()..].starts_with([',', ';', '\t'])
            && !name.is_empty()
            && !name.contains(char::is_lowercase);
    let has_prose = rest.contains(['[', '(', '{', ':'])
        || rest.split(|c| ends_word(c) || c == '-').any(|word| {
            kind_of(word) == Kind::Word || word.len() > 1 && word.chars().all(char::is_alphabetic)
        });
    let is_numbered_title = before.is_empty()
        && rest.trim_end().len() <= 2
        && rest.starts_with(|c: char| c.is_ascii_digit());
    let is_alone = before.is_empty() && rest.trim().bytes().all(|byte| byte == b'#');
    let is_beside_a_board = before.is_empty() && is_whole(rest)
        || (is_whole(before) || before.ends_with([']', ')', '}']))
            && rest.split_whitespace().nth(2).is_none();
    !is_broken_value && (has_prose || is_numbered_title || is_alone || is_beside_a_board)
}

/// After a name, or as part of `==` or `=>`. Among cells, `=` is a wall.
pub(super) fn is_assignment(
    tokens: &[Token],
    last: Option<Kind>,
    before: &str,
    rest: &str,
) -> bool {
    let is_first = |count| {
        tokens
            .iter()
            .rev()
            .nth(count)
            .is_none_or(|it| !it.kind.is_cell() && it.kind.rank() != Some(SLASH))
    };
    match last {
        Some(Kind::Word | Kind::Packed)
            if before.ends_with(char::is_alphanumeric)
                && before
                    .rsplit(' ')
                    .next()
                    .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit())) =>
        {
            false
        }
        Some(Kind::Word | Kind::Close | Kind::Label) => true,
        Some(Kind::Blank) => is_first(1) && rest.contains(['[', '(']),
        Some(Kind::Letter(_) | Kind::Packed) => is_first(1) && !is_in_even_rows(before, rest),
        _ => rest.starts_with("=>") || rest.starts_with("== "),
    }
}

/// Whether a line is rows of one length, if what stands `before` the `rest` is a cell of the first.
fn is_in_even_rows(before: &str, rest: &str) -> bool {
    let line = rest.lines().next().unwrap_or_default();
    line.contains('/') && before.ends_with(' ') && is_whole(&format!("_ {line}"))
}

/// Whether text has the shape of a board on one line.
fn is_whole(text: &str) -> bool {
    let width = |row: &str| row.split([' ', ',', '\t']).filter(|cell| !cell.is_empty()).count();
    match Vec::from_iter(text.split('/').map(width))[..] {
        [1] => text.trim().len() >= 9,
        [cells] => {
            let mut numbers =
                text.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse::<usize>().ok());
            cells >= 9 && cells.isqrt().pow(2) == cells && numbers.all(|it| it <= cells)
        }
        ref rows => rows.iter().all(|&cells| cells == rows[0]),
    }
}
