//! Standard error: notices, errors and the progress bar, which must not write over each other.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use console::style;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use taquin::Event;

/// Quick answers come without a flicker of the bar.
const QUIET_START: Duration = Duration::from_millis(250);
/// Without a terminal, a long proof reports this often, a line at a time.
const LINE_EVERY: Duration = Duration::from_secs(10);
const BAR_STEPS: f64 = 1000.0;

struct State {
    bar: Option<ProgressBar>,
    /// When the work on the current board began.
    start: Option<Instant>,
    lines_written: u32,
    bounds: (usize, Option<usize>),
}

static STATE: Mutex<State> =
    Mutex::new(State { bar: None, start: None, lines_written: 0, bounds: (0, None) });

/// Whether the state has a start. It changes only under the lock.
static HAS_BEGUN: AtomicBool = AtomicBool::new(false);

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the bar away, before an answer is printed.
pub fn clear() {
    // A batch calls this for every board, most often with nothing shown.
    if !HAS_BEGUN.load(Ordering::Relaxed) {
        return;
    }
    let mut state = state();
    if let Some(bar) = state.bar.take() {
        bar.finish_and_clear();
    }
    (state.start, state.lines_written) = (None, 0);
    HAS_BEGUN.store(false, Ordering::Relaxed);
}

fn say(line: &str) {
    // There is nowhere to report a failure of standard error.
    let write = || drop(io::stderr().write_all(format!("{line}\n").as_bytes()));
    match &state().bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// A path or a name in a message may have escape codes, which a terminal would obey.
pub fn harmless(message: &str) -> String {
    let is_code = |c: char| c.is_control() && c != '\n';
    message
        .chars()
        .map(|c| if is_code(c) { c.escape_unicode().to_string() } else { c.into() })
        .collect()
}

pub fn notice(message: &str) {
    say(&format!("{} {}", style("note:").for_stderr().cyan().bold(), harmless(message)));
}

pub fn error(message: &str) {
    say(&format!("{} {}", style("error:").for_stderr().red().bold(), harmless(message)));
}

/// An observer for searches that end within `limit`.
pub fn observer(limit: Option<Duration>) -> impl Fn(Event<'_>) + Send + Sync + 'static {
    let is_terminal = io::stderr().is_terminal();
    move |event| match event {
        Event::Notice(message) => notice(message),
        Event::Iteration { .. } => show(event, limit, is_terminal),
        Event::Bounds { lower_bound, upper_bound, .. } => {
            state().bounds = (lower_bound, upper_bound);
            if is_terminal {
                show(event, limit, is_terminal);
            }
        }
        Event::Building { .. } if is_terminal => show(event, limit, is_terminal),
        _ => {}
    }
}

fn show(event: Event<'_>, limit: Option<Duration>, is_terminal: bool) {
    let mut state = state();
    HAS_BEGUN.store(true, Ordering::Relaxed);
    let spent = state.start.get_or_insert_with(Instant::now).elapsed();
    let is_due = if is_terminal {
        spent >= QUIET_START
    } else {
        spent >= LINE_EVERY * (state.lines_written + 1)
    };
    if !is_due {
        return;
    }
    let bounds = match state.bounds {
        (lower, Some(upper)) => {
            format!("{} to {} moves", HumanCount(lower as u64), HumanCount(upper as u64))
        }
        (lower, None) => format!("at least {} moves", HumanCount(lower as u64)),
    };
    let (message, done) = match event {
        Event::Building { name, done, .. } => (format!("building table {name}"), Some(done)),
        Event::Iteration { depth, nodes, elapsed, estimate, .. } => {
            let rate = nodes as f64 / elapsed.as_secs_f64() / 1e6;
            let message = format!(
                "{bounds}; trying {depth} at {rate:.0}M nodes/s, about {} left",
                HumanDuration(estimate.saturating_sub(elapsed))
            );
            (message, Some(elapsed.div_duration_f64(estimate)))
        }
        _ => (bounds, None),
    };
    if !is_terminal {
        state.lines_written += 1;
        drop(state);
        return notice(&message);
    }
    let bar = state.bar.get_or_insert_with(|| {
        let look = ProgressStyle::with_template("{spinner:.cyan} {bar:20.cyan/dim} {wide_msg}");
        let look = look.expect("the template is valid").progress_chars("━╸─");
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(look);
        bar.enable_steady_tick(Duration::from_millis(100));
        bar
    });
    let by_time = limit.filter(|_| !matches!(event, Event::Building { .. }));
    let done = by_time.map(|limit| spent.div_duration_f64(limit)).or(done);
    bar.set_position((done.unwrap_or(0.0) * BAR_STEPS) as u64);
    bar.set_message(message);
}
