use super::*;
use crate::control::{Cancel, Event};
use crate::puzzle::Size;

const PROOF: Demand = Demand { expected_nodes: 0, is_for_proof: true, insists: false };

fn series(store: &Store, rows: usize, cols: usize) -> Arc<Series> {
    store.classic(Geometry::upright(Size::of(rows, cols), rows * cols - 1, Metric::Single))
}

fn open_tier(series: &Series) -> Option<usize> {
    Some(series.state().open.as_ref()?.tier)
}

fn store() -> Store {
    Store::new(Source::default(), Pool::new(1))
}

/// The least memory in which a tier can be built.
fn memory_for(series: &Series, tier: usize) -> u64 {
    let cost = series.strengths[tier].plan(&Control::unlimited()).unwrap().cost();
    (cost.open_bytes() + cost.building_bytes).div_ceil(3) * 4
}

#[test]
fn tables_make_room_for_those_of_another_size() {
    let store = store();
    let all = [series(&store, 4, 3), series(&store, 6, 2)];
    let memory = memory_for(&all[0], 0).max(memory_for(&all[1], 0));
    let control = Control { memory, ..Control::unlimited() };
    for turn in [0, 1, 0] {
        store.tables(&all[turn], Demand { insists: true, ..PROOF }, || (), &control).unwrap();
        assert!(store.bytes_open.load(Ordering::Relaxed) <= memory);
        assert_eq!(open_tier(&all[turn]), Some(0));
        assert_eq!(open_tier(&all[1 - turn]), None);
    }
}

#[test]
fn a_cancelled_upgrade_leaves_the_way_back_to_weaker_tables() {
    let store = store();
    let series = series(&store, 4, 3);
    let tight = Control { memory: memory_for(&series, 1), ..Control::unlimited() };
    store.tables(&series, Demand { insists: true, ..PROOF }, || (), &tight).unwrap();
    let cancel = Cancel::new();
    let flag = cancel.clone();
    let observer = move |event: Event| {
        if let Event::Building { .. } = event {
            flag.cancel();
        }
    };
    let cancelled = Control { cancel: Some(&cancel), observer: Some(&observer), ..tight };
    let upgrade =
        store.tables(&series, Demand { expected_nodes: u64::MAX, ..PROOF }, || (), &cancelled);
    assert_eq!((upgrade.err(), open_tier(&series)), (Some(Stopped::Interrupted), None));

    let weakest = series.state().tiers[0].price;
    let seconds = weakest.build_seconds + weakest.open_seconds;
    series.charge((1.01 * seconds * crate::tables::policy::NODES_PER_SECOND) as u64);
    store
        .tables(&series, PROOF, || (), &Control { memory: memory_for(&series, 0), ..tight })
        .unwrap();
    assert_eq!(open_tier(&series), Some(0));
}

#[test]
fn planning_obeys_the_limits() {
    let late = Control::unlimited().within(0.0);
    let catalogue = series(&store(), 5, 5).strengths.last().cloned().unwrap();
    assert_eq!(catalogue.plan(&late).err(), Some(Stopped::TimeLimit));
}
