//! Drift: bring all tiles near their homes, the farthest first, while most moves are useful.

use super::heat::Heat;
use super::rolling::{Gait, Rolling};
use super::scoring::Scoring;
use crate::beam::draft::Draft;
use crate::beam::network::Network;
use crate::beam::width::Width;
use crate::control::Control;
use crate::puzzle::{Metric, Position, Size};

/// Levels between deposits of heat.
const STRIDE: usize = 4;
const LONGEST_SLIDE: usize = 32;
/// The mean distance from home at which the sweep does better, unless the network helps.
const NEAR: f64 = 2.0;
/// It is slow when, over this many laps, a move gains less than this many steps.
const SLOW: (usize, f64) = (6, 0.15);
/// A slow drift ends, unless tiles are farther than this on average and more heat may help.
const FAR: f64 = 3.0;
const REHEATING: f32 = 1.5;
const MOST_WARMTH: f32 = 3.0;
/// Variants differ this much in warmth, which is enough to send them different ways.
const WARMTH_PER_VARIANT: f32 = 1.0 / 64.0;

/// Until tiles are this near home on average, the network's time is better spent on more members.
/// A beam that can afford only few does without it to the end.
const LEARNED_FROM: f64 = 6.0;
const NARROWEST_LEARNED: usize = 32;
/// A level of the later phases gets as much time as this many of the drift, or half as many once
/// that has the network too. The lower figure is for the narrowest drifts, which gain most from time.
const LATER_EMPHASIS: (usize, usize) = (4, 6);

/// Each lap from both ends costs a few moves, which only laps of this many cells make up for.
const BOTH_ENDS_CELLS: usize = 900;
/// Nearer than this, the two ends would too often move a tile and its home past each other.
const BOTH_ENDS_UNTIL: f64 = 4.0;

/// Lanes pay on boards of this many rows, and this many times as many as columns.
const LANES_FROM: (usize, f64) = (40, 2.5);
/// Their lead is at most this, and this part of the tiles' mean distance from home.
const LEAD: (f64, f64) = (2.0, 1.0 / 3.0);
/// A blank that turns back early spoils the lanes.
const WARMTH_IN_LANES: f32 = 1.6;
/// Walls make traps of their own.
const WARMTH_AMONG_WALLS: f32 = 1.5;

/// The figures were tuned on random boards.
struct Tuning {
    /// For [`Scoring::plain`] and [`Scoring::learned`].
    plain_costs: (i32, i32),
    learned_costs: (f64, i32),
    /// In place of [`NEAR`], with the network.
    learned_near: f64,
    /// A deposit's height at its centre, as a part of what a move typically gains or loses: this
    /// much, and up to this much more for narrow beams, which are trapped more easily.
    heat: (f32, f32),
    cells_per_lap_level: usize,
    /// What it takes to bring a tile one step nearer home.
    levels_per_step: f64,
}

impl Tuning {
    fn of(metric: Metric) -> Self {
        match metric {
            Metric::Single => Self {
                plain_costs: (30, 30),
                learned_costs: (0.95, 20),
                learned_near: 1.2,
                heat: (0.26, 0.5),
                cells_per_lap_level: 2,
                levels_per_step: 1.4,
            },
            Metric::Multi => Self {
                plain_costs: (20, 30),
                learned_costs: (1.0, 10),
                learned_near: 2.0,
                heat: (0.2, 0.5),
                cells_per_lap_level: 4,
                levels_per_step: 0.3,
            },
        }
    }
}

/// How a drift is getting on.
struct Progress {
    tuning: Tuning,
    cells: usize,
    /// The beams, and how many of them run at once.
    ends: usize,
    at_once: usize,
    /// The Manhattan sum before each of the latest laps.
    sums: Vec<usize>,
    /// Multiplies the heat.
    warmth: f32,
    later_levels: usize,
}

impl Progress {
    fn new(size: Size, metric: Metric, later_levels: usize) -> Self {
        let (tuning, cells) = (Tuning::of(metric), size.cells());
        Self { tuning, cells, ends: 1, at_once: 1, sums: Vec::new(), warmth: 1.0, later_levels }
    }

    fn lap_strides(&self) -> usize {
        self.cells.div_ceil(STRIDE * self.tuning.cells_per_lap_level)
    }

    fn mean(&self) -> f64 {
        self.sums.last().map_or(0.0, |&sum| sum as f64 / self.cells as f64)
    }

    /// With those of the later phases, as if they were the drift's own.
    fn levels_left(&self, width: usize) -> usize {
        let steps = (self.mean() - NEAR).max(0.0) * self.cells as f64;
        let levels = (steps * self.tuning.levels_per_step) as usize;
        levels / self.at_once
            + (width / 2).clamp(LATER_EMPHASIS.0, LATER_EMPHASIS.1) * self.later_levels
    }

    /// Notes the Manhattan sum, and says whether to make another lap toward a mean of `near`.
    fn goes_on(&mut self, manhattan: usize, near: f64) -> bool {
        let earlier = self.sums.len().checked_sub(SLOW.0).map(|index| self.sums[index]);
        let levels = SLOW.0 * self.lap_strides() * STRIDE * self.ends;
        let is_slow =
            earlier.is_some_and(|sum| manhattan + (SLOW.1 * levels as f64) as usize > sum);
        if is_slow {
            self.warmth *= REHEATING;
            self.sums.clear();
        }
        self.sums.push(manhattan);
        self.mean() > near && !(is_slow && (self.mean() < FAR || self.warmth > MOST_WARMTH))
    }
}

/// One end's beam.
struct Drifter {
    beam: Rolling<'static>,
    heat: Heat,
    width: Width,
}

impl Drifter {
    fn new(position: &Position, metric: Metric, width: Width, memory: u64) -> Self {
        let (gait, (linear, quadratic)) =
            (Gait::new(metric, LONGEST_SLIDE), Tuning::of(metric).plain_costs);
        let width = width.at_most(gait.widest(memory));
        let beam = Rolling::new(position, Scoring::plain(linear, quadratic), gait, width.current);
        Self { beam, heat: Heat::new(position.size), width }
    }

    /// Laps until the mean distance from home is `near`, or they no longer pay.
    fn run(&mut self, progress: &mut Progress, near: f64, control: &Control) {
        progress.sums.clear();
        while control.check().is_ok() && progress.goes_on(self.beam.field.manhattan(), near) {
            self.lap(progress, control);
        }
    }

    fn lap(&mut self, progress: &Progress, control: &Control) {
        let Self { beam, heat, width } = self;
        let size = beam.field.size();
        let mut warmth = progress.warmth;
        if size.rows() >= LANES_FROM.0 && size.rows() as f64 >= LANES_FROM.1 * size.cols() as f64 {
            warmth *= WARMTH_IN_LANES;
            beam.scoring.set_lanes(size.cols(), LEAD.0.min(LEAD.1 * progress.mean()) as i8);
        }
        let (usual, narrow) = progress.tuning.heat;
        let height = warmth * (usual + narrow / (width.current as f32).sqrt());
        heat.survey(&beam.field, &beam.scoring, height);
        let levels_left = progress.levels_left(width.current);
        for stride in 0..progress.lap_strides() {
            heat.warm(beam.field.blank);
            let levels_left = levels_left.saturating_sub(stride * STRIDE);
            let Some(next) = width.next(STRIDE * beam.members(), STRIDE, levels_left, control)
            else {
                return;
            };
            beam.advance(heat, next, STRIDE);
        }
    }
}

/// While tiles are far from home, one beam can move them while another moves their homes: neither
/// needs to hear of the other's moves until the lap is over.
pub(in crate::beam) fn from_both_ends(
    draft: &mut Draft,
    metric: Metric,
    width: Width,
    later_levels: usize,
    control: &Control,
) {
    if draft.size.cells() < BOTH_ENDS_CELLS {
        return;
    }
    let at_once = control.pool.threads().min(2);
    let mut progress =
        Progress { ends: 2, at_once, ..Progress::new(draft.size, metric, later_levels) };
    let mut ends =
        [(); 2].map(|()| Drifter::new(&draft.position(), metric, width, control.memory / 4));
    // The ends share one width. If each timed itself, one that waits for the other would seem slow,
    // grow narrower, and wait longer.
    let (mut width, mut levels) = (ends[0].width, 0);
    loop {
        let near = if width.current >= NARROWEST_LEARNED { LEARNED_FROM } else { BOTH_ENDS_UNTIL };
        if !progress.goes_on(draft.manhattan(), near) || control.check().is_err() {
            return;
        }
        let levels_left = progress.levels_left(width.current);
        let Some(next) = width.next(levels * width.current, levels, levels_left, control) else {
            return;
        };
        levels = progress.lap_strides() * STRIDE;
        let position = draft.position();
        control.pool.for_each(ends.iter_mut().zip([true, false]), |(end, is_inverse)| {
            end.beam.restart(&if is_inverse { position.inverse() } else { position.clone() });
            end.width = Width::fixed(next);
            end.lap(&progress, control);
        });
        for end in &mut ends {
            draft.flip();
            draft.extend(end.beam.conclude());
        }
    }
}

/// `later_levels` is about how many levels the later phases will take. The blank keeps off `walls`.
pub(in crate::beam) fn run(
    (draft, walls): (&mut Draft, &[usize]),
    variant: usize,
    metric: Metric,
    width: &mut Width,
    later_levels: usize,
    control: &Control,
) {
    let mut drifter = Drifter::new(&draft.position(), metric, *width, control.memory / 2);
    let mut progress = Progress::new(draft.size, metric, later_levels);
    let Tuning { learned_costs, learned_near, .. } = progress.tuning;
    progress.warmth = if walls.is_empty() { 1.0 } else { WARMTH_AMONG_WALLS };
    progress.warmth += (variant % 8) as f32 * WARMTH_PER_VARIANT;
    drifter.beam.field.close(walls);
    drifter.run(&mut progress, LEARNED_FROM, control);
    let is_learned = drifter.width.current >= NARROWEST_LEARNED;
    if is_learned {
        draft.extend(drifter.beam.conclude());
        drifter.beam.scoring = Scoring::learned(Network::for_large_boards(metric), learned_costs);
        drifter.beam.restart(&draft.position());
        drifter.beam.field.close(walls);
        progress.later_levels /= 2;
    }
    drifter.run(&mut progress, if is_learned { learned_near } else { NEAR }, control);
    draft.extend(drifter.beam.conclude());
    *width = drifter.width;
}
