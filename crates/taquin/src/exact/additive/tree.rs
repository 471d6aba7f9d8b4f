//! The search tree for single-tile moves, bounded by sums of pattern distances.

use super::lookup::{CHILDREN, Child, List, Lookups, Probe};
use super::node::{EVERY_MOVE, Node, REMEMBERED_MOVES};
use super::slack::{Slack, Terms};
use super::view::{self, Team};
use crate::cpu;
use crate::exact::batched::{BATCH, Fringe, Tree};
use crate::exact::filter::{Reader, Role};
use crate::exact::grid::{Both, End, Grid};
use crate::exact::hash;
use crate::puzzle::Move;
use crate::tables::additive::Additive;
use crate::tables::additive::automaton::{Automaton, REJECT};
use crate::tables::additive::pattern::Placement;

/// Which way a search goes, and how far.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    pub from: End,
    /// The least spare of a node.
    pub floor: i32,
    pub role: Role<'a>,
    pub automaton: &'a Automaton,
}

pub(super) struct AdditiveTree<'a, const GROUPS: usize> {
    sweep: Sweep<'a>,
    terms: Terms,
    lookups: Lookups<'a, GROUPS>,
    sources: [[u8; 4]; 64],
    /// Without its bound.
    root: Node<GROUPS>,
    /// Per view, the bound that leaves it no slack.
    estimates: Vec<i16>,
    target_hash: u64,
    /// Whether every view ahead has the target for its anchor.
    is_anchored: bool,
}

pub(super) struct Scratch<'a> {
    children: [Child; CHILDREN],
    /// The children that the automaton allows.
    generated: List,
    /// Those that are still in the search.
    alive: List,
    probes: [Probe<'a>; CHILDREN],
    /// By view and child.
    placements: Vec<[Placement; CHILDREN]>,
    /// The children that were cut, and the hashes of their boards.
    strays: (List, Vec<u64>),
}

impl Default for Scratch<'_> {
    fn default() -> Self {
        Self {
            children: [Child::default(); CHILDREN],
            generated: List::EMPTY,
            alive: List::EMPTY,
            probes: [Probe::idle(); CHILDREN],
            placements: Vec::new(),
            strays: (List::EMPTY, Vec::new()),
        }
    }
}

#[inline(always)]
fn hash_after(hash: u64, child: &Child) -> u64 {
    hash::moved(hash, child.tile, isize::from(child.to) - isize::from(child.from))
}

impl<'a, const GROUPS: usize> AdditiveTree<'a, GROUPS> {
    /// The `team` has a view ahead, and at most `GROUPS` gauges.
    pub fn new(tables: &'a Additive, ends: &Both<Grid>, team: &Team, sweep: Sweep<'a>) -> Self {
        let (from, to) = (sweep.from, sweep.from.other());
        let views = || team[to].iter().chain(&team[from]);
        let mut placements = views().flatten().map(|gauge| gauge.placements[from]);
        let root = Node {
            path: 0,
            placements: std::array::from_fn(|_| placements.next().unwrap_or_default()),
            slack: Slack::default(),
            tiles: ends[from].tiles,
            hash: ends[from].hash(tables.size),
            automaton: ends[from].blank as u32,
            moves_left: 0,
            remembered: 0,
            blank: ends[from].blank as u8,
            moves: EVERY_MOVE,
            is_vouched_for: false,
        };
        // Views behind all start level with the best, whose estimate says how many setbacks are due.
        let behind = team[from].iter().map(|view| view::estimate(view, from)).max();
        let ahead = team[to].iter().map(|view| view::estimate(view, to));
        let estimates: Vec<i16> = ahead.chain(team[from].iter().filter_map(|_| behind)).collect();
        let [views_ahead, all_views] =
            [team[to].len(), estimates.len()].map(|count| ((1u16 << count) - 1) as u8);
        Self {
            sweep,
            terms: Terms { views_ahead, views_behind: all_views ^ views_ahead, floor: sweep.floor },
            lookups: Lookups::new(tables, views()),
            sources: tables.sources,
            root,
            estimates,
            target_hash: ends[to].hash(tables.size),
            is_anchored: team[to].iter().flatten().all(|gauge| gauge.distances[to] == 0),
        }
    }

    /// The tile that moved last, and the cells that it left and entered.
    pub fn last_move(&self, node: &Node<GROUPS>) -> [u8; 3] {
        let to = self.sources[usize::from(node.blank)]
            [Move::from_bits(node.path as usize).opposite() as usize];
        [node.tiles[usize::from(to)], node.blank, to]
    }

    #[inline(always)]
    fn list_moves(&self, parents: &[Node<GROUPS>], scratch: &mut Scratch) {
        let families = scratch.children.as_chunks_mut::<4>().0.iter_mut().zip(parents);
        scratch.generated.fill(families.map(
            #[inline(always)]
            |(children, parent)| {
                let slack = parent.slack;
                let is_tight = (slack.ahead == 0)
                    | (slack.spare() <= self.terms.floor) & !parent.is_vouched_for;
                let fatal =
                    slack.leading & self.terms.views_ahead & u8::from(is_tight).wrapping_neg();
                for (child, from) in
                    children.iter_mut().zip(self.sources[usize::from(parent.blank) % 64])
                {
                    *child = Child {
                        from,
                        to: parent.blank,
                        tile: parent.tiles[usize::from(from)],
                        fatal,
                        setbacks: 0,
                        is_kept: false,
                    };
                }
                let next = &self.sweep.automaton.next[parent.automaton as usize];
                (0..4).fold(0, |moves, mv| moves | u8::from(next[mv] != REJECT) << mv)
                    & parent.moves
            },
        ));
    }

    /// Looks up the children that were generated, and lists those that stay alive.
    #[inline(always)]
    fn judge(&self, parents: &[Node<GROUPS>], scratch: &mut Scratch<'a>) {
        let Scratch { children, generated, alive, probes, placements, .. } = scratch;
        *alive = *generated;
        let mut live;
        for (view, placements) in placements.iter_mut().enumerate() {
            let (bit, is_ahead) = (1 << view, self.terms.views_ahead >> view & 1);
            let list = if is_ahead == 1 {
                &mut *alive
            } else {
                live = *alive;
                live.retain(|_, number| parents[number / 4].slack.live & bit != 0);
                &mut live
            };
            self.lookups.start(view, list, parents, children, probes);
            list.retain(|at, number| {
                let ((placement, is_nearer), child) =
                    (probes[at % CHILDREN].result(), &mut children[number]);
                placements[number] = placement;
                child.setbacks |= (is_nearer ^ is_ahead).wrapping_neg() & bit;
                child.setbacks & child.fatal == 0
            });
        }
        if self.terms.views_behind != 0 {
            alive.retain(|_, number| {
                let parent = &parents[number / 4];
                let (ahead, behind) =
                    parent.slack.left_after(children[number].setbacks, self.terms);
                (behind >= 0) & (ahead + behind >= self.terms.floor) | parent.is_vouched_for
            });
        }
        alive.iter().for_each(|number| children[number].is_kept = true);
    }

    #[inline(always)]
    fn make_nodes(
        &self,
        parents: &[Node<GROUPS>],
        scratch: &Scratch,
        fringe: &mut Fringe<Node<GROUPS>>,
    ) {
        let automaton = &self.sweep.automaton.next;
        for number in scratch.alive.iter() {
            let (parent, child) = (&parents[number / 4], &scratch.children[number]);
            let (slack, moves_left) =
                (parent.slack.after(child.setbacks, self.terms), parent.moves_left - 1);
            let is_end = 2 * i16::from(slack.ahead) >= moves_left
                || parent.remembered == REMEMBERED_MOVES - 1;
            let list = if is_end { &mut fringe.ends } else { &mut fringe.open };
            list.extend_from_slice(std::slice::from_ref(parent));
            let node = list.last_mut().expect("a node was just added");
            node.path = parent.path << 2 | (number % 4) as u128;
            (node.slack, node.moves_left, node.hash) =
                (slack, moves_left, hash_after(parent.hash, child));
            (node.automaton, node.remembered) =
                (automaton[parent.automaton as usize][number % 4], parent.remembered + 1);
            (node.blank, node.moves, node.is_vouched_for) = (child.from, EVERY_MOVE, false);
            node.tiles[usize::from(child.to)] = child.tile;
            // A view that is no longer live gets a stale placement, which is never read.
            for (groups, placements) in self.lookups.groups.iter().zip(&scratch.placements) {
                node.placements[usize::from(groups[usize::from(child.tile) % 64]) % GROUPS] =
                    placements[number];
            }
            cpu::prefetch(automaton, node.automaton as usize);
            if let Role::Noting(filter) = self.sweep.role {
                filter.prefetch(hash::mixed(node.hash));
            }
        }
    }
}

impl Scratch<'_> {
    /// Starts asking `filter` about the children that were cut, except those that the bound rules out.
    #[inline(always)]
    fn list_strays<const GROUPS: usize>(&mut self, parents: &[Node<GROUPS>], filter: Reader) {
        let (children, (strays, hashes)) = (&self.children, &mut self.strays);
        *strays = self.generated;
        strays.retain(|_, number| {
            let (child, parent) = (&children[number], &parents[number / 4]);
            let is_over_bound = (parent.slack.ahead == 0) & (child.setbacks & child.fatal != 0);
            !child.is_kept & !is_over_bound & !parent.is_vouched_for
        });
        hashes.clear();
        hashes.extend(strays.iter().map(|number| {
            let hash = hash::mixed(hash_after(parents[number / 4].hash, &children[number]));
            filter.prefetch(hash);
            hash
        }));
    }

    /// Adds each parent whose children were not all kept, with the moves that were cut.
    #[inline(always)]
    fn defer<const GROUPS: usize>(
        &self,
        parents: &[Node<GROUPS>],
        deferred: &mut Vec<Node<GROUPS>>,
    ) {
        let (mut cut, mut unfinished) = ([0; BATCH], List::EMPTY);
        for number in self.generated.iter() {
            cut[number / 4] |= u8::from(!self.children[number].is_kept) << (number % 4);
        }
        unfinished.fill(cut.iter().map(|&moves| u8::from(moves != 0)));
        deferred.extend(
            unfinished.iter().map(|number| Node { moves: cut[number / 4], ..parents[number / 4] }),
        );
    }
}

impl<'a, const GROUPS: usize> Tree for AdditiveTree<'a, GROUPS> {
    type Node = Node<GROUPS>;
    type Scratch = Scratch<'a>;

    fn roots(&self, bound: usize) -> Vec<Self::Node> {
        let slack = |&estimate: &i16| (bound as i32 - i32::from(estimate)).div_euclid(2).max(-1);
        let slack = Slack::new(&self.estimates.iter().map(slack).collect::<Vec<_>>(), self.terms);
        slack
            .map(|slack| Node { slack, moves_left: bound as i16, ..self.root })
            .into_iter()
            .collect()
    }

    #[inline(always)]
    fn expand(
        &self,
        parents: &[Self::Node],
        fringe: &mut Fringe<Self::Node>,
        scratch: &mut Scratch<'a>,
    ) -> u64 {
        if scratch.placements.is_empty() {
            scratch.placements = vec![[Placement::default(); CHILDREN]; self.estimates.len()];
        }
        self.list_moves(parents, scratch);
        self.judge(parents, scratch);
        if let Role::Meeting(filter) = self.sweep.role {
            scratch.list_strays(parents, filter);
        }
        self.make_nodes(parents, scratch, fringe);
        match self.sweep.role {
            Role::Alone => {}
            Role::Noting(filter) => {
                parents.iter().for_each(|parent| filter.insert(hash::mixed(parent.hash)))
            }
            // A child that was cut early lacks some look-ups, so its parent tries that move again.
            Role::Meeting(filter) => {
                for (number, &hash) in scratch.strays.0.iter().zip(&scratch.strays.1) {
                    if filter.claims(hash) {
                        fringe.open.push(Node {
                            moves: 1 << (number % 4),
                            is_vouched_for: true,
                            ..parents[number / 4]
                        });
                    }
                }
            }
        }
        if let Some(deferred) = &mut fringe.deferred {
            scratch.defer(parents, deferred);
        }
        scratch.generated.iter().len() as u64
    }

    fn recall(&self, node: &mut Self::Node, moves: &mut Vec<Move>) -> Option<Vec<Move>> {
        let ages = (0..std::mem::take(&mut node.remembered)).rev();
        moves.extend(ages.map(|age| Move::from_bits((node.path >> (2 * age)) as usize)));
        if node.moves_left <= 0 {
            node.moves = 0;
        }
        // Whole tables say 0 only at their anchor, so the replay of any other such claim shows damage.
        let is_claimed = self.is_anchored && 2 * i16::from(node.slack.ahead) == node.moves_left;
        let is_target = is_claimed || node.hash == self.target_hash;
        (is_target && !matches!(self.sweep.role, Role::Noting(_))).then(|| match self.sweep.from {
            End::Start => moves.clone(),
            End::Goal => Move::undoing(moves).collect(),
        })
    }

    fn promise(&self, node: &Self::Node) -> i32 {
        node.slack.spare()
    }
}
