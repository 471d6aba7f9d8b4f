//! Tables as files that many processes read and write at once.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::bytes::Bytes;
use super::cache::Cache;
use super::format::{self, Fault};
use super::{Claim, Storage};
use crate::control::{Control, Event, Instant, Stopped};

const RETRY_EVERY: Duration = Duration::from_millis(2);
const SECONDS_BEFORE_NOTICE: f64 = 1.0;

struct FileClaim {
    cache: Cache,
    name: String,
    /// `None` where files cannot be locked, or the holder took too long.
    lock: Option<File>,
}

impl Storage for Cache {
    fn holds(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    fn load(
        &self,
        name: &str,
        may_defer: bool,
        control: &Control,
    ) -> Result<Option<Result<Bytes, &'static str>>, Stopped> {
        let path = self.path(name);
        match format::open(&path, name, may_defer, control) {
            Ok(table) => Ok(Some(Ok(table))),
            Err(Fault::Damaged(why)) => Ok(Some(Err(why))),
            Err(Fault::Stopped(stopped)) => Err(stopped),
            Err(Fault::Io(error)) => {
                if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) {
                    let path = path.display();
                    control.report(Event::Notice(&format!("cannot read {path}: {error}")));
                }
                Ok(None)
            }
        }
    }

    fn remove(&self, name: &str) -> Option<String> {
        let (path, was_there) = (self.path(name), self.holds(name));
        // A file that cannot be deleted must at least be hashed again.
        let _ = fs::remove_file(path.with_extension("stamp"));
        let _ = fs::remove_file(&path);
        was_there.then(|| path.display().to_string())
    }

    fn claim(
        &self,
        name: &str,
        patience: f64,
        control: &Control,
    ) -> Result<Box<dyn Claim>, Stopped> {
        Ok(Box::new(FileClaim::new(self, name, patience, File::try_lock, control)?))
    }
}

impl FileClaim {
    fn new(
        cache: &Cache,
        name: &str,
        patience: f64,
        try_lock: fn(&File) -> Result<(), TryLockError>,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let create = |()| File::create(cache.path(name).with_extension("lock"));
        let mut lock = fs::create_dir_all(cache.folder()).and_then(create).ok();
        let (start, mut was_said) = (Instant::now(), false);
        while let Some(Err(refusal)) = lock.as_ref().map(try_lock) {
            control.check()?;
            let waited = start.elapsed().as_secs_f64();
            if matches!(refusal, TryLockError::Error(_)) || waited >= patience {
                lock = None;
            } else if waited >= SECONDS_BEFORE_NOTICE && !std::mem::replace(&mut was_said, true) {
                control.report(Event::Notice(&format!("waiting for another run to build {name}")));
            }
            std::thread::sleep(RETRY_EVERY);
        }
        Ok(Self { cache: cache.clone(), name: name.to_owned(), lock })
    }

    /// The lock's holder writes over what a killed run left. Without the lock, others may be
    /// writing too.
    fn partial_path(&self) -> PathBuf {
        let extension = match self.lock {
            Some(_) => "partial".to_owned(),
            None => format!("{:x}.partial", RandomState::new().hash_one(std::process::id())),
        };
        self.cache.path(&self.name).with_extension(extension)
    }
}

impl Claim for FileClaim {
    fn save(&self, table: &[u8], control: &Control) -> Result<Result<String, String>, Stopped> {
        let path = self.cache.path(&self.name);
        let cause = match format::write(&path, &self.partial_path(), &self.name, table, control) {
            Ok(()) => return Ok(Ok(path.display().to_string())),
            Err(Fault::Stopped(stopped)) => return Err(stopped),
            Err(Fault::Io(error)) => error.to_string(),
            Err(Fault::Damaged(why)) => why.to_owned(),
        };
        Ok(Err(format!("cannot write tables to {}: {cause}", self.cache.folder().display())))
    }
}

impl Drop for FileClaim {
    fn drop(&mut self) {
        // Closing is not enough: a child forked meanwhile has the same open file.
        let _ = self.lock.as_ref().map(File::unlock);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claim(cache: &Cache, try_lock: fn(&File) -> Result<(), TryLockError>) -> FileClaim {
        FileClaim::new(cache, "t", 0.0, try_lock, &Control::unlimited()).unwrap()
    }

    #[test]
    fn tables_are_saved_without_a_lock() {
        let unsupported = |_: &File| Err(TryLockError::Error(io::ErrorKind::Unsupported.into()));
        let never_free = |_: &File| Err(TryLockError::WouldBlock);
        for try_lock in [unsupported, never_free] {
            let folder = tempfile::tempdir().unwrap();
            let (cache, control) = (Cache::new(folder.path()), Control::unlimited());
            let [first, second] = [claim(&cache, try_lock), claim(&cache, try_lock)];
            fs::write(second.partial_path(), "left by a kill").unwrap();
            first.save(b"bits", &control).unwrap().unwrap();
            assert_eq!(*cache.load("t", false, &control).unwrap().unwrap().unwrap(), *b"bits");
            cache.clear().unwrap();
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        }
    }

    #[test]
    fn a_claim_ends_although_a_forked_child_has_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        let parent = claim(&cache, File::try_lock);
        let _inherited = parent.lock.as_ref().unwrap().try_clone().unwrap();
        assert!(claim(&cache, File::try_lock).lock.is_none());
        drop(parent);
        assert!(claim(&cache, File::try_lock).lock.is_some());
    }
}
