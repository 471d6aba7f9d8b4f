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

/// The scalar kernel, and the vector one in each instruction set.
fn in_every_kernel(tables: &Arc<Additive>, position: &Position) -> Vec<Instance> {
    let sets = InstructionSet::all().filter(|_| tables.directory.is_some()).map(Some);
    let instance = |instructions| Instance {
        instructions,
        ..Instance::new(tables, position, &FilterMemory::default()).unwrap()
    };
    sets.chain([None]).map(instance).collect()
}

/// The solutions that each split finds at `bound`, from either end and in each kernel. Its floors add up to `excess`
/// more than they may.
fn by_every_split(
    tables: &Arc<Additive>,
    position: &Position,
    (bound, wants_all, threads): (usize, bool, usize),
    filter_bytes: u64,
    excess: i32,
) -> Vec<Vec<Vec<Move>>> {
    let (instances, ends) = (in_every_kernel(tables, position), Grid::ends(position));
    let team = Both(End::BOTH.map(|to| Shortlist::best(tables, &ends, to, 3).unwrap()));
    let estimate = |to: End| team[to].iter().map(|view| view::estimate(view, to)).max().unwrap();
    let spare = bound as i32 - i32::from(estimate(End::Start) + estimate(End::Goal)) / 2;
    let splits = End::BOTH.into_iter().flat_map(|from| (1..=spare).map(move |floor| (from, floor)));
    let splits = splits.flat_map(|split| instances.iter().map(move |instance| (split, instance)));
    let found = splits.map(|((from, floor), instance)| {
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
        usual.lower_bound() > sweep::REMEMBERED_MOVES as usize - 4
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
    assert!(longest > sweep::REMEMBERED_MOVES as usize);
}

/// Some of these sizes need a second word for a set of cells.
#[test]
fn every_kernel_generates_the_same_nodes_on_a_fixed_plan() {
    let (control, mut random) = (Control::unlimited(), Random::new(3));
    let mut counts = Vec::new();
    for (rows, cols, views) in [(4, 4, 3), (5, 5, 2), (8, 4, 1), (6, 6, 1), (18, 2, 1)] {
        let size = Size::of(rows, cols);
        let (tables, mut position) =
            (tables(size, size.cells() - 1, None), Position::solved(size, size.cells() - 1));
        for _ in 0..400 {
            let mv = Move::ALL[random.below(4)];
            size.source(position.blank, mv).inspect(|_| position.slide(mv));
        }
        let ends = Grid::ends(&position);
        let team = Both(End::BOTH.map(|to| Shortlist::best(&tables, &ends, to, views).unwrap()));
        let instances = in_every_kernel(&tables, &position);
        for meeting in [None, Some(Meeting { floors: Both([2, 3]), filter_bytes: 1 << 24 })] {
            let team = if meeting.is_some() {
                team.clone()
            } else {
                Both([Vec::new(), team[End::Goal].clone()])
            };
            let plan = Plan {
                bound: instances[0].lower_bound() + 6,
                team,
                from: End::Start,
                meeting,
                nodes: 0.0,
            };
            let nodes = Vec::from_iter(instances.iter().map(|instance| {
                let mut iteration = Iteration::new(plan.bound, 0, u64::MAX, &control);
                iteration.wants_all = true;
                let (ending, spent) =
                    iteration.run(|it| instance.finish(&instance.prepare(plan.clone(), it)?, it));
                (solutions(ending, &position), spent.nodes)
            }));
            assert!(
                nodes[0].1 > 500 && nodes.iter().all(|it| *it == nodes[0]),
                "{size}: {nodes:?}"
            );
            counts.push(nodes[0].1);
        }
    }
    // If these change, so may the subtrees of a checkpoint: see `cluster::SEARCH_VERSION`.
    assert_eq!(counts, [849, 854, 52_336, 82_409, 1_355, 2_803, 56_013, 54_530, 1_690, 1_497]);
}

#[test]
fn boards_side_by_side_get_their_distances_or_true_bounds() {
    for (geometry, cases) in spaces(Metric::Single) {
        let (tables, control) =
            (tables(geometry.size, geometry.blank_home, None), Control::unlimited());
        let instances =
            Vec::from_iter(cases.iter().map(|it| in_every_kernel(&tables, &it.position).remove(0)));
        let sweeps = instances
            .iter()
            .map(|it| (Sweep::new(&tables, &it.ends, &it.usual, End::Start), it.lower_bound()));
        let sweeps = Vec::from_iter(sweeps);
        let sets = InstructionSet::all().filter(|_| tables.directory.is_some());
        // With little memory no cuts are kept.
        for (set, (most_nodes, memory)) in sets.flat_map(|set| {
            [(u64::MAX, 1 << 30), (u64::MAX, 1 << 20), (20, 1 << 30)].map(|it| (set, it))
        }) {
            let headways =
                vector::side_by_side(&sweeps, most_nodes, set, &Control { memory, ..control });
            for (case, Headway { lower_bound, solution, .. }) in cases.iter().zip(headways) {
                assert!(lower_bound <= case.distance);
                match solution {
                    Some(moves) => {
                        assert!(case.shortest.contains(&moves) && lower_bound == case.distance)
                    }
                    None => assert!(most_nodes < u64::MAX || case.distance == 0),
                }
            }
        }
    }
}

#[test]
fn boards_side_by_side_get_solutions_longer_than_a_node_remembers() {
    let (size, mut random) = (Size::of(6, 2), Random::new(1));
    let (tables, control) = (tables(size, 11, None), Control::unlimited());
    let mut positions = Vec::from_iter((0..400).map(|_| random.position(size, 11)));
    positions.sort_by_key(|it| std::cmp::Reverse(it.manhattan()));
    let positions = Vec::from_iter(&positions[..20]);
    let Some(headways) = side_by_side(&tables, &positions, u64::MAX, &control) else { return };
    assert!(headways.iter().any(|it| it.lower_bound > sweep::REMEMBERED_MOVES.into()));
    for (position, Headway { lower_bound, solution, .. }) in positions.iter().zip(headways) {
        let moves = solution.unwrap();
        assert!(position.is_solved_by(&moves) && moves.len() == lower_bound);
    }
}

#[test]
fn a_sample_of_subtrees_tells_the_size_of_an_iteration_whatever_was_expected() {
    let size = Size::of(5, 5);
    let (tables, mut random, control) =
        (tables(size, 24, None), Random::new(4), Control::unlimited());
    for _ in 0..4 {
        let instance =
            Instance::new(&tables, &random.position(size, 24), &FilterMemory::default()).unwrap();
        let search = |bound| {
            let iteration = Iteration::new(bound, 1 << 40, u64::MAX, &control);
            instance
                .search(instance.sweep(&instance.usual, End::Start, &iteration), &[], &iteration)
                .unwrap();
            (iteration.likely_nodes() as f64, iteration.nodes() as f64)
        };
        let (likely, nodes) =
            (instance.lower_bound()..).step_by(2).map(search).find(|it| it.1 > 5e5).unwrap();
        assert!((0.5..2.0).contains(&(likely / nodes)), "{likely} {nodes}");
    }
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
            let search = AdditiveSearch::new(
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
