//! Counts, times and amounts of memory, as options give them.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use taquin::Move;

/// More would only waste memory.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

/// A number that is not negative, and the unit after it in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some((number.trim().parse().ok().filter(|number| *number >= 0.0)?, unit.to_lowercase()))
}

/// Reads a count or a seed.
pub fn parse_whole<T: FromStr>(text: &str) -> Result<T, &'static str> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().map_err(|_| {
        if is_digits { "this number is too large" } else { "write a whole number, 0 or more" }
    })
}

/// Reads one distance, or a range such as `10..20` that includes both ends.
pub fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| parse_whole(text.trim());
    match (end(low), end(high)) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        (Ok(_), Ok(_)) => Err("write the lower distance first"),
        (Err(fault), _) if low == text => Err(fault),
        _ => Err("write two whole numbers, such as 10..20"),
    }
}

/// Reads a number of threads.
pub fn parse_threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    let advice = "write a whole number, 1 or more, or leave it out to use all cores";
    text.parse().map(|threads| MOST_THREADS.min(threads)).map_err(|_| advice)
}

/// Reads a time such as `200ms`. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = quantity(text).and_then(|(number, unit)| match unit.as_str() {
        "" => Some(number),
        // Only the unit is looked up, since the number may have any form and precision.
        _ if unit.chars().all(char::is_alphabetic) => {
            Some(number * humantime::parse_duration(&format!("1{unit}")).ok()?.as_secs_f64())
        }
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

/// A left edge, a top edge, a width and a height, in pixels.
pub fn parse_crop(text: &str) -> Result<[u32; 4], String> {
    let numbers: Result<Vec<u32>, _> = text.split(',').map(|it| it.trim().parse()).collect();
    let crop = numbers.ok().and_then(|numbers| numbers.try_into().ok());
    crop.ok_or_else(|| "write four whole numbers of pixels: left,top,width,height".to_owned())
}

/// Reads a number that need not be whole.
pub fn parse_number(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "write a number")
}

/// Reads the four letters of the directions, in any order.
pub fn parse_order(text: &str) -> Result<[Move; 4], &'static str> {
    let letters = text.chars().filter(|c| !", ".contains(*c)).map(|c| c.to_ascii_uppercase());
    let order = letters.map(|letter| Move::ALL.into_iter().find(|mv| mv.letter() == letter));
    let order = order.collect::<Option<Vec<_>>>().and_then(|it| <[Move; 4]>::try_from(it).ok());
    let order = order.filter(|order| Move::ALL.iter().all(|mv| order.contains(mv)));
    order.ok_or("write each of U, D, L and R once, such as ULRD")
}

/// Reads what a cell shows.
pub fn parse_label(text: &str) -> Result<String, &'static str> {
    Some(text.to_owned()).filter(|it| !it.is_empty()).ok_or("write a label, such as 999, X or -1")
}

#[test]
fn times_keep_their_spellings() {
    let times = [
        ("250us", 250),
        ("1.5ms", 1500),
        (".5", 500_000),
        ("2 S", 2_000_000),
        ("0.5M", 30_000_000),
        ("1min", 60_000_000),
        ("1h", 3_600_000_000),
        ("0.5d", 43_200_000_000),
    ];
    for (text, microseconds) in times {
        assert_eq!(parse_time(text), Ok(Duration::from_micros(microseconds)), "{text}");
    }
    assert!(["", "-1", "s", "2x", "2h30m", "inf"].map(parse_time).iter().all(Result::is_err));
}
