//! The puzzle in the terminal: the loop that joins keys, the game, its adviser and the screen.

mod adviser;
mod dealer;
mod rules;
mod screen;
mod terminal;

use std::io;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use taquin::{Guide, Move};

use crate::status::Status;
pub use adviser::Adviser;
pub use dealer::Dealer;
use dealer::News;
pub use rules::Game;
use screen::Mood;
use terminal::Terminal;

const POLL_TIME: Duration = Duration::from_millis(15);
/// The times between moves while watching, slowest first.
const PACES: [u64; 7] = [1000, 500, 250, 120, 50, 15, 0];

struct Session {
    game: Game,
    dealer: Dealer,
    adviser: Adviser,
    mood: Mood,
    pace: usize,
    last_step: Instant,
}

pub fn play(game: Game, mut dealer: Dealer, adviser: Adviser) -> io::Result<Status> {
    let mut terminal = Terminal::enter()?;
    if game.par.is_none() {
        dealer.ask(Some(game.board.clone()));
    }
    let mood = if game.is_replaying() { Mood::Hinting } else { Mood::Playing };
    let mut session = Session { game, dealer, adviser, mood, pace: 2, last_step: Instant::now() };
    let (mut grid, mut is_stale) = (None, true);
    while !terminal.must_leave() {
        if session.advance() || is_stale {
            terminal.draw(|frame| grid = screen::draw(frame, &session.game, session.mood))?;
        }
        let event =
            terminal.next_event(POLL_TIME.min(Duration::from_millis(PACES[session.pace] + 2)))?;
        is_stale = event.is_some();
        match event {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                if let Some(status) = session.press(key) {
                    return Ok(status);
                }
            }
            Some(Event::Mouse(click)) if click.kind == MouseEventKind::Down(MouseButton::Left) => {
                if let Some(cell) = grid.and_then(|grid| grid.cell_at(click.column, click.row)) {
                    session.change(|game| game.tap(cell));
                }
            }
            _ => {}
        }
    }
    Ok(Status::Interrupted)
}

impl Session {
    /// The player takes over.
    fn change(&mut self, change: impl FnOnce(&mut Game)) {
        self.adviser.stop();
        self.mood = Mood::Playing;
        change(&mut self.game);
    }

    /// Returns a status if the key ends the game.
    fn press(&mut self, key: KeyEvent) -> Option<Status> {
        let code = key.code.as_char().map_or(key.code, |c| KeyCode::Char(c.to_ascii_lowercase()));
        match code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(Status::Interrupted);
            }
            KeyCode::Char('q') | KeyCode::Esc => return Some(Status::Done),
            KeyCode::Up => self.change(|game| game.press(Move::Up)),
            KeyCode::Down => self.change(|game| game.press(Move::Down)),
            KeyCode::Left => self.change(|game| game.press(Move::Left)),
            KeyCode::Right => self.change(|game| game.press(Move::Right)),
            KeyCode::Tab => self.game.next_blank(),
            KeyCode::Char('u') | KeyCode::Backspace => self.change(Game::undo),
            KeyCode::Char('r') => self.change(Game::restart),
            KeyCode::Char('n') => {
                self.change(|game| game.advice = None);
                self.dealer.ask(None);
                self.mood = Mood::Dealing;
            }
            KeyCode::Char('h') => self.ask(Mood::Hinting, Some(Guide::DEFAULT_TIME_LIMIT)),
            KeyCode::Char('s' | ' ') if self.mood == Mood::Watching => self.change(|_| ()),
            KeyCode::Char('s' | ' ') => self.ask(Mood::Watching, None),
            KeyCode::Char('+' | '=') => self.pace = (self.pace + 1).min(PACES.len() - 1),
            KeyCode::Char('-') => self.pace = self.pace.saturating_sub(1),
            _ => {}
        }
        None
    }

    fn ask(&mut self, mood: Mood, limit: Option<Duration>) {
        if self.game.is_replaying() {
            self.mood = mood;
        } else if !self.game.is_solved() {
            self.game.advice = None;
            self.adviser.ask(self.game.board.clone(), limit);
            self.mood = mood;
        }
    }

    /// Takes in news and advice, and follows that while watching. Returns whether anything changed.
    fn advance(&mut self) -> bool {
        if let Some(news) = self.dealer.news() {
            match news {
                News::Board(board) => self.change(|game| game.begin(board)),
                News::Par(par) => self.game.par = Some(par),
                News::Nothing => self.mood = Mood::Undealt,
            }
            return true;
        }
        if let Some(solution) = self.adviser.answer() {
            self.game.take_advice(&solution);
            return true;
        }
        let is_due = self.last_step.elapsed() >= Duration::from_millis(PACES[self.pace]);
        let step = self.game.advised_step().filter(|_| is_due && self.mood == Mood::Watching);
        step.inspect(|slide| {
            self.game.slide(slide.direction, slide.tiles);
            self.last_step = Instant::now();
        })
        .is_some()
    }
}
