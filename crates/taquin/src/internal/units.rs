//! Times and amounts of memory, as options give them.

use std::time::Duration;

/// A number that is not negative, and the unit after it in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some((number.trim().parse().ok().filter(|number| *number >= 0.0)?, unit.to_lowercase()))
}

/// Reads a time such as `200ms`. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = quantity(text).and_then(|(number, unit)| match unit.as_str() {
        "us" => Some(number / 1e6),
        "ms" => Some(number / 1e3),
        "s" | "" => Some(number),
        "m" | "min" => Some(number * 60.0),
        "h" => Some(number * 3600.0),
        "d" => Some(number * 86_400.0),
        _ => None,
    });
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("write a time such as 200ms, 2s, 5m or 1h")
}

/// Reads bytes such as `512M`, in powers of 1024.
pub fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let bytes = quantity(text).and_then(|(number, unit)| {
        let prefix = unit.trim_end_matches('b').trim_end_matches('i');
        let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix)?;
        Some((number * 1024f64.powi(power as i32)) as u64)
    });
    bytes.filter(|&bytes| bytes >= 1 << 20).ok_or("write a size of at least 1M, such as 512M or 4G")
}
