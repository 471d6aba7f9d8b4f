//! Generating boards, a part at a time, into an array that Python has made room for.

use pyo3::prelude::*;
use taquin::{Options, Size};

use crate::errors::{Answer, LimitError};
use crate::packed::{pack, pack_numbers};
use crate::request::Arguments;
use crate::session::Session;

#[pyclass]
pub struct Deck {
    request: Arguments,
    deck: taquin::Deck,
    options: Options,
    dealt: usize,
}

#[pymethods]
impl Deck {
    #[new]
    fn new(request: Arguments) -> Answer<Self> {
        let (deck, goal) = request.deck()?;
        Ok(Self { options: request.options(goal), request, deck, dealt: 0 })
    }

    /// The count, the rows and the columns.
    fn shape(&self) -> (usize, usize, usize) {
        let side = |side: fn(Size) -> usize| self.request.reading.size.map_or(0, side);
        (self.request.count(), side(Size::rows), side(Size::cols))
    }

    /// The tiles of the next boards, and their distances.
    fn deal(&mut self, py: Python, count: usize) -> Answer<(Vec<u8>, Vec<u8>)> {
        let session = Session::new(&self.request, self.options.clone(), None);
        session.run(py, |call| {
            let (mut tiles, mut distances) = (Vec::new(), Vec::new());
            for _ in (0..count).take_while(|_| !call.cancel.is_cancelled()) {
                let level = self.deck.deal(&call.solver, &call.options)?.map_err(|stopped| {
                    LimitError::new_err((
                        self.request.not_dealt(stopped),
                        stopped.to_string(),
                        0,
                        None::<usize>,
                        self.dealt,
                    ))
                })?;
                pack(&level.board, &mut tiles);
                pack_numbers([level.distance], &mut distances);
                self.dealt += 1;
            }
            Ok((tiles, distances))
        })?
    }
}
