//! Where text comes from: a file, the argument itself, or standard input.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use taquin::Board;

use crate::{interrupt, progress};

const CHUNK_BYTES: usize = 1 << 18;
/// Of input that is held whole. The largest image that is read takes less.
const MOST_WHOLE_BYTES: usize = 256 << 20;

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
    Stored(Box<dyn Read + Send>),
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
    pub name: String,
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
    pub fn of_text(name: &str, text: impl ToString) -> Self {
        Self { name: name.to_owned(), bytes: text.to_string().into_bytes().into() }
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
    pub fn next_within(&mut self, patience: Duration) -> anyhow::Result<Option<Vec<u8>>> {
        if !self.unused.is_empty() {
            return Ok(Some(std::mem::take(&mut self.unused).into()));
        }
        let chunk = match &mut self.bytes {
            Bytes::Stored(bytes) => Some(read_chunk(bytes)),
            Bytes::Live(receiver) => match receiver.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => None,
                chunk => Some(chunk.unwrap_or(Ok(Vec::new()))),
            },
        };
        let name = if self.name.is_empty() { "the input" } else { &self.name };
        chunk.transpose().with_context(|| format!("cannot read {name}"))
    }

    fn next(&mut self) -> anyhow::Result<Option<Vec<u8>>> {
        interrupt::idle(|| self.next_within(Duration::MAX))
    }

    /// Those of the first read, which stay to be read again.
    pub fn first_bytes(&mut self) -> anyhow::Result<&[u8]> {
        self.unused = self.next()?.unwrap_or_default().into();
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
        while let Some(bytes) = self.next()?.filter(|bytes| !bytes.is_empty()) {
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
                self.unused = self.next()?.unwrap_or_default().into();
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
}
