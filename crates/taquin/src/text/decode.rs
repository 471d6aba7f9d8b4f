//! Bytes to characters.

use std::fmt;

/// UTF-8, unless a byte order mark says UTF-16.
pub(super) struct Decoder(encoding_rs::Decoder);

impl Default for Decoder {
    fn default() -> Self {
        Self(encoding_rs::UTF_8.new_decoder())
    }
}

impl Decoder {
    /// After the last bytes, it starts anew.
    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> String {
        let room = self.0.max_utf8_buffer_length(bytes.len()).expect("the bytes fit in memory");
        let mut text = String::with_capacity(room);
        // With that much room, all the bytes are taken.
        let _ = self.0.decode_to_string(bytes, &mut text, is_last);
        if is_last {
            *self = Self::default();
        }
        text
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.encoding().fmt(f)
    }
}
