//! Planning a long iteration: which views, from which end, and where the two ends meet.

use std::sync::Mutex;

use super::plan::{BOTH_ENDS_GROWTH, Costs, Meeting, ONE_END_GROWTH, Plan};
use super::scalar::ScalarTree;
use super::shortlist::Shortlist;
use super::survey::Survey;
use super::sweep::Sweep;
use super::trial::{self, Lineup, Sample, Trial};
use super::view::Team;
use crate::exact::grid::{Both, End, Grid};
use crate::exact::iteration::Iteration;
use crate::pool::lock;
use crate::random::Random;
use crate::simd::InstructionSet;
use crate::tables::additive::Additive;
use crate::tables::damage::Damage;

/// A survey is one wider for so many expected nodes, within these limits. Past the widest, the
/// same allowance buys more rounds. Planning then takes a few per cent of the iteration.
const NODES_PER_WIDTH: f64 = 600_000.0;
const WIDTHS: (f64, f64) = (8.0, 600.0);
const MOST_ROUNDS: usize = 8;
/// With no views behind there are fewer spares to sample, so each gets more.
const ONE_END_WIDENING: usize = 4;
/// A trial has this many nodes, and each shortlist this many views, for each unit of width.
const TRIED_NODES_PER_WIDTH: usize = 12;
const VIEWS_PER_WIDTH: usize = 2;
/// Past this many, views have anchors so far off or groups so loose that they are never chosen.
const MOST_VIEWS: usize = 320;
/// About what planning holds for each unit of width.
const BYTES_PER_WIDTH: f64 = 150_000.0;
/// The best few of many views look better on a sample than they are, so a trial counts each view
/// for only this part of its cost.
const VIEW_DISCOUNT: f64 = 0.6;
/// Views that are chosen for one end search at best this many times fewer nodes there than those
/// that were chosen for both.
const MOST_GAIN_OF_OWN_VIEWS: f64 = 4.0;

pub(super) struct Planner<'a> {
    tables: &'a Additive,
    ends: &'a Both<Grid>,
    iteration: &'a Iteration<'a>,
    /// Bytes for a filter.
    room: u64,
    width: usize,
    rounds: usize,
    lists: Both<Shortlist>,
}

/// A lineup with views toward both ends, and what surveys say of it.
struct Surveyed {
    lineup: Lineup,
    surveys: Both<Survey>,
    /// `None` if no filter fits.
    plan: Option<Plan>,
}

fn work(plan: &Option<Plan>) -> f64 {
    plan.as_ref().map_or(f64::INFINITY, Plan::work)
}

impl<'a> Planner<'a> {
    pub fn new(
        tables: &'a Additive,
        ends: &'a Both<Grid>,
        iteration: &'a Iteration,
        room: u64,
    ) -> Result<Self, Damage> {
        let allowance = iteration.expected_nodes() as f64 / NODES_PER_WIDTH;
        let width = allowance.min(room as f64 / BYTES_PER_WIDTH).clamp(WIDTHS.0, WIDTHS.1) as usize;
        let rounds = (allowance as usize / width).clamp(1, MOST_ROUNDS);
        let wanted = MOST_VIEWS.min(VIEWS_PER_WIDTH * width);
        let Both([start, goal]) =
            at_both_ends(iteration, |to| Shortlist::new(tables, ends, to, wanted));
        Ok(Self { tables, ends, iteration, room, width, rounds, lists: Both([start?, goal?]) })
    }

    /// Begins with the views of an `earlier` plan, where it has some.
    pub fn plan(mut self, earlier: Option<&Plan>) -> Plan {
        let most = trial::most_views(self.tables) / 2;
        let lineup = End::BOTH.map(|to| match earlier.map(|plan| &plan.team[to]) {
            Some(views) if !views.is_empty() => {
                views.iter().take(most).map(|view| self.lists[to].add(view)).collect()
            }
            _ => (0..self.lists[to].views.len().min(2)).collect(),
        });
        let mut both = self.surveyed(Both(lineup), 0);
        for round in 1..=self.rounds {
            let meeting = both.plan.as_ref().and_then(|plan| plan.meeting);
            let Some(meeting) = meeting.filter(|_| self.iteration.go_on().is_ok()) else { break };
            let next = self.surveyed(self.improved(&both, meeting, round), round);
            if work(&next.plan) < work(&both.plan) {
                both = next;
            }
        }
        let Surveyed { lineup, surveys, plan: mut best } = both;
        let mut ends = self.allowed_ends().to_vec();
        ends.sort_by(|&a, &b| surveys[a].expanded(0).total_cmp(&surveys[b].expanded(0)));
        for from in ends {
            let mut alone = lineup.clone();
            alone[from].clear();
            if self.one_end(&alone, from, &surveys[from]).work()
                < MOST_GAIN_OF_OWN_VIEWS * work(&best)
            {
                let plan = Some(self.improved_alone(alone, from, &surveys[from]));
                best = if work(&plan) < work(&best) { plan } else { best };
            }
        }
        best.expect("one end is always tried if no meeting is possible")
    }

    #[cfg(feature = "internal")]
    pub fn better_end(self) -> End {
        let [start, goal] = End::BOTH.map(|from| {
            let mut alone = Lineup::default();
            alone[from.other()].push(0);
            self.improved_alone(alone.clone(), from, &self.survey(&alone, from, 0)).work()
        });
        if goal < start { End::Goal } else { End::Start }
    }

    fn allowed_ends(&self) -> &[End] {
        if self.iteration.sharers.is_some() { &[End::Start] } else { &End::BOTH }
    }

    fn share(&self) -> f64 {
        1.0 / self.iteration.sharers.unwrap_or(1) as f64
    }

    fn team(&self, lineup: &Lineup) -> Team {
        Both(End::BOTH.map(|to| lineup[to].iter().map(|&view| self.lists[to].view(view)).collect()))
    }

    fn random(&self, round: usize) -> Random {
        Random::new((self.iteration.bound << 8 | round) as u64)
    }

    fn survey(&self, lineup: &Lineup, from: End, round: usize) -> Survey {
        let team = self.team(lineup);
        let tree = ScalarTree::new(Sweep::new(self.tables, self.ends, &team, from));
        let widening = if lineup[from].is_empty() { ONE_END_WIDENING } else { 1 };
        Survey::new(&tree, widening * self.width, &mut self.random(round), self.iteration)
    }

    fn surveyed(&self, lineup: Lineup, round: usize) -> Surveyed {
        let surveys = at_both_ends(self.iteration, |from| self.survey(&lineup, from, round));
        let splits = self
            .allowed_ends()
            .iter()
            .flat_map(|&from| (1..=surveys[from].spare()).map(move |floor| (from, floor)));
        let priced = splits.filter_map(|(from, floor)| {
            Some((from, Meeting::priced(&surveys, from, floor, self.share(), self.room)?))
        });
        let plan =
            priced.min_by(|a, b| a.1.1.total_cmp(&b.1.1)).map(|(from, (meeting, nodes))| Plan {
                bound: self.iteration.bound,
                team: self.team(&lineup),
                from,
                meeting: Some(meeting),
                nodes,
            });
        Surveyed { lineup, surveys, plan }
    }

    fn one_end(&self, lineup: &Lineup, from: End, survey: &Survey) -> Plan {
        let nodes = survey.expanded(0) * survey.branching * self.share();
        Plan { bound: self.iteration.bound, team: self.team(lineup), from, meeting: None, nodes }
    }

    fn improved(&self, both: &Surveyed, Meeting { floors, .. }: Meeting, round: usize) -> Lineup {
        // The end that grows more slowly takes over work from the other, so its own counts more.
        let steepness =
            Both(End::BOTH.map(|from| both.surveys[from].growth(floors[from]).max(1.01).ln()));
        let samples = End::BOTH.map(|from| Sample {
            from,
            steps: both.surveys[from].excerpt(
                floors[from],
                TRIED_NODES_PER_WIDTH * self.width,
                &mut self.random(round),
            ),
            growth: BOTH_ENDS_GROWTH,
            floor: floors[from],
            importance: steepness[from.other()] / steepness.0.iter().sum::<f64>(),
        });
        self.best_on(&samples, &both.lineup)
    }

    fn improved_alone(&self, surveyed: Lineup, from: End, survey: &Survey) -> Plan {
        let steps = survey.excerpt(0, TRIED_NODES_PER_WIDTH * self.width, &mut self.random(0));
        let lineup = self.best_on(
            &[Sample { from, steps, growth: ONE_END_GROWTH, floor: 0, importance: 1.0 }],
            &surveyed,
        );
        self.one_end(&lineup, from, &self.survey(&lineup, from, 0))
    }

    fn best_on(&self, samples: &[Sample], surveyed: &Lineup) -> Lineup {
        let trial =
            |sample| Trial::new(self.tables, &self.lists, sample, surveyed, self.iteration.control);
        let cost = |lineup: &Lineup| {
            Costs::of(InstructionSet::best()).node(
                End::BOTH.map(|to| lineup[to].len()),
                self.tables.usual[0].len(),
                VIEW_DISCOUNT,
            )
        };
        let mut lineup = surveyed.clone();
        trial::improve(
            &mut lineup,
            &samples.iter().map(trial).collect::<Vec<_>>(),
            trial::most_views(self.tables),
            cost,
        );
        lineup
    }
}

fn at_both_ends<T: Send>(iteration: &Iteration, work: impl Fn(End) -> T + Sync) -> Both<T> {
    let results = Mutex::new(Both([None, None]));
    iteration.control.pool.for_each(End::BOTH.into_iter(), |end| {
        let result = work(end);
        lock(&results)[end] = Some(result);
    });
    let results = std::mem::take(&mut *lock(&results));
    Both(results.0.map(|result| result.expect("both ends were worked on")))
}
