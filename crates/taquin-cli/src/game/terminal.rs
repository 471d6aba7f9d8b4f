//! Taking over the terminal, and giving it back however the game ends.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use ratatui::{DefaultTerminal, Frame};

/// Restores the terminal when dropped: after a quit, an error, a signal or a panic.
pub struct Terminal {
    screen: DefaultTerminal,
    signalled: Arc<AtomicBool>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let signalled = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, signalled.clone())?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, signalled.clone())?;
        let screen = ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?;
        let terminal = Self { screen, signalled };
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(terminal)
    }

    pub fn was_signalled(&self) -> bool {
        self.signalled.load(Ordering::Relaxed)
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
