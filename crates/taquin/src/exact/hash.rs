//! Hashing boards of up to 64 cells, move by move: a hash is the sum of each tile's key times its
//! cell.

const KEYS: [u64; 64] = {
    let (mut keys, mut tile) = ([0; 64], 0);
    while tile < 64 {
        keys[tile] = mixed(mixed(!(tile as u64))) | 1;
        tile += 1;
    }
    keys
};

/// Makes every bit of the result depend on every bit of `value`, as a filter needs.
#[inline(always)]
pub(super) const fn mixed(value: u64) -> u64 {
    let product = value as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// The hash once `tile` has gone so many `cells` on.
#[inline(always)]
pub(super) fn moved(hash: u64, tile: u8, cells: isize) -> u64 {
    hash.wrapping_add(KEYS[usize::from(tile) % 64].wrapping_mul(cells as u64))
}
