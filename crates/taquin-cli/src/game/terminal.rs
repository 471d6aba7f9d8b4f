//! Taking over the terminal, and giving it back however the game ends.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::execute;
use ratatui::{DefaultTerminal, Frame};
use signal_hook::consts;

use crate::interrupt;

/// Restores the terminal when dropped: after a quit, an error, a signal or a panic.
pub struct Terminal {
    /// Never dropped: that would print an error, and panic, if the terminal is gone.
    screen: ManuallyDrop<DefaultTerminal>,
    signalled: Arc<AtomicBool>,
    events: Receiver<io::Result<Event>>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let signalled = Arc::new(AtomicBool::new(false));
        let signals = consts::TERM_SIGNALS.iter().copied();
        #[cfg(unix)]
        let signals = signals.chain([consts::SIGHUP]);
        for signal in signals.filter(|&signal| !interrupt::is_ignored(signal)) {
            signal_hook::flag::register(signal, signalled.clone())?;
        }
        let screen = ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?;
        // At the end of its input crossterm never returns, so it gets a thread that can be left behind.
        let (sender, events) = mpsc::channel();
        std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
        let terminal = Self { screen: ManuallyDrop::new(screen), signalled, events };
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(terminal)
    }

    /// After a signal, or once the terminal has been closed.
    pub fn must_leave(&self) -> bool {
        self.signalled.load(Ordering::Relaxed) || !io::stdout().is_terminal()
    }

    pub fn next_event(&self, patience: Duration) -> io::Result<Option<Event>> {
        self.events.recv_timeout(patience).ok().transpose()
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.screen.draw(draw).map(drop)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // A terminal that is gone needs no restoring.
        let _ = execute!(io::stdout(), DisableMouseCapture, Show);
        let _ = ratatui::try_restore();
    }
}
