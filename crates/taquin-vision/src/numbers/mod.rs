//! Numbered boards: find numbers, line them up, read them, and give each cell another tile.

mod around;
mod board;
mod contrast;
pub mod finder;
mod lattice;
pub mod reader;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::SQRT_2;
use std::mem::take;

use crate::Hints;
use crate::error::Error;
use crate::projection::Point;
use crate::raster::Raster;
use crate::reading::{LONGEST_SIDE, Reading, Shape};
use board::Fault;
use finder::Spot;
use lattice::{Lattice, Site};
use reader::Chances;

/// The largest digits, as a share of the image's shorter side.
const LARGEST: f32 = 0.4;
/// The finder sees the image in at most so many pixels: for large digits, usually, and at a pinch.
const FEW_PIXELS: f32 = 450_000.0;
const USUAL_PIXELS: f32 = 1_100_000.0;
const MOST_PIXELS: f32 = 2_700_000.0;
/// After a board is read, a second is sought at the next scale, and at any with fewer pixels than this.
const CHEAP_PIXELS: f32 = 150_000.0;
/// The reader looks at about so many sites, which bounds the time for a page of figures.
const MOST_SITES: usize = 700;
/// A search for large digits is made in three turns, so it gets fewer.
const FEW_SITES: usize = 200;
/// It enlarges an image by at most one scale.
const LEAST_STEP: f32 = 0.7;
/// A lattice that weighs less is not read. The smallest board has three numbers.
const LEAST_WEIGHT: f32 = 2.2;
/// How far the finder is trusted where the reader sees no number.
const FINDERS_WORD: f32 = 0.25;
const LATTICES: usize = 3;
/// So many of a lattice's best spots are read first, which tells a texture from numbers.
const SAMPLED: usize = 8;
/// With more plain numbers between its sites, a lattice has skipped a line.
const MOST_STRAYS: usize = 1;
/// Such a lattice is a board by chance only if it has at most so many cells. A larger one may take turns
/// between the lines of two boards, and then has a stray for each so many cells.
const MOST_CHANCE_CELLS: usize = 9;
const CELLS_PER_STRAY: usize = 4;
/// Two boards of one image differ by less than this factor.
const PITCH_SPREAD: f32 = 2.0;

/// A search for numbered boards, from large digits to small.
pub struct Scan<'a> {
    image: &'a Raster,
    hints: Hints,
    /// The image's pixels to one of the finder's, at the next scale.
    step: f32,
    spots: Vec<Spot>,
    /// The odds of the spots of each lattice that was read, and its sites, which tell it from any other.
    tried: Vec<Vec<f32>>,
    sites_left: usize,
    /// The best reading of each place.
    boards: Vec<Reading>,
    faults: Vec<Fault>,
    /// The lattice of the last board that was read without doubt.
    model: Option<Lattice>,
}

type Sites = BTreeMap<Site, Chances>;
pub type Found = Option<Result<Vec<Reading>, Error>>;

/// Lower is better. A part of a board may be read without doubt, so the larger comes first.
fn rank(reading: &Reading) -> (Reverse<usize>, usize) {
    (Reverse(reading.tiles.len() - reading.doubtful.len()), reading.doubtful.len())
}

impl<'a> Scan<'a> {
    pub fn new(image: &'a Raster, hints: Hints) -> Self {
        let [width, height] = image.extent();
        let scales = (width.min(height) * LARGEST / finder::HEIGHT).log(SQRT_2).round();
        let (spots, tried, boards, faults) = Default::default();
        Self {
            image,
            hints,
            step: SQRT_2.powf(scales),
            spots,
            tried,
            sites_left: MOST_SITES,
            boards,
            faults,
            model: None,
        }
    }

    pub fn large(&mut self) -> Found {
        self.sites_left = FEW_SITES;
        self.down_to(FEW_PIXELS)
    }

    pub fn usual(&mut self) -> Found {
        self.down_to(USUAL_PIXELS)
    }

    /// Goes on where `usual` ended.
    pub fn small(&mut self) -> Found {
        self.down_to(MOST_PIXELS)
    }

    fn down_to(&mut self, most_pixels: f32) -> Found {
        let [width, height] = self.image.extent();
        // The next scales see the same digits, and may see them better.
        let mut scales_left = usize::MAX;
        while self.step >= LEAST_STEP && self.sites_left > 0 {
            let pixels = width * height / (self.step * self.step);
            if pixels > if scales_left == 0 { CHEAP_PIXELS } else { most_pixels } {
                break;
            }
            finder::find(self.image, self.step, &mut self.spots);
            self.step /= SQRT_2;
            while self.read_lattices() {}
            scales_left = scales_left.saturating_sub(1).min(match &self.boards[..] {
                [] => usize::MAX,
                boards if boards.iter().all(|it| it.doubtful.is_empty()) => 1,
                _ => 2,
            });
        }
        self.conclude()
    }

    /// Whether it has found a texture, or a board without doubt. Other lattices may show once those spots are gone.
    fn read_lattices(&mut self) -> bool {
        let sure = Vec::from_iter(self.boards.iter().filter(|it| it.doubtful.is_empty()));
        self.spots.retain(|spot| !sure.iter().any(|it| it.covers(spot.centre)));
        let twin = self.model.as_ref().and_then(|it| lattice::twin(&self.spots, it));
        let lattices = lattice::lattices(&self.spots);
        for lattice in
            twin.iter().chain(lattices.iter().take(LATTICES)).filter(|it| it.weight >= LEAST_WEIGHT)
        {
            let Some(sample) = self.sample(lattice) else { continue };
            if !has_numbers(&sample) && lattice.members.len() > 2 * SAMPLED {
                let texture = BTreeSet::from_iter(lattice.members.values().copied());
                let mut places = 0..;
                self.spots.retain(|_| places.next().is_some_and(|it| !texture.contains(&it)));
                return true;
            }
            let mut found = self.read(lattice, sample);
            if let Some(Ok(reading)) = &mut found
                && reading.cause.is_none()
                && self.has_skipped_lines(lattice, reading)
            {
                reading.doubt(0..reading.tiles.len());
                reading.cause = Some("more numbers stand between these cells".to_owned());
            }
            let is_whole =
                |it: &Result<Reading, Fault>| it.as_ref().is_ok_and(|it| it.cause.is_none());
            // Another way to lay the lattice could only miss a number that this one has read.
            let is_full = matches!(found, Some(Err(Fault { why: Error::NoBlank { .. }, .. })));
            if !is_full && !found.as_ref().is_some_and(is_whole) {
                let mut variants = lattice.variants(&self.spots).into_iter();
                let read = |it: Lattice| {
                    self.sample(&it).and_then(|sample| self.read(&it, sample)).filter(is_whole)
                };
                found = variants.find_map(read).or(found);
            }
            match found {
                Some(Ok(reading)) => {
                    let is_sure = reading.doubtful.is_empty();
                    if self.keep(reading) && is_sure {
                        self.model = Some(lattice.clone());
                        // A second board must not be missed for want of looks.
                        self.sites_left = self.sites_left.max(FEW_SITES);
                        return true;
                    }
                }
                Some(Err(fault)) => self.faults.push(fault),
                None => {}
            }
        }
        false
    }

    fn has_skipped_lines(&self, lattice: &Lattice, reading: &Reading) -> bool {
        let strays = lattice.strays(&self.spots).filter(|it| reading.covers(it.centre));
        match reading.tiles.len() {
            ..=MOST_CHANCE_CELLS => strays.count() > MOST_STRAYS,
            cells => {
                strays.filter(|it| !lattice.is_near_a_site(it)).count() >= cells / CELLS_PER_STRAY
            }
        }
    }

    /// Unless its place has a better reading.
    fn keep(&mut self, reading: Reading) -> bool {
        let overlaps = |it: &Reading| it.covers(reading.centre()) || reading.covers(it.centre());
        let is_best = self.boards.iter().all(|it| !overlaps(it) || rank(&reading) < rank(it));
        if is_best {
            self.boards.retain(|it| !overlaps(it));
            self.boards.push(reading);
        }
        is_best
    }

    /// The boards, unless a grid that is like them cannot be read.
    fn conclude(&mut self) -> Found {
        let (mut boards, mut faults) = (take(&mut self.boards), take(&mut self.faults));
        let Some(best) = boards.iter().min_by_key(|it| rank(it)).map(|it| it.shape) else {
            return faults
                .into_iter()
                .rev()
                .max_by_key(|it| shape_of(&it.why).map(|it| it.0 * it.1))
                .map(|it| Err(it.why));
        };
        // One look may have missed a number that another saw.
        let is_full = |board: &Reading, Fault { why, middle, .. }: &Fault| {
            matches!(why, Error::NoBlank { .. })
                && shape_of(why) == Some(board.shape)
                && board.covers(*middle)
        };
        for board in &mut boards {
            if faults.iter().any(|fault| is_full(board, fault)) {
                board.doubt(board.tiles.iter().position(|&tile| tile == 0));
                board.cause = Some("the blank seems to show a number".to_owned());
            }
        }
        boards.retain(|it| it.shape == best || it.doubtful.is_empty());
        // Only a part of a second board may have been seen.
        faults.retain(|Fault { why, middle, pitch }| {
            shape_of(why).is_some_and(|(rows, cols)| rows <= best.0 && cols <= best.1)
                && !boards.iter().any(|it| it.covers(*middle))
                && boards.iter().any(|it| (pitch / it.pitch()).ln().abs() < PITCH_SPREAD.ln())
        });
        if let Some(Fault { why, .. }) = faults.pop() {
            let cells = 0..boards[0].tiles.len();
            boards[0].doubt(cells);
            boards[0].cause = Some(format!("beside this board, {why}"));
        }
        boards.sort_by(|a, b| a.centre()[1].total_cmp(&b.centre()[1]));
        let is_level = |a: &Reading, b: &Reading| b.centre()[1] < a.bounds()[1][1];
        for line in boards.chunk_by_mut(is_level) {
            line.sort_by(|a, b| a.centre()[0].total_cmp(&b.centre()[0]));
        }
        Some(Ok(boards))
    }

    /// What a lattice's best spots show, if it is new and within the limits.
    fn sample(&mut self, lattice: &Lattice) -> Option<Sites> {
        let mut odds: Vec<f32> = lattice.members.values().map(|&it| self.spots[it].odds).collect();
        odds.sort_by(f32::total_cmp);
        let [low, high] = lattice.bounds();
        odds.push(lattice.sites().len() as f32);
        // Strays may add a line on either side.
        let is_too_large = (0..2).any(|i| (high[i] - low[i]) as usize > LONGEST_SIDE + 1);
        if is_too_large || self.sites_left == 0 || self.tried.contains(&odds) {
            return None;
        }
        self.tried.push(odds);
        let mut members = Vec::from_iter(&lattice.members);
        members.sort_by_key(|it| it.1);
        Some(members.iter().take(SAMPLED).map(|it| self.read_site(lattice, *it.0)).collect())
    }

    fn read_site(&mut self, lattice: &Lattice, site: Site) -> (Site, Chances) {
        self.sites_left = self.sites_left.saturating_sub(1);
        let (centres, axes) = lattice.frame(&self.spots, site);
        let found = lattice.chance(&self.spots, site);
        let read = |centres: &[Point]| reader::read(self.image, centres, axes);
        let spaced = lattice
            .spaced_digits(&self.spots, site)
            .and_then(|[tens, units]| read(&[tens]).before(&read(&[units])));
        (site, spaced.unwrap_or_else(|| read(&centres)).at_least(FINDERS_WORD * found))
    }

    fn read(&mut self, lattice: &Lattice, mut sites: Sites) -> Option<Result<Reading, Fault>> {
        has_numbers(&sites).then_some(())?;
        let others =
            Vec::from_iter(lattice.sites().into_iter().filter(|it| !sites.contains_key(it)));
        sites.extend(others.into_iter().map(|site| self.read_site(lattice, site)));
        board::read(
            &sites,
            &|site| lattice.chance(&self.spots, site),
            (self.image, &lattice.to_image),
            self.hints,
        )
    }
}

fn has_numbers(sample: &Sites) -> bool {
    let numbers: f32 = sample.values().map(|cell| 1.0 - cell.of_none().exp()).sum();
    numbers >= LEAST_WEIGHT.max(sample.len() as f32 / 2.0)
}

fn shape_of(fault: &Error) -> Option<Shape> {
    match *fault {
        Error::Contradiction { rows, cols, .. }
        | Error::NoBlank { rows, cols }
        | Error::OtherSize { rows, cols } => Some((rows, cols)),
        _ => None,
    }
}
