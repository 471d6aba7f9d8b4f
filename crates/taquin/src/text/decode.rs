//! Bytes to characters: UTF-8, UTF-16 in either byte order, and Latin-1 for stray bytes.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Unknown,
    Utf8,
    Utf16 {
        big_endian: bool,
    },
}

/// Decodes a stream that arrives in pieces, which may end in the middle of a character.
#[derive(Clone, Debug, Default)]
pub(super) struct Decoder {
    encoding: Encoding,
    unfinished: Vec<u8>,
}

impl Decoder {
    /// Appends to `text`. With `last`, nothing is held back.
    pub fn decode(&mut self, bytes: &[u8], last: bool, text: &mut String) {
        self.unfinished.extend_from_slice(bytes);
        if self.encoding == Encoding::Unknown {
            // Boards begin with ASCII, so a zero byte gives away UTF-16 that has no mark.
            self.encoding = match self.unfinished[..] {
                [] | [_] if !last => return,
                [0xff, 0xfe, ..] | [1..=255, 0, ..] => Encoding::Utf16 { big_endian: false },
                [0xfe, 0xff, ..] | [0, 1..=255, ..] => Encoding::Utf16 { big_endian: true },
                _ => Encoding::Utf8,
            };
        }
        let used = match self.encoding {
            Encoding::Utf16 { big_endian } => utf16(&self.unfinished, big_endian, last, text),
            _ => utf8(&self.unfinished, last, text),
        };
        self.unfinished.drain(..used);
    }
}

/// Returns the bytes used.
fn utf8(bytes: &[u8], last: bool, text: &mut String) -> usize {
    let mut used = 0;
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        used += chunk.valid().len();
        if last || used + chunk.invalid().len() < bytes.len() {
            text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
            used += chunk.invalid().len();
        }
    }
    used
}

/// Returns the bytes used.
fn utf16(bytes: &[u8], big_endian: bool, last: bool, text: &mut String) -> usize {
    let unit = |pair: &[u8; 2]| {
        if big_endian { u16::from_be_bytes(*pair) } else { u16::from_le_bytes(*pair) }
    };
    let (mut pairs, odd) = bytes.as_chunks::<2>();
    if let [before @ .., end] = pairs
        && !last
        && (0xd800..0xdc00).contains(&unit(end))
    {
        pairs = before;
    }
    let characters = char::decode_utf16(pairs.iter().map(unit));
    text.extend(characters.map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)));
    if last && !odd.is_empty() {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    2 * pairs.len()
}
