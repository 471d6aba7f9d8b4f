//! Following the trail that a short scramble leaves.

use super::unwind;
use crate::beam::draft::Draft;
use crate::beam::large::field::{Field, Spot};
use crate::beam::large::rolling::{Gait, Pilot, Rolling};
use crate::beam::large::scoring::Scoring;
use crate::beam::network::Network;
use crate::beam::width::Width;
use crate::control::Control;
use crate::puzzle::Metric;

/// For [`Scoring::learned`]. These figures were tuned on scrambles of 60x60 boards.
const COSTS: (f64, i32) = (0.65, 55);
/// A move must lower the score by this much to be worth making.
const PRICE: i64 = 60;
/// A beam that has made no profit for this many levels has lost the trail.
const PATIENCE: usize = 36;
/// For sharing out time: the levels for each step from home, with those of later trips and errands.
const LEVELS_PER_STEP: usize = 3;
const FINISHING_LEVELS: usize = 400;

/// The tiles show the way.
struct Unguided;

impl Pilot for Unguided {
    type Outlook = ();

    #[inline(always)]
    fn look(&self, _: &Field) -> ((), i32) {
        ((), 0)
    }

    #[inline(always)]
    fn weight(&self, _: Spot) -> i32 {
        0
    }

    #[inline(always)]
    fn bias(&self, (): &(), _: Spot) -> i32 {
        0
    }
}

/// Goes on at either end for as long as that pays, and then joins the two blanks.
pub(in crate::beam) fn run(draft: &mut Draft, width: &mut Width, control: &Control) {
    let mut ends_to_try = 2;
    while ends_to_try > 0 && control.check().is_ok() {
        let before = draft.manhattan();
        match unwind::follow(draft.position(), *width, control) {
            Some(slides) => draft.extend(slides),
            None => follow(draft, before, width, control),
        }
        draft.flip();
        ends_to_try = match draft.is_closed() {
            true => 0,
            false if draft.manhattan() < before => 1,
            false => ends_to_try - 1,
        };
    }
    draft.close();
}

fn follow(draft: &mut Draft, manhattan: usize, width: &mut Width, control: &Control) {
    let scoring = Scoring::learned(Network::for_large_boards(Metric::Single), COSTS);
    *width = width.at_most(Gait::SINGLE.widest(control.memory / 2));
    let mut beam = Rolling::new(&draft.position(), scoring, Gait::SINGLE, width.current);
    let (mut levels, mut best_profit, mut best_levels, mut mark) = (0, 0, 0, beam.mark());
    while levels < best_levels + PATIENCE {
        let levels_left =
            (LEVELS_PER_STEP * manhattan).saturating_sub(levels).max(manhattan) + FINISHING_LEVELS;
        let Some(next) = width.next(beam.members(), 1, levels_left, control) else { break };
        beam.advance(&mut Unguided, next, 1);
        levels += 1;
        let profit = beam.gain() - PRICE * levels as i64;
        if profit > best_profit {
            (best_profit, best_levels, mark) = (profit, levels, beam.mark());
        }
    }
    draft.extend(beam.conclude_at(mark));
}
