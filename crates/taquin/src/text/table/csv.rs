//! Lines of CSV, TSV or a Markdown table become fields.

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::text::error::ReadError;
use crate::text::lines::{Line, MAX_RECORD_BYTES, TOO_LONG};

pub const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];

/// A record's fields, and the line where it starts.
pub type Sink<'a> = &'a mut dyn FnMut(Result<&[&str], ReadError>, usize);

#[derive(Debug)]
pub struct Csv {
    parser: Box<csv_core::Reader>,
    is_markdown: bool,
    /// Room for the fields of one record, and for where each ends, and how much of it is used.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    used: (usize, usize),
    /// The line where the record that is being read starts.
    start: Option<usize>,
}

impl Csv {
    pub fn new(delimiter: char) -> Self {
        let parser = Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build());
        Self {
            parser,
            is_markdown: delimiter == '|',
            bytes: vec![0; 256],
            ends: vec![0; 16],
            used: (0, 0),
            start: None,
        }
    }

    pub fn read(&mut self, line: Line, sink: Sink) {
        let mut text = line.text;
        if self.start.is_none() && self.is_markdown {
            let framed = text.trim().strip_prefix('|').and_then(|it| it.strip_suffix('|'));
            text = if text.bytes().all(|byte| b"|-: ".contains(&byte)) {
                ""
            } else {
                framed.unwrap_or(text)
            };
        }
        if !text.is_empty() || self.start.is_some() {
            self.start.get_or_insert(line.number);
            self.parse(text.as_bytes(), sink);
            self.parse(if line.is_ended { b"\n" } else { b"" }, sink);
        }
    }

    fn parse(&mut self, mut input: &[u8], sink: Sink) {
        while let (false, Some(line)) = (input.is_empty(), self.start) {
            let (bytes, ends) = (&mut self.bytes[self.used.0..], &mut self.ends[self.used.1..]);
            let (result, read, written, ended) = self.parser.read_record(input, bytes, ends);
            (input, self.used) = (&input[read..], (self.used.0 + written, self.used.1 + ended));
            match result {
                _ if self.used.0 + self.used.1 > MAX_RECORD_BYTES => {
                    self.parser.reset();
                    (self.start, self.used) = (None, (0, 0));
                    sink(Err(ReadError::on_line(line, TOO_LONG)), line);
                }
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record => {
                    // Only ASCII was taken out of the text.
                    let text = str::from_utf8(&self.bytes[..self.used.0]).unwrap_or_default();
                    let field = |start: &mut usize, &end: &usize| {
                        text.get(std::mem::replace(start, end)..end)
                    };
                    sink(Ok(&Vec::from_iter(self.ends[..self.used.1].iter().scan(0, field))), line);
                    (self.start, self.used) = (None, (0, 0));
                }
                ReadRecordResult::InputEmpty | ReadRecordResult::End => {}
            }
        }
    }

    pub fn finish(&mut self, sink: Sink) {
        if let Some(line) = self.start.take() {
            sink(Err(ReadError::on_line(line, "a quote is never closed")), line);
        }
    }
}
