//! The views of one puzzle that are worth trying.

use rustc_hash::FxHashMap;

use super::view::{Term, View};
use crate::exact::grid::{Both, End, Grid};
use crate::puzzle::Move;
use crate::tables::additive::Additive;
use crate::tables::cells;
use crate::tables::damage::Damage;

/// This many times the views wanted are listed, and those with the highest estimates kept.
const SURPLUS: usize = 2;
/// Anchors lie at most this many moves farther from the end than the nearest one. Each move may
/// weaken the estimate by two.
const LONGEST_DETOUR: usize = 2;

/// The way that the blank has gone along each axis.
type Headings = [Option<Move>; 2];

/// Views that lead to one end. Many have terms in common.
#[derive(Default)]
pub(super) struct Shortlist {
    pub terms: Vec<Term>,
    /// Indices of terms.
    pub views: Vec<Vec<usize>>,
}

impl Shortlist {
    /// At most `wanted` views and at least one, the highest estimate first.
    pub fn new(
        tables: &Additive,
        ends: &Both<Grid>,
        to: End,
        wanted: usize,
    ) -> Result<Self, Damage> {
        let (mut all, mut known) = (Self::default(), FxHashMap::default());
        let (mut anchors, mut detours) = (vec![(ends[to], [None; 2])], 0);
        while all.views.len() < SURPLUS * wanted && detours <= LONGEST_DETOUR {
            let mut offers = Vec::new();
            for (anchor, _) in &anchors {
                offers.extend(
                    (0..tables.partitions_around(anchor.blank).len()).map(|rank| (rank, anchor)),
                );
            }
            offers.sort_by_key(|&(rank, _)| rank);
            for &(rank, anchor) in offers.iter().take(SURPLUS * wanted - all.views.len()) {
                let mut view = Vec::new();
                for &group in &tables.partitions_around(anchor.blank)[rank] {
                    let tiles = cells::members(group.homes)
                        .fold(0, |tiles, cell| tiles << 8 | u64::from(anchor.tiles[cell]));
                    let index =
                        *known.entry((group.table, group.homes, tiles)).or_insert(all.terms.len());
                    if index == all.terms.len() {
                        all.terms.extend(Term::all(tables, &[group], anchor, ends)?);
                    }
                    view.push(index);
                }
                all.views.push(view);
            }
            detours += usize::from(!all.views.is_empty());
            anchors = farther(tables, &anchors);
        }
        let estimate =
            |view: &Vec<usize>| view.iter().map(|&term| all.terms[term].estimate(to)).sum::<i16>();
        all.views.sort_by_cached_key(|view| -estimate(view));
        let (mut best, mut places) = (Self::default(), vec![None; all.terms.len()]);
        for view in all.views.iter().take(wanted) {
            let keep = |&term: &usize| {
                *places[term].get_or_insert_with(|| {
                    best.terms.push(all.terms[term]);
                    best.terms.len() - 1
                })
            };
            let view = view.iter().map(keep).collect();
            best.views.push(view);
        }
        Ok(best)
    }

    pub fn best(
        tables: &Additive,
        ends: &Both<Grid>,
        to: End,
        wanted: usize,
    ) -> Result<Vec<View>, Damage> {
        let list = Self::new(tables, ends, to, wanted)?;
        Ok((0..list.views.len()).map(|view| list.view(view)).collect())
    }

    /// Returns the view's index.
    pub fn add(&mut self, view: &View) -> usize {
        self.views.push((self.terms.len()..).take(view.len()).collect());
        self.terms.extend(view);
        self.views.len() - 1
    }

    pub fn view(&self, index: usize) -> View {
        self.views[index].iter().map(|&term| self.terms[term]).collect()
    }
}

/// The anchors one move on. The blank never turns back along an axis, so they stay few.
fn farther(tables: &Additive, anchors: &[(Grid, Headings)]) -> Vec<(Grid, Headings)> {
    let mut farther = Vec::new();
    for &(anchor, headings) in anchors {
        for mv in Move::ALL {
            let mut headings = headings;
            if let Some(cell) = tables.size.source(anchor.blank, mv)
                && headings[mv.axis()].replace(mv) != Some(mv.opposite())
            {
                farther.push((anchor.with_blank_at(cell), headings));
            }
        }
    }
    farther
}
