//! `taquin tables`, and processes that share a cache.

use std::fs;

use crate::harness::{Taquin, wait};

/// 53 moves from the goal, by a complete search.
const ASK: &str = "distance '4 3 2 1/8 7 6 9/0 11 10 5' --heuristic tables";

fn files(taquin: &Taquin, extension: &str) -> Vec<std::path::PathBuf> {
    let paths = fs::read_dir(&taquin.cache).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

#[test]
fn build_list_verify_remove() {
    let taquin = Taquin::new();
    let built = taquin.run("tables build 3x4 --memory 32M", "");
    built.shows(0, &["4x3-"]).said(taquin.cache.path().to_str().unwrap());
    taquin.run("tables list", "").gave(0, &built.out);
    taquin.run("tables verify", "").shows(0, &["ok"]);
    fs::write(&files(&taquin, "table")[0], "junk").unwrap();
    taquin.run("tables verify", "").shows(1, &["damaged"]);
    taquin.run(ASK, "").gave(0, "53\n").said("damaged");
    taquin.run("tables remove", "").gave(0, "");
    assert_eq!(fs::read_dir(&taquin.cache).unwrap().count(), 0);
    taquin.run("tables build 7", "").gave(2, "").said("36 cells");
    taquin.run("tables build 6 --metric multi", "").gave(2, "").said("25 cells");
    taquin.run("tables build 5 --memory 1M", "").gave(3, "").said("--memory");
}

#[test]
fn processes_share_an_empty_cache() {
    let taquin = Taquin::new();
    let children: Vec<_> = (0..6).map(|_| taquin.spawn(ASK)).collect();
    for child in children {
        let ended = wait(child);
        let notices = &ended.gave(0, "53\n").err;
        let is_fault = |line: &str| !line.contains("wrote") && !line.contains("waiting");
        assert!(!notices.lines().any(is_fault), "{notices}");
    }
    taquin.run("tables verify", "").shows(0, &["ok"]);
}

#[test]
fn a_kill_during_a_build_does_no_harm() {
    let taquin = Taquin::new();
    let mut child = taquin.spawn("tables build 3x4 --threads 1");
    while files(&taquin, "lock").len() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    // As if the kill had come during the write.
    for lock in files(&taquin, "lock").iter().filter(|lock| !lock.with_extension("table").exists())
    {
        fs::write(lock.with_extension("partial"), "half a table").unwrap();
    }
    taquin.run(ASK, "").gave(0, "53\n");
    taquin.run("tables build 3x4", "").shows(0, &["8tiles"]);
    taquin.run("tables verify", "").shows(0, &["ok"]);
    assert_eq!(files(&taquin, "partial"), [""; 0].map(std::path::PathBuf::from));
}
