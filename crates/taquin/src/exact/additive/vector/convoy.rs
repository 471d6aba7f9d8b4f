//! Many boards in one batch. A small board's iterations are too narrow to fill the lanes, or to keep
//! memory busy, but boards with one goal have the same views.

use super::batch::{Batch, PARENTS};
use super::blocks::Blocks;
use super::frontier::Cut;
use super::kernel::{Kernel, Scratch};
use super::moves::step;
use super::node::{Node, STATE};
use super::tree::VectorTree;
use super::walk::Feed;
use crate::control::Control;
use crate::exact::additive::frontier;
use crate::exact::additive::sweep::Sweep;
use crate::exact::batched::Tree;
use crate::puzzle::Move;
use crate::simd::{InstructionSet, Vector, Work};

/// So many boards share a batch. Each then has about two blocks of it.
const MEMBERS: usize = 8;
/// Larger cuts would push the directory out of the second cache.
const MOST_CUT_BYTES: u64 = 384 << 10;
/// A cut is seldom less than so many times the one before.
const LEAST_GROWTH: usize = 3;
/// Batches between checks for a limit.
const ROUNDS_PER_CHECK: usize = 64;

/// How far the search of a board has come.
#[derive(Clone, Debug, Default)]
pub(crate) struct Headway {
    /// No solution is shorter.
    pub lower_bound: usize,
    /// Of that length. It has not been replayed.
    pub solution: Option<Vec<Move>>,
    pub nodes: u64,
}

/// A board that is being searched.
struct Member<'a> {
    index: usize,
    tree: VectorTree<'a>,
    headway: Headway,
    is_done: bool,
    batch: Batch,
    stack: Blocks,
    cut: Cut,
    /// The blocks of the cut, of which so many have been taken, and what to add to them.
    order: Vec<u32>,
    taken: usize,
    change: Node,
    deferred: Blocks,
    /// False once the next cut would be too large.
    defers: bool,
}

/// Expands batches until a member is done, or it is time for a check.
struct Rounds<'a, 'b> {
    kernel: &'b Kernel<'a>,
    members: &'b mut [Member<'a>],
    parents: &'b mut Batch,
    children: &'b mut Batch,
    scratch: &'b mut Scratch,
    most_nodes: u64,
    most_bytes: usize,
}

/// Runs the iterations of all `sweeps`, each from its lower bound and for at most `most_nodes`. They
/// go from the start alone, with the same views. After a limit of `control` some have no headway.
pub(in crate::exact::additive) fn side_by_side(
    sweeps: &[(Sweep, usize)],
    most_nodes: u64,
    instructions: InstructionSet,
    control: &Control,
) -> Vec<Headway> {
    let mut headways = vec![Headway::default(); sweeps.len()];
    let Some(&(first, _)) = sweeps.first() else { return headways };
    let kernel = &VectorTree::new(first, instructions).kernel;
    let (rows, scratch) = (kernel.lookups.shape.rows, &mut *Box::new(Scratch::new(kernel)));
    let (parents, children) = (&mut Batch::new(rows), &mut Batch::new(rows));
    let most_bytes = frontier::most_bytes(MOST_CUT_BYTES, control.memory / MEMBERS as u64);
    let (mut waiting, mut members) = (sweeps.iter().enumerate(), Vec::<Member>::new());
    while control.check().is_ok() {
        let mut spares = Vec::new();
        for member in members.extract_if(.., |member| member.is_done) {
            headways[member.index] = member.headway;
            spares.push((member.batch, [member.stack, member.cut.nodes, member.deferred]));
        }
        for (index, &(sweep, bound)) in waiting.by_ref().take(MEMBERS - members.len()) {
            let spare = spares.pop().unwrap_or_else(|| (Batch::new(rows), Default::default()));
            members.push(Member::new(index, VectorTree::new(sweep, instructions), bound, spare));
        }
        if members.is_empty() {
            break;
        }
        let members = &mut members[..];
        instructions.run(Rounds {
            kernel,
            members,
            parents,
            children,
            scratch,
            most_nodes,
            most_bytes,
        });
    }
    headways
}

impl<'a> Member<'a> {
    fn new(index: usize, tree: VectorTree<'a>, bound: usize, spare: (Batch, [Blocks; 3])) -> Self {
        let (mut batch, mut blocks) = spare;
        batch.len = 0;
        blocks.iter_mut().for_each(Blocks::clear);
        let [stack, nodes, deferred] = blocks;
        let cut = Cut::at_root(&tree, bound, (&mut batch, nodes));
        Self {
            index,
            tree,
            headway: Headway { lower_bound: bound, ..Headway::default() },
            // Only an end can be a solution, and a root is none.
            is_done: bound == 0,
            order: cut.deepest_first(batch.rows.len()),
            batch,
            stack,
            cut,
            taken: 0,
            change: Node::EMPTY,
            deferred,
            defers: true,
        }
    }

    /// Brings its batch to about `width`, or to nothing if the iteration is exhausted.
    #[inline(always)]
    fn fill<V: Vector>(&mut self, width: usize) {
        let next = &mut || self.order.get(self.taken).copied().inspect(|_| self.taken += 1);
        let mut feed = Feed::Blocks { blocks: &self.cut.nodes, change: &self.change, next };
        feed.fill::<V>(&mut self.batch, &mut self.stack, width);
    }

    #[inline(always)]
    fn begin_next_iteration(&mut self) {
        if self.defers {
            std::mem::swap(&mut self.deferred, &mut self.cut.nodes);
            self.deferred.clear();
            self.defers = self.cut.nodes.bytes() <= MOST_CUT_BYTES as usize / LEAST_GROWTH;
            self.cut.bound = self.headway.lower_bound;
            self.order = self.cut.deepest_first(self.batch.rows.len());
        }
        self.headway.lower_bound += 2;
        (self.taken, self.change) =
            (0, self.tree.loosening(self.headway.lower_bound - self.cut.bound));
        self.is_done |= self.order.is_empty();
    }

    /// An end that is no solution has forgotten its way, and is left to a search of its own.
    #[cold]
    fn reach(&mut self, mut end: Node) {
        let solution = self.tree.recall(&mut end, &mut Vec::new());
        (self.headway.solution, self.is_done) = (self.headway.solution.take().or(solution), true);
    }
}

impl Work for Rounds<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { kernel, members, parents, children, scratch, most_nodes, most_bytes } = self;
        let width = PARENTS / members.len();
        for _ in 0..ROUNDS_PER_CHECK {
            if members.iter().any(|member| member.is_done) {
                return;
            }
            parents.len = 0;
            for member in &mut *members {
                member.fill::<V>(width);
                if member.batch.len == 0 {
                    member.begin_next_iteration();
                    member.fill::<V>(width);
                }
                let states = &member.batch.rows[STATE].0[..member.batch.len];
                member.headway.nodes +=
                    u64::from(states.iter().map(|it| (it & 15).count_ones()).sum::<u32>());
                parents.append::<V>(&member.batch, 0..member.batch.len);
            }
            kernel.expand::<V>(parents, children, scratch);
            if members.iter().any(|member| member.defers) {
                scratch.drop_made_moves(parents);
            }

            // Children are in the order of their parents.
            let (steps, mut own_parents, mut own_children) =
                (scratch.moves.steps.all(), 0..0, 0..0);
            for member in &mut *members {
                own_parents = own_parents.end..own_parents.end + member.batch.len;
                let end = steps
                    .partition_point(|it| ((it >> step::PARENT_SHIFT) as usize) < own_parents.end);
                own_children = own_children.end..end;
                if member.defers {
                    member.deferred.add(parents, own_parents.clone());
                    member.defers = member.deferred.bytes() <= most_bytes;
                }
                member.batch.len = 0;
                member.batch.append::<V>(children, own_children.clone());
                for &at in scratch.ends.iter().filter(|at| own_children.contains(at)) {
                    member.reach(children.node(at));
                }
                member.is_done |= member.headway.nodes >= most_nodes;
            }
            scratch.ends.clear();
        }
    }
}
