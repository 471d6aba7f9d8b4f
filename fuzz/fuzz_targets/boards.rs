//! The board reader never panics, does not care how its input is cut, and reads what it prints.

#![no_main]

use taquin::{Entry, Goals, Notice, ReadError, Reader, Size};

type Reading = (Vec<Result<Entry, ReadError>>, Vec<Notice>);

fn read(text: &[u8], setting: u8, piece: usize) -> Reading {
    let size = Size::new(usize::from(setting & 3), usize::from(setting >> 2 & 3)).ok();
    let goals = [Goals::Titled, Goals::Titled, Goals::Next, Goals::Ignored];
    let mut reader = Reader::new(size).goals(goals[usize::from(setting >> 4 & 3)]);
    reader.look_ahead(setting & 64 == 0);
    let mut entries: Vec<_> = text.chunks(piece).flat_map(|piece| reader.feed(piece)).collect();
    entries.extend(reader.finish());
    (entries, reader.drain_notices())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [setting, text @ ..] = data else { return };
    let whole = read(text, *setting, usize::MAX);
    assert_eq!(whole, read(text, *setting, text.len() % 7 + 1));
    let (entries, notices) = whole;
    assert!(!entries.is_empty());
    assert!(notices.iter().all(|notice| !notice.to_string().contains(char::is_control)));
    for entry in entries {
        match entry {
            Ok(entry) => {
                assert!(entry.goal().is_none_or(|goal| goal.board(entry.board().size()).is_ok()));
                let goal = entry.goal().map_or(String::new(), |goal| format!("\nGoal:\n{goal}"));
                let again = Reader::new(None).only(&format!("{}{goal}", entry.board()));
                assert_eq!(again.as_ref().map(Entry::board), Ok(entry.board()));
            }
            Err(error) => {
                let shown = format!("{error}{}", error.excerpt());
                assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
                assert!(error.line() >= 1 && error.column() >= 1);
            }
        }
    }
});
