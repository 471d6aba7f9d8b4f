//! Ctrl-C: the first ends the search, which then prints what it has; the second ends the program.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use taquin::Cancel;

use crate::status::Status;

static HAPPENED: AtomicBool = AtomicBool::new(false);
static IS_IDLE: AtomicBool = AtomicBool::new(false);
static CANCEL: LazyLock<Cancel> = LazyLock::new(|| {
    // Without a handler, Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(|| {
        if HAPPENED.swap(true, Ordering::SeqCst) || IS_IDLE.load(Ordering::SeqCst) {
            exit();
        }
        CANCEL.cancel();
    });
    Cancel::new()
});

fn exit() -> ! {
    crate::progress::clear();
    std::process::exit(Status::Interrupted as i32)
}

/// The flag that Ctrl-C sets, from the first call on.
pub fn cancel() -> &'static Cancel {
    &CANCEL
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
