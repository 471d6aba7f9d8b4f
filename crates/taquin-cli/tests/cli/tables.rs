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

/// NFS refuses an exclusive lock on a file that is not open for writing. So does this `flock`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
const NFS: &str = r#"
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>
int flock(int file, int kind) {
    if ((kind & LOCK_EX) && (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY) return errno = EBADF, -1;
    return syscall(SYS_flock, file, kind);
}"#;

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn remove_spares_a_table_that_is_being_built_on_nfs() {
    let (taquin, folder) = (Taquin::new(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("nfs.c"), NFS).unwrap();
    let mut compile = std::process::Command::new("cc");
    compile.args(["-shared", "-fPIC", "-o", "nfs.so", "nfs.c"]).current_dir(&folder);
    assert!(compile.status().unwrap().success());
    let remove = || {
        let mut command = taquin.command("tables remove");
        wait(command.env("LD_PRELOAD", folder.path().join("nfs.so")).spawn().unwrap()).gave(0, "");
        files(&taquin, "partial").len()
    };
    let builder = fs::File::create(taquin.cache.path().join("t.taquin1.lock")).unwrap();
    builder.lock().unwrap();
    fs::write(taquin.cache.path().join("t.taquin1.partial"), "half a table").unwrap();
    assert_eq!(remove(), 1);
    builder.unlock().unwrap();
    assert_eq!(remove(), 0);
}
