//! The format of a table file, and the stamp that lets hashing it wait.
//! `docs/tables.md` gives the layout.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;

use memmap2::Mmap;

use super::VERSION;
use super::bytes::{Bytes, CHUNK, checksum};
use crate::control::{Control, Stopped};

const MAGIC: &[u8; 8] = b"TAQUINTB";
const HEADER: usize = 128;

pub(super) enum Fault {
    Damaged(&'static str),
    Io(io::Error),
    Stopped(Stopped),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Fault::Io(error)
    }
}

impl From<Stopped> for Fault {
    fn from(stopped: Stopped) -> Self {
        Fault::Stopped(stopped)
    }
}

fn header(name: &str, length: u64, checksum: u64) -> [u8; HEADER] {
    let numbers = [VERSION, length, checksum].map(u64::to_le_bytes);
    let mut bytes = MAGIC.iter().chain(numbers.as_flattened()).chain(name.as_bytes()).copied();
    std::array::from_fn(|_| bytes.next().unwrap_or(0))
}

/// What changes when a file does.
fn stamp(metadata: &Metadata, checksum: u64) -> String {
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let identity = metadata.created().ok();
    let (length, modified) = (metadata.len(), metadata.modified().ok());
    format!("taquin stamp {VERSION}: {checksum:x} {length} {modified:?} {identity:?}\n")
}

/// Maps a table. Hashing waits if it `may_defer`, and the file has not been written since it was
/// last hashed.
pub(super) fn open(
    path: &Path,
    name: &str,
    may_defer: bool,
    control: &Control,
) -> Result<Bytes, Fault> {
    // Opening a pipe would block.
    if !fs::metadata(path)?.is_file() {
        return Err(Fault::Damaged("it is not a regular file"));
    }
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    let Some(length) = metadata.len().checked_sub(HEADER as u64) else {
        return Err(Fault::Damaged("it is cut short"));
    };
    let mut found = [0; HEADER];
    file.read_exact(&mut found)?;
    let number = |at: usize| u64::from_le_bytes(std::array::from_fn(|byte| found[at + byte]));
    let promised = number(24);
    if found != header(name, number(16), promised) {
        return Err(Fault::Damaged("its header is wrong"));
    } else if number(16) != length {
        return Err(Fault::Damaged("its length is wrong"));
    }
    // SAFETY: Taquin never changes a table file in place; it renames a new one over it. Another
    // program that does so during a run is outside what the cache promises. No content can cause
    // an out-of-bounds access, since every index is checked.
    let map = unsafe { Mmap::map(&file) }?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);

    let (stamp, stamp_path) = (stamp(&metadata, promised), path.with_extension("stamp"));
    let table = Bytes::mapped(map, HEADER, promised);
    let is_stamped = fs::read(&stamp_path).is_ok_and(|known| known == stamp.as_bytes());
    if !(may_defer && is_stamped || table.is_whole(control)?) {
        let _ = fs::remove_file(stamp_path);
        return Err(Fault::Damaged("its checksum is wrong"));
    } else if !is_stamped {
        // Without a stamp the next run only hashes sooner.
        let _ = fs::write(stamp_path, stamp);
    }
    Ok(table)
}

/// Writes to `partial`, which no one else may be writing, then renames it.
pub(super) fn write(
    path: &Path,
    partial: &Path,
    name: &str,
    table: &[u8],
    control: &Control,
) -> Result<(), Fault> {
    let attempt = || {
        let checksum = checksum(table, control)?;
        let mut file = File::create(partial)?;
        let (first, rest) = table.split_at(table.len().min(CHUNK - HEADER));
        file.write_all(&[&header(name, table.len() as u64, checksum), first].concat())?;
        for chunk in rest.chunks(CHUNK) {
            control.check()?;
            file.write_all(chunk)?;
        }
        // The stamp vouches for the file, so it must survive a power cut whole.
        file.sync_all()?;
        fs::rename(partial, path)?;
        let _ = fs::write(path.with_extension("stamp"), stamp(&file.metadata()?, checksum));
        Ok(())
    };
    attempt().inspect_err(|_| drop(fs::remove_file(partial)))
}
