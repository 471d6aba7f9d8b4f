//! The board reader never panics, does not care how its input is cut, accounts for every number,
//! and reads what it prints.

#![no_main]

use taquin::{Entry, Goals, Notice, ReadError, Reader, Size};

type Reading = (Vec<Result<Entry, ReadError>>, Vec<Notice>);

fn read(text: &[u8], setting: u8, piece: usize) -> Reading {
    let size = Size::new(usize::from(setting & 3), usize::from(setting >> 2 & 3)).ok();
    let goals = [Goals::Titled, Goals::Titled, Goals::Next, Goals::Ignored];
    let reader = Reader::new(size).goals(goals[usize::from(setting >> 4 & 3)]).keep_rows();
    let mut reader = if setting & 64 == 0 { reader } else { reader.blank("#") };
    let mut entries: Vec<_> = text.chunks(piece).flat_map(|piece| reader.feed(piece)).collect();
    entries.extend(reader.finish());
    (entries, reader.drain_notices())
}

/// In text that is read without a word, each token is a cell, a size, a count or a row's field. So
/// another in its place changes the reading. Comments, links and reports may hold anything.
fn assert_every_token_counts(text: &str, setting: u8, reading: &Reading) {
    let is_silent = reading.1.is_empty() && reading.0.iter().all(Result::is_ok);
    if !is_silent
        || text.contains(['#', '＃', '\0'])
        || ["//", "?r=", "Board    "].iter().any(|it| text.contains(it))
    {
        return;
    }
    let is_boundary = |c: char| c.is_whitespace() || ",;|/[](){}".contains(c);
    for token in text
        .split(is_boundary)
        .filter(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit()))
    {
        let start = token.as_ptr() as usize - text.as_ptr() as usize;
        let changed = format!("{}77777{}", &text[..start], &text[start + token.len()..]);
        assert!(
            token == "77777" || read(changed.as_bytes(), setting, usize::MAX) != *reading,
            "{changed:?}"
        );
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [setting, text @ ..] = data else { return };
    let whole = read(text, *setting, usize::MAX);
    assert_eq!(whole, read(text, *setting, text.len() % 7 + 1));
    if let Ok(text) = str::from_utf8(text) {
        assert_every_token_counts(text, *setting, &whole);
    }
    let mut paused = Reader::new(None);
    text.chunks(5).for_each(|piece| drop((paused.feed(piece), paused.pause())));
    paused.finish();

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
