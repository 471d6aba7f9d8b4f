//! Text that arrives in pieces, cut into lines at the same places however it arrives.

/// The most text that one record may take.
pub(super) const MAX_RECORD_BYTES: usize = 4 << 20;
pub(super) const TOO_LONG: &str = "this record's text is longer than 4 MiB";
/// A longer line is handed on in parts, so that one line can hold any number of boards.
pub(super) const LONG_LINE_BYTES: usize = 1 << 16;

/// A line without its ending, or a part of a long one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// From 1.
    pub number: usize,
    pub is_ended: bool,
}

#[derive(Debug, Default)]
pub(super) struct Lines {
    unfinished: String,
    after_return: bool,
    done: usize,
}

impl Lines {
    pub fn feed(&mut self, more: &str, is_last: bool, mut take: impl FnMut(Line)) {
        let mut text = std::mem::take(&mut self.unfinished);
        let (mut start, mut searched) = (0, text.trim_end_matches('\r').len());
        // A NUL is no character of any text, and ASCII that was saved wide is full of them.
        text.extend(more.split('\0'));
        let bytes = text.as_bytes();
        loop {
            let limit = (start + LONG_LINE_BYTES).min(bytes.len());
            let ending = memchr::memchr2(b'\r', b'\n', &bytes[searched.min(limit)..limit]);
            let Some(end) = ending.map(|at| searched + at) else {
                if limit == bytes.len() {
                    break;
                }
                let cut = (0..=limit).rfind(|&at| text.is_char_boundary(at)).unwrap_or(start);
                take(Line { text: &text[start..cut], number: self.done + 1, is_ended: false });
                (self.after_return, start, searched) = (false, cut, cut);
                continue;
            };
            // The LF of a CRLF ends nothing, and neither does the second CR of a CR CR LF.
            match (self.after_return && start == end, &bytes[end..]) {
                (true, [b'\r']) if !is_last => break,
                (true, [b'\n', ..] | [b'\r', b'\n', ..]) => {}
                _ => {
                    self.done += 1;
                    take(Line { text: &text[start..end], number: self.done, is_ended: true });
                }
            }
            (self.after_return, start, searched) = (bytes[end] == b'\r', end + 1, end + 1);
        }
        if is_last {
            return take(Line { text: &text[start..], number: self.done + 1, is_ended: true });
        }
        text.drain(..start);
        self.unfinished = text;
    }
}
