//! Eight lanes, for nearly every x86 processor since 2015.

#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "Only `run` names `Avx2`, so its instructions are there. Blocks that touch memory say more."
)]

use std::arch::x86_64::*;

use super::shorts::{SHORTS, Shorts};
use super::{Vector, Work, operators};

pub(super) fn is_there() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<W: Work>(work: W) -> W::Output {
    work.run::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// A lane is all ones or all zeros.
#[derive(Clone, Copy)]
struct Mask(__m256i);

/// For each mask, the lane that each lane takes to compress, and to expand.
static SOURCES: [[[u8; 8]; 2]; 256] = {
    let (mut sources, mut mask) = ([[[0; 8]; 2]; 256], 0);
    while mask < 256 {
        let (mut lane, mut packed) = (0, 0);
        while lane < 8 {
            (sources[mask][0][packed], sources[mask][1][lane]) = (lane as u8, packed as u8);
            (packed, lane) = (packed + (mask >> lane & 1), lane + 1);
        }
        mask += 1;
    }
    sources
};

operators!(Avx2:
    Add add _mm256_add_epi32,
    Sub sub _mm256_sub_epi32,
    Mul mul _mm256_mullo_epi32,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
    Shl shl _mm256_sllv_epi32,
    Shr shr _mm256_srlv_epi32,
);
operators!(Mask: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256,);

impl std::ops::Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self((Avx2(self.0) ^ Avx2::splat(u32::MAX)).0)
    }
}

impl Avx2 {
    #[inline(always)]
    fn shuffled(self, sources: [u8; 8]) -> Self {
        let sources = i64::from_le_bytes(sources);
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(sources)))
        })
    }
}

impl Vector for Avx2 {
    type Mask = Mask;
    type Shorts = Halves;

    const LANES: usize = 8;
    const WINDOW: usize = 16;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(unsafe { _mm256_set1_epi32(word as i32) })
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        // SAFETY: the slice is as long as a vector.
        Self(unsafe { _mm256_loadu_si256(words[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: the slice is as long as a vector.
        unsafe { _mm256_storeu_si256(words[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    /// Looks up each nibble's count, and adds them.
    #[inline(always)]
    fn count_ones(self) -> Self {
        let counts = Self::load(&[
            0x0201_0100,
            0x0302_0201,
            0x0302_0201,
            0x0403_0302,
            0x0201_0100,
            0x0302_0201,
            0x0302_0201,
            0x0403_0302,
        ]);
        let nibbles = Self::splat(0x0f0f_0f0f);
        let (low, high) = (self & nibbles, self >> Self::splat(4) & nibbles);
        Self(unsafe {
            let bytes = _mm256_add_epi8(
                _mm256_shuffle_epi8(counts.0, low.0),
                _mm256_shuffle_epi8(counts.0, high.0),
            );
            _mm256_madd_epi16(
                _mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)),
                _mm256_set1_epi16(1),
            )
        })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Mask {
        Mask(unsafe { _mm256_cmpeq_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn is_below(self, other: Self) -> Mask {
        Mask(unsafe { _mm256_cmpgt_epi32(other.0, self.0) })
    }

    #[inline(always)]
    fn select(mask: Mask, then: Self, otherwise: Self) -> Self {
        Self(unsafe { _mm256_blendv_epi8(otherwise.0, then.0, mask.0) })
    }

    #[inline(always)]
    fn bits(mask: Mask) -> u32 {
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(mask.0)) as u32 }
    }

    #[inline(always)]
    fn compress(self, mask: Mask) -> Self {
        self.shuffled(SOURCES[Self::bits(mask) as usize % 256][0])
    }

    #[inline(always)]
    fn expand(self, mask: Mask) -> Self {
        self.shuffled(SOURCES[Self::bits(mask) as usize % 256][1])
    }

    #[inline(always)]
    fn permute(window: &[u32], indices: Self) -> Self {
        let (low, high) = (Self::load(window), Self::load(&window[Self::LANES..]));
        let low = Self(unsafe { _mm256_permutevar8x32_epi32(low.0, indices.0) });
        let high = Self(unsafe { _mm256_permutevar8x32_epi32(high.0, indices.0) });
        Self::select(indices.has(Self::LANES as u32), high, low)
    }

    #[inline(always)]
    fn gather(words: &[[u8; 4]], indices: Self) -> Self {
        let last = Self::splat(super::last_index(words));
        // SAFETY: no index is past the last.
        Self(unsafe {
            _mm256_i32gather_epi32::<4>(words.as_ptr().cast(), _mm256_min_epu32(indices.0, last.0))
        })
    }
}

#[derive(Clone, Copy)]
struct Halves([__m256i; 2]);

#[inline(always)]
fn add_halves([a, b]: [__m256i; 2], [c, d]: [__m256i; 2]) -> [__m256i; 2] {
    unsafe { [_mm256_add_epi16(a, c), _mm256_add_epi16(b, d)] }
}

#[inline(always)]
fn sub_halves([a, b]: [__m256i; 2], [c, d]: [__m256i; 2]) -> [__m256i; 2] {
    unsafe { [_mm256_sub_epi16(a, c), _mm256_sub_epi16(b, d)] }
}

operators!(Halves: Add add add_halves, Sub sub sub_halves,);

impl Shorts for Halves {
    #[inline(always)]
    fn load(numbers: &[i16; SHORTS]) -> Self {
        let first: *const __m256i = numbers.as_ptr().cast();
        // SAFETY: the array is as long as two vectors.
        Self(unsafe { [_mm256_loadu_si256(first), _mm256_loadu_si256(first.add(1))] })
    }

    #[inline(always)]
    fn rectified(self) -> Self {
        let ([first, second], zero) = (self.0, unsafe { _mm256_setzero_si256() });
        Self(unsafe { [_mm256_max_epi16(first, zero), _mm256_max_epi16(second, zero)] })
    }

    #[inline(always)]
    fn balance(self) -> i16 {
        unsafe {
            let sixteen = _mm256_sub_epi16(self.0[0], self.0[1]);
            let eight = _mm_add_epi16(
                _mm256_castsi256_si128(sixteen),
                _mm256_extracti128_si256::<1>(sixteen),
            );
            let four = _mm_add_epi16(eight, _mm_srli_si128::<8>(eight));
            let two = _mm_add_epi16(four, _mm_srli_si128::<4>(four));
            _mm_cvtsi128_si32(_mm_add_epi16(two, _mm_srli_si128::<2>(two))) as i16
        }
    }
}
