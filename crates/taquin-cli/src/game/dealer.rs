//! New boards and their par, from another thread, since either may take a search.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};

use taquin::{Board, Cancel, Deck, Options, Outcome, Solver};

pub enum News {
    Board(Board),
    /// The least moves for the last board.
    Par(usize),
    /// No board was found within the limit.
    Nothing,
}

pub struct Dealer {
    deck: Arc<Mutex<Deck>>,
    solver: Arc<Solver>,
    /// For dealing, and for finding a par.
    options: (Options, Options),
    open: Option<(Cancel, Receiver<News>)>,
}

impl Dealer {
    pub fn new(deck: Deck, solver: Arc<Solver>, options: (Options, Options)) -> Self {
        Self { deck: Arc::new(deck.into()), solver, options, open: None }
    }

    /// Finds the par of a board, or else of a new one. It replaces the last request.
    pub fn ask(&mut self, given: Option<Board>) {
        let (cancel, (news, heard)) = (Cancel::new(), mpsc::channel());
        self.open.replace((cancel.clone(), heard)).inspect(|last| last.0.cancel());
        let (deck, solver) = (self.deck.clone(), self.solver.clone());
        let [dealing, solving] =
            [&self.options.0, &self.options.1].map(|it| it.clone().cancel(cancel.clone()));
        // The player may have moved on.
        let tell = move |it| drop(news.send(it));
        std::thread::spawn(move || {
            let (board, par) = match given {
                Some(board) => (board, None),
                None => {
                    let mut deck = deck.lock().unwrap_or_else(PoisonError::into_inner);
                    let Ok(Ok(level)) = deck.deal(&solver, &dealing) else {
                        return tell(News::Nothing);
                    };
                    tell(News::Board(level.board.clone()));
                    (level.board, level.distance)
                }
            };
            let proven = || {
                let solution = solver.solve(&board, &solving).ok().and_then(Outcome::solved)?;
                solution.is_optimal().then(|| solution.length())
            };
            par.or_else(proven).into_iter().for_each(|par| tell(News::Par(par)));
        });
    }

    pub fn news(&self) -> Option<News> {
        self.open.as_ref()?.1.try_recv().ok()
    }
}
