//! Spots of one size that stand in rows and columns.

use std::collections::BTreeMap;
use std::f32::consts::SQRT_2;

use super::finder::Spot;
use crate::assignment::median;
use crate::projection::{Point, Projection, distance};
use crate::reading::LONGEST_SIDE;

/// A column and a row.
pub type Site = [i32; 2];

/// The finder's heights of one board's digits differ by less than this factor.
const HEIGHT_SPREAD: f32 = 1.5;
/// From one number to the next, in heights of a digit.
const PITCHES: std::ops::Range<f32> = 1.1..16.0;
/// The most that a row may climb for each step along it.
const STEEPEST: f32 = 0.45;
/// A cell's width over its height. Lines of text make the widest.
const ASPECTS: std::ops::Range<f32> = 0.38..4.4;
/// How far a spot may be from its site, in cells. Numbers set flush left wander so much.
const TOLERANCE: f32 = 0.24;
/// Two places that are this share of a digit apart may read differently.
const APART: f32 = 0.12;
/// Digits whose middles are so many heights apart have a space between them.
const SPACED: std::ops::Range<f32> = 1.3..2.2;
const SEEDS: usize = 40;
/// The largest board with strays around it. More make a texture, which is slow to grow again.
const MOST_MEMBERS: usize = (LONGEST_SIDE + 1).pow(2);
/// A texture seldom gets a higher chance from the finder.
const PLAIN_SPOT: f32 = 0.85;

#[derive(Clone)]
pub struct Lattice {
    pub to_image: Projection,
    /// Places in the list of spots.
    pub members: BTreeMap<Site, usize>,
    /// Of a digit, as a share of a cell.
    height: f32,
    /// About how many of its spots are real, less some for each hole.
    pub weight: f32,
}

fn point(site: Site) -> Point {
    site.map(|at| at as f32)
}

fn is_alike(a: f32, b: f32) -> bool {
    a.max(b) < HEIGHT_SPREAD * a.min(b)
}

/// The ways to the nearest two spots along an axis, turned to point forward.
fn steps(spots: &[Spot], from: &Spot, axis: usize) -> Vec<Point> {
    let alike = spots.iter().filter(|spot| is_alike(spot.height, from.height));
    let mut ways: Vec<Point> = alike
        .map(|spot| [0, 1].map(|i| spot.centre[i] - from.centre[i]))
        .map(|way| way.map(|length| length * way[axis].signum()))
        .filter(|way| PITCHES.contains(&(way[axis] / from.height)))
        .filter(|way| way[1 - axis].abs() < STEEPEST * way[axis])
        .collect();
    ways.sort_by(|a, b| distance(*a, [0.0; 2]).total_cmp(&distance(*b, [0.0; 2])));
    ways.truncate(2);
    ways
}

/// The heaviest first. No two share most of their spots.
pub fn lattices(spots: &[Spot]) -> Vec<Lattice> {
    let (mut all, mut is_texture) = (Vec::new(), vec![false; spots.len()]);
    for (seed, spot) in spots.iter().enumerate().take(SEEDS) {
        let downs = steps(spots, spot, 1);
        for across in steps(spots, spot, 0) {
            for &down in &downs {
                let skew = across[1] / across[0] + down[0] / down[1];
                let is_grid =
                    ASPECTS.contains(&(across[0] / down[1])) && skew.abs() < STEEPEST / 1.5;
                if is_grid && !is_texture[seed] {
                    let lattice =
                        Lattice::grow(spots, seed, Projection::affine(spot.centre, across, down));
                    if lattice.members.len() > MOST_MEMBERS {
                        lattice.members.values().for_each(|&spot| is_texture[spot] = true);
                    }
                    all.push(lattice);
                }
            }
        }
    }
    all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let (mut is_taken, mut kept) = (vec![false; spots.len()], Vec::new());
    for lattice in all {
        let shared = lattice.members.values().filter(|&&spot| is_taken[spot]).count();
        if 2 * shared < lattice.members.len() {
            lattice.members.values().for_each(|&spot| is_taken[spot] = true);
            kept.push(lattice);
        }
    }
    kept
}

/// The heaviest lattice with the pitch and the digits of one that has been read.
pub fn twin(spots: &[Spot], of: &Lattice) -> Option<Lattice> {
    let [across, down] = of.to_image.steps([0.0; 2]);
    let height = of.height * of.to_image.magnification([0.0; 2]);
    let seeds = spots.iter().enumerate().filter(|it| is_alike(it.1.height, height)).take(SEEDS);
    seeds
        .map(|(seed, spot)| {
            Lattice::grow(spots, seed, Projection::affine(spot.centre, across, down))
        })
        .max_by(|a, b| a.weight.total_cmp(&b.weight))
}

impl Lattice {
    /// Takes in the spots next to its own, and fits itself to them, until there are no more.
    fn grow(spots: &[Spot], seed: usize, to_image: Projection) -> Self {
        let height = spots[seed].height / to_image.magnification([0.0; 2]);
        let members = BTreeMap::from([([0, 0], seed)]);
        let mut lattice = Self { to_image, members, height, weight: 0.0 };
        for _ in 0..LONGEST_SIDE + 2 {
            let count = lattice.members.len();
            for site in lattice.sites() {
                let is_beside = |dx| {
                    (-1..=1).any(|dy| lattice.members.contains_key(&[site[0] + dx, site[1] + dy]))
                };
                if !lattice.members.contains_key(&site) && (-1..=1).any(is_beside) {
                    lattice.members.extend(lattice.spot_at(spots, site).map(|spot| (site, spot)));
                }
            }
            if lattice.members.len() == count {
                break;
            }
            lattice.fit(spots);
        }
        let chance = |&spot: &usize| spots[spot].chance();
        let [low, high] = lattice.bounds();
        let holes = (high[0] - low[0] + 1) * (high[1] - low[1] + 1) - lattice.members.len() as i32;
        lattice.weight = lattice.members.values().map(chance).sum::<f32>() - 0.15 * holes as f32;
        lattice
    }

    /// Other lattices on its spots, for when it is no board.
    pub fn variants(&self, spots: &[Spot]) -> Vec<Self> {
        let moved = |axis: usize, to: &dyn Fn(i32) -> Option<i32>| {
            let member = |(&site, &spot): (&Site, &usize)| {
                let mut site = site;
                site[axis] = to(site[axis])?;
                Some((site, spot))
            };
            let mut lattice =
                Self { members: self.members.iter().filter_map(member).collect(), ..*self };
            lattice.fit(spots);
            lattice
        };
        let [low, high] = self.bounds();
        let lengths = self.to_image.steps([0.0; 2]).map(|step| distance(step, [0.0; 2]));
        let mut variants = Vec::new();
        for axis in 0..2 {
            let [lines, across] = [axis, 1 - axis].map(|i| high[i] - low[i] + 1);
            // The finder has missed every other line.
            if lengths[axis] > SQRT_2 * lengths[1 - axis] {
                variants.push(moved(axis, &|at| Some(2 * at)));
            }
            if lines >= (2 * across - 1).max(5) {
                // Two boards stand close together.
                variants.push(moved(axis, &|at| {
                    (at < low[axis] + lines / 2).then_some(at - low[axis])
                }));
                // Bars between the columns look like ones.
                let column =
                    |odd: i32| moved(0, &|at| ((at + odd) % 2 == 0).then_some((at + odd) / 2));
                variants.extend((0..2).filter(|_| axis == 0).map(column));
            }
        }
        variants
    }

    fn fit(&mut self, spots: &[Spot]) {
        let pairs = self.members.iter().map(|(&site, &spot)| (point(site), spots[spot].centre));
        let stiffness = 2.0 * self.to_image.magnification([0.0; 2]).powi(2);
        self.to_image = Projection::fit(pairs, stiffness).unwrap_or(self.to_image);
        let share = |(&site, &spot): (&Site, &usize)| {
            spots[spot].height / self.to_image.magnification(point(site))
        };
        self.height = median(self.members.iter().map(share));
    }

    fn spot_at(&self, spots: &[Spot], site: Site) -> Option<usize> {
        let (is_near, height) =
            (self.nearness(site), self.height * self.to_image.magnification(point(site)));
        spots.iter().position(|spot| is_near(spot) && is_alike(spot.height, height))
    }

    /// What tells whether a spot is within the tolerance of a `site`.
    fn nearness(&self, site: Site) -> impl Fn(&Spot) -> bool {
        let (centre, [across, down]) =
            (self.to_image.apply(point(site)), self.to_image.steps(point(site)));
        move |spot| {
            (spot.centre[0] - centre[0]).abs() < TOLERANCE * across[0]
                && (spot.centre[1] - centre[1]).abs() < TOLERANCE * down[1]
        }
    }

    pub fn is_near_a_site(&self, spot: &Spot) -> bool {
        self.members.keys().any(|&site| self.nearness(site)(spot))
    }

    /// The finder's chance of a number at a site.
    pub fn chance(&self, spots: &[Spot], site: Site) -> f32 {
        self.members.get(&site).map_or(0.0, |&spot| spots[spot].chance())
    }

    /// The plain spots with its height that are not on it.
    pub fn strays<'a>(&self, spots: &'a [Spot]) -> impl Iterator<Item = &'a Spot> {
        let height = self.height * self.to_image.magnification([0.0; 2]);
        let is_other = |place: usize| self.members.values().all(|&it| it != place);
        let plain = spots.iter().enumerate().filter(|it| it.1.chance() > PLAIN_SPOT);
        plain.filter(move |it| is_alike(it.1.height, height) && is_other(it.0)).map(|it| it.1)
    }

    /// The least and the greatest column and row of its spots.
    pub fn bounds(&self) -> [Site; 2] {
        let first = self.members.keys().next().copied().unwrap_or_default();
        self.members.keys().fold([first; 2], |[low, high], site| {
            [[0, 1].map(|i| low[i].min(site[i])), [0, 1].map(|i| high[i].max(site[i]))]
        })
    }

    /// Those within its bounds, and a ring around them.
    pub fn sites(&self) -> Vec<Site> {
        let [low, high] = self.bounds();
        between(low.map(|at| at - 1), high.map(|at| at + 1)).collect()
    }

    /// The digits of a number at a site, if its spot has another beside it, well within the cell.
    pub fn spaced_digits(&self, spots: &[Spot], site: Site) -> Option<[Point; 2]> {
        let (own, [across, _]) =
            (spots[*self.members.get(&site)?], self.to_image.steps(point(site)));
        let height = self.height * self.to_image.magnification(point(site));
        let other = spots.iter().find(|spot| {
            let [x, y] = [0, 1].map(|i| (spot.centre[i] - own.centre[i]).abs());
            SPACED.contains(&(x / height))
                && x < TOLERANCE * across[0]
                && y < 2.0 * APART * height
                && is_alike(spot.height, height)
        })?;
        Some(if own.centre[0] < other.centre[0] {
            [own.centre, other.centre]
        } else {
            [other.centre, own.centre]
        })
    }

    /// Where a number at a site may be, and the ways across and down, each a digit high. Its spot
    /// is right if numbers are set flush to one side, and the site if they crowd each other.
    pub fn frame(&self, spots: &[Spot], site: Site) -> (Vec<Point>, [Point; 2]) {
        let centre = self.members.get(&site).map(|&spot| spots[spot].centre);
        let height = self.height * self.to_image.magnification(point(site));
        let axes = self.to_image.steps(point(site));
        let axes = axes.map(|axis| axis.map(|it| it * height / distance(axis, [0.0; 2])));
        let due = self.to_image.apply(point(site));
        let due = centre.is_none_or(|it| distance(it, due) > APART * height).then_some(due);
        (centre.into_iter().chain(due).collect(), axes)
    }
}

/// Row by row, with both ends.
pub fn between(low: Site, high: Site) -> impl Iterator<Item = Site> {
    (low[1]..=high[1]).flat_map(move |row| (low[0]..=high[0]).map(move |col| [col, row]))
}
