//! Spending the time well: on shorter solutions, on the proof, or on both in turn.
//!
//! It is pure: it reads no clock and runs no search. Every choice is made anew from the latest
//! figures, so neither an overrun nor a gloomy estimate outlasts the step that it spoilt.

#[cfg(test)]
mod tests;

use crate::beam::shorten::REWORK_WIDTH;

/// The exact search that comes first settles easy boards of any size, and any board that open
/// tables make easy. It gets this many nodes, and this part of the time.
pub(super) const PROBE_NODES: u64 = 60_000;
const PROBE_SHARE: f64 = 0.1;

const FIRST_WIDTH: usize = 32;
/// Each beam is this many times as wide as the last, so that all the earlier ones cost little.
const WIDENING: f64 = 6.0;
/// Where attempts differ by more than width gains, more of them are made instead.
const ERRATIC_WIDENING: f64 = 1.4;
/// Such a series ends with an attempt that seems to need at most this part of the time left.
const SERIES_SHARE: f64 = 0.8;
/// What a beam is taken to need for one member of one level, until one has been timed.
const SECONDS_PER_MEMBER: f64 = 2.5e-7;
/// Wider beams cost less for each member, so one that seems dearer by more than this met a stall.
const MOST_SLOWING: f64 = 2.0;
/// After this many beams in a row without a gain, the solution is probably shortest.
const FRUITLESS_BEAMS: usize = 2;

/// Before a long iteration, beams get this part of its expected time: one that finds a solution
/// as short as the bound makes the iteration needless.
const BEAM_SHARE: f64 = 0.18;
/// Where the iteration would find that solution early, there is less to spare.
const SMALL_BEAM_SHARE: f64 = 0.01;
/// No iteration that takes more than this part of the time is risked before a first beam.
const SHARE_BEFORE_A_BEAM: f64 = 0.01;
/// A proof is likely if it seems to need no more than this part of the time left.
const LIKELY_PROOF: f64 = 0.7;
/// It is possible up to this many times the time left: each move by which the solution is too
/// long, and each error in the growth, multiplies the estimate.
const POSSIBLE_PROOF: f64 = 30.0;
/// While a proof is only possible, a beam may take this part of the time left.
const BEAM_SHARE_IN_DOUBT: f64 = 0.25;
/// An iteration that only raises the bound may take this part of the time left; the larger one if
/// the caller asked for a proof.
const BOUND_SHARE: f64 = 0.03;
const BOUND_SHARE_FOR_PROOF: f64 = 0.4;
/// Such an iteration is cut off at this many times its share.
const BOUND_OVERRUN: f64 = 1.4;

/// A leap takes the place of at most this many iterations. Those before cost little, and may find
/// that the best solution is far from shortest.
const LONGEST_LEAP: usize = 3;

/// Reworking gets this part of the time left, if that holds the first number of passes, and makes
/// no more than the second. Most boards gain nothing by it.
const REWORK_SHARE: f64 = 0.08;
const REWORK_PASSES: (usize, usize) = (20, 1000);

/// Later passes find almost nothing.
const MOST_PASSES: usize = 24;
/// The first pass's beams are this many times narrower than the widest beam, within these limits.
const PASS_NARROWING: usize = 256;
const PASS_WIDTHS: (usize, usize) = (16, 4096);

/// What the caller can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// A proof and nothing else.
    Distance,
    /// A proof, or else good bounds on both sides.
    Optimal,
    /// A short solution, and a proof if it is cheap.
    Solution,
    /// A short solution, without exact searches.
    Beams,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// Iterations of [`PROBE_NODES`] in all.
    Probe {
        seconds: f64,
    },
    /// The first solution, which no limit cuts short.
    Reduce,
    Beam {
        width: usize,
    },
    /// A beam that begins at about this width and adjusts it to take all the time.
    LastBeam {
        width: usize,
    },
    /// Solves most of the solution again.
    Rework {
        pass: usize,
    },
    /// One of a series of passes over the solution.
    Shorten {
        pass: usize,
        first_width: usize,
    },
    /// One iteration, after fetching any tables that are due.
    Iterate {
        seconds: f64,
    },
    /// One iteration just under the best solution, in place of all that lead up to it.
    Leap,
    Stop,
}

/// How a step went.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Report {
    pub seconds: f64,
    pub is_shorter: bool,
    /// Whether memory, or a lack of boards, kept a beam well under its width.
    pub was_cramped: bool,
}

/// How things stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// Infinite without a limit.
    pub seconds_left: f64,
    /// The iterations that would prove the best solution shortest, if there is one.
    pub gap: Option<usize>,
    pub prospect: Prospect,
    /// Whether memory holds a second solution beside the best.
    pub has_room: bool,
}

/// What the next iterations will cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    /// Of the next iteration.
    pub seconds: f64,
    pub growth: f64,
    /// Whether it finds a solution, if it holds one, after a small part of that time.
    pub finds_early: bool,
    pub stronger: Option<Stronger>,
    /// The seconds of a [`Step::Leap`], if one can be made.
    pub leap: Option<f64>,
}

/// Stronger tables that are within reach.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stronger {
    pub seconds: f64,
    /// How many times fewer nodes they search.
    pub gain: f64,
}

impl Prospect {
    fn proof_seconds(self, gap: usize) -> f64 {
        let plain = self.seconds * (self.growth.powf(gap as f64) - 1.0) / (self.growth - 1.0);
        // Tables fall due once searching has cost as much as they do, so they are paid twice.
        self.stronger.map_or(plain, |tables| plain.min(2.0 * tables.seconds + plain / tables.gain))
    }
}

pub(super) struct Schedule {
    aim: Aim,
    has_probed: bool,
    has_reduced: bool,
    beams: Beams,
    reworks: Reworks,
    passes: usize,
}

#[derive(Default)]
struct Reworks {
    passes: usize,
    seconds: f64,
}

/// The beams run so far.
struct Beams {
    is_erratic: bool,
    next_width: usize,
    seconds_per_width: f64,
    /// `None` before the first.
    seconds_spent: Option<f64>,
    fruitless: usize,
    are_over: bool,
}

impl Beams {
    fn next_seconds(&self) -> f64 {
        self.seconds_per_width * self.next_width as f64
    }

    fn widening(&self) -> f64 {
        if self.is_erratic { ERRATIC_WIDENING } else { WIDENING }
    }

    /// Erratic beams keep to their series of widths, so that more time only adds attempts.
    fn is_in_series(&self) -> bool {
        self.is_erratic && self.seconds_spent.is_some()
    }

    /// If there is no time for a wider one after it, the next beam takes all the time.
    fn next(&self, seconds_left: f64) -> Step {
        if !self.is_in_series() && self.next_seconds() * 2.0 * self.widening() > seconds_left {
            Step::LastBeam { width: (seconds_left / self.seconds_per_width) as usize }
        } else {
            Step::Beam { width: self.next_width }
        }
    }
}

impl Schedule {
    /// `levels` is about how long a beam's solution will be.
    pub fn new(aim: Aim, levels: usize, is_erratic: bool) -> Self {
        let beams = Beams {
            is_erratic,
            next_width: FIRST_WIDTH,
            seconds_per_width: SECONDS_PER_MEMBER * levels as f64,
            seconds_spent: None,
            fruitless: 0,
            are_over: false,
        };
        Self {
            aim,
            has_probed: aim == Aim::Beams,
            has_reduced: false,
            beams,
            reworks: Reworks::default(),
            passes: 0,
        }
    }

    pub fn has_timed_a_beam(&self) -> bool {
        self.beams.seconds_spent.is_some()
    }

    pub fn next(&self, outlook: Outlook) -> Step {
        // Nothing is gained by saving time for a solution that the caller cannot use.
        let left = if self.aim == Aim::Distance { f64::INFINITY } else { outlook.seconds_left };
        match outlook.gap {
            Some(0) => Step::Stop,
            _ if !self.has_probed => Step::Probe { seconds: PROBE_SHARE * left },
            Some(gap) if self.has_reduced => match self.aim {
                _ if outlook.seconds_left <= 0.0 => Step::Stop,
                Aim::Beams => self.toward_solution(outlook).unwrap_or(Step::Stop),
                _ => (self.toward_proof(gap, left, outlook))
                    .or_else(|| self.toward_solution(outlook))
                    .unwrap_or(Step::Iterate { seconds: left }),
            },
            _ => Step::Reduce,
        }
    }

    /// `None` if exact searches are not worth their time.
    fn toward_proof(&self, gap: usize, left: f64, outlook: Outlook) -> Option<Step> {
        let Prospect { seconds, leap, .. } = outlook.prospect;
        // While beams still gain, the best solution is likely too long, and the leap with it.
        let is_due = |&leap: &f64| {
            (2..=LONGEST_LEAP).contains(&gap)
                && self.beams.fruitless > 0
                && leap <= LIKELY_PROOF * left
        };
        let (beams, due_leap) = (&self.beams, leap.filter(is_due));
        let iteration = due_leap.unwrap_or(seconds);
        let worth = if outlook.prospect.finds_early { SMALL_BEAM_SHARE } else { BEAM_SHARE };
        let may_beam = outlook.has_room && !beams.are_over;
        let spent = beams.seconds_spent.unwrap_or(0.0);
        if may_beam && beams.seconds_spent.is_none() && iteration > SHARE_BEFORE_A_BEAM * left {
            return Some(beams.next(left));
        } else if may_beam && spent + beams.next_seconds() < worth * iteration.min(left) {
            return Some(Step::Beam { width: beams.next_width });
        }
        let proof = outlook.prospect.proof_seconds(gap).min(leap.unwrap_or(f64::INFINITY));
        let bound_share =
            if self.aim == Aim::Optimal { BOUND_SHARE_FOR_PROOF } else { BOUND_SHARE };
        // There is no use in saving time for an iteration that cannot end.
        let beam_share =
            if outlook.prospect.proof_seconds(1) > left { 1.0 } else { BEAM_SHARE_IN_DOUBT };
        let is_beam_promising = may_beam
            && beams.fruitless < FRUITLESS_BEAMS
            && beams.next_seconds() < beam_share * left;
        // An iteration that may end in a proof is never cut off: that would waste all of it.
        if due_leap.is_some() {
            Some(Step::Leap)
        } else if proof <= LIKELY_PROOF * left {
            Some(Step::Iterate { seconds: left })
        } else if proof <= POSSIBLE_PROOF * left {
            let is_beam_first = is_beam_promising && iteration > BOUND_SHARE * left;
            let beam = is_beam_first.then_some(Step::Beam { width: beams.next_width });
            beam.or(Some(Step::Iterate { seconds: left }))
        } else {
            let seconds = BOUND_OVERRUN * bound_share * left;
            (iteration < bound_share * left).then_some(Step::Iterate { seconds })
        }
    }

    /// `None` if nothing more can shorten the solution.
    fn toward_solution(&self, outlook: Outlook) -> Option<Step> {
        let first_width =
            (self.beams.next_width / PASS_NARROWING).clamp(PASS_WIDTHS.0, PASS_WIDTHS.1);
        if !outlook.has_room {
            None
        } else if self.beams.are_over
            || self.beams.is_in_series()
                && self.beams.next_seconds() > SERIES_SHARE * outlook.seconds_left
        {
            (self.passes < MOST_PASSES).then_some(Step::Shorten { pass: self.passes, first_width })
        } else if self.is_rework_due(outlook.seconds_left) {
            Some(Step::Rework { pass: self.reworks.passes })
        } else {
            Some(self.beams.next(outlook.seconds_left))
        }
    }

    /// It waits for a solution from a beam that is wider than its own.
    fn is_rework_due(&self, seconds_left: f64) -> bool {
        let (Reworks { passes, seconds }, beams) = (&self.reworks, &self.beams);
        let pass_seconds = beams.seconds_per_width * REWORK_WIDTH as f64;
        let needed = seconds.max(REWORK_PASSES.0 as f64 * pass_seconds);
        beams.next_width as f64 > beams.widening() * REWORK_WIDTH as f64
            && needed < REWORK_SHARE * seconds_left
            && *passes < REWORK_PASSES.1
    }

    pub fn record(&mut self, step: Step, report: Report) {
        let beams = &mut self.beams;
        match step {
            Step::Probe { .. } => self.has_probed = true,
            Step::Reduce => self.has_reduced = true,
            Step::Beam { width } => {
                let most = beams
                    .seconds_spent
                    .map_or(f64::MAX, |_| MOST_SLOWING * beams.seconds_per_width);
                // A browser's clock may be too coarse to time a narrow beam.
                if report.seconds > 0.0 {
                    beams.seconds_per_width = most.min(report.seconds / width as f64);
                }
                *beams.seconds_spent.get_or_insert(0.0) += report.seconds;
                beams.next_width = (width as f64 * beams.widening()) as usize;
                beams.fruitless = if report.is_shorter { 0 } else { beams.fruitless + 1 };
                beams.are_over = report.was_cramped;
            }
            Step::LastBeam { .. } => beams.are_over = true,
            Step::Rework { .. } => {
                self.reworks.passes += 1;
                self.reworks.seconds += report.seconds;
            }
            Step::Shorten { .. } => self.passes += 1,
            Step::Iterate { .. } | Step::Leap | Step::Stop => {}
        }
    }
}
