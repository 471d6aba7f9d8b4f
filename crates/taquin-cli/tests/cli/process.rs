//! Pipes and signals.

use std::io::{BufRead, BufReader, Write};

use crate::harness::{Taquin, wait};

#[test]
fn another_program_can_talk_to_distance() {
    let taquin = Taquin::new();
    let mut child = taquin.spawn("distance");
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (board, answer) in [
        ("1 2/0 3\n", "1"),
        ("[[2,1],[3,0]]\n", "-1"),
        ("1 1/\n", "?"),
        ("2\n0 1\n3 2\n", "2"),
        ("1 2 3\n4 5 0\n\n", "0"),
    ] {
        questions.write_all(board.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(questions);
    assert_eq!(wait(child).status, Some(2));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let taquin = Taquin::new();
    for arguments in
        ["generate 4 --count 100000000", "solve --random 30 --method reduce --format steps"]
    {
        let mut child = taquin.spawn(arguments);
        drop(child.stdout.take());
        assert_eq!(wait(child).gave(0, "").err, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_status_four() {
    let taquin = Taquin::new();
    for arguments in ["generate 4", "distance 1/0", "solve 1/0", "completions fish"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        wait(taquin.command(arguments).stdout(full).spawn().unwrap())
            .gave(4, "")
            .said("cannot write");
    }
}

/// Sends Ctrl-C to a solve once it is under way, which it shows by failing to write its first table.
#[cfg(unix)]
fn interrupted(before: &str, options: &str) -> crate::harness::Ran {
    use std::process::{Command, Stdio};
    // A background job ignores the signal, and so would its children. A handler is not inherited.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let solve = "solve --random 5 --seed 1 --heuristic tables --format json";
    let mut child = Command::new("sh")
        .args([
            "-c",
            &format!(r#"{before} exec "$0" {solve} {options}"#),
            env!("CARGO_BIN_EXE_taquin"),
        ])
        .env("TAQUIN_CACHE_DIR", file.path().join("below"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut notices = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(notices.any(|line| line.unwrap().contains("going on in memory")));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    wait(child)
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_best_so_far() {
    interrupted("", "--optimal")
        .shows(130, &[r#""status":"solved""#, r#""stopped":"interrupted""#]);
}

#[test]
#[cfg(unix)]
fn an_inherited_deafness_to_ctrl_c_stays() {
    let ran = interrupted("trap '' INT;", "--time-limit 4s");
    assert!(ran.status == Some(0) && !ran.out.contains("interrupted"), "{ran:?}");
}
