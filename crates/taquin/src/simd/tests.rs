use super::shorts::{Plain, SHORTS, Shorts};
use super::*;
use crate::random::Random;

#[inline(always)]
fn network_like<S: Shorts>(a: &[i16; SHORTS], b: &[i16; SHORTS]) -> i16 {
    ((S::load(a) - S::load(b)).rectified() + S::load(b)).balance()
}

fn by_definition(a: &[i16; SHORTS], b: &[i16; SHORTS]) -> i16 {
    let lane = |i: usize| i32::from(a[i].wrapping_sub(b[i]).max(0)) + i32::from(b[i]);
    (0..SHORTS).map(|i| if i < SHORTS / 2 { lane(i) } else { -lane(i) }).sum::<i32>() as i16
}

/// Each operation against its definition, lane by lane.
struct Definitions;

impl Work for Definitions {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let mut random = Random::new(1);
        let mut words = |most: usize| -> [u32; LARGEST_WINDOW] {
            std::array::from_fn(|_| {
                (random.below(most) as u32).wrapping_mul(if most > 999 { 0x9e37_79b9 } else { 1 })
            })
        };
        let check = |vector: V, lane: &dyn Fn(usize) -> u32| {
            let mut found = vec![0; V::LANES];
            vector.store(&mut found);
            assert_eq!(found, Vec::from_iter((0..V::LANES).map(lane)));
        };
        for _ in 0..200 {
            let (a, b, shifts, indices) = (words(1 << 20), words(1 << 20), words(32), words(36));
            let [x, y, shift, index] = [&a, &b, &shifts, &indices].map(|it| V::load(it));
            check(x * y - (x ^ y), &|i| a[i].wrapping_mul(b[i]).wrapping_sub(a[i] ^ b[i]));
            check(x << shift | y >> shift, &|i| a[i] << shifts[i] | b[i] >> shifts[i]);
            check(x.count_ones(), &|i| a[i].count_ones());
            check(V::only(x.is_below(y) & !x.has(64), 1), &|i| {
                ((a[i] as i32) < b[i] as i32 && a[i] & 64 == 0).into()
            });
            check(V::look_up(&a, 36, index), &|i| a[indices[i] as usize]);
            check(V::gather(&a.map(u32::to_le_bytes)[..20], index), &|i| {
                a[indices[i].min(19) as usize]
            });
            let (rows, row) = ([[a, b].concat(), [b, a].concat()], shift & V::splat(1));
            check(V::pick(&rows, row, 3, index), &|i| {
                rows[shifts[i] as usize % 2][3 + indices[i] as usize % V::WINDOW]
            });

            let [c, d] = [&a, &b].map(|it| std::array::from_fn(|i| (it[i] >> 9) as i16));
            assert_eq!(network_like::<V::Shorts>(&c, &d), by_definition(&c, &d));
            assert_eq!(network_like::<Plain>(&c, &d), by_definition(&c, &d));

            let (mask, kept) =
                (y.has(64), Vec::from_iter((0..V::LANES).filter(|&i| b[i] & 64 != 0)));
            assert_eq!(V::bits(mask), kept.iter().map(|lane| 1 << lane).sum::<u32>());
            let is_packed = V::lane_numbers().is_below(V::splat(kept.len() as u32));
            check(V::select(is_packed, x.compress(mask), V::splat(0)), &|i| {
                kept.get(i).map_or(0, |&it| a[it])
            });
            check(V::select(mask, x.expand(mask), V::splat(0)), &|i| {
                kept.binary_search(&i).map_or(0, |it| a[it])
            });
        }
    }
}

#[test]
fn every_instruction_set_meets_the_definitions() {
    InstructionSet::all().for_each(|set| set.run(Definitions));
}
