//! The boards that a search has reached, each with the best way to it so far.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::problem::Action;
use crate::control::Stopped;
use crate::puzzle::Move;

/// Boards are numbered as they are first reached, from 0 for the start.
pub(super) type Id = u32;

/// Growing one small hash table at a time never holds up the search past its deadline.
const TABLES: usize = 256;
/// A place on the frontier and in a hash table.
const BYTES_BESIDE_A_BOARD: usize = 32;

/// The last move of a way to a board.
#[derive(Clone, Copy)]
struct Way {
    parent: Id,
    moves: u32,
    action: Action,
}

pub(super) struct Reached {
    cells: usize,
    /// One after another.
    boards: Vec<u16>,
    ways: Vec<Way>,
    /// Each board's number, and a part of its hash.
    tables: Vec<HashTable<(Id, u32)>>,
}

/// The table that a board is in, and its hash there.
fn hash(board: &[u16]) -> (usize, u32) {
    let hash = FxBuildHasher.hash_one(board);
    (hash as usize % TABLES, (hash >> (usize::BITS - u32::BITS)) as u32)
}

fn widened(hash: u32) -> u64 {
    u64::from(hash) << u32::BITS | u64::from(hash)
}

impl Reached {
    pub fn new(start: &[u16]) -> Self {
        let tables = (0..TABLES).map(|_| HashTable::new()).collect();
        let mut reached = Self { cells: start.len(), boards: Vec::new(), ways: Vec::new(), tables };
        reached.push(start, Way { parent: 0, moves: 0, action: Action::new(0, Move::Up, 0) });
        reached
    }

    pub fn board(&self, id: Id) -> &[u16] {
        &self.boards[id as usize * self.cells..][..self.cells]
    }

    /// The length of the way to it.
    pub fn g(&self, id: Id) -> usize {
        self.ways[id as usize].moves as usize
    }

    pub fn find(&self, board: &[u16]) -> Option<Id> {
        let (table, hash) = hash(board);
        let is_it = |&(id, other): &(Id, u32)| other == hash && self.board(id) == board;
        self.tables[table].find(widened(hash), is_it).map(|found| found.0)
    }

    /// Notes a new board, if it fits in `memory`. Lists may be twice their contents.
    pub fn add(
        &mut self,
        board: &[u16],
        parent: Id,
        action: Action,
        memory: u64,
    ) -> Result<Id, Stopped> {
        let bytes_each = 2 * (size_of_val(board) + size_of::<Way>() + BYTES_BESIDE_A_BOARD);
        if self.ways.len() as u64 >= (memory / bytes_each as u64).min(Id::MAX.into()) {
            return Err(Stopped::MemoryLimit);
        }
        Ok(self.push(board, self.way(parent, action)))
    }

    /// Notes a shorter way to a known board.
    pub fn reroute(&mut self, id: Id, parent: Id, action: Action) {
        self.ways[id as usize] = self.way(parent, action);
    }

    fn way(&self, parent: Id, action: Action) -> Way {
        Way { parent, moves: self.g(parent) as u32 + 1, action }
    }

    fn push(&mut self, board: &[u16], way: Way) -> Id {
        let (id, (table, hash)) = (self.ways.len() as Id, hash(board));
        self.tables[table].insert_unique(widened(hash), (id, hash), |known| widened(known.1));
        self.boards.extend_from_slice(board);
        self.ways.push(way);
        id
    }

    pub fn actions_to(&self, mut id: Id) -> Vec<Action> {
        let mut actions = Vec::new();
        while id != 0 {
            actions.push(self.ways[id as usize].action);
            id = self.ways[id as usize].parent;
        }
        actions.reverse();
        actions
    }
}
