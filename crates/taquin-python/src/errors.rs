//! The library's errors and outcomes as Python's exceptions.

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, import_exception};
use taquin::{Limit, Outcome, Unsolvable};
use taquin_front::refusal::Refusal;

import_exception!(taquin._errors, LimitError);
import_exception!(taquin._errors, UnsolvableError);

/// Lets `?` raise the library's errors.
pub struct Raised(PyErr);

pub type Answer<T> = Result<T, Raised>;

impl From<taquin::Error> for Raised {
    fn from(error: taquin::Error) -> Self {
        Self(PyValueError::new_err(error.to_string()))
    }
}

impl From<Refusal> for Raised {
    fn from(refusal: Refusal) -> Self {
        Self(PyValueError::new_err(refusal.message))
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

/// `index` is the board's place in a batch.
pub fn limit_error(limit: &Limit, index: Option<usize>) -> PyErr {
    let stopped = limit.stopped().to_string();
    LimitError::new_err((
        limit.to_string(),
        stopped,
        limit.lower_bound(),
        limit.upper_bound(),
        index,
    ))
}

pub fn unsolvable_error(why: &Unsolvable) -> PyErr {
    let goals: Vec<String> = why.other_goals().iter().map(ToString::to_string).collect();
    UnsolvableError::new_err((why.to_string(), why.swap(), goals))
}

pub fn solved<T>(outcome: Outcome<T>) -> Answer<T> {
    match outcome {
        Outcome::Solved(answer) => Ok(answer),
        Outcome::Unsolvable(why) => Err(unsolvable_error(&why).into()),
        Outcome::Limit(limit) => Err(limit_error(&limit, None).into()),
    }
}
