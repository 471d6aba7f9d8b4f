//! The tables for multi-tile moves on one size with one blank home: distances between lanes under
//! several colourings, of which a search takes the highest.

mod build;
pub(crate) mod plan;
pub(crate) mod space;
mod words;

use std::sync::Arc;

use space::{Coloured, Lanes};

use super::damage::{Damage, LONGEST_WALK};
use super::storage::bytes::Bytes;

/// The colour of each tile, by its home. The blank's entry is 0.
type Colouring = Vec<u8>;

pub(crate) struct Colours {
    pub lanes: Lanes,
    pub views: Vec<View>,
    /// Each colouring has one for each axis of the last slide.
    tables: Vec<[Table; 2]>,
    /// Where the rows' lanes start in a table.
    second_part: usize,
}

struct Table {
    name: String,
    bits: Arc<Bytes>,
}

/// One way to look at a board.
pub(crate) struct View {
    pub colouring: Colouring,
    tables: usize,
    /// Whether its tables are those of the transposed colouring.
    transposed: bool,
}

impl Colours {
    fn table(&self, view: &View, last_axis: usize) -> &Table {
        &self.tables[view.tables][last_axis ^ usize::from(view.transposed)]
    }

    /// The bits of the lanes along `axis`, for solutions whose last slide is along `last_axis`.
    pub fn bits(&self, view: &View, axis: usize, last_axis: usize) -> &[u8] {
        let (columns, rows) = self.table(view, last_axis).bits.split_at(self.second_part);
        [columns, rows][axis ^ usize::from(view.transposed)]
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
    ) -> Result<usize, Damage> {
        let lanes = &self.lanes;
        let goal = space::coloured(lanes.size, view.colouring.iter().copied().enumerate());
        let goal = (last_axis, lanes.lane(&goal, blank_home, last_axis));
        let bit = |axis, lane: usize| {
            usize::from(self.bits(view, axis, last_axis)[lane / 8] >> (lane % 8) & 1)
        };
        let mut lane = lanes.lane(&board, blank, axis);
        let mut modulo_four = 2 * bit(axis, lane) + (axis ^ last_axis);
        for distance in 0..LONGEST_WALK {
            if (axis, lane) == goal {
                // Each step was one nearer, so the bits at home must say 0.
                if modulo_four != 0 {
                    break;
                }
                return Ok(distance);
            }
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
        }
        Err(Damage { table: Some(self.table(view, last_axis).name.clone()) })
    }
}
