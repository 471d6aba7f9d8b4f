//! `taquin generate`.

use std::collections::BTreeSet;

use crate::harness::{pipe, run};

#[test]
fn boards_are_solvable_and_differ_without_a_seed() {
    let boards = run("generate 2x4 --count 50 --goal first").out;
    assert!(!pipe(&boards, "distance --goal first").shows(0, &[]).out.contains('-'));
    assert_ne!(boards, run("generate 2x4 --count 50 --goal first").out);
    run("generate 1x1").gave(0, "0/\n");
}

#[test]
fn the_two_hardest_3x3_boards_and_none_harder() {
    let hardest = run("generate 3 --distance 31 --count 30 --seed 1").out;
    assert_eq!(
        hardest.lines().collect::<BTreeSet<_>>(),
        BTreeSet::from(["6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"])
    );
    run("generate 3 --distance 32").gave(2, "").said("none needs more than 31");
    run("generate 4 --distance 81").gave(2, "").said("none needs more than 80");
}

#[test]
fn a_time_limit_is_status_three() {
    run("generate 5 --distance 200 --time-limit 50ms").gave(3, "").said("time limit");
}

#[test]
fn levels_come_with_their_distances_and_read_back() {
    let levels = run("generate 4 --distance 5..9 --unique --count 60 --seed 1 --format json");
    let pars: String =
        levels.json().iter().map(|level| format!("{}\n", level["distance"])).collect();
    assert!(["5\n", "9\n"].iter().all(|end| pars.contains(end)));
    pipe(&levels.out, "distance").gave(0, &pars);
    run("generate 4 --distance 9..5").gave(2, "").said("lower distance first");
    run("generate 4 --distance 1 --unique --count 3").said("only 2 different");
    pipe(&run("generate 4 --walk 3").out, "distance").gave(0, "3\n");
}
