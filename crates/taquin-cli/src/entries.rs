//! An input's puzzles, read on one thread while another answers them.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, bail};
use taquin::{Entry, Notice, ReadError, Reader, TableRow};
use taquin_front::wording::Voice;

use crate::input::Input;
use crate::{interrupt, progress};

/// A board may be followed by its goal. If standard input is silent for this long, whoever writes
/// it is waiting for the answer instead.
const PAUSE: Duration = Duration::from_millis(100);

pub type Entries = Vec<Result<Entry, ReadError>>;

/// Hands `take` the puzzles that each read completes, so that none waits for more input.
pub fn batches(
    input: Input,
    reader: Reader,
    take: impl FnMut(Entries) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    read(input, reader, PAUSE, take)
}

/// Hands `take` each puzzle, and waits for the input to end. The first that is bad is an error.
pub fn each(
    input: Input,
    reader: Reader,
    mut take: impl FnMut(Entry) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let name = input.name.clone();
    read(input, reader, Duration::MAX, |entries| {
        entries
            .into_iter()
            .try_for_each(|it| take(it.map_err(|error| BadText::new(&name, &error))?))
    })
}

pub fn only(input: Input, reader: Reader) -> anyhow::Result<Entry> {
    let mut only = None;
    each(input, reader, |entry| {
        if only.is_some() {
            bail!(Voice::Command.error(&entry.as_second_board()));
        }
        only = Some(entry);
        Ok(())
    })?;
    only.context("the input holds no board")
}

fn read(
    input: Input,
    reader: Reader,
    pause: Duration,
    mut take: impl FnMut(Entries) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (sender, receiver) = mpsc::sync_channel(1);
    // It is never joined, since it may be waiting for input when an answer fails.
    std::thread::Builder::new().spawn(move || {
        let mut feeder =
            Feeder { input, reader, pause, may_pause: false, is_dialogue: false, has_ended: false };
        while !feeder.has_ended && sender.send(feeder.next()).is_ok() {}
    })?;
    loop {
        let (entries, notices, has_ended) =
            interrupt::idle(|| receiver.recv()).context("the reader failed")??;
        notices.iter().for_each(|notice| progress::notice(&notice.to_string()));
        take(entries)?;
        if has_ended {
            return Ok(());
        }
    }
}

struct Feeder {
    input: Input,
    reader: Reader,
    pause: Duration,
    may_pause: bool,
    /// Once an answer has been waited for, none is kept waiting again.
    is_dialogue: bool,
    has_ended: bool,
}

impl Feeder {
    /// With whether they are the last.
    fn next(&mut self) -> anyhow::Result<(Entries, Vec<Notice>, bool)> {
        let bytes =
            self.input.next_within(if self.may_pause { self.pause } else { Duration::MAX })?;
        let is_end = bytes.as_ref().is_some_and(Vec::is_empty);
        let mut entries = match &bytes {
            Some(_) if is_end => self.reader.finish(),
            Some(bytes) => self.reader.feed(bytes),
            None => self.reader.pause(),
        };
        if self.is_dialogue && !is_end {
            entries.extend(self.reader.pause());
        }
        self.is_dialogue |= bytes.is_none() && !entries.is_empty();
        self.may_pause = bytes.is_some() && !self.is_dialogue;
        self.has_ended = is_end || self.reader.has_stopped();
        Ok((entries, self.reader.drain_notices(), self.has_ended))
    }
}

/// A reading error, ready to show.
#[derive(Debug, thiserror::Error)]
#[error("{shown}")]
pub struct BadText {
    /// The place and the cause.
    pub reason: String,
    /// With the file's name and the text around the place.
    pub shown: String,
    pub row: Option<Arc<TableRow>>,
}

impl BadText {
    pub fn plain(file: &str, reason: String) -> Self {
        let shown = if file.is_empty() { reason.clone() } else { format!("{file}: {reason}") };
        Self { reason, shown, row: None }
    }

    pub fn new(file: &str, error: &ReadError) -> Self {
        let mut bad =
            Self { row: error.row().cloned(), ..Self::plain(file, Voice::Command.error(error)) };
        error.excerpt().lines().for_each(|line| bad.shown += &format!("\n    {line}"));
        bad
    }
}
