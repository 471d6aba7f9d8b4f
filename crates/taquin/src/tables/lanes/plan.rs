//! Which colourings make up each strength, and what their tables cost.

use super::space::{self, Lanes};
use super::words::{COLOURS, Counts, Words};
use super::{Colouring, Colours, Table, View, build};
use crate::puzzle::Size;
use crate::tables::source::{Cost, Fetch, FetchError, TableSpec};

/// Larger tables would take minutes to build.
const MAX_LANES: u64 = 1 << 29;
const SECONDS_PER_LANE: f64 = 4e-8;

/// On one thread of the machine that `policy::NODES_PER_SECOND` describes.
const SECONDS_TO_OPEN: f64 = 2e-3;
/// Each strength has at least this many times the lanes of the one below.
const GROWTH: u64 = 8;

#[derive(Clone, Debug)]
pub(crate) struct ColourPlan {
    size: Size,
    blank_home: usize,
    counts: Counts,
    /// Each has a table per axis of the last slide.
    colourings: Vec<Colouring>,
}

impl ColourPlan {
    /// The strengths that exist for a size, weakest first.
    pub fn all(size: Size, blank_home: usize) -> impl Iterator<Item = Self> {
        let tiles = size.cells() - 1;
        let mut plans: Vec<Self> = Vec::new();
        for each in (1..=tiles.div_ceil(COLOURS).min((tiles - 1) / 3)).rev() {
            let plan = Self::new(size, blank_home, [each, each, each, tiles - 3 * each]);
            if plan.lanes() <= plans.last().map_or(MAX_LANES, |stronger| stronger.lanes() / GROWTH)
            {
                plans.push(plan);
            }
        }
        plans.reverse();
        if let (4, 4, 15) = (size.rows(), size.cols(), blank_home) {
            let mut strongest = plans[plans.len() - 1].clone();
            // The quadrants, which tell what rows and columns miss.
            strongest.colourings.push(vec![0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 0]);
            plans.push(strongest);
        }
        plans.into_iter()
    }

    /// Colours the tiles row by row; and column by column too, unless that is the same transposed.
    pub fn new(size: Size, blank_home: usize, counts: Counts) -> Self {
        let by_lines = |axis| {
            let mut homes: Vec<usize> =
                (0..size.cells()).filter(|&home| home != blank_home).collect();
            homes.sort_by_key(|&home| space::shift(size, home, axis));
            let colours =
                (0..COLOURS).flat_map(|colour| std::iter::repeat_n(colour as u8, counts[colour]));
            let mut colouring = vec![0; size.cells()];
            homes.into_iter().zip(colours).for_each(|(home, colour)| colouring[home] = colour);
            colouring
        };
        let mut plan = Self { size, blank_home, counts, colourings: vec![by_lines(1)] };
        if !plan.is_symmetric() {
            plan.colourings.push(by_lines(0));
        }
        plan
    }

    fn is_symmetric(&self) -> bool {
        let (row, col) = self.size.row_col(self.blank_home);
        self.size.rows() == self.size.cols() && row == col
    }

    fn lanes(&self) -> u64 {
        (self.size.rows() + self.size.cols()) as u64 * Words::count_for(self.counts)
    }

    fn part_bytes(&self, axis: usize) -> u64 {
        Lanes::bytes_for(self.size, self.counts, axis)
    }

    fn name(&self, colouring: &Colouring, last_axis: usize) -> String {
        let digit =
            |(home, &colour)| if home == self.blank_home { '_' } else { char::from(b'a' + colour) };
        let digits: String = colouring.iter().enumerate().map(digit).collect();
        format!("{}-multi-{digits}-{}", self.size, ["v", "h"][last_axis])
    }

    fn table_bytes(&self) -> u64 {
        self.part_bytes(0) + self.part_bytes(1)
    }

    fn part(&self, colouring: &Colouring, last_axis: usize) -> TableSpec {
        TableSpec {
            name: self.name(colouring, last_axis),
            bytes: Some(self.table_bytes()),
            build_seconds: SECONDS_TO_OPEN + SECONDS_PER_LANE * self.lanes() as f64,
        }
    }

    pub fn cost(&self) -> Cost {
        let parts = |colouring| [0, 1].map(|axis| self.part(colouring, axis));
        Cost {
            most_threads: usize::MAX,
            parts: self.colourings.iter().flat_map(parts).collect(),
            index_bytes: 0,
            // The lanes reached, those expanded, and a copy on its way to storage.
            building_bytes: 3 * self.table_bytes(),
            open_seconds: SECONDS_TO_OPEN,
        }
    }

    pub fn open(&self, fetch: &Fetch) -> Result<Colours, FetchError> {
        let (size, lanes) = (self.size, Lanes::new(self.size, self.counts));
        let (mut tables, mut views) = (Vec::new(), Vec::<View>::new());
        for colouring in &self.colourings {
            let goal = space::coloured(size, colouring.iter().copied().enumerate());
            let table = |axis| {
                let part = self.part(colouring, axis);
                let goal = lanes.lane(&goal, self.blank_home, axis);
                let build = || build::build(&lanes, goal, axis, &part.name, fetch.control);
                fetch.table(&part, build).map(|bits| Table { name: part.name.clone(), bits })
            };
            views.push(View {
                colouring: colouring.clone(),
                tables: tables.len(),
                transposed: false,
            });
            if self.is_symmetric() {
                let mirrored: Colouring = (0..size.cells())
                    .map(|home| colouring[space::shift(size, home, 0) / 2])
                    .collect();
                let same_colour = |c: &Colouring, a: usize, b: usize| c[a] == c[b];
                let homes = || (0..size.cells()).filter(|&home| home != self.blank_home);
                let tells_more = homes().any(|a| {
                    homes().any(|b| same_colour(colouring, a, b) != same_colour(&mirrored, a, b))
                });
                views.extend(tells_more.then_some(View {
                    colouring: mirrored,
                    tables: tables.len(),
                    transposed: true,
                }));
            }
            tables.push([table(0)?, table(1)?]);
        }
        Ok(Colours { lanes, views, tables, second_part: self.part_bytes(0) as usize })
    }
}
