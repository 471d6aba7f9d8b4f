//! Many boards in one batch. A small board's iterations are too narrow to fill the lanes, or to keep
//! memory busy, but boards with one goal have the same views.

use super::batch::{Batch, PARENTS};
use super::blocks::{Band, Blocks};
use super::frontier::Cut;
use super::kernel::{Kernel, Scratch};
use super::node::Node;
use super::tree::VectorTree;
use super::walk::Feed;
use crate::control::Control;
use crate::exact::additive::frontier;
use crate::exact::additive::sweep::Sweep;
use crate::exact::batched::Tree;
use crate::puzzle::Move;
use crate::simd::{InstructionSet, Vector, Work};

/// So many boards share a batch.
const MEMBERS: usize = 8;
/// The least and the most that each has of it, and the nodes of its iteration for each in between.
/// A solution comes early or late, and while its way is followed all else in the batch is wasted.
const WIDTHS: (usize, usize) = (24, 64);
const NODES_PER_PARENT: u64 = 400;
/// Larger cuts would push the directory out of the second cache.
const MOST_CUT_BYTES: u64 = 192 << 10;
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
    /// Its nodes when the iteration began.
    earlier_nodes: u64,
    is_done: bool,
    batch: Batch,
    stack: Blocks,
    cut: Cut,
    /// The bands of the cut, of which so many have been taken, and what to add to them.
    order: Vec<Band>,
    taken: usize,
    change: Node,
    deferred: Blocks,
    /// False once the next cut would be too large.
    defers: bool,
    /// To the end below which it searches, once it has reached one.
    way: Vec<Move>,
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
            earlier_nodes: 0,
            // Only an end can be a solution, and a root is none.
            is_done: bound == 0,
            order: cut.nodes.deepest_first(batch.rows.len()),
            batch,
            stack,
            cut,
            taken: 0,
            change: Node::EMPTY,
            deferred,
            defers: true,
            way: Vec::new(),
        }
    }

    /// Brings its batch to about its width, or to nothing if the iteration is exhausted.
    #[inline(always)]
    fn fill<V: Vector>(&mut self) {
        let more = (self.headway.nodes - self.earlier_nodes) / NODES_PER_PARENT;
        let width = WIDTHS.1.min(WIDTHS.0 + more as usize);
        let next = &mut || self.order.get(self.taken).copied().inspect(|_| self.taken += 1);
        let mut feed = Feed::Blocks { blocks: &self.cut.nodes, change: &self.change, next };
        feed.fill::<V>(&mut self.batch, &mut self.stack, width);
    }

    #[inline(always)]
    fn begin_next_iteration(&mut self) {
        if !self.way.is_empty() {
            self.is_done = true;
            return;
        } else if self.defers {
            std::mem::swap(&mut self.deferred, &mut self.cut.nodes);
            self.deferred.clear();
            self.defers = self.cut.nodes.bytes() <= MOST_CUT_BYTES as usize / LEAST_GROWTH;
            self.cut.bound = self.headway.lower_bound;
            self.order = self.cut.nodes.deepest_first(self.batch.rows.len());
        }
        self.headway.lower_bound += 2;
        self.earlier_nodes = self.headway.nodes;
        (self.taken, self.change) =
            (0, self.tree.loosening(self.headway.lower_bound - self.cut.bound));
        self.is_done |= self.order.is_empty();
    }

    /// An end that is no solution has forgotten its way, but is all but sure to lead to one. So all else
    /// is dropped. If it fails, the board is left to a search of its own.
    #[cold]
    fn reach(&mut self, mut end: Node) {
        self.headway.solution = self.tree.recall(&mut end, &mut self.way);
        self.is_done |= self.headway.solution.is_some();
        (self.batch.len, self.taken, self.defers) = (0, self.order.len(), false);
        self.stack.clear();
        self.batch.push(end.0.into_iter());
    }
}

impl Work for Rounds<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { kernel, members, parents, children, scratch, most_nodes, most_bytes } = self;
        for _ in 0..ROUNDS_PER_CHECK {
            if members.iter().any(|member| member.is_done) {
                return;
            }
            parents.len = 0;
            // Those for which there is no room wait for a later round.
            let mut aboard = 0;
            for member in &mut *members {
                member.fill::<V>();
                if member.batch.len == 0 {
                    member.begin_next_iteration();
                    member.fill::<V>();
                }
                if parents.len + member.batch.len > PARENTS {
                    break;
                }
                member.headway.nodes += member.batch.open_moves::<V>();
                parents.append::<V>(&member.batch, 0..member.batch.len);
                aboard += 1;
            }
            let members = &mut members[..aboard];
            kernel.expand::<V>(parents, children, scratch);
            if members.iter().any(|member| member.defers) {
                scratch.drop_made_moves(parents);
            }

            // Children are in the order of their parents.
            let (steps, mut own_parents, mut own_children) = (&scratch.moves.steps, 0..0, 0..0);
            for member in &mut *members {
                own_parents = own_parents.end..own_parents.end + member.batch.len;
                let end = steps.count_before::<V>(own_parents.end, own_children.end);
                own_children = own_children.end..end;
                if member.defers {
                    member.deferred.add(parents, own_parents.clone());
                    member.defers = member.deferred.bytes() <= most_bytes;
                }
                member.batch.len = 0;
                member.batch.append::<V>(children, own_children.clone());
                if let Some(&at) = scratch.ends.iter().find(|at| own_children.contains(at)) {
                    member.reach(children.node(at));
                }
                member.is_done |= member.headway.nodes >= most_nodes;
            }
            scratch.ends.clear();
        }
    }
}
