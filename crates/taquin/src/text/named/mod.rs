//! Other programs' formats, and Taquin's own. Each is told by a signature, never by trial, and is
//! put into Taquin's own form.

mod burns;
pub(super) mod devquiz;
mod link;
mod slidysim;
mod tatham;

use super::timing::Timing;

/// The puzzles of a named format, or why there are none.
type AllStated = Result<Vec<Stated>, String>;

#[derive(Debug, Default)]
pub(super) struct Stated {
    pub board: String,
    pub goal: Option<String>,
    pub moves: Option<String>,
    pub timing: Option<Timing>,
}

pub(super) enum Step {
    /// The line is to be read as any other.
    Pass,
    Skip,
    /// The line is a goal's title, and neither that nor its board can be trusted.
    Doubt(&'static str),
    /// With the line where they start.
    Found(AllStated, usize),
}

/// The format that is being read, of those that take several lines.
#[derive(Debug, Default)]
pub(super) enum Named {
    #[default]
    None,
    /// What `taquin solve` prints for a person, from its board to its goal.
    Heading,
    /// The rest of that, whose boards are steps and not puzzles.
    Report,
    Burns(burns::Instance),
}

impl Named {
    pub fn is_idle(&self) -> bool {
        matches!(self, Self::None)
    }

    /// `size_above` takes the two numbers of the line before.
    pub fn read(
        &mut self,
        text: &str,
        line: usize,
        size_above: impl FnOnce() -> Option<(usize, usize)>,
    ) -> Step {
        match self {
            Self::Burns(instance) => {
                return if instance.read(text) { self.finish() } else { Step::Skip };
            }
            _ if text.starts_with("Board    ") => *self = Self::Heading,
            Self::Heading if text.starts_with("Shuffle  ") => return Step::Skip,
            Self::Heading if text.starts_with("Goal     ") => *self = Self::Report,
            Self::Report if is_in_report(text) => return Step::Skip,
            _ => *self = Self::None,
        }
        let text = text.trim_matches([' ', '\t', '"', '\'', '<', '>', '\u{feff}', '\u{fffd}']);
        // Every signature has one of these, or begins like `3,3,12`. Most lines of a batch do neither.
        if !text.contains([':', '=', '%'])
            && !matches!(text.as_bytes(), [_, b',', _, b',', _, b'0'..=b'Z', ..])
        {
            return Step::Pass;
        } else if burns::is_signature(text) {
            *self = Self::Burns(burns::Instance::new(size_above(), line));
            return Step::Skip;
        } else if burns::is_goal(text) {
            return Step::Doubt(
                "these may be the positions of tiles, but they do not stand under \"starting positions for each tile:\"",
            );
        }
        // A link at the end of a sentence takes its punctuation along.
        let text = if text.contains("://") {
            text.trim_end_matches(['.', ',', ';', '!', ')'])
        } else {
            text
        };
        let formats = [link::read, slidysim::read, tatham::read, devquiz::read];
        formats.iter().find_map(|read| read(text)).map_or(Step::Pass, |it| Step::Found(it, line))
    }

    pub fn finish(&mut self) -> Step {
        match std::mem::take(self) {
            Self::Burns(instance) => Step::Found(instance.puzzles(), instance.line),
            _ => Step::Pass,
        }
    }
}

/// Every line of a report is empty, indented, boxed, or has a word and no board.
fn is_in_report(line: &str) -> bool {
    let has_word =
        line.contains(|c: char| c.is_alphabetic() && c != 'x' || ('←'..='↓').contains(&c));
    line.is_empty()
        || line.starts_with(['╭', '│', '╰'])
        || line.starts_with("    ")
        || has_word && !line.contains(['[', '/'])
}

/// Why the input that has this line is refused as a whole.
pub(super) fn unsupported(line: &str) -> Option<&'static str> {
    // A stray one may be a slip of the keyboard.
    const CONTROLS_OF_BINARY: usize = 2;
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    let start = line.trim_start().strip_prefix('(').map(str::trim_start);
    if start
        .and_then(|it| it.get(..7))
        .is_some_and(|word| word.trim_end_matches([' ', '(']).eq_ignore_ascii_case("define"))
    {
        Some("this is a PDDL file, which is not supported: write the board as rows of numbers")
    } else if line.starts_with("%PDF-")
        || line.bytes().filter(is_control).count() >= CONTROLS_OF_BINARY
    {
        Some(
            "this is a binary file, not text: save or export the board as plain text or CSV, or an image as PNG, JPEG or WebP",
        )
    } else {
        None
    }
}

/// Cells in rows of `cols`, in Taquin's own form.
fn slashed(cells: &[impl ToString], cols: usize) -> String {
    let row = |row: &[_]| Vec::from_iter(row.iter().map(ToString::to_string)).join(" ") + "/";
    cells.chunks(cols).map(row).collect()
}

/// The value of `name` among `a=1&b=2`.
fn field(fields: &str, name: &str) -> Option<String> {
    let value = fields.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))?;
    Some(percent_encoding::percent_decode_str(value).decode_utf8_lossy().into_owned())
}
