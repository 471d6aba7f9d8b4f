//! How often images are read exactly.

mod others;
mod pictures;
mod screenshots;

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fastrand::Rng;
use taquin_vision::{Error, Hints, Raster, Reading, Shape};

use crate::draw::fonts::Fonts;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of fonts; only those kept out of training are drawn
    fonts: PathBuf,
    /// Cut puzzles from the pictures in this folder, instead of drawing numbered boards
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// Draw toys as a camera sees them, instead of screenshots
    #[arg(long, conflicts_with = "pictures")]
    photos: bool,
    /// Draw images with no board, such as keypads and calendars
    #[arg(long, conflicts_with_all = ["pictures", "photos"])]
    others: bool,
    /// The first case's seed; each next one has the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long)]
    count: u64,
    /// Write the images that get no right answer into this folder
    #[arg(long, value_name = "FOLDER")]
    misses: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (fonts, seeds): (_, Range<u64>) =
        (Fonts::load(&args.fonts, true)?, args.seed..args.seed + args.count);
    match &args.pictures {
        Some(folder) => pictures::run(&fonts, folder, seeds, args.misses.as_deref()),
        None if args.others => others::run(&fonts, seeds, args.misses.as_deref()),
        None => screenshots::run(&fonts, seeds, args.photos, args.misses.as_deref()),
    }
}

/// A board, row by row, that can reach the goal whose blank is at `gap`. Each cell has the home
/// of its tile.
fn shuffled(rng: &mut Rng, (rows, cols): Shape, gap: usize, moves: usize) -> Vec<usize> {
    let (mut homes, mut blank): (Vec<usize>, _) = ((0..rows * cols).collect(), gap);
    for _ in 0..moves {
        let (down, across) = [(0, 1), (0, -1), (1, 0), (-1, 0)][rng.usize(..4)];
        let (row, col) =
            ((blank / cols).wrapping_add_signed(down), (blank % cols).wrapping_add_signed(across));
        if row < rows && col < cols {
            homes.swap(blank, row * cols + col);
            blank = row * cols + col;
        }
    }
    homes
}

/// Each move is a swap, and takes the blank one step. A board with like tiles is solvable.
fn is_unsolvable(reading: &Reading) -> bool {
    let (tiles, cols, count) = (&reading.tiles, reading.shape.1, reading.tiles.len());
    let goal = reading.goal.clone().unwrap_or_else(|| (1..count as u16).chain([0]).collect());
    let homes = Vec::from_iter(tiles.iter().flat_map(|tile| goal.iter().position(|it| it == tile)));
    let pairs = (0..homes.len()).flat_map(|a| (0..a).map(move |b| (b, a)));
    let swaps = pairs.clone().filter(|&(a, b)| homes[a] > homes[b]).count();
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
    let steps = blank / cols + blank % cols + homes[blank] / cols + homes[blank] % cols;
    pairs.clone().all(|(a, b)| homes[a] != homes[b]) && (swaps + steps) % 2 == 1
}

#[derive(Default)]
struct Tally {
    right: usize,
    /// Answered, and not as drawn.
    wrong: usize,
    in_doubt: usize,
    refused: usize,
    times: Vec<Duration>,
}

impl Tally {
    /// Reads a case's files, which are the board and perhaps the finished picture, and counts it.
    fn count(
        &mut self,
        (seed, misses): (u64, Option<&Path>),
        files: &[&[u8]],
        is_exact: impl Fn(&[Reading]) -> bool,
    ) -> anyhow::Result<()> {
        let start = Instant::now();
        let images =
            files.iter().map(|file| Raster::decode(file)).collect::<Result<Vec<_>, Error>>()?;
        let mut reading = taquin_vision::read(&images[0], images.get(1), Hints::default());
        for reading in reading.iter_mut().flatten().filter(|it| is_unsolvable(it)) {
            reading.note_unsolvable();
        }
        self.times.push(start.elapsed());
        let (count, verdict) = match &reading {
            Ok(all) if all.iter().any(|it| !it.doubtful.is_empty()) => {
                let shown = all.iter().map(|it| (it.shape, &it.doubtful, &it.cause));
                (
                    &mut self.in_doubt,
                    format!("exact: {}, doubts: {:?}", is_exact(all), Vec::from_iter(shown)),
                )
            }
            Ok(all) if is_exact(all) => {
                self.right += 1;
                return Ok(());
            }
            Ok(all) => (&mut self.wrong, format!("WRONG {:?} {:?}", all[0].shape, all[0].tiles)),
            Err(why) => (&mut self.refused, why.to_string()),
        };
        *count += 1;
        if let Some(folder) = misses {
            eprintln!("seed {seed}, {} image(s): {verdict}", files.len());
            for (index, file) in files.iter().enumerate() {
                std::fs::write(folder.join(format!("{seed}-{index}.jpg")), file)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { right, wrong, in_doubt, refused, .. } = self;
        let mut times = self.times.clone();
        times.sort_unstable();
        let time = |at: usize| times.get(at).map_or(0.0, Duration::as_secs_f64);
        let count = times.len();
        write!(
            f,
            "of {count}, {right} right, {wrong} wrong, {in_doubt} in doubt and {refused} refused; \
             median {:.2} s, longest {:.2} s",
            time(count / 2),
            time(count.saturating_sub(1))
        )
    }
}
