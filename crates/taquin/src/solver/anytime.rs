//! Spending the time well: on shorter solutions, on the proof, or on both in turn.

use super::run::Run;
use crate::beam::{self, Width};
use crate::control::{Instant, Stopped};
use crate::reduce;
use crate::shorten::{self, Pass};

/// The exact search that comes before anything else, in nodes.
const FIRST_NODES: u64 = 60_000;
const FIRST_WIDTH: usize = 32;
/// Each beam is this many times as wide as the last.
const WIDENING: usize = 6;
/// Before a long iteration, beams get this part of its expected time: one that finds a solution
/// as short as the bound makes the iteration needless.
const BEAM_SHARE: f64 = 0.15;
/// An iteration that cannot end in a proof gets at most this part of the time left.
const BOUND_SHARE: f64 = 0.03;

/// The beams run so far.
pub(super) struct Beams {
    next_width: usize,
    /// The time per unit of width.
    seconds_per_width: f64,
    seconds_spent: f64,
    /// Whether memory keeps beams from getting any wider.
    is_spent: bool,
    /// The time that turning a solution into an answer takes, or finishing one by reduction.
    reserve: f64,
}

impl Beams {
    fn next_seconds(&self) -> f64 {
        self.seconds_per_width * self.next_width as f64
    }
}

impl Run<'_> {
    pub fn search_anytime(&mut self) -> Result<(), Stopped> {
        // 1. Easy boards of any size, and any board that the open tables make easy.
        let first = self.prove(FIRST_NODES);
        if self.is_proven() {
            return Ok(());
        }
        // 2. A first solution, whatever the limit.
        self.raise_cheaply();
        let mut beams = self.reduce();
        first?;
        // 3. Iterations and beams in turn, while a proof is in reach.
        while !self.is_proven() {
            let (left, iteration) = (self.control.seconds_left(), self.pace.next_seconds());
            let gap = self.best.as_ref().map_or(usize::MAX, |best| best.length - self.lower_bound);
            let share = match gap.div_ceil(self.metric.stride()) {
                1 => 0.7,
                2 => 0.1,
                _ => BOUND_SHARE,
            };
            let is_beam_due = !beams.is_spent
                && beams.seconds_spent + beams.next_seconds() < BEAM_SHARE * iteration.min(left);
            if is_beam_due
                || beams.seconds_spent == 0.0 && left.is_finite() && iteration > 0.01 * left
            {
                self.widen(&mut beams)?;
            } else if iteration < share * left || left.is_infinite() {
                let control = self.control;
                self.control = control.within(1.4 * share * left);
                let ended = self.prove_one_iteration();
                self.control = control;
                if ended.is_err() {
                    control.check()?;
                    break;
                }
            } else {
                break;
            }
        }
        // 4. The rest of the time goes to the solution, and what beams cannot use to the bound.
        self.search_beams(beams)?;
        self.prove(u64::MAX)
    }

    pub fn search_beam_only(&mut self) -> Result<(), Stopped> {
        self.raise_cheaply();
        let beams = self.reduce();
        let Some(width) = self.options.width else { return self.search_beams(beams) };
        self.beam(Width::fixed(width), &beams);
        self.control.check()
    }

    fn reduce(&mut self) -> Beams {
        let start = Instant::now();
        self.offer(reduce::solve(&self.position));
        let levels =
            beam::expected_levels(self.position.size, self.position.manhattan(), self.metric);
        Beams {
            next_width: FIRST_WIDTH,
            seconds_per_width: 2.5e-7 * levels as f64,
            seconds_spent: 0.0,
            is_spent: false,
            reserve: start.elapsed().as_secs_f64(),
        }
    }

    fn search_beams(&mut self, mut beams: Beams) -> Result<(), Stopped> {
        while !self.is_proven() && !beams.is_spent {
            self.widen(&mut beams)?;
        }
        let width = (beams.next_width / 256).clamp(16, 4096);
        for pass in Pass::series(width).take(24) {
            let Some(best) = self.best.as_ref().filter(|_| !self.is_proven()) else { break };
            let control = self.spare_control();
            let control = control
                .within(control.seconds_left() - beams.reserve.min(best.moves.len() as f64 * 2e-8));
            if control.check().is_err() {
                return Err(self.control.check().err().unwrap_or(Stopped::TimeLimit));
            }
            let (shortcuts, nodes) =
                shorten::shortcuts(&self.position, &best.moves, self.metric, pass, &control);
            self.nodes += nodes;
            if !shortcuts.is_empty() {
                self.offer(shorten::apply(&best.moves, &shortcuts));
            }
        }
        Ok(())
    }

    /// Runs the next beam. If there is no time for a wider one after it, it takes all the time.
    fn widen(&mut self, beams: &mut Beams) -> Result<(), Stopped> {
        self.control.check()?;
        let (start, left) = (Instant::now(), self.control.seconds_left());
        let is_last = beams.next_seconds() * (2 * WIDENING) as f64 > left;
        let width = if is_last {
            let affordable = (left / beams.seconds_per_width) as usize;
            let levels =
                self.best.as_ref().filter(|_| beams.seconds_spent > 0.0).map(|best| best.length);
            Width::timed(affordable, affordable.saturating_mul(8).max(1024), levels)
        } else {
            Width::fixed(beams.next_width)
        };
        let nodes = self.nodes;
        self.beam(width, beams);
        let seconds = start.elapsed().as_secs_f64();
        let length = self.best.as_ref().map_or(0, |best| best.length);
        beams.is_spent = is_last
            || ((self.nodes - nodes) as f64) < 0.5 * beams.next_width as f64 * length as f64;
        beams.seconds_spent += seconds.max(1e-9);
        beams.seconds_per_width = seconds.max(1e-9) / beams.next_width as f64;
        beams.next_width = beams.next_width.saturating_mul(WIDENING);
        Ok(())
    }

    fn beam(&mut self, width: Width, beams: &Beams) {
        let control = self.spare_control();
        let control = control.within(control.seconds_left() - beams.reserve);
        if control.seconds_left() < beams.reserve / 2.0 {
            return;
        }
        let attempt = beam::solve(&self.position, self.metric, width, &control);
        self.nodes += attempt.nodes;
        self.offer(attempt.moves);
    }
}
