//! How many setbacks a node can still afford.

use crate::exact::additive::sweep::Rules;

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
/// Keeps a byte from going under 0, or near its high bit.
const BIAS: i32 = 1;

/// For each set of views, a 1 in the byte of each.
const ONES: [u64; 256] = {
    let (mut ones, mut views) = ([0; 256], 1);
    while views < 256 {
        ones[views] = ones[views / 2] << 8 | views as u64 & 1;
        views += 1;
    }
    ones
};

#[derive(Clone, Copy, Default)]
pub(in crate::exact::additive) struct Slack {
    /// A byte for each view. Only those of live views are kept up to date.
    bytes: u64,
    pub ahead: i8,
    pub behind: i8,
    /// The views that are still looked up. One that is dropped never returns.
    pub live: u8,
    /// The views whose slack is `ahead` or `behind`.
    pub leading: u8,
}

impl Rules {
    /// The views ahead with at most `ahead`, and those behind with at least `behind`.
    #[inline(always)]
    fn within(self, bytes: u64, ahead: i32, behind: i32) -> u8 {
        let limit = |views: u8, slack: i32| ONES[usize::from(views)] * (slack + BIAS) as u64;
        let limits = limit(self.views_ahead, ahead + 1) + limit(self.views_behind, behind);
        let is_at_least = ((bytes | HIGH_BITS) - limits) & HIGH_BITS;
        (is_at_least.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8 ^ self.views_ahead
    }
}

impl Slack {
    pub fn new((by_view, ahead, behind): (Vec<i32>, i32, i32), rules: Rules) -> Self {
        let bytes =
            by_view.iter().rev().fold(0, |bytes, &slack| bytes << 8 | (slack + BIAS) as u64);
        let live = rules.views_ahead | rules.views_behind;
        let leading = live & rules.within(bytes, ahead, behind);
        Self { bytes, ahead: ahead as i8, behind: behind as i8, live, leading }
    }

    /// Under a bound that allows `more` setbacks. There must be no views behind.
    #[inline(always)]
    pub fn loosened(self, more: u8) -> Self {
        Self {
            bytes: self.bytes + ONES[usize::from(self.live)] * u64::from(more),
            ahead: self.ahead + more as i8,
            ..self
        }
    }

    #[inline(always)]
    pub fn spare(self) -> i32 {
        i32::from(self.ahead) + i32::from(self.behind)
    }

    /// Of all views, plus a constant.
    pub fn total(self) -> u32 {
        self.bytes.to_le_bytes().into_iter().map(u32::from).sum()
    }

    /// The slack ahead and behind after a move that sets back the views of `setbacks`.
    #[inline(always)]
    pub fn left_after(self, setbacks: u8, rules: Rules) -> (i32, i32) {
        let behind = self.leading & rules.views_behind;
        (
            i32::from(self.ahead) - i32::from(self.leading & rules.views_ahead & setbacks != 0),
            i32::from(self.behind) - i32::from((behind != 0) & (behind & !setbacks == 0)),
        )
    }

    /// The move must leave some slack ahead.
    #[inline(always)]
    pub fn after(self, setbacks: u8, rules: Rules) -> Self {
        let (bytes, (ahead, behind)) =
            (self.bytes - ONES[usize::from(setbacks)], self.left_after(setbacks, rules));
        // Slack never rises, so a view behind that cannot hold the node over the floor never will.
        let live = match rules.views_behind {
            0 => self.live,
            _ => {
                self.live
                    & (rules.views_ahead | rules.within(bytes, ahead, (rules.floor - ahead).max(0)))
            }
        };
        let leading = live & rules.within(bytes, ahead, behind);
        Self { bytes, ahead: ahead as i8, behind: behind.max(0) as i8, live, leading }
    }
}
