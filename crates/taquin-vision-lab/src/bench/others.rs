//! Images with no board, most of which have a grid of numbers.

use std::ops::Range;
use std::path::Path;

use fastrand::Rng;

use super::Tally;
use super::screenshots::{SCREENS, scene};
use crate::draw::canvas::rect;
use crate::draw::fonts::Fonts;
use crate::draw::{Style, jpeg, surroundings};

/// The columns and the cells of a keypad, a calculator, a calendar, a game of 2048, a sudoku or a table.
fn grid(rng: &mut Rng) -> (usize, Vec<Option<u8>>) {
    let keys = |text: &str| text.chars().map(|it| it.to_digit(10).map(|it| it as u8)).collect();
    match rng.u8(..8) {
        0 => (3, keys("123456789 0 ")),
        1 => (4, keys(["789 456 123 0   ", "    789 456 123  0  "][rng.usize(..2)])),
        2 => (3, keys(["123456789", "789456123"][rng.usize(..2)])),
        3 => {
            let (first, days) = (rng.u8(..7), rng.u8(28..=31));
            let day = |at: u8| at.checked_sub(first).filter(|&it| it < days).map(|it| it + 1);
            (7, (0..(first + days).next_multiple_of(7)).map(day).collect())
        }
        4 => (4, (0..16).map(|_| rng.bool().then(|| 2 << rng.u8(..6))).collect()),
        5 => (9, (0..81).map(|_| rng.bool().then(|| rng.u8(1..=9))).collect()),
        _ => {
            let cols = rng.usize(3..=10);
            (cols, (0..cols * rng.usize(3..=10)).map(|_| Some(rng.u8(..100))).collect())
        }
    }
}

pub fn run(fonts: &Fonts, seeds: Range<u64>, misses: Option<&Path>) -> anyhow::Result<()> {
    let mut tally = Tally::default();
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let image = if seed % 3 == 0 {
            let (screen, nothing) = (SCREENS[rng.usize(..SCREENS.len())], rect(0.0, 0.0, 1.0, 1.0));
            surroundings::draw(rng, fonts, screen, nothing, (150, 20.0)).0.into_image()
        } else {
            let (style, (cols, cells)) = (Style::on_screen(rng), grid(rng));
            scene(rng, fonts, style, cols, &[cells]).image
        };
        tally.count((seed, misses), &[&jpeg(&image, rng.u8(70..=98))], |_| false)?;
    }
    println!("No board: {tally}");
    Ok(())
}
