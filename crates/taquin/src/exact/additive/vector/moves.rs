//! The moves of a batch that are still in the search, in the order of their parents.

use super::batch::{Batch, Row};
use super::node::{PLACE, STANDING, STATE, Shape, place, standing};
use crate::exact::additive::sweep::Rules;
use crate::simd::Vector;

/// A move's word. The cell that the tile leaves is where [`place::CELL`] says.
pub(super) mod step {
    /// The cell that it enters, likewise.
    pub const TO_SHIFT: u32 = 5;
    pub const TILE_SHIFT: u32 = 10;
    pub const TILE_BITS: u32 = 6;
    pub const MOVE_SHIFT: u32 = 19;
    pub const PARENT_SHIFT: u32 = 24;
}

/// What is known of a move. The lowest byte has a bit for each view that it has set back.
pub(super) mod mark {
    /// The parent's leading views. Only they can take the move out of the search.
    pub const LEADING_SHIFT: u32 = 8;
    /// Its other live views.
    pub const TRAILING_SHIFT: u32 = 16;
    /// Two bits: the least fall in spare that would take the move under the floor.
    pub const MARGIN_SHIFT: u32 = 24;
    pub const NONE_AHEAD: u32 = 1 << 26;
    pub const NONE_BEHIND: u32 = 1 << 27;
    pub const VOUCHED_FOR: u32 = 1 << 28;
    /// Lanes past the end of a list have no marks at all.
    pub const PRESENT: u32 = 1 << 29;
}

impl Rules {
    /// Whether the slack ahead has fallen, and that behind, by the setbacks that are known.
    #[inline(always)]
    pub(super) fn falls<V: Vector>(self, marks: V) -> (V::Mask, V::Mask) {
        let leading = marks >> V::splat(mark::LEADING_SHIFT);
        let spared = leading & (marks ^ V::splat(255));
        (
            (leading & marks).has(self.views_ahead.into()),
            leading.has(self.views_behind.into()) & !spared.has(self.views_behind.into()),
        )
    }
}

/// Steps, with room for a vector after the last.
pub(super) struct Steps {
    pub row: Row,
    pub len: usize,
}

/// The next steps of a list whose parents lie within one window. Further lanes repeat the first.
#[derive(Clone, Copy)]
pub(super) struct Chunk<V> {
    pub steps: V,
    pub len: usize,
    /// The first parent, and each lane's own counted from there.
    pub first: usize,
    pub parents: V,
}

impl<V: Vector> Chunk<V> {
    /// Each lane's parent's word.
    #[inline(always)]
    pub fn read(self, row: &Row) -> V {
        V::permute(&row.0[self.first..], self.parents)
    }

    /// The same from each lane's own row.
    #[inline(always)]
    pub fn pick(self, rows: &[Row], row: V) -> V {
        V::pick(rows, row, self.first, self.parents)
    }

    #[inline(always)]
    pub fn from(self) -> V {
        self.steps & V::splat(place::CELL)
    }

    #[inline(always)]
    pub fn to(self) -> V {
        self.steps >> V::splat(step::TO_SHIFT) & V::splat(place::CELL)
    }

    #[inline(always)]
    pub fn tile(self) -> V {
        self.steps.field(step::TILE_SHIFT, step::TILE_BITS)
    }
}

impl Steps {
    pub const EMPTY: Self = Self { row: Row::ZERO, len: 0 };

    #[inline(always)]
    pub fn push<V: Vector>(&mut self, steps: V, mask: V::Mask) {
        self.row.store(self.len, steps.compress(mask));
        self.len += V::bits(mask).count_ones() as usize;
    }

    /// There must be a step `at` that place.
    #[inline(always)]
    pub fn chunk<V: Vector>(&self, at: usize) -> Chunk<V> {
        let (steps, leader) = (self.row.load::<V>(at), self.row.0[at]);
        let first = (leader >> step::PARENT_SHIFT) as usize;
        let (shift, origin) = (V::splat(step::PARENT_SHIFT), V::splat(first as u32));
        let is_near = ((steps >> shift) - origin).is_below(V::splat(V::WINDOW as u32));
        let is_in = is_near & V::lane_numbers().is_below(V::splat((self.len - at) as u32));
        let steps = V::select(is_in, steps, V::splat(leader));
        let len = V::bits(is_in).count_ones() as usize;
        Chunk { steps, len, first, parents: (steps >> shift) - origin }
    }

    /// How many have a parent before this one, given that the first so many do.
    #[inline(always)]
    pub fn count_before<V: Vector>(&self, parent: usize, mut count: usize) -> usize {
        loop {
            let parents = self.row.load::<V>(count) >> V::splat(step::PARENT_SHIFT);
            let more = V::bits(parents.is_below(V::splat(parent as u32))).trailing_ones() as usize;
            count += more;
            if more < V::LANES || count >= self.len {
                return count.min(self.len);
            }
        }
    }

    pub fn all(&self) -> &[u32] {
        &self.row.0[..self.len]
    }
}

/// How a step's cell becomes the number of a cell, under some symmetry: times `down` for its row
/// and `across` for its column, plus `origin`. All are modulo 64.
pub(super) fn cell_rule(origin: u8, down: u8, across: u8) -> u32 {
    u32::from(across % 64) | u32::from(down % 64) << 16 | u32::from(origin) << 26
}

/// The two products meet in the high half, where the origin is too high to disturb them.
#[inline(always)]
pub(super) fn cell_number<V: Vector>(cell: V, rule: V) -> V {
    (((cell * rule) >> V::splat(16)) + (rule >> V::splat(26))) & V::splat(63)
}

pub(super) struct Moves {
    pub steps: Steps,
    pub marks: Row,
    /// Those that were cut although the bound allows them, in no order.
    pub cut: Steps,
    /// By parent.
    parents_marks: Row,
}

impl Moves {
    pub const EMPTY: Self =
        Self { steps: Steps::EMPTY, marks: Row::ZERO, cut: Steps::EMPTY, parents_marks: Row::ZERO };

    /// Lists the moves that the automaton allows.
    #[inline(always)]
    pub fn list<V: Vector>(&mut self, parents: &Batch, shape: &Shape, rules: Rules, cells: u32) {
        /// What each move adds to the blank's cell, with the move itself.
        const CHANGES: [u32; 20] = {
            let (mut changes, mut at) = ([0; 20], 0);
            while at < 20 {
                let change =
                    [1, -1, 1 << 16, -1 << 16][at % 4] + ((at as i32 % 4) << step::MOVE_SHIFT);
                (changes[at], at) = (change as u32, at + 1);
            }
            changes
        };
        let (places, states) = (&parents.rows[PLACE], &parents.rows[STATE]);
        for at in (0..parents.len).step_by(V::LANES) {
            let marks = marks_of::<V>(places.load(at), parents.rows[STANDING].load(at), rules);
            self.parents_marks.store(at, marks);
        }
        (self.steps.len, self.cut.len) = (0, 0);
        // Each parent has four slots in a row.
        for slot in (0..4 * parents.len).step_by(V::LANES) {
            let (first, slots) = (slot / 4 % 256, V::lane_numbers() + V::splat(slot as u32));
            let own = V::lane_numbers() >> V::splat(2);
            let blank = V::permute(&places.0[first..], own) & V::splat(place::CELL);
            let is_open = (V::permute(&states.0[first..], own) >> (slots & V::splat(3))).has(1)
                & slots.is_below(V::splat(4 * parents.len as u32));
            let parent = slots >> V::splat(2) << V::splat(step::PARENT_SHIFT);
            let steps = (blank + V::load(&CHANGES[slot % 4..]))
                | blank << V::splat(step::TO_SHIFT)
                | parent;
            self.marks.store(
                self.steps.len,
                V::permute(&self.parents_marks.0[first..], own).compress(is_open),
            );
            self.steps.push(steps, is_open);
        }
        self.marks.store(self.steps.len, V::splat(0));

        let (board, mut at) = (&parents.rows[shape.board.clone()], 0);
        // They go to another row first, since a load soon after a store that it overlaps would stall.
        while at < self.steps.len {
            let chunk = self.steps.chunk::<V>(at);
            let from = cell_number(chunk.from(), V::splat(cells));
            let tile =
                chunk.pick(board, from >> V::splat(2)) >> ((from & V::splat(3)) << V::splat(3));
            self.cut
                .row
                .store(at, chunk.steps | (tile & V::splat(63)) << V::splat(step::TILE_SHIFT));
            at += chunk.len;
        }
        for at in (0..self.steps.len).step_by(V::LANES) {
            self.steps.row.store(at, self.cut.row.load::<V>(at));
        }
    }

    /// Keeps the moves that the setbacks so far leave over the floor, or that are vouched for.
    #[inline(always)]
    pub fn sift<V: Vector>(&mut self, rules: Rules, lists_cut: bool) {
        for at in (0..std::mem::take(&mut self.steps.len)).step_by(V::LANES) {
            let (steps, marks) = (self.steps.row.load::<V>(at), self.marks.load::<V>(at));
            let (ahead, behind) = rules.falls(marks);
            let is_allowed = marks.has(mark::PRESENT) & !(ahead & marks.has(mark::NONE_AHEAD));
            let fall = V::only(ahead, 1) + V::only(behind, 1);
            let is_over_floor = fall.is_below(marks.field(mark::MARGIN_SHIFT, 2))
                & !(behind & marks.has(mark::NONE_BEHIND));
            let is_kept = is_over_floor | marks.has(mark::VOUCHED_FOR);
            if lists_cut {
                self.cut.push(steps, is_allowed & !is_kept);
            }
            self.marks.store(self.steps.len, marks.compress(is_allowed & is_kept));
            self.steps.push(steps, is_allowed & is_kept);
        }
        self.marks.store(self.steps.len, V::splat(0));
    }
}

#[inline(always)]
fn marks_of<V: Vector>(place: V, standing: V, rules: Rules) -> V {
    let (leading, live) =
        (standing.field(standing::LEADING_SHIFT, 8), standing.field(standing::LIVE_SHIFT, 8));
    let (ahead, behind) =
        (standing.field(standing::AHEAD_SHIFT, 8), standing.field(standing::BEHIND_SHIFT, 8));
    let margin = ahead + behind + V::splat((1 - rules.floor) as u32);
    let margin = V::select(margin.is_below(V::splat(0)), V::splat(0), margin);
    let margin = V::select(margin.is_below(V::splat(3)), margin, V::splat(3));
    leading << V::splat(mark::LEADING_SHIFT)
        | (live ^ leading) << V::splat(mark::TRAILING_SHIFT)
        | margin << V::splat(mark::MARGIN_SHIFT)
        | V::only(!ahead.has(255), mark::NONE_AHEAD)
        | V::only(!behind.has(255), mark::NONE_BEHIND)
        | V::only(place.has(place::VOUCHED_FOR), mark::VOUCHED_FOR)
        | V::splat(mark::PRESENT)
}
