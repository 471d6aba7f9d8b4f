//! The memory that a table lives in.

use std::ops::{Deref, DerefMut};

use crate::control::Stopped;

/// A finished table: built in memory, or mapped from a file.
pub(crate) struct Bytes {
    memory: Memory,
    /// A file's header lies before this offset.
    start: usize,
}

enum Memory {
    Built(BytesMut),
    #[cfg(feature = "cache")]
    Mapped(memmap2::Mmap),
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
        Bytes { memory: Memory::Built(self), start: 0 }
    }
}

impl Bytes {
    #[cfg(feature = "cache")]
    pub fn mapped(map: memmap2::Mmap, start: usize) -> Self {
        Self { memory: Memory::Mapped(map), start }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.memory {
            Memory::Built(bytes) => &bytes[self.start..],
            #[cfg(feature = "cache")]
            Memory::Mapped(map) => &map[self.start..],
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
