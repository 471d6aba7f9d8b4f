//! Plain breadth-first search, for study: it keeps every board that it has seen.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::board::{Metric, Move, Position};
use crate::control::{Control, Event, Stopped};

pub(crate) struct Breadth {
    pub moves: Result<Vec<Move>, Stopped>,
    pub lower_bound: usize,
    pub nodes: u64,
}

/// How a board was first reached.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    mv: Move,
    tiles_moved: u8,
}

/// `start` must be solvable.
pub(crate) fn search(start: &Position, metric: Metric, control: &Control) -> Breadth {
    let mut result = Breadth { moves: Ok(Vec::new()), lower_bound: 0, nodes: 0 };
    if !start.is_solved() {
        result.moves = grow(start, metric, control, &mut result);
    }
    result
}

fn grow(
    start: &Position,
    metric: Metric,
    control: &Control,
    result: &mut Breadth,
) -> Result<Vec<Move>, Stopped> {
    let cells = start.homes.len();
    // Lists may be twice their contents, and the hash table is there twice while it grows.
    let bytes_each = 2 * (2 * cells + size_of::<Link>()) as u64 + 18;
    let most_boards = (control.memory / bytes_each).min(u32::MAX.into()) as usize;
    let mut boards = start.homes.clone();
    let mut links = vec![Link { parent: 0, mv: Move::Up, tiles_moved: 0 }];
    let mut seen = HashTable::new();
    let hash = |homes: &[u16]| FxBuildHasher.hash_one(homes);
    seen.insert_unique(hash(&boards), 0u32, |_| 0);
    let mut position = start.clone();
    let mut level_end = 0;

    for parent in 0.. {
        if parent == level_end {
            level_end = links.len();
            result.lower_bound += 1;
            control.report(Event::Bounds { lower_bound: result.lower_bound, upper_bound: None });
        }
        if parent % 64 == 0 {
            control.check()?;
        }
        for mv in Move::ALL {
            position.homes.copy_from_slice(&boards[parent * cells..][..cells]);
            position.blank = (0..cells)
                .find(|&cell| position.home(cell) == start.blank_home())
                .expect("every board has the blank");
            let room = position.size.room(position.blank, mv);
            for tiles_moved in 1..=if metric == Metric::Single { room.min(1) } else { room } {
                position.slide(mv);
                result.nodes += 1;
                let board = |&index: &u32| &boards[index as usize * cells..][..cells];
                let key = hash(&position.homes);
                if seen.find(key, |index| board(index) == position.homes).is_some() {
                    continue;
                }
                links.push(Link { parent: parent as u32, mv, tiles_moved: tiles_moved as u8 });
                if position.is_solved() {
                    return Ok(path_to_last(&links));
                } else if links.len() >= most_boards {
                    return Err(Stopped::MemoryLimit);
                }
                seen.insert_unique(key, links.len() as u32 - 1, |index| hash(board(index)));
                boards.extend_from_slice(&position.homes);
            }
        }
    }
    unreachable!("the loop ends by returning")
}

fn path_to_last(links: &[Link]) -> Vec<Move> {
    let mut moves = Vec::new();
    let mut link = links[links.len() - 1];
    while link.tiles_moved > 0 {
        moves.extend(std::iter::repeat_n(link.mv, link.tiles_moved.into()));
        link = links[link.parent as usize];
    }
    moves.reverse();
    moves
}
