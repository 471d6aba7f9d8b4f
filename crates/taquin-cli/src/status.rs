//! Exit statuses.

use std::process::ExitCode;
use std::{fmt, io};

use crate::{interrupt, progress};

/// How a command went. Of several, the highest applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done = 0,
    /// A board is unsolvable, or moves do not solve it.
    Unsolved = 1,
    BadInput = 2,
    Limit = 3,
    OutputFailed = 4,
    Interrupted = interrupt::EXIT_STATUS as isize,
}

/// A failure to write results. Every other error is the input's or the usage's.
#[derive(Debug)]
pub struct OutputError(pub io::Error);

impl fmt::Display for OutputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write the output: {}", self.0)
    }
}

impl std::error::Error for OutputError {}

pub fn conclude(result: anyhow::Result<Status>) -> ExitCode {
    progress::clear();
    let status = result.unwrap_or_else(|error| match error.downcast_ref::<OutputError>() {
        Some(OutputError(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => Status::Done,
        failure => {
            progress::error(&format!("{error:#}"));
            if failure.is_some() { Status::OutputFailed } else { Status::BadInput }
        }
    });
    ExitCode::from(if interrupt::happened() { Status::Interrupted } else { status } as u8)
}
