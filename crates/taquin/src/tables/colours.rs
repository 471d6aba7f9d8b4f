//! The tables for multi-tile moves on one size with one blank home: distances between lanes under
//! several colourings, of which a search takes the highest.

use super::bytes::Bytes;
use super::lane_build;
use super::lanes::{self, Coloured, Lanes};
use super::plan::{Part, Plan, Tables};
use super::store::Supply;
use super::words::{COLOURS, Counts, Words};
use crate::board::Size;
use crate::control::Stopped;

/// Larger tables would take minutes to build.
const MAX_LANES: u64 = 1 << 29;
const SECONDS_PER_LANE: f64 = 4e-8;

/// The colour of each tile, by its home. The blank's entry is 0.
type Colouring = Vec<u8>;

#[derive(Clone, Debug)]
pub(crate) struct ColourPlan {
    size: Size,
    blank_home: usize,
    counts: Counts,
    /// Each has a table per axis of the last slide.
    colourings: Vec<Colouring>,
}

pub(crate) struct Colours {
    pub lanes: Lanes,
    pub views: Vec<View>,
    tables: Vec<[Bytes; 2]>,
    /// Where the rows' lanes start in a table.
    second_part: usize,
}

/// One way to look at a board.
pub(crate) struct View {
    pub colouring: Colouring,
    tables: usize,
    /// Whether its tables are those of the transposed colouring.
    transposed: bool,
}

impl ColourPlan {
    /// The strengths that exist for a size, weakest first.
    pub fn ladder(size: Size, blank_home: usize) -> Vec<Box<dyn Plan>> {
        let tiles = size.cells() - 1;
        let mut plans: Vec<Self> = Vec::new();
        for each in (1..=tiles.div_ceil(COLOURS).min((tiles - 1) / 3)).rev() {
            let plan = Self::new(size, blank_home, [each, each, each, tiles - 3 * each]);
            if plan.lanes() <= plans.last().map_or(MAX_LANES, |stronger| stronger.lanes() / 8) {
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
        plans.into_iter().map(|plan| Box::new(plan) as _).collect()
    }

    /// Colours the tiles row by row; and column by column too, unless that is the same transposed.
    pub fn new(size: Size, blank_home: usize, counts: Counts) -> Self {
        let by_lines = |axis| {
            let mut homes: Vec<usize> =
                (0..size.cells()).filter(|&home| home != blank_home).collect();
            homes.sort_by_key(|&home| lanes::shift(size, home, axis));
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
}

impl Plan for ColourPlan {
    fn parts(&self) -> Vec<Part> {
        let build_seconds = 2e-3 + SECONDS_PER_LANE * self.lanes() as f64;
        let parts =
            |colouring| [0, 1].map(|axis| Part { name: self.name(colouring, axis), build_seconds });
        self.colourings.iter().flat_map(parts).collect()
    }

    fn open_seconds(&self) -> f64 {
        2e-3
    }

    fn bytes(&self) -> (u64, u64) {
        let table = self.part_bytes(0) + self.part_bytes(1);
        (2 * table * self.colourings.len() as u64, 3 * table)
    }

    fn open(&self, supply: &Supply) -> Result<Tables, Stopped> {
        let (size, lanes) = (self.size, Lanes::new(self.size, self.counts));
        let length = (self.part_bytes(0) + self.part_bytes(1)) as usize;
        let (mut tables, mut views) = (Vec::new(), Vec::<View>::new());
        for colouring in &self.colourings {
            let goal = lanes::coloured(size, colouring.iter().copied().enumerate());
            let table = |axis| {
                let (name, goal) =
                    (self.name(colouring, axis), lanes.lane(&goal, self.blank_home, axis));
                supply.table(&name, Some(length), || {
                    lane_build::build(&lanes, goal, axis, &name, supply.control)
                })
            };
            views.push(View {
                colouring: colouring.clone(),
                tables: tables.len(),
                transposed: false,
            });
            if self.is_symmetric() {
                let mirrored: Colouring = (0..size.cells())
                    .map(|home| colouring[lanes::shift(size, home, 0) / 2])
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
        Ok(Tables::Colours(Box::new(Colours {
            lanes,
            views,
            tables,
            second_part: self.part_bytes(0) as usize,
        })))
    }
}

impl Colours {
    /// The bits of the lanes along `axis`, for solutions whose last slide is along `last_axis`.
    pub fn bits(&self, view: &View, axis: usize, last_axis: usize) -> &[u8] {
        let turn = usize::from(view.transposed);
        let (columns, rows) = self.tables[view.tables][last_axis ^ turn].split_at(self.second_part);
        [columns, rows][axis ^ turn]
    }

    /// The slides needed after the next one, along `axis`, found by walking to the goal's lane.
    pub fn distance(
        &self,
        view: &View,
        mut board: Coloured,
        mut blank: usize,
        blank_home: usize,
        mut axis: usize,
        last_axis: usize,
    ) -> usize {
        let lanes = &self.lanes;
        let goal = lanes::coloured(lanes.size, view.colouring.iter().copied().enumerate());
        let goal = (last_axis, lanes.lane(&goal, blank_home, last_axis));
        let bit = |axis, lane: usize| {
            usize::from(self.bits(view, axis, last_axis)[lane / 8] >> (lane % 8) & 1)
        };
        let mut lane = lanes.lane(&board, blank, axis);
        let mut modulo_four = 2 * bit(axis, lane) + (axis ^ last_axis);
        let mut distance = 0;
        // The cap, far above any true distance, only keeps damaged memory from causing a hang.
        while (axis, lane) != goal && distance < 1024 {
            modulo_four = (modulo_four + 3) % 4;
            let crossings = lanes
                .slides(axis, blank)
                .iter()
                .map(|slide| (slide, slide.crossing_lane(&board, 1 - axis, &lanes.words)));
            let Some((slide, nearer)) =
                crossings.into_iter().find(|&(_, lane)| bit(1 - axis, lane) == modulo_four / 2)
            else {
                break;
            };
            (board, blank, axis, lane) =
                (slide.applied(&board), slide.blank.into(), 1 - axis, nearer);
            distance += 1;
        }
        distance
    }
}
