//! One large board that a beam's members share, by undoing and redoing their moves on it.

use super::network::Scene;
use super::symbols::{BLANK, Frame, WALL, symbol};
use crate::board::{Move, Position, Size};

/// A row and a column.
pub(super) type Spot = [u8; 2];

pub(super) fn spot(size: Size, cell: usize) -> Spot {
    <[usize; 2]>::from(size.row_col(cell)).map(|index| index as u8)
}

#[inline(always)]
pub(super) fn apart(a: Spot, b: Spot) -> i32 {
    i32::from(a[0].abs_diff(b[0])) + i32::from(a[1].abs_diff(b[1]))
}

/// An index for a spot, into a table of [`KEYS`] entries.
#[inline(always)]
pub(super) fn key(spot: Spot) -> usize {
    u16::from_be_bytes(spot).into()
}

pub(super) const KEYS: usize = 1 << 16;

pub(super) fn keyed<T: Clone>(value: T) -> Box<[T; KEYS]> {
    vec![value; KEYS].into_boxed_slice().try_into().ok().expect("the length is right")
}

#[derive(Clone)]
pub(super) struct Field {
    frame: Frame,
    symbols: Vec<u8>,
    places: Vec<u8>,
    /// The home of the tile on each cell of the frame. The blank's entry is stale.
    homes: Vec<Spot>,
    /// Where each tile is, by its home. The blank's entry is stale.
    spots: Box<[Spot; KEYS]>,
    offsets: [isize; 4],
    blank_index: usize,
    pub blank: Spot,
}

impl Field {
    pub fn new(position: &Position) -> Self {
        let (size, frame) = (position.size, Frame { size: position.size });
        let mut spots = keyed([0; 2]);
        position.tiles().for_each(|(cell, home)| spots[key(spot(size, home))] = spot(size, cell));
        // The network knows places on small boards only, so every cell passes for the middle of one.
        let place = symbol(6, 6);
        Self {
            frame,
            symbols: frame.symbols(position),
            places: frame.fill(WALL, |_| place),
            homes: frame.fill([0; 2], |cell| spot(size, position.home(cell))),
            spots,
            offsets: Move::ALL.map(|mv| mv.blank_offset(frame.stride())),
            blank_index: frame.index(size.row_col(position.blank)),
            blank: spot(size, position.blank),
        }
    }

    pub fn size(&self) -> Size {
        self.frame.size
    }

    #[inline(always)]
    pub fn view(&self) -> Scene<'_> {
        Scene {
            symbols: &self.symbols,
            places: &self.places,
            stride: self.frame.stride(),
            blank: self.blank_index,
        }
    }

    /// Where the tile of `home` is.
    #[inline(always)]
    pub fn spot_of(&self, home: Spot) -> Spot {
        self.spots[key(home)]
    }

    /// The spot and the home of each tile.
    pub fn tiles(&self) -> impl Iterator<Item = (Spot, Spot)> {
        let size = self.size();
        let cells =
            (0..size.rows()).flat_map(move |row| (0..size.cols()).map(move |col| (row, col)));
        let tiles = cells
            .map(|(row, col)| ([row as u8, col as u8], self.homes[self.frame.index((row, col))]));
        tiles.filter(|&(spot, _)| spot != self.blank)
    }

    #[inline(always)]
    fn beside(&self, mv: Move) -> Spot {
        let (down, right) = mv.blank_step();
        [self.blank[0].wrapping_add(down as u8), self.blank[1].wrapping_add(right as u8)]
    }

    /// The spot and the home of the tile that `mv` would slide.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Option<(Spot, Spot)> {
        let index = self.blank_index.wrapping_add_signed(self.offsets[mv as usize]);
        (self.symbols[index] != WALL).then(|| (self.beside(mv), self.homes[index]))
    }

    /// The symbol that the tile of `home` would have on the blank's cell.
    #[inline(always)]
    pub fn arriving(&self, home: Spot) -> u8 {
        let offset = |axis: usize| i32::from(home[axis]) - i32::from(self.blank[axis]);
        symbol(offset(0), offset(1))
    }

    /// `mv` must be legal.
    #[inline(always)]
    pub fn slide(&mut self, mv: Move) {
        let source = self.blank_index.wrapping_add_signed(self.offsets[mv as usize]);
        let home = self.homes[source];
        self.homes[self.blank_index] = home;
        self.spots[key(home)] = self.blank;
        self.symbols[self.blank_index] = self.arriving(home);
        self.symbols[source] = BLANK;
        (self.blank_index, self.blank) = (source, self.beside(mv));
    }
}
