//! How wide a beam is: fixed, or as wide as lets it finish by the deadline.

use crate::control::{Control, Instant};

/// The clock is read, and the beam's speed measured, after about this many members.
const MEMBERS_PER_MEASURE: usize = 1_000;
/// The part of the time left that the beam plans to use.
const TIME_USED: f64 = 0.98;
/// A timed beam grows to this many times its first width, or to the second number. More would only
/// follow from a wrong guess at the levels left.
const MOST_WIDENING: usize = 8;
const ALWAYS_ALLOWED: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Width {
    /// How long the solution will be, if an earlier one tells.
    pub(super) expected_levels: Option<usize>,
    pub(super) least: usize,
    pub(super) most: usize,
    pub(super) current: usize,
    pub(super) is_fixed: bool,
    pub(super) members: usize,
    pub(super) since: Option<Instant>,
    pub(super) seconds_per_member: Option<f64>,
}

impl Width {
    pub fn fixed(width: usize) -> Self {
        Self { is_fixed: true, ..Self::timed(width, None).at_most(width) }
    }

    /// Starts at `first`.
    pub fn timed(first: usize, expected_levels: Option<usize>) -> Self {
        let (most, current) =
            (first.saturating_mul(MOST_WIDENING).max(ALWAYS_ALLOWED), first.max(1));
        Self {
            expected_levels,
            least: 1,
            most,
            current,
            is_fixed: false,
            members: 0,
            since: None,
            seconds_per_member: None,
        }
    }

    /// For another search, which has levels and a speed of its own.
    pub(super) fn afresh(self) -> Self {
        if self.is_fixed { Self::fixed(self.current) } else { Self::timed(self.current, None) }
    }

    pub(super) fn at_most(self, most: usize) -> Self {
        let most = self.most.min(most).max(1);
        Self { most, current: self.current.min(most), ..self }
    }

    /// A beam that cannot afford this width goes on at it, until the deadline.
    pub(super) fn at_least(self, least: usize) -> Self {
        Self { least, current: self.current.max(least).min(self.most), ..self }
    }

    /// The width to go on at, after `members` in `levels` and with about `levels_left` to come.
    /// `None` means stop.
    pub(super) fn next(
        &mut self,
        members: usize,
        levels: usize,
        levels_left: usize,
        control: &Control,
    ) -> Option<usize> {
        let since = *self.since.get_or_insert_with(Instant::now);
        // Repeats thin a level out, so a full one counts as the width that was asked for.
        let asked = self.current * levels;
        self.members += if 2 * members > asked { asked } else { members };
        if self.members >= MEMBERS_PER_MEASURE {
            control.check().ok()?;
            if !self.is_fixed {
                let measured = since.elapsed().as_secs_f64() / self.members as f64;
                let smoothed =
                    self.seconds_per_member.map_or(measured, |known| 0.8 * known + 0.2 * measured);
                let affordable =
                    TIME_USED * control.seconds_left() / smoothed / (levels_left + 3) as f64;
                self.current = (affordable as usize).max(self.least).min(self.most);
                (self.since, self.seconds_per_member) = (Some(Instant::now()), Some(smoothed));
            }
            self.members = 0;
        }
        Some(self.current)
    }
}
