//! Input that holds no board that Taquin reads, and is refused as a whole.

/// A stray one may be a slip of the keyboard.
const CONTROLS_OF_BINARY: usize = 2;

/// Why the input that has this line cannot be read.
pub fn unsupported(line: &str) -> Option<&'static str> {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    let start = line.trim_start().strip_prefix('(').map(str::trim_start);
    let text = line.split('#').next().filter(|text| text.contains(' ')).unwrap_or(line);
    if start.and_then(|it| it.get(..6)).is_some_and(|word| word.eq_ignore_ascii_case("define")) {
        Some("this is a PDDL file, which is not supported: write the board as rows of numbers")
    } else if line.starts_with("%PDF-")
        || text.bytes().filter(is_control).count() >= CONTROLS_OF_BINARY
    {
        Some(
            "this is a binary file, not text: save or export the board as plain text or CSV, or an image as PNG, JPEG or WebP",
        )
    } else {
        None
    }
}
