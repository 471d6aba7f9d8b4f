//! One search of an iteration, as both kernels begin it.
//!
//! Views *ahead* lead to the end that the search makes for, and views *behind* to the one that it
//! came from. A move is a setback to a view ahead if it leads away from that view's end, and to a
//! view behind if it leads toward it. Every solution of the bound's length has a known number of
//! each, and a view's *slack* is how many are left.
//!
//! In each direction the highest estimate counts: the least slack ahead, and the most behind. Their
//! sum is the node's *spare*, which never rises along a path. On a solution, a board's spares from
//! the two ends add up to at least that of either root.

use super::view::{self, Team, View};
use crate::exact::filter::Role;
use crate::exact::grid::{Both, End, Grid};
use crate::puzzle::Move;
use crate::tables::additive::Additive;
use crate::tables::additive::automaton::Transitions;

/// A byte has room for more, but no such search could end.
const MOST_SLACK: i32 = 100;
/// So many of its last moves are in a node.
pub(super) const REMEMBERED_MOVES: u8 = 64;

/// Which way a search goes, and how far.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    pub tables: &'a Additive,
    pub ends: &'a Both<Grid>,
    /// It has a view ahead.
    pub team: &'a Team,
    pub from: End,
    /// The least spare of a node.
    pub floor: i32,
    pub role: Role<'a>,
    pub automaton: &'a Transitions,
}

/// What one search asks of its nodes.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// A bit for each.
    pub views_ahead: u8,
    pub views_behind: u8,
    pub floor: i32,
}

impl<'a> Sweep<'a> {
    /// From one end alone. It finds one shortest solution.
    pub fn new(tables: &'a Additive, ends: &'a Both<Grid>, team: &'a Team, from: End) -> Self {
        Self { tables, ends, team, from, floor: 0, role: Role::Alone, automaton: &tables.automaton }
    }

    pub fn ahead(&self) -> &'a [View] {
        &self.team[self.from.other()]
    }

    /// Those ahead come first.
    pub fn views(&self) -> impl Iterator<Item = &'a View> + use<'a> {
        self.ahead().iter().chain(&self.team[self.from])
    }

    pub fn rules(&self) -> Rules {
        let [views_ahead, all] =
            [self.ahead().len(), self.views().count()].map(|count| ((1u16 << count) - 1) as u8);
        Rules { views_ahead, views_behind: all ^ views_ahead, floor: self.floor }
    }

    /// Each view's at the root, then the slack ahead and that behind. `None` if those are not there.
    pub fn slack(&self, bound: usize) -> Option<(Vec<i32>, i32, i32)> {
        let slack = |view: &View, to| {
            (bound as i32 - i32::from(view::estimate(view, to))).div_euclid(2).max(-1)
        };
        let mut by_view =
            Vec::from_iter(self.ahead().iter().map(|it| slack(it, self.from.other())));
        let ahead = *by_view.iter().min().expect("there is a view ahead");
        // Views behind all start level with the best, whose estimate says how many setbacks are due.
        let behind = self.team[self.from].iter().map(|it| slack(it, self.from)).min().unwrap_or(0);
        by_view.resize(self.views().count(), behind);
        assert!(by_view.iter().all(|&it| it <= MOST_SLACK), "a bug: no such search could end");
        (ahead.min(behind) >= 0).then_some((by_view, ahead, behind))
    }

    /// What `moves` come to if they lead to a node that `is_target`, or whose estimate `is_zero`.
    pub fn solution(&self, moves: &[Move], is_target: bool, is_zero: bool) -> Option<Vec<Move>> {
        // Whole tables say 0 only at their anchor, so the replay of any other such claim shows damage.
        let is_anchored =
            self.ahead().iter().flatten().all(|it| it.distances[self.from.other()] == 0);
        let is_solution = is_target || is_zero && is_anchored;
        (is_solution && !matches!(self.role, Role::Noting(_))).then(|| match self.from {
            End::Start => moves.to_vec(),
            End::Goal => Move::undoing(moves).collect(),
        })
    }
}
