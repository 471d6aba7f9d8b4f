//! Ctrl-C: the first ends the search, which then prints what it has; the second ends the program.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use taquin::Cancel;

/// As shells report a process that SIGINT has ended.
pub const EXIT_STATUS: u8 = 130;

static HAPPENED: AtomicBool = AtomicBool::new(false);
static IS_IDLE: AtomicBool = AtomicBool::new(false);
static CANCEL: LazyLock<Cancel> = LazyLock::new(|| {
    // This leaves an inherited "ignore" alone. Without a handler, Ctrl-C still ends the program.
    let _ = ctrlc::try_set_handler(|| {
        if HAPPENED.swap(true, Ordering::SeqCst) || IS_IDLE.load(Ordering::SeqCst) {
            exit();
        }
        CANCEL.cancel();
    });
    Cancel::new()
});

fn exit() -> ! {
    crate::progress::clear();
    std::process::exit(EXIT_STATUS.into())
}

/// The flag that Ctrl-C sets, from the first call on.
pub fn cancel() -> &'static Cancel {
    &CANCEL
}

/// Whether the process was started deaf to a signal, as by `nohup`. Only Linux tells without
/// changing it.
pub fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

pub fn happened() -> bool {
    HAPPENED.load(Ordering::SeqCst)
}

/// Runs `work`, during which there is nothing to save, so that Ctrl-C ends the program at once.
pub fn idle<R>(work: impl FnOnce() -> R) -> R {
    IS_IDLE.store(true, Ordering::SeqCst);
    if happened() {
        exit();
    }
    let result = work();
    IS_IDLE.store(false, Ordering::SeqCst);
    result
}
