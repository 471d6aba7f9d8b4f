//! A beam whose cost per move does not depend on the board's size.
//!
//! A member is only its last moves. Members stay in the order of their paths, so going from each
//! to the next on the shared [`Field`] walks their tree once. When paths are full, the best
//! member's oldest move becomes final, and members that disagree with it go.

use super::field::{Field, Spot, apart, key};
use super::scoring::Scoring;
use crate::beam::draft::Attempt;
use crate::beam::select::{Candidate, Selector, tile_hash};
use crate::puzzle::{Metric, Move, Position, Slide};
use crate::simd::shorts::{ShortWork, Shorts};

/// A child's origin has 24 bits for its parent.
const MAX_WIDTH: usize = 1 << 23;

/// What a phase adds to the score, to steer the blank.
pub(in crate::beam) trait Pilot {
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

/// How a path holds a move: its direction in two bits, and above them its tiles less one.
#[derive(Clone, Copy)]
pub(in crate::beam) struct Gait {
    bits: u32,
}

impl Gait {
    pub const SINGLE: Self = Self { bits: 2 };

    /// Multi-tile moves take up to `most_tiles`, a power of two. Longer ones leave room for fewer.
    pub fn new(metric: Metric, most_tiles: usize) -> Self {
        if metric == Metric::Single { Self::SINGLE } else { Self { bits: 2 + most_tiles.ilog2() } }
    }

    /// The widest beam that fits in `memory`. A member has fewer than `1 << bits` children.
    pub fn widest(self, memory: u64) -> usize {
        ((memory / (128 + (32 << self.bits))) as usize).min(MAX_WIDTH)
    }

    /// Moves that are not yet final. With one more, a path still fits.
    #[inline(always)]
    fn horizon(self) -> u32 {
        u128::BITS / self.bits - 1
    }

    /// The move made `age` moves before the latest.
    #[inline(always)]
    fn slide(self, path: u128, age: u32) -> Slide {
        let code = (path >> (self.bits * age)) as usize % (1 << self.bits);
        Slide { direction: Move::from_bits(code), tiles: code / 4 + 1 }
    }
}

#[derive(Clone, Copy)]
struct Member {
    /// The latest move lowest.
    path: u128,
    hash: u64,
    score: i32,
}

/// What a candidate's link leads to.
#[derive(Clone, Copy)]
struct Child {
    /// The parent, above a byte for the move.
    origin: u32,
    /// Without the pilot's bias.
    score: i32,
}

pub(in crate::beam) struct Rolling<'a> {
    pub field: Field,
    pub scoring: Scoring<'a>,
    gait: Gait,
    nodes: u64,
    /// The path that the field stands at.
    standing: u128,
    depth: u32,
    members: Vec<Member>,
    best: usize,
    /// How far the best member's score has fallen in all.
    gain: i64,
    next_members: Vec<Member>,
    candidates: Vec<Candidate>,
    children: Vec<Child>,
    chosen: Vec<Candidate>,
    selector: Selector,
    moves: Vec<Move>,
}

/// A place in a beam's course, to which it can be cut back.
#[derive(Clone, Copy)]
pub(in crate::beam) struct Mark {
    path: u128,
    depth: u32,
    final_moves: usize,
}

/// The arguments of [`Rolling::advance`].
struct Descent<'a, 'b, P> {
    beam: &'a mut Rolling<'b>,
    pilot: &'a mut P,
    width: usize,
    levels: usize,
}

impl<P: Pilot> ShortWork for Descent<'_, '_, P> {
    #[inline(always)]
    fn run<S: Shorts>(self) {
        let Self { beam, pilot, width, levels } = self;
        for _ in 0..levels {
            // Constants make the narrow beams of the largest boards much faster.
            match (beam.scoring.network.is_some(), beam.gait.bits == Gait::SINGLE.bits) {
                (true, _) => beam.descend::<S, true>(pilot, width, beam.gait),
                (false, true) => beam.descend::<S, false>(pilot, width, Gait::SINGLE),
                (false, false) => beam.descend::<S, false>(pilot, width, beam.gait),
            }
        }
    }
}

impl<'a> Rolling<'a> {
    pub fn new(start: &Position, scoring: Scoring<'a>, gait: Gait, usual_width: usize) -> Self {
        Self {
            field: Field::new(start, scoring.network.is_some()),
            scoring,
            gait,
            nodes: 0,
            standing: 0,
            depth: 0,
            members: vec![Member { path: 0, hash: 0, score: 0 }],
            best: 0,
            gain: 0,
            next_members: Vec::new(),
            candidates: Vec::new(),
            children: Vec::new(),
            chosen: Vec::new(),
            selector: Selector::new(usual_width),
            moves: Vec::new(),
        }
    }

    pub fn members(&self) -> usize {
        self.members.len()
    }

    pub fn gain(&self) -> i64 {
        self.gain
    }

    /// The best member's board.
    pub fn best(&mut self) -> &Field {
        debug_assert!(self.scoring.network.is_some());
        self.walk_to::<true>(self.members[self.best].path, self.gait);
        &self.field
    }

    /// Where the best member is.
    pub fn mark(&self) -> Mark {
        Mark {
            path: self.members[self.best].path,
            depth: self.depth,
            final_moves: self.moves.len(),
        }
    }

    /// The moves that lead to `mark`. The beam can only go on after a restart.
    pub fn conclude_at(&mut self, mark: Mark) -> Attempt {
        let mut moves = std::mem::take(&mut self.moves);
        moves.truncate(mark.final_moves);
        let slides = (0..mark.depth).rev().map(|age| self.gait.slide(mark.path, age));
        moves.extend(slides.flat_map(Slide::moves));
        Attempt { moves, nodes: std::mem::take(&mut self.nodes) }
    }

    pub fn conclude(&mut self) -> Attempt {
        self.conclude_at(self.mark())
    }

    pub fn restart(&mut self, start: &Position) {
        self.field = Field::new(start, self.scoring.network.is_some());
        self.members = vec![Member { path: 0, hash: 0, score: 0 }];
        (self.standing, self.depth, self.best) = (0, 0, 0);
        self.selector.forget();
    }

    /// Goes `levels` moves deeper.
    pub fn advance(&mut self, pilot: &mut impl Pilot, width: usize, levels: usize) {
        Descent { beam: self, pilot, width, levels }.start();
    }

    /// It is `FULL` if there is a network, which needs all of the field.
    #[inline(always)]
    fn descend<S: Shorts, const FULL: bool>(
        &mut self,
        pilot: &mut impl Pilot,
        width: usize,
        gait: Gait,
    ) {
        self.candidates.clear();
        self.children.clear();
        for index in 0..self.members.len() {
            self.walk_to::<FULL>(self.members[index].path, gait);
            self.expand::<S, FULL>(index, pilot, gait);
        }
        self.nodes += self.children.len() as u64;
        pilot.looked();
        // If every way on is a repeat, a repeat it must be.
        while !self.choose::<FULL>(width, gait) {
            self.selector.forget();
        }
    }

    #[inline(always)]
    fn walk_to<const FULL: bool>(&mut self, path: u128, gait: Gait) {
        let differing = (u128::BITS - (path ^ self.standing).leading_zeros()).div_ceil(gait.bits);
        let (mut back, mut on) = (self.standing, path.rotate_right(gait.bits * differing));
        for _ in 0..differing {
            self.field.push::<FULL>(gait.slide(back, 0).opposite());
            back >>= gait.bits;
        }
        for _ in 0..differing {
            on = on.rotate_left(gait.bits);
            self.field.push::<FULL>(gait.slide(on, 0));
        }
        self.standing = path;
    }

    #[inline(always)]
    fn expand<S: Shorts, const FULL: bool>(
        &mut self,
        index: usize,
        pilot: &impl Pilot,
        gait: Gait,
    ) {
        let (member, network) = (self.members[index], self.scoring.network.filter(|_| FULL));
        let (outlook, adjustment) = pilot.look(&self.field);
        let (last, most_tiles) = (gait.slide(member.path, 0).direction, 1 << (gait.bits - 2));

        // A closure would not get the vector instructions.
        let core = match network {
            Some(network) => Some(network.core::<S>(self.field.view())),
            None => None,
        };
        // Counted from the last move, the needless ones always come first, so no branch is a guess.
        let needless = if self.depth == 0 { 0 } else { 1 + usize::from(most_tiles > 1) };
        for turn in needless..4 {
            let mv = Move::from_bits(last.opposite().index() ^ turn);
            let (mut score, mut hash, mut slid) = (member.score + adjustment, member.hash, 0);
            while let Some((from, home)) = self.field.mover(mv) {
                let (field, to) = (&self.field, self.field.blank);
                score += self.scoring.cost(to, home) - self.scoring.cost(from, home);
                score += pilot.weight(home) * (apart(to, home) - apart(from, home));
                if let (Some(network), Some(core)) = (network, &core) {
                    let later;
                    let core = if slid == 0 {
                        core
                    } else {
                        later = network.core(field.view());
                        &later
                    };
                    score += network.change(field.view(), core, mv, field.arriving(home));
                }
                hash ^= tile_hash(key(from), key(home)) ^ tile_hash(key(to), key(home));
                let link = self.children.len() as u32;
                self.children
                    .push(Child { origin: (index << 8 | slid << 2 | mv.index()) as u32, score });
                self.candidates.push(Candidate {
                    hash,
                    score: score + pilot.bias(&outlook, from),
                    link,
                });
                if slid + 1 == most_tiles {
                    break;
                }
                self.field.slide::<FULL>(mv);
                slid += 1;
            }
            self.field.push::<FULL>(Slide { direction: mv.opposite(), tiles: slid });
        }
    }

    #[inline(always)]
    fn choose<const FULL: bool>(&mut self, width: usize, gait: Gait) -> bool {
        self.selector.select(std::iter::once(&self.candidates[..]), width, &mut self.chosen);
        let Some(&best) = self.chosen.iter().min_by_key(|child| child.score) else { return false };
        let path = |candidate: &Candidate| {
            let origin = self.children[candidate.link as usize].origin;
            self.members[origin as usize >> 8].path << gait.bits | u128::from(origin as u8)
        };
        let shift = gait.bits * gait.horizon();
        let (settled, floor) = (path(&best) >> shift, self.children[best.link as usize].score);

        self.next_members.clear();
        for child in self.chosen.iter().filter(|child| path(child) >> shift == settled) {
            if child.link == best.link {
                self.best = self.next_members.len();
            }
            // Scores are kept relative to the best, so that they never overflow.
            let score = self.children[child.link as usize].score - floor;
            self.next_members.push(Member {
                path: path(child) ^ settled << shift,
                hash: child.hash,
                score,
            });
        }
        self.gain -= i64::from(floor);
        let first = self.next_members[0].path;
        self.walk_to::<FULL>((first | settled << shift) >> gait.bits, gait);
        self.field.push::<FULL>(gait.slide(first, 0));
        self.standing = first;
        std::mem::swap(&mut self.members, &mut self.next_members);
        if self.depth == gait.horizon() {
            self.moves.extend(gait.slide(settled, 0).moves());
        } else {
            self.depth += 1;
        }
        true
    }
}
