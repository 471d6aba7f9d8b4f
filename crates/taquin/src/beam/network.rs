//! The learned score: one small network, applied to the 3x3 window around every cell and summed.
//!
//! A move changes 12 windows whatever the board's size. A window's hidden layer is a sum of table
//! rows, one per cell; its output adds half of the rectified lanes and subtracts the other half,
//! so scoring takes no multiplication.

use once_cell::race::OnceBox;

use super::symbols::{BLANK, WALL};
use crate::puzzle::{Metric, Move, Size};
use crate::simd::shorts::{SHORTS, Shorts};

/// The width of the hidden layer.
pub const LANES: usize = SHORTS;
/// A table per cell of the window in reading order, then one for the window's place on the board.
pub const TABLES: usize = 10;
/// Score units per unit of log-odds that a board is on the way to the shortest solution.
#[cfg(feature = "internal")]
pub const UNIT: f32 = 256.0;
/// Begins a weights file, which goes on with little-endian 16-bit numbers: the two coefficients of
/// [`Network::tile_cost`], then `TABLES` x 256 x `LANES` weights.
pub const MAGIC: &[u8; 8] = b"TAQNET01";

/// Aligned, so that it is one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; LANES]);

/// The weights of a score. Lower scores are better.
pub struct Network {
    /// By symbol, and then table.
    rows: Box<[[Row; TABLES]; 256]>,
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

impl Scene<'_> {
    #[inline(always)]
    pub fn allows(&self, mv: Move) -> bool {
        self.symbols[self.blank.wrapping_add_signed(mv.blank_offset(self.stride))] != WALL
    }

    /// The `cells` around the one that is `down` and `right` of the blank.
    #[inline(always)]
    fn patch<'a, const ROWS: usize, const COLS: usize>(
        &self,
        cells: &'a [u8],
        (down, right): (isize, isize),
    ) -> [&'a [u8; COLS]; ROWS] {
        let (top, left) = (down - ROWS as isize / 2, right - COLS as isize / 2);
        let first = self.blank.wrapping_add_signed(top * self.stride as isize + left);
        let mut patch = [&[0; COLS]; ROWS];
        for (row, patch) in patch.iter_mut().enumerate() {
            *patch = cells[first + row * self.stride..].first_chunk().expect("there is a margin");
        }
        patch
    }
}

/// The nine windows that hold the blank, which every move changes.
pub(super) struct Core<S> {
    hidden: [S; 9],
    total: S,
}

impl Network {
    /// `None` unless `bytes` are a whole weights file.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (numbers, []) = bytes.strip_prefix(MAGIC)?.as_chunks::<2>() else { return None };
        let ([linear, quadratic], weights) = numbers.split_first_chunk()?;
        let tables: &[[_; 256]; TABLES] =
            weights.as_chunks::<LANES>().0.as_chunks().0.try_into().ok()?;
        let of_symbol =
            |symbol: usize| tables.each_ref().map(|it| Row(it[symbol].map(i16::from_le_bytes)));
        let mut rows: Box<[_; 256]> = Box::from_iter((0..256).map(of_symbol)).try_into().ok()?;
        // `change` relies on the blank adding nothing, and on windows centred on a wall being dead.
        rows[usize::from(BLANK)] = [Row([0; LANES]); TABLES];
        rows[usize::from(WALL)][TABLES - 1] = Row([i16::MIN / 2; LANES]);
        let number = |bytes: &[u8; 2]| i32::from(i16::from_le_bytes(*bytes));
        Some(Self { rows, linear: number(linear), quadratic: number(quadratic) })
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
    fn row<S: Shorts>(&self, table: usize, symbol: u8) -> S {
        S::load(&self.rows[usize::from(symbol)][table].0)
    }

    /// The hidden layer of the window whose first cell is at `row` and `col` of a `patch`.
    #[inline(always)]
    fn window<S: Shorts, const COLS: usize>(
        &self,
        patch: &[&[u8; COLS]],
        (row, col): (usize, usize),
        place: u8,
    ) -> S {
        let mut hidden = self.row(TABLES - 1, place);
        for table in 0..9 {
            hidden = hidden + self.row(table, patch[row + table / 3][col + table % 3]);
        }
        hidden
    }

    #[inline(always)]
    pub(super) fn core<S: Shorts>(&self, view: Scene) -> Core<S> {
        let symbols = view.patch::<5, 5>(view.symbols, (0, 0));
        let places = view.patch::<3, 3>(view.places, (0, 0));
        let mut core = Core { hidden: [S::zero(); 9], total: S::zero() };
        // Written out, so that all nine stay in registers.
        macro_rules! each {
            ($($at:literal)*) => {$(
                core.hidden[$at] = self.window(&symbols, ($at / 3, $at % 3), places[$at / 3][$at % 3]);
                core.total = core.total + core.hidden[$at].rectified();
            )*};
        }
        each!(0 1 2 3 4 5 6 7 8);
        core
    }

    /// How the windows' sum changes when `mv` slides a tile in, whose symbol becomes `arrived`.
    #[inline(always)]
    pub(super) fn change<S: Shorts>(
        &self,
        view: Scene,
        core: &Core<S>,
        mv: Move,
        arrived: u8,
    ) -> i32 {
        match mv.of_blank(0) {
            Move::Up => self.change_towards::<S, 1, 0>(view, core, arrived),
            Move::Down => self.change_towards::<S, -1, 0>(view, core, arrived),
            Move::Left => self.change_towards::<S, 0, 1>(view, core, arrived),
            _ => self.change_towards::<S, 0, -1>(view, core, arrived),
        }
    }

    /// The tile comes from `DOWN` rows and `RIGHT` columns away.
    #[inline(always)]
    fn change_towards<S: Shorts, const DOWN: isize, const RIGHT: isize>(
        &self,
        view: Scene,
        core: &Core<S>,
        arrived: u8,
    ) -> i32 {
        let left =
            view.symbols[view.blank.wrapping_add_signed(DOWN * view.stride as isize + RIGHT)];
        let table = |down: isize, right: isize| (3 * down + right + 4) as usize;
        let mut change = S::zero() - core.total;
        for window in 0..9 {
            let (down, right) = (window as isize / 3 - 1, window as isize % 3 - 1);
            let mut hidden = core.hidden[window] + self.row(table(-down, -right), arrived);
            if (DOWN - down).abs() <= 1 && (RIGHT - right).abs() <= 1 {
                hidden = hidden - self.row(table(DOWN - down, RIGHT - right), left);
            }
            change = change + hidden.rectified();
        }
        // Three more windows hold the tile's old cell but not the blank's.
        let (middle, mut beyond) = ((2 * DOWN, 2 * RIGHT), [S::zero(); 3]);
        if DOWN == 0 {
            let symbols = view.patch::<5, 3>(view.symbols, middle);
            let places = view.patch::<3, 1>(view.places, middle);
            for row in 0..3 {
                beyond[row] = self.window(&symbols, (row, 0), places[row][0]);
            }
        } else {
            let symbols = view.patch::<3, 5>(view.symbols, middle);
            let [places] = view.patch::<1, 3>(view.places, middle);
            for col in 0..3 {
                beyond[col] = self.window(&symbols, (0, col), places[col]);
            }
        }
        for (side, hidden) in (-1..2).zip(beyond) {
            let held_as = if DOWN == 0 { table(-side, -RIGHT) } else { table(-DOWN, -side) };
            change = change + (hidden - self.row(held_as, left)).rectified() - hidden.rectified();
        }
        change.balance().into()
    }
}
