//! Expanding a batch of nodes, many in each vector.

use super::batch::{Batch, CHILDREN, Row};
use super::lookup::{Lookups, Probes};
use super::moves::{Chunk, Moves, cell_number, mark, step};
use super::node::{PATH, PLACE, SLACK_BIAS, STANDING, STATE, place, standing};
use crate::cpu;
use crate::exact::additive::sweep::{REMEMBERED_MOVES, Rules};
use crate::exact::filter::Role;
use crate::exact::hash;
use crate::simd::{LARGEST_WINDOW, Vector};
use crate::tables::additive::automaton::Transitions;

/// With fewer moves, waiting for memory once for each view costs more than needless look-ups do.
const MOVES_WORTH_SIFTING: usize = 160;

/// Each tile's key in each of the two sums of a hash.
pub(super) static KEYS: [[u32; LARGEST_WINDOW]; 2] = {
    let (mut keys, mut tile) = ([[0; LARGEST_WINDOW]; 2], 0);
    while tile < 64 {
        let key = hash::mixed(hash::mixed(!(tile as u64)));
        (keys[0][tile], keys[1][tile], tile) = (key as u32 | 1, (key >> 32) as u32 | 1, tile + 1);
    }
    keys
};

pub(super) struct Kernel<'a> {
    pub lookups: Lookups<'a>,
    pub rules: Rules,
    pub role: Role<'a>,
    pub automaton: &'a Transitions,
    /// Numbers the board's own cells.
    pub cell_rule: u32,
}

pub(super) struct Scratch {
    pub moves: Moves,
    probes: Probes,
    /// Of the boards that the filter is to be asked about, or told.
    hashes: Vec<u64>,
    /// The children that are ends.
    pub ends: Vec<usize>,
}

impl Scratch {
    pub fn new(kernel: &Kernel) -> Self {
        let probes = Probes::new(kernel.lookups.views.len());
        Self { moves: Moves::EMPTY, probes, hashes: Vec::new(), ends: Vec::new() }
    }

    /// Leaves the `parents` that were just expanded with the moves that were cut.
    #[inline(always)]
    pub fn drop_made_moves(&self, parents: &mut Batch) {
        let states = &mut parents.rows[STATE].0;
        for step in self.moves.steps.all() {
            states[(step >> step::PARENT_SHIFT) as usize] ^= 1 << (step >> step::MOVE_SHIFT & 3);
        }
    }
}

impl<'a> Kernel<'a> {
    /// Fills `children` with those that stay in the search. Returns how many were generated.
    #[inline(always)]
    pub fn expand<V: Vector>(
        &self,
        parents: &Batch,
        children: &mut Batch,
        scratch: &mut Scratch,
    ) -> u64 {
        let Scratch { moves, probes, hashes, ends } = scratch;
        for &state in &parents.rows[STATE].0[..parents.len] {
            cpu::prefetch(&self.automaton.next, (state >> 4 << 2) as usize);
        }
        moves.list::<V>(parents, &self.lookups.shape, self.rules, self.cell_rule);
        let generated = moves.steps.len;

        // Leading views decide which moves stay. The others are looked up only for those.
        let (ahead, all) = (self.lookups.views_ahead, self.lookups.views.len());
        let (mut next, is_meeting) = (0, matches!(self.role, Role::Meeting(_)));
        while next < all + 1 {
            let (views, shift) = match next {
                _ if next == all => (0..all, mark::TRAILING_SHIFT),
                _ if next < ahead && moves.steps.len >= MOVES_WORTH_SIFTING => {
                    (next..next + 1, mark::LEADING_SHIFT)
                }
                _ => (next..all, mark::LEADING_SHIFT),
            };
            next = views.end.max(next + 1);
            self.lookups.look::<V>((views, shift), parents, moves, probes);
            if shift == mark::LEADING_SHIFT {
                moves.sift::<V>(self.rules, is_meeting);
            }
        }

        self.start_asking(parents, moves, hashes);
        self.make_children::<V>(parents, moves, children, ends);
        match self.role {
            Role::Alone => {}
            Role::Noting(filter) => hashes.iter().for_each(|&hash| filter.insert(hash)),
            // A move that was cut lacks some look-ups, so its parent tries it again.
            Role::Meeting(filter) => {
                for (&step, &hash) in moves.cut.all().iter().zip(&*hashes) {
                    if filter.claims(hash) {
                        try_again(step, parents, children);
                    }
                }
            }
        }
        generated as u64
    }

    /// Lists the hashes that the filter will get, and starts loading their words.
    #[inline(always)]
    fn start_asking(&self, parents: &Batch, moves: &Moves, hashes: &mut Vec<u64>) {
        let [first, second] = &parents.rows[self.lookups.shape.hash.clone()] else { return };
        let mixed =
            |first: u32, second: u32| hash::mixed(u64::from(first) << 32 | u64::from(second));
        hashes.clear();
        match self.role {
            Role::Alone => {}
            Role::Noting(filter) => {
                hashes.extend(first.0[..parents.len].iter().zip(&second.0).map(
                    |(&first, &second)| {
                        let hash = mixed(first, second);
                        filter.prefetch(hash);
                        hash
                    },
                ));
            }
            Role::Meeting(filter) => {
                let cols = self.lookups.size.cols() as u32;
                let ways = [cols.wrapping_neg(), cols, u32::MAX, 1];
                hashes.extend(moves.cut.all().iter().map(|step| {
                    let (parent, way) = (
                        (step >> step::PARENT_SHIFT) as usize,
                        ways[(step >> step::MOVE_SHIFT) as usize % 4],
                    );
                    let tile = (step >> step::TILE_SHIFT) as usize % 64;
                    let moved = |sums: &Row, keys: &[u32]| {
                        sums.0[parent].wrapping_add(keys[tile].wrapping_mul(way))
                    };
                    let hash = mixed(moved(first, &KEYS[0]), moved(second, &KEYS[1]));
                    filter.prefetch(hash);
                    hash
                }));
            }
        }
    }

    #[inline(always)]
    fn make_children<V: Vector>(
        &self,
        parents: &Batch,
        moves: &Moves,
        children: &mut Batch,
        ends: &mut Vec<usize>,
    ) {
        let Lookups { directory, shape, views, views_ahead, .. } = &self.lookups;
        let (old, new) = (&parents.rows[..shape.rows], &mut children.rows[..shape.rows]);
        let mut done = 0;
        while done < moves.steps.len {
            let (chunk, marks) = (moves.steps.chunk::<V>(done), moves.marks.load::<V>(done));
            let at = done % CHILDREN;
            let ahead = self.write_slack(marks, (old, chunk), (new, at));
            let is_end = self.write_way(ahead, (old, chunk), (new, at));
            self.write_board((old, chunk), (new, at));
            // A view that is no longer live gets a wrong placement, which is never read.
            for (view, placing) in views.iter().enumerate() {
                let (rows, is_setback) = (shape.view(view), marks.has(1 << view));
                let is_nearer = if view < *views_ahead { !is_setback } else { is_setback };
                let moved = placing.moved(directory, shape, &old[rows.clone()], chunk);
                moved.write(
                    is_nearer,
                    (directory, shape),
                    (&old[rows.clone()], chunk),
                    (&mut new[rows], at),
                );
            }
            let lanes = V::bits(is_end) & ((1 << chunk.len) - 1);
            if lanes != 0 {
                ends.extend(
                    (0..chunk.len).filter(|lane| lanes >> lane & 1 == 1).map(|lane| at + lane),
                );
            }
            done += chunk.len;
        }
        children.len = done;
    }

    /// Returns the slack ahead.
    #[inline(always)]
    fn write_slack<V: Vector>(
        &self,
        marks: V,
        (old, chunk): (&[Row], Chunk<V>),
        (new, at): (&mut [Row], usize),
    ) -> V {
        let (before, (ahead_falls, behind_falls)) =
            (chunk.read(&old[STANDING]), self.rules.falls(marks));
        let ahead = before.field(standing::AHEAD_SHIFT, 8) - V::only(ahead_falls, 1);
        let behind = before.field(standing::BEHIND_SHIFT, 8) - V::only(behind_falls, 1);
        let (zero, bias) = (V::splat(0), V::splat(SLACK_BIAS));
        // Slack never rises, so a view behind that cannot hold the node over the floor never will.
        let needed = V::splat(self.rules.floor as u32) - ahead;
        let needed = V::select(needed.is_below(zero), zero, needed);
        let (mut live, mut leading, mut view) = (before.field(standing::LIVE_SHIFT, 8), zero, 0);
        for row in self.lookups.shape.slack.clone() {
            // This spreads four bits over four bytes.
            let setbacks = (marks.field(view, 4) * V::splat(0x0020_4081)) & V::splat(0x0101_0101);
            let mut bytes = chunk.read(&old[row]) - setbacks;
            new[row].store(at, bytes);
            for _ in 0..(self.lookups.views.len() as u32 - view).min(4) {
                let slack = bytes.field(0, 8) - bias;
                if self.rules.views_ahead >> view & 1 == 1 {
                    leading = leading | V::only(!ahead.is_below(slack), 1 << view);
                } else {
                    leading = leading | V::only(!slack.is_below(behind), 1 << view);
                    live = live ^ (live & V::only(slack.is_below(needed), 1 << view));
                }
                (bytes, view) = (bytes >> V::splat(8), view + 1);
            }
        }
        let behind = V::select(behind.is_below(zero), zero, behind);
        let after = (leading & live) << V::splat(standing::LEADING_SHIFT)
            | live << V::splat(standing::LIVE_SHIFT)
            | ahead << V::splat(standing::AHEAD_SHIFT)
            | behind << V::splat(standing::BEHIND_SHIFT);
        new[STANDING].store(at, after);
        ahead
    }

    /// Writes the place, the state and the path. Returns which children are ends.
    #[inline(always)]
    fn write_way<V: Vector>(
        &self,
        ahead: V,
        (old, chunk): (&[Row], Chunk<V>),
        (new, at): (&mut [Row], usize),
    ) -> V::Mask {
        let counts = chunk.read(&old[PLACE]) & V::splat(!(place::CELL | place::VOUCHED_FOR));
        let counts = counts + V::splat(1 << place::REMEMBERED_SHIFT)
            - V::splat(1 << place::MOVES_LEFT_SHIFT);
        new[PLACE].store(at, counts | chunk.from());
        let mut moves = chunk.steps.field(step::MOVE_SHIFT, 2);
        let transition = chunk.read(&old[STATE]) >> V::splat(4) << V::splat(2) | moves;
        new[STATE].store(at, V::gather(&self.automaton.next, transition));
        for row in PATH {
            let path = chunk.read(&old[row]);
            new[row].store(at, path << V::splat(2) | moves);
            moves = path >> V::splat(30);
        }
        let remembered = counts.field(place::REMEMBERED_SHIFT, place::REMEMBERED_BITS);
        !(ahead + ahead).is_below(counts >> V::splat(place::MOVES_LEFT_SHIFT))
            | remembered.equals(V::splat(REMEMBERED_MOVES.into()))
    }

    /// Writes the tiles and the hash.
    #[inline(always)]
    fn write_board<V: Vector>(
        &self,
        (old, chunk): (&[Row], Chunk<V>),
        (new, at): (&mut [Row], usize),
    ) {
        let (shape, rule, tile) = (&self.lookups.shape, V::splat(self.cell_rule), chunk.tile());
        let to = cell_number(chunk.to(), rule);
        let (to_row, shift) = (to >> V::splat(2), to.field(0, 2) << V::splat(3));
        let (others, placed) = (V::splat(255) << shift ^ V::splat(u32::MAX), tile << shift);
        let rows = old[shape.board.clone()].iter().zip(&mut new[shape.board.clone()]);
        for (number, (old, new)) in (0..).zip(rows) {
            let tiles = chunk.read(old);
            new.store(
                at,
                V::select(to_row.equals(V::splat(number)), tiles & others | placed, tiles),
            );
        }
        for (row, keys) in shape.hash.clone().zip(&KEYS) {
            let way = to - cell_number(chunk.from(), rule);
            new[row].store(
                at,
                chunk.read(&old[row]) + V::look_up(keys, shape.cells as usize, tile) * way,
            );
        }
    }
}

/// Adds the parent of `step` to the children, with only that move, which is vouched for.
fn try_again(step: u32, parents: &Batch, children: &mut Batch) {
    let (parent, at) = ((step >> step::PARENT_SHIFT) as usize, children.len);
    children.push(parents.rows.iter().map(|row| row.0[parent]));
    children.rows[PLACE].0[at] |= place::VOUCHED_FOR;
    children.rows[STATE].0[at] &= !15 | 1 << (step >> step::MOVE_SHIFT & 3);
}
