//! The schedule on a simulated clock.

use super::*;
use crate::exact::pace::Pace;
use crate::tables::policy::NODES_PER_SECOND;

/// A board as the schedule meets it. Lengths count iterations, from the first bound.
#[derive(Clone, Copy)]
struct Model {
    distance: usize,
    /// The nodes of the last iteration that holds no solution, without tables.
    last_nodes: f64,
    /// Beams of this width find a shortest solution. Each narrower round is one longer.
    good_width: usize,
    /// On the usual machine.
    tables_seconds: Option<f64>,
    can_leap: bool,
    is_erratic: bool,
}

const GROWTH: f64 = 6.0;
const TABLES_GAIN: f64 = 100.0;
const LEVELS: usize = 60;
const HARD_4X4: Model = Model {
    distance: 9,
    last_nodes: 3e8,
    good_width: 1000,
    tables_seconds: Some(0.1),
    can_leap: false,
    is_erratic: false,
};
const RANDOM_7X7: Model = Model {
    distance: 30,
    last_nodes: 1e25,
    good_width: 1 << 30,
    tables_seconds: None,
    can_leap: true,
    is_erratic: false,
};

struct Simulation {
    model: Model,
    /// Times the usual speed.
    speed: f64,
    /// The step during which the machine stands still, and for how long.
    stall: Option<(usize, f64)>,
    left: f64,
    lower: usize,
    upper: Option<usize>,
    has_tables: bool,
    pace: Pace,
    steps: Vec<(Step, f64)>,
}

impl Simulation {
    fn run(model: Model, aim: Aim, limit: f64, speed: f64, stall: Option<(usize, f64)>) -> Self {
        let (pace, steps) = Default::default();
        let mut it = Self {
            model,
            speed,
            stall,
            left: limit,
            lower: 0,
            upper: None,
            has_tables: false,
            pace,
            steps,
        };
        let mut schedule = Schedule::new(aim, LEVELS, model.is_erratic);
        loop {
            let (step, before) = (schedule.next(it.outlook()), it.upper);
            if step == Step::Stop {
                return it;
            }
            let seconds = it.take(step).min(it.left);
            it.left -= seconds;
            it.steps.push((step, seconds));
            let reworks = it.steps.iter().filter(|step| is_rework(step.0)).count();
            assert!(it.steps.len() - reworks < 200, "the schedule goes in circles");
            assert!(reworks <= REWORK_PASSES.1);
            schedule.record(
                step,
                Report { seconds, is_shorter: it.upper != before, was_cramped: false },
            );
        }
    }

    fn outlook(&self) -> Outlook {
        let tables = self.model.tables_seconds.filter(|_| !self.has_tables);
        let stronger = tables
            .map(|seconds| Stronger { seconds: self.pace.here(seconds), gain: 3.0 * TABLES_GAIN });
        let gap = self.upper.map(|upper| upper - self.lower);
        let leap = gap
            .filter(|_| self.model.can_leap)
            .map(|gap| self.pace.seconds(self.pace.next_nodes()) * GROWTH.powi(gap as i32 - 1));
        let prospect = Prospect {
            seconds: self.pace.seconds(self.pace.next_nodes()),
            growth: self.pace.growth(),
            finds_early: false,
            stronger,
            leap,
        };

        Outlook { seconds_left: self.left, gap, prospect, has_room: true }
    }

    /// Returns the seconds taken.
    fn take(&mut self, step: Step) -> f64 {
        let stall =
            self.stall.filter(|stall| stall.0 == self.steps.len()).map_or(0.0, |stall| stall.1);
        let per_width = SECONDS_PER_MEMBER * LEVELS as f64 / self.speed;
        match step {
            Step::Probe { seconds } => {
                let mut spent = stall;
                while self.pace.next_nodes() < PROBE_NODES && spent < seconds {
                    spent += self.iterate(seconds - spent, 0.0);
                }
                spent
            }
            Step::Reduce => {
                self.upper = Some(5 * self.model.distance);
                stall
            }
            Step::Beam { width } => {
                let seconds = stall + per_width * width as f64;
                self.beam(if seconds < self.left { width } else { 1 });
                seconds
            }
            Step::LastBeam { .. } => {
                self.beam(((self.left - stall) / per_width) as usize);
                self.left
            }
            Step::Iterate { seconds } => self.iterate(seconds.min(self.left), stall),
            Step::Leap => {
                let bound = self.upper.unwrap() - 1;
                let over_last = bound as f64 + 1.0 - self.model.distance as f64;
                let seconds = stall
                    + self.model.last_nodes * GROWTH.powf(over_last)
                        / NODES_PER_SECOND
                        / self.speed;
                if seconds < self.left && bound < self.model.distance {
                    self.lower = bound + 1;
                } else if seconds < self.left {
                    self.upper = Some(bound);
                }
                seconds
            }
            Step::Rework { .. } => stall + per_width * REWORK_WIDTH as f64,
            Step::Shorten { .. } | Step::Stop => stall,
        }
    }

    fn beam(&mut self, width: usize) {
        let rounds = (self.model.good_width as f64 / width.max(1) as f64).log(WIDENING);
        self.upper = self.upper.min(Some(self.model.distance + rounds.ceil() as usize));
    }

    fn iterate(&mut self, allowed: f64, stall: f64) -> f64 {
        let is_due = |&seconds: &f64| {
            !self.has_tables && self.pace.next_nodes() as f64 > seconds * NODES_PER_SECOND
        };
        let fetch =
            self.model.tables_seconds.filter(is_due).map_or(0.0, |usual| usual / self.speed);
        self.has_tables |= 0.0 < fetch && fetch < allowed;
        let below_last = self.model.distance as f64 - 1.0 - self.lower as f64;
        let gain = if self.has_tables { TABLES_GAIN } else { 1.0 };
        let nodes = self.model.last_nodes / GROWTH.powf(below_last) / gain;
        let rate = NODES_PER_SECOND * self.speed;
        let seconds = stall + fetch + nodes / rate;
        if seconds > allowed {
            self.pace.record(((allowed - stall - fetch) * rate) as u64, allowed, false);
            return allowed.max(stall);
        }
        self.pace.record(nodes as u64, seconds - fetch, true);
        if self.lower == self.model.distance {
            self.upper = Some(self.lower);
        } else {
            self.lower += 1;
        }
        seconds
    }

    fn is_proven(&self) -> bool {
        self.upper == Some(self.lower)
    }

    fn seconds_in(&self, is_kind: impl Fn(Step) -> bool) -> f64 {
        self.steps.iter().filter(|step| is_kind(step.0)).map(|step| step.1).sum()
    }
}

fn is_beam(step: Step) -> bool {
    matches!(step, Step::Beam { .. } | Step::LastBeam { .. })
}

fn is_rework(step: Step) -> bool {
    matches!(step, Step::Rework { .. })
}

#[test]
fn a_proof_that_takes_half_the_limit_is_made_at_any_speed() {
    for speed in [0.03, 0.2, 1.0, 4.0] {
        for last_nodes in [1e6, 3e7, 3e8, 3e9] {
            for good_width in [10, 1000, 100_000] {
                let model = Model { last_nodes, good_width, ..HARD_4X4 };
                let needed = Simulation::run(model, Aim::Distance, f64::INFINITY, speed, None);
                let limit = 2.0 * needed.seconds_in(|_| true);
                let run = Simulation::run(model, Aim::Solution, limit, speed, None);
                assert!(run.is_proven(), "{speed} {last_nodes} {good_width}: {:?}", run.steps);
            }
        }
    }
}

#[test]
fn a_stall_in_any_step_does_not_end_the_proof() {
    let smooth = Simulation::run(HARD_4X4, Aim::Solution, 2.0, 1.0, None);
    for step in 0..smooth.steps.len() {
        let run = Simulation::run(HARD_4X4, Aim::Solution, 2.0, 1.0, Some((step, 1.0)));
        assert!(run.is_proven(), "{:?}", run.steps);
    }
}

#[test]
fn a_limit_does_not_change_the_way_to_a_distance() {
    let model = Model { last_nodes: 1e11, ..HARD_4X4 };
    let [free, limited] =
        [f64::INFINITY, 2.0].map(|limit| Simulation::run(model, Aim::Distance, limit, 1.0, None));
    assert!(free.is_proven() && !limited.is_proven());
    assert!(limited.steps.iter().zip(&free.steps).all(|(limited, free)| limited.0 == free.0));
}

#[test]
fn a_hopeless_proof_leaves_the_time_to_beams_unless_it_was_asked_for() {
    for speed in [0.03, 1.0, 10.0] {
        let [solution, optimal] = [Aim::Solution, Aim::Optimal]
            .map(|aim| Simulation::run(RANDOM_7X7, aim, 2.0, speed, None));
        assert!(
            solution.seconds_in(|step| is_beam(step) || is_rework(step)) > 1.8,
            "{:?}",
            solution.steps
        );
        assert!(optimal.lower > solution.lower && optimal.seconds_in(is_beam) > 0.6);
    }
}

#[test]
fn a_short_limit_on_a_slow_machine_still_gets_a_beam() {
    let run = Simulation::run(HARD_4X4, Aim::Solution, 0.04, 0.03, None);
    assert!(run.upper <= Some(HARD_4X4.distance + 2), "{:?}", run.steps);
}

#[test]
fn the_first_solution_comes_even_with_no_time() {
    for aim in [Aim::Distance, Aim::Optimal, Aim::Solution, Aim::Beams] {
        assert!(Simulation::run(RANDOM_7X7, aim, 0.0, 1.0, None).upper.is_some());
    }
}

#[test]
fn a_leap_spares_the_iterations_on_the_way_and_risks_little() {
    for (good_width, most) in [(1000, 0.9), (1 << 30, 1.2)] {
        let [climb, leap] = [false, true].map(|can_leap| {
            let model =
                Model { last_nodes: 1e9, good_width, tables_seconds: None, can_leap, ..HARD_4X4 };
            let run = Simulation::run(model, Aim::Distance, f64::INFINITY, 1.0, None);
            assert!(run.is_proven());
            run.seconds_in(|_| true)
        });
        assert!(leap < most * climb, "{good_width}: {leap} against {climb}");
    }
}

#[test]
fn reworking_that_gains_nothing_takes_little_of_the_time() {
    for limit in [1.0, 3.0, 60.0] {
        let run = Simulation::run(RANDOM_7X7, Aim::Solution, limit, 1.0, None);
        let seconds = run.seconds_in(is_rework);
        assert!(0.0 < seconds && seconds < 0.1 * limit, "{:?}", run.steps);
    }
}

#[test]
fn more_time_only_adds_attempts_where_they_are_erratic() {
    let [short, long] = [0.5, 1.5].map(|limit| {
        let run = Simulation::run(
            Model { is_erratic: true, ..RANDOM_7X7 },
            Aim::Solution,
            limit,
            1.0,
            None,
        );
        run.steps.into_iter().map(|step| step.0).filter(|&step| is_beam(step)).collect::<Vec<_>>()
    });
    assert!(short.len() > 8 && long.len() > short.len() && long.starts_with(&short), "{short:?}");
}
