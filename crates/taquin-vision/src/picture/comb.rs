//! Evenly spaced tiles along one axis.

use std::ops::Range;

use super::seams::{BEGINS, ENDS, Seams};
use crate::reading::LONGEST_SIDE;

/// In pixels. A smaller tile shows too little.
pub const LEAST_PITCH: f32 = 20.0;
/// As a share of the pitch.
const WIDEST_GAP: f32 = 0.2;
/// A cut with less evidence counts against its comb.
const EXPECTED: f32 = 0.08;
/// A board's rim counts for less than a cut within it, since anything has a rim.
const RIM: f32 = 0.5;
/// Pitches from two near cuts are rough, so a comb may overhang by this many pixels.
pub const SLACK: f32 = 3.0;
const PEAKS: usize = 22;
const COMBS: usize = 8;

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Comb {
    pub start: f32,
    pub pitch: f32,
    pub gap: f32,
    pub count: usize,
}

impl Comb {
    /// Tiles that fill `start..end`.
    pub fn filling(start: f32, end: f32, gap: f32, count: usize) -> Self {
        Self { start, pitch: (end - start + gap) / count as f32, gap, count }
    }

    /// Where a tile begins and ends.
    pub fn span(&self, tile: usize) -> [f32; 2] {
        let start = self.start + self.pitch * tile as f32;
        [start, start + self.pitch - self.gap]
    }

    pub fn end(&self) -> f32 {
        self.span(self.count - 1)[1]
    }

    /// Its pixels, of `length`.
    pub fn reach(&self, length: usize) -> Range<usize> {
        self.start as usize..(self.end() as usize).min(length)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let is_near = |a: f32, b: f32| (a - b).abs() < 0.1 * self.pitch;
        self.count == other.count
            && is_near(self.start, other.start)
            && is_near(self.end(), other.end())
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.is_like(other) && (self.gap - other.gap).abs() < 1.5
    }

    /// Whether it lies on an axis of this length.
    pub fn fits(&self, length: usize) -> bool {
        self.start >= -SLACK && self.end() <= length as f32 + SLACK
    }

    fn cuts(&self, seams: &Seams, across: &Range<usize>) -> Vec<[f32; 2]> {
        let cuts = |tile| {
            [BEGINS, ENDS].map(|kind| seams.near(kind, self.span(tile)[kind], across).1 - EXPECTED)
        };
        (0..self.count).map(cuts).collect()
    }

    /// By how much its cuts stand out, summed over them.
    pub fn evidence(&self, seams: &Seams, across: &Range<usize>) -> f32 {
        total(&self.cuts(seams, across))
    }

    fn part(&self, tiles: Range<usize>) -> Self {
        Self { start: self.span(tiles.start)[0], count: tiles.len(), ..*self }
    }
}

fn total(cuts: &[[f32; 2]]) -> f32 {
    let inner: f32 = cuts.windows(2).map(|pair| (pair[0][ENDS] + pair[1][BEGINS]) / 2.0).sum();
    inner + RIM * (cuts[0][BEGINS] + cuts[cuts.len() - 1][ENDS])
}

/// The likeliest combs in a stretch `across` the axis.
pub fn combs(seams: &Seams, across: &Range<usize>, count: Option<usize>) -> Vec<Comb> {
    let [begins, ends] =
        [BEGINS, ENDS].map(|kind| seams.peaks(kind, std::slice::from_ref(across), PEAKS));
    let counts = count.map_or(2..=LONGEST_SIDE, |count| count..=count);
    let mut found = Vec::new();
    for whole in spacings(&begins, &ends, seams.length() as f32) {
        let cuts = whole.cuts(seams, across);
        let parts = (0..whole.count).flat_map(|at| counts.clone().map(move |count| at..at + count));
        let parts = parts.filter(|part| part.end <= whole.count);
        let best =
            parts.map(|part| (total(&cuts[part.clone()]), part)).max_by(|a, b| a.0.total_cmp(&b.0));
        found.extend(best.map(|(evidence, part)| (evidence, whole, part)));
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept = Vec::<Comb>::new();
    for (_, whole, part) in found {
        if kept.len() < COMBS && !kept.iter().any(|it| it.is_same(&whole.part(part.clone()))) {
            kept.push(whole.part(part.clone()));
        }
    }
    kept
}

/// Combs as long as the axis allows, that go through two of `begins`.
fn spacings(begins: &[usize], ends: &[usize], length: f32) -> Vec<Comb> {
    let mut combs = Vec::new();
    for (&first, &last) in begins.iter().flat_map(|a| begins.iter().map(move |b| (a, b))) {
        for tiles in (1..LONGEST_SIDE).filter(|_| first < last) {
            let pitch = (last - first) as f32 / tiles as f32;
            if pitch < LEAST_PITCH {
                break;
            }
            let gaps = ends.iter().map(|&end| last as f32 - end as f32);
            for gap in gaps.filter(|gap| (1.0..WIDEST_GAP * pitch).contains(gap)).chain([0.0]) {
                let before = ((first as f32 + SLACK) / pitch).floor().min(LONGEST_SIDE as f32);
                let start = first as f32 - before * pitch;
                let count = ((length + SLACK + gap - start) / pitch) as usize;
                combs.push(Comb { start, pitch, gap, count: count.min(2 * LONGEST_SIDE) });
            }
        }
    }
    combs
}
