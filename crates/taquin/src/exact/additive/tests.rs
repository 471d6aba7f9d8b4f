use super::plan::Meeting;
use super::*;
use crate::exact::depth_first::DepthFirst;
use crate::exact::estimate::Estimate;
use crate::exact::tests::{Case, built, run, run_on, solutions, spaces};
use crate::puzzle::{Metric, Size};
use crate::random::Random;
use crate::tables::additive::plan::Recipe;
use crate::tables::purpose::{Strength, Tables};

const AMPLE_BYTES: u64 = 1 << 16;

/// Small groups, whose estimates leave the ends something to do.
fn tables(size: Size, blank_home: usize, catalogue: Option<usize>) -> Arc<Additive> {
    match built(&Strength::Additive(Recipe { size, blank_home, group_tiles: 3, catalogue })) {
        Tables::Additive(tables) => tables,
        _ => unreachable!(),
    }
}

/// The solutions that each split finds at `bound`, from either end. Its floors add up to `excess`
/// more than they may.
fn by_every_split(
    tables: &Arc<Additive>,
    position: &Position,
    (bound, wants_all, threads): (usize, bool, usize),
    filter_bytes: u64,
    excess: i32,
) -> Vec<Vec<Vec<Move>>> {
    let instance = Instance::new(tables, position, &FilterMemory::default()).unwrap();
    let team = Both(End::BOTH.map(|to| Shortlist::best(tables, &instance.ends, to, 3).unwrap()));
    let estimate = |to: End| team[to].iter().map(|view| view::estimate(view, to)).max().unwrap();
    let spare = bound as i32 - i32::from(estimate(End::Start) + estimate(End::Goal)) / 2;
    let splits = End::BOTH.into_iter().flat_map(|from| (1..=spare).map(move |floor| (from, floor)));
    let found = splits.map(|(from, floor)| {
        let meeting =
            Some(Meeting { floors: Both([floor, spare + 1 - floor + excess]), filter_bytes });
        let plan = Plan { bound, team: team.clone(), from, meeting, nodes: 0.0 };
        let search = |it: &Iteration| instance.finish(&instance.prepare(plan.clone(), it)?, it);
        solutions(run_on(threads, bound, wants_all, search), position)
    });
    found.collect()
}

#[test]
fn every_split_finds_the_distance_and_all_solutions_with_any_filter() {
    for (kind, cases) in spaces(Metric::Single) {
        let tables = tables(kind.size, kind.blank_home, None);
        for (case, bytes) in cases.iter().flat_map(|case| [(case, AMPLE_BYTES), (case, 8)]) {
            let found = |bound, wants_all| {
                by_every_split(&tables, &case.position, (bound, wants_all, 1), bytes, 0)
            };
            let is_one_within = |all: &Vec<Vec<Move>>, most| all.len() == 1 && all[0].len() <= most;
            assert!(case.distance < 2 || found(case.distance - 2, false).iter().all(Vec::is_empty));
            assert!(
                found(case.distance, false).iter().all(|all| is_one_within(all, case.distance))
            );
            assert!(
                found(case.distance, true).iter().all(|all| *all == case.shortest),
                "{:?}",
                case.position
            );
            assert!(
                found(case.distance + 2, false)
                    .iter()
                    .all(|all| is_one_within(all, case.distance + 2))
            );
        }
    }
}

#[test]
fn every_split_finds_all_solutions_on_several_threads() {
    let (geometry, cases) = spaces(Metric::Single).nth(3).unwrap();
    let tables = tables(geometry.size, geometry.blank_home, None);
    for case in &cases {
        let found =
            |bound| by_every_split(&tables, &case.position, (bound, true, 3), AMPLE_BYTES, 0);
        assert!(found(case.distance).iter().all(|all| *all == case.shortest));
        assert!(case.distance < 2 || found(case.distance - 2).iter().all(Vec::is_empty));
    }
}

/// A long and narrow board has long solutions that are cheap to find.
#[test]
fn every_split_finds_solutions_past_the_moves_that_a_node_remembers() {
    let (size, mut random) = (Size::of(6, 2), Random::new(2));
    let strongest = Recipe::all(size, 11).last().unwrap();
    let Tables::Additive(tables) = built(&Strength::Additive(strongest)) else { unreachable!() };
    let is_far = |position: &Position| {
        let usual = search(&tables, position, &FilterMemory::default()).unwrap();
        usual.lower_bound() > usize::from(node::REMEMBERED_MOVES) - 4
    };
    let far = std::iter::repeat_with(|| random.position(size, 11)).filter(is_far);
    let mut longest = 0;
    for position in far.take(3) {
        let usual = search(&tables, &position, &FilterMemory::default()).unwrap();
        let all_within = |bound| solutions(run(bound, true, |it| usual.iterate(it)), &position);
        let shortest =
            (usual.lower_bound()..).step_by(2).map(all_within).find(|all| !all.is_empty()).unwrap();
        let distance = shortest[0].len();
        let found = |bound| by_every_split(&tables, &position, (bound, true, 2), AMPLE_BYTES, 0);
        assert!(!found(distance).is_empty() && found(distance).iter().all(|all| *all == shortest));
        assert!(found(distance - 2).iter().all(Vec::is_empty));
        longest = longest.max(distance);
    }
    assert!(longest > node::REMEMBERED_MOVES.into());
}

#[test]
fn a_split_that_leaves_a_gap_loses_solutions() {
    let (kind, cases) = spaces(Metric::Single).nth(3).unwrap();
    let tables = tables(kind.size, kind.blank_home, None);
    let fails = |case: &&Case| {
        by_every_split(&tables, &case.position, (case.distance, false, 1), AMPLE_BYTES, 1)
            .iter()
            .any(Vec::is_empty)
    };
    assert!(2 * cases.iter().filter(fails).count() > cases.len());
}

/// Groups of three on a 4x3 stand in for groups of six on a 5x5.
#[test]
fn plans_keep_to_their_memory_know_their_size_and_beat_the_usual_views() {
    let size = Size::of(4, 3);
    let (tables, mut random) = (tables(size, 11, Some(12)), Random::new(1));
    let (mut meetings, mut work) = (0, [0; 3]);
    for _ in 0..12 {
        let position = random.position(size, 11);
        let plain = DepthFirst(Estimate::new(&position, Metric::Single, true));
        let is_enough =
            |&bound: &usize| run(bound, false, |it| plain.iterate(it)) != Ending::Exhausted;
        let distance = (plain.lower_bound()..).step_by(2).find(is_enough).unwrap();
        let planned = 8 * NODES_WORTH_PLANNING.0;
        for (work, (expected, memory)) in
            work.iter_mut().zip([(0, 1 << 30), (planned, 1 << 30), (planned, 2_000)])
        {
            let search = AdditiveSearch::<8>::new(
                Instance::new(&tables, &position, &FilterMemory::default()).unwrap(),
            );
            let control = Control { memory, ..Control::unlimited() };
            let iterate = |bound| {
                Iteration::new(bound, expected, u64::MAX, &control).run(|it| search.iterate(it))
            };
            let (ending, spent) = iterate(distance - 2);
            assert_eq!(ending, Ending::Exhausted);
            let plan = lock(&search.last_plan).clone();
            assert_eq!(solutions(iterate(distance).0, &position)[0].len(), distance);
            let Some(plan) = plan else {
                *work += spent.nodes;
                continue;
            };
            assert!(plan.meeting.is_none_or(|meeting| meeting.filter_bytes <= memory));
            meetings += usize::from(plan.meeting.is_some());
            // Once more without the planning.
            let again = Iteration::new(plan.bound, 0, u64::MAX, &control);
            search
                .instance
                .finish(&search.instance.prepare(plan.clone(), &again).unwrap(), &again)
                .unwrap();
            let error = plan.nodes / again.nodes() as f64;
            assert!(
                memory < 1 << 20 || again.nodes() < 1_000 || (0.5..2.0).contains(&error),
                "{error}"
            );
            *work += again.nodes();
        }
    }
    assert!(meetings > 0 && 2 * work[1] < work[0] && work[2] < work[0], "{meetings} {work:?}");
}

#[test]
fn branches_from_either_end_share_one_filter_and_cover_the_iteration() {
    let (kind, cases) = spaces(Metric::Single).nth(3).unwrap();
    let (tables, control) = (tables(kind.size, kind.blank_home, None), Control::unlimited());
    for case in cases.iter().filter(|case| case.distance > 20) {
        for position in [case.position.clone(), case.position.inverse()] {
            let search = search(&tables, &position, &FilterMemory::default()).unwrap();
            let legal = |&mv: &Move| position.size.source(position.blank, mv).is_some();
            let found = |bound| {
                let branch = |mv: Move| {
                    let (prefix, mut iteration) =
                        ([mv], Iteration::new(bound, NODES_WORTH_PLANNING.0, u64::MAX, &control));
                    (iteration.prefix, iteration.sharers) = (&prefix, Some(1));
                    let all = solutions(iteration.run(|it| search.iterate(it)).0, &position);
                    assert!(all.iter().all(|moves| moves[0] == mv));
                    all.len()
                };
                Move::ALL.into_iter().filter(legal).map(branch).sum::<usize>()
            };
            assert!(found(case.distance - 2) == 0 && found(case.distance) > 0);
        }
    }
}
