//! The search tree for single-tile moves, bounded by sums of pattern distances.

use super::lookup::{CHILDREN, Child, List, Lookups, Probe};
use super::node::Node;
use super::slack::Slack;
use crate::cpu;
use crate::exact::additive::sweep::{REMEMBERED_MOVES, Rules, Sweep};
use crate::exact::batched::{BATCH, Fringe, Tree};
use crate::exact::filter::{Reader, Role};
use crate::exact::hash;
use crate::puzzle::Move;
use crate::tables::additive::pattern::Placement;

pub(in crate::exact::additive) struct ScalarTree<'a, const GROUPS: usize> {
    sweep: Sweep<'a>,
    rules: Rules,
    lookups: Lookups<'a, GROUPS>,
    sources: [[u8; 4]; 64],
    /// Without its bound.
    root: Node<GROUPS>,
    target_hash: u64,
}

pub(in crate::exact::additive) struct Scratch<'a> {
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

impl<'a, const GROUPS: usize> ScalarTree<'a, GROUPS> {
    /// The team has at most `GROUPS` terms.
    pub fn new(sweep: Sweep<'a>) -> Self {
        let Sweep { tables, ends, from, .. } = sweep;
        let mut placements = sweep.views().flatten().map(|term| term.placements[from]);
        let root = Node {
            path: 0,
            placements: std::array::from_fn(|_| placements.next().unwrap_or_default()),
            slack: Slack::default(),
            tiles: ends[from].tiles,
            hash: ends[from].hash(tables.size),
            state: sweep.automaton.starts[ends[from].blank],
            moves_left: 0,
            remembered: 0,
            blank: ends[from].blank as u8,
            is_vouched_for: false,
        };
        Self {
            sweep,
            rules: sweep.rules(),
            lookups: Lookups::new(tables, sweep.views()),
            sources: tables.sources,
            root,
            target_hash: ends[from.other()].hash(tables.size),
        }
    }

    /// The tile that moved last, and the cells that it left and entered.
    pub fn last_move(&self, node: &Node<GROUPS>) -> [u8; 3] {
        let to = self.sources[usize::from(node.blank)]
            [Move::from_bits(node.path as usize).opposite().index()];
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
                    | (slack.spare() <= self.rules.floor) & !parent.is_vouched_for;
                let fatal =
                    slack.leading & self.rules.views_ahead & u8::from(is_tight).wrapping_neg();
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
                parent.state as u8 & 15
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
            let (bit, is_ahead) = (1 << view, self.rules.views_ahead >> view & 1);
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
        if self.rules.views_behind != 0 {
            alive.retain(|_, number| {
                let parent = &parents[number / 4];
                let (ahead, behind) =
                    parent.slack.left_after(children[number].setbacks, self.rules);
                (behind >= 0) & (ahead + behind >= self.rules.floor) | parent.is_vouched_for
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
                (parent.slack.after(child.setbacks, self.rules), parent.moves_left - 1);
            let is_end = 2 * i16::from(slack.ahead) >= moves_left
                || parent.remembered == REMEMBERED_MOVES - 1;
            let list = if is_end { &mut fringe.ends } else { &mut fringe.open };
            list.extend_from_slice(std::slice::from_ref(parent));
            let node = list.last_mut().expect("a node was just added");
            node.path = parent.path << 2 | (number % 4) as u128;
            (node.slack, node.moves_left, node.hash) =
                (slack, moves_left, hash_after(parent.hash, child));
            node.state =
                u32::from_le_bytes(automaton[(parent.state >> 4 << 2) as usize + number % 4]);
            (node.blank, node.remembered, node.is_vouched_for) =
                (child.from, parent.remembered + 1, false);
            node.tiles[usize::from(child.to)] = child.tile;
            // A view that is no longer live gets a stale placement, which is never read.
            for (groups, placements) in self.lookups.groups.iter().zip(&scratch.placements) {
                node.placements[usize::from(groups[usize::from(child.tile) % 64]) % GROUPS] =
                    placements[number];
            }
            cpu::prefetch(automaton, (node.state >> 4 << 2) as usize);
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
            unfinished.iter().map(|number| parents[number / 4].with_moves(cut[number / 4])),
        );
    }
}

impl<'a, const GROUPS: usize> Tree for ScalarTree<'a, GROUPS> {
    type Node = Node<GROUPS>;
    type Scratch = Scratch<'a>;

    fn roots(&self, bound: usize) -> Vec<Self::Node> {
        let slack = self.sweep.slack(bound).map(|slack| Slack::new(slack, self.rules));
        Vec::from_iter(slack.map(|slack| Node { slack, moves_left: bound as i16, ..self.root }))
    }

    #[inline(always)]
    fn expand(
        &self,
        parents: &[Self::Node],
        fringe: &mut Fringe<Self::Node>,
        scratch: &mut Scratch<'a>,
    ) -> u64 {
        if scratch.placements.is_empty() {
            scratch.placements = vec![[Placement::default(); CHILDREN]; self.lookups.groups.len()];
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
                            is_vouched_for: true,
                            ..parents[number / 4].with_moves(1 << (number % 4))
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
            *node = node.with_moves(0);
        }
        let is_zero = 2 * i16::from(node.slack.ahead) == node.moves_left;
        self.sweep.solution(moves, node.hash == self.target_hash, is_zero)
    }

    fn promise(&self, node: &Self::Node) -> i32 {
        node.slack.spare()
    }
}
