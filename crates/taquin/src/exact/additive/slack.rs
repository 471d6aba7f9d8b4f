//! How many setbacks a node can still afford.
//!
//! Views *ahead* lead to the end that the search makes for, and views *behind* to the one that it
//! came from. A move is a setback to a view ahead if it leads away from that view's end, and to a
//! view behind if it leads toward it. Every solution of the bound's length has a known number of
//! each, and a view's *slack* is how many are left.
//!
//! In each direction the highest estimate counts: the least slack ahead, and the most behind. Their
//! sum is the node's *spare*, which never rises along a path. On a solution, a board's spares from
//! the two ends add up to at least that of either root.

/// Each has a byte of a word, and a bit of a byte.
pub(super) const MAX_VIEWS: usize = 8;
const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
/// Keeps a byte from going under 0, or near its high bit.
const BIAS: i32 = 1;
const MOST_SLACK: i32 = 100;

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
pub(super) struct Slack {
    /// A byte for each view. Only those of live views are kept up to date.
    bytes: u64,
    pub ahead: i8,
    pub behind: i8,
    /// The views that are still looked up. One that is dropped never returns.
    pub live: u8,
    /// The views whose slack is `ahead` or `behind`.
    pub leading: u8,
}

/// What one search asks of its nodes.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub views_ahead: u8,
    pub views_behind: u8,
    /// The least spare.
    pub floor: i32,
}

impl Terms {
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
    /// `None` if some view has less than none.
    pub fn new(by_view: &[i32], terms: Terms) -> Option<Self> {
        assert!(
            by_view.iter().all(|&slack| slack <= MOST_SLACK),
            "a bug: no such search could end"
        );
        let of = |views: u8| {
            (0..by_view.len()).filter(move |view| views >> view & 1 == 1).map(|view| by_view[view])
        };
        let (ahead, behind) =
            (of(terms.views_ahead).min()?, of(terms.views_behind).max().unwrap_or(0));
        let bytes =
            by_view.iter().rev().fold(0, |bytes, &slack| bytes << 8 | (slack + BIAS) as u64);
        let live = terms.views_ahead | terms.views_behind;
        let slack = Self { bytes, ahead: ahead as i8, behind: behind as i8, live, leading: 0 };
        (ahead.min(behind) >= 0)
            .then(|| Self { leading: live & terms.within(bytes, ahead, behind), ..slack })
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
    pub fn left_after(self, setbacks: u8, terms: Terms) -> (i32, i32) {
        let behind = self.leading & terms.views_behind;
        (
            i32::from(self.ahead) - i32::from(self.leading & terms.views_ahead & setbacks != 0),
            i32::from(self.behind) - i32::from((behind != 0) & (behind & !setbacks == 0)),
        )
    }

    /// The move must leave some slack ahead.
    #[inline(always)]
    pub fn after(self, setbacks: u8, terms: Terms) -> Self {
        let (bytes, (ahead, behind)) =
            (self.bytes - ONES[usize::from(setbacks)], self.left_after(setbacks, terms));
        // Slack never rises, so a view behind that cannot hold the node over the floor never will.
        let live = match terms.views_behind {
            0 => self.live,
            _ => {
                self.live
                    & (terms.views_ahead | terms.within(bytes, ahead, (terms.floor - ahead).max(0)))
            }
        };
        let leading = live & terms.within(bytes, ahead, behind);
        Self { bytes, ahead: ahead as i8, behind: behind.max(0) as i8, live, leading }
    }
}
