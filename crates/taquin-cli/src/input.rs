//! Where text comes from: a file, the argument itself, or standard input.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use taquin::{Board, Entry, ReadError, Reader, TableRow};
use taquin_front::wording::Voice;

use crate::{interrupt, progress};

const CHUNK_BYTES: usize = 1 << 18;
/// Of input that is held whole. The largest image that is read takes less.
const MOST_WHOLE_BYTES: usize = 256 << 20;
/// A board may be followed by its goal. If standard input is silent for this long, whoever writes
/// it is waiting for the answer instead.
const PAUSE: Duration = Duration::from_millis(100);

/// Takes a board that starts with a dash, such as `-1 0/1 2`, but not a mistyped option.
#[derive(Clone)]
pub struct Argument;

impl TypedValueParser for Argument {
    type Value = OsString;

    fn parse_ref(
        &self,
        command: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<OsString, clap::Error> {
        let text = value.to_string_lossy();
        if text.starts_with('-') && text.trim_start_matches('-').starts_with(char::is_alphabetic) {
            return Err(command
                .clone()
                .error(ErrorKind::UnknownArgument, format!("there is no option {text:?}")));
        }
        Ok(value.to_owned())
    }
}

/// Empty at the end of the input.
type Chunk = io::Result<Vec<u8>>;

enum Bytes {
    /// They are all there, or on their way without waiting for an answer.
    Stored(Box<dyn Read>),
    /// Another thread reads them, so that a pause can be told.
    Live(Receiver<Chunk>),
}

fn read_chunk(from: &mut impl Read) -> Chunk {
    let mut chunk = vec![0; CHUNK_BYTES];
    loop {
        match from.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            count => return count.map(|count| chunk[..count].to_vec()),
        }
    }
}

impl Bytes {
    fn live(mut from: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            loop {
                let chunk = read_chunk(&mut from);
                let is_last = !chunk.as_ref().is_ok_and(|bytes| !bytes.is_empty());
                if sender.send(chunk).is_err() || is_last {
                    return;
                }
            }
        })?;
        Ok(Self::Live(receiver))
    }
}

pub struct Input {
    /// Empty unless it is a file.
    name: String,
    bytes: Bytes,
    /// Bytes that were read, and not yet used.
    unused: VecDeque<u8>,
}

/// An input that can be read more than once.
pub struct Whole {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl Whole {
    pub fn of_board(name: &str, board: &Board) -> Self {
        Self { name: name.to_owned(), bytes: board.to_string().into_bytes().into() }
    }

    pub fn open(&self) -> Input {
        Input::new(self.name.clone(), Bytes::Stored(Box::new(io::Cursor::new(self.bytes.clone()))))
    }
}

impl Input {
    fn new(name: String, bytes: Bytes) -> Self {
        Self { name, bytes, unused: VecDeque::new() }
    }

    pub fn open(argument: Option<&OsStr>) -> anyhow::Result<Self> {
        match argument {
            Some(argument) if argument != "-" => Self::named(argument),
            _ => {
                if io::stdin().is_terminal() {
                    progress::notice(
                        "type a board such as 1 2 3/4 0 5, or rows and then an empty line",
                    );
                }
                Self::standard()
            }
        }
    }

    pub fn standard() -> anyhow::Result<Self> {
        Ok(Self::new(String::new(), Bytes::live(io::stdin())?))
    }

    /// An existing file wins over a literal.
    pub fn named(argument: impl AsRef<OsStr>) -> anyhow::Result<Self> {
        let path = Path::new(&argument);
        let text = path.to_string_lossy();
        // A lone slash is a board's mistake rather than the root folder.
        if path.exists() && text != "/" {
            let name = text.escape_debug().to_string().replace(r"\\", r"\");
            let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
            let bytes =
                if path.is_file() { Bytes::Stored(Box::new(file)) } else { Bytes::live(file)? };
            return Ok(Self::new(name, bytes));
        }
        let has_word = text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
        let is_path = has_word
            && !text.contains([' ', ',', '\n', '[', '='])
            && text.contains(['.', '/', '\\']);
        if is_path && text.parse::<Board>().is_err() {
            bail!("{text:?} is neither an existing file nor text that can be read");
        }
        Ok(Self::new(String::new(), Bytes::Stored(Box::new(io::Cursor::new(text.into_owned())))))
    }

    /// The next bytes, which are empty at the end, or `None` if none came within `patience`.
    fn next(&mut self, patience: Duration) -> anyhow::Result<Option<Vec<u8>>> {
        if !self.unused.is_empty() {
            return Ok(Some(std::mem::take(&mut self.unused).into()));
        }
        let chunk = interrupt::idle(|| match &mut self.bytes {
            Bytes::Stored(bytes) => Some(read_chunk(bytes)),
            Bytes::Live(receiver) => match receiver.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => None,
                chunk => Some(chunk.unwrap_or(Ok(Vec::new()))),
            },
        });
        let name = if self.name.is_empty() { "the input" } else { &self.name };
        chunk.transpose().with_context(|| format!("cannot read {name}"))
    }

    /// Those of the first read, which stay to be read again.
    pub fn first_bytes(&mut self) -> anyhow::Result<&[u8]> {
        self.unused = self.next(Duration::MAX)?.unwrap_or_default().into();
        Ok(self.unused.make_contiguous())
    }

    /// False where one read cannot tell.
    pub fn is_one_line(&mut self) -> anyhow::Result<bool> {
        if matches!(self.bytes, Bytes::Live(_)) {
            return Ok(false);
        }
        let first = self.first_bytes()?;
        Ok(first.len() < CHUNK_BYTES
            && !first.strip_suffix(b"\n").unwrap_or(first).contains(&b'\n'))
    }

    /// Hands `take` the bytes as they arrive.
    pub fn stream(
        &mut self,
        mut take: impl FnMut(&[u8]) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        while let Some(bytes) = self.next(Duration::MAX)?.filter(|bytes| !bytes.is_empty()) {
            take(&bytes)?;
        }
        Ok(())
    }

    pub fn whole(mut self) -> anyhow::Result<Whole> {
        let mut all = Vec::new();
        self.stream(|bytes| {
            all.extend(bytes);
            ensure!(
                all.len() <= MOST_WHOLE_BYTES,
                "the file has more than {} MiB",
                MOST_WHOLE_BYTES >> 20
            );
            Ok(())
        })?;
        Ok(Whole { name: self.name, bytes: all.into() })
    }

    /// Hands `take` the bytes of one line as they arrive. Returns whether there was a line.
    pub fn line(&mut self, mut take: impl FnMut(&[u8])) -> anyhow::Result<bool> {
        let mut has_line = false;
        loop {
            if self.unused.is_empty() {
                self.unused = self.next(Duration::MAX)?.unwrap_or_default().into();
            }
            let bytes = self.unused.make_contiguous();
            let end = bytes.iter().position(|&byte| byte == b'\n');
            let length = end.map_or(bytes.len(), |end| end + 1);
            take(&bytes[..length]);
            self.unused.drain(..length);
            has_line |= length > 0;
            if end.is_some() || length == 0 {
                return Ok(has_line);
            }
        }
    }

    /// Hands `take` the boards that each read completes, so that none waits for more input.
    pub fn batches(
        self,
        reader: Reader,
        take: impl FnMut(Vec<Result<Entry, BadText>>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.read(reader, false, take)
    }

    fn read(
        mut self,
        mut reader: Reader,
        is_single: bool,
        mut take: impl FnMut(Vec<Result<Entry, BadText>>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (mut may_pause, mut is_dialogue) = (false, false);
        loop {
            let bytes = self.next(if may_pause { PAUSE } else { Duration::MAX })?;
            let is_end = bytes.as_ref().is_some_and(Vec::is_empty);
            let mut entries = match &bytes {
                Some(_) if is_end => reader.finish(),
                Some(bytes) => reader.feed(bytes),
                None => reader.pause(),
            };
            if is_dialogue && !is_end {
                entries.extend(reader.pause());
            }
            // Once an answer has been waited for, none is kept waiting again.
            is_dialogue |= bytes.is_none() && !entries.is_empty();
            may_pause = bytes.is_some() && !is_dialogue && !is_single;
            reader.drain_notices().iter().for_each(|notice| progress::notice(&notice.to_string()));
            take(
                entries
                    .into_iter()
                    .map(|entry| entry.map_err(|error| BadText::new(&self.name, &error)))
                    .collect(),
            )?;
            if is_end || reader.has_stopped() {
                return Ok(());
            }
        }
    }

    pub fn only_board(self, reader: Reader) -> anyhow::Result<Entry> {
        let mut only = None;
        self.read(reader, true, |entries| {
            for entry in entries {
                let entry = entry.map_err(|bad| anyhow!(bad.shown))?;
                if only.is_some() {
                    bail!(Voice::Command.error(&entry.as_second_board()));
                }
                only = Some(entry);
            }
            Ok(())
        })?;
        only.context("the input holds no board")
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
