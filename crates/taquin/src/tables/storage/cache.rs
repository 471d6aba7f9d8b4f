//! The folder that keeps tables between runs.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::VERSION;
use super::format::{self, Fault};
use crate::control::Control;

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
        match format::open(&self.path, &self.name, false, &Control::unlimited()) {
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
    /// A file that cannot be deleted is an error, once the others are gone.
    pub fn clear(&self) -> io::Result<u64> {
        let (mut freed, mut failures) = (0, Vec::new());
        for (name, path) in self.files()? {
            // NFS grants the lock only on a file that is open for writing.
            let lock = File::options().write(true).open(self.path(&name).with_extension("lock"));
            if lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock))) {
                continue;
            }
            let bytes = fs::metadata(&path).map_or(0, |metadata| metadata.len());
            match fs::remove_file(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    failures.push((path, error))
                }
                _ => freed += bytes,
            }
        }
        let Some((path, error)) = failures.first() else { return Ok(freed) };
        let others = match failures.len() - 1 {
            0 => String::new(),
            more => format!(" (and {more} more)"),
        };
        Err(io::Error::new(error.kind(), format!("{}{others}: {error}", path.display())))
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
                && (["table", "stamp", "lock", "partial"].contains(&kind)
                    || kind.ends_with(".partial"))
            {
                files.push((name.to_owned(), entry.path()));
            }
        }
        files.sort();
        Ok(files)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.taquin{VERSION}.table"))
    }
}
