//! Goals under which each tile need only reach a zone of the board, such as its row.

use super::board::Board;
use crate::error::Error;

/// Zones count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Zones {
    of_cell: Box<[u16]>,
    /// That of each tile's home.
    of_tile: Box<[u16]>,
    /// What each cell wants once tiles are named by their zones. A zone with a blank takes any.
    pub wanted: Vec<Option<u16>>,
}

impl Zones {
    /// `zone_of` a row and a column counts from 0.
    pub fn new(solved: &Board, zone_of: fn(usize, usize) -> usize) -> Result<Self, Error> {
        let (size, tiles) = (solved.size(), solved.tiles());
        let zone = |cell: usize| zone_of(cell / size.cols(), cell % size.cols()) as u16 + 1;
        let of_cell: Box<[u16]> = (0..size.cells()).map(zone).collect();
        let mut of_tile = vec![0; solved.sorted_tiles().last().map_or(0, |&it| it.into()) + 1];
        for cell in (0..size.cells()).filter(|&cell| solved.is_tile(cell)) {
            of_tile[usize::from(tiles[cell])] = of_cell[cell];
        }
        let mut shared = solved.blanks().map(zone).filter(|zone| of_tile.contains(zone));
        let open = shared.next();
        let fault = if solved.has_like_tiles() {
            "the goals rows and fringe need tiles that all differ"
        } else if shared.any(|zone| Some(zone) != open) {
            "the blanks would end among the tiles of several fringes, which is not supported"
        } else {
            let wanted = |cell: usize| match () {
                () if solved.is_wall(cell) => Some(Board::WALL),
                () if Some(of_cell[cell]) == open => None,
                () => Some(of_tile[usize::from(tiles[cell])]),
            };
            let wanted = (0..size.cells()).map(wanted).collect();
            return Ok(Self { of_cell, of_tile: of_tile.into(), wanted });
        };
        Err(Error::InvalidBoard(fault.to_owned()))
    }

    /// Whether `cell` is in the zone of `tile`. The blank and walls have none.
    pub fn holds(&self, cell: usize, tile: u16) -> bool {
        self.of_tile.get(usize::from(tile)) == Some(&self.of_cell[cell])
    }

    /// With each tile named by its zone.
    pub fn renamed(&self, board: &Board) -> Board {
        let name = |&tile: &u16| self.of_tile.get(usize::from(tile)).copied().unwrap_or(tile);
        board.renamed(board.tiles().iter().map(name).collect())
    }
}
