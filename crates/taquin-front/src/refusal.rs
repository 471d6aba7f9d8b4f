//! Why a binding's request cannot be carried out.

use std::fmt::{self, Display};

use taquin::{Error, ReadError, Remedy};

use crate::wording::Voice;

/// It prints its message.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// In the front end's words. Lines after the first are an excerpt of the input.
    pub message: String,
    /// What the message advises, for a caller that has a control for it.
    pub remedy: Option<Remedy>,
}

impl Refusal {
    /// Without a remedy.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), remedy: None }
    }

    pub(crate) fn argument(name: &str, cause: impl Display) -> Self {
        Self::new(format!("{name}: {cause}"))
    }

    /// For text that cannot be read, with its place.
    pub fn unreadable(error: &ReadError, voice: Voice) -> Self {
        let message = format!("{}\n{}", voice.error(error), error.excerpt()).trim_end().to_owned();
        Self { message, remedy: error.remedy() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::new(error.to_string())
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
