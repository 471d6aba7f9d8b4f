//! The board reader never panics, does not care how its input is cut, and reads what it prints.

#![no_main]

use taquin::{Board, Entry, ReadError, Reader, Size};

fn read(text: &[u8], size: Option<Size>, piece: usize) -> Vec<Result<Entry, ReadError>> {
    let mut reader = Reader::new(size);
    let mut entries: Vec<_> = text.chunks(piece).flat_map(|piece| reader.feed(piece)).collect();
    entries.extend(reader.finish());
    entries
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [setting, text @ ..] = data else { return };
    let size = Size::new(usize::from(setting & 3), usize::from(setting >> 2 & 3)).ok();
    let entries = read(text, size, usize::MAX);
    assert!(!entries.is_empty());
    assert_eq!(entries, read(text, size, usize::from(setting >> 4) + 1));
    for entry in entries {
        match entry {
            Ok(entry) => {
                assert_eq!(entry.board().to_string().parse::<Board>().as_ref(), Ok(entry.board()));
            }
            Err(error) => {
                let shown = format!("{error}{}", error.excerpt());
                assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
                assert!(error.line() >= 1 && error.column() >= 1);
            }
        }
    }
});
