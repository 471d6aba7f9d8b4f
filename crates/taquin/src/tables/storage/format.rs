//! The format of a table file, and the stamp that spares hashing it at every use.
//! `docs/tables.md` gives the layout.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;

use memmap2::Mmap;
use xxhash_rust::xxh3::Xxh3;

use super::VERSION;
use super::bytes::Bytes;
use crate::control::{Control, Stopped};

const MAGIC: &[u8; 8] = b"TAQUINTB";
const HEADER: usize = 128;
/// Work between checks for a limit. Whole large pages, so that the file can be mapped as such.
const CHUNK: usize = 8 << 20;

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

fn checksum(table: &[u8], control: &Control) -> Result<u64, Stopped> {
    let mut hash = Xxh3::new();
    for chunk in table.chunks(CHUNK) {
        control.check()?;
        crate::cpu::accelerated(|| hash.update(chunk));
    }
    Ok(hash.digest())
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

/// Maps a table. It is hashed unless `trust_stamp` is set and the file has not changed since it
/// last was.
pub(super) fn open(
    path: &Path,
    name: &str,
    trust_stamp: bool,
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
    if !trust_stamp || fs::read(&stamp_path).ok().is_none_or(|known| known != stamp.as_bytes()) {
        if checksum(&map[HEADER..], control)? != promised {
            let _ = fs::remove_file(stamp_path);
            return Err(Fault::Damaged("its checksum is wrong"));
        }
        // Without a stamp the next run only hashes again.
        let _ = fs::write(stamp_path, stamp);
    }
    Ok(Bytes::mapped(map, HEADER))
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
