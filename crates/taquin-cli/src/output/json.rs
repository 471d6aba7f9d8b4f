//! One JSON object per line.

use std::io::{self, Write};

use serde::Serialize;

pub fn line(out: &mut impl Write, answer: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, answer)?;
    writeln!(out)
}
