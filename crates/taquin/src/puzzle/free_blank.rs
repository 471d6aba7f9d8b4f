//! A partial goal that names the blank, as one that does not and then a walk.
//!
//! A line that holds the blank's home cannot be finished first, so such a goal would have the rest of
//! the board sorted before it.

use pathfinding::directed::bfs::bfs;

use super::kinds::Puzzle;
use super::moves::{Move, push_cancelling};

pub(crate) struct FreeBlank {
    /// Its goal is the other one, with the blank slid out to the nearest open cell and left unnamed.
    pub puzzle: Puzzle,
    /// The cells by which the blank goes back, from that one on.
    way_home: Vec<usize>,
}

impl Puzzle {
    /// `None` unless the goal names the blank and has open cells.
    pub fn with_free_blank(&self) -> Option<FreeBlank> {
        let home = self.wanted.iter().position(|&kind| kind == 0)?;
        let open = self
            .open_cells()
            .next()
            .filter(|_| !self.size.is_line())
            .map(|cell| self.wanted[cell])?;
        let mut way_home = self.way(home, |_| true, |cell| self.wanted[cell] == open)?;
        let mut puzzle = self.clone();
        puzzle.wanted[home] = open;
        way_home.windows(2).for_each(|pair| puzzle.wanted.swap(pair[0], pair[1]));
        way_home.reverse();
        Some(FreeBlank { puzzle, way_home })
    }

    fn way(
        &self,
        from: usize,
        is_open: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let next = |&cell: &usize| {
            Move::ALL
                .into_iter()
                .filter_map(move |mv| self.size.source(cell, mv))
                .filter(|&it| is_open(it))
        };
        bfs(&from, next, |&cell| is_end(cell))
    }
}

impl FreeBlank {
    /// Makes a solution of the first goal from one of this, unless wanted tiles shut the blank in.
    pub fn completed(&self, mut moves: Vec<Move>) -> Option<Vec<Move>> {
        let (Self { puzzle, way_home }, size) = (self, self.puzzle.size);
        let way = puzzle.way(
            puzzle.after(&moves).blank,
            |it| puzzle.wants(it).is_none(),
            |it| it == way_home[0],
        )?;
        for pair in [&way[..], &way_home[1..]].concat().windows(2) {
            let mv = Move::ALL.into_iter().find(|&mv| size.source(pair[0], mv) == Some(pair[1]))?;
            push_cancelling(&mut moves, mv);
        }
        Some(moves)
    }
}
