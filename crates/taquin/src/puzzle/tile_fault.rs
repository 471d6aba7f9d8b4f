//! Whether the tiles of a board have the numbers that they should.

use std::ops::Range;

use super::goal::Goal;
use crate::size::Size;

/// Why some numbers are not each number of a set once.
pub(crate) struct TileFault {
    /// The index of the first number to blame.
    pub index: usize,
    pub message: String,
}

impl TileFault {
    /// `tiles` must yield as many numbers as `range` holds.
    pub fn find(tiles: impl Iterator<Item = u32>, range: Range<u32>) -> Option<Self> {
        Self::among(tiles, range, |_| true)
    }

    /// For the `tiles` of a board with walls or several blanks, each written `shift` under its
    /// number. They run without gaps, or are numbered by their cells in a standard goal.
    pub fn on_shape(
        size: Size,
        is_wall: impl Fn(usize) -> bool,
        tiles: &[u32],
        shift: u32,
    ) -> Option<Self> {
        let by_cell = |goal: Goal| {
            let order = goal.order(size).into_iter().zip(u32::from(goal != Goal::First)..);
            let open = Vec::from_iter(order.filter(|it| !is_wall(it.0)).map(|it| it.1));
            let first = if goal == Goal::First { open.len() - tiles.len() } else { 0 };
            open[first..][..tiles.len()].to_vec()
        };
        let [last, first, snail] = [Goal::Last, Goal::First, Goal::Snail].map(by_cell);
        let strays =
            |set: &Vec<u32>| tiles.iter().filter(|tile| set.binary_search(tile).is_err()).count();
        let gapless = Vec::from_iter(1..=tiles.len() as u32);
        let set = [gapless, last, first, snail].into_iter().min_by_key(strays)?;
        let range = set.first()? - shift..set.last()? + 1 - shift;
        let is_tile = |number: u32| set.binary_search(&(number + shift)).is_ok();
        Self::among(tiles.iter().map(|tile| tile - shift), range, is_tile)
    }

    fn among(
        tiles: impl Iterator<Item = u32>,
        range: Range<u32>,
        is_tile: impl Fn(u32) -> bool,
    ) -> Option<Self> {
        let mut counts = vec![0u32; range.len()];
        let (mut repeated, mut outside, mut walled, mut first) =
            (Vec::new(), Vec::new(), Vec::new(), None);
        for (index, tile) in tiles.enumerate() {
            if !range.contains(&tile) {
                outside.push(tile);
            } else if !is_tile(tile) {
                walled.push(tile);
            } else {
                let count = &mut counts[(tile - range.start) as usize];
                *count += 1;
                if *count != 2 {
                    continue;
                }
                repeated.push(tile);
            }
            first.get_or_insert(index);
        }
        let index = first?;
        let missing =
            range.clone().zip(counts).filter(|&(tile, count)| count == 0 && is_tile(tile));
        let out_of_range = format!("out of range ({} to {})", range.start, range.end - 1);
        let faults = [
            (repeated, "repeated"),
            (outside, &out_of_range),
            (walled, "numbered like a wall's cell"),
            (missing.map(|it| it.0).collect(), "missing"),
        ];
        let clauses: Vec<String> = faults
            .iter()
            .filter(|(tiles, _)| !tiles.is_empty())
            .map(|(tiles, fault)| format!("{} {fault}", name_tiles(tiles)))
            .collect();
        Some(Self { index, message: clauses.join("; ") })
    }
}

fn name_tiles(tiles: &[u32]) -> String {
    const SHOWN: usize = 8;
    let names: Vec<String> = tiles.iter().take(SHOWN).map(u32::to_string).collect();
    match tiles {
        [0] => "the blank (0) is".to_owned(),
        [tile] => format!("tile {tile} is"),
        _ if tiles.len() <= SHOWN => format!("tiles {} are", names.join(", ")),
        _ => format!("tiles {} and {} more are", names.join(", "), tiles.len() - SHOWN),
    }
}
