//! Choosing the views for one board, by how they judge a sample of its search.
//!
//! Which tiles hinder each other differs from board to board, so the best few views for one search
//! several times fewer nodes than any fixed choice. A team that gives a sampled node one more spare
//! than the surveyed team did will meet a constant factor more nodes like it, so one sample prices
//! every team.

use std::sync::Mutex;

use super::shortlist::Shortlist;
use super::survey::Step;
use super::view::{MAX_GROUPS, MAX_VIEWS, Term};
use crate::control::Control;
use crate::cpu;
use crate::exact::grid::{Both, End};
use crate::pool::lock;
use crate::tables::additive::Additive;

/// Sums run in this many lanes, so that they compile to vector instructions.
const LANES: usize = 8;
/// About a quarter of them are looked up in any one term.
const STEPS_AT_ONCE: usize = 256;
/// Estimates of one board hardly ever differ by more.
const MOST_DIFFERENCE: i16 = 16;

/// Indices into the shortlist of each end.
pub(super) type Lineup = Both<Vec<usize>>;

/// How every shortlisted view judges the sample of the search from one end.
pub(super) struct Trial {
    importance: f64,
    weights: Vec<f32>,
    /// Per view and node, what the view alone makes of the node's weight. Those of views ahead are
    /// negated, so that in both directions the team's factor is the greatest.
    factors: Both<Vec<Vec<f32>>>,
}

/// What a trial is made from.
pub(super) struct Sample {
    pub from: End,
    pub steps: Vec<Step>,
    /// How many times more nodes a search has for one more spare.
    pub growth: f64,
    pub floor: i32,
    /// The part that its nodes have in the time of the iteration.
    pub importance: f64,
}

impl Sample {
    /// Without the steps that are only ancestors.
    fn nodes(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.weight > 0.0)
    }
}

impl Trial {
    pub fn new(
        tables: &Additive,
        lists: &Both<Shortlist>,
        sample: &Sample,
        surveyed: &Lineup,
        control: &Control,
    ) -> Self {
        let total: f64 = sample.nodes().map(|step| step.weight).sum();
        let mut weights: Vec<f32> =
            sample.nodes().map(|step| (step.weight / total) as f32).collect();
        weights.resize(weights.len().next_multiple_of(LANES), 0.0);
        let factors = End::BOTH.map(|to| match &surveyed[to][..] {
            [] => Vec::new(),
            views => {
                factors(&estimates(tables, &lists[to], to, sample, control), views, to, sample)
            }
        });
        Self { importance: sample.importance, weights, factors: Both(factors) }
    }

    fn joint_factors(&self, to: End, views: &[usize]) -> Vec<f32> {
        let greatest = |node: usize| {
            views.iter().map(|&view| self.factors[to][view][node]).fold(f32::MIN, f32::max)
        };
        (0..self.weights.len()).map(greatest).collect()
    }

    /// For each view that leads `to` an end, the nodes of a search if it joined the `lineup`.
    fn nodes_with_each(&self, lineup: &Lineup, to: End) -> Vec<f64> {
        let mut weights = self.weights.clone();
        if !lineup[to.other()].is_empty() {
            let opposite = self.joint_factors(to.other(), &lineup[to.other()]);
            weights.iter_mut().zip(opposite).for_each(|(weight, factor)| *weight *= factor);
        }
        let fellows = self.joint_factors(to, &lineup[to]);
        let nodes = |own: &Vec<f32>| {
            let mut sums = [0.0; LANES];
            let [weights, fellows, own] =
                [&weights, &fellows, own].map(|all| all.as_chunks::<LANES>().0);
            for ((weights, fellows), own) in weights.iter().zip(fellows).zip(own) {
                for lane in 0..LANES {
                    sums[lane] += weights[lane]
                        * if own[lane] > fellows[lane] { own[lane] } else { fellows[lane] };
                }
            }
            f64::from(sums.iter().sum::<f32>().abs())
        };
        self.factors[to].iter().map(nodes).collect()
    }
}

/// Per view that leads `to` an end, the factor of each node, given the `estimates` of all.
fn factors(estimates: &[Vec<i16>], surveyed: &[usize], to: End, sample: &Sample) -> Vec<Vec<f32>> {
    let is_behind = to == sample.from;
    // Per node, the surveyed estimate, and how much more is of any use: once the slack behind is
    // over the floor, the bound alone cuts.
    let marks = sample.nodes().enumerate().map(|(node, step)| {
        let highest = surveyed.iter().map(|&view| estimates[view][node]).fold(i16::MIN, i16::max);
        (highest, if is_behind { 2 * (sample.floor - step.slack_behind) as i16 } else { i16::MAX })
    });
    let (marks, sign): (Vec<_>, _) = (marks.collect(), if is_behind { 1.0 } else { -1.0 });
    let factor =
        |difference: i16| (sign * sample.growth.powf(sign * f64::from(difference) / 2.0)) as f32;
    let by_difference: Vec<f32> = (-MOST_DIFFERENCE..=MOST_DIFFERENCE).map(factor).collect();
    let of_node = |(&own, &(highest, useful)): (&i16, &(i16, i16))| {
        let difference = (own - highest).min(useful) - useful.min(0);
        by_difference
            [(difference.clamp(-MOST_DIFFERENCE, MOST_DIFFERENCE) + MOST_DIFFERENCE) as usize]
    };
    let of_view = |own: &Vec<i16>| {
        let mut factors = Vec::with_capacity(marks.len().next_multiple_of(LANES));
        factors.extend(own.iter().zip(&marks).map(of_node));
        factors.resize(marks.len().next_multiple_of(LANES), 1.0);
        factors
    };
    estimates.iter().map(of_view).collect()
}

/// Per view of the `list`, its estimate of each sampled node that has a weight.
fn estimates(
    tables: &Additive,
    list: &Shortlist,
    to: End,
    sample: &Sample,
    control: &Control,
) -> Vec<Vec<i16>> {
    let readings = Mutex::new(vec![vec![0; sample.nodes().count()]; list.terms.len()]);
    // Past a limit the plan is thrown away, so any readings will do.
    let terms = list.terms.iter().enumerate().take_while(|_| control.check().is_ok());
    control.pool.for_each(terms, |(index, term)| {
        let reading = cpu::accelerated(
            #[inline(always)]
            || read(tables, term, to, sample),
        );
        lock(&readings)[index] = reading;
    });
    let readings = lock(&readings);
    let sum = |view: &Vec<usize>| {
        let mut sum = readings[view[0]].clone();
        for &term in &view[1..] {
            sum.iter_mut().zip(&readings[term]).for_each(|(sum, part)| *sum += part);
        }
        sum
    };
    list.views.iter().map(sum).collect()
}

#[inline(always)]
fn read(tables: &Additive, term: &Term, to: End, sample: &Sample) -> Vec<i16> {
    let (table, image) = (&tables.tables[term.group.table], &term.group.image);
    let (index, bits) = (table.layout.index(), &table.bits[..]);
    let mut readings = Vec::with_capacity(sample.steps.len());
    readings.push((term.placements[sample.from], term.distances[sample.from] - term.distances[to]));
    let (mut movers, mut probes) = ([0; STEPS_AT_ONCE], Vec::with_capacity(STEPS_AT_ONCE));
    // Steps whose parents have been read wait for memory together.
    while let first = readings.len()
        && first < sample.steps.len()
    {
        let (steps, mut count) = (sample.steps[first..].iter().take(STEPS_AT_ONCE), 0);
        for step in steps.take_while(|step| (step.parent as usize) < first) {
            movers[count % STEPS_AT_ONCE] = readings.len();
            count += (term.tiles >> step.tile & 1) as usize;
            readings.push(readings[step.parent as usize]);
        }
        probes.clear();
        for &at in &movers[..count] {
            let Step { from, to, .. } = sample.steps[at];
            let [from, to] = [from, to].map(|cell| usize::from(image[usize::from(cell)]));
            let moved = readings[at].0.moved(&index, from, to);
            probes.push((moved, moved.byte(&index, index.locate(moved.set()).block(from))));
        }
        probes.iter().for_each(|probe| cpu::prefetch(bits, probe.1));
        for (&at, &(moved, byte)) in movers.iter().zip(&probes) {
            let (placement, is_nearer) = moved.checked(bits[byte]);
            readings[at] = (placement, readings[at].1 + 1 - 2 * i16::from(is_nearer));
        }
    }
    let weighty = readings.iter().zip(&sample.steps).filter(|(_, step)| step.weight > 0.0);
    weighty.map(|(reading, _)| reading.1).collect()
}

pub(super) fn most_views(tables: &Additive) -> usize {
    MAX_VIEWS.min(MAX_GROUPS / tables.usual[0].len())
}

/// Swaps, drops and adds views while that lowers the time: the weighted geometric mean of the
/// `trials`' nodes, which is what a balanced split comes to, times the `node_cost` of so many views.
pub(super) fn improve(
    lineup: &mut Lineup,
    trials: &[Trial],
    most_views: usize,
    node_cost: impl Fn(&Lineup) -> f64,
) {
    // The best view to join, and the time with it.
    let best_with = |lineup: &Lineup, to: End| {
        let nodes: Vec<Vec<f64>> =
            trials.iter().map(|trial| trial.nodes_with_each(lineup, to)).collect();
        let product = |view: usize| {
            nodes
                .iter()
                .zip(trials)
                .map(|(nodes, trial)| nodes[view].powf(trial.importance))
                .product::<f64>()
        };
        let view = (0..nodes[0].len()).min_by(|&a, &b| product(a).total_cmp(&product(b)));
        let (view, mut joined) = (view.expect("a shortlist is never empty"), lineup.clone());
        joined[to].push(view);
        (product(view) * node_cost(&joined), joined)
    };
    // Where there are views toward both ends, each choice is made again in the light of the other.
    for to in End::BOTH.repeat(trials.len()) {
        if lineup[to].is_empty() {
            continue;
        }
        let most = most_views / trials.len();
        let (mut best, mut growing) = ((f64::INFINITY, lineup.clone()), lineup.clone());
        growing[to].clear();
        while growing[to].len() < most {
            let mut grown = best_with(&growing, to);
            // Each earlier member must win its place again beside the new one.
            for _ in 1..grown.1[to].len() {
                grown.1[to].remove(0);
                grown = best_with(&grown.1, to);
            }
            growing = grown.1.clone();
            if grown.0 < best.0 {
                best = grown;
            }
        }
        *lineup = best.1;
    }
}
