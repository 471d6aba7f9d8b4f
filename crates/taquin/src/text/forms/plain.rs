//! The spellings that large batches use, read without tokens. Any other, and any fault, is left to
//! the general forms, which read these the same.

/// A mask has a bit for each tile.
const MOST_CELLS: usize = 64;

/// The tiles of `1 2/3 0`, `[[1, 2], [3, 0]]`, `1,2,3,0`, `[1, 2, 3, 0]` or `123456780`, if they are
/// each number from 0 once, with `_` or `x` for 0 too, and how many rows they stand in.
pub fn read(text: &str) -> Option<(Vec<u16>, usize)> {
    let (mut rest, is_nested, is_bare) = match text.as_bytes() {
        [b'[', b'[', inner @ .., b']', b']'] => (inner, true, false),
        [b'[', inner @ .., b']'] | [b'(', inner @ .., b')'] => (inner, false, false),
        bare => (bare, false, true),
    };
    let gap = rest.iter().copied().find(|byte| !matches!(byte, b'0'..=b'9' | b'_' | b'x'));
    matches!((gap, rest.len()), (Some(b' ' | b','), _) | (None, 9)).then_some(())?;
    let (mut tiles, mut count, mut seen, mut cols, mut rows) = ([0; MOST_CELLS], 0, 0u64, 0, 0);
    loop {
        let tile;
        (tile, rest) = match rest {
            [ten @ b'1'..=b'6', one @ b'0'..=b'9', rest @ ..] if gap.is_some() => {
                (ten % 16 * 10 + one % 16, rest)
            }
            [one @ b'0'..=b'9', rest @ ..] => (one % 16, rest),
            [b'_' | b'x', rest @ ..] if gap.is_some() => (0, rest),
            _ => return None,
        };
        *tiles.get_mut(count)? = u16::from(tile);
        (count, seen) = (count + 1, seen | 1u64.checked_shl(tile.into())?);
        let ends_row;
        (ends_row, rest) = match rest {
            [] => break,
            [b',', b' ', rest @ ..] if gap == Some(b',') => (false, rest),
            [next, rest @ ..] if Some(*next) == gap => (false, rest),
            [b'/', rest @ ..] if is_bare => (true, rest),
            [b']', b',', b'[', rest @ ..] | [b']', b',', b' ', b'[', rest @ ..] if is_nested => {
                (true, rest)
            }
            _ if gap.is_none() => (false, rest),
            _ => return None,
        };
        if ends_row {
            (cols, rows) = (if rows == 0 { count } else { cols }, rows + 1);
            (count == rows * cols).then_some(())?;
        }
    }
    let is_even = if rows == 0 { !is_nested } else { count == (rows + 1) * cols };
    (is_even && seen == u64::MAX >> (MOST_CELLS - count))
        .then(|| (tiles[..count].to_vec(), rows + 1))
}

/// The same for cells that are each a field.
pub fn of_cells(cells: impl ExactSizeIterator<Item = impl AsRef<str>>) -> Option<Vec<u16>> {
    let unused = MOST_CELLS.checked_sub(cells.len())?;
    let (mut tiles, mut seen) = (Vec::with_capacity(cells.len()), 0u64);
    for cell in cells {
        let tile = match cell.as_ref().as_bytes() {
            [ten @ b'1'..=b'6', one @ b'0'..=b'9'] => ten % 16 * 10 + one % 16,
            [one @ b'0'..=b'9'] => one % 16,
            _ => return None,
        };
        seen |= 1u64.checked_shl(tile.into())?;
        tiles.push(tile.into());
    }
    (seen == u64::MAX.checked_shr(unused as u32)?).then_some(tiles)
}

/// Whether a line may be a row of a plain grid, after so many bytes of other rows.
pub fn may_be_row(text: &str, before: usize) -> bool {
    before + text.len() <= "63 ".len() * MOST_CELLS
        && text.starts_with(|c: char| c.is_ascii_digit())
        && text.bytes().all(|it| it.is_ascii_digit() || it == b' ')
}
