//! Building a pattern table by a breadth-first search that moves whole blocks of orders at once.

use std::sync::atomic::{AtomicU64, Ordering};

use super::layout::Layout;
use super::pattern::TileGroup;
use crate::control::{Control, Event, Stopped};
use crate::cpu;
use crate::tables::cells;
use crate::tables::storage::bytes::{Bytes, BytesMut};

/// About this many bytes of a table make one thread's job.
const JOB_BYTES: usize = 1 << 17;

#[derive(Clone, Copy)]
struct Block {
    set: u64,
    region: u64,
    /// How many of its orders have been reached.
    reached: u16,
    /// Whether it gained orders when its half was last updated.
    grew: bool,
}

/// Half of the blocks, or a stretch of them, with a bit for each order reached so far.
struct Half<B, R> {
    blocks: B,
    reached: R,
}

pub(crate) fn build(
    pattern: TileGroup,
    layout: &Layout,
    control: &Control,
) -> Result<Bytes, Stopped> {
    let classes = layout.orders.classes();
    let mut table = BytesMut::zeroed(layout.bytes())?;
    let mut reached = BytesMut::zeroed(layout.bytes())?;
    let mut blocks = list_blocks(layout);
    let goal = layout.block(pattern.homes, pattern.blank_region.trailing_zeros() as usize);
    blocks[goal] = Block { reached: 1, grew: true, ..blocks[goal] };
    reached[goal * classes] = 1;

    let name = pattern.name();
    let states = (blocks.len() * cells::factorial(layout.tiles)) as f64;
    let (even, job_blocks) = (layout.halves[0], JOB_BYTES.div_ceil(classes));
    let total = AtomicU64::new(0);
    for distance in 1.. {
        let odd = (layout.adjacency.parity(pattern.homes) + distance) % 2 == 1;
        let (blocks, source_blocks) = split(&mut blocks, even, odd);
        let (reached, source_reached) = split(&mut reached, even * classes, odd);
        let (table, _) = split(&mut table, even * classes, odd);
        let source = Half { blocks: &*source_blocks, reached: &*source_reached };
        let source_start = if odd { 0 } else { even };

        let before = total.load(Ordering::Relaxed);
        let jobs = blocks
            .chunks_mut(job_blocks)
            .zip(reached.chunks_mut(job_blocks * classes))
            .zip(table.chunks_mut(job_blocks * classes));
        control.pool.for_each(jobs, |((blocks, reached), table)| {
            if control.check().is_ok() {
                let table = (distance & 2 != 0).then_some(table);
                let gained = cpu::accelerated(
                    #[inline(always)]
                    || advance(layout, Half { blocks, reached }, table, &source, source_start),
                );
                total.fetch_add(gained, Ordering::Relaxed);
            }
        });
        control.check()?;
        let after = total.load(Ordering::Relaxed);
        if after == before {
            break;
        }
        control.report(Event::Building { name: &name, done: after as f64 / states });
    }
    Ok(table.freeze())
}

fn list_blocks(layout: &Layout) -> Vec<Block> {
    let unreached = Block { set: 0, region: 0, reached: 0, grew: false };
    let mut blocks = vec![unreached; layout.halves[0] + layout.halves[1]];
    for set in cells::subsets(layout.size, layout.tiles) {
        for region in layout.adjacency.regions(set) {
            let index = layout.block(set, region.trailing_zeros() as usize);
            blocks[index] = Block { set, region, ..unreached };
        }
    }
    blocks
}

/// The odd or even half, then the other.
fn split<T>(items: &mut [T], even: usize, odd: bool) -> (&mut [T], &mut [T]) {
    let (first, second) = items.split_at_mut(even);
    if odd { (second, first) } else { (first, second) }
}

/// Adds to `target` every state one move from a state of `source`, and marks the new ones in
/// `table`. Returns their number.
#[inline(always)]
fn advance(
    layout: &Layout,
    target: Half<&mut [Block], &mut [u8]>,
    mut table: Option<&mut [u8]>,
    source: &Half<&[Block], &[u8]>,
    source_start: usize,
) -> u64 {
    let classes = layout.orders.classes();
    let orders = cells::factorial(layout.tiles);
    let (mut near, mut gathered) = (vec![0; classes], vec![0; classes]);
    let mut neighbours = Vec::new();
    let mut total = 0;
    for (index, block) in target.blocks.iter_mut().enumerate() {
        block.grew = false;
        if usize::from(block.reached) == orders {
            continue;
        }
        neighbours.clear();
        for (from, to) in layout.moves(block.set, block.region) {
            let set = block.set ^ (1 << from | 1 << to);
            let neighbour = layout.block(set, from) - source_start;
            if source.blocks[neighbour].grew {
                let bits = &source.reached[neighbour * classes..][..classes];
                (0..classes.min(640)).step_by(64).for_each(|byte| cpu::prefetch(bits, byte));
                neighbours.push((bits, cells::rank_in(block.set, from), cells::rank_in(set, to)));
            }
        }
        if neighbours.is_empty() {
            continue;
        }
        near.fill(0);
        for &(bits, from, to) in &neighbours {
            if from == to {
                near.iter_mut().zip(bits).for_each(|(near, bits)| *near |= bits);
            } else {
                add_shifted(&mut near, bits, layout.orders.shift(from, to), &mut gathered);
            }
        }
        let reached = &mut target.reached[index * classes..][..classes];
        for (near, reached) in near.iter_mut().zip(reached) {
            *near &= !*reached;
            *reached |= *near;
        }
        if let Some(table) = &mut table {
            let bits = &mut table[index * classes..][..classes];
            bits.iter_mut().zip(&near).for_each(|(bits, near)| *bits |= near);
        }
        let (words, tail) = near.as_chunks::<8>();
        let gained = words.iter().map(|word| u64::from_ne_bytes(*word).count_ones()).sum::<u32>()
            + tail.iter().map(|byte| byte.count_ones()).sum::<u32>();
        block.reached += gained as u16;
        block.grew = gained > 0;
        total += u64::from(gained);
    }
    total
}

/// Sets the bit of each order that `shift` takes to an order whose bit is set in `bits`.
#[inline(always)]
fn add_shifted(near: &mut [u8], bits: &[u8], shift: &[u16], gathered: &mut [u8]) {
    gather(gathered, bits, shift);
    // Kept apart from the gather above so that it compiles to vector instructions.
    for ((near, &byte), &code) in near.iter_mut().zip(&*gathered).zip(shift) {
        let flip = |byte: u8, width: u8, low: u8| {
            if code as u8 & width != 0 { (byte & low) << width | byte >> width & low } else { byte }
        };
        *near |= flip(flip(flip(byte, 1, 0x55), 2, 0x33), 4, 0x0f);
    }
}

/// Most of a build's time. Inlined, it would lose registers to its caller and take half as long again.
#[inline(never)]
fn gather(gathered: &mut [u8], bits: &[u8], shift: &[u16]) {
    let Some(last) = bits.len().checked_sub(1) else { return };
    for (byte, &code) in gathered.iter_mut().zip(shift) {
        *byte = bits[usize::from(code >> 3).min(last)];
    }
}
