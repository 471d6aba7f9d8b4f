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

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_best_so_far() {
    let taquin = Taquin::new();
    let mut child = taquin.spawn("solve --optimal --time-limit 60s --format json");
    let boards = "1 2/0 3\n".to_owned() + &taquin.run("generate 8 --seed 1", "").out;
    child.stdin.take().unwrap().write_all(boards.as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    // The second board begins once the first is answered.
    assert!(lines.next().unwrap().unwrap().contains("optimal"));
    std::thread::sleep(std::time::Duration::from_millis(300));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let best = lines.next().unwrap().unwrap();
    assert!(best.contains(r#""status":"solved""#) && best.contains(r#""stopped":"interrupted""#));
    assert_eq!(wait(child).status, Some(130));
}

#[test]
#[cfg(unix)]
fn an_inherited_deafness_to_ctrl_c_stays() {
    let taquin = Taquin::new();
    let script = r#"trap '' INT; "$0" solve --random 8 --time-limit 1 --format json & sleep 0.4; kill -INT $!; wait $!"#;
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_taquin")])
        .env("TAQUIN_CACHE_DIR", taquin.cache.path());
    wait(shell.stdout(std::process::Stdio::piped()).spawn().unwrap()).shows(0, &["time-limit"]);
}

#[test]
#[cfg(target_os = "linux")]
fn play_ends_when_its_terminal_is_closed() {
    use rustix::pty::{self, OpenptFlags};
    let screen =
        pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    pty::unlockpt(&screen).unwrap();
    let path = pty::ptsname(&screen, []).unwrap().into_string().unwrap();
    let end = || std::fs::File::options().read(true).write(true).open(&path).unwrap();
    let taquin = Taquin::new();
    let mut child =
        taquin.command("play").stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
    let mut screen = std::fs::File::from(screen);
    std::io::Read::read_exact(&mut screen, &mut [0]).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    drop(screen);
    let ended = (0..2_000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        child.try_wait().unwrap()
    });
    let _ = (child.kill(), child.wait());
    assert!(matches!(ended.and_then(|status| status.code()), Some(4 | 130)), "{ended:?}");
}
