//! Searching on another thread, so that the game never waits.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use taquin::{Board, Cancel, Guide, Options, Outcome, Solution, Solver};

type Question = (Board, Options, Sender<Solution>);

pub struct Adviser {
    options: Options,
    questions: Sender<Question>,
    open: Option<(Cancel, Receiver<Solution>)>,
}

impl Adviser {
    /// `options` must have a time limit.
    pub fn new(solver: Arc<Solver>, options: Options) -> Self {
        let (questions, asked) = mpsc::channel::<Question>();
        std::thread::spawn(move || {
            let mut guide = Guide::new();
            for (board, options, answer) in asked {
                if let Ok(Outcome::Solved(Some(hint))) = guide.hint(&solver, &board, &options) {
                    // The player may have moved on.
                    let _ = answer.send(hint.plan().clone());
                }
            }
        });
        Self { options, questions, open: None }
    }

    /// Replaces the open question.
    pub fn ask(&mut self, board: Board, limit: Option<Duration>) {
        self.stop();
        let (cancel, (answer, answered)) = (Cancel::new(), mpsc::channel());
        let options = self.options.clone().cancel(cancel.clone());
        let options = limit.into_iter().fold(options, Options::time_limit);
        self.open = self.questions.send((board, options, answer)).ok().map(|()| (cancel, answered));
    }

    pub fn stop(&mut self) {
        self.open.take().inspect(|(cancel, _)| cancel.cancel());
    }

    pub fn answer(&mut self) -> Option<Solution> {
        self.open.as_ref()?.1.try_recv().ok()
    }
}
