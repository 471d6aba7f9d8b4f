//! Where text comes from: a file, the argument itself, or standard input.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use taquin::{Entry, ReadError, Reader, Size};

use crate::{interrupt, progress};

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

pub struct Input {
    /// Empty unless it is a file.
    name: String,
    bytes: Box<dyn Read>,
}

impl Input {
    pub fn open(argument: Option<&OsStr>) -> anyhow::Result<Self> {
        match argument {
            Some(argument) if argument != "-" => Self::named(argument),
            _ => {
                if io::stdin().is_terminal() {
                    progress::notice(
                        "type a board such as 1 2 3/4 0 5, or rows and then an empty line",
                    );
                }
                Ok(Self::standard())
            }
        }
    }

    pub fn standard() -> Self {
        Self { name: String::new(), bytes: Box::new(io::stdin()) }
    }

    /// An existing file wins over a literal.
    pub fn named(argument: impl AsRef<OsStr>) -> anyhow::Result<Self> {
        let path = Path::new(&argument);
        let text = path.to_string_lossy();
        // A lone slash is a board's mistake rather than the root folder.
        if path.exists() && text != "/" {
            let name = text.escape_debug().to_string().replace(r"\\", r"\");
            let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
            return Ok(Self { name, bytes: Box::new(file) });
        }
        let has_word = text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
        if has_word && !text.contains([' ', ',', '\n', '[']) && text.contains(['.', '/', '\\']) {
            bail!("{text:?} is neither an existing file nor text that can be read");
        }
        Ok(Self { name: String::new(), bytes: Box::new(io::Cursor::new(text.into_owned())) })
    }

    /// Hands `take` the bytes as they arrive, and nothing at the end.
    pub fn stream(
        &mut self,
        mut take: impl FnMut(&[u8]) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut buffer = vec![0; 1 << 18];
        loop {
            let count = match interrupt::idle(|| self.bytes.read(&mut buffer)) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count.with_context(|| {
                    format!(
                        "cannot read {}",
                        if self.name.is_empty() { "the input" } else { &self.name }
                    )
                })?,
            };
            take(&buffer[..count])?;
            if count == 0 {
                return Ok(());
            }
        }
    }

    /// Hands `take` the boards that each read completes, so that none waits for more input.
    pub fn batches(
        mut self,
        size: Option<Size>,
        mut take: impl FnMut(Vec<Result<Entry, BadText>>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut reader = Reader::new(size);
        let name = self.name.clone();
        self.stream(|bytes| {
            let entries = if bytes.is_empty() { reader.finish() } else { reader.feed(bytes) };
            reader.take_notices().iter().for_each(|notice| progress::notice(notice));
            take(
                entries
                    .into_iter()
                    .map(|entry| entry.map_err(|error| BadText::new(&name, &error)))
                    .collect(),
            )
        })
    }

    pub fn only_board(self, size: Option<Size>) -> anyhow::Result<Entry> {
        let mut only = None;
        self.batches(size, |entries| {
            for entry in entries {
                let entry = entry.map_err(|bad| anyhow!(bad.shown))?;
                let line = entry.line();
                if only.replace(entry).is_some() {
                    bail!("line {line}: this is a second board, where one board is wanted");
                }
            }
            Ok(())
        })?;
        only.context("the input holds no board")
    }
}

/// A reading error, ready to show.
pub struct BadText {
    /// The place and the cause.
    pub reason: String,
    /// With the file's name and the text around the place.
    pub shown: String,
}

impl BadText {
    pub fn new(file: &str, error: &ReadError) -> Self {
        let reason = error.to_string();
        let mut shown = if file.is_empty() { reason.clone() } else { format!("{file}: {reason}") };
        error.excerpt().lines().for_each(|line| shown += &format!("\n    {line}"));
        Self { reason, shown }
    }
}
