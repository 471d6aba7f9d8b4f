//! Sweep: bring tiles home in order, band by band, until what is left suits a whole-board beam.
//!
//! Tiles just ahead of the front, and all behind it, weigh more, and the blank is drawn to the
//! first tile that is not home. The learned score sorts the rest on the way.

use super::field::{Field, KEYS, Spot, apart, carrying_moves, cell, key, keyed};
use super::itinerary;
use super::rolling::{Gait, Pilot, Rolling};
use super::scoring::Scoring;
use crate::beam::draft::Draft;
use crate::beam::network::Network;
use crate::beam::small;
use crate::beam::width::Width;
use crate::control::Control;
use crate::puzzle::{Metric, Move, Position};

/// Levels between looks at the front, and between looks behind it.
const STRIDE: usize = 2;
const STRIDE_BEHIND: usize = 16;
const LONGEST_SLIDE: usize = 16;
/// A narrower beam does worse than reduction.
const NARROWEST: usize = 6;
/// A narrower one needs firm guidance, or it pushes the disorder ahead of it like a plough.
const NARROWEST_LOOSE: usize = 32;
/// The reward counts from this many tiles behind the front.
const BEHIND: usize = 8;
/// The front goes back, once, to a tile among the last so many that is astray when the blank is
/// this far from its home. An errand for it would cost far more.
const LOOK_BACK: usize = 400;
const LEFT_BEHIND: i32 = 6;
/// Of the beam that makes three tiles change places.
const CYCLE_WIDTH: usize = 30;

/// The guidance is weak on purpose, since the network knows better how to sort what is nearby.
/// The figures are in score units, and were tuned on random boards of 16x16 to 70x70.
struct Guidance {
    /// For [`Scoring::learned`].
    costs: (f64, i32),
    /// For each step from home of a tile behind the front, and of the one at it and the next few.
    weight: i32,
    weights_ahead: [i32; 5],
    /// For each step beyond `slack` between the blank and the first tile that is not home.
    pull: i32,
    slack: i32,
    /// For each tile that is home in an unbroken run.
    reward: i32,
    /// After the first number of levels without progress, each further one adds the second to the
    /// cost of each move that carrying the front's tile home would take.
    urging: (usize, i32),
    /// After this many, and the time to fetch it, an errand brings that tile home.
    patience: usize,
}

impl Guidance {
    fn of(metric: Metric, width: usize) -> Self {
        match metric {
            Metric::Single if width >= NARROWEST_LOOSE => Self {
                costs: (0.45, 36),
                weight: 90,
                weights_ahead: [70, 24, 14, 7, 3],
                pull: 140,
                slack: 2,
                reward: 35,
                urging: (5, 4),
                patience: 200,
            },
            Metric::Single => Self {
                costs: (0.7, 40),
                weight: 120,
                weights_ahead: [150, 68, 40, 19, 7],
                pull: 85,
                slack: 2,
                reward: 45,
                urging: (6, 9),
                patience: 160,
            },
            Metric::Multi => Self {
                costs: (0.9, 30),
                weight: 110,
                weights_ahead: [80, 90, 53, 26, 10],
                pull: 15,
                slack: 1,
                reward: 60,
                urging: (6, 12),
                patience: 60,
            },
        }
    }
}

/// A first guess, for sharing out time.
pub(in crate::beam) fn levels_per_tile(metric: Metric) -> usize {
    if metric == Metric::Single { 6 } else { 3 }
}

struct Sweep<'a> {
    guidance: Guidance,
    order: &'a [Spot],
    /// The best member has had every tile before this home.
    front: usize,
    /// The farthest that the front has been.
    weighed: usize,
    /// For each move that carrying the front's tile home would take.
    urge: i32,
    weights: Box<[i32; KEYS]>,
    /// Changes of weight that the members' scores do not show yet.
    pending: Vec<(Spot, i32)>,
    /// By place in the order, whether the front has gone back to it.
    is_revisited: Vec<bool>,
}

struct Outlook {
    /// Where the first tile is that is not home, and how many before it are.
    wanted: Spot,
    placed: i32,
    /// Where the front's tile is, and the blank.
    stuck: Spot,
    blank: Spot,
}

impl Pilot for Sweep<'_> {
    type Outlook = Outlook;

    #[inline(always)]
    fn look(&self, field: &Field) -> (Outlook, i32) {
        let mut adjustment = 0;
        for &(home, change) in &self.pending {
            adjustment += change * apart(field.spot_of(home), home);
        }
        // It looks a limited way, so that a sorted stretch costs no more than any other.
        let first = self.front.saturating_sub(BEHIND);
        let next = self.first_astray(field, first, (first + 2 * BEHIND).min(self.order.len() - 1));
        let outlook = Outlook {
            wanted: field.spot_of(self.order[next]),
            placed: (next - first) as i32,
            stuck: field.spot_of(self.order[self.front]),
            blank: field.blank,
        };
        (outlook, adjustment)
    }

    fn looked(&mut self) {
        self.pending.clear();
    }

    #[inline(always)]
    fn weight(&self, home: Spot) -> i32 {
        self.weights[key(home)]
    }

    #[inline(always)]
    fn bias(&self, outlook: &Outlook, blank: Spot) -> i32 {
        let Guidance { pull, slack, reward, .. } = self.guidance;
        let mut bias =
            pull * (apart(blank, outlook.wanted) - slack).max(0) - reward * outlook.placed;
        if self.urge > 0 {
            let stuck = if outlook.stuck == blank { outlook.blank } else { outlook.stuck };
            bias += self.urge * carrying_moves(stuck, self.order[self.front], blank);
        }
        bias
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn first_astray(&self, field: &Field, mut index: usize, end: usize) -> usize {
        while index < end && field.spot_of(self.order[index]) == self.order[index] {
            index += 1;
        }
        index
    }

    fn move_front(&mut self, front: usize) {
        self.front = front;
        let Some(passed) = front.checked_sub(self.weighed) else { return };
        let weights =
            std::iter::repeat_n(self.guidance.weight, passed).chain(self.guidance.weights_ahead);
        for (&home, weight) in self.order[self.weighed..].iter().zip(weights) {
            let change = weight - std::mem::replace(&mut self.weights[key(home)], weight);
            if change != 0 {
                self.pending.push((home, change));
            }
        }
        self.weighed = front;
    }

    fn left_behind(&mut self, field: &Field) -> Option<usize> {
        let is_left = |&index: &usize| {
            let home = self.order[index];
            field.spot_of(home) != home
                && !self.is_revisited[index]
                && apart(field.blank, home) > LEFT_BEHIND
        };
        let index = (self.front.saturating_sub(LOOK_BACK)..self.front).find(is_left)?;
        self.is_revisited[index] = true;
        Some(index)
    }

    /// How many levels the front's tile may take.
    fn patience(&self, field: &Field) -> usize {
        let home = self.order[self.front];
        self.guidance.patience + 2 * carrying_moves(field.spot_of(home), home, field.blank) as usize
    }
}

/// Brings home the tiles of `order`, but for the odd one that strays later. `later_levels` follow.
/// Returns how far it got before a limit.
pub(in crate::beam) fn run(
    draft: &mut Draft,
    order: &[Spot],
    metric: Metric,
    width: &mut Width,
    later_levels: usize,
    control: &Control,
) -> usize {
    if control.check().is_err() {
        return 0;
    }
    let (guidance, gait) = (Guidance::of(metric, width.current), Gait::new(metric, LONGEST_SLIDE));
    let Guidance { costs, urging, .. } = guidance;
    *width = width.at_most(gait.widest(control.memory / 2)).at_least(NARROWEST);
    let scoring = Scoring::learned(Network::for_large_boards(metric), costs);
    let mut beam = Rolling::new(&draft.position(), scoring, gait, width.current);
    let (weights, pending, is_revisited) = (keyed(0), Vec::new(), vec![false; order.len()]);
    let mut sweep =
        Sweep { guidance, order, front: 0, weighed: 0, urge: 0, weights, pending, is_revisited };
    sweep.move_front(sweep.first_astray(&beam.field, 0, order.len()));
    let (skipped, mut levels, mut since, mut mark) = (sweep.front, 0, 0, beam.mark());

    while sweep.front < order.len() {
        let per_tile = (levels + 100 * levels_per_tile(metric)) as f64
            / (sweep.weighed - skipped + 100) as f64;
        let levels_left = (per_tile * (order.len() - sweep.weighed) as f64) as usize + later_levels;
        let Some(next) = width.next(STRIDE * beam.members(), STRIDE, levels_left, control) else {
            break;
        };
        sweep.urge = urging.1 * (levels - since).saturating_sub(urging.0) as i32;
        beam.advance(&mut sweep, next, STRIDE);
        levels += STRIDE;

        let field = beam.best();
        let back = (levels % STRIDE_BEHIND == 0).then(|| sweep.left_behind(field)).flatten();
        let mut front = back.unwrap_or_else(|| sweep.first_astray(field, sweep.front, order.len()));
        if front == sweep.front && levels - since > sweep.patience(field) {
            front += 1;

            draft.extend(beam.conclude_at(mark));
            place_last(draft, &order[..front], metric, control);
            beam.restart(&draft.position());
        }
        if front != sweep.front {
            (since, mark) = (levels, beam.mark());
            sweep.move_front(front);
        }
    }
    draft.extend(beam.conclude_at(mark));
    sweep.front
}

/// Brings the last of `fixed` its tile, and leaves the others as they are.
fn place_last(draft: &mut Draft, fixed: &[Spot], metric: Metric, control: &Control) {
    let size = draft.size;
    let target = cell(size, fixed[fixed.len() - 1]);
    let mut is_fixed = vec![false; size.cells()];
    fixed.iter().for_each(|&spot| is_fixed[cell(size, spot)] = true);
    if draft.blank() == target {
        let is_open = |&mv: &Move| size.source(target, mv).is_some_and(|cell| !is_fixed[cell]);
        draft.play(Move::ALL.into_iter().find(is_open));
    }
    let (source, blank) = (draft.owner_cell(target), draft.blank());
    if source == target {
        return;
    }
    // A swap alone cannot be done, so a third tile goes round with the two.
    let others =
        (0..size.cells()).filter(|&cell| !is_fixed[cell] && cell != source && cell != blank);
    let third = others
        .min_by_key(|&cell| size.distance(cell, source) + size.distance(cell, target))
        .expect("the last corner is free");
    let mut cycle = Position::solved(size, blank);
    for (from, to) in [(source, target), (target, third), (third, source)] {
        cycle.homes[from] = to as u16;
    }
    let cycle = Draft::new(&cycle.cropped(cycle.disturbed()));
    draft.extend(itinerary::finish(cycle, control, |task| {
        small::solve(task, metric, CYCLE_WIDTH, control)
    }));
}
