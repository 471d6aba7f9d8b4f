//! Bytes to characters. The library pulls its input, while readers are fed, so a queue joins them.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::pool::lock;

/// The library looks at this many bytes first, and cannot wait for them.
const MARK_BYTES: usize = 3;
const CHARACTER_BYTES: usize = 4;

/// The bytes that were fed, and whether they are the last.
#[derive(Clone, Debug, Default)]
struct Queue(Arc<Mutex<(VecDeque<u8>, bool)>>);

impl Read for Queue {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut *lock(&self.0) {
            (bytes, false) if bytes.is_empty() => Err(io::ErrorKind::WouldBlock.into()),
            (bytes, _) => bytes.read(buffer),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Decoder {
    queue: Queue,
    decoded: Option<DecodeReaderBytes<Queue, Vec<u8>>>,
    /// The first and the last few bytes, which bring a new decoder to the same state.
    ends: Vec<u8>,
}

impl Decoder {
    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> String {
        lock(&self.queue.0).0.extend(bytes);
        lock(&self.queue.0).1 = is_last;
        self.ends.extend(bytes);
        if self.ends.len() > 2 * CHARACTER_BYTES {
            self.ends.drain(CHARACTER_BYTES..(self.ends.len() - CHARACTER_BYTES) & !1);
        }
        let mut text = String::with_capacity(bytes.len());
        if self.ends.len() >= MARK_BYTES || is_last {
            let mut builder = DecodeReaderBytesBuilder::new();
            builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
            let decoded = self.decoded.get_or_insert_with(|| builder.build(self.queue.clone()));
            // The only error is the queue's, once it is empty.
            let _ = decoded.read_to_string(&mut text);
        }
        text
    }
}

impl Clone for Decoder {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.decode(&self.ends, false);
        clone
    }
}
