//! The part of a rolling beam's score that does not depend on what steers it.

use super::field::Spot;
use crate::beam::network::Network;

/// Offsets from home, shifted by a lane's lead, are looked up this far from the table's start.
const CENTRE: usize = 512;

/// The columns of a lane each way.
const PAIR_OF_LANES: usize = 5;

#[derive(Clone)]
pub(in crate::beam) struct Scoring<'a> {
    pub network: Option<&'a Network>,
    /// By a tile's offset from home along one axis.
    tile_costs: [i32; 2 * CENTRE],
    /// Per column, how many rows farther down its tiles count as being.
    leads: [i8; 256],
}

impl<'a> Scoring<'a> {
    /// A tile costs `linear` for each step from home along an axis, and `quadratic` for its square.
    pub fn plain(linear: i32, quadratic: i32) -> Self {
        Self::new(None, |distance| (linear + quadratic * distance as i32) * distance as i32)
    }

    /// A tile's cost is `scale` times the network's, plus `linear` for each step from home.
    pub fn learned(network: &'a Network, (scale, linear): (f64, i32)) -> Self {
        Self::new(Some(network), |distance| {
            (scale * f64::from(network.tile_cost(distance))) as i32 + linear * distance as i32
        })
    }

    fn new(network: Option<&'a Network>, cost: impl Fn(usize) -> i32) -> Self {
        let tile_costs = std::array::from_fn(|index| cost(index.abs_diff(CENTRE)));
        Self { network, tile_costs, leads: [0; 256] }
    }

    /// Makes the columns one-way lanes, in which a tile counts as `lead` rows farther on. Where
    /// tiles keep to their lanes, the blank can go a long way with only useful moves.
    pub fn set_lanes(&mut self, cols: usize, lead: i8) {
        let lanes = 2 * ((cols + PAIR_OF_LANES / 2) / PAIR_OF_LANES).max(1);
        let lead_at = |eighths: usize| {
            if (eighths * lanes / (8 * cols)).is_multiple_of(2) { -lead } else { lead }
        };
        // A column that straddles two lanes is in neither.
        (0..cols)
            .for_each(|col| self.leads[col] = (lead_at(8 * col + 3) + lead_at(8 * col + 5)) / 2);
    }

    #[inline(always)]
    pub fn cost(&self, [row, col]: Spot, home: Spot) -> i32 {
        let along = |offset: i32| self.tile_costs[(offset + CENTRE as i32) as usize % (2 * CENTRE)];
        let lead = i32::from(self.leads[usize::from(col)]);
        along(i32::from(row) + lead - i32::from(home[0]))
            + along(i32::from(col) - i32::from(home[1]))
    }
}
