//! `taquin play`, on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use rustix::pty::{self, OpenptFlags};

use crate::harness::{Taquin, run};

fn start(taquin: &Taquin, arguments: &str) -> (Child, File) {
    let screen =
        pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    pty::unlockpt(&screen).unwrap();
    let size = rustix::termios::Winsize { ws_row: 40, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
    rustix::termios::tcsetwinsize(&screen, size).unwrap();
    let path = pty::ptsname(&screen, []).unwrap().into_string().unwrap();
    let end = || File::options().read(true).write(true).open(&path).unwrap();
    let child = taquin.command(arguments).stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
    (child, screen.into())
}

/// Reads until `text` has been drawn. Spaces do not count, since the cursor may jump over them.
#[track_caller]
fn await_text(screen: &mut File, text: &str) {
    let (wanted, mut drawn, mut byte) = (text.replace(' ', ""), Vec::new(), [0]);
    let mut is_escape = false;
    while !drawn.ends_with(wanted.as_bytes()) {
        screen.read_exact(&mut byte).unwrap();
        is_escape |= byte == [0x1b];
        drawn.extend(byte.iter().filter(|&&it| !is_escape && it != b' '));
        is_escape &= !byte[0].is_ascii_alphabetic();
    }
}

#[test]
fn it_ends_when_its_terminal_is_closed() {
    let taquin = Taquin::new();
    let (mut child, mut screen) = start(&taquin, "play");
    // The keys are listed last, and it then waits for one.
    await_text(&mut screen, "quit");
    drop(screen);
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait().unwrap().code()));
    let ended = ended.recv_timeout(std::time::Duration::from_secs(60));
    assert!(matches!(ended, Ok(Some(4 | 130))), "{ended:?}");
}

#[test]
fn it_shows_the_par_of_a_board_that_was_dealt_or_given() {
    let taquin = Taquin::new();
    for (board, par) in [("3x3 --distance 7", "par 7"), ("'4 1 2/5 0 3'", "par 5")] {
        let (mut child, mut screen) = start(&taquin, &format!("play {board}"));
        await_text(&mut screen, par);
        screen.write_all(b"s++++").unwrap();
        await_text(&mut screen, "par!");
        screen.write_all(b"q").unwrap();
        let _ = screen.read_to_end(&mut Vec::new());
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
    run("play 3x3 --distance 40").gave(2, "").said("31");
    run("play '1 2/0 3' --distance 1").gave(2, "").said("take a size");
}
