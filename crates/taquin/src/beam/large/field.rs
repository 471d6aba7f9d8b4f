//! One large board that a beam's members share, by undoing and redoing their moves on it.

use crate::beam::network::Scene;
use crate::beam::symbols::{BLANK, Frame, WALL, symbol};
use crate::puzzle::{Move, Position, Size, Slide};

/// A row and a column.
pub(in crate::beam) type Spot = [u8; 2];

pub(in crate::beam) fn spot(size: Size, cell: usize) -> Spot {
    <[usize; 2]>::from(size.row_col(cell)).map(|index| index as u8)
}

/// In reading order.
fn spots(size: Size) -> impl Iterator<Item = Spot> {
    (0..size.rows()).flat_map(move |row| (0..size.cols()).map(move |col| [row as u8, col as u8]))
}

pub(in crate::beam) fn cell(size: Size, [row, col]: Spot) -> usize {
    usize::from(row) * size.cols() + usize::from(col)
}

#[inline(always)]
pub(in crate::beam) fn apart(a: Spot, b: Spot) -> i32 {
    i32::from(a[0].abs_diff(b[0])) + i32::from(a[1].abs_diff(b[1]))
}

/// About how many moves take a tile home. Each move of the plainest way there takes off at least one.
#[inline(always)]
pub(in crate::beam) fn carrying_moves(tile: Spot, home: Spot, blank: Spot) -> i32 {
    let to_push = |axis: usize| {
        let step = home[axis].cmp(&tile[axis]) as i8;
        let mut ahead = tile;
        ahead[axis] = tile[axis].wrapping_add_signed(step);
        let is_behind =
            blank[1 - axis] == tile[1 - axis] && tile[axis].cmp(&blank[axis]) as i8 == step;
        (step != 0).then(|| apart(blank, ahead) + 2 * i32::from(is_behind))
    };
    let nearest = to_push(0).into_iter().chain(to_push(1)).min();
    nearest.map_or(0, |walk| walk + 5 * apart(tile, home) - 4)
}

/// An index for a spot, into a table of [`KEYS`] entries.
#[inline(always)]
pub(in crate::beam) fn key(spot: Spot) -> usize {
    u16::from_be_bytes(spot).into()
}

pub(in crate::beam) const KEYS: usize = 1 << 16;

pub(in crate::beam) fn keyed<T: Clone>(value: T) -> Box<[T; KEYS]> {
    vec![value; KEYS].into_boxed_slice().try_into().ok().expect("the length is right")
}

#[derive(Clone)]
pub(in crate::beam) struct Field {
    frame: Frame,
    symbols: Vec<u8>,
    places: Vec<u8>,
    is_inside: Vec<bool>,
    /// The home of the tile on each cell of the frame. The blank's entry is stale.
    homes: Vec<Spot>,
    /// Where each tile is, by its home. The blank's entry is stale.
    spots: Box<[Spot; KEYS]>,
    offsets: [isize; 4],
    blank_index: usize,
    pub blank: Spot,
}

impl Field {
    /// Unless it `is_full`, it has no view and no [`Self::spot_of`].
    pub fn new(position: &Position, is_full: bool) -> Self {
        let (size, frame) = (position.size, Frame { size: position.size });
        let all: Vec<Spot> = spots(size).collect();
        let (mut spots, mut symbols, mut places) = (keyed([0; 2]), Vec::new(), Vec::new());
        if is_full {
            position.tiles().for_each(|(cell, home)| spots[key(all[home])] = all[cell]);
            // The network knows places on small boards only, so every cell passes for the middle of one.
            (symbols, places) = (frame.symbols(position), frame.fill(WALL, |_| symbol(6, 6)));
        }
        Self {
            frame,
            symbols,
            places,
            is_inside: frame.fill(false, |_| true),
            homes: frame.fill([0; 2], |cell| all[position.home(cell)]),
            spots,
            offsets: Move::ALL.map(|mv| mv.blank_offset(frame.stride())),
            blank_index: frame.index(size.row_col(position.blank)),
            blank: spot(size, position.blank),
        }
    }

    /// Keeps the blank off `walls`. Every other cell that it reaches must still have two ways on.
    pub fn close(&mut self, walls: &[usize]) {
        for &wall in walls {
            let index = self.frame.index(self.frame.size.row_col(wall));
            self.is_inside[index] = false;
            for symbols in [&mut self.symbols, &mut self.places] {
                symbols.get_mut(index).into_iter().for_each(|symbol| *symbol = WALL);
            }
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
        let tiles = spots(self.size())
            .map(|spot| (spot, self.homes[self.frame.index(spot.map(usize::from).into())]));
        tiles.filter(|&(spot, _)| spot != self.blank)
    }

    pub fn manhattan(&self) -> usize {
        self.tiles().map(|(spot, home)| apart(spot, home) as usize).sum()
    }

    /// That spot must be on the board.
    #[inline(always)]
    fn beside(&self, mv: Move) -> Spot {
        const STEPS: u64 = 0xff00_0100_ffff_0001;
        u16::from_le_bytes(self.blank)
            .wrapping_add((STEPS >> (16 * mv.index() as u32)) as u16)
            .to_le_bytes()
    }

    /// The spot and the home of the tile that `mv` would slide.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Option<(Spot, Spot)> {
        let index = self.blank_index.wrapping_add_signed(self.offsets[mv.index()]);
        self.is_inside[index].then(|| (self.beside(mv), self.homes[index]))
    }

    /// The symbol that the tile of `home` would have on the blank's cell.
    #[inline(always)]
    pub fn arriving(&self, home: Spot) -> u8 {
        let offset = |axis: usize| i32::from(home[axis]) - i32::from(self.blank[axis]);
        symbol(offset(0), offset(1))
    }

    #[inline(always)]
    pub fn push<const FULL: bool>(&mut self, slide: Slide) {
        for _ in 0..slide.tiles {
            self.slide::<FULL>(slide.direction);
        }
    }

    /// `mv` must be legal, and `FULL` say whether the field is.
    #[inline(always)]
    pub fn slide<const FULL: bool>(&mut self, mv: Move) {
        let source = self.blank_index.wrapping_add_signed(self.offsets[mv.index()]);
        let home = self.homes[source];
        self.homes[self.blank_index] = home;
        if FULL {
            self.spots[key(home)] = self.blank;
            self.symbols[self.blank_index] = self.arriving(home);
            self.symbols[source] = BLANK;
        }
        (self.blank_index, self.blank) = (source, self.beside(mv));
    }
}
