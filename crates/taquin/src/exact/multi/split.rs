//! Where the two halves of a multi-tile search meet.

use super::half::{self, Half};
use crate::cpu;
use crate::exact::batched::{Fringe, Tree};
use crate::exact::filter::{Role, Sizing};
use crate::exact::grid::{Both, End};
use crate::exact::sample::thin;
use crate::puzzle::Position;
use crate::random::Random;

/// The nodes that are sampled for each toll.
const WIDTH: usize = 48;
/// No half can be larger, so a census stops there.
const MOST_BOARDS: f64 = 1e14;
const MOST_TOLL: usize = 400;
/// Paths outnumber the lanes that they lead to: by at least their number to this power.
const REPETITION: f64 = 0.035;

/// About how many boards each end reaches within each toll.
pub(super) struct Census {
    boards: Both<Vec<f64>>,
    branching: f64,
}

/// How an iteration is cut in two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    /// They add up to one less than a solution's tolls, so each of its boards is within one.
    pub allowances: Both<usize>,
    pub filter_bytes: u64,
    /// Of both halves, on one thread of a cluster.
    pub nodes: f64,
}

impl Census {
    pub fn new(position: &Position) -> Self {
        let branching = (((position.size.rows() - 1) * (position.size.cols() - 1)) as f64).sqrt();
        Self { boards: Both(End::BOTH.map(|from| count(position, from))), branching }
    }

    /// The cheapest split with a filter of at most `room` bytes.
    pub fn split(
        &self,
        position: &Position,
        bound: usize,
        room: u64,
        sharers: usize,
    ) -> Option<Split> {
        let sum = (half::total_toll(position, bound) - 1).max(0) as usize;
        let splits =
            self.boards[End::Goal].iter().zip(0..=sum).filter_map(|(&noted, allowance)| {
                let sizing = Sizing::new(noted.powf(1.0 - REPETITION), room)?;
                let strays = 1.0 / (1.0 - self.branching * sizing.false_claims).max(0.01);
                let meeting =
                    self.boards[End::Start].get(sum - allowance)? * strays / sharers as f64;
                let allowances = Both([sum - allowance, allowance]);
                Some(Split {
                    allowances,
                    filter_bytes: sizing.bytes,
                    nodes: (noted + meeting) * self.branching,
                })
            });
        splits.min_by(|a, b| a.nodes.total_cmp(&b.nodes))
    }
}

/// Takes the tolls in rising order, and expands a weighted sample of the boards at each.
fn count(position: &Position, from: End) -> Vec<f64> {
    let (half, mut random) = (Half::new(position, from, MOST_TOLL, Role::Alone), Random::new(0));
    let (mut fringe, mut scratch) = (Fringe::new(), Default::default());
    let mut strata = vec![Vec::new(); MOST_TOLL + 1];
    strata[0].extend(half.roots(i16::MAX as usize).into_iter().map(|root| (root, 1.0)));
    let (mut totals, mut total) = (Vec::new(), 0.0);
    while total < MOST_BOARDS && totals.len() <= MOST_TOLL {
        let mut stratum = std::mem::take(&mut strata[totals.len()]);
        // A slide may be free, so a stratum is done only when it stays empty.
        if stratum.is_empty() {
            totals.push(total);
        }
        total += stratum.iter().map(|member| member.1).sum::<f64>();
        thin(&mut stratum, WIDTH, &mut random);
        for (mut node, weight) in stratum {
            half.recall(&mut node, &mut Vec::new());
            cpu::accelerated(
                #[inline(always)]
                || half.expand(&[node], &mut fringe, &mut scratch),
            );
            for child in fringe.open.drain(..).chain(fringe.ends.drain(..)) {
                strata[MOST_TOLL - child.toll_left as usize].push((child, weight));
            }
        }
    }
    totals
}
