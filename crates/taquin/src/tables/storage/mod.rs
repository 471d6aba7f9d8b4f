//! Keeping tables between runs.

pub(crate) mod bytes;
#[cfg(feature = "cache")]
pub(crate) mod cache;
#[cfg(feature = "cache")]
mod files;
#[cfg(feature = "cache")]
mod format;
#[cfg(feature = "internal")]
pub(crate) mod shelf;

use bytes::Bytes;

use crate::control::{Control, Stopped};

/// Raise it when the bytes of any table under an existing name would change.
#[cfg(any(feature = "cache", feature = "internal"))]
const VERSION: u64 = 1;

/// A place for tables, by name. Other processes may share it.
pub(crate) trait Storage:
    Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe
{
    fn holds(&self, name: &str) -> bool;

    /// The table or what is wrong with it, if it is there and can be read. With `may_defer`, hashing
    /// may be left to [`Bytes::is_whole`].
    fn load(
        &self,
        name: &str,
        may_defer: bool,
        control: &Control,
    ) -> Result<Option<Result<Bytes, &'static str>>, Stopped>;

    /// Returns where the table was, if it was there.
    fn remove(&self, name: &str) -> Option<String>;

    /// Waits at most `patience` seconds for another builder of the table. A claim only spares
    /// double work: saving is safe without one.
    fn claim(
        &self,
        name: &str,
        patience: f64,
        control: &Control,
    ) -> Result<Box<dyn Claim>, Stopped>;
}

/// Other builders of a table wait while this lives.
pub(crate) trait Claim {
    /// Returns where the table went, or why it could not go there.
    fn save(&self, table: &[u8], control: &Control) -> Result<Result<String, String>, Stopped>;
}
