//! The folder that keeps tables between runs.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;

use super::bytes::Bytes;
use super::file::{self, Fault, VERSION};
use crate::control::{Control, Event, Stopped};

/// A folder of table files. Any number of processes may share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: PathBuf,
}

/// A table file in a [`Cache`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CachedTable {
    name: String,
    path: PathBuf,
    bytes: u64,
}

impl CachedTable {
    /// The board size, then what the table holds.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of the file.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Reads the whole file and checks it against its header. Damage is an error of the kind
    /// [`io::ErrorKind::InvalidData`].
    pub fn verify(&self) -> io::Result<()> {
        match file::open(&self.path, &self.name, false, &Control::unlimited()) {
            Ok(_) => Ok(()),
            Err(Fault::Io(error)) => Err(error),
            Err(Fault::Damaged(why)) => Err(io::Error::new(io::ErrorKind::InvalidData, why)),
            Err(Fault::Stopped(_)) => Err(io::ErrorKind::Interrupted.into()),
        }
    }
}

impl Cache {
    /// A cache in `folder`, which is made when the first table is written.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder that `TAQUIN_CACHE_DIR` names, else `taquin` in the platform's cache folder.
    /// `None` if there is neither.
    pub fn standard() -> Option<Self> {
        let chosen = std::env::var_os("TAQUIN_CACHE_DIR").filter(|folder| !folder.is_empty());
        let platform = || etcetera::base_strategy::choose_native_strategy().ok();
        let folder =
            chosen.map(PathBuf::from).or_else(|| Some(platform()?.cache_dir().join("taquin")));
        folder.map(Self::new)
    }

    /// Where the files are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tables, sorted by name.
    pub fn tables(&self) -> io::Result<Vec<CachedTable>> {
        let files = self
            .files()?
            .into_iter()
            .filter(|(_, path)| path.extension() == Some("table".as_ref()));
        let table = |(name, path): (String, PathBuf)| {
            Some(CachedTable { bytes: fs::metadata(&path).ok()?.len(), name, path })
        };
        Ok(files.filter_map(table).collect())
    }

    /// Deletes the tables and their helper files, and nothing else. Returns the bytes freed.
    pub fn clear(&self) -> io::Result<u64> {
        let mut freed = 0;
        for (name, path) in self.files()? {
            let lock = File::open(self.path(&name).with_extension("lock"));
            if lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock))) {
                continue;
            }
            let bytes = fs::metadata(&path).map_or(0, |metadata| metadata.len());
            match fs::remove_file(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => freed += bytes,
            }
        }
        Ok(freed)
    }

    /// Each of Taquin's files, with the name of its table.
    fn files(&self) -> io::Result<Vec<(String, PathBuf)>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry?;
            if let Some(file_name) = entry.file_name().to_str()
                && let Some((name, kind)) = file_name.split_once(&format!(".taquin{VERSION}."))
                && ["table", "stamp", "lock", "partial"].contains(&kind)
            {
                files.push((name.to_owned(), entry.path()));
            }
        }
        files.sort();
        Ok(files)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.taquin{VERSION}.table"))
    }

    pub(super) fn holds(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// `None` if the table is missing or unusable. A damaged file is removed.
    pub(super) fn load(
        &self,
        name: &str,
        length: Option<usize>,
        control: &Control,
    ) -> Result<Option<Bytes>, Stopped> {
        let path = self.path(name);
        let damage = match file::open(&path, name, true, control) {
            Ok(bytes) if length.is_none_or(|length| length == bytes.len()) => {
                return Ok(Some(bytes));
            }
            Ok(_) => "its length is wrong",
            Err(Fault::Damaged(damage)) => damage,
            Err(Fault::Stopped(stopped)) => return Err(stopped),
            Err(Fault::Io(error)) => {
                if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) {
                    control
                        .report(Event::Notice(&format!("cannot read {}: {error}", path.display())));
                }
                return Ok(None);
            }
        };
        let _ = fs::remove_file(&path);
        control.report(Event::Notice(&format!(
            "{} is damaged ({damage}); it will be rebuilt when needed",
            path.display()
        )));
        Ok(None)
    }

    /// Waits for any other process that is building the table. The lock lasts as long as the file.
    pub(super) fn lock(&self, name: &str, control: &Control) -> Result<io::Result<File>, Stopped> {
        let create = || File::create(self.path(name).with_extension("lock"));
        let file = match fs::create_dir_all(&self.folder).and_then(|()| create()) {
            Ok(file) => file,
            error => return Ok(error),
        };
        for waits in 0.. {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(error)) => return Ok(Err(error)),
                Err(TryLockError::WouldBlock) => control.check()?,
            }
            if waits == 500 {
                control.report(Event::Notice(&format!("waiting for another run to build {name}")));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(Ok(file))
    }

    /// The caller holds the lock.
    pub(super) fn save(
        &self,
        name: &str,
        table: &[u8],
        control: &Control,
    ) -> Result<io::Result<PathBuf>, Stopped> {
        let path = self.path(name);
        match file::write(&path, name, table, control) {
            Ok(()) => Ok(Ok(path)),
            Err(Fault::Stopped(stopped)) => Err(stopped),
            Err(Fault::Io(error)) => Ok(Err(error)),
            Err(Fault::Damaged(why)) => Ok(Err(io::Error::other(why))),
        }
    }
}
