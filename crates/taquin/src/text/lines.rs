//! Text that arrives in pieces, cut into lines at the same places however it arrives.

/// The most text that one board may take.
pub(super) const MAX_BOARD_BYTES: usize = 4 << 20;
/// A longer line is cut after its next bracket, so that one line can hold any number of boards.
pub(super) const LONG_LINE_BYTES: usize = 1 << 16;
/// Wide text without a mark has up to three in a row, which are passed over.
const MOST_NULS: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    unfinished: String,
    after_return: bool,
    nuls: usize,
}

impl Lines {
    /// Gives `take` each line or part of one, and whether it ends the line.
    pub fn feed(&mut self, more: &str, is_last: bool, mut take: impl FnMut(&str, bool)) {
        let mut text = std::mem::take(&mut self.unfinished);
        let (mut start, mut searched) = (0, text.trim_end_matches('\r').len());
        if self.nuls > 0 || more.contains('\0') {
            text.extend(more.chars().filter(|&c| {
                self.nuls = if c == '\0' { self.nuls + 1 } else { 0 };
                !(1..=MOST_NULS).contains(&self.nuls)
            }));
        } else {
            text.push_str(more);
        }
        let bytes = text.as_bytes();
        let is_end = |start: usize, at: usize| match bytes[at] {
            b'\r' | b'\n' => true,
            _ if at - start < LONG_LINE_BYTES => false,
            byte => byte == b']' || at - start > MAX_BOARD_BYTES && text.is_char_boundary(at + 1),
        };
        while let Some(end) = (searched..bytes.len()).find(|&at| is_end(start, at)) {
            // The LF of a CRLF ends nothing, and neither does the second CR of a CR CR LF.
            match (self.after_return && start == end, &bytes[end..]) {
                (true, [b'\r']) if !is_last => break,
                (true, [b'\n', ..] | [b'\r', b'\n', ..]) => {}
                (_, [b'\r' | b'\n', ..]) => take(&text[start..end], true),
                _ => take(&text[start..=end], false),
            }
            (self.after_return, start, searched) = (bytes[end] == b'\r', end + 1, end + 1);
        }
        if is_last {
            return take(&text[start..], true);
        }
        text.drain(..start);
        self.unfinished = text;
    }
}
