//! A beam whose cost per move does not depend on the board's size.
//!
//! A member is only its last moves. Members stay in the order of their paths, so going from each
//! to the next on the shared [`Field`] walks their tree once. When paths are full, the best
//! member's oldest move becomes final, and members that disagree with it go.

use super::Attempt;
use super::field::{Field, Spot, key};
use super::network::Network;
use super::select::{Candidate, Selector, tile_hash};
use crate::board::{Metric, Move, Position, push_cancelling};
use crate::cpu;

/// Moves that are not yet final. With one more, a path still fits 128 bits.
const HORIZON: u32 = 63;
/// In the multi-tile metric, what a turn costs, as a part of what a move typically gains or loses.
const TURN_SHARE: f32 = 1.4;
pub(super) const BYTES_PER_MEMBER: u64 = 256;

/// The part of the score that does not depend on the phase.
#[derive(Clone)]
pub(super) struct Scoring<'a> {
    network: Option<&'a Network>,
    /// By a tile's distance from home along one axis.
    tile_costs: [i32; 256],
    /// For a move that starts a new slide.
    turn_cost: i32,
    turn_share: f32,
}

impl<'a> Scoring<'a> {
    /// A tile's cost is `scale` times the network's, plus `linear` for each step from home.
    pub fn new(
        network: &'a Network,
        learned: bool,
        (scale, linear): (f64, i32),
        metric: Metric,
    ) -> Self {
        let cost = |distance| {
            (scale * f64::from(network.tile_cost(distance))) as i32 + linear * distance as i32
        };
        let turn_share = if metric == Metric::Multi { TURN_SHARE } else { 0.0 };
        Self {
            network: learned.then_some(network),
            tile_costs: std::array::from_fn(cost),
            turn_share,
            turn_cost: 0,
        }
    }

    /// Prices a turn against what a move typically gains or loses.
    pub fn set_typical_change(&mut self, change: i32) {
        self.turn_cost = (self.turn_share * change as f32) as i32;
    }

    /// How the cost changes when the tile of `home` goes `from` one row or column `to` another.
    #[inline(always)]
    pub fn cost_change(&self, from: u8, to: u8, home: u8) -> i32 {
        self.tile_costs[usize::from(to.abs_diff(home))]
            - self.tile_costs[usize::from(from.abs_diff(home))]
    }
}

/// What a phase adds to the score, to steer the blank.
pub(super) trait Pilot {
    type Outlook;

    /// What the pilot makes of a member's board, and a lasting change to that member's score.
    fn look(&self, field: &Field) -> (Self::Outlook, i32);

    /// Every member has been looked at.
    fn looked(&mut self) {}

    /// The lasting cost of each step that the tile of `home` is from home.
    fn weight(&self, home: Spot) -> i32;

    /// What counts against a child with its blank at `blank`, in this level's ranking only.
    fn bias(&self, outlook: &Self::Outlook, blank: Spot) -> i32;
}

#[derive(Clone, Copy)]
struct Member {
    /// Two bits per move, the latest lowest.
    path: u128,
    hash: u64,
    score: i32,
}

pub(super) struct Rolling<'a> {
    pub field: Field,
    pub scoring: Scoring<'a>,
    nodes: u64,
    /// The path that the field stands at.
    standing: u128,
    depth: u32,
    members: Vec<Member>,
    best: usize,
    next_members: Vec<Member>,
    children: Vec<Candidate>,
    /// Each child's score without the pilot's bias, by its link.
    lasting: Vec<i32>,
    chosen: Vec<Candidate>,
    selector: Selector,
    moves: Vec<Move>,
}

impl<'a> Rolling<'a> {
    pub fn new(start: &Position, scoring: Scoring<'a>, usual_width: usize) -> Self {
        Self {
            field: Field::new(start),
            scoring,
            nodes: 0,
            standing: 0,
            depth: 0,
            members: vec![Member { path: 0, hash: 0, score: 0 }],
            best: 0,
            next_members: Vec::new(),
            children: Vec::new(),
            lasting: Vec::new(),
            chosen: Vec::new(),
            selector: Selector::new(usual_width),
            moves: Vec::new(),
        }
    }

    pub fn members(&self) -> usize {
        self.members.len()
    }

    /// The best member's board.
    pub fn best(&mut self) -> &Field {
        self.walk_to(self.members[self.best].path);
        &self.field
    }

    /// Makes the best member's moves on `start`, and adds them to `attempt`.
    pub fn conclude(mut self, start: &mut Position, attempt: &mut Attempt) {
        let path = self.members[self.best].path;
        (0..self.depth).rev().for_each(|age| push_cancelling(&mut self.moves, move_at(path, age)));
        start.play(&self.moves);
        attempt.extend(&self.moves, self.nodes);
    }

    /// Goes `levels` moves deeper.
    pub fn advance(&mut self, pilot: &mut impl Pilot, width: usize, levels: usize) {
        cpu::accelerated(
            #[inline(always)]
            || {
                for _ in 0..levels {
                    self.expand(pilot);
                    pilot.looked();
                    // If every way on is a repeat, a repeat it must be.
                    while !self.choose(width) {
                        self.selector.forget();
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn walk_to(&mut self, path: u128) {
        let differing = (u128::BITS - (path ^ self.standing).leading_zeros()).div_ceil(2);
        for age in 0..differing {
            self.field.slide(move_at(self.standing, age).opposite());
        }
        for age in (0..differing).rev() {
            self.field.slide(move_at(path, age));
        }
        self.standing = path;
    }

    #[inline(always)]
    fn expand(&mut self, pilot: &impl Pilot) {
        self.children.clear();
        self.lasting.resize(self.lasting.len().max(4 * self.members.len()), 0);
        for index in 0..self.members.len() {
            let member = self.members[index];
            self.walk_to(member.path);
            let (field, scoring) = (&self.field, &self.scoring);
            let (outlook, adjustment) = pilot.look(field);
            #[expect(
                clippy::manual_map,
                reason = "a closure would not get the vector instructions"
            )]
            let network = match scoring.network {
                Some(network) => Some((network, network.core(field.view()))),
                None => None,
            };
            let last = move_at(member.path, 0);
            for mv in Move::ALL {
                let Some((from, home)) = field.mover(mv) else { continue };
                if mv == last.opposite() && self.depth > 0 {
                    continue;
                }
                let (to, axis) = (field.blank, mv.axis());
                let is_homeward = to[axis].abs_diff(home[axis]) < from[axis].abs_diff(home[axis]);
                let mut score = member.score
                    + adjustment
                    + scoring.cost_change(from[axis], to[axis], home[axis]);
                score += pilot.weight(home) * if is_homeward { -1 } else { 1 };
                score += scoring.turn_cost * i32::from(mv != last);
                if let Some((network, core)) = &network {
                    score += network.change(field.view(), core, mv, field.arriving(home));
                }
                let hash =
                    member.hash ^ tile_hash(key(from), key(home)) ^ tile_hash(key(to), key(home));
                let link = 4 * index + mv as usize;
                self.lasting[link] = score;
                self.children.push(Candidate {
                    hash,
                    score: score + pilot.bias(&outlook, from),
                    link: link as u32,
                });
            }
        }
        self.nodes += self.children.len() as u64;
    }

    #[inline(always)]
    fn choose(&mut self, width: usize) -> bool {
        self.selector.select(std::iter::once(&self.children[..]), width, &mut self.chosen);
        let Some(&best) = self.chosen.iter().min_by_key(|child| child.score) else { return false };
        let path = |child: &Candidate| {
            self.members[child.link as usize / 4].path << 2 | u128::from(child.link % 4)
        };
        let oldest = |path: u128| path >> (2 * HORIZON);
        let (settled, floor) = (oldest(path(&best)), self.lasting[best.link as usize]);

        self.next_members.clear();
        for child in self.chosen.iter().filter(|child| oldest(path(child)) == settled) {
            if child.link == best.link {
                self.best = self.next_members.len();
            }
            // Scores are kept relative to the best, so that they never overflow.
            let score = self.lasting[child.link as usize] - floor;
            self.next_members.push(Member {
                path: path(child) ^ settled << (2 * HORIZON),
                hash: child.hash,
                score,
            });
        }
        let first = self.next_members[0].path;
        self.walk_to((first | settled << (2 * HORIZON)) >> 2);
        self.field.slide(move_at(first, 0));
        self.standing = first;
        std::mem::swap(&mut self.members, &mut self.next_members);
        if self.depth == HORIZON {
            push_cancelling(&mut self.moves, move_at(settled, 0));
        } else {
            self.depth += 1;
        }
        true
    }
}

/// The move made `age` moves before the latest.
#[inline(always)]
fn move_at(path: u128, age: u32) -> Move {
    Move::from_bits((path >> (2 * age)) as usize)
}
