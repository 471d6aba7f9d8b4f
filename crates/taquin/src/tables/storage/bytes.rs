//! The memory that a table lives in.

use std::ops::{Deref, DerefMut};

use crate::control::{Control, Stopped};

/// Work between checks for a limit. Whole large pages, so that the file can be mapped as such.
#[cfg(feature = "cache")]
pub(super) const CHUNK: usize = 8 << 20;

/// A finished table.
pub(crate) struct Bytes(Memory);

enum Memory {
    Built(BytesMut),
    #[cfg(feature = "cache")]
    Mapped {
        map: memmap2::Mmap,
        /// The file's header lies before this offset.
        start: usize,
        /// The header's checksum, until the table is known to have it.
        unchecked: std::sync::Mutex<Option<u64>>,
    },
}

/// A table being built.
pub(crate) enum BytesMut {
    Heap(Vec<u8>),
    #[cfg(feature = "cache")]
    /// The mapping is rounded up to whole large pages, past the length that is in use.
    Pages(memmap2::MmapMut, usize),
}

impl BytesMut {
    pub fn zeroed(len: usize) -> Result<Self, Stopped> {
        #[cfg(feature = "cache")]
        if len >= 1 << 20 {
            let pages = memmap2::MmapMut::map_anon(len.next_multiple_of(2 << 20))
                .map_err(|_| Stopped::MemoryLimit)?;
            // Look-ups are scattered, so large pages save most address translations.
            #[cfg(target_os = "linux")]
            let _ = pages.advise(memmap2::Advice::HugePage);
            return Ok(Self::Pages(pages, len));
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len).map_err(|_| Stopped::MemoryLimit)?;
        bytes.resize(len, 0);
        Ok(Self::Heap(bytes))
    }

    pub fn freeze(self) -> Bytes {
        Bytes(Memory::Built(self))
    }
}

impl Bytes {
    #[cfg(feature = "cache")]
    pub fn mapped(map: memmap2::Mmap, start: usize, checksum: u64) -> Self {
        Self(Memory::Mapped { map, start, unchecked: Some(checksum).into() })
    }

    /// Whether it has the checksum that it was stored with. A whole table is hashed only once.
    pub fn is_whole(&self, _control: &Control) -> Result<bool, Stopped> {
        #[cfg(feature = "cache")]
        if let Memory::Mapped { unchecked, .. } = &self.0 {
            let mut unchecked = crate::pool::lock(unchecked);
            if let Some(promised) = *unchecked
                && checksum(self, _control)? != promised
            {
                return Ok(false);
            }
            *unchecked = None;
        }
        Ok(true)
    }
}

#[cfg(feature = "cache")]
pub(super) fn checksum(table: &[u8], control: &Control) -> Result<u64, Stopped> {
    let mut hash = xxhash_rust::xxh3::Xxh3::new();
    for chunk in table.chunks(CHUNK) {
        control.check()?;
        crate::cpu::accelerated(|| hash.update(chunk));
    }
    Ok(hash.digest())
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Memory::Built(bytes) => bytes,
            #[cfg(feature = "cache")]
            Memory::Mapped { map, start, .. } => &map[*start..],
        }
    }
}

impl Deref for BytesMut {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            #[cfg(feature = "cache")]
            Self::Pages(pages, len) => &pages[..*len],
        }
    }
}

impl DerefMut for BytesMut {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            #[cfg(feature = "cache")]
            Self::Pages(pages, len) => &mut pages[..*len],
        }
    }
}
