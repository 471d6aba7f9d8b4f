//! The learned score: one small network, applied to the 3x3 window around every cell and summed.
//!
//! A move changes 12 windows whatever the board's size. A window's hidden layer is a sum of table
//! rows, one per cell; its output adds half of the rectified lanes and subtracts the other half,
//! so scoring takes no multiplication.

use once_cell::race::OnceBox;

use super::symbols::{BLANK, WALL};
use crate::puzzle::{Metric, Move, Size};

/// The width of the hidden layer.
pub const LANES: usize = 32;
/// A table per cell of the window in reading order, then one for the window's place on the board.
pub const TABLES: usize = 10;
/// Score units per unit of log-odds that a board is on the way to the shortest solution.
#[cfg(feature = "internal")]
pub const UNIT: f32 = 256.0;
/// Begins a weights file, which goes on with little-endian 16-bit numbers: the two coefficients of
/// [`Network::tile_cost`], then `TABLES` x 256 x `LANES` weights.
pub const MAGIC: &[u8; 8] = b"TAQNET01";

/// More than there are symbols, so that a symbol's rows in the tables fall in different cache sets.
const ROWS: usize = 256 + 19;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Hidden([i16; LANES]);

impl Hidden {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        let mut sum = *self;
        for lane in 0..LANES {
            sum.0[lane] = sum.0[lane].wrapping_add(other.0[lane]);
        }
        sum
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        let mut difference = *self;
        for lane in 0..LANES {
            difference.0[lane] = difference.0[lane].wrapping_sub(other.0[lane]);
        }
        difference
    }

    #[inline(always)]
    fn rectified(&self) -> Self {
        let mut rectified = *self;
        for lane in 0..LANES {
            rectified.0[lane] = rectified.0[lane].max(0);
        }
        rectified
    }

    #[inline(always)]
    fn output(&self) -> i32 {
        let mut sum = 0i16;
        for lane in 0..LANES / 2 {
            sum = sum.wrapping_add(self.0[lane].wrapping_sub(self.0[lane + LANES / 2]));
        }
        sum.into()
    }
}

/// The weights of a score. Lower scores are better.
pub struct Network {
    tables: Box<[[Hidden; ROWS]; TABLES]>,
    linear: i32,
    /// In sixteenths.
    quadratic: i32,
}

/// A board's symbols and places, in a [`Frame`](super::symbols::Frame).
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub symbols: &'a [u8],
    pub places: &'a [u8],
    pub stride: usize,
    pub blank: usize,
}

/// The nine windows that hold the blank, which every move changes.
pub(super) struct Core {
    hidden: [Hidden; 9],
    total: Hidden,
}

impl Network {
    /// `None` unless `bytes` are a whole weights file.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (numbers, []) = bytes.strip_prefix(MAGIC)?.as_chunks::<2>() else { return None };
        let ([linear, quadratic], weights) = numbers.split_first_chunk()?;
        let rows =
            weights.as_chunks::<LANES>().0.iter().map(|row| Hidden(row.map(i16::from_le_bytes)));
        let rows: Vec<Hidden> = rows.collect();
        let padded = |table: &[Hidden; 256]| {
            std::array::from_fn(|row| *table.get(row).unwrap_or(&Hidden::ZERO))
        };
        let tables: Box<[_]> = rows.as_chunks().0.iter().map(padded).collect();
        let mut tables: Box<[[Hidden; ROWS]; TABLES]> = tables.try_into().ok()?;
        // `change` relies on the blank adding nothing, and on windows centred on a wall being dead.
        tables.iter_mut().for_each(|table| table[usize::from(BLANK)] = Hidden::ZERO);
        tables[TABLES - 1][usize::from(WALL)] = Hidden([i16::MIN / 2; LANES]);
        let number = |bytes: &[u8; 2]| i32::from(i16::from_le_bytes(*bytes));
        Some(Self { tables, linear: number(linear), quadratic: number(quadratic) })
    }

    /// The compiled-in weights that suit a board.
    pub(crate) fn for_board(size: Size, metric: Metric) -> &'static Self {
        static FILES: [&[u8]; 4] = [
            include_bytes!("../../weights/small.bin"),
            include_bytes!("../../weights/medium.bin"),
            include_bytes!("../../weights/large.bin"),
            include_bytes!("../../weights/multi.bin"),
        ];
        // No thread waits for another here, so neither does a child forked meanwhile.
        static NETWORKS: [OnceBox<Network>; 4] = [const { OnceBox::new() }; 4];
        let index = match (metric, size.cells()) {
            (Metric::Single, ..=36) => 0,
            (Metric::Single, ..=72) => 1,
            (Metric::Single, _) => 2,
            (Metric::Multi, _) => 3,
        };
        NETWORKS[index].get_or_init(|| {
            Box::new(Self::from_bytes(FILES[index]).expect("the weights are whole"))
        })
    }

    pub(super) fn for_large_boards(metric: Metric) -> &'static Self {
        Self::for_board(Size::of(Size::MAX_SIDE, Size::MAX_SIDE), metric)
    }

    /// What a tile adds for being `distance` from home along one axis.
    pub(super) fn tile_cost(&self, distance: usize) -> i32 {
        let distance = distance as i32;
        self.linear * distance + self.quadratic * distance * distance / 16
    }

    #[inline(always)]
    fn row(&self, table: usize, symbol: u8) -> &Hidden {
        &self.tables[table][usize::from(symbol)]
    }

    /// The hidden layers of `HEIGHT` x `COLS` windows, the first centred `down` and `right` of the
    /// blank, handed to `visit` with their row and column.
    #[inline(always)]
    fn windows<const HEIGHT: usize, const COLS: usize>(
        &self,
        view: Scene,
        (down, right): (isize, isize),
        mut visit: impl FnMut(usize, usize, Hidden),
    ) {
        let first = view.blank.wrapping_add_signed(down * view.stride as isize + right);
        for row in 0..HEIGHT {
            let centre = first + row * view.stride;
            let places = &view.places[centre..centre + COLS];
            let above = &view.symbols[centre - view.stride - 1..][..COLS + 2];
            let level = &view.symbols[centre - 1..][..COLS + 2];
            let below = &view.symbols[centre + view.stride - 1..][..COLS + 2];
            for col in 0..COLS {
                let mut hidden = *self.row(TABLES - 1, places[col]);
                for step in 0..3 {
                    hidden = hidden
                        .plus(self.row(step, above[col + step]))
                        .plus(self.row(3 + step, level[col + step]))
                        .plus(self.row(6 + step, below[col + step]));
                }
                visit(row, col, hidden);
            }
        }
    }

    #[inline(always)]
    pub(super) fn core(&self, view: Scene) -> Core {
        let mut core = Core { hidden: [Hidden::ZERO; 9], total: Hidden::ZERO };
        self.windows::<3, 3>(
            view,
            (-1, -1),
            #[inline(always)]
            |row, col, hidden| {
                core.hidden[3 * row + col] = hidden;
                core.total = core.total.plus(&hidden.rectified());
            },
        );
        core
    }

    /// How the windows' sum changes when `mv` slides a tile in, whose symbol becomes `arrived`.
    #[inline(always)]
    pub(super) fn change(&self, view: Scene, core: &Core, mv: Move, arrived: u8) -> i32 {
        match mv.of_blank(0) {
            Move::Up => self.change_towards::<1, 0>(view, core, arrived),
            Move::Down => self.change_towards::<-1, 0>(view, core, arrived),
            Move::Left => self.change_towards::<0, 1>(view, core, arrived),
            _ => self.change_towards::<0, -1>(view, core, arrived),
        }
    }

    /// The tile comes from `DOWN` rows and `RIGHT` columns away.
    #[inline(always)]
    fn change_towards<const DOWN: isize, const RIGHT: isize>(
        &self,
        view: Scene,
        core: &Core,
        arrived: u8,
    ) -> i32 {
        let left =
            view.symbols[view.blank.wrapping_add_signed(DOWN * view.stride as isize + RIGHT)];
        let table = |down: isize, right: isize| (3 * down + right + 4) as usize;
        let mut change = Hidden::ZERO.minus(&core.total);
        for window in 0..9 {
            let (down, right) = (window as isize / 3 - 1, window as isize % 3 - 1);
            let mut hidden = core.hidden[window].plus(self.row(table(-down, -right), arrived));
            if (DOWN - down).abs() <= 1 && (RIGHT - right).abs() <= 1 {
                hidden = hidden.minus(self.row(table(DOWN - down, RIGHT - right), left));
            }
            change = change.plus(&hidden.rectified());
        }
        // Three more windows hold the tile's old cell but not the blank's.
        let first = if DOWN == 0 { (-1, 2 * RIGHT) } else { (2 * DOWN, -1) };
        let mut beyond = [Hidden::ZERO; 3];
        if DOWN == 0 {
            self.windows::<3, 1>(
                view,
                first,
                #[inline(always)]
                |row, _, hidden| beyond[row] = hidden,
            );
        } else {
            self.windows::<1, 3>(
                view,
                first,
                #[inline(always)]
                |_, col, hidden| beyond[col] = hidden,
            );
        }
        for (side, hidden) in (-1..=1).zip(&beyond) {
            let held_as = if DOWN == 0 { table(-side, -RIGHT) } else { table(-DOWN, -side) };
            let emptied = hidden.minus(self.row(held_as, left));
            change = change.plus(&emptied.rectified()).minus(&hidden.rectified());
        }
        change.output()
    }
}
